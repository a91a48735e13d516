"""What differs between two catalogues, field by field, in the words of a sheet."""

from collections.abc import Iterator

from fleetforge.core.card_changes import CardChange, ChangeKind, FieldChange, differing
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.notation import items
from fleetforge.systems.firestorm15.catalogue.notation.fields import Texts
from fleetforge.systems.firestorm15.catalogue.notation.forms import CARD, FACTION

_LISTS = {"Weapons": items.LINES, "Options": items.LINES, "MARs": items.COMMAS}


class SheetFieldChange(FieldChange):
    def lines(self) -> list[str]:
        """Of a list, only the items that went or came."""
        old, new = (items.split(each, _LISTS.get(self.field, "")) for each in (self.old, self.new))
        gone, come = [e for e in old if e not in new], [e for e in new if e not in old]
        if self.field not in _LISTS or len(gone) == len(come) == 1:
            return [f"{self.field}: {_shown(gone)} -> {_shown(come)}"]
        return [
            *(f"{self.field}: - {each}" for each in gone),
            *(f"{self.field}: + {each}" for each in come),
        ] or [f"{self.field}: {_shown(old)} -> {_shown(new)}"]


def _shown(parts: list[str]) -> str:
    return items.one_line("; ".join(parts)) or "none"


def changes(old: FleetCatalogue, new: FleetCatalogue) -> list[CardChange]:
    """Faction by faction. Cards are paired by id, as fleets name them."""
    found = [
        *(_faction_change(old, new, each) for each in old.factions | new.factions),
        *(_card_change(old, new, each) for each in new.cards | old.cards),
    ]
    return sorted(filter(None, found), key=lambda each: each.faction)


def _faction_change(old: FleetCatalogue, new: FleetCatalogue, faction_id: str) -> CardChange | None:
    before, after = old.factions.get(faction_id), new.factions.get(faction_id)
    title = (after or old.factions[faction_id]).name
    if before is None or after is None:
        return CardChange("added" if after else "removed", faction_id, None, title)
    fields = _differing(_faction_texts(old, before), _faction_texts(new, after))
    return CardChange("changed", faction_id, None, title, fields) if fields else None


def _faction_texts(catalogue: FleetCatalogue, faction: Faction) -> Texts:
    texts = FACTION.texts(
        faction.but(max_percent={}, starter=dict(sorted(faction.starter.items())))
    )
    percents = {f"Max % {titled(key)}": f"{each}%" for key, each in faction.max_percent.items()}
    return percents | texts | {"Percentages from": catalogue.percentages_of(faction)}


def _card_change(old: FleetCatalogue, new: FleetCatalogue, card_id: str) -> CardChange | None:
    before, after = old.cards.get(card_id), new.cards.get(card_id)
    _, faction, card = after or old.cards[card_id]
    title = f"{card.name} ({faction.name})"
    if before is None or after is None:
        kind: ChangeKind = "added" if after else "removed"
        return CardChange(
            kind, faction.id, card_id, f"{title}, {card.type_label}, {card.cost} points"
        )
    fields = tuple(_card_fields(old, before, new, after))
    return CardChange("changed", faction.id, card_id, title, fields) if fields else None


def _card_fields(
    old: FleetCatalogue, before: Listing, new: FleetCatalogue, after: Listing
) -> Iterator[FieldChange]:
    if before.faction.id != after.faction.id:
        yield SheetFieldChange("Faction", before.faction.name, after.faction.name)
    cards = (
        before.card.but(figures=old.figures_of(before.card)),
        after.card.but(figures=new.figures_of(after.card)),
    )
    if cards[0] != cards[1]:
        yield from _differing(*map(CARD.texts, cards))


def _differing(old: Texts, new: Texts) -> tuple[FieldChange, ...]:
    return tuple(SheetFieldChange(*each) for each in differing(old, new))
