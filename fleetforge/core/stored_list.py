"""What every game's stored list has, and its file in TOML or JSON."""

from typing import Annotated, Any, ClassVar, Final, Literal

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from fleetforge.core.catalogue import CatalogueRef, Points
from fleetforge.core.registry import DEFAULT_SYSTEM, SystemId
from fleetforge.errors import InputError
from fleetforge.files.record import ANY_CASE, Name, Text, Versioned
from fleetforge.files.writing import to_data, to_toml

STARTER: Final = "starter"
MAX_MFV = 1_000_000
_MOST_TOTAL = 10**15


def valid_mfv(given: Any) -> int | Literal["starter"]:
    if isinstance(given, str) and given.strip().lower() == STARTER:
        return STARTER
    if type(given) is int and 1 <= given <= MAX_MFV:
        return given
    bare = " without quotes" if isinstance(given, str) and given.isdecimal() else ""
    raise ValueError(f'must be a whole number from 1 to {MAX_MFV:,}{bare}, or "starter"')


def typed_mfv(text: str, noun: str = "MFV") -> int | Literal["starter"]:
    """The points limit as it is typed into a form: `1,200`. Raises InputError."""
    digits = text.strip().replace(",", "")
    try:
        return valid_mfv(int(digits) if digits.isdecimal() and len(digits) < 20 else text)
    except ValueError as error:
        raise InputError(f"The {noun} {error}.") from None


Mfv = Annotated[
    int | Literal["starter"],
    PlainValidator(valid_mfv),
    WithJsonSchema(
        {"anyOf": [{"type": "integer", "minimum": 1, "maximum": MAX_MFV}, {"const": STARTER}]}
    ),
]


def _total(points: Points | None) -> Points | None:
    if not abs(points or 0) < _MOST_TOTAL:  # TOML and JSON can both say infinity.
        raise ValueError(f"must be a number under {_MOST_TOTAL:,}")
    return points


class StoredList(Versioned):
    """A list as the player wrote it. It is immutable, so copies can never share state."""

    SECTIONS: ClassVar[tuple[str, ...]] = ()
    """The keys that get [headers] in TOML."""

    system: SystemId = DEFAULT_SYSTEM
    catalogue: CatalogueRef | None = None
    name: Text = ""
    player: Text | None = None
    game: Annotated[Name | None, ANY_CASE] = None
    mfv: Mfv | None = None  # The points limit, in every game.
    faction: Name | None = None
    points: Annotated[
        Points | None,
        AfterValidator(_total),
        Field(description="The total when the list was saved. It is compared, never trusted."),
    ] = None

    @property
    def title(self) -> str:
        return self.name or "Unnamed fleet"


def list_data(fleet: StoredList) -> dict[str, Any]:
    data = to_data(fleet)
    # The name is always written, and near the top, so that a file shows where it goes.
    head = {key: data[key] for key in ("format", "system", "catalogue") if key in data}
    return head | {"name": fleet.name} | data


def list_toml(fleet: StoredList) -> str:
    """The list as it stands, in TOML. What is saved is a report's `stamped` list."""
    return to_toml(list_data(fleet), sections=fleet.SECTIONS)
