"""An event's file: the limits that override whatever its players' lists claim."""

import datetime as dt
from contextlib import suppress
from typing import Annotated, Any, Final, Literal, Self

from pydantic import BeforeValidator, Field

from fleetforge.core.catalogue import Catalogue, CatalogueRef
from fleetforge.core.registry import DEFAULT_SYSTEM, SystemId
from fleetforge.core.scoring import Scoring
from fleetforge.core.stored_list import Mfv
from fleetforge.files.record import ANY_CASE, Name, Versioned

MOST_ROUNDS: Final = 100


def _day(given: Any) -> Any:
    """A date, written with the year first. 03/04/2026 could be either of two days."""
    with suppress(ValueError):
        return dt.date.fromisoformat(str(given).strip())
    raise ValueError("must be a date, written as 2026-03-14")


def _day_or_time(given: Any) -> Any:
    for kind in (dt.date, dt.datetime):
        with suppress(ValueError):
            if 1970 < (found := kind.fromisoformat(str(given).strip())).year < 3000:
                return found
    raise ValueError("must be a date or a time, written as 2026-03-07 or 2026-03-07 18:00:00")


class Event(Versioned):
    """The settings that an event of any game has. A game's own event adds its own."""

    system: SystemId = DEFAULT_SYSTEM
    name: Name
    game: Annotated[Name | None, ANY_CASE] = None
    mfv: Mfv
    factions: tuple[Name, ...] = ()
    banned: tuple[Name, ...] = ()
    players: tuple[Name, ...] = ()
    catalogue: CatalogueRef | None = None
    date: Annotated[dt.date, BeforeValidator(_day)] | None = None
    venue: Name | None = None
    deadline: Annotated[
        Annotated[dt.datetime | dt.date, BeforeValidator(_day_or_time)] | None,
        Field(description="For lists. A day lasts to its end; a time without a zone is local."),
    ] = None
    rounds: Annotated[
        Annotated[int, Field(strict=True, ge=1, le=MOST_ROUNDS)] | None,
        Field(description="Before any cut. Without it there is no limit."),
    ] = None
    round_minutes: Annotated[int, Field(strict=True, ge=1, le=10_000)] | None = None
    pairing: Annotated[Literal["swiss", "round-robin"], ANY_CASE] = "swiss"
    cut: Annotated[
        Annotated[int, Field(strict=True, ge=2, le=256)] | None,
        Field(description="How many players go on to a knockout after the rounds."),
    ] = None
    scoring: Scoring | None = None

    def is_late(self, sent: dt.datetime | None) -> bool:
        """Whether a list that was sent then missed the deadline."""
        if sent is None or (deadline := self.deadline) is None:
            return False
        if not isinstance(deadline, dt.datetime):
            deadline = dt.datetime.combine(deadline, dt.time.max)
        return sent.timestamp() > deadline.timestamp()

    @property
    def particulars(self) -> list[tuple[str, str]]:
        """When, where and how long, as labels with their words: `("Venue", "Town Hall")`."""
        rounds = [
            f"{self.rounds or ''} {'Swiss' if self.pairing == 'swiss' else 'round robin'}".strip(),
            f"{self.round_minutes} minutes each" if self.round_minutes else "",
            f"then a knockout of the top {self.cut}" if self.cut else "",
        ]
        is_stated = self.rounds or self.round_minutes or self.cut or self.pairing != "swiss"
        found = {
            "Date": self.date and _in_words(self.date),
            "Venue": self.venue,
            "Lists by": self.deadline and _in_words(self.deadline),
            "Rounds": ", ".join(filter(None, rounds)) if is_stated else None,
        }
        return [(label, words) for label, words in found.items() if words]

    def for_a_game(self) -> Self:
        """The event as a session carries it: without its players and the running of its day."""
        day = ("date", "venue", "deadline", "rounds", "round_minutes", "cut", "scoring")
        return self.but(players=(), pairing="swiss", **dict.fromkeys(day))

    def example_settings(self) -> dict[str, Any]:
        """An example of each setting of its own game's, for the comments in a new file."""
        return {}

    def cautions(self, catalogue: Any) -> list[str]:
        """What the organiser should know of its game's catalogue before announcing it."""
        return []

    def pin_problems(self, catalogue: Catalogue) -> list[str]:
        """A sentence if the event pins other figures than the catalogue's; else nothing."""
        pin = self.catalogue.fingerprint if self.catalogue else None
        if not pin or pin.lower() == catalogue.fingerprint:
            return []
        return [
            f"catalogue: the event pins the figures {pin}, but {catalogue.label} here is "
            f"{catalogue.fingerprint}. Install the organiser's pack."
        ]


def _in_words(when: dt.date) -> str:
    day = f"{when:%A} {when.day} {when:%B %Y}"
    return f"{day}, {when:%H:%M %Z}".strip() if isinstance(when, dt.datetime) else day
