"""A roster seen as ships with their upgrade bars, squadrons and objectives, under its limits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fleetforge.core.findings import ListPath
from fleetforge.core.outline import Gauge
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import GameData, GameMode
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.roster import Roster
from fleetforge.rosters.tree import Tree
from fleetforge.systems.star_wars.cards import COMMANDER, OBJECTIVE_TYPES, StarWarsCard, cards_of

UNSET = -1

GAME = GameData(
    "Star Wars: Armada",
    unit="unit",
    model="unit",
    figures={
        "squadron_points": UNSET,  # If unset, the percentage; if that is too, a third.
        "squadron_percent": UNSET,
        "aces": UNSET,  # If unset, one for each `points_per_ace`.
        "points_per_ace": 100,
        "flotillas": UNSET,
        "require_objectives": 1,  # With 0, a wrong choice is only a warning.
        "least_limit": UNSET,  # These two bound the game type's usual points limits.
        "most_limit": UNSET,
    },
    modes=(
        GameMode("casual", "Casual", 400, {"require_objectives": 0}),
        GameMode(
            "tournament", "Tournament", 400, {"flotillas": 2, "least_limit": 400, "most_limit": 400}
        ),
        GameMode(
            "task-force", "Task Force", 200, {"flotillas": 1, "least_limit": 200, "most_limit": 200}
        ),
        GameMode(
            "sector-fleet",
            "Sector Fleet",
            800,
            {"flotillas": 3, "squadron_percent": 25, "least_limit": 600, "most_limit": 1200},
        ),
    ),
)


class Taken(NamedTuple):
    """A card of the list."""

    node: Node
    card: StarWarsCard

    @property
    def name(self) -> str:
        return self.node.offering.name

    @property
    def copies(self) -> int:
        """How many each of its ships has."""
        return -(-self.node.number // self.node.parent.number) if self.node.parent else 1


class Slot(NamedTuple):
    """One icon of an upgrade bar."""

    icon: str
    granted_by: Taken | None = None
    holds: Taken | None = None


@dataclass(frozen=True, slots=True)
class FittedShip:
    node: Node
    card: StarWarsCard
    upgrades: list[Taken]

    def of_type(self, card_type: str) -> list[Taken]:
        return [each for each in self.upgrades if each.card.type == card_type]

    @property
    def icons(self) -> list[str]:
        """Its upgrade bar, with the icons that its cards grant."""
        return [*self.card.bar, *(icon for each in self.upgrades for icon in each.card.grants)]

    def slots(self) -> list[Slot]:
        """Its upgrade bar, each slot with the first card that needs it and has no other."""
        slots = [Slot(icon) for icon in self.card.bar]
        slots += [Slot(icon, each) for each in self.upgrades for icon in each.card.grants]
        for each in self.upgrades:
            for icon in each.card.icons * min(each.copies, len(slots)):
                free = (n for n, slot in enumerate(slots) if slot.icon == icon and not slot.holds)
                if (place := next(free, None)) is not None:
                    slots[place] = slots[place]._replace(holds=each)
        return slots


class ArmadaFleet:
    """Cards that the catalogue lacks are left out: `card.unknown` reports those."""

    def __init__(self, tree: Tree) -> None:
        self.tree, cards = tree, cards_of(tree.catalogue)
        self.faction = tree.main.faction

        def known(nodes: list[Node]) -> list[Taken]:
            return [Taken(e, cards[e.offering.card]) for e in nodes if e.offering.card in cards]

        self.cards, units = known(tree.nodes), known(tree.units)
        self.ships = [FittedShip(n, c, known(n.children)) for n, c in units if c.kind == "ship"]
        self.squadrons = [each for each in units if each.card.kind == "squadron"]
        self.objectives = [each for each in units if each.card.kind == "objective"]
        self.commanders = [each for each in self.cards if each.card.type == COMMANDER]
        self.aces = [each for each in self.squadrons if each.card.is_ace]
        self.flotillas = [each for each in units if each.card.is_flotilla]

    def ship_at(self, path: ListPath) -> FittedShip | None:
        """The ship whose row a path leads to, or under."""
        return next((e for e in self.ships if path[: len(e.node.path)] == e.node.path), None)

    def figure(self, name: str) -> int | None:
        """A figure of the game type, or the event's in its place. None if it is unset."""
        value = self.tree.figures.get(name, GAME.figures[name])
        return int(value) if value >= 0 else None

    def gauges(self) -> Iterator[Gauge]:
        """All but the points. The bid decides who chooses the first player."""
        yield from self.caps()
        least = len(OBJECTIVE_TYPES) if self.figure("require_objectives") != 0 else None
        yield Gauge("objectives", "Objectives", number_of(self.objectives), least, least)
        if self.tree.mfv is not None:
            yield Gauge("bid", "Bid", max(0, self.tree.mfv - self.tree.points), is_points=True)

    def caps(self) -> Iterator[Gauge]:
        """Squadrons' points, aces and flotillas, in that order."""
        limit, percent = self.tree.mfv, self.figure("squadron_percent")
        points, aces = self.figure("squadron_points"), self.figure("aces")
        if points is None and limit is not None:
            points = -(-limit // 3) if percent is None else limit * percent // 100
        if aces is None and limit is not None and (each_ace := self.figure("points_per_ace")):
            aces = limit // each_ace
        spent = sum(each.node.cost for each in self.squadrons)
        yield Gauge("squadrons", "Squadrons", spent, points, is_points=True)
        yield Gauge("aces", "Aces", number_of(self.aces), aces)
        yield Gauge("flotillas", "Flotillas", number_of(self.flotillas), self.figure("flotillas"))


def with_faction(roster: Roster, catalogue: RosterCatalogue) -> Roster:
    """The roster. If it names no faction, it has that of its first card that has only one."""
    if roster.faction:
        return roster
    for pick in roster.picks:
        found = {catalogue.cards[each.id].faction for each in catalogue.indexed_as(pick.card)}
        if len(found) == 1 and (faction := found.pop()):
            return roster.but(faction=faction)
    return roster


def number_of(cards: list[Taken]) -> int:
    return sum(each.node.number for each in cards)
