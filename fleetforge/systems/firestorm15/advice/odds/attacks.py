"""The exact odds of a squadron's fire. The dice and ratings are the engine's own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import comb
from typing import NamedTuple

from fleetforge.errors import InputError
from fleetforge.files.words import percent
from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.dice.distributions import initial_die
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.attacks import Attack, attack_pool, run_pool
from fleetforge.systems.firestorm15.engine.core.chances import NO_DICE, Chances, chances_of
from fleetforge.systems.firestorm15.engine.core.declaring import volley
from fleetforge.systems.firestorm15.engine.core.defences import (
    defensive_pool,
    pd_pool,
    ratings,
    shield_dice,
)
from fleetforge.systems.firestorm15.engine.core.flak import drives_off, flak_pool
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import BANDS, SECTORS

MOST_DICE = 300


@dataclass(frozen=True, slots=True)
class Conditions:
    """What the board would say about the line of fire."""

    bands: Sequence[int] = BANDS
    arcs: Sequence[Arc] = SECTORS  # Where the target lies, seen from the attackers.
    impeded: bool = False
    halved: bool = False
    facing: Arc | None = None  # Where the attackers lie, seen from the target.
    defensive_fire: int | None = None  # In place of the defenders' own Point Defence.


class Odds(NamedTuple):
    """One attack: what it rolls and why, what it meets, and what comes of it."""

    weapons: str  # "primaries" or "torpedoes".
    arcs: tuple[Arc, ...]  # Empty if it is the same all round.
    bands: tuple[int, ...]  # Empty if it is the same at any range.
    pool: Pool
    reasons: tuple[str, ...]
    defensive_fire: Pool
    shields: int
    dr: int
    cr: int
    # For an Attack Run: the Point Defence that fires first, and each roll that it may leave.
    flak: Pool = NO_DICE
    runs: tuple[tuple[float, Pool], ...] = ()

    @property
    def chances(self) -> Chances:
        if not self.flak.dice:
            return chances_of(self.pool, self.dr, self.cr, self.shields, self.defensive_fire)
        runs = [
            (share, chances_of(pool, self.dr, self.cr, self.shields)) for share, pool in self.runs
        ]
        hull = sum(share * each.hull for share, each in runs)
        shares = ([share * chance for chance in each.criticals] for share, each in runs)
        criticals = tuple(map(sum, zip_longest(*shares, fillvalue=0.0)))
        return Chances(1 - hull - sum(criticals), hull, criticals)

    @property
    def defences(self) -> str:
        """`Defensive Fire 5 dice at 4+, Shield 2, DR 6, CR 10`"""
        fire = [f"Defensive Fire {self.defensive_fire.label}"] if self.defensive_fire.dice else []
        fire += [f"Point Defence {self.flak.label} first"] if self.flak.dice else []
        shields = [f"Shield {self.shields}"] if self.shields else []
        return ", ".join([*fire, *shields, f"DR {self.dr}", f"CR {self.cr}"])


def attack_odds(attack: Attack, defensive_dice: int = 0) -> Odds:
    why: list[str] = []
    pool, target = attack_pool(attack, why), attack.target
    fire = defensive_pool(defensive_dice, attack) if attack.torpedo else Pool(0)
    shields = shield_dice(target, attack.aspects, attack.projected)
    check_size(pool.dice, fire.dice, shields)
    weapons = "torpedoes" if attack.torpedo else "primaries"
    return Odds(weapons, (), (), pool, tuple(why), fire, shields, *ratings(target, attack.aspects))


def run_odds(flight: Flight, target: Ship, facing: Arc | None = None, projected: int = 0) -> Odds:
    why: list[str] = []
    pool, shields = run_pool(flight, target, why), shield_dice(target, [facing], projected)
    return Odds("torpedoes", (), (), pool, tuple(why), Pool(0), shields, *ratings(target, [facing]))


def _run_through_flak(flight: Flight, defenders: Sequence[Ship], at: Conditions) -> Odds:
    """An Attack Run by whichever Wings get through the defenders' Point Defence."""
    odds, why = run_odds(flight, defenders[0], at.facing), list[str]()
    flak = flak_pool(defenders, flight, why)
    if at.defensive_fire is not None:
        flak, why = flak._replace(dice=at.defensive_fire), []
    arriving: dict[int, float] = defaultdict(float)
    for chance, left, is_driven_off in _after_flak(flak, flight.wings):
        if left and not is_driven_off:
            arriving[left] += chance
    runs = tuple(
        (chance, run_pool(replace(flight, wings=left), defenders[0]))
        for left, chance in arriving.items()
    )
    why += [f"The Flight gets through in {percent(sum(arriving.values()))} of runs"]
    return odds._replace(reasons=(*odds.reasons, *why), flak=flak, runs=runs) if flak.dice else odds


