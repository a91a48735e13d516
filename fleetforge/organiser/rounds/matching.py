"""Choosing who meets whom, and where, by maximum-weight matching."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

Pair = tuple[str, str]

_FURTHEST_TABLE = 12  # How far a game may move from its rank's table; it keeps the graph sparse.


@dataclass(frozen=True, slots=True)
class SwissField:
    """What a Swiss round is paired from."""

    ranked: Sequence[str]  # The leader first.
    points: Mapping[str, int]
    meetings: Counter[frozenset[str]] = field(default_factory=Counter)
    byes: Counter[str] = field(default_factory=Counter)
    clubs: Mapping[str, str] = field(default_factory=dict)  # Given only for the first round.


def swiss_pairs(players: SwissField, chance: Random) -> tuple[list[Pair], str | None]:
    """The games, the leader's first, and the bye.

    Each of these counts only among pairings that are equal on all before it: the fewest rematches,
    no second bye, the fewest clubmates together, the bye to the lowest in rank, and the least sum
    of squared differences in points. The seed chooses among what is left.
    """
    names, count = players.ranked, len(players.ranked)
    points = [players.points[name] for name in names]
    clubs = [players.clubs.get(name) for name in names]
    # Each unit outweighs all that the lesser ones can add up to in a whole round.
    bye_rank = count * (max(points) - min(points)) ** 2 + 1
    clubmates = bye_rank * (count + 1)
    second_bye = clubmates * (count + 1)
    rematch = second_bye * (max(players.byes.values(), default=0) + 2)
    costs = {
        (a, b): (points[a] - points[b]) ** 2
        + (clubmates if clubs[a] and clubs[a] == clubs[b] else 0)
        for a, b in combinations(range(count), 2)
    }
    rank = {name: at for at, name in enumerate(names)}
    for pair, times in players.meetings.items():
        if pair <= rank.keys():
            a, b = sorted(rank[name] for name in pair)
            costs[a, b] += times * rematch
    for at, name in enumerate(names if count % 2 else ()):
        costs[at, count] = players.byes[name] * second_bye + (count - 1 - at) * bye_rank
    matched = cheapest_matching(count + count % 2, costs, chance)
    bye = next((names[a] for a, b in matched if b == count), None)
    return [(names[a], names[b]) for a, b in matched if b < count], bye


def table_numbers(pairs: Sequence[Pair], visits: Callable[[str, int], int]) -> list[int]:
    """A table for each game: the fewest returns to a table, then the nearest to its own rank."""
    count = len(pairs)
    repeat = count * _FURTHEST_TABLE**2 + 1
    costs = {
        (at, count + table): (at - table) ** 2 + repeat * sum(visits(n, table + 1) for n in pair)
        for at, pair in enumerate(pairs)
        for table in range(max(0, at - _FURTHEST_TABLE), min(count, at + _FURTHEST_TABLE + 1))
    }
    return [table - count + 1 for _, table in cheapest_matching(2 * count, costs, Random(0))]


def cheapest_matching(
    nodes: int, costs: Mapping[tuple[int, int], int], chance: Random
) -> list[tuple[int, int]]:
    """As many pairs of nodes as `costs` allows, at the least cost in all, sorted."""
    import rustworkx

    # Among equal matchings the library takes the first it meets, so chance sets the order.
    order = chance.sample(range(nodes), nodes)
    index = {node: at for at, node in enumerate(order)}
    dearest = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(order)
    graph.add_edges_from(sorted(_edges(costs.items(), index, dearest)))
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(order[a], order[b]), max(order[a], order[b])) for a, b in matched)


def _edges(
    costs: Iterable[tuple[tuple[int, int], int]], index: Mapping[int, int], dearest: int
) -> Iterable[tuple[int, int, int]]:
    for (first, second), cost in costs:
        a, b = index[first], index[second]
        yield (a, b, dearest - cost) if a < b else (b, a, dearest - cost)
