"""The other parts of fleetforge, as commands of the builder. Each is imported when first used."""

from fleetforge.app.editor import ListEditor
from fleetforge.core.advice import Filling, Repairing
from fleetforge.core.outline import room_in
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.system import capability
from fleetforge.tui.builder.command import Command, later
from fleetforge.tui.common.flows import current_app


async def _odds(editor: ListEditor) -> None:
    from fleetforge.app.odds import GivesOdds

    if isinstance(editor.system, GivesOdds):
        from fleetforge.tui.odds import AttackOddsScreen

        top = editor.rows.get(editor.cursor[:1])
        await current_app().push_screen_wait(AttackOddsScreen(editor.report, top and top.row.card))
    else:
        from fleetforge.tui.firestorm15.from_builder import odds

        await odds(editor)


async def _fix(editor: ListEditor) -> None:
    from fleetforge.tui.builder.proposals import FixScreen

    capability(editor.report.system, Repairing, "Repairing a list")
    if fleet := await FixScreen(editor.report, editor.workspace.collection_file).ask():
        editor.apply(fleet, "Repaired the fleet")


async def _fill(editor: ListEditor) -> None:
    from fleetforge.tui.builder.proposals import FillScreen

    capability(editor.report.system, Filling, "Filling a list")
    if fleet := await FillScreen(editor.report, editor.workspace.collection_file).ask():
        editor.apply(fleet, "Filled the fleet")


async def _collection(editor: ListEditor) -> None:
    from fleetforge.tui.builder.collection import CollectionScreen

    await CollectionScreen(editor.report, editor.workspace.collection_file).ask()
    editor.say("")  # What is owned may have changed.


def _of_firestorm15(keys: str, word: str, help: str) -> Command:
    """A command that runs the function named `word` in `tui.firestorm15.from_builder`."""
    return Command(
        keys, word, help, later("firestorm15.from_builder", word), exists_for=_is_firestorm15
    )


def _is_firestorm15(editor: ListEditor) -> bool:
    return editor.report.system == DEFAULT_SYSTEM


def _has_odds(editor: ListEditor) -> bool:
    if _is_firestorm15(editor):
        return True
    from fleetforge.app.odds import GivesOdds

    return isinstance(editor.system, GivesOdds)


def _has_points_left(editor: ListEditor) -> bool:
    gauges = editor.report.gauges
    room = room_in(gauges[0], gauges) if gauges else None
    return room is None or room > 0


FEATURES = (
    Command(
        "f",
        "fix",
        "Fix: the smallest repairs that make it legal",
        _fix,
        suits=lambda editor: not editor.report.legal,
        exists_for=lambda editor: isinstance(editor.system, Repairing),
    ),
    Command(
        "F",
        "fill",
        "Fill the points that are left",
        _fill,
        suits=_has_points_left,
        exists_for=lambda editor: isinstance(editor.system, Filling),
    ),
    Command("C", "collection", "Collection: the miniatures that you own", _collection),
    _of_firestorm15("p", "profile", "Profile: firepower, alone or beside another fleet's"),
    Command("O", "odds", "Odds: the row's attacks against any card", _odds, exists_for=_has_odds),
    _of_firestorm15("g", "play", "Play a game with this fleet"),
    _of_firestorm15("S", "simulate", "Simulate: test games between bots, while you edit"),
    _of_firestorm15("k,ctrl+e", "correct", "Correct the selected card, in your own copy"),
)
