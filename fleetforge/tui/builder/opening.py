"""From a file, a paste or a draft to an editor, asking whatever the list leaves unsaid."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from fleetforge.app.editor import Cursor, ListEditor
from fleetforge.app.saving import FleetFile
from fleetforge.core.context import Context
from fleetforge.core.doubts import DoubtfulLinesError, Meanings, MissingTermsError, NoListError
from fleetforge.core.system import Loaded
from fleetforge.errors import InputError
from fleetforge.files import places
from fleetforge.files.text import read_bytes
from fleetforge.reading.loading import load_bytes, load_text
from fleetforge.systems.firestorm15.fleet import edits
from fleetforge.tui.common.flows import current_app

Reader = Callable[[Context, Meanings], Loaded]


def editor_for(loaded: Loaded, context: Context, path: Path, data: bytes) -> ListEditor:
    if loaded.can_be_saved_over:
        return ListEditor(loaded.report, context, file=FleetFile.of(path, data))
    if (session := loaded.session) is None or loaded.report.catalogue.folder:
        return ListEditor(loaded.report, context, source=path.absolute())
    report = session.with_every_card(loaded.report, context)
    if report.event:
        context = replace(context, event=report.event, catalogue=report.catalogue)
    return ListEditor(report, context, source=path.absolute())


async def open_file(path: Path, context: Context) -> ListEditor | None:
    data = read_bytes(path)
    loaded = await _read(partial(load_bytes, data, str(path)), context)
    return editor_for(loaded, context, path, data) if loaded else None


async def pick_and_open(context: Context, folder: Path | None = None) -> ListEditor | None:
    from fleetforge.tui.common.pickers import pick_file

    path = await pick_file(current_app(), "Open a fleet, a typed list or a session", folder)
    return await open_file(path, context) if path else None


async def open_pasted(text: str | None, context: Context) -> ListEditor | None:
    from fleetforge.tui.builder.pasting import PasteDialog

    if not (text := text or await PasteDialog().ask()):
        return None
    loaded = await _read(partial(load_text, text, "the pasted list"), context)
    return ListEditor(loaded.report, context, unsaved=True) if loaded else None


async def paste_into(editor: ListEditor, text: str | None) -> None:
    """One undoable step, under the open fleet's terms unless the list states its own."""
    from fleetforge.tui.common.dialogs import Ask

    fleet = editor.fleet
    alike = replace(editor.context, catalogue=editor.catalogue, game=fleet.game, mfv=fleet.mfv)
    if (pasted := await open_pasted(text, alike)) is None:
        return
    cost = f"It costs {pasted.report.points} points."
    question = Ask("The pasted list", cost, "Add to this fleet", "Replace", "Cancel")
    answer = await question.ask() if fleet.squadrons else "Replace"
    if answer == "Replace":
        stated = ("name", "player", "faction", "game", "mfv", "squadrons", "notes")
        changes = {key: value for key in stated if (value := getattr(pasted.fleet, key))}
        editor.apply(fleet.but(**changes), "Pasted a list", Cursor(0))
    elif answer == "Add to this fleet":
        joined = edits.add_squadrons(fleet, pasted.fleet.squadrons)
        editor.apply(joined, "Added the pasted list", Cursor(len(fleet.squadrons)))


async def _read(read: Reader, context: Context) -> Loaded | None:
    from fleetforge.tui.builder import pasting
    from fleetforge.tui.builder.catalogues import choose_catalogue

    meanings: dict[int, str] = {}
    while True:
        try:
            loaded = read(context, meanings)
        except MissingTermsError as error:
            if (asked := await pasting.ask_terms(error, context)) is None:
                return None
            context = asked
        except DoubtfulLinesError as error:
            if (meaning := await pasting.ask_meaning(error.doubts)) is None:
                return None
            meanings[error.doubts[0].number] = meaning
        except InputError as error:
            if not _wants_another_catalogue(error, read, context):
                raise
            if (cards := await choose_catalogue(context, "Which catalogue?", str(error))) is None:
                return None
            context = replace(context, catalogue=cards)
        else:
            await pasting.tell_account(loaded)
            return loaded


def _wants_another_catalogue(error: InputError, read: Reader, context: Context) -> bool:
    """Whether the fault goes away once a catalogue is given, as when its own is not installed."""
    if context.catalogue:
        return False
    if isinstance(error, NoListError):
        return bool(error.text.strip()) and len(context.library.installed()) > 1
    try:
        read(replace(context, catalogue=context.library.load(places.bundled("stat_cards"))), {})
    except InputError as other:
        return other.problems != error.problems
    return True
