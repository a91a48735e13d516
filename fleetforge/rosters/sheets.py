"""A roster game's cards as the sheets that every front draws, and what each option does to one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fleetforge.core.findings import ListPath
from fleetforge.core.outline import CardSheet, SheetTable, Stat
from fleetforge.errors import InputError
from fleetforge.files.words import times
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import POINTS, DataInfo, tidy
from fleetforge.rosters.edits import OF_SQUADRON, again, size_range, take
from fleetforge.rosters.filling import new_pick
from fleetforge.rosters.layout import Layout, evaluated, layout_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.roster import Roster
from fleetforge.rosters.rows import (
    Member,
    RowOffer,
    addable,
    member_at,
    name_of,
    node_at,
    own_offers,
    routes_through,
)
from fleetforge.rosters.tree import ShownInfo, Tree

_LONGEST_STAT = 12  # A longer value is a text, which stands among the rules.
_MOST_OPTIONS = 60  # More than this is a deck of cards, which no one card lists.


class OptionEffect(NamedTuple):
    """What an option does."""

    short: str  # `HP 4 → 5, Sector Shielding`.
    full: str  # With the texts of the rules that it gives; empty if it gives none.


class _Shown(NamedTuple):
    """A profile or a rule of a member."""

    key: tuple[DataInfo, int]  # The same before and after an option.
    info: ShownInfo
    number: int


def card(catalogue: RosterCatalogue, card_id: str) -> CardSheet:
    """A card of the index, as printed."""
    if card_id not in catalogue.cards:
        raise InputError(f'{catalogue.label} has no card "{card_id}".')
    if (key := ("sheet", card_id)) not in catalogue.memo:
        tree, node = _alone(catalogue, _usual_place(catalogue, card_id))
        catalogue.memo[key] = _sheet(tree, node)
    sheet: CardSheet = catalogue.memo[key]
    return sheet


def fitted_card(tree: Tree, at: ListPath) -> CardSheet | None:
    """The card of a row with its options applied, and what they changed marked."""
    if node_at(tree, at).is_force:
        return None
    node = member_at(tree, at).node
    return None if node.is_unknown else _sheet(tree, node)


def _usual_place(catalogue: RosterCatalogue, card_id: str) -> Offering:
    """Where a card leads a squadron of its own, if it does anywhere."""
    offering = catalogue.offering_of(card_id)
    if offering.holder and offering.holder.is_force:
        return offering
    routes = [each for each in addable(catalogue, offering.view.id) if each[-1].card == card_id]
    return min(routes, key=layout_of(catalogue).prefers_parent)[-1] if routes else offering


def _alone(catalogue: RosterCatalogue, offering: Offering) -> tuple[Tree, Node]:
    """A list that holds only an offering and the way to it, and the offering's node."""
    if (key := ("alone", offering)) not in catalogue.memo:
        empty = Roster(system=catalogue.info.system, faction=offering.view.id or None)
        tree = evaluated(empty, catalogue)
        route, holder = [], tree.main.offering
        for each in reversed(list(offering.lineage())[:-1]):
            route.append(holder := holder.find(each.key) or each)
        tree = again(tree, empty.but(picks=(new_pick(tree, tree.main, (*route,), choose=False),)))
        catalogue.memo[key] = tree, node_at(tree, (0,) * len(route))
    found: tuple[Tree, Node] = catalogue.memo[key]
    return found


def _member(tree: Tree, node: Node) -> Member:
    """The member that a node names or wraps. An option is taken as one of its own."""
    member = member_at(tree, node.path)
    if node in member.chain:
        return member
    return Member([node], node, member, [each for each in node.walk() if each in member.holders])


