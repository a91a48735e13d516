"""A ship's rows: its commander, its title, and its upgrade bar slot by slot."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar, NamedTuple

from fleetforge.core.findings import ListPath
from fleetforge.core.outline import OutlineRow
from fleetforge.files.text import slug
from fleetforge.rosters.layout import Layout
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.tree import Tree
from fleetforge.systems.star_wars.cards import COMMANDER, TITLE, cards_of
from fleetforge.systems.star_wars.fleet import ArmadaFleet, FittedShip, Slot


class BarRow(NamedTuple):
    """A row under a ship. An empty slot's path ends in its name, since it has no pick."""

    path: ListPath
    icon: str  # Or `Commander` or `Title`; empty for a card that has no slot.
    node: Node | None = None
    note: str = ""
    shared_with: Node | None = None  # A boarding team, which has its row at its first slot.


class ArmadaLayout(Layout):
    TITLES: ClassVar[Mapping[str, str]] = {}
    REFUSALS: ClassVar[Mapping[str, str]] = {
        "faction.card": "another faction's",
        "commander.duplicate": "has a commander",
        "commander.flotilla": "not on a flotilla",
        "squadrons.points": "over squadron points",
        "squadrons.aces": "too many aces",
        "flotillas.limit": "too many flotillas",
        "unique.name": "unique: in the fleet",
        "objectives.choice": "{fault}",
        "upgrade.slot": "no free slot",
        "upgrade.duplicate": "already aboard",
        "upgrade.modification": "{fault}",
        "upgrade.title": "{fault}",
        "upgrade.restriction": "{demand}",
        "event.banned": "banned",
    }

    def dress_row(self, tree: Tree, node: Node, row: OutlineRow) -> OutlineRow:
        fleet = ArmadaFleet(tree)
        if (ship := fleet.ship_at(node.path)) is None or ship.node is not node:
            is_objective = node.offering.role == "objective"
            return replace(row, kind=f"{row.kind} objective") if is_objective else row
        rows = tuple(map(_outline_row, bar_rows(fleet, ship)))
        return replace(row, details=(), is_flagship=bool(ship.of_type(COMMANDER)), rows=rows)


def bar_rows(fleet: ArmadaFleet, ship: FittedShip) -> Iterator[BarRow]:
    """Every card of a ship once, and every place where it could have one more."""
    shown: set[Node] = set()
    numbers: Counter[str] = Counter()
    for icon, granted_by, holds in (*_without_icons(fleet, ship), *ship.slots()):
        numbers[icon] += 1
        note = granted_by.name if granted_by else ""
        place = (*ship.node.path, f"{icon} {numbers[icon]}")
        if holds is None:
            yield BarRow(place, icon, note=note)
        elif holds.node in shown:
            yield BarRow(place, icon, None, "taken", holds.node)
        else:
            shown.add(holds.node)
            yield BarRow(holds.node.path, icon, holds.node, note)
    yield from (BarRow(each.path, "", each) for each in ship.node.children if each not in shown)


def _without_icons(fleet: ArmadaFleet, ship: FittedShip) -> Iterator[Slot]:
    """A commander's place is shown until the fleet has one, and a title's if any would fit."""
    titles = (each for each in cards_of(fleet.tree.catalogue).values() if each.type == TITLE)
    is_wanted = {
        COMMANDER: not (fleet.commanders or ship.card.is_flotilla),
        TITLE: any(each.suits(fleet.faction) and each.is_made_for(ship.card) for each in titles),
    }
    for card_type, is_open in is_wanted.items():
        held = [Slot(card_type, holds=each) for each in ship.of_type(card_type)]
        yield from held or [Slot(card_type)] * is_open


def _outline_row(row: BarRow) -> OutlineRow:
    if (node := row.node) is None:
        label = f"{'●' if row.shared_with else '○'} {row.icon}"
        return OutlineRow(row.path, f"{label} ({row.note})" if row.note else label, 0)
    kind = "unknown card" if node.is_unknown else str(node.offering.traits.get("kind", ""))
    name = node.offering.name
    has_namesakes = node.offering.card not in ("", slug(name))
    note = row.note and f"from {row.note}" if row.icon or node.is_unknown else "no slot"
    return OutlineRow(
        row.path,
        name,
        node.points,
        node.number,
        node.offering.card or None,
        ", ".join(filter(None, (kind, note))),
        is_unknown=node.is_unknown,
        words=f"{name} ({kind.lower()})" if has_namesakes else name,
    )
