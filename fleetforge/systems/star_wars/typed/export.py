"""A fleet in the layout of Ryan Kingston's builder and Star Forge, which both import it."""

from collections.abc import Iterator

from fleetforge.core.system import Export
from fleetforge.files.text import printable
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.typed.exact import id_text, nickname_text
from fleetforge.rosters.typed.writing import Block, roster_markdown
from fleetforge.systems.star_wars.cards import COMMANDER, OBJECTIVE_TYPES, cards_of

_FACTIONS = {
    "empire": ("Imperial", "{IMP}"),
    "rebel": ("Rebel", "{REB}"),
    "republic": ("Republic", "{GAR}"),
    "separatist": ("Separatist", "{CIS}"),
}

EXPORTS = (
    Export("text", "Text for other builders", ".txt", lambda report: _Writer(report).text()),
    Export("markdown", "Markdown", ".md", lambda report: _Writer(report).markdown()),
)


class _Writer:
    def __init__(self, report: RosterReport) -> None:
        self._report, self._cards = report, cards_of(report.catalogue)
        self._faction = report.tree.main.faction

    def text(self) -> str:
        report, units = self._report, self._report.tree.units
        squadrons = [each for each in units if self._kind(each) == "squadron"]
        blocks = [list(self._header()), list(self._objectives())]
        for line, ship in self._ships():
            upgrades = (f"• {self._line(each)}" for each in ship.children)
            blocks.append([line, *upgrades, f"= {ship.points // ship.number} Points"])
        spent = sum(each.points for each in squadrons)
        blocks.append(
            ["Squadrons:", *(f"• {self._line(e)}" for e in squadrons), f"= {spent} Points"]
        )
        mode = report.tree.mode
        limit = "" if mode and mode.mfv == report.mfv else f"/{report.mfv}"
        blocks.append([f"Total Points: {report.points}{limit}"])
        return "\n\n".join("\n".join(each) for each in blocks) + "\n"

    def markdown(self) -> str:
        units, blocks = self._report.tree.units, list[Block]()
        for line, ship in self._ships():
            blocks.append([(0, line), *((1, self._line(e)) for e in ship.children)])
        for kind, write in (("squadron", self._line), ("objective", self._named)):
            if lines := [(1, write(each)) for each in units if self._kind(each) == kind]:
                blocks.append([(0, f"{kind.title()}s:"), *lines])
        return roster_markdown(self._report, blocks)

    def _ships(self) -> Iterator[tuple[str, Node]]:
        """Each ship's line. Builders have no count for ships, so like ones are repeated."""
        for ship in (each for each in self._report.tree.units if self._kind(each) == "ship"):
            for copy in range(ship.number):
                nickname = "" if copy else _nickname(ship)
                yield f"{self._name(ship)}{nickname} ({ship.cost // ship.number})", ship

    def _kind(self, node: Node) -> str:
        card = self._cards.get(node.offering.card)
        return card.kind if card else "ship" if node.children else "squadron"

    def _header(self) -> Iterator[str]:
        fleet, tree = self._report.fleet, self._report.tree
        yield f"Name: {printable(fleet.name)}".rstrip()
        if fleet.player:
            yield f"Author: {printable(fleet.player)}"
        named = _FACTIONS.get(self._faction, (tree.main.offering.view.name,))[0]
        yield f"Faction: {named}".rstrip()
        if tree.mode and tree.mode is not tree.catalogue.mode(None):
            yield f"Gamemode: {tree.mode.name}"
        cards = (self._cards.get(each.offering.card) for each in tree.nodes)
        first = next((each.name for each in cards if each and each.type == COMMANDER), "")
        yield f"Commander: {first}".rstrip()

    def _objectives(self) -> Iterator[str]:
        chosen = [each for each in self._report.tree.units if self._kind(each) == "objective"]
        types = [self._cards[each.offering.card].type for each in chosen]
        for kind in dict.fromkeys((*OBJECTIVE_TYPES, *types)):
            label = kind if kind in OBJECTIVE_TYPES else "Objective"
            names = [self._named(e) for e, its in zip(chosen, types, strict=True) if its == kind]
            yield from (f"{label}: {each}".rstrip() for each in names or [""])

    def _line(self, node: Node) -> str:
        cost = node.cost // (node.parent.number if node.parent else 1)
        return f"{self._named(node)} ({cost})"

    def _named(self, node: Node) -> str:
        return f"{int(node.each)} x " * (node.each > 1) + self._name(node) + _nickname(node)

    def _name(self, node: Node) -> str:
        """Its name as lists show it, with a tag if it is another faction's."""
        if (card := self._cards.get(node.offering.card)) is None:
            return f"{{{id_text(node.offering.key)}}}"
        name = self._report.catalogue.index[card.id].name.replace('"', "")
        if card.suits(self._faction) or card.factions[0] not in _FACTIONS:
            return name
        return f"{name} {_FACTIONS[card.factions[0]][1]}"


def _nickname(node: Node) -> str:
    return f" {nickname_text(node.pick.name)}" if node.pick and node.pick.name else ""