def _shown(tree: Tree, member: Member) -> list[_Shown]:
    nodes = dict.fromkeys((member.body, *member.holders, *member.options))
    found, seen = [], list[DataInfo]()
    for node in nodes:
        for info in tree.infos(node):
            number = max(1, node.number // member.body.number)
            found.append(_Shown((info.printed, seen.count(info.printed)), info, number))
            seen.append(info.printed)
    return found


def _stats_of(tree: Tree, member: Member) -> DataInfo | None:
    """The profile that holds a member's own figures."""
    profiles = [each for each in tree.infos(member.body) if each.kind == "profile"]
    layout = layout_of(tree.catalogue)
    best = max(profiles, key=lambda each: layout.stats_rank(each, profiles), default=None)
    return best and best.printed


def _sheet(tree: Tree, node: Node) -> CardSheet:
    catalogue, layout = tree.catalogue, layout_of(tree.catalogue)
    member = _member(tree, node)
    plain_tree, plain_node = _alone(catalogue, member.node.offering)
    plain_member = _member(plain_tree, plain_node)
    plain = {each.key: each.info.values for each in _shown(plain_tree, plain_member)}
    shown, own = _shown(tree, member), (_stats_of(tree, member), 0)
    stats, rules = [], {}
    for key, info, _ in shown:
        if key == own:
            for name, value in info.values.items():
                if len(value := layout.plain(value)) > _LONGEST_STAT:
                    rules[name] = value if name not in layout.UNSHOWN else ""
                elif value and name not in layout.UNSHOWN:
                    is_changed = info.values[name] != plain.get(key, info.values).get(name)
                    stats.append(Stat(name, value, is_changed))
    rules = {name: text for name, text in rules.items() if text}
    rules |= _rules(layout, (each.info for each in shown if each.key != own))
    tabled = [
        e for e in shown if e.key != own and e.info.kind == "profile" and not _is_text(e.info)
    ]
    tables = []
    for kind in dict.fromkeys(each.info.type for each in tabled):
        rows = [each for each in tabled if each.info.type == kind]
        rows.sort(key=lambda each: layout.row_order(each.info))
        table = layout.table([each.info for each in rows])
        cells = (
            (times(each.number, row[0]), *row[1:])
            for each, row in zip(rows, table.rows, strict=True)
        )
        changed = (n for n, each in enumerate(rows) if plain.get(each.key) != each.info.values)
        tables.append(SheetTable(table.heading, tuple(cells), frozenset(changed)))
    entry = catalogue.index.get(member.node.offering.card)
    kind = entry.kind if entry else layout.kind(member.route)
    faction = entry.faction if entry else member.node.offering.view.name
    least, most = size_range(tree, member)
    size = f"{least}-{most}" if most and most > least else str(least) if least > 1 else ""
    unit = catalogue.game.unit
    aliases = ", ".join(each for each in entry.aliases if each != entry.name) if entry else ""
    costs = {e.name: member.body.costs.get(e.id) for e in catalogue.game.costs if e.id != POINTS}
    stats += (Stat(name, str(cost)) for name, cost in costs.items() if cost)
    under = sum(each.top.total() for each in member.under if layout.menu_of(each.top.offering))
    sheet = CardSheet(
        name=name_of(tree, member),
        kind=f"{faction} {kind}".strip() + (f", {unit} {size}" if size else ""),
        short_kind=kind,
        size=f"{unit}s of {size}" if size else "",
        cost=tidy((member.top.total() - under) / member.body.number),
        stats=tuple(stats),
        tables=tuple(tables),
        rules=tuple(rules.items()),
        options=_options(plain_tree, plain_member),
        remarks=(*([("Also", aliases)] if aliases else []), ("Figures", catalogue.figures)),
        boxes=tuple(
            (each.label, int(each.value))
            for each in stats
            if each.label in (catalogue.game.boxes or layout.BOXES)
            and each.value.isdecimal()
            and 0 < int(each.value) < 100
        ),
    )
    return layout.dress_sheet(tree, member.node, sheet)


def _is_text(info: ShownInfo) -> bool:
    """Whether a profile is really a rule: a sentence or more, with a figure or two at most."""
    values = [each for each in info.values.values() if each.strip()]
    if len(values) == 1 and values[0].isdecimal():  # A bare number needs its column's heading.
        return False
    return len(values) < 2 or (len(values) < 5 and max(map(len, values)) > 5 * _LONGEST_STAT)


def _rules(layout: Layout, infos: Iterable[ShownInfo]) -> dict[str, str]:
    """Each rule's text by its name."""
    found = {}
    for info in infos:
        if info.kind == "rule":
            found[layout.plain(info.name)] = info.text.strip()
        elif _is_text(info):
            values = {name: text.strip() for name, text in info.values.items() if text.strip()}
            parts = (
                f"{name}: {text}" if values.keys() - {name} else text
                for name, text in values.items()
            )
            found[layout.plain(info.name)] = "; ".join(parts)
    return {name: text for name, text in found.items() if name}


def _options(tree: Tree, member: Member) -> tuple[SheetTable, ...]:
    """What a plain member may take, under the headings of its menus."""
    layout, memo = layout_of(tree.catalogue), tree.catalogue.memo
    if (key := ("options", member.node)) not in memo:
        offers = [each for each in own_offers(tree, member) if not each.is_container]
        offers.sort(key=lambda each: each.menu in OF_SQUADRON)
        rows = []
        for offer in offers if len(offers) <= _MOST_OPTIONS else ():
            first = offer.route[0]
            pick = again(tree, take(tree, offer._replace(taken=(), number=0), 1).fleet)
            added = node_at(pick, offer.holder.path).children[-1]
            cost = tidy(added.total() / added.number)
            most = tree.allowance(offer.holder, first).most or 1
            label = f"{offer.label} (x{most})" if most > 1 else offer.label
            heading = layout.heading(tree, offer.holder, first) or "Options"
            rows.append((heading, (label, effect(tree, member, offer).short, f"{cost:+}")))
        memo[key] = tuple(
            SheetTable((heading, "", ""), tuple(row for _, row in group))
            for heading, group in groupby(rows, key=lambda each: each[0])
        )
    tables: tuple[SheetTable, ...] = memo[key]
    return tables


def effect(tree: Tree, member: Member, offer: RowOffer) -> OptionEffect:
    """What one more of an offer does to the plain card of a member."""
    catalogue, layout = tree.catalogue, layout_of(tree.catalogue)
    first = offer.route[0]
    if first.is_unknown or offer.holder.is_unknown:
        return OptionEffect("", "")
    if routes_through(layout, first):
        entry = catalogue.index.get(offer.card)
        headings = [each.name for each in first.groups]
        return OptionEffect(entry.kind if entry and entry.kind not in headings else "", "")
    if (key := ("effect", first)) not in catalogue.memo:
        before, holder = _alone(catalogue, offer.holder.offering)
        offering = holder.offering.find(first.key) or first
        fresh = offer._replace(
            holder=holder, route=(offering, *offer.route[1:]), taken=(), number=0
        )
        after = again(before, take(before, fresh, 1).fleet)
        old, new = (_shown(each, member_at(each, holder.path)) for each in (before, after))
        if holder.tagged(offering.place_tag):  # The plain card has it by default.
            old, new = [], _shown(after, _member(after, node_at(after, holder.path).children[-1]))
        catalogue.memo[key] = _difference(layout, old, new, offer.label)
    found: OptionEffect = catalogue.memo[key]
    return found


def _difference(
    layout: Layout, old: Sequence[_Shown], new: Sequence[_Shown], name: str
) -> OptionEffect:
    before, after = ({each.key: each.info for each in side} for side in (old, new))
    had, has = _rules(layout, before.values()), _rules(layout, after.values())
    gained = {rule: text for rule, text in has.items() if rule not in had}
    parts = [e.removeprefix(f"{name} ") for e in dict.fromkeys(_changes(layout, before, after))]
    parts += (rule for rule in gained if rule != name)
    parts += (f"loses {rule}" for rule in had if rule not in has)
    texts = [" ".join(f"{rule}: {text}".split()) for rule, text in gained.items() if text]
    short = ", ".join(dict.fromkeys(parts))
    own = " ".join(gained.get(name, "").split())
    return OptionEffect(
        short or own, " ".join([*([f"{short}."] if short else []), *texts]) if texts else ""
    )


def _changes(
    layout: Layout,
    before: dict[tuple[DataInfo, int], ShownInfo],
    after: dict[tuple[DataInfo, int], ShownInfo],
) -> Iterator[str]:
    for key, info in after.items():
        if info.kind != "profile" or _is_text(info):
            continue
        if key not in before:
            yield layout.summary(info)
            continue
        for name, value in info.values.items():
            was, now = layout.plain(before[key].values[name]), layout.plain(value)
            if was != now:
                yield layout.change(info, name, was, now)
    for key, info in before.items():
        if key not in after and info.kind == "profile" and not _is_text(info):
            yield f"loses {layout.summary(info)}"
