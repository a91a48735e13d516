"""Proposals to look through. The chosen fleet is the screen's answer; nothing is applied here."""

from asyncio import to_thread
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import OptionList, Static

from fleetforge.app.collection import own_collection
from fleetforge.core.advice import Advice, Proposal, fill, preview, repair, sections
from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList
from fleetforge.errors import InputError
from fleetforge.files.words import counted
from fleetforge.tui.common.dialogs import Dialog
from fleetforge.tui.common.look import BAD, GOOD, QUIET, WARN, plain
from fleetforge.tui.common.rows import Rows, key_hint

_MARKS = {"+": GOOD, "-": BAD, " ": ""}


class ProposalScreen(Dialog[StoredList]):
    HINT = ""
    AUTO_FOCUS = "Rows"
    DEFAULT_CSS = """
    ProposalScreen.wide #frame { width: 120; height: 40; }
    ProposalScreen #status { max-height: 5; }
    ProposalScreen #frame #offered { height: auto; max-height: 35vh; }
    ProposalScreen #preview {
        height: 1fr; border-top: solid $secondary; scrollbar-size-vertical: 1;
    }
    ProposalScreen #keys { height: 1; dock: bottom; link-style: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "collection", "keep within the collection, or stop doing so"),
        Binding("left,shift+up,pageup", "scroll_preview(-6)", show=False, priority=True),
        Binding(
            "right,shift+down,pagedown", "scroll_preview(6)", "scroll the preview", priority=True
        ),
    ]

    def __init__(self, title: str, report: Report, collection: Path | None) -> None:
        super().__init__(title, wide=True)
        self.report, self.collection = report, collection
        self.owned: Mapping[str, int] | None = None
        self.advice: Advice[Report] | None = None  # None while the search runs.

    def advise(self, owned: Mapping[str, int] | None) -> Advice[Report]:
        """Searches for proposals. It runs in a thread."""
        raise NotImplementedError

    def status(self, advice: Advice[Report]) -> str:
        raise NotImplementedError

    def more_keys(self) -> list[Text]:
        return []

    def body(self) -> Iterator[Widget]:
        yield Static(id="status")
        yield Rows(id="offered")
        yield VerticalScroll(Static(), id="preview", can_focus=False)
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.search()

    def search(self) -> None:
        self._show(None)
        # Exclusive, so that the answer to a question since replaced is never shown.
        self.run_worker(self._search, exclusive=True, group="search")  # type: ignore[arg-type]

    async def _search(self) -> None:
        self._show(await to_thread(self.advise, self.owned))

    def _show(self, advice: Advice[Report] | None) -> None:
        self.advice = advice
        offered = advice.offered if advice else ()
        status = plain(self.status(advice), "bold") if advice else Text("Searching...", QUIET)
        if advice and offered:
            status = Text("\n").join([status, *(plain(each, WARN) for each in advice.remarks)])
        self.query_one("#status", Static).update(status)
        rows = self.query_one(Rows)
        rows.set_options(self._row(n, each) for n, each in enumerate(offered, 1))
        rows.highlighted = 0 if offered else None
        reasons = "\n".join(advice.remarks[1:]) if advice and not offered else ""
        self._preview(self._changes(offered[0]) if offered else plain(reasons, WARN))
        self.query_one("#keys", Static).update(Text("   ").join(self._keys(bool(offered))))

    def _row(self, number: int, proposal: Proposal[Report]) -> Table:
        row = Table.grid(padding=(0, 1))
        text = plain(proposal.summary)
        if self.advice and proposal is self.advice.gentler:
            text.append(f" (keeps more, in {counted(proposal.edits, 'edit')})", QUIET)
        elif self.advice and self.advice.respelt and number > 1:
            text.append(" (names as written)", QUIET)
        row.add_row(f"{number}.", text)
        return row

    def _keys(self, can_apply: bool) -> list[Text]:
        within = f"my collection only: {'no' if self.owned is None else 'yes'}"
        return [
            *([key_hint("enter", "apply", "screen.apply")] if can_apply else []),
            *(self.more_keys() if can_apply else []),
            key_hint("c", within, "screen.collection"),
            key_hint("esc", "cancel" if can_apply else "close", "screen.cancel"),
        ]

    def _changes(self, proposal: Proposal[Report]) -> RenderableType:
        """The changed squadrons come first, so that a long list never hides them."""
        lines = preview(self.report, proposal.report)
        table = Table.grid(padding=(0, 1))
        table.add_column(width=1)
        table.add_column(justify="right", min_width=4)
        for mark, text, points in sorted(lines, key=lambda each: each.mark == " "):
            table.add_row(mark, str(points), plain(text), style=_MARKS[mark])
        after = proposal.report
        terms = f"{after.points} points, {after.status}. {after.terms}; {after.provenance.summary}."
        warnings = (plain(each.message, WARN) for each in after.warnings)
        return Group(table, *warnings, Text(), plain(terms, QUIET))

    def _preview(self, content: RenderableType) -> None:
        self.query_one("#preview Static", Static).update(content)
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def _highlighted(self) -> Proposal[Report] | None:
        at = self.query_one(Rows).highlighted
        return self.advice.offered[at] if self.advice and at is not None else None

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        if proposal := self._highlighted():
            self._preview(self._changes(proposal))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_apply()

    def action_apply(self) -> None:
        if proposal := self._highlighted():
            self.answer(proposal.fleet)

    def action_collection(self) -> None:
        try:
            owned = (
                own_collection(self.collection).owned(self.report.catalogue)
                if self.owned is None
                else None
            )
        except InputError as error:
            self.notify(str(error), severity="error")
            return
        if owned is not None and not owned.total():
            how = "Record your models with C in the builder."
            self.notify(f"Your collection holds none of these cards. {how}", severity="warning")
            return
        self.owned = owned
        self.search()


class FixScreen(ProposalScreen):
    HELP = "The repairs with the fewest edits; those that keep most points come first."

    def __init__(self, report: Report, collection: Path | None = None) -> None:
        super().__init__("Fix the list", report, collection)

    def advise(self, owned: Mapping[str, int] | None) -> Advice[Report]:
        return repair(self.report, owned)

    def status(self, advice: Advice[Report]) -> str:
        return next((heading for heading, _ in sections(advice)), None) or advice.remarks[0]


class FillScreen(ProposalScreen):
    HELP = "Fleets that keep what you chose, and come as near the limit as they can."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "others", "other fleets")]

    def __init__(self, report: Report, collection: Path | None = None, seed: int = 0) -> None:
        super().__init__("Fill the list", report, collection)
        self.seed = seed

    def advise(self, owned: Mapping[str, int] | None) -> Advice[Report]:
        return fill(self.report, owned, self.seed)

    def status(self, advice: Advice[Report]) -> str:
        if not advice.proposals:
            return advice.remarks[0]
        return f"{counted(len(advice.proposals), 'way')} to complete the list (seed {self.seed}):"

    def more_keys(self) -> list[Text]:
        return [key_hint("n", "other fleets", "screen.others")]

    def action_others(self) -> None:
        if self.advice and self.advice.proposals:
            self.seed += 1
            self.search()
