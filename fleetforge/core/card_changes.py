"""What differs between two catalogues of one game, and what that does to a list."""

from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.findings import Finding
from fleetforge.core.report import Report
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.files.words import counted, listed

ChangeKind = Literal["added", "removed", "changed"]

_SIGNS = {"added": "+", "removed": "-", "changed": "~"}


class FieldChange(NamedTuple):
    field: str
    old: str
    new: str

    def lines(self) -> list[str]:
        old, new = (" ".join(each.split()) or "none" for each in (self.old, self.new))
        return [f"{self.field}: {old} -> {new}"]


class CardChange(NamedTuple):
    kind: ChangeKind
    faction: str  # Its id; empty for a card that suits all.
    card: str | None  # None for a change to the faction itself.
    title: str
    fields: tuple[FieldChange, ...] = ()

    def lines(self) -> list[str]:
        details = [line for each in self.fields for line in each.lines()]
        return [f"{_SIGNS[self.kind]} {self.title}", *(f"    {each}" for each in details)]


@runtime_checkable
class ComparingCards(Protocol):
    """A game that can tell more of what changed than its cards' sheets show."""

    def card_changes(self, old: Any, new: Any) -> list[CardChange]: ...


def card_changes(old: Catalogue, new: Catalogue) -> list[CardChange]:
    """Faction by faction. Cards are paired by id, as lists name them."""
    system = system_of(new.info.system)
    if old.info.system != new.info.system:
        raise InputError(f"{old.label} and {new.label} are catalogues of different games.")
    if isinstance(system, ComparingCards):
        return system.card_changes(old, new)
    if old.fingerprint == new.fingerprint:
        return []
    before, after = old.faction_names, new.faction_names
    found = [
        *(CardChange("removed", key, None, before[key]) for key in before if key not in after),
        *(CardChange("added", key, None, after[key]) for key in after if key not in before),
        *filter(None, (_card_change(old, new, key) for key in {**new.index, **old.index})),
    ]
    return sorted(found, key=lambda each: each.faction)


def summary(found: list[CardChange]) -> str:
    """`2 cards changed, 1 card added and 1 faction changed`."""
    counts = (
        (sum(e.kind == kind and (e.card is None) == (noun == "faction") for e in found), noun, kind)
        for noun in ("card", "faction")
        for kind in ("changed", "added", "removed")
    )
    return listed(f"{counted(n, noun)} {kind}" for n, noun, kind in counts if n) or "no changes"


def differing(old: dict[str, str], new: dict[str, str]) -> tuple[FieldChange, ...]:
    """The fields whose texts differ. One that a side lacks is empty there."""
    pairs = (FieldChange(label, old.get(label, ""), new.get(label, "")) for label in old | new)
    return tuple(each for each in pairs if each.old != each.new)


def _card_change(old: Catalogue, new: Catalogue, card_id: str) -> CardChange | None:
    holder = new if card_id in new.index else old
    card = holder.index[card_id]
    title, faction = f"{card.name} ({card.faction or card.kind})", holder.faction_of(card)
    if card_id not in old.index or card_id not in new.index:
        kind: ChangeKind = "added" if holder is new else "removed"
        return CardChange(kind, faction, card_id, f"{title}, {card.cost} points")
    fields = differing(_texts(old, card_id), _texts(new, card_id))
    return CardChange("changed", faction, card_id, title, fields) if fields else None


def _texts(catalogue: Catalogue, card_id: str) -> dict[str, str]:
    sheet = system_of(catalogue.info.system).card(catalogue, card_id)
    texts = {"Name": sheet.name, "Type": sheet.kind, "Cost": str(sheet.cost)}
    parts = [
        *((stat.label, stat.value) for stat in sheet.stats),
        *(
            (row[0], " ".join(filter(None, row[1:])) or "yes")
            for table in (*sheet.tables, *sheet.options)
            for row in table.rows
        ),
        *((name, text or "yes") for name, text in sheet.rules),
    ]
    for label, text in parts:
        texts[label] = f"{texts[label]}; {text}" if label in texts else text
    return texts


class ChangedVerdict(NamedTuple):
    """One list, judged by the old figures and by the new."""

    before: Report
    after: Report

    @property
    def new_errors(self) -> list[Finding]:
        known = {each.key for each in self.before.errors}
        return [each for each in self.after.errors if each.key not in known]

    @property
    def becomes_illegal(self) -> bool:
        return self.before.legal and not self.after.legal

    @property
    def matters(self) -> bool:
        before, after = self
        return (before.points, before.errors) != (after.points, after.errors)

    @property
    def summary(self) -> str:
        """`790 -> 815 points, becomes illegal`."""
        before, after = self
        same_cost = before.points == after.points
        cost = f"still {after.points}" if same_cost else f"{before.points} -> {after.points}"
        verb = "still" if before.legal == after.legal else "becomes"
        return f"{cost} points, {verb} {after.status}"


def effect_on(before: Report, new: Catalogue) -> ChangedVerdict:
    return ChangedVerdict(before, system_of(before.system).check(before.fleet, new, before.event))
