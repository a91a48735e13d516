"""The forms in which a whole catalogue travels."""

from fleetforge.core.pack import pack, read_pack
from fleetforge.systems.firestorm15.catalogue.sheets.layout import open_sheet
from fleetforge.systems.firestorm15.catalogue.sheets.reading import catalogue_from
from fleetforge.systems.firestorm15.catalogue.sheets.writing import catalogue_csv, catalogue_xlsx


def read_sheet(data, place, base=None, *, printed=False):
    return catalogue_from(open_sheet(data, place), base, printed=printed)


FORMS = {
    "csv": (catalogue_csv, read_sheet),
    "xlsx": (catalogue_xlsx, read_sheet),
    "pack": (pack, read_pack),
}


def comes_back(catalogue, form):
    write, read = FORMS[form]
    back = read(write(catalogue), "file")
    return back == catalogue and list(back.cards) == list(catalogue.cards)
