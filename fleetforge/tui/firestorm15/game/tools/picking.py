"""Which tool answers a decision."""

from fleetforge.systems.firestorm15.engine.core.command import (
    Cloak,
    EnergyTransfer,
    SectorShielding,
)
from fleetforge.systems.firestorm15.engine.core.decisions import Allotment, Answer, Choice, Decision
from fleetforge.systems.firestorm15.engine.decisions.attacking import Declare
from fleetforge.systems.firestorm15.engine.decisions.moving import Fly, Move
from fleetforge.systems.firestorm15.engine.decisions.placing import Place
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.tui.firestorm15.game.tools.choosing import Allotting, Choosing
from fleetforge.tui.firestorm15.game.tools.commanding import Commanding
from fleetforge.tui.firestorm15.game.tools.firing import Firing
from fleetforge.tui.firestorm15.game.tools.flying import Flying
from fleetforge.tui.firestorm15.game.tools.placing import Placing
from fleetforge.tui.firestorm15.game.tools.steering import Steering
from fleetforge.tui.firestorm15.game.tools.tool import Tool


def tool_for(state: State, decision: Decision, advice: Answer, together: bool = True) -> Tool:
    """`together` is whether a squadron starts out acting as one."""
    match decision:
        case Cloak() | EnergyTransfer() | SectorShielding():
            return Commanding(state, decision, advice, together)
        case Choice():
            return Choosing(state, decision, advice)
        case Allotment():
            return Allotting(state, decision, advice)
        case Place():
            return Placing(state, decision, advice)
        case Move():
            return Steering(state, decision, advice, together)
        case Fly():
            return Flying(state, decision, advice)
        case Declare():
            return Firing(state, decision, advice)
    raise TypeError(f"no tool answers a {type(decision).__name__}")
