"""The attacks that players can enter. Each is data that can be saved, and calls the engine."""

from typing import Annotated, Literal

from pydantic import Field

from fleetforge.errors import InputError
from fleetforge.files.record import Flag, Record
from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.core import firing, flak
from fleetforge.systems.firestorm15.engine.core.attacks import Attack, Shot
from fleetforge.systems.firestorm15.engine.core.boarding import Assault, board, boarding_problem
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.declaring import (
    declaration_problem,
    scatters,
    shot_problem,
)
from fleetforge.systems.firestorm15.engine.core.defences import pd_pool, pd_problem
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece
from fleetforge.systems.firestorm15.engine.rules.travel import CASCADES_ON
from fleetforge.systems.firestorm15.play.tracker.action import (
    Action,
    Band,
    Id,
    Ids,
    Number,
    SomeIds,
    activate,
    first,
    once,
)
from fleetforge.systems.firestorm15.play.tracker.aftermath import blow_up, drive_off, settle
from fleetforge.systems.firestorm15.play.tracker.asking import AskingReferee
from fleetforge.systems.firestorm15.play.tracker.tally import Tally


class Aim(Record):
    """One weapon of an attack."""

    ship: Id
    gun: Number
    band: Band
    halved: Flag = False
    share: Number | None = None


class Declared(Record):
    """One attack, whose first weapon is the focus."""

    target: Id
    weapons: Annotated[tuple[Aim, ...], Field(min_length=1, max_length=1000)]
    impeded: Flag = False
    spotted: Flag = False
    facing: Arc | None = None
    projected: Number = 0
    defenders: Ids = ()  # Those near enough to give Defensive Fire.
    scattered: Ids = ()  # Further ships in a Scatter Cannon's way.

    def attack(self, tally: Tally) -> Attack:
        shots = tuple(self._shot(aim, tally) for aim in self.weapons)
        return Attack(tally.ship(self.target), shots, self.projected)

    def _shot(self, aim: Aim, tally: Tally) -> Shot:
        ship = tally.ship(aim.ship)
        if aim.gun >= len(ship.profile.guns):
            raise InputError(f"{ship.name} has no such weapon.")
        gun, line = ship.profile.guns[aim.gun], (self.impeded, self.facing, self.spotted)
        return Shot(ship, gun, aim.band, aim.halved, *line, aim.share)

    def scatter(self, tally: Tally) -> list[Attack]:
        shot = self.attack(tally).shots[0]._replace(aspect=None)
        others = [tally.ship(each) for each in once(self.scattered) if each != self.target]
        return [Attack(s, (shot,)) for s in others if scatters(shot) and not shot_problem(shot, s)]


class Fire(Action):
    """A squadron's attacks: primaries in the order given, then all torpedoes together."""

    do: Literal["fire"] = "fire"
    attacks: Annotated[tuple[Declared, ...], Field(min_length=1, max_length=200)]

    def problem(self, tally: Tally) -> str | None:
        near = [*map(tally.piece, (n for each in self.attacks for n in each.defenders))]
        near += map(tally.ship, (n for each in self.attacks for n in each.scattered))
        absent = first(f"{each.name} is not on the board." for each in near if not each.in_play)
        return absent or declaration_problem([each.attack(tally) for each in self.attacks])

    def play(self, ref: AskingReferee) -> Steps[None]:
        tally = ref.tally
        declared = [(each, each.attack(tally)) for each in self.attacks]
        activate(ref, declared[0][1].shots[0].ship)
        for each, attack in declared:
            for firer in (tally.ship(shot.ship.id) for shot in attack.shots):
                firer.fired_at |= sum(1 << target for target in {each.target, *each.scattered})
            if not attack.torpedo and (valid := _still_valid(attack)):
                aftermath = yield from firing.fire_primary(ref, valid, each.scatter(tally))
                yield from settle(ref, aftermath)
        defenders: dict[int, list[Piece]] = {}
        for each, _ in declared:
            defenders.setdefault(each.target, []).extend(map(tally.piece, each.defenders))
        torpedoes = [valid for _, a in declared if a.torpedo and (valid := _still_valid(a))]
        yield from settle(ref, (yield from firing.fire_torpedoes(ref, torpedoes, defenders)))


def _still_valid(attack: Attack) -> Attack | None:
    """An earlier attack may have destroyed the target, or its blast a firer."""
    shots = tuple(shot for shot in attack.shots if not shot_problem(shot, attack.target))
    return attack._replace(shots=shots) if shots else None


