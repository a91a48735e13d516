"""Unknown words on a line of their own: an unknown ship, or only a heading or a signature?"""

import re
from itertools import pairwise, takewhile
from pathlib import PurePath

from fleetforge.core.document import Purpose
from fleetforge.reading.english import FAREWELL, GREETING, is_sentence
from fleetforge.reading.mentions import key_of
from fleetforge.reading.quoting import is_header
from fleetforge.reading.read_page import ReadPage
from fleetforge.reading.talk import is_small_talk

_AGREEING = re.compile(r"(?:sure|ok|okay|yes|yep|done|sorry|here|list)\W*", re.I)
_THANKS = re.compile(r"thank|cheers|(?:\w+ )?regards", re.I)
_PERSONAL = re.compile(
    r"\b(?:i|its?|me|my|these|they|this|thats?|we|you)\b|[!·#]|[.?]$|\w \w+ ?[🌀-🫿]+$", re.I
)
_ADDING = re.compile(r"\b(?:\d\d?|and|too|also|plus|well)\b", re.I)
_CLOSING = re.compile(
    r"^(?:notes?|ps|nb|end)\b|\b(?:left|spare|remaining|unspent|\d{4})\b|[@:\x22]", re.I
)
_PART_OF_A_FLEET = re.compile(
    r"(?:(?:picket|screen|support|line|main|body|battle|van(?:guard)?|rearguard|command|force"
    r"|flank(?:ing)?|the|one|two|three|\d)\b ?)+",
    re.I,
)
_SURNAME = r"(?!Fleet|List|Force|Squadron|Class|Battle|Cruiser|Carrier|Frigate|Dread)[A-Z][\w'-]*"
_A_PERSON = re.compile(rf"[A-Z][\w'-]+ {_SURNAME}")
_A_NAME = re.compile(  # `Sam`, `Sam G`, `Sam Green, RN`
    r"[A-Z][A-Za-z]{1,6}(?: x)?|[A-Z][A-Za-z]+ (?:(?P<initial>[B-HJ-UW]\.?)"
    rf"|(?P<surname>{_SURNAME})(?:, [\w.]+)?)"
)
_ONE_WORD = re.compile(r"(?:an? )?[^\W\d_]+(?:-\w+)?", re.I)


def is_stray(page: ReadPage, at: int) -> bool:
    """Whether unknown words stand where a ship or an option would."""
    line = page.lines[at]
    if not page.entries or line.sheet != page.lines[page.first].sheet:
        return False
    above = page.lines[at - 1]
    below = next((each for each in page.lines[at + 1 : at + 2] if not each.follows_gap), None)
    is_next = at > 0 and not line.follows_gap and page.is_entry(above)
    is_over = below is not None and page.is_entry(below)
    if not re.search(r"[^\W\d_]", line.text):  # A count that has strayed from its line.
        is_starred = at > page.first and "*" in line.source  # As a chat corrects itself.
        return (is_next or is_starred) and bool(re.fullmatch(r"\d\d?\*?", line.text))
    if _is_talk(page, at):
        return False
    if is_next and line.is_under(above) and (at < page.last or line.depth):
        return True
    if below and is_over and not (page.has_model(page.use(below)) or page.models_named(below)):
        return not line.text.endswith(":")  # Options follow it, as they would a ship.
    if is_sentence(line.text):
        return is_next and at < page.last and not _PERSONAL.search(line.text)
    is_bold = line.is_bold and not any(each.line.is_bold for each in page.entries)
    if line.is_framed or is_bold or line.text.endswith(":"):
        return False
    is_one_word = bool(_ONE_WORD.fullmatch(line.text))
    is_an_item = bool(line.bullet) and line.bullet == page.lines[page.first].bullet
    if at < page.first:
        return is_an_item or (at > 0 and is_over and is_one_word and not _is_headed(page))
    if at < page.last:
        is_a_heading = line.follows_gap and (_is_headed(page) or not is_one_word)
        return not (is_over and (is_a_heading or _PART_OF_A_FLEET.fullmatch(line.text)))
    is_last = at == page.last + 1 and at < page.farewell and line.text != page.reading.player
    return is_last and (is_next or is_an_item or (is_one_word and _is_above_the_end(page, at)))


def _is_talk(page: ReadPage, at: int) -> bool:
    """Whether it is plainly a greeting, a name or a closing remark."""
    line, text = page.lines[at], page.lines[at].text
    top = [each.text for each in page.lines[: min(at, page.first)]] or [""]
    names = (name for each in top if _A_PERSON.fullmatch(each) for name in (each, each.split()[0]))
    is_polite = GREETING.match(text) or FAREWELL.match(text) or _AGREEING.fullmatch(text)
    if (
        is_polite or text in names or text == top[0] or top.count(text) > 1
    ):  # A chat repeats its speaker's name.
        return True
    is_a_signature = at == page.farewell + 1 and not any(page.use(e).cards for e in page.lines[at:])
    if is_a_signature or at <= page.last:
        return is_a_signature
    is_outdented = not (line.bullet or line.depth) and all(e.line.bullet for e in page.entries)
    is_personal = " " in text and _PERSONAL.search(text) and not _ADDING.search(text)
    is_closing = is_outdented or is_personal or _CLOSING.search(text) or is_small_talk(text)
    return bool(is_closing) or _names_the_file(page, text) or _signs_off(page, at)


def _names_the_file(page: ReadPage, text: str) -> bool:
    """Players often call their file by their own name: `tash-list.txt`."""
    stem = PurePath(page.document.place).stem
    return key_of(text.removesuffix(" x")) in map(key_of, (stem, re.split(r"[\W_]", stem)[0]))


def _signs_off(page: ReadPage, at: int) -> bool:
    """Whether a name ends the sender's words, where one more ship would have had a figure."""
    line, name = page.lines[at], _A_NAME.fullmatch(page.lines[at].text)
    rest = takewhile(lambda each: each.age == line.age, page.lines[at + 1 :])
    if not name or line.depth:
        return False
    if not all(
        FAREWELL.match(e.text) or is_header(e) or e.mark or is_sentence(e.text) for e in rest
    ):
        return False
    is_a_letter = any(GREETING.match(each.text) for each in page.lines[: page.first])
    is_figured = all(each.costs or (name["surname"] and each.counts) for each in page.ships)
    return bool(name["initial"]) or (is_figured and (is_a_letter or page.is_summed))


def _is_above_the_end(page: ReadPage, at: int) -> bool:
    """Whether the total or the thanks follow, so that it stands within the list."""
    for below in page.lines[at + 1 : at + 2]:
        is_a_sum = page.use(below).purpose is Purpose.HEADING
        is_apart = page.is_summed and below.follows_gap
        return (is_a_sum and not is_apart) or bool(_THANKS.match(below.text))
    return False


def _is_headed(page: ReadPage) -> bool:
    """Whether the list has the habit of a bare name over each paragraph."""
    lines = page.lines[page.first : page.last + 1]
    starts = [(a, b) for a, b in pairwise(lines) if a.follows_gap and not b.follows_gap]
    heads = sum(not page.is_entry(head) and page.is_entry(below) for head, below in starts)
    return heads > any(each.follows_gap and page.is_entry(each) for each in lines)
