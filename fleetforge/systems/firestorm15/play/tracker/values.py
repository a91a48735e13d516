"""Every value that can change in a tracked game, and what it may be.

One table serves for setting values by hand, for undo, and for checking a saved game.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.catalogue.wings import MAX_WINGS_IN_FLIGHT
from fleetforge.systems.firestorm15.engine.core.hangar import MERGED
from fleetforge.systems.firestorm15.engine.core.pieces import (
    IN_FOLD_SPACE,
    Boost,
    Effect,
    Flight,
    Loss,
    Ship,
)
from fleetforge.systems.firestorm15.engine.core.profiles import SECTORS
from fleetforge.systems.firestorm15.engine.core.victory import ORDERS
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.play.tracker.tally import LAST_TURN, Tally

Scalar: TypeAlias = bool | int | str | None
Snapshot: TypeAlias = dict[str, dict[str, Scalar]]
"""Values by key, for each subject: a piece's id, `game`, `side-1` or `side-2`."""

GAME = "game"
YES_NO = (False, True)
_CARD_EFFECTS = {
    Boost.ATTACK_DICE: "Attack Dice",
    Boost.TO_HIT: "to hit",
    Boost.REROLL_MISSES: "re-roll misses",
    Boost.EVASION: "evasion",
    Boost.DR: "DR",
    Boost.CR: "CR",
    Boost.SHIELD: "Shield",
    Boost.PD: "PD",
    Boost.BOARDING_DICE: "boarding dice",
    Boost.REPAIR: "repairs",
}
_SHUNTING = {0: "no", 1: "from this turn", 2: "since last turn", IN_FOLD_SPACE: "when it activates"}


def plainly(value: Scalar) -> str:
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return value.replace("-", " ") if isinstance(value, str) else str(value)


class Value(NamedTuple):
    key: str  # An attribute; `effects.x`, `boosts.x` and `used.x` look inside one.
    label: str  # Empty for the tracker's own bookkeeping.
    options: Sequence[Scalar] = YES_NO
    word: Callable[[Any], str] = plainly

    def allows(self, given: Any) -> bool:
        if isinstance(self.options, range):
            return type(given) is int and given in self.options
        return any(type(given) is type(each) and given == each for each in self.options)


def side_key(side: int) -> str:
    return f"side-{side + 1}"


class Values:
    """Reads and writes a tally's values."""

    def __init__(self, tally: Tally) -> None:
        self._subjects: dict[str, tuple[Any, dict[str, Value]]] = {}
        self._add(GAME, tally.progress, _game(tally))
        for side in SIDES:
            self._add(side_key(side), tally.sides[side], _side())
        for ship in tally.ships:
            self._add(str(ship.id), ship, _ship(ship, tally))
        for flight in tally.flights:
            self._add(str(flight.id), flight, _flight(flight, tally))

    def _add(self, subject: str, holder: object, values: Iterator[Value]) -> None:
        self._subjects[subject] = holder, {value.key: value for value in values}

    def of(self, subject: str) -> dict[str, Value]:
        return self._subjects[subject][1]

    def read(self, subject: str, key: str) -> Scalar:
        name, _, inner = key.partition(".")
        held = getattr(self._subjects[subject][0], name)
        if inner:
            return inner in held if isinstance(held, list) else int(held.get(inner, 0))
        value: Scalar = str(held) if isinstance(held, str) else held
        return value

    def snapshot(self) -> Snapshot:
        return {
            each: {key: self.read(each, key) for key in self.of(each)} for each in self._subjects
        }

    def check(self, snapshot: Snapshot) -> None:
        for subject, values in snapshot.items():
            known = self.of(subject) if subject in self._subjects else {}
            for key, given in values.items():
                if key not in known:
                    raise InputError(f"{subject[:40]}: this game has no such value as {key[:40]}.")
                if not known[key].allows(given):
                    raise InputError(f"{subject}: {key} cannot be {str(given)[:40]}.")

    def write(self, snapshot: Snapshot) -> None:
        for subject, values in snapshot.items():
            for key, value in values.items():
                _write(self._subjects[subject][0], key, value)


def _write(holder: object, key: str, value: Scalar) -> None:
    name, _, inner = key.partition(".")
    if not inner:
        setattr(holder, name, value)
    elif isinstance(held := getattr(holder, name), list):
        held[:] = [each for each in held if each != inner] + [inner] * bool(value)
    elif value:
        held[inner] = value
    else:
        held.pop(inner, None)


def changed(before: Snapshot, after: Snapshot) -> Snapshot:
    """The part of `after` that differs."""
    return {
        subject: {key: value for key, value in values.items() if before[subject][key] != value}
        for subject, values in after.items()
        if values != before[subject]
    }


