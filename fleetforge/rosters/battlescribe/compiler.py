"""BattleScribe's data, formats 2.00 to 2.03, as a roster game's data.

Whatever is not understood is left out, and named in its owner's `unknown`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from fleetforge.core.catalogue import Points
from fleetforge.files.text import slug
from fleetforge.rosters.battlescribe import vocabulary as words
from fleetforge.rosters.battlescribe.xml import number_in
from fleetforge.rosters.data import (
    POINTS,
    Condition,
    Constraint,
    CostType,
    DataEntry,
    DataInfo,
    DataModifier,
    FactionData,
    GameData,
    Query,
    Repeat,
)
from fleetforge.rosters.indexing import is_usual_card
from fleetforge.rosters.offerings import Offering

_Repeats = tuple[tuple[Repeat, ...], ...]


@dataclass(slots=True)
class Compiled:
    """A game's data on its way to a catalogue. A game's `adapt` may change any of it."""

    game: GameData
    factions: list[FactionData]
    name: str  # The catalogue's.
    is_card: Callable[[Offering], bool] = is_usual_card  # Asked of entries that have no `card`.
    remarks: dict[str, list[str]] = field(default_factory=dict)  # For the report, by heading.

    def remark(self, heading: str, line: str) -> None:
        if line not in (lines := self.remarks.setdefault(heading, [])):
            lines.append(line)


class _NotUnderstoodError(Exception):
    """Its text names the construct: `a modifier of the type "multiply"`."""


def compile_data(system: Element, catalogues: Sequence[Element]) -> Compiled:
    """The game system's file and its catalogues' files, compiled."""
    compiler = _Compiler([system, *catalogues])
    name = _name(system).replace("_", " ")
    game = GameData(name, costs=compiler.cost_types, common=compiler.file(system))
    for root in (system, *catalogues):
        for kind in _within(root, "profileTypes"):
            game.source_ids[_name(kind)] = kind.get("id", "")
            for each in _within(kind, "characteristicTypes"):
                game.source_ids[f"{_name(kind)}/{_name(each)}"] = each.get("id", "")
    factions = [compiler.file(each) for each in catalogues]
    taken: set[str] = set()
    for faction in factions:
        first = faction.id = slug(faction.name)
        while faction.id in taken:
            faction.id = f"{first}-{len(taken) + 1}"
        taken.add(faction.id)
    ids = {each.source_id: each.id for each in factions}
    for faction, root in zip(factions, catalogues, strict=True):
        for link in root.iterfind("catalogueLinks/*"):
            if (target := ids.get(link.get("targetId", ""))) is None:
                faction.unknown += (f'a link to the missing catalogue "{_name(link)}"',)
                continue
            faction.imports += (target,)
            faction.root_imports += (target,) if _is(link, "importRootEntries") else ()
    return Compiled(game, factions, slug(name))


class _Compiler:
    def __init__(self, roots: Sequence[Element]) -> None:
        self._costs = _cost_types(roots)
        self.cost_types = tuple(self._costs.values()) or (CostType(POINTS, "pts"),)
        self._type_names = {
            each.get("id", ""): _name(each)
            for root in roots
            for each in root.iterfind("profileTypes//*")
        }
        self._value_names = {
            each.get("id", ""): _name(each)
            for root in roots
            for each in root.iterfind("profileTypes/*/characteristicTypes/*")
        }
        self._ids = {each.get("id") for root in roots for each in root.iter()}
        self._unknown: list[str] = []  # Of the entry that is being compiled.
        self._nested_categories: dict[str, DataEntry] = {}

    def file(self, root: Element) -> FactionData:
        self._unknown, self._nested_categories = [], {}
        self._note_strangers(root)
        data = FactionData(
            name=_name(root) if root.tag == "catalogue" else "",
            source_id=root.get("id", ""),
            source_name=root.get("name", ""),
            revision=root.get("revision", ""),
            is_library=_is(root, "library"),
            entries=self._entries(root, "selectionEntries", "entryLinks"),
            shared=self._entries(root, "sharedSelectionEntries", "sharedSelectionEntryGroups"),
            categories=self._entries(root, "categoryEntries"),
            forces=self._entries(root, "forceEntries"),
            infos=self._infos(root, *words.INFO_LISTS),
            shared_infos=self._infos(root, "sharedProfiles", "sharedRules", "sharedInfoGroups"),
        )
        stated = {each.id for each in data.categories}
        data.categories += tuple(e for e in self._nested_categories.values() if e.id not in stated)
        data.unknown = tuple(dict.fromkeys(self._unknown))
        return data

    def _entries(self, holder: Element, *lists: str) -> tuple[DataEntry, ...]:
        return tuple(self._entry(each, holder) for each in _within(holder, *lists))

    def _entry(self, element: Element, holder: Element) -> DataEntry:
        outer, self._unknown = self._unknown, []
        self._note_strangers(element)
        entry = DataEntry(
            element.get("id", ""),
            _name(element),
            self._kind(element),
            element.get("targetId", ""),
            aliases=tuple(each.text.strip() for each in element.iterfind("alias") if each.text),
            hidden=_is(element, "hidden"),
            collective=_is(element, "collective"),
            is_private=element.get("import") == "false" and holder.tag == "catalogue",
            costs=dict(self._each(self._cost, _within(element, "costs"))),
            constraints=tuple(self._each(self._constraint, _within(element, "constraints"))),
            modifiers=tuple(self._modifiers(element, (), ())),
            default=element.get("defaultSelectionEntryId", ""),
            infos=self._infos(element, *words.INFO_LISTS),
        )
        if not entry.link:  # A link's nothing replaces its target's price.
            entry.costs = {key: cost for key, cost in entry.costs.items() if cost}
        if entry.kind == "force":
            entry.entries = self._entries(
                element, "categoryEntries", "categoryLinks", "forceEntries"
            )
        else:
            entry.entries = self._entries(element, *words.ENTRY_LISTS)
            _categorise(entry, element)
            for link in _within(element, "categoryLinks"):
                self._note_strangers(link)
                if list(_within(link, "constraints", "modifiers", "modifierGroups")):
                    self._unknown.append("a rule on an entry's link to a category")
        if element.tag == "categoryEntry" and holder.tag == "forceEntry":
            # Format 2.00 nests a category in its force, where later ones have a link to it.
            self._nested_categories.setdefault(
                entry.id, DataEntry(entry.id, entry.name, "category")
            )
            entry.link, entry.id = entry.id, f"{holder.get('id')}-{entry.id}"
        entry.unknown, self._unknown = tuple(dict.fromkeys(self._unknown)), outer
        return entry

    def _kind(self, element: Element) -> Any:
        stated = element.get("type", "upgrade")
        is_typed = element.tag in ("selectionEntry", "entryLink")
        kind = words.ENTRY_KINDS.get(stated if is_typed else element.tag)
        if kind is None:
            self._unknown.append(f'an entry of the type "{stated}"')
        return kind or "upgrade"

    def _infos(self, holder: Element, *lists: str) -> tuple[DataInfo, ...]:
        return tuple(map(self._info, _within(holder, *lists)))

    def _info(self, element: Element) -> DataInfo:
        self._note_strangers(element)
        type_id = element.get("typeId") or element.get("profileTypeId", "")
        stated = element.get("typeName") or element.get("profileTypeName", "")
        return DataInfo(
            element.get("id", ""),
            _name(element),
            words.INFO_KINDS.get(element.get("type") or element.tag, "profile"),
            element.get("targetId", ""),
            self._type_names.get(type_id, stated),
            dict(map(self._value, _within(element, "characteristics"))),
            (element.findtext("description") or "").strip(),
            _is(element, "hidden"),
            tuple(self._modifiers(element, (), ())),
            self._infos(element, *words.INFO_LISTS),
        )

    def _value(self, element: Element) -> tuple[str, str]:
        type_id = element.get("typeId") or element.get("characteristicTypeId", "")
        name = self._value_names.get(type_id) or _name(element)
        return name, (element.get("value") or element.text or "").strip()

    def _cost(self, element: Element) -> tuple[str, Points]:
        cost = self._costs.get(element.get("typeId") or element.get("costTypeId", ""))
        value = _number(element, "value")
        if cost is None and value:
            raise _NotUnderstoodError(f'a cost of the undeclared type "{_name(element)}"')
        return (cost.id, value) if cost else ("", 0)

    def _constraint(self, element: Element) -> Constraint:
        kind = element.get("type")
        if kind not in ("min", "max"):
            raise _NotUnderstoodError(f'a constraint of the type "{kind}"')
        self._require_known(element)
        query = self._query(element)
        return Constraint(element.get("id", ""), kind, _number(element, "value"), query)  # type: ignore[arg-type]

    def _query(self, element: Element) -> Query:
        stated, scope = element.get("field", "selections"), element.get("scope", "parent")
        prefix, _, cost_id = stated.rpartition("::")
        if stated in ("selections", "forces"):
            counted = stated
        elif cost_id in self._costs and prefix in ("", "limit"):
            counted = f"{prefix or 'cost'}:{self._costs[cost_id].id}"
        else:
            raise _NotUnderstoodError(f'a {element.tag} on the field "{stated}"')
        is_instance = "nstanceOf" in element.get("type", "")
        is_known = scope in words.SCOPES or self._is_id(scope)
        if not is_known or (scope == "ancestor" and not is_instance):
            raise _NotUnderstoodError(f'a {element.tag} with the scope "{scope}"')
        if (child := element.get("childId", "")) in words.OTHER_KINDS and child not in self._ids:
            raise _NotUnderstoodError(f'a {element.tag} on the kind "{child}"')
        return Query(
            counted,
            words.SCOPES.get(scope, scope),
            child,
            _is(element, "includeChildSelections"),
            _is(element, "includeChildForces"),
            element.get("shared", "true") in words.TRUE,
            _is(element, "percentValue"),
        )

    def _is_id(self, text: str) -> bool:
        """Whether it names something in the data, or something since deleted from it."""
        return text in self._ids or bool(words.AN_ID.fullmatch(text))

    def _conditions(self, holder: Element) -> tuple[Condition, ...]:
        return tuple(map(self._condition, _within(holder, "conditions", "conditionGroups")))

    def _condition(self, element: Element) -> Condition:
        stated, is_group = element.get("type", ""), element.tag == "conditionGroup"
        if (test := (words.JOINS if is_group else words.COMPARISONS).get(stated)) is None:
            raise _NotUnderstoodError(f'a condition of the type "{stated}"')
        self._require_known(element)
        if is_group:
            return Condition(test, parts=self._conditions(element))
        is_compared = element.get("value") and not test.startswith("is")
        value = _number(element, "value") if is_compared else number_in(element.get("value")) or 0
        return Condition(test, self._query(element), value)

    def _repeat(self, element: Element) -> Repeat:
        self._require_known(element)
        times = int(_number(element, "repeats")) if "repeats" in element.attrib else 1
        return Repeat(
            self._query(element), _number(element, "value"), times, _is(element, "roundUp")
        )

    def _modifiers(
        self, holder: Element, when: tuple[Condition, ...], repeats: _Repeats
    ) -> Iterator[DataModifier]:
        """A group's conditions and repeats are copied to its members."""
        for element in _within(holder, "modifiers", "modifierGroups"):
            try:
                self._require_known(element)
                own = tuple(map(self._repeat, _within(element, "repeats")))
                needs = (when + self._conditions(element), (*repeats, own) if own else repeats)
                if element.tag == "modifierGroup":
                    yield from self._modifiers(element, *needs)
                elif element.get("field") not in words.PRINTED_FIELDS:
                    change = self._change(element)
                    yield DataModifier(*change, *needs, element.get("join", " "))
            except _NotUnderstoodError as error:
                self._unknown.append(str(error))

    def _change(self, element: Element) -> tuple[Any, str, bool | Points | str]:
        stated, target = element.get("type", ""), element.get("field", "")
        if target in words.FIELDS:
            changed = words.FIELDS[target]
        elif target in self._costs:
            changed = f"cost:{self._costs[target].id}"
        elif target in self._value_names:
            changed = f"value:{self._value_names[target]}"
        elif self._is_id(target) or target in words.CONVERTED_LIMITS:
            changed = f"constraint:{target}"
        else:
            raise _NotUnderstoodError(f'a modifier of the field "{target}"')
        kind, operation = changed.partition(":")[0], words.OPERATIONS.get(stated)
        if operation not in words.OPERATIONS_ON[kind]:
            raise _NotUnderstoodError(f'a modifier of the type "{stated}"')
        if kind == "hidden":
            return operation, changed, _is(element, "value")
        if kind in ("cost", "constraint"):
            return operation, changed, _number(element, "value")
        return operation, changed, element.get("value", "").strip()

    def _each(self, read: Callable[[Element], Any], elements: Iterator[Element]) -> Iterator[Any]:
        for element in elements:
            try:
                if (found := read(element)) != ("", 0):
                    yield found
            except _NotUnderstoodError as error:
                self._unknown.append(str(error))

    def _note_strangers(self, element: Element) -> None:
        self._unknown += words.strangers_in(element)

    def _require_known(self, element: Element) -> None:
        """A rule that is half understood could do harm, so it is left out whole."""
        for stranger in words.strangers_in(element):
            raise _NotUnderstoodError(stranger)


