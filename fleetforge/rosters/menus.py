"""What can be chosen in a roster, and why a choice is not allowed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import Finding, ListPath
from fleetforge.core.menus import Choice, DeferredChoices, Edit, Menu, Refusal
from fleetforge.core.report import Report
from fleetforge.files.words import closest
from fleetforge.rosters import edits
from fleetforge.rosters.data import POINTS
from fleetforge.rosters.filling import ANY_NUMBER, price_of, room_for
from fleetforge.rosters.layout import Layout, layout_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import DECK, FactionView, Offering
from fleetforge.rosters.rows import (
    Member,
    Route,
    RowOffer,
    counted_node,
    member_at,
    member_of,
    name_of,
    node_at,
    own_offers,
    routes_of,
    routes_through,
    twin_key,
)
from fleetforge.rosters.shapes import is_model
from fleetforge.rosters.sheets import effect
from fleetforge.rosters.tree import Tree


def menus(tree: Tree, at: ListPath) -> Iterator[Menu]:
    """The menus of a row or, with no path, of the list. Long ones are made when opened."""
    node, layout = node_at(tree, at), layout_of(tree.catalogue)
    if not node.path:
        if not at:
            title = f"{tree.catalogue.game.model.capitalize()}s"
            yield Menu("add", title, "search", DeferredChoices(partial(additions, tree)))
        return
    if node.is_force:
        yield _forces(tree, node, at)
        yield _at_once("delete", "Delete them all", node.path)
        yield from _order(tree, at, "force")
        return
    member, unit = member_at(tree, at), tree.catalogue.game.unit
    name = name_of(tree, member)
    yield _size(tree, member, at)
    offers = own_offers(tree, member)
    led = own_offers(tree, member.leader) if member.leader else []
    for menu_id, title in layout.TITLES.items():
        owner, listed = member, [each for each in offers if each.menu == menu_id]
        if not listed and member.leader and menu_id in edits.OF_SQUADRON:
            owner, listed = member.leader, [each for each in led if each.menu == menu_id]
        if any(each.taken or not _is_withheld(each.route) for each in listed):
            choices = DeferredChoices(partial(_listed, tree, owner, listed))
            can_part = owner is member and _can_split(member) and menu_id not in edits.OF_SQUADRON
            apart = Edit(action="split", path=at) if can_part else None
            yield Menu(
                menu_id, f"{title} for {name_of(tree, owner)}", "count", choices, apart=apart
            )
        else:
            yield _absent(menu_id, f"{name} takes no {layout.noun(menu_id)}")
    yield _at_once("delete", f"Delete the {'row' if member.leader else unit}", at)
    yield _at_once("copy", f"Duplicate the {unit}", at)
    yield from _texts(tree, member, at)
    yield (_regrouping if layout.SEVERAL_FORCES else _forces)(tree, node, at)
    if _can_split(member):
        yield _at_once("split", "Split one model off to a row of its own", at)
    else:
        yield _absent("split", f"The {name} models of one row are all alike")
    yield _replace(tree, member, led, at)
    yield from _order(tree, at, unit)


def _at_once(menu_id: str, title: str, at: ListPath) -> Menu:
    return Menu(menu_id, title, "do", (Choice(title, Edit(action=menu_id, path=at)),))


def _absent(menu_id: str, reason: str) -> Menu:
    return Menu(menu_id, "", "do", (), reason, is_listed=False)


def _order(tree: Tree, at: ListPath, noun: str) -> Iterator[Menu]:
    for way, end in (("up", "first"), ("down", "last")):
        if edits.neighbour(tree, at, way):
            yield _at_once(way, f"Move the {noun} {way}", at)
        else:
            yield _absent(way, f"This {noun} is the {end}")


def _size(tree: Tree, member: Member, at: ListPath) -> Menu:
    name, (least, most) = name_of(tree, member), edits.size_range(tree, member)
    own = member.top.total() - sum(each.top.total() for each in member.under)
    models = Choice(
        name,
        Edit(action="size", path=at, number=member.count),
        cost=round(own / member.body.number),
        number=member.count,
        first=least,
        most=most or ANY_NUMBER,
    )
    return Menu("size", f"Models of {name}", "count", (models,))


def _texts(tree: Tree, member: Member, at: ListPath) -> Iterator[Menu]:
    name, pick = name_of(tree, member), edits.named_node(tree, at).pick
    nickname = Choice(name, Edit(action="rename", path=at), (pick and pick.name) or "")
    game, offering = tree.catalogue.game, member.node.offering
    if not (offering.entry.is_open and pick):
        yield Menu("rename", f"Name the {game.unit}", "text", (nickname,))
        return
    # An option of a game with points is open for its cost; its name is the card's.
    is_nameless = not pick.name and (offering.kind != "upgrade" or not game.needs_limit)
    yield Menu("rename", "Give its name", "text", (nickname,), is_awaited=is_nameless)
    cost = Choice(name, Edit(action="price", path=at), "" if pick.cost is None else str(pick.cost))
    is_unpriced = pick.cost is None and game.needs_limit
    yield Menu("price", "Give the cost of one", "text", (cost,), is_awaited=is_unpriced)


def _can_split(member: Member) -> bool:
    """Whether its models may be fitted differently, and are not yet in rows of their own."""
    node = member.node
    if member.body is not node or member.count < 2 or node.offering.collective:
        return False
    return any(not e.collective or e.traits.get("can_differ") for e in node.offering.offers)


def _forces(tree: Tree, node: Node, at: ListPath) -> Menu:
    """The kinds of force that another faction's squadron, or its whole force, could be."""
    force, view = node.force, node.offering.view
    if force is tree.main or not view.id:
        return _absent("move", "Only another faction's squadrons move between forces")
    now = edits.kind_of(tree, force)
    kinds = [e.label for e in layout_of(tree.catalogue).forces_for(tree, view) if e != now]
    choices = [Choice(each, Edit(action="move", path=at, target=each)) for each in kinds]
    if view is tree.main.offering.view:
        choices.insert(0, Choice("The main force", Edit(action="move", path=at)))
    if not choices:
        return _absent("move", f"{view.name} can join this list in no other way")
    what = view.name if node.is_force else name_of(tree, member_at(tree, node.root.path))
    return Menu("move", f"Field {what} as…", "pick", choices, f"Now: {now.label}")


