"""A Battle Shunt: its dice, its direction, and the heading on which the ship reappears."""

from rich.text import Text

from fleetforge.systems.firestorm15.engine.decisions.answers import BattleShunt, Course
from fleetforge.systems.firestorm15.engine.queries.courses import SHUNT_DICE
from fleetforge.systems.firestorm15.engine.space.geometry import (
    Point,
    Stand,
    bearing,
    distance,
    shifted,
)
from fleetforge.systems.firestorm15.engine.state import Model
from fleetforge.tui.common.look import QUIET, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import Ghost, LineMark, Marks
from fleetforge.tui.firestorm15.game.tools.tool import Key, Outcome, Reply, Tool, key, pair

_TURN = 15
_AVERAGE_DIE = 3.5


class Shunting(Tool):
    title = "Battle Shunt"

    def __init__(self, back: Tool, ship: Model) -> None:
        super().__init__(back.state)
        self.back, self.ship = back, ship
        self.dice, self.direction, self.heading = SHUNT_DICE[1], ship.heading, ship.heading

    def controls(self) -> list[Key]:
        jump = BattleShunt(self.dice, self.direction % 360, self.heading % 360)
        return [
            key("enter", "jump", lambda: Reply(Course(self.ship.id, battle_shunt=jump))),
            pair("←→", "direction", "left", "right", self._aim),
            pair("↑↓", "dice", "down", "up", lambda by: self._roll(self.dice + by)),
            pair(", .", "heading", "comma", "full_stop", self._face),
            key("escape", "back", lambda: self.back),
        ]

    def _aim(self, by: int) -> None:
        self.direction += by * _TURN

    def _face(self, by: int) -> None:
        self.heading += by * _TURN

    def _roll(self, dice: int) -> None:
        self.dice = min(SHUNT_DICE[-1], max(SHUNT_DICE[0], dice))

    def click(self, at: Point, piece: int | None) -> Outcome:
        self.direction = bearing(self.ship, at)
        self._roll(round(distance(self.ship, at) / _AVERAGE_DIE))
        return None

    def head(self) -> list[Text]:
        return [
            line(f'{self.dice}D6: {self.dice}" to {6 * self.dice}"', "bold"),
            line("The line shows where it may end, and the ship an average roll.", QUIET),
        ]

    def marks(self) -> Marks:
        near, likely, far = (
            shifted(self.ship, self.direction, self.dice * face) for face in (1, _AVERAGE_DIE, 6)
        )
        ink = inks.PATH if self.state.board.holds(far, 1) else inks.RISKY
        ghost = Ghost(self.ship.id, Stand(*likely, self.heading), ink.colour)
        return Marks([self.ship.id], lines=[LineMark([near, far], ink, 2)], ghosts=[ghost])
