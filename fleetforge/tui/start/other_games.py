"""The start screen's one way to the games besides the default: build with one, or import it."""

from pathlib import Path

from rich.text import Text

from fleetforge.app.editor import ListEditor
from fleetforge.app.start import other_games
from fleetforge.app.workspace import Workspace
from fleetforge.tui.builder.terms import new_fleet
from fleetforge.tui.common.dialogs import Choose
from fleetforge.tui.common.look import QUIET, line


async def choose_game(workspace: Workspace) -> ListEditor | None:
    choices: list[tuple[str | Text, Path | str]] = []
    for game in other_games(workspace):
        for offer in game.catalogues:
            cards = offer.spec.replace("@", " ")
            name, about = (cards, "") if game.is_many else (game.name, f" with {cards}")
            choices.append((line(name) + line(f"  new fleet{about}", QUIET), offer.folder))
        if game.can_be_imported:
            about = "  import its data" + (" again" if game.catalogues and not game.is_many else "")
            choices.append((line(game.name) + line(about, QUIET), game.system))
    chosen = await Choose("Other games", choices, wide=True).ask()
    if isinstance(chosen, Path):
        return await new_fleet(workspace, catalogue=workspace.library.load(chosen))
    if chosen:
        from fleetforge.tui.start.importing import import_game

        if done := await import_game(workspace.library, chosen):
            return await new_fleet(workspace, catalogue=done.catalogue)
    return None
