"""The builder, driven by keys and by the mouse."""

import json
import re

import pytest

from fleetforge.app.collection import Collection, save_collection
from fleetforge.core.context import Context
from fleetforge.core.figures import Figures, Provenance
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.tui.builder.verdict_panes import figures_line, limits
from support.builder import bench_of, line_of_battle, playing
from support.fleets import fleet, ship
from support.paths import CONFORMANCE


def contents(player):
    return [each.contents for each in player.editor.report.priced.squadrons]


def selected(editor):
    return editor.report.priced.squadrons[editor.cursor[0]].contents


async def test_a_legal_fleet_is_built_saved_and_exported_by_keys_alone(
    cards, tmp_path, monkeypatch, run
):
    monkeypatch.chdir(tmp_path)
    async with playing(context=lambda: Context(cards)) as player:
        await player.press("n", "Line", "<enter>", "bas", "<enter>", "*")
        await player.press("o", "<space>", "<enter>", "e", "p2", "<enter>")
        await player.press("aae", "<enter>", "w", "b4", "i2", "<enter>")
        await player.press("awar", "<enter>", "m", "m1", "<enter>")
        await player.press("a5 dart", "<enter>", "+", "adart", "<enter>")
        for shown in ("785 / 800  LEGAL", "4 Bombers, 2 Interceptors", "15 left", "✓ Small"):
            assert shown in player.screen
        await player.press("<ctrl+s>", "<enter>", "x", "ses", "<enter>", "<enter>")
        assert not player.editor.is_unsaved
        seal = player.editor.report.seal
    assert run("check", "line.toml", "--cards", CONFORMANCE / "cards").exit_code == 0
    verdict = json.loads((tmp_path / "line.session.json").read_text())["verdict"]
    assert (verdict["points"], verdict["seal"]) == (785, seal)


async def test_squadrons_are_rearranged_and_every_step_is_undone(cards):
    async with playing(bench_of(line_of_battle(), cards)) as player:
        await player.press("c", "]", "r", "Van", "<enter>", "<home>", "d")
        assert contents(player) == ["2 x Picket", "2 x Warden", "Bastion", "6 x Dart"]
        assert "escorts stay" in player.screen
        await player.press("v", "<enter>")
        assert "has 4 escorts" in player.editor.report.errors[0].message
        await player.press(
            "<end>", "R", "gnat", "<enter>", "-", "t", "<down>", "<down>", "o", "<enter>"
        )
        assert (contents(player)[-1], player.editor.fleet.game) == ("5 x Gnat", "open")
        await player.press("u" * 8)
        assert player.editor.fleet == line_of_battle()
        await player.press("U")
        assert len(contents(player)) == 4


async def test_one_model_of_an_entry_gets_its_own_wings(cards):
    async with playing(bench_of(fleet(ship("aerie", 2)), cards)) as player:
        await player.press("w", "f7")
        assert "has a Flight of 7 Fighters" in player.screen
        await player.press("<left>", "<tab>", "<enter>", "w", "9", "<escape>")
        assert [each.wings for each in player.editor.report.priced.known] == [6, 0]


async def test_the_mouse_adds_a_ship_fits_it_and_follows_a_finding(cards):
    async with playing(bench_of(line_of_battle(), cards), size=(130, 40)) as player:
        await player.click("Paragon")
        assert "If added: Battleships cost 395" in player.screen
        await player.click("Paragon")
        assert contents(player)[-1] == "Paragon"
        await player.click("Flag")
        await player.click("o options")
        await player.click("Hangar Bay")
        await player.click("OK")
        assert player.editor.fleet.squadrons[0].ships[0].options == ("hangar",)
        await player.click("Battleships cost")
        assert selected(player.editor) == "Paragon"


async def test_a_small_screen_shows_every_cap_and_several_findings_to_click(house):
    listed = fleet(
        ship("razorthorn", options=["防御" * 20]), ship("zenith", 3), ship("storm", 3), ship("zz"),
        game="tournament", faction="terran", mfv=700,
    )  # fmt: skip
    editor = bench_of(listed, house)
    async with playing(editor) as player:
        assert all(cap.label in player.screen for cap in editor.report.caps)
        assert sum(f"│✗ {x.message[:30]}" in player.screen for x in editor.report.errors) >= 3
        assert all(x.startswith("│" + " " * 7) for x in player.screen.split("\n") if "御防御" in x)
        await player.press("<end>")
        assert "R replace" in player.screen
        await player.press("d", "<home>", "d", "<home>", "--", "a")
        await player.click("Allies cost")
        assert (selected(editor), player.app.screen.is_adding) == ("3 x Storm", False)
        await player.click("Add a squadron of Small")
        await player.press("<enter>")
        assert editor.report.minimums[0].met
        assert "a adds another" in player.screen


@pytest.mark.parametrize("rows", [9, 12, 13, 20])
def test_caps_that_outnumber_the_rows_all_stay_in_view(house, rows):
    report = bench_of(fleet(ship("zenith", 3), game="tournament", faction="terran"), house).report
    shown = limits(report, rows, 33).plain
    assert len(shown.split("\n")) == min(rows, len(report.caps))
    assert all(re.search(rf"{x.label[:9]}\D*{abs(x.left)}", shown) for x in report.caps)
    assert re.search("Carriers +■+ +60 over", shown)


