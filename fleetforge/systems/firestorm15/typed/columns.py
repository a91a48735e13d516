"""Rows under a table's heading, rewritten as the phrases that their columns stand for."""

import csv
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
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


_LABELS = (Column.IDLE, Column.TAKEN, Column.SQUADRON, Column.NUMBER, Column.NAME, Column.ADMIRAL)
_MOST_COLUMNS = 20
_ADMIRAL = re.compile(Column.ADMIRAL.value, re.I)
_DELIMITERS = "\t|;,"
_NO = ("no", "n", "false")
_EMPTY = ("", "-", "--", "n/a", "none", "(none)", "☐", *_NO)
_TICKS = ("x", "y", "yes", "true", "✓", "✔", "☑", "☒", "✅")
_YES = (*_TICKS, "1", "*", "★")
_PLACEHOLDER = re.compile(r"\W*(?:please )?(?:select|choose)(?: one| an item)?\W*", re.I)
_A_COUNT = re.compile(r"1?\d(?:[.,]0+)?(?: ?\+ ?\d)*")
_COUNTED = re.compile(r"(?:^|\t)\d ?x?\b(?! ?(?:pts|bomb|fight|inter|assa))|\bx ?\d", re.I)
_A_SUM = re.compile(r"(?!.*(?:upgrade|option|hardpoint|wing|extra)).*total.*")
_IN_TOTAL = re.compile(r"\(?\btotal\b\)?")
_SEVERAL = re.compile(r"(?:\w+ )?(?:\d\d? ?[-,/] ?\d\d?|[A-H] ?(?:[-,/&+]|and|to) ?[B-J])")
_A_SECTION = re.compile(r"(?:large|medium|small|tier \d|cruisers|frigates)[^\t]*\t(.*; \d.*)", re.I)
_AN_EXAMPLE = re.compile(r"\W*(?:example|sample|e\.?g)(?: row)?\W*", re.I)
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


@dataclass(slots=True)
class _Table:
    delimiter: str
    titles: list[str]
    rows: dict[Line, list[str]] = field(default_factory=dict)

    def column(self, at: int, lines: Iterable[Line]) -> list[str]:
        """The cells that are filled."""
        cells = (cell for each in lines for cell in self.rows[each][at : at + 1])
        return [each for each in cells if fold(each) not in _EMPTY]


def read_tables(
    lines: list[Line], cards_named: CardsNamed, is_a_remark: Callable[[str], bool]
) -> list[Line]:
    """Rewrites the rows in place, and returns the headings."""
    tables: dict[Line, _Table] = {}
    loose: list[Line] = []
    table = None
    for line in (each for each in lines if not each.is_settled and len(each.text) <= LONGEST_LINE):
        if found := _heading(line):
            table = tables[line] = found
        elif not table:
            loose.append(line)
        elif not _A_FIELD.fullmatch(line.text):
            table.rows[line] = _cells(line, table.delimiter)
    cards_named = cache(cards_named)
    _doubt_gaps(loose)
    for line in lines:
        section = _A_SECTION.fullmatch(line.text)
        if section and sum(bool(cards_named(each)) for each in section[1].split("; ")) > 1:
            line.origin.caveat = "the lines of its cell may be one squadron, or several"
    squadron = ""
    for table in tables.values():
        squadron = _read(table, squadron, cards_named, is_a_remark)
    return list(tables)


def _read(
    table: _Table, squadron: str, cards_named: CardsNamed, is_a_remark: Callable[[str], bool]
) -> str:
    """Takes the squadron of the row above the table, and returns that of its last row."""
    ships = [line for line, row in table.rows.items() if any(map(cards_named, row))]
    senses = _senses(table, ships)
    counts = {
        line: [
            e for at, c in enumerate(senses) if c is Column.COUNT for e in table.column(at, [line])
        ]
        for line in table.rows
    }
    # A blank does not mean 1 where another row says 1. For an option, it must be an option's.
    ones = {line for line, each in counts.items() if each == ["1"]}
    ships_need_one = bool(ones) or any(map(_A_SUM.fullmatch, table.titles))
    _doubt_rows(table, senses, ships)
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


def _senses(table: _Table, ships: list[Line]) -> list[Column]:
    """What each column is, by its title and by what the ships' rows hold in it."""
    senses = list(map(_column, table.titles))
    # If no title says Qty, the likeliest column of small numbers counts the ships.
    likeliest = (Column.COUNT, Column.SHIP, Column.TAKEN, Column.NUMBER, None)
    known = list(map(_known, table.titles))
    for at in (at for sense in likeliest for at, each in enumerate(known) if each is sense):
        cells = table.column(at, ships)
        is_numbering = not at and cells == [str(n + 1) for n in range(len(cells))]
        if known[at] is Column.COUNT and any(map(_A_COUNT.match, cells)):
            break
        if cells and all(map(_A_COUNT.fullmatch, cells)) and not is_numbering:
            senses[at] = Column.COUNT
            break
    return senses


