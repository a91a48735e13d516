"""The edits of a roster. Each takes an evaluated list, and returns the new list, legal or not."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Edit, Edited
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.documents import validated
from fleetforge.files.words import so_many
from fleetforge.rosters.filling import (
    Picks,
    changed,
    drafted,
    fill,
    new_pick,
    pick_of,
    recounted,
    sized,
)
from fleetforge.rosters.layout import ForceKind, evaluated, layout_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import FactionView, Offering, named
from fleetforge.rosters.roster import Roster, RosterPick, every_pick
from fleetforge.rosters.rows import (
    Member,
    Route,
    RowOffer,
    counted_node,
    member_at,
    member_of,
    name_of,
    node_at,
    number_range,
    offers_at,
    offers_of,
    own_offers,
    route_id,
    routes_of,
    twin_key,
)
from fleetforge.rosters.tree import Tree

Action = Callable[[Tree, Edit], Edited[Roster]]


OF_SQUADRON = ("escorts", "mix")
"""The menus of the other models in a squadron."""


def apply(tree: Tree, edit: Edit, own: Mapping[str, Action] | None = None) -> Edited[Roster]:
    """The list after an edit, by a game's own action if it has one. Raises InputError."""
    if (action := (own or {}).get(edit.action) or _ACTIONS.get(edit.action)) is None:
        raise InputError(f'"{edit.action}" is no edit of this game.')
    edited = action(tree, edit)
    if _size(edited.fleet.picks) > limits.PICKS_IN_ROSTER:
        raise InputError(f"A list holds at most {limits.PICKS_IN_ROSTER:,} picks.")
    return edited


def _size(picks: Picks) -> int:
    return len(picks) + sum([_size(each.picks) for each in picks if each.picks])


def again(tree: Tree, roster: Roster) -> Tree:
    """Another list, evaluated with the same cards and event."""
    return evaluated(roster, tree.catalogue, tree.event)


def add(
    tree: Tree,
    route: Route,
    number: int = 0,
    *,
    kind: ForceKind | None = None,
    near: ListPath = (),
    choose: bool = True,
) -> Edited[Roster]:
    """Adds a squadron of so many models, or else of the fewest allowed.

    Another faction's joins that faction's force, which is made if need be: of the given kind, or
    else of the likeliest. `choose` makes the required choices that have no default too.
    """
    force = force_for(tree, route[0].view, kind, near)
    route = shown_twin(tree, force, route)
    member = member_of(layout_of(tree.catalogue), drafted(tree, force, route, choose=choose))
    count = number or member.count
    roster, path = _placed(tree.roster, force, sized(tree, member, count))
    return Edited(roster, f"Added {so_many(count, _name(tree, route))}", path)


def force_for(
    tree: Tree, view: FactionView, kind: ForceKind | None = None, near: ListPath = ()
) -> Node:
    """The force that a faction's squadron would join. A new one is not in the list yet."""
    has_one = not layout_of(tree.catalogue).SEVERAL_FORCES
    if has_one and view is tree.main.offering.view and kind is None:
        return tree.main
    for force in (node_at(tree, near).force, *tree.forces):
        is_of_kind = kind is None or kind_of(tree, force)[::2] == kind[::2]
        is_usable = force is tree.main or not force.is_unknown
        if force.offering.view is view and is_of_kind and is_usable:
            return force
    return _new_force(tree, view, kind or layout_of(tree.catalogue).forces_for(tree, view)[0])


def _new_force(tree: Tree, view: FactionView, kind: ForceKind) -> Node:
    under = named(tree.main.offering.child_forces, kind.key)
    offering = view.force(under.entry) if under else named(view.main_forces, kind.key)
    if offering is None:
        raise InputError(f"This list can have no force of the kind {kind.label}.")
    force = Node(offering, tree.main if under else tree.top, None, (len(tree.roster.picks),))
    if marker := offering.find(kind.marker) if kind.marker else None:
        force.children.append(drafted(tree, force, (marker,)))
    fill(tree, force, choose=False)
    picks = tuple(map(pick_of, force.children))
    force.pick = RosterPick(force=kind.key, faction=view.id or None, picks=picks)
    return force


def kind_of(tree: Tree, force: Node) -> ForceKind:
    layout = layout_of(tree.catalogue)
    marker = next((e.offering.key for e in force.children if layout.is_marker(e.offering)), "")
    own = ForceKind(force.offering.key, force.offering.name, marker)
    kinds = layout.forces_for(tree, force.offering.view)
    return next((each for each in kinds if each[::2] == own[::2]), own)


