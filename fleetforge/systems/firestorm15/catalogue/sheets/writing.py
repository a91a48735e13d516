"""A whole catalogue as one sheet: a row for each faction and card, and one for the catalogue."""

import re
from collections.abc import Iterator

from fleetforge.files.tables import Cell, to_csv, to_xlsx
from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.notation.fields import Texts
from fleetforge.systems.firestorm15.catalogue.notation.forms import CARD, CATALOGUE, FACTION
from fleetforge.systems.firestorm15.catalogue.notation.items import write_table, write_text
from fleetforge.systems.firestorm15.catalogue.sheets.columns import COLUMNS, ID


def catalogue_csv(catalogue: FleetCatalogue) -> bytes:
    return to_csv(sheet_rows(catalogue))


def catalogue_xlsx(catalogue: FleetCatalogue) -> bytes:
    return to_xlsx({"Cards": sheet_rows(catalogue)}, frozen_columns=2)


def sheet_rows(catalogue: FleetCatalogue) -> list[list[Cell]]:
    rows = ([_cell(texts.get(label, "")) for label in COLUMNS] for texts in _texts(catalogue))
    return [list(COLUMNS), *rows]


def _texts(catalogue: FleetCatalogue) -> Iterator[Texts]:
    for faction in catalogue.factions.values():
        yield FACTION.texts(faction) | {ID: write_text(faction.id)}
        name = write_text(faction.name if _is_distinct(faction, catalogue) else faction.id)
        for card_id, card in faction.cards.items():
            yield CARD.texts(card) | {"Faction": name, ID: write_text(card_id)}
    yield CATALOGUE.texts(catalogue.info) | {"Version": _version(catalogue.info.version)}


def _version(version: str) -> str:
    """A spreadsheet would make 1.1 of `1.10`, and a date of `2026-01`."""
    is_fragile = re.fullmatch(r"[\d.,/: -]+", version) and isinstance(_cell(version), str)
    return write_table({"text": version}) if is_fragile else write_text(version)


def _is_distinct(faction: Faction, catalogue: FleetCatalogue) -> bool:
    others = [each for each in catalogue.factions.values() if each is not faction]
    return all(fold(faction.name) not in (fold(each.id), fold(each.name)) for each in others)


def _cell(text: str) -> Cell:
    """Figures are numbers, so that a spreadsheet can sort and sum them."""
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text) else text
