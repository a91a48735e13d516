"""Giving options, Flights and the Admiral to the ships that they belong to."""

import re
from collections.abc import Sequence

from fleetforge.files.words import closest, fold
from fleetforge.systems.firestorm15.catalogue.cards import Option
from fleetforge.systems.firestorm15.catalogue.wings import WING_COST
from fleetforge.systems.firestorm15.fleet.model import Flight
from fleetforge.systems.firestorm15.typed.lines import Line
from fleetforge.systems.firestorm15.typed.statements import Fitting, Ship, UnclearError
from fleetforge.systems.firestorm15.typed.vocabulary import Vocabulary, key_of
from fleetforge.systems.firestorm15.typed.words import Kind

_MOST_FITTINGS = 200


def fit(fitting: Fitting, line: Line, ships: Sequence[Ship], words: Vocabulary) -> None:
    """Fits it to one of a squadron's ships, and notes what it costs."""
    ship = _bearer(fitting, line, ships, words)
    if len(ship.options) + len(ship.flights) + fitting.flights > _MOST_FITTINGS:
        raise UnclearError(f"a model may have at most {_MOST_FITTINGS} options and Flights")
    count, cost = fitting.count or 1, 0
    if fitting.is_total and ship.models > 1:
        raise UnclearError("it gives a total; say how many are for each model")
    if fitting.token.kind is Kind.ADMIRAL:
        ship.admirals = max(ship.admirals, min(count, ship.models))
    elif fitting.token.kind is Kind.WING:
        ship.flights += [Flight(type=fitting.token.value, wings=count)] * fitting.flights
        cost = WING_COST * count * fitting.flights
    elif not _is_built_in(fitting, ship, words):
        option = _option(fitting, ship, words)
        count = _for_each_model(fitting, ship, option) if option else count
        ship.options += [option.id if option else fitting.token.text[:200]] * count
        cost, fitting.most = (option.cost * count, option.max) if option else (0, 1)
    fitting.cost, fitting.models = cost, ship.models


def _bearer(fitting: Fitting, line: Line, ships: Sequence[Ship], words: Vocabulary) -> Ship:
    able = [each for each in ships if _can_bear(each, fitting, words)]
    main = [each for each in ships if not each.is_escort] or list(ships)
    if fitting.after and fitting.is_pointed:
        return fitting.after
    if fitting.after and fitting.after.line is not line and fitting.after not in able and able:
        return able[0]  # `2 Pickets for the Bastion, Flak`
    if fitting.after:  # On its ship's line.
        return _bearer_in_line(fitting.after, fitting, ships, able)
    if own := [each for each in ships if each.line is line]:
        # Before escorts, it may end their parent's line, which a mail has wrapped.
        others = able if all(each.is_escort for each in own) else []
        return next((each for each in (*own, *others) if each in able), own[0])
    parents = [each for each in ships if line.is_indented_under(each.line)]
    nearest = parents[-1].line if parents else main[-1].line
    choices = [each for each in ships if each.line is nearest]
    leaders = [each for each in choices if not each.is_escort] or choices
    # What follows the escorts' line is theirs, if their parent cannot take it.
    for group in (leaders, choices, main, [each for each in ships[-1:] if each.is_escort]):
        if found := [each for each in group if each in able]:
            if len(found) > 1 and group is not main and fitting.token.kind is not Kind.ADMIRAL:
                raise UnclearError("it does not say which ships of the squadron take it")
            return found[-1] if group is main else found[0]
    return leaders[-1]


def _bearer_in_line(after: Ship, fitting: Fitting, ships: Sequence[Ship], able: list[Ship]) -> Ship:
    """What follows a ship is its own, unless only the ship that it escorts could take it."""
    parent = next((each for each in ships if not each.is_escort and each.line is after.line), None)
    if not after.is_escort or parent is None:
        return after
    can_escort, can_parent = (each in able for each in (after, parent))
    if can_escort and can_parent and not fitting.is_tied:
        raise UnclearError(
            f'"{fitting.token.text}" could be for the {parent.name} or its escorts; '
            "put it before the escorts, or in brackets after them",
            fitting.token,
        )
    return after if can_escort or (fitting.is_tied and not can_parent) else parent


def _can_bear(ship: Ship, fitting: Fitting, words: Vocabulary) -> bool:
    if ship.listing is None:
        return False
    if fitting.token.kind is Kind.ADMIRAL:
        return ship.is_large
    if fitting.token.kind is Kind.WING:
        return not ship.is_escort or ship.listing.card.stats.wings > 0
    return fitting.token.value in words.options[ship.listing.id]


def _is_built_in(fitting: Fitting, ship: Ship, words: Vocabulary) -> bool:
    """A rule that the card has anyway, named for the record."""
    if ship.listing is None or _can_bear(ship, fitting, words):
        return False
    card = ship.listing.card
    return fitting.token.value in map(key_of, (*(m.label for m in card.mars), *card.other_rules))


def _option(fitting: Fitting, ship: Ship, words: Vocabulary) -> Option | None:
    """None for another card's option, which the rules then report."""
    if ship.listing is None:
        return None
    token, card = fitting.token, ship.listing.card
    found = words.options[ship.listing.id].get(token.value, [])
    if len(found) > 1:
        readings = [(each.name, each.id) for each in found]
        raise UnclearError(f'"{token.text}" is the name of several options', token, readings)
    if not found:
        names = [each.name for each in card.options]
        alike = [name for name in names if _words(name) & _words(token.text)]
        if alike := alike or closest(token.text, names, cutoff=0.8):
            readings = [(name, name) for name in alike]
            raise UnclearError(f'{ship.name} has no option "{token.text}"', token, readings)
        return None
    return found[0]


def _for_each_model(fitting: Fitting, ship: Ship, option: Option) -> int:
    """`3x Flak` on three ships that may take one is one each. `1x Flak` could be either."""
    count = fitting.count
    if (
        count is None
        or ship.models == 1
        or (count <= option.max and (count > 1 or fitting.is_each))
    ):
        return count or 1
    if count != ship.models:
        reason = f"{count} x {option.name} could be for each model or for them all"
        raise UnclearError(reason, fitting.span, [("one on each model", option.name)])
    return 1


def _words(name: str) -> set[str]:
    return {key_of(each) for each in re.findall(r"[^\W\d]{2,}", fold(name))} - {"and", "mar"}
