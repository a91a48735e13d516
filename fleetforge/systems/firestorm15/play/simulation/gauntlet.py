"""One list and its opponents, from a file or from a folder of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.organiser.sources import Skipped
from fleetforge.systems.firestorm15.play.loading import Entrant, load_entrant
from fleetforge.systems.firestorm15.play.simulation.running import Pairing, pairing
from fleetforge.systems.firestorm15.play.terms import Wishes, settings_for

MOST_OPPONENTS = 200


class Gauntlet(NamedTuple):
    own: Entrant
    opponents: list[Entrant]
    pairings: list[Pairing]
    skipped: list[Skipped]

    @property
    def left_out(self) -> list[str]:
        return [f"{file}: {reason}" for file, reason in self.skipped]


def duel(
    own: Entrant, other: Entrant, wishes: Wishes | None = None, level: str = "good"
) -> Gauntlet:
    terms = pairing(own.force, other.force, settings_for([own, other], wishes), level)
    return Gauntlet(own, [other], [terms], [])


def gauntlet(
    own: Entrant,
    folder: Path,
    context: Context,
    wishes: Wishes | None = None,
    level: str = "good",
    allow_illegal: bool = False,
) -> Gauntlet:
    """Every list in the folder that can play. One that cannot does not stop the others."""
    settings_for([own], wishes)
    found = Gauntlet(own, [], [], [])
    for path in _files_in(folder):
        try:
            one = duel(own, load_entrant(path, context, allow_illegal), wishes, level)
        except InputError as error:
            found.skipped.append(Skipped(str(path), error.problems[0].removeprefix(f"{path}: ")))
        else:
            found.opponents.extend(one.opponents)
            found.pairings.extend(one.pairings)
    if not found.opponents:
        raise InputError(f"{folder}: there is no list in it that can play.", *found.left_out)
    return found


def _files_in(folder: Path) -> Sequence[Path]:
    try:
        paths = [each for each in folder.iterdir() if each.is_file() and each.name[0] != "."]
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}.") from None
    if len(paths) > MOST_OPPONENTS:
        raise InputError(f"{folder}: {len(paths):,} files; a gauntlet takes {MOST_OPPONENTS}.")
    return sorted(paths, key=lambda each: (each.name.casefold(), each.name))
