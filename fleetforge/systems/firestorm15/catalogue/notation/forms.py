"""The fields of a card, in the order of a printed one, of a faction and of a catalogue."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.core.figures import Figures
from fleetforge.files.text import slug
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Card
from fleetforge.systems.firestorm15.catalogue.designations import (
    Designation,
    Size,
    SubClass,
    titled,
)
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.notation import items, options, weapons
from fleetforge.systems.firestorm15.catalogue.notation.fields import Field, Form
from fleetforge.systems.firestorm15.catalogue.notation.squadrons import read_squadron
from fleetforge.systems.firestorm15.catalogue.notation.values import (
    is_nothing,
    key_of,
    plain,
    quoted,
    read_flag,
    read_number,
    read_word,
)

_NOBODY = "[]"  # A percentage for allies, but none to spend it on.
_SUB_CLASSES = {"r&d": SubClass.RESEARCH, "rd": SubClass.RESEARCH}
_DESIGNATIONS = {
    "station": Designation.SPACE_STATION,
    "platform": Designation.WEAPON_PLATFORM,
    "weaponsplatform": Designation.WEAPON_PLATFORM,
    "civilianship": Designation.CIVILIAN,
    "dreadnaught": Designation.DREADNOUGHT,
}

read_designation = partial(read_word, words=Designation, others=_DESIGNATIONS)
read_figures = partial(read_word, words=Figures)


def designation_texts(printed: str) -> dict[str, str]:
    """A title as cards print it, `Heavy Cruiser` or `Battle Carrier`, as its three fields."""
    with suppress(ValueError):
        read_designation(printed)
        return {"Designation": printed}
    first, _, last = re.sub("^battle(?=c)", "battle ", plain(printed)).rpartition(" ")
    with suppress(ValueError):
        designation = read_designation(last)
        is_sub_class = key_of(first) in (*SubClass, *_SUB_CLASSES)
        if first and is_sub_class and (first != "battle" or designation is Designation.CRUISER):
            return {"Designation": last, "Sub-class": first, "Sub-designation": "-"}
        if first:
            sub = slug(f"{first} {designation}")
            return {"Designation": last, "Sub-class": "-", "Sub-designation": sub}
    return {"Designation": printed}


def _read_numbered(text: str, read_name: Callable[[str], Any], example: str) -> dict[Any, int]:
    """`Battleship 40%, Cruiser 50%` or `1 x bastion, 3 x warden`."""

    def read(item: str) -> tuple[Any, int]:
        count_first = re.fullmatch(r"(\d+) ?[x×] (.+)|(\d+%?) (.+)", item)
        count_last = re.fullmatch(r"(.{1,200}?)(?:[:=] ?| [x×] ?| )(\d+ ?%?|-)", item)
        if count_first:
            number, name = filter(None, count_first.groups())
        elif count_last:
            name, number = count_last.groups()
        else:
            raise ValueError(f"{quoted(item)} is not of the form {example}.")
        return read_name(name.strip()), -1 if is_nothing(number) else read_number(number)

    pairs = items.read_each(items.split(text, items.COMMAS), read)
    if len(dict(pairs)) < len(pairs):
        raise ValueError(f"{quoted(text)} names something twice.")
    return {name: number for name, number in pairs if number >= 0}


def read_percentages(text: str) -> dict[Designation, int]:
    return _read_numbered(text, read_designation, "Battleship 40%")


def write_percentages(percentages: Mapping[Designation, int]) -> str:
    return ", ".join(f"{titled(each)} {percent}%" for each, percent in percentages.items())


def read_starter(text: str) -> dict[str, int]:
    return _read_numbered(text, str, "3 x Sentinel")


def write_starter(starter: Mapping[str, int]) -> str:
    return ", ".join(f"{count} x {card}" for card, count in starter.items())


def _read_allies(text: str) -> list[str]:
    return [] if text == _NOBODY else items.read_names(text)


def _write_allies(allies: tuple[str, ...]) -> str:
    return items.write_names(allies) or _NOBODY


def _flag(label: str, *also: str) -> Field:
    return Field(label, label.lower(), read_flag, lambda yes: "yes" if yes else "no", also)


def _names(label: str, path: str, *also: str) -> Field:
    return Field(label, path, items.read_names, items.write_names, also)


def _stat(name: str) -> Field:
    needed = name in ("dr", "cr", "hp")
    names, nothing = options.STAT_NAMES[name], None if needed else 0
    return Field(STAT_LABELS[name], f"stats.{name}", read_number, str, names, nothing, needed)


def _squadron_text(limits: Any) -> str:
    # Not `2-3`, which a spreadsheet would take for a date.
    return str(limits.label).replace("-", " to ")


_ALIASES = _names("Aliases", "aliases", "Alias", "Other names")
_NOTES = Field("Notes", "notes", also=("Note", "Comment", "Comments", "Remarks"))
_SOURCE = Field("Source", "source")
_FIGURES = Field("Figures", "figures", read_figures, str)
_PERCENTAGES = Field("Percentages from", "percentages", read_figures, str)

CARD = Form(
    Card,
    Field("Class", "name", also=("Name", "Ship", "Card", "Class name", "Ship class"), needed=True),
    Field("Designation", "designation", read_designation, titled, ("Type",), needed=True),
    Field(
        "Sub-class", "sub_class", partial(read_word, words=SubClass, others=_SUB_CLASSES), titled
    ),
    Field("Cost", "cost", read_number, str, ("Points", "Pts", "Points cost", "Price"), needed=True),
    Field("Squadron", "squadron", read_squadron, _squadron_text, ("Squadron size",), needed=True),
    *map(_stat, STAT_LABELS),
    Field("Cloak", "cloak", read_flag, lambda yes: "yes" if yes else "", ("Cloaking field",)),
    Field("Weapons", "weapons", weapons.read_weapons, weapons.write_weapons, ("Weapon",)),
    Field("MARs", "mars", weapons.read_mars, weapons.write_mars, ("MAR", "Model Assigned Rules")),
    Field(
        "Options",
        "option_groups",
        options.read_options,
        options.write_options,
        ("Option", "Upgrades"),
    ),
    _FIGURES,
    _ALIASES,
    Field("Sub-designation", "sub_designation", lambda text: "-".join(text.split()), str),
    Field("Size", "size", partial(read_word, words=Size), titled),
    _flag("Capital", "Capital class"),
    _flag("Installation"),
    _names("Other rules", "other_rules"),
    _SOURCE,
    _NOTES,
    blank={"stats": {"mn": 0, "shield": 0, "wings": 0}},
)

FACTION = Form(
    Faction,
    Field("Faction", "name", also=("Race", "Fleet"), needed=True),
    Field("Tactics bonus", "tactics_bonus", read_number, str, ("Fleet Tactics Bonus", "FTB"), 0),
    Field("Command distance", "command_distance", read_number, str, ("Command",), needed=True),
    Field(
        "Max %",
        "max_percent",
        read_percentages,
        write_percentages,
        ("Max percent", "Maximum %", "Maximum percentage", "Percentage", "Percentages", "%"),
    ),
    _PERCENTAGES,
    Field("Allies", "allies.factions", _read_allies, _write_allies),
    Field("Allies %", "allies.percent", read_number, "{}%".format, ("Allies percent",)),
    Field("Starter box", "starter", read_starter, write_starter, ("Starter",)),
    _ALIASES,
    _NOTES,
)

CATALOGUE = Form(
    CatalogueInfo,
    Field("Catalogue", "name", also=("Catalog",), needed=True),
    Field("Version", "version", needed=True),
    Field("Format", "format", read_number, str),
    _FIGURES,
    _PERCENTAGES,
    Field("Source", "source", write=lambda text: items.write_text(text) if text else ""),
    _NOTES,
    blank={"version": "1"},
)
