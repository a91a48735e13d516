"""What the organiser has settled, kept apart from the submissions and tied to their content."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field

from fleetforge.core.any_game import AnyList
from fleetforge.core.findings import Finding
from fleetforge.files.atomic import write_atomic
from fleetforge.files.documents import read_record
from fleetforge.files.locks import updating
from fleetforge.files.record import ANY_CASE, Flag, Name, Record, Versioned
from fleetforge.files.writing import to_data, to_toml
from fleetforge.organiser import worded_waivers

Item = TypeVar("Item")

_SECTIONS = ("submissions", "waivers", "fleet", "squadrons", "forces")


class Reading(Record):
    """How one line of a typed list is to be read."""

    line: Annotated[int, Field(strict=True, ge=1)]
    means: Annotated[str, Field(description="The line as it should read; empty to skip it.")]

    @property
    def in_words(self) -> str:
        """Without the braces that mark a card's id."""
        return re.sub(r"\{([^{}]*)\}", lambda found: found[1].title(), self.means.strip())


class WaivedFinding(Record):
    rule: Name
    message: Annotated[str, Field(description="The finding as it read, for people.")]
    reason: Name
    path: Annotated[tuple[int | str, ...], Field(description="Its place in the list.")] = ()
    facts: Annotated[
        dict[str, int | float | str] | None,
        Field(description="Its names and numbers. A finding with other ones is not waived."),
    ] = None

    def covers(self, finding: Finding) -> bool:
        if self.facts is None:
            return self.rule == finding.rule and worded_waivers.describes(self.message, finding)
        return (self.rule, self.path, self.facts) == (finding.rule, finding.path, finding.facts)


class Decision(Record):
    """All that is settled about one submission."""

    file: str
    content: Annotated[Name, Field(description="The first 32 digits of the submission's SHA-256.")]
    player: Name | None = None
    set_aside: Annotated[Flag, Field(description="It does not count for the event.")] = False
    readings: tuple[Reading, ...] = ()
    fleet: Annotated[
        AnyList | None, Field(description="The list as entered in the builder, read in its place.")
    ] = None
    waivers: tuple[WaivedFinding, ...] = ()

    @property
    def key(self) -> tuple[str, str]:
        return self.content, self.file

    @property
    def meanings(self) -> dict[int, str]:
        return {each.line: each.means for each in self.readings}

    @property
    def is_empty(self) -> bool:
        return to_data(self).keys() <= {"file", "content"}

    def reading(self, line: int, means: str) -> Self:
        meanings = sorted((self.meanings | {line: means}).items())
        return self.but(readings=tuple(Reading(line=n, means=text) for n, text in meanings))

    def waiving(self, finding: Finding, reason: str) -> Self:
        waiver = WaivedFinding(
            rule=finding.rule,
            message=finding.message,
            reason=reason,
            path=finding.path,
            facts=dict(finding.facts),
        )
        others = (each for each in self.waivers if not each.covers(finding))
        return self.but(waivers=(*others, waiver))

    def withdrawing(self, waived: Finding) -> Self:
        return self.but(waivers=tuple(each for each in self.waivers if not each.covers(waived)))

    def reverting(self, before: Self, after: Self) -> Self:
        """Takes back the step from `before` to `after`, and keeps whatever was settled since."""
        changes = {
            name: getattr(before, name)
            for name in ("player", "set_aside", "fleet")
            if getattr(before, name) != getattr(after, name) == getattr(self, name)
        }
        readings = {
            each.line: each for each in _reverted(self.readings, before.readings, after.readings)
        }
        return self.but(
            readings=tuple(readings[line] for line in sorted(readings)),
            waivers=_reverted(self.waivers, before.waivers, after.waivers),
            **changes,
        )


def _reverted(
    now: Sequence[Item], before: Sequence[Item], after: Sequence[Item]
) -> tuple[Item, ...]:
    restored = [each for each in before if each not in after and each not in now]
    return (*restored, *(each for each in now if each in before or each not in after))


class Decisions(Versioned):
    kind: Annotated[Literal["decisions"], ANY_CASE]
    submissions: tuple[Decision, ...] = ()


def decisions_beside(event_file: Path) -> Path:
    """`winter.toml` keeps its decisions in `winter.decisions.toml`."""
    return event_file.with_name(f"{event_file.stem}.decisions.toml")


def read_decisions(path: Path) -> Decisions:
    return read_record(path, Decisions) if path.exists() else Decisions(kind="decisions")


@contextmanager
def updating_decisions(path: Path) -> Iterator[dict[tuple[str, str], Decision]]:
    """The decisions as the file has them now, by key. What the block leaves there is saved."""
    with updating(path):
        stored = read_decisions(path)
        by_key = {each.key: each for each in stored.submissions}
        yield by_key
        kept = sorted((each for each in by_key.values() if not each.is_empty), key=lambda d: d.file)
        write_atomic(path, to_toml(to_data(stored.but(submissions=tuple(kept))), _SECTIONS))
