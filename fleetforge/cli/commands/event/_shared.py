"""What the commands that run an event's rounds have in common."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fleetforge.cli import options, streams

if TYPE_CHECKING:
    from fleetforge.organiser.rounds.store import Step
    from fleetforge.organiser.rounds.tournament import Tournament

event_file = click.argument("event_file", metavar="EVENT", type=options.PATH)
decisions = click.option(
    "--decisions",
    type=options.PATH,
    metavar="FILE",
    help="The desk's decisions, if not in EVENT.decisions.toml beside the event file.",
)
round_number = click.option(
    "--round", "number", type=click.IntRange(min=1), help="The round, if not the latest."
)


def read(path: Path) -> "Tournament":
    from fleetforge.organiser.rounds.store import RoundsStore

    return RoundsStore(path).read()


def change(path: Path, step: "Step", err: bool = False) -> "Tournament":
    """Takes a step and says what it did. Gives the tournament as the step left it."""
    from fleetforge.organiser.rounds.store import RoundsStore

    store = RoundsStore(path)
    say_all(store.change(step), err)
    return store.read()


def say_all(lines: Iterable[str], err: bool = False) -> None:
    for line in lines:
        streams.say_wrapped("", line, err=err)


def show_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns that are never cut short. A heading that starts with > stands to the right."""
    from rich.cells import cell_len

    from fleetforge.files.text import printable

    titles = [each.lstrip(">") for each in heading]
    lines = [titles, *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        cells = []
        for cell, width, title in zip(line, widths, heading, strict=True):
            gap = " " * (width - cell_len(cell))
            cells.append(gap + cell if title.startswith(">") else cell + gap)
        streams.say("  ".join(cells).rstrip(), **{"bold": True} if number == 0 else {})


def show_round(tournament: "Tournament", number: int, output_format: str) -> None:
    from fleetforge.organiser.rounds import wording

    if output_format == "json":
        streams.print_json(wording.round_data(tournament, number))
        return
    paired = tournament.round(number)
    rows: list[Sequence[object]] = [
        (game.table, *game.players, *wording.result_cells(tournament, paired, game))
        for game in paired.games
    ]
    rows += [("bye", name, "", "", "") for name in paired.byes]
    results = ("Score", "Points") if len(paired.unfinished) < len(paired.games) else ("", "")
    show_table((">Table", "Player", "Opponent", *results), rows)
