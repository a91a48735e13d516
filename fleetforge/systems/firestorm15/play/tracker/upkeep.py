"""What players enter besides attacks: orders to ships, tests, and values set by hand."""

from typing import Literal

from fleetforge.files.record import Flag
from fleetforge.systems.firestorm15.engine.core import hangar, hazards, repairs
from fleetforge.systems.firestorm15.engine.core.command import command_ship
from fleetforge.systems.firestorm15.engine.core.damage import lose
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Steps
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Loss, Piece
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.play.tracker.action import Action, Id, activate
from fleetforge.systems.firestorm15.play.tracker.aftermath import settle
from fleetforge.systems.firestorm15.play.tracker.asking import AskingReferee
from fleetforge.systems.firestorm15.play.tracker.tally import Miniature, Tally
from fleetforge.systems.firestorm15.play.tracker.values import GAME, Snapshot, Values, side_key

_MARKS = {
    "activated": ("is yet to activate", "has activated"),
    "reserve": ("is on the board", "is in reserve"),
    "jammed": ("is no longer jammed", "is Out of Command until the End Phase"),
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
            ref.tally.progress.over |= bool(changes.get("conceded"))
            if subject.isdecimal():
                yield from _reconcile(ref, ref.tally.piece(int(subject)), changes)


def _title(tally: Tally, subject: str) -> str:
    titles = {GAME: "Game", **{side_key(side): tally.sides[side].name for side in SIDES}}
    return titles.get(subject) or tally.name(int(subject))


def _reconcile(ref: AskingReferee, piece: Piece, changes: dict[str, Answer]) -> Steps[None]:
    life = "wings" if isinstance(piece, Flight) else "hp"
    if changes.get("parent") is not None:
        ref.tally.ship(piece.id).squadron = ref.tally.ship(changes["parent"]).squadron
    if changes.get("shunting"):
        ref.tally.ship(piece.id).cut_engines = True
    if changes.get("lost") == hangar.MERGED:
        return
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
    """A whole squadron, or a Flight, has activated, is in reserve or is jammed; or no longer."""

    do: Literal["mark"] = "mark"
    piece: Id
    what: Literal["activated", "reserve", "jammed"]

    def problem(self, tally: Tally) -> str | None:
        piece = tally.piece(self.piece) if self.what == "activated" else tally.ship(self.piece)
        if self.what == "jammed" and sum(each.in_play for each in tally.unit(piece)) == 1:
            return "A squadron of one model is never Out of Command."
        return None if piece.lost is None else f"{piece.name} is Lost."

    def play(self, ref: AskingReferee) -> Steps[None]:
        piece = ref.tally.piece(self.piece)
        now = not getattr(piece, self.what)
        ref.note(f"{ref.tally.unit_name(piece)} {_MARKS[self.what][now]}.")
        for each in ref.tally.unit(piece):
            setattr(each, self.what, now)
        if self.what == "activated" and now:
            activate(ref, piece)
        yield from ()


class Command(Action):
    """The Command Segment of a ship's squadron."""

    do: Literal["command"] = "command"
    ship: Id

    def play(self, ref: AskingReferee) -> Steps[None]:
        ship = ref.tally.ship(self.ship)
        ref.note(f"{ref.tally.unit_name(ship)} activates.")
        activate(ref, ship)
        for each in ref.tally.members(ship.squadron):
            if each.in_play:
                yield from command_ship(ref, each)


class Ferry(Action):
    """A Flight lands on a carrier or, with none named, launches or is deployed."""

    do: Literal["ferry"] = "ferry"
    flight: Id
    carrier: Id | None = None
    deployed: Flag = False  # On the board from the start, and so free to activate.

    def problem(self, tally: Tally) -> str | None:
        flight = tally.flight(self.flight)
        if flight.lost or (flight.carrier is None) == (self.carrier is None):
            return f"{flight.name} is Lost, or there already."
        if self.carrier is None:
            return hangar.launch_problem(flight, tally.ship(flight.carrier or 0))
        carrier = tally.ship(self.carrier)
        return hangar.berth_problem(flight, carrier, tally.aboard(carrier))

    def warning(self, tally: Tally) -> str | None:
        flight = tally.flight(self.flight)
        if self.carrier is not None and any(s.launched == flight.id for s in tally.ships):
            return f"{flight.name} launched in this turn, and so cannot land in it (p25)."
        if flight.carrier is not None and not self.deployed:
            carrier = tally.ship(flight.carrier)
            if carrier.launched is not None:
                return f"{carrier.name} has launched its one Flight of this turn (p25)."
        return None

    def play(self, ref: AskingReferee) -> Steps[None]:
        flight = ref.tally.flight(self.flight)
        if self.carrier is not None:
            ref.note(f"{flight.name} lands on {ref.tally.name(self.carrier)}.")
            hangar.take_aboard(ref, flight, ref.tally.ship(self.carrier))
            flight.activated = True
        elif self.deployed:
            ref.note(f"{flight.name} deploys on the board.")
            flight.carrier = None
        else:
            _launch(ref, flight, ref.tally.ship(flight.carrier or 0))
        yield from ()


def _launch(ref: AskingReferee, flight: Flight, carrier: Miniature) -> None:
    """It is the carrier's Command Segment. With Split Berth, its squadron's Wings all go."""
    tally, flight.carrier, carrier.launched = ref.tally, None, flight.id
    ref.note(f"{flight.name} launches from {carrier.name}.")
    for mate in tally.members(carrier.squadron) if tally.has_split_berth(carrier) else ():
        hangar.merge_flights(ref, flight, hangar.ready_to_launch(mate, tally.aboard(mate)))
    flight.activated |= not hangar.launches_ready(carrier)
    activate(ref, carrier)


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
