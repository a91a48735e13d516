"""The columns of a sheet, and the headings that people give them."""

import re

from fleetforge.files.words import closest
from fleetforge.systems.firestorm15.catalogue.designations import Designation
from fleetforge.systems.firestorm15.catalogue.notation.fields import EXTRA
from fleetforge.systems.firestorm15.catalogue.notation.forms import CARD, CATALOGUE, FACTION
from fleetforge.systems.firestorm15.catalogue.notation.values import key_of, plain

ID = "Id"
LEAST, MOST = "Min", "Max"  # A squadron's size in two columns. They are read, never written.

_EVERYDAY = list(CARD.fields)[: list(CARD.fields).index("Figures") + 1]
COLUMNS = tuple(
    dict.fromkeys(
        ["Faction", *_EVERYDAY, *FACTION.fields, *CARD.fields, ID, *CATALOGUE.fields, EXTRA]
    )
)
LISTS = ("Weapons", "MARs", "Options", "Notes")
"""These may be spread over several columns: Weapon 1, Weapon 2."""

_HEADINGS = {
    heading: field.label
    for form in (CARD, FACTION, CATALOGUE)
    for field in form.fields.values()
    for heading in (field.path.rpartition(".")[2], *field.also, field.label)
    if heading not in ("name", "factions", "percent", "percentages", "option_groups")
} | {
    **dict.fromkeys((ID, "Card id"), ID),
    **dict.fromkeys((LEAST, "Squadron min", "Min size", "Minimum"), LEAST),
    **dict.fromkeys((MOST, "Squadron max", "Max size", "Maximum"), MOST),
    **dict.fromkeys(("Sqn", "Squad", "Squad size", "Sqn size"), "Squadron"),
    **dict.fromkeys(("Point value", "Points value", "Point cost", "Base cost", "PV"), "Cost"),
    **dict.fromkeys(("Ship name", "Card name"), "Class"),
    **dict.fromkeys(("Ship type", "Model type"), "Designation"),
    **dict.fromkeys(("Max percentage", "Maximum percentage value", "MPV"), "Max %"),
    "Special rules": "MARs",
    "Tactics": "Tactics bonus",
    "Printed": "Figures",
    EXTRA: EXTRA,
}
_LABELS = {key_of(heading): label for heading, label in _HEADINGS.items()}
_MOUNTING = re.compile(
    r"(?:(?:broadsides?|turrets?|gun ?racks?|torpedo(?:e?s)?|torps?"
    r"|fore|aft|port|starboard|p/s|fixed)[ /&()-]*)+"
)
_PERCENT_WORDS = re.compile(r"max(?:imum)?|percent(?:age)?|%")
_DESIGNATIONS = {key_of(each) + s: each for each in Designation for s in ("", "s")}


def label_of(heading: str) -> str | None:
    """`cost (pts)` is Cost, and `Weapon 2` is Weapons."""
    if len(heading) > 60 or is_own(heading):
        return None
    if is_mounting(heading):
        return "Weapons"
    bare = key_of(re.sub(r"[(\[].*", "", heading))
    numbered = _LABELS.get(bare.rstrip("0123456789"))
    found = _LABELS.get(key_of(heading)) or _LABELS.get(bare)
    return found or (numbered if numbered in LISTS else None)


def is_mounting(heading: str) -> bool:
    """`Turret` or `Fore Torpedoes`: the column holds that weapon's dice."""
    return _MOUNTING.fullmatch(plain(heading)) is not None


def percentage_of(heading: str, *, among_cards: bool) -> Designation | None:
    """Whose percentage a column holds. Among cards, a bare `Escorts` could mean anything."""
    name, marks = _PERCENT_WORDS.subn("", key_of(heading))
    return _DESIGNATIONS.get(name) if marks or not among_cards else None


def is_own(heading: str) -> bool:
    """A column of the user's own, which is kept as an `x-` key."""
    return heading.strip().lower().startswith("x-")


def misspelt(heading: str) -> str | None:
    """The heading that this one was probably meant to be."""
    known = (each for each in _HEADINGS if each != "Printed")  # Collectors keep a Painted column.
    return next(iter(closest(heading, known, most=1, cutoff=0.75)), None)
