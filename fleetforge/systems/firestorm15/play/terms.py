"""A game's settings, from what the players ask for and what their event lays down."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine.core.length import Length
from fleetforge.systems.firestorm15.engine.settings import Orders, Settings
from fleetforge.systems.firestorm15.event import PlaySettings
from fleetforge.systems.firestorm15.fleet.model import GameType
from fleetforge.systems.firestorm15.play.deck import HOUSE_DECK, read_deck
from fleetforge.systems.firestorm15.play.loading import Entrant, event_play

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the players have asked for. None leaves it to the event, or else to the default."""

    board: tuple[int, int] | None = None
    terrain: int | None = None
    length: str | None = None
    turns: int | None = None
    minutes: int | None = None
    orders: Orders | None = None
    game_cards: bool | None = None
    deck: Path | None = None


def settings_for(entrants: Sequence[Entrant], wishes: Wishes | None = None) -> Settings:
    """A wish that goes against the event is refused rather than dropped."""
    wishes, event, usual = wishes or Wishes(), event_play(entrants), Settings()
    orders = _agreed("orders", wishes.orders, event.orders) or usual.orders
    if orders == "secret" and any(each.report.game is GameType.TOURNAMENT for each in entrants):
        raise InputError("orders: Orders cannot be secret in a Tournament game.")
    if wishes.deck and wishes.game_cards is False:
        raise InputError("A deck was given for a game without Game Cards.")
    cards = _agreed("game cards", True if wishes.deck else wishes.game_cards, event.game_cards)
    width, height = wishes.board or (usual.width, usual.height)
    return Settings(
        width=width,
        height=height,
        terrain_method=usual.terrain_method if wishes.terrain is None else wishes.terrain,
        length=_length(wishes, event),
        orders=orders,
        deck=read_deck(wishes.deck or HOUSE_DECK).game_cards if cards else (),
    )


def _length(wishes: Wishes, event: PlaySettings) -> Length:
    minutes = _agreed("minutes", wishes.minutes, event.minutes)
    wished = wishes.length or ("timed" if wishes.minutes else None)
    kind = _agreed("length", wished, event.length) or "fixed"
    if (kind == "timed") != (minutes is not None):
        raise InputError("length: a timed game, and no other, needs its --minutes.")
    if kind == "timed" and wishes.turns:
        raise InputError("turns: a timed game has no set number of turns.")
    return Length(kind, _agreed("turns", wishes.turns, event.turns) or Length().turns, minutes or 0)


def _agreed(what: str, wished: T | None, stated: T | None) -> T | None:
    if None not in (wished, stated) and wished != stated:
        said, asked = (
            {True: "on", False: "off"}[e] if isinstance(e, bool) else e for e in (stated, wished)
        )
        raise InputError(f"{what}: the event says {said}, not {asked}.")
    return stated if wished is None else wished
