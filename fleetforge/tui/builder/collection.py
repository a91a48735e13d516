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
    record_counts,
    shopping_list,
    shopping_summary,
    valid_count,
)
from fleetforge.core.catalogue import IndexEntry
from fleetforge.core.report import Report
from fleetforge.errors import FleetforgeError
from fleetforge.files.words import counted, fold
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

    def __init__(self, report: Report, path: Path | None = None) -> None:
        super().__init__("My collection", wide=True)
        self.report, self.catalogue, self.path = report, report.catalogue, path
        self.collection, self.has_list = Collection(), bool(report.outline)
        self._holdings: dict[str, Holding] = {}
        own = report.faction.name if report.faction else None
        self._groups: dict[str, list[IndexEntry]] = {}
        for card in sorted(
            self.catalogue.index.values(), key=lambda x: (not x.is_model, x.faction != own)
        ):
            heading = card.faction or "Any faction" if card.is_model else card.kind
            self._groups.setdefault(heading, []).append(card)

    def body(self) -> Iterator[Widget]:
        yield Input(placeholder="/ search by card, type or faction", compact=True)
        yield Rows(id="cards")
        yield Static(id="shopping")
        yield Static(Text("  ").join(key_hint(*each) for each in _KEYS), id="keys")

    def on_mount(self) -> None:
        self._record()

    def _record(self, *counts: tuple[str, int]) -> None:
        """Saves counts by card id, and shows the collection as its file now has it."""
        try:
            if not counts:
                collection = own_collection(self.path)
            else:
                collection, backup = record_counts(counts, self.catalogue, self.path)
                if backup:
                    self.notify(f"A save drops comments; the old file is kept as {backup.name}.")
        except FleetforgeError as error:
            self._list()
            self.query_one("#shopping", Static).update(plain(str(error), BAD))
            return
        self.collection = collection
        self._holdings = holdings(collection, self.catalogue, self.report)
        self._list()
        self.query_one("#shopping", Static).update(self._summary())

    def _summary(self) -> Text:
        owned = counted(sum(each.owned for each in self._holdings.values()), "model")
        text = Text(f"You own {owned}. ")
        if self.has_list:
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
        for name, cards in self._groups.items():
            if found := [each for each in cards if wanted in _words(each)]:
                yield Option(Drawn(partial(_heading, name, self.has_list), 1), disabled=True)
            for each in found:
                yield Option(Drawn(partial(_row, self._holding(each), self.has_list), 1), each.id)

    def _holding(self, card: IndexEntry) -> Holding:
        return self._holdings.get(card.id) or Holding(card, 0, 0)

    def _chosen(self) -> IndexEntry | None:
        option = self.query_one(Rows).highlighted_option
        return self.catalogue.index[option.id] if option and option.id else None

    def action_step(self, by: int) -> None:
        if card := self._chosen():
            self._record((card.id, self._holding(card).owned + by))

    @flow
    async def action_number(self) -> None:
        if card := self._chosen():
            title = f"How many {card.name} {'models' if card.is_model else 'cards'}?"
            if answer := await Prompt(
                title, str(self._holding(card).owned), check=valid_count
            ).ask():
                self._record((card.id, valid_count(answer)))

    @flow
    async def action_own_list(self) -> None:
        wanted = shopping_list(self.collection, self.report)
        models = counted(sum(each.missing for each in wanted), "model")
        if not wanted:
            self.notify("There is nothing in the list that you do not own.")
        elif await confirm("Own the list?", f"This adds {models} to your collection.", "Add"):
            self._record(*((each.card.id, each.used) for each in wanted))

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


def _words(card: IndexEntry) -> str:
    return fold(" ".join([card.name, *card.aliases, card.kind, card.faction]))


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
