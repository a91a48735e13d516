"""What loads but is probably a slip. Faults that stop a catalogue loading are the reader's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import median
from typing import NamedTuple

from fleetforge.files.words import fold, listed
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.designations import Designation, Size, titled
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.mars import MARS

_LEAST_PEERS, _OUTLYING = 3, 3.0  # A cost is odd at three times, or a third of, its peers'.

Slips = Iterator[tuple[str, str, str]]
"""Each with its rule's id, the field, and what is wrong."""


class Slip(NamedTuple):
    rule: str
    faction: str
    card: str | None
    field: str
    message: str

    @property
    def place(self) -> str:
        """As the path of keys in the faction's file."""
        return f"cards.{self.card}.{self.field}" if self.card else self.field


def lint(catalogue: FleetCatalogue) -> list[Slip]:
    slips, usual = [], _usual_costs(catalogue)
    for faction in catalogue.factions.values():
        for rule, field, message in _faction_slips(faction, catalogue):
            slips.append(Slip(rule, faction.id, None, field, message))
        for card_id, card in faction.cards.items():
            for rule, field, message in (*card_slips(card), *_odd_cost(card, usual)):
                slips.append(Slip(rule, faction.id, card_id, field, message))
    return slips


def new_slips(before: FleetCatalogue | None, after: FleetCatalogue) -> list[str]:
    """In words, the slips that a change has brought to the cards."""
    known = set(lint(before)) if before else set()
    return [each.message for each in lint(after) if each.card and each not in known]


def _usual_costs(catalogue: FleetCatalogue) -> dict[Designation, float]:
    costs = defaultdict(list)
    for each in catalogue.cards.values():
        costs[each.card.designation].append(each.card.cost)
    return {kind: median(found) for kind, found in costs.items() if len(found) >= _LEAST_PEERS}


def _odd_cost(card: Card, usual: dict[Designation, float]) -> Slips:
    peers = usual.get(card.designation)
    if card.cost and peers and not 1 / _OUTLYING <= card.cost / peers <= _OUTLYING:
        message = f"{card.name} costs {card.cost}, far from most {titled(card.designation)}s."
        yield "cost.unusual", "cost", message


def _faction_slips(faction: Faction, catalogue: FleetCatalogue) -> Slips:
    yield from _barred_designations(faction)
    yield from _missing_sizes(faction)
    yield from _unusable_starter_models(faction, catalogue)
    names = ((key, (card.name, *card.aliases)) for key, card in faction.cards.items())
    for name, card_ids in _shared(names):
        yield "name.shared", "cards", f'"{name}" names {listed(card_ids)}.'
    names = ((key, (each.name, *each.aliases)) for key, each in catalogue.factions.items())
    for name, faction_ids in _shared(names):
        if faction.id == faction_ids[0]:
            yield "name.shared", "name", f'"{name}" names the factions {listed(faction_ids)}.'
    if faction.allies and faction.id in faction.allies.factions:
        yield "allies.self", "allies", f"{faction.name} is listed as its own ally."


def _barred_designations(faction: Faction) -> Slips:
    """A designation without a percentage has 0% (ruling L5)."""
    for designation in Designation:
        names = [card.name for card in faction.cards.values() if card.designation is designation]
        if names and not faction.max_percent.get(designation):
            message = f"{titled(designation)} has 0%, so Tournament lists cannot take"
            yield "percent.missing", f"max_percent.{designation}", f"{message} {listed(names)}."


def _missing_sizes(faction: Faction) -> Slips:
    sizes = {card.model_size.bracket for card in faction.cards.values() if not card.is_escort}
    missing = [titled(each) for each in (Size.SMALL, Size.MEDIUM, Size.LARGE) if each not in sizes]
    if missing:
        message = f"With no {listed(missing, 'or')} squadron, {faction.name} cannot be the faction"
        yield "size.missing", "cards", f"{message} of a Friendly or Tournament list."


def _unusable_starter_models(faction: Faction, catalogue: FleetCatalogue) -> Slips:
    for card_id, count in faction.starter.items():
        card = catalogue.cards[card_id].card
        if count < card.squadron.min:
            message = f"The box has {count}, but a {card.name} squadron needs {card.squadron.min}."
            yield "starter.short", f"starter.{card_id}", message


def _shared(names: Iterable[tuple[str, Iterable[str]]]) -> list[tuple[str, list[str]]]:
    """Each name that several ids have, with those ids."""
    owners: dict[str, dict[str, str]] = defaultdict(dict)
    for owner, its_names in names:
        for name in its_names:
            owners[fold(name)].setdefault(owner, name)
    return [(next(iter(each.values())), list(each)) for each in owners.values() if len(each) > 1]


def card_slips(card: Card) -> Slips:
    if card.cost == 0:
        yield "cost.zero", "cost", f"{card.name} costs nothing."
    if card.stats.cr < card.stats.dr:
        message = f"CR {card.stats.cr} is below DR {card.stats.dr}; are they swapped?"
        yield "stats.ratings", "stats.cr", message
    if card.sub_class and card.designation is not Designation.CRUISER:
        yield "sub-class.stray", "sub_class", "Only cruisers have sub-classes."
    for row, weapon in enumerate(card.weapons, 1):
        if not any(weapon.dice):
            yield "weapon.no-dice", f"weapons[{row}].dice", f"{weapon.label} has no dice."
    yield from _mar_slips(card)
    yield from _option_slips(card)


def _mar_slips(card: Card) -> Slips:
    for mar in card.mars:
        if MARS[mar.id].has_value and mar.value is None:
            yield "mar.value", "mars", f"{mar.label} needs a value."
        elif mar.value is not None and not MARS[mar.id].has_value:
            yield "mar.value", "mars", f"{MARS[mar.id].name} takes no value; it is ignored."


def _option_slips(card: Card) -> Slips:
    held = {mar.id for mar in (*card.mars, *(m for each in card.options for m in each.mars))}
    for number, group in enumerate(card.option_groups, 1):
        field = f"option_groups[{number}]"
        if group.pick == 0 and card.options_toward(group):
            yield "option.barred", f"{field}.pick", f"None of {group.name} can be picked."
        for option in group.options:
            if not (
                option.has_effect
                or option.other_rules
                or option.removes_other_rules
                or option.changes_weapons
                or option.notes
            ):
                message = f'"{option.name}" of {card.name} does nothing: a name changes no figure.'
                yield "option.idle", f"{field}.options", message
            for mar in (each for each in option.removes_mars if each.id not in held):
                message = f"{option.name} removes {mar.label}, which {card.name} does not have."
                yield "option.idle", f"{field}.options", message
    for name, ids in _shared((each.id, (each.name,)) for each in card.options):
        yield "name.shared", "option_groups", f'"{name}" names the options {listed(ids)}.'
