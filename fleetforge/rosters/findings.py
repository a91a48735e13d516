"""Findings about a roster: the catalogue's broken limits, in a player's words."""

from collections.abc import Iterator
from itertools import islice

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import Finding, Severity
from fleetforge.files.text import slug
from fleetforge.files.words import listed
from fleetforge.rosters.data import POINTS, Condition, DataEntry, DataModifier, tidy
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.tree import Measure, Tree

DATA_LIMIT = "data.limit"
COST_MISSING = "cost.missing"

_OPPOSITE = {"<": ">=", ">": "<=", "=": "!=", "is": "is not"}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}
_SIZES = {"<": "under", ">": "over", "=": "exactly", "!=": "not", ">=": "at least", "<=": "at most"}


def error(rule: str, node: Node | None, message: str, **facts: Points | str) -> Finding:
    """A finding about a node, or about the whole list."""
    squadron, path = (node.squadron, node.path) if node else (None, ())
    return Finding(rule, Severity.ERROR, squadron, message, path=path, facts=facts)


def warning(rule: str, node: Node | None, message: str, **facts: Points | str) -> Finding:
    squadron, path = (node.squadron, node.path) if node else (None, ())
    return Finding(rule, Severity.WARNING, squadron, message, path=path, facts=facts)


def gap(count: Points, limit: Points) -> dict[str, Points]:
    """The facts of a number that is over or under its limit."""
    side = {"over": tidy(count - limit)} if count > limit else {"short": tidy(limit - count)}
    return {"count": count, "limit": limit} | side


def name_of(tree: Tree, node: Node) -> str:
    """What a sentence calls a node: `the fleet`, a force's kind and faction, or an entry's name."""
    if not node.is_force:
        return str(node.offering.traits.get("name") or tree.name_of(node))
    if node.parent is None or node is tree.main:
        return "the fleet"
    return f"the {node.offering.name} ({node.offering.view.name})".replace(" ()", "")


def subject_of(measure: Measure) -> Node:
    """The node that a broken limit is reported at."""
    offering, found = measure.offering, measure.found
    is_entry = offering.kind not in ("group", "category")
    if is_entry and found and measure.count > measure.limit:
        return found[-1]
    # What the whole list lacks is no fault of one unit that could have taken it.
    is_lacking = measure.count < measure.limit and measure.scope.parent is None
    return measure.holder.force if is_lacking else measure.holder


def about_limit(
    tree: Tree, measure: Measure, rule: str = "", message: str = "", **more: Points | str
) -> Finding:
    """The finding of a broken constraint. A game may give its own rule, words and facts."""
    offering, constraint = measure.offering, measure.constraint
    facts: dict[str, Points | str] = {"card": offering.name, **gap(measure.count, measure.limit)}
    if label := gauge_label(measure):
        facts["gauge"] = slug(label)
    if not message and constraint.message:
        message = constraint.message
        holder = name_of(tree, measure.holder)
        for key, value in (facts | {"name": offering.name, "holder": holder}).items():
            message = message.replace(f"{{{key}}}", str(value))
    make = warning if constraint.is_warning else error
    rule = rule or constraint.rule or offering.rule or DATA_LIMIT
    message = _sentence(message or _limit_in_words(tree, measure))
    return make(rule, subject_of(measure), message, **facts | more)


def gauge_label(measure: Measure) -> str:
    """The label of the gauge that shows a constraint; empty if none does."""
    offering = measure.offering
    is_listed = offering.kind == "category" and len(offering.parts) > 1
    is_main = measure.holder.is_force and not measure.holder.path
    return (measure.constraint.gauge or (offering.name if is_listed else "")) if is_main else ""


def about_hidden(tree: Tree, node: Node, rule: str = "") -> Finding:
    """The finding of a selection that the catalogue withholds, with the reason."""
    assert node.parent is not None
    owner = tree.hidden_by(node.parent, node.offering) or node.offering
    stated = next((each.message for each in reversed(owner.parts) if each.message), "")
    name = name_of(tree, node)
    message = stated.replace("{name}", name) or f"{name} {why_hidden(tree, node.parent, owner)}"
    return error(rule or owner.rule or DATA_LIMIT, node, _sentence(message), card=name)


def why_hidden(tree: Tree, holder: Node, offering: Offering) -> str:
    """The end of a sentence about something withheld: `needs +3 WC`."""
    node, modifiers = tree.offered(holder, offering), offering.modifiers.get("hidden", [])
    if last := tree.queries.hiding(modifiers, node):
        causes = list(_causes(tree, _all_of(last), node, wanted=True))
        needs = [_thing(each, node) for each in causes if each.asks_for_none]
        if needs and len(needs) == len(causes):
            return f"needs {listed(dict.fromkeys(needs), 'or')}"
        if causes:
            return f"cannot be taken when {_in_words(tree, causes, node, 'and')}"
    elif shown := next((each for each in modifiers if not each.value), None):
        causes = list(_causes(tree, _all_of(shown), node, wanted=False))
        if causes:
            is_choice = any(each.test == "or" for each in shown.when)
            lacking = _in_words(
                tree, [_opposite(e) for e in causes], node, "or" * is_choice or "and"
            )
            return f"can be taken only when {lacking}"
    return f"is not on offer to {name_of(tree, holder)}"


