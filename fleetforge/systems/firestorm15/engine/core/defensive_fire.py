"""Who fires at incoming torpedoes, and how the dice are shared between the attacks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.attacks import Attack
from fleetforge.systems.firestorm15.engine.core.decisions import (
    Allotment,
    Answer,
    Namer,
    ShipChoice,
    Steps,
)
from fleetforge.systems.firestorm15.engine.core.defences import can_defend, pd_pool
from fleetforge.systems.firestorm15.engine.core.pieces import Piece, Ship


@dataclass(slots=True)
class Defending(Allotment):
    """For each piece, the id of the ship that its Point Defence protects, or None."""

    routine: ClassVar[bool] = True

    def label(self, option: Answer, name: Namer) -> str:
        return "Holds fire" if option is None else f"Defends {name(option)}"


@dataclass(slots=True)
class DefensiveFire(Defending):
    kind: ClassVar[str] = "defensive-fire"

    def question(self, name: Namer) -> str:
        return "Torpedoes are coming. Whom does each defend?"


@dataclass(slots=True)
class SpareDie(ShipChoice):
    """Which attack, by its place in `dice`, meets a die left over from an even split."""

    kind: ClassVar[str] = "spare-die"
    routine: ClassVar[bool] = True
    asks: ClassVar[str] = "{} has a spare die of Defensive Fire. Against which torpedoes?"

    dice: Sequence[int]

    def label(self, option: Answer, name: Namer) -> str:
        return f"Attack {option + 1} ({self.dice[option]} AD)"


def declare_defensive_fire(
    attacks: Sequence[Attack], pools: Sequence[Pool], defenders: Mapping[int, Sequence[Piece]]
) -> Steps[list[int]]:
    """The dice that meet each attack."""
    dice = [pool.dice for pool in pools]
    incoming: dict[Ship, list[int]] = {}
    for place in sorted(range(len(attacks)), key=lambda place: -dice[place]):
        incoming.setdefault(attacks[place].target, []).append(place)
    shares = [0] * len(attacks)
    firing = yield from _allot(list(incoming), defenders)
    for target, places in incoming.items():
        each, spare = divmod(pd_pool(firing.get(target.id, ())), len(places))
        for place in places:
            shares[place] = each
        for _ in range(spare):
            options = [place for place in places if shares[place] == each]
            chosen = yield SpareDie(target.side, options, target.id, dice)
            shares[chosen] += 1
    return shares


def _allot(
    targets: Sequence[Ship], defenders: Mapping[int, Sequence[Piece]]
) -> Steps[dict[int, list[Piece]]]:
    """By default a ship defends itself, or else whichever friend faces the biggest attack."""
    offers: dict[Piece, list[int]] = {}
    for target in targets:
        for piece in dict.fromkeys(defenders.get(target.id, (target,))):
            if can_defend(piece, target):
                row = offers.setdefault(piece, [])
                row.insert(0 if piece is target else len(row), target.id)
    firing: dict[int, list[Piece]] = {}
    if offers:
        rows = [[*row, None] for row in offers.values()]
        answer = yield DefensiveFire(targets[0].side, [piece.id for piece in offers], rows)
        for piece, defended in zip(offers, answer, strict=True):
            if defended is not None:
                firing.setdefault(defended, []).append(piece)
    return firing
