"""What a force or an entry offers, with links followed. None of it depends on a list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from fleetforge.core.catalogue import AmbiguousNameError, Points
from fleetforge.files.text import slug
from fleetforge.files.words import fold
from fleetforge.rosters.data import (
    POINTS,
    Constraint,
    DataEntry,
    DataInfo,
    DataModifier,
    FactionData,
    infos_within,
)

DECK = "deck"
"""The role of a link to a group of plain cards that are alike under every holder. The holders
share one offering of each, which spares making hundreds for every ship."""

_ORDINARY_FORCE = DataEntry("fleet", "Fleet", "force")


class FactionView:
    """All that one faction's force can see: its own entries, its imports' and the game's."""

    def __init__(self, own: FactionData, others: Sequence[FactionData], rooted: set[str]) -> None:
        """`others` ends with the game's own; `rooted` are those whose top entries it offers."""
        self.faction, self.id, self.name = own, own.id, own.name
        self.files = (own, *others)
        self.roots = own.entries + tuple(
            entry
            for each in others
            if each.id in rooted or not each.id
            for entry in each.entries
            if not (entry.is_private and each.id)
        )
        self._forces: dict[DataEntry, Offering] = {}
        self._decks: dict[str, Offering] = {}

    @cached_property
    def entries(self) -> dict[str, DataEntry]:
        """Everything that a link or a condition can name, by id."""
        return {each.id: each for file in reversed(self.files) for each in file.every_entry()}

    @cached_property
    def categories(self) -> dict[str, DataEntry]:
        return {each.id: each for file in reversed(self.files) for each in file.categories}

    @cached_property
    def infos(self) -> dict[str, DataInfo]:
        held = (each.infos for each in self.entries.values())
        filed = (each.infos + each.shared_infos for each in reversed(self.files))
        return {each.id: each for infos in (*held, *filed) for each in infos_within(infos)}

    @cached_property
    def main_forces(self) -> tuple["Offering", ...]:
        """The kinds of force that need no other above them. There is always one."""
        stated = [each for file in reversed(self.files) for each in file.forces]
        return _keyed([self.force(each) for each in stated or [_ORDINARY_FORCE]])

    def force(self, entry: DataEntry) -> "Offering":
        """A kind of force, made of this faction."""
        if entry not in self._forces:
            self._forces[entry] = Offering(self, entry)
        return self._forces[entry]

    def offering(
        self, entry: DataEntry, holder: "Offering | None", groups: tuple["Offering", ...]
    ) -> "Offering":
        """An entry at one place. A deck stands at the first place that asked for it."""
        if entry.role != DECK:
            return Offering(self, entry, holder, groups)
        if entry.link not in self._decks:
            self._decks[entry.link] = Offering(self, entry, holder, groups)
        return self._decks[entry.link]

    def name_of(self, entry_id: str) -> str:
        """The name of an entry, a category or a faction. It is empty if there is none."""
        entry = self.entries.get(entry_id)
        if entry is None:
            return next((e.name for e in self.files if entry_id in (e.id, e.source_id)), "")
        return self.entries.get(entry.link, entry).name.strip()


