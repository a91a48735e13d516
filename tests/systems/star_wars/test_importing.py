import random
import re
import tomllib
from collections import Counter
from contextlib import suppress
from importlib.resources import files

import pytest

from fleetforge.app.odds import odds_for_form
from fleetforge.core.context import Context
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.exports.formats import export
from fleetforge.reading.loading import load_bytes
from fleetforge.rosters.battlescribe.sources import in_folder
from fleetforge.systems.star_wars.cards import cards_of
from support.contract import SAMPLES, catalogue_in
from support.paths import outside
from support.star_wars import FLAGSHIP, ID, cards, judge, many, ship


def test_a_ships_figures_are_numbers():
    card = cards_of(cards())["mallet-cruiser"]
    assert (card.hull, card.command, card.speed, card.size) == (6, 2, 2, "medium")
    assert dict(zip(card.zones, card.shields, strict=True)) == {
        "front": 3, "left": 2, "right": 2, "rear": 1
    }  # fmt: skip
    assert card.batteries == ("2 red, 1 blue, 1 black", "1 red", "1 red", "")
    assert (card.tokens, card.yaws) == (("evade", "brace", "redirect"), ("2", "0 1"))
    assert card.anti_squadron == "1 blue, 1 black"


def test_a_bar_and_traits_in_each_others_places_are_put_right():
    card = cards_of(cards())["mallet-cruiser"]
    assert (card.bar[-1], card.keywords) == ("Fleet Command", ("Clone", "Comms"))


def test_a_card_in_every_factions_file_is_one_that_suits_all():
    found = cards_of(cards())
    assert (found["purser"].factions, found["sedge"].factions) == ((), ("rebel",))


def test_a_misspelt_name_is_mended_and_still_found():
    assert [each.name for each in cards().indexed_as("Defense Liason")] == ["Defense Liaison"]


def through_ros(report):
    text = export(report, "ros", allow_illegal=True)
    return text, load_bytes(text.encode(), "list.ros", Context(report.catalogue)).report


def test_a_ros_file_has_the_datas_ids_and_shape():
    report = judge(ship("anvil-star-destroyer", "admiral-oak", "long-nines"), "birch")
    text, read = through_ros(report)
    for entry_id in ("tournament", "anvil-100", "anvil-100-0::com-admiral-oak", "gnat", "s-birch"):
        assert f'entryId="{entry_id}"' in text
    assert 'catalogueId="imperial-navy"' in text
    assert 'name="Modification"' in text
    assert (read.seal, read.game, read.mfv, read.findings) == (report.seal, "tournament", 400, ())


@pytest.mark.parametrize("game", ["casual", "tournament", "task-force", "sector-fleet"])
def test_the_game_type_comes_back_from_ros(game):
    report = Context(cards()).check(judge(FLAGSHIP).fleet.but(game=game, mfv=None))
    _, read = through_ros(report)
    assert (read.game, read.mfv) == (game, report.mfv)


def test_an_illegal_list_comes_back_whole_from_ros():
    report = judge(
        FLAGSHIP,
        ship("barge-tenders", "lord-ash-commander", "sedge", "long-nines", count=2),
        ship("heron-mark-i", "purser", "wizard"),
        many(3, "gnat-squadron"),
        "swift-squadron",
    )
    _, read = through_ros(report)
    assert (read.seal, read.points, read.warnings) == (report.seal, report.points, [])


@pytest.mark.slow
def test_the_real_data():
    found = cards_of(catalogue_in(ID, outside("data/star-wars-armada")))
    assert Counter(each.kind for each in found.values()) == {
        "ship": 66, "squadron": 107, "upgrade": 292, "objective": 50
    }  # fmt: skip
    assert sum(each.is_modification for each in found.values()) == 18
    assert sum(len(each.icons) == 2 for each in found.values()) == 6
    assert all(found[each].is_ace for each in ("dengar", "tel-trevura", "hondo-ohnaka-squadron"))
    ships = [each for each in found.values() if each.kind == "ship"]
    assert all(each.size and each.hull and all(each.shields) and each.tokens for each in ships)
    icons = {icon for each in found.values() for icon in each.icons}
    assert {icon for each in ships for icon in each.bar} == icons
    facts = tomllib.loads(files("fleetforge.systems.star_wars").joinpath("facts.toml").read_text())
    assert facts["cards"].keys() | facts["earlier_costs"].keys() <= found.keys()
    assert 1 in found["darth-vader-officer"].earlier_costs


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(15))
def test_mutated_data_gives_usable_cards_or_a_refusal(seed):
    chance, system = random.Random(seed), system_of(ID)
    sources = dict(in_folder(SAMPLES / ID / "cards"))
    for name, data in sources.items():
        parts = re.split(r'((?<=")[^"<>=]+(?=")|(?<=>)[^<>\n]+(?=<))', data.decode())
        for place in chance.sample(range(7, len(parts), 2), len(parts) // 60):
            parts[place] = chance.choice(
                ["", "-1", "99 Red", "2.5", "•", chance.choice(parts[1::2])]
            )
        sources[name] = "".join(parts).encode()
    try:
        catalogue = system.convert(sources, "data").catalogue
    except InputError:
        return
    for key, card in cards_of(catalogue).items():
        assert system.card(catalogue, key).cost == card.cost
        report = judge(ship("tack-corvette", key), key, catalogue=catalogue)
        assert sum(each.points for each in report.outline) == report.points
        if card.kind == "ship":
            with suppress(InputError):
                odds = odds_for_form(catalogue, {"attacker": key, "target": key, "range": "long"})
                assert sum(odds.sheet.spreads[0].chances) == pytest.approx(1)


def test_short_names_are_aliases_for_every_command():
    assert [each.id for each in cards().indexed_as("Heron Mk2")] == ["heron-mark-ii"]
    assert judge(ship("Heron Mk2", "Oak")).seal == judge(ship("heron-mark-ii", "admiral-oak")).seal
