"""What is drawn over the table: selections, paths, lines of fire and notes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.space.geometry import Area, Located, Stand
from fleetforge.systems.firestorm15.engine.state import Model
from fleetforge.tui.firestorm15.game.board.inks import Colour, Ink


class LineMark(NamedTuple):
    points: Sequence[Located]
    ink: Ink
    every: int = 1  # Dots from one to the next.


class Ring(NamedTuple):
    centre: Located
    radius: float
    ink: Ink
    every: int = 2


class Ghost(NamedTuple):
    """A piece where it would be. Without a piece, it is a cross."""

    piece: int | None
    at: Stand
    colour: Colour


class Note(NamedTuple):
    at: Located
    text: str
    colour: Colour


@dataclass(slots=True)
class Marks:
    chosen: Sequence[int] = ()
    targets: Sequence[int] = ()
    lines: list[LineMark] = field(default_factory=list)
    rings: list[Ring] = field(default_factory=list)
    ghosts: list[Ghost] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    zone: Area | None = None
    arcs: Model | None = None  # Perhaps a copy, standing where the ship would.
