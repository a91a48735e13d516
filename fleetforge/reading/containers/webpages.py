"""The lines of an HTML mail or page, laid out as they would be typed."""

import html
import re
from collections.abc import Collection
from html.parser import HTMLParser
from typing import NamedTuple

from fleetforge.core.codes import codes_in
from fleetforge.files import limits
from fleetforge.reading.containers import styles
from fleetforge.reading.containers.cells import UNSEEN, one_cell, row_of
from fleetforge.reading.containers.numbering import numbered_like
from fleetforge.reading.lines import NEXT_SHEET, RawLine, raw_lines, with_caveats

_INDENT = "    "
_DEEPEST = 9
_MOST_OPEN = 200
_CARRIED = re.compile(r'<template class="fleetforge-list">([^<]*)</template>')
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {"p", "div", "br", "li", "tr", "ul", "ol", "blockquote", "table", "pre"}
_UNCLOSED = frozenset({"br", "hr", "img", "input", "meta", "link", "col", "wbr"})
_MAY_BE_LEFT_OUT = "a style may strike it out or hide it"


class _Look(NamedTuple):
    """What an open element and those around it do to its text."""

    tag: str = ""
    is_struck: bool = False
    is_hidden: bool = False
    margin: int = 0
    size: str = ""
    colour: str = ""
    ground: str = ""
    caveat: str = ""


class _Cell(NamedTuple):
    start: int  # The line at which it begins.
    columns: int
    rows: int


class _PageText(HTMLParser):
    """Sets the text by its tags alone, as release 1.0.0 did. Line numbers go by this."""

    _COUNTED = ("ul", "ol", "blockquote", "pre", "tr", "style", "script", "title", "s", "del")

    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self._open = dict.fromkeys(self._COUNTED, 0)
        self._has_text = False

    def read(self, page: str) -> None:
        # The parser takes quadratic time over what is never closed, and older ones raise on `<![`.
        page = re.sub(r"<!--.*?(?:-->|\Z)|<!\[[^<>]*>", "", page, flags=re.DOTALL)
        self.feed(re.sub(r"<(?!(?!!\[)[^<>]*+>)", "&lt;", page))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._count(tag, 1)
        if tag == "br" and not self._has_text:
            self.lines.append("")
        self._break_at(tag)
        if tag == "li":
            level = self._open["ul"] + self._open["ol"] - 1
            self.lines[-1] += _INDENT * min(level, _DEEPEST) + "- "
        elif tag in _HEADINGS:
            self.lines[-1] += "# "
        elif tag == "a" and codes_in(address := dict(attrs).get("href") or ""):
            self.handle_data(f" {address} ")

    def handle_endtag(self, tag: str) -> None:
        self._count(tag, -1)
        self._break_at(tag)
        if tag in ("td", "th"):
            self.lines[-1] += "\t"

    def handle_data(self, data: str) -> None:
        if any(self._open[tag] for tag in ("style", "script", "title")):
            return
        if not self._open["pre"]:
            data = re.sub(r"[ \t\r\n]+", " ", data)
            data = data if self._has_text else data.lstrip(" ")
        if data.strip() and self._is_struck():
            data = f"~~{data}~~"
        if data and not self._has_text:
            self.lines[-1] = self._margin() + self.lines[-1]
            self._has_text = True
        self.lines[-1] += data

    def _is_struck(self) -> bool:
        return bool(self._open["s"] or self._open["del"])

    def _margin(self) -> str:
        return "> " * min(self._open["blockquote"], _DEEPEST)

    def _count(self, tag: str, step: int) -> None:
        tag = "s" if tag == "strike" else tag
        if tag in self._open:
            self._open[tag] = max(0, self._open[tag] + step)

    def _break_at(self, tag: str) -> None:
        if not (self._has_text and tag in _BLOCKS):
            return
        if self._open["tr"] and tag in ("p", "div"):
            self.lines[-1] += " "
        else:
            self.lines.append("")
            self._has_text = False


