"""A Game Card as data: its symbols, and amounts of a small set of effects."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from fleetforge.files.words import did_you_mean


class Symbol(StrEnum):
    SQUADRON = "squadron"
    TURN = "turn"
    ACTION = "action"
    REACTION = "reaction"


class Moment(StrEnum):
    """When an effect can matter, and so when an Action or Reaction Card with it is offered."""

    MOVING = "moving"
    FIRING = "firing"
    BOARDING = "boarding"
    SHOT_AT = "shot-at"
    TORPEDOED = "torpedoed"
    BOARDED = "boarded"


class CardEffect(NamedTuple):
    text: str
    moments: tuple[Moment, ...]
    ships: bool = True
    flights: bool = False
    instant: bool = False


_OWN = (Moment.MOVING, Moment.FIRING, Moment.BOARDING)
_FIRING = (Moment.FIRING,)
_HIT = (Moment.SHOT_AT, Moment.TORPEDOED)

# One that is not instant has the name of the Boost that it sets.
EFFECTS = {
    "move": CardEffect('+{}" Move', (Moment.MOVING,), flights=True),
    "turn-limit": CardEffect('Turn Limit {}" less', (Moment.MOVING,)),
    "attack-dice": CardEffect("+{} AD for each attack that it leads", _FIRING, flights=True),
    "to-hit": CardEffect("+{} to hit", _FIRING, flights=True),
    "reroll-misses": CardEffect("its attacks re-roll misses", _FIRING, flights=True),
    "evasion": CardEffect("attacks on it are -{} to hit", _HIT, flights=True),
    "dr": CardEffect("+{} DR", _HIT),
    "cr": CardEffect("+{} CR", _HIT),
    "shield": CardEffect("+{} Shield", _HIT),
    "pd": CardEffect("+{} PD", (Moment.TORPEDOED, Moment.BOARDED), flights=True),
    "boarding-dice": CardEffect("+{} boarding dice", (Moment.BOARDING, Moment.BOARDED)),
    "repair": CardEffect("+{} to Damage Repair Tests", (Moment.BOARDING,)),
    "clear-effect": CardEffect("remove {} Critical Hit marker", _OWN, instant=True),
    "restore-hull": CardEffect("regain {} HP", _OWN, instant=True),
    "restore-crew": CardEffect("regain {} CP and AP", _OWN, instant=True),
    "restore-wings": CardEffect("regain {} Wing", _OWN, ships=False, flights=True, instant=True),
    "rearm": CardEffect("rearm", _OWN, ships=False, flights=True, instant=True),
    "initiative": CardEffect("+{} to the Initiative roll", (), ships=False, instant=True),
}
_DEFENSIVE = (Moment.SHOT_AT, Moment.TORPEDOED, Moment.BOARDED)


@dataclass(frozen=True, slots=True)
class GameCard:
    name: str
    symbol: Symbol
    effects: tuple[tuple[str, int], ...]
    counter: bool = False
    wing: bool = False
    trash: bool = False

    @property
    def text(self) -> str:
        """`Reaction, Counter: +2 Shield`"""
        marks = (("Wing", self.wing), ("Counter", self.counter), ("Trash", self.trash))
        symbols = [self.symbol.title(), *(mark for mark, has in marks if has)]
        effects = [EFFECTS[effect].text.format(amount) for effect, amount in self.effects]
        return f"{', '.join(symbols)}: {'; '.join(effects)}"

    def matters_at(self, moment: Moment) -> bool:
        moments = [each for effect, _ in self.effects for each in EFFECTS[effect].moments]
        # A defence of one's own serves against what a move meets, or against the enemy's reply.
        in_time = moment in (Moment.MOVING, Moment.BOARDING) and self.symbol is Symbol.ACTION
        return moment in moments or (in_time and all(each in _DEFENSIVE for each in moments))

    def problems(self) -> Iterator[str]:
        """Why the card could never do what it says."""
        for name, _ in self.effects:
            effect = EFFECTS.get(name)
            if effect is None:
                yield f'"{name}" is not an effect.{did_you_mean(name, EFFECTS)}'
            elif name == "initiative":
                if self.symbol is not Symbol.TURN or self.wing:
                    yield "only a Turn Card without the Wing symbol can add to initiative."
            elif not (effect.flights if self.wing else effect.ships):
                yield f'"{name}" does nothing for a {"Flight" if self.wing else "model"}.'
            elif self.symbol is Symbol.REACTION and not self._defends(effect):
                yield f'"{name}" does nothing against an enemy action, so is no Reaction.'

    def _defends(self, effect: CardEffect) -> bool:
        moments = (Moment.SHOT_AT,) if self.wing else _DEFENSIVE
        return any(each in moments for each in effect.moments)
