"""One step of a game as far as it has been played, and how much of it can be undone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fleetforge.systems.firestorm15.engine.core.decisions import Answer


class Note(NamedTuple):
    """What is remembered of each answer since the boundary."""

    kind: str
    player: int
    asked: bool
    dice_before: int


class PlayedStep(NamedTuple):
    boundary: dict[str, Any]
    events: int  # How many came before it.
    answers: list[Answer]
    notes: list[Note]

    def undoable(self, dice_rolled: int) -> Sequence[Note]:
        """From the last answer that a person gave; none if dice or the enemy have spoken since."""
        asked = [at for at, each in enumerate(self.notes) if each.asked]
        since = self.notes[asked[-1] :] if asked else []
        quiet = all((e.player, e.dice_before) == (since[0].player, dice_rolled) for e in since)
        return since if quiet else []

    def undone(self) -> "PlayedStep":
        """As it was before the last answer that a person gave."""
        kept = max(at for at, each in enumerate(self.notes) if each.asked)
        return self._replace(answers=self.answers[:kept], notes=self.notes[:kept])
