"""The bundled catalogue and the example fleets."""

import pytest

from fleetforge.core.context import Context
from fleetforge.core.figures import Figures
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.catalogue.cards import WeaponKind
from fleetforge.systems.firestorm15.catalogue.designations import Designation, SubClass
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import fleet, ship
from support.paths import ROOT

CLASSES = {
    "aquan": "Poseidon Hydra Triton Storm Chironex Tsunami Piranha Barracuda Remora Manta Medusa",
    "terran": "Razorthorn Zenith Sentinel Hermes Templar Pilgrim Guardian",
    "sorylian": "Swordbreaker morning-star Skyhammer Halberd Scythe Arrow Bombard",
    "dindrenzi": "Conqueror Claymore Fury Victory Hammer Buckler Gladius",
    "directorate": "Judgement Overseer Executioner Vanquisher Justice Enforcer Punisher",
    "relthoza": "Brood Hive Swarm Gila Scarab Drone Stinger Bane",
}
CORE = list(CLASSES)


def test_it_says_that_its_figures_are_house_values(house):
    assert house.label == "house 1"
    assert {house.figures_of(each.card) for each in house.cards.values()} == {Figures.HOUSE}
    assert {house.percentages_of(each) for each in house.factions.values()} == {Figures.HOUSE}
    assert set(house.factions) == {*CORE, "veydreth", "kedorian"}


@pytest.mark.parametrize("faction", CORE)
def test_a_core_faction_has_its_known_classes_and_its_lesser_ally(house, faction):
    assert {house.find_card(name).faction.id for name in CLASSES[faction].split()} == {faction}
    assert len(house.factions[faction].cards) >= 9
    lesser_ally = "veydreth" if faction in CORE[:3] else "kedorian"
    assert lesser_ally in house.factions[faction].allies.factions


def test_every_designation_sub_class_and_mar_is_used(house):
    cards = [each.card for each in house.cards.values()]
    assert {card.designation for card in cards} == set(Designation)
    assert {card.sub_class for card in cards} == {None, *SubClass}
    holders = [each for card in cards for each in (card, *card.weapons, *card.options)]
    assert {mar.id for each in holders for mar in each.mars} == set(MARS) - {"no-ap-value"}


def test_the_figures_in_the_rulebooks_examples_are_kept(house):
    card = {card_id: each.card for card_id, each in house.cards.items()}
    assert house.factions["aquan"].max_percent["carrier"] == 30
    assert card["manta"].sub_designation == "battle-carrier"
    assert card["razorthorn"].stats.shield == 3
    for cruiser in (card["sentinel"], card["hermes"]):
        assert cruiser.stats.cr == 6
        assert any(each.arc == "fore" and each.dice[0] == 5 for each in cruiser.weapons)
        assert any(each.dice[2] == 4 for each in cruiser.weapons)
    assert 8 in card["swordbreaker"].weapons[0].dice
    assert [w.dice[1] for w in card["conqueror"].weapons if w.kind is WeaponKind.GUN_RACK] == [9]
    assert card["conqueror"].weapons[0].fixed
    assert [card[name].stats.ap for name in ("scythe", "conqueror", "stalker")] == [2, 4, 6]
    assert [card[name].stats.pd for name in ("swarm", "gai-shar", "dei-nak")] == [3, 3, 7]
    crews = [(card[name].stats.cp, card[name].stats.ap) for name in ("gai-shar", "zhou-nor")]
    assert crews == [(3, 1), (8, 4)]


def test_turn_limits_follow_size(house):
    ships = [each.card for each in house.cards.values() if each.card.stats.mv]
    limits = {(card.model_size.value, card.stats.turn_limit) for card in ships}
    assert limits == {("small", 0), ("medium", 1), ("large", 2), ("massive", 3)}


@pytest.mark.parametrize("faction", [*CORE, "veydreth", "kedorian"])
def test_a_starter_box_is_a_legal_fleet_of_about_500_points(house, faction):
    box = [ship(card, count) for card, count in house.factions[faction].starter.items()]
    report = check(fleet(*box, game="tournament", mfv="starter", faction=faction), house)
    assert report.legal
    assert 420 <= report.points <= 580


@pytest.mark.parametrize("faction", CORE)
def test_an_example_is_a_full_tournament_list_without_warnings(house, faction):
    report = load(ROOT / "examples" / "fleets" / f"{faction}.toml", Context(house)).report
    assert (report.game, report.mfv, report.fleet.faction) == ("tournament", 800, faction)
    assert report.findings == ()
    assert report.points >= 780
    entries = list(report.fleet.entries())
    assert any(each.escorts for each in report.fleet.squadrons)
    for feature in ("admiral", "options", "flights"):
        assert any(getattr(each, feature) for each in entries), feature
