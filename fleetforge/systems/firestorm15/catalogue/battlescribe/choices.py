"""The tree of groups and entries under a ship, as the data lays it out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import (
    ENTRY,
    GROUP,
    IndexedXml,
    limit,
    name_of,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.modifiers import Picks, in_force

_WINGS = re.compile(r"^wings$|\bSRS Tokens?\b", re.IGNORECASE)


@dataclass(slots=True)
class Group:
    element: Element | None  # None for entries that hang directly under the ship.
    parent: "Group | None" = None
    entries: list[Element] = field(default_factory=list)
    has_default: bool = False  # One of its entries is what the ship has anyway.
    compulsory: int = 0  # Slots used up, here and in the groups within.

    @property
    def name(self) -> str:
        return (self.element is not None and name_of(self.element)) or "Options"

    @property
    def pick(self) -> int | None:
        most = None if self.element is None else limit(self.element, "max")
        return None if most is None else max(0, most - self.compulsory)

    @property
    def must_pick(self) -> bool:
        least = 0 if self.element is None or self.has_default else limit(self.element, "min") or 0
        return least > self.compulsory

    def makes_room_for(self, entry: Element) -> bool:
        """Whether picking the entry raises this group's limit."""
        if self.element is None:
            return False
        maxima = {each.get("id") for each in self.element.iterfind("*/constraint[@type='max']")}

        def raised(picks: Picks) -> int:
            assert self.element is not None
            return sum(each.step for each in in_force(self.element, picks) if each.field in maxima)

        return raised({entry.get("id", ""): 1}) > raised({})

    def lineage(self) -> Iterator["Group"]:
        group: Group | None = self
        while group is not None:
            yield group
            group = group.parent


class Choices:
    """A ship's groups, outer ones first, and the entries that every such ship must take."""

    def __init__(self, document: IndexedXml, ship: Element) -> None:
        self.groups = [Group(None)]
        self.compulsory: list[Element] = []
        self._document, self._seen = document, {ship}
        self._collect(ship, self.groups[0])

    def _collect(self, holder: Element, group: Group) -> None:
        for child in self._children(holder):
            if child.tag == GROUP:
                self.groups.append(Group(child, group))
                self._collect(child, self.groups[-1])
                continue
            if limit(child, "min"):
                self.compulsory.append(child)
                for each in group.lineage():
                    each.compulsory += 1
            elif any(each.makes_room_for(child) for each in group.lineage()):
                self.groups[0].entries.append(child)  # It takes no slot, so it is in no group.
                group.has_default = True
            else:
                group.entries.append(child)
            self._collect(child, self.groups[0])

    def _children(self, holder: Element) -> Iterator[Element]:
        linked = map(self._document.target, holder.iterfind("entryLinks/entryLink"))
        own = holder.iterfind(f"selectionEntries/{ENTRY}"), holder.iterfind(f"{GROUP}s/{GROUP}")
        for child in (*own[0], *own[1], *linked):
            if child is not None and child not in self._seen and self._is_equipment(child):
                self._seen.add(child)
                if len(self._seen) > limits.OPTIONS_ON_IMPORTED_SHIP:
                    raise InputError(f"it has over {limits.OPTIONS_ON_IMPORTED_SHIP} options")
                yield child

    def _is_equipment(self, child: Element) -> bool:
        is_ship = self._document.ship_profile(child) is not None
        return child.tag in (ENTRY, GROUP) and not is_ship and not _WINGS.search(name_of(child))
