"""A text as clean lines: markup is taken off, and what it said of each line's depth is kept."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from fleetforge.core.doubts import Meanings
from fleetforge.systems.firestorm15.exports.markdown import unescaped

NUMBERED = "1."
LONGEST_LINE = 3_000

_TAB = 4
_PLAIN = str.maketrans(
    dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‘’‚´′", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("×✕✖⨯", "×")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff")
)
_QUOTING = re.compile(r"(?:[ \t]{0,3}>)+ ?")
_ANOTHER_MESSAGE = re.compile(
    r"\f|.{0,200}\b(?:wrote|schrieb|a écrit) ?:\s*$|[-_ ]*(?:original|forwarded) message", re.I
)
_STRUCTURE = re.compile(
    r"(\[/?(?:list|ul|ol|indent)(?:=[^\]]{0,20})?\]|\[(?:\*|li|tr|br)\]"
    r"|</?[uo]l>|<(?:li|tr|br ?/?)>)",
    re.I,
)
_TAG_NAMES = (
    "b|i|u|em|strong|big|small|color|colour|size|font|url|email|center|centre|left|right|quote|"
    r"code|pre|spoiler|table|tbody|thead|tr|td|th|li|hr|h[1-6]|p|div|span|a|html|body|\*"
)
_TAG = re.compile(rf"\[/?(?:{_TAG_NAMES})(?:=[^\]]{{0,200}}| \w+=[^\]]{{0,200}})?\]", re.I)
_HTML_TAG = re.compile(rf"</?(?:{_TAG_NAMES})(?: \w+=[^>]{{0,300}})?/?>", re.I)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # From a terminal.
_CELL_END = re.compile(r"[\[<]/t[dh][\]>]", re.I)
_STRUCK = re.compile(r"[\[<]/?(?:s|strike|del)[\]>]", re.I)
_LINK = re.compile(r"\[img\].{0,500}?\[/img\]|\(?<?https?://[^\s\])]+>?\)?", re.I)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*_])(.{1,300}?)(?<=[^\s\\])\1(?![\w*])")
_FRAMED = re.compile(r"#{1,6} |(?!~~\w)([-=+*~_#])\1* ?(?=[^-=+*~_#\s].*[^-=+*~_#]\1+$)")
_BULLET = re.compile(
    r"(?P<dots>(?:\. )+)"
    r"|(?P<number>(?:#\d{1,2}[.:)]?|\d{1,2}[.)]+|\(?[a-hA-H][.)]|(?i:[ivx]{1,4})[.)])"
    r"(?:\s+|(?<=[.)])(?=[A-Z][a-z])))"
    r"|(?P<subnumber>\d{1,2}\.[1-9][.)]?\s+(?=\d|(?![A-Za-z]+s\b)\w))"
    r"|(?P<sign>[-+](?=\d))"
    r"|(?:(?![+]\d|~~)[^\w\s\"'(\[{&]|o(?=\s))+\s*"
)
_LOOSE_NUMBER = re.compile(r"\(?(\d{1,2})(?:\)|\s*[-:|\t]|(?=\s+\d))\s*(?=\S)")
_A_COUNT = re.compile(r"^\d{1,2}\b|\b\d{1,2} ?[x×]|(?<![a-z])[x×] ?\d|\t\d\b", re.I)


@dataclass(slots=True)
class Line:
    number: int
    source: str  # As it stands in the file.
    unquoted: str = ""  # Without a mail's quoting, but with its markup.
    text: str = ""
    indent: int = 0
    bullet: str = ""
    quoting: int = 0
    message: int = 0  # Counts the earlier messages, or sheets, that a text holds.
    follows_gap: bool = False
    is_framed: bool = False  # Set off as a heading: `## Large`, `== Large ==`.
    is_bold: bool = False
    is_settled: bool = False  # Its meaning was given by the caller.
    may_continue: bool = False  # A table's row that repeats the squadron above, or names none.
    cells: str = ""  # With its leading tabs, which in a table are empty cells.
    siblings: list["Line"] = field(default_factory=list, repr=False, compare=False)

    def is_indented_under(self, other: "Line") -> bool:
        return self.indent >= other.indent + 2

    def is_under(self, other: "Line") -> bool:
        is_bulleted = self.bullet not in ("", NUMBERED, other.bullet)
        return self.is_indented_under(other) or (is_bulleted and self.indent >= other.indent)

    @property
    def has_words(self) -> bool:
        return any(map(str.isalnum, self.text))

    @property
    def margin(self) -> str:
        bullet = "" if not self.bullet or self.text.startswith(self.bullet) else f"{self.bullet} "
        return f"{'> ' * self.quoting}{' ' * self.indent}{bullet}"

    def around(self, start: int, end: int) -> tuple[str, str]:
        """The whole source line, as it was understood, on either side of a span of this text."""
        at = next(n for n, each in enumerate(self.siblings) if each is self)
        before = "".join(f"{each.margin}{each.text}\n" for each in self.siblings[:at])
        after = "".join(f"\n{each.margin}{each.text}" for each in self.siblings[at + 1 :])
        return before + self.margin + self.text[:start], self.text[end:] + after


def clean_lines(text: str, meanings: Meanings) -> list[Line]:
    """The lines that say something. One line of BBCode may give several."""
    lines: list[Line] = []
    nesting, message, gap = 0, 0, True
    for number, source in enumerate(text.split("\n"), 1):
        found, nesting = _split(number, source, nesting)
        if number in meanings:
            found = list(_settled(number, source, meanings[number]))
        message += bool(_ANOTHER_MESSAGE.match(source))
        # In our Markdown export, the first heading is the fleet's name, whatever it holds.
        found = [each for each in found if each.has_words or each.unquoted.startswith("# ")]
        for each in found:
            each.siblings, each.message, each.follows_gap = found, message, gap
            gap = False
        gap = gap or not (found or _STRUCTURE.search(source) or number in meanings)
        lines += found
    _strike_unticked(lines)
    return lines


def _strike_unticked(lines: list[Line]) -> None:
    """In a checklist with ticks, an empty box may be a ship that stays at home."""
    if any(re.match(r"\W{0,9}\[[xX]\] ", each.unquoted) for each in lines):
        for line in (each for each in lines if re.match(r"\W{0,9}\[ \] ", each.unquoted)):
            line.text = f"~~{line.text}~~"


def _settled(number: int, source: str, meaning: str) -> Iterator[Line]:
    for each in meaning.split("\n"):
        for line in _split(number, each, 0)[0]:
            line.source, line.is_settled = source, True
            yield line


def _split(number: int, source: str, nesting: int) -> tuple[list[Line], int]:
    quoting = _QUOTING.match(source)
    level = quoting[0].count(">") if quoting else 0
    unquoted = source[quoting.end() :] if quoting else source
    lines, bullet = [], ""
    for position, piece in enumerate(_STRUCTURE.split(unquoted)):
        if position % 2 == 0:
            line = Line(number, source, unquoted.strip(), quoting=level)
            _clean(line, piece.lstrip() if position else piece)
            line.indent += _TAB * nesting
            line.bullet = line.bullet or bullet
            lines.append(line)
        elif re.match(r".(?:\*|li\b|tr|br)", piece, re.I):
            bullet = "-" if piece[1] in "*lL" else ""
        else:
            nesting, bullet = min(max(0, nesting + (-1 if piece[1] == "/" else 1)), 20), ""
    return lines, nesting


def _clean(line: Line, text: str) -> None:
    if len(text) > LONGEST_LINE:
        line.text = text.strip()
        return
    line.is_framed = bool(re.search(r"[\[<](?:size|h\d)", text, re.I))
    line.is_bold = bool(re.match(r"\s*(?:\*\*|__|[\[<][bu][\]>])", text, re.I))
    text = line.cells = _without_markup(text)
    line.indent = len(text[: len(text) - len(text.lstrip())].expandtabs(_TAB))
    text = text.strip()
    if frame := _FRAMED.match(text):
        line.is_framed = True
        text = text[frame.end() :].rstrip(f"{frame[1] or '#'} ")
    line.text = _without_bullets(line, text)


def _without_markup(text: str) -> str:
    text = unicodedata.normalize("NFKC", _COLOUR.sub("", text).translate(_PLAIN))
    text = _STRUCK.sub("~~", _CELL_END.sub("\t", _LINK.sub("", text)))
    text = _HTML_TAG.sub("", _TAG.sub("", text)).replace("`", "")
    text = unescaped(_EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)))
    text = re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), text)
    return re.sub(r"[^\S\t]", " ", text.translate(_PLAIN))


def _without_bullets(line: Line, text: str) -> str:
    while not text.startswith(("//", "~~", "|")) and (found := _BULLET.match(text)):
        if found["sign"]:  # It may be part of an option's name, such as +1 Sh.
            line.bullet = line.bullet or found["sign"]
            break
        if found["dots"] or found["subnumber"]:
            line.indent += len(found["dots"] or "  ")
        line.bullet = line.bullet or (NUMBERED if found["number"] else found[0].strip()[:4])
        text = re.sub(r"^\[[ xX]\] ", "", text[found.end() :])
    return text


def drop_loose_numbering(lines: list[Line]) -> None:
    """`1 - Bastion`, `2 - 3 Wardens`: numbers that run up from 1 beside other counts."""
    found = [(each, _LOOSE_NUMBER.match(each.text)) for each in lines if not each.bullet]
    run = [(each, match) for each, match in found if match and int(match[1]) <= 12]
    is_a_run = len(run) > 1 and all(int(match[1]) == n for n, (_, match) in enumerate(run, 1))
    if is_a_run and any(_A_COUNT.search(each.text[match.end() :]) for each, match in run):
        for line, match in run:
            line.text, line.bullet = line.text[match.end() :], NUMBERED
