"""The forms for Point Defence, boarding, Disruptors and mines."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.advice.odds.attacks import flak_odds, outcomes
from fleetforge.systems.firestorm15.advice.odds.boarding import boarding_odds, boarding_reasons
from fleetforge.systems.firestorm15.engine.core import firing
from fleetforge.systems.firestorm15.engine.core.anti_boarding import best_guards
from fleetforge.systems.firestorm15.engine.core.chances import chances_of
from fleetforge.systems.firestorm15.engine.core.defences import (
    pd_dice,
    pd_pool,
    ratings,
    shield_dice,
)
from fleetforge.systems.firestorm15.engine.core.flak import flak_pool
from fleetforge.systems.firestorm15.engine.core.hazards import blast_pool
from fleetforge.systems.firestorm15.engine.core.melee import boarding_problem
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship
from fleetforge.systems.firestorm15.play.tracker.action import MOST_DICE
from fleetforge.systems.firestorm15.play.tracker.fighting import Barrage, Board, Disrupt, Flak, Mine
from fleetforge.systems.firestorm15.play.tracker.forms.firing import BAND_ROW, shield_rows
from fleetforge.systems.firestorm15.play.tracker.forms.form import (
    NEXT,
    Form,
    FormRow,
    Preview,
    Result,
    explained,
    ticks,
)
from fleetforge.systems.firestorm15.play.tracker.tally import Tally

_USUAL_MINE = 4


class _Joint(Form[Result]):
    """Something that any members of a squadron may do together to one target."""

    verb = "fires"

    def __init__(self, title: str, tally: Tally, piece: Piece, able: Sequence[Piece]) -> None:
        super().__init__(title)
        self.tally, self.able = tally, able if piece in able else [piece, *able]
        alone = isinstance(piece, Ship) and not piece.commanded
        together = [each for each in able if isinstance(each, Flight) or each.commanded]
        self.tick("by", [piece] if alone or not together else together)

    def rows(self) -> Iterator[FormRow]:
        return ticks("by", self.able, self.verb)

    @property
    def by(self) -> tuple[int, ...]:
        if not (chosen := self.ticked("by", self.able)):
            raise InputError("Nobody is taking part.")
        return chosen


class FlakForm(_Joint[Flak]):
    def __init__(self, tally: Tally, piece: Piece, target: Flight) -> None:
        able = [each for each in tally.unit(piece) if each.in_play and pd_dice(each)]
        super().__init__(f"Point Defence at {target.name}", tally, piece, able)
        self.target, self.dogfight = target, isinstance(piece, Flight)
        self.values["returns"] = True

    def rows(self) -> Iterator[FormRow]:
        yield from super().rows()
        if self.dogfight:
            yield FormRow("returns", f"{self.target.name} fires back", shortcuts={"f": NEXT})
        else:
            options = (None, *range(1, pd_pool(self.able)))
            yield FormRow(
                "share", "Split Fire: dice here", options, lambda dice: str(dice or "all")
            )

    def result(self, more_follow: bool = False) -> Flak:
        share, returns = self.values.get("share"), self.values["returns"]
        flak = Flak(by=self.by, target=self.target.id, share=share, returns_fire=returns)
        return flak.checked(self.tally)

    def preview(self) -> Preview:
        flak = self.result()
        why: list[str] = []
        pool = flak_pool([*map(self.tally.piece, flak.by)], self.target, why)
        pool = pool._replace(dice=flak.share or pool.dice)
        facing = f"Wings: {self.target.wings}. Each 6 destroys one."
        return explained(pool.label, facing, flak_odds(pool, self.target.wings), why)


class BoardForm(_Joint[Board]):
    verb = "boards"

    def __init__(self, tally: Tally, piece: Piece, target: Ship) -> None:
        able = [each for each in tally.unit(piece) if not boarding_problem(each, target)]
        super().__init__(f"Boarding {target.name}", tally, piece, able)
        self.target = target
        if isinstance(piece, Ship) and not piece.profile.escort:  # Escorts come only if asked.
            escorts = [each for each in tally.members(piece.squadron) if each.profile.escort]
            self.values |= {("by", each.id): False for each in escorts}
        friends = [s for s in tally.ships if s.side == target.side and s.in_play and pd_dice(s)]
        self.guards = friends if isinstance(piece, Ship) else []
        self.squadrons: dict[int | None, str] = {None: "nobody"}
        self.squadrons.update({ship.squadron: tally.unit_name(ship) for ship in self.guards})
        self.set("guard", target.squadron if target.squadron in self.squadrons else None)

    def set(self, key: Hashable, value: Any) -> None:
        super().set(key, value)
        if key == "guard":
            self.values |= {("guards", ship.id): False for ship in self.guards}
            self.tick("guards", best_guards(self._guarding()))

    def _guarding(self) -> list[Ship]:
        return [ship for ship in self.guards if ship.squadron == self.values["guard"]]

    def rows(self) -> Iterator[FormRow]:
        yield from super().rows()
        if self.guards:
            names = self.squadrons
            yield FormRow(
                "guard", "Anti-boarding fire", list(names), names.__getitem__, {"g": NEXT}
            )
            yield from ticks("guards", self._guarding(), "fires")

    def result(self, more_follow: bool = False) -> Board:
        guards = self.ticked("guards", self._guarding())
        return Board(by=self.by, target=self.target.id, guards=guards).checked(self.tally)

    def preview(self) -> Preview:
        assault = self.result().assault(self.tally)
        aboard = sum(flight.ap for flight in self.tally.aboard(self.target))
        odds, why = boarding_odds(assault, garrison=aboard), boarding_reasons(assault, aboard)
        fire = odds.anti_boarding.label if odds.anti_boarding.dice else "none"
        headline = f"{odds.attackers} AP against {odds.defenders}"
        return explained(headline, f"Anti-boarding fire: {fire}", odds.outcomes, why)


class BarrageForm(_Joint[Barrage]):
    def __init__(self, tally: Tally, ship: Ship, target: Ship) -> None:
        able = [s for s in tally.members(ship.squadron) if not firing.barrage_problem([s], target)]
        super().__init__(f"Point Defence Barrage at {target.name}", tally, ship, able)
        self.target = target

    def result(self, more_follow: bool = False) -> Barrage:
        return Barrage(by=self.by, target=self.target.id).checked(self.tally)

    def preview(self) -> Preview:
        why: list[str] = []
        pool = firing.barrage_pool([*map(self.tally.ship, self.result().by)], self.target, why)
        dr, cr = ratings(self.target)
        return explained(pool.label, f"DR {dr}, CR {cr}", outcomes(chances_of(pool, dr, cr)), why)


class DisruptForm(_Joint[Disrupt]):
    def __init__(self, tally: Tally, ship: Ship, target: Ship) -> None:
        able = list(filter(firing.can_disrupt, tally.members(ship.squadron)))
        super().__init__(f"Disruptor at {target.name}", tally, ship, able)
        self.target = target

    def rows(self) -> Iterator[FormRow]:
        yield BAND_ROW
        yield from super().rows()

    def result(self, more_follow: bool = False) -> Disrupt:
        band = self.value(BAND_ROW)
        return Disrupt(by=self.by, target=self.target.id, band=band).checked(self.tally)

    def preview(self) -> Preview:
        disrupt = self.result()
        need = firing.disruptor_needs(len(disrupt.by), disrupt.band)
        chances = {"Nothing": (need - 1) / 6, "A system fails": (7 - need) / 6}
        return explained(f"1 die at {need}+", "The band is the furthest ship's.", chances, ())


class MineForm(Form[Mine]):
    def __init__(self, tally: Tally, piece: Piece) -> None:
        super().__init__("A mine explodes")
        self.tally = tally
        near = [each for each in tally.pieces.values() if each.in_play]
        self.near = sorted(near, key=lambda each: each.side != piece.side)
        laid = [s.profile.mn for s in tally.ships if s.side != piece.side and s.profile.mn]
        self.values["dice"] = max(laid, default=_USUAL_MINE)
        self.tick("hit", [piece])

    def rows(self) -> Iterator[FormRow]:
        digits = {str(dice): dice for dice in range(1, 10)}
        yield FormRow("dice", "The mine's dice", range(1, MOST_DICE + 1), shortcuts=digits)
        yield from shield_rows(self.tally, None)
        yield from ticks("hit", self.near, "in the blast")

    def result(self, more_follow: bool = False) -> Mine:
        if not (victims := self.ticked("hit", self.near)):
            raise InputError("Nothing is in the blast.")
        projected = self.values.get("projected", 0)
        return Mine(dice=self.values["dice"], victims=victims, projected=projected)

    def preview(self) -> Preview:
        mine = self.result()
        victim = self.tally.piece(mine.victims[0])
        pool, facing = blast_pool(mine.dice, victim), f"Against {victim.name}:"
        if isinstance(victim, Flight):
            chances = flak_odds(pool, victim.wings)
        else:
            shields = shield_dice(victim, (), mine.projected)
            chances = outcomes(chances_of(pool, *ratings(victim), shields))
        note = "One roll serves all the ships, and another all the Flights."
        return explained(pool.label, facing, chances, [note])
