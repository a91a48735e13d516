"""A verdict as JSON: one list's part of `check --format json`, and of a session."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from fleetforge.core.catalogue import CatalogueRef, Points
from fleetforge.core.figures import Figures
from fleetforge.core.findings import Finding, Severity
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.report import Report
from fleetforge.core.stored_list import Mfv
from fleetforge.files.record import ANY_CASE, Name, Record, by_keyword

UNREADABLE_RULE = "file.unreadable"

# Any other problem may open with a key's name, whose letter case must stay.
_SENTENCE_OPENINGS = (
    "line ",
    "this ",
    "the ",
    "it ",
    "its ",
    "no ",
    "not ",
    "cannot ",
    "too ",
    "a ",
)


class FindingRecord(Record):
    rule: str
    severity: Annotated[Severity, ANY_CASE]
    squadron: int | None
    message: str
    waived: str | None = None
    path: tuple[int | str, ...] = ()
    facts: dict[str, int | float | str] = {}


class FiguresRecord(Record):
    summary: str
    cards: Annotated[dict[Figures, int], BeforeValidator(by_keyword)]
    percentages: Annotated[Figures, ANY_CASE] | None


class Verdict(Record):
    status: Annotated[Literal["legal", "illegal"], ANY_CASE]
    points: Points
    system: str = DEFAULT_SYSTEM
    game: Annotated[Name | None, ANY_CASE]
    mfv: Mfv | None
    event: str | None
    catalogue: CatalogueRef
    figures: FiguresRecord
    seal: str
    findings: tuple[FindingRecord, ...]


def verdict_data(report: Report) -> dict[str, Any]:
    """Plain data in the shape of `Verdict`; built by hand because batches make thousands."""
    provenance, info = report.provenance, report.catalogue.info
    return {
        "status": report.status,
        "points": report.points,
        "system": info.system,
        "game": report.game and str(report.game),
        "mfv": report.mfv,
        "event": report.event.name if report.event else None,
        "catalogue": {"name": info.name, "version": info.version},
        "figures": {
            "summary": provenance.summary,
            "cards": {figures.value: count for figures, count in provenance.cards.items()},
            "percentages": provenance.percentages and provenance.percentages.value,
        },
        "seal": report.seal,
        "findings": findings_data(report.findings),
    }


def findings_data(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [
        {
            "rule": f.rule,
            "severity": f.severity.value,
            "squadron": f.squadron,
            "message": f.message,
            "path": list(f.path),
            "facts": f.facts,
        }
        | ({"waived": f.waived} if f.waived else {})
        for f in findings
    ]


def unreadable_findings(problems: Iterable[str], file: str = "") -> list[Finding]:
    """A finding for each problem. Its fact `cause` is the problem without the file's name."""
    return [
        Finding(UNREADABLE_RULE, Severity.ERROR, None, each, facts={"cause": _cause(each, file)})
        for each in problems
    ]


def _cause(problem: str, file: str) -> str:
    cause = problem.removeprefix(f"{file}: ")
    return cause[:1].upper() + cause[1:] if cause.startswith(_SENTENCE_OPENINGS) else cause
