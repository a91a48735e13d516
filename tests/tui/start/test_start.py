import errno
import os
from pathlib import Path

import pytest

from fleetforge.app.recent import remember
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.files import places
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.tui.start.fleets import items
from support.builder import playing
from support.paths import CONFORMANCE, ROOT


async def test_an_example_opens_with_its_own_catalogue_and_without_its_file(cards):
    Library().set_default(Library().install(cards).info.name)
    async with playing() as player:
        await player.sees("Terran Alliance")
        assert player.screen.count("legal") == 6
        assert "house values" in player.screen
        await player.click("Terran Alliance")
        assert (player.editor.report.legal, player.editor.file) == (True, None)
        assert "house values" in player.screen
        await player.press("q")
        assert "New fleet" in player.screen


async def test_a_users_folder_that_cannot_be_entered_stops_nothing(home, monkeypatch):
    stat = os.stat

    def refusing(path, **flags):
        if home in Path(str(path)).parents:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return stat(path, **flags)

    monkeypatch.setattr(os, "stat", refusing)
    async with playing() as player:
        await player.sees("Terran Alliance")
        await player.click("Terran Alliance")
        assert player.editor.report.legal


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


async def test_an_import_replaces_other_figures_only_on_request(cards, monkeypatch):
    monkeypatch.chdir(CONFORMANCE)
    Library().install(FleetCatalogue(cards.info, [cards.factions["azure"].but(allies=None)]))

    def factions():
        library = Library()
        held = (library.load(x.folder) for x in library.installed() if not x.is_bundled)
        return {each.info.name: len(each.factions) for each in held}

    async with playing() as player:
        await player.press("i", "fol", "<enter>", "cards", "<enter>")
        await player.sees("Replace conformance 1?")
        await player.press("k", "<enter>")
        assert factions() == {"conformance": 1, "conformance-new": 3}
        await player.press("n", "i", "fol", "<enter>", "cards", "<enter>")
        await player.sees("Replace conformance 1?")
        await player.press("r")
    assert factions()["conformance"] == 3


async def test_a_table_game_is_started_and_taken_up_again(monkeypatch):
    monkeypatch.chdir(ROOT / "examples" / "fleets")
    remember(Workspace(), Path("terran.toml"), None)
    async with playing() as player:
        assert "Organiser's desk" in player.screen  # The whole menu fits.
        await player.press("t", "<enter>", "<enter>", "ano", "<enter>", "aquan.toml", "<enter>")
        assert all(each in player.screen for each in ("Razorthorn", "Poseidon"))
        await player.press("q", "t")
        assert "Go on with Third Line v" in player.screen
    assert len(list((places.home() / "tracking").glob("*.json"))) == 1


async def test_the_examples_are_legal_whichever_catalogue_was_asked_for(cards, house):
    examples = items(Workspace(Context(cards)))
    assert [each.verdict.plain.split()[1] for each in examples] == ["legal"] * 6
    assert (await examples[0].open()).catalogue.label == house.label
    event = FleetEvent(name="Small", game="open", mfv=500)
    assert all(
        "/500 illegal" in each.verdict.plain for each in items(Workspace(Context(event=event)))
    )


def test_damaged_records_do_not_stop_the_start_screen(home):
    (home / "drafts").mkdir()
    for name in ("recent.json", "drafts/a.json"):
        (home / name).write_text("{")
    assert {each.heading for each in items(Workspace(Context()))} == {"Start from an example"}
    assert (home / "drafts/a.json").exists()


@pytest.mark.parametrize("is_default", [False, True])
async def test_the_start_screen_is_of_the_game_in_use(is_default):
    if is_default:
        Library().set_default("sailing-armada")
    example = load(ROOT / "examples/small-games/sailing-armada.toml", Context()).report
    async with playing(context=lambda: Context.of(None if is_default else "sailing-armada")) as at:
        await at.sees("New fleets use sailing-armada")
        assert at.screen.count(f"{example.points}/{example.mfv} legal") == 1
        assert not any(x in at.screen for x in ("Armada 1.5", "The bundled cards", "Terran"))
