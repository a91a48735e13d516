"""Reading who signed up, from a list of names or from a sheet as people save it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.archives import is_zip
from fleetforge.files.documents import validated
from fleetforge.files.tables import read_table
from fleetforge.files.text import decode
from fleetforge.files.words import fold
from fleetforge.organiser.rounds.sheets import Rows, heading_words, tidied, under_header
from fleetforge.organiser.rounds.stored import RegisteredPlayer
from fleetforge.organiser.rounds.tournament import free_name

ADDRESS = re.compile(r"[\w.+'%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)]) ")  # `- Ada`, `12. Ada`
_WHO = r"(?:player|participant|attendee|entrant)s?"
_HEADINGS = {
    "address": r".*\b(e ?mail|mail)\b( address)?|e ?mail .*|address|contact|username",
    "club": r".*\b(club|team|group|affiliation)\b.*",
    "first": rf"({_WHO} )?(first ?name|given name|forename|first)",
    "last": rf"({_WHO} )?(last ?name|family name|surname|last)",
    "name": rf"(what is )?(your )?({_WHO} )?(full |real )?names?"
    rf"( first and last| of {_WHO})?|{_WHO}",
}
_PLAIN_HEADINGS = {
    "address": ("email", "e mail", "email address", "e mail address"),
    "club": ("club", "club name"),
    "name": ("player", "player name"),
}
_NO_CLUB = ("", "-", "–", "—", "none", "n/a", "na", "no", "no club", "independent")
_SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


class SignUps(NamedTuple):
    players: list[RegisteredPlayer]  # Each under a name that no other has.
    remarks: list[str]


def read_sign_ups(data: bytes, place: str) -> SignUps:
    """Everyone in a file. Two of one name stay two, unless they have one address."""
    found = [_player(cells, f"{place}: row {n}") for n, cells in _entries(data, place)]
    if not found:
        raise InputError(f"{place} holds no names.")
    if len(found) > limits.PLAYERS:
        raise InputError(f"{place}: an event takes at most {limits.PLAYERS:,} players.")
    return _told_apart(found)


def _entries(data: bytes, place: str) -> list[tuple[int, dict[str, str]]]:
    is_sheet = is_zip(data) or place.lower().endswith(_SHEETS)
    rows: Rows = []
    with suppress(*() if is_sheet else (InputError,)):  # A list of names may hold a lone quote.
        rows = read_table(data, place)
    if (entries := under_header(rows, place, lambda header: _columns(header, rows))) is not None:
        return [(n, cells) for n, cells in entries if not _is_a_total(cells)]
    lines = [] if is_zip(data) else decode(data, place).split("\n")
    filled = [[each for each in map(tidied, row) if each] for row in rows]
    widths = {len(row) for row in filled if row}
    has_addresses = any(ADDRESS.search(cell) for row in filled for cell in row)
    if (
        is_sheet
        and not has_addresses
        and widths
        and (min(widths) > 1 or (not lines and widths != {1}))
    ):
        raise InputError(f'{place}: no column is headed "Name". Add a row such as Name,Email,Club.')
    if any(heading_words(cell) in _PLAIN_HEADINGS["address"] for row in filled for cell in row):
        raise InputError(f'{place}: the sheet has addresses, but no column headed "Name".')
    if not (has_addresses or (is_sheet and widths == {1})):
        # A comma in a plain list is part of the name: `Okafor, Ben`.
        filled = [[each for each in map(tidied, line.split("\t")) if each] for line in lines]
    # A rule or a code fence is no name.
    return [
        (n, _unheaded(row)) for n, row in enumerate(filled, 1) if re.search(r"[^\W_]", "".join(row))
    ]


def _columns(header: Sequence[str], rows: Rows) -> dict[str, list[int]]:
    if any(ADDRESS.search(cell) for cell in header):
        return {}
    words, columns = list(map(heading_words, header)), defaultdict(list)
    for at, heading in enumerate(words):
        if key := next((k for k, form in _HEADINGS.items() if re.fullmatch(form, heading)), None):
            columns[key].append(at)
    for key, plain in _PLAIN_HEADINGS.items():
        if len(found := columns.get(key, [])) > 1:
            # A form adds its own Name and Email, which anonymous answers leave unfilled.
            found = [at for at in found if _is_answered(key, at, header, rows)] or found
            columns[key] = [at for at in found if words[at] in plain] or found
            columns[key] = columns[key] if key == "name" else columns[key][:1]
    if "name" in columns and "last" in columns and "first" not in columns:
        columns["first"] = columns.pop("name")  # `Name, Surname`
    return dict(columns) if columns.keys() & {"name", "first"} else {}


def _is_answered(key: str, column: int, header: Sequence[str], rows: Rows) -> bool:
    cells = (row[column] for row in rows[rows.index(header) + 1 :] if column < len(row))
    return any(map(ADDRESS.search if key == "address" else tidied, cells))


def _is_a_total(cells: dict[str, str]) -> bool:
    name = fold(cells.get("name", ""))
    return bool(re.fullmatch(r"totals?:?( \d+.*)?", name)) and "@" not in cells.get("address", "")


def _unheaded(row: list[str]) -> dict[str, str]:
    """`Ada Lovell <ada@example.org>`, or the cells of a name, an address and a club."""
    address = next(filter(None, map(ADDRESS.search, row)), None)
    rest = [
        ADDRESS.sub("", cell).removesuffix("<>").removesuffix("()").strip(" -:") for cell in row
    ]
    texts = [each for each in (rest if address else row) if each]
    name, club, *_ = [*([t for t in texts if any(map(str.isalpha, t))] or texts), "", ""]
    return {"name": _BULLET.sub("", name), "club": club, "address": address[0] if address else ""}


def _player(cells: dict[str, str], place: str) -> RegisteredPlayer:
    name = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip()
    return new_player(name, cells.get("club", ""), cells.get("address", ""), place)


def new_player(name: str, club: str, address: str, place: str) -> RegisteredPlayer:
    """A player from what was typed. An address stays out of the name and club, which are public."""
    found = ADDRESS.search(address) or ADDRESS.search(f"{name} {club}")
    name, club = (
        tidied(re.sub(rf"[<(]?{ADDRESS.pattern}[>)]?", "", each)) for each in (name, club)
    )
    if not name:
        raise InputError(f"{place}: the player has no name.")
    data = {"name": name, "club": None if fold(club) in _NO_CLUB else club}
    return validated(RegisteredPlayer, data | {"address": found and found[0]}, place)


def _told_apart(found: list[RegisteredPlayer]) -> SignUps:
    namesakes: dict[str, list[RegisteredPlayer]] = defaultdict(list)
    remarks = []
    for each in found:
        others = namesakes[fold(each.name)]
        if any(_is_repeated(each, other) for other in others):
            remarks.append(f"{each.name} signed up twice, and is registered once.")
        else:
            others.append(each)
    taken = {key: group[0].name for key, group in namesakes.items()}
    players = []
    for group in namesakes.values():
        named = list(_suffixed(group, taken)) if len(group) > 1 else group
        players += named
        if len(group) > 1:
            names = ", ".join(each.name for each in named)
            remarks.append(f"{len(group)} players are called {group[0].name}: {names}.")
    return SignUps(players, remarks)


def _is_repeated(one: RegisteredPlayer, other: RegisteredPlayer) -> bool:
    """One address is one player. So is a name typed again in other case, with nothing else."""
    if one.address or other.address:
        return fold(one.address or "") == fold(other.address or "")
    is_retyped = one.name != other.name and one.name.casefold() == other.name.casefold()
    return is_retyped and one.club == other.club


def _suffixed(group: list[RegisteredPlayer], taken: dict[str, str]) -> Iterator[RegisteredPlayer]:
    """None keeps the bare name, so that a list which bears it is never given to the wrong one."""
    clubs = [fold(each.club or "") for each in group]
    for number, (each, club) in enumerate(zip(group, clubs, strict=True), 1):
        mark = each.club if club and clubs.count(club) == 1 and "(" not in club else number
        name = free_name(f"{each.name[:140]} ({str(mark)[:50]})", taken)
        taken[fold(name)] = name
        yield each.but(name=name)
