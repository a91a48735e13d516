"""A table's heading, and what each of its columns is."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import Generic, TypeVar

from fleetforge.core.document import DocumentLine
from fleetforge.files.words import fold
from fleetforge.reading.lines import LONGEST_LINE

Line = TypeVar("Line", bound=DocumentLine)


class Column(Enum):
    """Each with the headings that name it."""

    CLASS = r"(ship |model )?class( name)?|card"
    SHIP = r"(ship|model|unit|vessel|item)s?( ?(type|/ ?class))?|description|selection|entry|what"
    NAME = r"(ship |nick ?|unit )?name"
    SQUADRON = r"(sq|squadron|sqn|sqdn?|squad|group)s?( (name|no|number|#))?"
    COUNT = (
        r"(qty|quantity|count|amount)( taken| used)?|((squad(ron)?|unit) )?size|(model|ship) count"
        r"|(no\.?|number|#) (of \w+|taken|used)|x|how many"
    )
    TAKEN = r"used?|taken?|included?|in (list|fleet)|select(ed)?|tick|chosen|field(ed)?|[✓✔☑]"
    NUMBER = r"#|no|nr|num|number"
    COST = r"(?!running)(\w+ )?(pts|points?|costs?|price|(sub-?)?total|each)\b.*|base|sum|value"
    IDLE = (
        r"(un)?painted|built|assembled|based|owned|.*%.*|percent(age)?|share|colou?r|paint\w* \w+"
        r"|dr|cr|mv|hp|cp|ap|pd|mn|sh|tl|running total|min|max|minimum|maximum"
        r"|player( name)?|faction|race"
    )
    ADMIRAL = r"(star )?admiral|flag(ship)?"
    WING = r"(fighter|bomber|interceptor|assaulter)s?"
    ESCORTS = r"escorts?"
    OTHER = r"options?|upgrades?|hardpoints?|wings?|flights?|type|designation|extras"
    NOTES = r"notes?|comments?|remarks?"
    ROLE = r"role|job|purpose"


DELIMITERS = "\t|;,"
NO = ("no", "n", "false")
EMPTY = ("", "-", "--", "n/a", "none", "(none)", "☐", *NO)
TICKS = ("x", "y", "yes", "true", "✓", "✔", "☑", "☒", "✅")
A_COUNT = re.compile(r"1?\d(?:[.,]0+)?(?: ?\+ ?\d)*")
IN_TOTAL = re.compile(r"\(?\b(?:total|per squadron)\b\)?")
_MOST_COLUMNS = 20
_A_FIELD = re.compile(r"(?:[^\t:\d]+:|(?:Star )?Admiral)\t+[^\t]+")  # Below the rows.
_PLACEHOLDER = re.compile(r"\W*(?:please )?(?:select|choose)(?: one| an item)?\W*", re.I)


@dataclass(slots=True)
class Table(Generic[Line]):
    delimiter: str
    titles: list[str]
    heading: Line
    rows: dict[Line, list[str]] = field(default_factory=dict)

    def column(self, at: int, lines: Iterable[Line]) -> list[str]:
        return filled_in((self.rows[each] for each in lines), at)


def filled_in(rows: Iterable[list[str]], at: int) -> list[str]:
    return [cell for row in rows for cell in row[at : at + 1] if fold(cell) not in EMPTY]


def cells_of(line: DocumentLine, delimiter: str) -> list[str]:
    text = line.row.strip().strip("|") if delimiter == "|" else line.row
    row = (
        text.split(delimiter)
        if delimiter in "\t|"
        else next(csv.reader([text], delimiter=delimiter), [])
    )
    return ["" if _PLACEHOLDER.fullmatch(each) else each.strip() for each in row]


def tables_in(lines: Iterable[Line]) -> tuple[list[Line], list[Table[Line]]]:
    """The lines above the first heading, and each heading with the rows below it."""
    loose: list[Line] = []
    tables: list[Table[Line]] = []
    for line in (each for each in lines if not each.is_settled and len(each.text) <= LONGEST_LINE):
        if found := _table_under(line):
            tables.append(found)
        elif not tables:
            loose.append(line)
        elif not _A_FIELD.fullmatch(line.text):
            tables[-1].rows[line] = cells_of(line, tables[-1].delimiter)
    return loose, tables


def columns_in(lines: list[Line]) -> Iterator[dict[Line, str]]:
    """Each column of lines that have no heading, with nothing for a cell such as `-`."""
    for delimiter in DELIMITERS:
        rows = {each: cells_of(each, delimiter) for each in lines if delimiter in each.row}
        for at in range(min(max(map(len, rows.values()), default=0), _MOST_COLUMNS)):
            yield {line: "".join(filled_in([row], at)) for line, row in rows.items()}


def _table_under(line: Line) -> Table[Line] | None:
    for delimiter in (each for each in DELIMITERS if each in line.row):
        titles = [_title(each) for each in cells_of(line, delimiter)]
        known = [each for each in titles if known_column(each)]
        columns = set(map(_column, known))
        names_ships = columns & {Column.CLASS, Column.SHIP, Column.NAME, Column.SQUADRON}
        is_priced = {Column.COUNT, Column.COST} <= columns and len(known) > 2
        is_figures = any(re.search(r"\d", each) for each in titles)
        if (
            (names_ships or is_priced)
            and not is_figures
            and len(known) >= max(2, len([*filter(None, titles)]) - 1)
        ):
            return Table(delimiter, titles, line)
    return None


def senses_of(table: Table[Line], ships: list[Line]) -> list[Column]:
    """What each column is, by its title and by what the ships' rows hold in it."""
    senses = list(map(_column, table.titles))
    # If no title says Qty, the likeliest column of small numbers counts the ships.
    likeliest = (Column.COUNT, Column.SHIP, Column.TAKEN, Column.NUMBER, None)
    known = list(map(known_column, table.titles))
    if known[0] is Column.SHIP and Column.SHIP in known[1:] and Column.NUMBER in known:
        is_a_label = all(map(A_COUNT.fullmatch, table.column(0, ships)))
        senses[0] = known[0] = Column.SQUADRON if is_a_label else Column.SHIP  # `Unit`: 1, 2, 3
    labels = table.column(0, ships)
    is_repeated = labels == sorted(labels) and 1 < len({*labels}) < len(labels)
    is_a_label = is_repeated and known[0] in (Column.NUMBER, None) and max(map(len, labels)) < 3
    if is_a_label and Column.COUNT in known:
        senses[0] = known[0] = Column.SQUADRON  # 1, 2, 2, 3; A, A, B
    for at in (at for sense in likeliest for at, each in enumerate(known) if each is sense):
        cells = table.column(at, ships)
        is_numbering = not at and _is_numbered(table, ships)
        if known[at] is Column.COUNT and any(map(A_COUNT.match, cells)):
            break
        if cells and all(map(A_COUNT.fullmatch, cells)) and not is_numbering:
            senses[at] = Column.COUNT
            break
    return senses


