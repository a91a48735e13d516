"""The opponents that a player can choose between."""

from collections.abc import Callable

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.play.bots.good import GoodBot
from fleetforge.systems.firestorm15.play.bots.protocol import Bot
from fleetforge.systems.firestorm15.play.bots.simple import SimpleBot

LEVELS: dict[str, Callable[[], Bot]] = {"easy": SimpleBot, "good": GoodBot}


def make_bot(level: str) -> Bot:
    """Neither level has a memory or dice of its own, so one bot can serve any game and side."""
    if level not in LEVELS:
        raise InputError(f'level: "{level}" is not one of {", ".join(LEVELS)}.')
    return LEVELS[level]()
