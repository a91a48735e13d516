"""A Bench as a draft, and back again after a kill."""

import contextlib
from dataclasses import replace
from pathlib import Path

from fleetforge.catalogue.catalogue import Catalogue
from fleetforge.errors import InputError
from fleetforge.formats.loading import Context
from fleetforge.formats.saving import FleetFile
from fleetforge.legality.event import bound
from fleetforge.tui.builder.bench import Bench
from fleetforge.tui.start.drafts import Abandoned, Draft
from fleetforge.tui.start.recent import storable


def draft_of(bench: Bench) -> Draft:
    return Draft(
        fleet=bench.stamped,
        cards=storable(bench.catalogue.folder),
        event=bench.context.event,
        file=storable(bench.file.path) if bench.file else None,
        digest=bench.file.digest if bench.file else "",
        source=storable(bench.source),
    )


async def recovered(found: Abandoned, context: Context) -> Bench | None:
    draft = found.draft
    if (catalogue := await _catalogue(draft, context)) is None:
        return None
    if draft.event and not context.event:
        # An event that no longer suits its catalogue must not cost the player the list.
        with contextlib.suppress(InputError):
            event = bound(draft.event, catalogue, draft.event.name)
            context = replace(context, event=event, catalogue=catalogue)
    bench = Bench(
        context.check(draft.fleet, catalogue),
        context,
        file=FleetFile(Path(draft.file), draft.digest) if draft.file else None,
        source=Path(draft.source) if draft.source else None,
        unsaved=True,
    )
    bench.draft_name, bench.said = found.name, "Recovered; not saved yet"
    return bench


async def _catalogue(draft: Draft, context: Context) -> Catalogue | None:
    from fleetforge.tui.builder.catalogues import choose_catalogue

    with contextlib.suppress(InputError):
        if draft.cards and not context.catalogue:
            return context.library.load(Path(draft.cards))
    try:
        return context.catalogue_for(draft.fleet.catalogue)
    except InputError as error:
        return await choose_catalogue(context, "Which catalogue?", str(error))
