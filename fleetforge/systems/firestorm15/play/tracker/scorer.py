"""The conversations that turn a key or a tap into an action, and see it through its dice."""

import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine.core import firing
from fleetforge.systems.firestorm15.engine.core.decisions import Allotment
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.play.tracker.action import Action
from fleetforge.systems.firestorm15.play.tracker.checklist import Item, checklist
from fleetforge.systems.firestorm15.play.tracker.fighting import Declared, Fire
from fleetforge.systems.firestorm15.play.tracker.forms import close_range
from fleetforge.systems.firestorm15.play.tracker.forms.by_hand import AllotmentForm, GameForm
from fleetforge.systems.firestorm15.play.tracker.forms.firing import FireForm, RunForm
from fleetforge.systems.firestorm15.play.tracker.forms.form import Form, FormAnswer
from fleetforge.systems.firestorm15.play.tracker.tracker import Tracker
from fleetforge.systems.firestorm15.play.tracker.turns import EndPhase, RollOrders
from fleetforge.systems.firestorm15.play.tracker.upkeep import Ferry, Mark, RollFor, SetByHand

T = TypeVar("T")
_Offer = tuple[str, Callable[[], Awaitable[object]]]


class Players(Protocol):
    """How a front puts questions to the players. Each gives None if it is cancelled."""

    async def ask(self, title: str, text: str, *labels: str) -> str | None: ...

    async def choose(self, title: str, choices: Sequence[tuple[str, T]]) -> T | None: ...

    async def fill(self, form: Form[T]) -> FormAnswer[T] | None: ...

    async def target(self, title: str, pieces: Sequence[Piece]) -> Piece | None: ...

    async def tick(
        self, title: str, text: str, items: Sequence[Item], due: Item
    ) -> Item | None: ...

    async def roll(self) -> bool | None:
        """Enters the answers to the tracker's prompts, until there is none or it needs a form."""


