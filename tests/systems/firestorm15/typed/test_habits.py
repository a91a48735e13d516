"""Random fleets typed with random habits, and random damage to them."""

import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetforge.core.doubts import DoubtfulLinesError
from fleetforge.errors import InputError
from fleetforge.exports.formats import export
from fleetforge.systems.firestorm15.catalogue.battlescribe.convert import convert
from fleetforge.systems.firestorm15.rules.report import check
from support.typed import brief, read
from support.typists import Typist, mangled, random_fleet


@pytest.fixture(scope="module")
def imported(battlescribe):
    files = {each.name: each.read_bytes() for each in battlescribe.glob("*.cat")}
    return convert(files, "battlescribe").catalogue


@pytest.mark.parametrize("name", ["cards", "house", "imported"])
def test_any_mix_of_habits_gives_the_same_fleet(request, name):
    catalogue = request.getfixturevalue(name)
    for seed in range(120):
        rng = random.Random(seed)
        fleet = random_fleet(rng, catalogue)
        text = Typist(rng, catalogue).type(fleet)
        loaded = read(text, catalogue)
        assert loaded.report.seal == check(fleet, catalogue).seal, text
        assert not loaded.typed.differences, text


def test_a_misspelt_ship_is_never_dropped(house):
    for seed in range(100):
        rng = random.Random(seed)
        fleet = random_fleet(rng, house)
        text = Typist(rng, house).type(fleet)
        name = house.cards[rng.choice(list(fleet.entries())).card].card.name.lower()
        at = text.lower().rfind(name) + 2
        try:
            loaded = read(f"{text[:at]}q{text[at:]}", house)
        except DoubtfulLinesError:
            continue
        assert loaded.report.seal == check(fleet, house).seal, (text, name)


def test_damaged_lists_are_read_or_refused(cards):
    outcomes = set()
    for seed in range(200):
        rng = random.Random(seed)
        fleet = random_fleet(rng, cards)
        texts = Typist(rng, cards).type(fleet), export(check(fleet, cards), "markdown")
        try:
            outcomes.add(read(mangled(rng, rng.choice(texts)), cards).form)
        except InputError as error:
            assert all(each.startswith("list.txt: ") for each in error.problems)
            outcomes.add("refused")
    assert outcomes == {"typed", "refused"}


@given(st.text(max_size=40))
def test_no_line_can_take_a_ship_away(cards, line):
    with contextlib.suppress(InputError):
        assert brief(read(f"Bastion\n{line}\n\n3 Wardens", cards).report.fleet).endswith("3 warden")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("100 squadrons of 100 squadrons of 2 Darts", "over 10,000 models"),
        ("2 Darts\n" * 3001, "too long for a typed list"),
        ("Bastion\n" + "  Picket\n" * 130, "runs to over"),
        ("Bastion\n" + "Dart " * 700, "too long to be read"),
        ("<html>" + "<a <!-" * 30_000, "no fleet list|too long"),
    ],
    ids=["models", "lines", "children", "one line", "open tags"],
)
def test_absurd_lists_are_refused(cards, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, cards)


BATTLESCRIBE = """++ Patrol Fleet (Terran Alliance Fleet) [505pts] ++

+ Tier 1 [230pts] +

Battleship [230pts]
. Razorthorn (Uses Apollo Profile Below) [200pts]
. . Apollo: +1 Sh, +1" Mv
. Terran Escorts [30pts]
. . 2x Squire

+ Tier 2 [150pts] +

Cruiser Squadron [150pts]
. Teuton Cruiser [50pts]: Teuton
. Sentinel (Uses Teuton Profile Below) [50pts]
. . Teuton: +1 HP
. Hauberk Heavy Cruiser [80pts]
. . Hauberk: +1 Shield

Frigate Squadron [120pts]: 4x Armsman Frigate

Created with BattleScribe
"""


@pytest.mark.parametrize(
    ("text", "fleet"),
    [
        (
            BATTLESCRIBE,
            "apollo plus-1-sh plus-1-mv / 2 squire; teuton + teuton plus-1-hp + hauberk plus-1-sh; "
            "4 armsman",
        ),
        ("Sentinel Cruiser (Uses Teuton Profile Below): 2x Sentinel", "2 teuton"),
        (". 3x Teuton\n. . 3x Teuton: 3x +1 HP", "3 teuton plus-1-hp"),
        ("Carrier\n. Ares\n. . Ares\n. . . Bomber Token: 5x Bomber", "ares b5"),
        ("Apollo\n+1 Sh\n+1” Mv\nTyrant\n-1 TL", "apollo plus-1-sh plus-1-mv; tyrant minus-1-tl"),
        ("Apollo: Shield +1\n3 Sentinels +1 HP", "apollo plus-1-sh; 3 teuton plus-1-hp"),
        ("Ares, +3 Wing Capacity, 6 assault shuttles", "ares plus-3-wc a6"),
        ("Hi, thanks for the opportunity!\nApollo\n\nRegards\nSam Hunter", "apollo"),
    ],
)
def test_imported_cards(imported, text, fleet):
    assert brief(read(text, imported).report.fleet).replace("terran-", "") == fleet
