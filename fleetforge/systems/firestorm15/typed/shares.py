"""Which of a line's models take a fitting: `3 Sentinels, one with Flak Batteries`."""

import re
from dataclasses import replace
from typing import NamedTuple

from fleetforge.files.words import NUMBER_WORDS
from fleetforge.systems.firestorm15.typed.statements import Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token, shape
from fleetforge.systems.firestorm15.typed.words import Kind

# `, one of them with Flak and 4 bombers`, up to the next such phrase, or `, Flak on the first`.
_SHARE = re.compile(
    r"(?<=[,<:&])(?P<lead>_?[ny]_*m?h)(?P<after>(?:(?![,&]_?[ny]_*m?h)[^C>])+)"
    r"|(?P<before>[AO])(?P<tail>r_*[ny]_*m?)(?=$|[,>:<&])"
)
_ONE_OF_THEM = ("first", "1st", "second", "2nd", "lead", "leader", "other", "another")


class Share(NamedTuple):
    models: int
    tokens: list[Token]  # Those of the fittings that these models alone take.


def without_shares(tokens: list[Token]) -> tuple[list[Token], list[Share]]:
    """The tokens without the words that pick out some models, and what those models take."""
    pattern, shares, dropped = shape(tokens), [], set[int]()
    start = pattern.find(Kind.CARD)
    for found in _SHARE.finditer(pattern, start) if re.search("n.*C|C[kT<]*x?n", pattern) else ():
        words = range(*found.span("lead" if found["lead"] else "tail"))
        which = next(tokens[at] for at in words if pattern[at] in "ny")
        taken = tokens[slice(*found.span("after" if found["lead"] else "before"))]
        is_one = which.kind is Kind.WORD and which.text.lower() in _ONE_OF_THEM
        if start >= 0 and (is_one or (which.kind is Kind.NUMBER and which.value < 10)):
            shares.append(Share(which.value or 1, taken))
            dropped |= set(words)
    return [each for at, each in enumerate(tokens) if at not in dropped], shares


def share_out(said: Statement, shares: list[Share]) -> None:
    """Parts a line's ships, so that each share of them has its own fittings."""
    said.counts += [each.models for each in shares]
    shares = [each for each in shares if any(t.kind in "OW" for t in each.tokens)]
    if not shares:
        return
    whole = said.ships[0]
    left = whole.models - sum(each.models for each in shares)
    if len(said.ships) > 1 or left < 0:
        raise UnclearError("it does not say plainly which models take what")
    own = [[f for f in said.fittings if f.token in each.tokens] for each in shares]
    common = [each for each in said.fittings if not any(each in group for group in own)]
    parts = [(left, []), *zip((each.models for each in shares), own, strict=True)]
    said.ships, said.fittings = [], []
    for models, fittings in (each for each in parts if each[0]):
        ship = replace(whole, count=models, options=[], flights=[])
        shared = [f for f in common if not (said.ships and f.token.kind is Kind.ADMIRAL)]
        said.fittings += [replace(each, after=ship) for each in (*shared, *fittings)]
        said.ships.append(ship)


def spread(said: Statement, tokens: list[Token]) -> None:
    """`Marshal + 2 Wardens, all with Flak` fits each class; `(Flak each)` only the one before."""
    main, pattern = said.main_ships, shape(tokens)
    if len(main) < 2 or not said.fittings:
        return
    last = next(at for at, each in enumerate(tokens) if each is main[-1].token)
    marks = [at for at, each in enumerate(tokens) if each.kind is Kind.EACH and at > last]
    own = [e for e in said.fittings if e.after is main[-1] and e.token.kind is not Kind.ADMIRAL]
    own = [each for each in own if not each.is_pointed]
    if not (marks and own):
        return
    mark = tokens[marks[0]].text.lower()
    number = 2 if mark == "both" else NUMBER_WORDS.get(mark.removeprefix("all "))
    if number == main[-1].models:
        return
    is_all = mark.startswith("all") or number == sum(each.models for each in main)
    is_apart = bool(re.match(r"C(?:[kTnc]|<[nc]>)*[,:]", pattern[last:]))
    are_others_fitted = any(each.after in main[:-1] for each in said.fittings)
    is_all_or_none = len(own) > 1 and re.search(r"[OW].*[,:<]e.*[OW]|e.*[OW].*e", pattern[last:])
    if (is_all or (is_apart and not are_others_fitted)) and not is_all_or_none:
        said.fittings += [replace(each, after=ship) for ship in main[:-1] for each in own]
    elif is_all or not (
        said.is_lenient or are_others_fitted or re.match("C[kTn]*<(?![nc]>)", pattern[last:])
    ):
        raise UnclearError("it does not say which of its ships take what; give each class a line")
