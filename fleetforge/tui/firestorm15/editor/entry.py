"""The ways into the editor from other screens. Await each in a flow.

Each gives the catalogue as it was saved, or None. A Library made earlier no longer knows it.
"""

import os
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import App

from fleetforge.app.importing import SourceKind, fetch
from fleetforge.core import own_copies as own
from fleetforge.core.importing import Destination
from fleetforge.core.library import Library
from fleetforge.errors import InputError
from fleetforge.files.download import is_url
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.draft import CatalogueDraft
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from fleetforge.systems.firestorm15.catalogue.plans import (
    Plan,
    plan_import,
    plan_merge,
    plan_pack,
)
from fleetforge.systems.firestorm15.ids import FIRESTORM_15
from fleetforge.tui.common.dialogs import Ask, Choose, Prompt
from fleetforge.tui.common.look import BAD, GOOD, WARN, plain
from fleetforge.tui.common.waiting import waited_for
from fleetforge.tui.firestorm15.editor import saving
from fleetforge.tui.firestorm15.editor.card_form import CardForm
from fleetforge.tui.firestorm15.editor.screen import EditorScreen

_COLOURS = {"+": GOOD, "-": BAD, "~": WARN}
_MOST_LINES = 1000


async def enter_my_cards(app: App[Any]) -> FleetCatalogue | None:
    draft = await _chosen_draft(Library())
    if draft is None:
        return None
    is_new = draft.on_disk is None and draft.origin is None
    saved = await app.push_screen_wait(EditorScreen(draft))
    if saved and is_new:
        await _offer_as_default(saved)
    return saved


async def _offer_as_default(saved: FleetCatalogue) -> None:
    text = f"Build new fleets with {saved.label}?"
    is_default = _default(Library()) == own.spec_of(saved)
    if not is_default and await Ask("Default catalogue", text, "Yes", "No").ask() == "Yes":
        Library().set_default(own.spec_of(saved))


async def _chosen_draft(library: Library) -> CatalogueDraft | None:
    installed = {each.spec: each for each in library.of_system(FIRESTORM_15)}
    choices = [
        (
            f"Go on with {e.spec}"
            if own.is_editable_folder(e.folder)
            else f"Enter my cards over {e.spec}",
            spec,
        )
        for spec, e in installed.items()
    ]
    choices += [
        ("Start an empty catalogue", "empty"),
        ("Copy a catalogue under a new name", "copy"),
    ]
    text = "The bundled cards and installed packs are never changed: you get your own copy."
    chosen = await Choose("Enter my cards", choices, text=text, current=_default(library)).ask()
    if chosen in installed:
        return CatalogueDraft.of(library.load(installed[chosen].folder), library)
    like = None
    if chosen == "copy":
        like = await Choose("Copy", [(spec, e.folder) for spec, e in installed.items()]).ask()
    if chosen is None or (chosen == "copy" and like is None):
        return None
    text = "Its name; your club's, if you mean to share it:"
    name = await Prompt(
        "New catalogue", text=text, check=lambda e: CatalogueDraft.new(e, library)
    ).ask()
    return CatalogueDraft.new(name, library, library.load(like) if like else None) if name else None


def _default(library: Library) -> str | None:
    try:
        return own.spec_of(library.default())
    except InputError:
        return None


async def correct_card(
    app: App[Any], catalogue: FleetCatalogue, card_id: str
) -> FleetCatalogue | None:
    library = Library()
    # A session carries only the cards that it uses, which are no catalogue to go on with.
    draft = CatalogueDraft.of(
        catalogue if catalogue.folder else library.named_by(catalogue.ref), library
    )
    listing = draft.catalogue.cards.get(card_id)
    if listing is None:
        raise InputError(f'Your own copy, {draft.catalogue.label}, has no card "{card_id}".')
    form = CardForm(draft.catalogue, listing.faction, listing.card, card_id, is_alone=True)
    filled = await app.push_screen_wait(form)
    if filled is None:
        return None
    changed = edits.with_card(draft.catalogue, listing.faction.id, card_id, filled.record)
    draft.change(listing.card.name, changed)
    if not draft.is_changed:
        return draft.on_disk
    if await saving.save(app, draft):
        return draft.saved
    # The editor holds the correction until it can be saved or is given up.
    return await app.push_screen_wait(EditorScreen(draft))


async def open_club_pack(app: App[Any]) -> FleetCatalogue | None:
    """A pack or a sheet, from a file or a URL: all of it, or one faction."""
    source = await _source(app)
    if source is None:
        return None
    library = Library()
    reading = f"Reading {source} ..."
    plan = await waited_for("Open my club's pack", reading, lambda: _planned(source, library))
    if plan is None:
        return None
    action = "Install" if plan.is_pack else "Save"
    labels = [action, "One faction", "Cancel"] if plan.is_pack else [action, "Cancel"]
    answer = await Ask(plan.catalogue.label, _preview(plan), *labels, wide=True).ask()
    if answer == "One faction":
        return await _merge(app, plan.catalogue, library)
    if answer != action:
        return None
    saved = _carried_out(app, plan)
    await _offer_as_default(saved)
    return saved


async def _source(app: App[Any]) -> str | None:
    from fleetforge.tui.common.pickers import pick_file

    text = "The address or path of a pack or a sheet. Leave it empty to browse."
    source = await Prompt("Open my club's pack", text=text, max_length=2000).ask()
    if source != "":
        return source and source.strip("\"'")
    path = await pick_file(app, "A pack or a sheet")
    return str(path) if path else None


def _planned(source: str, library: Library) -> Plan:
    found = fetch(source if is_url(source) else os.path.expanduser(source))  # noqa: PTH111
    if found.kind is SourceKind.BATTLESCRIBE:
        raise InputError(f"{source}: this is BattleScribe data; import it as community data.")
    if found.kind is SourceKind.FOLDER:
        return plan_pack(load_catalogue(Path(found.place)), library, Destination())
    return plan_import(found.data, found.place, library, Destination())


async def _merge(app: App[Any], theirs: FleetCatalogue, library: Library) -> FleetCatalogue | None:
    factions = [(each.name, each.id) for each in theirs.factions.values()]
    faction = await Choose("Take which faction?", factions).ask() if factions else None
    if faction is None:
        return None
    plan = plan_merge(theirs, faction, library, Destination())
    answer = await Ask(plan.catalogue.label, _preview(plan), "Merge", "Cancel", wide=True).ask()
    return _carried_out(app, plan) if answer == "Merge" else None


def _carried_out(app: App[Any], plan: Plan) -> FleetCatalogue:
    saved, lines = plan.carry_out()
    app.notify("\n".join(lines))
    return saved


def _preview(plan: Plan) -> Text:
    """The sum of it first, since a long list of changes scrolls."""
    lines = [
        plan.contents,
        *plan.remarks(),
        *([plan.question] if plan.alters_what_is_in_use else []),
    ]
    details = plan.details()
    lines += (
        ["", *details[:_MOST_LINES], *["..."] * (len(details) > _MOST_LINES)] if details else []
    )
    return Text("\n").join(plain(each, _COLOURS.get(each[:1], "")) for each in lines)
