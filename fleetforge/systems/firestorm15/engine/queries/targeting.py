"""Which weapons bear on which targets, and with how many dice (Targeting)."""

from collections.abc import Iterable, Sequence
from math import cos, hypot, radians, sin
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.battle import gap
from fleetforge.systems.firestorm15.engine.core.attacks import Attack, Shot, gun_dice, shot_dice
from fleetforge.systems.firestorm15.engine.core.declaring import gun_problem, target_problem
from fleetforge.systems.firestorm15.engine.core.defences import (
    PD_RANGE,
    pd_dice,
    pd_range,
    shield_dice,
)
from fleetforge.systems.firestorm15.engine.core.firing import barrage_problem
from fleetforge.systems.firestorm15.engine.core.profiles import Gun
from fleetforge.systems.firestorm15.engine.decisions.answers import POINT_DEFENCE
from fleetforge.systems.firestorm15.engine.space.arcs import (
    LONGEST_RANGE,
    Coverage,
    coverage,
    quarter,
    range_band,
)
from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOLERANCE,
    Facing,
    Located,
    built,
    seen_from,
    within,
)
from fleetforge.systems.firestorm15.engine.space.terrain import depth_through, line_of_sight
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State

SPOTTING_REACH = 8
SPHERE_RADIUS = 4
BEYOND_PD = 2 * PD_RANGE + 1  # Between centres, for any ship and any target.
_OPEN = Coverage.OPEN


class Aim(NamedTuple):
    """One weapon that may fire at one target, and the dice that it would roll alone."""

    ship: int
    weapon: int  # A gun's index, or POINT_DEFENCE.
    target: int
    dice: int
    shot: Shot | None = None  # None for Point Defence.
    limited: bool = False  # The target's peg is on the edge of the arc.


def aspect_of(target: Facing, firer: Located) -> Arc | None:
    """The target's arc that a firer lies wholly in."""
    return quarter(*seen_from(target, firer))


def ready_guns(state: State, ship: Model) -> list[Gun]:
    silenced = state.activation.silenced if state.activation else ()
    guns = [gun for gun in ship.profile.guns if not gun_problem(ship, gun)]
    return [gun for gun in guns if (ship.id, gun.index) not in silenced] if silenced else guns


def aims_of(
    state: State,
    ship: Model,
    targets: Iterable[Model] | None = None,
    guns: Sequence[Gun] | None = None,
    at: Facing | None = None,
) -> list[Aim]:
    """Every legal shot of a ship, from where it is or from where it might be (`at`)."""
    guns = (
        ready_guns(state, ship) if guns is None else [g for g in guns if not gun_problem(ship, g)]
    )
    at = at or ship
    x, y, angle = at.x, at.y, radians(at.heading)
    across, along, flip = sin(angle), cos(angle), -1 if ship.belly_up else 1
    spotters = [each for each in state.with_mar("target-resolution") if each.parent == ship.id]
    aims: list[Aim] = []
    for target in state.ships_of(1 - ship.side) if targets is None else targets:
        dx, dy = target.x - x, target.y - y
        if (inches := hypot(dx, dy)) > LONGEST_RANGE + TOLERANCE:
            continue
        band = range_band(inches)
        starboard, ahead = (dx * along - dy * across) * flip, dx * across + dy * along
        sight = None
        for gun in guns:
            fixed = ship.half_length if gun.fixed else 0
            if not (gun.dice[band - 1] and (covered := coverage(gun.arc, starboard, ahead, fixed))):
                continue
            if sight is None:  # What follows is the same for all its weapons, and few bear.
                blocked, partial, impeded = sight = line_of_sight(state.terrain, at, target)
                if blocked or target_problem(ship, target, band):
                    break
                aspect = quarter(*seen_from(target, at))
                spotted = (
                    any(within(e, target, SPOTTING_REACH) for e in spotters) if spotters else False
                )
            limited = covered is not _OPEN
            shot = built(
                Shot, (ship, gun, band, partial or limited, impeded, aspect, spotted, None)
            )
            dice = shot_dice(shot) if partial or limited else gun_dice(ship, gun, band)
            aims.append(built(Aim, (ship.id, gun.index, target.id, dice, shot, limited)))
    return aims


def projected_shield(
    state: State, firers: Sequence[Located], target: Model, aimed: bool = True
) -> int:
    """The best Shield Projector, of either side, whose sphere is fired into or through."""
    best = 0
    for projector in state.with_mar("shield-projector"):
        outside = [each for each in firers if not within(projector, each, SPHERE_RADIUS)]
        if any(
            depth_through(each, target, projector, SPHERE_RADIUS + TOLERANCE) for each in outside
        ):
            aspects = [aspect_of(projector, each) for each in firers] if aimed else []
            best = max(best, shield_dice(projector, aspects))
    return best


def attack_of(state: State, target: Model, shots: Sequence[Shot]) -> Attack:
    firers = [state.ship[shot.ship.id] for shot in shots]
    return Attack(target, tuple(shots), projected_shield(state, firers, target))


def in_pd_range(state: State, ship: Model, target: Placed) -> bool:
    """Bigger Batteries reach further, with Clear sight."""
    inches = gap(ship, target) - TOLERANCE
    if inches <= PD_RANGE:
        return True
    return inches <= pd_range(ship) and line_of_sight(state.terrain, ship, target).clear


def guards_of(state: State, target: Model) -> list[Model]:
    """The ships whose Point Defence covers a boarded ship, itself included."""
    return [each for each in state.ships_of(target.side) if in_pd_range(state, each, target)]


def has_pd_attack(state: State, piece: Placed) -> bool:
    active = state.active
    return piece.id not in active.pd_spent and piece.id not in active.idle and pd_dice(piece) > 0


def pd_aims(state: State, ships: Iterable[Model], targets: Sequence[Placed]) -> list[Aim]:
    """Point Defence that can attack these Flights or, with a Barrage, these ships."""
    return [
        Aim(ship.id, POINT_DEFENCE, target.id, pd_dice(ship))
        for ship in ships
        for target in targets
        if hypot(ship.x - target.x, ship.y - target.y) < BEYOND_PD
        and in_pd_range(state, ship, target)
        and has_pd_attack(state, ship)
        and not (isinstance(target, Model) and barrage_problem([ship], target))
    ]
