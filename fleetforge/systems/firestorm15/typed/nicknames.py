"""Taking a squadron's nickname and labels off a line, so that only the list itself is left."""

import re
from collections.abc import Iterator

from fleetforge.files.words import closest, fold
from fleetforge.systems.firestorm15.typed.statements import Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token, cards_in, shape
from fleetforge.systems.firestorm15.typed.vocabulary import A_SLIP, Vocabulary, key_of
from fleetforge.systems.firestorm15.typed.words import WORDS, Kind

_SEGMENT = re.compile(r"[^<>:,]+")
_COUNTED = re.compile(r"nx?[_FZT]*[CW]|[CW][kT]*xn")
_CLASS_IN_BRACKETS = re.compile(r"(?:<np?>)?<[^<>C]*Ck")
_LABEL = re.compile(r"[_FZT]*(?:s[_Z]*n?|Zn?[mT]?|Tn)")
_ADMIRALS_NAME = re.compile(r"(?:^|(?<=<))A:?(y{1,3})(?=$|[>:<]|,?r)|A(y)(?![yCkT])")
_SAID_TWICE = re.compile("C[kT]*<(C)[kT]*>|n<(n)>")  # `Razorthorn (Apollo)`, `Four (4)`
_NUMBER_SIGN = re.compile(r"(?:#|\bno\.?) ?$", re.I)
_SHIP_PREFIX = re.compile(r"(?:[A-Z]{2,3}[SN]|The) [A-Z]\w")


def without_names(said: Statement, vocabulary: Vocabulary) -> list[Token]:
    """The line's other tokens. Its nickname and labels are noted in the statement."""
    names: dict[int, str] = {}
    dropped: set[int] = set()
    for span, name in _names(said, said.tokens, vocabulary):
        dropped |= set(range(*span))
        if name:
            names[span[0]] = name  # A name may go on past a comma.
        else:
            said.labels.append(said.written(said.tokens[slice(*span)]))
    said.nickname, *others = [each.strip()[:200] for each in names.values()] or [""]
    said.nickname, said.labels = said.nickname or None, said.labels + others
    tokens = [each for position, each in enumerate(said.tokens) if position not in dropped]
    dropped = {at for span in _labels(said, tokens, vocabulary) for at in range(*span)}
    said.labels += [tokens[each].text for each in dropped]
    return [each for at, each in enumerate(tokens) if at not in dropped]


def _labels(said: Statement, tokens: list[Token], words: Vocabulary) -> Iterator[tuple[int, int]]:
    """The spans of what only names something again, or numbers it."""
    pattern = shape(tokens)
    for found in _ADMIRALS_NAME.finditer(pattern):
        name = said.written(tokens[slice(*(span := found.span(found.lastindex or 0)))])
        is_near = any(words.near(each, A_SLIP) for each in name.split())
        is_an_option = closest(key_of(name), words.option_keys, cutoff=A_SLIP)
        if (name.istitle() or name.isupper()) and not (is_near or is_an_option):
            yield span
    for found in _SAID_TWICE.finditer(pattern):
        first, span = tokens[found.start()], found.span(found.lastindex or 0)
        if first.value == tokens[span[0]].value and not first.text.isdecimal():
            yield span
    for found in re.finditer("C[kT<]*(y?n)", pattern):  # `Bastion #2`, `Bastion no. 2`
        first, number = tokens[found.start()], tokens[found.end() - 1]
        is_signed = _NUMBER_SIGN.search(said.line.text, first.end, number.start)
        if is_signed and all(each.card.is_large for each in first.value):
            said.ordinal = number.value
            yield found.span(1)
    for found in re.finditer("(?<=C)C", pattern):
        if key_of(tokens[found.start()].text) in WORDS["types_that_are_classes"]:
            yield found.span()
    if (
        re.fullmatch("snC[^x]*", pattern)
        and not tokens[2].is_plural
        and tokens[1].value > 1
        and tokens[0].text.isalpha()
    ):
        raise UnclearError(f"{tokens[1].text} could number the squadron, or count its ships")
    if pattern.startswith("O:"):  # `Scouts: 3 Darts with Scout`
        keys = (tokens[0].value, tokens[0].value.removesuffix("s"))
        if any(each.kind is Kind.OPTION and each.value in keys for each in tokens[1:]):
            yield 0, 1