@pytest.mark.parametrize("width", [80, 100, 160])
def test_the_banner_never_cuts_off_where_the_figures_come_from(width):
    figures = Provenance({Figures.COMMUNITY: 4, Figures.PRINTED: 1}, Figures.HOUSE, Figures.HOUSE)
    shown = figures_line("leeds-club 2", figures, width)
    assert all(x in shown[:width] for x in ("house values", "2nd edition", "printed figures"))


async def test_a_corrected_card_reprices_the_fleet_and_spares_the_bundled_one(house):
    async with playing(bench_of(fleet(ship("zenith")), house)) as player:
        await player.press("k")
        await player.sees("Cost")
        await player.press("<tab>", "<tab>", "111", "<ctrl+s>")
        await player.sees("111 / ")
        assert player.editor.catalogue.folder != house.folder
        await player.press("u")
        assert player.editor.report.points == 100


async def test_names_stay_text_and_a_plain_terminal_gets_only_ascii(cards, monkeypatch):
    monkeypatch.setenv("FLEETFORGE_ASCII", "1")
    listed = fleet(
        {"name": "[b]Été\x1b[2J", "ships": [ship("[/x]")]}, name="[/red]", faction="[/f]"
    )
    async with playing(bench_of(listed, cards)) as player:
        assert all(each in player.screen for each in ("[/red]", "[b]Ete?[2J", "[/x]", "[/f]"))
        for keys in ("nn", "r", "t", "R", "<enter>", "?", "d", "q"):
            await player.press(keys)
            assert player.screen.isascii()
            assert "\x1b" not in player.screen
            await player.press("<escape>")


async def test_switching_catalogue_is_previewed_and_undone(cards):
    async with playing(bench_of(line_of_battle(), cards)) as player:
        await player.press("L", "house", "<enter>")
        assert "no such card: kept" in player.screen
        await player.press("<enter>")
        assert player.editor.catalogue.info.name == "house"
        assert len(list(player.editor.fleet.entries())) == 4
        await player.press("u")
        assert "490 / 800  LEGAL" in player.screen


async def test_an_event_sets_the_limits_and_holds_the_catalogue(cards):
    event = FleetEvent(
        name="Winter Open", game="friendly", mfv=500, factions=("jade",), catalogue=cards.ref
    )
    async with playing(context=lambda: Context(cards, event)) as player:
        await player.press("n", "<enter>", "<escape>")
        assert all(x in player.screen for x in ("Jade Clans · Friendly", "0 / 500", "Winter Open"))
        await player.press("L")
        assert "prices every list with conformance 1" in player.screen


async def test_advice_is_one_undoable_step_and_the_other_screens_open(cards):
    save_collection(Collection().with_count("dart", 4, cards))
    async with playing(bench_of(line_of_battle(mfv=480), cards)) as player:
        await player.press("adart")
        assert "6/4" in player.screen
        await player.press("<escape>")
        for key, screen in [("p", "Profile"), ("O", "Odds"), ("C", "Collection")]:
            await player.press(key)
            assert type(player.app.screen).__name__ == f"{screen}Screen"
            await player.press("<escape>")
        await player.press("f")
        await player.sees(", legal")
        await player.press("<enter>")
        assert player.editor.report.legal
        await player.press("u")
        assert player.editor.fleet == line_of_battle(mfv=480)


async def test_the_palette_runs_a_command(cards):
    async with playing(bench_of(line_of_battle(), cards)) as player:
        await player.press("<ctrl+p>", "as text")
        await player.sees("Key: y")
        await player.pilot.pause(0.3)
        await player.press("<enter>")
        await player.sees("Copied as text")
        assert all(each in player.app.clipboard for each in ("Third Line", "Picket", "490"))


async def test_a_full_fleet_has_nothing_left_under_any_cap_and_names_stay_whole(house):
    listed = fleet(ship("titan"), game="tournament", faction="terran", mfv=280)
    async with playing(bench_of(listed, house), size=(120, 36)) as player:
        assert set(re.findall(r"(\d+) left", player.screen)) == {"0"}
        assert re.search(r" Razorthorn Battleship +over \w+ +170", player.screen)
        assert "…" not in "".join(each[:40] for each in player.screen.split("\n")[2:-1])


async def test_the_dialogs_say_what_an_option_or_a_wing_does(house):
    async with playing(bench_of(fleet(ship("zenith")), house)) as player:
        await player.press("w", "b")
        assert 'Each Wing: move 12", torpedo dice 3' in player.screen
        await player.press("<escape>", "o", "t2", "h")
        assert "Zenith takes 3 from Hardpoints; the limit is 2." in player.screen
        await player.press("<end>", "<ctrl+k>")
        assert "Medical Shuttles: It and friends within 8" in player.screen
        assert type(player.app.screen).__name__ == "Message"


def test_a_starter_fleet_shows_its_box(cards):
    report = bench_of(line_of_battle(mfv="starter"), cards).report
    boxed = cards.factions["azure"].starter["warden"]
    assert re.search(
        f"The starter box:.*Warden[^\n]* 2 of {boxed}", limits(report, 20, 33).plain, re.S
    )
