"""Makes the community's data the 2nd edition's catalogue: its words, roles, cards and figures.

A squadron is a designation, a class, a counted entry, the ship and its options, of which the data
leaves some out here and there. So a ship is known by its profile, and the rest from the ship.
"""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from fleetforge.files.text import slug
from fleetforge.rosters.battlescribe.compiler import Compiled
from fleetforge.rosters.battlescribe.importing import views_of
from fleetforge.rosters.data import Constraint, DataEntry, DataInfo, infos_within
from fleetforge.rosters.offerings import Offering
from fleetforge.systems.firestorm2.corrections import correct

NAME = "firestorm-2"
BASIS = "the community's 2nd edition data, with our corrections; the rulebook was not checked"

_GROUP_ROLES = {
    "class": "classes",
    "hardpoint": "hardpoints",
    "accompan": "accompaniment",
    "replace": "replacement",
    "wings": "wings",
    "upgrade": "upgrades",
}
_BRACKETS = re.compile(r"\s*\([^)]*\)?")  # ` (Uses Teuton Profile Below)`.
_BORROWED = re.compile(r"\s*\(uses [^)]*\)?", re.IGNORECASE)
_VARIANT = re.compile(r" \((?!Uses|Tier)[^)]+\)")  # ` (Wing Capable)`, which is a class of its own.
_KIND_AT_END = re.compile(  # ` Heavy Cruisers`, after the name of a class.
    r"(?: (?:assault|battle|captured|defence|escort|heavy|large|light|medium|r&d|shield|shunt|small"
    r"|torpedo|(?:battle ?)?(?:carrier|cruiser|ship|station)|accompaniment|corvette|destroyer"
    r"|dreadnought|drone|frigate|gunship|platform|squadron)s?)+$",
    re.IGNORECASE,
)
_AFTER_DESIGNATION = re.compile(r"s?(?: Squadrons?)?(?: Tier ?\d)?\s*$")  # `s`, ` Squadron Tier 1`.
_STAT_WORDS = {  # What players type for a stat. `1 Assault` would start `1 Assault Shuttle`.
    "Mv": ("Move", "Movement"),
    "HP": ("Hull", "Hull Point"),
    "CP": ("Crew", "Crew Point"),
    "AP": ("Assault Point",),
    "PD": ("Point Defence", "Point Defense"),
    "MN": ("Mine",),
    "Sh": ("Shield",),
    "WC": ("Wing Capacity",),
    "TL": ("Turn Limit",),
}
_STAT_CHANGE = re.compile(rf'([-+]\d+"?) ?({"|".join(_STAT_WORDS)})')  # `+1" Mv`.
_SPELLINGS = {
    "Assualt": "Assault",
    "Battlestation": "Battle Station",
    "Defense": "Defence",
    "Ammmo": "Ammo",
    "Araneaea": "Araneae",
    "Pirahna": "Piranha",
    "Warwolves": "Warwolf",
}


def adapt(data: Compiled) -> None:
    game = data.game
    data.name, data.is_card = NAME, lambda each: "is_model" in each.entry.traits
    game.name, game.basis = "Firestorm Armada, 2nd edition", BASIS
    game.unit, game.model, game.limit = "squadron", "ship", "MFV"
    game.force = next((e.id for e in game.common.forces if e.name == "Standard Fleet"), "")
    _shorten_factions(data)
    correct(data)
    for force in game.common.forces:
        _name_figures(force, data)
    for file in (game.common, *data.factions):
        held = (info for each in file.every_entry() for info in each.infos)
        for info in infos_within((*held, *file.shared_infos)):
            _tidy(info)
    for view in views_of(data):
        for each in view.main_forces[0].offers:
            _mark_designation(each)


def _shorten_factions(data: Compiled) -> None:
    """`Terran Fleet` becomes `Terran`, and `Rense System Navy` answers to `RSN` too."""
    ids = {each.id: slug(each.name.removesuffix(" Fleet")) for each in data.factions}
    if len(set(ids.values())) < len(ids):
        return
    for each in data.factions:
        each.id, each.name = ids[each.id], each.name.removesuffix(" Fleet")
        each.imports = tuple(ids[key] for key in each.imports)
        each.root_imports = tuple(ids[key] for key in each.root_imports)
        words = each.name.split()
        initials = ("".join(word[0] for word in words),) if len(words) > 2 else ()
        each.aliases = (f"{each.name}s", *initials)


def _name_figures(force: DataEntry, data: Compiled) -> None:
    """Names the tiers' limits and the allies' shares, so that an event can replace them."""

    def named(constraint: Constraint, figure: str) -> Constraint:
        is_usual = data.game.figures.setdefault(figure, constraint.value) == constraint.value
        return replace(constraint, figure=figure) if is_usual else constraint

    names = {each.id: each.name for each in data.game.common.categories}
    for each in force.entries:
        if each.kind == "force":
            each.name = each.name.removesuffix(" Accompaniment")
            each.aliases = (f"{each.name} Accompaniment",)
            figure = f"{slug(each.name)}-share"
            each.constraints = tuple(
                named(e, figure) if e.query.percent else e for e in each.constraints
            )
        elif (tier := names.get(each.link, "")).startswith("Tier"):
            each.constraints = tuple(named(e, f"{slug(tier)}-{e.kind}") for e in each.constraints)


