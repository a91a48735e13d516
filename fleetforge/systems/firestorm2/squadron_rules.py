"""The 2nd edition's rules about one squadron: the data's own limits, under their ids and words."""

import re
from collections.abc import Iterator

from fleetforge.core.findings import Finding
from fleetforge.files.words import counted
from fleetforge.rosters.data import POINTS
from fleetforge.rosters.findings import (
    DATA_LIMIT,
    about_hidden,
    about_limit,
    error,
    gap,
    why_hidden,
)
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.tree import Measure, Tree
from fleetforge.systems.firestorm2.fleet_rules import about_force_limit, with_article

_STATED_SIZE = re.compile(r"Maximum Squadron Size (\d{1,2})")


def broken_limits(tree: Tree) -> Iterator[Finding]:
    """A designation's maximum is left to `designations`, which counts allies too."""
    shipless = {each for each in tree.units if _is_shipless(each)}
    for unit in (each for each in tree.units if each in shipless):
        message = f"This {unit.offering.traits['designation']} squadron has no ships."
        yield error("squadron.size", unit, message, **gap(0, 1))
    for measure in tree.broken:
        offering, is_least = measure.offering, measure.constraint.kind == "min"
        if offering.kind in ("force", "category"):
            yield from about_force_limit(tree, measure)
        elif is_least and (measure.holder.root in shipless or _lacks_a_known_entry(measure.holder)):
            continue
        elif is_least or offering.role != "designation":
            yield from _about_limit(tree, measure)


def withheld(tree: Tree) -> Iterator[Finding]:
    for node in (each for each in tree.hidden if each.offering.role != "designation"):
        assert node.parent is not None
        part, owner = _part_of(node.offering), tree.hidden_by(node.parent, node.offering)
        reason = why_hidden(tree, node.parent, owner or node.offering)
        if part == "wings":
            tokens = [each for each in node.parent.children if each.offering.role == "token"]
            wings = sum(each.number for token in tokens for each in token.children)
            name = ship_name(node.parent)
            message = f"{name} has no Wing Capacity: a token {reason}."
            yield error("wings.capacity", node.parent, message, card=name, **gap(wings or 1, 0))
        elif part == "accompaniment":
            name = ship_name(node)
            message = f"{name}, as an accompaniment, {reason}."
            yield error("accompaniment.limit", node, message, card=name)
        else:
            rules = {"option": "option.requires", "replacement": "squadron.size"}
            yield about_hidden(tree, node, rules.get(part, DATA_LIMIT))


def uneven_options(tree: Tree) -> Iterator[Finding]:
    for node in tree.nodes:
        if not node.is_even and node.offering.collective and node.offering.role == "option":
            assert node.parent is not None
            name, ships = node.offering.name, node.parent.number
            message = (
                f"All ships of a squadron take the same options; {ships} x "
                f"{ship_name(node.parent)} have {node.number} x {name} between them."
            )
            yield error("option.limit", node, message, card=name)


def stated_sizes(tree: Tree) -> Iterator[Finding]:
    """The Pathogen's data states a squadron's most ships, accompaniment included, only in words."""
    for note in (each for each in tree.nodes if each.offering.role == "note"):
        if stated := _STATED_SIZE.fullmatch(note.offering.name):
            unit, most = note.root, int(stated[1])
            ships = sum(e.number for e in unit.walk() if e.offering.role == "ship") // unit.number
            if ships > most:
                message = (
                    f"{with_article(ship_name(unit))} squadron has at most {most} ships, "
                    f"accompaniment included; this has {ships}."
                )
                yield error("squadron.size", unit, message, **gap(ships, most))


def ship_name(node: Node) -> str:
    """The name of the card that a node is or is part of; else of the squadron's own ships."""
    around = [each for each in node.lineage() if each.offering.card]
    counted_ones = [each for each in around if each.offering.role == "ships"]
    within = [each for each in node.walk() if each.offering.card]
    own = [each for each in within if _part_of(each.offering) == "squadron"]
    named = next(iter(counted_ones or around or own or within), node)
    return str(named.offering.traits.get("name", named.offering.name))


def _is_shipless(unit: Node) -> bool:
    has_ship = any(each.offering.role == "ship" or each.is_unknown for each in unit.walk())
    return unit.offering.role == "designation" and not has_ship


def _lacks_a_known_entry(holder: Node) -> bool:
    """What seems to be missing may be the very entry that is reported as unknown."""
    return any(each.is_unknown for each in holder.children)


def _part_of(offering: Offering) -> str:
    """The innermost of `wings`, `option`, `accompaniment`, `replacement` and `squadron`."""
    for each in offering.lineage():
        roles = [each.role, *(group.role for group in reversed(each.groups))]
        for role in roles:
            if role in ("wings", "accompaniment", "replacement"):
                return role
        if each.holder and each.holder.role == "ship":
            return "option"
    return "squadron"


