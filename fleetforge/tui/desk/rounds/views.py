"""What the rounds screen shows: the register, one round, or the standings, as rows."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from fleetforge.files.words import counted
from fleetforge.organiser.rounds import wording
from fleetforge.organiser.rounds.tournament import Tournament
from fleetforge.tui.common.look import ACCENT, GOOD, QUIET, WARN, line

View = int | Literal["players", "standings"]
"""A round's number, or one of the two other views."""

_SHORTEST_NAME = 12


class ViewRow(NamedTuple):
    cells: Sequence[Text]
    players: tuple[str, ...]  # Whom it is about.
    table: int | None = None


class ViewRows(NamedTuple):
    heading: Sequence[str]  # One that starts with > stands to the right.
    rows: list[ViewRow]
    summary: str

    def widths(self, room: int) -> list[int]:
        """As wide as their cells; where there is no room, the widest gives way first."""
        widths = [
            max(cell_len(title.lstrip(">")), *(row.cells[n].cell_len for row in self.rows), 0)
            for n, title in enumerate(self.heading)
        ]
        while sum(widths) + 2 * len(widths) - 1 > room and max(widths) > _SHORTEST_NAME:
            widths[widths.index(max(widths))] -= 1
        return widths

    def drawn(self, cells: Sequence[Text], widths: Sequence[int]) -> Text:
        aligned = [each.copy() for each in cells]
        for cell, width, title in zip(aligned, widths, self.heading, strict=True):
            cell.truncate(width, overflow="ellipsis")
            cell.align("right" if title.startswith(">") else "left", width)
        return Text.assemble(" ", Text("  ").join(aligned), no_wrap=True, overflow="crop")


def rows_of(tournament: Tournament, view: View) -> ViewRows:
    if isinstance(view, int):
        return _round(tournament, view)
    return _register(tournament) if view == "players" else _standings(tournament)


def _register(tournament: Tournament) -> ViewRows:
    rows = []
    for each in wording.register_data(tournament):
        is_dropped = each["state"] == "dropped"
        style = GOOD if each["paired"] else QUIET if is_dropped else WARN
        cells = (
            line("✓" if each["paired"] else "-" if is_dropped else "!", style),
            line(each["player"], QUIET if is_dropped else ""),
            line(each["club"] or "", QUIET),
            line(each["state"], style),
            line(each["seal"] or "", QUIET),
            line("late" * each["late"], WARN),
        )
        rows.append(ViewRow(cells, (each["player"],)))
    has_lists = any(each.accepted for each in tournament.players.values())
    heading = ("", "Player", "Club", "State", "List" * has_lists, "")
    return ViewRows(heading, rows, f"{len(tournament.field)} of {len(rows)} will be paired")


def _round(tournament: Tournament, number: int) -> ViewRows:
    paired, rows = tournament.round(number), []
    for game in paired.games:
        winner = tournament.winner(game)
        scores, points = wording.result_cells(tournament, paired, game)
        cells = (
            line(str(game.table), f"bold {ACCENT if game.result else WARN}"),
            *(line(name, GOOD if name == winner else "") for name in game.players),
            line(scores) if game.result else line("to come", WARN),
            line(points) + line(" *" * bool(game.earlier), WARN),
        )
        rows.append(ViewRow(cells, game.players, game.table))
    for name in paired.byes:
        rows.append(ViewRow([line("bye", QUIET), line(name), *[Text()] * 3], (name,)))
    summary = f"{tournament.title(number)}: {wording.progress_words(paired)}"
    return ViewRows((">Table", "Player", "Opponent", "Score", "Points"), rows, summary)


def _standings(tournament: Tournament) -> ViewRows:
    styles, rows = (QUIET, "", "bold", "", "", "", QUIET), []
    for each in wording.standings_data(tournament):
        cells = list(map(line, wording.standing_cells(each), styles))
        rows.append(ViewRow(cells, (each["player"],)))
    return ViewRows(wording.STANDINGS_HEADING, rows, wording.standings_title(tournament))


def next_step(tournament: Tournament, view: View) -> str:
    """The one thing that the event is waiting for, with its key."""
    waiting = [n for n, each in enumerate(tournament.rounds, 1) if each.unfinished]
    if view in waiting:
        return "Type a table's number and its two scores, such as 3 312 120."
    if waiting:
        missing = counted(len(tournament.round(waiting[0]).unfinished), "result")
        return f"Round {waiting[0]} is waiting for {missing}. Press n to go there."
    if tournament.is_over:
        knockout = "" if tournament.has_cut else " and k starts a knockout"
        return f"The event is over. In Standings, e exports them{knockout}."
    if len(tournament.players) < 2:
        return "In Players, press i to read a sign-up sheet, or a to add a player."
    if tournament.next_stage == "knockout":
        return "Press n to pair the knockout's next round."
    return f"Press n to pair round {len(tournament.rounds) + 1}."