class Scorer:
    def __init__(self, tracker: Tracker, players: Players) -> None:
        self.tracker, self.tally, self.players = tracker, tracker.tally, players

    async def _confirm(self, title: str, text: str, yes: str) -> bool:
        return await self.players.ask(title, text, yes, "Cancel") == yes

    async def _one_of(self, title: str, choices: Sequence[tuple[str, T]], if_none: str) -> T | None:
        if not choices:
            raise InputError(if_none)
        return choices[0][1] if len(choices) == 1 else await self.players.choose(title, choices)

    async def carry_on(self) -> None:
        """Finishes what a crash cut short, or begins with the Orders."""
        if self.tracker.pending:
            await self.resolve()
        elif self._lacks_orders and not self.tracker.done:
            await self.do(RollOrders())

    @property
    def _lacks_orders(self) -> bool:
        unrolled = all(side.order is None for side in self.tally.sides)
        return self.tally.progress.orders != "none" and unrolled

    async def game(self) -> None:
        had_orders = self.tally.progress.orders != "none"
        await self.fill(GameForm(self.tracker))
        if self._lacks_orders and not had_orders:
            await self.do(RollOrders())

    async def do(self, action: Action) -> bool:
        """Whether it was seen through. The players are told when it meets an Order."""
        met = self.tally.early_result
        warning = None if action.problem(self.tally) else action.warning(self.tally)
        if warning and not await self._confirm("Against the rules", warning, "Do it anyway"):
            return False
        self.tracker.begin(action)
        if not await self.resolve():
            return False
        if (result := self.tally.early_result) and not (met or self.tally.progress.over):
            first, second = result.victory_points
            text = f"{self.tally.verdict}, {first} VP to {second}."
            if (
                await self.players.ask("An Order is met", text, "End the game", "Not yet")
                == "End the game"
            ):
                self.tracker.begin(EndPhase(what="finish"))
        return True

    async def resolve(self) -> bool:
        tracker = self.tracker
        while (prompt := tracker.prompt) is not None:
            if not isinstance(prompt, Allotment):
                going_on = await self.players.roll()
            elif going_on := bool(
                filled := await self.players.fill(AllotmentForm(tracker, prompt))
            ):
                tracker.enter(filled and filled.result)
            if not going_on and await self._abandoned():
                tracker.cancel()
                return False
        return True

    async def _abandoned(self) -> bool:
        if not (self.tracker.pending and self.tracker.pending.entries):
            return True
        return await self._confirm(
            "Abandon this action?", "What was entered for it is dropped.", "Abandon"
        )

    async def fill(self, form: Form[Any]) -> None:
        if filled := await self.players.fill(form):
            await self.do(filled.result)

    async def _target(self, piece: Piece, verb: str, flights: bool = False) -> Piece | None:
        if not piece.in_play:
            hint = " Launch it first." if isinstance(piece, Flight) and not piece.lost else ""
            raise InputError(f"{piece.name} is not on the board.{hint}")
        enemies = [each for each in self.tally.of_side(1 - piece.side) if each.in_play]
        if not (enemies := [each for each in enemies if flights or isinstance(each, Ship)]):
            raise InputError("There is no enemy on the board.")
        return await self.players.target(f"{self.tally.unit_name(piece)} {verb}", enemies)

    async def attack(self, piece: Piece) -> None:
        target = await self._target(piece, "fires at", flights=True)
        if isinstance(target, Flight):
            await self.fill(close_range.FlakForm(self.tally, piece, target))
        elif target and isinstance(piece, Flight):
            await self.fill(RunForm(self.tally, piece, target))
        elif target and isinstance(piece, Ship):
            await self._fire(piece, target)

    async def _fire(self, ship: Ship, target: Piece | None) -> None:
        declared: list[Declared] = []
        while isinstance(target, Ship):
            if not (
                filled := await self.players.fill(FireForm(self.tally, ship, target, declared))
            ):
                return
            declared.append(filled.result)
            if not filled.more_follow:
                await self.do(Fire(attacks=tuple(declared)))
                return
            target = await self._target(ship, f"makes attack {len(declared) + 1} on")

    async def against(self, form: Callable[..., Form[Any]], piece: Piece, verb: str) -> None:
        if target := await self._target(piece, verb):
            await self.fill(form(self.tally, piece, target))

    async def ferry(self, piece: Piece) -> None:
        """Launch a Flight that is aboard, or land one that is not."""
        if isinstance(piece, Ship):
            aboard = [(each.name, each) for each in self.tally.aboard(piece)]
            flight = await self._one_of("Launch", aboard, f"{piece.name} has no Flight aboard.")
        else:
            flight = piece
        if flight and flight.carrier is not None:
            await self._launch(flight, self.tally.ship(flight.carrier))
        elif flight:
            ships = [s for s in self.tally.ships if s.side == flight.side and s.in_play]
            carriers = [(ship.name, ship) for ship in ships if ship.profile.wings]
            if carrier := await self._one_of(
                "Land on", carriers, "There is no carrier to land on."
            ):
                await self.do(Ferry(flight=flight.id, carrier=carrier.id))

    async def _launch(self, flight: Flight, carrier: Ship) -> None:
        how: str | None = "Launch"
        if self.tally.is_deploying and not self.tally.has_split_berth(carrier):
            text = f"Does it start on the board, or launch as {carrier.name} activates?"
            how = await self.players.ask(flight.name, text, "Deploy", "Launch")
        if how:
            await self.do(Ferry(flight=flight.id, deployed=how == "Deploy"))

    async def end_phase(self) -> None:
        turn, known = self.tally.progress.turn, len(self.tracker.lines)
        while self.tally.progress.turn == turn and not self.tally.progress.over:
            items = checklist(self.tally)
            latest = self.tracker.lines[known:][-4:] or [self._unfinished()]
            text = "\n".join(latest)
            due = next(item for item in items if not item.done)
            item = await self.players.tick(f"End Phase of turn {turn}", text, items, due)
            if item is None:
                return
            if action := await self._confirmed(item, due):
                await self.do(action)

    def _unfinished(self) -> str:
        waiting = sum(self.tally.yet_to_activate(side) for side in SIDES)
        return f"Not marked as activated: {waiting}." if waiting else "Everything has activated."

    async def _confirmed(self, item: Item, due: Item) -> Action | None:
        action, progress = item.action, self.tally.progress
        if item.done:
            return action if await self._confirm("Done already", "Do it again?", "Again") else None
        if action == EndPhase(what="next-turn") and item is not due:
            skip = await self._confirm(
                "Not everything is done", f"Still to do: {due.label}.", "Skip it"
            )
            return action if skip else None
        if action == EndPhase(what="end-check") and progress.length == "timed":
            played = minutes_played(self.tracker)
            text = f"By this clock, {played} of {progress.minutes} minutes have passed."
            answers = ("Yes", "No") if played >= progress.minutes else ("No", "Yes")
            answer = await self.players.ask("Is time up?", text, *answers)
            return action.but(out_of_time=answer == "Yes") if answer else None
        return action

    async def more(self, piece: Piece) -> None:
        if chosen := await self.players.choose(f"More, for {piece.name}", list(self._more(piece))):
            await chosen()

    def _more(self, piece: Piece) -> Iterator[_Offer]:
        def roll(what: Any) -> Callable[[], Awaitable[object]]:
            return partial(self.do, RollFor(piece=piece.id, what=what))

        if isinstance(piece, Ship):
            if firing.can_disrupt(piece):
                yield "Disruptor", partial(self.against, close_range.DisruptForm, piece, "disrupts")
            if "point-defence-barrage" in piece.profile.mars:
                barrage = partial(self.against, close_range.BarrageForm, piece, "barrages")
                yield "Point Defence Barrage", barrage
            friends = [s.profile.mars for s in self.tally.ships if s.side == piece.side]
            for kind in ("Medical", "Repair"):
                if any(f"{kind.lower()}-shuttles" in mars for mars in friends):
                    yield f"{kind} Shuttles visit it", roll(f"{kind.lower()}-shuttles")
        yield "Asteroids: Manoeuvre Test", roll("manoeuvre")
        yield "Gravity Test", roll("gravity")
        if isinstance(piece, Ship):
            label = "Bring its squadron on" if piece.reserve else "Hold its squadron in reserve"
            yield label, partial(self.do, Mark(piece=piece.id, what="reserve"))
            yield from self._markers_for(piece)
        if self.tally.progress.orders != "none":
            yield "Orders: roll them", partial(self.do, RollOrders())
        yield "End the game now", partial(self.do, EndPhase(what="finish"))

    def _markers_for(self, ship: Ship) -> Iterator[_Offer]:
        if ship.in_play and not ship.shunting and "no-fsd" not in ship.profile.mars:
            shunt = SetByHand(values={str(ship.id): {"shunting": 1}})
            yield "Shunt out: it leaves in two turns", partial(self.do, shunt)
        enemies = [each for each in self.tally.ships if each.side != ship.side]
        if not ship.jammed and any("counter-measures" in s.profile.mars for s in enemies):
            jam = Mark(piece=ship.id, what="jammed")
            yield "Counter Measures jam its squadron", partial(self.do, jam)


def minutes_played(tracker: Tracker) -> int:
    return max(0, int(time.time()) - tracker.started) // 60


def round_words(tracker: Tracker) -> str:
    """`Turn 2 of 6 or more`."""
    progress = tracker.tally.progress
    length = {
        "fixed": f"of {progress.turns}",
        "variable": f"of {progress.turns} or more",
        "timed": f"({minutes_played(tracker)} of {progress.minutes} min)",
    }[progress.length]
    return f"Turn {progress.turn} {length}"
