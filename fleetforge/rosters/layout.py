"""How a roster game's entries become the rows, menus and cards that its players know.

The defaults go by the shape of the data alone. A game overrides what is particular to it.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol, cast

from fleetforge.core.catalogue import Points
from fleetforge.core.outline import CardSheet, OutlineRow, SheetTable
from fleetforge.core.system import system_of
from fleetforge.files.words import times
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import FactionView, Offering
from fleetforge.rosters.roster import Roster, RosterEvent
from fleetforge.rosters.shapes import is_model, wraps_a_model
from fleetforge.rosters.tree import ShownInfo, Tree


class ForceKind(NamedTuple):
    """One way in which another faction can join a list."""

    key: str  # Of a kind of force.
    label: str
    marker: str = ""  # The key of the entry that marks such a force.


class Layout:
    MENUS: ClassVar[Mapping[str, str]] = {}
    """The menu of the entries that have a role, or stand in a group that has it."""

    TITLES: ClassVar[Mapping[str, str]] = {"options": "Options", "mix": "Members"}
    """The menus of what a row can hold, by id."""

    REFUSALS: ClassVar[Mapping[str, str]] = {}
    """Two or three words for why a choice is not allowed, by rule. `{name}` is that fact."""

    BOXES: ClassVar[tuple[str, ...]] = ("Hull", "HP")
    """The figures that a printed roster gives boxes for."""

    UNSHOWN: ClassVar[tuple[str, ...]] = ()
    """The figures that a card's heading already gives."""

    LIMIT: ClassVar[str] = ""
    """The points limit that a form starts with, in a game without a usual one."""

    LIMIT_HINT: ClassVar[str] = "points; empty for no limit"

    SEVERAL_FORCES: ClassVar[bool] = False
    """Whether a player may share one faction's squadrons out among any number of forces."""

    def has_row(self, offering: Offering) -> bool:
        """Whether it gets a row of its own. Anything else is a detail of its holder's row."""
        return is_model(offering)

    def is_wrapper(self, offering: Offering) -> bool:
        """Whether it only leads to what a player picks, and so is never shown."""
        return wraps_a_model(offering)

    def is_marker(self, offering: Offering) -> bool:
        """Whether an entry of a force only says something about the force."""
        return offering.role == "marker"

    def prefers_parent(self, route: Sequence[Offering]) -> bool:
        """Whether what a force offers this way should rather join a squadron that can take it."""
        return False

    def is_foreign(self, tree: Tree, offering: Offering) -> bool:
        """Whether it is listed only for a player who asks for other factions too."""
        return offering.view is not tree.main.offering.view

    def remoteness(self, tree: Tree, view: FactionView) -> int:
        """What other factions are listed by, the likeliest allies first."""
        return 0

    def menu_of(self, offering: Offering) -> str:
        """The id of the menu that lists it, or nothing for the usual one."""
        roles = (each.role for each in (offering, *reversed(offering.groups)))
        return next((self.MENUS[each] for each in roles if each in self.MENUS), "")

    def name(self, offering: Offering) -> str:
        return str(offering.traits.get("name", offering.name))

    def label(self, offering: Offering) -> str:
        """Its name in a menu that counts it."""
        return self.name(offering)

    def noun(self, menu: str) -> str:
        """What a menu lists, within a sentence."""
        return self.TITLES[menu].lower()

    def shelf_order(self, route: Sequence[Offering], cost: Points) -> tuple[str | Points, ...]:
        """What a faction's additions are sorted by: their category, and then the dearest first."""
        listed = [each.entry.id for each in route[0].view.main_forces[0].category_links]
        primary = route[0].primary
        place = listed.index(primary) if primary in listed else len(listed)
        return not cost, place, primary, -cost

    def amount(self, offering: Offering, number: int) -> str:
        """`2 x Picket`."""
        return times(number, self.name(offering))

    def kind(self, route: Sequence[Offering]) -> str:
        """What the last offering of a route is: `Cruiser, Tier 2`."""
        first, last = route[0], route[-1]
        return str(last.traits.get("kind") or first.view.name_of(first.primary))

    def squadron(self, route: Sequence[Offering]) -> str:
        """What to call a wrapper that a force offers, with all that it holds."""
        return route[0].name

    def heading(self, tree: Tree, holder: Node, offering: Offering) -> str:
        """What an offering stands under in a menu: `Hardpoints, up to 2`."""
        parts = []
        for group in offering.groups:
            _, least, most = tree.allowance(holder, group)
            if least and least == most:
                parts.append(f"{group.name}, exactly {least}")
            elif most is not None:
                parts.append(f"{group.name}, {f'{least} to' if least else 'up to'} {most}")
            else:
                parts.append(f"{group.name}, at least {least}" if least else group.name)
        return ": ".join(parts)

    def hint(self, tree: Tree, holders: Sequence[Node]) -> str:
        """What a row could still carry: `room for 2 Wings`."""
        return ""

    def main_force(self, view: FactionView) -> str | None:
        """The key of the kind of main force that suits a faction, if the usual one may not."""
        first = view.id.partition("-")[0]
        return next((e.key for e in view.main_forces if first in e.key.split("-")), None)

    def forces_for(self, tree: Tree, view: FactionView) -> list[ForceKind]:
        """The ways in which another faction can join a list, the likeliest first."""
        kinds = tree.main.offering.child_forces or view.main_forces
        shown = [each for each in kinds if not tree.is_hidden(tree.main, each)] or [*kinds]
        shown.sort(key=lambda each: each.key != self.main_force(view))
        return [ForceKind(each.key, each.name) for each in shown]

    def dress_row(self, tree: Tree, node: Node, row: OutlineRow) -> OutlineRow:
        """A node's row as the game would have it."""
        return row

    def plain(self, text: str) -> str:
        """A name or a figure of the data, as a card shows it."""
        return " ".join(text.split())

    def stats_rank(self, profile: ShownInfo, beside: Sequence[ShownInfo]) -> tuple[int, ...]:
        """The profile that ranks highest holds a model's own figures. The others go in tables."""
        return -sum(each.type == profile.type for each in beside), len(profile.values)

    def row_order(self, profile: ShownInfo) -> tuple[str, ...]:
        """What the rows of a table are sorted by. Equal ones stay in the data's order."""
        return ()

    def summary(self, profile: ShownInfo) -> str:
        """A profile that an option adds or takes away, in a few words."""
        values = (self.plain(each) for each in profile.values.values())
        return f"{self.plain(profile.name)} ({', '.join(e for e in values if e not in ('', '-'))})"

    def change(self, profile: ShownInfo, name: str, was: str, now: str) -> str:
        """What an option does to one value of a profile: `HP 4 → 5`."""
        return f"{name} {was} → {now}".strip() if was else now

    def table(self, profiles: Sequence[ShownInfo]) -> SheetTable:
        """Profiles of one type as a table, with a row for each."""
        columns = list(dict.fromkeys(name for each in profiles for name in each.values))
        rows = ((each.name, *(each.values.get(e, "") for e in columns)) for each in profiles)
        heading = (profiles[0].type or "Profile", *columns)
        return SheetTable(heading, tuple(tuple(map(self.plain, row)) for row in rows))

    def dress_sheet(self, tree: Tree, node: Node, sheet: CardSheet) -> CardSheet:
        """A node's card as the game would have it."""
        return sheet


class _RosterGame(Protocol):
    layout: Layout

    def evaluate(
        self, fleet: Roster, catalogue: RosterCatalogue, event: RosterEvent | None
    ) -> Tree: ...


def layout_of(catalogue: RosterCatalogue) -> Layout:
    return cast(_RosterGame, system_of(catalogue.info.system)).layout


def evaluated(roster: Roster, catalogue: RosterCatalogue, event: RosterEvent | None = None) -> Tree:
    """A list as its own game evaluates it."""
    return cast(_RosterGame, system_of(catalogue.info.system)).evaluate(roster, catalogue, event)
