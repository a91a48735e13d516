"""A faction around its cards: statistics from the data; names, allies and percentages of ours."""

import math
import re
from collections.abc import Collection, Iterable, Sequence

from fleetforge.files.text import slug
from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import IndexedXml, name_of
from fleetforge.systems.firestorm15.catalogue.battlescribe.options import distinct
from fleetforge.systems.firestorm15.catalogue.battlescribe.report import ImportReport, Topic
from fleetforge.systems.firestorm15.catalogue.battlescribe.vocabulary import squashed
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.designations import Designation, Size
from fleetforge.systems.firestorm15.catalogue.factions import Allies, Faction

_ALIASES = {
    "aquan": ("Aquan Prime", "Aquans"),
    "terran": ("Terran Alliance", "Terrans"),
    "sorylian": ("Sorylian Collective", "Sorylians"),
    "dindrenzi": ("Dindrenzi Federation",),
    "directorate": ("The Directorate",),
    "relthoza": ("The Relthoza", "Relthozans"),
    "corsair": ("Corsairs",),
    "hawker": ("Hawker Industries",),
    "kedorian": ("Kedorians",),
    "rense-system-navy": ("RSN",),
    "tarakian": ("Tarakians",),
    "xelocian": ("Xelocians",),
}
# The data limits allies to a quarter of a fleet, but does not say who they are.
_ALLIES_PERCENT = 25
_ALLIANCES = (
    "aquan terran sorylian hawker ryushi tarakian terquai veydreth xelocian",
    "dindrenzi directorate relthoza bakash kedorian rense-system-navy works-raptor",
)
_PERCENTAGES = {
    Designation.LEVIATHAN: 50,
    Designation.DREADNOUGHT: 45,
    Designation.BATTLESHIP: 40,
    Designation.CARRIER: 30,
    Designation.SPACE_STATION: 35,
    Designation.CRUISER: 50,
    Designation.DESTROYER: 30,
    Designation.GUNSHIP: 30,
    Designation.SATELLITE: 15,
    Designation.FRIGATE: 35,
    Designation.CORVETTE: 20,
    Designation.ESCORT: 10,
    Designation.WEAPON_PLATFORM: 15,
    Designation.TRANSPORT: 15,
    Designation.CIVILIAN: 10,
}
_USUAL_MFV = 800
_ROOM_TO_CHOOSE = 130  # The percentages of a faction's own designations add up to at least this.
_STATISTICS = {"Fleet Tactics Bonus": 0, "Command Distance": 6}  # With what stands in for each.


def faction_name(document: IndexedXml) -> str:
    name = re.sub(r"\s*\b(Invasion\s+)?Fleet$", "", name_of(document.root), flags=re.IGNORECASE)
    return name[:100] or "Unnamed"


def faction_of(document: IndexedXml, cards: Sequence[Card], report: ImportReport) -> Faction:
    name = faction_name(document)
    faction_id, percentages = slug(name), _percentages(cards)
    card_ids = distinct(f"{faction_id[:30]}-{slug(card.name)}" for card in cards)
    own = {card.designation for card in cards}
    shares = [f"{key} {percent}%" for key, percent in percentages.items() if key in own]
    report.add(Topic.PERCENTAGES, name, ", ".join(shares))
    tactics_bonus, command_distance = (_statistic(document, each, report) for each in _STATISTICS)
    return Faction(
        id=faction_id,
        name=name,
        aliases=(*_ALIASES.get(faction_id, ()), f"{name} Fleet"),
        tactics_bonus=tactics_bonus,
        command_distance=command_distance,
        max_percent=percentages,
        cards=dict(zip(card_ids, cards, strict=True)),
    )


def with_allies(faction: Faction, present: Collection[str], report: ImportReport) -> Faction:
    alliance = next((each.split() for each in _ALLIANCES if _is_of(faction.id, each.split())), [])
    others = [each for each in present if each != faction.id]
    allies = tuple(each for member in alliance for each in others if _is_of(each, [member]))
    if not allies:
        return faction
    report.add(Topic.ALLIES, faction.name, f"up to {_ALLIES_PERCENT}% from {listed(allies)}")
    return faction.but(allies=Allies(factions=allies, percent=_ALLIES_PERCENT))


def _is_of(faction_id: str, members: Iterable[str]) -> bool:
    """However its file spells it: Ba'Kash or Ba Kash, Hawker or Hawker Industries."""
    return squashed(faction_id).removeprefix("the").startswith(tuple(map(squashed, members)))


def _statistic(document: IndexedXml, label: str, report: ImportReport) -> int:
    text = " ".join(each.findtext("description", "") for each in document.root.iter("rule"))
    if found := re.search(rf"{label}\s*:\s*\+?(\d\d?)\b", text, re.IGNORECASE):
        return int(found[1])
    report.add(Topic.FACTION_VALUE, faction_name(document), f"{label} {_STATISTICS[label]}")
    return _STATISTICS[label]


def _percentages(cards: Sequence[Card]) -> dict[Designation, int]:
    """Raised from the usual ones until every card can be fielded, and a whole list filled."""
    shares: dict[Designation, float] = dict(_PERCENTAGES)
    for card in cards:
        squadron = card.squadron.min * card.cost
        shares[card.designation] = max(shares[card.designation], 100 * squadron / _USUAL_MFV)
    own = {card.designation for card in cards if not card.is_escort}
    if len(small := {c.designation for c in cards if c.model_size is Size.SMALL} & own) == 1:
        only = small.pop()
        shares[only] = max(shares[only], _PERCENTAGES[Designation.FRIGATE])
    scale = max(1, _ROOM_TO_CHOOSE / sum(shares[each] for each in own)) if own else 1
    return {
        key: min(100, 5 * math.ceil(share * (scale if key in own else 1) / 5))
        for key, share in shares.items()
    }
