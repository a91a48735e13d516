"""A text as a Document: markup is taken off, and what it said of each line is kept."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from fleetforge.core.document import NUMBERED, Document, DocumentLine, Mark
from fleetforge.core.doubts import Meanings, SourceLine
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.reading.quoting import set_ages

LONGEST_LINE = 3_000
EMPTY_BOX = "☐"
NEXT_SHEET = "\f"

_TAB = 4
_TICKED_BOX = "☑"
_PLAIN = str.maketrans(
    dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‘’‚´′", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("×✕✖⨯", "×")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff")
)
_QUOTING = re.compile(r"(?:[ \t]{0,3}>)+ ?")
_STRUCTURE = re.compile(
    r"(\[/?(?:list|ul|ol|indent)(?:=[^\]]{0,20})?\]|\[(?:\*|li|tr|br)\]"
    r"|</?[uo]l>|<(?:li|tr|br ?/?)>)",
    re.I,
)
_TAG_NAMES = (
    "b|i|u|em|strong|big|small|color|colour|size|font|url|email|center|centre|left|right|quote|"
    r"code|pre|spoiler|table|tbody|thead|tr|td|th|li|hr|h[1-6]|p|div|span|a|html|body|\*"
)
_TAG = re.compile(
    rf"\[/?(?:{_TAG_NAMES})(?:=[^\]]{{0,200}}| \w+=[^\]]{{0,200}})?\]"
    rf"|</?(?:{_TAG_NAMES})(?: \w+=[^>]{{0,300}})?/?>|`",
    re.I,
)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # From a terminal.
_CELL_END = re.compile(r"[\[<]/t[dh][\]>]", re.I)
_STRIKE_TAG = re.compile(r"[\[<]/?(?:s|strike|del)[\]>]", re.I)
# Markdown's, a phone chat's single tildes, and letters that each bear a stroke.
_STRUCK = re.compile(
    r"(?<!~)~~(?!~)(?! .* ~~)(.+?)~~|(?<![\w~\\])~(\w[^~]*[^~\s\\])~(?![\w~])|((?:.\u0336)+)"
)
_LINK = re.compile(r"\[img\].{0,500}?\[/img\]|\(?<?https?://[^\s\])]+>?\)?", re.I)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*_])(.{1,300}?)(?<=[^\s\\])\1(?![\w*])")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,8};")
_FRAMED = re.compile(r"#{1,6} |([-=+*~_#])\1* ?(?=[^-=+*~_#\s].*[^-=+*~_#]\1+$)")
_BULLET = re.compile(
    r"(?P<empty>(?:\[ ?\]|\( \)|[☐□◻⬜❌✗✘])\s*)|(?P<ticked>(?:\[[xX✓✔]\]|\([xX]\)|[☑☒✅✓✔])\s*)"
    r"|(?P<dots>(?:\. )+)"
    r"|(?P<number>(?:#\d{1,2}[.:)]?|\d{1,2}[a-d]?[.)]+|\(?[a-hA-H][.)]|(?i:[ivx]{1,4})[.)])"
    r"(?:\s+|(?<=[.)])(?=[A-Z][a-z]|$)))"
    r"|(?P<subnumber>\d{1,2}\.[1-9][.)]?\s+(?=\d|(?![A-Za-z]+s\b)\w))"
    r"|(?P<sign>[-+](?=\d))"
    r"|(?:(?![+]\d|~~)[^\w\s\"'(\[{&]|o(?=\s))+\s*"
)
_DITTO = re.compile(r"(?:^ *|(?<=\t))(?:(?:[\"〃”]|'') *)+(?=\t|$)")
_A_BOX = re.compile(r"[☐□◻⬜❌✗✘]|\[ ?\]")
_A_TICK = re.compile(
    r"^\s*(?:[\[(_][x+✓✔][\])_]|[☑☒✅✓✔●◉]|x(?= +[^\W\d]))"
    # After a row's cells a tick is its column's, and after `Admiral` it is that word's.
    r"|^(?!.*(?:admiral|flagship|[\t|,;].*[\t|,;])).*(?:[\[(_][x✓✔][\])_]|[☑☒✅✓✔]|\sx)\s*$",
    re.I,
)
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?:\s?[ap]\.?m\.?)?"
_DAY = (
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun|today|yesterday)[a-z]*,? )?"
    r"(?:(?:\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?"
    r"|(?:\d\d? [a-z]{3,9}|[a-z]{3,9} \d\d?),? \d{4}),? )?(?:at )?"
)
_WHEN = rf"(?:{_DAY}{_TIME}(?:, [\d./-]{{5,10}})?)"
_CLOCK = rf"(?=[^:]*\d:\d\d){_WHEN}"  # With no brackets, `1.50` may be no time.
_SPEAKER = r"(?:<([^>]{1,40})> |([^:]{1,40}): )"
# `[12/12/2026, 19:02] Mo Green: `, `12/12/26, 19:02 - Mo: `, `19:02 <mo> ` and `Mo (19:02): `.
_CHAT_STAMP = re.compile(
    rf"\u200e?(?:\[{_WHEN}\]|(?=\d+[./-]\d+[./-]){_WHEN} -|{_CLOCK}(?: -)?) {_SPEAKER}"
    rf"|([^\W\d][\w .']{{0,40}}) [(\[]{_CLOCK}[)\]]: "
    rf"|{_CLOCK} - (?=Messages and calls are end-to-end encrypted).{{0,160}}$",
    re.I,
)
_EDITED = re.compile(r"\s\u200e?(?:\(edited\)|<This message was edited>)\s*$", re.I)
# `Mo Green - Today at 19:02`, over what Mo said.
_CHAT_HEAD = re.compile(rf"(\w[\w .']{{0,40}}?)(?: - |, \[| {{2,}}){_CLOCK}\]?", re.I)


class RawLine(NamedTuple):
    """A line as a container gives it: as it would be typed, with `~~` around what is struck."""

    number: int
    text: str
    place: str = ""
    mark: Mark | None = None
    caveat: str = ""


def raw_lines(text: str, place: str = "") -> list[RawLine]:
    return [RawLine(number, each, place) for number, each in enumerate(text.split("\n"), 1)]


def with_caveats(lines: Iterable[RawLine], caveats: Mapping[str, str]) -> list[RawLine]:
    """Gives each caveat to the lines that hold its words."""
    keyed = {"".join(words.split()): why for words, why in caveats.items()}
    keyed = {key: why for key, why in keyed.items() if any(map(str.isalnum, key))}

    def caveat(text: str) -> str:
        return next((why for key, why in keyed.items() if key in text), "")

    return [each._replace(caveat=caveat("".join(each.text.split()))) for each in lines]


def document_of(
    raw: str | Sequence[RawLine], place: str, meanings: Meanings | None = None
) -> Document:
    raw = raw_lines(raw) if isinstance(raw, str) else raw
    if len(raw) > limits.TYPED_LINES + 1:
        raise InputError(f"{place}: a typed list may have at most {limits.TYPED_LINES:,} lines.")
    page = list(_page(raw, meanings or {}))
    set_ages(page)
    if any(each.bullet == _TICKED_BOX for each in page):  # With no tick, a box is just a bullet.
        for line in page:
            if line.bullet == EMPTY_BOX and not line.is_settled:
                line.mark = line.mark or "unticked"
    _doubt_loose_cells(page)
    return Document(place, page, [SourceLine(each.number, each.text) for each in raw])


def _doubt_loose_cells(page: Sequence[DocumentLine]) -> None:
    """A mail's plain part gives a table a cell to a line, which parts counts from their ships."""
    figures = {at: e.text for at, e in enumerate(page) if e.text.isdecimal() and not e.mark}
    if [*figures.values()] in (["1"], ["1", "2"]):  # The numbers of pages.
        return
    if len(figures) == 1 and not page[min(figures)].follows_gap:  # The audit asks about it.
        return
    for at in (at for at, figure in figures.items() if len(figure) == 1):
        for line in (each for each in page[max(at - 1, 0) : at + 2] if "\t" not in each.row):
            line.caveat = line.caveat or "the number on a line next to it may be its count"


