"""Reading the fields that depend on the rest of the catalogue, or on the card as it was."""

import re
from collections.abc import Iterator, Mapping

from fleetforge.errors import InputError
from fleetforge.files.text import slug
from fleetforge.files.words import did_you_mean, fold
from fleetforge.systems.firestorm15.catalogue.cards import Card, OptionGroup
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.designations import MODEL_TYPES
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.notation import items
from fleetforge.systems.firestorm15.catalogue.notation.fields import FieldError, Texts
from fleetforge.systems.firestorm15.catalogue.notation.forms import (
    CARD,
    FACTION,
    designation_texts,
    read_starter,
    write_starter,
)
from fleetforge.systems.firestorm15.catalogue.notation.values import (
    is_nothing,
    key_of,
    plain,
    quoted,
)


def read_card(texts: Mapping[str, str], over: Card | None = None) -> Card:
    """Raises FieldError."""
    texts = dict(texts)
    for label, text in designation_texts(texts.get("Designation", "")).items():
        if text and (label == "Designation" or is_nothing(texts.get(label, ""))):
            texts[label] = text
    card = CARD.read(texts | _cloak_texts(texts) | _size_texts(texts), over)
    if over is None:
        return card
    return card.but(option_groups=_with_ids_of(over, card), **_implied(over, card))


def _cloak_texts(texts: Texts) -> Texts:
    """Cards print a Cloaking Field in the shield's place."""
    return {"Sh": "0", "Cloak": "yes"} if key_of(texts.get("Sh", "")).startswith("cloak") else {}


def _size_texts(texts: Texts) -> Texts:
    found = re.fullmatch(r"(\w+) capital(?: class)?", plain(texts.get("Size", "")))
    return {"Size": found[1], "Capital": "yes"} if found else {}


def _implied(old: Card, new: Card) -> dict[str, None]:
    """The fields that now only repeat what the designation says, which is no change."""
    usual = MODEL_TYPES[new.designation]._asdict()
    return {k: None for k in usual if getattr(old, k) is None and getattr(new, k) == usual[k]}


def _with_ids_of(old: Card, new: Card) -> tuple[OptionGroup, ...]:
    """An option that is typed again by name keeps the id by which fleets know it."""
    old_ids, new_ids = ({each.id for each in card.options} for card in (old, new))
    lost = {fold(each.name): each.id for each in old.options if each.id not in new_ids}
    return tuple(
        group.but(
            options=tuple(
                each.but(id=lost.pop(fold(each.name), each.id))
                if each.id == slug(each.name) and each.id not in old_ids
                else each
                for each in group.options
            )
        )
        for group in new.option_groups
    )


def read_faction(
    texts: Mapping[str, str],
    catalogue: FleetCatalogue,
    faction_id: str,
    over: Faction | None = None,
) -> Faction:
    """A faction whose allies and starter box may be given by name. Raises FieldError."""
    texts = dict(texts)
    faults = list(_put_ids(texts, catalogue, faction_id))
    try:
        faction = FACTION.read(texts, over.but(cards={}) if over else None, id=faction_id)
    except FieldError as error:
        unread = {label for label, _ in faults}
        faults += [each for each in error.faults if each[0] not in unread]
    if faults:
        raise FieldError(faults)
    return faction.but(id=faction_id, cards=over.cards if over else {})


def _put_ids(texts: Texts, catalogue: FleetCatalogue, faction_id: str) -> Iterator[tuple[str, str]]:
    def allies(text: str) -> str:
        field = FACTION.fields["Allies"]
        return field.write(items.read_each(field.read(text), lambda name: _ally(catalogue, name)))

    def starter(text: str) -> str:
        box = read_starter(text)
        ids = items.read_each(box, lambda name: _card_id(catalogue, name, faction_id))
        counts = dict.fromkeys(ids, 0)
        for card_id, number in zip(ids, box.values(), strict=True):
            counts[card_id] += number
        return write_starter(counts)

    if "Allies" in texts and is_nothing(texts["Allies"]):
        texts.setdefault("Allies %", "-")
    for label, with_ids in (("Allies", allies), ("Starter box", starter)):
        try:
            if not is_nothing(texts.get(label, "")):
                texts[label] = with_ids(texts[label])
        except (ValueError, InputError) as error:
            yield from ((label, cause) for cause in _causes(error))


def _causes(error: ValueError | InputError) -> tuple[str, ...]:
    return error.problems if isinstance(error, InputError) else error.args


def _ally(catalogue: FleetCatalogue, name: str) -> str:
    if found := catalogue.find_faction(name):
        return found.id
    raise ValueError(no_such_faction(catalogue, name))


def _card_id(catalogue: FleetCatalogue, name: str, faction_id: str) -> str:
    if found := catalogue.find_card(name, faction_id):
        return found.id
    raise ValueError(no_such_card(catalogue, name))


def no_such_faction(catalogue: FleetCatalogue, name: str) -> str:
    names = [each for faction in catalogue.factions.values() for each in (faction.id, faction.name)]
    return f"there is no faction {quoted(name)}.{did_you_mean(name, names, 1)}"


def no_such_card(catalogue: FleetCatalogue, name: str) -> str:
    return f"there is no card {quoted(name)}.{did_you_mean(name, catalogue.closest_cards(name))}"
