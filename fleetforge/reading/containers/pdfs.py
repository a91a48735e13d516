"""The lines of a PDF, with a caveat on text that is white, drawn over or covered."""

import io
import logging
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pypdf import PdfReader, Transformation

from fleetforge.core.doubts import UnreadableKindError
from fleetforge.errors import InputError
from fleetforge.reading.containers.cells import UNSEEN
from fleetforge.reading.containers.numbering import Block
from fleetforge.reading.lines import RawLine, with_caveats

_MOST_PAGES = 50
_DRAWN = ("/Line", "/Ink", "/PolyLine", "/Redact")
_WHITE = ([1], [1, 1, 1], [0, 0, 0, 0])
_FILLS = (b"f", b"f*", b"F", b"B", b"B*", b"b", b"b*")

Point = tuple[float, float]


def pdf_blocks(data: bytes, place: str) -> Iterator[Block]:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError(f"{place}: it is protected by a password.")
    if len(reader.pages) > _MOST_PAGES:
        raise InputError(f"{place}: a list's PDF may have at most {_MOST_PAGES} pages.")
    for page in reader.pages:
        notes = [each.get_object() for each in page.annotations or ()]
        if "/Contents" in page:
            drawing = _Drawing()
            plain = page.extract_text(
                visitor_operand_before=drawing.operate, visitor_text=drawing.write
            )
            laid_out = page.extract_text(extraction_mode="layout")
            text = laid_out if laid_out.strip() else plain
            lines = (RawLine(0, each) for each in text.splitlines())
            for line in with_caveats(lines, dict(drawing.caveats(notes))):
                yield Block(line.text, caveat=line.caveat)
        for note in notes:
            if note.get("/Subtype") == "/StrikeOut":
                advice = "Send the list without it."
                raise UnreadableKindError(place, "a PDF with text struck out by hand", advice)
            if isinstance(value := note.get("/V"), str) and not value.startswith("/"):
                yield Block(None, "a form's field", parts=value.splitlines())
            elif note.get("/Subtype") != "/Link" and isinstance(note.get("/Contents"), str):
                yield Block(None, "a comment", "note", note["/Contents"].splitlines())


class _Shape(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
    is_white: bool = False


class _Drawing:
    """What is painted on a page, in order, and where each stretch of text begins."""

    def __init__(self) -> None:
        self._is_white = [False]  # The colour to fill with, and those that are saved.
        self._paths: list[list[Point]] = []
        self._shapes: list[_Shape] = []
        self._shown: dict[Point, tuple[int, bool]] = {}  # The shapes before it, and if it is white.
        self._texts: list[tuple[str, Point, float]] = []

    def operate(self, operator: bytes, values: Any, ctm: Any, matrix: Any) -> None:
        if operator == b"q":
            self._is_white.append(self._is_white[-1])
        elif operator == b"Q":
            self._is_white = self._is_white[:-1] or [False]
        elif operator in (b"g", b"rg", b"k", b"sc", b"scn"):
            self._is_white[-1] = list(values) in _WHITE
        elif operator == b"re":
            x, y, width, height = values
            self._paths.append([_placed(ctm, x, y), _placed(ctm, x + width, y + height)])
        elif operator == b"m" or (operator == b"l" and self._paths):
            self._paths += [[]] if operator == b"m" else []
            self._paths[-1].append(_placed(ctm, *values))
        elif operator in (*_FILLS, b"S", b"s", b"n"):
            for xs, ys in (zip(*each, strict=True) for each in self._paths):
                is_a_line = operator != b"n" and len(ys) == 2 and abs(ys[0] - ys[1]) < 2
                if is_a_line or operator in _FILLS:
                    box = min(xs), min(ys), max(xs), max(ys)
                    self._shapes.append(_Shape(*box, self._is_white[-1]))
            self._paths = []
        elif operator in (b"Tj", b"TJ"):
            self._shown[_placed(ctm, *matrix[4:])] = len(self._shapes), self._is_white[-1]

    def write(self, text: str, ctm: Any, matrix: Any, font: Any, size: float) -> None:
        self._texts.append((text, _placed(ctm, *matrix[4:]), abs(size * matrix[3] * ctm[3])))

    def caveats(self, notes: Sequence[Any]) -> Iterator[tuple[str, str]]:
        drawn = [_Shape(*e["/Rect"]) for e in notes if e.get("/Subtype") in _DRAWN and "/Rect" in e]
        for text, (x, y), size in (each for each in self._texts if each[1] in self._shown):
            before, is_white = self._shown[x, y]
            met = [
                (at < before and each.top - each.bottom > size / 4, each)
                for at, each in enumerate([*self._shapes, *drawn])
                if each.left < x + size / 2 < each.right
                and each.bottom < y + size / 2
                and each.top > y + size / 6
            ]
            if not all(is_ground for is_ground, _ in met):
                yield text, "something is drawn over it"
            elif is_white and all(each.is_white for _, each in met):
                yield text, UNSEEN


def _placed(ctm: Any, x: float, y: float) -> Point:
    return Transformation(tuple(ctm)).apply_on((float(x), float(y)))
