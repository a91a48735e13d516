"""Every faction with its cards under it, ticked where they are from print."""

from functools import partial
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text
from textual.widgets.option_list import Option

from fleetforge.core.figures import WORDS, Figures
from fleetforge.systems.firestorm15.building.card_sheets import card_sheet
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.tui.common.card_sheet import SheetView
from fleetforge.tui.common.look import ACCENT, GOOD, QUIET, fitted, line
from fleetforge.tui.common.rows import Drawn, Rows
from fleetforge.tui.firestorm15.editor.faction_form import faction_text


class ListedCard(NamedTuple):
    """A card, or a faction itself."""

    faction: str
    card: str | None = None

    def is_printed(self, catalogue: FleetCatalogue) -> bool:
        faction = catalogue.factions[self.faction]
        if self.card is None:
            return catalogue.percentages_of(faction) is Figures.PRINTED
        return catalogue.figures_of(faction.cards[self.card]) is Figures.PRINTED

    def label(self, catalogue: FleetCatalogue, width: int) -> Text:
        faction = catalogue.factions[self.faction]
        tick = line(" ✓" if self.is_printed(catalogue) else "  ", GOOD)
        if self.card is None:
            return fitted(line(faction.name, f"bold {ACCENT}"), width, tick)
        card = faction.cards[self.card]
        name = Text.assemble(" ", line(card.name), " ", line(card.type_label, QUIET))
        return fitted(name, width, Text.assemble(str(card.cost), tick))

    def in_full(self, catalogue: FleetCatalogue) -> RenderableType:
        faction = catalogue.factions[self.faction]
        if self.card is None:
            return faction_text(catalogue, faction)
        card = faction.cards[self.card]
        return SheetView(card_sheet(card, figures=WORDS[catalogue.figures_of(card)]))


class CardList(Rows):
    BORDER_TITLE = "Cards"
    spots: tuple[ListedCard, ...] = ()

    @property
    def spot(self) -> ListedCard | None:
        return None if self.highlighted is None else self.spots[self.highlighted]

    def show(self, catalogue: FleetCatalogue, spot: ListedCard | None) -> None:
        """With the cursor on `spot`; else where it was, or as near as is left."""
        spot, near = spot or self.spot, self.highlighted or 0
        factions = catalogue.factions.values()
        self.spots = tuple(
            ListedCard(each.id, card) for each in factions for card in (None, *each.cards)
        )
        at = self.spots.index(spot) if spot in self.spots else min(near, len(self.spots) - 1)
        rows = (Option(Drawn(partial(each.label, catalogue), 1)) for each in self.spots)
        self.refill(rows, at if self.spots else None)