def _regrouping(tree: Tree, node: Node, at: ListPath) -> Menu:
    """The other forces of a squadron's faction, and the kinds that a new one could be."""
    view, edit = node.offering.view, Edit(action="regroup", path=at)
    choices = [
        Choice(each.offering.name, edit.but(near=each.path), f"force {number}")
        for number, each in enumerate(tree.forces, 1)
        if each.offering.view is view and each is not node.force and not each.is_unknown
    ]
    offers = [(tree.main, each) for each in tree.main.offering.child_forces]
    offers += ((tree.top, each) for each in view.main_forces)
    choices += (
        Choice(f"A new {kind.name}", edit.but(target=kind.key))
        for holder, kind in offers
        if not tree.is_hidden(holder, kind)
    )
    name = name_of(tree, member_at(tree, node.root.path))
    if not choices:
        return _absent("move", f"{name} can stand in no other force")
    return Menu("move", f"Move {name} to another force", "pick", choices)


def _is_withheld(route: Route) -> bool:
    """Whether the data hides it from every list, so that it is not even shown with a reason."""
    return any(e.hidden and "hidden" not in e.modifiers for e in (*route[0].groups, *route))


def _is_barred(offering: Offering, faction: str) -> bool:
    """Whether it is for other factions alone, so that a menu would only be longer for it."""
    only = offering.traits.get("only_for")
    return isinstance(only, tuple) and faction not in only


def _listed(tree: Tree, member: Member, offers: Sequence[RowOffer]) -> Iterator[Choice]:
    ours = (e for e in offers if e.taken or not _is_barred(e.route[0], member.top.faction))
    shown = (e for e in ours if e.taken or not (_is_withheld(e.route) or _has_its_last(tree, e)))
    return offer_choices(tree, member, shown)


def _has_its_last(tree: Tree, offer: RowOffer) -> bool:
    """Whether a row has a token of this kind, and no room for another."""
    held = offer.is_container and offer.holder.tagged(offer.route[0].place_tag)
    return bool(held) and _room(tree, offer) == 0


def _room(tree: Tree, offer: RowOffer) -> int:
    first = offer.route[0]
    # A group around the escorts' own may hold their parent too, and grow when they are taken.
    groups = first.groups[-1:] if offer.menu == "escorts" else first.groups
    return room_for(tree, offer.holder, first, groups)


