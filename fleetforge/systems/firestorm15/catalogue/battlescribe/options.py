"""A ship's options, each with what it does to the card."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from fleetforge.files.text import slug
from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.catalogue.battlescribe.choices import Choices, Group
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import (
    IndexedXml,
    cost_of,
    limit,
    name_of,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.loadouts import (
    Loadout,
    loadout,
    picks_of,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.modifiers import is_hidden
from fleetforge.systems.firestorm15.catalogue.battlescribe.vocabulary import without_brackets
from fleetforge.systems.firestorm15.catalogue.cards import (
    Option,
    OptionGroup,
    StatChanges,
    Weapon,
    WeaponChange,
)
from fleetforge.systems.firestorm15.catalogue.mars import MARS, Mar

Item = TypeVar("Item")
Effects = dict[str, Any]

_COMMAND_DISTANCE = re.compile(r'[+-]\d+"? Command (Distance|Range)', re.IGNORECASE)


class Outfitter:
    """Works out one ship's base loadout, and each option's difference from it."""

    def __init__(self, document: IndexedXml, ship: Element) -> None:
        self.document = document
        self.choices = Choices(document, ship)
        self.fitted = [ship, *self.choices.compulsory]
        self.base = self._with()
        entries = [entry for group in self.choices.groups for entry in group.entries]
        self.loadouts = {entry: self._with(entry) for entry in entries}
        self.ids = dict(zip(entries, distinct(map(option_id, map(name_of, entries))), strict=True))

    @property
    def cost(self) -> int:
        return sum(map(cost_of, self.fitted))

    def _with(self, *entries: Element) -> Loadout:
        return loadout(self.document, [*self.fitted, *entries])

    def groups(self) -> list[OptionGroup]:
        options = {id(group): list(self._options(group)) for group in self.choices.groups}
        filled = [group for group in self.choices.groups if options[id(group)]]
        # A group without options of its own matters only if it limits the groups within it.
        limiting = {id(g) for group in filled for g in group.lineage() if g.pick is not None}
        kept = [g for g in self.choices.groups if options[id(g)] or id(g) in limiting]
        names = dict(zip(map(id, kept), distinct((g.name for g in kept), " "), strict=True))
        return [
            OptionGroup(
                name=names[id(group)],
                pick=group.pick,
                within=next((names[id(g)] for g in _outer(group) if id(g) in limiting), None),
                options=tuple(options[id(group)]),
                notes="The 2nd edition requires one of these." if group.must_pick else None,
            )
            for group in kept
        ]

    def _options(self, group: Group) -> Iterator[Option]:
        for entry in group.entries:
            effects = self._effects(entry)
            yield Option(
                id=self.ids[entry],
                name=name_of(entry),
                aliases=_aliases(name_of(entry)),
                cost=cost_of(entry),
                max=limit(entry, "max") or 1,
                notes=self._condition(entry, group),
                **effects,
            )

    def _effects(self, entry: Element) -> Effects:
        effects = difference(self.base, self.loadouts[entry])
        later = list(self._changes_to_other_options(entry))
        if later:
            pinned = {mar.id for change in later for mar in change.mars}
            effects["mars"] = tuple(mar for mar in effects["mars"] if mar.id not in pinned)
            effects["changes_weapons"] += tuple(later)
        label = name_of(entry)
        if bonus := _COMMAND_DISTANCE.search(label):
            effects["other_rules"] += (bonus[0],)
        elif not any(effects.values()) and effects["cloak"] is None:
            effects["other_rules"] = (label,)  # The label is all that the data has.
        return effects

    def _changes_to_other_options(self, entry: Element) -> Iterator[WeaponChange]:
        """Biohazard Beams alters a beam that is itself an option."""
        for other, before in self.loadouts.items():
            added = _missing(before.weapons, self.base.weapons)
            if added and other is not entry:
                after = self._with(other, entry)
                link = added[0]
                if link in after.weapons:
                    old, new = before.weapons[link].weapon(), after.weapons[link].weapon()
                    if change := _weapon_change(old, new):
                        yield change.but(of_options=(self.ids[other],))

    def _condition(self, entry: Element, group: Group) -> str | None:
        """In words, the other options that this one needs or cannot go with."""
        holders = [entry, *(g.element for g in group.lineage() if g.element is not None)]

        def hidden(*others: Element) -> bool:
            return any(is_hidden(each, picks_of([*self.fitted, *others])) for each in holders)

        at_first = hidden()
        deciding = [name_of(e) for e in self.loadouts if e is not entry and hidden(e) != at_first]
        if not deciding:
            return None
        return f"{'Only' if at_first else 'Not'} with {listed(deciding, 'or')}."


def difference(before: Loadout, after: Loadout) -> Effects:
    """The fields of an Option that turns one loadout into the other."""
    old_stats = before.stats
    changes = {name: figure - old_stats[name] for name, figure in after.stats.items()}
    gained, lost = _missing(after.mar_ids, before.mar_ids), _missing(before.mar_ids, after.mar_ids)
    rows = {link: row for row, link in enumerate(before.weapons, 1)}
    kept = [link for link in before.weapons if link in after.weapons]
    pairs = {rows[k]: (before.weapons[k].weapon(), after.weapons[k].weapon()) for k in kept}
    dropped = [r for old, new in pairs.values() for r in _missing(old.other_rules, new.other_rules)]
    return {
        "stats": StatChanges(**changes) if any(changes.values()) else None,
        "cloak": after.cloak if after.cloak != before.cloak else None,
        "mars": tuple(Mar(id=each) for each in gained),
        "removes_mars": tuple(Mar(id=each) for each in lost if not _moved_to_weapon(each, after)),
        "weapons": tuple(after.weapons[k].weapon() for k in _missing(after.weapons, rows)),
        "removes_weapons": tuple(rows[link] for link in _missing(rows, after.weapons)),
        "changes_weapons": _by_rows(pairs),
        "other_rules": tuple(_missing(after.other_rules, before.other_rules)),
        "removes_other_rules": tuple(
            dict.fromkeys([*_missing(before.other_rules, after.other_rules), *dropped])
        ),
    }


def _moved_to_weapon(mar_id: str, after: Loadout) -> bool:
    return MARS[mar_id].on_weapon and any(mar_id in w.mar_ids for w in after.weapons.values())


def _by_rows(pairs: dict[int, tuple[Weapon, Weapon]]) -> tuple[WeaponChange, ...]:
    """One change for all the rows that change alike."""
    changes = {row: change for row, pair in pairs.items() if (change := _weapon_change(*pair))}
    kinds = {each.model_dump_json(): each for each in changes.values()}.values()
    return tuple(
        kind.but(rows=tuple(row for row, each in changes.items() if each == kind)) for kind in kinds
    )


def _weapon_change(old: Weapon, new: Weapon) -> WeaponChange | None:
    fields: dict[str, Any] = {
        key: getattr(new, key)
        for key in ("kind", "arc", "fixed")
        if getattr(new, key) != getattr(old, key)
    }
    if new.label != old.label:
        fields["name"] = new.label
    for key in ("mars", "other_rules"):
        if gained := _missing(getattr(new, key), getattr(old, key)):
            fields[key] = tuple(gained)
    return WeaponChange(**fields) if fields else None


def _missing(items: Iterable[Item], others: Iterable[Item]) -> list[Item]:
    present = list(others)
    return [each for each in items if each not in present]


def _outer(group: Group) -> Sequence[Group]:
    return list(group.lineage())[1:]


def option_id(label: str) -> str:
    """`+1 Sh` is `plus-1-sh`: a bare `1-sh` would not tell it from `-1 Sh`."""
    signed = re.sub(r"(?<!\w)-(?=\d)", " minus ", label.replace("+", " plus "))
    return slug(re.sub(r"\bMAR\b", "", signed), "option")


def _aliases(label: str) -> tuple[str, ...]:
    """The label as a player would type it, without inch marks, `MAR` or parameters."""
    plain = without_brackets(re.sub(r'"|\bMAR\b', "", label))
    return (plain,) if plain and plain != label else ()


def distinct(names: Iterable[str], joiner: str = "-") -> list[str]:
    """The names, with a number after each repeat."""
    found: dict[str, None] = {}
    for name in names:
        numbered = (name if n == 1 else f"{name}{joiner}{n}" for n in count(1))
        found[next(each for each in numbered if each not in found)] = None
    return list(found)
