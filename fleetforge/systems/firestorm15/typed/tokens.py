"""A clean line as tokens: the longest phrase of the vocabulary wins at each point."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.typed.vocabulary import LEXEME, Term, Vocabulary, word_key
from fleetforge.systems.firestorm15.typed.words import Kind

MOST_TOKENS = 300

_WHOLE_SPANS = re.compile(
    r"""(?<![\w"])"(?P<double>[^"]{1,200})"(?!\w)|(?<![\w'])'(?P<single>\S.{0,200}?)'(?!\w)"""
    r"|\{(?P<id>[\w.-]{1,100})\}"
    r"|(?P<aside>\(uses [^()]{1,60} below\)"
    r"|(?<!:)//(?!.*//| ?(?:(?:star )?admiral|flagship|\d\d+)$).*)"
    r"|(?P<tier>\(?\btier ?[123]\b\)?)|(?P<squadron>^sq[nd]?\d\b)"
    r"|(?P<painting>\((?:(?:not|still|being|the|old|needs?) )*(?:(?:un)?paint(?:ed|ing)|prox(?:y"
    r"|ies|ied)"
    r"|borrowed(?: from \w+)?|converted|metal|resin|plastic|(?:red|blue|green|grey|black|white)"
    r"(?= ones| bases))(?: yet| ones| models| bases)?\)|\bfull(?= squadron of \d)"
    r"|(?<=squadron )(?-i:[B-H])\b|(?<=\d )\((?:squadron|sqn) \w\))"
    r"|(?P<share>\b(?:max\.? ?|up to )?\d{1,3}(?:[.,]\d{1,2})? ?%"
    r"|\((?:max|limit|cap)\.? \d{3}\))"
    r"|(?P<word>~~|(?-i:(?<=\()A(?=\)))|\S{1,60}@\w+\.\S+|\b\d+(?:st|nd|rd|th|am|pm|ish)\b|\b\d+\.(?!0+\b)\d{1,2}\b"
    r"|\d{8,})"
    r"|(?P<noughts>(?<=\d)\.0{1,2}\b)",
    re.I,
)
_SIGNS = {
    **dict.fromkeys("([{", Kind.OPEN),
    **dict.fromkeys(")]}", Kind.CLOSE),
    **dict.fromkeys(":-|=@\t→·•>", Kind.BREAK),
    **dict.fromkeys(",;/", Kind.COMMA),
    **dict.fromkeys("+", Kind.AND),
    "×": Kind.TIMES,
}
# The words in square brackets stand after their ship, or among other fittings with no ship.
_UNKNOWN_RUN = r"\[[yOT]*y[yOT]*\]"
_WHERE_OPTIONS_STAND = re.compile(
    rf".*C(?:.*[h&,<>:Onxe])?(?<!W<){_UNKNOWN_RUN}(?![yksTC]).*"
    rf"|(?!\[y\]:?$)(?:_*:|[OWAnxwhy&,<>:e]*[OWAnxh&,<>:e])?{_UNKNOWN_RUN}(?![yksTtp]|:_)[^C]*"
)
_STARS = "★☆⭐👑⚑🚩†"


@dataclass(slots=True)
class Token:
    kind: Kind
    start: int
    end: int
    value: Any = None
    is_plural: bool = False
    text: str = ""


class _Lexeme(NamedTuple):
    key: str  # Empty for what may stand inside a phrase unnoticed, such as a hyphen.
    start: int
    end: int
    term: Term | None = None


def shape(tokens: Iterable[Token]) -> str:
    """The line as one character a token; see `Kind`."""
    return "".join([each.kind for each in tokens])


def cards_in(tokens: Iterable[Token]) -> list[Listing]:
    return [listing for each in tokens if each.kind is Kind.CARD for listing in each.value]


def tokenise(text: str, vocabulary: Vocabulary, above: Sequence[Listing] = ()) -> list[Token]:
    """`above` holds the cards whose options this line may name, beside its own."""
    lexemes = list(_lexemes(text, vocabulary))
    tokens = list(_phrases(text, lexemes, vocabulary, None))
    if any(each.kind is Kind.OPTION for each in tokens):
        cards = (*cards_in(tokens), *above)
        at_hand = {key for each in cards for key in vocabulary.options[each.id]}
        tokens = list(_phrases(text, lexemes, vocabulary, at_hand))
    if len(tokens) <= MOST_TOKENS and any(each.kind is Kind.WORD for each in tokens):
        tokens = list(_with_short_names(text, tokens, vocabulary, cards_in(tokens) or above))
    return _unquoted(text, tokens, vocabulary, above)


def _with_short_names(
    text: str, tokens: list[Token], vocabulary: Vocabulary, cards: Sequence[Listing]
) -> Iterator[Token]:
    """`flak` or `exp engineers` becomes the one option of these cards that it is short for."""
    at, pattern = 0, shape(tokens)
    while at < len(tokens):
        token, length = tokens[at], 1
        for end in range(min(at + 3, len(tokens)), at, -1):
            marked = f"{pattern[:at]}[{pattern[at:end]}]{pattern[end:]}"
            written = text[token.start : tokens[end - 1].end]
            if _WHERE_OPTIONS_STAND.fullmatch(marked) and (
                key := vocabulary.short_for(written, cards)
            ):
                token = Token(Kind.OPTION, token.start, tokens[end - 1].end, key, text=written)
                length = end - at
                break
        yield token
        at += length


def _lexemes(text: str, vocabulary: Vocabulary) -> Iterator[_Lexeme]:
    position = 0
    for span in _WHOLE_SPANS.finditer(text):
        if span["id"] and span["id"].lower() not in vocabulary.catalogue.cards:
            continue
        yield from _plain_lexemes(text, position, span.start(), vocabulary)
        yield _Lexeme("\0", *span.span(), _span_term(span, vocabulary))
        position = span.end()
    yield from _plain_lexemes(text, position, len(text), vocabulary)


def _span_term(span: re.Match[str], vocabulary: Vocabulary) -> Term:
    if span["id"]:
        return Term(Kind.CARD, (vocabulary.catalogue.cards[span["id"].lower()],))
    if span["tier"] or span["squadron"]:
        return Term(Kind.SIZE if span["tier"] else Kind.SQUADRON)
    if quoted := span["double"] or span["single"]:
        return Term(Kind.QUOTED, quoted)
    return Term(Kind.WORD if span["word"] else Kind.FILLER)


def _plain_lexemes(text: str, start: int, end: int, vocabulary: Vocabulary) -> Iterator[_Lexeme]:
    for found in LEXEME.finditer(text, start, end):
        key, (first, last) = "" if found["soft"] else word_key(found[0]), found.span()
        is_glued = len(key) > 1 and key.endswith("x") and text[last : last + 1].isdigit()
        if is_glued and key not in vocabulary.terms:  # Dartx4
            yield from (_Lexeme(key[:-1], first, last - 1), _Lexeme("x", last - 1, last))
        else:
            yield _Lexeme(key, first, last)


def _phrases(
    text: str, lexemes: list[_Lexeme], vocabulary: Vocabulary, at_hand: set[str] | None
) -> Iterator[Token]:
    position = 0
    while position < len(lexemes):
        first = lexemes[position]
        term, length = _longest(lexemes, position, vocabulary, at_hand)
        term = term or first.term or _lone(text, first)
        position += length
        end = lexemes[position - 1].end
        if term.kind is not Kind.FILLER or any(map(str.isalpha, text[first.start : end])):
            yield Token(
                term.kind, first.start, end, term.value, term.is_plural, text[first.start : end]
            )


def _longest(
    lexemes: list[_Lexeme], start: int, vocabulary: Vocabulary, at_hand: set[str] | None
) -> tuple[Term | None, int]:
    best: tuple[Term | None, int] = (None, 1)
    key, is_own_option = "", False
    for position in range(start, min(len(lexemes), start + 40) if lexemes[start].key else start):
        key += lexemes[position].key
        if key not in vocabulary.beginnings:
            break
        term, length = vocabulary.terms.get(key), position - start + 1
        if not lexemes[position].key or (term and length > 1 and len(key) < 2 * length - 2):
            continue  # Stray letters do not make a word.
        if term and not (term.kind is Kind.FILLER and key in (at_hand or ())):
            best, is_own_option = (term, length), False
        elif key in (at_hand or ()) or (key in vocabulary.option_keys and not is_own_option):
            best, is_own_option = (Term(Kind.OPTION, key), length), key in (at_hand or ())
    return best


def _lone(text: str, lexeme: _Lexeme) -> Term:
    written = text[lexeme.start : lexeme.end]
    if not lexeme.key:
        return Term(Kind.FILLER)
    if lexeme.key.isascii() and lexeme.key.isdecimal():
        return Term(Kind.NUMBER, int(lexeme.key))
    if written == "*" and re.search(
        r"\d ?\*|\* ?\d", text[max(0, lexeme.start - 2) : lexeme.end + 2]
    ):
        return Term(Kind.TIMES)
    if written in _SIGNS or written.isspace():
        return Term(_SIGNS.get(written, Kind.BREAK))
    # A star may mark the Admiral, or a footnote: it is not for us to say.
    is_word = unicodedata.category(written[0])[0] in "LN"
    is_word |= written in _STARS and not re.search("admiral|flagship", text, re.I)
    is_word |= written == "*" and text.count("*") == 1 and text[: lexeme.start][-1:].isalpha()
    return Term(Kind.WORD if is_word else Kind.FILLER)


def _unquoted(
    text: str, tokens: list[Token], vocabulary: Vocabulary, above: Sequence[Listing]
) -> list[Token]:
    """Quotes hold a nickname, unless they hold part of the list, as in a CSV row."""
    bare = text
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.kind is Kind.QUOTED and not (before and before.kind is Kind.NAMED):
            inner = _phrases(token.value, [*_lexemes(token.value, vocabulary)], vocabulary, None)
            is_a_cell = bool(re.search(r"(?:^|[,;\t])$", text[: token.start]))
            if _is_part_of_list(shape(inner), shape(tokens), is_a_cell):
                bare = f"{bare[: token.start]} {token.value} {bare[token.end :]}"
    return tokens if bare == text else tokenise(bare, vocabulary, above)


def _is_part_of_list(inner: str, outer: str, is_a_cell: bool) -> bool:
    if Kind.WORD in inner:
        return bool(re.search(r"nx?[CW]|[CW]xn|[OA],|,[OA]", inner))
    if re.search(r"nx?[CW]|[CW]xn", inner):
        return True
    if Kind.CARD in inner:
        return not re.search("[Cs]", outer)
    return is_a_cell and outer[:2] not in ("QC", "Q:", "Q<") and bool(re.search("[OAn]", inner))
