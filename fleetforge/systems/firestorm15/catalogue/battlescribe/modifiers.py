"""BattleScribe's modifiers: which of them apply, given the entries that are picked."""

import operator
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from fleetforge.systems.firestorm15.catalogue.battlescribe.document import number

Picks = Mapping[str, int]
"""How often each entry is selected, by its id."""

_COMPARISONS = {
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
    "atLeast": operator.ge,
    "atMost": operator.le,
}


class Modifier(NamedTuple):
    kind: str
    field: str
    value: str
    times: int

    @property
    def step(self) -> int:
        """What an increment or a decrement adds, over all its repeats."""
        sign = {"increment": 1, "decrement": -1}.get(self.kind, 0)
        return sign * self.times * number(self.value)


def in_force(holder: Element, picks: Picks) -> Iterator[Modifier]:
    for each in holder.iterfind("modifiers/modifier"):
        if all(_tests(each, picks)) and (times := _times(each, picks)) > 0:
            yield Modifier(
                each.get("type", ""), each.get("field", ""), each.get("value", ""), times
            )


def is_hidden(holder: Element, picks: Picks) -> bool:
    stated = [each.value for each in in_force(holder, picks) if each.field == "hidden"]
    return (stated[-1] if stated else holder.get("hidden", "")).lower() == "true"


def surcharge(holder: Element, picks: Picks) -> int:
    return sum(each.step for each in in_force(holder, picks) if each.field == "points")


def _tests(holder: Element, picks: Picks) -> Iterator[bool]:
    for condition in holder.iterfind("conditions/condition"):
        compare = _COMPARISONS.get(condition.get("type", ""))
        # A card is the same at every size of game, so a condition on points never holds.
        yield (
            compare is not None
            and condition.get("field") == "selections"
            and compare(picks.get(condition.get("childId", ""), 0), number(condition.get("value")))
        )
    for group in holder.iterfind("conditionGroups/conditionGroup"):
        yield (any if group.get("type") == "or" else all)(_tests(group, picks))


def _times(modifier: Element, picks: Picks) -> int:
    counts = [
        picks.get(each.get("childId", ""), 0)
        // max(1, number(each.get("value")))
        * max(1, number(each.get("repeats")))
        for each in modifier.iterfind("repeats/repeat")
    ]
    return sum(counts) if counts else 1
