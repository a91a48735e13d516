"""Filling in a box from lists, for those who would rather not learn how things are written."""

from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Arc, Weapon, WeaponKind
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS, Mar
from fleetforge.systems.firestorm15.catalogue.notation import items
from fleetforge.systems.firestorm15.catalogue.notation.options import STAT_NAMES
from fleetforge.systems.firestorm15.catalogue.notation.values import read_number
from fleetforge.systems.firestorm15.catalogue.notation.weapons import (
    read_mar,
    read_weapon,
    write_weapon,
)
from fleetforge.tui.common.dialogs import Choose, Prompt
from fleetforge.tui.common.look import GOOD, plain
from fleetforge.tui.firestorm15.editor.boxes import Box, Lines

_SIDES = (Arc.PORT_STARBOARD, Arc.FORE, Arc.AFT, Arc.PORT, Arc.STARBOARD)
_MOUNTINGS = (
    *((WeaponKind.BROADSIDE, arc, False) for arc in _SIDES),
    (WeaponKind.TURRET, Arc.ALL, False),
    (WeaponKind.GUN_RACK, Arc.PORT_STARBOARD, False),
    *((WeaponKind.TORPEDO, arc, False) for arc in (*_SIDES, Arc.ALL)),
    *((kind, arc, True) for kind in (WeaponKind.BROADSIDE, WeaponKind.TORPEDO) for arc in _SIDES),
)


async def pick_word(box: Box, words: Sequence[str]) -> None:
    if word := await Choose(box.name or "", [(e, e) for e in words], current=box.text).ask():
        box.put(word)


def append(box: Box, item: str) -> None:
    joint = "\n" if isinstance(box, Lines) else ", "
    box.put(joint.join(filter(None, (box.text.rstrip(", \n"), item))))


async def pick_mar(box: Box) -> None:
    """Adds a MAR, or takes away one that is there."""
    written = items.split(box.text, items.COMMAS)
    held = {mar.id: each for each in written if (mar := _mar_in(each))}
    mar = await _chosen_mar(list(held))
    if mar and mar.id in held:
        box.put(", ".join(each for each in written if each != held[mar.id]))
    elif mar:
        append(box, mar.label)


def _mar_in(text: str) -> Mar | None:
    with suppress(ValueError):
        return read_mar(text)
    return None


async def _chosen_mar(held: Sequence[str] = (), *, for_weapon: bool = False) -> Mar | None:
    def label(mar_id: str) -> Text:
        return Text.assemble(MARS[mar_id].name, (" ✓", GOOD) if mar_id in held else "")

    ids = sorted(MARS, key=lambda each: for_weapon and not MARS[each].on_weapon)
    choices = [(label(each), each) for each in ids]
    chosen = await Choose("MARs", choices, preview=lambda each: MARS[each].reminder).ask()
    if chosen is None or chosen in held or not MARS[chosen].has_value:
        return Mar(id=chosen) if chosen else None
    name = MARS[chosen].name
    value = await Prompt(name, text="Its number:", check=lambda n: read_mar(f"{name} ({n})")).ask()
    return read_mar(f"{name} ({value})") if value else None


async def pick_weapon(box: Lines) -> None:
    """Another weapon, or a MAR for the one under the cursor."""
    choices = [(each, each) for each in _mountings()]
    lines, at = box.text.split("\n"), box.cursor_location[0]
    with suppress(ValueError):
        weapon = read_weapon(lines[at].strip())
        choices.insert(0, (f"A MAR for {lines[at]}", ""))
    chosen = await Choose("Weapon", choices).ask()
    if chosen and (text := await _with_dice(chosen)):
        append(box, text)
    elif chosen == "" and (mar := await _chosen_mar([e.id for e in weapon.mars], for_weapon=True)):
        others = tuple(each for each in weapon.mars if each.id != mar.id)
        lines[at] = write_weapon(
            weapon.but(mars=(*others, mar) if others == weapon.mars else others)
        )
        box.put("\n".join(lines))


def _mountings() -> list[str]:
    weapons = (Weapon(kind=k, arc=arc, fixed=fixed, dice=(0,) * 4) for k, arc, fixed in _MOUNTINGS)
    return [f"{titled(each.kind)} {each.arc_label}" for each in weapons]


async def _with_dice(mounting: str) -> str | None:
    def read(dice: str) -> Weapon:
        return read_weapon(f"{mounting} {dice}")

    dice = await Prompt(mounting, text="Dice in range bands 1 to 4: 8 10 6 -", check=read).ask()
    return write_weapon(read(dice)) if dice else None


async def pick_option(box: Box) -> None:
    kinds = [("An option", "option"), ("A group, for the options after it", "group")]
    kind = await Choose("Add", kinds).ask()
    name = kind and await Prompt(f"The {kind}'s name").ask()
    if name and (line := await (_option(name) if kind == "option" else _group(name))):
        append(box, line)


async def _group(name: str) -> str | None:
    question = "How many of its options may a ship take? Leave it empty for any."
    pick = await Prompt(name, text=question, check=lambda text: text and read_number(text)).ask()
    if pick is None:
        return None
    return f"{name} (pick {read_number(pick)}):" if pick else f"{name}:"


async def _option(name: str) -> str | None:
    cost = await _number(name, "Its cost in points:")
    if cost is None:
        return None
    parts = [f"{name}: {cost} pts"]
    while effect := await _effect(", ".join(parts)):
        parts.append(effect)
    return ", ".join(parts)


async def _effect(so_far: str) -> str | None:
    choices = [
        ("That is all", ""),
        *((f"Changes {STAT_NAMES[key][0]} ({label})", label) for key, label in STAT_LABELS.items()),
        ("Gives a MAR", "mar"),
        ("Takes a MAR away", "no"),
        ("Adds a weapon", "weapon"),
        ("Gives a Cloaking Field", "cloak"),
        ("May be taken more than once", "max"),
    ]
    match await Choose("What does it do?", choices, text=plain(so_far)).ask():
        case None | "":
            return None
        case "cloak":
            return "cloak"
        case "mar" | "no" as word:
            mar = await _chosen_mar()
            return None if mar is None else mar.label if word == "mar" else f"no {mar.label}"
        case "weapon":
            mounting = await Choose("Weapon", [(each, each) for each in _mountings()]).ask()
            weapon = mounting and await _with_dice(mounting)
            return weapon and f"weapon {weapon}"
        case "max":
            most = await _number("How often", "At most:")
            return f"max {most}" if most else None
        case stat:
            change = await _number(stat, "By how much? 1, or -1.")
            return f"{stat} {change:+}" if change else None


async def _number(title: str, question: str) -> int | None:
    text = await Prompt(title, text=question, check=read_number).ask()
    return read_number(text) if text else None