def _page(raw: Iterable[RawLine], meanings: Meanings) -> Iterator[DocumentLine]:
    """The lines that say something. One line of BBCode may give several."""
    nesting, sheet, gap, speaker = 0, 0, True, ""
    sheets: dict[tuple[int, str], int] = {}
    for number, source, place, mark, caveat in raw:
        sheet += source.startswith(NEXT_SHEET)
        if stamp := _CHAT_STAMP.match(source):
            speaker = stamp[1] or stamp[2] or stamp[3] or speaker
        pieces, nesting = _split(source[stamp.end() :] if stamp else source, nesting)
        if pieces and ":" in source and (head := _CHAT_HEAD.fullmatch(pieces[0].text)):
            speaker, mark = head[1], "note"
        if meanings.get(number, "").strip():
            pieces = tuple(p for each in meanings[number].split("\n") for p in _split(each, 0)[0])
            mark = None
        elif number in meanings:
            mark = "struck"
        found = [each.line(number, source, place, mark) for each in pieces]
        for line in found:
            line.siblings, line.is_settled, line.follows_gap = found, number in meanings, gap
            line.sheet, line.caveat = sheets.setdefault((sheet, speaker), len(sheets)), caveat
            gap = gap and line.mark is not None
        gap = gap or not (found or mark or _STRUCTURE.search(source))
        yield from found


