"""A form's sheet of responses, which holds a list and its player in each row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

_MOST_TITLE_ROWS = 4
_WHEN = re.compile(r"timestamp|(?:completion|submission|submitted) (?:time|date|at)|zeitstempel")
_ADDRESS = re.compile(r"e-?mail|^username")
_PLAYER = re.compile(r"^(?!.*\b(?:fleet|list|army|club|team|squadron)\b).*\b(?:name|player)\b")
_FACTION = re.compile(r"faction|\brace\b")
_LIST = re.compile(r"^(?!.*\b(?:name|title|points|total)\b).*\b(?:list|roster|fleet|squadron)s?\b")
_NO_REMARK = re.compile(r"[\W\d]*|yes|no", re.I)


class Response(NamedTuple):
    row: int
    text: str
    player: str | None
    address: str | None
    sent: datetime | None
    remarks: str


def responses(rows: Sequence[Sequence[str]]) -> list[Response]:
    """Empty for a table that is no such sheet, as one that holds a single list."""
    found = (_responses(rows[at:], at + 2) for at in range(min(len(rows), _MOST_TITLE_ROWS + 1)))
    return next(filter(None, found), [])


def _responses(rows: Sequence[Sequence[str]], first: int) -> list[Response]:
    titles = [each.strip().lower() for each in rows[0]]
    when, address, player, faction, lists = (
        [at for at, title in enumerate(titles) if pattern.search(title)]
        for pattern in (_WHEN, _ADDRESS, _PLAYER, _FACTION, _LIST)
    )
    lists = [at for at in lists if at not in (*when, *address, *faction)]
    player = [at for at in player if at not in (*address, *lists)]
    cells = [cell for row in rows[1:] for cell in _filled(row, lists)]
    is_pasted = 2 * sum(each.count("\n") > 1 for each in cells) > len(cells)
    is_personal = address or any("player" in titles[at] or "your" in titles[at] for at in player)
    is_personal = is_personal or (player and not any("squadron" in titles[at] for at in lists))
    if not (lists and (when or (is_personal and is_pasted))):
        return []
    others = [at for at in range(len(titles)) if at not in (*when, *address, *player, *faction)]
    others = [at for at in others if at not in lists]
    parts = [at for at in player if re.search("first|last|sur|given|family", titles[at])]
    found = []
    for number, row in (each for each in enumerate(rows[1:], first) if any(each[1])):
        stated = [f"Faction: {each}" for each in _filled(row, faction)][:1]
        names = list(_filled(row, parts)) or list(_filled(row, player))[-1:]
        remarks = (each for each in _filled(row, others) if not _NO_REMARK.fullmatch(each))
        found.append(
            Response(
                number,
                "\n".join([*stated, *_filled(row, lists)]),
                " ".join(" ".join(names).split())[:200] or next(_filled(row, address), None),
                next(_filled(row, address), None),
                _time(next(_filled(row, when), "")),
                "\n".join(remarks),
            )
        )
    return found


def _filled(row: Sequence[str], columns: Sequence[int]) -> Iterator[str]:
    return (row[at].strip() for at in columns if at < len(row) and row[at].strip())


def _time(written: str) -> datetime | None:
    """Only of a date that starts with its year: 7/12 may be in July or December."""
    with suppress(ValueError):
        return datetime.fromisoformat(written).astimezone()
    with suppress(ValueError):
        zoned = re.sub(r"GMT([-+])?(\d\d?)?$", lambda z: f"{z[1] or '+'}{z[2] or 0:0>2}00", written)
        return datetime.strptime(zoned, "%Y/%m/%d %I:%M:%S %p %z")
    return None