def _is_numbered(table: Table[Line], ships: list[Line]) -> bool:
    """Whether the first column runs up from 1. A row that is struck or settled leaves a gap."""
    last, gaps = 0, 0
    for above, (line, row) in zip([table.heading, *table.rows], table.rows.items(), strict=False):
        gaps += max(line.number - above.number - 1, 0)
        if line in ships and row[0]:
            if not (row[0].isdecimal() and 0 <= int(row[0][:9]) - last - 1 <= gaps):
                return False
            last, gaps = int(row[0][:9]), 0
    return True


def _title(cell: str) -> str:
    """`Upgrade 2` and `Wings (each)` are titled as `Upgrade` and `Wings` are."""
    return re.sub(
        r" \d$| ?\((?:each|per (?:model|ship))\)$|(?<=s) per (?:model|ship)$",
        "",
        fold(cell).replace("_", " ").strip(".:?"),
    )


@lru_cache(maxsize=1024)
def known_column(title: str) -> Column | None:
    if re.fullmatch(f"{Column.WING.value}|wings?|flights?", bare := without_total(title)):
        title = bare  # `Total wings` is no cost.
    return next((each for each in Column if re.fullmatch(each.value, title)), None)


def without_total(title: str) -> str:
    return IN_TOTAL.sub("", title).strip()


def _column(title: str) -> Column:
    return known_column(title) or Column.OTHER
