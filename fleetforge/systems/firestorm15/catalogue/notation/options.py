"""Options in words: a line `Hardpoints (pick 2):`, then `Extra Shield: 15 pts, Sh +1` and so on."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from fleetforge.files.text import slug
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Option, OptionGroup
from fleetforge.systems.firestorm15.catalogue.notation import items
from fleetforge.systems.firestorm15.catalogue.notation.items import Data
from fleetforge.systems.firestorm15.catalogue.notation.values import (
    is_nothing,
    key_of,
    plain,
    quoted,
    read_number,
)
from fleetforge.systems.firestorm15.catalogue.notation.weapons import (
    read_change,
    read_mar,
    read_weapon,
    write_change,
    write_mar,
    write_weapon,
)

OPTION_EXAMPLE = "Extra Shield: 15 pts, Sh +1"

STAT_NAMES = {
    "dr": ("Damage Rating",),
    "cr": ("Critical Rating",),
    "mv": ("Move", "Movement", "Speed"),
    "hp": ("Hull Points", "Hull"),
    "cp": ("Crew Points", "Crew"),
    "ap": ("Assault Points", "Assault"),
    "pd": ("Point Defence", "Point Defense"),
    "mn": ("Mines", "Mine"),
    "shield": ("Shield", "Shields", "Shield Rating"),
    "wings": ("Wing", "Wing Capacity", "WC"),
    "turn_limit": ("Turn Limit", "Turn"),
}
"""What people write for each stat, besides its label."""

_STATS = {
    key_of(name): stat for stat, names in STAT_NAMES.items() for name in (STAT_LABELS[stat], *names)
}
_COST = r"([+−–-]?\d{1,9}|free)(?: ?(?:pts?|points?)\b\.?)"
_PRICED = (
    re.compile(rf"(.{{1,200}}?)[:,]? {_COST}[,:]?(.*)", re.IGNORECASE),
    re.compile(rf"(.{{1,200}}?): ?{_COST}?(?:[,:]|$)(.*)", re.IGNORECASE),
    re.compile(rf"(.{{1,200}}?),? {_COST}?(?:[,:]|$)(.*)", re.IGNORECASE),
)
_GROUP = re.compile(
    r"(.{1,200}?)(?: ?\((?:(?:pick|choose|up to) (\d{1,9}))?(?:,? ?within (.+))?\))?", re.IGNORECASE
)


def read_option(text: str) -> Option:
    return items.read_item(text, Option, _option_words)


def _option_words(words: str) -> Data:
    found = next((each for form in _PRICED if (each := form.fullmatch(words))), None)
    if found is None:
        raise ValueError(
            f"{quoted(words)} has no cost; write an option as {OPTION_EXAMPLE}, "
            "and end a group's name with a colon."
        )
    name, cost, effects = found.groups()
    if re.search(r"\((?:pick|choose|up to) \d+\):", name, re.IGNORECASE):
        raise ValueError(f"{quoted(words)}: a group's name needs a line of its own.")
    option: Data = {"id": slug(name), "name": name}
    option["cost"] = 0 if plain(cost) == "free" else read_number(cost)
    for key, value in items.read_each(items.split(effects, ","), _effect):
        if key == "stats":
            option[key] = option.get(key, {}) | value
        else:
            option[key] = [*option.get(key, ()), *value] if isinstance(value, list) else value
    return option


def _effect(text: str) -> tuple[str, Any]:
    word, _, rest = text.partition(" ")
    match plain(word), plain(rest):
        case "max", _:
            return "max", read_number(rest)
        case "id", _:
            return "id", rest.strip()
        case "alias", _:
            return "aliases", items.read_names(rest)
        case "rule", _:
            return "other_rules", items.read_names(rest)
        case "weapon", _:
            return "weapons", [read_weapon(rest)]
        case ("cloak", "") | ("no", "cloak"):
            return "cloak", not rest
        case "change", what if what.startswith("weapon "):
            return "changes_weapons", [read_change(rest.strip().partition(" ")[2])]
        case "no", lost if not re.match(r"fsd\b", lost):
            return _loss(rest.strip())
    change = _stat_change(plain(text))
    return ("stats", change) if change else ("mars", [read_mar(text)])


def _loss(text: str) -> tuple[str, Any]:
    word, _, rest = text.partition(" ")
    if plain(word) == "weapon":
        return "removes_weapons", [read_number(rest)]
    if plain(word) == "rule":
        return "removes_other_rules", items.read_names(rest)
    return "removes_mars", [read_mar(text)]


def _stat_change(text: str) -> dict[str, int] | None:
    """`Sh +1` or `+2" Mv`."""
    amount = re.search(r"[+-] ?\d{1,9}", text)
    stat = _STATS.get(key_of(text.replace(amount[0], ""))) if amount else None
    return {stat: read_number(amount[0])} if amount and stat else None


def write_option(option: Option) -> str:
    # What needs braces of its own is left to the option's tail.
    effects = [each for each in _effects(option) if "{" not in each]
    words = ", ".join([f"{option.name}: {option.cost} pts", *effects])
    return items.write_item(option, words, read_line)


def _effects(option: Option) -> Iterator[str]:
    if option.max != 1:
        yield f"max {option.max}"
    for stat, label in STAT_LABELS.items():
        if change := getattr(option.stats, stat, 0):
            yield f"{label} {change:+}"
    if option.cloak is not None:
        yield "cloak" if option.cloak else "no cloak"
    yield from map(write_mar, option.mars)
    yield from (f"no {write_mar(each)}" for each in option.removes_mars)
    yield from (f"weapon {write_weapon(each)}" for each in option.weapons)
    yield from (f"no weapon {row}" for row in option.removes_weapons)
    yield from (f"change weapon {write_change(each)}" for each in option.changes_weapons)
    yield from (f"rule {items.write_names([each])}" for each in option.other_rules)
    yield from (f"no rule {items.write_names([each])}" for each in option.removes_other_rules)
    yield from (f"alias {items.write_names([each])}" for each in option.aliases)
    if option.id != slug(option.name):
        yield f"id {option.id}"


def read_group(text: str) -> OptionGroup:
    return items.read_item(text, OptionGroup, _group_words)


def _group_words(words: str) -> Data:
    found = _GROUP.fullmatch(words)
    if found is None:
        raise ValueError(f"{quoted(words)} is too long for the name of a group.")
    return {"name": found[1], "pick": int(found[2]) if found[2] else None, "within": found[3]}


def write_group(group: OptionGroup) -> str:
    terms = (
        f"pick {group.pick}" if group.pick is not None else "",
        f"within {group.within}" if group.within else "",
    )
    words = f"{group.name} ({', '.join(filter(None, terms))})" if any(terms) else group.name
    return items.write_item(group.but(options=()), words, read_group) + ":"


def read_line(text: str) -> Option | OptionGroup:
    return read_group(text[:-1].rstrip()) if text.endswith(":") else read_option(text)


def read_options(text: str) -> list[OptionGroup]:
    """Options before the first group's line form a group without a limit."""
    groups: list[OptionGroup] = []
    lines = [each for each in items.split(text, items.LINES) if not is_nothing(each)]
    for each in items.read_each(lines, read_line):
        if isinstance(each, OptionGroup):
            groups.append(each)
        else:
            last = groups.pop() if groups else OptionGroup(name="Options")
            groups.append(last.but(options=(*last.options, each)))
    return groups


def write_options(groups: Iterable[OptionGroup]) -> str:
    return "\n".join(
        line for group in groups for line in (write_group(group), *map(write_option, group.options))
    )
