"""What harming a ship is worth, in points, given the rules' odds, the turn and the Order."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.chances import NO_DICE, chances_of
from fleetforge.systems.firestorm15.engine.core.criticals import CRITICAL_HULL
from fleetforge.systems.firestorm15.engine.core.defences import ratings, shield_dice
from fleetforge.systems.firestorm15.engine.core.pieces import Ship
from fleetforge.systems.firestorm15.engine.core.profiles import Profile
from fleetforge.systems.firestorm15.engine.core.victory import (
    DEFAULT_ORDER,
    can_be_destroyed,
    effective_order,
    final_result,
    points_for,
    squadrons_sized,
)
from fleetforge.systems.firestorm15.engine.state import State

TAKE_THE_ADMIRAL, ONE_OF_EACH = 6, 4
HUNTED = {2: Size.LARGE, 3: Size.MEDIUM, 5: Size.SMALL}
_ORDERED = 1.5  # How much more a ship counts when the Order names it.
_SCORING = 0.25  # The part of a ship's worth that is Victory Points; the rest is its firepower.
_SCORING_AT_THE_END = 0.9
_GUARDING = 0.5
_LATE_TURNS = 2
_CRITICAL_EFFECT = 0.05
_MOST_DICE = 40  # More change nothing, and their exact odds are slow to work out.


class Mark(NamedTuple):
    """A target, as far as the worth of an attack on it goes."""

    profile: Profile
    hp: int
    dr: int
    cr: int
    shields: int
    closing: bool


class Harm(NamedTuple):
    points: float
    kill: float


def is_closing(state: State, turns: int = 1) -> bool:
    """Whether this is the last turn that is sure to be played, or one of the last few."""
    length = state.settings.length
    return length.kind != "timed" and state.turn + turns > length.turns


def mark_of(ship: Ship, closing: bool) -> Mark:
    if ship.effects or ship.boosts or ship.shielded_arc:
        return _mark(ship, closing)
    return _plain_mark(ship.profile, ship.hp, closing)


@lru_cache(maxsize=2048)
def _plain_mark(profile: Profile, hp: int, closing: bool) -> Mark:
    """Of a ship with no markers."""
    return _mark(stand_in(profile, hp), closing)


def _mark(ship: Ship, closing: bool) -> Mark:
    return Mark(ship.profile, ship.hp, *ratings(ship), shield_dice(ship), closing)


def stand_in(profile: Profile, hp: int, side: int = 0) -> Ship:
    """A ship to put to the rules, for figures that are cached by card and Hull Points."""
    ship = Ship(id=side, side=side, squadron=side, name="", profile=profile)
    ship.hp, ship.lost = hp, None if hp else "destroyed"
    return ship


@lru_cache(maxsize=4096)
def worth_of_loss(profile: Profile, hp: int, loss: int, closing: bool) -> float:
    """Victory Points come in steps, which is what makes a cripple worth finishing."""
    left, scoring = max(0, hp - loss), _SCORING_AT_THE_END if closing else _SCORING
    scored = points_for(stand_in(profile, left)) - points_for(stand_in(profile, hp))
    return scoring * scored + (1 - scoring) * (profile.cost + 1) * (hp - left) / profile.hp


class Harms(dict[int, Harm]):
    """What an attack may expect, by its dice. Each is worked out when it is first asked for."""

    def __init__(self, mark: Mark, need: int, stealthy: bool, flak: int) -> None:
        """`flak` is the dice of Defensive Fire against it."""
        self._terms = mark, need, stealthy, flak

    def __missing__(self, dice: int) -> Harm:
        return self.setdefault(dice, _harm(dice, *self._terms))


harms = lru_cache(maxsize=4096)(Harms)


def _harm(dice: int, mark: Mark, need: int, stealthy: bool, flak: int) -> Harm:
    if dice < 1:
        return Harm(0.0, 0.0)
    profile, hp, dr, cr, shields, closing = mark
    pool = Pool(min(dice, _MOST_DICE), need, True, stealthy)
    fire = Pool(min(flak, _MOST_DICE)) if flak else NO_DICE
    chances = chances_of(pool, dr, cr, min(shields, _MOST_DICE), fire)
    points, kill = chances.hull * worth_of_loss(profile, hp, 1, closing), chances.hull * (hp == 1)
    for count, chance in enumerate(chances.criticals, 1):
        loss = min(hp, count * CRITICAL_HULL)
        effects = 0 if loss == hp else count * _CRITICAL_EFFECT * profile.cost
        points += chance * (worth_of_loss(profile, hp, loss, closing) + effects)
        kill += chance * (loss == hp)
    return Harm(points, kill)


def priority(state: State, ship: Ship, order: int | None) -> float:
    """How much more than its points a ship matters to the enemy, who has this Order."""
    if order is None or order == DEFAULT_ORDER:
        return 1.0
    fleet = state.fleets[ship.side]
    if order in HUNTED:
        named = ship.profile.size.bracket is HUNTED[order]
    elif order == ONE_OF_EACH:
        named = ship in _weakest_of_its_size(fleet, ship)
    else:  # The Admiral's vessel has to be afloat to be boarded.
        return 1 / _ORDERED if ship.admiral else 1.0
    return _ORDERED if named and effective_order(order, fleet) == order else 1.0


def _weakest_of_its_size(fleet: Sequence[Ship], ship: Ship) -> list[Ship]:
    """The squadron that is nearest to being destroyed, of those from which no ship has got away."""
    squadrons = filter(can_be_destroyed, squadrons_sized(fleet, ship.profile.size.bracket))
    return min(squadrons, key=lambda ships: sum(e.hp for e in ships if not e.lost), default=[])


def caution(state: State, side: int) -> float:
    """How much a point that it may lose counts against one that it may gain.

    Only a side that is winning late in a game gains by it. Earlier, the fire that one ship avoids
    falls on another.
    """
    is_ahead = is_closing(state, _LATE_TURNS) and final_result(state.ships).winner == side
    return _GUARDING if is_ahead else 0.0
