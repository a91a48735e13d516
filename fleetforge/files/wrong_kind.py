"""Saying so when one kind of file is given for another, as an unknown key would not."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fleetforge.errors import InputError

LIST, EVENT, COLLECTION = "a list", "an event file", "a collection"

_BY_KIND = {
    "session": LIST,
    "saved-game": "a saved game",
    "tracked-game": "a tracked game",
    "rounds": "an event's rounds",
    "result": "a game's result",
    "decisions": "an organiser's decisions",
}
_BY_KEYS = {
    LIST: {"squadrons"},
    EVENT: {"banned", "players", "require_admiral", "require_printed", "play"},
    COLLECTION: {"models"},
    "a part of a catalogue": {"version", "tactics_bonus"},
}


@contextmanager
def expecting(wanted: str, data: dict[str, Any], place: str) -> Iterator[None]:
    """Only a refusal is reworded, so a good file never depends on the guess."""
    try:
        yield
    except InputError as error:
        if (found := _likeness(data)) and wanted not in found:
            guess = f"{place}: this looks like {found[0]}, not {wanted}."
            raise InputError(guess, *error.problems) from None
        raise


def _likeness(data: dict[str, Any]) -> list[str]:
    if stated := _BY_KIND.get(str(data.get("kind"))):
        return [stated]
    return [name for name, keys in _BY_KEYS.items() if keys & data.keys()]
