"""BattleScribe's text layout, where it names every entry on the way down, as that program does.

Such a unit is read as the tree that it is. One that leaves steps out is left to the line grammar.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from fleetforge.core.catalogue import Points
from fleetforge.core.document import DocumentLine
from fleetforge.files import limits
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.edits import again
from fleetforge.rosters.filling import changed
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.roster import RosterPick
from fleetforge.rosters.shapes import is_fixed
from fleetforge.rosters.tree import Tree
from fleetforge.rosters.typed.phrases import numbers_in
from fleetforge.rosters.typed.vocabulary import name_key

# `++ Standard Fleet (Terran Fleet) [490pts] ++`
FORCE = re.compile(r"\+\+ [^(]+\((.+?)\)(?: \[[^\]]*\])? \+\+")
REMARK = re.compile(r"(?:Categories|Rules?|Profiles): ")
# `3x Teuton [180pts]: `, of which the name may itself hold a comma or a colon.
_COUNT = re.compile(r"(?:Selections: )?(?:([1-9]\d{0,3})x )?")
_END = re.compile(r"(?: \[([^\]]*)\])?(: |, |$)")
_POINTS = re.compile(r"(-?[\d,.]+) ?(?:pts|points)\b", re.I)


@dataclass(slots=True)
class Selection:
    offering: Offering
    number: int  # In all, as BattleScribe counts.
    held: list["Selection"] = field(default_factory=list)

    def pick(self, holders: int = 1) -> RosterPick:
        count, rest = divmod(self.number, holders)
        return RosterPick(
            card=self.offering.key,
            count=1 if rest else count,
            total=self.number if rest else None,
            picks=tuple(each.pick(self.number) for each in self.held),
        )

    @property
    def is_whole(self) -> bool:
        """Whether it names each part that it always has."""
        taken = {each.offering for each in self.held}
        parts = (
            e for e in self.offering.offers if is_fixed(e) and not e.hidden and not e.modifiers
        )
        return all(each in taken for each in parts) and all(each.is_whole for each in self.held)


class Unit(NamedTuple):
    lines: Sequence[DocumentLine]
    readings: Sequence[Selection]  # The data may hold it twice, to offer one at each size of game.
    cost: Points | None


def whole_units(lines: Sequence[DocumentLine], catalogue: RosterCatalogue) -> Iterator[Unit]:
    force: Offering | None = None
    for at, line in enumerate(lines):
        if found := FORCE.fullmatch(line.unquoted):
            faction = catalogue.faction_id(found[1])
            force = catalogue.view(faction).main_forces[0] if faction else None
        elif force and line.depth == 0 and not line.is_framed:
            end = next((n for n in range(at + 1, len(lines)) if not lines[n].depth), len(lines))
            block = [each for each in lines[at:end] if not REMARK.match(each.text)]
            roots = _named(force, line.text) if block and block[0] is line else ()
            readings = [each for root in roots if (each := _tree(block, *root)) and each.is_whole]
            if readings:
                cost = _POINTS.search(line.text.partition("]")[0].partition("[")[2])
                yield Unit(block, readings, numbers_in(cost[1])[0] if cost else None)


def with_shown_twins(tree: Tree) -> Tree:
    """Where two entries have one name, the text means the one that the list is offered."""
    picks = tree.roster.picks
    for node in tree.hidden:
        if (holder := node.parent) and not holder.is_force:
            twins = (each for each in holder.offering.offers if each.name == node.offering.name)
            held = [each.offering.key for each in node.children]
            twins = (each for each in twins if all(map(each.find, held)))
            if twin := next((each for each in twins if not tree.is_hidden(holder, each)), None):
                picks = changed(picks, node.path, partial(_as, twin))
    return tree if picks is tree.roster.picks else again(tree, tree.roster.but(picks=picks))


def _as(offering: Offering, pick: RosterPick) -> tuple[RosterPick, ...]:
    return (pick.but(card=offering.key),)


def _named(holder: Offering, text: str) -> Iterator[tuple[Selection, str, str]]:
    """Each offer that the text starts with, longest first, with the mark and the text after it."""
    start = _COUNT.match(text)
    assert start is not None
    for end in reversed(list(_END.finditer(text[:1000], start.end()))):
        key = name_key(text[start.end() : end.start()])
        for each in holder.offers:
            if name_key(each.name) == key:
                yield Selection(each, int(start[1] or 1)), end[2], text[end.end() :]


def _takes(holder: Selection, text: str) -> Selection | None:
    """Adds what a line names to its holder, and returns the last of that."""
    while True:
        named = list(_named(holder.offering, text))
        taken = {each.offering for each in holder.held}
        named.sort(key=lambda each: (len(each[2]), each[0].offering in taken))
        if not named:
            return None
        selection, mark, text = named[0]
        holder.held.append(selection)
        if mark == ": ":
            return (
                selection if text.count(": ") < limits.NESTING and _takes(selection, text) else None
            )
        if not mark:
            return selection


def _tree(lines: Sequence[DocumentLine], root: Selection, mark: str, rest: str) -> Selection | None:
    if mark == ", " or (mark and not _takes(root, rest)):
        return None
    above = [(0, root)]
    for line in lines[1:]:
        above = [each for each in above if each[0] < line.depth]
        selection = _takes(above[-1][1], line.text) if len(above) < limits.NESTING else None
        if selection is None:
            return None
        above.append((line.depth, selection))
    return root
