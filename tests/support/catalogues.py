"""The forms in which a whole catalogue travels."""

from fleetforge.catalogue.pack import pack, read_pack
from fleetforge.catalogue.sheets.reading import read_sheet
from fleetforge.catalogue.sheets.writing import catalogue_csv, catalogue_xlsx

FORMS = {
    "csv": (catalogue_csv, read_sheet),
    "xlsx": (catalogue_xlsx, read_sheet),
    "pack": (pack, read_pack),
}


def comes_back(catalogue, form):
    write, read = FORMS[form]
    back = read(write(catalogue), "file")
    return back == catalogue and list(back.cards) == list(catalogue.cards)
