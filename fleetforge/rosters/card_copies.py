"""A sheet's new card in a game of imported data: a copy of one of its cards, with other figures.

Only the data knows where a card is offered and what it can take, so the copy stands beside it.
"""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from fleetforge.files.text import slug
from fleetforge.rosters.data import POINTS, DataEntry, DataInfo
from fleetforge.rosters.offerings import FactionView, Offering
from fleetforge.rosters.written_forms import SheetCopy

_REFERENCES = ("id", "link", "default", "scope", "of")


def add_copy(original: Offering, old_name: str, key: str, card: SheetCopy) -> None:
    """Puts the copy beside one place of the original. Views of the data are stale afterwards."""
    top, view = original, original.view
    while top.holder and not top.holder.is_force and not top.holder.card:
        if old_name.casefold() not in top.holder.name.casefold():
            break
        top = top.holder  # A wrapper of this card alone, such as its class.
    written, around = top.parts[-1], top.groups[-1] if top.groups else top.holder
    copy = _Copier(original, old_name, key, card).copied(top)
    assert around is not None
    for holder in view.files if around.is_force else around.parts:
        if written in holder.entries and all(each.id != copy.id for each in holder.entries):
            holder.entries += (copy,)


class _Copier:
    def __init__(self, original: Offering, old_name: str, key: str, card: SheetCopy) -> None:
        self._view: FactionView = original.view
        self._old, self._old_key, self._key, self._card = old_name, original.card, key, card
        self._own = [each.entry for each in original.lineage()]
        self._ids: set[str] = set()
        self._stats = {slug(name): value for name, value in card.stats.items()}
        self._is_priced = False

    def copied(self, top: Offering) -> DataEntry:
        entry: DataEntry = self._with_new_ids(self._entry(top.parts[-1], is_own=True))
        entry.key = self._key
        return entry

    def _entry(self, written: DataEntry, is_own: bool, depth: int = 0) -> DataEntry:
        """The entry with its own parts written out. What it shares with others stays a link."""
        offering = Offering(self._view, written)
        is_named = self._old.casefold() in offering.name.casefold()
        if written.link and not (depth < 4 and (is_own or is_named or offering.entry in self._own)):
            return written
        parts = offering.parts
        self._ids.update(each.id for each in parts)
        entry = replace(
            offering.entry,
            costs=dict(offering.costs),
            traits=dict(offering.traits),
            categories=tuple(sorted(offering.categories)),
            primary=offering.primary,
            role=offering.role,
            card=offering.card,
            hidden=offering.hidden,
            constraints=offering.constraints,
            modifiers=tuple(each for part in parts for each in part.modifiers),
        )
        is_card = offering.card == self._old_key
        if is_own or is_card or (is_named and not offering.is_group and not offering.card):
            self._rewrite(entry, offering, is_card)
        else:
            entry.infos = offering.infos
        held = [each for part in parts for each in part.entries]
        # A card without a cost has it on its body, whatever that is called.
        direct = [each.parts[-1] for each in offering.members if not each.is_group]
        bodies = direct if is_card and not offering.cost and len(direct) == 1 else []
        entry.entries = tuple(self._entry(each, each in bodies, depth + 1) for each in held)
        return entry

    def _rewrite(self, entry: DataEntry, offering: Offering, is_card: bool) -> None:
        name = self._card.name
        entry.name = entry.name.replace(self._old, name) if self._old in entry.name else name
        entry.key, entry.aliases = "", ()
        entry.infos = tuple(map(self._info, offering.infos))
        if entry.costs.get(POINTS) and not self._is_priced:
            entry.costs[POINTS], self._is_priced = self._card.cost, True
        if is_card:
            entry.card, traits = self._key, entry.traits
            stated = {"name": name, "own_name": name, "cost": self._card.cost}
            traits |= {key: value for key, value in stated.items() if key in traits}
            for key in [each for each in traits if type(traits[each]) is int]:
                if (value := self._stats.get(slug(key), "")).isdecimal():
                    traits[key] = int(value)

    def _info(self, written: DataInfo) -> DataInfo:
        info = self._view.infos.get(written.link, written)
        has_stats = self._stats and self._stats.keys() <= {slug(each) for each in info.values}
        if not (has_stats or (info.values and self._old.casefold() in info.name.casefold())):
            return written
        self._ids.add(info.id)
        return replace(
            info,
            name=info.name.replace(self._old, self._card.name),
            values={name: self._stats.get(slug(name), old) for name, old in info.values.items()},
            modifiers=info.modifiers + (written.modifiers if written.link else ()),
        )

    def _with_new_ids(self, data: Any) -> Any:
        """The data, with whatever named a copied part now naming its copy."""
        if isinstance(data, tuple):
            return tuple(map(self._with_new_ids, data))
        if not is_dataclass(data) or isinstance(data, type):
            return data
        values = {each.name: self._with_new_ids(getattr(data, each.name)) for each in fields(data)}
        renamed = (name for name in _REFERENCES if values.get(name) in self._ids)
        return replace(data, **values | {name: f"{values[name]}+{self._key}" for name in renamed})
