"""The fleet as a whole: its cards and faction, the MFV, the minimums and the percentages."""

from collections import Counter
from collections.abc import Iterator

from fleetforge.core.findings import Severity, excess
from fleetforge.files.words import did_you_mean, listed, suggestion
from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.fleet.model import GameType
from fleetforge.systems.firestorm15.fleet.pricing import UnknownEntry
from fleetforge.systems.firestorm15.rules.limits import allied_ids
from fleetforge.systems.firestorm15.rules.models import about
from fleetforge.systems.firestorm15.rules.rule import Problem, Rule, RuleContext, rule

# Guessing is slow, and past this many a list was priced with the wrong catalogue anyway.
_MOST_GUESSES = 50


@rule("fleet.empty")
def empty(context: RuleContext) -> Iterator[Problem]:
    if not context.priced.squadrons:
        yield Problem(None, "The fleet has no squadrons yet.")


@rule("card.unknown")
def unknown_cards(context: RuleContext) -> Iterator[Problem]:
    catalogue = context.priced.catalogue
    unknown = (each for each in context.priced.entries if isinstance(each, UnknownEntry))
    for position, entry in enumerate(unknown):
        near = catalogue.closest_cards(entry.name) if position < _MOST_GUESSES else []
        hint = suggestion(near)
        yield about(context, entry, f'"{entry.name}" is not a card of {catalogue.label}.{hint}')


@rule("faction.unknown")
def unknown_faction(context: RuleContext) -> Iterator[Problem]:
    stated, catalogue = context.priced.fleet.faction, context.priced.catalogue
    if stated and context.priced.faction is None:
        hint = did_you_mean(stated, catalogue.factions) or f" It has {listed(catalogue.factions)}."
        yield Problem(
            None, f'"{stated}" is not a faction of {catalogue.label}.{hint}', faction=stated
        )
    elif not stated and (context.is_starter or context.game is not GameType.OPEN):
        kind = "starter" if context.is_starter else context.game.title()
        yield Problem(None, f"A {kind} fleet must name its faction.")


@rule("points.limit")
def over_the_mfv(context: RuleContext) -> Iterator[Problem]:
    for cap in context.caps:
        if cap.rule == "points.limit" and cap.left < 0:
            yield Problem(
                None,
                f"The fleet costs {cap.spent}; the MFV is {cap.allowed}. Cut {-cap.left}.",
                **excess(cap.spent, cap.allowed),
            )


@rule("starter.contents")
def outside_the_box(context: RuleContext) -> Iterator[Problem]:
    if not context.is_starter or (faction := context.priced.faction) is None:
        return
    taken: Counter[str] = Counter()
    for entry in context.priced.known:
        taken[entry.listing.id] += entry.count
    for card_id, last in {each.listing.id: each for each in context.priced.known}.items():
        if taken[card_id] > (boxed := faction.starter.get(card_id, 0)):
            yield about(
                context,
                last,
                f"the fleet has {taken[card_id]} x {last.name}; the {faction.name} starter box "
                f"has {boxed or 'none'}. Remove {taken[card_id] - boxed}.",
                **excess(taken[card_id], boxed),
            )


def _minimum(size: Size) -> Rule:
    @rule(f"minimum.{size}")
    def missing(context: RuleContext) -> Iterator[Problem]:
        """An unknown ship might be the one needed, so it silences the minimums (L11)."""
        priced = context.priced
        if all(each.met for each in context.minimums if each.size is size) or not priced.squadrons:
            return
        if any(isinstance(e, UnknownEntry) and e.place.role == "ships" for e in priced.entries):
            return
        assert priced.faction is not None
        wanted = "Large or Massive" if size is Size.LARGE else size.title()
        aside = " (Escorts do not count)" if size is Size.SMALL else ""
        yield Problem(
            None,
            f"Add a squadron of {wanted} {priced.faction.name} models{aside}.",
            size=size.value,
        )

    return missing


def _percentage(rule_id: str) -> Rule:
    @rule(rule_id)
    def over_the_cap(context: RuleContext) -> Iterator[Problem]:
        for cap in context.caps:
            if cap.rule == rule_id and cap.left < 0:
                yield Problem(
                    None,
                    f"{cap.label} cost {cap.spent}; {cap.percent}% of {cap.mfv} allows "
                    f"{cap.allowed}. Cut {-cap.left}.",
                    gauge=str(cap.pool),
                    label=cap.label,
                    **excess(cap.spent, cap.allowed),
                )

    return over_the_cap


@rule("tournament.faction")
def foreign_models(context: RuleContext) -> Iterator[Problem]:
    if context.game is not GameType.TOURNAMENT or (core := context.priced.faction) is None:
        return
    welcome = (core.id, *allied_ids(core))
    for entry in context.priced.known:
        if (own := entry.listing.faction).id not in welcome:
            yield about(
                context,
                entry,
                f"{entry.name} is {own.name}, which is not an ally of {core.name}.",
                faction=own.name,
            )


@rule("catalogue.differs", Severity.WARNING)
def another_catalogue(context: RuleContext) -> Iterator[Problem]:
    named, used = context.priced.fleet.catalogue, context.priced.catalogue
    if named and not used.is_named_by(named):
        yield Problem(
            None,
            f"The list was made with {named.label}; it is priced with {used.label}.",
            named=named.label,
            used=used.label,
        )


@rule("points.declared", Severity.WARNING)
def another_total(context: RuleContext) -> Iterator[Problem]:
    priced, stated = context.priced, context.priced.fleet.points
    if stated is not None and stated != priced.points and priced.is_fully_known:
        gap = f"{abs(priced.points - stated)} {'more' if priced.points > stated else 'less'}"
        yield Problem(
            None,
            f"The list states {stated} points; the cards make it {priced.points}, {gap}.",
            stated=stated,
            points=priced.points,
        )


RULES = (
    empty,
    unknown_faction,
    unknown_cards,
    over_the_mfv,
    outside_the_box,
    _percentage("friendly.size-cap"),
    _percentage("tournament.designation-cap"),
    _percentage("tournament.allies"),
    foreign_models,
    _minimum(Size.SMALL),
    _minimum(Size.MEDIUM),
    _minimum(Size.LARGE),
    another_catalogue,
    another_total,
)
