"""A referee who takes each roll from the players, and stops when it has not been told yet.

An action is played again from its start after every entry. So the engine's sequences need no
pause for dice, and taking an entry back is only a matter of dropping it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias

from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.dice.pools import Pool, Roll
from fleetforge.systems.firestorm15.dice.sources import SeededDice
from fleetforge.systems.firestorm15.engine.core.admiral import ADMIRAL_RANGE, Reroll
from fleetforge.systems.firestorm15.engine.core.criticals import CRITICALS
from fleetforge.systems.firestorm15.engine.core.decisions import (
    Allotment,
    Answer,
    Choice,
    Decision,
    IllegalAnswer,
)
from fleetforge.systems.firestorm15.engine.core.pieces import Piece, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee
from fleetforge.systems.firestorm15.engine.core.repairs import repairs_on
from fleetforge.systems.firestorm15.engine.core.wording import CANCELLING, ROLLS, word
from fleetforge.systems.firestorm15.play.tracker.tally import Tally

ROLL: Final = "roll"
"""The entry that has the tracker roll the dice."""

_MOST_EXPLOSIONS = 20
_ON_THE_TABLE = ("critical", "disruption-cannon")
_THROWS = {
    "critical": "Critical on {}",
    "disruption-cannon": "Disruption Cannon's critical on {}",
    "hard-pounding": "Crew that {} loses",
    "rupture-direction": "Which way {} is thrown",
    "rupture-distance": "How far {} is thrown",
    "disruption": "What the Disruptor does to {}",
    "manoeuvre": "Manoeuvre Test for {}",
    "gravity": "Gravity Test for {}",
}
# Nobody would decline these, or the players have just said who takes part.
_TAKEN_AS_READ = ("attempt-repair", "sabotage", "casualty", "anti-boarding")


@dataclass(frozen=True, slots=True)
class Count:
    """A number that the players read off their dice."""

    text: str
    numbers: range
    rollable: bool = True
    on_the_table: bool = False  # It is a roll on the Critical Hit Table.

    def check(self, entry: Answer) -> None:
        if not (entry in self.numbers if type(entry) is int else entry == ROLL and self.rollable):
            raise IllegalAnswer(f"Enter a number from {self.numbers[0]} to {self.numbers[-1]}.")

    def label(self, number: int) -> str:
        if not self.on_the_table:
            return f"{number:>2}"
        return f"{number:>2}  {CRITICALS[number].name}: {CRITICALS[number].reminder}"


Prompt: TypeAlias = Count | Decision


def question_of(prompt: Prompt, tally: Tally) -> str:
    if isinstance(prompt, Count):
        return prompt.text
    text = prompt.question(tally.name)
    if isinstance(prompt, Reroll) and prompt.by_admiral:
        piece = tally.piece(prompt.piece)
        # The Admiral is always in range of their own vessel.
        if not (isinstance(piece, Ship) and piece.admiral and piece.side == prompt.player):
            text += f' (within {ADMIRAL_RANGE}")'
    return text


def choices_of(prompt: Prompt, tally: Tally) -> list[tuple[Answer, str]]:
    """Each answer to a roll or a choice, with its label. The first is the usual one."""
    if isinstance(prompt, Count):
        numbers = [(number, prompt.label(number)) for number in prompt.numbers]
        return [(ROLL, "Roll for me")] * prompt.rollable + numbers
    assert isinstance(prompt, Choice)
    # A re-roll is the players' to claim, so a hasty Enter must not spend it.
    options = (False, True) if isinstance(prompt, Reroll) else prompt.options
    return [(option, prompt.label(option, tally.name)) for option in options]


class Waiting(Exception):
    """The action cannot go on until this is answered."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class AskingReferee(Referee):
    skips_idle_rolls = True

    def __init__(self, tally: Tally, dice: SeededDice, entries: Sequence[Answer]) -> None:
        super().__init__(dice, tally.ships, tally.flights)
        self.tally, self.entries, self.used = tally, entries, 0
        self._seeded = dice

    @property
    def position(self) -> int:
        """How many of the game's dice the tracker has rolled."""
        return self._seeded.position

    def note(self, text: str) -> None:
        self.log("note", text=text)

    @property
    def lines(self) -> list[str]:
        name = self.tally.name
        return [
            each["text"] if each["kind"] == "note" else word(each, name) for each in self.events
        ]

    def take(self, prompt: Prompt) -> Answer:
        if self.used == len(self.entries):
            raise Waiting(prompt)
        prompt.check(entry := self.entries[self.used])
        self.used += 1
        return entry

    def decide(self, decision: Decision) -> Answer:
        obvious = decision.kind in _TAKEN_AS_READ
        if decision.kind == "defensive-fire" and isinstance(decision, Allotment):
            obvious = all(len(row) <= 2 for row in decision.options)  # One ship, or nobody.
        return decision.default if obvious else self.take(decision)

    def removed(self, piece: Piece) -> None:
        for ship in self.ships:
            if ship.parent == piece.id:
                ship.parent = None

    def roll(self, pool: Pool, purpose: str, piece: Piece) -> Roll:
        whose = purpose in (*CANCELLING, "anti-boarding", "defenders")
        text = f"{ROLLS[purpose]} {'for' if whose else 'against'} {piece.name}: {pool.label}"
        hits = self.take(_hits(text, pool, True, "cancelled" if purpose in CANCELLING else "hits"))
        if hits == ROLL:
            return super().roll(pool, purpose, piece)
        return self._entered(hits, pool, purpose, piece)

    def reread(self, roll: Roll, pool: Pool, purpose: str, piece: Piece) -> Roll:
        if roll.faces:
            return super().reread(roll, pool, purpose, piece)
        text = f"The same dice against {piece.name}, now as {pool.label}"
        return self._entered(self.take(_hits(text, pool, rollable=False)), pool, purpose, piece)

    def _entered(self, hits: int, pool: Pool, purpose: str, piece: Piece) -> Roll:
        sixes = 0
        if hits and not pool.explodes:
            sixes = self.take(Count("How many of those hits were 6s?", range(hits + 1), False))
        roll = Roll(hits, sixes, [], [], [])
        self.log_roll(pool, roll, purpose, piece)
        return roll

    def throw(self, count: int, purpose: str, piece: Piece) -> int:
        return self.total(count, self._about(purpose, piece), purpose in _ON_THE_TABLE)

    def total(self, count: int, text: str, on_the_table: bool = False) -> int:
        dice = f"{count if count > 1 else ''}D6"
        numbers = range(count, 6 * count + 1)
        entry = self.take(Count(f"{text}: roll {dice}.", numbers, on_the_table=on_the_table))
        return sum(self.dice.roll(count)) if entry == ROLL else int(entry)

    def d3(self, purpose: str, piece: Piece) -> int:
        entry = self.take(Count(f"{self._about(purpose, piece)}: roll D3.", range(1, 4)))
        return self.dice.d3() if entry == ROLL else int(entry)

    def _about(self, purpose: str, piece: Piece) -> str:
        _, repair, effect = purpose.partition("repair:")
        if repair:
            highest = repairs_on(self.tally.ship(piece.id))
            return f"{titled(effect)} on {piece.name}, repaired on {highest} or less"
        return _THROWS.get(purpose, titled(purpose) + ", {}").format(piece.name)


def _hits(text: str, pool: Pool, rollable: bool, what: str = "hits") -> Count:
    if pool.explodes:
        most = 2 * (pool.dice + _MOST_EXPLOSIONS)
        return Count(f"{text}, 6s explode. How many {what}?", range(most + 1), rollable)
    return Count(f"{text}, no explosions. How many hits?", range(pool.dice + 1), rollable)