def shown_twin(tree: Tree, force: Node, route: Route) -> Route:
    """A route as a force has it; or its twin, if only that is on offer in this list."""
    key, wanted = twin_key(route), route_id(route)
    routes = routes_of(layout_of(tree.catalogue), force.offering)
    twins = [e for e in routes if e[-1].name == route[-1].name or e[-1].card == key[0]]
    twins = sorted((e for e in twins if twin_key(e) == key), key=lambda e: route_id(e) != wanted)
    shown = (each for each in twins if not tree.is_hidden(force, each[0]))
    return next(shown, twins[0] if twins else route)


def _placed(roster: Roster, force: Node, pick: RosterPick) -> tuple[Roster, ListPath]:
    """The list with a pick as the last squadron of a force, and the pick's path."""
    picks = roster.picks
    if force.path and int(force.path[0]) == len(picks):
        picks += (pick_of(force),)
    held = _held(picks, force.path)
    at = next((n for n, each in enumerate(held) if each.is_force), len(held))
    picks = _holding(picks, force.path, (*held[:at], pick, *held[at:]))
    return roster.but(picks=picks), (*force.path, at)


def _held(picks: Picks, path: ListPath) -> Picks:
    for at in path:
        picks = picks[int(at)].picks
    return picks


def _holding(picks: Picks, path: ListPath, held: Picks) -> Picks:
    return changed(picks, path, lambda each: (each.but(picks=held),)) if path else held


def _put(tree: Tree, node: Node, *new: RosterPick) -> Roster:
    return tree.roster.but(picks=changed(tree.roster.picks, node.path, lambda _: new))


def resize(tree: Tree, path: ListPath, number: int) -> Edited[Roster]:
    """Sets how many models a row has. Their options follow, being counted for each one."""
    member = member_at(tree, path)
    if not number:
        return delete(tree, path)
    by, name = number - member.count, name_of(tree, member)
    words = f"{'Added' if by > 0 else 'Removed'} {'one' if abs(by) == 1 else f'{abs(by)} ×'} {name}"
    roster = _put(tree, member.top, sized(tree, member, number))
    return Edited(roster, words if by else f"Kept {so_many(number, name)}", path)


def take(tree: Tree, offer: RowOffer, number: int, *, choose: bool = True) -> Edited[Roster]:
    """Sets how many a row has of something that it offers: an option, Wings or escorts.

    With `choose` it displaces what cannot be had beside it. Without, as for a typed list, only a
    default gives way.
    """
    holder, layout = offer.holder, layout_of(tree.catalogue)
    held = {each: [pick_of(each)] for each in holder.children}
    added, excess, gone = [], offer.number - number, list[Node]()
    if offer.is_container:
        if number:
            inner = new_pick(tree, drafted(tree, holder, offer.route), offer.route[1:], number)
            added.append(RosterPick(card=offer.route[0].key, picks=(inner,)))
        for node in offer.taken:
            others = [recounted(pick_of(node), int(node.each) - 1)] if node.each >= 2 else []
            held[node], added = others + added, []
    elif not offer.taken and number:
        added.append(new_pick(tree, holder, offer.route, number, choose=choose))
        gone += (e for e in displaced(tree, offer) if choose or _is_default(e.offering))
        held |= {each: [] for each in gone}
    elif excess < 0 and offer.route[-1].entry.is_open and pick_of(offer.taken[-1]).name:
        added.append(new_pick(tree, holder, offer.route, -excess))  # It needs a name of its own.
    else:
        for node in reversed(offer.taken):
            member = member_of(layout, node)
            left = max(0, member.count - excess)
            excess -= member.count - left
            if left != member.count:
                held[node] = [sized(tree, member, left)] if left else []
    picks = (*(each for kept in held.values() for each in kept), *added)
    roster = _put(tree, holder, pick_of(holder).but(picks=picks))
    member = member_at(tree, holder.path)
    what = layout.amount(offer.route[-1], abs(number - offer.number)).replace(" x ", " × ", 1)
    name = name_of(tree, member)
    words = f"Added {what} to {name}" if number > offer.number else f"Removed {what} from {name}"
    if gone:
        words = f"{what} in place of {layout.name(gone[0].offering)}, for {name}"
    return Edited(roster, words, member.path)


