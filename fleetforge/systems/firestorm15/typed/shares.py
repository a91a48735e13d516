"""Which of a line's models take a fitting: `3 Sentinels, one with Flak Batteries`."""

import re
from dataclasses import replace
from typing import NamedTuple

from fleetforge.files.words import NUMBER_WORDS
from fleetforge.systems.firestorm15.typed.statements import Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token, shape
from fleetforge.systems.firestorm15.typed.words import Kind

# `, one of them with Flak and 4 bombers`, up to the next such phrase; `, Flak on the first`;
# `, one is the flagship`; `, the rest plain`.
_SOME = "h?_?y?[ny]n?_*[mT]?"
_SHARE = re.compile(
    rf"(?<=[,<:&])(?P<lead>{_SOME}(?:h|(?<=_)(?=A)|(?<=_)(?=$|[,>])))"
    rf"(?P<after>(?:(?<=h)(?:(?![,&](?:{_SOME}h|e|_y_$))[^C>])+|A)?)"
    r"|(?P<before>[AO](?:&[AO])*)(?P<tail>r_*[ny]_*[mTCn]?)(?=$|[,>:<&])"
)
_ONE_OF_THEM = ("first", "1st", "second", "2nd", "last", "lead", "leader", "other", "another")
_THE_REST = ("rest", "others")
_APART = re.compile(r"\b(?:plain|standard|regular|normal|basic|stock) $", re.I)


class Share(NamedTuple):
    models: int  # 0 for those that no other share has.
    tokens: list[Token]  # Those of the fittings that these models alone take.


def without_shares(said: Statement, tokens: list[Token]) -> tuple[list[Token], list[Share]]:
    """The tokens without the words that pick out some models, and what those models take."""
    pattern, shares, dropped = shape(tokens), list[Share](), set[int]()
    start = pattern.find(Kind.CARD)
    for found in _SHARE.finditer(pattern, start) if re.search("n.*C|C[kT<]*x?n", pattern) else ():
        span = slice(*found.span("lead" if found["lead"] else "tail"))
        models = _how_many(tokens[span], tokens[start])
        if start < 0 or models is None or Kind.NUMBER not in pattern[: found.start()]:
            continue
        is_added = pattern[found.start() - 1] == Kind.AND and not shares
        if found["lead"] and (is_added or _APART.search(said.line.text, 0, tokens[start].start)):
            raise UnclearError("it does not say whether these are among the ships before them")
        shares.append(
            Share(models, tokens[slice(*found.span("after" if found["lead"] else "before"))])
        )
        said.labels += [each.text for each in tokens[span] if each.kind is not Kind.NUMBER]
        dropped |= set(range(span.start, span.stop))
    return [each for at, each in enumerate(tokens) if at not in dropped], shares


def _how_many(words: list[Token], ship: Token) -> int | None:
    """How many models such words as `only one` or `the first Aerie` pick out, if they do."""
    which, *others = [e for e in words if e.kind in "nyC" and e.text.lower() != "only"] or [ship]
    if not all(e.value == ship.value or (e.kind is Kind.NUMBER and e.value == 1) for e in others):
        return None
    if which.kind is Kind.NUMBER:
        return which.value if which.value < 10 and not others else None
    word = which.text.lower()
    return 1 if word in _ONE_OF_THEM else 0 if word in _THE_REST else None


def share_out(said: Statement, shares: list[Share]) -> None:
    """Parts a line's ships, so that each share of them has its own fittings."""
    said.counts += [each.models for each in shares]
    shares = [each for each in shares if any(t.kind in "OW" for t in each.tokens)]
    if not shares:
        return
    whole = said.ships[0]
    left = whole.models - sum(each.models for each in shares)
    if any(not each.models for each in shares):
        shares, left = [each._replace(models=each.models or left) for each in shares], min(left, 0)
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
    if len(main) == 1 < main[0].models and len(said.ships) > 1 and re.search("eh_?n?C", pattern):
        raise UnclearError("escorts join a squadron, so say how many there are in all")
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
    elif is_all or not (are_others_fitted or re.match("C[kTn]*<(?![nc]>)", pattern[last:])):
        reason = "it does not say which of its ships take what; give each class a line"
        said.guess(UnclearError(reason))
