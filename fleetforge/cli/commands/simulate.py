"""fleetforge simulate: many games between bots."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from fleetforge.cli import game_options, options, streams
from fleetforge.cli.endings import EXIT_INTERRUPTED

if TYPE_CHECKING:
    from fleetforge.systems.firestorm15.fleet.model import GameType
    from fleetforge.systems.firestorm15.play.simulation.running import Simulation


@click.command("simulate")
@click.argument("first", metavar="A", type=options.PATH)
@click.argument("second", metavar="B", type=options.PATH)
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    default=200,
    metavar="N",
    help="Against each opponent.  [default: 200]",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same results.")
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes.  [default: one a core]"
)
@click.option(
    "--level",
    type=click.Choice(["easy", "good"], case_sensitive=False),
    default="good",
    help="How well both bots play.  [default: good]",
)
@game_options.wishes
@game_options.allow_illegal
@options.list_context
@options.output_format
def command(
    first: Path,
    second: Path,
    games: int,
    seed: int | None,
    jobs: int | None,
    level: str,
    allow_illegal: bool,
    cards: str | None,
    event: Path | None,
    game: "GameType | None",
    mfv: int | Literal["starter"] | None,
    output_format: str,
    **wishes: Any,
) -> None:
    """Play many games between two lists, with a bot on each side.

    If B is a folder, A plays every list in it. Ctrl-C gives the results so far.
    It measures play between bots: people may get other results.

    \b
    Examples:
      fleetforge simulate mine.toml theirs.toml --games 1000
      fleetforge simulate mine.toml club-lists --seed 1 --format json
    """
    import os
    import secrets

    from fleetforge.core.context import Context
    from fleetforge.systems.firestorm15.play.loading import load_entrant, load_entrants
    from fleetforge.systems.firestorm15.play.simulation.gauntlet import duel, gauntlet
    from fleetforge.systems.firestorm15.play.simulation.report import results_data
    from fleetforge.systems.firestorm15.play.simulation.running import Simulation
    from fleetforge.systems.firestorm15.play.terms import Wishes
    from fleetforge.tui.firestorm15.simulation.results import Results

    context, wished = Context.of(cards, event, game, mfv), Wishes(**wishes)
    if os.path.isdir(second):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        own = load_entrant(first, context, allow_illegal)
        lists = gauntlet(own, second, context, wished, level, allow_illegal)
    else:
        own, other = load_entrants([first, second], context, allow_illegal)
        lists = duel(own, other, wished, level)
    for problem in lists.left_out:
        streams.say(f"Left out: {problem}", err=True)
    seed = secrets.randbelow(10**6) if seed is None else seed
    _run(simulation := Simulation(lists.pairings, games, seed), jobs)
    if output_format == "json":
        streams.print_json(results_data(simulation, lists))
    else:
        streams.show(Results(simulation, lists))
    if not simulation.finished:
        streams.say(f"Stopped after {simulation.total.games} of {simulation.planned}.", err=True)
        raise click.exceptions.Exit(EXIT_INTERRUPTED)


def _run(simulation: "Simulation", jobs: int | None) -> None:
    import signal
    import threading
    from contextlib import ExitStack

    from fleetforge.systems.firestorm15.play.simulation.pool import (
        collect_seldom,
        cores,
        worker_pool,
    )

    jobs = min(jobs or cores(), (simulation.planned + 1) // 2)
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGINT, lambda *_: simulation.stop())
            stack.callback(signal.signal, signal.SIGINT, before)
        collect_seldom()
        pool = stack.enter_context(worker_pool(jobs)) if jobs > 1 else None
        _show_progress(simulation, simulation.run(pool, jobs))


def _show_progress(simulation: "Simulation", counts: Iterable[int]) -> None:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}"),
    )
    hidden = not console.is_terminal
    with progress.Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task("", total=simulation.planned)
        for played in counts:
            won = f"wins {simulation.total.win_rate().share:.0%}; " if played else ""
            bar.update(task, completed=played, description=f"{won}Ctrl-C stops")
