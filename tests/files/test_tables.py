import io
from datetime import datetime

import openpyxl
import pytest

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.tables import column_letters, read_table, to_csv, to_xlsx

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@x", "'=1", '="a"', "\tx"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_delimiter_and_encoding_are_found(delimiter, encoding):
    text = 'Cards, all; ours\r\n\r\nClass~Mv~MARs\r\nÉpée~6"~"a, b; c, d"\r\nDart~9"~\r\n'
    rows = read_table(text.replace("~", delimiter).encode(encoding), "t")
    assert rows[1:] == [[], ["Class", "Mv", "MARs"], ["Épée", '6"', "a, b; c, d"], ["Dart", '9"']]


def test_a_stated_delimiter_is_obeyed():
    assert read_table(b"sep=;\na,b,c;d\n", "t") == [["a,b,c", "d"]]


def test_text_is_never_a_formula_and_reads_back():
    written = to_csv([[each, -1] for each in FORMULAS])
    assert all(line.lstrip('"')[0] == "'" for line in written.decode("utf-8-sig").splitlines())
    assert read_table(written, "t") == [[each, "-1"] for each in FORMULAS]
    book = to_xlsx({"T": [FORMULAS]})
    assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(book))["T"][1]} == {"s"}
    assert read_table(book, "t") == [FORMULAS]


def test_workbook_values_read_as_they_are_shown():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([0.3, 180.0, datetime(2026, 2, 3), None, "=A1*2"])
    book.active["A1"].number_format = "0%"
    book.save(file)
    assert read_table(file.getvalue(), "t") == [["30%", "180", "2026-02-03", "", "=A1*2"]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'a,b\n"c,d\ne,f\n', "row 2: a quotation mark is never closed"),
        (b"\xd0\xcf\x11\xe0....", "save it as .xlsx"),
        (b"PK\x03\x04 broken", "not an Excel workbook"),
        (b"a\n" * (limits.TABLE_ROWS + 1), "over 50,000 rows"),
    ],
    ids=["quote", "xls", "zip", "rows"],
)
def test_refusals(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, "t")


def test_column_letters():
    assert [column_letters(each) for each in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]
