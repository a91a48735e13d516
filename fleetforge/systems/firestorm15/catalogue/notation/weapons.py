"""MARs and weapons in words: `Broadside Port/Starboard 8/10/6/2 (Pack Hunters)`."""

import re
from collections.abc import Iterable

from fleetforge.files.words import did_you_mean, listed
from fleetforge.systems.firestorm15.catalogue.cards import Arc, Weapon, WeaponChange, WeaponKind
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS, OTHER_SPELLINGS, Mar
from fleetforge.systems.firestorm15.catalogue.notation import items
from fleetforge.systems.firestorm15.catalogue.notation.items import Data
from fleetforge.systems.firestorm15.catalogue.notation.values import (
    is_nothing,
    key_of,
    plain,
    quoted,
)

WEAPON_EXAMPLE = "Broadside Port/Starboard 8/10/6/2"

_MAR_IDS = {key_of(each): each for each in MARS} | OTHER_SPELLINGS
_KINDS = {
    r"broadsides?|bs?": WeaponKind.BROADSIDE,
    r"turrets?|tur|tu": WeaponKind.TURRET,
    r"gun[ -]?racks?|gr|g": WeaponKind.GUN_RACK,
    r"torpedo(?:e?s)?|torps?|to": WeaponKind.TORPEDO,
    r"other": WeaponKind.OTHER,
}
_ARCS = {
    r"(?:port|p) ?(?:[/&-]|and)? ?(?:starboard|stbd|s)": Arc.PORT_STARBOARD,
    r"(?:starboard|stbd|s) ?(?:[/&-]|and)? ?(?:port|p)": Arc.PORT_STARBOARD,
    r"360(?:°| ?degrees?)?|all(?: round)?|any": Arc.ALL,
    r"fore|forward|front|f": Arc.FORE,
    r"aft|rear|a": Arc.AFT,
    r"port|p": Arc.PORT,
    r"starboard|stbd|s": Arc.STARBOARD,
}
_ONLY_ARC = {WeaponKind.TURRET: Arc.ALL, WeaponKind.GUN_RACK: Arc.PORT_STARBOARD}
_DIE = re.compile(r"\d+|(?<!\d)-|-(?!\d)")


def read_mar(text: str) -> Mar:
    return items.read_item(text, Mar, _mar_words)


def _mar_words(words: str) -> Data:
    found = re.fullmatch(r"(.*?) ?(?:[(\[] ?(\d{1,9}) ?[)\]]|(\d{1,9}))?", plain(words)[:200])
    assert found is not None
    value = found[2] or found[3]
    return {"id": _mar_id(found[1], words), "value": int(value) if value else None}


def _mar_id(name: str, as_written: str) -> str:
    key = key_of(name)
    if key in _MAR_IDS:
        return _MAR_IDS[key]
    begun = sorted({each for known, each in _MAR_IDS.items() if known.startswith(key)})
    if len(key) < 3 or not begun:
        hint = did_you_mean(name, [each.name for each in MARS.values()])
        raise ValueError(f"{quoted(as_written)} is not a MAR of this edition.{hint}")
    if len(begun) > 1:
        names = listed((MARS[each].name for each in begun), "or")
        raise ValueError(f"{quoted(as_written)} could be {names}.")
    return begun[0]


def write_mar(mar: Mar) -> str:
    return items.write_item(mar, mar.label, read_mar)


def read_mars(text: str) -> list[Mar]:
    return items.read_each(items.split(text, items.COMMAS), read_mar)


def write_mars(mars: Iterable[Mar]) -> str:
    return ", ".join(map(write_mar, mars))


def read_weapon(text: str) -> Weapon:
    return items.read_item(text, Weapon, _weapon_words)


def _weapon_words(words: str) -> Data:
    """`[Name:] kind arc [Fixed] dice [(MARs)] [[other rules]]`."""
    rest, rules = _with_rules(words)
    name, _, body = rest.rpartition(":")
    if not re.search("[a-z]", plain(body)):
        name, body = "", rest  # `Fore: 5/6/3/-` names no weapon.
    try:
        shape = _shape(re.sub("[():]", " ", plain(body)))
    except ValueError as error:
        raise ValueError(f"{quoted(words)} {error}; write it as {WEAPON_EXAMPLE}.") from None
    return shape | rules | {"name": name.strip() or None}


def _with_rules(words: str) -> tuple[str, Data]:
    rest, rules = _ending(words, "[]")
    rest, mars = _ending(rest, "()")
    return rest, {"mars": read_mars(mars), "other_rules": items.read_names(rules)}


