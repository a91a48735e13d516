"""Turns the community's compiled data into one entry for each card, which any ship can hold.

The data's own limits pass illegal lists and cannot hold others, so none is kept for judging. Its
entries stay in the catalogue as libraries, each marked with its card, for `.ros` files.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.resources import files
from typing import Any

from fleetforge.errors import InputError
from fleetforge.files.text import slug
from fleetforge.files.words import counted, listed
from fleetforge.rosters.battlescribe.compiler import Compiled
from fleetforge.rosters.catalogue import view_of
from fleetforge.rosters.data import DataEntry, DataInfo, FactionData
from fleetforge.rosters.offerings import DECK, FactionView, Offering
from fleetforge.systems.star_wars.cards import (
    COMMANDER,
    SIZES,
    SOURCE,
    TITLE,
    StarWarsCard,
    dice_in,
    dice_words,
)
from fleetforge.systems.star_wars.fleet import GAME
from fleetforge.systems.star_wars.typed.names import with_short_names

_BASIS = "the community's BattleScribe data, under Rules Reference 1.5"
_CRAFT = re.compile(r"(.*?)\s*\((.*)\)")  # `Boba Fett (Slave I)`
_TOKENS = re.compile(r"(\d?)\s*([a-z]+)")  # `2 brace`, `brace, scatter`
_ZONE = " Shield Value"


@dataclass(slots=True)
class _Found:
    """One card, and each entry of the data that is it."""

    card: StarWarsCard
    entries: list[DataEntry] = field(default_factory=list)
    ships: list["_Found"] = field(default_factory=list)  # Those that offer it.


def adapt(data: Compiled) -> None:
    game, factions = data.game, data.factions
    facts = tomllib.loads(files(__package__).joinpath("facts.toml").read_text("utf-8"))
    by_id = {each.id: each for each in factions}
    fleets = {each.id: _faction(each, facts) for each in factions if not each.is_library}
    found = _merged(
        [(own.id, view_of(key, game, by_id)) for key, own in fleets.items()], facts["spellings"]
    )
    if not any(each.card.kind == "ship" for each in found):
        raise InputError("The data holds no ship of Star Wars: Armada.")
    names = _name(found)
    cards = with_short_names([_completed(each, len(fleets), facts) for each in found])
    entries = []
    for each, card, name in zip(found, cards, names, strict=True):
        entries.append(entry := card.entry(name))
        for source in each.entries:
            source.card = entry.id
    common = replace(game.common, id=f"{SOURCE}game", is_library=True, source_id="")
    sources = [
        replace(
            each,
            id=SOURCE + fleets[each.id].id,
            is_library=True,
            imports=(common.id,),
            root_imports=(common.id,),
        )
        for each in factions
        if each.id in fleets
    ]
    head = FactionData(
        source_id=game.common.source_id,
        source_name=game.common.source_name,
        revision=game.common.revision,
    )
    data.game = replace(
        GAME, costs=game.costs, common=head, source_ids=game.source_ids, basis=_BASIS
    )
    data.factions = [*fleets.values(), _library(entries), *sources, common]
    data.name, data.is_card = "star-wars-armada", lambda _: False
    kinds = Counter(each.role for each in entries)
    data.remark("Cards", listed(counted(count, kind) for kind, count in sorted(kinds.items())))


def _faction(data: FactionData, facts: dict[str, Any]) -> FactionData:
    stated = facts["factions"].get(data.source_name) or {"id": data.id, "name": data.name}
    aliases = (*stated.get("aliases", ()), data.name)
    return FactionData(
        stated["id"], stated["name"], aliases, imports=("cards",), root_imports=("cards",)
    )


def _library(entries: list[DataEntry]) -> FactionData:
    """What every faction offers: all cards, so that a list with another's is held, and judged."""
    upgrades = tuple(each for each in entries if each.role == "upgrade")
    group = DataEntry("upgrades", "Upgrades", "group", entries=upgrades)
    for each in entries:
        if each.role == "ship":
            each.entries = (DataEntry("bar", kind="group", link=group.id, role=DECK),)
    roots = tuple(each for each in entries if each.role != "upgrade")
    return FactionData("cards", "Cards", is_library=True, entries=roots, shared=(group,))


