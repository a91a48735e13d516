"""A catalogue as files: `catalogue.toml`, and one TOML file for each faction."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from fleetforge.core.catalogue import INFO_FILE, CatalogueInfo, is_card_file
from fleetforge.core.library import FolderTexts
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.documents import parse, validated
from fleetforge.files.words import did_you_mean
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction


def catalogue_from_texts(
    texts: Mapping[str, str], place: str, folder: Path | None = None
) -> FleetCatalogue:
    """A catalogue from its files' names and contents, wherever they were kept."""
    info, factions, problems = None, {}, list[str]()
    for name in filter(is_card_file, texts):
        text = texts[name]
        file = str(folder / name) if folder else f"{place}/{name}"
        try:
            if name.lower() == INFO_FILE:
                info = validated(CatalogueInfo, parse(text, "toml", file), file)
            else:
                factions[file] = validated(Faction, parse(text, "toml", file), file)
        except InputError as error:
            problems += error.problems
    if INFO_FILE not in map(str.lower, texts):
        raise InputError(f"{place}: there is no {INFO_FILE}, so this is not a catalogue.")
    if problems or info is None:
        raise InputError(*problems)
    return assembled(info, factions, folder)


def assembled(
    info: CatalogueInfo, factions: Mapping[str, Faction], folder: Path | None = None
) -> FleetCatalogue:
    """A catalogue whose parts agree. `factions` is keyed by the place that errors should name."""
    if sum(len(each.cards) for each in factions.values()) > limits.CARDS_IN_CATALOGUE:
        raise InputError(f"{info.name}: holds over {limits.CARDS_IN_CATALOGUE:,} cards.")
    catalogue = FleetCatalogue(info, factions.values(), folder)
    problems = [*_repeated_ids(factions), *_loose_ends(factions, catalogue)]
    if problems:
        raise InputError(*problems)
    return catalogue


def _repeated_ids(factions: Mapping[str, Faction]) -> Iterator[str]:
    first_seen: dict[str, str] = {}
    for place, faction in factions.items():
        for what in (f'id "{faction.id}"', *(f"cards.{each}" for each in faction.cards)):
            if first_seen.setdefault(what, place) != place:
                yield f"{place}: {what}: this id is already used in {first_seen[what]}."


def _loose_ends(factions: Mapping[str, Faction], catalogue: FleetCatalogue) -> Iterator[str]:
    for place, faction in factions.items():
        for card_id in faction.starter:
            if card_id not in catalogue.cards:
                hint = did_you_mean(card_id, catalogue.cards)
                yield f'{place}: starter: there is no card "{card_id}".{hint}'
        for ally in faction.allies.factions if faction.allies else ():
            if ally not in catalogue.factions:
                hint = did_you_mean(ally, catalogue.factions)
                yield f'{place}: allies: there is no faction "{ally}".{hint}'


def load_catalogue(folder: Path) -> FleetCatalogue:
    """Reads a catalogue's folder, reporting the faults of all its files at once."""
    return catalogue_from_texts(FolderTexts(folder), str(folder), folder)
