"""The reader's account of each line, in the terms of the audit that every game shares."""

import re
from collections.abc import Iterator

from fleetforge.core.document import Purpose, Use
from fleetforge.files.words import times
from fleetforge.systems.firestorm15.typed.classify_lines import LineClassifier
from fleetforge.systems.firestorm15.typed.costs import LineCosts
from fleetforge.systems.firestorm15.typed.non_ship_lines import Role
from fleetforge.systems.firestorm15.typed.statements import Statement
from fleetforge.systems.firestorm15.typed.tokens import Token
from fleetforge.systems.firestorm15.typed.words import Kind

_KEYWORDS = (
    Kind.TYPE,
    Kind.FILLER,
    Kind.FACTION,
    Kind.SIZE,
    Kind.SQUADRON,
    Kind.ADMIRAL,
    Kind.ALONE,
    Kind.WITH,
)


def uses_of(classifier: LineClassifier, costs: dict[Statement, LineCosts]) -> Iterator[Use]:
    for said in classifier.said:
        role, line = classifier.roles.get(said), said.line
        if role in (Role.CHAT, Role.TITLE) or (role is None and not said.is_listed):
            doubt = said.fault.doubt(line) if said.fault else None
            figures = said.costs if role is Role.TITLE else ()
            yield Use(line.origin, Purpose.UNREAD, costs=figures, doubt=doubt)
            continue
        fair, units, rivals = costs.get(said, LineCosts())
        is_entry = role is None and bool(said.ships or said.fittings)
        yield Use(
            line.origin,
            Purpose.ENTRY if is_entry else Purpose.HEADING if role or fair else Purpose.ABOUT,
            cards=[each.listing.id for each in said.ships if each.listing],
            names=[line.text] if said.is_exact else _names(said, role),
            nickname="" if said.is_exact else said.nickname or "",
            counts=said.counts,
            costs=said.costs,
            fair=fair,
            units=units,
            rivals=rivals,
            guess=_plainly(said) if line.may_be_guessed or line.is_respelt else "",
        )


def _plainly(said: Statement) -> str:
    ships = [times(each.models, each.name) for each in said.ships]
    return ", ".join([*ships, *(times(each.count or 1, each.token.text) for each in said.fittings)])


def _names(said: Statement, role: Role | None) -> list[str]:
    """The words that gave ships and fittings, and the grammar's own, but none that it let by."""
    if role is Role.TOTAL and Kind.WORD in said.shape:
        return []
    taken = [each.token for each in (*said.ships, said.host, *said.fittings) if each and each.token]
    if role:  # A heading may name the class or the Wings below it.
        is_plain = not re.search("y|xn", said.shape)
        taken += [e for e in said.tokens if is_plain or e.kind in (Kind.CARD, Kind.WING)]
    taken += [each for at, each in enumerate(said.tokens) if _is_keyword(each, at, said)]
    once = {id(each): each.text for each in taken}
    return [*once.values(), *said.labels, *said.line.labels]


def _is_keyword(token: Token, at: int, said: Statement) -> bool:
    if token.kind is not Kind.EACH:
        # `half a dozen`; `Squadron 3`
        is_a_phrase = token.kind is Kind.NUMBER and (" " in token.text or said.shape[:at] == "s")
        return (is_a_phrase or token.kind in _KEYWORDS) and not token.text.startswith("//")
    # `each` is of fittings or of a price. In `5 Pilgrims each` it hints at several squadrons.
    beside = said.tokens[max(0, at - 3) : at + 2]
    is_of_a_price = any(e.kind is Kind.NUMBER and e.value in said.costs for e in beside)
    return bool(said.fittings) or is_of_a_price or said.repeat > 1
