"""The course of a tracked game: Orders, the Initiative, reserves and the end of a turn."""

from typing import Literal

from fleetforge.files.record import Flag
from fleetforge.systems.firestorm15.engine.core import victory
from fleetforge.systems.firestorm15.engine.core.damage import lose
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.length import Arrival, arrival, goes_on, roll_off
from fleetforge.systems.firestorm15.engine.core.pieces import IN_FOLD_SPACE, Loss
from fleetforge.systems.firestorm15.engine.decisions.choices import KeepOrder
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.play.tracker.action import Action, Id, shunt_out_if_due
from fleetforge.systems.firestorm15.play.tracker.asking import AskingReferee
from fleetforge.systems.firestorm15.play.tracker.tally import LAST_TURN

_ARRIVALS = {
    Arrival.ARRIVES: 'arrives: place it in its own half, over 8" from everything',
    Arrival.DELAYED: "is delayed",
    Arrival.NEVER: "will never arrive",
    Arrival.DESTROYED: "is lost in Fold Space",
}


class Arrive(Action):
    """Shunt Deployment for the squadron of a ship in reserve."""

    do: Literal["arrive"] = "arrive"
    ship: Id

    def play(self, ref: AskingReferee) -> Steps[None]:
        named = ref.tally.ship(self.ship)
        squadron = ref.tally.unit_name(named)
        total = ref.total(2, f"Shunt Deployment of {squadron}")
        fate = arrival(total)
        ref.note(f"{squadron} rolls {total}, and {_ARRIVALS[fate]}.")
        for ship in (each for each in ref.tally.members(named.squadron) if each.reserve):
            ship.checked, ship.never_arrives = True, fate is Arrival.NEVER
            if fate is Arrival.DESTROYED:
                lose(ref, ship, Loss.DESTROYED)
            ship.reserve = fate in (Arrival.DELAYED, Arrival.NEVER)
        yield from ()


class RollInitiative(Action):
    do: Literal["initiative"] = "initiative"

    def play(self, ref: AskingReferee) -> Steps[None]:
        tally = ref.tally
        bonuses = [tally.initiative_bonus(side) for side in SIDES]

        def two_dice(side: int) -> int:
            name = tally.sides[side].name
            return ref.total(2, f"Initiative of {name}, to which {bonuses[side]} is added")

        tally.progress.initiative, totals = roll_off(two_dice, bonuses)
        winner = tally.sides[tally.progress.initiative].name
        ref.note(f"{winner} has the Initiative, {max(totals)} to {min(totals)}.")
        yield from ()


class RollOrders(Action):
    do: Literal["orders"] = "orders"

    def play(self, ref: AskingReferee) -> Steps[None]:
        tally = ref.tally
        secret = tally.progress.orders == "secret"
        for number, side in enumerate(tally.sides):
            aside = " (the other player looks away)" if secret else ""
            side.order = ref.total(1, f"The Order of {side.name}{aside}")
            side.order = tally.order(number)
            if side.order != victory.DEFAULT_ORDER:
                side.order = yield KeepOrder(number, (side.order, victory.DEFAULT_ORDER))
            ref.note(f"{side.name}: {'a secret Order' if secret else tally.order_text(number)}.")


class EndPhase(Action):
    """One item of the End Phase that belongs to no piece; or the end of the game, now."""

    do: Literal["end-phase"] = "end-phase"
    what: Literal["end-check", "mines", "cards", "next-turn", "finish"]
    out_of_time: Flag = False

    def play(self, ref: AskingReferee) -> Steps[None]:
        progress = ref.tally.progress
        if self.what == "next-turn":
            _next_turn(ref)
        elif self.what in ("mines", "cards"):
            setattr(progress, f"{self.what}_checked", True)
            ref.note(f"The {self.what} are seen to.")
        elif self.what == "end-check" and self._goes_on(ref):
            progress.end_checked = True
            ref.note("The game goes on.")
        else:
            progress.over = True
            ref.note(f"The game is over: {ref.tally.verdict}.")
        yield from ()

    def _goes_on(self, ref: AskingReferee) -> bool:
        def d6() -> int:
            face = ref.total(1, "Whether there is another turn")
            ref.note(f"The roll for another turn is {face}.")
            return face

        tally = ref.tally
        return not tally.early_result and goes_on(
            tally.length, tally.progress.turn, d6, self.out_of_time
        )


def _next_turn(ref: AskingReferee) -> None:
    progress = ref.tally.progress
    for piece in ref.tally.pieces.values():
        piece.end_turn()
    for ship in ref.tally.ships:
        shunt_out_if_due(ref, ship)  # In case nobody marked its activation.
        ship.checked, ship.launched, ship.fired_at = False, None, 0
        ship.shunting = min(ship.shunting + 1, IN_FOLD_SPACE) if ship.shunting else 0
    progress.end_checked = progress.mines_checked = progress.cards_checked = False
    progress.turn, progress.initiative = min(progress.turn + 1, LAST_TURN), None
    ref.note(f"Turn {progress.turn} begins.")