def displaced(tree: Tree, offer: RowOffer) -> Sequence[Node]:
    """What gives way to an offer: the one choice of a required group, or one class of escorts."""
    for group in offer.route[0].groups[-1:]:
        _, least, most = tree.allowance(offer.holder, group)
        if most == 1 and (least or offer.menu in OF_SQUADRON):
            return offer.holder.tagged(group.place_tag)
    return ()


def _is_default(offering: Offering) -> bool:
    return offering.groups[-1].default is offering


def _take(tree: Tree, edit: Edit) -> Edited[Roster]:
    """Takes an offer. A ship that is mixed into a full squadron takes the place of one."""
    offer = _offer(tree, edit.path, edit.target)
    edited = take(tree, offer, edit.number)
    if offer.menu != "mix":
        return edited
    before, after = member_at(tree, edit.path), again(tree, edited.fleet)
    had, has = (size_range(e, member_at(e, before.top.path))[1] for e in (tree, after))
    if had and has and has < before.count <= had:
        words = f"{edited.words}, in place of {before.count - has}"
        return Edited(resize(after, before.top.path, has).fleet, words, edited.path)
    return edited


def delete(tree: Tree, path: ListPath) -> Edited[Roster]:
    """Removes a row. A squadron goes with its first row, and a force with its last squadron."""
    node, layout = node_at(tree, path), layout_of(tree.catalogue)
    if node.is_force and node.path == path != ():
        words = f"Removed {node.offering.view.name or node.offering.name}"
        return Edited(_put(tree, node), words, path)
    member = member_at(tree, path)
    gone = member.top
    while (force := gone.parent) and force.is_force and force.path:
        others = (each for each in force.children + force.forces if each is not gone)
        if not all(layout.is_marker(each.offering) for each in others):
            break
        gone = force
    words = f"Removed {so_many(member.count, name_of(tree, member))}"
    return Edited(_put(tree, gone), words, member.leader.path if member.leader else gone.path)


def replace(tree: Tree, path: ListPath, route: Route) -> Edited[Roster]:
    """Puts another class in a row's place, keeping its number and whatever both can have."""
    old, layout = member_at(tree, path), layout_of(tree.catalogue)
    holder = old.top.parent or tree.main
    if holder.is_force:
        route = shown_twin(tree, holder, route)
    draft = member_of(layout, drafted(tree, holder, route))
    least, most = size_range(tree, draft)
    pick = sized(tree, draft, max(least, min(old.count, most or old.count)))
    after = again(tree, _put(tree, old.top, pick.but(name=pick_of(old.top).name)))
    after = _refitted(after, old.top.path, old)
    words = f"{_name(tree, route)} in place of {name_of(tree, old)}"
    return Edited(after.roster, words, old.top.path)


def _refitted(tree: Tree, path: ListPath, old: Member) -> Tree:
    """Gives the member at a path what another one had, as far as it offers the same names."""
    layout = layout_of(tree.catalogue)
    unknown = {each.offering.key for each in old.options if each.is_unknown}
    for had in offers_of(layout, old):
        offers = (e for e in offers_at(tree, path) if had.number and not e.number)
        offer = next(
            (e for e in offers if e.label == had.label or e.route[0].key == had.label), None
        )
        if offer is None or (offer.menu != had.menu and had.label not in unknown):
            continue
        tree = again(tree, take(tree, offer, had.number).fleet)
        led = [each for each in old.under if each.top in had.taken]
        if led and (holder := tree.at(offer.holder.path)):
            tree = _refitted(tree, holder.children[-1].path, led[0])
    return tree


def size_range(tree: Tree, member: Member) -> tuple[int, int | None]:
    """The fewest and the most models that a member may have."""
    least, most = number_range(tree, counted_node(tree, member))
    return max(1, least), None if most is None else max(1, most)


def move(tree: Tree, path: ListPath, kind: ForceKind | None) -> Edited[Roster]:
    """Moves a squadron, or all those of a force, to their faction's force of another kind."""
    node, layout = node_at(tree, path), layout_of(tree.catalogue)
    view = node.offering.view
    units = [e for e in node.children if not layout.is_marker(e.offering)] if node.is_force else []
    roster = _put(tree, node) if node.is_force else delete(tree, node.root.path).fleet
    picks = [pick_of(each) for each in (units if node.is_force else [node.root])]
    roster, to = with_squadrons(again(tree, roster), view, picks, kind)
    what = view.name if node.is_force else name_of(tree, member_at(tree, node.root.path))
    words = f"Moved {what} to {kind.label if kind else 'the main force'}"
    return Edited(roster, words, to[:-1] if node.is_force else to)


