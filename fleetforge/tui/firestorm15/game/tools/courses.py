"""How a squadron's move is shown before it is made: its paths, and what is wrong with it."""

from collections.abc import Iterator

from rich.text import Text

from fleetforge.systems.firestorm15.engine.queries.hazards import Hazard, is_asteroids
from fleetforge.systems.firestorm15.engine.queries.navigation import has_sea_room
from fleetforge.systems.firestorm15.engine.space.geometry import Area
from fleetforge.systems.firestorm15.engine.state import Mine, State
from fleetforge.systems.firestorm15.play.formation import Leg, Manoeuvre
from fleetforge.tui.common.look import BAD, WARN, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import Ghost, LineMark, Marks


def mark_paths(marks: Marks, plan: Manoeuvre, leader: int) -> None:
    for course, preview, problem in plan.legs:
        ink = inks.PATH if course.ship == leader else inks.FOLLOWING
        ink = inks.DANGER if problem or preview.fatal else inks.RISKY if preview.hazards else ink
        marks.lines.append(LineMark(preview.stands, ink))
        if len(preview.stands) > 1:
            marks.ghosts.append(Ghost(course.ship, preview.stands[-1], ink.colour))


def warnings(plan: Manoeuvre, whole: bool) -> list[Text]:
    """The worst first. Coherency is judged only if the `whole` squadron will have moved."""
    found = [each for leg in plan.legs for each in _warnings(plan.after, leg, whole)]
    return [line(*each) for each in sorted(found, key=lambda each: each[1] != BAD)]


def _warnings(after: State, leg: Leg, whole: bool) -> Iterator[tuple[str, str]]:
    ship = after.ship[leg.course.ship]
    for hazard in leg.preview.hazards:
        yield f"{ship.name} {_meeting(hazard)}.", BAD if leg.preview.fatal else WARN
    if leg.preview.fatal:
        return
    stops = ship.cut_engines or "cut-engines" in leg.course.declare
    if not (stops or has_sea_room(after, ship, ship)):
        yield f"{ship.name} will have no room to turn.", WARN
    if whole and ship.out_of_command:
        yield f"{ship.name} ends Out of Command.", WARN


def _meeting(hazard: Hazard) -> str:
    if isinstance(hazard, Area):
        return "leaves the board and is lost"
    if isinstance(hazard, Mine):
        return "sets off a mine"
    return "risks a Collision" if is_asteroids(hazard) else "hits a Planetoid and is lost"
