"""What players enter besides attacks: orders to ships, the End Phase, and values set by hand."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from fleetforge.engine.core import hangar, hazards, repairs, victory
from fleetforge.engine.core.command import command_ship
from fleetforge.engine.core.damage import lose
from fleetforge.engine.core.decisions import Answer, Choice, Namer, Steps
from fleetforge.engine.core.length import Arrival, arrival, goes_on
from fleetforge.engine.core.pieces import Flight, Loss, Piece
from fleetforge.files.record import Flag
from fleetforge.play.tracker.aftermath import settle
from fleetforge.play.tracker.asking import AskingReferee
from fleetforge.play.tracker.fighting import Action, Id, activate
from fleetforge.play.tracker.tally import LAST_TURN, SIDES, Tally
from fleetforge.play.tracker.values import GAME, Snapshot, Values, side_key

_ARRIVALS = {
    Arrival.ARRIVES: 'arrives: place it in its own half, over 8" from everything',
    Arrival.DELAYED: "is delayed",
    Arrival.NEVER: "will never arrive",
    Arrival.DESTROYED: "is lost in Fold Space",
}


class SetByHand(Action):
    """No rule stands in the way, but a piece with nothing left is Lost."""

    do: Literal["set"] = "set"
    values: Snapshot

    def play(self, ref: AskingReferee) -> Steps[None]:
        values = Values(ref.tally)
        values.check(self.values)
        for subject, changes in self.values.items():
            known = values.of(subject)
            words = [f"{known[k].label} {known[k].word(v)}" for k, v in changes.items()]
            hidden = "order" in changes and ref.tally.progress.orders == "secret"
            ref.note(f"{_title(ref.tally, subject)}: {'changed' if hidden else ', '.join(words)}.")
            values.write({subject: changes})
            if subject.isdecimal():
                yield from _reconcile(ref, ref.tally.piece(int(subject)), changes)


def _title(tally: Tally, subject: str) -> str:
    titles = {GAME: "Game", **{side_key(side): tally.sides[side].name for side in SIDES}}
    return titles.get(subject) or tally.name(int(subject))


def _reconcile(ref: AskingReferee, piece: Piece, changes: dict[str, Answer]) -> Steps[None]:
    life = "wings" if isinstance(piece, Flight) else "hp"
    if changes.get("parent") is not None:
        ref.tally.ship(piece.id).squadron = ref.tally.ship(changes["parent"]).squadron
    if changes.get("lost"):
        how, piece.lost = Loss(changes["lost"]), None
        yield from settle(ref, lose(ref, piece, how))
    elif "lost" in changes:
        setattr(piece, life, max(1, getattr(piece, life)))
    elif changes.get(life) == 0:
        yield from settle(ref, lose(ref, piece, Loss.DESTROYED))
    elif life in changes and piece.lost == Loss.DESTROYED:
        piece.lost = None


class Mark(Action):
    """A whole squadron, or a Flight, has activated or is held in reserve; or no longer."""

    do: Literal["mark"] = "mark"
    piece: Id
    what: Literal["activated", "reserve"]

    def problem(self, tally: Tally) -> str | None:
        piece = tally.ship(self.piece) if self.what == "reserve" else tally.piece(self.piece)
        return None if piece.lost is None else f"{piece.name} is Lost."

    def play(self, ref: AskingReferee) -> Steps[None]:
        piece = ref.tally.piece(self.piece)
        now = not getattr(piece, self.what)
        for each in ref.tally.unit(piece):
            setattr(each, self.what, now)
        states = {"activated": ("is yet to activate", "has activated")}
        state = states.get(self.what, ("is on the board", "is in reserve"))[now]
        ref.note(f"{ref.tally.unit_name(piece)} {state}.")
        yield from ()


class Command(Action):
    """The Command Segment of a ship's squadron."""

    do: Literal["command"] = "command"
    ship: Id

    def play(self, ref: AskingReferee) -> Steps[None]:
        ship = ref.tally.ship(self.ship)
        ref.note(f"{ref.tally.unit_name(ship)} activates.")
        activate(ref.tally, ship)
        for each in ref.tally.members(ship.squadron):
            if each.in_play:
                yield from command_ship(ref, each)


class Ferry(Action):
    """A Flight lands on a carrier or, with none named, launches."""

    do: Literal["ferry"] = "ferry"
    flight: Id
    carrier: Id | None = None

    def problem(self, tally: Tally) -> str | None:
        flight = tally.flight(self.flight)
        if flight.lost or (flight.carrier is None) == (self.carrier is None):
            return f"{flight.name} is Lost, or there already."
        if self.carrier is None:
            return hangar.launch_problem(flight, tally.ship(flight.carrier or 0))
        carrier = tally.ship(self.carrier)
        return hangar.berth_problem(flight, carrier, tally.aboard(carrier))

    def play(self, ref: AskingReferee) -> Steps[None]:
        flight = ref.tally.flight(self.flight)
        if self.carrier is None:
            carrier, flight.carrier = ref.tally.ship(flight.carrier or 0), None
            flight.activated = flight.activated or not hangar.launches_ready(carrier)
            ref.note(f"{flight.name}: launched from {carrier.name}.")
        else:
            ref.note(f"{flight.name}: landed on {ref.tally.name(self.carrier)}.")
            hangar.take_aboard(ref, flight, ref.tally.ship(self.carrier))
            flight.activated = True
        yield from ()


class RollFor(Action):
    """A roll for one piece."""

    do: Literal["roll-for"] = "roll-for"
    piece: Id
    what: Literal["manoeuvre", "gravity", "repairs", "medical-shuttles", "repair-shuttles"]

    def problem(self, tally: Tally) -> str | None:
        piece = tally.piece(self.piece)
        return None if piece.in_play else f"{piece.name} is not on the board."

    def play(self, ref: AskingReferee) -> Steps[None]:
        piece = ref.tally.piece(self.piece)
        if self.what == "manoeuvre":
            if (yield from hazards.manoeuvre_test(ref, piece)):
                yield from settle(ref, (yield from hazards.collide(ref, piece)))
        elif self.what == "gravity":
            if (yield from hazards.gravity_test(ref, piece)):
                inches = ref.total(1, f"How far {piece.name} is pulled")
                ref.note(f'Move {piece.name} {inches}" towards the well; at its marker it is Lost.')
        elif self.what == "repairs":
            ref.tally.ship(self.piece).checked = True
            yield from settle(ref, (yield from repairs.repair(ref, ref.tally.ship(self.piece))))
        elif self.what == "medical-shuttles":
            repairs.medical_shuttle(ref, ref.tally.ship(self.piece))
        else:
            repairs.repair_shuttle(ref, ref.tally.ship(self.piece))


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


@dataclass(slots=True)
class KeepOrder(Choice):
    kind: ClassVar[str] = "keep-order"

    def question(self, name: Namer) -> str:
        return "Keep this Order, or take the default?"

    def label(self, option: Answer, name: Namer) -> str:
        return victory.ORDERS[option]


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
        piece.boosts.clear()
    for ship in ref.tally.ships:
        ship.checked = False
    progress.end_checked = progress.mines_checked = progress.cards_checked = False
    progress.turn, progress.initiative = min(progress.turn + 1, LAST_TURN), None
    ref.note(f"Turn {progress.turn} begins.")