def _tidy(info: DataInfo) -> None:
    """Writes `.Split_Fire. .Corrosive.` as `Split Fire, Corrosive`."""
    info.values = {name: _tidied(name, value) for name, value in info.values.items()}
    info.modifiers = tuple(
        replace(
            each,
            value=_tidied(each.field[6:], str(each.value)),
            joiner=", " if each.field == "value:MARs" else each.joiner,
        )
        if each.field.startswith("value:")
        else each
        for each in info.modifiers
    )


def _tidied(name: str, value: str) -> str:
    if name == "MARs":
        value = ", ".join(filter(None, (e.strip(".,-") for e in re.split(r"[.,]\s*(?=\D)", value))))
    return " ".join(_SPELLINGS.get(word, word) for word in value.replace("_", " ").split())


def _ship_profile(offering: Offering) -> DataInfo | None:
    infos = (offering.view.infos.get(each.link, each) for each in offering.infos)
    return next((each for each in infos if "Designation" in each.values), None)


def _holds_ships(offering: Offering) -> bool:
    return any(_ship_profile(each) or _holds_ships(each) for each in _inner(offering))


def _inner(offering: Offering) -> list[Offering]:
    """What it offers, short of any entry that would hold itself."""
    around = {each.entry for each in offering.lineage()}
    return [each for each in offering.offers if each.entry not in around]


def _mark_designation(root: Offering) -> None:
    category = root.view.name_of(root.primary)
    if not _holds_ships(root):
        root.entry.role = "marker" if category == "Faction" else "note"
        return
    root.entry.role = "designation"
    name = _tidied("", _AFTER_DESIGNATION.sub("", _BRACKETS.sub("", root.name).title()))
    root.entry.traits |= {"designation": name}
    _mark_within(root, "")


def _mark_within(holder: Offering, around: str) -> None:
    """`around` is the role of the accompaniment or replacement that it is in, if it is in one."""
    for group in (each for each in holder.everything if each.is_group):
        group.entry.role = _group_role(group, holder)
    for each in _inner(holder):
        entry, roles = each.entry, [group.entry.role for group in each.groups]
        aside = next((e for e in roles if e in ("accompaniment", "replacement")), around)
        if profile := _ship_profile(each):
            entry.role = "ship"
            _mark_card(each, holder, profile, is_aside=bool(aside))
        elif "wings" in roles or holder.entry.role == "token":
            entry.role = "token" if "wings" in roles else "wing"
        elif _holds_ships(each):
            entry.role = "ships" if any(map(_ship_profile, each.offers)) else "class"
        else:
            entry.role = "option" if holder.entry.role in ("ship", "option") else "note"
            if found := _STAT_CHANGE.fullmatch(each.name):
                entry.aliases = tuple(f"{found[1]} {word}" for word in _STAT_WORDS[found[2]])
        entry.key = slug(_BORROWED.sub("", entry.name)) if _BORROWED.search(entry.name) else ""
        _mark_within(each, aside)


def _group_role(group: Offering, holder: Offering) -> str:
    """What a group is for, by its name or, where that does not say, by what it holds."""
    words = group.name.lower().replace(" ", "")
    roles = [role for word, role in _GROUP_ROLES.items() if word in words]
    role = roles[-1] if roles else ""
    if not _holds_ships(group):
        budgets = (e for e in group.constraints if e.query.field.startswith("cost:"))
        has_tokens = any(each.offers for each in group.offers)
        if has_tokens and any(each.kind == "max" and each.value >= 0 for each in budgets):
            return "wings"
        return role if role in ("hardpoints", "upgrades", "wings") else ""
    if role in ("classes", "accompaniment", "replacement") or any(
        each.entry.role in ("accompaniment", "replacement") for each in group.groups
    ):
        return role
    is_first = holder.entry.role == "designation" and not group.groups and len(group.parts) == 1
    return "classes" if is_first else "accompaniment"


def _mark_card(ship: Offering, holder: Offering, profile: DataInfo, *, is_aside: bool) -> None:
    """The card is the counted entry, since that is what tells a Sentinel from a Teuton."""
    counted = holder if holder.entry.role == "ships" else ship
    own = _short(ship.name)
    name = _tidied("", _short(counted.name))
    is_borrowed = any(_BORROWED.search(each.name) for each in counted.lineage())
    if not is_borrowed and SequenceMatcher(None, name, own).ratio() > 0.8:
        name = own  # A slip of the keys, such as `Paraidgm`.
    above = counted.holder if counted is not ship and not is_aside else None
    if above and name == own and _BORROWED.search(above.name):
        name = _short(above.name)  # The Halberd's ships are entered as Kopis.
    if counted.holder and (variant := _VARIANT.search(counted.holder.name)):
        name += variant[0]
    cost = ship.cost + (counted.cost if counted is not ship else 0)
    counted.entry.aliases = (name,) if name != counted.name else ()
    counted.entry.traits |= {
        "name": name,
        "kind": profile.values["Designation"],
        "cost": cost,
        "is_model": True,
        "is_aside": is_aside or counted is ship,
    }


def _short(name: str) -> str:
    return _KIND_AT_END.sub("", _BRACKETS.sub("", name))
