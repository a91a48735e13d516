"""The text of an HTML mail or page, laid out as it would be typed."""

import html
import re
from html.parser import HTMLParser

_INDENT = "    "
_CARRIED = re.compile(r'<template class="fleetforge-list">([^<]*)</template>')


class _PageText(HTMLParser):
    _BLOCKS = frozenset({"p", "div", "br", "li", "tr", "ul", "ol", "blockquote", "table", "pre"})
    _HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
    _COUNTED = ("ul", "ol", "blockquote", "pre", "tr", "style", "script", "title", "s", "del")

    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self._open = dict.fromkeys(self._COUNTED, 0)
        self._has_text = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._count(tag, 1)
        if tag == "br" and not self._has_text:
            self.lines.append("")
        self._break_at(tag)
        if tag == "li":
            self.lines[-1] += _INDENT * min(self._open["ul"] + self._open["ol"] - 1, 9) + "- "
        elif tag in self._HEADINGS:
            self.lines[-1] += "# "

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
        if data.strip() and (self._open["s"] or self._open["del"]):
            data = f"~~{data}~~"
        if data and not self._has_text:
            self.lines[-1] = "> " * min(self._open["blockquote"], 9) + self.lines[-1]
            self._has_text = True
        self.lines[-1] += data

    def _count(self, tag: str, step: int) -> None:
        tag = "s" if tag == "strike" else tag
        if tag in self._open:
            self._open[tag] = max(0, self._open[tag] + step)

    def _break_at(self, tag: str) -> None:
        if not (self._has_text and (tag in self._BLOCKS or tag in self._HEADINGS)):
            return
        if self._open["tr"] and tag in ("p", "div"):
            self.lines[-1] += " "
        else:
            self.lines.append("")
            self._has_text = False


def page_text(page: str) -> str:
    """Of our own roster, the list that it carries; several stand apart, as sheets do."""
    if carried := _CARRIED.findall(page):
        return "\n\f\n".join(map(html.unescape, carried))
    parser = _PageText()
    # The parser takes quadratic time over what is never closed, and older ones raise on `<![`.
    page = re.sub(r"<!--.*?(?:-->|\Z)|<!\[[^<>]*>", "", page, flags=re.DOTALL)
    parser.feed(re.sub(r"<(?!(?!!\[)[^<>]*+>)", "&lt;", page))
    parser.close()
    return "\n".join(parser.lines)
