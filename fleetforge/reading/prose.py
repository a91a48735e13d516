"""Running text as lines: unwrapped, a sentence to a line, and if need be a squadron to a line."""

import re
from collections.abc import Collection, Iterator, Sequence

from fleetforge.files.words import fold
from fleetforge.reading import english
from fleetforge.reading.english import is_sentence
from fleetforge.reading.lines import LONGEST_LINE, RawLine
from fleetforge.reading.mentions import Names

_SMALLER = ("cruiser", "destroyer", "gunship", "frigate", "corvette")
_NARROWEST, _WIDEST = 60, 80  # Where mail programs wrap.
_SENTENCE_END = re.compile(r"(?<=[\w)][.!?])(?<!\b\d\.)(?<!inc\.)(?<!incl\.) +(?=\S)")
_JOINT = re.compile(r"((?:[,;:] +(?:and |plus |then )?| and | plus | / )(?![^(]*\)))")
_MID_PHRASE = re.compile(
    r"(?:[,+&]|(?<![x×] )\b(?:\d|an?|the|and|with|of|plus|by|two|three|four|five|six))$"
)
# An item that may speak for those before it too, or hold two squadrons.
_UNCLEAR = re.compile(
    r"(?:an?|one|1) \w+,? (?:both|each|all) with|(?:2|two) \w+ and (?:2|two) \w+s\b", re.I
)
_ANOTHER = re.compile(r"(?:another|a second|a separate|one|1|a) (?:sq|unit|group)", re.I)
_OF_THE_LAST = re.compile(f"{english.POINTER}|{english.UNSURE}|{english.MANY}")


def as_lines(
    raw: Sequence[RawLine], doubted: Collection[int], names: Names, *, is_a_fleet: bool
) -> list[RawLine]:
    """The page with its doubted paragraphs set out anew. `is_a_fleet` parts their sentences too."""
    found: list[RawLine] = []
    for lines in _paragraphs(raw, names):
        text = " ".join([lines[0].text.rstrip(), *(each.text.strip() for each in lines[1:])])
        is_a_table = any("\t" in each.text for each in lines)
        if is_a_table or len(text) > LONGEST_LINE or all(e.number not in doubted for e in lines):
            found += lines
            continue
        parts = list(_sentences(text, names))
        items = [item for each in parts for item in _items(each, names)]
        ships = [each for each in items if _kinds(each, names)]
        is_priced = len(ships) > 1 and all(re.search(r"\d\d", each) for each in ships)
        is_a_list = (
            is_priced
            or any(map(_ANOTHER.match, ships[1:]))
            or (is_a_fleet and len(ships) > 2 + (" / " in text))
        )
        is_a_list = is_a_list and not any(map(_UNCLEAR.match, ships[1:]))
        pieces = [lines[0]._replace(text=each) for each in (items if is_a_list else parts)]
        found += lines if len(pieces) == len(lines) == 1 else pieces
    return found


def _paragraphs(raw: Sequence[RawLine], names: Names) -> Iterator[list[RawLine]]:
    """Lines that a mail program wrapped belong together."""
    lines: list[RawLine] = []
    for line in raw:
        last = lines[-1].text.rstrip() if lines and lines[-1].mark == line.mark else ""
        text = line.text.strip()
        is_full = len(last) <= _WIDEST and len(last + text.split(" ")[0]) >= _NARROWEST
        goes_on = re.match(r"[a-z]|\(\d", text) and not _kinds(" ".join(text.split()[:2]), names)
        is_cut = (
            last[-1:].isalpha()
            and is_sentence(last)
            and bool(_SENTENCE_END.search(f"{last} {text} x"))
        )
        if lines and not (is_full and text and (goes_on or _MID_PHRASE.search(last) or is_cut)):
            yield lines
            lines = []
        lines.append(line)
    yield lines


def _sentences(text: str, names: Names) -> Iterator[str]:
    """A sentence that only points back at a ship, as `Not these.` does, stays with that ship."""
    sentence, *rest = _SENTENCE_END.split(text)
    for each in rest:
        pattern = _OF_THE_LAST if len(each.split()) < 4 else f"{english.POINTER}|^they"
        is_short = len(each.split()) < 7 and not _kinds(each, names)
        is_of_the_last = is_short and re.search(pattern, fold(each))
        if is_of_the_last and _kinds(sentence, names):
            sentence += f" {each}"
        else:
            yield sentence
            sentence = each
    yield sentence


def _items(sentence: str, names: Names) -> Iterator[str]:
    item, *rest = _JOINT.split(sentence)
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        kinds, above = _kinds(part, names), _kinds(item, names)
        is_parted = re.search("[,;/]", joint) or _ANOTHER.match(part)
        may_mix = not is_parted and kinds[:1] == above[:1] == ["cruiser"]
        is_attached = may_mix or (kinds == ["escort"] and above and above[0] not in _SMALLER)
        if (
            (kinds and above and not is_attached)
            or (kinds and ":" in joint and not above and len(item.split()) > 3)
            or (above and english.A_TOTAL.search(part))
        ):
            yield item
            item = part
        else:
            item += joint + part
    yield item


def _kinds(text: str, names: Names) -> list[str]:
    """The kind of each model that it names, such as `cruiser`."""
    models = (e.cards[0] for e in names.words(text) if e.cards and e.cards[0].is_model)
    return [each.kind.rpartition(" ")[2].lower() for each in models]
