"""A cloak, Sector Shielding or Energy Transfer: asked once for a whole squadron."""

from rich.text import Text

from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.engine.core.decisions import Answer
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.standing_orders import ShipOrder, asked_next
from fleetforge.tui.common.look import ACCENT, line
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.tools.choosing import Choosing
from fleetforge.tui.firestorm15.game.tools.tool import Key, Reply, key


class Commanding(Choosing):
    def __init__(self, state: State, decision: ShipOrder, advice: Answer, together: bool) -> None:
        super().__init__(state, decision, advice)
        self.ship, self.together = state.ship[decision.ship], together
        self.others = asked_next(state, decision)

    def controls(self) -> list[Key]:
        keys = super().controls()
        if self.others:
            keys.append(key("f", "singly" if self.together else "together", self._regroup))
        return keys

    def _confirm(self) -> Reply:
        return Reply(self.option, for_squadron=bool(self.together))

    def _regroup(self) -> None:
        self.together = not self.together

    def head(self) -> list[Text]:
        rest = f"And {counted(len(self.others), 'more ship')} alike."
        return [*super().head(), *[line(rest, ACCENT)] * bool(self.together and self.others)]

    def marks(self) -> Marks:
        ships = [self.ship, *(self.others if self.together else ())]
        return Marks([each.id for each in ships], arcs=self.ship)
