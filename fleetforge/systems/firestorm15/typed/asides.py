"""Words beside a line's ships that add nothing, or that have a meaning only in one place."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fleetforge.files.words import closest, fold
from fleetforge.reading.talk import small_talk_in
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.typed.statements import Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token, shape
from fleetforge.systems.firestorm15.typed.vocabulary import A_SLIP, Vocabulary, key_of
from fleetforge.systems.firestorm15.typed.words import TYPES_THAT_ARE_CLASSES, Kind

_ADMIRALS_NAME = re.compile(r"(?:^|(?<=<))A:?(y{1,3})(?=$|[>:<]|,?r)|A(y)(?![yCkT])")
_NUMBER_SIGN = re.compile(r"(?:#|\bno\.?) ?$", re.I)
# A word, and where it says nothing. The group is what goes.
_IDLE = {
    "only": re.compile("C(y)>|[OW<,](y)r_*C|r_*C(y)"),  # `Flak (Marshal only)`
    "no": re.compile("[<,:C](yO)(?![&,]O|r)"),  # `4 Darts (no Scout)`
    "without": re.compile("[<,:C](yO)(?![&,]O|r)|^[^OW]*C[kT]*(y)[:<np>]*$"),
    "c": re.compile("C[kT]*(y,)h"),  # `c/w`
    "taken": re.compile("O<?(y)(?=y|x?n)"),  # `Flak taken twice`
    "together": re.compile("C.*&.*C[kT,<]*(y)"),
    "are": re.compile("^_?Ts?(y)_?nx?C"),  # `Frigates are 4 Darts`
    "not": re.compile("(?:C.*A_*|A_*r_*C[kT]*)[,<](yr?_[CT])(?=$|[>:,])"),  # `, not the Aerie`
}


def drop_asides(said: Statement) -> None:
    """Takes off talk, which the audit then judges, and words that plainly add nothing."""
    for start, end in small_talk_in(said.line.text) if Kind.CARD in said.shape else ():
        talk = [each for each in said.tokens if start <= each.start < end]
        if not re.search("[CWOAT]", shape(talk)):
            said.take([each for each in said.tokens if each not in talk])
            said.remarks.append(said.line.text[start:end])
    for word, pattern in _IDLE.items() if Kind.WORD in said.shape else ():
        for found in reversed([*pattern.finditer(said.shape)]):
            idle = said.tokens[slice(*found.span(found.lastindex or 0))]
            if fold(idle[0].text) == word:
                said.labels.append(said.line.text[idle[0].start : idle[-1].end])
                said.take([each for each in said.tokens if each not in idle])


def without_labels(said: Statement, tokens: list[Token], words: Vocabulary) -> list[Token]:
    """The tokens without what only names something again, or numbers it."""
    dropped = {at for span in _labels(said, tokens, words) for at in range(*span)}
    said.labels += [tokens[each].text for each in dropped]
    return [each for at, each in enumerate(tokens) if at not in dropped]


def _labels(said: Statement, tokens: list[Token], words: Vocabulary) -> Iterator[tuple[int, int]]:
    pattern = shape(tokens)
    for found in _ADMIRALS_NAME.finditer(pattern):
        if _is_a_persons_name(tokens[slice(*(span := found.span(found.lastindex or 0)))], words):
            yield span
    for found in re.finditer("C[kT]*<(C)[kT]*>|n<(n)>", pattern):
        # `Razorthorn (Apollo)`, `Four (4)`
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
        if key_of(tokens[found.start()].text) in TYPES_THAT_ARE_CLASSES:
            yield found.span()
    yield from _leading_label(tokens, pattern)


def _leading_label(tokens: list[Token], pattern: str) -> Iterator[tuple[int, int]]:
    if pattern.startswith("snC") and tokens[0].end == tokens[1].start:  # `Sq2 Warden`
        yield 1, 2
    elif re.fullmatch("snC[^x]*", pattern) and not tokens[2].is_plural and tokens[1].value > 1:
        raise UnclearError(f"{tokens[1].text} could number the squadron, or count its ships")
    if pattern.startswith("O:"):  # `Scouts: 3 Darts with Scout`
        keys = (tokens[0].value, tokens[0].value.removesuffix("s"))
        if any(each.kind is Kind.OPTION and each.value in keys for each in tokens[1:]):
            yield 0, 1


def _is_a_persons_name(names: list[Token], words: Vocabulary) -> bool:
    written = " ".join(each.text for each in names)
    is_near = any(words.near(each.text, A_SLIP) for each in names)
    is_an_option = closest(key_of(written), words.option_keys, cutoff=A_SLIP)
    return (written.istitle() or written.isupper()) and not (is_near or is_an_option)


def with_loose_words(said: Statement, tokens: list[Token]) -> Iterator[Token]:
    """Reads `Flak twice`, `double Flak`, `2 lots of Flak` and `Flak n 5 assault`."""
    pattern = shape(tokens)
    for at, token in enumerate(tokens):
        word = fold(token.text) if token.kind is Kind.WORD else ""
        before, after = pattern[:at], pattern[at + 1 :]
        if word == "twice" and re.search("O<?$", before):
            yield from (replace(token, kind=Kind.TIMES), replace(token, kind=Kind.NUMBER, value=2))
        elif word == "double" and after.startswith(Kind.OPTION):
            yield from (replace(token, kind=Kind.NUMBER, value=2), replace(token, kind=Kind.TIMES))
        elif word == "lots" and re.search("^[^C]*n$|[h&,]n$", before) and re.match("_[Onx]", after):
            yield replace(
                token, kind=Kind.TIMES if after[1] == "O" else Kind.SQUADRON, is_plural=True
            )
        elif word == "n" and re.search("[OW]$", before) and re.match("n?[OW]", after):
            yield replace(token, kind=Kind.AND)
        elif word == "assault" and re.search("nx?$", before) and not re.match("[yCsT]", after):
            yield replace(token, kind=Kind.WING, value=WingType.ASSAULTER)
        else:
            yield token
            continue
        said.labels.append(token.text)
