"""What changed between two lists of any game, in players' words. Order does not count."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any, Protocol, runtime_checkable

from fleetforge.core.catalogue import Points
from fleetforge.core.outline import OutlineRow, is_vacant, walk
from fleetforge.core.report import Report
from fleetforge.core.system import system_of
from fleetforge.files.words import listed, times

Pair = tuple[OutlineRow, OutlineRow]

_MOST_RIVALS = 50  # Keeps pairing linear on absurd lists.


@runtime_checkable
class ComparingLists(Protocol):
    """A game with words of its own for what changed in the ships of a list."""

    def list_changes(self, before: Any, after: Any) -> list[str]: ...


def changes(before: Report, after: Report) -> list[str]:
    """A sentence for each change: first of the list's terms, then of what it holds."""
    system = system_of(after.system)
    if before.system != after.system:
        games = (system_of(x.system).words(x.catalogue).game for x in (before, after))
        return [f"The lists are of different games: {listed(games)}."]
    found = list(_heading_changes(before, after))
    if isinstance(system, ComparingLists):
        return found + system.list_changes(before, after)
    found += _row_changes(before.outline, after.outline)
    if before.seal != after.seal and not found:
        found.append("The same cards stand in other places, or under other terms.")
    return found


def _heading_changes(before: Report, after: Report) -> Iterator[str]:
    old, new = _heading(before), _heading(after)
    for what in old:
        if old[what] != new[what]:
            yield f"The {what} was {old[what] or 'not stated'} and is {new[what] or 'not stated'}."


def _heading(report: Report) -> dict[str, object]:
    fleet = report.fleet
    stated = report.stamped.faction
    return {
        "name": fleet.name and f'"{fleet.name}"',
        "player": fleet.player or "",
        "faction": report.catalogue.faction_names.get(stated or "", stated),
        "game": report.game and report.game.replace("-", " ").title(),
        system_of(report.system).words(report.catalogue).limit: report.mfv,
        "catalogue": report.catalogue.label,
    }


def _row_changes(before: Sequence[OutlineRow], after: Sequence[OutlineRow]) -> Iterator[str]:
    pairs, dropped, added = _paired(before, after)
    yield from (f"Drops {_words(row)}{_cost(-row.points)}." for row in dropped)
    yield from (f"Adds {_words(row)}{_cost(row.points)}." for row in added)
    for old, new in pairs:
        was, now = _unwrapped(old, new)
        where = f"{now.label} ({new.nickname})" if new.nickname else now.label
        if steps := list(_steps(was, now)):
            yield f"{where}: {'; '.join(steps)}{_cost(new.points - old.points)}."
        elif old.points != new.points:
            yield f"{where} now costs {new.points}, not {old.points}."
        if old.nickname != new.nickname:
            yield f"{where} was " + (f'called "{old.nickname}".' if old.nickname else "unnamed.")


def _unwrapped(old: OutlineRow, new: OutlineRow) -> Pair:
    """The rows that two headings stand for, if each holds only the one same card."""
    if old.is_wrapper and new.is_wrapper and old.rows[0].card == new.rows[0].card:
        return old.rows[0], new.rows[0]
    return old, new


def _steps(old: OutlineRow, new: OutlineRow, who: str = "") -> Iterator[str]:
    """What became of a row, and then of the rows under it, each by its name."""
    pairs, dropped, added = _paired(old.rows, new.rows)
    own = [f"goes from {old.count} to {new.count}"] if old.count != new.count else []
    was, now = Counter(old.details), Counter(new.details)
    for verb, details, rows in (("loses", was - now, dropped), ("gains", now - was, added)):
        if details or rows:
            own.append(f"{verb} {listed([*details.elements(), *map(_words, rows)])}")
    if old.is_flagship != new.is_flagship:
        own.append("becomes the flagship" if new.is_flagship else "is no longer the flagship")
    if own:
        yield who + ", and ".join(own)
    for inner_old, inner_new in starmap(_unwrapped, pairs):
        yield from _steps(inner_old, inner_new, f"{inner_new.label} ")


def _paired(
    before: Sequence[OutlineRow], after: Sequence[OutlineRow]
) -> tuple[list[Pair], list[OutlineRow], list[OutlineRow]]:
    """Equal rows pair first, namesakes before all; then the most alike of those of one card."""
    old, new = ({n: x for n, x in enumerate(rows) if not is_vacant(x)} for rows in (before, after))
    pairs: dict[int, Pair] = {}
    for key in (lambda row: (row.nickname, _contents(row)), _contents):
        waiting = defaultdict(list)
        for was, row in old.items():
            waiting[key(row)].append(was)
        for now, row in list(new.items()):
            if twins := waiting[key(row)]:
                pairs[now] = old.pop(twins.pop()), new.pop(now)
    for _, was, now in sorted(_rivals(old, new)):
        if was in old and now in new:
            pairs[now] = old.pop(was), new.pop(now)
    return [pairs[now] for now in sorted(pairs)], list(old.values()), list(new.values())


def _rivals(
    old: dict[int, OutlineRow], new: dict[int, OutlineRow]
) -> Iterator[tuple[tuple[bool, int], int, int]]:
    by_card = defaultdict(list)
    for was, row in old.items():
        by_card[_lead(row)].append((was, _parts(row)))
    for now, row in new.items():
        parts = _parts(row)
        for was, others in by_card[_lead(row)][:_MOST_RIVALS]:
            distance = (parts - others).total() + (others - parts).total()
            yield (old[was].nickname != row.nickname, distance), was, now


def _lead(row: OutlineRow) -> str:
    """What a row must share with another to be a changed version of it: its first card."""
    if row.card or not row.rows or row.rows[0].card is None:
        return row.card or row.label
    return row.rows[0].card


def _parts(row: OutlineRow) -> Counter[object]:
    rows = [each for each in walk([row]) if not is_vacant(each)]
    return Counter(part for x in rows for part in (x.label, (x.label, x.count), *x.details))


def _contents(row: OutlineRow) -> object:
    inner = Counter(_contents(each) for each in row.rows if not is_vacant(each))
    own = row.card or row.label, row.count, row.is_flagship, tuple(sorted(row.details))
    return own, frozenset(inner.items())


def _words(row: OutlineRow) -> str:
    return row.words or times(row.count, row.label)


def _cost(difference: Points) -> str:
    return f" ({round(difference, 4):+})" if difference else ""
