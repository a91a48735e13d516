"""The condition of a ship and of a Flight: all that changes in play, except where it is."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias, TypeVar

from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.engine.core.profiles import WINGS, Profile, WingProfile

IN_FOLD_SPACE = 3  # The activation of a Shunt, the whole of the next, and then it is gone.


class Effect(StrEnum):
    """The Critical Hit Effects that leave a marker."""

    PD_OFFLINE = "point-defence-offline"
    FIRE = "raging-fire"
    SYSTEMS_OFFLINE = "systems-offline"
    WEAPON_DAMAGE = "weapon-damage"
    ENGINE_FAILURE = "engine-failure"
    DECOMPRESSION = "decompression"
    CONTAINMENT_LEAK = "containment-leak"
    SECONDARY_OFFLINE = "secondary-systems-offline"


class Loss(StrEnum):
    """How a piece came to be Lost."""

    DESTROYED = "destroyed"
    BOARDED = "boarded"
    LEFT = "left-the-board"
    SHUNTED = "shunted-out"
    COMMITTED = "committed"  # An Assaulter Flight, after its assault.


class Boost(StrEnum):
    """What a Game Card can change. A piece's `boosts` holds an amount for each one in force."""

    ATTACK_DICE = "attack-dice"  # Added to an attack of which it is the focus.
    TO_HIT = "to-hit"
    REROLL_MISSES = "reroll-misses"
    EVASION = "evasion"  # Taken from the to-hit rolls of attacks on it.
    DR = "dr"
    CR = "cr"
    SHIELD = "shield"
    PD = "pd"
    BOARDING_DICE = "boarding-dice"
    REPAIR = "repair"
    MOVE = "move"
    TURN_LIMIT = "turn-limit"


@dataclass(slots=True, eq=False, kw_only=True)
class Ship:
    """Any model with a stat card. It starts undamaged."""

    id: int  # Unique among the ships and Flights of both sides.
    side: int
    squadron: int  # Unique too. An attached escort has its Parent's.
    name: str
    profile: Profile
    admiral: bool = False
    hp: int = -1
    cp: int = -1
    ap: int = -1
    effects: dict[str, int] = field(default_factory=dict)  # Effect to markers; never 0.
    boosts: dict[str, int] = field(default_factory=dict)
    lost: str | None = None
    reserve: bool = False  # Not on the board yet, and perhaps never.
    parent: int | None = None  # Of an attached escort.
    used: list[str] = field(default_factory=list)  # Once-a-game MARs.
    assaulted: bool = False
    cloak_on: bool = False
    cut_engines: bool = False
    belly_up: bool = False
    shunting: int = 0  # Activations begun since it declared a Shunt, counting that one.
    # Until the End Phase:
    activated: bool = False
    reroll_spent: bool = False
    jammed: bool = False  # By Counter Measures.
    energy_to: int | None = None  # The gun favoured by Energy Transfer.
    shielded_arc: str | None = None
    # What follows from positions, and is kept true by whoever knows them:
    out_of_command: bool = False
    in_asteroids: bool = False
    cloak_shared: bool = False  # By Systems Network.

    def __post_init__(self) -> None:
        if self.hp < 0:
            self.hp, self.cp, self.ap = self.profile.hp, self.profile.cp, self.profile.ap

    @property
    def in_play(self) -> bool:
        return self.lost is None and not self.reserve

    @property
    def damage(self) -> int:
        """The dice that its primaries and Point Defence lose."""
        hull, crew = self.profile.hp - self.hp, self.profile.cp - self.cp
        return hull if hull > crew else crew

    @property
    def own_cloak(self) -> bool:
        return self.cloak_on and Effect.SYSTEMS_OFFLINE not in self.effects

    @property
    def cloaked(self) -> bool:
        return self.cloak_shared or (self.cloak_on and self.own_cloak)

    @property
    def commanded(self) -> bool:
        return not (self.out_of_command or self.jammed)

    @property
    def move(self) -> int:
        if not (self.effects or self.boosts):
            return self.profile.mv
        move = self.profile.mv // 2 if Effect.ENGINE_FAILURE in self.effects else self.profile.mv
        return max(0, move + self.boosts.get(Boost.MOVE, 0)) if move else 0

    @property
    def can_launch(self) -> bool:
        return Effect.SYSTEMS_OFFLINE not in self.effects

    @property
    def can_drop_mines(self) -> bool:
        return self.profile.mn > 0 and Effect.SECONDARY_OFFLINE not in self.effects

    def end_turn(self) -> None:
        self.activated = self.reroll_spent = self.jammed = False
        self.energy_to = self.shielded_arc = None
        self.boosts.clear()


@dataclass(slots=True, eq=False, kw_only=True)
class Flight:
    id: int
    side: int
    name: str
    type: WingType
    wings: int
    full: int = -1  # The Wings that it began with.
    carrier: int | None = None  # The ship that it is aboard.
    armed: bool = True
    boosts: dict[str, int] = field(default_factory=dict)
    lost: str | None = None
    # Until the End Phase:
    activated: bool = False
    driven_off: bool = False
    grounded: bool = False  # It landed, or defended its carrier, so cannot launch.

    def __post_init__(self) -> None:
        self.type = WingType(self.type)
        if self.full < 0:
            self.full = self.wings

    @property
    def wing(self) -> WingProfile:
        return WINGS[self.type]

    @property
    def in_play(self) -> bool:
        return self.lost is None and self.carrier is None

    @property
    def ap(self) -> int:
        return self.wings * self.wing.ap

    @property
    def move(self) -> int:
        return max(0, self.wing.move + self.boosts.get(Boost.MOVE, 0))

    def end_turn(self) -> None:
        self.activated = self.driven_off = self.grounded = False
        self.boosts.clear()


Piece: TypeAlias = Ship | Flight


AnyFlight = TypeVar("AnyFlight", bound=Flight)


def flights_aboard(carrier: Ship, flights: Iterable[AnyFlight]) -> list[AnyFlight]:
    return [each for each in flights if each.carrier == carrier.id and each.lost is None]
