"""An organiser may let a broken rule pass. The finding stays, as a warning with the reason."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from fleetforge.core.findings import Finding, Severity
from fleetforge.core.report import Report
from fleetforge.core.system import R
from fleetforge.files.record import Name, Record

# With these a list has no true price, and could not be put on the table.
_NEVER_WAIVED = (
    "file.unreadable",
    "fleet.empty",
    "faction.unknown",
    "card.unknown",
    "option.unknown",
)


class Waiver(Record):
    """A waiver as a session carries it: good for the list with this seal, and no other."""

    seal: Name
    rule: Name
    squadron: int | None = None
    reason: Name


def can_be_waived(finding: Finding) -> bool:
    return finding.is_error and finding.rule not in _NEVER_WAIVED


def waived(report: R, reasons: Mapping[Finding, str]) -> R:
    findings = [
        _waived(each, reasons[each]) if each in reasons and can_be_waived(each) else each
        for each in report.findings
    ]
    return report.with_findings(findings)


def _waived(finding: Finding, reason: str) -> Finding:
    message = f"{finding.message} Waived by the organiser: {reason}"
    return replace(finding, severity=Severity.WARNING, message=message, waived=reason)


def waivers_of(report: Report) -> list[Waiver]:
    return [
        Waiver(seal=report.seal, rule=each.rule, squadron=each.squadron, reason=each.waived)
        for each in report.findings
        if each.waived
    ]


def apply_waivers(report: R, waivers: Iterable[Waiver]) -> R:
    """A fresh report under the waivers that `waivers_of` took from an earlier one."""
    unused, reasons = [each for each in waivers if each.seal == report.seal], {}
    for finding in report.errors:
        for waiver in unused:
            if (waiver.rule, waiver.squadron) == (finding.rule, finding.squadron):
                reasons[finding] = waiver.reason
                unused.remove(waiver)
                break
    return waived(report, reasons)
