"""The editor's main screen: every faction and card, and the one under the cursor in full."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from fleetforge.errors import SaveError
from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.draft import CatalogueDraft
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.lint import new_slips
from fleetforge.tui.common.dialogs import Ask, Choose, Message, Prompt, confirm
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import QUIET, fitted, line
from fleetforge.tui.common.rows import Clickable, Drawn, key_hint, key_line
from fleetforge.tui.firestorm15.editor import saving
from fleetforge.tui.firestorm15.editor.card_form import CardForm
from fleetforge.tui.firestorm15.editor.card_list import CardList, ListedCard
from fleetforge.tui.firestorm15.editor.catalogue_form import CatalogueForm
from fleetforge.tui.firestorm15.editor.faction_form import FactionForm

_HINTS = (
    ("enter", "edit", "edit"),
    ("a", "add card", "add_card"),
    ("f", "faction", "add_faction"),
    ("p", "printed", "confirm"),
    ("u", "undo", "undo"),
    ("c", "clone", "clone"),
    ("d", "delete", "delete"),
    ("/", "find", "find"),
    ("x", "export", "share"),
    ("n", "name", "details"),
    ("esc", "close", "close"),
)
_EMPTY = "This catalogue is empty.\n\nPress f to add a faction, then a to add its cards."


class EditorScreen(Screen[FleetCatalogue | None]):
    """Ends with the catalogue as it was last saved here, if it was."""

    HELP = "A tick marks the cards and percentages that were entered or confirmed from print."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,e", "edit", "Edit the card or the faction"),
        Binding("a", "add_card", "Add a card to this faction"),
        Binding("f", "add_faction", "Add a faction"),
        Binding("p", "confirm", "Confirm it from print as it stands, or take that back"),
        Binding("c", "clone", "Clone the card or the faction"),
        Binding("d,delete", "delete", "Delete the card or the faction"),
        Binding("u,ctrl+z", "undo", "Undo"),
        Binding("U,ctrl+y", "redo", "Redo"),
        Binding("ctrl+s", "save", "Save"),
        Binding("slash", "find", "Find a card"),
        Binding("n", "details", "The catalogue's name and version"),
        Binding("x", "share", "Export a pack or a sheet"),
        Binding("right_square_bracket,shift+down", "scroll(3)", "Scroll the card"),
        Binding("left_square_bracket,shift+up", "scroll(-3)", "Scroll the card"),
        Binding("escape,q", "close", "Close the editor"),
    ]
    DEFAULT_CSS = """
    EditorScreen {
        #title { height: 1; padding: 0 1; background: $panel; }
        #keys { height: 1; }
        CardList { width: 40%; max-width: 46; }
        #detail { width: 1fr; padding: 0 1; }
    }
    """

    def __init__(self, draft: CatalogueDraft, card_id: str | None = None) -> None:
        super().__init__()
        self.draft, self._first_card = draft, card_id
        self.cards = CardList(classes="pane")

    @property
    def catalogue(self) -> FleetCatalogue:
        return self.draft.catalogue

    @property
    def spot(self) -> ListedCard | None:
        return self.cards.spot

    def compose(self) -> ComposeResult:
        yield Static(Drawn(self._title, 1), id="title")
        with Horizontal():
            self.cards.border_subtitle = "d delete · / find"
            yield self.cards
            detail = VerticalScroll(Static(), id="detail", classes="pane", can_focus=False)
            detail.border_subtitle = "x export · n name · esc close"
            yield detail
        hints = [key_hint(key, label, f"screen.{action}") for key, label, action in _HINTS]
        save = key_hint("^s", "save", "screen.save")
        yield Clickable(Drawn(lambda width: key_line(hints, width, save), 1), id="keys")

    def on_mount(self) -> None:
        first = self.catalogue.cards.get(self._first_card or "")
        self.show(ListedCard(first.faction.id, first.id) if first else None)
        self.begin()

    def on_unmount(self) -> None:
        self.draft.let_go()

    @flow
    async def begin(self) -> None:
        if self.draft.is_open_elsewhere:
            text = (
                f"Another editor has unsaved changes to {self.catalogue.label}. They stay there. "
                "Whichever saves second is asked before it replaces the other's."
            )
            await Message("Open in another editor", text).ask()
        if rescued := self.draft.rescued():
            text = f"{self.catalogue.label} was closed with changes that were not saved."
            answer = await Ask("Unsaved work", text, "Recover", "Discard").ask()
            if answer == "Discard":
                self.draft.drop_rescue()
            else:
                self.change("the recovery", rescued)
        if self._first_card:
            self.action_edit()

    def show(self, spot: ListedCard | None = None) -> None:
        self.cards.show(self.catalogue, spot)
        self.query_one("#title").refresh()
        self.on_option_list_option_highlighted()

    def _title(self, width: int) -> Text:
        printed = sum(each.is_printed(self.catalogue) for each in self.cards.spots if each.card)
        name = line(self.catalogue.label + " *" * self.draft.is_changed, "bold")
        origin = self.draft.origin
        copy = line(f"  your copy of {origin.label}" if origin else "", QUIET)
        count = f"{printed} of {counted(len(self.catalogue.cards), 'card')} from print"
        return fitted(name + copy, width, count)

    def on_option_list_option_highlighted(self) -> None:
        detail = self.query_one("#detail")
        detail.query_one(Static).update(self.spot.in_full(self.catalogue) if self.spot else _EMPTY)
        detail.scroll_home(animate=False)

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    def change(self, what: str, catalogue: FleetCatalogue, spot: ListedCard | None = None) -> None:
        for slip in new_slips(self.catalogue, catalogue)[:3]:
            self.notify(slip, title="Is this right?", severity="warning", timeout=10)
        self.draft.change(what, catalogue)
        self._after_change(spot)

    def _after_change(self, spot: ListedCard | None = None) -> None:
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
            self.change(what, changed, ListedCard(faction_id, card_id))
            if not filled.wants_another:
                return
            ids = list(changed.factions[faction_id].cards)
            card_id = next(iter(ids[ids.index(card_id) + 1 :]), None)
            card = changed.cards[card_id].card if card_id else None

    async def _enter_faction(self, faction: Faction | None) -> None:
        if filled := await self.app.push_screen_wait(FactionForm(self.catalogue, faction)):
            what = f"{'the edit of' if faction else 'adding'} {filled.record.name}"
            self.change(
                what,
                edits.with_faction(self.catalogue, filled.record),
                ListedCard(filled.record.id),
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
                    f"adding {name}",
                    edits.with_faction(self.catalogue, clone),
                    ListedCard(clone.id),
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
            changed = edits.confirmed(
                self.catalogue, *spot, printed=not spot.is_printed(self.catalogue)
            )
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
                ListedCard(e.faction.id, e.id),
            )
            for e in self.catalogue.cards.values()
        ]
        if cards and (spot := await Choose("Find a card", cards).ask()):
            self.show(spot)

    @flow
    async def action_details(self) -> None:
        if filled := await self.app.push_screen_wait(CatalogueForm(self.catalogue)):
            self.change("the catalogue's details", self.catalogue.with_info(filled.record))

    def action_scroll(self, lines: int) -> None:
        self.query_one("#detail").scroll_relative(y=lines, animate=False)

    @flow
    async def action_save(self) -> None:
        await saving.save(self.app, self.draft)
        self.show()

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
