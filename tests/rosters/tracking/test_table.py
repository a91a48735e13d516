"""A game's table, as the manual writes it, and the games that bring their own."""

import re
import shutil
import tomllib

import pytest

from fleetforge.core.context import Context
from fleetforge.core.library import open_folder
from fleetforge.errors import InputError
from fleetforge.files.documents import validated
from fleetforge.reading.loading import load
from fleetforge.rosters.tracking_sums import Numbers
from fleetforge.rosters.tracking_table import TrackingTable
from support.at_table import Seat
from support.contract import sample_lists
from support.paths import ROOT

MANUAL = (ROOT / "docs" / "own-game.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(\[tracking\].*?)```", MANUAL, re.DOTALL)[1]
GAME = """
name = "Tubs"
needs_faction = false
cards.tub = { cost = 25, stats = { Hull = 7 } }
cards.buoy = { cost = 3 }
"""


@pytest.fixture
def tubs(tmp_path):
    cards = tmp_path / "cards"
    cards.mkdir()
    shutil.copy(ROOT / "tests/formats-1.1/paper-boats/cards/catalogue.toml", cards)
    (cards / "game.toml").write_text(GAME + EXAMPLE, "utf-8")
    (tmp_path / "a.toml").write_text(
        'system = "custom"\nmfv = 99\npicks = ["tub", "buoy"]', "utf-8"
    )
    report = load(tmp_path / "a.toml", Context(open_folder(cards))).report
    return Seat.at(report, report)


def test_the_manuals_table_tracks_a_game_without_python(tubs):
    tubs.set(0, "Tub", "Sails", 2)
    tubs.set(0, "Tub", "Damage", 4)
    assert (tubs.scores, tubs.counter(0, "Tub", "Sails").text) == ((0, 13), "battle")
    with pytest.raises(InputError, match="cannot go higher"):
        tubs.set(0, "Tub", "Sails", 2)
    tubs.do("Repair", 0, "Tub")
    assert (tubs.owner(0, "Tub").summary[0].text, tubs.owner(0, "Tub").moves) == ("Hull 5/7", ())
    tubs.do("Next turn")
    assert (tubs.view.round, len(tubs.owner(0, "Tub").moves)) == ("Turn 2 of 8", 1)
    tubs.set(0, "Tub", "Damage", 7)
    tubs.set(0, None, "Flags taken", 2)
    assert (tubs.scores, tubs.marks(0, "Tub")) == ((20, 25), ["sunk"])
    assert [each.label for each in tubs.owner(0, "Buoy").counters] == ["Destroyed"]


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        ("spend = { damage", "spend = { damge", 'models.ship.actions: "damge" is no counter'),
        ("damage >= Hull", "damage >= Hull > 1", "more than one comparison"),
        ('"Hull - damage"', '"Hull + "', "is no sum"),
        ('has = "Hull"', 'like = "boat"', "models.ship.like"),
        ("marker = true,", "marker = true, most = 3,", "not two"),
        ("start = 1 }", 'reset = ["torn"] }', "not among its states"),
        ("counters.flags", "counters.destroyed", "every game has already"),
    ],
)
def test_a_mistake_in_a_table_is_named(was, now, cause):
    data = tomllib.loads(EXAMPLE.replace(was, now))["tracking"]
    with pytest.raises(InputError, match=cause):
        validated(TrackingTable, data, "game.toml")


def test_sums_and_conditions():
    numbers = Numbers({"face-up": 2, "hull": 1}, {"structure points": 7, "hull": 9})
    assert numbers.total("half Structure Points - face-up + 10") == 12
    assert (numbers.total("hull"), numbers.total("Hull"), numbers.total("Nerve")) == (1, 9, None)
    assert [numbers.holds(e) for e in ("face-up", "hull=0", "Nerve < 3")] == [True, False, False]


def test_a_second_edition_ship_has_wings_and_its_escorts_are_worth_their_own_points():
    [report] = sample_lists("firestorm-armada-2")
    table = Seat.at(report, report)
    assert table.counter(0, "Anvil", "Bombers").text == "3/3"
    table.game.make(table.owner(0, "Tack 1").activated.set_to(1))
    activated = [each.name for each in table.view.sides[0].models if each.activated.value]
    assert activated == ["Anvil", "Tack 1", "Tack 2"]
    table.set(0, "Tack 2", "Hull", 0)
    assert table.scores == (0, report.catalogue.index["tack"].cost)
