"""The exact chances of an attack, from the very pools and ratings that resolve it. Cached."""

from functools import lru_cache
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.dice.distributions import net_hits
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.attacks import Attack, attack_pool, run_pool
from fleetforge.systems.firestorm15.engine.core.criticals import harm
from fleetforge.systems.firestorm15.engine.core.defences import defensive_pool, ratings, shield_dice
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Ship

NO_DICE = Pool(0)


class Chances(NamedTuple):
    """What one attack does. `none`, `hull` and `critical` add up to 1."""

    none: float
    hull: float  # One plain Hull Point.
    criticals: tuple[float, ...]  # Exactly one, exactly two...

    @property
    def critical(self) -> float:
        return sum(self.criticals)


@lru_cache(maxsize=16384)
def chances_of(pool: Pool, dr: int, cr: int, shields: int = 0, fire: Pool = NO_DICE) -> Chances:
    """For a pool against ratings, shield dice and Defensive Fire."""
    cancelling = [each for each in (fire, Pool(shields)) if each.dice]
    left = net_hits(pool, *cancelling)
    plain, criticals = [0.0, 0.0], [0.0] * ((len(left) - 1) // cr)
    for hits, chance in enumerate(left):
        hull, count = harm(hits, dr, cr)
        if count:
            criticals[count - 1] += chance
        else:
            plain[hull] += chance
    return Chances(plain[0], plain[1], tuple(criticals))


def attack_chances(attack: Attack, defensive_dice: int = 0) -> Chances:
    """`defensive_dice` count only against torpedoes."""
    target, aspects = attack.target, attack.aspects
    fire = defensive_pool(defensive_dice, attack) if defensive_dice and attack.torpedo else NO_DICE
    shields = shield_dice(target, aspects, attack.projected)
    return chances_of(attack_pool(attack), *ratings(target, aspects), shields, fire)


def run_chances(
    flight: Flight, target: Ship, aspect: Arc | None = None, projected: int = 0
) -> Chances:
    shields = shield_dice(target, [aspect], projected)
    return chances_of(run_pool(flight, target), *ratings(target, [aspect]), shields)
