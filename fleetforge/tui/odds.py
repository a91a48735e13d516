"""The odds of an attack in any game that gives them as questions and results."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Label, Static
from textual.worker import Worker

from fleetforge.app.odds import AnsweredOdds, OddsSheet, cards_in, odds_for_form
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.menus import Term
from fleetforge.core.report import Report
from fleetforge.errors import InputError
from fleetforge.files.words import percent
from fleetforge.tui.common.fields import Picker
from fleetforge.tui.common.look import ACCENT, QUIET, WARN, fitted, line, plain

_BAR_WIDTH, _WIDEST_QUESTION = 12, 22
_KEYS = {
    "↑↓": "question",
    "←→": "answer",
    "space": "list",
    "pgdn": "more",
    "esc": "close",
    "?": "help",
}


class _Answer(Picker[str]):
    def render(self) -> Text:
        """Without its place among the answers, which beside a number would mislead."""
        return fitted(line(self.choices[self._at][0]), self.size.width, line("◂▸", QUIET))


class _Question(Horizontal):
    def __init__(self, term: Term) -> None:
        super().__init__()
        self.term = term
        self.picker = _Answer(term.label, _offered(term), term.default)

    def compose(self) -> ComposeResult:
        yield Label(line(self.term.label))
        yield self.picker

    def show(self, term: Term) -> None:
        self.term = term
        self.picker.offer(_offered(term), term.default)


class AttackOddsScreen(ModalScreen[None]):
    """Opens with this card as the attacker, or the list's first. It changes nothing."""

    HELP = (
        "Exact chances, not a sample. Up and down move between the questions; left and right "
        "change an answer, and space lists the answers, which typing narrows."
    )
    DEFAULT_CSS = """
    AttackOddsScreen {
        background: $background;
        #sides { height: auto; padding: 0 1; }
        #attack { width: 11fr; max-width: 70; padding: 0 1; }
        #questions { height: auto; margin-bottom: 1; }
        #results { width: 10fr; padding: 0 1; scrollbar-size-vertical: 1; }
        _Question { height: 1; Picker { width: 1fr; } }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "close"),
        Binding("down", "app.focus_next", "next question", priority=True),
        Binding("up", "app.focus_previous", "previous question", priority=True, show=False),
        Binding("pagedown", "scroll(1)", "more results", priority=True),
        Binding("pageup", "scroll(-1)", "earlier results", priority=True, show=False),
    ]

    def __init__(self, report: Report, card: str | None = None) -> None:
        super().__init__()
        self.catalogue, own = report.catalogue, cards_in(report)
        self.values = {"attacker": card if card in own else next(iter(own), "")}
        self.odds = odds_for_form(self.catalogue, self.values)
        self.values |= {each.key: each.default for each in self.odds.questions[:1]}
        self.rows: dict[str, _Question] = {}

    def compose(self) -> ComposeResult:
        yield Static(id="sides")
        with Horizontal():
            with Vertical(id="attack", classes="pane"):
                yield Vertical(id="questions")
                yield Static(id="notes")
            yield VerticalScroll(Static(), id="results", classes="pane", can_focus=False)
        yield Static(_keys())

    async def on_mount(self) -> None:
        self.query_one("#attack").border_title = "Attack"
        await self.show(self.odds)
        self.focus_next()

    def on_picker_changed(self, event: Picker.Changed) -> None:
        row = next(each for each in self.rows.values() if each.picker is event.picker)
        self.values[row.term.key] = row.picker.value
        self.query_one("#results").border_title = "Working…"
        self.work_out(dict(self.values))

    def work_out(self, values: Mapping[str, str]) -> None:
        """In a thread, since the largest attacks take a second."""
        work = partial(_odds_or_refusal, self.catalogue, values)
        self.run_worker(work, thread=True, exclusive=True)

    async def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        result = None if event.worker.is_cancelled else event.worker.result
        if isinstance(result, AnsweredOdds):
            await self.show(result)
        elif isinstance(result, InputError):
            self.query_one("#results").border_title = "No odds"
            self.query_one("#results Static", Static).update(plain(str(result), WARN))

    async def show(self, odds: AnsweredOdds) -> None:
        self.odds, sheet = odds, odds.sheet
        pane, asked = self.query_one("#questions"), {each.key for each in odds.questions}
        for key in self.rows.keys() - asked:
            await self.rows.pop(key).remove()
        for place, term in enumerate(odds.questions):
            if term.key in self.rows:
                self.rows[term.key].show(term)
            else:
                self.rows[term.key] = _Question(term)
                await pane.mount(self.rows[term.key], after=place - 1 if place else None)
        widest = min(_WIDEST_QUESTION, max(len(each.label) for each in odds.questions))
        for label in pane.query(Label):
            label.styles.width = widest + 1
        sides = Group(line(sheet.heading, f"bold {ACCENT}"), line(sheet.terms))
        self.query_one("#notes", Static).update(plain(" ".join(sheet.notes), QUIET))
        self.query_one("#sides", Static).update(sides)
        self.query_one("#results").border_title = "Odds"
        self.query_one("#results Static", Static).update(_results(sheet))

    def action_scroll(self, pages: int) -> None:
        results = self.query_one("#results")
        results.scroll_relative(y=pages * (results.size.height - 1), animate=False)


def _odds_or_refusal(catalogue: Catalogue, values: Mapping[str, str]) -> AnsweredOdds | InputError:
    try:
        return odds_for_form(catalogue, values)
    except InputError as error:
        return error


def _offered(term: Term) -> list[tuple[str, str]]:
    return [(label, value) for value, label in term.choices]


def _keys() -> Text:
    return Text(" ").join(
        line(f" {key} ", f"bold {WARN}") + line(does) for key, does in _KEYS.items()
    )


def _results(sheet: OddsSheet) -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(justify="right")
    grid.add_column(justify="right")
    for figure in sheet.figures:
        grid.add_row(line(figure.label), line(figure.text, "bold"))
    for spread in sheet.spreads:
        grid.add_row()
        heads = (line(each, QUIET) for each in ("exactly", "or more"))
        grid.add_row(line(spread.label, f"bold {ACCENT}"), *heads)
        for amount, chance, or_more in spread.rows():
            bar = line(f"{amount:>2} ") + line("█" * round(chance * _BAR_WIDTH), WARN)
            grid.add_row(bar, percent(chance), line(percent(or_more), QUIET))
    return grid