def _doubt_gaps(lines: list[Line]) -> None:
    """Under no heading, a column of counts or of ticks is known by what it holds."""
    for delimiter in _DELIMITERS:
        rows = {each: _cells(each, delimiter) for each in lines if delimiter in each.row}
        table = _Table(delimiter, [], rows)
        for at in range(min(max(map(len, rows.values()), default=0), _MOST_COLUMNS)):
            filled = [fold(each) for each in table.column(at, rows)]
            gaps = [e for e in rows if not table.column(at, [e])] if len(filled) > 1 else []
            for line in gaps if "1" in filled and all(map(_A_COUNT.fullmatch, filled)) else ():
                line.lacks_count = True
            for line in gaps if all(each in _TICKS for each in filled) else ():
                line.origin.caveat = "other rows are ticked, and it is not"


def _doubt_rows(table: _Table, senses: list[Column], ships: list[Line]) -> None:
    """Gives a caveat to each row that its cells, or those near it, leave in doubt."""
    is_uncounted = Column.COUNT not in senses and not any(
        _COUNTED.search("\t".join(table.rows[each][1:])) for each in ships
    )
    for at, (column, title) in enumerate(zip(senses, table.titles, strict=True)):
        first = table.column(at, table.rows)[:1]
        for line, row in table.rows.items():
            cell, caveat = "".join(row[at : at + 1]), ""
            if column is Column.TAKEN and line in ships and fold(cell) in (*_EMPTY, "0"):
                caveat = f'it is not ticked under "{title}", so it may not be taken'
            elif column is Column.SQUADRON and _SEVERAL.fullmatch(cell):
                caveat = f'"{cell}" may stand for several squadrons'
            elif column is Column.NUMBER and is_uncounted and cell not in ("", "1"):
                caveat = f"{cell} may be a count, or only the row's number"
            elif title.startswith("player") and cell and [cell] != first:
                caveat = "it is another player's, so the table may hold several lists"
            elif _AN_EXAMPLE.fullmatch(cell):
                caveat = "it may be only an example"
            line.origin.caveat = line.origin.caveat or caveat
    for above, (line, row) in zip(table.rows, list(table.rows.items())[1:], strict=False):
        held = {column: cell for column, cell in zip(senses, row, strict=False) if cell}
        is_bare = {*held} - {Column.COST} == {Column.SQUADRON, Column.COUNT} and line not in ships
        if is_bare and held[Column.SQUADRON].isdecimal() and held[Column.COUNT] not in ("0", "1"):
            above.origin.caveat = "the row below gives a count, and may mean more of these"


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
    return ["" if _PLACEHOLDER.fullmatch(each) else each.strip() for each in row]


def _heading(line: Line) -> _Table | None:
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
            return _Table(delimiter, titles)
    return None


def _title(cell: str) -> str:
    """`Upgrade 2` and `Wings (each)` are titled as `Upgrade` and `Wings` are."""
    return re.sub(r" \d$| ?\((?:each|per \w+)\)$", "", fold(cell).replace("_", " ").strip(".:?"))


def _known(title: str) -> Column | None:
    if re.fullmatch(f"{Column.WING.value}|wings?|flights?", bare := _without_total(title)):
        title = bare  # `Total wings` is no cost.
    return next((each for each in Column if re.fullmatch(each.value, title)), None)


def _without_total(title: str) -> str:
    return _IN_TOTAL.sub("", title).strip()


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
    is_blank = bool(counts) and all(fold(each) in _EMPTY for each in counts)
    line.lacks_count = is_blank and not any(each.strip("0.,-") for each in sums)
    line.labels += [cell for column, _, cell in cells if column in _LABELS or fold(cell) in _EMPTY]
    if needs_count and not sums:
        sums = [cell for title, cell in costs[-1:] if re.fullmatch("pts|points|cost|sum", title)]
    if counts == ["0"] or (is_blank and sums == ["0"] and not _ADMIRAL.search(line.text)):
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
    if fold(cell) in _NO and not _known(title):
        return f"{title} {cell}"  # `Going: no` must not pass for an empty cell.
    if fold(cell) in _TICKS and title and not _known(title):
        return f"with {title}"
    if column is Column.TAKEN and fold(cell) in (*_YES, "0"):
        return ""
    if column is not Column.COST and _known(title) and _IN_TOTAL.search(title) and cell.strip("0-"):
        return _phrase(column, _without_total(title), cell) + " in total"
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
