"""A squadron's every attack against a card, with the reasons behind the one selected."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import DataTable, Footer, Static

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.advice.odds import sides as sides
from fleetforge.systems.firestorm15.advice.odds.attacks import Conditions, Odds
from fleetforge.systems.firestorm15.advice.odds.matchup import Matchup, figures_behind
from fleetforge.systems.firestorm15.advice.odds.table import HEADINGS, cells
from fleetforge.systems.firestorm15.building.card_sheets import card_sheet
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.engine.core.pieces import Piece
from fleetforge.systems.firestorm15.engine.core.profiles import SECTORS
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.tui.common.card_sheet import SheetView
from fleetforge.tui.common.dialogs import Choose
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import ACCENT, QUIET, WARN, plain
from fleetforge.tui.firestorm15.odds.bars import chance_bars

_MOST_DAMAGE = 5


class OddsScreen(ModalScreen[None]):
    """Opens on the squadron with this index, or the first. It changes nothing."""

    HELP = (
        "Exact chances, not a sample. Each row is the best linked attack with the target in that "
        'arc and band. "Critical" is one or more; "2 or more" is part of it.'
    )
    DEFAULT_CSS = """
    OddsScreen {
        background: $background;
        #sides { height: auto; padding: 0 1; }
        DataTable { height: 3fr; }
        Horizontal { height: 2fr; max-height: 16; }
        #why { width: 1fr; padding: 0 1; }
        #boarding { width: 35; height: 100%; padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close", "close"),
        Binding("a,right", "attacker(1)", "attacker", tooltip="Next attacker", priority=True),
        Binding("left", "attacker(-1)", show=False, tooltip="Previous attacker", priority=True),
        Binding("t", "target", "target", tooltip="Choose the target's card"),
        Binding("m", "mates", "mates", tooltip="How many of its squadron add their PD"),
        Binding("d", "damage", "damage", tooltip="Hull Points that each attacker has lost"),
        Binding("c", "cloak", "cloak", tooltip="The target's cloak is on"),
        Binding("i", "impede", "impeded", tooltip="Sight is Impeded"),
        Binding("h", "halve", "half", tooltip="The arc is Limited, or sight Partially Blocked"),
        Binding("f", "facing", show=False, tooltip="The target's arc that the attackers are in"),
    ]

    def __init__(self, report: FleetReport, squadron: int | None = None) -> None:
        super().__init__()
        self.report = report
        offered = list(_attackers(report))
        if not offered:
            raise InputError("Add a squadron first: odds are worked out for its attacks.")
        self.attackers = [(label, pieces) for _, label, pieces in offered]
        self.at = next((n for n, each in enumerate(offered) if each[0] == squadron), 0)
        self.target = _likely_target(report)
        self.conditions = Conditions()
        self.mates = self.damage = 0
        self.cloaked = False
        self.reasons: list[Text] = []

    def compose(self) -> ComposeResult:
        yield Static(id="sides")
        yield DataTable[Text](cursor_type="row", classes="pane")
        with Horizontal():
            yield VerticalScroll(Static(), id="why", classes="pane")
            yield Static(id="boarding", classes="pane")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.query_one(DataTable).add_columns(*_aligned(HEADINGS))
        self.query_one("#why").border_title = "Why"
        self.query_one("#boarding").border_title = "Boarding"
        self.show()

    def matchup(self) -> Matchup:
        attackers = self.attackers[self.at][1]
        defenders = sides.ships_of([self.target.card] * (1 + self.mates), 1)
        sides.prepare(attackers, defenders[0], self.damage, self.cloaked)
        listings = [self.target, *(each.listing for each in self.report.priced.known)]
        figures = figures_behind(self.report.catalogue, listings)
        return Matchup(attackers, defenders, self.conditions, figures)

    def show(self) -> None:
        matchup, table = self.matchup(), self.query_one(DataTable)
        self.query_one("#sides", Static).update(self._heading(matchup))
        try:
            rows, boarding = [*map(_firing_row, matchup.firing())], _boarding(matchup)
        except InputError as error:
            rows, boarding = [(("Too many dice",), plain(str(error)))], plain(str(error))
        self.query_one("#boarding", Static).update(boarding)
        rows = rows or [(("Cannot fire",), plain("It has no weapon to fire at a ship."))]
        cursor, self.reasons = table.cursor_row, [why for _, why in rows]
        table.clear().add_rows(_aligned(row) for row, _ in rows)
        table.move_cursor(row=cursor)
        table.border_subtitle = plain(" ".join(matchup.notes()))

    def _heading(self, matchup: Matchup) -> Text:
        at = self.conditions
        states = [
            self.damage and f"attackers have lost {self.damage} HP",
            self.cloaked and "target cloaked",
            at.impeded and "sight Impeded",
            at.halved and "half dice",
            at.facing and f"from its {at.facing} arc",
        ]
        return Text.assemble(
            plain(self.attackers[self.at][0], f"bold {ACCENT}"),
            " against ",
            plain(matchup.target, f"bold {WARN}"),
            "\n",
            (", ".join(each for each in states if each) or "a clear shot", QUIET),
        )

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if 0 <= event.cursor_row < len(self.reasons):
            self.query_one("#why Static", Static).update(self.reasons[event.cursor_row])

    def action_close(self) -> None:
        self.dismiss()

    def action_attacker(self, step: int) -> None:
        self.at = (self.at + step) % len(self.attackers)
        self.show()

    @flow
    async def action_target(self) -> None:
        cards = [
            (f"{each.card.name}, {each.faction.name} {each.card.type_label}", each)
            for each in self.report.catalogue.cards.values()
        ]
        choice = Choose("Target", cards, current=self.target, preview=_card, wide=True)
        if chosen := await choice.ask():
            self.target, self.mates = chosen, 0
            self.show()

    def action_mates(self) -> None:
        self.mates = (self.mates + 1) % self.target.card.squadron.max
        self.show()

    def action_damage(self) -> None:
        self.damage = (self.damage + 1) % (_MOST_DAMAGE + 1)
        self.show()

    def action_cloak(self) -> None:
        self.cloaked = not self.cloaked
        self.show()

    def action_impede(self) -> None:
        self.conditions = replace(self.conditions, impeded=not self.conditions.impeded)
        self.show()

    def action_halve(self) -> None:
        self.conditions = replace(self.conditions, halved=not self.conditions.halved)
        self.show()

    def action_facing(self) -> None:
        facings = (None, *SECTORS, None)
        following = facings[facings.index(self.conditions.facing) + 1]
        self.conditions = replace(self.conditions, facing=following)
        self.show()