def _about_limit(tree: Tree, measure: Measure) -> Iterator[Finding]:
    offering, holder = measure.offering, measure.holder
    part = _part_of(offering)
    if measure.scope is not holder or offering.role in ("note", "marker"):
        yield about_limit(tree, measure)
    elif part == "wings":
        yield from _about_wings(tree, measure)
    elif measure.is_cost:
        yield about_limit(tree, measure)
    elif part == "option":
        yield _about_option(tree, measure)
    elif not (offering.is_group and _is_told_by_member(tree, measure)):
        yield _about_ships(tree, measure, part)


def _bound(measure: Measure, noun: str) -> str:
    """`at most 2 hardpoints`."""
    side = "at least" if measure.constraint.kind == "min" else "at most"
    return f"{side} {counted(int(measure.limit), noun)}"


def _about_option(tree: Tree, measure: Measure) -> Finding:
    offering, ship, has = measure.offering, ship_name(measure.holder), measure.count or "none"
    if offering.role == "hardpoints":
        message = f"{ship} takes {_bound(measure, 'hardpoint')}; this has {has}"
    elif offering.is_group:
        message = f"{ship} takes {_bound(measure, 'choice')} of {offering.name}; this has {has}"
    elif measure.constraint.kind == "min":
        message = f"{ship} must take {offering.name}"
    else:
        message = f"{ship} takes {offering.name} {_bound(measure, 'time')}; this has it {has} times"
    rule = DATA_LIMIT if measure.constraint.kind == "min" else "option.limit"
    return about_limit(tree, measure, rule, message.replace("at most 1 time", "only once"))


def _about_ships(tree: Tree, measure: Measure, part: str) -> Finding:
    offering, has = measure.offering, measure.count or "none"
    counted_node = measure.found[0] if measure.found and not offering.is_group else measure.holder
    name = str(offering.traits.get("name") or ship_name(counted_node))
    if offering.role == "classes":
        message = f"A squadron has ships of one class; this has {has}"
        if any(_part_of(each.offering) != "squadron" for each in measure.found):
            message = "A squadron has ships of one class, and one kind of accompaniment"
    elif offering.is_group and part == "accompaniment":
        message = f"{name} takes {_bound(measure, 'kind')} of accompaniment; this has {has}"
        if len({each.offering for each in measure.found}) == 1:
            message = f"{name} takes {_bound(measure, 'accompaniment')}; this has {has}"
    elif offering.is_group and part == "replacement":
        message = (
            f"{with_article(name)} squadron has {_bound(measure, 'replacement')}; this has {has}"
        )
    elif part == "squadron":
        others = [e for e in measure.holder.children if _part_of(e.offering) == "replacement"]
        beside = f" beside its {ship_name(others[0])}" if others else ""
        message = (
            f"{with_article(name)} squadron has {_bound(measure, 'ship')}{beside}; this has {has}"
        )
    else:
        what = "An accompaniment" if part == "accompaniment" else "A replacement"
        message = f"{what} has {_bound(measure, 'ship')} of the {name} class; this has {has}"
    rule = "accompaniment.limit" if part == "accompaniment" else "squadron.size"
    return about_limit(tree, measure, rule, message, card=name)


def _about_wings(tree: Tree, measure: Measure) -> Iterator[Finding]:
    offering, ship, has = measure.offering, ship_name(measure.holder), measure.count
    if measure.is_cost:
        wings = [each for token in offering.offers for each in token.offers]
        price = min((each.costs.get(POINTS, 0) for each in wings), default=0) or 1
        count, limit = int(has // price), int(measure.limit // price)
        if measure.constraint.kind == "min":
            message = f"{ship} must carry {counted(limit, 'Wing')}; this carries {count}"
            yield about_limit(tree, measure, DATA_LIMIT, message, **gap(count, limit))
        else:
            message = f"{ship} has room for {counted(limit, 'Wing')}; this carries {count}"
            yield about_limit(tree, measure, "wings.capacity", message, **gap(count, limit))
    elif offering.role == "wing" or measure.holder.offering.role == "token":
        message = f"A token has {_bound(measure, 'Wing')}; this {measure.holder.offering.name} has"
        yield about_limit(tree, measure, "wings.flight-size", f"{message} {has or 'none'}")
    elif offering.is_group or not _is_told_by_group(tree, measure):
        message = f"{ship} has {_bound(measure, 'token')}; this has {has}"
        yield about_limit(tree, measure, "wings.flights", message)


def _is_told_by_member(tree: Tree, measure: Measure) -> bool:
    """Whether all that a group holds is one entry, which is over its own limit."""
    members = {each.offering for each in measure.found}
    return any(e.holder is measure.holder and members == {e.offering} for e in tree.broken)


def _is_told_by_group(tree: Tree, measure: Measure) -> bool:
    return any(
        each.holder is measure.holder
        and each.offering in measure.offering.groups
        and not each.is_cost
        for each in tree.broken
    )
