"""A verdict as JSON: one list's part of `check --format json`, and of a session."""

from collections.abc import Iterable
from typing import Any

from fleetforge.core.figures import Provenance
from fleetforge.core.findings import Finding, Severity
from fleetforge.core.report import Report
from fleetforge.files.words import capitalised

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


def verdict_data(report: Report, provenance: Provenance | None = None) -> dict[str, Any]:
    """Plain data in the shape of `Verdict`; built by hand because batches make thousands."""
    provenance, info = provenance or report.provenance, report.catalogue.info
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
    return capitalised(cause) if cause.startswith(_SENTENCE_OPENINGS) else cause
