"""A submitted session carries cards of its own. They are compared, never believed."""

from collections.abc import Iterator

from fleetforge.core.catalogue import fingerprint_data
from fleetforge.core.findings import Finding, Severity
from fleetforge.core.report import Report
from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction

ALTERED_RULE = "session.altered"
UNVERIFIED_RULE = "session.unverified"

_FIELD_WORDS = {
    "mars": "MARs",
    "option_groups": "options",
    "squadron": "squadron size",
    "max_percent": "percentages",
    "starter": "starter box",
}


def unverified(report: Report, carried: FleetCatalogue) -> Report:
    """The report, with a warning that it rests on the session's own cards."""
    doubt = f"{carried.label} is not installed, so the session's own cards were used."
    return _warned(report, UNVERIFIED_RULE, [doubt])


def compared(report: Report, carried: FleetCatalogue, broken_seal: str | None) -> Report:
    """The report, with a warning for each card that the session alters, or else for an edit."""
    assert isinstance(report.catalogue, FleetCatalogue)
    found = list(alterations(carried, report.catalogue))
    if broken_seal and not found:
        found = [f"The session was edited after it was exported with the seal {broken_seal}."]
    return _warned(report, ALTERED_RULE, found)


def _warned(report: Report, rule: str, messages: list[str]) -> Report:
    warnings = (Finding(rule, Severity.WARNING, None, each) for each in messages)
    return report.with_findings((*report.findings, *warnings))


def alterations(carried: FleetCatalogue, true: FleetCatalogue) -> Iterator[str]:
    found = [
        (true.cards[key].card.name, card_changes(each.card, true.cards[key].card))
        for key, each in carried.cards.items()
        if key in true.cards
    ] + [
        (true.factions[key].name, _other_changes(each, true.factions[key], "cards"))
        for key, each in carried.factions.items()
        if key in true.factions
    ]
    for name, changes in found:
        if changes:
            yield f"The session's {name} differs from {true.label}: {listed(changes)}."


def card_changes(card: Card, true: Card) -> list[str]:
    """`cost 100 instead of 180`, `other weapons`."""
    figures = [("cost", card.cost, true.cost)] + [
        (label, getattr(card.stats, key), getattr(true.stats, key))
        for key, label in STAT_LABELS.items()
    ]
    changes = [f"{label} {got} instead of {due}" for label, got, due in figures if got != due]
    return changes + _other_changes(card, true, "cost", "stats")


def _other_changes(given: Card | Faction, true: Card | Faction, *apart: str) -> list[str]:
    ours, theirs = fingerprint_data(true), fingerprint_data(given)
    return [
        f"changed {_FIELD_WORDS.get(key, key.replace('_', ' '))}"
        for key in type(true).model_fields
        if key not in (*apart, "aliases") and ours.get(key) != theirs.get(key)
    ]
