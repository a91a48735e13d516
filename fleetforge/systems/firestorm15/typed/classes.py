"""A class's name where it may not mean that many ships: as a heading, a nickname or a label."""

import re

from fleetforge.systems.firestorm15.rules.squadrons import can_share_squadron
from fleetforge.systems.firestorm15.typed.quantities import LARGEST_BARE_COUNT
from fleetforge.systems.firestorm15.typed.statements import Ship, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token, shape
from fleetforge.systems.firestorm15.typed.words import Kind

_MOST_CHILDREN = 60
_BLANK_COUNT = re.compile(r"^\W*_+ ?x |: ?-\s*$|\( +\)")  # `__ x Aerie`, `Aerie: -`


def wraps(at: int, said: list[Statement]) -> bool:
    """Whether a line that names a class only heads the lines below, as in `Warden Squadron`."""
    own = said[at]
    if own.is_exact or own.fittings or len(own.ships) != 1 or own.repeat > 1:
        return False
    ship, below = own.ships[0], _ships_under(at, said)
    same = [each for each in below if each.listing == ship.listing]
    is_nested = bool(below) and below[0].line.bullet.startswith(".")  # By BattleScribe.
    is_next_model = below and (below[0].line.text == own.line.text or below[0].line.may_continue)
    if is_next_model and not (is_nested or ship.count):
        return False
    if ship.count is not None:
        is_itemised = len(same) > 1 or bool(same and same[0].line.bullet)
        return is_itemised and same == below and sum(s.models for s in same) == ship.count
    is_squadron = _is_called_a_squadron(own, ship) or bool(ship.token and ship.token.is_plural)
    if is_squadron and own.line.text.endswith(":") and at + 1 < len(said):
        below = below or said[at + 1].main_ships
    return bool(below) and (is_squadron or same[:1] == below[:1])


def _is_called_a_squadron(said: Statement, ship: Ship) -> bool:
    """`Warden squadron`, or `a squadron of Warden`; a nickname's "Squadron" does not count."""
    at = next(n for n, each in enumerate(said.tokens) if each is ship.token)
    return bool(re.match("C[kT]*s", said.shape[at:]) or re.search("s_+$", said.shape[:at]))


def _ships_under(at: int, said: list[Statement]) -> list[Ship]:
    own, below = said[at], []
    for each in said[at + 1 : at + _MOST_CHILDREN]:
        if not each.line.is_under(own.line) or each.line.bullet == "+":
            break
        below += each.ships if own.ships[0].is_escort else each.main_ships
    return below


def merge_restated(said: Statement, tokens: list[Token]) -> None:
    """`4x Dart Frigate: 4x Dart` is four ships, and `Anvil: 3 Wardens` is no Anvil."""
    found = re.match(r"[^C]*C([kTcn_]*(?:<[cn]>)?)([:<]*)[cn_F]*C", shape(tokens))
    if found is None or len(said.main_ships) < 2 or any(each.is_escort for each in said.ships[:2]):
        return
    first, second = said.ships[:2]
    assert first.token and second.token
    is_alike = found[2] and first.listing == second.listing
    if is_alike and (first.count or not second.count) and not re.search(r"[:(\[]", said.line.text):
        return  # Side by side, as in two columns.
    if is_alike and first.count in (None, second.models):
        said.ships.remove(first)
    elif is_alike and second.count is None:
        said.ships.remove(second)
        for fitting in said.fittings:
            fitting.after = first if fitting.after is second else fitting.after
    elif found[2] and not found[1] and _can_only_be_a_name(first, second):
        said.ships.remove(first)
        said.nickname = said.nickname or said.written([tokens[0], first.token])
    elif found[0].endswith("CC") or (found[2] and (first.count is None or "<" in found[2])):
        span = tokens[0].start, first.token.end
        written = said.line.text[slice(*span)]
        readings = [("a nickname", f'named "{written}"'), ("a ship", f"{written} x1 +")]
        reason = f'"{written}" could be a ship, or the nickname of what follows'
        raise UnclearError(reason, span, readings[: 1 if first.count else 2])


def _can_only_be_a_name(first: Ship, second: Ship) -> bool:
    """It could neither share a squadron with the ships that follow, nor be leading them."""
    assert first.listing and second.listing
    is_their_leader = first.is_large and first.listing.faction is second.listing.faction
    is_alike = first.listing.card.designation == second.listing.card.designation
    return first.count is None and second.count is not None and not (is_their_leader or is_alike)


def are_mixable(ships: list[Ship]) -> bool:
    return can_share_squadron(each.listing for each in ships if each.listing)


def check_count(said: Statement, others: set[str]) -> None:
    """A missing count means one model, unless the line itself says otherwise.

    `others` are the factions of the ship on the next line.
    """
    if len(said.ships) != 1 or said.is_exact or said.ships[0].count or said.host:
        return
    ship = said.ships[0]
    assert ship.listing and ship.token
    card, is_squadron = ship.listing.card, _is_called_a_squadron(said, ship)
    if said.line.lacks_count or _BLANK_COUNT.search(said.line.source):
        readings = [(f"one {ship.name}", f"1 {ship.token.text}")]
        raise UnclearError("its quantity is blank, so it may not be taken", ship.token, readings)
    if is_squadron and others and ship.listing.faction.id not in others:
        readings = [("a heading", f"{said.line.text}:"), (f"one {ship.name}", f"1 {ship.name}")]
        raise UnclearError("it could be a ship, or the next squadron's nickname", None, readings)
    if counts := [each for each in said.costs if _may_count(each, card.cost, said)]:
        readings = [(f"{n} x {ship.name}", f"{ship.name} x{n}") for n in (counts[0], 1)]
        raise UnclearError(f"{counts[0]} could be a count or a cost", None, readings)
    if not card.is_large and is_squadron and card.squadron.max > 1:
        raise how_many(ship)


def _may_count(figure: int, cost: int, said: Statement) -> bool:
    """`Dart 14`: too large for a squadron, but too small for the price."""
    is_bare = not said.fittings and Kind.POINTS not in said.shape
    return is_bare and LARGEST_BARE_COUNT < figure <= min(2 * LARGEST_BARE_COUNT, 0.7 * cost)


def how_many(ship: Ship) -> UnclearError:
    assert ship.listing and ship.token
    limits = ship.listing.card.squadron
    counts = range(limits.min, limits.max + 1)
    readings = [(f"{n} x {ship.name}", f"{n} x {ship.token.text}") for n in counts]
    return UnclearError(f"it does not say how many of {ship.name}", ship.token, readings)