def _affordable(tree: Tree, offer: RowOffer, member: Member) -> int:
    """How many more the budgets of its groups pay for."""
    rooms = [ANY_NUMBER]
    for group in offer.route[0].groups:
        for each in tree.measures(offer.holder, group):
            if each.is_cost and each.constraint.kind == "max":
                query, top = each.constraint.query, member.top
                cost = query.field.partition(":")[2]
                whole = top.total(cost) if query.deep else top.costs.get(cost, 0) * top.number
                one = whole / member.body.number
                rooms += [int((each.limit - each.count) // one)] if one > 0 else []
    return min(rooms)


def offer_choices(tree: Tree, member: Member, offers: Iterable[RowOffer]) -> Iterator[Choice]:
    """A member's offers as the rows of a `count` menu."""
    layout, above = layout_of(tree.catalogue), ""
    for offer in offers:
        holder, first = offer.holder, offer.route[0]
        edit = Edit(action="take", path=member.path, target=offer.id, number=offer.number)
        if first.is_unknown:
            yield Choice(offer.label, edit, "", 0, "Not on this card", number=offer.number, most=0)
            continue
        draft, cost = price_of(tree, holder, offer.route)
        least, most = _numbers(tree, offer, draft)
        heading = layout.heading(tree, holder, first)
        if holder in member.options:
            heading = ": ".join(filter(None, (layout.name(holder.offering), heading)))
        above = heading = heading or (above and "Other choices")  # Not of the group above it.
        does = effect(tree, member, offer)
        is_second = offer.is_container and not offer.id.endswith("#0")
        yield Choice(
            layout.label(offer.route[-1]),
            edit,
            f"another {layout.name(first)}" if is_second else does.short,
            cost,
            heading,
            offer.card or None,
            offer.number,
            least,
            most,
            layout.is_foreign(tree, first) and first.view is tree.main.offering.view,
            does.full,
        )


def _numbers(tree: Tree, offer: RowOffer, draft: Member) -> tuple[int, int]:
    """The number that an offer starts with, and the most that are allowed now."""
    room = _room(tree, offer)
    if not offer.taken and edits.displaced(tree, offer):
        room = max(room, 1)
    counted = draft.top.children[0] if offer.is_container else counted_node(tree, draft)
    if counted is draft.top:
        least, most = draft.count, offer.number + room
    else:
        _, fewest, limit = tree.allowance(counted.parent or draft.top, counted.offering)
        least = max(1, int(fewest))
        most = int(limit or ANY_NUMBER) if offer.taken or room else 0
    return least, max(0, min(most, offer.number + _affordable(tree, offer, draft)))


def _replace(tree: Tree, member: Member, led: Sequence[RowOffer], at: ListPath) -> Menu:
    name = name_of(tree, member)
    title = f"Another class in place of {name}"
    if member.leader is None:
        if not routes_of(layout_of(tree.catalogue), member.top.force.offering):
            return _absent("replace", f"Nothing can take the place of {name}")
        return Menu("replace", title, "pick", DeferredChoices(partial(_classes, tree, member, at)))
    own = next((each for each in led if member.top in each.taken), None)
    others = [
        each
        for each in led
        if own
        and each is not own
        and each.route[0].groups == own.route[0].groups
        and each.holder is own.holder
        and each.menu == own.menu
    ]
    if not others:
        return _absent("replace", f"Nothing can take the place of {name}")

    def choices() -> Iterator[Choice]:
        for offer, each in zip(others, offer_choices(tree, member, others), strict=True):
            edit = Edit(action="replace", path=at, target=offer.id)
            yield Choice(each.label, edit, each.remark, each.cost, card=each.card)

    return Menu("replace", title, "pick", DeferredChoices(choices))


def _classes(tree: Tree, member: Member, at: ListPath) -> Iterator[Choice]:
    """A faction's classes: first those of the same kind or, for an unknown one, of a near name."""
    offered, name = _offered(tree, member.top.offering.view), name_of(tree, member)
    near = closest(name, (e.label for _, e in offered)) if member.node.is_unknown else []
    for _, each in sorted(
        offered,
        key=lambda each: (
            each[1].label not in near and each[0][0].entry is not member.top.offering.entry
        ),
    ):
        edit = Edit(action="replace", path=at, target=each.edit.target)
        yield Choice(each.label, edit, each.remark, each.cost, card=each.card)


def additions(tree: Tree) -> Iterator[Choice]:
    """All that can be added: the list's own faction first, then its likeliest allies."""
    catalogue, layout, own = tree.catalogue, layout_of(tree.catalogue), tree.main.offering.view
    at_home = _offered(tree, own)
    yield from (each for _, each in at_home)
    yield from _attachments(tree, layout, {each.card for _, each in at_home})
    if (
        key := ("other factions", tree.main.offering, tree.mfv, tree.mode and tree.mode.id)
    ) not in catalogue.memo:
        seen = {route[0].entry for route, _ in at_home}
        views = (catalogue.view(each) for each in catalogue.faction_names if each != own.id)
        others = sorted(views, key=partial(layout.remoteness, tree))
        found = [
            e for view in others for route, e in _offered(tree, view) if route[0].entry not in seen
        ]
        catalogue.memo[key] = found
    yield from catalogue.memo[key]


def _attachments(tree: Tree, layout: Layout, listed: set[str | None]) -> Iterator[Choice]:
    """The escorts that squadrons of the list can take, and that no force offers by themselves."""
    for unit in tree.units:
        member = member_of(layout, unit)
        for offer in own_offers(tree, member):
            if offer.menu == "escorts" and offer.card and offer.card not in listed:
                listed.add(offer.card)
                if unit.force is not tree.main and offer.card in {
                    e.card for _, e in _offered(tree, unit.offering.view)
                }:
                    continue
                yield Choice(
                    offer.label,
                    Edit(action="attach", target=offer.card, number=0),
                    f"joins {name_of(tree, member)}",
                    price_of(tree, offer.holder, offer.route)[1],
                    layout.TITLES["escorts"],
                    offer.card,
                    most=ANY_NUMBER,
                )


def _offered(tree: Tree, view: FactionView) -> list[tuple[Route, Choice]]:
    """What a faction can add to an empty list under the same terms, with twins as one."""
    memo, layout = tree.catalogue.memo, layout_of(tree.catalogue)
    key = ("offered", view, tree.main.offering, tree.mfv, tree.mode and tree.mode.id)
    if key not in memo:
        empty = edits.again(tree, tree.roster.but(picks=()))
        force = edits.force_for(empty, view)
        routes: dict[tuple[str, str], Route] = {}
        for route in routes_of(layout, force.offering):
            other = routes.get(twin := twin_key(route))
            if not _is_withheld(route) and (other is None or empty.is_hidden(force, other[0])):
                routes[twin] = route
        heading = view.name
        if force is not empty.main:
            heading += f" ({layout.forces_for(empty, view)[0].label})"
        found = [(each, _addition(empty, force, each, heading)) for each in routes.values()]
        memo[key] = sorted(found, key=lambda each: layout.shelf_order(each[0], each[1].cost or 0))
    offered: list[tuple[Route, Choice]] = memo[key]
    return offered


def _addition(tree: Tree, force: Node, route: Route, heading: str) -> Choice:
    layout = layout_of(tree.catalogue)
    draft, cost = price_of(tree, force, route)
    least, most = edits.size_range(tree, draft)
    # A unit of several kinds of model, such as a battle group, is found by any of them.
    holds = (e for e in route[-1].offers if not (e.role == DECK or layout.menu_of(e)))
    members = (inner[-1] for each in holds for inner in routes_through(layout, each))
    names = (
        route[0].name,
        *route[-1].aliases,
        *map(force.offering.view.name_of, route[0].categories),
    )
    return Choice(
        layout.name(route[-1]),
        Edit(action="add", target=edits.route_target(route), number=0),
        "type in your own" if route[-1].entry.is_open else layout.kind(route),
        cost,
        heading,
        route[-1].card or None,
        first=least,
        most=most or ANY_NUMBER,
        is_foreign=layout.is_foreign(tree, route[-1]),
        keywords=" ".join(names),
        members=tuple(dict.fromkeys(layout.name(each) for each in members if is_model(each))),
    )


def refusal(layout: Layout, before: Report, after: Report) -> Refusal | None:
    """The error that a change makes, or makes worse. What a list still lacks is no objection."""
    old, new = (_weights(each.errors) for each in (before, after))
    known = {each.key for each in before.errors}
    worse = [each for each in after.errors if new[_kind(each)] > old[_kind(each)]]
    worse = [e for e in worse if e.squadron is not None or not _is_lack(e)]
    if not worse:
        return None
    # Points run out for everything at once, so any other reason says more.
    found = min(worse, key=lambda each: (each.key in known, each.facts.get("gauge") == POINTS))
    return Refusal(_in_short(layout, found, after), found.message)


def _in_short(layout: Layout, finding: Finding, report: Report) -> str:
    if _is_lack(finding):
        return "too few"
    own = layout.REFUSALS.get(finding.rule, "").format_map(finding.facts)
    gauge = next((each for each in report.gauges if each.id == finding.facts.get("gauge")), None)
    if gauge and not gauge.is_points and gauge.most:
        return own or f"{gauge.label} is full"
    usual = "too many" if finding.facts.get("limit") else "not allowed"
    return own or ("over the limit" if gauge and gauge.most else usual)


def _is_lack(finding: Finding) -> bool:
    return "short" in finding.facts or finding.rule == "fleet.empty"


def _kind(finding: Finding) -> tuple[object, ...]:
    """What stays the same in a finding while rows move and numbers change."""
    names = sorted((key, each) for key, each in finding.facts.items() if isinstance(each, str))
    return finding.rule, _is_lack(finding), *names


def _weights(errors: Iterable[Finding]) -> Counter[tuple[object, ...]]:
    weights: Counter[tuple[object, ...]] = Counter()
    for each in errors:
        weights[_kind(each)] += distance(each)  # type: ignore[assignment]
    return weights


def distance(finding: Finding) -> Points:
    """How far a list is from mending a finding, in the finding's own unit."""
    amount = finding.facts.get("over", finding.facts.get("short", 1))
    return 1 if isinstance(amount, str) else amount