def _names(
    said: Statement, tokens: list[Token], vocabulary: Vocabulary
) -> Iterator[tuple[tuple[int, int], str]]:
    pattern = shape(tokens)
    for found in re.finditer(r"d?Q", pattern):
        if found[0] == Kind.QUOTED:
            _refuse_an_option(tokens[found.start()], tokens, vocabulary)
        yield found.span(), tokens[found.end() - 1].value
    is_leading, name_start = True, None
    for found in _SEGMENT.finditer(pattern):
        start, end = found.span()
        if is_leading and _is_called_flagship(tokens[start:end], tokens[end:]):
            yield (start, end), tokens[start].text
            continue
        if re.fullmatch(r"np?|d?Q|A", found[0]):
            continue
        if is_leading and re.match(r"n[^x]*y", found[0]) and tokens[start].value >= 20:
            start += 2 if found[0][1] == Kind.POINTS else 1  # The cost comes before the name.
        segment, rest = tokens[start:end], tokens[end:]
        if is_leading and _is_label(segment, rest):
            yield (start, end), ""
        elif is_leading and name_start is not None and _goes_on(said, segment, rest):
            yield (name_start, end), said.written(tokens[name_start:end])
        elif is_leading and name_start is None and _leads_a_ship(said, segment, rest, vocabulary):
            name_start = start
            yield (start, end), said.written(segment)
        else:
            yield from _inner_name(said, tokens, start, end, is_leading)
            is_leading = False


def _is_called_flagship(segment: list[Token], rest: list[Token]) -> bool:
    """In `Flagship (Bastion Class)` the word stands where a name does, and so is only a name."""
    is_the_word = shape(segment) == Kind.ADMIRAL and fold(segment[0].text).startswith("flag")
    is_the_word |= shape(segment) == Kind.NUMBER and segment[0].value > 20  # `300 (3 Warden Class)`
    return is_the_word and bool(_CLASS_IN_BRACKETS.match(shape(rest)))


def _refuse_an_option(quoted: Token, tokens: list[Token], vocabulary: Vocabulary) -> None:
    name = quoted.value
    if any(key_of(name) in vocabulary.options[each.id] for each in cards_in(tokens)):
        readings = [("the option", f"({name})"), ("a nickname", f'named "{name}"')]
        raise UnclearError(f'"{name}" could be an option or a nickname', quoted, readings)


def _is_label(segment: list[Token], rest: list[Token]) -> bool:
    """`Squadron 2:`, `Large:`, or the class said twice, as in `Warden: 3x Warden`."""
    if not (following := cards_in(rest)):
        return False
    pattern = shape(segment)
    if re.fullmatch(r"C[kTs]*", pattern) and rest[0].kind is not Kind.COMMA:
        is_beside = rest[0].text.isspace() or rest[0].text == "|"  # `Zenith | Zenith` may be two.
        return following[0] in cards_in(segment) and not (is_beside and "n" not in shape(rest))
    is_escorts = any(each.kind is Kind.TYPE and each.value.is_escort for each in segment)
    is_a_count = pattern.endswith("n") and not re.search("[sZ]", pattern) and "n" not in shape(rest)
    return bool(_LABEL.fullmatch(pattern)) and not (is_escorts or is_a_count)


