"""What the start screen can open: unsaved work, recent fleets and the examples."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from rich.text import Text

from fleetforge.app import start
from fleetforge.app.drafts import DraftStore
from fleetforge.app.editor import ListEditor
from fleetforge.app.workspace import Workspace
from fleetforge.core.report import Report
from fleetforge.tui.builder.opening import open_source, recovered
from fleetforge.tui.common.dialogs import Ask
from fleetforge.tui.common.look import BAD, GOOD, QUIET, WARN, line


class Item(NamedTuple):
    heading: str
    label: Text
    verdict: Text
    detail: str
    open: Callable[[], Awaitable[ListEditor | None]]


def items(workspace: Workspace) -> list[Item]:
    return [
        *(_unsaved(each, workspace) for each in start.unsaved_work(workspace)),
        *map(_recent, start.recent_files(workspace)),
        *map(_example, start.examples(workspace)),
    ]


def _unsaved(work: start.UnsavedWork, workspace: Workspace) -> Item:
    title = work.found.draft.fleet.title

    async def recover() -> ListEditor | None:
        answer = await Ask(title, work.detail, "Recover", "Discard", "Cancel").ask()
        if answer == "Discard":
            DraftStore(workspace, work.found.name).discard()
        return await recovered(work.found, workspace.afresh()) if answer == "Recover" else None

    label, when = line(title, WARN), Text(work.when, WARN)
    return Item("Unsaved work to recover", label, when, work.detail, recover)


def _recent(recent: start.RecentFile) -> Item:
    async def reopen() -> ListEditor | None:
        return await open_source(recent.source(), recent.workspace.afresh())

    if (report := recent.report) is None:
        return Item(
            "Recent", line(recent.path.name), Text("unreadable", BAD), recent.detail, reopen
        )
    label = line(f"{report.fleet.title}  ") + line(recent.path.name, QUIET)
    return Item("Recent", label, _verdict(report), recent.detail, reopen)


def _example(example: start.Example) -> Item:
    async def begin() -> ListEditor:
        return example.editor()

    verdict = _verdict(example.report)
    return Item("Start from an example", line(example.label), verdict, example.detail, begin)


def _verdict(report: Report) -> Text:
    limit = "" if report.mfv is None else f"/{report.mfv}"
    return Text.assemble(
        f"{report.points}{limit} " * report.has_points,
        (report.status, GOOD if report.legal else BAD),
    )
