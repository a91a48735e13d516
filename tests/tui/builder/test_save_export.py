"""Opening, pasting and saving: whatever goes wrong, the work is kept."""

import errno
import os
import time

import pytest
from textual import events
from textual.screen import Screen

from fleetforge.app.autosave import Autosave
from fleetforge.app.drafts import abandoned
from fleetforge.app.opening import ListSource, open_list
from fleetforge.app.saving import FleetFile
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.core.stored_list import list_toml
from fleetforge.exports.formats import export
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.rules.report import check
from fleetforge.tui.builder.embedded_builder import enter_list
from fleetforge.tui.common.app import ScreenApp
from support.builder import bench_of, line_of_battle, playing


@pytest.fixture
def path(tmp_path, cards):
    path = tmp_path / "line.toml"
    path.write_text("# Mine\n" + list_toml(line_of_battle(catalogue=cards.ref)))
    return path


def opened(path, cards):
    return bench_of(line_of_battle(), cards, file=FleetFile.of(path, path.read_bytes()))


def squadrons_in(path, cards):
    return len(load(path, Context(cards)).report.fleet.squadrons)


async def test_comments_and_others_changes_are_backed_up_and_it_says_so(path, cards):
    other = Autosave(opened(path, cards))
    assert other.update() == []
    async with playing(opened(path, cards)) as player:
        await player.press("c", "<ctrl+s>")
        assert "open in another builder" in player.notices
        assert "kept as line.toml.bak" in player.notices
        path.write_text("theirs")
        await player.press("c", "<ctrl+s>")
        assert "Changed on disk" in player.screen
        await player.press("<escape>")
        assert (path.read_text(), player.editor.is_unsaved) == ("theirs", True)
        await player.press("<ctrl+s>", "o")
    other.end(discard=True)
    assert squadrons_in(path, cards) == 5
    assert path.with_name("line.toml.2.bak").read_text() == "theirs"
    assert abandoned(Workspace()) == []


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
async def test_a_failed_save_keeps_the_builder_open(path, cards, monkeypatch, code):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    async with playing(opened(path, cards)) as player:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            await player.press("c")
            await player.press("<ctrl+q>", "s")
            assert "Not saved" in player.screen
            assert os.strerror(code) in player.notices
            await player.press("<escape>")
        assert player.app.is_running
        assert squadrons_in(path, cards) == 3
        await player.press("A", "b", "<enter>")
    assert squadrons_in(path.with_name("b.toml"), cards) == 4


async def test_work_is_dropped_only_on_request_and_else_recovered(path, cards):
    async with playing(opened(path, cards)) as player:
        await player.press("c", "q", "c")
        assert abandoned(Workspace()) == []
    async with playing() as player:
        await player.sees("Unsaved work to recover")
        assert "490/800 legal" in player.screen  # The recent fleet, with its folder of cards.
        await player.press("<right>", "<enter>", "<enter>")
        assert (len(player.editor.fleet.squadrons), player.editor.file.path) == (4, path)
    async with playing(opened(path, cards)) as player:
        await player.sees("Unsaved work")
        await player.press("r")
        assert len(player.editor.fleet.squadrons) == 4
        await player.press("q", "d")
    assert (abandoned(Workspace()), squadrons_in(path, cards)) == ([], 3)


async def test_a_typed_list_is_asked_about_and_never_saved_over(tmp_path, cards):
    source, text = tmp_path / "sam.txt", "Bastion - 170\n3 x Wardn\n4 Darts\n"
    source.write_text(text)
    async with playing(ListSource.of_file(source), lambda: Context(cards, game="open")) as player:
        for _ in range(2):
            assert "Line 2 is in doubt" in player.screen or "MFV" in player.screen
            await player.press("<enter>")
        assert "typed as 170" in player.screen
        await player.press("<enter>", "<ctrl+s>", "<enter>", "x", "text", "<enter>")
        await player.press("sam.txt", "<enter>", "r")
        assert "not exported" in player.screen
    assert source.read_text() == text
    assert load(tmp_path / "sam.toml", Context(cards)).report.points == 460


async def test_a_paste_joins_the_fleet_as_one_step(cards):
    async with playing(bench_of(line_of_battle(), cards)) as player:
        player.app.post_message(events.Paste("3 Gnats\r2 Kites"))
        await player.sees("It costs 141 points")
        await player.press("a")
        assert player.editor.report.points == 631
        await player.press("u", "V", "Aerie", "<ctrl+s>", "r")
        assert (player.editor.report.points, player.editor.fleet.name) == (115, "Third Line")


async def test_a_missing_catalogue_is_asked_for_and_a_bad_file_is_named(path, monkeypatch):
    folder = path.parent / "[" / "red]"
    folder.mkdir(parents=True)
    (folder / "x.toml").write_text('game = "open"\nmfv = -1')
    monkeypatch.chdir(folder)
    async with playing() as player:
        await player.press("o")
        assert "[/red]" in player.screen
        await player.press("x.toml", "<enter>")
        assert "That did not work" in player.screen
        await player.press("<enter>", "o", "../../line.toml", "<enter>")
        assert "Which catalogue?" in player.screen
        await player.press("<enter>")
        assert len(player.editor.report.priced.entries) == 4


@pytest.mark.parametrize("installed", [False, True])
def test_a_session_opens_without_a_file_and_with_all_cards_if_they_are_here(
    tmp_path, cards, installed
):
    path = tmp_path / "a.json"
    path.write_text(export(check(line_of_battle(), cards), "session"), encoding="utf-8")
    if installed:
        Library().install(cards)
    editor = open_list(ListSource.of_file(path), Workspace()).editor
    assert (editor.file, editor.report.points) == (None, 490)
    assert ("aerie" in editor.catalogue.cards) is installed


async def test_an_entered_list_is_handed_back_and_no_file_is_written(cards, home):
    app = ScreenApp(Screen())
    async with playing(app=app) as player:
        entering = app.run_worker(enter_list(app, Context(cards), player="Sam"))
        await player.press("<enter>", "aerie", "<enter>", "<ctrl+s>")
        entered = await entering.wait()
    assert (entered.player, entered.points, entered.catalogue) == ("Sam", 115, cards.ref)
    assert [each for each in home.rglob("*") if each.is_file()] == []


async def test_keys_typed_ahead_wait_for_a_dialog_that_is_slow_to_open(path, cards, monkeypatch):
    from fleetforge.tui.common import pickers

    def body_after_a_stall(picker, body=pickers._Picker.body):
        time.sleep(1.1)
        yield from body(picker)

    monkeypatch.setattr(pickers._Picker, "body", body_after_a_stall)
    async with playing(opened(path, cards)) as player:
        await player.press("A", "b", "<enter>")
    assert squadrons_in(path.with_name("b.toml"), cards) == 3


async def test_a_file_dropped_on_the_start_screen_is_opened(path, cards):
    dropped = path.rename(path.with_name("My List.toml"))
    async with playing(context=lambda: Context(cards)) as player:
        player.app.post_message(events.Paste(f'"{dropped}" '))
        await player.sees("490 / 800")
        assert player.editor.file.path == dropped


async def test_a_catalogue_imported_meanwhile_is_offered(cards):
    async with playing(bench_of(line_of_battle(), cards)) as player:
        await player.press("L", "<escape>")
        Library().install(cards.renamed("leeds"))
        await player.press("L")
        assert "leeds 1" in player.screen
        await player.press("<escape>")
        Library().install(cards.renamed("york"))
        await player.press("<ctrl+n>", *["<down>"] * 4, "<space>")
        assert "york 1" in player.screen
