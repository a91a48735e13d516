"""Rows under a table's heading, rewritten as the phrases that their columns stand for."""

import re
from collections.abc import Callable
from functools import cache
from itertools import zip_longest

from fleetforge.files.words import fold
from fleetforge.reading.columns import (
    A_COUNT,
    EMPTY,
    IN_TOTAL,
    NO,
    TICKS,
    Column,
    Table,
    columns_in,
    known_column,
    senses_of,
    tables_in,
    without_total,
)
from fleetforge.reading.english import A_TOTAL
from fleetforge.systems.firestorm15.typed.lines import CardsNamed, Line

_OPTIONS = re.compile("(?:option|upgrade|hardpoint|extra)s?")
_LABELS = (Column.IDLE, Column.TAKEN, Column.SQUADRON, Column.NUMBER, Column.NAME, Column.ADMIRAL)
_ADMIRAL = re.compile(Column.ADMIRAL.value, re.I)
_YES = (*TICKS, "1", "*", "★")
_A_SUM = re.compile(r"(?!.*(?:upgrade|option|hardpoint|wing|extra)).*total.*")
_A_ROW_OF_SUMS = re.compile(r"\W*(?:totals?)?[\W\d]+", re.I)
_NUMBER = re.compile(r"\d{1,7}(?:[.,]0+)?")
_WHOLE = re.compile(r"(?<=\d)[.,]0{1,2}$")
_ADMIRAL_MARK = re.compile(r"(?<=\S) ?[-,(\[] ?(?:(?:star )?admiral|flagship)[)\]]?$", re.I)
_A_ROLE = re.compile(r"(?!.*(?:flag|adm|escort))[a-z&]+(?: sq\w+)?(?: \d)?", re.I)
_A_TYPE = re.compile(r"(?:type|designation) ?:", re.I)
_ONLY_A_COUNT = re.compile(
    r"(?:qty|quantity|count|number(?: of (?:ships|models))?|models|squadron size)"
    r"[:=\s]+(?P<labelled>\d+)"
    r"|(\d+) (?:models?|ships?)|[x×] ?(\d+)",
    re.I,
)
Cells = list[tuple[Column, str, str]]  # The column, its heading and the cell.


def read_tables(
    lines: list[Line], cards_named: CardsNamed, is_a_remark: Callable[[str], bool]
) -> list[Line]:
    """Rewrites the rows in place, and returns the headings."""
    loose, tables = tables_in(lines)
    for column in columns_in(loose):  # Under no heading, counts are known by what they are.
        counts = [*filter(None, column.values())]
        if len(counts) > 1 and "1" in counts and all(map(A_COUNT.fullmatch, counts)):
            for line in column:
                line.lacks_count |= not column[line]
    squadron, cards_named = "", cache(cards_named)
    for table in tables:
        squadron = _read(table, squadron, cards_named, is_a_remark)
    return [each.heading for each in tables]


def _read(
    table: Table[Line], squadron: str, cards_named: CardsNamed, is_a_remark: Callable[[str], bool]
) -> str:
    """Takes the squadron of the row above the table, and returns that of its last row."""
    ships = [line for line, row in table.rows.items() if any(map(cards_named, row))]
    senses = senses_of(table, ships)
    counts = {
        line: [
            e for at, c in enumerate(senses) if c is Column.COUNT for e in table.column(at, [line])
        ]
        for line in table.rows
    }
    # A blank does not mean 1 where another row says 1. For an option, it must be an option's.
    ones = {line for line, each in counts.items() if each == ["1"]}
    ships_need_one = bool(ones) or any(map(_A_SUM.fullmatch, table.titles))
    number = 0
    for line, row in table.rows.items():
        needs_count = ships_need_one if line in ships else bool(ones.difference(ships))
        if len(row) == 1 and row != [str(number + 1)]:
            line.lacks_count = not (line.follows_gap or line.depth or counts[line])
        else:
            titled = enumerate(zip_longest(table.titles, row, fillvalue=""))
            cells = [
                (senses[at] if senses[at:] else Column.OTHER, title, e) for at, (title, e) in titled
            ]
            cells = _resolved(cells, cards_named)
            cells = _without_row_number(cells, number := number + 1, line)
            cells = [e for e in cells if not (e[0] is Column.NOTES and is_a_remark(e[2]))]
            squadron = _rewrite(line, cells, squadron, needs_count and line in ships)
        line.lacks_count &= needs_count and Column.COUNT in senses
        if line.lacks_count and line not in ships and not _ADMIRAL.search(line.text):
            line.origin.caveat = "its quantity is blank, so it may not be taken"
    return squadron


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


