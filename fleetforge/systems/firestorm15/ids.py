"""This game's id, as its stored files state it."""

from typing import Annotated, Final, Literal

from fleetforge.files.record import ANY_CASE

FIRESTORM_15: Final = "firestorm-armada-1.5"
Firestorm15Id = Annotated[Literal["firestorm-armada-1.5"], ANY_CASE]