def _limit_in_words(tree: Tree, measure: Measure) -> str:
    offering, count, limit = measure.offering, measure.count, measure.limit
    where, name = name_of(tree, measure.scope), offering.name
    is_least = measure.constraint.kind == "min"
    bound = "at least" if is_least else "at most"
    if measure.is_cost:
        cost = measure.constraint.query.field.partition(":")[2]
        unit = "points" if cost == POINTS else _cost_name(tree, cost)
        verb = "must" if is_least else "may"
        if measure.found == [measure.scope] or offering.is_force:
            return f"{name} {verb} come to {bound} {limit} {unit}; it comes to {count}"
        return f"{where} {verb} spend {bound} {limit} {unit} on {name}; it spends {count}"
    if measure.scope.number > 1:
        where = f"each {where}"
    elif where == name and not measure.scope.is_force:
        where = f"one {tree.catalogue.game.unit}"
    what = f"{'choice' if limit == 1 else 'choices'} of {name}" if offering.is_group else name
    if limit == 0:
        return f"{where} may have no {name}{why_none(tree, measure)}; it has {count}"
    verb = "needs" if is_least else "may have"
    return f"{where} {verb} {bound} {limit} {what}; it has {count or 'none'}"


def why_none(tree: Tree, measure: Measure, *, of_limit: bool = True) -> str:
    """What brought a maximum to nothing, or what would raise it: ` when it has Beams`."""
    node = tree.offered(measure.holder, measure.offering)
    modifiers = measure.offering.modifiers.get(f"constraint:{measure.constraint.id}", [])
    if applied := tree.queries.hiding(modifiers, node):
        causes = list(_causes(tree, _all_of(applied), node, wanted=True))
    else:
        causes = [e for m in modifiers[:1] for e in _causes(tree, _all_of(m), node, wanted=False)]
    causes = [each for each in causes if of_limit or not each.query.field.startswith("limit:")]
    return f" when {_in_words(tree, causes, node, 'and')}" if causes else ""


def _all_of(modifier: DataModifier) -> Condition:
    """All that a modifier needs, its repeats included, as one condition."""
    repeats = (
        Condition("or", parts=tuple(Condition(">=", each.query, each.each) for each in some))
        for some in modifier.repeats
    )
    return Condition("and", parts=(*modifier.when, *repeats))


def _causes(tree: Tree, condition: Condition, node: Node, *, wanted: bool) -> Iterator[Condition]:
    """The true comparisons by which a condition holds or, if not `wanted`, fails."""
    if tree.queries.holds(condition, node) != wanted:
        return
    if condition.test not in ("and", "or", "not"):
        yield condition if wanted else _opposite(condition)
    for each in condition.parts:
        yield from _causes(tree, each, node, wanted=wanted != (condition.test == "not"))


def _opposite(condition: Condition) -> Condition:
    return Condition(_OPPOSITE[condition.test], condition.query, condition.value)  # type: ignore[arg-type]


def _thing(condition: Condition, node: Node) -> str:
    of = condition.query.of
    kinds = {"any": "selections", "unit": "units", "model": "models", "upgrade": "upgrades"}
    view = node.offering.view
    name = kinds.get(of) or view.name_of(of) or "an entry of another faction"
    if (entry := view.entries.get(of)) and entry.link and _is_had_by_another_link(entry, node):
        holders = (e.name for e in view.entries.values() if not e.link and entry in _own(e))
        return " of ".join((name, *islice(holders, 1)))
    return name


def _is_had_by_another_link(link: DataEntry, node: Node) -> bool:
    """Whether its bare name would mislead: `no Warlord`, where only some Warlords count."""
    found = node.force.tagged(link.link, deep=True)
    return any(link.id not in each.tags for each in found)


def _own(entry: DataEntry) -> Iterator[DataEntry]:
    """What an entry offers, itself or in its groups."""
    for each in entry.entries:
        yield from _own(each) if each.kind == "group" and not each.link else (each,)


def _in_words(tree: Tree, causes: list[Condition], node: Node, joiner: str) -> str:
    """Clauses that start alike are joined: `the fleet has no Tugs or Barges`."""
    lacking: dict[str, list[str]] = {}
    for clause in dict.fromkeys(_clause(tree, each, node) for each in causes):
        who, has_no, what = clause.partition(" has no ") if joiner == "and" else (clause, "", "")
        lacking.setdefault(who + has_no, []).append(what)
    return listed((start + listed(ends, "or") for start, ends in lacking.items()), joiner)


def _clause(tree: Tree, condition: Condition, node: Node) -> str:
    test, query, value = condition.test, condition.query, condition.value
    if query.field == "game":
        mode = tree.catalogue.mode(query.of)
        return f"the game is {'' if test in ('>', '>=') else 'not '}{mode and mode.name}"
    if query.field.startswith("limit:"):
        cost = query.field[6:]
        limit = tree.catalogue.game.limit if cost == POINTS else f"{_cost_name(tree, cost)} limit"
        return f"the {limit} is {_SIZES[test]} {value}"
    thing, scope = _thing(condition, node), tree.queries.scope(query, node)
    where = name_of(tree, scope) if scope and scope is not node else "it"
    if test in ("is", "is not"):
        return f"{where} {test} {'part of ' if query.scope == 'ancestor' else ''}{thing}"
    if query.field.startswith("cost:"):
        return (
            f"{where} spends {_SIZES[test]} {value} {_cost_name(tree, query.field[5:])} on {thing}"
        )
    if condition.asks_for_none:
        return f"{where} has no {thing}"
    has_one = (test, value) == ("=", 1) and tree.queries.holds(condition, node)
    if has_one or _opposite(condition).asks_for_none:
        return f"{where} has {thing}"
    size = "other than" if test == "!=" else _SIZES[test]
    return f"{where} has {size} {value}{'%' * query.percent} {thing}"


def _cost_name(tree: Tree, cost: str) -> str:
    return next((each.name for each in tree.catalogue.game.costs if each.id == cost), cost)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
