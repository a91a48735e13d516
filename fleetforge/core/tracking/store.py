"""A tracked game's file and its result slip, in any game. No saved game is ever replaced."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from textwrap import fill
from typing import Any, Final, NamedTuple, TypeVar

from fleetforge.core.finished_game import FinishedGame, result_code
from fleetforge.core.report import Report
from fleetforge.errors import InputError, SaveError
from fleetforge.files import places
from fleetforge.files.atomic import saving, write_atomic
from fleetforge.files.documents import parse
from fleetforge.files.locks import updating
from fleetforge.files.text import decode, file_stem, printable, read_bytes

KIND: Final = "tracked-game"
MOST_MODELS: Final = 200  # On one side.
_SLIP_WIDTH, _SLIP_LABEL = 74, 11


class GameSummary(NamedTuple):
    names: tuple[str, ...]
    seals: tuple[str, ...]
    round: str  # `turn 3`.
    is_over: bool
    is_begun: bool

    @property
    def words(self) -> str:
        return f"{' v '.join(self.names)}, {'finished' if self.is_over else self.round}"


class TrackedFile(ABC):
    """Keeps a game's file, and its result slip, up to date. A failure never stops the game."""

    def __init__(self, path: Path, on_disk: bytes | None = None, home: Path | None = None) -> None:
        self.path, self.home = path, home
        self.slip: Path | None = None  # By default it goes beside the save.
        self.problem: str | None = None  # Why the last save failed.
        self.notices: list[str] = []
        self._on_disk = on_disk
        self._slip_written: Path | None = None

    @property
    @abstractmethod
    def summary(self) -> GameSummary: ...

    @property
    @abstractmethod
    def result(self) -> FinishedGame:
        """The result as it would be if the game ended now."""

    @abstractmethod
    def slip_body(self) -> str: ...

    @abstractmethod
    def _data(self) -> dict[str, Any]: ...

    @property
    def is_current(self) -> bool:
        """Whether nothing else has written the file since it was read or saved here."""
        return not self.path.is_file() or self.path.read_bytes() == self._on_disk

    @property
    def slip_path(self) -> Path:
        return self.slip or self.path.with_name(f"{self.path.stem}-result.txt")

    @property
    def slip_text(self) -> str:
        return f"{self.slip_body()}\nResult code, for the organiser:\n{result_code(self.result)}\n"

    def final_result(self) -> FinishedGame:
        if not self.summary.is_over:
            raise InputError(f"{self.path}: this game is not over. End it in the tracker first.")
        return self.result

    def save(self) -> None:
        content = json.dumps(self._data(), separators=(",", ":")).encode()
        try:
            with updating(self.path, self.home):
                self._step_aside()
                write_atomic(self.path, content)
            self._on_disk = content
            self._keep_slip()
        except SaveError as error:
            self.problem = str(error)
        else:
            self.problem = None

    def save_as(self, path: Path) -> None:
        """The players have agreed to replace whatever is there."""
        with saving(path):
            self.path, self._on_disk = path, path.read_bytes() if path.is_file() else None
        self.slip = None
        self.save()

    def _step_aside(self) -> None:
        """If something else has written the file, both its work and ours are kept."""
        with saving(self.path):
            if not self.is_current:
                theirs, self.path = self.path, _free(self.path)
                self.notices.append(f"{theirs.name} changed on disk; saving as {self.path.name}.")

    def _keep_slip(self) -> None:
        if self.summary.is_over:
            write_atomic(self.slip_path, self.slip_text)
            self._slip_written = self.slip_path
        elif self._slip_written:  # The ending was undone, so the slip is no longer true.
            with saving(self._slip_written):
                self._slip_written.unlink(missing_ok=True)
            self._slip_written = None


F = TypeVar("F", bound=TrackedFile)


def slip_lines(lines: Sequence[str]) -> str:
    """Lines folded to fit a box at 80 columns. A long one goes on clear of the labels."""
    return "".join(
        fill(line, _SLIP_WIDTH, subsequent_indent=" " * _SLIP_LABEL * line.startswith(" ")) + "\n"
        for line in map(printable, lines)
    )


def read_tracked(path: Path) -> tuple[dict[str, Any], bytes]:
    """A tracked game's table, which is not yet checked, and the bytes that it came from."""
    content, place = read_bytes(path), str(path)
    text = decode(content, place)
    data = parse(text, "json", place) if text.lstrip().startswith("{") else {}
    if {key.lower(): value for key, value in data.items()}.get("kind") != KIND:
        raise InputError(f"{place}: this is not a tracked game. To start one, name two lists.")
    return data, content


def unfinished_or_fresh(
    reports: Sequence[Report],
    resume: Callable[[Path], F],
    fresh: Callable[[Path], F],
    *,
    path: Path | None = None,
    new: bool = False,
    home: Path | None = None,
) -> F:
    """The unfinished game of these two lists, unless `new`; else a fresh one under a free name."""
    wanted = path or _usual_path(reports, home)
    if not new and (store := _unfinished(reports, wanted, resume, asked_for=path is not None)):
        return store
    store = fresh(_free(wanted))
    store.save()
    return store


def tracked_files(home: Path | None = None) -> list[Path]:
    """The games in the usual folder, the newest first."""
    found = _folder(home).glob("*.json")
    return sorted(found, key=lambda each: each.stat().st_mtime_ns, reverse=True)


def latest(home: Path | None = None) -> Path:
    if not (games := tracked_files(home)):
        raise InputError("There is no tracked game to resume. To start one, name two lists.")
    return games[0]


def _unfinished(
    reports: Sequence[Report], wanted: Path, resume: Callable[[Path], F], asked_for: bool
) -> F | None:
    """The newest game under that name, if it is unfinished. It names the other unfinished ones."""
    taken = sorted(_taken(wanted), key=lambda each: each.stat().st_mtime_ns)
    if not taken:
        return None
    try:
        store = resume(taken[-1])
    except InputError as error:
        raise InputError(*error.problems, "It is left as it is; --restart starts afresh.") from None
    same = store.summary.seals == tuple(each.seal for each in reports)
    if asked_for and not same:
        raise InputError(
            f"{taken[-1]}: it holds a game of other lists; --restart starts one beside it."
        )
    for other in taken[:-1]:
        with suppress(InputError):
            if not (older := resume(other).summary).is_over:
                store.notices.append(f"An older one, in {older.round}, is kept as {other}.")
    return store if same and not store.summary.is_over else None


def _folder(home: Path | None) -> Path:
    return (home or places.home()) / "tracking"


def _usual_path(reports: Sequence[Report], home: Path | None) -> Path:
    names = [f"{file_stem(each.fleet.title)[:24]}-{each.seal[:4]}" for each in reports]
    return _folder(home) / f"{'-v-'.join(names)}.json"


def _numbered(path: Path, number: int) -> Path:
    return path if number == 1 else path.with_name(f"{path.stem}-{number}{path.suffix}")


def _taken(path: Path) -> Iterator[Path]:
    for number in count(1):
        with saving(path):
            if not (each := _numbered(path, number)).exists():
                return
        yield each


def _free(path: Path) -> Path:
    return _numbered(path, len(list(_taken(path))) + 1)
