"""An evaluated roster as the rows that every front draws."""

from collections.abc import Iterator

from fleetforge.core.outline import OutlineRow
from fleetforge.files.words import listed, times
from fleetforge.rosters.data import tidy
from fleetforge.rosters.edits import kind_of
from fleetforge.rosters.layout import Layout, layout_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.rows import Member, member_of, name_of
from fleetforge.rosters.shapes import counted_within
from fleetforge.rosters.tree import Tree


def outline(tree: Tree) -> tuple[OutlineRow, ...]:
    """The main force's squadrons, and then a heading with the squadrons of each further force."""
    return _rows_of(tree, layout_of(tree.catalogue), tree.main)


def _rows_of(tree: Tree, layout: Layout, force: Node) -> tuple[OutlineRow, ...]:
    marker = kind_of(tree, force).marker if force.path else None
    said = next((each for each in force.children if each.offering.key == marker), None)
    units = [_squadron(tree, layout, each) for each in force.children if each is not said]
    further = [e for e in tree.forces[1:] if e.path[:-1] == force.path]
    return (*units, *(_force(tree, layout, each) for each in further))


def _force(tree: Tree, layout: Layout, force: Node) -> OutlineRow:
    rows, kind = _rows_of(tree, layout, force), kind_of(tree, force).label
    faction = force.offering.view.name or (force.pick and force.pick.faction) or ""
    label = f"{kind}: {faction}" if faction and kind else faction or kind
    row = OutlineRow(
        force.path,
        label,
        tidy(force.total(forces=True)),
        nickname=force.pick.name if force.pick else None,
        is_unknown=force.is_unknown,
        words=f"{label} ({'; '.join(each.words for each in rows)})" if rows else label,
        rows=rows,
    )
    return layout.dress_row(tree, force, row)


def _squadron(tree: Tree, layout: Layout, root: Node) -> OutlineRow:
    """A wrapper gives a row for the squadron, in which its first ship stands beside the others."""
    member = member_of(layout, root)
    nickname = root.pick.name if root.pick and not root.offering.entry.is_open else None
    if member.node is root:
        return _row(tree, layout, member, nickname=nickname)
    rows = (_row(tree, layout, member, is_alone=True), *_under(tree, layout, member))
    squadron = OutlineRow(
        root.path,
        layout.squadron(member.route),
        root.points,
        nickname=nickname,
        is_wrapper=len(rows) == 1 and nickname is None,
        words=_with(rows[0].words, rows[1:]),
        rows=rows,
    )
    return layout.dress_row(tree, root, squadron)


def _under(tree: Tree, layout: Layout, member: Member) -> tuple[OutlineRow, ...]:
    return tuple(_row(tree, layout, each) for each in member.under)


def _row(
    tree: Tree, layout: Layout, member: Member, nickname: str | None = None, is_alone: bool = False
) -> OutlineRow:
    node, name = member.node, name_of(tree, member)
    details = tuple(details_of(tree, layout, member))
    rows = () if is_alone else _under(tree, layout, member)
    apart = sum(each.top.total() for each in member.under) if is_alone else 0
    words = times(member.body.number, f"{name} ({', '.join(details)})" if details else name)
    row = OutlineRow(
        member.path,
        name,
        tidy(member.top.total() - apart),
        member.body.number,
        node.offering.card or None,
        "unknown card" if node.is_unknown else layout.kind(member.route),
        nickname,
        details,
        layout.hint(tree, member.holders),
        is_attached=bool(member.leader and layout.menu_of(member.top.offering)),
        is_unknown=node.is_unknown,
        words=_with(words, rows),
        rows=rows,
    )
    return layout.dress_row(tree, node, row)


def _with(words: str, rows: tuple[OutlineRow, ...]) -> str:
    return f"{words} with {listed(each.words for each in rows)}" if rows else words


def details_of(tree: Tree, layout: Layout, member: Member) -> Iterator[str]:
    """What was chosen for each of a member's models: its options, and then its tokens."""
    options: dict[str, int] = {}
    tokens = []
    for node in member.options:
        offering, each = node.offering, max(1, int(node.each))
        if node.children and counted_within(offering):
            tokens += [layout.amount(e.offering, int(e.each)) for e in node.children] * each
        else:
            name = tree.name_of(node) if offering.entry.is_open else layout.name(offering)
            name += "?" * node.is_unknown + f" on {node.number}" * (not node.is_even)
            options[name] = options.get(name, 0) + (each if node.is_even else 1)
    yield from (times(number, name) for name, number in options.items())
    yield from tokens
