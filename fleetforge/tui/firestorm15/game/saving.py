"""Saving a game elsewhere, and making sure that it is saved before it is left."""

from pathlib import Path

from fleetforge.systems.firestorm15.play.autosave import SaveFile
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.tui.common.dialogs import Ask
from fleetforge.tui.common.flows import current_app


async def save_as(match: Match) -> None:
    from fleetforge.tui.common.pickers import pick_new_file

    name = match.file.path.name if match.file else "game.json"
    if path := await pick_new_file(current_app(), "Save the game as", Path.cwd() / name):
        match.file = SaveFile(path)
        match.save()


async def saved_or_discarded(match: Match) -> bool:
    match.save()
    while match.file and (problem := match.file.problem):
        match.notices.clear()
        chosen = await Ask("Not saved", problem, "Save elsewhere", "Discard", "Cancel").ask()
        if chosen != "Save elsewhere":
            return chosen == "Discard"
        await save_as(match)
    return True