def _merged(views: list[tuple[str, FactionView]], spellings: dict[str, str]) -> list[_Found]:
    """Each card once. The data repeats in every faction's file the upgrades that they share."""
    found: dict[tuple[str, ...], _Found] = {}
    of_entry: dict[DataEntry, _Found] = {}
    for faction, view in views:
        for offering in _offerings(view):
            if offering.entry not in of_entry:
                if (card := _card(offering, spellings)) is None:
                    continue
                is_apart = card.kind in ("ship", "squadron") or card.name in _ONE_FOR_EACH_FACTION
                key = (card.name, card.type, card.craft, faction if is_apart else "")
                of_entry[offering.entry] = found.setdefault(key, _Found(card))
                each = found[key]
                each.entries.append(offering.entry)
                each.card = replace(
                    each.card,
                    factions=(*each.card.factions, faction) if card.kind != "objective" else (),
                    aliases=tuple(dict.fromkeys(each.card.aliases + card.aliases)),
                    is_unique=each.card.is_unique or card.is_unique,
                )
            if offering.holder and (ship := of_entry.get(offering.holder.entry)):
                of_entry[offering.entry].ships.append(ship)
    return list(found.values())


_ONE_FOR_EACH_FACTION = ("Ahsoka Tano",)  # Two different officers.


def _offerings(view: FactionView) -> Iterator[Offering]:
    """What the top entries are or offer, and then what no ship of this faction has a slot for."""
    for top in view.main_forces[0].offers:
        yield top
        yield from top.offers
    for each in view.faction.shared:
        yield from Offering(view, each).everything


def _profiles(offering: Offering) -> list[DataInfo]:
    infos = (offering.view.infos.get(each.link, each) for each in offering.infos)
    return [each for each in infos if each.kind == "profile"]


def _text(offering: Offering) -> str:
    values = _profiles(offering)[0].values
    is_model = "Hull" in values or "Hull Value" in values
    parts = []
    for name, value in values.items():
        text, is_ability = " ".join(value.split()), name.endswith("Ability")
        if text.strip("-") and (is_ability or not is_model):
            text = text if is_ability or name in text else f"{name}: {text}"
            parts.append(text if text[-1] in ".!" else f"{text}.")
    return " ".join(parts)


def _card(offering: Offering, spellings: dict[str, str]) -> StarWarsCard | None:
    """The card of an entry, by its profile. One without is a heading or a marker."""
    if offering.is_group or not (profiles := _profiles(offering)):
        return None
    written = offering.name.lstrip("• ")
    name = spellings.get(written, written)
    card = StarWarsCard(
        "",
        name,
        "upgrade",
        cost=int(offering.cost),
        aliases=(written,) * (written != name),
        is_unique=offering.name.startswith("•"),
        text=_text(offering),
    )
    values, label = profiles[0].values, profiles[0].type.lstrip("0123456789. ")
    if "Upgrade Bar" in values:
        return _ship(card, offering, spellings)
    if "Hull Value" in values:
        return _squadron(card, offering)
    if label.endswith(" Objective"):
        return replace(card, kind="objective", type=label.removesuffix(" Objective"))
    _, is_dual, pair = label.partition(" - ")  # `Dual Type Upgrade - Weapons Team & …`
    icons = tuple(pair.split(" & ")) if is_dual else (label,) * (label not in (COMMANDER, TITLE))
    return replace(
        card,
        type="Boarding Team" if is_dual else label,
        icons=icons,
        is_modification=any(each.name == "Modification" for each in offering.offers),
    )


