"""One side's ships and Flights, a line each."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from rich.text import Text
from textual.widgets.option_list import Option

from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship
from fleetforge.systems.firestorm15.play.tracker.markers import markers_on
from fleetforge.systems.firestorm15.play.tracker.tally import Tally
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, plain
from fleetforge.tui.common.rows import Drawn, Rows

_STYLES = {"plain": ACCENT, "quiet": QUIET, "warn": WARN, "bad": f"bold {BAD}"}
_HEADINGS, _BORDER_PADDING = " HP CP AP", 4
_GUTTER, _SHORTEST_NAME = 3, 12
_FIGURES = 13  # The width of HP, CP and AP.


class FleetPane(Rows):
    DEFAULT_CSS = "FleetPane { width: 1fr; }"

    def __init__(self, tally: Tally, side: int) -> None:
        super().__init__(classes="pane")
        self.tally, self.side = tally, side
        self.pieces: list[Piece] = []
        self.leaders: list[Piece] = []  # The first of each squadron, and each Flight.

    @property
    def selected(self) -> Piece:
        return self.pieces[self.highlighted or 0]

    @property
    def legend(self) -> Text:
        """The selected piece's markers in words, if its row has room only for their letters."""
        piece, marks = self.selected, markers(self.tally, self.selected, in_words=True)
        if piece.lost or not marks or _has_room(piece, marks, self.scrollable_content_region.width):
            return Text()
        return Text.assemble(plain(f"{piece.name}: ", "bold"), marks)

    def select(self, number: int) -> None:
        """The first survivor of the squadron or Flight with this number."""
        if number <= len(self.leaders):
            unit = self.tally.unit(self.leaders[number - 1])
            piece = next((each for each in unit if each.lost is None), unit[0])
            self.highlighted = self.pieces.index(piece)

    def show(self) -> None:
        tally, progress = self.tally, self.tally.progress
        units: list[Sequence[Piece]] = [tally.members(each.id) for each in tally.squadrons]
        units += [[flight] for flight in tally.flights]
        units = [unit for unit in units if unit and unit[0].side == self.side]
        self.pieces = [piece for unit in units for piece in unit]
        self.leaders = [unit[0] for unit in units]
        self.refill(map(self._row, self.pieces), self.highlighted or 0)
        secret = progress.orders == "secret" and not progress.over
        self.border_subtitle = plain("Order: secret" if secret else tally.order_in_brief(self.side))
        self.on_resize()

    def _row(self, piece: Piece) -> Option:
        number = self.leaders.index(piece) + 1 if piece in self.leaders else ""
        done = "✓" if piece.activated and piece.lost is None else " "
        gutter = Text.assemble((f"{number:>2}", WARN), (done, GOOD))
        return Option(Drawn(partial(piece_line, self.tally, piece, gutter), 1))

    def on_resize(self) -> None:
        """The border carries the columns' headings, which saves a line at 80x24."""
        first = " (first)" if self.tally.progress.initiative == self.side else ""
        room = max(1, self.size.width - len(_HEADINGS) - _BORDER_PADDING)
        name = plain(self.tally.sides[self.side].name + first)
        name.truncate(room - 1, overflow="ellipsis")
        self.border_title = Text.assemble(name, " ", "─" * (room - name.cell_len - 1), _HEADINGS)


def piece_line(tally: Tally, piece: Piece, gutter: Text, width: int) -> Text:
    """The name gives way to the markers, which are spelt out where there is room."""
    star = "★☆"[piece.reroll_spent] if isinstance(piece, Ship) and piece.admiral else ""
    name = Text.assemble(gutter, plain(piece.name, QUIET if piece.lost else ""), (star, ACCENT))
    if piece.lost is not None:
        return fitted(name, width, Text(piece.lost.replace("-", " "), QUIET))
    figures = _figures(piece)
    marks = markers(tally, piece, in_words=True)
    if not _has_room(piece, marks, width):
        marks = markers(tally, piece, in_words=False)
        marks.truncate(max(1, width - _FIGURES - _SHORTEST_NAME), overflow="ellipsis")
    return fitted(name, width, Text.assemble(marks, figures, " "))


def _has_room(piece: Piece, marks: Text, width: int) -> bool:
    return _GUTTER + cell_len(piece.name) + marks.cell_len + _FIGURES + 3 <= width


def _figures(piece: Piece) -> Text:
    if isinstance(piece, Flight):
        return Text.assemble(
            _figure(f" {piece.wings}/{piece.full}", piece.wings, piece.full, 6), " Wings"
        )
    profile = piece.profile
    return Text.assemble(
        _figure(f" {piece.hp}/{profile.hp}", piece.hp, profile.hp, 6),
        _figure(f" {piece.cp}", piece.cp, profile.cp, 3),
        _figure(f" {piece.ap}", piece.ap, profile.ap, 3),
    )


def _figure(text: str, left: int, full: int, width: int) -> tuple[str, str]:
    return text.rjust(width), "" if left == full else BAD if 2 * left <= full else WARN


def markers(tally: Tally, piece: Piece, in_words: bool) -> Text:
    found = markers_on(piece, tally)
    parts = [plain(words if in_words else code, _STYLES[tone]) for code, words, tone in found]
    return Text(", " if in_words else " " * isinstance(piece, Flight)).join(parts)
