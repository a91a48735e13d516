"""What a typed list says about itself: its title, player, faction, terms and total."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from fleetforge.core.catalogue import CatalogueRef, Points
from fleetforge.core.document import DocumentLine
from fleetforge.files.markdown import unescaped
from fleetforge.rosters.catalogue import RosterCatalogue

_LABELS: Final = {
    "name": "name|title|fleet name|list name",
    "fleet": "fleet|list",  # It may give a name, a faction or ships.
    "player": "player|author|player name",
    "faction": "faction|race|army",
    "force": "force|fleet type",
    "game": "game type|game mode|gamemode|mode|format",
    "limit": "mfv|limit|points? limit|max points|maximum fleet value|max fleet value",
    "points": "points|pts|size",  # The limit, or the total over the limit.
    "total": "total|total points|total cost|fleet total|total fleet cost|grand total",
    "catalogue": "catalogue",
    "limits": "other limits",
    "about": "game|system|event|verdict|figures|seal|version",
}
_FIELD = re.compile(
    f"(?:{'|'.join(f'(?P<{key}>{names})' for key, names in _LABELS.items())})"
    # `Total 425`, `Points,800` and `Faction - Terran` need no colon.
    r"\s*(?:[:\t]\s*|(?(total)[ ,=-]+|(?(points)[,-] ?|(?!)))(?=\d{3})|(?(faction)- |(?!)))",
    re.I,
)
_OWN_FIELD = re.compile(r"(?:- \*\*)?(?:Name|Player|Author|Catalogue):(?:\*\*)? ?")
# `Food (398/400)`, and `Food (84/398/400)` with the squadrons' points first.
TITLE_WITH_POINTS = re.compile(r"(.*?)\s*[(\[](?:\d+/)?(\d{1,7}) ?/ ?(\d{1,7})(?: ?pts)?[)\]]")
FACTION_AND_AUTHOR = re.compile(r"([\w ]{1,40}?)\s+- Author:\s*(.*)")


@dataclass(slots=True)
class Header:
    name: str | None = None
    player: str | None = None
    faction: str | None = None  # An id; in our own export, whatever the list had.
    force: str | None = None
    game: str | None = None
    limit: int | None = None
    total: Points | None = None
    limits: dict[str, Points] | None = None
    is_game_unknown: bool = False  # It names a game type that the catalogue lacks.

    def terms(self, catalogue: RosterCatalogue) -> dict[str, Any]:
        """The fields of a roster that settle what it is offered."""
        mode = catalogue.mode(self.game) if self.game else None
        return {
            "system": catalogue.info.system,
            "game": mode and mode.id,
            "mfv": self.limit,
            "faction": self.faction,
            "force": self.force,
            "limits": self.limits or {},
        }


def field_of(line: DocumentLine) -> tuple[str, str] | None:
    """The key and the value of a line such as `Author: Sam`."""
    found = _FIELD.match(line.text)
    return (found.lastgroup or "", line.text[found.end() :].strip()) if found else None


def verbatim(line: DocumentLine, value: str) -> str:
    """A name as an export wrote it, with whatever in it looks like markup."""
    written = line.unquoted
    if written.startswith("# "):
        return unescaped(written[2:])
    if (label := _OWN_FIELD.match(written)) is None:
        return value
    return unescaped(written[label.end() :]) if written[0] == "-" else written[label.end() :]


def named_catalogue(lines: Sequence[DocumentLine]) -> CatalogueRef | None:
    """The catalogue that one of our exports names. Other lists name none."""
    for line in lines:
        if line.text.startswith("Catalogue: ") and ", version " in line.text:
            name, _, version = verbatim(line, line.text[11:]).rpartition(", version ")
            try:
                return CatalogueRef(name=name, version=version)
            except ValueError:
                return None
    return None
