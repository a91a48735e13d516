"""A ship's path while a player is composing it, kept within the rules of movement."""

from dataclasses import dataclass

from fleetforge.systems.firestorm15.engine.queries.navigation import plan
from fleetforge.systems.firestorm15.engine.space.geometry import TOLERANCE, Located
from fleetforge.systems.firestorm15.engine.space.paths import Helm, Path, ahead, end_of, length
from fleetforge.systems.firestorm15.engine.space.steering import steer, swing
from fleetforge.systems.firestorm15.engine.state import Model, State

_FINEST = 0.5


def swung(path: Path) -> float:
    """The degrees through which a path turns; negative is to port."""
    return sum(step.amount for step in path if step.kind != "ahead")


@dataclass(slots=True)
class CourseEditor:
    """`leg` is being steered; it follows whatever has been `fixed` at waypoints."""

    helm: Helm
    leg: Path = ()
    fixed: Path = ()
    late: bool = False  # It turns at the end of the leg, not the start.

    @property
    def drawn(self) -> Path:
        return self.fixed + self.leg

    @property
    def path(self) -> Path:
        """What was drawn, and then straight on as far as Minimum Movement demands."""
        short = self.helm.least - length(self.drawn)
        return (*self.drawn, ahead(short)) if short > TOLERANCE else self.drawn

    @property
    def left(self) -> Helm:
        """The limits on the leg."""
        helm, straight, pivot = self.helm, self.helm.straight, self.helm.pivot
        for kind, amount in self.fixed:
            straight = straight + amount if kind == "ahead" else 0 if kind == "turn" else straight
            pivot -= abs(amount) if kind == "pivot" else 0
        return Helm(0, max(0, helm.most - length(self.fixed)), helm.turn_limit, straight, pivot)

    def turn(self, degrees: float) -> None:
        """To the next multiple of `degrees`. The leg grows if the turn needs the room."""
        wanted = round((swung(self.leg) + degrees * 0.51) / abs(degrees)) * abs(degrees)
        wanted, run = max(-180, min(180, wanted)), length(self.leg)
        tries = [run + _FINEST * n for n in range(int((self.left.most - run) / _FINEST) + 2)]
        legs = [swing(self.left, wanted, each, self.late) for each in tries]
        self.leg = min(legs, key=lambda each: round(abs(swung(each) - wanted), 3))

    def throttle(self, inches: int) -> None:
        run = round(length(self.leg) + inches * 0.51)
        self.leg = swing(self.left, swung(self.leg), run, self.late)

    def make_for(self, state: State, ship: Model, goal: Located) -> None:
        """A whole move keeps clear of hazards; a leg after a waypoint goes where it is sent."""
        if self.fixed:
            self.leg = steer(end_of(ship, self.fixed), self.left, goal)
        else:
            self.leg = plan(state, ship, goal)

    def switch_timing(self) -> None:
        self.late = not self.late
        self.leg = swing(self.left, swung(self.leg), length(self.leg), self.late)

    def fix(self) -> None:
        self.fixed, self.leg = self.drawn, ()

    def straighten(self) -> None:
        self.fixed, self.leg = (), swing(self.helm, 0, length(self.path))
