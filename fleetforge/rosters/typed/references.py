"""Wordings that may not simply add their ship: `The Apollo has +1 Sh`, `Ares -> Tyrant`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from fleetforge.core.document import DocumentLine, Purpose, Use
from fleetforge.rosters.typed.assembler import Assembler, Statement
from fleetforge.rosters.typed.phrases import Mention

_REFERRING = re.compile(r"^(?:and )?the\b|\b(?:has|taking)\b", re.I)
_AFTERWORD = re.compile(r"(?:upgrades|options|hardpoints|notes):?", re.I)
_BECOMING = re.compile(r"[>→]|\bas\b", re.I)


def is_of_the_admiral(said: Statement) -> bool:
    """`Admiral on the Apollo`, which adds nothing in a game that has no card for one."""
    first = said.phrase.mentions[0]
    ahead = (each for each in first.tags if each.span < first.span)
    return any(each.value == "aboard" for tag in ahead for each in tag.meanings)


def check_references(
    entries: Sequence[Statement], lines: Sequence[DocumentLine], taker: Assembler
) -> None:
    afterwords = {b for a, b in pairwise(lines) if _AFTERWORD.fullmatch(a.text)}
    for said in entries:
        line, mentions = said.line, said.phrase.mentions
        first = mentions[0]
        if first.costs and not (first.count or first.tags or mentions[1:]):
            continue  # As most lines of an export are.
        if is_of_the_admiral(said):
            if len(mentions) == 1 and not first.count and _is_listed(said, entries):
                taker.uses.append(Use(line, Purpose.ASIDE))
            else:
                taker.ask(line, "write the ship on a line of its own", [(first.text, first.text)])
        elif line.is_settled or taker.is_own or not _is_a_model(first, taker):
            continue
        elif reason := _to_models(said, taker):
            taker.ask(line, reason)
        elif _may_refer(said, entries[0], line in afterwords) and _is_listed(said, entries):
            reason = f"it may be the {first.text} of another line, or one more"
            taker.ask(line, reason, [("one more", line.text)])


def _to_models(said: Statement, taker: Assembler) -> str | None:
    """Why the words between and after a line's ships leave their number open."""
    text, mentions = said.line.text, said.phrase.mentions
    is_each = "each" in said.phrase.read and text.rstrip(" .)").endswith("each")
    if is_each and _is_a_model(mentions[-1], taker):
        return 'it does not say what "each" counts; give the number in all'
    for before, after in pairwise(each for each in mentions if _is_a_model(each, taker)):
        if _BECOMING.search(text, before.span[1], after.span[0]):
            return f"{after.text} may take the place of {before.text}"
        if after.follows in ("including", "incl") and (before.count or 1) > 1:
            return f"{after.text} may be among the {before.count}, or come on top of them"
    return None


def _may_refer(said: Statement, top: Statement, is_an_afterword: bool) -> bool:
    text, first = said.line.text, said.phrase.mentions[0]
    if first.count:
        return text[0] == "-" != top.line.text[0]  # `-1 Pilgrim`, unless that is the bullet.
    if first.costs:
        return False
    is_labelled = first.follows == ":" and "flagship" in said.phrase.values("keyword")
    is_bare = len(said.phrase.mentions) == 1
    return (is_labelled if is_bare else is_an_afterword) or bool(_REFERRING.search(text))


def _is_listed(said: Statement, entries: Sequence[Statement]) -> bool:
    cards = {each for each in said.phrase.mentions[0].meanings if each.kind == "card"}
    others = (e for each in entries if each is not said for e in each.phrase.mentions)
    return any(cards.intersection(each.meanings) for each in others)


def _is_a_model(mention: Mention, taker: Assembler) -> bool:
    index = taker.catalogue.index
    cards = (index.get(each.value) for each in mention.meanings if each.kind == "card")
    return any(each and each.is_model for each in cards)
