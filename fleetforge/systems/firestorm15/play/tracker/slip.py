"""The result slip, for the players to sign and hand in."""

from collections.abc import Iterator
from datetime import datetime

from fleetforge.core.tracking.store import slip_lines
from fleetforge.systems.firestorm15.engine.core.pieces import Loss
from fleetforge.systems.firestorm15.engine.core.victory import points_for
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.play.tracker.tally import Tally


def result_slip(tally: Tally, started: int) -> str:
    first, second = tally.result.victory_points
    events = dict.fromkeys(report.event.name for report in tally.reports if report.event)
    lines = [
        "Firestorm Armada 1.5: result slip",
        ", ".join([*events, f"{datetime.fromtimestamp(started):%Y-%m-%d %H:%M}"]),
        "",
        f"{tally.verdict}, {first} VP to {second}, in turn {tally.progress.turn}.",
        *(line for side in SIDES for line in _side(tally, side)),
    ]
    return slip_lines(lines)


def _side(tally: Tally, side: int) -> Iterator[str]:
    report, own = tally.reports[side], tally.sides[side]
    yield ""
    player = report.fleet.player
    yield own.name + (f" ({player})" if player and player != own.name else "")
    yield f"  Seal     {report.seal}"
    yield f"  List     {report.points} points, {report.status}"
    yield f"  Terms    {report.terms}"
    yield f"  Figures  {report.provenance.summary}"
    yield f"  Order    {tally.order_text(side)}"
    yield f"  Scored   {tally.result.victory_points[side]} VP"
    for ship in tally.ships:
        if ship.side != side and points_for(ship):
            how = Loss(ship.lost).replace("-", " ") if ship.lost else "at half hull or less"
            yield f"    {points_for(ship):>5}  {ship.name}, {how}"
    if own.extra_points:
        yield f"    {own.extra_points:>5}  added by hand"
    yield "  Signed   ______________________________"
