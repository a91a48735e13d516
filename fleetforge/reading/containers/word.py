"""The paragraphs and rows of a Word file.

They come from the XML, as the library's own text leaves out tracked insertions and form fields.
"""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

import docx
from docx.oxml.parser import parse_xml
from lxml import etree  # type: ignore[import-untyped]

from fleetforge.reading.containers.cells import UNSEEN, row_of
from fleetforge.reading.containers.numbering import Block

_INDENT = "    "
_DEEPEST = 9
_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_WORD = f"{{{_NAMESPACE}}}"
_GONE = "ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback']"
_IS_ON = "[not(@w:val='0' or @w:val='false')]"
_IS_WHITE = "./w:rPr/w:color[translate(@w:val, 'f', 'F')='FFFFFF']"
_HAS_GROUND = (
    "ancestor::w:txbxContent | /*/w:background | ./w:rPr/w:highlight | ancestor-or-self::*/*"
    "/w:shd[not(@w:fill='auto' or translate(@w:fill, 'f', 'F')='FFFFFF')]"
    "[parent::w:rPr or parent::w:pPr or parent::w:tcPr or parent::w:tblPr]"
)
_MARGINS = {"header": "the header", "footer": "the footer", "footnotes": "a footnote"}
_MARGINS |= {"endnotes": "an endnote", "comments": "a comment"}
_SYMBOLS = {"F0FE": "☑", "F0FD": "☑", "F0FC": "☑", "F0A8": "☐", "F06F": "☐", "F071": "☐"}


def word_blocks(data: bytes) -> Iterator[Block]:
    document = docx.Document(io.BytesIO(data))
    reader = _WordReader(document.styles)
    margins = [
        Block(None, place, None if kind == "header" else "note", [text])
        for relation in document.part.rels.values()
        if (place := _MARGINS.get(kind := relation.reltype.rpartition("/")[2]))
        for block in reader.blocks(parse_xml(relation.target_part.blob))
        if (text := "\n".join(block.parts) or block.text or "").strip()
    ]
    headers = [each for each in margins if each.mark is None]
    yield from [*headers, Block(None, parts=[""])] if headers else ()
    yield from reader.blocks(document.element.body)
    yield from (each for each in margins if each.mark)


def _find(element: Any, path: str) -> Any:
    return etree.ElementBase.xpath(element, path, namespaces={"w": _NAMESPACE})


def _styles_with(styles: list[Any], effect: str) -> set[str]:
    """The styles that have it, or are based on one that does and do not turn it off."""
    found = {each.styleId for each in styles if _find(each, f"./w:rPr/w:{effect}{_IS_ON}")}
    heirs = [each for each in styles if found and not _find(each, f"./w:rPr/w:{effect}")]
    while more := {each.styleId for each in heirs if each.basedOn_val in found} - found:
        found |= more
    return found


