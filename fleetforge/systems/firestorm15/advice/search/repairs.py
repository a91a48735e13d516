"""Finds the smallest repairs: pick a fault, try each edit that could mend it, and go on.

Edits can be made in any order, so following one fault at a time misses no smallest repair.
"""

import heapq
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from fleetforge.systems.firestorm15.advice.search.bounds import Bounds, Outlook
from fleetforge.systems.firestorm15.advice.search.edits import RepairEdit, applied
from fleetforge.systems.firestorm15.advice.search.remedies import Remedies
from fleetforge.systems.firestorm15.advice.search.search_space import Layout, identity

_PATIENCE = 6_000  # The work after which a greedy step takes any edit that helps.
DEEPEST = 200  # Keeps the search within Python's stack.


class Repair(NamedTuple):
    """The edits so far, and where they lead."""

    edits: tuple[RepairEdit, ...]
    layout: Layout
    outlook: Outlook
    dropped: int = 0  # Points. What an edit adds does not make up for them.
    oddness: int = 0

    @property
    def is_whole(self) -> bool:
        return self.outlook.edits == 0

    @property
    def loss(self) -> int:
        """The least that it will have dropped once it is whole."""
        return self.dropped + self.outlook.forfeit

    @property
    def rank(self) -> tuple[int, int, int, int]:
        return len(self.edits) + self.outlook.edits, self.loss, self.oddness, -self.outlook.points

    def after(self, edit: RepairEdit, layout: Layout, outlook: Outlook) -> "Repair":
        dropped = self.dropped + max(0, self.outlook.points - outlook.points)
        return Repair((*self.edits, edit), layout, outlook, dropped, self.oddness + edit.oddness)

    @property
    def gist(self) -> tuple[tuple[str, str, str], ...]:
        """Equal for repairs that do the same things, if in other places."""
        return tuple(sorted(edit[:3] for edit in self.edits))


class Shortlist:
    """The best whole repairs so far, all of one size."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.size = 0
        self.to_beat: int | None = None  # The loss of the last that would be offered.
        self._found: dict[tuple[int, ...], Repair] = {}
        self._gists: dict[object, Repair] = {}

    def add(self, repair: Repair) -> None:
        if not self._found or len(repair.edits) < self.size:
            self.size, self.to_beat, self._found, self._gists = len(repair.edits), None, {}, {}
        if len(repair.edits) > self.size or identity(repair.layout) in self._found:
            return
        self._found[identity(repair.layout)] = repair
        self._gists[repair.gist] = min(self._gists.get(repair.gist, repair), repair, key=_rank)
        self._gists = {r.gist: r for r in sorted(self._gists.values(), key=_rank)[: self.most]}
        if len(self._gists) == self.most:
            self.to_beat = max(each.loss for each in self._gists.values())

    def could_take(self, repair: Repair) -> bool:
        """Whether going on from an unfinished repair could better the list."""
        if not self._found or repair.rank[0] < self.size:
            return True
        return repair.rank[0] == self.size and (self.to_beat is None or repair.loss < self.to_beat)

    def best(self) -> list[Repair]:
        """Different ideas first; then, if there is room, the same idea in another place."""
        ideas = list(self._gists.values())
        rest = [each for each in sorted(self._found.values(), key=_rank) if each not in ideas]
        return sorted([*ideas, *rest][: self.most], key=_rank)


def _rank(repair: Repair) -> tuple[int, ...]:
    return repair.rank


class RepairSearch:
    def __init__(self, bounds: Bounds) -> None:
        self.space, self.bounds = bounds.space, bounds
        self.root = Repair((), self.space.start, bounds.outlook(self.space.start))

    def greedy(
        self,
        work: int,
        allowed: Callable[[RepairEdit], bool] | None = None,
        patience: int = _PATIENCE,
    ) -> Repair | None:
        """Some repair, soon: always goes on from the fleet that is nearest to legal."""
        until, order = self.space.work + work, count()
        queue: list[tuple[tuple[int, ...], Repair]] = [((), self.root)]
        seen: dict[tuple[int, ...], int] = {}
        while queue and self.space.work < until:
            repair = heapq.heappop(queue)[1]
            if repair.is_whole:
                return repair
            left = None if allowed else repair.outlook.edits + 1
            edits = filter(allowed, self._edits(repair, left, limits_first=False))
            enough = self.space.work + patience
            for child in self._children(repair, edits, seen, until):
                ahead = child.outlook
                far = (ahead.edits, sum(ahead.over.values()), len(child.edits))
                taste = (child.loss, child.oddness, ahead.points)
                heapq.heappush(queue, ((*far, *taste, next(order)), child))
                if self.space.work > enough and ahead.edits < repair.outlook.edits:
                    break
        return None

    def sweep(self, size: int, found: Shortlist, work: int, limits_first: bool) -> bool:
        """Shortlists the best repairs of at most this size. False if the work ran out first."""
        until = self.space.work + work
        seen = {identity(self.root.layout): 0}

        def visit(repair: Repair) -> None:
            edits = self._edits(repair, size - len(repair.edits), limits_first)
            children = self._children(repair, edits, seen, until)
            for child in sorted((c for c in children if c.rank[0] <= size), key=_rank):
                if child.is_whole:
                    found.add(child)
                elif self.space.work < until and found.could_take(child):
                    visit(child)

        if size > DEEPEST:
            return False
        visit(self.root)
        return self.space.work < until

    def _children(
        self,
        repair: Repair,
        edits: Iterator[RepairEdit],
        seen: dict[tuple[int, ...], int],
        until: int,
    ) -> Iterator[Repair]:
        depth = len(repair.edits) + 1
        for edit in edits:
            if self.space.work >= until:
                return
            self.space.work += 14 + len(repair.layout) // 3
            layout = applied(self.space, repair.layout, edit.changes)
            if seen.get(key := identity(layout), depth + 1) > depth:
                seen[key] = depth
                yield repair.after(edit, layout, self.bounds.outlook(layout))

    def _edits(self, repair: Repair, left: int | None, limits_first: bool) -> Iterator[RepairEdit]:
        """The remedies for one fault. Limits first proves most; squadrons first keeps most."""
        layout, outlook = repair.layout, repair.outlook
        remedies = Remedies(self.space, layout, lambda: self.space.recruits)
        self.space.work += 10 + 4 * len(layout)
        if unfinished := [index for index in outlook.faulty if index >= len(self.root.layout)]:
            return remedies.for_squadron(unfinished[0])
        if outlook.missing:
            return remedies.for_minimum(outlook.missing[0])
        if outlook.over and (limits_first or not outlook.faulty):
            limit = min(outlook.over, key=lambda each: each.allowed)
            least = self.bounds.least_cut(layout, limit, outlook.over[limit], left) if left else 1
            return remedies.for_limit(limit, least)
        if outlook.faulty:
            return remedies.for_squadron(min(outlook.faulty, key=lambda i: self._turn(layout, i)))
        return remedies.for_admiral()

    def _turn(self, layout: Layout, index: int) -> tuple[bool, bool]:
        """Squadrons that lack something go first, so that what others shed has a place to go."""
        need = self.bounds.need(layout[index])
        return need.own == need.edits, not layout[index].faults
