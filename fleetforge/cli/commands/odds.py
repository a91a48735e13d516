"""`fleetforge odds`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from fleetforge.cli import options, streams

if TYPE_CHECKING:
    from fleetforge.app.odds import AnsweredOdds
    from fleetforge.core.report import Report
    from fleetforge.systems.firestorm15.advice.odds.matchup import Matchup
    from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing

_ARC = click.Choice(["fore", "port", "starboard", "aft"], case_sensitive=False)
_RATING, _FIGURE = click.IntRange(1, 100), click.IntRange(0, 100)


@click.command()
@click.argument("attacker", type=options.TEXT)
@click.argument("target", type=options.TEXT, required=False)
@click.option(
    "--fleet", type=options.PATH, metavar="FILE", help="ATTACKER is its squadron's number."
)
@click.option("--band", type=click.IntRange(1, 4), help="Only this Range Band.")
@click.option("--arc", type=_ARC, help="Only with the target in this arc.")
@click.option("--facing", type=_ARC, help="The target's arc that the attackers are in.")
@click.option("--cloaked", is_flag=True, help="The target's cloak is on.")
@click.option("--impeded", is_flag=True, help="Sight is Impeded, as by a nebula.")
@click.option("--halved", is_flag=True, help="The arc is Limited or sight Partially Blocked.")
@click.option("--damage", type=_FIGURE, default=0, help="Hull Points that each attacker has lost.")
@click.option("--torpedoes", is_flag=True, help="Only torpedoes; a number of dice are torpedoes.")
@click.option(
    "--boarding", "board", is_flag=True, help="A Boarding Assault; a number is Assault Points."
)
@click.option("--dr", type=_RATING, help="In place of the target's DR.")
@click.option("--cr", type=_RATING, help="In place of its CR.")
@click.option("--shields", type=_FIGURE, help="In place of its Shield value.")
@click.option("--pd", type=_FIGURE, help="Dice of Defensive Fire or anti-boarding fire.")
@click.option(
    "--with",
    "answers",
    type=options.TEXT,
    multiple=True,
    metavar="KEY=VALUE",
    help="In games other than 1.5, one condition of the attack. The result lists them all.",
)
@click.option("--why", is_flag=True, help="Show how each number of dice comes about.")
@options.list_context
@options.output_format
def command(
    attacker: str,
    target: str | None,
    fleet: Path | None,
    cards: str | None,
    event: Path | None,
    game: Any,
    mfv: Any,
    board: bool,
    answers: tuple[str, ...],
    why: bool,
    output_format: str,
    **given: Any,
) -> None:
    """Give the exact chances of an attack or a Boarding Assault.

    ATTACKER is a number of dice, ships ("templar+shield, 2x sentinel") or a Flight
    ("5 bombers"). TARGET is a card, then any squadron-mates that add their Point
    Defence. Without a TARGET, give --dr and --cr.

    In other games ATTACKER and TARGET are cards, and --with gives the rest.

    \b
    Examples:
      fleetforge odds 20 --dr 6 --cr 10 --shields 3
      fleetforge odds "3x sentinel" conqueror --band 2 --why
      fleetforge odds 3 conqueror --fleet third-line.toml
      fleetforge odds razorthorn "3x fury" --boarding
      fleetforge odds "imperial ii" "mc80 assault" --cards star-wars-armada --with range=close
    """
    from fleetforge.app.odds import odds_as_typed
    from fleetforge.core.context import Context
    from fleetforge.core.registry import DEFAULT_SYSTEM
    from fleetforge.errors import InputError
    from fleetforge.systems.firestorm15.advice.odds.matchup import Question, matchup
    from fleetforge.systems.firestorm15.advice.odds.table import boarding_data, odds_data
    from fleetforge.systems.firestorm15.catalogue.catalogue import as_fleet_catalogue
    from fleetforge.systems.firestorm15.rules.report import FleetReport

    context = Context.of(cards, event, game, mfv)
    report = streams.load_to_advise(fleet, context).report if fleet else None
    cards_used = report.catalogue if report else context.catalogue_for(None)
    if cards_used.info.system != DEFAULT_SYSTEM:
        _refuse_flags_of_firestorm(given | {"board": board, "why": why})
        typed = {"attacker": _card_of(attacker, report)} | ({"target": target} if target else {})
        _print(odds_as_typed(cards_used, typed | dict(map(_answer, answers))), output_format)
        return
    if answers:
        raise InputError("--with is for other games. Firestorm Armada 1.5 has flags: see --help.")
    catalogue = as_fleet_catalogue(cards_used, "odds")
    priced = report.priced if isinstance(report, FleetReport) else None
    sides = matchup(Question(attacker, target, board=board, **given), catalogue, priced)
    if output_format == "json":
        streams.print_json(
            {"attacker": sides.attacker, "target": sides.target}
            | _figures_data(catalogue, sides.listings)
            | (
                {"boarding": boarding_data(sides.boarding())}
                if board
                else {"attacks": [odds_data(each) for each in sides.firing()]}
            )
        )
        return
    lines = _boarding(sides, why) if board else _firing(sides, why)
    streams.say(f"{sides.attacker} against {sides.target}", bold=True)
    for line in (*lines, *sides.notes(board)):
        streams.say(line)


def _refuse_flags_of_firestorm(given: dict[str, Any]) -> None:
    ctx = click.get_current_context()
    for each in ctx.command.params:
        if (
            each.name in given
            and ctx.get_parameter_source(each.name) is ParameterSource.COMMANDLINE
        ):
            raise click.UsageError(
                f"{each.opts[0]} is for Firestorm Armada 1.5. This game takes --with KEY=VALUE; "
                "run it without, and the result lists the keys."
            )


def _answer(given: str) -> tuple[str, str]:
    key, has_value, value = given.partition("=")
    if not has_value:
        raise click.BadParameter(f'"{given}" is not KEY=VALUE.', param_hint="--with")
    return key.strip().lower(), value.strip()


def _card_of(attacker: str, report: "Report | None") -> str:
    """With --fleet, a number stands for the card at that place in the list."""
    from fleetforge.app.odds import cards_in

    if report is None or not attacker.isdecimal():
        return attacker
    cards = {str(number): each for number, each in enumerate(cards_in(report), 1)}
    if attacker not in cards:
        raise click.BadParameter(f"the list has no number {attacker}.", param_hint="ATTACKER")
    return cards[attacker]


def _print(odds: "AnsweredOdds", output_format: str) -> None:
    from fleetforge.files.words import percent

    if output_format == "json":
        streams.print_json(odds.data())
        return
    sheet = odds.sheet
    streams.say(sheet.heading, bold=True)
    streams.say_wrapped("", sheet.terms)
    streams.say()
    for figure in sheet.figures:
        streams.say(f"{figure.label:<24}{figure.text:>7}")
    for spread in sheet.spreads:
        streams.say()
        streams.say(f"{spread.label:<22}{'exactly':>9}{'at least':>10}", bold=True)
        for amount, chance, or_more in spread.rows():
            streams.say(f"{amount:>4}{percent(chance):>27}{percent(or_more):>10}")
    conditions = [each for each in odds.questions if each.key not in ("attacker", "target")]
    settings = " ".join(f"{each.key}={each.default}" for each in conditions)
    streams.say()
    for note in (*sheet.notes, *[f"--with can change: {settings}"] * bool(settings)):
        streams.say_wrapped("", note)


def _figures_data(catalogue: "FleetCatalogue", listings: "Sequence[Listing]") -> dict[str, Any]:
    from fleetforge.systems.firestorm15.rules.provenance import figures_data

    if not listings:
        return {"catalogue": None, "figures": None}
    named = catalogue.ref.model_dump(exclude_none=True)
    return {"catalogue": named, "figures": figures_data(catalogue, listings)}


def _boarding(sides: "Matchup", why: bool) -> list[str]:
    from fleetforge.files.words import percent
    from fleetforge.systems.firestorm15.advice.odds.boarding import boarding_reasons

    odds = sides.boarding()
    chances = [f"{outcome:<10}{percent(chance):>7}" for outcome, chance in odds.outcomes.items()]
    reasons = [f"    {reason}" for reason in boarding_reasons(sides.assault) if why]
    return [odds.terms, *reasons, "", *chances, ""]


def _firing(sides: "Matchup", why: bool) -> list[str]:
    from fleetforge.systems.firestorm15.advice.odds.table import HEADINGS, cells

    if not (attacks := sides.firing()):
        hint = " For a Boarding Assault, add --boarding." if sides.boarders else ""
        return [f"No weapon can fire at it under these conditions.{hint}"]
    rows = [HEADINGS, *map(cells, attacks)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    heading, *body = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    defences = {each.weapons: each.defences for each in attacks}
    lines = [*(f"Against {kind}: {text}" for kind, text in defences.items()), "", heading]
    for row, odds in zip(body, attacks, strict=True):
        lines += [row, *(f"    {reason}" for reason in odds.reasons if why)]
    starred = any(each.pool.reroll_hits for each in attacks)
    return [*lines, "", *["* Hits are re-rolled for Stealth Systems."] * starred]
