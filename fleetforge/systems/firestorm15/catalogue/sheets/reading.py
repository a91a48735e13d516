"""A sheet's rows made into a catalogue, or laid over one."""

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.folder import assembled
from fleetforge.systems.firestorm15.catalogue.notation.fields import FieldError
from fleetforge.systems.firestorm15.catalogue.notation.forms import CATALOGUE
from fleetforge.systems.firestorm15.catalogue.sheets.card_rows import CardRows
from fleetforge.systems.firestorm15.catalogue.sheets.faction_rows import FactionRows
from fleetforge.systems.firestorm15.catalogue.sheets.rows import Sheet


def catalogue_from(
    sheet: Sheet, base: FleetCatalogue | None, *, printed: bool = False
) -> FleetCatalogue:
    """Over a base, an empty cell changes nothing. `printed` vouches for every row's figures."""
    if base is None and not sheet.is_whole:
        raise InputError(
            f"{sheet.place}: this sheet is only part of a catalogue; lay it over one with "
            "`fleetforge cards import --cards`."
        )
    if len(sheet.of_kind("card")) > limits.CARDS_IN_CATALOGUE:
        raise InputError(f"{sheet.place}: holds over {limits.CARDS_IN_CATALOGUE:,} cards.")
    start = base or FleetCatalogue(_info(sheet), ())
    factions = FactionRows(sheet, start, is_partial=base is not None, printed=printed)
    cards = CardRows(sheet, factions)
    cards.read()
    finished = factions.finished(cards.by_faction, cards.refused)
    sheet.raise_problems()
    places = {f"{sheet.place}: {each.id}": each for each in finished}
    return assembled(start.info, places, start.folder)


def _info(sheet: Sheet) -> CatalogueInfo:
    first, *others = sheet.of_kind("catalogue")
    for row in others:
        sheet.refuse(row, "Catalogue", f"{first.place()} names the catalogue already.")
    try:
        return CATALOGUE.read(sheet.texts_for(first, CATALOGUE))
    except FieldError as error:
        if any("newer fleetforge" in cause for _, cause in error.faults):
            raise InputError(
                f"{sheet.place}: {first.place('Format')}: {error.faults[0][1]}"
            ) from None
        sheet.refuse_all(first, error)
        return edits.empty_catalogue("unread").info