def _game(tally: Tally) -> Iterator[Value]:
    yield Value("turn", "Turn", range(1, LAST_TURN + 1))
    yield _named("initiative", "Initiative", {side: tally.sides[side].name for side in SIDES})
    yield Value("length", "Game length", ("fixed", "variable", "timed"))
    yield Value("turns", "Turns agreed", range(1, 101))
    yield Value("minutes", "Minutes, if timed", range(1, 10_001))
    yield Value("orders", "Orders", ("none", "open", "secret"))
    yield Value("game_cards", "Game Cards")
    yield Value("over", "Game over")
    yield Value("dice_used", "", range(10**12))
    yield from (Value(f"{each}_checked", "") for each in ("end", "mines", "cards"))


def _side() -> Iterator[Value]:
    yield Value("order", "Order", (None, *ORDERS))
    yield Value("extra_points", "extra VP", range(10**6))
    yield Value("conceded", "conceded")


def _ship(ship: Ship, tally: Tally) -> Iterator[Value]:
    profile = ship.profile
    yield Value("hp", "Hull Points", range(profile.hp + 1))
    yield Value("cp", "Crew Points", range(profile.cp + 1))
    yield Value("ap", "Assault Points", range(profile.ap + 1))
    yield Value("lost", "Lost", (None, *(x.value for x in Loss if x is not Loss.COMMITTED)))
    yield Value("activated", "Activated")
    yield Value("launched", "", (None, *(each.id for each in tally.flights)))
    yield Value("fired_at", "", range(2 << max(tally.pieces)))
    yield from (Value(f"effects.{each}", titled(each), range(1000)) for each in Effect)
    if ship.admiral:
        yield Value("reroll_spent", "Admiral's re-roll used")
    yield from _markers(ship)
    yield from _by_mar(ship)
    if profile.escort:
        parents = {s.id: s.name for s in tally.ships if s.side == ship.side and s.profile.large}
        yield _named("parent", "Parent", parents)
        yield Value("squadron", "", [s.id for s in tally.squadrons if s.side == ship.side])
    yield from _card_effects()


def _markers(ship: Ship) -> Iterator[Value]:
    if ship.profile.cloak:
        yield Value("cloak_on", "Cloak on")
    yield Value("out_of_command", "Out of Command")
    yield Value("jammed", "Jammed by Counter Measures")
    yield Value("in_asteroids", "In asteroids")
    yield Value("cut_engines", "Cut Engines")
    yield Value("belly_up", "Belly Up")
    yield Value("shunting", "Shunting out", tuple(_SHUNTING), _SHUNTING.__getitem__)
    yield Value("assaulted", "Has made its assault")
    yield Value("reserve", "In reserve")
    yield Value("never_arrives", "Never arrives")
    yield Value("checked", "")


def _by_mar(ship: Ship) -> Iterator[Value]:
    mars = ship.profile.mars
    if "systems-network" in mars:
        yield Value("cloak_shared", "Under a mate's cloak")
    if "energy-transfer" in mars:
        guns = {gun.index: gun.name for gun in ship.profile.guns if not gun.torpedo}
        yield _named("energy_to", "Energy Transfer", guns)
    if "sector-shielding" in mars:
        yield Value("shielded_arc", "Sector Shielding", (None, *(arc.value for arc in SECTORS)))
    for mar in ("deck-crews", "dirty-secrets", "disengage-freight"):
        if mar in mars:
            yield Value(f"used.{mar}", f"{MARS[mar].name} used")


def _flight(flight: Flight, tally: Tally) -> Iterator[Value]:
    carriers = {s.id: s.name for s in tally.ships if s.side == flight.side and s.profile.wings}
    merges = tally.has_split_berth(tally.ship(tally.homes[flight.id]))
    yield Value("wings", "Wings", range((MAX_WINGS_IN_FLIGHT if merges else flight.full) + 1))
    yield Value("full", "", range(1, 1000))
    yield _named("carrier", "Aboard", carriers)
    yield Value("lost", "Lost", (None, *(each.value for each in Loss), *[MERGED] * merges))
    yield Value("activated", "Activated")
    yield Value("armed", "Armed")
    yield Value("driven_off", "Driven Off")
    yield Value("grounded", "Cannot launch this turn")
    yield from _card_effects()


def _card_effects() -> Iterator[Value]:
    for boost, label in _CARD_EFFECTS.items():
        options = range(2) if boost is Boost.REROLL_MISSES else range(-9, 10)
        yield Value(f"boosts.{boost}", f"Card: {label}", options, "{:+}".format)


def _named(key: str, label: str, names: dict[int, str]) -> Value:
    return Value(key, label, (None, *names), lambda chosen: names.get(chosen, "none"))
