"""fleetforge play: a game between two lists."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from fleetforge.cli import game_options, options

if TYPE_CHECKING:
    from fleetforge.systems.firestorm15.fleet.model import GameType
    from fleetforge.systems.firestorm15.play.match import Match
    from fleetforge.systems.firestorm15.play.saves import Seat


@click.command("play")
@click.argument("files", metavar="A B", nargs=-1, type=options.PATH)
@click.option("--hot-seat", is_flag=True, help="Two people play, at one keyboard.")
@click.option("--watch", is_flag=True, help="The computer plays both sides, on the screen.")
@click.option("--auto", is_flag=True, help="The computer plays both sides, and prints the log.")
@click.option(
    "--level",
    type=click.Choice(["easy", "good"], case_sensitive=False),
    help="How well the computer plays.  [default: good]",
)
@click.option("--resume", is_flag=True, help="Go on with the last unfinished game, or with A.")
@click.option(
    "--save",
    type=options.PATH,
    metavar="FILE",
    help="Save the game here. Without this, --auto saves nothing.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same game.")
@game_options.wishes
@game_options.allow_illegal
@options.list_context
@options.output_format
def command(
    files: tuple[Path, ...],
    hot_seat: bool,
    watch: bool,
    auto: bool,
    level: "Seat | None",
    resume: bool,
    save: Path | None,
    output_format: str,
    **terms: Any,
) -> None:
    """Play a game between two fleets or session exports.

    You play A, and the computer plays B. The game is saved as it goes.

    \b
    Examples:
      fleetforge play mine.toml theirs.toml
      fleetforge play --resume
      fleetforge play a.json b.json --auto --seed 1
    """
    from fleetforge.cli.streams import has_terminal

    if hot_seat + watch + auto > 1:
        raise click.UsageError("Give only one of --hot-seat, --watch and --auto.")
    if output_format == "json" and not auto:
        raise click.UsageError("--format json needs --auto.")
    if save and str(save) == "-":
        raise click.UsageError("--save needs a file.")
    if len(files) not in ((0, 1) if resume else (2,)):
        raise click.UsageError("Name two lists; or give --resume, and at most one saved game.")
    if not (auto or has_terminal()):
        raise click.UsageError(
            "The game screen needs a terminal. With --auto the computer plays both sides here."
        )
    match = _resumed(files, save, terms) if resume else _started(files, save, auto, **terms)
    match.seat(_seats(match, hot_seat, watch or auto, level))
    if auto:
        _play_out(match, output_format)
    else:
        _play_on_screen(match)


def _seats(match: "Match", hot_seat: bool, bots: bool, level: "Seat | None") -> "list[Seat]":
    """What no flag changes stays as it was saved."""
    if hot_seat:
        return ["person", "person"]
    seats: list[Seat] = ["good" if bots and each == "person" else each for each in match.seats]
    return [each if each == "person" else level or each for each in seats]


def _started(
    files: tuple[Path, ...],
    save: Path | None,
    auto: bool,
    seed: int | None,
    allow_illegal: bool,
    cards: str | None,
    event: Path | None,
    game: "GameType | None",
    mfv: int | Literal["starter"] | None,
    **wishes: Any,
) -> "Match":
    from fleetforge.core.context import Context
    from fleetforge.systems.firestorm15.play.autosave import SaveFile
    from fleetforge.systems.firestorm15.play.loading import load_entrants
    from fleetforge.systems.firestorm15.play.match import Match
    from fleetforge.systems.firestorm15.play.terms import Wishes, settings_for

    entrants = load_entrants(files, Context.of(cards, event, game, mfv), allow_illegal)
    settings = settings_for(entrants, Wishes(**wishes))
    names = [each.force.name for each in entrants]
    file = SaveFile.for_new_game(names, save) if save or not auto else None
    return Match.start(entrants, settings, seed, ("person", "good"), file)


def _resumed(files: tuple[Path, ...], save: Path | None, terms: dict[str, Any]) -> "Match":
    from fleetforge.systems.firestorm15.play.autosave import SaveFile, latest
    from fleetforge.systems.firestorm15.play.match import Match

    for name, value in terms.items():
        if value is not None and (name != "allow_illegal" or value):
            flag = name.replace("_", "-")
            raise click.UsageError(f"A resumed game keeps its own terms; leave out --{flag}.")
    path, passed_over = (files[0], []) if files else latest(unfinished=True)
    match = Match.resume(path)
    match.notices[:0] = passed_over
    if save and save.resolve() != path.resolve():
        match.file = SaveFile.for_new_game((), save)
    return match


def _play_out(match: "Match", output_format: str) -> None:
    from fleetforge.cli.battle_log import print_log
    from fleetforge.cli.streams import print_json, say
    from fleetforge.errors import SaveError
    from fleetforge.systems.firestorm15.play.summary import game_summary

    match.play_to_end()
    if output_format == "json":
        print_json(game_summary(match.game, match.lists))
    else:
        print_log(match.lists, match.game.events, match.game.state)
    for notice in match.notices:
        say(notice, err=True)
    if match.file and match.file.problem:
        raise SaveError(match.file.problem)


def _play_on_screen(match: "Match") -> None:
    from fleetforge.cli.streams import say
    from fleetforge.systems.firestorm15.play.autosave import folder
    from fleetforge.tui.common.app import run_screen
    from fleetforge.tui.firestorm15.game.screen import GameScreen

    run_screen(GameScreen(match))
    if match.file and not match.file.problem:
        # Without a file, both commands look only in the user's folder.
        file = "" if match.file.path.parent == folder() else " FILE"
        say(f"Saved in {match.file.path}")
        if match.game.result:
            say(f"`fleetforge replay{file}` shows it again.")
        else:
            say(f"`fleetforge play --resume{file}` goes on with it.")
