"""A stat card on screen."""

from typing import Any

from textual.widgets import Static

from fleetforge.catalogue.cards import Card
from fleetforge.formats.terminal_card import TerminalCard


class StatCard(Static):
    """As high as its card; put it in a VerticalScroll where room is short."""

    def show(self, card: Card | None, **details: Any) -> None:
        """`details` are those of TerminalCard."""
        self.update(TerminalCard(card, **details) if card else "")
