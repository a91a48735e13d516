"""What every stored table has in common: known keys, notes, `x-` keys and a format number."""

import re
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, ClassVar, Final, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from fleetforge.files.words import closest


def _keyword(value: Any) -> Any:
    if isinstance(value, str):
        return "-".join(value.lower().replace("_", " ").split())
    return value


def _version(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _identifier(given: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", given):
        raise ValueError(f'"{given}" cannot be an id: use letters, digits and hyphens')
    return given.lower()


ANY_CASE: Final = BeforeValidator(_keyword)
"""Marks a fixed word that may be written as `Space Station` or `space-station`."""

Flag = Annotated[bool, Field(strict=True)]
Text = Annotated[str, Field(max_length=200)]
Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"\S")]
Id = Annotated[str, Field(max_length=100), AfterValidator(_identifier)]
Version = Annotated[Name, BeforeValidator(_version)]
Percent = Annotated[int, Field(strict=True, ge=0, le=100)]


class UnknownKeyError(ValueError):
    def __init__(self, key: str, nearest: str) -> None:
        self.key = key
        super().__init__(f'unknown key "{key}"; the nearest known key is "{nearest}"')


def _closed_schema(schema: dict[str, Any]) -> None:
    schema["additionalProperties"] = False
    schema["patternProperties"] = {"^x-": {}}


class Record(BaseModel):
    """An immutable table of a file. A misspelt key is refused rather than ignored."""

    model_config = ConfigDict(
        frozen=True, extra="allow", defer_build=True, json_schema_extra=_closed_schema
    )

    KEYED_TABLES: ClassVar[tuple[str, ...]] = ()
    """Fields whose keys are data (ids, designations), and so cannot hold remarks themselves."""

    notes: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return cls._expanded(data)
        known, keyed_tables = _keys_of(cls)
        if not data.keys() <= known:
            data = _respelt(data, lambda key: _known_key(key, known))
        for name in keyed_tables:
            data = _with_remarks_lifted(data, name)
        return data

    @classmethod
    def _expanded(cls, shorthand: Any) -> Any:
        """The table that a bare value stands for, in records that have a short form."""
        return shorthand

    def but(self, **changes: Any) -> Self:
        """A copy with some fields replaced. The new values are trusted, not validated."""
        return self.model_copy(update=changes)


class Versioned(Record):
    """The top table of a file."""

    FORMAT: ClassVar[int] = 1

    format: Annotated[int, Field(strict=True, ge=1, json_schema_extra={"maximum": 1})] = 1

    @model_validator(mode="before")
    @classmethod
    def _check_format(cls, data: Any) -> Any:
        # Before anything else: a newer file's other keys would only give misleading errors.
        for key, number in data.items() if isinstance(data, dict) else ():
            if key.lower() == "format" and type(number) is int and number > cls.FORMAT:
                raise ValueError(
                    f"format {number} was written by a newer fleetforge; this one reads "
                    f"format {cls.FORMAT}. Upgrade fleetforge to open it"
                )
        return data


def _respelt(data: Any, spelling: Callable[[str], str]) -> Any:
    """A table with its keys respelt, refusing two that turn out to be one."""
    if not isinstance(data, dict):
        return data
    respelt: dict[str, Any] = {}
    for key, value in data.items():
        if (proper := spelling(key)) in respelt:
            raise ValueError(f'the key "{proper}" is repeated')
        respelt[proper] = value
    return respelt


def by_id(data: Any) -> Any:
    """Validates a table whose keys are ids, in any letter case."""
    return _respelt(data, str.lower)


def by_keyword(data: Any) -> Any:
    """Validates a table whose keys are fixed words, such as designations."""
    return _respelt(data, _keyword)


@cache
def _keys_of(record: type[Record]) -> tuple[frozenset[str], tuple[str, ...]]:
    """All of them, and its keyed tables. A model's class is slow to ask."""
    return frozenset(record.model_fields), record.KEYED_TABLES


def _known_key(key: str, known: frozenset[str]) -> str:
    lower = key.lower()
    if lower.startswith("x-"):
        return "x-" + key[2:]
    if lower in known:
        return lower
    meant = "cost" if lower in ("points", "pts", "price") and "cost" in known else key
    nearest = closest(meant, sorted(known), most=1, cutoff=0)[0]
    raise UnknownKeyError(key, nearest)


def _with_remarks_lifted(data: dict[str, Any], name: str) -> dict[str, Any]:
    """Moves a keyed table's `notes` and `x-` keys to `x-NAME` beside it, where they are kept."""
    table = data.get(name)
    if not isinstance(table, dict):
        return data
    remarks = {key: value for key, value in table.items() if _is_remark(key, value, name)}
    if not remarks:
        return data
    rest = {key: value for key, value in table.items() if key not in remarks}
    earlier = data.get(f"x-{name}", {})
    earlier = earlier if isinstance(earlier, dict) else {"value": earlier}
    return data | {name: rest, f"x-{name}": earlier | remarks}


def _is_remark(key: str, value: Any, table: str) -> bool:
    # A ship may well be called X-1: a card or a count under such an id is data.
    is_card = isinstance(value, dict) and "designation" in value
    is_count = table == "starter" and type(value) is int
    return (key.lower() == "notes" or key.lower().startswith("x-")) and not (is_card or is_count)
