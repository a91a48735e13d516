"""Arcs of Fire and Range Bands (Weapons, Targeting)."""

from enum import IntEnum
from math import ceil, sqrt

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.core.profiles import BAND_INCHES
from fleetforge.systems.firestorm15.engine.space.geometry import HALF_WIDTH, PEG_RADIUS, TOLERANCE

LONGEST_RANGE = 4 * BAND_INCHES
QUARTERS = (Arc.FORE, Arc.STARBOARD, Arc.AFT, Arc.PORT)
_DIAGONAL = sqrt(0.5)


class Coverage(IntEnum):
    CLOSED = 0
    LIMITED = 1
    OPEN = 2


# Reading a member off its enum costs more than the arithmetic here.
_CLOSED, _LIMITED, _OPEN = Coverage
_FORE, _STARBOARD, _AFT, _PORT = QUARTERS
_PORT_STARBOARD, _ALL = Arc.PORT_STARBOARD, Arc.ALL


def range_band(inches: float) -> int:
    """1 to 4 within range, and more beyond it."""
    return ceil((inches - TOLERANCE) / BAND_INCHES) or 1


def coverage(arc: Arc, starboard: float, ahead: float, fixed_length: float = 0) -> Coverage:
    """How much of a peg is in an arc. A Fixed arc gives its stand's half length."""
    if arc is _ALL:
        return _OPEN
    if arc is _FORE or arc is _AFT:
        out, aside, half = (ahead if arc is _FORE else -ahead), abs(starboard), HALF_WIDTH
    else:
        out = starboard if arc is _STARBOARD else -starboard
        out, aside, half = (
            (abs(out) if arc is _PORT_STARBOARD else out),
            abs(ahead),
            fixed_length,
        )
    inside = min(out, half - aside) if fixed_length else (out - aside) * _DIAGONAL
    if inside >= PEG_RADIUS:
        return _OPEN
    return _LIMITED if inside > -PEG_RADIUS else _CLOSED


def quarter(starboard: float, ahead: float) -> Arc | None:
    """The 90 degree arc that a peg is entirely within, if it straddles no line."""
    if abs(abs(ahead) - abs(starboard)) * _DIAGONAL < PEG_RADIUS:
        return None
    if abs(ahead) > abs(starboard):
        return _FORE if ahead > 0 else _AFT
    return _STARBOARD if starboard > 0 else _PORT
