"""Small questions. Each is answered with `await Dialog(...).ask()` in a flow; Escape gives None."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static

from fleetforge.errors import FleetforgeError
from fleetforge.files.words import fold
from fleetforge.tui.common.look import as_text, plain

Answer = TypeVar("Answer")

# The Terminal of macOS sends no Shift with the arrows.
PREVIEW_KEYS = (
    Binding("left,shift+up", "scroll_preview(-3)", "scroll the preview up", priority=True),
    Binding("right,shift+down", "scroll_preview(3)", "scroll the preview down", priority=True),
)
"""For a dialog that shows more of the highlighted row in a scrolling `#preview`."""

PREVIEW_HINT = "type to narrow · ←→ scroll · enter choose · esc cancel"


def shown(body: RenderableType) -> RenderableType:
    return plain(body) if isinstance(body, str) else body


class Dialog(ModalScreen[Answer | None]):
    """A titled box in the middle of the screen. A subclass yields its widgets from `body`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "cancel")]
    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        #frame {
            width: 68; max-width: 100%; height: auto; max-height: 100%;
            border: round $accent; background: $surface; padding: 0 1;
            border-title-style: bold; border-subtitle-color: $text-muted;
        }
        &.wide #frame { width: 100; }
        .scroll { height: auto; max-height: 84vh; scrollbar-size-vertical: 1; }
        .scroll, OptionList { scrollbar-background: $surface; scrollbar-color: $secondary; }
        .buttons { height: 1; margin-top: 1; align-horizontal: right; dock: bottom; }
        .buttons Button { margin-left: 2; min-width: 10; background: $panel; text-style: none; }
        .buttons Button:focus { background: $primary; text-style: bold; }
        .problem { color: $error; height: auto; }
        Input { background: $panel; }
        OptionList, OptionList:focus {
            height: auto; max-height: 60vh; border: none; padding: 0; background: $surface;
            background-tint: transparent; scrollbar-size-vertical: 1;
        }
    }
    """
    HINT = "esc cancel"

    def __init__(self, title: str, *, wide: bool = False) -> None:
        super().__init__(classes="wide" if wide else None)
        self.heading = title

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title, frame.border_subtitle = plain(self.heading), plain(self.HINT)
            yield from self.body()

    def body(self) -> Iterator[Widget]:
        yield from ()

    async def ask(self) -> Answer | None:
        return await self.app.push_screen_wait(self)

    def answer(self, answer: Answer | None) -> None:
        if self.is_active:  # A second Enter may be on its way already.
            self.dismiss(answer)

    def action_cancel(self) -> None:
        self.answer(None)

    def action_scroll_preview(self, lines: int) -> None:
        for preview in self.query("#preview"):
            preview.scroll_relative(y=lines, animate=False, immediate=True)

    def on_click(self, event: events.Click) -> None:
        inside = self.query_one("#frame").region.contains_point(event.screen_offset)
        if event.widget is self and not inside:
            self.action_cancel()


def buttons(*labels: str) -> Horizontal:
    """A row of buttons, each with its label as its `name`."""
    row = (Button(Content(each), name=each, compact=True) for each in labels)
    return Horizontal(*row, classes="buttons")


class Ask(Dialog[str]):
    """Gives the label of the button pressed. Enter presses the first, and a letter its own."""

    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
        *(
            Binding(key, f"scroll({lines})", show=False)
            for key, lines in (("up", -1), ("down", 1), ("pageup", -12), ("pagedown", 12))
        ),
    ]

    def __init__(self, title: str, text: RenderableType, *labels: str, wide: bool = False) -> None:
        super().__init__(title, wide=wide)
        self.text, self.labels = text, labels

    def body(self) -> Iterator[Widget]:
        yield VerticalScroll(Static(shown(self.text)), classes="scroll", can_focus=False)
        yield buttons(*self.labels)

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False, immediate=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(event.button.name)

    def on_key(self, event: events.Key) -> None:
        found = [each for each in self.labels if each[0].lower() == event.character]
        if len(found) == 1:
            event.stop()
            self.answer(found[0])


class Message(Ask):
    DEFAULT_CSS = "Message.error #frame { border: round $error; }"
    HINT = "esc close"

    def __init__(
        self, title: str, text: RenderableType, *, error: bool = False, wide: bool = False
    ) -> None:
        super().__init__(title, text, "OK", wide=wide)
        self.set_class(error, "error")


async def confirm(title: str, text: RenderableType, yes: str = "Yes", wide: bool = False) -> bool:
    return await Ask(title, text, yes, "Cancel", wide=wide).ask() == yes


class Prompt(Dialog[str]):
    """One line of text. `check` refuses it by raising ValueError or FleetforgeError."""

    HINT = "enter accept · esc cancel"

    def __init__(
        self,
        title: str,
        value: str = "",
        *,
        text: str = "",
        check: Callable[[str], object] | None = None,
        max_length: int = 200,
    ) -> None:
        super().__init__(title)
        self.value, self.text, self.check, self.max_length = value, text, check, max_length

    def body(self) -> Iterator[Widget]:
        yield Static(plain(self.text))
        yield Input(self.value, compact=True, max_length=self.max_length)
        yield Static(classes="problem")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            if self.check:
                self.check(event.value.strip())
        except (ValueError, FleetforgeError) as error:
            self.query_one(".problem", Static).update(plain(str(error)))
        else:
            self.answer(event.value.strip())


class Choose(Dialog[Answer]):
    """One of a list of `(label, value)`. Typing narrows it; `preview` shows more of a value."""

    HINT = "type to narrow · enter choose · esc cancel"
    DEFAULT_CSS = """
    Choose #preview { border-top: solid $secondary; max-height: 45vh; }
    Choose.previewing #frame OptionList { max-height: 35vh; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [*PREVIEW_KEYS]

    def __init__(
        self,
        title: str,
        choices: Sequence[tuple[str | Text, Answer]],
        *,
        text: RenderableType = "",
        current: Answer | None = None,
        preview: Callable[[Answer], RenderableType] | None = None,
        wide: bool = False,
    ) -> None:
        super().__init__(title, wide=wide)
        self.choices = [(as_text(label), value) for label, value in choices]
        self.text, self.current, self.preview = text, current, preview
        self.matching, self.typed = self.choices, ""
        self.set_class(preview is not None, "previewing")
        if preview:
            self.HINT = PREVIEW_HINT

    def body(self) -> Iterator[Widget]:
        if self.text:
            yield Static(shown(self.text))
        yield OptionList(*(label for label, _ in self.choices))
        if self.preview:
            yield VerticalScroll(Static(), id="preview", classes="scroll", can_focus=False)

    def on_mount(self) -> None:
        at = next((n for n, (_, value) in enumerate(self.choices) if value == self.current), 0)
        self.query_one(OptionList).highlighted = at

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self._narrow(self.typed[:-1])
        elif event.is_printable and event.character != "?":
            self._narrow(self.typed + (event.character or ""))

    def _narrow(self, typed: str) -> None:
        key = fold(typed)
        found = [each for each in self.choices if key in fold(each[0].plain)]
        if found:
            found.sort(key=lambda each: not fold(each[0].plain).startswith(key))
            self.typed, self.matching = typed, found
            self.query_one("#frame").border_subtitle = plain(typed or self.HINT)
            self.query_one(OptionList).set_options(label for label, _ in found).highlighted = 0

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self.preview and event.option_index < len(self.matching):
            more = self.preview(self.matching[event.option_index][1])
            self.query_one("#preview Static", Static).update(shown(more))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self.matching[event.option_index][1])