def with_squadrons(
    tree: Tree, view: FactionView, picks: Iterable[RosterPick], kind: ForceKind | None = None
) -> tuple[Roster, ListPath]:
    """The list with a faction's picks in the force that suits them, and the path of the last."""
    force, roster, path = force_for(tree, view, kind), tree.roster, ListPath()
    for pick in picks:
        roster, path = _placed(roster, force, pick)
    return roster, path


def route_target(route: Route) -> str:
    """What an edit calls a way to add something."""
    return f"{route[0].view.id} {route_id(route)}"


def _route(tree: Tree, target: str) -> Route:
    faction, _, keys = target.partition(" ")
    view = tree.catalogue.view(faction)
    routes = routes_of(layout_of(tree.catalogue), view.main_forces[0])
    for route in routes:
        if keys.endswith(route[-1].key) and route_id(route) == keys:
            return route
    raise InputError(f'The catalogue offers no "{keys}".')


def _offer(tree: Tree, path: ListPath, offer_id: str) -> RowOffer:
    for each in offers_at(tree, path):
        if each.id == offer_id:
            return each
    raise InputError(f"{name_of(tree, member_at(tree, path))} does not offer that.")


def parent_for(tree: Tree, card: str, near: ListPath = ()) -> RowOffer | None:
    """Where a card could join a squadron: the selected one, or else the first without escorts."""
    layout, selected = layout_of(tree.catalogue), node_at(tree, near).root
    found = []
    for unit in tree.units:
        member = member_of(layout, unit)
        offers = (each for each in own_offers(tree, member) if each.menu == "escorts")
        rank = (unit is not selected, bool(member.under))
        found += [(rank, each) for each in offers if each.card == card]
    return min(found, key=lambda each: each[0])[1] if found else None


def _add(tree: Tree, edit: Edit) -> Edited[Roster]:
    route = _route(tree, edit.target)
    if layout_of(tree.catalogue).prefers_parent(route) and parent_for(tree, route[-1].card):
        return _attach(tree, edit.but(target=route[-1].card))
    edited = add(tree, route, edit.number, near=edit.near)
    return _with_member(again(tree, edited.fleet), edited, edit.text) if edit.text else edited


def _with_member(tree: Tree, added: Edited[Roster], name: str) -> Edited[Roster]:
    """Gives a new unit the model that it was found by, in place of one that was chosen for it."""
    offers = [each for each in offers_at(tree, added.path) if each.menu == "mix"]
    sought = [each for each in offers if each.label == name]
    if not sought or any(each.taken for each in sought):
        return added
    offer, groups = sought[0], sought[0].route[0].groups
    chosen = [e for e in offers if e.taken and groups and e.route[0].groups == groups]
    edited = replace(tree, chosen[0].taken[0].path, offer.route) if chosen else take(tree, offer, 1)
    return Edited(edited.fleet, f"{added.words} with {name}", added.path)


def _attach(tree: Tree, edit: Edit) -> Edited[Roster]:
    offer = parent_for(tree, edit.target, edit.near)
    if offer is None:
        raise InputError("No squadron of this list can take it.")
    edited, holder = (
        take(tree, offer, offer.number + (edit.number or 1), choose=False),
        offer.holder,
    )
    path = offer.taken[-1].path if offer.taken else (*holder.path, len(holder.children))
    return Edited(edited.fleet, edited.words, path)


def _replace(tree: Tree, edit: Edit) -> Edited[Roster]:
    leader = member_at(tree, edit.path).leader
    route = _offer(tree, leader.path, edit.target).route if leader else _route(tree, edit.target)
    return replace(tree, edit.path, route)


def _move(tree: Tree, edit: Edit) -> Edited[Roster]:
    if not edit.target:
        return move(tree, edit.path, None)
    view = node_at(tree, edit.path).offering.view
    for kind in layout_of(tree.catalogue).forces_for(tree, view):
        if kind.label == edit.target:
            return move(tree, edit.path, kind)
    raise InputError(f"{view.name} cannot join this list as {edit.target}.")


