"""The one evaluator: a roster's picks as a priced tree, and the limits that it breaks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import ListPath
from fleetforge.files.words import fold
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import POINTS, Constraint, DataEntry, DataInfo, GameMode, tidy
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import FactionView, Offering, named, with_source_id
from fleetforge.rosters.queries import NO_LIMIT, Queries
from fleetforge.rosters.roster import Roster, RosterEvent, RosterPick

_SOUND_UNITS_KEPT = 2_000
_WHOLE_LIST = DataEntry("", kind="force")


@dataclass(slots=True)
class Measure:
    """One constraint as it stands in a list."""

    offering: Offering  # Its owner: an entry, a group, a category or a force.
    constraint: Constraint
    holder: Node  # The node that offers its owner.
    scope: Node
    found: Sequence[Node]
    count: Points
    limit: Points

    @property
    def is_broken(self) -> bool:
        return self.count < self.limit if self.constraint.kind == "min" else self.count > self.limit

    @property
    def is_cost(self) -> bool:
        return ":" in self.constraint.query.field


class Allowance(NamedTuple):
    """How many of an entry or a group each one of its holder has, must have and may have."""

    count: Points  # type: ignore[assignment]
    least: Points
    most: Points | None


class ShownInfo(NamedTuple):
    """A profile or a rule as it stands at one node."""

    kind: Literal["profile", "rule", "group"]
    name: str
    type: str
    values: dict[str, str]
    text: str
    printed: DataInfo  # As it is before any modifier.


class Tree:
    """A roster, evaluated. Methods that take a holder and an offering also serve for what the
    list has not taken, so menus and verdicts rest on the same figures."""

    def __init__(
        self, roster: Roster, catalogue: RosterCatalogue, event: RosterEvent | None = None
    ) -> None:
        self.roster, self.catalogue, self.event = roster, catalogue, event
        game = catalogue.game
        self.mode: GameMode | None = catalogue.mode((event and event.game) or roster.game)
        self.figures = game.figures | (self.mode.figures if self.mode else {})
        self.figures |= event.limits if event else {}
        self.limits = self._cost_limits()
        self.nodes: list[Node] = []  # Every selection, in the list's order.
        self.units: list[Node] = []  # Those directly under a force.
        view = catalogue.view(roster.faction)
        self.top = Node(view.force(_WHOLE_LIST), None)
        self.queries = Queries(self.top, self.limits, self.mode.id if self.mode else None)
        self.main = Node(self._main_force(view), self.top)
        self.top.forces.append(self.main)
        self.forces = [self.main]
        self._grow(self.main, roster.picks)
        self._altered: set[Node] = set()  # Units in which modifiers changed a cost or a category.
        self._apply_modifiers()
        self.points = tidy(self.top.total(forces=True))

    @property
    def mfv(self) -> int | None:
        return int(self.limits[POINTS]) if POINTS in self.limits else None

    def most_of(self, cost: str) -> Points | None:
        """What the list may spend of a cost: its limit, with any extra that the game grants it."""
        limit, extra = self.limits.get(cost), self.catalogue.game.extra_percent
        if limit is None or cost != POINTS or not extra:
            return limit
        percent = self.queries.number(100, extra, self.offered(self.main, self.main.offering))
        return tidy(limit * percent / 100)

    def at(self, path: ListPath) -> Node | None:
        """The node of a pick. The empty path gives the main force."""
        return self._by_path.get(tuple(path))

    def offered(self, holder: Node, offering: Offering) -> Node:
        """A node that stands for an offering under a holder, whether or not it is taken."""
        node = Node(offering, holder, None, holder.path, 0)
        if "category" in offering.modifiers:
            self._categorise(node)
        return node

    def is_hidden(self, holder: Node, offering: Offering) -> bool:
        """Whether the catalogue withholds it, or a group around it, from this list."""
        return self.hidden_by(holder, offering) is not None

    def hidden_by(self, holder: Node, offering: Offering) -> Offering | None:
        for each in (*offering.groups, offering):
            if modifiers := each.modifiers.get("hidden"):
                last = self.queries.hiding(modifiers, self._standing_for(holder, each))
                if last.value if last else each.hidden:
                    return each
            elif each.hidden:
                return each
        return None

    def measures(self, holder: Node, offering: Offering) -> list[Measure]:
        """Each constraint of an entry, group, category or force that sets a limit here."""
        node = self._standing_for(holder, offering)
        return [m for each in offering.constraints if (m := self._measure(holder, node, each))]

    def most(self, holder: Node, offering: Offering) -> Points | None:
        """The lowest of its own maxima on its number, however many are taken."""
        node = self._standing_for(holder, offering)
        counts = (
            e for e in offering.constraints if e.query.field == "selections" and not e.query.percent
        )
        found = (self._limit(node, each) for each in counts if each.kind == "max")
        return min((max(0, each) for each in found if each is not None), default=None)

    def allowance(self, holder: Node, offering: Offering) -> Allowance:
        """The tightest of its own limits on its number, less what other holders have used."""
        here = holder.tagged(offering.place_tag)
        count = tidy(sum(each.share_in(holder) for each in here))
        least, most = list[Points]([0]), list[Points]()
        for each in self.measures(holder, offering):
            if not each.is_cost and each.constraint.query.field != "kinds":
                copies = max(1, holder.number // max(1, each.scope.number))
                room = count + (each.limit - each.count) / copies
                if each.constraint.kind == "max":
                    most.append(max(0, int(room // 1)))
                elif each.scope is holder:
                    least.append(int(-(-room // 1)))
        return Allowance(count, max(least), min(most, default=None))

    def cost_of(self, holder: Node, offering: Offering) -> Points:
        """The points of one, without what it holds."""
        return self._costs(self._standing_for(holder, offering)).get(POINTS, 0)

    def name_of(self, node: Node) -> str:
        """The catalogue's name for it after modifiers; the player's, if the entry is open."""
        offering = node.offering
        if offering.entry.is_open and node.pick and node.pick.name:
            return node.pick.name
        return self.queries.text(offering.name, offering.modifiers.get("name", ()), node).strip()

    def infos(self, node: Node) -> list[ShownInfo]:
        """The profiles and rules of a node itself, with modifiers applied and none hidden."""
        offering = node.offering
        own = [each for owner in (*offering.groups, offering) for each in owner.infos]
        if node.is_force:
            own += [each for file in offering.view.files for each in file.infos]
        return list(self._shown(own, node, ()))

    @property
    def hidden(self) -> list[Node]:
        """The selections that the catalogue withholds from this list."""
        return self._faults[0]

    @property
    def broken(self) -> list[Measure]:
        """Every constraint that the list breaks, once."""
        return self._faults[1]

    @cached_property
    def _faults(self) -> tuple[list[Node], list[Measure]]:
        """A unit that was sound by itself is not looked at again while its pick stays the same."""
        hidden, broken = list[Node](), list[Measure]()

        def judge(holder: Node) -> None:
            hidden.extend(e for e in holder.children if self.is_hidden(holder, e.offering))
            broken.extend(self._broken_in(holder))

        for force in (self.top, *self.forces):
            judge(force)
        sound: dict[object, RosterPick | None] = self.catalogue.memo.setdefault("sound units", {})
        terms = (*self.queries.limits.items(), *self.figures.items(), self.queries.game)
        terms += tuple(self.event.limits) if self.event else ()
        for unit in self.units:
            if (key := (id(unit.pick), unit.offering, terms)) in sound:
                continue
            before, self.queries.has_looked_out = len(hidden) + len(broken), False
            for node in unit.walk():
                judge(node)
            is_alone = not (self.queries.has_looked_out or unit in self._altered)
            if is_alone and len(hidden) + len(broken) == before:
                if len(sound) >= _SOUND_UNITS_KEPT:
                    sound.clear()
                sound[key] = unit.pick  # Kept, so that no other pick gets its id.
        once: dict[object, Measure] = {}
        for each in broken:
            counted = (_tag(each.offering, each.constraint), each.constraint.query.field)
            bound = (each.constraint.kind, each.limit, each.constraint.rule)
            once.setdefault((each.scope, counted, bound), each)
        return hidden, list(once.values())

    def _broken_in(self, holder: Node) -> Iterator[Measure]:
        for node in self._constrained(holder):
            offering = node.offering
            for constraint in offering.constraints:
                if constraint.kind == "min" and not offering.can_demand(constraint):
                    continue
                measure = self._measure(holder, node, constraint)
                if measure and measure.is_broken and not self.is_hidden(holder, offering):
                    yield measure

    def _constrained(self, holder: Node) -> Iterator[Node]:
        """What a holder has taken or must take. No other maximum can be broken."""
        offering = holder.offering
        owners = dict.fromkeys(offering.with_minimums if holder is not self.top else ())
        for child in holder.children:
            yield child
            owners[child.offering] = True
            for group in child.offering.groups:
                owners.setdefault(group)
        if holder.is_force:
            yield from holder.forces
            kinds = offering.view.main_forces if holder is self.top else offering.child_forces
            taken = {each.offering.entry for each in holder.forces}
            owners |= dict.fromkeys(each for each in kinds if each.entry not in taken)
            owners |= dict.fromkeys(offering.limited_categories if holder is not self.top else ())
        for each, is_done in owners.items():
            if each.constraints and not is_done:
                yield self.offered(holder, each)

    def _measure(self, holder: Node, node: Node, constraint: Constraint) -> Measure | None:
        offering, query, queries = node.offering, constraint.query, self.queries
        limit = self._limit(node, constraint)
        if limit is None or (scope := queries.scope(query, node)) is None:
            return None
        if query.percent:
            if query.field.startswith("limit:") and query.field[6:] not in self.limits:
                return None
            limit = queries.threshold(query, limit, node)
        if scope is node:
            if not node.number:
                return None
            found: Sequence[Node] = [node]
        elif offering.is_force and ":" in query.field:
            around = scope.forces_within(nested=True)
            found = [each for each in around if each.offering.entry is offering.entry]
            if not found and constraint.kind == "min":
                return None
        else:
            found = queries.matches(query, scope, _tag(offering, constraint), node)
        count = queries.amount(query, scope, found) if found else 0
        return Measure(offering, constraint, holder, scope, found, count, max(0, limit))

    def _limit(self, node: Node, constraint: Constraint) -> Points | None:
        """A constraint's value here. An event's own figure holds whatever the conditions."""
        limit = base = self.figures.get(constraint.figure, constraint.value)
        modifiers = node.offering.modifiers.get(f"constraint:{constraint.id}")
        is_settled = constraint.figure and (
            base == NO_LIMIT or (self.event and constraint.figure in self.event.limits)
        )
        if modifiers and not is_settled:
            limit = self.queries.number(base, modifiers, node)
            if limit == NO_LIMIT and base >= 0:
                # A limit that is used up and then overdrawn by one has not been lifted.
                lifting = (e for e in modifiers if (e.operation, e.value) == ("set", NO_LIMIT))
                return None if any(self.queries.times(e, node) for e in lifting) else 0
        return None if limit == NO_LIMIT else limit

    def _standing_for(self, holder: Node, offering: Offering) -> Node:
        if offering.is_force:
            taken = [each for each in holder.forces if each.offering.entry is offering.entry]
        else:
            taken = [each for each in holder.children if each.offering is offering]
        return taken[0] if taken else self.offered(holder, offering)

    @cached_property
    def _by_path(self) -> dict[ListPath, Node]:
        return {each.path: each for each in (*self.forces, *self.nodes)}

    def _cost_limits(self) -> dict[str, Points]:
        stated = {fold(key): value for key, value in self.roster.limits.items()}
        stated |= self.event.limits if self.event else {}
        mfv = self.event.mfv if self.event else self.roster.mfv or (self.mode and self.mode.mfv)
        if isinstance(mfv, int):
            stated[POINTS] = mfv
        found = {e.id: stated.get(e.id, e.limit) for e in self.catalogue.game.costs}
        return {key: value for key, value in found.items() if value is not None and value >= 0}

    def _main_force(self, view: FactionView) -> Offering:
        kinds, stated = view.main_forces, self.roster.force
        if stated:
            return named(kinds, stated) or _unknown(view, stated, "force")
        usual = [each for each in kinds if each.entry.id == self.catalogue.game.force]
        return (usual or [each for each in kinds if not each.hidden] or kinds)[0]

    def _grow(self, holder: Node, picks: Sequence[RosterPick]) -> None:
        offered = holder.offering
        for position, pick in enumerate(picks):
            path = (*holder.path, position)
            if not pick.card:
                node = self._further_force(holder, pick, path)
            else:
                offering = (
                    with_source_id(offered.offers, pick.source_id)
                    if pick.source_id
                    else offered.find(pick.card)
                ) or _unknown(offered.view, pick.card, "upgrade")
                node = Node(offering, holder, pick, path, pick.total or pick.count * holder.number)
                node.is_even = node.number % holder.number == 0
                holder.children.append(node)
                self.nodes.append(node)
                if holder.force is holder:
                    self.units.append(node)
                    node.squadron = len(self.units)
            if pick.picks:
                self._grow(node, pick.picks)

    def _further_force(self, holder: Node, pick: RosterPick, path: ListPath) -> Node:
        """A force under the one that holds its pick or, if it is of a main kind, beside it."""
        view = self.catalogue.view(pick.faction) if pick.faction else holder.offering.view
        under = holder.offering.child_forces
        kind = named(under, pick.force) if pick.force else next(iter(under), None)
        if kind:
            parent, offering = holder, view.force(kind.entry)
            offering.key = kind.key
        elif main := named(view.main_forces, pick.force or self.main.offering.key):
            parent, offering = self.top, main
        else:
            parent, offering = holder, _unknown(view, pick.force or "", "force")
        node = Node(offering, parent, pick, path)
        parent.forces.append(node)
        self.forces.append(node)
        return node

    def _apply_modifiers(self) -> None:
        changing = [e for e in self.nodes if e.offering.modifiers or e.offering.entry.is_open]
        for node in changing:
            if "category" in node.offering.modifiers and self._categorise(node):
                for force in (self.top, *self.forces):
                    force.forget_counts()
        for node in changing:
            node.costs = self._costs(node)
            if node.costs != node.offering.costs or node.tags is not node.offering.tags:
                self._altered.add(node.root)

    def _categorise(self, node: Node) -> bool:
        """Applies its modifiers of categories, and says whether they changed any."""
        for modifier in node.offering.modifiers["category"]:
            if self.queries.times(modifier, node):
                category, operation = str(modifier.value), modifier.operation
                if operation == "remove":
                    node.categories -= {category}
                elif operation != "plain":
                    node.categories |= {category}
                if operation == "primary":
                    node.primary = category
                elif operation != "add" and node.primary == category:
                    node.primary = ""
                node.tags = node.offering.own_tags | node.categories
        return node.categories != node.offering.categories

    def _costs(self, node: Node) -> dict[str, Points]:
        offering = node.offering
        costs = dict(offering.costs)
        if offering.entry.is_open and node.pick and node.pick.cost is not None:
            costs[POINTS] = node.pick.cost
        for field, modifiers in offering.modifiers.items():
            if field.startswith("cost:"):
                costs[field[5:]] = self.queries.number(costs.get(field[5:], 0), modifiers, node)
        return costs

    def _shown(
        self, infos: Iterable[DataInfo], node: Node, around: tuple[DataInfo, ...]
    ) -> Iterator[ShownInfo]:
        for written in infos:
            info = node.offering.view.infos.get(written.link) if written.link else written
            if info is None or info in around:
                continue
            modifiers = info.modifiers + (written.modifiers if written.link else ())
            last = self.queries.hiding((e for e in modifiers if e.field == "hidden"), node)
            if last.value if last else info.hidden or written.hidden:
                continue
            if info.kind == "group":
                yield from self._shown(info.infos, node, (*around, info))
                continue
            fields = {"name": info.name, "text": info.text}
            fields |= {f"value:{name}": value for name, value in info.values.items()}
            for field in {each.field for each in modifiers} & fields.keys():
                own = (each for each in modifiers if each.field == field)
                fields[field] = self.queries.text(fields[field], own, node)
            values = {name: fields[f"value:{name}"] for name in info.values}
            yield ShownInfo(info.kind, fields["name"], info.type, values, fields["text"], info)


def _tag(offering: Offering, constraint: Constraint) -> str:
    """What marks the selections that a constraint counts."""
    is_shared = constraint.query.shared or offering.kind == "category"
    return offering.entry.id if is_shared else offering.place_tag


def _unknown(view: FactionView, name: str, kind: Literal["upgrade", "force"]) -> Offering:
    return Offering(view, DataEntry("?", name, kind, key=name), is_unknown=True)
