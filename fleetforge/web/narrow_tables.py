"""Fitting a card's table to a phone: its widest columns go on a line under each row."""

from typing import NamedTuple

from fleetforge.core.outline import SheetTable

_ROOM = 32  # Characters, beside the first column.


class Columns(NamedTuple):
    """Positions of those after the first. An empty one is in neither."""

    beside: list[int]
    under: list[int]


def columns_of(table: SheetTable) -> Columns:
    widths = {
        at: 1 + max(map(len, [*heading.split(), *cells]))
        for at, (heading, *cells) in enumerate(zip(table.heading, *table.rows, strict=False))
        if at and any(cells)
    }
    under = []
    while sum(widths.values()) > _ROOM:
        under.append(max(widths, key=widths.__getitem__))
        del widths[under[-1]]
    return Columns(list(widths), sorted(under))