class _StyledPage(_PageText):
    """Sets the text as a person would see it, heeding styles, boxes and tables for layout."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.hidden: list[str] = []
        self.caveats: dict[str, str] = {}
        self._sheet = styles.StyleSheet(page)
        self._looks = [_Look()]
        self._rows: list[list[_Cell]] = []  # Those that are open.
        # By the depth of its table and its column, the rows that a cell has yet to cover.
        self._merged: dict[int, dict[int, list[str]]] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        style, unsure = self._sheet.styles(tag, values)
        self._close_implied(tag)
        is_indent = tag == "blockquote" and style.get("border", "").startswith(("none", "medium"))
        outer = self._looks[-1]
        look = _Look(
            tag,
            outer.is_struck or styles.strikes(style),
            outer.is_hidden or "hidden" in values or tag == "template" or styles.hides(style),
            outer.margin + (styles.margin_of(style) if is_indent or tag in ("p", "div") else 0),
            style.get("font-size", outer.size),
            style.get("color", outer.colour),
            styles.ground_of(style) or outer.ground,
            _MAY_BE_LEFT_OUT if styles.strikes(unsure) or styles.hides(unsure) else outer.caveat,
        )
        if tag not in _UNCLOSED and len(self._looks) < _MOST_OPEN:
            self._looks.append(look._replace(tag="indent") if is_indent else look)
        super().handle_starttag("div" if is_indent or tag == "hr" else tag, attrs)
        if tag == "table":
            self._merged[len(self._rows)] = {}
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th") and self._rows:
            self._break_at("div")
            spans = (_span(values.get(each, "")) for each in ("colspan", "rowspan"))
            self._rows[-1].append(_Cell(len(self.lines) - 1, *spans))
        elif tag == "input" and values.get("type") in ("checkbox", "radio"):
            self.handle_data("☑ " if "checked" in values else "☐ ")
        elif tag == "input" and values.get("type", "text") in ("text", "number"):
            self.handle_data(f" {values.get('value', '')} ")

    def handle_endtag(self, tag: str) -> None:
        if tag == "table":
            self._close_implied("tr")
        names = (tag, "indent") if tag == "blockquote" else (tag,)
        if at := max((n for n, each in enumerate(self._looks) if each.tag in names), default=0):
            tag = "div" if self._looks[at].tag == "indent" else tag
            del self._looks[at:]
        super().handle_endtag("div" if tag in ("td", "th") else tag)
        if tag == "tr" and self._rows:
            self._join_cells(self._rows.pop())

    def handle_data(self, data: str) -> None:
        look = self._looks[-1]
        if not (look.is_hidden or styles.is_zero(look.size)):
            super().handle_data(data)
            if caveat := UNSEEN if styles.blends(look.colour, look.ground) else look.caveat:
                self._note(data, caveat)
        elif data.strip():
            self.hidden.append(" ".join(data.split()))

    def _note(self, words: str, caveat: str) -> None:
        if len(self.caveats) < limits.FREE_LINES:
            self.caveats[words] = caveat

    def _close_implied(self, tag: str) -> None:
        """A paragraph, an item, a cell or a row ends where the next begins."""
        if tag in ("p", "li") and self._looks[-1].tag == tag:
            self.handle_endtag(tag)
        ended = {"td": ("td", "th"), "th": ("td", "th"), "tr": ("tr",)}.get(tag, ())
        nearest = (each.tag for each in reversed(self._looks) if each.tag in (*ended, "table"))
        if ended and (found := next(nearest, "")) in ended:
            self.handle_endtag(found)

    def _is_struck(self) -> bool:
        return self._looks[-1].is_struck or super()._is_struck()

    def _margin(self) -> str:
        return super()._margin() + " " * min(self._looks[-1].margin, 4 * _DEEPEST)

    def _break_at(self, tag: str) -> None:
        if self._has_text and tag in _BLOCKS:
            self.lines.append("")
            self._has_text = False

    def _join_cells(self, row: list[_Cell]) -> None:
        """Makes a row one line, unless only one cell has words: that table is for layout."""
        above = self._merged.setdefault(len(self._rows), {})
        merged = {column: texts.pop() for column, texts in above.items() if texts}
        words: list[list[str]] = []
        for cell, end in zip(row, [*(e.start for e in row[1:]), len(self.lines)], strict=False):
            while len(words) in merged:
                words.append([])
            own = [text for e in self.lines[cell.start : end] if (text := e.lstrip("> ").strip())]
            for each in (own, *[list[str]()] * (cell.columns - 1)):
                above[len(words)] = [one_cell(each)] * (cell.rows - 1)
                words.append(each)
        is_layout = sum(map(bool, words)) < 2 and max(map(len, words), default=0) > 1
        if any(words) and not is_layout:
            text, caveat = row_of(words, merged)
            self.lines[row[0].start :] = [super()._margin() + text, ""]
            if caveat:
                self._note(text, caveat)


def _span(written: str) -> int:
    return max(int(written), 1) if re.fullmatch(r"\d\d?", written) else 1


def page_text(page: str) -> str:
    """Of our own roster, the list that it carries; several stand apart, as sheets do."""
    if carried := _CARRIED.findall(page):
        return f"\n{NEXT_SHEET}\n".join(map(html.unescape, carried))
    parser = _PageText()
    parser.read(page)
    return "\n".join(parser.lines)


def page_lines(page: str, first: str, settled: Collection[int]) -> list[RawLine]:
    """The page as it is seen. `first` is the text that gives its lines their numbers."""
    if _CARRIED.search(page):
        return raw_lines(page_text(page))
    parser = _StyledPage(page)
    parser.read(page)
    lines = with_caveats(raw_lines("\n".join(parser.lines).rstrip()), parser.caveats)
    lines += [RawLine(0, each, mark="hidden") for each in parser.hidden]
    return numbered_like(lines, raw_lines(first), settled)