class Offering:
    """An entry, group, force or category at one place, merged with the link that leads to it.

    `id` is BattleScribe's `entryId`, and `key` what a stored list calls it. The figures here are
    those before any condition: `Tree` gives them as they stand in a list.
    """

    def __init__(
        self,
        view: FactionView,
        written: DataEntry,
        holder: "Offering | None" = None,
        groups: tuple["Offering", ...] = (),
        *,
        is_unknown: bool = False,
    ) -> None:
        self.view = view
        self.holder = holder  # The entry or force that offers it.
        self.groups = groups  # Those around it within its holder, outermost first.
        self.is_unknown = is_unknown  # It stands in for something that the catalogue lacks.
        parts = [written]
        while (target := view.entries.get(parts[0].link)) and target not in parts:
            parts.insert(0, target)
        self.parts = tuple(parts)  # The target, and then the links to it.
        self.entry = entry = parts[0]
        self.kind, self.name = entry.kind, " ".join(entry.name.split())
        self.is_group, self.is_force = entry.kind == "group", entry.kind == "force"
        outer = groups[-1] if groups else holder
        links = "".join(f"{each.id}::" for each in reversed(parts[1:]))
        self.prefix: str = (outer.prefix if outer else "") + links
        self.id = self.prefix + entry.id
        self.key = written.key or entry.key or slug(entry.name)
        self.card = written.card or entry.card
        self.role, self.rule = written.role or entry.role, written.rule or entry.rule
        self.traits = entry.traits | written.traits
        self.aliases = tuple(alias for each in parts for alias in each.aliases)
        self.hidden = any(each.hidden for each in parts)
        self.collective = any(each.collective for each in parts)
        self.costs = {key: cost for each in parts for key, cost in each.costs.items()}
        self.constraints = tuple(limit for each in parts for limit in each.constraints)
        self.infos = tuple(info for each in parts for info in each.infos)
        self.primary: str = written.primary or entry.primary or (outer.primary if groups else "")  # type: ignore[union-attr]
        self.categories: frozenset[str] = frozenset().union(
            *(each.categories for each in parts), groups[-1].categories if groups else ()
        )
        self.memo: dict[str, Any] = {}  # What later layers have worked out about it.
        self.modifiers: dict[str, list[DataModifier]] = {}  # By field.
        for modifier in (modifier for each in parts for modifier in each.modifiers):
            self.modifiers.setdefault(modifier.field, []).append(modifier)
        if groups and (passed := groups[-1].modifiers.get("category")):
            self.modifiers["category"] = passed + self.modifiers.get("category", [])

    def __repr__(self) -> str:
        return f"<{self.kind} {self.key}>"

    @property
    def cost(self) -> Points:
        return self.costs.get(POINTS, 0)

    @cached_property
    def place_tag(self) -> str:
        """Marks the selections that were taken through these very links."""
        return f"@{self.id}"

    @cached_property
    def own_tags(self) -> frozenset[str]:
        """What a query can know it by, apart from its categories."""
        ids = {part.id for each in (*self.groups, self) for part in each.parts}
        ids.update(each.place_tag for each in (*self.groups, self))
        if self.is_force:
            return frozenset(ids | {self.view.id, self.view.faction.source_id} - {""})
        return frozenset(ids | {self.kind, "any"})

    @cached_property
    def tags(self) -> frozenset[str]:
        return self.own_tags | self.categories

    @cached_property
    def members(self) -> tuple["Offering", ...]:
        """The entries and groups directly within it, in the data's order."""
        holder, groups = (self.holder, (*self.groups, self)) if self.is_group else (self, ())
        held = self.view.roots if self.is_force else [e for p in self.parts for e in p.entries]
        made = (self.view.offering(each, holder, groups) for each in held)
        around = [each.entry for each in groups]
        return tuple(each for each in made if each.entry not in around and not each.entry.link)

    @cached_property
    def everything(self) -> tuple["Offering", ...]:
        """Its members, and those of its groups at any depth."""
        return tuple(
            each
            for member in self.members
            for each in (member, *(member.everything if member.is_group else ()))
        )

    @cached_property
    def offers(self) -> tuple["Offering", ...]:
        """All that can be picked directly under it. Only this settles their keys."""
        if self.is_group and self.holder:
            return tuple(each for each in self.holder.offers if self in each.groups)
        return _keyed([each for each in self.everything if not each.is_group])

    @property
    def default(self) -> "Offering | None":
        """Of a group: the member that a new list starts with."""
        wanted = self.entry.default
        return next((e for e in self.offers if any(p.id == wanted for p in e.parts)), None)

    @cached_property
    def child_forces(self) -> tuple["Offering", ...]:
        """Of a force: the kinds of force that may stand under it, made of the same faction."""
        return _keyed([self.view.force(e) for e in self.entry.entries if e.kind == "force"])

    @cached_property
    def category_links(self) -> tuple["Offering", ...]:
        """Of a force: the categories that it lists its entries under."""
        links = (each for each in self.entry.entries if each.kind == "category")
        return tuple(Offering(self.view, each, self) for each in links)

    @cached_property
    def limited_categories(self) -> tuple["Offering", ...]:
        """Of a force: every category with a constraint, whether or not the force lists it."""
        linked = {each.entry.id for each in self.category_links}
        stated = self.view.categories
        others = (Offering(self.view, e, self) for e in stated.values() if e.id not in linked)
        return tuple(each for each in (*self.category_links, *others) if each.constraints)

    @cached_property
    def with_minimums(self) -> tuple["Offering", ...]:
        """The entries and groups within it that a list can break a limit of by not taking them."""
        _ = self.offers
        return tuple(
            each for each in self.everything if any(map(each.can_demand, each.constraints))
        )

    def can_demand(self, constraint: Constraint) -> bool:
        return constraint.kind == "min" and bool(
            constraint.value > 0
            or constraint.figure
            or f"constraint:{constraint.id}" in self.modifiers
        )

    def find(self, name: str) -> "Offering | None":
        """What it offers under an id, or else a name or an alias. Raises if that is ambiguous."""
        return self._by_key.get(name) or named(self.offers, name)

    @cached_property
    def _by_key(self) -> dict[str, "Offering"]:
        return {each.key: each for each in self.offers}

    def lineage(self) -> Iterator["Offering"]:
        """Itself, its holder and so on, up to its force."""
        each: Offering | None = self
        while each:
            yield each
            each = each.holder


def named(offerings: Sequence[Offering], name: str) -> Offering | None:
    """The one that an id, or else a name or an alias, means. Raises if that is ambiguous."""
    key = fold(name)
    found = (
        [each for each in offerings if key in (each.key, each.id.lower())][:1]
        or [each for each in offerings if key in (fold(each.name), each.card, slug(each.name))]
        or [each for each in offerings if key in map(fold, each.aliases)]
    )
    if len(found) > 1:
        raise AmbiguousNameError(name, [each.key for each in found])
    return found[0] if found else None


def with_source_id(
    offerings: Sequence[Offering], entry_id: str, group_id: str = ""
) -> Offering | None:
    """The one with BattleScribe's whole `entryId`, or else with its last part."""
    last, group = entry_id.rpartition("::")[2], group_id.rpartition("::")[2]
    found = [each for each in offerings if each.id == entry_id]
    found = found or [each for each in offerings if each.entry.id == last]
    grouped = [each for each in found if each.groups and each.groups[-1].entry.id == group]
    return next(iter(grouped or found), None)


def _keyed(offerings: list[Offering]) -> tuple[Offering, ...]:
    """Tells namesakes apart by their group or category, and failing that by their order."""
    counts = Counter(each.key for each in offerings)
    for each in offerings:
        if counts[each.key] > 1:
            around = each.groups[-1].name if each.groups else each.view.name_of(each.primary)
            each.key = f"{each.key}-{slug(around)}" if around else each.key
    taken: set[str] = set()
    for each in offerings:
        first, number = each.key, 1
        while each.key in taken:
            number += 1
            each.key = f"{first}-{number}"
        taken.add(each.key)
    return tuple(offerings)
