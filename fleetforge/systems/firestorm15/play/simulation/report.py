"""A simulation's results as data."""

from typing import Any

from fleetforge.core.verdict import verdict_data
from fleetforge.systems.firestorm15.play.simulation.gauntlet import Gauntlet
from fleetforge.systems.firestorm15.play.simulation.running import Simulation
from fleetforge.systems.firestorm15.play.simulation.tally import CONFIDENCE, Tally

CAVEAT = "This measures play between bots. People may get other results."


def results_data(simulation: Simulation, lists: Gauntlet) -> dict[str, Any]:
    about = [verdict_data(each.report) for each in (lists.own, *lists.opponents)]

    def described(tally: Tally, opponent: int) -> dict[str, Any]:
        data = tally.to_data()
        for side, more in zip(data["sides"], (about[0], about[opponent]), strict=False):
            side.update(more)
        return data

    return {
        **described(simulation.total, 1),
        "confidence": CONFIDENCE,
        "seed": simulation.seed,
        "level": lists.pairings[0].level,
        "interrupted": not simulation.finished,
        "opponents": [described(each, n) for n, each in enumerate(simulation.tallies, 1)],
        "skipped": [each._asdict() for each in lists.skipped],
        "note": CAVEAT,
    }
