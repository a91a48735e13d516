"""`fleetforge profile`."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from fleetforge.cli import options, streams

if TYPE_CHECKING:
    from fleetforge.systems.firestorm15.fleet.model import GameType


@click.command()
@click.argument("fleet", type=options.PATH)
@click.argument("other", type=options.PATH, required=False)
@options.list_context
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
    """Chart a list's strengths, or two lists' side by side.

    It shows firepower, torpedoes, hull, boarding and activations.

    \b
    Examples:
      fleetforge profile third-line.toml
      fleetforge profile third-line.toml rival.toml
    """
    from dataclasses import asdict

    from fleetforge.core.context import Context
    from fleetforge.core.verdict import verdict_data
    from fleetforge.systems.firestorm15.advice.profile import fleet_profile
    from fleetforge.systems.firestorm15.rules.report import as_fleet_report
    from fleetforge.tui.firestorm15.profile_bars import ProfileBars

    context = Context.of(cards, event, game, mfv)
    files = [each for each in (fleet, other) if each]
    reports = [
        as_fleet_report(streams.load_fleet(each, context).report, "A profile") for each in files
    ]
    if output_format == "json":
        profiles = [fleet_profile(each.priced) for each in reports]
        lists = [
            {"file": str(file), **verdict_data(report), **asdict(p), "activations": p.activations}
            for file, report, p in zip(files, reports, profiles, strict=True)
        ]
        streams.print_json({"lists": lists})
    else:
        streams.show(ProfileBars(reports))
