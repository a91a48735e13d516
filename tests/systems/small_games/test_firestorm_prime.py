import re

import pytest

from fleetforge.exports.formats import export
from support.contract import Player
from support.small_games import bundled, errors, judge, pick, typed

GAME = "firestorm-prime"
HERO, SUPPORT = "old-navigator", "spare-reactor"
TWO = pick("structure", count=2)


@pytest.mark.parametrize(
    ("ship", "broken"),
    [
        (pick("mail-packet", HERO, SUPPORT), []),
        (pick("mail-packet", HERO, "young-ace", count=2), []),
        (pick("mail-packet", HERO, SUPPORT, "enemy-spy"), ["ship.structure"]),
        (pick("mail-packet", HERO, "damage"), []),
        (pick("mail-packet", HERO, SUPPORT, "damage"), ["ship.structure"]),
        (pick("mail-packet", HERO, pick("damage", count=3)), ["ship.structure"]),
        (pick("other-ship", TWO, HERO, "other-hero"), []),
        (pick("other-ship", TWO, HERO, "other-hero", SUPPORT), ["ship.structure"]),
        (pick("other-ship", TWO, HERO, pick("damage", count=3)), ["ship.structure"]),
        (pick("picket-dart", HERO), []),
        (pick("picket-dart", SUPPORT), ["fighter.load"]),
        (pick("picket-dart", HERO, "enemy-spy"), ["fighter.load"]),
        (pick("other-fighter", TWO, HERO), []),
        (pick("other-fighter", TWO, "other-support-card"), ["fighter.load"]),
    ],
)
def test_what_a_ship_may_carry(ship, broken):
    report = judge(GAME, [ship])
    assert (errors(report), len(report.findings)) == (broken, len(broken))


def test_a_typed_list_needs_no_points():
    report = typed(GAME, "Fighter: Gnat\n  2 x Structure\n  Hero: Foz\n  Hero: Herbalist\n")
    assert [each.name for each in report.stamped.picks[0].picks] == [None, "Foz", "Herbalist"]
    assert errors(report) == ["fighter.load"]


def test_a_second_typed_in_hero_gets_a_name_of_its_own():
    player = Player(bundled(GAME))
    ship = player.add("Mail Packet")
    player.make("options", "Other Hero", ship, 1)
    player.make("rename", at=(*ship, 0), text="Foz")
    player.make("options", "Other Hero", ship, 2)
    assert player.words == ["Mail Packet with Foz and Other Hero"]


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_no_export_speaks_of_points(form):
    report = judge(GAME, [pick("mail-packet", HERO, "other-hero")])
    assert not re.search(r"0 (pts|points)|points limit", export(report, form))
    assert typed(GAME, export(report, "text")).seal == report.seal


def test_an_event_s_points_limit_asks_for_no_costs():
    assert judge(GAME, [pick("mail-packet", "other-hero")], mfv=100).findings == ()
