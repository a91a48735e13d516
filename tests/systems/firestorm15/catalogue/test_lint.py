import re

import pytest

from fleetforge.files.writing import to_data
from fleetforge.systems.firestorm15.catalogue.cards import Card, OptionGroup
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Allies
from fleetforge.systems.firestorm15.catalogue.folder import catalogue_from_texts
from fleetforge.systems.firestorm15.catalogue.lint import lint
from support.paths import ROOT

SHIELD = {"id": "shield", "name": "Shield", "cost": 5, "stats": {"shield": 1}}


def doubts(house, **changes):
    terran = house.factions["terran"].but(**changes)
    found = lint(FleetCatalogue(house.info, (house.factions | {"terran": terran}).values()))
    return [(each.rule, each.place) for each in found]


def test_the_bundled_catalogue_is_clean(house):
    assert lint(house) == []


def test_a_faction_that_bars_its_own_cards_is_warned_of(house):
    shares = {k: v for k, v in house.factions["terran"].max_percent.items() if k != "carrier"}
    assert doubts(house, max_percent=shares | {"escort": 0}) == [
        ("percent.missing", "max_percent.carrier"),
        ("percent.missing", "max_percent.escort"),
    ]


def test_slips_in_a_faction(house):
    assert doubts(house, starter={"sentinel": 1}) == [("starter.short", "starter.sentinel")]
    assert doubts(house, aliases=("aquans",)) == [("name.shared", "name")]
    assert doubts(house, allies=Allies(factions=["terran"], percent=5)) == [
        ("allies.self", "allies")
    ]
    only = {"zenith": house.cards["zenith"].card}
    assert doubts(house, cards=only, starter={}) == [("size.missing", "cards")]


@pytest.mark.parametrize(
    ("change", "rule", "field"),
    [
        ({"cost": 0}, "cost.zero", "cost"),
        ({"sub_class": "heavy"}, "sub-class.stray", "sub_class"),
        ({"mars": ["repair-shuttles"]}, "mar.value", "mars"),
        ({"mars": [{"id": "agile", "value": 2}]}, "mar.value", "mars"),
        (
            {"weapons": [{"kind": "turret", "arc": "all", "dice": [0] * 4}]},
            "weapon.no-dice",
            "weapons[1].dice",
        ),
        (
            {"option_groups": [{"name": "A", "pick": 0, "options": [SHIELD]}]},
            "option.barred",
            "option_groups[1].pick",
        ),
        (
            {"option_groups": [{"name": "A", "options": [SHIELD | {"removes_mars": ["agile"]}]}]},
            "option.idle",
            "option_groups[1].options",
        ),
        (
            {"option_groups": [{"name": "A", "options": [SHIELD, SHIELD | {"id": "other"}]}]},
            "name.shared",
            "option_groups",
        ),
    ],
)
def test_slips_in_a_card(house, change, rule, field):
    cards = house.factions["terran"].cards
    changed = Card.model_validate(to_data(cards["zenith"]) | change)
    assert doubts(house, cards=cards | {"zenith": changed}) == [(rule, f"cards.zenith.{field}")]


def test_swapped_ratings_and_a_shared_name(house):
    cards = house.factions["terran"].cards
    zenith = cards["zenith"].but(aliases=("TITAN",), stats=cards["zenith"].stats.but(dr=8, cr=5))
    assert doubts(house, cards=cards | {"zenith": zenith}) == [
        ("name.shared", "cards"),
        ("stats.ratings", "cards.zenith.stats.cr"),
    ]


def test_the_manuals_example_loads_and_its_options_do_what_it_says():
    page = (ROOT / "docs" / "card-formats.md").read_text("utf-8")
    texts = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", page, re.DOTALL))
    catalogue = catalogue_from_texts(texts, "club")
    otter = catalogue.find_card("Sea Dog").card
    fitted = otter.fitted(otter.options)
    assert (fitted.stats.mv, fitted.weapons[0].mars[0].id) == (9, "biohazard-ammo")
    assert [each.rule for each in lint(catalogue)] == ["size.missing"]


def test_an_option_that_only_names_an_effect_and_a_mistyped_cost_are_warned_of(house):
    idle = OptionGroup(name="Refits", options=[{"id": "sh", "name": "+1 Shield", "cost": 15}])
    pilgrim = house.cards["pilgrim"].card.but(cost=250, option_groups=(idle,))
    assert doubts(house, cards=house.factions["terran"].cards | {"pilgrim": pilgrim}) == [
        ("option.idle", "cards.pilgrim.option_groups[1].options"),
        ("cost.unusual", "cards.pilgrim.cost"),
    ]
