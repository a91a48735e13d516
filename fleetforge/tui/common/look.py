"""The colours, and users' text made safe to show.

Rich text everywhere uses the ANSI names (red, green, yellow, cyan), which are mapped here.
"""

from functools import cache

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text
from textual.theme import Theme

from fleetforge.files.text import printable

GOOD, BAD, WARN, ACCENT, QUIET = "green", "red", "yellow", "cyan", "dim"

THEME = Theme(
    name="fleetforge",
    primary="#3d74b8",
    secondary="#3a4a63",
    accent="#6cc7e6",
    success="#7fd48a",
    warning="#f0c05a",
    error="#ff7b72",
    foreground="#dbe2ee",
    background="#0f141d",
    surface="#161d2a",
    panel="#212b3d",
    variables={"footer-key-foreground": "#f0c05a", "block-cursor-background": "#2a5080"},
)

_ANSI = [
    (15, 20, 29),
    (255, 123, 114),
    (127, 212, 138),
    (240, 192, 90),
    (110, 165, 245),
    (200, 150, 240),
    (108, 199, 230),
    (219, 226, 238),
]
ANSI_COLOURS = TerminalTheme(_ANSI[0], _ANSI[7], _ANSI, [(110, 124, 148), *_ANSI[1:]])


def plain(text: str, style: str = "") -> Text:
    """Users' text, of one line or many, as it is: never markup or an escape sequence."""
    return Text("\n").join(line(each, style) for each in text.split("\n"))


def line(text: str, style: str = "") -> Text:
    """Users' text kept to one line."""
    # As a span: Textual would read the colours of a Text's own style as CSS names.
    return Text.assemble((printable(text), style))


def wrapped(text: str, width: int) -> list[str]:
    """Users' text in lines of at most `width` cells, of which a wide character takes two."""
    return [each.plain.rstrip() for each in line(text).wrap(_measuring_console(), width)]


@cache
def _measuring_console() -> Console:
    return Console()


def as_text(label: str | Text) -> Text:
    return plain(label) if isinstance(label, str) else label


def fitted(label: Text, width: int, right: Text | str = "") -> Text:
    """One line of exactly `width` cells, with `right` at its end. The label gives way."""
    tail = as_text(right)
    head = label.copy()
    head.truncate(max(1, width - tail.cell_len - bool(tail)), overflow="ellipsis", pad=True)
    return Text.assemble(head, " " if tail else "", tail, no_wrap=True, overflow="crop")
