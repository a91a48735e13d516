"""One submission, read and judged under whatever the organiser has settled about it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from fleetforge.core.context import Context
from fleetforge.core.doubts import Doubt, Typed, quoted
from fleetforge.core.findings import Finding
from fleetforge.core.report import Report
from fleetforge.core.system import Loaded
from fleetforge.core.verdict import unreadable_findings, verdict_data
from fleetforge.errors import InputError
from fleetforge.organiser.sources import Source, contained, content_key
from fleetforge.reading.loading import Unread, try_submission
from fleetforge.reading.submissions import Submission

if TYPE_CHECKING:
    from fleetforge.organiser.decisions import Decision, WaivedFinding

Status = Literal["legal", "illegal", "unreadable"]

_MOST_PROBLEMS = 5
_MOST_SKIPPED = 20
_PLAYER_KEY = r'(?m)^ *"?player"? *[=:] *"([^"\\\n]{1,200})"'


@dataclass(slots=True)
class Result:
    """What a batch keeps of one submission."""

    source: Source
    content: str
    label: str  # The file in short, yet told apart from every other of its batch.
    decision: Decision | None = None
    findings: tuple[Finding, ...] = ()
    verdict: dict[str, Any] | None = None  # None if it is unreadable.
    terms: str = ""
    name: str = ""
    faction: str = ""
    faction_id: str | None = None
    kinds_of_figures: Sequence[str] = ()
    player: str | None = None
    typed: Typed | None = None
    doubts: tuple[Doubt, ...] = ()
    # These two are large, so a batch keeps them only when asked to.
    report: Report | None = None
    part: Submission | InputError | None = None

    @property
    def status(self) -> Status:
        return self.verdict["status"] if self.verdict else "unreadable"

    @property
    def counts(self) -> bool:
        return not (self.decision and self.decision.set_aside)

    @property
    def standing(self) -> str:
        """Its status, unless the organiser has set it aside."""
        return self.status if self.counts else "set aside"

    @property
    def seal(self) -> str:
        return self.verdict["seal"] if self.verdict else ""

    @property
    def figures(self) -> str:
        return self.verdict["figures"]["summary"] if self.verdict else ""

    @property
    def score(self) -> str:
        """`795 / 800`; empty where there are neither points nor a limit."""
        figures = (self.verdict["points"], self.verdict["mfv"]) if self.verdict else ()
        return " / ".join(str(each) for each in figures if each is not None) * any(figures)

    @property
    def errors(self) -> list[Finding]:
        return [each for each in self.findings if each.is_error]

    @property
    def waived(self) -> list[Finding]:
        return [each for each in self.findings if each.waived]

    @property
    def lapsed_waivers(self) -> list[WaivedFinding]:
        """The stored waivers that match none of the findings of a list that could be read."""
        stored = self.decision.waivers if self.decision and self.verdict else ()
        return [each for each in stored if not any(map(each.covers, self.findings))]

    @property
    def in_brief(self) -> Sequence[Finding]:
        """Its findings, without the long tail of a file that is hardly a list at all."""
        more = len(self.findings) - _MOST_PROBLEMS
        if self.verdict or more < 2:
            return self.findings
        more = max(more, len(self.doubts) - _MOST_PROBLEMS)
        rest = f"There are {more:,} more; checking this file alone shows them."
        return [*self.findings[:_MOST_PROBLEMS], *unreadable_findings([rest])]

    def wording(self, finding: Finding) -> str:
        """A finding's message, for where the file is already named."""
        return str(finding.facts.get("cause", finding.message))

    @property
    def remarks(self) -> list[str]:
        """What is no finding but should be known: how it was read, and typed costs that differ."""
        if self.decision and self.decision.fleet:
            return ["The organiser entered this list in the builder."]
        readings = [
            f'The organiser read line {each.line} as "{each.in_words}".'
            if each.means
            else f"The organiser left line {each.line} out of the list."
            for each in (self.decision.readings if self.decision else ())
        ]
        return readings + (self.typed.notes if self.typed else [])

    @property
    def skipped(self) -> list[str]:
        """The text that was not counted, in quotes, for whoever relies on the verdict."""
        lines = [quoted(each.text) for each in self.typed.skipped] if self.typed else []
        more = len(lines) - _MOST_SKIPPED
        return [*lines[:_MOST_SKIPPED], f"{more} more lines"] if more > 1 else lines


def key_of(part: Submission | InputError, source: Source) -> str:
    """A file that cannot even be opened has only its name to be known by."""
    return content_key(source.name.encode() if isinstance(part, InputError) else part.data)


def read_part(
    source: Source, part: Submission | InputError, context: Context, decision: Decision | None
) -> Loaded | Unread:
    try:
        with contained(source.file):
            return _read(part, context, decision)
    except InputError as error:
        return Unread(error.problems)


def judge(
    source: Source,
    part: Submission | InputError,
    context: Context,
    decision: Decision | None,
    read: Loaded | Unread | None = None,
) -> Result:
    """Never raises: what cannot be judged is `unreadable`. `read` is what `read_part` gave."""
    result = Result(source, key_of(part, source), source.name, decision, part=part)
    read = read or read_part(source, part, context, decision)
    if isinstance(read, Loaded):
        try:
            with contained(source.file):
                _fill(result, read, _settled(read, context, decision))
                return result
        except InputError as error:
            read = Unread(error.problems)
    result.findings = tuple(unreadable_findings(read.problems, source.file))
    result.doubts, result.typed = read.doubts, read.typed
    result.player = read.player or _player_named_in(part)
    return result


def _player_named_in(part: Submission | InputError) -> str | None:
    """A fleet file with a fault further down still says whose it is."""
    head = part.data[:2000].decode(errors="replace") if isinstance(part, Submission) else ""
    return found[1] if (found := re.search(_PLAYER_KEY, head)) else None


def _read(
    part: Submission | InputError, context: Context, decision: Decision | None
) -> Loaded | Unread:
    if decision and decision.fleet:
        return Loaded(context.check(decision.fleet), "toml")
    if isinstance(part, InputError):
        return Unread(part.problems)
    return try_submission(part, context, decision.meanings if decision else None)


def _settled(loaded: Loaded, context: Context, decision: Decision | None) -> Report:
    report = loaded.report
    if loaded.session:
        report = loaded.session.audited(report, context)
    if decision and decision.waivers:
        from fleetforge.core.waivers import waived

        reasons = {f: w.reason for f in report.errors for w in decision.waivers if w.covers(f)}
        report = waived(report, reasons)
    return report


def _fill(result: Result, loaded: Loaded, report: Report) -> None:
    provenance = report.provenance
    result.verdict, result.terms = verdict_data(report, provenance), report.terms
    result.report, result.findings, result.typed = report, report.findings, loaded.typed
    result.kinds_of_figures = provenance.kinds
    result.name, result.player = report.fleet.name, report.fleet.player
    if faction := report.faction:
        result.faction, result.faction_id = faction.name, faction.id


def under_its_player(result: Result) -> Report:
    """The report, with the fleet bearing the name of the player whose list it turned out to be."""
    assert result.report is not None
    return result.report.with_player(result.player and result.player[:200])
