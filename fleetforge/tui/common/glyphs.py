"""The last step before the terminal: no control codes, and only ASCII where that is all it has."""

import codecs
import os
import sys
import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from fleetforge.files.text import printable

_LOOKALIKES = {
    "-": "─━═╌╍┄┅╴╶╸╺▔▁–—−",
    "|": "│┃║╎╏┆┇▏▕▎▊▌▐",
    "#": "█▉▋▍▓▇▆▅▄▃▂▀■",
    ".": "░▒·…",
    "*": "★☆•●◆",
    "o": "○◯□◇",
    "+": "✓✔",
    "x": "✗✘×",
    ">": "▸▶►→›»❯",
    "<": "◂◀◄←‹«",
    "^": "▴▲↑",
    "v": "▾▼↓",
    "'": "‘’",
    '"': "“”″",
    "\\": "↳",
}
_ASCII = {glyph: letter for letter, glyphs in _LOOKALIKES.items() for glyph in glyphs}


def terminal_has_unicode() -> bool:
    """FLEETFORGE_ASCII=1 says no for a terminal whose encoding promises more than its font has."""
    if os.environ.get("FLEETFORGE_ASCII") or _states_the_c_locale():
        return False
    return codecs.lookup(getattr(sys.__stdout__, "encoding", "utf-8")).name.startswith("utf")


def _states_the_c_locale() -> bool:
    """Python writes UTF-8 there all the same, and sets LC_CTYPE to a name of its own."""
    if os.environ.get("PYTHONUTF8") == "1" or not (sys.__stdout__ and sys.__stdout__.isatty()):
        return False
    stated = (os.environ.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    coerced = "C.UTF-8" if sys.flags.utf8_mode and not os.environ.get("LC_ALL") else None
    return next((each for each in stated if each and each != coerced), None) in ("C", "POSIX")


@cache
def _in_ascii(glyph: str) -> str:
    if glyph.isascii():
        return glyph
    if glyph in _ASCII:
        return _ASCII[glyph]
    if "\u2500" <= glyph <= "\u257f":  # Corners and junctions.
        return "+"
    if "\u2800" <= glyph <= "\u28ff":  # Braille, which draws the board.
        return " " if glyph == "\u2800" else "."
    bare = unicodedata.normalize("NFKD", glyph)[0]
    return (bare if bare.isascii() else "?") * cell_len(glyph)


class GlyphFilter(LineFilter):
    """Keeps every line's width, so that no layout depends on the terminal."""

    def __init__(self, *, unicode: bool) -> None:
        super().__init__()
        self._unicode = unicode

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each if self._is_fine(each.text) else self._mended(each) for each in segments]

    def _is_fine(self, text: str) -> bool:
        return text.isprintable() and (self._unicode or text.isascii())

    def _mended(self, segment: Segment) -> Segment:
        text = "".join(c if printable(c) == c else "?" * cell_len(c) for c in segment.text)
        return segment._replace(text=text if self._unicode else "".join(map(_in_ascii, text)))
