"""The editor's main screen: every faction and card, and the one under the cursor in full."""

from typing import ClassVar, NamedTuple

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from fleetforge.catalogue import edits
from fleetforge.catalogue.cards import Card, Figures
from fleetforge.catalogue.catalogue import Catalogue
from fleetforge.catalogue.draft import Draft
from fleetforge.catalogue.factions import Faction
from fleetforge.errors import SaveError
from fleetforge.files.words import counted
from fleetforge.formats.terminal_card import TerminalCard
from fleetforge.legality.provenance import WORDS
from fleetforge.tui.common.dialogs import Ask, Choose, Prompt, confirm
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import ACCENT, GOOD, QUIET, fitted, plain
from fleetforge.tui.editor import saving
from fleetforge.tui.editor.card_form import CardForm
from fleetforge.tui.editor.catalogue_form import CatalogueForm
from fleetforge.tui.editor.faction_form import FactionForm, faction_text

_LIST_WIDTH = 29
_EMPTY = "This catalogue is empty.\n\nPress f to add a faction, then a to add its cards."


class Spot(NamedTuple):
    faction: str
    card: str | None = None


class EditorScreen(Screen[Catalogue | None]):
    """Ends with the catalogue as it was last saved here, if it was."""

    HELP = "A tick marks the cards and percentages that were entered or confirmed from print."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "edit", "edit", key_display="enter", tooltip="Edit the card or faction"),
        Binding("a", "add_card", "add", tooltip="Add a card to this faction"),
        Binding("f", "add_faction", "faction", tooltip="Add a faction"),
        Binding("p", "confirm", "printed", tooltip="Confirm from print as it stands, or not"),
        Binding("c", "clone", "clone", tooltip="Add a card or faction like this one"),
        Binding("d,delete", "delete", "delete"),
        Binding("u,ctrl+z", "undo", "undo"),
        Binding("U,ctrl+y", "redo", "redo", show=False),
        Binding("ctrl+s", "save", "save"),
        Binding("slash", "find", "find a card", show=False),
        Binding("n", "details", "the catalogue's name and version", show=False),
        Binding("x", "share", "export a pack or a sheet", show=False),
        Binding("shift+down", "scroll(3)", "scroll the card", show=False),
        Binding("shift+up", "scroll(-3)", show=False),
        Binding("escape,q", "close", "close", show=False),
    ]
    DEFAULT_CSS = f"""
    EditorScreen {{
        #title {{ height: 1; padding: 0 1; background: $panel; }}
        #list {{ width: {_LIST_WIDTH + 3}; height: 100%; max-height: 100%; }}
        #detail {{ width: 1fr; padding: 0 1; }}
    }}
    """

    def __init__(self, draft: Draft, card_id: str | None = None) -> None:
        super().__init__()
        self.draft, self._first_card = draft, card_id
        self.spots: list[Spot] = []

    @property
    def catalogue(self) -> Catalogue:
        return self.draft.catalogue

    @property
    def spot(self) -> Spot | None:
        at = self.query_one(OptionList).highlighted
        return self.spots[at] if at is not None and at < len(self.spots) else None

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal():
            cards = OptionList(id="list", classes="pane")
            cards.border_title, cards.border_subtitle = "Cards", "/ find · x export · esc"
            yield cards
            yield VerticalScroll(Static(), id="detail", classes="pane", can_focus=False)
        yield Footer(show_command_palette=False, compact=True)

    def on_mount(self) -> None:
        first = self.catalogue.cards.get(self._first_card or "")
        self.show(Spot(first.faction.id, first.id) if first else None)
        self.begin()

    @flow
    async def begin(self) -> None:
        if rescued := self.draft.rescued():
            text = f"{self.catalogue.label} was closed with changes that were not saved."
            answer = await Ask("Unsaved work", text, "Recover", "Discard").ask()
            if answer == "Discard":
                self.draft.drop_rescue()
            else:
                self.change("the recovery", rescued)
        if self._first_card:
            self.action_edit()

    def show(self, spot: Spot | None = None) -> None:
        cards = self.query_one(OptionList)
        spot, near = spot or self.spot, cards.highlighted or 0
        factions = self.catalogue.factions.values()
        self.spots = [Spot(each.id, card) for each in factions for card in (None, *each.cards)]
        cards.set_options(map(self._label, self.spots))
        if self.spots:
            is_there = spot in self.spots
            cards.highlighted = (
                self.spots.index(spot) if spot and is_there else min(near, len(self.spots) - 1)
            )
        self._show_title()
        self.on_option_list_option_highlighted()

    def _is_printed(self, spot: Spot) -> bool:
        faction = self.catalogue.factions[spot.faction]
        if spot.card is None:
            return self.catalogue.percentages_of(faction) is Figures.PRINTED
        return self.catalogue.figures_of(faction.cards[spot.card]) is Figures.PRINTED

    def _label(self, spot: Spot) -> Text:
        faction = self.catalogue.factions[spot.faction]
        tick = Text(" ✓" if self._is_printed(spot) else "  ", GOOD)
        if spot.card is None:
            return fitted(plain(faction.name, f"bold {ACCENT}"), _LIST_WIDTH, tick)
        card = faction.cards[spot.card]
        name = Text.assemble(" ", plain(card.name), " ", plain(card.type_label, QUIET))
        return fitted(name, _LIST_WIDTH, Text.assemble(str(card.cost), tick))

    def _show_title(self) -> None:
        printed = sum(self._is_printed(each) for each in self.spots if each.card)
        name = plain(self.catalogue.label + " *" * self.draft.is_changed, "bold")
        origin = self.draft.origin
        copy = plain(f"  your copy of {origin.label}" if origin else "", QUIET)
        count = f"{printed} of {counted(len(self.catalogue.cards), 'card')} from print"
        width = (self.size.width or self.app.size.width) - 2
        self.query_one("#title", Static).update(fitted(name + copy, width, count))

    def on_resize(self) -> None:
        self._show_title()

    def on_option_list_option_highlighted(self) -> None:
        self.query_one("#detail Static", Static).update(self._detail())
        self.query_one("#detail").scroll_home(animate=False)

    def _detail(self) -> RenderableType:
        if self.spot is None:
            return _EMPTY
        faction = self.catalogue.factions[self.spot.faction]
        if self.spot.card is None:
            return faction_text(self.catalogue, faction)
        card = faction.cards[self.spot.card]
        return TerminalCard(card, figures=WORDS[self.catalogue.figures_of(card)], reminders=True)

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    def change(self, what: str, catalogue: Catalogue, spot: Spot | None = None) -> None:
        self.draft.change(what, catalogue)
        self._after_change(spot)

    def _after_change(self, spot: Spot | None = None) -> None:
        self.show(spot)
        try:
            self.draft.keep_rescue()
        except SaveError as error:
            self.notify(f"No spare copy could be kept: {error}", severity="warning")

    async def _enter_cards(self, faction_id: str, card: Card | None, card_id: str | None) -> None:
        """One card; then, for as long as the user asks, the next in the list or a new one."""
        while True:
            faction, is_new = self.catalogue.factions[faction_id], card_id is None
            filled = await self.app.push_screen_wait(
                CardForm(self.catalogue, faction, card, card_id)
            )
            if filled is None:
                return
            card = filled.record
            card_id = card_id or edits.free_id(card.name, self.catalogue.cards, faction_id)
            changed = edits.with_card(self.catalogue, faction_id, card_id, card)
            what = f"{'adding' if is_new else 'the edit of'} {card.name}"
            self.change(what, changed, Spot(faction_id, card_id))
            if not filled.wants_another:
                return
            ids = list(changed.factions[faction_id].cards)
            card_id = next(iter(ids[ids.index(card_id) + 1 :]), None)
            card = changed.cards[card_id].card if card_id else None

    async def _enter_faction(self, faction: Faction | None) -> None:
        if filled := await self.app.push_screen_wait(FactionForm(self.catalogue, faction)):
            what = f"{'the edit of' if faction else 'adding'} {filled.record.name}"
            self.change(
                what, edits.with_faction(self.catalogue, filled.record), Spot(filled.record.id)
            )

    @flow
    async def action_edit(self) -> None:
        spot = self.spot
        if spot and spot.card:
            await self._enter_cards(spot.faction, self.catalogue.cards[spot.card].card, spot.card)
        else:
            await self._enter_faction(self.catalogue.factions[spot.faction] if spot else None)

    @flow
    async def action_add_card(self) -> None:
        if self.spot is None:
            await self._enter_faction(None)
        if self.spot:
            await self._enter_cards(self.spot.faction, None, None)

    @flow
    async def action_add_faction(self) -> None:
        await self._enter_faction(None)

    @flow
    async def action_clone(self) -> None:
        spot = self.spot
        if spot and spot.card:
            card = self.catalogue.cards[spot.card].card
            await self._enter_cards(spot.faction, card.but(aliases=()), None)
        elif spot:
            faction = self.catalogue.factions[spot.faction]
            if name := await Prompt(f"Clone {faction.name}", text="The new faction's name:").ask():
                clone = edits.cloned_faction(self.catalogue, faction, name)
                self.change(
                    f"adding {name}", edits.with_faction(self.catalogue, clone), Spot(clone.id)
                )

    @flow
    async def action_delete(self) -> None:
        spot = self.spot
        if spot and spot.card:
            name = self.catalogue.cards[spot.card].card.name
            self.change(f"deleting {name}", edits.without_card(self.catalogue, spot.card))
            self.notify(f"Deleted {name}; u brings it back.")
        elif spot:
            faction = self.catalogue.factions[spot.faction]
            text = f"Delete {faction.name} and its {counted(len(faction.cards), 'card')}?"
            if await confirm("Delete", text, "Delete"):
                self.change(
                    f"deleting {faction.name}", edits.without_faction(self.catalogue, faction.id)
                )

    def action_confirm(self) -> None:
        if spot := self.spot:
            changed = edits.confirmed(self.catalogue, *spot, printed=not self._is_printed(spot))
            self.change("the printed mark", changed)

    def action_undo(self) -> None:
        what = self.draft.undo()
        self._after_change()
        self.notify(f"Undid {what}." if what else "There is nothing to undo.")

    def action_redo(self) -> None:
        what = self.draft.redo()
        self._after_change()
        self.notify(f"Redid {what}." if what else "There is nothing to redo.")

    @flow
    async def action_find(self) -> None:
        cards = [
            (
                f"{', '.join([e.card.name, *e.card.aliases])} ({e.faction.name})",
                Spot(e.faction.id, e.id),
            )
            for e in self.catalogue.cards.values()
        ]
        if cards and (spot := await Choose("Find a card", cards).ask()):
            self.query_one(OptionList).highlighted = self.spots.index(spot)

    @flow
    async def action_details(self) -> None:
        if filled := await self.app.push_screen_wait(CatalogueForm(self.catalogue)):
            self.change("the catalogue's details", edits.with_info(self.catalogue, filled.record))

    def action_scroll(self, lines: int) -> None:
        self.query_one("#detail").scroll_relative(y=lines, animate=False)

    @flow
    async def action_save(self) -> None:
        await saving.save(self.app, self.draft)
        self._show_title()

    @flow
    async def action_share(self) -> None:
        await saving.share(self.app, self.draft)

    @flow
    async def action_close(self) -> None:
        if await self.may_close():
            self.dismiss(self.draft.saved)

    async def may_close(self) -> bool:
        if not self.draft.is_changed:
            return True
        text = f"{self.catalogue.label} has changes that are not saved."
        answer = await Ask("Close the editor", text, "Save", "Discard", "Cancel").ask()
        if answer == "Discard":
            self.draft.drop_rescue()
        return answer == "Discard" or (answer == "Save" and await saving.save(self.app, self.draft))
