"""A list's models and squadrons in players' words, one line each."""

from collections import Counter
from collections.abc import Iterable

from fleetforge.files.words import counted, listed, times
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, PricedEntry, PricedSquadron


def option_names(entry: AnyEntry) -> list[str]:
    if isinstance(entry, PricedEntry):
        return sorted([*(each.name for each in entry.options), *entry.unknown_options])
    return sorted(entry.entry.options)


def flight_names(entry: AnyEntry) -> list[str]:
    flights = sorted((each.type, each.wings) for each in entry.entry.flights)
    return [counted(wings, kind.title()) for kind, wings in flights]


def model_words(entry: AnyEntry) -> str:
    """`Bastion (Admiral, Extra Shield)`."""
    fittings = [
        *(["Admiral"] if entry.entry.admiral else []),
        *(times(count, name) for name, count in Counter(option_names(entry)).items()),
        *flight_names(entry),
    ]
    return f"{entry.name} ({', '.join(fittings)})" if fittings else entry.name


def squadron_words(squadron: PricedSquadron) -> str:
    ships = _models(squadron.ships)
    return f"{ships} escorted by {_models(squadron.escorts)}" if squadron.escorts else ships


def _models(entries: Iterable[AnyEntry]) -> str:
    counts: Counter[str] = Counter()
    for each in entries:
        counts[model_words(each)] += each.count
    return listed(times(count, words) for words, count in counts.items())