def _regroup(tree: Tree, edit: Edit) -> Edited[Roster]:
    """Moves a squadron to a new force of the target's kind, or else to the force at `near`."""
    unit = node_at(tree, edit.path).root
    if edit.target:
        force = _new_force(tree, unit.offering.view, ForceKind(edit.target, edit.target))
    else:
        force = node_at(tree, edit.near).force
    # Each step shifts the paths, so the two picks are found again by their identity.
    old, new = pick_of(unit).but(), pick_of(unit).but()
    roster, _ = _placed(_put(tree, unit, old), force, new)
    roster = delete(again(tree, roster), _path_of(roster, old)).fleet
    words = f"Moved {name_of(tree, member_at(tree, unit.path))} to {force.offering.name}"
    return Edited(roster, words, _path_of(roster, new))


def _path_of(roster: Roster, pick: RosterPick) -> ListPath:
    return next(path for path, each in every_pick(roster.picks) if each is pick)


def _copy(tree: Tree, edit: Edit) -> Edited[Roster]:
    member = member_at(tree, node_at(tree, edit.path).root.path)
    pick, (*above, at) = pick_of(member.top), member.top.path
    twin = pick if member.top.offering.entry.is_open else pick.but(name=None)
    roster = _put(tree, member.top, pick, twin)
    return Edited(roster, f"Copied {name_of(tree, member)}", (*above, int(at) + 1))


def _split(tree: Tree, edit: Edit) -> Edited[Roster]:
    member = member_at(tree, edit.path)
    if member.count < 2:
        raise InputError(f"{name_of(tree, member)} has a row of its own already.")
    pick = pick_of(member.node)
    roster = _put(tree, member.node, recounted(pick, 1), recounted(pick, member.count - 1))
    return Edited(roster, f"Set one {name_of(tree, member)} apart", edit.path)


def named_node(tree: Tree, path: ListPath) -> Node:
    """The node that takes a row's nickname: its squadron, unless the player names the entry."""
    node = node_at(tree, path)
    return node if node.is_force or node.offering.entry.is_open else node.root


def _rename(tree: Tree, edit: Edit) -> Edited[Roster]:
    node, name = named_node(tree, edit.path), edit.text.strip() or None
    if node.pick is None:
        raise InputError("The list has no such row.")
    words = f"Named it {name}" if name else "Removed the name"
    return Edited(_put(tree, node, node.pick.but(name=name)), words, edit.path)


def _price(tree: Tree, edit: Edit) -> Edited[Roster]:
    member, typed = member_at(tree, edit.path), edit.text.strip() or "0"
    try:
        cost = validated(RosterPick, {"card": "card", "cost": float(typed)}, "the cost").cost
    except (ValueError, InputError):
        raise InputError(f'"{typed}" is no number of points that a card can cost.') from None
    roster = _put(tree, member.node, pick_of(member.node).but(cost=cost))
    return Edited(roster, f"{name_of(tree, member)} costs {cost}", edit.path)


def neighbour(tree: Tree, path: ListPath, way: str) -> Node | None:
    """The squadron of the same force, or the force, that a row would pass `up` or `down`."""
    node, layout = node_at(tree, path).root, layout_of(tree.catalogue)
    if node.is_force:
        row = [each for each in tree.forces[1:] if each.path[:-1] == node.path[:-1]]
    else:
        row = [e for e in node.force.children if e is node or not layout.is_marker(e.offering)]
    at = row.index(node) + (-1 if way == "up" else 1) if node in row else -1
    return row[at] if 0 <= at < len(row) else None


def _shift(tree: Tree, edit: Edit) -> Edited[Roster]:
    node, other = node_at(tree, edit.path).root, neighbour(tree, edit.path, edit.action)
    if other is None:
        raise InputError(f"It can go no further {edit.action}.")
    picks = changed(_put(tree, node, pick_of(other)).picks, other.path, lambda _: (pick_of(node),))
    name = node.offering.view.name if node.is_force else name_of(tree, member_at(tree, node.path))
    return Edited(tree.roster.but(picks=picks), f"Moved {name} {edit.action}", other.path)


def _name(tree: Tree, route: Route) -> str:
    return layout_of(tree.catalogue).name(route[-1])


_ACTIONS: dict[str, Action] = {
    "add": _add,
    "attach": _attach,
    "size": lambda tree, edit: resize(tree, edit.path, edit.number),
    "take": _take,
    "delete": lambda tree, edit: delete(tree, edit.path),
    "replace": _replace,
    "move": _move,
    "regroup": _regroup,
    "copy": _copy,
    "split": _split,
    "rename": _rename,
    "price": _price,
    "up": _shift,
    "down": _shift,
}
