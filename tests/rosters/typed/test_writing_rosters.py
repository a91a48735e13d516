from contextlib import suppress

import pytest

from fleetforge.core.context import Context
from fleetforge.core.doubts import DoubtfulLinesError
from fleetforge.reading.loading import load
from fleetforge.rosters.roster import RosterPick
from support.contract import catalogue_in, sample_cards
from support.paths import FORMATS_1_1, outside
from support.typed_rosters import ODD_NAMES, assert_reads_back, read

CONTEXT = Context(sample_cards("firestorm-armada-2"))
LIST = "MFV 800 | Anvil, +3 WC, 2 bombers | 2 Tacks | 3 Kestrels, +1 HP | Allied | 2 Bobbins"


def test_an_export_goes_by_the_names_that_players_know():
    text = assert_reads_back(read(LIST, CONTEXT).report, CONTEXT)
    assert "3 x Kestrel (Cruiser, Tier 2) - 165 pts\n  +1 HP\n" in text
    assert "{/" not in text


@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names_read_back(name):
    fleet = read(LIST, CONTEXT).report.fleet
    picks = (fleet.picks[0].but(name=name), *fleet.picks[1:])
    assert_reads_back(CONTEXT.check(fleet.but(name=name, player=name, picks=picks)), CONTEXT)


@pytest.mark.parametrize(
    "pick",
    [
        RosterPick(card="Ghost {of} a/ship_", count=2, picks=(RosterPick(card="+9 HP", total=3),)),
        RosterPick(card="battleship"),
        RosterPick(force="pirates", faction="nobody", picks=(RosterPick(card="raft"),)),
    ],
)
def test_only_what_names_cannot_say_is_written_entry_by_entry(pick):
    fleet = read(LIST, CONTEXT).report.fleet
    text = assert_reads_back(CONTEXT.check(fleet.but(picks=(*fleet.picks, pick))), CONTEXT)
    assert "{/" in text and "3 x Kestrel" in text


def test_an_empty_list_without_a_limit_reads_back():
    fleet = read(LIST, CONTEXT).report.fleet.but(picks=(), mfv=None)
    assert_reads_back(CONTEXT.check(fleet), CONTEXT)


def test_what_the_player_names_and_prices_reads_back():
    folder = FORMATS_1_1 / "paper-boats"
    context = Context.of(folder / "cards")
    text = assert_reads_back(load(folder / "morning-post.toml", context).report, context)
    assert '"Tin soldier"' in text and "{/" not in text


@pytest.mark.slow
def test_rosters_of_the_real_data_read_back():
    context = Context(catalogue_in("firestorm-armada-2", outside("battlescribe")))
    for path in sorted(outside("conformance/second-edition").glob("*.ros")):
        assert_reads_back(load(path, context).report, context)


def test_a_ship_added_anywhere_to_an_export_is_counted_or_asked_about():
    report = read(LIST, CONTEXT).report
    lines = assert_reads_back(report, CONTEXT).split("\n")
    for at in range(len(lines)):
        with suppress(DoubtfulLinesError):
            changed = read("\n".join([*lines[:at], "3 Rivets", *lines[at:]]), CONTEXT)
            assert changed.report.points > report.points, at
