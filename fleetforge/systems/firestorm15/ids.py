"""This game's id, as its stored files state it, and the refusal of another game's cards."""

from typing import Annotated, Final, Literal

from fleetforge.core.registry import REGISTRY
from fleetforge.errors import InputError
from fleetforge.files.record import ANY_CASE

FIRESTORM_15: Final = "firestorm-armada-1.5"
Firestorm15Id = Annotated[Literal["firestorm-armada-1.5"], ANY_CASE]


def only_for_this_game(what: str, system: str) -> InputError:
    """The refusal of `what`, such as `Play`, to another game's cards."""
    ours, theirs = REGISTRY[FIRESTORM_15].name, REGISTRY[system].name
    return InputError(f"{what} is only for {ours}, and these cards are of {theirs}.")
