"""The four types of Wing, and the limits on Flights."""

from enum import StrEnum

WING_COST = 5
MAX_FLIGHTS = 2
MAX_WINGS_IN_FLIGHT = 6


class WingType(StrEnum):
    FIGHTER = "fighter"
    BOMBER = "bomber"
    INTERCEPTOR = "interceptor"
    ASSAULTER = "assaulter"
