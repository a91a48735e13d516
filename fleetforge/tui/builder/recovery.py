"""An editor as a draft, and back again after a kill."""

import contextlib
from dataclasses import replace
from pathlib import Path

from fleetforge.app.drafts import Abandoned, Draft
from fleetforge.app.editor import ListEditor
from fleetforge.app.saving import FleetFile
from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.event import resolve_event


async def recovered(found: Abandoned, context: Context) -> ListEditor | None:
    draft = found.draft
    if (catalogue := await _catalogue(draft, context)) is None:
        return None
    if draft.event and not context.event:
        # An event that no longer suits its catalogue must not cost the player the list.
        with contextlib.suppress(InputError):
            event = resolve_event(draft.event, catalogue, draft.event.name)
            context = replace(context, event=event, catalogue=catalogue)
    editor = ListEditor(
        context.check(draft.fleet, catalogue),
        context,
        file=FleetFile(Path(draft.file), draft.digest) if draft.file else None,
        source=Path(draft.source) if draft.source else None,
        unsaved=True,
    )
    editor.draft_name, editor.said = found.name, "Recovered; not saved yet"
    return editor


async def _catalogue(draft: Draft, context: Context) -> FleetCatalogue | None:
    from fleetforge.tui.builder.catalogues import choose_catalogue

    with contextlib.suppress(InputError):
        if draft.cards and not context.catalogue:
            return context.library.load(Path(draft.cards))
    try:
        return context.catalogue_for(draft.fleet.catalogue)
    except InputError as error:
        return await choose_catalogue(context, "Which catalogue?", str(error))
