from fleetforge.catalogue.library import Library
from fleetforge.formats.loading import Context
from fleetforge.tui.start.shelf import items
from support.builder import playing
from support.paths import CONFORMANCE


async def test_an_example_opens_without_its_file():
    async with playing() as player:
        await player.sees("Terran Alliance")
        assert player.screen.count("legal") == 6
        assert "house values" in player.screen
        await player.click("Terran Alliance")
        assert (player.bench.report.legal, player.bench.file) == (True, None)
        assert "house values" in player.screen
        await player.press("q")
        assert "New fleet" in player.screen


async def test_cards_are_installed_and_become_the_default(monkeypatch):
    monkeypatch.chdir(CONFORMANCE)
    async with playing() as player:
        await player.press("i", "fol", "<enter>", "lists", "<enter>")
        await player.sees("That did not work")
        await player.press("<enter>", "i", "fol", "<enter>", "cards", "<enter>")
        await player.sees("Installed conformance 1")
        await player.press("<enter>", "n")
        assert "Azure Union" in player.screen
    assert Library().default().label == "conformance 1"


def test_damaged_records_do_not_stop_the_start_screen(home):
    (home / "drafts").mkdir()
    for name in ("recent.json", "drafts/a.json"):
        (home / name).write_text("{")
    assert {each.heading for each in items(Context())} == {"Start from an example"}
    assert (home / "drafts/a.json").exists()
