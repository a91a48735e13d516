"""`fleetforge profile`."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from fleetforge.cli import options, streams

if TYPE_CHECKING:
    from fleetforge.fleet.model import GameType


@click.command()
@click.argument("fleet", type=options.PATH)
@click.argument("other", type=options.PATH, required=False)
@options.cards
@options.event
@options.game
@options.mfv
@options.output_format
def command(
    fleet: Path,
    other: Path | None,
    cards: str | None,
    event: Path | None,
    game: "GameType | None",
    mfv: int | Literal["starter"] | None,
    output_format: str,
) -> None:
    """Chart a fleet's firepower, torpedoes, hull, boarding and activations, or two fleets'.

    \b
    Examples:
      fleetforge profile third-line.toml
      fleetforge profile third-line.toml rival.toml
    """
    from dataclasses import asdict

    from rich.console import Console

    from fleetforge.advice.profile import fleet_profile
    from fleetforge.advice.profile_bars import ProfileBars
    from fleetforge.formats.loading import Context

    context = Context.of(cards, event, game, mfv)
    reports = [streams.load_fleet(each, context).report for each in (fleet, other) if each]
    if output_format == "json":
        profiles = [fleet_profile(each.priced) for each in reports]
        streams.print_json(
            {"fleets": [asdict(p) | {"activations": p.activations} for p in profiles]}
        )
    else:
        Console(highlight=False).print(ProfileBars(reports))
