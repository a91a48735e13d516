"""Rows under a table's heading, rewritten as the phrases that their columns stand for."""

import csv
import re
from collections.abc import Callable
from enum import Enum
from itertools import zip_longest

from fleetforge.files.words import fold
from fleetforge.reading.english import A_TOTAL
from fleetforge.reading.lines import LONGEST_LINE
from fleetforge.systems.firestorm15.typed.lines import Line


class Column(Enum):
    """Each with the headings that name it."""

    CLASS = r"(ship |model )?class( name)?|card"
    SHIP = r"(ship|model|unit|vessel|item)s?( ?(type|/ ?class))?|description|selection|entry"
    NAME = r"(ship |nick ?|unit )?name"
    SQUADRON = r"(sq|squadron|sqn|sqd|squad|group)s?( (name|no|number|#))?"
    COUNT = r"qty|quantity|count|amount|size|(squadron|unit) size|(no|number|#) of \w+|x|how many"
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


_LABELS = (Column.IDLE, Column.SQUADRON, Column.NUMBER, Column.NAME, Column.ADMIRAL)
_DELIMITERS = "\t|;,"
_EMPTY = ("", "-", "--", "n/a", "none", "no", "n", "false")
_YES = ("x", "y", "yes", "true", "1", "✓", "✔", "*", "★")
_NUMBER = re.compile(r"\d{1,7}(?:[.,]0+)?")
_WHOLE = re.compile(r"(?<=\d)[.,]0{1,2}$")
_ADMIRAL_MARK = re.compile(r"(?<=\S) ?[-,(\[] ?(?:(?:star )?admiral|flagship)[)\]]?$", re.I)
_A_FIELD = re.compile(r"(?:[^\t:\d]+:|(?:Star )?Admiral)\t+[^\t]+")  # Below the rows.
_A_ROLE = re.compile(r"(?!.*(?:flag|adm|escort))[a-z]+(?: \d| sq\w+)?", re.I)
_A_TYPE = re.compile(r"(?:type|designation) ?:", re.I)
_ONLY_A_COUNT = re.compile(
    r"(?:qty|quantity|count|number(?: of (?:ships|models))?|models|squadron size)"
    r"[:=\s]+(?P<labelled>\d+)"
    r"|(\d+) (?:models?|ships?)|[x×] ?(\d+)",
    re.I,
)

Cells = list[tuple[Column, str, str]]  # The column, its heading and the cell.
CardsNamed = Callable[[str], set[str]]


def read_tables(
    lines: list[Line], cards_named: CardsNamed, is_a_remark: Callable[[str], bool]
) -> list[Line]:
    """Rewrites the rows in place, and returns the headings."""
    headings: list[Line] = []
    delimiter, titles, squadron, rows = "", [""], "", 0
    counts: set[str] = set()
    for line in (each for each in lines if not each.is_settled and len(each.text) <= LONGEST_LINE):
        if found := _heading(line):
            headings.append(line)
            (delimiter, titles), rows = found, 0
        elif delimiter and len(row := _cells(line, delimiter)) == 1 and row[0] != str(rows + 1):
            line.lacks_count = not line.follows_gap and not line.depth
        elif delimiter and not _A_FIELD.fullmatch(line.text):
            titled = zip_longest(titles, row, fillvalue="")
            cells = _resolved(
                [(_column(title), title, cell) for title, cell in titled], cards_named
            )
            cells = _without_row_number(cells, rows := rows + 1, line)
            cells = [e for e in cells if not (e[0] is Column.NOTES and is_a_remark(e[2]))]
            squadron = _rewrite(line, cells, squadron)
            counts.update(cell for column, _, cell in cells if column is Column.COUNT)
    for line in lines:
        line.lacks_count &= "1" in counts
    return headings


