"""The rules that every roster game has. A rule is a function from the tree to its findings."""

from collections.abc import Callable, Iterable, Iterator

from fleetforge.core.findings import Finding
from fleetforge.files.words import did_you_mean, listed
from fleetforge.rosters.data import POINTS, tidy
from fleetforge.rosters.findings import (
    DATA_LIMIT,
    about_hidden,
    about_limit,
    error,
    gap,
    name_of,
    warning,
)
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.tree import Tree

RosterRule = Callable[[Tree], Iterable[Finding]]

_MOST_GUESSES = 50


def empty(tree: Tree) -> Iterator[Finding]:
    if not tree.units:
        yield error("fleet.empty", None, f"The fleet has no {tree.catalogue.game.unit}s yet.")


def unknown_factions(tree: Tree) -> Iterator[Finding]:
    catalogue, names = tree.catalogue, tree.catalogue.faction_names
    for force in tree.forces:
        stated = force.pick.faction if force.pick else tree.roster.faction
        if stated and catalogue.faction_id(stated) is None:
            hint = did_you_mean(stated, names) or f" It has {listed(names) or 'none'}."
            message = f'"{stated}" is not a faction of {catalogue.label}.{hint}'
            yield error("faction.unknown", force, message, faction=stated)
        elif not force.faction and names and catalogue.game.needs_faction:
            yield error("faction.unknown", force, "The fleet must name its faction.")


def unknown_cards(tree: Tree) -> Iterator[Finding]:
    """What an unknown entry holds is unknown too, and goes unsaid."""
    unknown = (e for e in (*tree.forces, *tree.nodes) if e.is_unknown)
    for position, node in enumerate(e for e in unknown if e.parent and not e.parent.is_unknown):
        holder, name, label = node.parent or node, node.offering.name, tree.catalogue.label
        if node.pick and node.pick.source_id:
            message = f'"{name}" is not in {label}, which may be older or newer than the roster.'
            yield error("card.unknown", node, message, card=name)
            continue
        if node.is_force:
            kinds = (*node.offering.view.main_forces, *holder.offering.child_forces)
            message = f'"{name}" is not a kind of force that {label} has here.'
        elif holder.is_force:
            kinds, faction = holder.offering.offers, holder.offering.view.name
            message = f'"{name}" is not a card of {f"{faction} in " if faction else ""}{label}.'
        else:
            kinds = holder.offering.offers
            message = f'"{name}" is not something that {name_of(tree, holder)} can take in {label}.'
        known = [each.name for each in kinds]
        if node.root is node and not node.is_force:
            cards = tree.catalogue.cards.values()
            known += [each.name for each in cards if each.faction == node.faction and each.is_model]
        others = [each for each in known if each != name]
        hint = did_you_mean(name, others) if position < _MOST_GUESSES else ""
        yield error("card.unknown", node, message + hint, card=name)


def over_the_limits(tree: Tree) -> Iterator[Finding]:
    game = tree.catalogue.game
    for cost in game.costs:
        if (limit := tree.most_of(cost.id)) is None:
            continue
        spent = tree.points if cost.id == POINTS else tidy(tree.top.total(cost.id, forces=True))
        if spent <= limit:
            continue
        facts, cut = gap(spent, limit), f"Cut {tidy(spent - limit)}."
        if cost.id == POINTS:
            raised = f", which gives this fleet {limit}" * (limit != tree.mfv)
            message = f"The fleet costs {spent}; the {game.limit} is {tree.mfv}{raised}. {cut}"
            yield error("points.limit", None, message, gauge=POINTS, **facts)
        else:
            message = f"The fleet comes to {spent} {cost.name}; its limit is {limit}. {cut}"
            yield error(DATA_LIMIT, None, message, gauge=cost.id, **facts)


