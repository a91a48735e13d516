"""For players without a laptop: a score sheet, and the rules of play on one page.

Their figures are read from the engine, so the paper cannot disagree with it.
"""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from fleetforge.exports.pages import render
from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.engine.core import (
    anti_boarding,
    criticals,
    flak,
    hazards,
    repairs,
    victory,
)
from fleetforge.systems.firestorm15.engine.core.length import ANOTHER_TURN_ON, Length
from fleetforge.systems.firestorm15.engine.core.profiles import BAND_INCHES, BANDS, WINGS
from fleetforge.systems.firestorm15.engine.forces import force_of
from fleetforge.systems.firestorm15.engine.initial_state import initial_state
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.event import FleetEvent, PlaySettings
from fleetforge.systems.firestorm15.rules.report import FleetReport

_PACKAGE = "fleetforge.systems.firestorm15.exports"
_MOST_TURN_COLUMNS = 12
_EXTRA_TURNS = 7 - ANOTHER_TURN_ON
_SIZES = {"Flight": None, "Small": Size.SMALL, "Medium": Size.MEDIUM, "Large": Size.LARGE}


def aid_pages(event: FleetEvent | None = None, reports: Sequence[FleetReport] = ()) -> Markup:
    """Both sheets with their own styles, to put in the body of a larger document."""
    return Markup(
        render(_PACKAGE, "aids_pages.html.j2", **_score_sheet(event, reports), **_reference())
    )


def aids_html(event: FleetEvent | None = None, reports: Sequence[FleetReport] = ()) -> str:
    """A document of both sheets. Given two lists, the score sheet is filled in for their game."""
    return render(_PACKAGE, "aids_document.html.j2", pages=aid_pages(event, reports))


def terms_of_play(play: PlaySettings) -> str:
    """`6 turns, secret Orders, no Game Cards`; empty if the event leaves it all to the players."""
    turns = f"{play.turns or Length().turns} turns"
    lengths = {
        "fixed": turns,
        "variable": f"{turns}, then roll",
        "timed": f"{play.minutes} minutes",
    }
    parts = [
        lengths.get(play.length or ("fixed" if play.turns else "")),
        play.orders and f"{play.orders.replace('none', 'no')} Orders",
        {True: "Game Cards", False: "no Game Cards", None: None}[play.game_cards],
    ]
    return ", ".join(filter(None, parts))


def _score_sheet(event: FleetEvent | None, reports: Sequence[FleetReport]) -> dict[str, Any]:
    play = (event.play if event else None) or PlaySettings()
    turns = (play.turns or Length().turns) + (0 if play.length == "fixed" else _EXTRA_TURNS)
    return {
        "event": event,
        "terms": terms_of_play(play),
        "turns": min(turns, _MOST_TURN_COLUMNS),
        "sides": _sides(reports) if reports else [None, None],
    }


def _sides(reports: Sequence[FleetReport]) -> list[dict[str, Any]]:
    forces = [force_of(report) for report in reports]
    state = initial_state(forces, Settings())
    return [
        {
            "report": report,
            "to_win": victory.points_needed(victory.DEFAULT_ORDER, forces[1 - side].mfv),
            "ships": [ship for ship in state.ships if ship.side == side],
            "flights": [flight for flight in state.flights if flight.side == side],
        }
        for side, report in enumerate(reports)
    ]


def _reference() -> dict[str, Any]:
    return {
        "bands": [band * BAND_INCHES for band in BANDS],
        "criticals": criticals.CRITICALS,
        "critical_hull": criticals.CRITICAL_HULL,
        "wings": WINGS,
        "flak_on": flak.SHIPS_HIT_FLIGHTS_ON,
        "driven_off": flak.DRIVEN_OFF_INCHES,
        "anti_boarding_on": anti_boarding.ANTI_BOARDING_NEEDS,
        "repairs_on": repairs.REPAIRS_ON,
        "another_turn_on": ANOTHER_TURN_ON,
        "terrain": [
            (label, hazards.COLLIDES_ON[size], hazards.PULLED_ON[size])
            for label, size in _SIZES.items()
        ],
        "orders": victory.ORDERS,
        "margins": victory.MARGINS,
    }
