"""The unknown words of a ship's line: plain English, a name, a guess or a question."""

import re
from collections.abc import Sequence

from fleetforge.files.words import closest, fold
from fleetforge.reading.weights import is_english
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.typed.statements import Statement, UnclearError, as_cards
from fleetforge.systems.firestorm15.typed.tokens import Token, cards_in, shape, tokenise
from fleetforge.systems.firestorm15.typed.vocabulary import A_SLIP, Vocabulary, key_of
from fleetforge.systems.firestorm15.typed.words import WORDS, Kind

_A_LIKENESS = 0.68
_WINGS = [f"{each.title()}s" for each in WingType]
_UNKNOWN = re.compile(r"[yG](?:[yG_]*[yG])?")
WHERE_A_SHIP_STANDS = (
    r"^nx?(y)(?![yC])|^(y)(?=xn|T|[<,&h:]+[^C]*[OA][^C]*$)"  # `4 cudas`; `Conq, admiral`
)
_NAME = r"_?y(?:_*y)*n?"
_NAME_AFTER_A_CLASS = re.compile(  # `Bastion (Long Patience), admiral`
    rf"[^Cy]*C[kTs]*(?:xn|<x?np?>|<A>)?(?:[<:]+|(?<=[kT]))(?P<names>{_NAME}(?:[,&]{_NAME})*)"
    r"(?![>:<]*&np?(?:$|[>:,]))"  # A price of its own makes it an option.
    r"(?=$|[>:<]|,[AOn])[^y]*"
)
# Of a line with its unknown words as `!`.
_MAY_MATTER = re.compile(
    r"[h&,][_nx]*!(?![_nxsTk]*[COWA])|^[_nx]*![,&h]"  # `+ a Behemoth`; `Behemoth, 2 Pickets`
    r"|![^COWAn]*$"  # `4 Darts (scrap these)`
    r"|C.*!.*C"  # `2 Wardens and separately a Marshal`
    r"|![_r]*A|^n!(?!C)"  # `ex flagship`; `5 Behemoths (using Darts)`
)


def drop_lead_in(said: Statement) -> None:
    """Takes the plain English before a sentence's first ship for filler: `Behind that I have`."""
    start = re.match("[^nCA]*", said.shape)
    for token in said.tokens[: start.end()] if start and said.line.is_prose else ():
        if token.kind is Kind.WORD and token.text.lower() in WORDS["lead_in"]:
            token.kind, said.is_spoken = Kind.FILLER, True
    said.take(said.tokens)


def respell(
    said: Statement, words: Vocabulary, above: Sequence[Listing], own: Sequence[Listing]
) -> None:
    """Writes out `Conq` as the one of these cards that it is short for. A guess mends options."""
    line = said.line

    def mend(run: list[Token], names: Sequence[str]) -> None:
        if len(names) == 1:
            line.labels.append(said.written(run))
            line.is_respelt = True
            line.text = f"{line.text[: run[0].start]}{names[0]}{line.text[run[-1].end :]}"
            said.take(tokenise(line.text, words, above))

    for found in reversed(
        [*re.finditer("(y)" if line.may_be_guessed else WHERE_A_SHIP_STANDS, said.shape)]
    ):
        token = said.tokens[found.start(found.lastindex or 0)]
        short = key_of(token.text).removesuffix("s")
        cards = () if is_english(token.text) else own
        names = {each.card.name for each in cards if 3 < len(short) < len(each.card.name) - 1}
        mend(
            [token], [e for e in names if key_of(e).startswith(short) or key_of(e).endswith(short)]
        )
    for run in reversed([*re.finditer("O?y+O?", said.shape)] if line.may_be_guessed else []):
        options = [e.name for each in cards_in(said.tokens) or above for e in each.card.options]
        tokens = said.tokens[slice(*run.span())]
        mend(tokens, closest(said.written(tokens), options, cutoff=A_SLIP))


