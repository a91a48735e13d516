"""The boxes of a form. Each holds the text of one field, named by the field's label."""

from collections.abc import Sequence

from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Label, TextArea

_LONGEST_LINE = 5000


class LineInput(Input):
    def __init__(self, label: str, text: str, words: Sequence[str] = (), example: str = "") -> None:
        super().__init__(
            text,
            example,
            name=label,
            compact=True,
            max_length=max(_LONGEST_LINE, len(text)),
            suggester=SuggestFromList(words, case_sensitive=False) if words else None,
            validate_on=(),  # The form checks; this would only restyle the box.
            classes="box",
        )

    @property
    def text(self) -> str:
        return self.value

    def put(self, text: str) -> None:
        self.value, self.cursor_position = text, len(text)


class Figure(LineInput):
    """A number. The space bar leaves it, so that a row of stats is typed as it is printed."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "space" and super().check_consume_key(key, character)


class Lines(TextArea):
    """One item a line. Coming in by key selects them all, so that typing replaces them."""

    def __init__(self, label: str, text: str, example: str = "") -> None:
        super().__init__(
            text,
            name=label,
            compact=True,
            placeholder=Content(example),
            highlight_cursor_line=False,
            classes="box",
        )

    def put(self, text: str) -> None:
        self.replace(text, (0, 0), self.document.end)
        self.move_cursor(self.document.end)

    @property
    def line(self) -> str:
        return self.document.get_line(self.cursor_location[0])

    @property
    def wants_enter(self) -> bool:
        """Enter starts another line, except on an empty one or when nothing was typed."""
        return self.selection.is_empty and bool(self.line.strip())

    def leave(self) -> None:
        if self.text != self.text.rstrip():
            self.put(self.text.rstrip())
        self.move_cursor(self.document.end)


Box = LineInput | Lines


def row(*parts: Widget | str) -> Horizontal:
    """Boxes side by side, with their labels between them."""
    widgets = (Label(Content(each)) if isinstance(each, str) else each for each in parts)
    return Horizontal(*widgets, classes="row")


def labelled(*boxes: Box) -> Horizontal:
    return row(*(part for box in boxes for part in (box.name or "", box)))


def headed(boxes: Sequence[Box]) -> Horizontal:
    """Boxes side by side, each under its label."""
    columns = (Vertical(Label(Content(box.name or "")), box) for box in boxes)
    return Horizontal(*columns, classes="headed")
