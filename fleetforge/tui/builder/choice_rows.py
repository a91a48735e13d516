"""A menu's choices as rows to search, for the pane of ships and for dialogs."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets.option_list import Option

from fleetforge.app.editor import ListEditor
from fleetforge.app.offers import OwnedAndUsed, Search, ShipFilter, addition, offered
from fleetforge.core.menus import Choice, Edit, Menu
from fleetforge.files.words import fold
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import Drawn, Rows

_LONGEST_SEARCH = 40
_NARROWEST, _BESIDE_A_NAME = 37, 9  # The least width of a row, and what its mark and price take.


class ChoiceRows(Rows):
    """While it has the focus, typing searches it. Only the rows in view get a verdict."""

    class Browsed(Message):
        pass

    def __init__(self, editor: ListEditor, name: str, classes: str = "") -> None:
        super().__init__(id=name, classes=classes)
        self.editor, self.menu = editor, Menu("add", "Ships", "search", ())
        self.owned: OwnedAndUsed = {}
        self.typed, self.shelf = "", ShipFilter.FACTION
        self._choices: list[Choice | None] = []

    @property
    def search(self) -> Search:
        if self.menu.kind == "search":
            return Search.of(self.typed)
        return Search(None, tuple(fold(self.typed).split()), None)

    @property
    def choice(self) -> Choice | None:
        return None if self.highlighted is None else self._choices[self.highlighted]

    def edit_of(self, choice: Choice) -> Edit:
        is_search = self.menu.kind == "search"
        return addition(self.editor, choice, self.search) if is_search else choice.edit

    def show(self, *, best: bool = False) -> None:
        """Lists the choices. The highlight stays on its own, unless sent to the `best` match."""
        before, search = self.choice, self.search
        found = offered(self.editor, self.menu.choices, search, self.shelf, self.owned)
        rows = self._rows(found) or [(None, Option(Text(self.nothing(), QUIET), disabled=True))]
        self._choices = [choice for choice, _ in rows]
        kept = (each for each in found if before and each.edit == before.edit and not best)
        taken = (each for each in found if each.number and self.menu.kind == "pick" and not best)
        chosen = next(kept, None) or next(taken, None) or search.best(found, self.editor.catalogue)
        at = next((n for n, each in enumerate(self._choices) if chosen and each is chosen), None)
        if best:
            self.scroll_y = 0
        self.refill((option for _, option in rows), at)

    def on_resize(self) -> None:
        if any(x and cell_len(x.label) > _NARROWEST - _BESIDE_A_NAME for x in self._choices):
            self.show()  # Which names need a line of their own has changed.

    def nothing(self) -> str:
        return " Nothing matches."

    def _rows(self, found: Sequence[Choice]) -> list[tuple[Choice | None, Option]]:
        rows: list[tuple[Choice | None, Option]] = []
        room = max(_NARROWEST, self.scrollable_content_region.width) - _BESIDE_A_NAME
        for heading, group in groupby(found, lambda each: each.heading):
            if heading:
                title = Drawn(partial(fitted, line(heading, ACCENT)), 1)
                rows.append((None, Option(title, disabled=True)))
            for each in group:
                height = 1 + (cell_len(each.label) > room)
                rows.append((each, Option(Drawn(partial(self._row, each, height), height))))
        return rows

    def _row(self, choice: Choice, height: int, width: int) -> Text:
        """The name is always whole. What else does not fit gives way: the kind, then the reason."""
        against = self.editor.refusal(self.edit_of(choice))
        mark = "✓" if choice.number and self.menu.kind == "pick" else " "
        name = line(f"{mark}{choice.label} ", QUIET if against else "")
        first, price = name if height == 1 else Text("   "), self._price(choice)
        reason = line(f"{against.short} " if against else "", BAD)
        if against and first.cell_len + reason.cell_len + price.cell_len > width:
            reason = Text("✗ ", BAD)
        alias = self.search.alias(choice, self.editor.catalogue)
        room = width - first.cell_len - reason.cell_len - price.cell_len - 1
        if alias and cell_len(alias) + 2 <= room:
            first, room = first + line(f"({alias}) "), room - cell_len(alias) - 3
        # Of `Torpedo Cruiser, Tier 2` the end says most. A sentence is cut instead.
        end = choice.remark.rpartition(", " if ", " in choice.remark else " ")[2]
        ends = (choice.remark, end) if self.menu.kind == "search" else (choice.remark,)
        cut = choice.remark if room > 20 else ""
        first += line(next((each for each in ends if cell_len(each) <= room), cut), QUIET)
        first.rstrip()
        row = fitted(first, width, reason + price)
        return row if height == 1 else Text("\n").join([fitted(name, width), row])

    def _price(self, choice: Choice) -> Text:
        text = Text()
        if choice.card and choice.card in self.owned:
            owned, used = self.owned[choice.card]
            text.append(f"{used}/{owned} ", WARN if used > owned else GOOD)
        if self.editor.shows_cost(choice):
            models = (self.search.models or choice.first) if self.menu.kind == "search" else 1
            times = f"{models}×" if models > 1 else ""
            text.append(times.rjust(5 - len(str(choice.cost))), QUIET).append(str(choice.cost))
        return text

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable() and character != "?"

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self.look_for(self.typed[:-1])
        elif self.check_consume_key(event.key, event.character):
            self.look_for(self.typed + (event.character or ""))
        else:
            return
        event.stop()
        event.prevent_default()

    def look_for(self, typed: str) -> None:
        self.typed = typed[:_LONGEST_SEARCH].lstrip("/ ")
        self.show(best=True)
        self.post_message(self.Browsed())