def join_counts(lines: list[Line], cards_named: CardsNamed) -> None:
    """`Quantity: 3` under a ship is a table on its side: the count moves up to its ship."""
    above: Line | None = None
    for line in lines:
        found = _ONLY_A_COUNT.fullmatch(line.text)
        if line.follows_gap or not (found or _A_TYPE.match(line.text)):
            above = line
        elif (
            found
            and above
            and (found["labelled"] or line.is_under(above))
            and cards_named(above.text)
        ):
            above.text, line.text = f"{above.text}, {found[found.lastindex or 0]} models", ""
            line.labels.append(found[0])


def _cells(line: Line, delimiter: str) -> list[str]:
    text = line.row.strip().strip("|") if delimiter == "|" else line.row
    row = (
        text.split(delimiter)
        if delimiter in "\t|"
        else next(csv.reader([text], delimiter=delimiter), [])
    )
    return [each.strip() for each in row]


def _heading(line: Line) -> tuple[str, list[str]] | None:
    for delimiter in (each for each in _DELIMITERS if each in line.row):
        titles = [_title(each) for each in _cells(line, delimiter)]
        known = [each for each in titles if _known(each)]
        names_ships = {Column.CLASS, Column.SHIP, Column.NAME, Column.SQUADRON} & {
            *map(_column, known)
        }
        is_figures = any(re.search(r"\d", each) for each in titles)
        if (
            names_ships
            and not is_figures
            and len(known) >= max(2, len([*filter(None, titles)]) - 1)
        ):
            return delimiter, titles
    return None


def _title(cell: str) -> str:
    """`Upgrade 2` and `Wings (each)` are titled as `Upgrade` and `Wings` are."""
    return re.sub(r" \d$| ?\((?:each|per \w+)\)$", "", fold(cell).replace("_", " ").strip(".:?"))


def _known(title: str) -> Column | None:
    return next((each for each in Column if re.fullmatch(each.value, title)), None)


def _column(title: str) -> Column:
    return _known(title) or Column.OTHER


def _resolved(cells: Cells, cards_named: CardsNamed) -> Cells:
    """Settles the headings that have two senses, by what else the row holds."""
    columns = {column for column, _, cell in cells if not cell.isalpha()}  # `Size` may be Large.
    holders = {column: cards for column, _, cell in cells if (cards := cards_named(cell))}

    def sense(column: Column, cell: str) -> Column:
        if column is Column.NUMBER and Column.COUNT not in columns:
            return Column.OTHER  # A count, or a row's number: the numbering tells.
        if column is Column.COUNT and column not in columns and fold(cell) not in _EMPTY:
            return Column.OTHER
        if column is Column.SHIP and all(_NUMBER.fullmatch(e.strip()) for e in cell.split("+")):
            return Column.COUNT
        if column is Column.SHIP and Column.CLASS in holders:
            return Column.NAME
        # Other cells may name its ships again, to say which of them takes an option.
        is_named_elsewhere = any(
            other in (Column.CLASS, Column.SHIP) or not cards <= cards_named(cell)
            for other, cards in holders.items()
            if other not in (column, Column.ESCORTS)
        )
        is_label = column in (Column.NAME, Column.SQUADRON)
        return Column.SHIP if is_label and not is_named_elsewhere else column

    return [(sense(column, cell), title, cell) for column, title, cell in cells]


def _without_row_number(cells: Cells, row: int, line: Line) -> Cells:
    """Marks as idle the numbers that count no ship: an empty row's own, and the sum of a column."""
    filled = [cell for _, _, cell in cells if cell]
    is_empty = filled == [str(row)] and _known(cells[0][1]) in (Column.NUMBER, Column.SQUADRON)
    is_a_sum = not any(map(str.isalpha, line.text)) and bool(A_TOTAL.search(line.text))
    has_squadrons = any(column is Column.SQUADRON for column, _, _ in cells)
    is_numbered = has_squadrons and cells[0][1:] == ("#", str(row))
    return [
        (Column.IDLE, title, cell)
        if is_empty or (is_a_sum and column is Column.COUNT) or (is_numbered and not at)
        else (column, title, cell)
        for at, (column, title, cell) in enumerate(cells)
    ]


