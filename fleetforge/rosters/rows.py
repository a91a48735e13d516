"""A roster as its player sees it: the ways to add something, its rows, and what each row offers.

The data may put a ship four entries deep. Here the wrappers above it and the fixed parts below it
are one `Member`, and all that any of them offers is that member's.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from fleetforge.core.findings import ListPath
from fleetforge.errors import InputError
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.layout import Layout, layout_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.shapes import (
    REMEMBERED,
    counted_within,
    has_profile,
    is_fixed,
    stated_limit,
)
from fleetforge.rosters.tree import Tree

Route = tuple[Offering, ...]
"""An offering and, if it is a wrapper, those within it on the way to what a player picks."""

_BRACKETED = re.compile(r"\s*\(.*")  # ` (Tier 2)`.


@lru_cache(REMEMBERED)
def routes_through(layout: Layout, offering: Offering) -> tuple[Route, ...]:
    """The ways through an offering to things that get a row. An option has none."""
    if not layout.is_wrapper(offering):
        return ((offering,),) if layout.has_row(offering) else ()
    if any(each.entry is offering.entry for each in list(offering.lineage())[1:]):
        return ()
    leads = (each for each in offering.offers if not layout.menu_of(each))
    return tuple((offering, *rest) for each in leads for rest in routes_through(layout, each))


@lru_cache(REMEMBERED)
def routes_of(layout: Layout, force: Offering) -> tuple[Route, ...]:
    """Every way to add something to a force."""
    return tuple(
        route
        for each in force.offers
        if not layout.is_marker(each)
        for route in (routes_through(layout, each) if layout.is_wrapper(each) else [(each,)])
    )


def addable(catalogue: RosterCatalogue, faction: str | None) -> tuple[Route, ...]:
    """Every way to add something of a faction. `route[-1].card` is what it adds."""
    return routes_of(layout_of(catalogue), catalogue.view(faction).main_forces[0])


def twin_key(route: Route) -> tuple[str, str]:
    """What is the same in routes that the data holds twice, to show one at each size of game."""
    return route[-1].card or route[-1].name, _BRACKETED.sub("", route[0].name)


def route_id(route: Sequence[Offering]) -> str:
    return "/".join(each.key for each in route)


@dataclass(slots=True, eq=False)
class Member:
    """Like models that share one row, with the members that they lead."""

    chain: list[Node]  # The wrappers that are only its own, and then the node that names it.
    body: Node  # The node with its figures: that one, or a fixed part of it.
    leader: "Member | None"
    holders: list[Node] = field(default_factory=list)  # All whose offers are its own.
    options: list[Node] = field(default_factory=list)  # What was chosen for it and has no row.
    under: list["Member"] = field(default_factory=list)

    @property
    def top(self) -> Node:
        return self.chain[0]

    @property
    def node(self) -> Node:
        return self.chain[-1]

    @property
    def path(self) -> ListPath:
        """That of its row. A wrapper under a force has a row too, for the whole squadron."""
        return self.top.path if self.leader else self.node.path

    @property
    def route(self) -> Route:
        return tuple(each.offering for each in self.chain)

    @property
    def count(self) -> int:
        """How many there are, for each one of what holds it."""
        return max(1, self.body.number // (self.top.parent.number if self.top.parent else 1))

    def walk(self) -> Iterator["Member"]:
        yield self
        for each in self.under:
            yield from each.walk()


def member_of(layout: Layout, top: Node, leader: Member | None = None) -> Member:
    chain = [top]
    while layout.is_wrapper(chain[-1].offering) and (lead := _lead_in(layout, chain[-1])):
        chain.append(lead)
    member = Member(chain, chain[-1], leader, list(chain))
    for holder in member.holders:
        for child in holder.children:
            offering = child.offering
            if child in chain:
                continue
            if routes_through(layout, offering):
                member.under.append(member_of(layout, child, member))
            elif not is_fixed(offering):
                member.options.append(child)
                if not (child.children and counted_within(offering)):
                    member.holders.append(child)
            else:
                member.holders.append(child)
                is_body = member.body is holder and layout.has_row(member.node.offering)
                if is_body and has_profile(offering) > has_profile(holder.offering):
                    member.body = child
    return member


def _lead_in(layout: Layout, wrapper: Node) -> Node | None:
    for each in wrapper.children:
        if routes_through(layout, each.offering) and not _menu_of(layout, each.offering):
            return each
    return None


def node_at(tree: Tree, path: ListPath) -> Node:
    """The node of a path, or else the nearest one above it."""
    return next(filter(None, (tree.at(path[:end]) for end in range(len(path), -1, -1))))


def member_at(tree: Tree, path: ListPath) -> Member:
    """The member whose row a path leads to. Raises InputError if there is none."""
    node = node_at(tree, path)
    if node.is_force:
        raise InputError("The list has no such row.")
    around = set(node.lineage())
    members = member_of(layout_of(tree.catalogue), node.root).walk()
    return [each for each in members if each.top in around][-1]


def name_of(tree: Tree, member: Member) -> str:
    offering = member.node.offering
    if "name" in offering.modifiers or offering.entry.is_open:
        return tree.name_of(member.node)
    return layout_of(tree.catalogue).name(offering)


def counted_node(tree: Tree, member: Member) -> Node:
    """The node whose number is the member's: the data counts either its name or its body."""
    node, body = member.node, member.body
    if body is node or node.each > 1 or number_range(tree, node)[1] not in (0, 1):
        return node
    return node if number_range(tree, body)[1] == 1 == body.each else body


