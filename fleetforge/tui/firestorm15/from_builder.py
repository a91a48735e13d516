"""What the builder offers only for this game. Each part is imported when first used."""

from pathlib import Path

from fleetforge.app.editor import ListEditor
from fleetforge.app.switching import refuse_under_an_event
from fleetforge.systems.firestorm15.rules.report import FleetReport, as_fleet_report
from fleetforge.tui.common.flows import current_app


async def odds(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.odds.screen import OddsScreen

    squadron = int(editor.cursor[0]) if editor.cursor else 0
    await current_app().push_screen_wait(OddsScreen(_report(editor, "Working out odds"), squadron))


async def profile(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.profile import ProfileScreen

    screen = ProfileScreen(_report(editor, "The profile"), folder=_folder(editor))
    await current_app().push_screen_wait(screen)


async def correct(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.editor.entry import correct_card

    catalogue = _report(editor, "Correcting a card").catalogue
    refuse_under_an_event(editor.context)
    if (card_id := editor.card_id) is None:
        editor.say("Select a ship first")
    elif corrected := await correct_card(current_app(), catalogue, card_id):
        editor.reprice(corrected, f"Corrected the card of {catalogue.index[card_id].name}")


async def play(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.game.starting import play_from_builder

    await play_from_builder(_report(editor, "Play"))


async def simulate(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.simulation.starting import simulate_from_builder

    await simulate_from_builder(_report(editor, "Simulation"), _folder(editor))


def _report(editor: ListEditor, what: str) -> FleetReport:
    return as_fleet_report(editor.report, what)


def _folder(editor: ListEditor) -> Path | None:
    return editor.file.path.parent if editor.file else None
