import pytest

from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.pricing import price
from fleetforge.systems.firestorm15.fleet.seal import seal
from support.fleets import conformance_list, fleet, ship, squadron

FLAG = ship("bastion", admiral=True, options=["shield", "hangar"])
LIST = fleet(squadron(FLAG, escorts=[ship("picket", 2)]), ship("dart", 4), faction="azure")


def test_a_seal_never_changes_between_releases(cards):
    assert seal(price(conformance_list("tournament-800"), cards)) == "b101-c453-74e9-44f6"


def test_order_names_and_notes_do_not_change_it(cards):
    same = fleet(
        squadron(ship("Dart", 3), ship("DART", notes="the red one"), name="Screen"),
        squadron(FLAG | {"options": ["Hangar Bay", "shield"]}, escorts=[ship("picket")] * 2),
        faction="Azure Union",
        name="Another name",
    )
    assert seal(price(same, cards)) == seal(price(LIST, cards))


@pytest.mark.parametrize(
    "other",
    [
        LIST.but(faction="jade"),
        fleet(squadron(FLAG, escorts=[ship("picket", 2)]), ship("dart", 5), faction="azure"),
        fleet(FLAG, ship("picket", 2), ship("dart", 4), faction="azure"),
        *(
            fleet(squadron(FLAG | change, escorts=[ship("picket", 2)]), *darts, faction="azure")
            for change, darts in [
                ({"admiral": False}, [ship("dart", 4)]),
                ({"options": ["shield", "engines"]}, [ship("dart", 4)]),
                ({"flights": [{"type": "bomber", "wings": 1}]}, [ship("dart", 4)]),
                ({}, [ship("dart", 2), ship("dart", 2)]),
            ]
        ),
    ],
)
def test_any_other_choice_changes_it(other, cards):
    assert seal(price(other, cards)) != seal(price(LIST, cards))


def test_a_cards_figures_change_it_but_its_notes_do_not(cards):
    azure = cards.factions["azure"]
    dart = azure.cards["dart"]

    def sealed(card):
        changed = FleetCatalogue(cards.info, [azure.but(cards=azure.cards | {"dart": card})])
        return seal(price(LIST, changed))

    assert sealed(dart.but(notes="new sculpt", aliases=("Arrow",))) == sealed(dart)
    assert sealed(dart.but(stats=dart.stats.but(pd=2))) != sealed(dart)
    assert sealed(dart.but(cost=24)) != sealed(dart)
    assert sealed(dart.but(weapons=())) != sealed(dart)
