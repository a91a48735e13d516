"""How many dice an attack rolls and what they need (Attack Dice, Firing Options, To Hit)."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.dice.pools import Pool, needing
from fleetforge.systems.firestorm15.engine.core.pieces import Boost, Effect, Flight, Piece, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import Gun

Why: TypeAlias = list[str] | None
"""A list to which each step that changes the roll adds its reason; None when nobody asks."""

LONG_RANGE = 3  # The first band in which Stealth Systems and Hidden Killer work.
_MOST_PACK_DICE = 2


class Shot(NamedTuple):
    """One weapon bearing on one target, with what the board says about the line between them."""

    ship: Ship
    gun: Gun
    band: int
    halved: bool = False  # A Limited arc, Partially Blocked sight, or both.
    impeded: bool = False  # By terrain; a cloak is read from the target.
    aspect: Arc | None = None  # The target's arc that the firer lies wholly in.
    spotted: bool = False  # An escort with Target Resolution is near the target.
    share: int | None = None  # Its part of `gun_dice`, under Split Fire.


class Attack(NamedTuple):
    """One roll against one ship. The first shot is the focus; the rest are linked to it."""

    target: Ship
    shots: tuple[Shot, ...]
    projected: int = 0  # The best Shield Projector on the line of fire.

    @property
    def torpedo(self) -> bool:
        return self.shots[0].gun.torpedo

    @property
    def aspects(self) -> list[Arc | None]:
        return [shot.aspect for shot in self.shots]


def half(dice: int) -> int:
    """Rounded down, but never to nothing."""
    return dice // 2 or dice


def gun_dice(ship: Ship, gun: Gun, band: int, why: Why = None) -> int:
    """A weapon's dice in its ship's present state, with a clear shot."""
    dice = gun.dice[band - 1]
    if why is not None:
        why.append(f"{dice} in band {band}")
    if gun.torpedo or not dice:
        return dice
    if ship.cloaked:
        dice = _step(half(dice), "own cloak", why)
    if ship.energy_to is not None:
        change = 2 if ship.energy_to == gun.index else -1
        dice = _step(max(1, dice + change), "Energy Transfer", why)
    if damage := ship.damage:
        dice = _step(max(1, dice - damage), "damage", why)
    if ship.effects and Effect.WEAPON_DAMAGE in ship.effects:
        dice = _step(half(dice), "Weapon Damage", why)
    return dice


def shot_dice(shot: Shot, why: Why = None) -> int:
    """A weapon's dice against this target, before any linking."""
    dice = gun_dice(shot.ship, shot.gun, shot.band, why)
    if shot.share is not None:
        dice = _step(shot.share, "Split Fire", why)
    return _step(half(dice), "arc or sight", why) if shot.halved else dice


def _step(dice: int, reason: str, why: Why) -> int:
    if why is not None:
        why.append(f"{reason} {dice}")
    return dice


def best_focus(shots: Iterable[Shot]) -> tuple[Shot, ...]:
    """The shots in the order that rolls the most dice."""
    return tuple(sorted(shots, key=shot_dice, reverse=True))


def attack_dice(shots: tuple[Shot, ...], why: Why = None) -> int:
    dice = 0
    for place, shot in enumerate(shots):
        steps: Why = None if why is None else []
        own = shot_dice(shot, steps)
        dice += _step(half(own), "linked", steps) if place else own
        if why is not None:
            why.append(f"{shot.ship.name}, {shot.gun.name}: {', '.join(steps or ())}")
    if len(shots) > 1:
        dice += _bonus(_pack_hunters(shots), "dice for Pack Hunters", why)
    focus = shots[0]
    if focus.ship.boosts and focus.share is None:
        dice = _boosted(dice, focus.ship, why)
    return dice


def _pack_hunters(shots: tuple[Shot, ...]) -> int:
    pack = {shot.ship.id for shot in shots if "pack-hunters" in shot.gun.mars}
    return min(max(0, len(pack) - 1), _MOST_PACK_DICE)


def _boosted(dice: int, firer: Piece, why: Why) -> int:
    more = _bonus(firer.boosts.get(Boost.ATTACK_DICE, 0), "dice for a Game Card", why)
    return max(1, dice + more) if dice else 0


def _bonus(amount: int, reason: str, why: Why) -> int:
    if amount and why is not None:
        why.append(f"{amount:+} {reason}")
    return amount


def attack_pool(attack: Attack, why: Why = None) -> Pool:
    target, shots, _ = attack
    focus = shots[0].ship
    dice = attack_dice(shots, why)
    capital = impeded = far = False
    spotted = True
    for shot in shots:  # The worst case among the weapons counts for all.
        capital |= shot.ship.profile.capital
        impeded |= shot.impeded
        far |= shot.band >= LONG_RANGE
        spotted &= shot.spotted
    cloaked = target.cloaked and not shots[0].gun.torpedo
    base = _base_number(target, capital, impeded, cloaked, why)
    bonus = to_hit_bonus(target, focus, why) + _bonus(spotted, "to hit for Target Resolution", why)
    stealthy = far and "stealth-systems" in target.profile.mars
    if stealthy and why is not None:
        why.append("Hits are re-rolled for Stealth Systems")
    return Pool(dice, needing(base, bonus), True, stealthy, _rerolls_misses(focus, why))


def run_pool(flight: Flight, target: Ship, why: Why = None) -> Pool:
    """A Flight's torpedoes, fired in contact."""
    dice = flight.wings * flight.wing.torpedo
    if why is not None:
        why.append(f"{flight.name}: {flight.wings} x {flight.wing.torpedo} dice")
    dice = _boosted(dice, flight, why)
    base = _base_number(target, False, False, False, why)
    need = needing(base, to_hit_bonus(target, flight, why))
    return Pool(dice, need, reroll_misses=_rerolls_misses(flight, why))


def _base_number(target: Ship, capital: bool, impeded: bool, cloaked: bool, why: Why) -> int:
    if "elusive-target" in target.profile.mars:
        need, reason = 6 if capital else 5, "Elusive Target"
    elif capital and target.profile.size is Size.SMALL:
        need, reason = 5, "a Capital ship firing at a Small one"
    elif cloaked or impeded:
        need, reason = 5, "the target's cloak" if cloaked else "Impeded sight"
    else:
        return 4
    if why is not None:
        why.append(f"Needs {need} for {reason}")
    return need


def to_hit_bonus(target: Piece, firer: Piece | None = None, why: Why = None) -> int:
    """The modifiers that any attack takes, whatever fires it."""
    bonus = 0
    if isinstance(target, Ship) and "large-mass" in target.profile.mars:
        bonus += _bonus(1, "to hit for Large Mass", why)
    if target.boosts:
        bonus += _bonus(-target.boosts.get(Boost.EVASION, 0), "to hit for a Game Card", why)
    if firer is not None and firer.boosts:
        bonus += _bonus(firer.boosts.get(Boost.TO_HIT, 0), "to hit for a Game Card", why)
    return bonus


def _rerolls_misses(firer: Piece, why: Why) -> bool:
    rerolls = bool(firer.boosts.get(Boost.REROLL_MISSES))
    if rerolls and why is not None:
        why.append("Misses are re-rolled for a Game Card")
    return rerolls
