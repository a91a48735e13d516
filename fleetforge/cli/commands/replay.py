"""fleetforge replay: step through a saved game."""

from pathlib import Path

import click

from fleetforge.cli import options


@click.command("replay")
@click.argument("file", required=False, type=options.PATH)
def command(file: Path | None) -> None:
    """Step through a saved game: the last one, or FILE.

    It shows what was stored, and recomputes nothing. Into a pipe or a file it prints the log.

    \b
    Examples:
      fleetforge replay
      fleetforge replay final.json > final.txt
    """
    from fleetforge.cli.battle_log import print_log
    from fleetforge.cli.streams import has_terminal, say
    from fleetforge.systems.firestorm15.play.autosave import latest
    from fleetforge.systems.firestorm15.play.history import read_replay

    path, passed_over = (file, []) if file else latest()
    for problem in passed_over:
        say(problem, err=True)
    replay = read_replay(path)
    if not has_terminal():
        print_log(replay.saved.lists, replay.saved.events, replay.positions[-1].state)
        return
    from fleetforge.tui.common.app import run_screen
    from fleetforge.tui.firestorm15.game.replay import ReplayScreen

    run_screen(ReplayScreen(replay))
