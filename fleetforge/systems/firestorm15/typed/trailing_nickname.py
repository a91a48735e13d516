"""A nickname after its class, as in `Bastion (Long Patience)`, where an option could stand too."""

import re

from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.typed.tokens import Token, shape
from fleetforge.systems.firestorm15.typed.vocabulary import A_SLIP, Vocabulary
from fleetforge.systems.firestorm15.typed.words import HEDGES, Kind

_NAME = r"_?y(?:_*y)*n?"
_AFTER_A_CLASS = re.compile(
    rf"[^Cy]*C[kTs]*(?:xn|<x?np?>|<A>)?(?:[<:]+|(?<=[kT]))(?P<names>{_NAME}(?:[,&]{_NAME})*)"
    r"(?![>:<]*&np?(?:$|[>:,]))"  # A price of its own makes it an option.
    r"(?=$|[>:<]|,[AOn])[^y]*"
)
_PLURAL = re.compile(r"[^sui']s$")


def trailing_name(tokens: list[Token], words: Vocabulary) -> slice | None:
    """The tokens of a capitalised name that is like no ship and no equipment."""
    pattern = shape(tokens)
    found = _AFTER_A_CLASS.fullmatch(pattern)
    if found is None:
        return None
    span = slice(*found.span("names"))
    if tokens[span.start - 1].text == ":":
        return None  # As BattleScribe gives options.
    if any(each.kind is Kind.NUMBER and not each.text.istitle() for each in tokens[span]):
        return None
    unknown = [each.text for each in tokens[span] if each.kind is Kind.WORD]
    is_large = any(each.card.is_large for each in tokens[pattern.index(Kind.CARD)].value)
    if is_large and (_PLURAL.search(unknown[-1]) or re.search("[,&]", found["names"])):
        return None  # Perhaps escorts or options: one ship has one name.
    is_shouted = all(each.text.isupper() for each in tokens if each.kind is Kind.CARD)
    return span if all(_is_a_name(each, is_shouted, words) for each in unknown) else None


def _is_a_name(word: str, is_shouted: bool, words: Vocabulary) -> bool:
    if re.fullmatch("[IVX]{1,4}", word):
        return True
    # Capitals throughout are more often an option's initials.
    is_capitalised = word[0].isupper() and len(word) > 2 and (is_shouted or not word.isupper())
    if not is_capitalised or fold(word) in HEDGES:
        return False
    return not (words.near(word, A_SLIP) or words.is_like_equipment(word))
