"""A screen of boxes that is checked as it is typed, and filled in without leaving the keys."""

from collections.abc import Iterator
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events, on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Static, TextArea

from fleetforge.systems.firestorm15.catalogue.notation.fields import MISSING, FieldError, Texts
from fleetforge.tui.common.dialogs import confirm
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import BAD, QUIET, WARN, fitted, plain
from fleetforge.tui.common.rows import Clickable, Drawn, key_hint
from fleetforge.tui.firestorm15.editor.boxes import Box, Figure, LineInput, Lines

Record = TypeVar("Record")

_PAUSE_SECONDS = 0.12


class Filled(NamedTuple, Generic[Record]):
    record: Record
    wants_another: bool = False


class FormScreen(Screen[Filled[Record] | None]):
    """A subclass gives `rows`, `read` and `preview`. Enter on its tick finishes it."""

    AUTO_FOCUS = ".box"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (125, "wide")]
    HINTS: ClassVar[dict[str, str]] = {}
    PRINTED = ""  # What the tick vouches for, in a form that has one.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "Go on; from the tick, finish", priority=True),
        Binding("space", "space", "After a number, go on", priority=True),
        Binding("tab", "step(1)", "The next box", priority=True),
        Binding("shift+tab", "step(-1)", "The box before", priority=True),
        Binding("up", "climb(-1)", "The row above", priority=True),
        Binding("down", "climb(1)", "The row below", priority=True),
        Binding("f2,ctrl+o", "pick", "Pick from a list", priority=True),
        Binding("ctrl+s", "finish", "Finish", priority=True),
        Binding("escape", "cancel", "Cancel"),
    ]
    DEFAULT_CSS = """
    FormScreen {
        #panes { height: 1fr; }
        #form {
            height: auto; max-height: 13; scrollbar-size-vertical: 1; border: round $accent;
            border-title-style: bold; border-subtitle-color: $text-muted;
        }
        #preview { height: 1fr; }
        #message { height: 2; padding: 0 1; }
        #keys { height: 1; }
        &.wide #panes { layout: horizontal; }
        &.wide #form { width: 85; height: 100%; max-height: 100%; }
        &.wide #preview { width: 1fr; height: 100%; }
        Label { color: $text-muted; }
        .row { height: auto; }
        .row Label { padding: 0 1 0 2; }
        .row Label:first-child { width: 12; padding: 0; }
        .headed { height: 2; }
        .headed Vertical { width: 1fr; margin-right: 1; }
        &.wide .row, &.wide .headed { margin-top: 1; }
        .box { width: 1fr; background: $panel; background-tint: transparent; }
        .row Figure { width: 9; }
        Lines.box { padding: 0; height: auto; max-height: 12; scrollbar-size-vertical: 1; }
        .box:focus { background: $primary 60%; }
        .box.wrong { background: $error 45%; text-style: underline; }
        Checkbox { background: $background; margin-right: 2; }
    }
    """

    def __init__(self, title: str, texts: Texts, *, is_printed: bool = False) -> None:
        super().__init__()
        self.heading, self.first_texts = title, texts
        self.faults: list[tuple[str, str]] = []
        self.tick = Checkbox("", is_printed, compact=True, name="From print")
        self._was_printed, self._is_tick_chosen, self._has_tried = is_printed, False, False

    def rows(self) -> Iterator[Widget]:
        raise NotImplementedError

    def read(self) -> Record:
        """Raises FieldError."""
        raise NotImplementedError

    def preview(self) -> RenderableType:
        raise NotImplementedError

    async def pick(self, box: Box) -> bool:
        """Offer choices for a box; False if it has none."""
        return False

    def changes_figures(self) -> bool:
        return False

    def compose(self) -> ComposeResult:
        with Container(id="panes"):
            # Not a `pane`, whose :focus-within would restyle every box at each step.
            form = VerticalScroll(*self.rows(), id="form", can_focus=False)
            form.border_title = plain(self.heading)
            yield form
            preview = VerticalScroll(Static(), id="preview", classes="pane", can_focus=False)
            preview.border_title = "Preview"
            yield preview
        yield Static(id="message")
        hints = [key_hint(key, label, f"screen.{action}") for key, label, action in self.keys()]
        bar = Text.assemble(" ", Text("  ").join([*hints, key_hint("f1", "help", "app.help")]))
        yield Clickable(Drawn(lambda width: fitted(bar, width), 1), id="keys")

    def keys(self) -> list[tuple[str, str, str]]:
        return [
            ("enter", "next", "enter"),
            ("f2", "pick", "pick"),
            ("^s", "done", "finish"),
            ("esc", "cancel", "cancel"),
        ]

    def on_mount(self) -> None:
        self.boxes: dict[str, Box] = {
            each.name or "": each
            for each in self.query(".box")
            if isinstance(each, LineInput | Lines)
        }
        self._preview_timer = self.set_interval(_PAUSE_SECONDS, self._show_preview, pause=True)
        self.check()
        self._show_preview()

    def line(self, label: str, words: list[str] | None = None, example: str = "") -> LineInput:
        return LineInput(label, self.first_texts.get(label, ""), words or (), example)

    def figure(self, label: str, example: str = "") -> Figure:
        return Figure(label, self.first_texts.get(label, ""), example=example)

    def lines(self, label: str, example: str = "") -> Lines:
        return Lines(label, self.first_texts.get(label, ""), example)

    def changed(self) -> Texts:
        """Only what was retyped is read, so that the rest stays exactly as it is."""
        texts = {label: box.text.strip() for label, box in self.boxes.items()}
        return {key: text for key, text in texts.items() if text != self.first_texts.get(key, "")}

    @on(Input.Changed)
    @on(TextArea.Changed)
    def check(self) -> Record | None:
        if not self._is_tick_chosen:
            with self.tick.prevent(Checkbox.Changed):
                self.tick.value = self._was_printed or self.changes_figures()
        self._show_tick()
        try:
            record, self.faults = self.read(), []
        except FieldError as error:
            record, self.faults = None, error.faults
        self._show_faults()
        self._preview_timer.reset()
        self._preview_timer.resume()
        return record

    def _show_preview(self) -> None:
        """At a pause in the typing, since it lays the screen out anew."""
        self._preview_timer.pause()
        self.query_one("#preview Static", Static).update(self.preview())

    def _show_tick(self) -> None:
        """In words, and on the frame too: the tick itself may be scrolled out of sight."""
        if self.PRINTED:
            is_on = self.tick.value
            label = f"yes, {self.PRINTED} as printed" if is_on else "no"
            if self.tick.label.plain != label:
                self.tick.label = label
                self.query_one("#form").border_subtitle = f"{'' if is_on else 'not '}from print"

    def on_checkbox_changed(self) -> None:
        self._is_tick_chosen = True
        self.check()

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        self._show_faults()

    def _show_faults(self) -> None:
        """What is only missing so far is no fault until the user tries to finish."""
        here = self.focused.name if self.focused else None
        shown = [each for each in self.faults if self._has_tried or each[1] != MISSING]
        for label, box in self.boxes.items():
            box.set_class(any(label == each for each, _ in shown) and label != here, "wrong")
        message = plain(self.HINTS.get(here or "", ""), QUIET)
        if shown:
            label, cause = next((each for each in shown if each[0] == here), shown[0])
            is_typing = label == here and not self._has_tried
            message = plain(f"{label}: {cause}", WARN if is_typing else BAD)
        self.query_one("#message", Static).update(message, layout=False)

    def action_enter(self) -> None:
        box = self.focused
        if isinstance(box, Lines) and box.wants_enter:
            raise SkipAction
        if box is self.tick or box is self.focus_chain[-1]:
            self.action_finish()
        else:
            self.action_step(1)

    def action_space(self) -> None:
        if not isinstance(self.focused, Figure):
            raise SkipAction
        self.action_step(1)

    def action_step(self, by: int) -> None:
        chain, box = self.focus_chain, self.focused
        self._go_to(chain[(chain.index(box) + by) % len(chain)] if box in chain else chain[0])

    def action_climb(self, by: int) -> None:
        box = self.focused
        if box is None or (isinstance(box, Lines) and _has_line(box, by)):
            raise SkipAction

        def distance(other: Widget) -> tuple[int, int]:
            there, here = other.region, box.region
            return (there.y - here.y) * by, abs(there.x - here.x)

        beyond = [each for each in self.focus_chain if distance(each)[0] > 0]
        self._go_to(min(beyond, key=distance, default=box))

    def _go_to(self, widget: Widget) -> None:
        if isinstance(self.focused, Lines):
            self.focused.leave()
        if isinstance(widget, Lines):
            widget.select_all()
        self.set_focus(widget, scroll_visible=False)
        widget.scroll_visible(animate=False)

    @flow
    async def action_pick(self) -> None:
        box = self.focused
        if not (isinstance(box, LineInput | Lines) and await self.pick(box)):
            self.notify("This box has no list to pick from.")

    def action_finish(self, another: bool = False) -> None:
        self._has_tried = True
        record = self.check()
        if record is None:
            self._go_to(self.boxes.get(self.faults[0][0], self.focus_chain[0]))
        elif self.is_active:
            self.dismiss(Filled(record, another))

    @flow
    async def action_cancel(self) -> None:
        if await self.may_close():
            self.dismiss(None)

    async def may_close(self) -> bool:
        if not self.changed() and self.tick.value == self._was_printed:
            return True
        return await confirm(self.heading, "Discard what you typed here?", "Discard")


def _has_line(box: Lines, by: int) -> bool:
    at, wrapped = box.cursor_location, box.navigator
    return not (wrapped.is_last_wrapped_line(at) if by > 0 else wrapped.is_first_wrapped_line(at))
