"""What changed between two lists, in players' words. Order and spelling do not count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from fleetforge.files.words import listed, times
from fleetforge.systems.firestorm15.exports.session_audit import card_changes
from fleetforge.systems.firestorm15.fleet.describing import (
    flight_names,
    model_words,
    option_names,
    squadron_words,
)
from fleetforge.systems.firestorm15.fleet.model import ROLES, Role
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, PricedEntry, PricedSquadron
from fleetforge.systems.firestorm15.rules.report import FleetReport

Pair = tuple[PricedSquadron, PricedSquadron]
Model = tuple[str, str]  # A card's id, and the model in words.

_MOST_RIVALS = 50  # Keeps pairing linear on absurd fleets.


def squadron_changes(before: FleetReport, after: FleetReport) -> list[str]:
    pairs, dropped, added = _paired(before.priced.squadrons, after.priced.squadrons)
    return [
        *(f"Drops the squadron of {squadron_words(s)} ({-s.points:+})." for s in dropped),
        *(f"Adds a squadron of {squadron_words(s)} ({s.points:+})." for s in added),
        *(line for old, new in pairs for line in _squadron_changes(old, new)),
        *_figure_changes(before, after),
    ]


def _paired(
    before: Iterable[PricedSquadron], after: Iterable[PricedSquadron]
) -> tuple[list[Pair], list[PricedSquadron], list[PricedSquadron]]:
    """Equal squadrons pair first; then the most alike of those with a card in common."""
    waiting = defaultdict(list)
    for each in before:
        waiting[_contents(each)].append(each)
    pairs, new = [], {}
    for each in after:
        if twins := waiting[_contents(each)]:
            named = (n for n, twin in enumerate(twins[:_MOST_RIVALS]) if _same_name(twin, each))
            pairs.append((twins.pop(next(named, 0)), each))
        else:
            new[each.index] = each
    old = {each.index: each for twins in waiting.values() for each in twins}
    for _, was, now in sorted(_rivals(old.values(), new.values())):
        if was in old and now in new:
            pairs.append((old.pop(was), new.pop(now)))
    pairs.sort(key=lambda pair: pair[1].index)
    return pairs, [old[index] for index in sorted(old)], list(new.values())


def _rivals(
    old: Iterable[PricedSquadron], new: Iterable[PricedSquadron]
) -> Iterator[tuple[tuple[bool, int], int, int]]:
    by_card = defaultdict(list)
    for each in old:
        for card in {_card(entry) for entry in each.ships}:
            by_card[card].append(each)
    for now in new:
        for card in {_card(entry) for entry in now.ships}:
            for was in by_card[card][:_MOST_RIVALS]:
                distance = sum(sum(map(Counter.total, _gone_and_come(was, now, r))) for r in ROLES)
                yield (not _same_name(was, now), distance), was.index, now.index


def _same_name(old: PricedSquadron, new: PricedSquadron) -> bool:
    return old.squadron.name == new.squadron.name


def _card(entry: AnyEntry) -> str:
    return entry.listing.id if isinstance(entry, PricedEntry) else entry.name.casefold()


def _model(entry: AnyEntry) -> Model:
    return _card(entry), model_words(entry)


def _models(squadron: PricedSquadron, role: Role) -> Counter[Model]:
    counts: Counter[Model] = Counter()
    for each in squadron.members(role):
        counts[_model(each)] += each.count
    return counts


def _contents(squadron: PricedSquadron) -> tuple[frozenset[tuple[Model, int]], ...]:
    return tuple(frozenset(_models(squadron, role).items()) for role in ROLES)


def _gone_and_come(
    old: PricedSquadron, new: PricedSquadron, role: Role
) -> tuple[Counter[Model], Counter[Model]]:
    was, now = _models(old, role), _models(new, role)
    return was - now, now - was


def _squadron_changes(old: PricedSquadron, new: PricedSquadron) -> Iterator[str]:
    where = f"Squadron {new.number} ({new.label})"
    if steps := [step for role in ROLES for step in _role_changes(old, new, role)]:
        cost = f" ({new.points - old.points:+})" if new.points != old.points else ""
        yield f"{where}: {'; '.join(steps)}{cost}."
    if not _same_name(old, new):
        yield f"{where} was " + (f'called "{old.label}".' if old.squadron.name else "unnamed.")


def _role_changes(old: PricedSquadron, new: PricedSquadron, role: Role) -> Iterator[str]:
    gone, come = _gone_and_come(old, new, role)
    entries = {_model(each): each for each in (*old.members(role), *new.members(role))}
    for was in gone:
        for now in (each for each in come if each[0] == was[0]):
            if count := min(gone[was], come[now]):
                gone[was], come[now] = gone[was] - count, come[now] - count
                yield _refit(entries[was], entries[now], count)
    escort = " from the escort" if role == "escorts" else ""
    if +gone:
        yield f"drops {listed(times(n, words) for (_, words), n in (+gone).items())}{escort}"
    if +come:
        escort = escort.replace("from", "to")
        yield f"adds {listed(times(n, words) for (_, words), n in (+come).items())}{escort}"


def _refit(was: AnyEntry, now: AnyEntry, count: int) -> str:
    old, new = _fittings(was), _fittings(now)
    steps = [
        f"{verb} {listed(times(n, name) for name, n in fittings.items())}"
        for verb, fittings in (("loses", old - new), ("gains", new - old))
        if fittings
    ]
    if flight_names(was) != flight_names(now):
        wings = [listed(flight_names(each)) or "no Wings" for each in (now, was)]
        steps.append(f"carries {wings[0]} instead of {wings[1]}")
    who = now.name if count == 1 else f"each of {count} x {now.name}"
    return f"{who} {', and '.join(steps) or f'was called {was.name}'}"


def _fittings(entry: AnyEntry) -> Counter[str]:
    return Counter([*(["the Admiral"] if entry.entry.admiral else []), *option_names(entry)])


def _figure_changes(before: FleetReport, after: FleetReport) -> Iterator[str]:
    old = {each.listing.id: each.listing.card for each in before.priced.known}
    new = {each.listing.id: each.listing.card for each in after.priced.known}
    for key, card in new.items():
        if key in old and card is not old[key] and (found := card_changes(card, old[key])):
            yield f"The {card.name} card now has {listed(found)}."
