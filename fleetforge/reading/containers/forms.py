"""A form's sheet of responses, which holds a list and its player in each row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

_MOST_TITLE_ROWS = 4
_WHEN = re.compile(r"timestamp|(?:completion|submission|submitted) (?:time|date|at)|zeitstempel")
_ADDRESS = re.compile(r"e-?mail|^username")
_PLAYER = re.compile(
    r"^(?:\d+\. )?(?:what(?: is|'s) |(?:please )?(?:enter|give) )?"
    r"(?:(?:your|player'?s?|entrant|participant|full|real|first|last|given|family) )*"
    r"(?:(?:sur|fore|first|last)?name|player)\b(?! (?:an?|of|for|your)\b(?! (?:the )?player$))"
)
_HANDLE = re.compile(r"(?:discord|forum|screen|user|nick) ?name")
_FACTION = re.compile(r"faction|\brace\b")
_LIST = re.compile(
    r"^(?!(?:may|can|is|are|do|does|have|has|will|would)\b)(?!.*\b(?:name|title|total)\b)"
    r".*\b(?:list|roster|fleet|squadron)s?\b"
)
_REMARKS = re.compile(r"comment|note|remark|anything|question|postal|address")
_COUNT = re.compile(r"how many|\b(?:qty|quantity|count|size|number|models)\b")
_NO_REMARK = re.compile(r"[\W\d]*|no", re.I)
_LONGEST_OFFER = 6  # In words. A longer question that is answered with Yes is a declaration.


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
    known = (*when, *address, *faction)
    columns = [
        [cell for row in rows[1:] for cell in _filled(row, [at])] for at in range(len(titles))
    ]
    pasted = [
        at
        for at, cells in enumerate(columns)
        if 2 * sum(each.count("\n") > 1 for each in cells) > len(cells) and at not in known
    ]
    lists = [at for at in lists if at not in known and not all(map(str.isdecimal, columns[at]))]
    lists = lists or [at for at in pasted if not _REMARKS.search(titles[at])]
    player = [at for at in player if at not in (*address, *lists)]
    player = player or [at for at, title in enumerate(titles) if _HANDLE.search(title)]
    is_of_squadrons = any("squadron" in titles[at] for at in lists)
    is_personal = address or any("player" in titles[at] or "your" in titles[at] for at in player)
    is_one_each = any(1 < len({*columns[at]}) == sum(map(any, rows[1:])) for at in player)
    is_pasted = bool({*pasted} & {*lists}) and (is_personal or (player and not is_of_squadrons))
    if not (lists and (when or is_pasted or (is_personal and is_one_each))):
        return []
    counts = [at + 1 for at in lists if _COUNT.search("".join(titles[at + 1 : at + 2]))]
    counts = [at for at in counts if at not in lists and at - 1 not in pasted]
    others = [at for at in range(len(titles)) if at not in (*when, *address, *player, *faction)]
    others = [at for at in others if at not in (*lists, *counts)]
    parts = [at for at in player if re.search("first|fore|last|sur|given|family", titles[at])]
    found = []
    for number, row in (each for each in enumerate(rows[1:], first) if any(each[1])):
        stated = [f"Faction: {each}" for each in _filled(row, faction)][:1]
        names = list(_filled(row, parts)) or list(_filled(row, player))[-1:]
        remarks = (_remark(rows[0][at], each) for at in others for each in _filled(row, [at]))
        listed = (" x".join(_filled(row, [at, at + 1][: 1 + (at + 1 in counts)])) for at in lists)
        found.append(
            Response(
                number,
                "\n".join([*stated, *filter(None, listed)]),
                " ".join(" ".join(names).split())[:200] or next(_filled(row, address), None),
                next(_filled(row, address), None),
                _time(next(_filled(row, when), "")),
                "\n".join(filter(None, remarks)),
            )
        )
    return found


def _remark(title: str, answer: str) -> str:
    """A Yes says nothing without its question, which may offer an option."""
    if answer.lower() == "yes":
        return f"{title.strip()} {answer}" if len(title.split()) <= _LONGEST_OFFER else ""
    return "" if _NO_REMARK.fullmatch(answer) else answer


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
