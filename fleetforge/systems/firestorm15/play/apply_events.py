"""Events acted out on a copy of the table, without any rule."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.space.terrain import Terrain, TerrainKind
from fleetforge.systems.firestorm15.engine.state import Mine, Model, State


def copy_of(state: State) -> State:
    """A table whose pieces can be moved about without touching the game."""
    active = state.activation
    return replace(
        state,
        ships=[copy(each) for each in state.ships],
        flights=[copy(each) for each in state.flights],
        mines=[copy(each) for each in state.mines],
        sides=[copy(each) for each in state.sides],
        terrain=list(state.terrain),
        activation=active and replace(active, moved=list(active.moved)),
    )


def put(state: State, piece_id: int, at: Sequence[float]) -> None:
    piece = state.piece[piece_id]
    piece.x, piece.y = float(at[0]), float(at[1])
    if isinstance(piece, Model) and len(at) > 2:
        piece.heading = float(at[2])


def apply_event(event: Event, state: State) -> None:
    """Change a copy of the table as far as an event shows on the board."""
    match event["kind"]:
        case "move":
            put(state, event["piece"], event["trail"][-1])
        case "placed":
            put(state, event["piece"], event["at"])
            if ship := state.ship.get(event["piece"]):
                ship.reserve, ship.waiting = False, None
            else:
                state.flight[event["piece"]].carrier = None
        case "landed":
            state.flight[event["piece"]].carrier = event["carrier"]
        case "lost":
            state.piece[event["piece"]].lost = event["how"]
        case "hull":
            state.ship[event["piece"]].hp = int(event["left"])
        case "wings":
            state.flight[event["piece"]].wings = int(event["left"])
        case "turn":
            state.turn = int(event["turn"])
        case _:
            _change_scenery(event, state)


def _change_scenery(event: Event, state: State) -> None:
    match event["kind"]:
        case "mine":
            layer, (x, y) = state.ship[event["piece"]], map(float, event["at"][:2])
            state.mines.append(Mine(event["mine"], layer.side, layer.id, event["dice"], x, y))
        case "explosion" | "mine-swallowed":
            state.mines = [each for each in state.mines if each.id != event.get("mine")]
        case "terrain":
            kind, *place = event["terrain"]
            state.terrain.append(Terrain(TerrainKind(kind), *map(float, place)))
