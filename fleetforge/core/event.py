"""An event's file: the limits that override whatever its players' lists claim."""

from typing import Annotated

from fleetforge.core.catalogue import Catalogue, CatalogueRef
from fleetforge.core.registry import DEFAULT_SYSTEM, SystemId
from fleetforge.core.stored_list import Mfv
from fleetforge.files.record import ANY_CASE, Name, Versioned


class Event(Versioned):
    """The settings that an event of any game has. A game's own event adds its own."""

    system: SystemId = DEFAULT_SYSTEM
    name: Name
    game: Annotated[Name | None, ANY_CASE] = None
    mfv: Mfv
    factions: tuple[Name, ...] = ()
    banned: tuple[Name, ...] = ()
    players: tuple[Name, ...] = ()
    catalogue: CatalogueRef | None = None

    def pin_problems(self, catalogue: Catalogue) -> list[str]:
        """A sentence if the event pins other figures than the catalogue's; else nothing."""
        pin = self.catalogue.fingerprint if self.catalogue else None
        if not pin or pin.lower() == catalogue.fingerprint:
            return []
        return [
            f"catalogue: the event pins the figures {pin}, but {catalogue.label} here is "
            f"{catalogue.fingerprint}. Install the organiser's pack."
        ]