def _resolved(cells: Cells, cards_named: CardsNamed) -> Cells:
    """Settles the headings that have two senses, by what else the row holds."""
    columns = {column for column, _, cell in cells if not cell.isalpha()}  # `Size` may be Large.
    holders = {column: cards for column, _, cell in cells if (cards := cards_named(cell))}

    def sense(column: Column, cell: str) -> Column:
        if column is Column.NUMBER and Column.COUNT not in columns:
            return Column.OTHER  # A count, or a row's number: the numbering tells.
        if column is Column.COUNT and column not in columns and fold(cell) not in EMPTY:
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
        is_label = column in (Column.NAME, Column.SQUADRON) and len(cell) > 2  # `B` is neither.
        if (
            is_label
            and re.match(r"\d+ ?x? ", cell)
            and cards_named(cell)
            and Column.CLASS not in holders
        ):
            return Column.SHIP
        return Column.SHIP if is_label and not is_named_elsewhere else column

    return [(sense(column, cell), title, cell) for column, title, cell in cells]


def _without_row_number(cells: Cells, row: int, line: Line) -> Cells:
    """Marks as idle the numbers that count no ship: an empty row's own, and the sum of a column."""
    filled = [cell for _, _, cell in cells if cell]
    is_empty = filled == [str(row)] and known_column(cells[0][1]) in (
        Column.NUMBER,
        Column.SQUADRON,
    )
    is_a_sum = _A_ROW_OF_SUMS.fullmatch(line.text) and A_TOTAL.search(line.text)
    has_squadrons = any(column is Column.SQUADRON for column, _, _ in cells[1:])
    is_numbered = has_squadrons and cells[0][1:] == ("#", str(row))
    return [
        (Column.IDLE, title, cell)
        if is_empty
        or (is_a_sum and column in (Column.COUNT, Column.WING))
        or (is_numbered and not at)
        else (column, title, cell)
        for at, (column, title, cell) in enumerate(cells)
    ]


def _rewrite(line: Line, cells: Cells, above: str, needs_count: bool) -> str:
    """Returns the row's squadron; rows that repeat it are that squadron's further ships."""
    roles = [cell for column, _, cell in cells if column is Column.ROLE and " sq" in cell.lower()]
    squadron = next(
        (cell for column, _, cell in cells if column is Column.SQUADRON), "".join(roles)
    )
    line.labels += [
        cell for column, _, cell in cells if column is Column.ROLE and cell[-1:].isdigit()
    ]
    counts = [cell for column, _, cell in cells if column is Column.COUNT]
    costs = [(title, cell) for column, title, cell in cells if column is Column.COST]
    sums = [cell for title, cell in costs if _A_SUM.fullmatch(title)]
    is_blank = bool(counts) and all(fold(each) in EMPTY for each in counts)
    line.lacks_count = is_blank and not any(each.strip("0.,-") for each in sums)
    line.labels += [cell for column, _, cell in cells if column in _LABELS or fold(cell) in EMPTY]
    if needs_count and not sums:
        sums = [cell for title, cell in costs[-1:] if re.fullmatch("pts|points|cost|sum", title)]
    if counts == ["0"] or (is_blank and sums == ["0"] and not _ADMIRAL.search(line.text)):
        line.text = f"// {line.text}"  # A row of a price list that was not taken.
        return above
    cells = _with_counts_shared(cells)
    # Options go after their ship, or they would take its count.
    last = (Column.WING, Column.ESCORTS, Column.COST)
    ordered = sorted(cells, key=lambda each: (each[0] in last, bool(_OPTIONS.fullmatch(each[1]))))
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
    if fold(cell) in NO and not known_column(title):
        return f"{title} {cell}"  # `Going: no` must not pass for an empty cell.
    if fold(cell) in TICKS and title and not known_column(title):
        return f"with {title}"
    if column is Column.TAKEN and fold(cell) in (*_YES, "0"):
        return ""
    if (
        column is not Column.COST
        and known_column(title)
        and IN_TOTAL.search(title)
        and cell.strip("0-")
    ):
        return _phrase(column, without_total(title), cell) + " in total"
    if fold(cell) in EMPTY or column in (Column.NUMBER, Column.IDLE):
        return ""
    if column in (Column.NAME, Column.SQUADRON):
        name, marks = _ADMIRAL_MARK.subn("", cell.replace('"', "'"))
        return "" if _NUMBER.fullmatch(cell) else f'named "{name}"' + " | admiral" * marks
    if column is Column.ROLE and _A_ROLE.fullmatch(cell):
        return ""  # The audit still sees `Reserve`.
    if column is Column.ADMIRAL:
        return "admiral" if fold(cell) in _YES else "" if cell == "0" else cell
    if not _NUMBER.fullmatch(cell) or (column is Column.OTHER and not known_column(title)):
        return cell
    number = _WHOLE.sub("", cell)
    if column is Column.COUNT:
        return f"{number} models"
    if column is Column.COST:
        return "" if number == "0" else f"{number} pts"
    return (
        number
        if known_column(title) is Column.NUMBER
        else ""
        if number == "0"
        else f"{number} {title}"
    )
