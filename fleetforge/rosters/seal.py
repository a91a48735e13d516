"""A short code that ties the roster on the table to the roster that was submitted.

Seal version 1 covers each force's kind and faction, what it holds, and the costs and printed
profiles of what is taken.
"""

from fleetforge.core.catalogue import digest
from fleetforge.files.words import fold
from fleetforge.rosters.data import tidy
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.tree import Tree


def seal(tree: Tree) -> str:
    """64 bits of SHA-256, as `1a2b-3c4d-5e6f-7a8b`."""
    code = digest(["fleetforge-roster-seal", 1, tree.catalogue.info.system, _held_by(tree.top)])
    return "-".join(code[start : start + 4] for start in range(0, 16, 4))


def _held_by(holder: Node) -> list[tuple[str, float]]:
    """Counted by kind, so that two picks of one seal like one pick of two."""
    counts: dict[str, float] = {}
    for node in holder.children + holder.forces:
        offering, pick = node.offering, node.pick
        name = fold(pick.name or "") if pick and offering.entry.is_open else ""
        costs = sorted((key, cost) for key, cost in node.costs.items() if cost)
        faction = node.faction if node.is_force else ""
        kind = digest(
            [faction, fold(offering.key), name, costs, _figures(offering), _held_by(node)]
        )
        counts[kind] = counts.get(kind, 0) + node.number
    return sorted((kind, tidy(count / holder.number)) for kind, count in counts.items())


def _figures(offering: Offering) -> str:
    if "figures" not in offering.memo:
        infos = (offering.view.infos.get(each.link, each) for each in offering.infos)
        offering.memo["figures"] = digest(
            sorted(sorted(e.values.items()) for e in infos if e.values)
        )
    return str(offering.memo["figures"])
