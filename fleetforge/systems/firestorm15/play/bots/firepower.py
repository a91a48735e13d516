"""What a squadron's linked fire is worth against one ship, in each direction and Range Band.

Planning a move reads these tables some hundreds of times, so they are cached.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from fleetforge.systems.firestorm15.engine.core.attacks import (
    Attack,
    Shot,
    attack_pool,
    gun_dice,
    half,
)
from fleetforge.systems.firestorm15.engine.core.declaring import gun_problem
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice
from fleetforge.systems.firestorm15.engine.core.pieces import Effect, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import BANDS, Gun, Profile
from fleetforge.systems.firestorm15.engine.space.arcs import QUARTERS
from fleetforge.systems.firestorm15.play.bots.worth import Harms, harms, mark_of, stand_in

DEAD_ON = len(QUARTERS)
LANES = range(2 * DEAD_ON)
"""The four arcs; then the strip down the middle of each, where Fixed weapons bear as well."""

_HAMPERING = (Effect.WEAPON_DAMAGE, Effect.SECONDARY_OFFLINE)
_NEIGHBOURS_PD = 2  # What a target's squadron is taken to add to its Defensive Fire.

Condition: TypeAlias = tuple[Profile, int, bool, tuple[str, ...]]
"""A ship's card, damage, cloak and the markers that hamper its weapons."""
Row: TypeAlias = tuple[float, ...]
_Dice: TypeAlias = tuple[tuple[int, int], ...]  # Primary and torpedo dice, by band.


class Battery:
    """The dice of some ships firing together. It hashes by identity, as a cheap key."""

    __slots__ = ("aims_ahead", "lanes", "profile", "volleys")

    def __init__(self, profile: Profile, lanes: tuple[_Dice, ...]) -> None:
        self.profile = profile
        self.volleys = list(dict.fromkeys(lanes))
        self.lanes = itemgetter(*map(self.volleys.index, lanes))  # Spreads them over the lanes.
        self.aims_ahead = lanes[DEAD_ON] != lanes[0]


class Table(NamedTuple):
    """Points that an attack may expect."""

    rows: tuple[Row, ...]  # By lane, then by band from 0.
    best: Row  # By band, in the best lane.
    within: Row  # By band: the best there, or at any longer range.


def bears(gun: Gun, lane: int) -> bool:
    return gun.bears_to(QUARTERS[lane % DEAD_ON]) and (lane >= DEAD_ON or not gun.fixed)


def battery_of(ships: Iterable[Ship], cloaked: bool | None = None) -> Battery:
    """`cloaked` asks what it would be with the cloaks on, or off."""
    conditions = [
        (
            ship.profile,
            ship.damage,
            ship.cloaked if cloaked is None else cloaked,
            tuple([each for each in _HAMPERING if each in ship.effects]) if ship.effects else (),
        )
        for ship in ships
    ]
    return _battery(tuple(conditions))


@lru_cache(maxsize=1024)
def battery_like(profile: Profile, damage: int, count: int) -> Battery:
    """A quick estimate for a squadron, as so many ships like one of them."""
    return _battery(((profile, damage, False, ()),) * count)


_shared = lru_cache(maxsize=4096)(Battery)  # Ships in many conditions roll the same dice.


@lru_cache(maxsize=4096)
def _battery(conditions: tuple[Condition, ...]) -> Battery:
    by_lane = zip(*map(_armament, conditions), strict=True)
    return _shared(conditions[0][0], tuple([_linked(sum(guns, ())) for guns in by_lane]))


@lru_cache(maxsize=1024)
def _armament(condition: Condition) -> list[tuple[_Dice, ...]]:
    """By lane, the dice of each weapon that bears."""
    profile, damage, cloaked, effects = condition
    ship = stand_in(profile, profile.hp)
    ship.hp, ship.cloak_on, ship.effects = ship.hp - damage, cloaked, dict.fromkeys(effects, 1)
    ship.parent = ship.id

    def dice(gun: Gun, band: int) -> tuple[int, int]:
        count = gun_dice(ship, gun, band)
        return (0, count) if gun.torpedo else (count, 0)

    ready = [gun for gun in profile.guns if not gun_problem(ship, gun)]
    rolls = {gun: tuple([dice(gun, band) for band in BANDS]) for gun in ready}
    return [tuple([rolls[gun] for gun in ready if bears(gun, lane)]) for lane in LANES]


@lru_cache(maxsize=2048)
def _linked(guns: tuple[_Dice, ...]) -> _Dice:
    return tuple(
        (link([gun[band][0] for gun in guns]), link([gun[band][1] for gun in guns]))
        for band in range(len(BANDS))
    )


def link(dice: list[int]) -> int:
    """The strongest weapon in full, and half of each of the others."""
    focus = halves = 0
    for each in dice:
        halves += half(each)
        if each > focus:
            focus = each
    return focus + halves - half(focus)


@lru_cache(maxsize=16384)
def table_of(battery: Battery, profile: Profile, hp: int, cloaked: bool, closing: bool) -> Table:
    by_band = _harms_by_band(battery.profile, profile, hp, cloaked, closing)
    rows = [
        tuple(
            [
                guns[primary].points + torpedoes[torpedo].points
                for (primary, torpedo), (guns, torpedoes) in zip(dice, by_band, strict=True)
            ]
        )
        for dice in battery.volleys
    ]
    best = tuple(map(max, rows[0], *rows))
    return Table(battery.lanes(rows), best, tuple(accumulate(best[::-1], max))[::-1])


@lru_cache(maxsize=4096)
def _harms_by_band(
    firer: Profile, profile: Profile, hp: int, cloaked: bool, closing: bool
) -> list[tuple[Harms, Harms]]:
    """Of primaries and of torpedoes, on a ship with no markers."""
    target = stand_in(profile, hp, 1)
    mark, flak = mark_of(target, closing), pd_dice(target) + _NEIGHBOURS_PD
    return [
        (harms(mark, *primary, 0), harms(mark, *torpedo, flak))
        for primary, torpedo in needs(firer, profile, cloaked)
    ]


@lru_cache(maxsize=2048)
def needs(firer: Profile, profile: Profile, cloaked: bool) -> list[list[tuple[int, bool]]]:
    """By band, for primaries and for torpedoes: the face needed, and whether hits are re-rolled."""
    ship, target = stand_in(firer, firer.hp), stand_in(profile, profile.hp, 1)
    target.cloak_on = cloaked

    def need(band: int, torpedo: bool) -> tuple[int, bool]:
        gun = next((each for each in firer.guns if each.torpedo == torpedo), None)
        pool = attack_pool(Attack(target, (Shot(ship, gun, band),))) if gun else None
        return (pool.need, pool.reroll_hits) if pool else (4, False)

    return [[need(band, False), need(band, True)] for band in BANDS]
