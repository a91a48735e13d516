"""The one builder on each registered game's sample."""

import pytest

from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.core.menus import Choice, Edit, Menu
from fleetforge.core.outline import is_vacant
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.system import Firestorm15
from support.builder import bench_of, line_of_battle, playing
from support.contract import SAMPLES, sample_cards, sample_lists

STAR_WARS = "star-wars-armada"


def sample_editor(system):
    report = sample_lists(system)[0]
    return bench_of(report.fleet, report.catalogue)


@pytest.mark.slow
@pytest.mark.parametrize("system", [each for each in REGISTRY if each != DEFAULT_SYSTEM])
async def test_a_list_is_drawn_edited_and_saved(system, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = sample_editor(system)
    before = editor.report
    async with playing(editor) as player:
        assert "LEGAL" in player.screen
        assert editor.model_row.label[:20] in player.screen
        for keys in ("<enter>", "i", "t", "?", "C"):
            await player.press(keys)
            assert len(player.app.screen_stack) == 3, keys
            assert "That did not work" not in player.screen
            await player.press("<escape>")
        await player.press("a", "<enter>")
        while len(player.app.screen_stack) == 3:  # A unit that the player types in.
            await player.press("7", "<enter>")
        assert editor.report.seal != before.seal
        await player.press("u", "g")
        assert "Play is only for Firestorm Armada 1.5" in player.screen
        await player.press("<escape>", "<ctrl+s>", "<enter>")
    assert load(editor.file.path, Context(before.catalogue)).report.seal == before.seal


async def test_an_empty_slot_opens_its_cards_and_help_omits_what_the_game_lacks():
    editor = sample_editor(STAR_WARS)
    editor.cursor = slot = next(path for path, each in editor.rows.items() if is_vacant(each.row))
    async with playing(editor, size=(120, 70)) as player:
        assert "enter choose" in player.screen
        await player.press("<enter>", "<enter>")
        assert editor.is_unsaved
        assert sum(is_vacant(x.row) for x in editor.rows.values() if x.row.path == slot) == 0
        await player.press("?")
        assert "Odds" in player.screen
        assert "Simulate" not in player.screen


async def test_a_menu_of_the_list_that_has_no_key_is_listed_by_its_title(cards, monkeypatch):
    def menus(game, report, at, usual=Firestorm15.menus):
        gift = Choice("Darts", Edit(action="add", target="dart", number=2))
        return [*usual(game, report, at), Menu("gift", "Take a gift", "do", (gift,))]

    monkeypatch.setattr(Firestorm15, "menus", menus)
    async with playing(bench_of(line_of_battle(), cards)) as player:
        for key in ("l", "<enter>"):
            await player.press(key)
            assert "Take a gift" in player.screen
            await player.press("<enter>")
        assert player.editor.report.points == 590


async def test_the_form_asks_the_terms_of_the_chosen_catalogues_game():
    installed = Library().install(sample_cards(STAR_WARS))
    async with playing() as player:
        await player.press("n", "Hammer", *["<down>"] * 4, "<space>", "star wars", "<enter>")
        await player.sees("Points limit")
        await player.press("<enter>")
        made = player.editor.report
    assert (made.fleet.name, made.catalogue.label, made.mfv) == ("Hammer", installed.label, 400)


async def test_another_game_is_imported_from_the_start_screen_and_is_not_the_default(monkeypatch):
    monkeypatch.chdir(SAMPLES / STAR_WARS)
    async with playing() as player:
        await player.press("a", "star", "<enter>", "fol", "<enter>", "cards", "<enter>")
        await player.sees("Build a fleet")
        await player.press("<enter>", "<enter>")
        assert player.editor.report.system == STAR_WARS
    assert Library().default().label == "house 1"
