"""The import of the real files, which are not part of the project."""

import json
import re
from itertools import combinations

import pytest

from fleetforge.rosters.battlescribe.sources import in_folder
from fleetforge.systems.firestorm15.advice.fill import fill
from fleetforge.systems.firestorm15.catalogue.battlescribe.convert import convert
from fleetforge.systems.firestorm15.catalogue.battlescribe.report import Topic
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS
from fleetforge.systems.firestorm15.catalogue.folder import catalogue_from_texts
from fleetforge.systems.firestorm15.catalogue.lint import lint
from fleetforge.systems.firestorm15.catalogue.wording import option_effects
from fleetforge.systems.firestorm15.rules.report import check
from support.catalogues import FORMS, comes_back
from support.fleets import fleet, ship

ARCS = {
    "Fore": ("fore", False),
    "Fore_Fixed": ("fore", True),
    "Aft": ("aft", False),
    "Starboard/Port": ("port-starboard", False),
    "Port_OR_Starboard": ("port-starboard", False),
    "Turrets": ("all", False),
    "Any": ("all", False),
}


@pytest.fixture(scope="module")
def conversion(battlescribe):
    return convert(in_folder(battlescribe), "battlescribe")


@pytest.fixture(scope="module")
def bsdata(conversion):
    return conversion.catalogue


def fitted(catalogue, name, *options):
    card = catalogue.find_card(name).card
    return card.fitted([card.options_named(each)[0] for each in options])


def test_every_expected_ship_has_the_expected_values(bsdata, battlescribe):
    expected = json.loads((battlescribe.parent / "battlescribe-expected.json").read_text("utf-8"))
    assert len(expected) > 100
    for row in expected:
        listing = bsdata.find_card(row["name"])
        card = listing.card
        found = {
            "file": f"{listing.faction.name}_Fleet.cat",
            "name": card.name,
            "cost": card.cost,
            **{name: getattr(card.stats, name) for name in STAT_LABELS},
            "shield": "cloak" if card.cloak else card.stats.shield,
        }
        assert found == {key: row[key] for key in found}
        limits = (row["squadron_min"] or 1, row["squadron_max"] or 3)
        assert (card.squadron.min, card.squadron.max) == limits, card.name
        weapons = [(*ARCS[each["arc"]], tuple(each["dice"])) for each in row["weapons"]]
        assert sorted((w.arc, w.fixed, w.dice) for w in card.weapons) == sorted(weapons), card.name
        assert row["designation"].replace("_", " ").lower() in (
            card.type_label.lower().replace("battle cruiser", "battlecruiser"),
            (card.notes or "").removeprefix("2nd edition designation: ").rstrip(".").lower(),
        )


def test_every_ship_is_read_and_survives_being_saved(conversion, bsdata):
    assert Topic.UNREADABLE not in conversion.report.remarks
    assert (len(bsdata.cards), len(bsdata.factions)) == (187, 18)
    assert catalogue_from_texts(bsdata.texts(), "saved") == bsdata
    assert lint(bsdata) == []


def test_the_house_catalogues_known_class_names_lead_to_real_ships(bsdata):
    aliases = {
        **{"Razorthorn": "Apollo", "Scarab": "Huntsman", "Claymore": "Falchion"},
        **{"Banshee": "Revenant", "Piranha": "Chimaera", "Pirahna": "Chimaera"},
        **{"Morning Star": "Xiphos", "Drone": "Widow", "Guardian": "Squire"},
        **{"Armsmen": "Armsman", "Ascendency": "Ascendency", "Scythe": "Reaper"},
    }
    assert {alias: bsdata.find_card(alias).card.name for alias in aliases} == aliases
    assert bsdata.find_faction("Terran Alliance").tactics_bonus == 2
    assert bsdata.find_faction("RSN").id == "rense-system-navy"


def test_compulsory_refits_apply_once_and_use_their_slot(bsdata):
    integration = fitted(bsdata, "Integration")
    assert (integration.cost, integration.stats.ap) == (130, 10)
    assert {each.name: each.pick for each in integration.option_groups}["Hardpoints"] == 1
    assert fitted(bsdata, "Horizon").stats.ap == 5
    assert fitted(bsdata, "Ichneumon").cloak
    assert fitted(bsdata, "Scuta").is_escort
    assert fitted(bsdata, "Aegis").has_mar("shield-projector")
    assert fitted(bsdata, "Antiarchi").has_mar("drone-mines")