def _cost_types(roots: Sequence[Element]) -> dict[str, CostType]:
    """By BattleScribe's id. The points are those named `pts` or `points`, else the first."""
    stated = {e.get("id", ""): e for root in roots for e in _within(root, "costTypes")}
    order = sorted(stated, key=lambda key: _name(stated[key]).lower() not in ("pts", "points"))
    found: dict[str, CostType] = {}
    for source_id in order:
        element = stated[source_id]
        key = slug(_name(element)) if found else POINTS
        if any(each.id == key for each in found.values()):
            key = f"{key}-{len(found) + 1}"
        # Older data says 0 where it means no limit.
        limit = max(0, number_in(element.get("defaultCostLimit")) or 0) or None
        found[source_id] = CostType(key, _name(element), limit, source_id, _is(element, "hidden"))
    return found


def _categorise(entry: DataEntry, element: Element) -> None:
    links = list(_within(element, "categoryLinks"))
    entry.categories = tuple(each.get("targetId", "") for each in links)
    entry.primary = next((e.get("targetId", "") for e in links if _is(e, "primary")), "")
    if (old := element.get("categoryEntryId", "")) not in ("", words.NO_CATEGORY):
        entry.categories, entry.primary = (*entry.categories, old), old


def _within(holder: Element, *lists: str) -> Iterator[Element]:
    """The items of an element's lists, in the file's order."""
    return (item for each in holder if each.tag in lists for item in each)


def _name(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def _is(element: Element, key: str) -> bool:
    return element.get(key) in words.TRUE


def _number(element: Element, key: str) -> Points:
    if (number := number_in(element.get(key))) is None:
        raise _NotUnderstoodError(f'a {element.tag} whose {key} is "{element.get(key, "")[:20]}"')
    return number
