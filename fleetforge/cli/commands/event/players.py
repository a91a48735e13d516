"""`fleetforge event players`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options, streams
from fleetforge.cli.commands.event import _shared

if TYPE_CHECKING:
    from fleetforge.organiser.rounds.store import Step
    from fleetforge.organiser.rounds.tournament import Tournament


def _names(flag: str, meaning: str) -> Callable[[options.Command], options.Command]:
    return click.option(flag, type=options.TEXT, metavar="NAME", multiple=True, help=meaning)


@click.command("players")
@_shared.event_file
@click.option(
    "--from", "sheet", type=options.PATH, metavar="FILE", help="Register those in a list or sheet."
)
@click.option("--add", type=options.TEXT, metavar="NAME", help="Register a late entry.")
@click.option("--amend", type=options.TEXT, metavar="NAME", help="Correct a player's particulars.")
@click.option("--name", type=options.TEXT, help="With --amend: the new name.")
@click.option("--club", type=options.TEXT, help="With --add or --amend.")
@click.option("--email", type=options.TEXT, help="With --add or --amend.")
@_names("--check-in", "They are here. Once anyone is, only those who are get paired.")
@_names("--check-out", "Take back a check-in.")
@_names("--admit", "They may play without an accepted list.")
@_names("--drop", "Leave them out of later rounds.")
@_names("--return", "Bring them back.")
@options.output_format
def command(event_file: Path, output_format: str, **asked: Any) -> None:
    """Show the register, or change it.

    The start of a name will do, and the last five options can be repeated.

    \b
    Examples:
      fleetforge event players event.toml --check-in ada --check-in ben
      fleetforge event players event.toml --add "Cy Marsh" --club Void
      fleetforge event players event.toml --drop ben
    """
    steps = list(_steps(**asked))
    tournament = (
        _shared.change(
            event_file,
            lambda each: [line for step in steps for line in step(each)],
            output_format == "json",
        )
        if steps
        else _shared.read(event_file)
    )
    if output_format == "json" or not steps:
        _show(tournament, output_format)


def _steps(
    sheet: Path | None,
    add: str | None,
    amend: str | None,
    name: str | None,
    club: str | None,
    email: str | None,
    **named: tuple[str, ...],
) -> Iterator["Step"]:
    from fleetforge.files.text import read_input
    from fleetforge.organiser.rounds import register
    from fleetforge.organiser.rounds.sign_up import read_sign_ups

    if (add and amend) or (name and not amend) or ((club or email) and not (add or amend)):
        raise click.UsageError(
            "--club and --email go with --add or --amend, and --name with --amend."
        )
    if sheet:
        sign_ups = read_sign_ups(read_input(sheet), str(sheet))
        yield lambda each: register.take_sign_ups(each, sign_ups)
    if add is not None:
        yield lambda each: register.add(each, add, club or "", email or "")
    if amend is not None:
        yield lambda each: register.amend(each, each.find(amend), name, club, email)
    for option, change, value in (
        ("check_in", register.check_in, True),
        ("check_out", register.check_in, False),
        ("admit", register.admit, True),
        ("drop", register.drop, True),
        ("return", register.drop, False),
    ):
        yield from (partial(_marking, change, typed, value) for typed in named[option])


def _marking(
    change: Callable[["Tournament", str, bool], list[str]],
    typed: str,
    value: bool,
    tournament: "Tournament",
) -> list[str]:
    return change(tournament, tournament.find(typed), value)


def _show(tournament: "Tournament", output_format: str) -> None:
    from fleetforge.organiser.rounds.wording import register_data

    rows = register_data(tournament)
    if output_format == "json":
        streams.print_json({"players": rows})
        return
    cells = (
        (
            r["player"],
            r["club"] or "",
            r["state"],
            (r["seal"] or "") + " late" * r["late"],
            r["address"] or "",
        )
        for r in rows
    )
    _shared.show_table(("Player", "Club", "State", "List", "Address"), cells)
    streams.say(f"{len(tournament.field)} of {len(rows)} would be paired.")
