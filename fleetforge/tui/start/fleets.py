"""What the start screen can open: unsaved work, recent fleets and the examples."""

import os
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from fleetforge.app.drafts import Abandoned, DraftStore, abandoned
from fleetforge.app.editor import ListEditor
from fleetforge.app.recent import RecentFleet, forget, recent_fleets
from fleetforge.core.context import Context
from fleetforge.errors import FleetforgeError
from fleetforge.files import places
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.fleet.switching import switched
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.tui.builder.opening import open_file
from fleetforge.tui.builder.recovery import recovered
from fleetforge.tui.common.dialogs import Ask
from fleetforge.tui.common.look import BAD, GOOD, QUIET, WARN, line


class Item(NamedTuple):
    heading: str
    label: Text
    verdict: Text
    detail: str
    open: Callable[[], Awaitable[ListEditor | None]]


def items(context: Context) -> list[Item]:
    return [
        *(_unsaved(each, context) for each in abandoned()),
        *(_recent(each, context) for each in recent_fleets()),
        *_examples(context),
    ]


def _unsaved(found: Abandoned, context: Context) -> Item:
    when = time.strftime("%d %b %H:%M", time.localtime(found.modified))
    detail = f"Left unsaved on {when}. {found.draft.file or 'It has no file yet.'}"

    async def recover() -> ListEditor | None:
        answer = await Ask(found.draft.fleet.title, detail, "Recover", "Discard", "Cancel").ask()
        if answer == "Discard":
            DraftStore(found.name).discard()
        return await recovered(found, context) if answer == "Recover" else None

    label = line(found.draft.fleet.title, WARN)
    return Item("Unsaved work to recover", label, Text(when, WARN), detail, recover)


def _recent(recent: RecentFleet, given: Context) -> Item:
    path, context = Path(recent.file), recent.context(given)

    async def reopen() -> ListEditor | None:
        if not os.path.lexists(path):
            forget(path)
        return await open_file(path, context)

    try:
        report = load(path, context).report
    except FleetforgeError as error:
        return Item("Recent", line(path.name), Text("unreadable", BAD), str(error), reopen)
    label = line(f"{report.fleet.title}  ") + line(path.name, QUIET)
    return Item("Recent", label, _verdict(report), _detail(report), reopen)


def _examples(context: Context) -> Iterator[Item]:
    """Each keeps the catalogue that it is legal in, unless an event has its own terms."""
    for path in sorted((places.bundled("examples") / "fleets").glob("*.toml")):
        try:
            report = load(path, Context(library=context.library)).report
            if context.event:
                cards = context.catalogue or report.catalogue
                report = context.check(switched(report.priced, cards), cards)
        except FleetforgeError:
            continue
        if (faction := report.priced.faction) and report.priced.is_fully_known:
            detail, start = (
                f"{report.fleet.title}. {_detail(report)}",
                partial(_start_from, report, context),
            )
            yield Item("Start from an example", line(faction.name), _verdict(report), detail, start)


async def _start_from(report: FleetReport, context: Context) -> ListEditor:
    """Without a file, so that the example itself is never saved over."""
    return ListEditor(report, context)


def _verdict(report: FleetReport) -> Text:
    status = Text(report.status, GOOD if report.legal else BAD)
    return Text.assemble(f"{report.points}/{report.mfv} ", status)


def _detail(report: FleetReport) -> str:
    return f"{report.terms}: {report.provenance.summary}"