def flak_odds(pool: Pool, wings: int) -> dict[str, float]:
    """The chance of each worst fate of a Flight. It may lose Wings as well as being Driven Off."""
    chances = dict.fromkeys(("Nothing", "Wings lost", "Driven Off", "Destroyed"), 0.0)
    for chance, left, is_driven_off in _after_flak(pool, wings):
        outcome = "Nothing" if left == wings else "Wings lost" if left else "Destroyed"
        chances["Driven Off" if is_driven_off else outcome] += chance
    return chances


def _after_flak(pool: Pool, wings: int) -> Iterator[tuple[float, int, bool]]:
    """Each roll's chance, the Wings that it leaves, and whether it drives them off."""
    check_size(pool.dice)
    miss, hit, six = initial_die(pool)
    for sixes in range(pool.dice + 1):
        rest = pool.dice - sixes
        for hits in range(rest + 1):
            ways = comb(pool.dice, sixes) * comb(rest, hits)
            chance = ways * six**sixes * hit**hits * miss ** (rest - hits)
            yield chance, max(0, wings - sixes), drives_off(wings, hits + sixes, sixes)


def outcomes(chances: Chances) -> dict[str, float]:
    several = sum(chances.criticals[1:])
    one = sum(chances.criticals[:1])
    return {"Nothing": chances.none, "1 HP": chances.hull, "1 critical": one, "2 or more": several}


def check_size(*dice: int) -> None:
    if max(dice) > MOST_DICE:
        raise InputError(f"That is {max(dice):,} dice; odds are worked out for up to {MOST_DICE}.")


def firing_odds(
    attackers: Sequence[Piece], defenders: Sequence[Ship], conditions: Conditions
) -> list[Odds]:
    """Every best linked attack on the first defender, whose mates add their Defensive Fire."""
    flights = [each for each in attackers if isinstance(each, Flight) and each.wing.torpedo]
    ships = [each for each in attackers if isinstance(each, Ship)]
    lines = [_run_through_flak(flight, defenders, conditions) for flight in flights]
    for torpedo in (False, True):
        # Arcs that would read the same share their lines.
        alike: dict[tuple[Odds, ...], list[tuple[Arc, list[Odds]]]] = {}
        for arc in conditions.arcs:
            found = list(_by_band(ships, defenders, arc, torpedo, conditions))
            alike.setdefault(tuple(map(_figures, found)), []).append((arc, found))
        for group in alike.values():
            arcs = tuple(arc for arc, _ in group) if len(group) < len(SECTORS) else ()
            lines += [each._replace(arcs=arcs) for each in group[0][1]]
    return lines


def _figures(odds: Odds) -> Odds:
    return odds._replace(reasons=())


def _by_band(
    ships: Sequence[Ship], defenders: Sequence[Ship], arc: Arc, torpedo: bool, at: Conditions
) -> Iterator[Odds]:
    target = defenders[0]
    fire = pd_pool(defenders) if at.defensive_fire is None else at.defensive_fire
    alike: dict[Odds, Odds] = {}
    for band in at.bands:
        shots = tuple(
            shot._replace(halved=at.halved, impeded=at.impeded, aspect=at.facing)
            for shot in volley(ships, target, arc, band, torpedo)
        )
        if shots:
            odds = attack_odds(Attack(target, shots), fire)
            first = alike.get(_figures(odds), odds)
            alike[_figures(odds)] = first._replace(bands=(*first.bands, band))
    for odds in alike.values():
        yield odds._replace(bands=()) if odds.bands == BANDS else odds


def with_figures(ship: Ship, **figures: int | None) -> Ship:
    """The same ship, undamaged, with those of its stats replaced that are given."""
    given = {name: figure for name, figure in figures.items() if figure is not None}
    return replace(ship, profile=replace(ship.profile, **given), hp=-1)  # type: ignore[arg-type]
