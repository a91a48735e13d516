"""`fleetforge track`."""

from pathlib import Path
from typing import Any

import click

from fleetforge.cli import game_options, options, streams


@click.command()
@click.argument("files", nargs=-1, type=options.PATH, metavar="[A B | SAVE]")
@click.option(
    "--restart", is_flag=True, help="Start afresh, even if these lists have a game in hand."
)
@click.option("--save", type=options.PATH, metavar="FILE", help="Keep the game in this file.")
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="Write the result slip here."
)
@click.option(
    "--sheet",
    type=options.PATH,
    metavar="FILE",
    help="Only write a score sheet and a rules reference, as HTML to print.",
)
@game_options.allow_illegal
@options.list_context
def command(
    files: tuple[Path, ...],
    restart: bool,
    save: Path | None,
    output: Path | None,
    sheet: Path | None,
    allow_illegal: bool,
    cards: str | None,
    event: Path | None,
    game: Any,
    mfv: Any,
) -> None:
    """Keep the damage and the score of a game with real miniatures.

    A and B are fleets or session exports. Every entry is saved, and the same
    command resumes an unfinished game. So does naming its SAVE, or no file at
    all for the latest.

    \b
    Examples:
      fleetforge track sam.json alex.json
      fleetforge track sam.json alex.json --sheet game.html
    """
    from fleetforge.core.context import Context
    from fleetforge.core.tracking.store import latest
    from fleetforge.systems.firestorm15.play.loading import load_entrants
    from fleetforge.systems.firestorm15.play.tracker import saving
    from fleetforge.tui.common.app import require_terminal, run_screen
    from fleetforge.tui.firestorm15.tracker.screen import TrackerScreen

    if str(save) == "-":
        raise click.UsageError("--save needs a file.")
    _check_call(files, bool(sheet), starting=any((restart, save, cards, event, game, mfv)))
    _protect([*files, event, save], output or sheet)
    context = Context.of(cards, event, game, mfv)
    entrants = load_entrants(files, context, allow_illegal) if len(files) == 2 else []
    if sheet:
        from fleetforge.systems.firestorm15.exports.table_aids import aids_html

        reports = [each.report for each in entrants]
        held = context.event or next((each.event for each in reports if each.event), None)
        streams.write_document(aids_html(held, reports), sheet)
        if streams.is_a_file(sheet):
            streams.say(f"Wrote {sheet}. Print it from a browser.", err=True)
        return
    resumed = None if entrants else saving.resume(files[0] if files else latest())
    require_terminal()
    store = resumed or saving.start(entrants, save, restart)
    _protect([store.path], output)
    store.slip = output
    if store.tracker.tally.progress.over:
        store.save()
    run_screen(TrackerScreen(store))
    if store.tracker.tally.progress.over:
        streams.write_document(store.slip_text, None)
        streams.say(store.problem or f"The slip is in {store.slip_path}", err=True)
    else:
        again = f"fleetforge track {streams.quoted(store.path)}"
        streams.say(store.problem or f"Saved. To go on: {again}", err=True)


def _check_call(files: tuple[Path, ...], sheet: bool, starting: bool) -> None:
    if len(files) > 2 or (sheet and len(files) == 1):
        raise click.UsageError(
            "Name two lists" + (", or none." if sheet else ", or one saved game.")
        )
    if starting and len(files) < 2 and not sheet:
        raise click.UsageError(
            "--restart, --save, --cards, --event, --game and --mfv go with two lists."
        )


def _protect(inputs: list[Path | None], output: Path | None) -> None:
    if (
        output
        and streams.is_a_file(output)
        and any(each and each.resolve() == output.resolve() for each in inputs)
    ):
        raise click.UsageError(f"{output} is one of the game's own files; write to another.")