def without_unknown_words(
    said: Statement,
    tokens: list[Token],
    words: Vocabulary,
    above: Sequence[Listing],
    own: Sequence[Listing],
) -> list[Token]:
    """Raises UnclearError for any that are no name. `own` are the cards that the list may hold."""
    runs = [slice(*each.span()) for each in _UNKNOWN.finditer(shape(tokens))]
    if not runs:
        return tokens
    fault = _as_fault(said, tokens, runs[0], words, cards_in(tokens) or above, own)
    if said.nickname is None and (name := _trailing_name(tokens, words)):
        said.name_doubt, runs = fault, [name]
        said.nickname = said.written(tokens[name])[:200]
    elif said.line.may_be_guessed and all(_may_be_idle(tokens, each, words, own) for each in runs):
        said.idle_doubt = fault
    else:
        raise fault
    dropped = [token for each in runs for token in tokens[each]]
    return [each for each in tokens if each not in dropped]


def _as_fault(
    said: Statement,
    tokens: list[Token],
    run: slice,
    words: Vocabulary,
    bearers: Sequence[Listing],
    own: Sequence[Listing],
) -> UnclearError:
    written = said.written(tokens[run])
    options = [option.name for each in bearers for option in each.card.options]
    names = [*closest(written, options), *closest(written, _WINGS, cutoff=0.7)]
    # Another faction's card is offered only for a near miss.
    slips, alike = (words.near(written, each) for each in (A_SLIP, _A_LIKENESS))
    cards = [each for each in slips or alike if each in own] or slips
    readings = [*zip(names, names, strict=True), *as_cards(cards)]
    if cards_in(tokens) and not readings and written.istitle():
        readings.append(("a nickname", f'named "{written}"'))
    reason = f'"{written[:60]}" is no ship, option or Wing of {words.catalogue.label}'
    return UnclearError(reason, (tokens[run][0].start, tokens[run][-1].end), readings)


def _may_be_idle(
    tokens: list[Token], run: slice, words: Vocabulary, own: Sequence[Listing]
) -> bool:
    """Whether the words neither stand where a ship or an option would, nor look like one."""
    unknown = [each.text for each in tokens[run] if each.kind is not Kind.FILLER]
    marked = f"{shape(tokens[: run.start])}!{shape(tokens[run.stop :])}"
    if not cards_in(tokens) or _MAY_MATTER.search(marked):
        return False
    is_a_slip = any(card in own for each in unknown for card in words.near(each, A_SLIP))
    return not (is_a_slip or any(words.is_like_equipment(each, 0.9) for each in unknown))


def _trailing_name(tokens: list[Token], words: Vocabulary) -> slice | None:
    """The tokens of a capitalised name that is like no ship and no equipment."""
    found = _NAME_AFTER_A_CLASS.fullmatch(shape(tokens))
    if found is None or tokens[found.start("names") - 1].text == ":":  # As options are given.
        return None
    span, cards = slice(*found.span("names")), [e for e in tokens if e.kind is Kind.CARD]
    names = [each.text for each in tokens[span] if each.kind in (Kind.WORD, Kind.NUMBER)]
    is_several = re.search(r"[^sui']s$", names[-1]) or re.search("[,&]", found["names"])
    if is_several and cards[0].value[0].card.is_large:
        return None  # Perhaps escorts or options: one ship has one name.
    is_shouted = all(each.text.isupper() for each in cards)
    return span if all(_is_a_name(each, is_shouted, words) for each in names) else None


def _is_a_name(word: str, is_shouted: bool, words: Vocabulary) -> bool:
    if re.fullmatch("[IVX]{1,4}", word):
        return True
    # Capitals throughout are more often an option's initials.
    is_capitalised = word[0].isupper() and len(word) > 2 and (is_shouted or not word.isupper())
    if not is_capitalised or fold(word) in WORDS["hedges"]:
        return False
    return not (words.near(word, A_SLIP) or words.is_like_equipment(word))