def test_the_datas_slips_are_mended(bsdata):
    assert fitted(bsdata, "Aspis").cost == 25
    assert fitted(bsdata, "Stalker").type_label == "Cruiser"
    assert fitted(bsdata, "Oppressor", "Wing Capable").stats.wings == 3
    assert fitted(bsdata, "Oppressor").options_named("Wing Capable")[0].cost == 5
    assert fitted(bsdata, "Oppressor").squadron.label == "1-2"
    assert fitted(bsdata, "Larshan Corvette").squadron.label == "3-6"
    assert fitted(bsdata, "Reformer", "+2 Mv", "+2 Mv").stats.mv == 6
    assert bsdata.factions["aquan"].max_percent["carrier"] == 30


def test_no_pair_of_options_doubles_a_weapon(bsdata):
    for listing in bsdata.cards.values():
        card = listing.card
        for pair in combinations(card.options, 2):
            gained = sum(len(each.weapons) - len(each.removes_weapons) for each in pair)
            assert len(card.fitted(pair).weapons) == len(card.weapons) + gained
    beam = fitted(bsdata, "Champion", "Take Beam Weapons", "Biohazard Beams").weapons[-1]
    assert (beam.dice, [mar.id for mar in beam.mars]) == ((8, 8, 5, 3), ["biohazard-ammo"])


def test_each_faction_can_fill_a_legal_tournament_list_from_its_own_cards(bsdata):
    def verdict(squadrons):
        return check(fleet(*squadrons, game="tournament", faction=faction.id), bsdata)

    for faction in bsdata.factions.values():
        own = [(key, card) for key, card in faction.cards.items() if not card.is_escort]
        own.sort(key=lambda each: each[1].cost * each[1].squadron.min)
        smallest = {key: ship(key, card.squadron.min) for key, card in own}
        for each in smallest.values():
            assert all(e.rule.startswith("minimum.") for e in verdict([each]).errors), each
        squadrons = list({c.model_size: smallest[key] for key, c in reversed(own)}.values())
        for each in reversed(smallest.values()):
            while verdict([*squadrons, each]).legal:
                squadrons.append(each)
        assert verdict(squadrons).legal, faction.id
        assert verdict(squadrons).points >= 740, faction.id


def test_an_option_changes_the_stats_that_its_label_names(bsdata):
    words = {label.lower(): name for name, label in STAT_LABELS.items()}
    words |= {"wc": "wings", "wing": "wings", "shield": "shield", "turn": "turn_limit"}
    options = [each for listing in bsdata.cards.values() for each in listing.card.options]
    for option in options:
        steps = re.findall(r'([+-]\d+)"? ?(\w+)', option.name.lower())
        said = {words[word]: int(step) for step, word in steps if word in words}
        done = {name: step for name, step in option.stats or () if step}
        assert said == done or option.name == "Wing Capable", option.name
    assert sum(each.stats is not None for each in options) > 200


@pytest.mark.parametrize("form", FORMS)
def test_it_comes_back_from_a_sheet_or_a_pack(bsdata, form):
    assert comes_back(bsdata, form)


@pytest.mark.parametrize("name", ["Iramon", "Virulence", "Venom", "Kestros"])
def test_a_hardpoint_that_raises_the_limit_takes_no_slot(bsdata, name):
    listing = bsdata.find_card(name)
    groups = {each.name: each for each in listing.card.option_groups}
    taken = [groups["Options"].options[0].id, groups["Hardpoints"].options[0].id]
    report = check(fleet(ship(listing.id, 2, options=taken)), bsdata)
    assert "option.limit" not in [each.rule for each in report.errors]


def test_options_without_effect_are_marked_named_once_and_never_bought(bsdata):
    options = [(o, each.card) for each in bsdata.cards.values() for o in each.card.options]
    words = {o.name: option_effects(o, card) for o, card in options if not o.has_effect}
    assert words["Ops Centre"] == "no effect in 1.5"
    assert words["Decimator Warhead Fore (Fixed)"].count("Decimator") == 1
    for faction in ("terran", "relthoza", "aquan"):
        empty = check(fleet(game="tournament", faction=faction), bsdata)
        bought = [
            o for p in fill(empty).proposals for e in p.report.priced.known for o in e.options
        ]
        assert [each.name for each in bought if not each.has_effect] == []
