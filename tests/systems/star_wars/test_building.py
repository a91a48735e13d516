import pytest

from fleetforge.core.outline import is_vacant, walk
from support.contract import Player
from support.star_wars import FLAGSHIP, cards, judge, many, ship


def player_with(*picks):
    player = Player(cards())
    player.report = judge(*picks)
    return player


def bar(player, position=0):
    return [each.label for each in player.report.outline[position].rows]


def slot(player, label):
    return next(each.path for each in walk(player.report.outline) if label in each.label)


def test_a_ship_shows_every_slot_and_fills_them_one_by_one():
    player = Player(cards(), faction="empire")
    player.add("Mallet Cruiser")
    assert bar(player) == [
        "○ Commander", "○ Title", "○ Officer", "○ Weapons Team", "○ Offensive Retrofit",
        "○ Fleet Command",
    ]  # fmt: skip
    assert all(map(is_vacant, player.report.outline[0].rows))
    player.make("options", "Minister Tua", slot(player, "Officer"))
    player.make("options", "Press Gang", slot(player, "Offensive"))
    player.make("flagship", "Admiral Oak", (0,))
    assert bar(player) == [
        "Admiral Oak", "○ Title", "Minister Tua", "Press Gang", "● Offensive Retrofit (taken)",
        "○ Fleet Command", "○ Defensive Retrofit (Minister Tua)",
    ]  # fmt: skip
    assert player.report.outline[0].is_flagship
    assert player.errors == []


def test_a_card_without_a_slot_keeps_a_row_and_can_be_removed():
    player = player_with(FLAGSHIP, ship("barge-tenders", "sandbags", "wizard"))
    assert bar(player, 1) == ["○ Officer", "Sandbags", "wizard"]
    player.make("delete", at=slot(player, "wizard"))
    player.make("move", "1. Anvil Star Destroyer", slot(player, "Sandbags"))
    assert (bar(player, 1), player.errors) == (["○ Officer"], [])


def test_choosing_for_a_full_slot_replaces_its_card():
    player = player_with(ship("tack-corvette", "admiral-oak", "purser"))
    assert player.refusal("options", "Pilot Fish", slot(player, "Purser")) is None
    player.make("options", "Pilot Fish", slot(player, "Purser"))
    assert player.words[0] == "Tack Corvette (Admiral Oak, Pilot Fish)"


@pytest.mark.parametrize(
    ("label", "why"),
    [
        ("Sedge", "another faction's"),
        ("Brad", "another ship's"),
        ("Pilot Fish", "unique: in the fleet"),
        ("Close Up!", "no free slot"),
        ("Long Nines", "already aboard"),
        ("Flag Bridge", "second Modification"),
        ("Disposable Capacitors", "small or medium ships only"),
        ("Lord Ash", "has a commander"),
    ],
)
def test_a_card_that_cannot_be_taken_says_why(label, why):
    player = player_with(
        ship("anvil-star-destroyer", "admiral-oak", "long-nines"),
        ship("tack-corvette", "pilot-fish"),
    )
    assert player.refusal("options", label, (0,)).short == why


def test_the_commander_moves_to_another_ship():
    player = player_with(FLAGSHIP, "tack-corvette")
    player.make("flagship", at=(1,))
    assert [each.is_flagship for each in player.report.outline[:2]] == [False, True]


def test_additions_keep_each_kind_together():
    player = Player(cards(), faction="empire")
    for label in ("Raid", "Gnat Squadron", "Tack Corvette", "Gnat Squadron", "Siege", "Purser"):
        player.add(label)
    assert player.words == ["Tack Corvette (Purser)", "2 x Gnat Squadron", "Siege"]


def test_a_sheet_has_zones_dice_and_a_speed_chart():
    sheet = Player(cards()).system.card(cards(), "tack-corvette")
    zones, speeds = sheet.tables
    assert zones.rows[0] == ("Front", "3", "2", "1", "1")
    assert speeds.rows == (("Speed 1", "2", ""), ("Speed 2", "-", "1"))
    assert sheet.boxes == (("Hull", 4), ("Front", 3), ("Left", 2), ("Right", 2), ("Rear", 1))


@pytest.mark.parametrize(
    ("picks", "step"),
    [
        (["tack-corvette", ship("barge-tenders", "admiral-oak")], "Move Admiral Oak to Tack"),
        ([FLAGSHIP, ship("tack-corvette", "wizard")], "Remove wizard"),
        ([FLAGSHIP, ship("tack-corvette", "pursar")], "Take Purser in place"),
        (["tack-corvette"], "Add Admiral Oak to Tack"),
        ([FLAGSHIP, many(3, "barge-tenders")], "Remove one Barge"),
        ([FLAGSHIP, ship("tack-corvette", "long-boats")], "Move Long Boats to Anvil"),
    ],
)
def test_fix_finds_the_one_edit(picks, step):
    player = player_with(*picks)
    best = player.system.repair(player.report, None, 1).proposals[0]
    assert best.report.legal
    assert [each[: len(step)] for each in best.steps] == [step]


def test_fix_also_offers_a_way_that_keeps_every_ship():
    player = player_with(FLAGSHIP, ship("tack-corvette", "long-boats", "close-up", "sedge"))
    advice = player.system.repair(player.report, None, 1)
    assert advice.proposals[0].steps == ("Remove Tack Corvette",)
    assert "Tack Corvette" in [each.label for each in advice.gentler.report.outline]
