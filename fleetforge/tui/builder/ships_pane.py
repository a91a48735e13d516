"""The catalogue. While it has the focus, typing searches it."""

from functools import partial
from itertools import groupby
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets.option_list import Option

from fleetforge.app.editor import ListEditor
from fleetforge.app.offers import Owned, Search, ShipFilter, listed_ships, objection
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import Drawn, Rows, clickable


class ShipsPane(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Filter: the faction's, those that fit, those owned, all"),
        Binding("right", "turn(1)", "Filter: the faction's, those that fit, those owned, all"),
        Binding("escape", "leave", "Back to the fleet"),
    ]

    class Browsed(Message):
        pass

    class Left(Message):
        pass

    def __init__(self, editor: ListEditor) -> None:
        super().__init__(id="ships", classes="pane")
        self.editor = editor
        self.owned: Owned = {}
        self.typed, self.shelf = "", ShipFilter.FACTION
        self._listings: list[Listing | None] = []

    @property
    def search(self) -> Search:
        return Search.of(self.typed)

    @property
    def listing(self) -> Listing | None:
        return None if self.highlighted is None else self._listings[self.highlighted]

    def show(self, *, best: bool = False) -> None:
        """Keeps the highlight on its ship, unless asked to move it to the `best` match."""
        before, search = self.listing, self.search
        found = listed_ships(self.editor, self.shelf, search, self.owned)
        rows: list[tuple[Listing | None, Option]] = []
        for heading, group in groupby(found, lambda each: each.faction.name):
            rows.append(
                (None, Option(Drawn(partial(fitted, line(heading, ACCENT)), 1), disabled=True))
            )
            rows += ((each, Option(Drawn(partial(self._row, each), 1))) for each in group)
        rows = rows or [(None, Option(Text(self._nothing(), QUIET), disabled=True))]
        self._listings = [listing for listing, _ in rows]
        kept = (each for each in found if before and each.id == before.id and not best)
        chosen = next(kept, None) or min(
            found, key=search.rank if search.words else bool, default=None
        )
        at = next((n for n, each in enumerate(self._listings) if chosen and each is chosen), None)
        if best:
            self.scroll_y = 0
        self.refill((option for _, option in rows), at)
        self.label()

    def label(self) -> None:
        hint = "type to search" if self.has_focus else "a to add"
        search = (
            line(f"{self.typed}▏", f"bold {WARN}") if self.typed else Text(hint, "not bold dim")
        )
        self.border_title = Text.assemble("Ships · ", search)
        self.border_subtitle = Text(" ").join(
            clickable(f"shelf('{each}')", (each, f"reverse {ACCENT}" if each is self.shelf else ""))
            for each in ShipFilter
        )

    def _nothing(self) -> str:
        if self.shelf is ShipFilter.OWNED and not self.owned:
            return " No miniatures are recorded. Press esc, then C."
        return " No ship matches."

    def _row(self, listing: Listing, width: int) -> Text:
        card = listing.card
        against = objection(self.editor, listing, self.search.models)
        right = line(f"{against.short} " if against else "", BAD)
        if listing.id in self.owned:
            owned, used = self.owned[listing.id]
            right.append(f"{used}/{owned} ", WARN if used > owned else GOOD)
        name = f" {card.name}{f' ({alias})' if (alias := self.search.alias(listing)) else ''} "
        label = line(name, QUIET if against else "") + line(card.type_label, QUIET)
        models = self.search.models or card.squadron.min
        times = f"{models}×" if models > 1 else ""
        right.append(times.rjust(5 - len(str(card.cost))), QUIET)
        return fitted(label, width, right.append(str(card.cost)))

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable() and character != "?"

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self.look_for(self.typed[:-1])
        elif self.check_consume_key(event.key, event.character):
            self.look_for((self.typed + (event.character or ""))[:40].lstrip("/ "))
        else:
            return
        event.stop()
        event.prevent_default()

    def look_for(self, typed: str) -> None:
        self.typed = typed
        self._show_anew()

    def action_turn(self, step: int) -> None:
        shelves = list(ShipFilter)
        self.action_shelf(shelves[(shelves.index(self.shelf) + step) % len(shelves)])

    def action_shelf(self, name: str) -> None:
        self.shelf = ShipFilter(name)
        self._show_anew()

    def action_leave(self) -> None:
        self.post_message(self.Left())

    def _show_anew(self) -> None:
        self.show(best=True)
        self.post_message(self.Browsed())
