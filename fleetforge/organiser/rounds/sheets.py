"""Finding the columns of a sheet that people made, and its rows under them."""

import re
from collections.abc import Callable, Iterator, Sequence

from fleetforge.errors import InputError
from fleetforge.files.words import fold

_ROWS_ABOVE_A_HEADER = 20
_RULE = re.compile(r"[-`=_*:\s]+")  # A line across the sheet, or a code fence.

Rows = Sequence[Sequence[str]]


def heading_words(cell: str) -> str:
    """`Opponent's_Score:` is `opponent score`, and `OpponentScore` too."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"'s\b", "", fold(spaced))))


def under_header(
    rows: Rows, place: str, columns_in: Callable[[Sequence[str]], dict[str, list[int]]]
) -> list[tuple[int, dict[str, str]]] | None:
    """Each filled row's number and its cells by column; None if no row has known columns."""
    for at, header in enumerate(rows[:_ROWS_ABOVE_A_HEADER]):
        if columns := columns_in(header):
            for first, *others in columns.values():
                if others:
                    both = f'"{header[first].strip()}" and "{header[others[0]].strip()}"'
                    raise InputError(f"{place}: row {at + 1}: {both} mean the same. Rename one.")
            return list(_filled(rows, at, {key: found[0] for key, found in columns.items()}))
    return None


def _filled(rows: Rows, at: int, columns: dict[str, int]) -> Iterator[tuple[int, dict[str, str]]]:
    for number, row in enumerate(rows[at + 1 :], at + 2):
        cells = {key: tidied(row[n]) if n < len(row) else "" for key, n in columns.items()}
        is_filled = any(cells.values()) and not _RULE.fullmatch("".join(row))
        if is_filled and row != rows[at]:  # Sheets that were joined repeat the header.
            yield number, cells


def tidied(cell: str) -> str:
    return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
