"""Lists of the small games, from their picks."""

from functools import cache

from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.reading.loading import load_bytes
from fleetforge.rosters.roster import Roster


@cache
def bundled(game):
    return Library().open(game)


def pick(card, *picks, **more):
    return {"card": card, "picks": list(picks), **more}


def judge(system, picks, **terms):
    roster = Roster.model_validate({"system": system, "picks": picks, **terms})
    return Context(bundled(system)).check(roster)


def errors(report):
    return sorted({each.rule for each in report.errors})


def typed(system, text):
    return load_bytes(text.encode(), "list.txt", Context(bundled(system))).report