def _ship(card: StarWarsCard, offering: Offering, spellings: dict[str, str]) -> StarWarsCard:
    profile, *chart = _profiles(offering)
    values = profile.values
    bar, traits = _items(values["Upgrade Bar"]), _items(values.get("Keywords", ""))
    if "Officer" in traits:  # The data has one ship's in each other's places.
        bar, traits = traits, bar
    categories = {offering.view.name_of(each).lower() for each in offering.categories}
    zones = [each.removesuffix(_ZONE) for each in values if each.endswith(_ZONE)]
    speed = _number(values, "Max Speed")
    clicks = [[joint.values.get(str(n + 1), "") for joint in chart[: n + 1]] for n in range(speed)]
    return replace(
        card,
        kind="ship",
        size=next((each for each in SIZES if f"{each} ship" in categories), ""),
        is_flotilla="flotilla" in categories,
        hull=_number(values, "Hull"),
        speed=speed,
        tokens=_tokens(values),
        anti_squadron=_dice(values, "Anti-Squadron Value"),
        battery=_dice(values, "Special Battery"),
        keywords=traits,
        command=_number(values, "Command"),
        squadron_value=_number(values, "Squadron"),
        engineering=_number(values, "Engineering"),
        zones=tuple(each.lower() for each in zones),
        shields=tuple(_number(values, each + _ZONE) for each in zones),
        batteries=tuple(_dice(values, f"{each} Firing Arc") for each in zones),
        yaws=tuple(" ".join(c if c.isdecimal() else "0" for c in column) for column in clicks),
        bar=tuple(spellings.get(each, each) for each in bar),
    )


def _squadron(card: StarWarsCard, offering: Offering) -> StarWarsCard:
    values, named = _profiles(offering)[0].values, _CRAFT.fullmatch(card.name)
    return replace(
        card,
        kind="squadron",
        type="Squadron",
        name=named[1] if named else card.name,
        aliases=(card.name,) if named else card.aliases,
        craft=named[2] if named else offering.holder.name if offering.holder else "",
        is_craft_unique=bool(named),
        hull=_number(values, "Hull Value"),
        speed=_number(values, "Speed"),
        tokens=_tokens(values),
        anti_squadron=_dice(values, "Anti-Squadron"),
        battery=_dice(values, "Battery"),
        keywords=_items(values.get("Keywords", "")),
    )


def _items(text: str) -> tuple[str, ...]:
    return tuple(" ".join(each.split()) for each in re.split("[.,]", text) if each.strip())


def _number(values: dict[str, str], name: str) -> int:
    text = values.get(name, "").strip()
    return int(text) if text.isdecimal() and len(text) < 4 else 0


def _dice(values: dict[str, str], name: str) -> str:
    return dice_words(dice_in(values.get(name, "")))


def _tokens(values: dict[str, str]) -> tuple[str, ...]:
    found = _TOKENS.findall(values.get("Defense Tokens", "").lower())
    return tuple(token for count, token in found for _ in range(int(count or 1)))


def _name(found: list[_Found]) -> list[str]:
    """Gives each card its id, and returns the names that lists show.

    Namesakes are told apart by their type, and those of one type by their craft or faction.
    """
    namesakes = defaultdict(list)
    for each in found:
        namesakes[slug(each.card.name)].append(each.card)
    names = []
    for each in found:
        card, key = each.card, slug(each.card.name)
        kinds = Counter(other.type or other.kind for other in namesakes[key])
        marks = [card.type or card.kind] * (len(kinds) > 1)
        is_twin = kinds[card.type or card.kind] > 1
        if is_twin:
            marks = [card.craft] if card.craft else [*marks, *card.factions]
        each.card = replace(card, id=slug(" ".join((key, *marks))))
        names.append(f"{card.name} ({card.craft})" if is_twin and card.craft else card.name)
    return names


def _completed(found: _Found, factions: int, facts: dict[str, Any]) -> StarWarsCard:
    """The card with what needs the other cards' ids, and with our own table's facts."""
    card = found.card
    own = facts["cards"].get(card.id, {}).items()
    stated: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in own}
    earlier = [each for each in facts["earlier_costs"].get(card.id, ()) if each != card.cost]
    card = replace(
        card,
        factions=card.factions if len(card.factions) < factions or factions == 1 else (),
        title_of=tuple(each.card.id for each in found.ships) if card.type == TITLE else (),
        earlier_costs=tuple(earlier),
    )
    card = replace(card, **stated)
    if card.kind == "ship":
        card = replace(
            card, type="Flotilla" if card.is_flotilla else f"{card.size} ship".strip().capitalize()
        )
    return card
