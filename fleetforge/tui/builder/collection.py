"""The miniatures that the player owns, against those that the list uses. Each change is saved."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from fleetforge.app.collection import (
    Collection,
    Holding,
    holdings,
    own_collection,
    save_collection,
    shopping_list,
    shopping_summary,
    valid_count,
)
from fleetforge.errors import FleetforgeError
from fleetforge.files.words import counted, fold
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.tui.common.dialogs import Dialog, Prompt, confirm
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, line, plain
from fleetforge.tui.common.rows import Drawn, Rows, key_hint

_KEYS = (
    ("+", "more", "screen.step(1)"),
    ("-", "fewer", "screen.step(-1)"),
    ("enter", "number", "screen.number"),
    ("/", "search", "screen.search"),
    ("a", "own the list", "screen.own_list"),
    ("esc", "close", "screen.cancel"),
)


class CollectionScreen(Dialog[None]):
    HINT = ""
    HELP = "The miniatures that you own. Fix and fill can keep within them."
    AUTO_FOCUS = "Rows"
    DEFAULT_CSS = """
    CollectionScreen.wide #frame { width: 90; height: 44; }
    CollectionScreen #frame #cards { height: 1fr; max-height: 100%; }
    CollectionScreen #shopping { max-height: 4; border-top: solid $secondary; }
    CollectionScreen #keys { height: 1; link-style: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign,right", "step(1)", "own one more", key_display="+"),
        Binding("minus,left", "step(-1)", "own one fewer", key_display="-"),
        Binding("slash", "search", "search", key_display="/"),
        Binding("a", "own_list", "own all that the list uses"),
        Binding("down", "rows", show=False),
    ]

    def __init__(self, report: FleetReport, path: Path | None = None) -> None:
        super().__init__("My collection", wide=True)
        self.report, self.priced, self.path = report, report.priced, path
        self.collection = Collection()
        self._holdings: dict[str, Holding] = {}
        core = report.core_fleet
        self._factions = sorted(report.catalogue.factions.values(), key=lambda f: f is not core)

    def body(self) -> Iterator[Widget]:
        yield Input(placeholder="/ search by card, type or faction", compact=True)
        yield Rows(id="cards")
        yield Static(id="shopping")
        yield Static(Text("  ").join(key_hint(*each) for each in _KEYS), id="keys")

    def on_mount(self) -> None:
        self._record()

    def _record(self, *counts: tuple[Listing, int]) -> None:
        """Reads the file afresh, so that what another window saved is never written over."""
        try:
            collection = own_collection(self.path)
            for listing, count in counts:
                collection = collection.with_count(listing.id, count, self.priced.catalogue)
            if counts and (backup := save_collection(collection, self.path)):
                self.notify(f"A save drops comments; the file as it was is kept as {backup.name}.")
        except FleetforgeError as error:
            self._list()
            self.query_one("#shopping", Static).update(plain(str(error), BAD))
            return
        self.collection, self._holdings = (
            collection,
            holdings(collection, self.report.catalogue, self.report),
        )
        self._list()
        self.query_one("#shopping", Static).update(self._summary())

    def _summary(self) -> Text:
        owned = counted(sum(each.owned for each in self._holdings.values()), "model")
        text = Text(f"You own {owned}. ")
        if self.priced.known:
            colour = WARN if shopping_list(self.collection, self.report) else GOOD
            text += plain(shopping_summary(self.collection, self.report), colour)
        return text

    def _list(self) -> None:
        chosen, rows = self._chosen(), self.query_one(Rows)
        options = list(self._options(fold(self.query_one(Input).value)))
        ids = [each.id for each in options]
        at = ids.index(chosen.id) if chosen and chosen.id in ids else 1 if options else None
        rows.refill(options, at)

    def _options(self, wanted: str) -> Iterator[Option]:
        cards = self.priced.catalogue.cards
        for faction in self._factions:
            found = [cards[each] for each in faction.cards if wanted in _words(cards[each])]
            if found:
                heading = partial(_heading, faction.name, bool(self.priced.known))
                yield Option(Drawn(heading, 1), disabled=True)
            for each in found:
                row = partial(_row, self._holding(each), bool(self.priced.known))
                yield Option(Drawn(row, 1), id=each.id)

    def _holding(self, listing: Listing) -> Holding:
        return self._holdings.get(listing.id) or Holding(
            self.report.catalogue.index[listing.id], 0, 0
        )

    def _chosen(self) -> Listing | None:
        option = self.query_one(Rows).highlighted_option
        return self.priced.catalogue.cards[option.id] if option and option.id else None

    def action_step(self, by: int) -> None:
        if listing := self._chosen():
            self._record((listing, self._holding(listing).owned + by))

    @flow
    async def action_number(self) -> None:
        if listing := self._chosen():
            title, owned = f"How many {listing.card.name} models?", self._holding(listing).owned
            if answer := await Prompt(title, str(owned), check=valid_count).ask():
                self._record((listing, valid_count(answer)))

    @flow
    async def action_own_list(self) -> None:
        wanted = shopping_list(self.collection, self.report)
        models = counted(sum(each.missing for each in wanted), "model")
        if not wanted:
            self.notify("There is nothing in the list that you do not own.")
        elif await confirm("Own the list?", f"This adds {models} to your collection.", "Add"):
            self._record(
                *((self.priced.catalogue.cards[each.card.id], each.used) for each in wanted)
            )

    def action_search(self) -> None:
        self.query_one(Input).focus()

    def action_rows(self) -> None:
        self.query_one(Rows).focus()

    def action_cancel(self) -> None:
        search = self.query_one(Input)
        if search.has_focus:
            search.clear()
            self.action_rows()
        else:
            super().action_cancel()

    def on_input_changed(self) -> None:
        self._list()

    def on_input_submitted(self) -> None:
        self.action_rows()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_number()


def _words(listing: Listing) -> str:
    card = listing.card
    return fold(" ".join([card.name, *card.aliases, card.type_label, listing.faction.name]))


def _heading(name: str, with_list: bool, width: int) -> Text:
    columns = Text("Owned  Used  To buy" if with_list else "Owned", QUIET)
    return fitted(line(name, f"bold {ACCENT}"), width, columns)


def _row(holding: Holding, with_list: bool, width: int) -> Text:
    card = holding.card
    figures = Text(f"{holding.owned or '·':>5}", "" if holding.owned else QUIET)
    if with_list:
        figures = Text.assemble(
            figures, f"{holding.used or '':>6}", (f"{holding.missing or '':>8}", WARN)
        )
    return fitted(Text.assemble("  ", line(card.name), (f"  {card.kind}", QUIET)), width, figures)
