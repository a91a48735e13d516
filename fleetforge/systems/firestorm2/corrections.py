"""Applies `corrections.toml` to the community's data. Each fix says whether it found its defect."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.resources import files

import tomli

from fleetforge.files.words import fold
from fleetforge.rosters.battlescribe.compiler import Compiled
from fleetforge.rosters.battlescribe.importing import views_of
from fleetforge.rosters.data import (
    POINTS,
    Condition,
    Constraint,
    DataEntry,
    DataInfo,
    DataModifier,
    Query,
    infos_within,
    within,
)
from fleetforge.rosters.offerings import FactionView, Offering
from fleetforge.systems.firestorm2.sizes import SIZES

APPLIED = "Corrected by our own table"
NOT_NEEDED = "Corrections that this data does not need"

_MFV = Query(f"limit:{POINTS}", "roster")
_RANGE = re.compile(r'\d+"')  # `10"`.
_MAR = re.compile(r"[.,].*|[A-Z][a-z]+_[A-Z]\w+")  # `.Corrosive.`, `Split_Fire`.


@dataclass(frozen=True, slots=True)
class DataCorrection:
    fix: str
    says: str
    faction: str = ""
    entry: str = ""
    category: str = ""
    to: str = ""
    values: tuple[int, ...] = ()


def correct(data: Compiled) -> None:
    """Makes each correction whose defect is there, and notes both kinds for the import report."""
    table = tomli.loads(files(__package__).joinpath("corrections.toml").read_text("utf-8"))
    corrections = [DataCorrection(**each) for each in table["corrections"]]
    found = [_FIXES[each.fix](data, each) for each in corrections]
    for heading, wanted in ((APPLIED, True), (NOT_NEEDED, False)):
        for correction, was_there in zip(corrections, found, strict=True):
            if was_there == wanted:
                data.remark(heading, correction.says)


def _named(data: Compiled, correction: DataCorrection) -> Iterator[DataEntry]:
    """The designations, or else the main forces, that a correction is about."""
    own = [each.entries for each in data.factions if each.id == correction.faction]
    entries = own[0] if own else () if correction.faction else data.game.common.forces
    return (each for each in entries if fold(each.name) == fold(correction.entry))


def _in_roster(entry: DataEntry, kind: str) -> list[Constraint]:
    return [e for e in entry.constraints if e.kind == kind and e.query.scope == "roster"]


def _raise_maximum(data: Compiled, correction: DataCorrection) -> bool:
    """Points the modifiers of a minimum at a maximum of 0 that nothing raises."""
    for entry in _named(data, correction):
        least = {f"constraint:{each.id}" for each in _in_roster(entry, "min")}
        most = [f"constraint:{each.id}" for each in _in_roster(entry, "max") if each.value == 0]
        changed = {each.field for each in entry.modifiers}
        if most and least & changed and most[0] not in changed:
            entry.modifiers = tuple(
                replace(each, field=most[0]) if each.field in least else each
                for each in entry.modifiers
            )
            return True
    return False


def _weapon_fields(data: Compiled, _correction: DataCorrection) -> bool:
    """Tells the field from the form of the value, and drops a modifier where that is not plain."""
    found = False
    infos = [
        [
            *infos_within(info for each in file.every_entry() for info in each.infos),
            *file.shared_infos,
        ]
        for file in (data.game.common, *data.factions)
    ]
    weapons = [each for own in infos for each in own if "Arc" in each.values]
    fields = {_plain(e.values.get(f, "")): f for f in ("Arc", "Category") for e in weapons}
    fields |= dict.fromkeys(("corrosive", "biohazard"), "MARs")
    ids = {each.id for each in weapons}
    for info in (each for own in infos for each in own if (each.link or each.id) in ids):
        found |= _retarget(info, fields)
    return found


def _retarget(weapon: DataInfo, fields: dict[str, str]) -> bool:
    modifiers = []
    for each in weapon.modifiers:
        value = str(each.value)
        field = "Incr." if _RANGE.fullmatch(value) else fields.get(_plain(value))
        field = field or ("MARs" if _MAR.fullmatch(value) else "")
        if each.field != "name":
            modifiers.append(each)
        elif field:
            modifiers.append(replace(each, field=f"value:{field}"))
    was_wrong = any(each.field == "name" for each in weapon.modifiers)
    weapon.modifiers = tuple(modifiers)
    return was_wrong


def _plain(value: str) -> str:
    return " ".join(re.findall(r"[a-z]+", value.lower())) or value


def _relink(data: Compiled, correction: DataCorrection) -> bool:
    """Points a force's category that no entry has at the one that was meant."""
    used = {key for file in data.factions for each in file.entries for key in each.categories}
    names = {each.id: each.name for each in data.game.common.categories}
    meant = next((key for key in sorted(used) if names.get(key) == correction.to), None)
    found = False
    for link in within(data.game.common.forces):
        if meant and names.get(link.link) == correction.category and link.link not in used:
            link.link, found = meant, True
    return found


