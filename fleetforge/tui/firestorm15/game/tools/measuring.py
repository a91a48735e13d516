"""The ruler: the distance, Range Band and arc from one piece or point to another."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from fleetforge.systems.firestorm15.engine.core.profiles import BANDS
from fleetforge.systems.firestorm15.engine.queries.targeting import aspect_of
from fleetforge.systems.firestorm15.engine.space.arcs import range_band
from fleetforge.systems.firestorm15.engine.space.geometry import (
    Located,
    Point,
    Stand,
    distance,
    shifted,
)
from fleetforge.systems.firestorm15.engine.space.terrain import line_of_sight
from fleetforge.systems.firestorm15.engine.state import Model, Token
from fleetforge.tui.common.look import QUIET, WARN, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import Ghost, LineMark, Marks, Note
from fleetforge.tui.firestorm15.game.tools.tool import Key, Outcome, Tool, arrows, inches, key, pair


class Measuring(Tool):
    """It opens between the piece in question, where its move would end, and the nearest foe."""

    title = "Ruler"

    def __init__(self, back: Tool, piece: int | None) -> None:
        super().__init__(back.standing())
        self.back = back
        first = next(iter(self.pieces_of([piece or 0, *back.marks().chosen])), None)
        self.start: Located = first or self.state.board.centre
        self.pieces = sorted(
            self.pieces_of(list(self.state.piece)),
            key=lambda each: (
                bool(first and each.side == first.side),
                isinstance(each, Token),
                distance(self.start, each),
            ),
        )
        self.end: Located = next(iter(self.pieces), self.start)

    def controls(self) -> list[Key]:
        return [
            Key("esc", "back", dict.fromkeys(("escape", "enter"), lambda: self.back)),
            arrows("or click: its end", self._nudge),
            pair("tab", "next piece", "shift+tab", "tab", self._next),
            key("space", "measure from there", self._swap),
        ]

    def _nudge(self, way: float) -> None:
        self.end = self.state.board.nearest(shifted(self.end, way + self.up, 1), 0)

    def _next(self, by: int) -> None:
        if self.pieces:
            self.cursor = (self.cursor + by) % len(self.pieces)
            self.end = self.pieces[self.cursor]

    def _swap(self) -> None:
        self.start, self.end = self.end, self.start

    def click(self, at: Point, piece: int | None) -> Outcome:
        self.end = self.state.piece.get(piece or 0, at)
        return None

    def head(self) -> list[Text]:
        start, end = self.start, self.end
        band = range_band(length := distance(start, end))
        reach = f"Range Band {band}" if band in BANDS else "out of range"
        lines = [Text.assemble((inches(length), "bold"), f"  {reach}")]
        lines.append(line(f"From {_name(start)} to {_name(end)}.", QUIET))
        for ship, other in ((start, end), (end, start)):
            if isinstance(ship, Model) and length:
                arc = aspect_of(ship, other)
                where = f"{arc.title()} arc" if arc else "On the edge of two arcs"
                lines.append(line(f"{where} of {ship.name}."))
        blocked, partial, impeded = line_of_sight(self.state.terrain, start, end)
        if blocked or partial or impeded:
            lines.append(line(f"Terrain {'blocks' if blocked else 'hinders'} sight.", WARN))
        return lines

    def marks(self) -> Marks:
        start, end, under = self.start, self.end, self.back.marks()
        crosses = [
            Ghost(None, Stand(*each, 0), inks.GOLD) for each in (start, end) if type(each) is Point
        ]
        return replace(
            under,
            targets=(),
            lines=[LineMark([start, end], inks.BEAM)],
            ghosts=[*under.ghosts, *crosses],
            notes=[Note(end, inches(distance(start, end)), inks.GOLD)],
            arcs=start if isinstance(start, Model) else None,
        )

    def subject(self) -> int | None:
        return self.end.id if isinstance(self.end, Model | Token) else self.back.subject()

    def interest(self) -> Sequence[Located]:
        return [self.end, self.start]


def _name(at: Located) -> str:
    return at.name if isinstance(at, Model | Token) else "the cross"
