"""Moving a squadron: one ship is steered, and the rest follow or wait their turn."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from fleetforge.systems.firestorm15.engine.core.decisions import Answer
from fleetforge.systems.firestorm15.engine.decisions.answers import Course, Declaration
from fleetforge.systems.firestorm15.engine.decisions.attacking import DeclareFire
from fleetforge.systems.firestorm15.engine.decisions.moving import Move
from fleetforge.systems.firestorm15.engine.queries.courses import (
    course_toward,
    may_battle_shunt,
    may_declare,
)
from fleetforge.systems.firestorm15.engine.queries.navigation import helm_of
from fleetforge.systems.firestorm15.engine.queries.targeting import aims_of
from fleetforge.systems.firestorm15.engine.space.geometry import Located, Point, distance
from fleetforge.systems.firestorm15.engine.space.paths import end_of, length
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.course_editor import CourseEditor, swung
from fleetforge.systems.firestorm15.play.formation import manoeuvre, yet_to_move
from fleetforge.tui.common.glyphs import terminal_has_unicode
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import Marks, Note
from fleetforge.tui.firestorm15.game.tools.attacks import COLUMNS, lie_of, odds_of
from fleetforge.tui.firestorm15.game.tools.courses import mark_paths, warnings
from fleetforge.tui.firestorm15.game.tools.shunting import Shunting
from fleetforge.tui.firestorm15.game.tools.tool import (
    Handler,
    Key,
    Menu,
    Outcome,
    Reply,
    Tool,
    ToolRow,
    inches,
    key,
    pair,
)
from fleetforge.tui.firestorm15.game.words import DECLARATIONS

_TURN, _FINE_TURN = 15, 3
_MINE = "Place a mine myself"
_IN_PASSING = ("drop-mine", "mine-launcher", "point-defence")


class Steering(Tool):
    """It opens on the computer's advice, so that Enter alone makes a fair move."""

    def __init__(self, state: State, decision: Move, advice: Answer, together: bool = True) -> None:
        super().__init__(state)
        self.decision, self.together = decision, together
        self.cursor = -1  # Its rows are only to be read.
        self.asks_mines = False
        self.ordered: tuple[Declaration, ...] = ()  # By the player, as against by advice.
        self._advice = decision.read(advice)
        self._take(self._advice)

    def _take(self, course: Course) -> None:
        self.ship = self.state.ship[course.ship]
        self.title = f"Move {self.ship.name}"
        self.course_editor, self.declared = (
            CourseEditor(helm_of(self.state, self.ship), course.path),
            course.declare,
        )
        self._update()

    def _update(self) -> None:
        declared, course_editor = self.declared, self.course_editor
        path = (
            ()
            if "do-nothing" in declared
            else course_editor.drawn
            if "pause" in declared
            else course_editor.path
        )
        self.course = Course(self.ship.id, path, declared)
        self.others = [each for each in yet_to_move(self.decision) if each != self.ship.id]
        following = self.others if self.together and "pause" not in declared else []
        self.plan = manoeuvre(self.decision, self.course, following)
        after = self.plan.after
        ships = [after.ship[each.course.ship] for each in self.plan.legs]
        aims = [aim for ship in ships for aim in aims_of(after, ship)]
        self.fire = DeclareFire(self.ship.side, after, [] if "do-nothing" in declared else aims)
        self.volleys, self.warned = self.fire.default, False

    def _steer(self, change: Callable[[], None]) -> None:
        change()
        if self.course_editor.helm.most or self.course_editor.leg:
            self.declared = tuple(
                e for e in self.ordered if e not in ("do-nothing", "start-engines")
            )
            self.ordered = self.declared
        self._update()

    def controls(self) -> list[Key]:
        course_editor = self.course_editor

        def steering(change: Callable[[], None]) -> Handler:
            return partial(self._steer, change)

        keys = [
            key("enter", "move", self._confirm),
            pair("←→", "turn", "left", "right", partial(self._turn, _TURN)),
            pair("↑↓", "speed", "down", "up", self._throttle),
            pair(", .", "", "comma", "full_stop", partial(self._turn, _FINE_TURN)),
        ]
        if self.others:
            keys.append(key("f", "singly" if self.together else "together", self._regroup))
        return [
            *keys,
            key("o", "orders", self._orders),
            pair("tab", "ship" * (len(self.decision.ships) > 1), "shift+tab", "tab", self._next),
            key(
                "t",
                "turn first" if course_editor.late else "turn last",
                steering(course_editor.switch_timing),
            ),
            key("s", "straight", steering(course_editor.straighten)),
            key("w", "waypoint", steering(course_editor.fix)),
            key("escape", "start again", self._reset),
        ]

    def _turn(self, degrees: float, by: int) -> None:
        self._steer(partial(self.course_editor.turn, by * degrees))

    def _throttle(self, by: int) -> None:
        self._steer(partial(self.course_editor.throttle, by))

    def _regroup(self) -> None:
        self.together = not self.together
        self._update()

    def _reset(self) -> None:
        self.ordered = ()
        self._take(self._advice)

    def _next(self, by: int) -> None:
        ships = list(self.decision.ships)
        self._lead_with(ships[(ships.index(self.ship.id) + by) % len(ships)])

    def _lead_with(self, ship: int) -> None:
        planned = next((each.course for each in self.plan.legs if each.course.ship == ship), None)
        self._take(planned or course_toward(self.state, self.state.ship[ship]))

    def click(self, at: Point, piece: int | None) -> Outcome:
        if piece is not None and piece in self.decision.ships:
            self._lead_with(piece)
            return None
        self._steer(partial(self.course_editor.make_for, self.state, self.ship, at))
        return None

    def click_row(self, row: int) -> Outcome:
        return None

    def _confirm(self) -> Outcome:
        """An illegal move is mended and shown; a fatal one needs a second Enter."""
        if self.plan.problem:
            self.ordered = ()
            self._take(course_toward(self.state, self.ship, end_of(self.ship, self.course.path)))
            return None
        if self.plan.fatal and not self.warned:
            self.warned = True
            return None
        first, *rest = (each.course for each in self.plan.legs)
        asked = _IN_PASSING if "pause" in self.declared else _IN_PASSING[: 2 * self.asks_mines]
        return Reply(first, rest, asked)

    def _orders(self) -> Outcome:
        entries: list[tuple[str, str, Handler]] = []
        for each in may_declare(self.state, self.ship):
            label, meaning = DECLARATIONS[each]
            label = f"Cancel: {label}" if each in self.declared else label
            entries.append((label, meaning, partial(self._declare, each)))
        if self.ship.can_drop_mines:
            label = f"Cancel: {_MINE}" if self.asks_mines else _MINE
            entries.insert(0, (label, "You are asked before the move and after.", self._ask_mines))
        if may_battle_shunt(self.state, self.ship):
            jump = partial(Shunting, self, self.ship)
            entries.append(("Battle Shunt", "Jump 2D6 to 8D6 inches instead of moving.", jump))
        return Menu(self, f"Orders for {self.ship.name}", entries)

    def _ask_mines(self) -> None:
        self.asks_mines = not self.asks_mines

    def _declare(self, what: Declaration) -> None:
        kept: tuple[Declaration, ...]
        kept = tuple(each for each in self.declared if each not in (what, "do-nothing", "pause"))
        if what not in self.declared:
            kept = (what,) if what in ("do-nothing", "pause") else (*kept, what)
        self.declared = self.ordered = kept
        self._update()

    def head(self) -> list[Text]:
        helm, path = self.course_editor.helm, self.course.path
        angle = round(swung(path))
        degrees = f"{abs(angle)}{'°' if terminal_has_unicode() else ' deg'}"
        turn = f"{degrees} {'port' if angle < 0 else 'starboard'}" if angle else "straight"
        limits = (f" of {round(helm.least, 1):g}-{inches(helm.most)}", QUIET)
        lines = [Text.assemble((inches(length(path)), "bold"), limits, (f"  {turn}", "bold"))]
        lines += [line(DECLARATIONS[each][0], ACCENT) for each in self.declared]
        lines += [line(_MINE, ACCENT)] * self.asks_mines
        if len(self.plan.legs) > 1:
            lines.append(line(f"{len(self.plan.legs)} ships in formation", QUIET))
        elif self.others:
            lines.append(line(f"{len(self.others)} more to move after it", QUIET))
        return lines

    def columns(self) -> str:
        return f"from there:  {COLUMNS}" if self.volleys else ""

    def rows(self) -> list[ToolRow]:
        name = self.state.name
        return [
            ToolRow(line(name(each.target)), odds_of(self.fire, each), lie_of(self.fire, each))
            for each in self.volleys
        ]

    def foot(self) -> list[Text]:
        if problem := self.plan.problem:
            return [line(problem, BAD), line("Enter finds the nearest legal move.", QUIET)]
        lines = warnings(self.plan, whole=len(self.plan.legs) > len(self.others))[:2]
        if self.warned:
            lines[1:] = [line("Enter again to do it anyway.", f"bold {BAD}")]
        return lines if lines or self.volleys else [line("No target from there.", QUIET)]

    def marks(self) -> Marks:
        marks = Marks([self.ship.id, *self.others], [each.target for each in self.volleys[:1]])
        marks.arcs = self.plan.after.ship[self.ship.id]
        mark_paths(marks, self.plan, self.ship.id)
        for part in (self.course_editor.fixed, self.course_editor.drawn):
            if part and part != self.course.path:
                marks.notes.append(Note(end_of(self.ship, part), "w", inks.WHITE))
        return marks

    def standing(self) -> State:
        return self.plan.after

    def subject(self) -> int | None:
        return self.ship.id

    def interest(self) -> Sequence[Located]:
        ship = self.ship
        reach = self.state.board.around(ship, self.course_editor.helm.most)
        enemies = sorted(self.state.ships_of(1 - ship.side), key=lambda each: distance(ship, each))
        ends = [leg.preview.stands[-1] for leg in self.plan.legs]
        return [ship, *ends, Point(*reach[:2]), Point(*reach[2:]), *enemies[:3]]