def _rewrite(line: Line, cells: Cells, above: str) -> str:
    """Returns the row's squadron; rows that repeat it are that squadron's further ships."""
    roles = [cell for column, _, cell in cells if column is Column.ROLE and " sq" in cell.lower()]
    squadron = next(
        (cell for column, _, cell in cells if column is Column.SQUADRON), "".join(roles)
    )
    line.labels += [
        cell for column, _, cell in cells if column is Column.ROLE and cell[-1:].isdigit()
    ]
    counts = [cell for column, _, cell in cells if column is Column.COUNT]
    sums = [cell for column, title, cell in cells if column is Column.COST and "total" in title]
    is_blank = bool(counts) and all(fold(each) in _EMPTY for each in counts)
    line.lacks_count = is_blank and not any(each.strip("0.,-") for each in sums)
    line.labels += [cell for column, _, cell in cells if column in _LABELS or fold(cell) in _EMPTY]
    if counts == ["0"] or (is_blank and sums == ["0"]):
        line.text = f"// {line.text}"  # A row of a price list that was not taken.
        return above
    cells = _with_counts_shared(cells)
    ordered = sorted(cells, key=lambda each: each[0] in (Column.WING, Column.ESCORTS, Column.COST))
    line.text = " | ".join(filter(None, (_phrase(*each) for each in ordered)))
    if (
        any(column is Column.SQUADRON for column, _, _ in cells)
        or roles
        or line.row.startswith("\t")
    ):
        is_the_same = not roles and (
            squadron and squadron == above and not above.endswith("s")
        )  # As `Frigates` is not.
        line.depth, line.bullet = 4 if is_the_same else 0, ""
        line.may_continue = bool(above) and squadron in ("", above)
        line.opens_squadron = squadron not in ("", above)
    return squadron or above


def _with_counts_shared(cells: Cells) -> Cells:
    """`Marshal + Warden` and `1 + 3` become `1 Marshal + 3 Warden`."""
    parts = {column: cell.split("+") for column, _, cell in cells}
    names, counts = parts.get(Column.SHIP) or parts.get(Column.CLASS), parts.get(Column.COUNT)
    if not (names and counts and len(names) == len(counts) > 1):
        return cells
    ships = " + ".join(f"{n.strip()} {e.strip()}" for n, e in zip(counts, names, strict=True))
    rest = [each for each in cells if each[2].split("+") not in (names, counts)]
    return [(Column.SHIP, "ship", ships), *rest]


def _phrase(column: Column, title: str, cell: str) -> str:
    if fold(cell) in ("no", "n", "false") and not _known(title):
        return f"{title} {cell}"  # `Taken: no` must not pass for an empty cell.
    if fold(cell) in _EMPTY or column in (Column.NUMBER, Column.IDLE):
        return ""
    if column in (Column.NAME, Column.SQUADRON):
        name, marks = _ADMIRAL_MARK.subn("", cell.replace('"', "'"))
        return "" if _NUMBER.fullmatch(cell) else f'named "{name}"' + " | admiral" * marks
    if column is Column.ROLE and _A_ROLE.fullmatch(cell):
        return ""  # The audit still sees `Reserve`.
    if column is Column.ADMIRAL:
        return "admiral" if fold(cell) in _YES else "" if cell == "0" else cell
    if not _NUMBER.fullmatch(cell) or (column is Column.OTHER and not _known(title)):
        return cell
    number = _WHOLE.sub("", cell)
    if column is Column.COUNT:
        return f"{number} models"
    if column is Column.COST:
        return "" if number == "0" else f"{number} pts"
    return (
        number if _known(title) is Column.NUMBER else "" if number == "0" else f"{number} {title}"
    )
