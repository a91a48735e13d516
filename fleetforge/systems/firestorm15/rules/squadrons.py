"""Squadron organisation: sizes, mixing, Uncommon Class and escorts."""

from collections.abc import Iterable, Iterator, Sequence

from fleetforge.core.findings import excess
from fleetforge.files.words import counted, listed
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.designations import Designation, SubClass
from fleetforge.systems.firestorm15.fleet.pricing import (
    AnyEntry,
    PricedEntry,
    PricedSquadron,
    UnknownEntry,
)
from fleetforge.systems.firestorm15.rules.rule import Problem, RuleContext, rule

_MIXABLE = (None, SubClass.HEAVY, SubClass.LIGHT, SubClass.VARIANT)


def is_mixable(card: Card) -> bool:
    return card.designation is Designation.CRUISER and card.sub_class in _MIXABLE


def can_share_squadron(listings: Iterable[Listing]) -> bool:
    """One card, or mixable cruisers of one faction."""
    cards = {each.id: each for each in listings}.values()
    one_faction = len({each.faction.id for each in cards}) == 1
    return len(cards) < 2 or (one_faction and all(is_mixable(each.card) for each in cards))


def large_ships(squadron: PricedSquadron) -> int:
    return sum(each.count for each in _known(squadron.ships) if each.card.is_large)


def can_take_escorts(squadron: PricedSquadron) -> bool:
    return large_ships(squadron) == 1


def _known(entries: Sequence[AnyEntry]) -> list[PricedEntry]:
    return [each for each in entries if isinstance(each, PricedEntry)]


def _names(entries: Iterable[PricedEntry]) -> str:
    return listed(dict.fromkeys(each.name for each in entries))


def _card_names(entries: Iterable[PricedEntry]) -> str:
    return listed(dict.fromkeys(each.card_name for each in entries))


@rule("squadron.size")
def wrong_size(context: RuleContext) -> Iterator[Problem]:
    """In a mixed squadron every card's limits hold (L2)."""
    for squadron in context.priced.squadrons:
        for noun, members in (("model", squadron.ships), ("escort", squadron.escorts)):
            if known := members and _known(members):
                size = sum(each.count for each in members)
                for limit, facts in _broken_limits(known, size):
                    yield Problem(squadron, f"has {counted(size, noun)}; {limit}", of=noun, **facts)


def _broken_limits(
    members: list[PricedEntry], size: int
) -> Iterator[tuple[str, dict[str, int | str]]]:
    fewest = most = members[0]
    for each in members[1:]:
        fewest = max(fewest, each, key=lambda entry: entry.card.squadron.min)
        most = min(most, each, key=lambda entry: entry.card.squadron.max)
    if size < (least := fewest.card.squadron.min):
        yield (
            f"{fewest.name} squadrons need at least {least}. Add {least - size}.",
            {"card": fewest.card_name, "count": size, "limit": least, "short": least - size},
        )
    if size > (limit := most.card.squadron.max):
        yield (
            f"{most.name} squadrons hold at most {limit}. Remove {size - limit}.",
            {"card": most.card_name, **excess(size, limit)},
        )


@rule("squadron.mixed")
def mixed_classes(context: RuleContext) -> Iterator[Problem]:
    for squadron in context.priced.squadrons:
        for entries in (squadron.ships, squadron.escorts):
            members = _known(entries) if len(entries) > 1 else []
            if members and not can_share_squadron(each.listing for each in members):
                yield Problem(
                    squadron,
                    f"{_names(members)} cannot share a squadron; only Cruisers and Heavy, "
                    "Light or Variant Cruisers of one faction may mix.",
                    cards=_card_names(members),
                )


@rule("squadron.uncommon")
def several_uncommon(context: RuleContext) -> Iterator[Problem]:
    for squadron in context.priced.squadrons:
        uncommon = [each for each in squadron.known if each.card.has_mar("uncommon-class")]
        if uncommon and (count := sum(each.count for each in uncommon)) > 1:
            yield Problem(
                squadron,
                f"has {count} Uncommon Class models ({_names(uncommon)}); the limit is 1. "
                f"Remove {count - 1}.",
                cards=_card_names(uncommon),
                **excess(count, 1),
            )


@rule("escort.unattached")
def unattached_escorts(context: RuleContext) -> Iterator[Problem]:
    for squadron in context.priced.squadrons:
        if loose := [each for each in _known(squadron.ships) if each.card.is_escort]:
            yield Problem(
                squadron,
                f"{_names(loose)} escorts must be attached to one Large or Massive model.",
                cards=_card_names(loose),
            )


@rule("escort.class")
def escorts_of_another_class(context: RuleContext) -> Iterator[Problem]:
    for squadron in context.priced.squadrons:
        for entry in squadron.escorts:
            if isinstance(entry, PricedEntry) and not entry.card.is_escort:
                yield Problem(
                    squadron,
                    f"{entry.name} is a {entry.card.type_label}; only Escorts can be attached.",
                    card=entry.card_name,
                )


@rule("escort.parent")
def escorts_without_a_parent(context: RuleContext) -> Iterator[Problem]:
    """An unknown ship might be the parent, so it silences this rule (L11)."""
    for squadron in context.priced.squadrons:
        if not squadron.escorts or any(isinstance(each, UnknownEntry) for each in squadron.ships):
            continue
        if not can_take_escorts(squadron):
            yield Problem(
                squadron,
                "escorts need exactly one Large or Massive parent; "
                f"this squadron has {large_ships(squadron) or 'none'}.",
                count=large_ships(squadron),
            )


RULES = (
    wrong_size,
    mixed_classes,
    several_uncommon,
    unattached_escorts,
    escorts_of_another_class,
    escorts_without_a_parent,
)
