"""What one model may carry: options, Wings and the Star Admiral."""

from collections import Counter
from collections.abc import Iterator

from fleetforge.core.findings import Severity, excess
from fleetforge.files.words import counted, did_you_mean, listed
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.wings import MAX_FLIGHTS, MAX_WINGS_IN_FLIGHT
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, PricedEntry, PricedFleet
from fleetforge.systems.firestorm15.rules.rule import Problem, RuleContext, rule


def can_carry_admiral(card: Card) -> bool:
    return card.is_large and card.is_capital


def admirals(priced: PricedFleet) -> list[AnyEntry]:
    return [each for each in priced.entries if each.entry.admiral]


def about(context: RuleContext, entry: AnyEntry, message: str, /, **facts: int | str) -> Problem:
    """A problem with one entry, whose card's name is the first of its facts."""
    problem = Problem(
        context.priced.squadrons[entry.place.squadron], message, card=entry.card_name, **facts
    )
    problem.path = tuple(entry.place)
    return problem


@rule("option.unknown")
def unknown_options(context: RuleContext) -> Iterator[Problem]:
    for entry in context.priced.known:
        for name in dict.fromkeys(entry.unknown_options):
            options = entry.card.options
            hint = did_you_mean(name, (each.name for each in options))
            hint = hint or did_you_mean(name, (each.id for each in options))
            yield about(context, entry, f'{entry.name} has no option "{name}".{hint}', option=name)


@rule("option.limit")
def too_many_options(context: RuleContext) -> Iterator[Problem]:
    for entry in context.priced.known:
        for message, facts in option_excesses(entry) if entry.options else ():
            yield about(context, entry, message, **facts)


def option_excesses(entry: PricedEntry) -> Iterator[tuple[str, dict[str, int | str]]]:
    taken = [option.id for option in entry.options]
    for option in {each.id: each for each in entry.options}.values():
        if (times := taken.count(option.id)) > option.max:
            yield (
                f"{entry.name} takes {option.name} {times} times; the limit is {option.max}. "
                f"Drop {times - option.max}.",
                {"option": option.name, **excess(times, option.max)},
            )
    for group in entry.card.option_groups:
        if group.pick is None or len(entry.options) <= group.pick:
            continue
        picks = sum(taken.count(option.id) for option in entry.card.options_toward(group))
        if picks > group.pick:
            yield (
                f"{entry.name} takes {picks} from {group.name}; the limit is {group.pick}. "
                f"Drop {picks - group.pick}.",
                {"group": group.name, **excess(picks, group.pick)},
            )


@rule("wings.capacity")
def too_many_wings(context: RuleContext) -> Iterator[Problem]:
    for entry in context.priced.known:
        if entry.wings > (room := entry.card.stats.wings):
            yield about(
                context,
                entry,
                f"{entry.name} carries {counted(entry.wings, 'Wing')}; it has room for "
                f"{room or 'none'}. Drop {entry.wings - room}.",
                **excess(entry.wings, room),
            )


@rule("wings.flights")
def too_many_flights(context: RuleContext) -> Iterator[Problem]:
    for entry in context.priced.entries:
        if (flights := len(entry.entry.flights)) > MAX_FLIGHTS:
            yield about(
                context,
                entry,
                f"{entry.name} has {flights} Flights; the limit is {MAX_FLIGHTS}.",
                **excess(flights, MAX_FLIGHTS),
            )


@rule("wings.flight-size")
def oversized_flights(context: RuleContext) -> Iterator[Problem]:
    for entry in context.priced.entries:
        for flight in entry.entry.flights:
            if flight.wings > MAX_WINGS_IN_FLIGHT:
                over = flight.wings - MAX_WINGS_IN_FLIGHT
                yield about(
                    context,
                    entry,
                    f"{entry.name} has a Flight of {flight.wings} {titled(flight.type)}s; "
                    f"the limit is {MAX_WINGS_IN_FLIGHT}. Move or drop {over}.",
                    wing=titled(flight.type),
                    **excess(flight.wings, MAX_WINGS_IN_FLIGHT),
                )


@rule("wings.split-berth")
def split_berth(context: RuleContext) -> Iterator[Problem]:
    """The squadron's Wings launch as one Flight, so one Flight's limits cover them all (L9)."""
    for squadron in context.priced.squadrons:
        if not any(each.card.has_mar("split-berth") for each in squadron.known):
            continue
        wings: Counter[str] = Counter()
        for each in (*squadron.ships, *squadron.escorts):
            for flight in each.entry.flights:
                wings[f"{titled(flight.type)}s"] += flight.wings * each.count
        if len(wings) > 1:
            yield Problem(
                squadron,
                f"Split Berth allows one type of Wing, not {listed(wings)}.",
                types=listed(wings),
            )
        if (total := wings.total()) > MAX_WINGS_IN_FLIGHT:
            yield Problem(
                squadron,
                f"Split Berth launches its {total} Wings as one Flight; the limit is "
                f"{MAX_WINGS_IN_FLIGHT}. Drop {total - MAX_WINGS_IN_FLIGHT}.",
                **excess(total, MAX_WINGS_IN_FLIGHT),
            )


@rule("admiral.vessel")
def admiral_on_the_wrong_ship(context: RuleContext) -> Iterator[Problem]:
    for entry in context.priced.known:
        if entry.entry.admiral and not can_carry_admiral(entry.card):
            yield about(
                context,
                entry,
                "the Star Admiral needs a Large or Massive Capital model; "
                f"{entry.name} is a {titled(entry.card.model_size)} {entry.card.type_label}.",
            )


@rule("admiral.duplicate")
def several_admirals(context: RuleContext) -> Iterator[Problem]:
    vessels = admirals(context.priced)
    if (count := sum(each.count for each in vessels)) > 1:
        names = listed(dict.fromkeys(each.name for each in vessels))
        message = f"{count} models carry the Star Admiral ({names}); a fleet has one."
        cards = listed(dict.fromkeys(each.card_name for each in vessels))
        yield about(context, vessels[-1], message, vessels=cards, **excess(count, 1))


@rule("admiral.missing", Severity.WARNING)
def no_admiral(context: RuleContext) -> Iterator[Problem]:
    if not admirals(context.priced):
        able = dict.fromkeys(e.name for e in context.priced.known if can_carry_admiral(e.card))
        if able:
            yield Problem(None, f"No Star Admiral yet; {listed(able, 'or')} could carry one.")


RULES = (
    unknown_options,
    too_many_options,
    too_many_wings,
    too_many_flights,
    oversized_flights,
    split_berth,
    admiral_on_the_wrong_ship,
    several_admirals,
    no_admiral,
)
