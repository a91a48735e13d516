"""`fleetforge track`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import game_options, options, streams

if TYPE_CHECKING:
    from fleetforge.core.context import Context
    from fleetforge.core.report import Report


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
    help="Only write a score sheet and a rules reference to print (1.5).",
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

    A and B are two lists of any one game, in any form. Every entry is saved,
    and the same command resumes an unfinished game. So does naming its SAVE,
    or no file at all for the latest. It ends in a result for `event results`.

    \b
    Examples:
      fleetforge track sam.json alex.json
      fleetforge track sam.json alex.json --sheet game.html
    """
    from fleetforge.app import tracking
    from fleetforge.app.workspace import Workspace
    from fleetforge.core.context import Context
    from fleetforge.tui.common.app import require_terminal, run_screen
    from fleetforge.tui.start.tracking import screen_for

    if str(save) == "-":
        raise click.UsageError("--save needs a file.")
    _check_call(files, bool(sheet), starting=any((restart, save, cards, event, game, mfv)))
    _protect([*files, event, save], output or sheet)
    workspace = Workspace(Context.of(cards, event, game, mfv))
    reports = _admitted(files, workspace.context, allow_illegal) if len(files) == 2 else []
    if sheet:
        _write_sheet(reports, workspace.context, sheet)
        return
    resumed = None if reports else tracking.resume_game(workspace, *files)
    require_terminal()
    in_hand = resumed or tracking.start_game(workspace, reports, path=save, new=restart)
    store = in_hand.file
    _protect([store.path], output)
    store.slip = output
    if store.summary.is_over:
        store.save()
    run_screen(screen_for(in_hand))
    if store.summary.is_over:
        streams.write_document(store.slip_text, None)
        streams.say(store.problem or f"The slip is in {store.slip_path}", err=True)
    else:
        again = f"fleetforge track {streams.quoted(store.path)}"
        streams.say(store.problem or f"Saved. To go on: {again}", err=True)


def _admitted(files: tuple[Path, ...], context: "Context", allow_illegal: bool) -> "list[Report]":
    """The two lists. Every file's problems are reported together."""
    from fleetforge.app.tracking import require_one_game
    from fleetforge.core.registry import DEFAULT_SYSTEM
    from fleetforge.core.tracking.protocol import why_not_played
    from fleetforge.errors import InputError
    from fleetforge.files.text import read_input
    from fleetforge.reading.loading import load_bytes

    reports, problems = [], list[str]()
    for path in files:
        try:
            data, place = read_input(path), str(path)
            report = (loaded := load_bytes(data, place, context)).report
            if report.system == DEFAULT_SYSTEM:
                from fleetforge.systems.firestorm15.play.loading import entrant_of

                entrant_of(loaded, data, place, context, allow_illegal)
            elif not (report.legal or allow_illegal):
                problems += why_not_played(report, place)
            reports.append(report)
        except InputError as error:
            problems += error.problems
    require_one_game(reports)
    if problems:
        raise InputError(*dict.fromkeys(problems))
    return reports


def _write_sheet(reports: "list[Report]", context: "Context", sheet: Path) -> None:
    from fleetforge.systems.firestorm15.event import FleetEvent
    from fleetforge.systems.firestorm15.exports.table_aids import aids_html
    from fleetforge.systems.firestorm15.ids import only_for_this_game
    from fleetforge.systems.firestorm15.rules.report import as_fleet_report

    what = "The printed score sheet"
    fleets = [as_fleet_report(each, what) for each in reports]
    held = context.event or next((each.event for each in fleets if each.event), None)
    if held is not None and not isinstance(held, FleetEvent):
        raise only_for_this_game(what, held.system)
    streams.write_document(aids_html(held, fleets), sheet)
    if streams.is_a_file(sheet):
        streams.say(f"Wrote {sheet}. Print it from a browser.", err=True)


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
