"""Reading and changing an event's rounds, so that no kill, full disk or second desk loses any."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fleetforge.core.context import Context, head_of, parse_event
from fleetforge.core.event import Event
from fleetforge.errors import FleetforgeError, InputError, SaveError
from fleetforge.files import limits
from fleetforge.files.atomic import write_atomic
from fleetforge.files.documents import read_table, validated
from fleetforge.files.locks import updating
from fleetforge.files.writing import to_data
from fleetforge.organiser.rounds.pages import write_pages
from fleetforge.organiser.rounds.stored import Rounds, read_rounds, rounds_beside, rounds_toml
from fleetforge.organiser.rounds.tournament import Tournament

Step = Callable[[Tournament], list[str]]
"""Changes a tournament, and gives the lines that tell the organiser what it did."""


class RoundsStore:
    """It needs no catalogue, so the day goes on even on a laptop that lacks the cards."""

    def __init__(self, event_file: Path) -> None:
        self.event_file, self.path = event_file, rounds_beside(event_file)
        self._undo: list[tuple[str, str, Rounds]] = []

    def read(self) -> Tournament:
        return Tournament(_event_in(self.event_file), read_rounds(self.path))

    def change(self, step: Step) -> list[str]:
        """Takes a step on the file as it is now. A step that raises changes nothing."""
        with updating(self.path):
            tournament = self.read()
            before = tournament.stored
            said = step(tournament)
            if tournament.stored != before:
                written = self._write(tournament.stored)
                self._undo.append((said[0] if said else "", written, before))
                said += self._rewrite_pages(tournament)
        return said

    def undo(self) -> list[str]:
        """Takes back this store's last change, unless another desk has made one since."""
        if not self._undo:
            return ["There is nothing to undo."]
        what, written, before = self._undo[-1]
        with updating(self.path):
            if rounds_toml(read_rounds(self.path)) != written:
                raise InputError("Not undone: another desk has changed the event since.")
            self._write(before)
            self._undo.pop()
            return [f"Undone: {what}", *self._rewrite_pages(self.read())]

    def publish(self, folder: Path) -> list[str]:
        """Writes the pages to a folder, which every later change keeps up to date."""
        home, target = self.path.parent.resolve(), folder.resolve()

        def step(tournament: Tournament) -> list[str]:
            if target == home or target in home.parents:
                raise InputError(
                    f"{folder}: this holds the players' addresses. Give the pages a folder of "
                    "their own."
                )
            said = write_pages(tournament, folder)
            # Relative where it can be, so that the event's folder can move.
            place = target.relative_to(home) if home in target.parents else target
            tournament.pages = place.as_posix()
            return [f"Wrote {folder / 'index.html'}; it now follows every change.", *said]

        return self.change(step)

    def pages_folder(self, tournament: Tournament) -> Path:
        return self.path.parent / (tournament.pages or "pages")

    def protect(self, output: Path) -> None:
        """Raises SaveError if an export would replace the event's file or its rounds."""
        if output.resolve() in (self.event_file.resolve(), self.path.resolve()):
            raise SaveError(f"{output}: not saved: it holds the event. Choose another file.")

    def stamp(self) -> tuple[tuple[int, int], ...]:
        """Differs once either file has been written."""
        found = [each.stat() for each in (self.event_file, self.path) if each.exists()]
        return tuple((each.st_ino, each.st_mtime_ns) for each in found)

    def _write(self, rounds: Rounds) -> str:
        # A value that the reader would refuse must never reach the file.
        text = rounds_toml(validated(Rounds, to_data(rounds), f"{self.path}: not saved"))
        write_atomic(self.path, text)
        return text

    def _rewrite_pages(self, tournament: Tournament) -> list[str]:
        if tournament.pages is None:
            return []
        try:
            return write_pages(tournament, self.pages_folder(tournament))
        except FleetforgeError as error:
            return ["That is saved, but the pages are out of date:", *error.problems]


def _event_in(path: Path) -> Event:
    """A file that states no game is of its catalogue's, if that is installed."""
    data = read_table(path, limits.FLEET_BYTES)
    head = head_of(data, str(path))
    if head.system is None and head.catalogue:
        with suppress(InputError):
            return parse_event(data, str(path), Context().catalogue_for(head.catalogue).info.system)
    return parse_event(data, str(path), head.system)