def another_catalogue(tree: Tree) -> Iterator[Finding]:
    named, used = tree.roster.catalogue, tree.catalogue
    if named and not used.is_named_by(named):
        message = f"The list was made with {named.label}; it is priced with {used.label}."
        yield warning("catalogue.differs", None, message, named=named.label, used=used.label)


def another_total(tree: Tree) -> Iterator[Finding]:
    stated, points = tree.roster.points, tree.points
    if stated is not None and stated != points and not any(e.is_unknown for e in tree.nodes):
        by = f"{tidy(abs(points - stated))} {'more' if points > stated else 'less'}"
        message = f"The list states {stated} points; the cards make it {points}, {by}."
        yield warning("points.declared", None, message, stated=stated, points=points)


def uninvited_factions(tree: Tree) -> Iterator[Finding]:
    if not (tree.event and (invited := tree.event.factions)):
        return
    names = listed(tree.catalogue.faction_names.get(each, each) for each in invited)
    for force in tree.forces:
        if force.faction and force.faction not in invited and (force.children or not force.path):
            name, who = force.offering.view.name, force.offering.name if force.path else "fleet"
            message = f"The {who} is {name}; {tree.event.name} admits only {names}."
            yield error("event.faction", force, message, faction=name)


def banned_cards(tree: Tree) -> Iterator[Finding]:
    if not (tree.event and (banned := tree.event.banned)):
        return
    for node in tree.nodes:
        cards = [each.offering.card for each in node.lineage()]
        if cards[0] in banned and cards[0] not in cards[1:]:
            name = name_of(tree, node)
            yield error("event.banned", node, f"{name} is banned at {tree.event.name}.", card=name)


def data_limits(tree: Tree) -> Iterator[Finding]:
    """The catalogue's own constraints, and what it withholds."""
    yield from (about_hidden(tree, each) for each in tree.hidden)
    yield from (about_limit(tree, each) for each in tree.broken)


def not_understood(tree: Tree) -> Iterator[Finding]:
    told: set[tuple[str, tuple[str, ...]]] = set()
    for node in (*tree.forces, *tree.nodes):
        lacking = (e for e in _perhaps_required(node.offering) if not node.tagged(e.place_tag))
        for offering in (node.offering, *lacking):
            if (unknown := _unknown_in(offering)) and (offering.id, unknown) not in told:
                told.add((offering.id, unknown))
                message = (
                    f"The data of {offering.name} has {listed(unknown)}, which fleetforge does not "
                    "understand. The list is priced and judged without that."
                )
                yield warning("data.unknown", node, message, card=offering.name)


def _perhaps_required(holder: Offering) -> list[Offering]:
    """Its offers with a minimum that what we do not understand could change."""
    if (found := holder.memo.get("perhaps required")) is None:
        found = holder.memo["perhaps required"] = [
            each
            for each in holder.offers
            if any(part.unknown for part in each.parts)
            and any(limit.kind == "min" for limit in each.constraints)
        ]
    return list(found)


def _unknown_in(offering: Offering) -> tuple[str, ...]:
    if (found := offering.memo.get("unknown")) is None:
        # A group's limits bear on its holder, even if none of its members is taken.
        held = (each for each in offering.everything if each.is_group)
        parts = [part for owner in (offering, *held) for part in owner.parts]
        parts += [e for part in offering.parts for e in part.entries if e.kind == "category"]
        parts += [e for key in offering.categories if (e := offering.view.categories.get(key))]
        unknown = [each for part in parts for each in part.unknown]
        if offering.is_force:
            unknown += [each for file in offering.view.files for each in file.unknown]
        found = offering.memo["unknown"] = tuple(sorted(set(unknown)))
    return tuple(found)


SHARED_RULES: tuple[RosterRule, ...] = (
    empty,
    unknown_factions,
    unknown_cards,
    over_the_limits,
    uninvited_factions,
    banned_cards,
    another_catalogue,
    another_total,
    not_understood,
)
"""All but `data_limits`, which a game may word for itself or leave out."""
