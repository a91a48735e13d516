"""Picks written entry by entry, for what names alone would not give back: `2 x {/wings}`.

Nothing is filled in for such a line, so it can hold any list, however broken.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, unquote

from fleetforge.rosters.roster import RosterPick

_LINE = re.compile(
    r"(?:(?P<count>\d{1,5}) x )?\{/(?P<card>[^{}/]*)(?:/(?P<force>[^{}/]*)/(?P<faction>[^{}/]*))?\}"
    r'(?: "(?P<name>[^"]*)")?(?P<in_all> in all)?(?: at (?P<cost>-?\d{1,7}(?:\.\d{1,9})?) pts)?'
)
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})|\\U(00(?:0[0-9a-f]|10)[0-9a-f]{4})")


def exact_lines(pick: RosterPick, depth: int = 0) -> Iterator[tuple[int, str]]:
    parts = (pick.card, pick.force, pick.faction) if pick.is_force else (pick.card,)
    number = pick.total or pick.count
    text = f"{number} x " * (number > 1 or bool(pick.total))
    text += f"{{/{'/'.join(id_text(each or '') for each in parts)}}}"
    text += f" {nickname_text(pick.name)}" if pick.name else ""
    text += " in all" * bool(pick.total)
    yield depth, text + (f" at {pick.cost} pts" if pick.cost is not None else "")
    for each in pick.picks:
        yield from exact_lines(each, depth + 1)


def exact_data(text: str) -> dict[str, Any] | None:
    """The fields of the pick that a line gives, if it is of this form."""
    if (found := _LINE.fullmatch(text)) is None:
        return None
    data: dict[str, Any] = {k: unquote(found[k]) for k in ("card", "force", "faction") if found[k]}
    data["total" if found["in_all"] else "count"] = int(found["count"] or 1)
    data["name"] = nickname_of(found["name"]) if found["name"] else None
    return data | {"cost": float(found["cost"]) if found["cost"] else None, "picks": []}


def id_text(name: str) -> str:
    return quote(name, safe=" '+,()").replace("_", "%5F").replace("~", "%7E")


def nickname_text(name: str) -> str:
    """A nickname in quotes. What a reader might take for markup is written as its code."""
    return f'"{"".join(each if _is_plain(each) else _code(each) for each in name)}"'


def nickname_of(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), text)


def _is_plain(letter: str) -> bool:
    is_a_sign = unicodedata.category(letter) == "So" and ord(letter) > 0xFFFF
    is_kept = letter.isalnum() or is_a_sign or letter in " .,'!?-:;+()#%=@$"
    return is_kept and unicodedata.normalize("NFKC", letter) == letter


def _code(letter: str) -> str:
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"