def _goes_on(said: Statement, segment: list[Token], rest: list[Token]) -> bool:
    """`Veni, Vidi, Vici (Bastion Class)`: all before the class's bracket is the name."""
    is_before_class = re.match(f"[y_,:]*(?:{_CLASS_IN_BRACKETS.pattern}|:nCk)", shape(rest))
    is_a_name = re.fullmatch("_*y[y_&]*", shape(segment)) and said.written(segment)[0].isupper()
    return bool(is_before_class and is_a_name) and not cards_in(rest)[0].card.is_escort


def _leads_a_ship(
    said: Statement, segment: list[Token], rest: list[Token], vocabulary: Vocabulary
) -> bool:
    pattern, following = shape(segment), cards_in(rest)
    if not following or re.search(r"Ck|xn|^nx|^ns|^n?T$", pattern):
        return False
    written, has_class = said.written(segment), _CLASS_IN_BRACKETS.match(shape(rest))
    unknown = [each.text for each in segment if each.kind is Kind.WORD]
    is_a_phrase = written[0].isalpha() and bool(unknown) and all(map(str.istitle, unknown))
    is_plainly_a_name = has_class and is_a_phrase and not following[0].card.is_escort
    if (_COUNTED.search(pattern) or re.search("C.*h", pattern)) and not is_plainly_a_name:
        return False
    near = vocabulary.near(written, A_SLIP) if Kind.WORD in pattern else []
    is_a_slip = any(each.faction is ship.faction for each in near for ship in following)
    if has_class:
        return not following[0].card.is_escort or _names_escorts(said, segment, is_a_slip)
    if following[0].card.is_escort and Kind.SQUADRON not in pattern:
        return False  # More likely a ship that we do not know, with its escorts.
    if not re.search(r"[ysG]|C_+[CO]", pattern) or re.search(r"^n|^A|C.*&|&.*C", pattern):
        return False
    if is_a_slip:
        return False
    is_named = _SHIP_PREFIX.match(written) or re.match(r",[^C]*Ck", shape(rest))
    return not re.match("(?:<[^C>]*>)?,", shape(rest)) or bool(is_named)


def _names_escorts(said: Statement, segment: list[Token], is_a_slip: bool) -> bool:
    """In `Bastion (2 Picket Class Escorts)`, Bastion may as well be the escorts' parent."""
    cards = cards_in(segment)
    if (
        said.line.depth
        or said.line.bullet not in ("", "1.")
        or not any(each.card.is_large for each in cards)
    ):
        return not is_a_slip and not re.match("n|C.*[TOA]", shape(segment))
    if shape(segment) != Kind.CARD:
        return Kind.WORD in shape(segment)
    name = segment[0].text
    readings = [(f"a {name} with these escorts", f"1 {name}"), ("a nickname", f'named "{name}"')]
    raise UnclearError(f"{name} could be a ship, or the escorts' nickname", segment[0], readings)


def _inner_name(
    said: Statement, tokens: list[Token], start: int, end: int, is_leading: bool
) -> Iterator[tuple[tuple[int, int], str]]:
    """Names that are plainly names wherever they stand, and the Admiral's own."""
    segment = tokens[start:end]
    pattern, written = shape(segment), said.written(segment)
    is_titled = all(each.text[0].isupper() for each in segment if each.kind is Kind.WORD)
    if found := re.search(r"(?<=C)[kT]*(d[^Qh&nA]+)", pattern) or re.match(
        r"(d[^Qh&nA]+)", pattern
    ):
        named = segment[found.start(1) + 1 : found.end(1)]
        yield (start + found.start(1), start + found.end(1)), said.written(named)
    elif is_leading and is_titled and (found := re.match(r"_?y[y_]*(?=Ck)", pattern)):
        yield (start, start + found.end()), said.written(segment[: found.end()])
    elif is_leading or not cards_in(tokens[:start]) or re.search("[nxh&AW]", pattern):
        return
    elif is_titled and (
        (_SHIP_PREFIX.match(written) and "y" in pattern) or re.fullmatch("_?y+s|sy", pattern)
    ):
        yield (start, end), written