class Run(Action):
    do: Literal["run"] = "run"
    flight: Id
    target: Id
    facing: Arc | None = None
    projected: Number = 0

    def problem(self, tally: Tally) -> str | None:
        return firing.run_problem(tally.flight(self.flight), tally.ship(self.target))

    def play(self, ref: AskingReferee) -> Steps[None]:
        flight, target = ref.tally.flight(self.flight), ref.tally.ship(self.target)
        flight.activated = True
        steps = firing.attack_run(ref, flight, target, self.facing, self.projected)
        yield from settle(ref, (yield from steps))


class Flak(Action):
    """Point Defence at a Flight, from ships or in a dogfight."""

    do: Literal["flak"] = "flak"
    by: SomeIds
    target: Id
    share: Number | None = None
    returns_fire: Flag = True

    def problem(self, tally: Tally) -> str | None:
        pieces, target = [*map(tally.piece, once(self.by))], tally.flight(self.target)
        if not target.in_play or target.side == pieces[0].side:
            return f"{target.name} is not an enemy on the board."
        if self.share is not None and not 1 <= self.share <= pd_pool(pieces):
            return f"There are {pd_pool(pieces)} dice to split."
        return pd_problem(pieces)

    def play(self, ref: AskingReferee) -> Steps[None]:
        pieces, target = [*map(ref.tally.piece, once(self.by))], ref.tally.flight(self.target)
        if isinstance(rival := pieces[0], Flight):
            driven = flak.dogfight(ref, rival, target, b_fires=self.returns_fire)
            fleeing = [each for each, off in zip((rival, target), driven, strict=True) if off]
        else:
            fleeing = [target] if flak.fire_at_flight(ref, pieces, target, self.share) else []
        for flight in fleeing:
            drive_off(ref, flight)
        yield from ()


class Barrage(Action):
    do: Literal["barrage"] = "barrage"
    by: SomeIds
    target: Id

    def problem(self, tally: Tally) -> str | None:
        return firing.barrage_problem([*map(tally.ship, once(self.by))], tally.ship(self.target))

    def play(self, ref: AskingReferee) -> Steps[None]:
        ships, target = [*map(ref.tally.ship, once(self.by))], ref.tally.ship(self.target)
        activate(ref, ships[0])
        yield from settle(ref, (yield from firing.barrage(ref, ships, target)))


class Disrupt(Action):
    do: Literal["disrupt"] = "disrupt"
    by: SomeIds
    target: Id
    band: Band

    def problem(self, tally: Tally) -> str | None:
        unable = [ship for ship in map(tally.ship, self.by) if not firing.can_disrupt(ship)]
        return first(f"{ship.name} has no Disruptor, or is cloaked." for ship in unable)

    def play(self, ref: AskingReferee) -> Steps[None]:
        ships = [*map(ref.tally.ship, once(self.by))]
        activate(ref, ships[0])
        firing.disrupt(ref, ships, ref.tally.ship(self.target), self.band)
        yield from ()


class Board(Action):
    do: Literal["board"] = "board"
    by: SomeIds
    target: Id
    guards: Ids = ()

    def assault(self, tally: Tally) -> Assault:
        boarders, guards = map(tally.piece, once(self.by)), map(tally.ship, once(self.guards))
        return Assault(tally.ship(self.target), list(boarders), list(guards))

    def problem(self, tally: Tally) -> str | None:
        target, boarders, guards = self.assault(tally)
        problem = first(boarding_problem(each, target) for each in boarders)
        return problem or (pd_problem(guards) if guards else None)

    def warning(self, tally: Tally) -> str | None:
        return first(
            f"{ship.name} has fired at {tally.name(self.target)}, and so cannot board it (p43)."
            for ship in tally.ships
            if ship.id in self.by and ship.fired_at >> self.target & 1
        )

    def play(self, ref: AskingReferee) -> Steps[None]:
        assault = self.assault(ref.tally)
        activate(ref, assault.boarders[0])
        yield from settle(ref, (yield from board(ref, [assault])))


class Mine(Action):
    do: Literal["mine"] = "mine"
    dice: Annotated[Number, Field(ge=1)]
    victims: SomeIds
    projected: Number = 0

    def play(self, ref: AskingReferee) -> Steps[None]:
        victims = [*map(ref.tally.piece, once(self.victims))]
        ref.note("A mine explodes.")
        yield from settle(
            ref, (yield from blow_up(ref, self.dice, victims, "mine", self.projected))
        )
        ref.note(f"Remove the mine. Each other mine in its blast explodes on {CASCADES_ON}+.")
