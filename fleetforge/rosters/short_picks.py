"""Picks written by hand that name a card without the entries that the data puts around it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fleetforge.core.catalogue import AmbiguousNameError
from fleetforge.core.findings import ListPath
from fleetforge.files.text import slug
from fleetforge.rosters import edits
from fleetforge.rosters.filling import changed
from fleetforge.rosters.layout import layout_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.roster import Roster, RosterPick
from fleetforge.rosters.rows import addable, member_at, node_at, offers_at
from fleetforge.rosters.tree import Tree


def spelt_out(tree: Tree) -> Roster:
    """The roster with each such pick in full. What still has no place stays as it was written."""
    picks = tree.roster.picks
    for unit in tree.units:
        if unit.is_unknown and (whole := _whole(tree, unit)):
            picks = changed(picks, unit.path, lambda _, whole=whole: (whole,))  # type: ignore[misc]
    return tree.roster.but(picks=picks)


def _whole(tree: Tree, unit: Node) -> RosterPick | None:
    pick, faction = unit.pick, unit.faction or None
    if pick is None or pick.source_id:
        return None
    routes = [e for e in addable(tree.catalogue, faction) if _is_named(tree, e[-1], pick.card)]
    if not routes:
        return None
    if len(cards := {each[-1].card for each in routes}) > 1:
        raise AmbiguousNameError(pick.card, sorted(cards))
    alone = edits.again(tree, tree.roster.but(faction=faction, force=None, picks=()))
    added = edits.add(alone, routes[0], unit.number, choose=False)
    alone = _fitted(edits.again(alone, added.fleet), added.path, pick.picks)
    remarks = {"name": pick.name, "notes": pick.notes, **(pick.model_extra or {})}
    return alone.roster.picks[0].but(cost=pick.cost, **remarks)


def _fitted(tree: Tree, path: ListPath, picks: Sequence[RosterPick]) -> Tree:
    """The tree with the picks given to the row at a path, whether or not they are allowed."""
    given: Counter[str] = Counter()
    for pick in picks:
        offers = [e for e in offers_at(tree, path) if _names(tree, pick, (e.route[0], e.route[-1]))]
        offers.sort(key=lambda each: tree.is_hidden(each.holder, each.route[0]))
        is_option = bool(offers) and not layout_of(tree.catalogue).has_row(offers[0].route[-1])
        if offers and offers[0].route[0].entry.is_open:  # It keeps its typed name and cost.
            tree = _with(tree, offers[0].holder.path, pick.but(card=offers[0].route[0].key))
        elif not offers or pick.total or (pick.picks and is_option):
            # It is in full already, or unknown: either way the verdict will speak of it as it is.
            holder = offers[0].holder if offers else member_at(tree, path).body
            tree = _with(tree, holder.path, pick)
        elif (offer := offers[0]).is_container:
            held = RosterPick(card=offer.route[-1].key, count=pick.count)
            tree = _with(
                tree, offer.holder.path, RosterPick(card=offer.route[0].key, picks=(held,))
            )
        elif is_option:
            given[offer.id] += pick.count
            tree = edits.again(tree, edits.take(tree, offer, given[offer.id], choose=False).fleet)
        else:
            fresh = offer._replace(taken=(), number=0)
            tree = edits.again(tree, edits.take(tree, fresh, pick.count, choose=False).fleet)
            tree = _fitted(tree, node_at(tree, offer.holder.path).children[-1].path, pick.picks)
    return tree


def _with(tree: Tree, path: ListPath, pick: RosterPick) -> Tree:
    picks = changed(tree.roster.picks, path, lambda each: (each.but(picks=(*each.picks, pick)),))
    return edits.again(tree, tree.roster.but(picks=picks))


def _names(tree: Tree, pick: RosterPick, offerings: Iterable[Offering]) -> bool:
    return any(_is_named(tree, each, pick.card) for each in offerings)


def _is_named(tree: Tree, offering: Offering, name: str) -> bool:
    own = (offering.key, offering.card, layout_of(tree.catalogue).name(offering), *offering.aliases)
    return slug(name) in map(slug, filter(None, own))
