"""Elements, who is Out of Command, and the other conditions that follow from positions."""

from collections.abc import Sequence
from math import hypot

from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.defences import shares_cloak
from fleetforge.systems.firestorm15.engine.decisions.choices import CommandedElement, choose
from fleetforge.systems.firestorm15.engine.space.geometry import TOLERANCE, within
from fleetforge.systems.firestorm15.engine.space.terrain import in_asteroids
from fleetforge.systems.firestorm15.engine.state import Model, Squadron, State

NETWORK_REACH = 4


def in_command_distance(a: Model, b: Model) -> bool:
    reach = a.command_distance if a.command_distance > b.command_distance else b.command_distance
    return hypot(a.x - b.x, a.y - b.y) <= reach + TOLERANCE


def elements(ships: Sequence[Model]) -> list[list[Model]]:
    """Groups joined by Command Distance. An attached escort measures only to its Parent."""
    if len(ships) == 1:
        return [list(ships)]
    left = [each for each in ships if each.parent is None]
    escorts = [each for each in ships if each.parent is not None]
    groups = []
    while left:
        group = [left.pop(0)]
        for ship in group:
            if not left:
                break
            if near := [each for each in left if in_command_distance(ship, each)]:
                group += near
                left = [each for each in left if each not in near]
        groups.append(group)
    for escort in escorts:
        for group in groups:
            if any(
                each.id == escort.parent and in_command_distance(each, escort) for each in group
            ):
                group.append(escort)
                break
        else:
            groups.append([escort])
    return groups


def possible_elements(state: State, squadron: Squadron) -> list[list[Model]]:
    """Those that may be the Commanded Element, the nearest to the last one first."""
    ships = state.members(squadron.id)
    groups = elements(ships)
    if len(groups) < 2:
        return groups
    if parent := next((each.parent for each in ships if each.parent is not None), None):
        return [group for group in groups if state.ship[parent] in group]
    return sorted(groups, key=lambda group: (-_kept(squadron, group), -len(group)))


def _kept(squadron: Squadron, group: Sequence[Model]) -> int:
    return sum(each.id in squadron.element for each in group)


def declare_element(state: State, squadron: Squadron, after_moving: bool = False) -> Steps[None]:
    """The owner names the Commanded Element; after moving, only among its equal largest parts."""
    groups = possible_elements(state, squadron)
    if after_moving:
        groups = [each for each in groups if _kept(squadron, each) == _kept(squadron, groups[0])]
    if options := [[each.id for each in group] for group in groups]:
        element = yield from choose(CommandedElement(squadron.side, options, squadron.id))
        squadron.element = list(element)
    if len(options) > 1:
        refresh(state, squadron.id)


def refresh(state: State, squadron_id: int) -> None:
    """Bring up to date what the combat rules read off a squadron's ships."""
    ships = state.members(squadron_id)
    groups = possible_elements(state, state.squadron[squadron_id]) if len(ships) > 1 else [ships]
    if len(ships) == 1:  # A squadron of one model is never Out of Command.
        ships[0].jammed = False
    for ship in ships:
        ship.out_of_command = not groups or ship not in groups[0]
        ship.in_asteroids = bool(state.terrain) and in_asteroids(state.terrain, ship)
        ship.cloak_shared = "systems-network" in ship.profile.mars and any(
            shares_cloak(each, ship) and within(each, ship, NETWORK_REACH) for each in ships
        )


def release_escorts(state: State, parent: Model) -> None:
    """A Lost Parent's escorts become a squadron of their own."""
    old = state.squadron[parent.squadron]
    escorts = [state.ship[each] for each in old.members if state.ship[each].parent == parent.id]
    for escort in escorts:
        escort.parent = None
    if survivors := [each for each in escorts if each.lost is None]:
        new = Squadron(state.new_id(), old.side, f"{parent.name}'s escorts", [])
        state.squadrons.append(new)
        state.squadron[new.id] = new
        transfer(state, survivors, new)


def transfer(state: State, ships: Sequence[Model], to: Squadron) -> None:
    for ship in ships:
        state.squadron[ship.squadron].members.remove(ship.id)
        to.members.append(ship.id)
        ship.squadron = to.id
    refresh(state, to.id)
