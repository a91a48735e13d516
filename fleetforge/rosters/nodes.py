"""The nodes of an evaluated roster, and the numbers that queries read off them."""

from collections.abc import Iterator, Sequence

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import ListPath
from fleetforge.rosters.data import POINTS, tidy
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.roster import RosterPick


class Node:
    """A selection or a force of one list. Above the forces stands one node for the list itself."""

    __slots__ = (
        "_indexes",
        "categories",
        "children",
        "costs",
        "force",
        "forces",
        "is_even",
        "number",
        "offering",
        "parent",
        "path",
        "pick",
        "primary",
        "squadron",
        "tags",
    )

    def __init__(
        self,
        offering: Offering,
        parent: "Node | None",
        pick: RosterPick | None = None,
        path: ListPath = (),
        number: int = 1,
    ) -> None:
        self.offering, self.parent, self.path = offering, parent, path
        self.pick = pick  # None for the main force, and for what is only on offer.
        self.number = number  # In all: an option on three ships has 3.
        self.is_even = True  # Each one of its holder has the same number of it.
        self.force: Node = self if offering.is_force or parent is None else parent.force
        self.squadron: int | None = parent.squadron if parent else None  # Counted from 1.
        self.children: list[Node] = []  # Its selections.
        self.forces: list[Node] = []
        self.costs = offering.costs  # Of one, without what it holds.
        self.categories, self.primary = offering.categories, offering.primary
        self.tags = offering.tags
        self._indexes: dict[tuple[bool, bool], dict[str, list[Node]]] | None = None

    def __repr__(self) -> str:
        return f"<{self.number} x {self.offering.key} at {self.path}>"

    @property
    def is_force(self) -> bool:
        return self.force is self

    @property
    def is_unknown(self) -> bool:
        return self.offering.is_unknown

    @property
    def faction(self) -> str:
        """The id of its force's faction."""
        return self.offering.view.id

    @property
    def each(self) -> Points:
        """How many of it each one of its holder has."""
        return self.share_in(self.parent) if self.parent else 1

    @property
    def root(self) -> "Node":
        """The selection directly under its force that it is, or is part of."""
        node = self
        while node.parent and not node.is_force and not node.parent.is_force:
            node = node.parent
        return node

    @property
    def cost(self) -> Points:
        """The points of all of its number, without what they hold."""
        return tidy(self.costs.get(POINTS, 0) * self.number)

    @property
    def points(self) -> Points:
        """Its points with all that it holds. A force's are without the forces under it."""
        return tidy(self.total())

    def total(self, cost: str = POINTS, *, forces: bool = False) -> Points:
        total = self.costs.get(cost, 0) * self.number
        for each in self.children + self.forces if forces else self.children:
            total += each.total(cost, forces=forces)
        return total

    def share_in(self, scope: "Node") -> Points:
        """Its number for each one of an enclosing node, so that splitting that changes nothing."""
        if scope.number > 1 and (self.is_even or self.offering.collective):
            return tidy(self.number / scope.number)
        return self.number

    def walk(self) -> Iterator["Node"]:
        """Itself, and then every selection within it. Forces under it are left out."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def lineage(self) -> Iterator["Node"]:
        """Itself, its holder and so on, up to its force and the forces above that."""
        node = self
        while node.parent:
            yield node
            node = node.parent

    def forces_within(self, *, nested: bool) -> list["Node"]:
        """The forces that a query here reaches. The list itself always reaches its top forces."""
        found = self.forces if self.parent is None else [self] if self.is_force else []
        if not nested:
            return found
        return [
            each
            for force in found
            for each in (force, *(f for c in force.forces for f in c.forces_within(nested=True)))
        ]

    def tagged(self, tag: str, *, deep: bool = False, forces: bool = False) -> Sequence["Node"]:
        """The selections in it that are, or are in, an entry, a group or a category."""
        if self.force is not self:
            if not deep:
                return [each for each in self.children if tag in each.tags]
            return [each for child in self.children for each in child.walk() if tag in each.tags]
        if self._indexes is None:
            self._indexes = {}
        if (index := self._indexes.get((deep, forces))) is None:
            index = self._indexes[deep, forces] = self._index(deep, forces)
        return index.get(tag, ())

    def forget_counts(self) -> None:
        """Call it on every force when a selection's categories have changed."""
        self._indexes = None

    def _index(self, deep: bool, forces: bool) -> dict[str, list["Node"]]:
        index: dict[str, list[Node]] = {}
        for force in self.forces_within(nested=forces):
            for root in force.children:
                for node in root.walk() if deep else (root,):
                    for tag in node.tags:
                        if tag in index:
                            index[tag].append(node)
                        else:
                            index[tag] = [node]
        return index
