from fleetforge.app.switching import row_changes
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.pricing import price
from fleetforge.systems.firestorm15.fleet.switching import switched
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import fleet, ship


def club(cards, **azure):
    """Another catalogue, whose Azure Union has another id and only the cards given."""
    faction = cards.factions["azure"].but(id="union", cards=azure)
    return FleetCatalogue(cards.info.but(name="club"), [faction])


def test_cards_options_and_faction_are_matched_by_id_name_or_alias(cards):
    own = cards.factions["azure"].cards
    group = own["bastion"].option_groups[0]
    group = group.but(options=(group.options[0].but(id="generator"),))
    other = club(
        cards,
        b1=own["bastion"].but(cost=200, option_groups=(group,)),
        w1=own["warden"].but(name="Keeper", aliases=("Warden",)),
        dart=own["dart"],
    )
    ships = ship("bastion", options=["shield", "veterans"]), ship("warden", 2), ship("dart", 2)
    priced = price(fleet(*ships, ship("gnat", 2), faction="azure"), cards)
    moved = switched(priced, other)
    assert (moved.faction, moved.catalogue.name) == ("union", "club")
    assert [each.card for each in moved.entries()] == ["b1", "w1", "dart", "gnat"]
    assert moved.squadrons[0].ships[0].options == ("generator", "veterans")
    changes = row_changes(check(priced.fleet, cards), after := check(moved, other))
    assert [x.facts["option"] for x in after.errors if x.rule == "option.unknown"] == ["veterans"]
    assert {each.before.label: list(each.remarks) for each in changes} == {
        "Bastion": ["+10 points a model", "other figures"],
        "Gnat": ["no such card: kept, and costs nothing"],
    }


def test_there_and_back_loses_nothing(cards):
    listed = fleet(ship("gnat", 2, notes="mine"), faction="azure")
    other = club(cards)
    back = switched(price(switched(price(listed, cards), other), other), cards)
    assert back.but(catalogue=None) == listed


def test_a_name_with_two_meanings_is_not_guessed(cards):
    twin = cards.factions["azure"].cards["dart"]
    other = club(cards, d1=twin, d2=twin)
    moved = switched(price(fleet(ship("dart", 2), faction="azure"), cards), other)
    assert [each.name for each in price(moved, other).entries] == ["dart (ambiguous)"]