class _Piece(NamedTuple):
    """What a line's markup says. Lists repeat their lines, so these are remembered."""

    unquoted: str
    text: str
    row: str = ""
    depth: int = 0
    bullet: str = ""
    struck: str = ""
    quoting: int = 0
    is_framed: bool = False
    is_bold: bool = False

    def line(self, number: int, source: str, place: str, mark: Mark | None) -> DocumentLine:
        unquoted, text, row, depth, bullet, struck, quoting, is_framed, is_bold = self
        if struck and not any(map(str.isalnum, text)):
            text, mark = struck, mark or "struck"
        line = DocumentLine(number, source, unquoted, text, row, depth, bullet, place, mark, struck)
        line.quoting, line.is_framed, line.is_bold = quoting, is_framed, is_bold
        return line


@lru_cache(maxsize=4096)
def _split(source: str, nesting: int) -> tuple[tuple[_Piece, ...], int]:
    quoting = _QUOTING.match(source)
    level = quoting[0].count(">") if quoting else 0
    unquoted = source[quoting.end() :] if quoting else source
    unquoted = _DITTO.sub("ditto", unquoted)
    whole, pieces, bullet = unquoted.strip(), [], ""
    for position, part in enumerate(_STRUCTURE.split(unquoted)):
        if position % 2 == 0:
            piece = _cleaned(whole, part.lstrip() if position else part)
            depth, own = piece.depth + _TAB * nesting, piece.bullet or bullet
            pieces.append(piece._replace(depth=depth, bullet=own, quoting=level))
        elif re.match(r".(?:\*|li\b|tr|br)", part, re.I):
            bullet = "-" if part[1] in "*lL" else ""
        else:
            nesting, bullet = min(max(0, nesting + (-1 if part[1] == "/" else 1)), 20), ""
    # In our Markdown export, the first heading is the fleet's name, whatever it holds.
    is_kept = whole.startswith("# ") or whole.lower().startswith(("[quote", "[/quote"))
    return tuple(p for p in pieces if is_kept or any(map(str.isalnum, p.text + p.struck))), nesting


def _cleaned(whole: str, text: str) -> _Piece:
    if len(text) > LONGEST_LINE:
        return _Piece(whole, text.strip())
    is_framed = bool(re.search(r"[\[<](?:size|h\d)", text, re.I))
    is_bold = bool(re.match(r"\s*(?:\*\*|__|[\[<][bu][\]>])", text, re.I))
    row, struck = _without_markup(text)
    margin = len(row[: len(row) - len(row.lstrip())].expandtabs(_TAB))
    text = row.strip()
    if frame := _FRAMED.match(text):
        text = text[frame.end() :].rstrip(f"{frame[1] or '#'} ")
    text, bullet, deeper = _without_bullets(text)
    return _Piece(
        whole, text, row, margin + deeper, bullet, struck, 0, is_framed or bool(frame), is_bold
    )


def _without_markup(text: str) -> tuple[str, str]:
    """The text, and apart from it the words that are struck out."""
    text = unicodedata.normalize("NFKC", _EDITED.sub("", _COLOUR.sub("", text)).translate(_PLAIN))
    text = _TAG.sub("", _STRIKE_TAG.sub("~~", _CELL_END.sub("\t", _LINK.sub("", text))))
    struck = " ".join(each[each.lastindex or 0] for each in _STRUCK.finditer(text))
    text = _STRUCK.sub(lambda found: "\t" * found[0].count("\t"), text)
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    text = _ESCAPE.sub(lambda found: found[1] or html.unescape(found[0]), text)
    return re.sub(r"[^\S\t]", " ", text.translate(_PLAIN)), struck.replace("\u0336", "")


def _without_bullets(text: str) -> tuple[str, str, int]:
    """The text, its bullet, and how much deeper its bullets put it."""
    bullet, deeper = "", 0
    while not text.startswith(("//", "~~", "|")) and (found := _BULLET.match(text)):
        if found["sign"]:  # It may be part of an option's name, such as +1 Sh.
            bullet = bullet or found["sign"]
            break
        if found["dots"] or found["subnumber"]:
            deeper += len(found["dots"] or "  ")
        if found["empty"] or found["ticked"]:
            bullet = EMPTY_BOX if found["empty"] else _TICKED_BOX
        bullet = bullet or (NUMBERED if found["number"] else found[0].strip()[:4])
        text = text[found.end() :]
    return text, bullet, deeper


def is_ticked(line: DocumentLine) -> bool:
    return bool(_A_TICK.search(line.row) or _A_TICK.search(line.unquoted[:LONGEST_LINE]))


def has_empty_box(line: DocumentLine) -> bool:
    """Whether an unticked box stands within the line, as against before it."""
    return bool(_A_BOX.search(line.text))