def number_range(tree: Tree, node: Node) -> tuple[int, int | None]:
    """The least and the most of a node that its own limits and its nearest group's allow."""
    holder = node.parent or tree.main
    count, least, most = tree.allowance(holder, node.offering)
    for group in node.offering.groups[-1:]:
        in_all, _, limit = tree.allowance(holder, group)
        if limit is not None and (most is None or limit - in_all + count < most):
            most = max(0, limit - in_all + count)
    return int(least), None if most is None else int(most)


class RowOffer(NamedTuple):
    """Something that a member can have a number of: an option, a token of Wings, an escort."""

    id: str  # The same for as long as the member is of the same class.
    menu: str
    label: str
    holder: Node
    route: Route
    taken: tuple[Node, ...]  # Under the holder.
    number: int
    is_container: bool = False  # The number is that of the route's last, within its first.

    @property
    def card(self) -> str:
        return self.route[-1].card


def offers_at(tree: Tree, path: ListPath) -> list[RowOffer]:
    """What the row at a path can have. Of several lists of escorts, only its own."""
    return own_offers(tree, member_at(tree, path))


def own_offers(tree: Tree, member: Member) -> list[RowOffer]:
    offers = offers_of(layout_of(tree.catalogue), member)
    lists = {(e.holder, e.route[0].groups[-1:]) for e in offers if e.menu == "escorts"}
    if len(lists) < 2:
        return offers
    hidden = {(at, way) for at, way in lists if way and tree.is_hidden(at, way[0])}
    if hidden == lists:
        return offers
    return [e for e in offers if e.taken or (e.holder, e.route[0].groups[-1:]) not in hidden]


def offers_of(layout: Layout, member: Member) -> list[RowOffer]:
    """All that a member can have, hidden or not, and what it has that the catalogue lacks."""
    found: dict[str, RowOffer] = {}
    above = len(member.top.path)
    for holder in member.holders:
        way = [each.offering for each in holder.lineage()][: len(holder.path) - above]
        place = route_id(way[::-1])
        held: dict[str, list[Node]] = {}
        for child in holder.children:
            held.setdefault(child.offering.key, []).append(child)
        unknown = (each.offering for each in holder.children if each.is_unknown)
        for offering in (*holder.offering.offers, *unknown):
            taken = held.get(offering.key, ())
            for each in _offers(layout, member, holder, offering, place, taken):
                found.setdefault(each.id, each)
    return list(found.values())


@lru_cache(REMEMBERED)
def _menu_of(layout: Layout, offering: Offering) -> str:
    return layout.menu_of(offering)


def _offers(
    layout: Layout,
    member: Member,
    holder: Node,
    offering: Offering,
    place: str,
    taken: Sequence[Node],
) -> Iterator[RowOffer]:
    menu, key = _menu_of(layout, offering), f"{place}:{offering.key}"
    if routes := routes_through(layout, offering):
        if not menu and holder is not member.node and holder in member.chain:
            return  # Another class, which `replace` offers.
        for route in routes:
            like = [each for each in member.under if each.top in taken and each.route == route]
            yield RowOffer(
                f"{place}:{route_id(route)}",
                menu or "mix",
                layout.name(route[-1]),
                holder,
                route,
                tuple(each.top for each in like),
                sum(each.count for each in like),
            )
    elif inner := counted_within(offering):
        copies = [each for each in taken for _ in range(max(1, int(each.each)))]
        shared = (menu or "options", layout.name(inner), holder, (offering, inner))
        for nth, node in enumerate(copies):
            number = sum(int(e.each) for e in node.children if e.offering is inner)
            yield RowOffer(f"{key}#{nth}", *shared, (node,), number, True)
        yield RowOffer(f"{key}#{len(copies)}", *shared, (), 0, True)
    else:
        number = sum(max(1, int(each.each)) for each in taken)
        # A fixed part is a choice only while a list has the wrong number of it.
        if not is_fixed(offering) or not (
            member.body in taken or number == (stated_limit(offering, "min") or 1)
        ):
            label = layout.name(offering)
            yield RowOffer(key, menu or "options", label, holder, (offering,), (*taken,), number)
