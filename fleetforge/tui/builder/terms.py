"""The form for a fleet's name, faction, game type and MFV; and, for a new one, its catalogue."""

from collections.abc import Iterator
from typing import ClassVar, Literal, NamedTuple

from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from fleetforge.app.editor import ListEditor
from fleetforge.core.context import Context
from fleetforge.core.stored_list import valid_mfv
from fleetforge.errors import FleetforgeError
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType
from fleetforge.tui.builder.catalogues import installed_choices, usual_catalogue
from fleetforge.tui.common.dialogs import Dialog, buttons
from fleetforge.tui.common.fields import Picker
from fleetforge.tui.common.look import BAD, QUIET, plain

USUAL_MFV = 800
GAMES = {
    GameType.TOURNAMENT: "Tournament: a cap for each designation",
    GameType.FRIENDLY: "Friendly: at most half in any one size",
    GameType.OPEN: "Open: any ships, up to the MFV",
}


def typed_mfv(text: str) -> int | Literal["starter"]:
    digits = text.strip().replace(",", "")
    return valid_mfv(int(digits) if digits.isdecimal() else text)


class Terms(NamedTuple):
    fleet: Fleet
    catalogue: FleetCatalogue


class TermsDialog(Dialog[Terms]):
    HINT = "↑↓ field · ←→ change · enter accept · esc cancel"
    DEFAULT_CSS = """
    TermsDialog Grid {
        grid-size: 2; grid-columns: 11 1fr; grid-rows: 1; grid-gutter: 1 0;
        height: auto; margin: 1 0;
    }
    TermsDialog #frame Input:focus { background: $block-cursor-background; }
    TermsDialog #remark { height: 3; }
    TermsDialog #frame .buttons { margin-top: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("enter", "accept", "accept"),
    ]

    def __init__(self, terms: Terms, context: Context, *, new: bool = False) -> None:
        super().__init__("New fleet" if new else "The fleet's terms")
        self.fleet, self.catalogue = terms
        self.context, self.new = context, new
        fleet = self.fleet
        self.title_field = Input(fleet.name, "Unnamed fleet", compact=True, max_length=200)
        self.player = Input(fleet.player or "", "optional", compact=True, max_length=200)
        self.faction = Picker("Faction", self._factions(), self._first_faction(fleet.faction))
        self.game = Picker("Game", [(label, game) for game, label in GAMES.items()], fleet.game)
        self.mfv = Input(str(fleet.mfv), 'points, or "starter"', compact=True, max_length=12)
        self.cards = Picker(
            "Catalogue", installed_choices(context, self.catalogue), self.catalogue.folder
        )

    def body(self) -> Iterator[Widget]:
        fields: dict[str, Widget] = {"Name": self.title_field, "Faction": self.faction}
        if event := self.context.event:
            fields["Event"] = Static(plain(f"{event.name}: {event.game.title()}, MFV {event.mfv}"))
        else:
            fields |= {"Game": self.game, "MFV": self.mfv}
        if self.new and not (event and event.catalogue):
            fields["FleetCatalogue"] = self.cards
        fields["Player"] = self.player
        yield Grid(*(each for label, field in fields.items() for each in (Static(label), field)))
        yield Static(plain(self._remark(), QUIET), id="remark")
        yield buttons("OK", "Cancel")

    def _factions(self) -> list[tuple[str, str | None]]:
        """A new fleet is offered only those that the event admits."""
        factions = self.catalogue.factions.values()
        admitted = self.context.check(self.fleet.but(squadrons=()), self.catalogue).event
        invited = admitted.factions if admitted and self.new else ()
        known = [(x.name, x.id) for x in factions if not invited or x.id in invited]
        written = self.fleet.faction
        strange = written and not self.new and written not in self.catalogue.factions
        kept = [(f"{written} (not in this catalogue)", written)] if strange else []
        return [*known, *kept, ("None (Open games only)", None)]

    def _first_faction(self, wanted: str | None) -> str | None:
        return (wanted or "") if self.new else wanted

    def _remark(self) -> str:
        faction = self.catalogue.factions.get(self.faction.value or "")
        figures = f"Catalogue {self.catalogue.label} holds {self.catalogue.figures}."
        return f"{figures}\n{faction.notes}" if faction and faction.notes else figures

    def _tell(self, text: str, style: str) -> None:
        self.query_one("#remark", Static).update(plain(text, style))

    def on_picker_changed(self, event: Picker.Changed) -> None:
        try:
            if event.picker is self.cards and self.cards.value:
                self._use(self.context.library.load(self.cards.value))
        except FleetforgeError as error:
            self.cards.offer(self.cards.choices, self.catalogue.folder)
            self._tell(str(error), BAD)
        else:
            self._tell(self._remark(), QUIET)

    def _use(self, catalogue: FleetCatalogue) -> None:
        self.context.check(self.fleet, catalogue)  # The event may not suit it.
        self.catalogue = catalogue
        self.faction.offer(self._factions(), self._first_faction(self.faction.value))

    def action_accept(self) -> None:
        try:
            mfv = typed_mfv(self.mfv.value)
        except ValueError as error:
            self._tell(f"The MFV {error}.", BAD)
            self.mfv.focus()
            return
        fleet = self.fleet.but(
            name=self.title_field.value.strip(),
            player=self.player.value.strip() or None,
            faction=self.faction.value,
            game=self.game.value,
            mfv=mfv,
        )
        self.answer(Terms(fleet, self.catalogue))

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.name == "OK":
            self.action_accept()
        else:
            self.action_cancel()


async def change_terms(editor: ListEditor) -> None:
    if terms := await TermsDialog(Terms(editor.fleet, editor.catalogue), editor.context).ask():
        editor.apply(terms.fleet, "Changed the fleet's terms")


async def new_fleet(context: Context, player: str = "") -> ListEditor | None:
    event = context.event
    game, mfv = (event.game, event.mfv) if event else (context.game, context.mfv)
    blank = Fleet(
        game=game or GameType.TOURNAMENT, mfv=mfv or USUAL_MFV, player=player[:200] or None
    )
    terms = await TermsDialog(Terms(blank, await usual_catalogue(context)), context, new=True).ask()
    return ListEditor(context.check(*terms), context) if terms else None
