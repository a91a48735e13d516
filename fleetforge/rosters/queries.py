"""Answers a catalogue's queries, conditions and modifiers for one list."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from fleetforge.core.catalogue import Points
from fleetforge.rosters.data import Condition, DataModifier, Query, Repeat, tidy
from fleetforge.rosters.nodes import Node

NO_LIMIT = -1

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
}
_KINDS = ("any", "unit", "model", "upgrade")
_FIGURE_WITH_UNIT = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(\D*)")  # `7"`, `3+`, `2`.
_MOST_APPENDED = 20


class Queries:
    """The numbers of one list, as seen from any of its nodes."""

    def __init__(self, top: Node, limits: Mapping[str, Points], game: str | None) -> None:
        self.top, self.limits, self.game = top, limits, game
        self.has_looked_out = False  # Set whenever a query reaches beyond one unit.

    def scope(self, query: Query, node: Node) -> Node | None:
        """The node that a query looks within; none if it names an entry that is not around."""
        found = self._scope(query.scope, node)
        if found is None or found.force is found:
            self.has_looked_out = True
        return found

    def _scope(self, scope: str, node: Node) -> Node | None:
        if scope == "parent":
            return node.parent
        if scope == "roster":
            return self.top
        if scope in ("force", "primary-catalogue", "primary-category"):
            return node.force
        if scope == "self":
            return node.parent if node.offering.kind in ("group", "category") else node
        if scope == "root":
            return node.root
        if _is_category(scope, node):
            return node.force
        for each in node.lineage():
            if scope in each.offering.own_tags:
                is_itself = each.is_force or any(e.id == scope for e in each.offering.parts)
                # A group is no node: its members stand in its holder.
                return each if is_itself and not each.offering.is_group else each.parent
        return None

    def matches(self, query: Query, scope: Node, tag: str, node: Node) -> Sequence[Node]:
        """The selections, or else the forces, that a query counts."""
        if query.field != "forces":
            found = scope.tagged(tag, deep=query.deep, forces=query.forces)
            if query.scope == "primary-category":
                found = [each for each in found if each.root.primary == node.root.primary]
            elif found and scope.is_force and _is_category(query.scope, node):
                found = [each for each in found if query.scope in each.root.categories]
            if found or tag in _KINDS or not scope.is_force:
                return found
        forces = scope.forces_within(nested=query.forces)
        if scope.parent and query.scope == "parent" and node.is_force:
            forces = forces[1:] if query.forces else scope.forces
        return [each for each in forces if tag == "any" or tag in each.tags]

    def amount(self, query: Query, scope: Node, found: Sequence[Node]) -> Points:
        """How many they are, or what they cost, for each one of the scope."""
        if query.field == "kinds":
            return len({each.offering.entry for each in found})
        if not query.field.startswith(("cost:", "limit:")):
            if scope.number > 1:
                return tidy(sum(each.share_in(scope) for each in found))
            return sum([each.number for each in found])
        cost, total, counted = query.field.partition(":")[2], 0.0, set(found)
        for each in found:
            if each.is_force:
                own = each.total(cost, forces=query.forces)
            elif not query.deep:
                own = each.costs.get(cost, 0) * each.number
            elif each.parent and counted.isdisjoint(each.parent.lineage()):
                own = each.total(cost)
            else:
                continue  # It is in the total of one that holds it.
            total += own * each.share_in(scope) / each.number
        return tidy(total)

    def read(self, query: Query, node: Node) -> Points:
        """The number that a condition or a repeat asks for."""
        if query.field.startswith("limit:"):
            return self.limits.get(query.field[6:], NO_LIMIT)
        if query.field == "game":
            return int(query.of == self.game)
        scope = self.scope(query, node)
        if scope is None:
            return 0
        found = self.matches(query, scope, query.of, node)
        if not query.shared:
            found = [e for e in found if e.offering.entry.id != query.of or not _is_linked(e)]
        return self.amount(query, scope, found) if found else 0

    def threshold(self, query: Query, value: Points, node: Node) -> Points:
        """The value itself, or that percentage of what the query is about."""
        if not query.percent:
            return value
        if query.field.startswith("limit:"):
            whole = self.limits.get(query.field[6:], NO_LIMIT)
        elif scope := self.scope(query, node):
            whole = self.amount(query, scope, self.matches(query, scope, "any", node))
        else:
            whole = 0
        return tidy(whole * value / 100)

    def holds(self, condition: Condition, node: Node) -> bool:
        test, query = condition.test, condition.query
        if compare := _COMPARISONS.get(test):
            if not query.of and not query.field.startswith("limit:"):
                return False
            return compare(self.read(query, node), self.threshold(query, condition.value, node))
        if test in ("and", "not"):
            return all(self.holds(each, node) for each in condition.parts) == (test == "and")
        if test == "or":
            return any(self.holds(each, node) for each in condition.parts)
        return self._is_instance(query, node) == (test == "is")

    def _is_instance(self, query: Query, node: Node) -> bool:
        if query.scope == "ancestor":
            self.has_looked_out = True
            return any(query.of in each.tags for each in node.lineage() if each is not node)
        if query.scope == "primary-category":
            return query.of == node.root.primary
        scope = self.scope(query, node)
        return scope is not None and query.of in scope.tags

    def times(self, modifier: DataModifier, node: Node) -> int:
        """How often a modifier applies at a node; 0 if it does not."""
        for condition in modifier.when:
            if not self.holds(condition, node):
                return 0
        times = 1
        for repeats in modifier.repeats:
            times *= sum([self._repeats(each, node) for each in repeats])
        return times

    def _repeats(self, repeat: Repeat, node: Node) -> int:
        each = self.threshold(repeat.query, repeat.each, node)
        if each <= 0:
            return 0
        whole = math.ceil if repeat.round_up else math.floor
        return max(0, whole(tidy(self.read(repeat.query, node) / each))) * repeat.times

    def number(self, value: Points, modifiers: Iterable[DataModifier], node: Node) -> Points:
        """A cost or a limit after its modifiers."""
        for modifier in modifiers:
            if not isinstance(by := modifier.value, str) and (times := self.times(modifier, node)):
                value = _changed(value, modifier.operation, by, times)
        return tidy(value)

    def text(self, text: str, modifiers: Iterable[DataModifier], node: Node) -> str:
        """A name, a rule's text or a profile's value after its modifiers."""
        for modifier in modifiers:
            if not (times := self.times(modifier, node)):
                continue
            given = str(modifier.value)
            if modifier.operation == "set":
                text = given
            elif modifier.operation == "append":
                added = [given] * min(times, _MOST_APPENDED)
                text = modifier.joiner.join([text, *added] if text else added)
            elif (old := _FIGURE_WITH_UNIT.fullmatch(text.strip())) and (
                by := _FIGURE_WITH_UNIT.fullmatch(given)
            ):
                new = _changed(float(old[1]), modifier.operation, float(by[1]), times)
                text = f"{tidy(new)}{old[2]}"
        return text

    def hiding(self, modifiers: Iterable[DataModifier], node: Node) -> DataModifier | None:
        """Of the modifiers of `hidden`, the one that has the last word."""
        return next((e for e in reversed(list(modifiers)) if self.times(e, node)), None)


def _is_category(entry_id: str, node: Node) -> bool:
    return entry_id in node.offering.view.categories


def _is_linked(node: Node) -> bool:
    return len(node.offering.parts) > 1


def _changed(value: Points, operation: str, by: Points, times: int) -> Points:
    if operation == "set":
        return by
    return value + {"increment": by, "decrement": -by}.get(operation, 0) * times
