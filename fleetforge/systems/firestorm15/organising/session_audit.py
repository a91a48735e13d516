"""A submitted session carries cards of its own. They are compared, never believed."""

from collections.abc import Iterator
from dataclasses import replace

from fleetforge.core.waivers import apply_waivers
from fleetforge.errors import InputError
from fleetforge.files.words import listed
from fleetforge.reading.loading import Context
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, fingerprint_data
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.exports.session import Session
from fleetforge.systems.firestorm15.rules.report import FleetReport, check
from fleetforge.systems.firestorm15.rules.rule import Finding, Severity

ALTERED_RULE = "session.altered"
UNVERIFIED_RULE = "session.unverified"

_FIELD_WORDS = {
    "mars": "MARs",
    "option_groups": "options",
    "squadron": "squadron size",
    "max_percent": "percentages",
    "starter": "starter box",
}


def verified(session: Session, report: FleetReport, context: Context) -> FleetReport:
    """The session's verdict by cards that the organiser has, with what it alters in them."""
    if not (context.catalogue or context.event):
        try:
            catalogue = context.library.named_by(session.cards.ref, exactly=True)
        except InputError:
            doubt = f"{session.cards.label} is not installed, so the session's own cards were used."
            return _warned(report, UNVERIFIED_RULE, [doubt])
        report = apply_waivers(check(session.fleet, catalogue, session.event), session.waivers)
    found = list(alterations(session.cards, report.catalogue))
    return _warned(report, ALTERED_RULE, found or _edits(session))


def _edits(session: Session) -> list[str]:
    """With the cards untouched, only an edit to the fleet can move the seal."""
    stated = session.verdict.seal
    is_edited = session.rechecked().seal != stated
    return [f"The session was edited after it was exported with the seal {stated}."] * is_edited


def _warned(report: FleetReport, rule: str, messages: list[str]) -> FleetReport:
    warnings = (Finding(rule, Severity.WARNING, None, each) for each in messages)
    return replace(report, findings=(*report.findings, *warnings))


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