class _WordReader:
    def __init__(self, styles: Iterable[Any]) -> None:
        styles = [each.element for each in styles]
        self.names = {each.styleId: each.name_val or "" for each in styles}
        self.styled = {each: _styles_with(styles, each) for each in ("strike", "dstrike", "vanish")}
        self._above: dict[int, str] = {}  # For each column, its last cell that was not merged.

    def blocks(self, parent: Any) -> Iterator[Block]:
        for block in parent:
            if block.tag == f"{_WORD}p":
                yield self._paragraph(block)
            elif block.tag == f"{_WORD}tr":
                yield from self._row(block)
            else:
                yield from self.blocks(block)

    def _paragraph(self, paragraph: Any) -> Block:
        runs, margin = _find(paragraph, f".//w:r[not({_GONE})]"), self._margin(paragraph)
        seen = [each for each in runs if not self._has(each, "vanish")]
        if not any(each.text.strip() for each in seen) and any(e.text.strip() for e in runs):
            return Block(margin + "".join(map(self._text, runs)), mark="hidden")
        text = "".join(self._text(e) if e in seen else "\n" * e.text.count("\n") for e in runs)
        boxes = _find(paragraph, f".//w:txbxContent[not({_GONE} or ancestor::w:txbxContent)]")
        if not boxes:
            white = (e for e in seen if e.rPr is not None and _find(e, _IS_WHITE))
            is_unseen = any(each.text.strip() and not _find(each, _HAS_GROUND) for each in white)
            return Block(margin + text, caveat=UNSEEN if is_unseen else "")
        own = "".join(self._text(e) for e in seen if not _find(e, "ancestor::w:txbxContent"))
        inner = [line for box in boxes for line in (*_seen(self.blocks(box)), "")]
        return Block(margin + text, "a text box", parts=[margin + own, *inner[:-1]])

    def _row(self, row: Any) -> Iterator[Block]:
        own = _find(row, "./w:tc | ./w:sdt/w:sdtContent/w:tc")
        cells = [list(self.blocks(each)) for each in own]
        if len(cells) == 1:  # A table for layout.
            yield from cells[0]
            return
        lines: list[list[str]] = []
        merged = {}
        for cell, blocks in zip(own, cells, strict=True):
            if cell.vMerge == "continue":
                merged[len(lines)] = self._above.get(len(lines), "")
            else:
                self._above[len(lines)] = "\n".join(_seen(blocks))
            lines += [list(_seen(blocks)), *[[]] * (min(cell.grid_span, _DEEPEST) - 1)]
        filled = [each for each in lines if any(map(str.strip, each))]
        is_layout = len(filled) == 1 and len(filled[0]) > 1
        text, caveat = row_of(lines, merged)
        caveat = next((each.caveat for blocks in cells for each in blocks if each.caveat), caveat)
        yield Block(text, parts=filled[0] if is_layout else (), caveat=caveat)

    def _margin(self, paragraph: Any) -> str:
        def setting(path: str) -> int:
            values = _find(paragraph, f"./w:pPr/{path}")
            return int(values[0]) if values and values[0].isdecimal() else 0

        style = self.names.get(paragraph.style, "").title()
        if style.startswith(("Heading", "Title")):
            return "# "
        by_style = re.fullmatch(r"List (?:Bullet|Number) ?(\d?)", style)
        if by_style or setting("w:numPr/w:numId/@w:val"):
            level = int(by_style[1] or 1) - 1 if by_style else 0
            return _INDENT * min(max(level, setting("w:numPr/w:ilvl/@w:val")), _DEEPEST) + "- "
        return _INDENT * min(setting("w:ind/@w:left") // 280, _DEEPEST)

    def _has(self, run: Any, effect: str) -> bool:
        if run.rPr is not None and _find(run, f"./w:rPr/w:{effect}{_IS_ON}"):
            return True
        styles = self.styled[effect]
        path = "./w:rPr/w:rStyle/@w:val | ../w:pPr/w:pStyle/@w:val"
        return bool(styles and styles.intersection(_find(run, path)))

    def _text(self, run: Any) -> str:
        text = "".join(map(_control, run)) + str(run.text)
        if _find(run, "ancestor::w:sdt[1]/w:sdtPr/w:showingPlcHdr"):  # "Choose an item."
            return "\n" * text.count("\n")
        if self._has(run, "strike") or self._has(run, "dstrike"):
            return "\n".join(f"~~{each}~~" if each.strip() else each for each in text.split("\n"))
        return text


def _control(element: Any) -> str:
    """What a symbol, or a form's box or dropdown, shows."""
    if element.tag == f"{_WORD}sym":
        return _SYMBOLS.get(element.get(f"{_WORD}char", "").upper(), "")
    if element.tag != f"{_WORD}fldChar":
        return ""
    if _find(element, ".//w:checkBox"):
        stated = "w:checked" if _find(element, ".//w:checked") else "w:default"
        return "☑" if _find(element, f".//w:checkBox/{stated}{_IS_ON}") else "☐"
    entries = _find(element, ".//w:ddList/w:listEntry/@w:val")
    chosen = _find(element, ".//w:ddList/w:result/@w:val") or ["0"]
    return str(entries[int(chosen[0])]) if entries else ""


def _seen(blocks: Iterable[Block]) -> Iterator[str]:
    for block in (each for each in blocks if each.mark is None):
        yield from block.parts or [block.text or ""]
