"""Making the pick for a route, with the choices that the data requires already made."""

from collections.abc import Callable, Sequence

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import ListPath
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.rosters.data import POINTS, tidy
from fleetforge.rosters.layout import layout_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.roster import RosterPick
from fleetforge.rosters.rows import Member, Route, counted_node, member_of
from fleetforge.rosters.tree import Tree

Picks = tuple[RosterPick, ...]

ANY_NUMBER = 99
"""The room that there is where the data sets no limit."""

_DEEPEST = 12  # Entries may require each other in a circle.


def changed(picks: Picks, path: ListPath, change: Callable[[RosterPick], Picks]) -> Picks:
    """The picks with others, or none, in place of the one at a path."""
    at = int(path[0])
    pick = picks[at]
    new = (pick.but(picks=changed(pick.picks, path[1:], change)),) if path[1:] else change(pick)
    return (*picks[:at], *new, *picks[at + 1 :])


def recounted(pick: RosterPick, number: int) -> RosterPick:
    if number > limits.MODELS_IN_FLEET:
        raise InputError(f"A row holds at most {limits.MODELS_IN_FLEET:,}.")
    return pick.but(count=number, total=None)


def sized(tree: Tree, member: Member, number: int) -> RosterPick:
    """A member's top pick, with that many models."""
    counted, above = counted_node(tree, member), len(member.top.path)
    picks: Picks = (pick_of(member.top),)
    for node in {member.node, member.body}:
        path, count = (0, *node.path[above:]), number if node is counted else 1
        picks = changed(picks, path, lambda each, count=count: (recounted(each, count),))  # type: ignore[misc]
    return picks[0]


def pick_of(node: Node) -> RosterPick:
    assert node.pick is not None
    return node.pick


def new_pick(
    tree: Tree, holder: Node, route: Route, number: int = 0, *, choose: bool = True
) -> RosterPick:
    """The pick that adds a route under a holder: so many, or else the fewest allowed."""
    node = drafted(tree, holder, route, choose=choose)
    if not number:
        return pick_of(node)
    return sized(tree, member_of(layout_of(tree.catalogue), node), number)


def drafted(tree: Tree, holder: Node, route: Route, count: int = 0, *, choose: bool = True) -> Node:
    """A node for a route, with all that it requires. The holder is left as it is.

    A required choice takes the data's default. With `choose`, one without takes the cheapest.
    """
    offering = route[0]
    if not count:
        is_repeated = holder.is_force or holder.tagged(offering.place_tag)
        count = 1 if is_repeated else max(1, int(tree.allowance(holder, offering).least))
    node = Node(offering, holder, None, (*holder.path, len(holder.children)), count * holder.number)
    node.costs = offering.costs | {POINTS: tree.cost_of(holder, offering)}
    if route[1:]:
        node.children.append(drafted(tree, node, route[1:], choose=choose))
    if len(node.path) < _DEEPEST:
        fill(tree, node, choose=choose)
    picks = tuple(map(pick_of, node.children))
    node.pick = recounted(RosterPick.model_construct(card=offering.key, picks=picks), count)
    return node


def fill(tree: Tree, draft: Node, *, choose: bool) -> list[Node]:
    """Adds what a node requires and lacks to its children, and returns that."""
    had = len(draft.children)
    required = draft.offering.with_minimums
    for each in sorted(required, key=lambda each: (each.is_group, -len(each.groups))):
        if tree.is_hidden(draft, each):
            continue
        for _ in range(len(each.offers) if each.is_group else 1):
            count, least, _most = tree.allowance(draft, each)
            if count >= least or not (member := _filler(tree, draft, each, choose)):
                break
            own = tree.allowance(draft, member)
            room = room_for(tree, draft, member, member.groups)
            number = max(1, min(int(least - count), room), int(own.least - own.count))
            draft.children.append(drafted(tree, draft, (member,), number, choose=choose))
            draft.forget_counts()
    return draft.children[had:]


def _filler(tree: Tree, holder: Node, offering: Offering, choose: bool) -> Offering | None:
    """What meets a minimum: the entry itself, or one of the group's members."""
    if not offering.is_group:
        return offering
    shown = (each for each in offering.offers if not tree.is_hidden(holder, each))
    open_ones = [each for each in shown if room_for(tree, holder, each, each.groups)]
    if offering.default in open_ones:
        return offering.default
    if len(open_ones) == 1 or (open_ones and choose):
        return min(open_ones, key=lambda each: tree.cost_of(holder, each))
    return None


def room_for(tree: Tree, holder: Node, offering: Offering, groups: Sequence[Offering]) -> int:
    """How many more of an offering its own limits and those of some of its groups allow."""
    allowances = (tree.allowance(holder, each) for each in (*groups, offering))
    rooms = (most - count for count, _, most in allowances if most is not None)
    return max(0, int(min(rooms, default=ANY_NUMBER)))


def price_of(tree: Tree, holder: Node, route: Sequence[Offering]) -> tuple[Member, Points]:
    """The smallest member that a route adds, and what each of its models costs."""
    member = member_of(layout_of(tree.catalogue), drafted(tree, holder, tuple(route)))
    return member, tidy(member.top.total() / member.body.number)
