"""Which attacks may be declared. Each check gives the rule that is broken, or None."""

from collections.abc import Container, Iterable, Iterator, Sequence

from fleetforge.systems.firestorm15.catalogue.cards import Arc, WeaponKind
from fleetforge.systems.firestorm15.engine.core.attacks import (
    LONG_RANGE,
    Attack,
    Shot,
    attack_dice,
    best_focus,
    gun_dice,
)
from fleetforge.systems.firestorm15.engine.core.pieces import Effect, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import BANDS, Gun


def gun_problem(ship: Ship, gun: Gun) -> str | None:
    if not ship.in_play:
        return f"{ship.name} is not on the board."
    if ship.shunting:
        return f"{ship.name} is entering Fold Space and cannot fire."
    if ship.profile.escort and ship.parent is None:
        return f"{ship.name} is an escort with no Parent, so it has only Point Defence."
    if gun.torpedo and ship.effects and Effect.SECONDARY_OFFLINE in ship.effects:
        return f"{ship.name} has Secondary Systems Offline and cannot fire torpedoes."
    return None


def shot_problem(shot: Shot, target: Ship) -> str | None:
    if problem := gun_problem(shot.ship, shot.gun):
        return problem
    if problem := target_problem(shot.ship, target, shot.band):
        return problem
    if shot.band not in BANDS or not shot.gun.dice[shot.band - 1]:
        return f"{shot.ship.name}'s {shot.gun.name} has no dice in band {shot.band}."
    return None


def target_problem(ship: Ship, target: Ship, band: int) -> str | None:
    if target.side == ship.side or not target.in_play:
        return f"{target.name} is not an enemy on the board."
    if band >= LONG_RANGE and target.cut_engines and "hidden-killer" in target.profile.mars:
        return f"{target.name} is a Hidden Killer with engines cut: no shots in bands 3 and 4."
    return None


def scatters(shot: Shot) -> bool:
    return shot.band == 1 and "scatter-cannon" in shot.gun.mars


def link_problem(shots: Sequence[Shot]) -> str | None:
    for place, shot in enumerate(shots):
        for other in shots[:place]:
            if problem := _pair_problem(other, shot):
                return problem
    return None


def _pair_problem(one: Shot, other: Shot) -> str | None:
    if one.gun.torpedo != other.gun.torpedo:
        return "Torpedoes link only with other torpedoes."
    if problem := _lone_problem(one) or _lone_problem(other):
        return problem
    if one.ship is other.ship:
        if one.gun is other.gun:
            return f"{one.ship.name}'s {one.gun.name} fires only once in an activation."
        if _plain_broadside(one.gun) and _plain_broadside(other.gun):
            return f"{one.ship.name} cannot link two of its own Broadsides."
    elif one.ship.squadron != other.ship.squadron:
        return "Only ships of one squadron can link their fire."
    elif one.ship.profile.escort != other.ship.profile.escort:
        return "An escort links its weapons only with other escorts."
    return None


def _lone_problem(shot: Shot) -> str | None:
    """Why a shot can link with nothing at all."""
    if not shot.ship.commanded:
        return f"{shot.ship.name} is Out of Command and cannot link its fire."
    if shot.share is not None:
        return "A weapon cannot both link and split its fire."
    if scatters(shot):
        return "A Scatter Cannon cannot link or split in band 1."
    return None


def _plain_broadside(gun: Gun) -> bool:
    return gun.kind is WeaponKind.BROADSIDE and "firing-solution" not in gun.mars


def linkable(shots: Iterable[Shot]) -> tuple[Shot, ...]:
    """The legal attack with the most dice that some shots at one target can make, focus first."""
    links: list[list[Shot]] = []
    for shot in best_focus(shots):
        for link in links:
            if not any(_pair_problem(each, shot) for each in link):
                link.append(shot)
                break
        else:
            links.append([shot])
    if len(links) == 1:
        return tuple(links[0])
    return max(map(tuple, links), key=attack_dice, default=())


def volley(
    ships: Iterable[Ship],
    target: Ship,
    sector: Arc,
    band: int,
    torpedo: bool = False,
    fired: Container[tuple[int, int]] = (),
) -> tuple[Shot, ...]:
    """The best attack by ships that all have the target in the same arc and band.

    `fired` has the ship's id and the gun's index for each weapon that is spent.
    """
    guns = [(ship, gun) for ship in ships for gun in ship.profile.guns if gun.torpedo == torpedo]
    guns = [(ship, gun) for ship, gun in guns if (ship.id, gun.index) not in fired]
    shots = [Shot(ship, gun, band) for ship, gun in guns if gun.bears_to(sector)]
    return linkable(shot for shot in shots if not shot_problem(shot, target))


def declaration_problem(attacks: Sequence[Attack]) -> str | None:
    """The first fault in all that a squadron declares in one activation."""
    return next(filter(None, _declaration_problems(attacks)), None)


def _declaration_problems(attacks: Sequence[Attack]) -> Iterator[str | None]:
    uses: dict[tuple[int, int], list[tuple[Shot, Ship]]] = {}
    for attack in attacks:
        if not attack.shots:
            yield "An attack needs at least one weapon."
        for shot in attack.shots:
            yield shot_problem(shot, attack.target)
            uses.setdefault((shot.ship.id, shot.gun.index), []).append((shot, attack.target))
        yield link_problem(attack.shots)
    for fired in uses.values():
        if len(fired) > 1 or fired[0][0].share is not None:
            yield _split_problem(fired)
    for attack in attacks:
        yield _own_weapons_first(attack, attacks)


def _split_problem(fired: list[tuple[Shot, Ship]]) -> str | None:
    first = fired[0][0]
    weapon = f"{first.ship.name}'s {first.gun.name}"
    shares = [shot.share for shot, _ in fired if shot.share is not None]
    if len(shares) < len(fired):
        return f"{weapon} fires only once in an activation."
    if len({target.id for _, target in fired}) < max(2, len(fired)):
        return f"{weapon} can split its fire only between different targets."
    if any(shot.band != first.band for shot, _ in fired):
        return f"{weapon} can split its fire only within one Range Band."
    if scatters(first):
        return "A Scatter Cannon cannot link or split in band 1."
    dice = gun_dice(first.ship, first.gun, first.band)
    if min(shares) < 1 or sum(shares) != dice:
        return f"{weapon} must split exactly its {dice} dice, at least one to each target."
    return None


def _own_weapons_first(attack: Attack, attacks: Sequence[Attack]) -> str | None:
    others = [each for each in attacks if each.target is attack.target and each is not attack]
    if not others or all(shot.ship is attack.shots[0].ship for shot in attack.shots):
        return None
    for other in others:
        for apart in other.shots:
            own = [shot for shot in attack.shots if shot.ship is apart.ship]
            if own and not link_problem([*own, apart]):
                return f"{apart.ship.name} must link its own weapons before linking with others."
    return None