def _attackers(report: FleetReport) -> Iterator[tuple[int, str, Sequence[Piece]]]:
    for squadron in report.priced.squadrons:
        if squadron.known:
            label = f"{squadron.number}. {squadron.label}"
            yield squadron.index, label, sides.squadron_ships(squadron, 0)
            for flight in sides.squadron_flights(squadron):
                yield squadron.index, f"{label}: {flight.name}", [flight]


def _likely_target(report: FleetReport) -> Listing:
    """A cruiser of another faction, if the catalogue has one."""
    own = report.priced.known[0].listing.faction
    cards = report.catalogue.cards.values()
    return min(cards, key=lambda each: (each.card.type_label != "Cruiser", each.faction is own))


def _card(listing: Listing) -> SheetView:
    return SheetView(card_sheet(listing.card, listing.faction.name), in_full=False)


def _aligned(row: Sequence[str]) -> list[Text]:
    return [Text(cell, justify="right" if place else "left") for place, cell in enumerate(row)]


def _firing_row(odds: Odds) -> tuple[Sequence[str], Text]:
    summary = plain(f"{odds.pool.label}, against {odds.defences}", "bold")
    return cells(odds), Text("\n").join([summary, *map(plain, odds.reasons)])


def _boarding(matchup: Matchup) -> Text:
    if not matchup.boarders:
        return plain("It has no Assault Points.", QUIET)
    odds = matchup.boarding()
    return Text("\n").join([plain(odds.terms), chance_bars(odds.outcomes)])