def _ending(text: str, brackets: str) -> tuple[str, str]:
    """The text before its closing bracketed part, and what is inside that."""
    depth = 0
    for at in reversed(range(len(text) if text.endswith(brackets[1]) else 0)):
        depth += (text[at] == brackets[1]) - (text[at] == brackets[0])
        if depth == 0:
            return text[:at].rstrip(), text[at + 1 : -1]
    return text, ""


def _shape(body: str) -> Data:
    body, kind, arc, fixed = _mounting(body)
    if unknown := re.search(r"[^\d\s/,|-]+", body):
        raise ValueError(f"has the unknown word {quoted(unknown[0])}")
    dice = [0 if each == "-" else int(each[:9]) for each in _DIE.findall(body)]
    if not 1 <= len(dice) <= 4:
        raise ValueError("needs its dice in up to four range bands")
    arc = arc or (_ONLY_ARC.get(kind) if kind else None)
    if arc is None:
        raise ValueError("needs an arc")
    return {
        "kind": kind or (WeaponKind.TURRET if arc is Arc.ALL else WeaponKind.BROADSIDE),
        "arc": arc,
        "fixed": fixed,
        "dice": [*dice, 0, 0, 0][:4],
    }


def _mounting(body: str) -> tuple[str, WeaponKind | None, Arc | None, bool]:
    """What is left of the text, and the kind, the arc and the Fixed mark that it held."""
    body, fixed = re.subn(r"\b(?:fixed|fx)\b", " ", body)
    body, kind = _taken(body, _KINDS)
    body, arc = _taken(body, _ARCS)
    return body, kind, arc, bool(fixed)


def _taken(body: str, meanings: dict[str, items.Value]) -> tuple[str, items.Value | None]:
    for pattern, meaning in meanings.items():
        rest, found = re.subn(rf"(?<!\w)(?:{pattern})(?!\w)", " ", body, count=1)
        if found:
            return rest, meaning
    return body, None


def write_weapon(weapon: Weapon) -> str:
    parts = (
        f"{weapon.name}:" if weapon.name else "",
        titled(weapon.kind),
        weapon.arc_label,
        "/".join(str(each or "-") for each in weapon.dice),
        *_rules(weapon),
    )
    return items.write_item(weapon, " ".join(filter(None, parts)), read_weapon)


def _rules(holder: Weapon | WeaponChange) -> tuple[str, str]:
    return (
        f"({write_mars(holder.mars)})" if holder.mars else "",
        f"[{items.write_names(holder.other_rules)}]" if holder.other_rules else "",
    )


def read_change(text: str) -> WeaponChange:
    return items.read_item(text, WeaponChange, _change_words)


def _change_words(words: str) -> Data:
    """`1+2 [to [Name:] kind arc] [(MARs)] [[other rules]]`: weapon rows, or ids of options."""
    rest, rules = _with_rules(words)
    which, _, becomes = rest.partition(" to ")
    name, _, body = becomes.rpartition(":")
    body, loosened = re.subn(r"\bnot fixed\b", " ", plain(body).removesuffix("as before"))
    unknown, kind, arc, fixed = _mounting(body)
    if unknown.strip():
        raise ValueError(f"{quoted(words)} has the unknown word {quoted(unknown)}.")
    targets = items.split(which, "+")
    return rules | {
        "rows": [int(each[:9]) for each in targets if each.isdecimal()],
        "of_options": [each for each in targets if not each.isdecimal()],
        "name": name.strip() or None,
        "kind": kind,
        "arc": arc,
        "fixed": False if loosened else fixed or None,
    }


def write_change(change: WeaponChange) -> str:
    becomes = (
        f"{change.name}:" if change.name else "",
        *(titled(each) for each in (change.kind, change.arc) if each),
        {True: "Fixed", False: "not Fixed", None: ""}[change.fixed],
    )
    if change.name and not any(becomes[1:]):
        becomes = (f"{change.name}: as before",)  # A line that ends in a colon names a group.
    which = "+".join(map(str, (*change.rows, *change.of_options)))
    parts = (which, "to" if any(becomes) else "", *becomes, *_rules(change))
    return items.write_item(change, " ".join(filter(None, parts)), read_change)


def read_weapons(text: str) -> list[Weapon]:
    lines = [each for each in items.split(text, items.LINES) if not is_nothing(each)]
    return items.read_each(lines, read_weapon)


def write_weapons(weapons: Iterable[Weapon]) -> str:
    return "\n".join(map(write_weapon, weapons))