def _own_marker(data: Compiled, correction: DataCorrection) -> bool:
    """Looks for a marker in the ship's own force, where the data looks in the main force alone."""
    entries = (each for file in data.factions for each in file.entries)
    markers = {each.id for each in entries if each.name.strip().endswith(correction.entry)}

    def in_own_force(query: Query) -> Query:
        is_wrong = query.of in markers and query.scope == "roster" and not query.forces
        return replace(query, scope="force") if is_wrong else query

    # The Traders' Battle Station asks for no marker in a Battle Fleet. Finding one there would
    # forbid it to mercenaries, for whom the data both allows and prices it.
    every = (each for file in data.factions for each in file.every_entry())
    return _requeried(every, in_own_force, of_absence=False)


def _look_deeper(data: Compiled, correction: DataCorrection) -> bool:
    """Makes a count reach what it names, where that stands further down than it looks."""
    found = False
    for view in (each for each in views_of(data) if each.id == correction.faction):

        def deeper(query: Query, view: FactionView = view) -> Query:
            if query.deep or (scope := view.entries.get(query.scope)) is None:
                return query
            is_near = any(query.of in each.tags for each in Offering(view, scope).offers)
            return query if is_near else replace(query, deep=True)

        found |= _requeried(view.faction.every_entry(), deeper)
    return found


def _requeried(
    entries: Iterable[DataEntry], change: Callable[[Query], Query], *, of_absence: bool = True
) -> bool:
    """Changes the queries of the entries' modifiers, and says whether any is now different."""

    def changed(condition: Condition) -> Condition:
        if condition.asks_for_none and not of_absence:
            return condition
        parts = tuple(map(changed, condition.parts))
        return replace(condition, query=change(condition.query), parts=parts)

    found = False
    for entry in (each for each in entries if each.modifiers):
        before = entry.modifiers
        entry.modifiers = tuple(
            replace(
                each,
                when=tuple(map(changed, each.when)),
                repeats=tuple(
                    tuple(replace(e, query=change(e.query)) for e in some) for some in each.repeats
                ),
            )
            for each in before
        )
        found |= entry.modifiers != before
    return found


def _empty_range(data: Compiled, correction: DataCorrection) -> bool:
    """Lowers the start of a range such as "over 1200 and at most 1200", which never holds."""
    found = False

    def widened(group: Condition) -> Condition:
        nonlocal found
        bounds = {each.test: each for each in group.parts}
        if bounds.keys() != {">", "<="} or bounds[">"].value != bounds["<="].value:
            return group
        found = True
        return replace(
            group, parts=(replace(bounds[">"], value=correction.values[0]), bounds["<="])
        )

    for link in within(_named(data, correction)):
        link.modifiers = tuple(replace(e, when=tuple(map(widened, e.when))) for e in link.modifiers)
    return found


def _needs_a_class(data: Compiled, correction: DataCorrection) -> bool:
    for entry in _named(data, correction):
        for group in (each for each in entry.entries if each.name.endswith("Class")):
            if not any(each.kind == "min" and each.value > 0 for each in group.constraints):
                group.constraints += (Constraint("corrected", "min", 1),)
                return True
    return False


def _optional_wings(data: Compiled, correction: DataCorrection) -> bool:
    found = False
    for file in (each for each in data.factions if each.id == correction.faction):
        for group in (each for each in file.every_entry() if each.name == "Wings"):
            kept = tuple(
                each for each in group.constraints if each.kind == "max" or each.value <= 0
            )
            found |= kept != group.constraints
            group.constraints = kept
    return found


def _maximum(data: Compiled, correction: DataCorrection) -> bool:
    """Gives a designation its maximum for each size of fleet, if it has none to start from."""
    for entry in _named(data, correction):
        if not any(each.value >= 0 for each in _in_roster(entry, "max")):
            first, *later = correction.values
            entry.constraints += (Constraint("corrected", "max", first, Query(scope="roster")),)
            entry.modifiers += tuple(
                DataModifier("set", "constraint:corrected", most, (Condition(">", _MFV, above),))
                for most, above in zip(later, SIZES.values(), strict=False)
            )
            return True
    return False


_FIXES: dict[str, Callable[[Compiled, DataCorrection], bool]] = {
    "raise-maximum": _raise_maximum,
    "weapon-fields": _weapon_fields,
    "relink": _relink,
    "own-marker": _own_marker,
    "look-deeper": _look_deeper,
    "empty-range": _empty_range,
    "needs-a-class": _needs_a_class,
    "optional-wings": _optional_wings,
    "maximum": _maximum,
}
