"""TOML and JSON text into validated records, with errors that name the place."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

import tomli  # The standard library's tomllib, compiled: five times as fast.
from pydantic import BaseModel, ValidationError

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.record import UnknownKeyError
from fleetforge.files.text import read_text

Model = TypeVar("Model", bound=BaseModel)
Syntax = Literal["toml", "json"]

_MOST_PROBLEMS = 20
_NESTS = (dict, list)
_STRING_OR_COMMENT = (
    r'(?s)"""(?:\\.|[^\\])*?"{3,5}' r"|'''.*?'{3,5}" r'|"(?:\\.|[^"\\])*"' r"|'[^']*'|#[^\n]*"
)
_CAUSES = {
    "missing": "is missing",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text in quotes",
    "tuple_type": "must be a list in [brackets]",
    "list_type": "must be a list in [brackets]",
    "dict_type": "must be a table",
    "model_type": "must be a table",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_short": "must not be empty",
    "string_pattern_mismatch": "must not be empty",
    "string_too_long": "must have at most {max_length} characters",
    "too_short": "must hold at least {min_length}",
    "too_long": "must hold at most {max_length}",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
}


def read_record(path: Path, model: type[Model], limit: int = limits.DOCUMENT_BYTES) -> Model:
    return validated(model, read_table(path, limit), str(path))


def read_table(path: Path, limit: int) -> dict[str, Any]:
    syntax: Syntax = "json" if path.suffix.lower() == ".json" else "toml"
    return parse(read_text(path, limit), syntax, str(path))


def parse(text: str, syntax: Syntax, place: str) -> dict[str, Any]:
    too_deep = InputError(f"{place}: nested more than {limits.NESTING} levels deep.")
    try:
        data = _parse_json(text) if syntax == "json" else _parse_toml(text)
        if _deeper_than(data, limits.NESTING):
            raise too_deep
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        cause = str(error).replace("Cannot overwrite a value", "a key is repeated")
        raise InputError(f"{place}: not valid {syntax.upper()}: {cause}.") from None
    if not isinstance(data, dict):
        raise InputError(f"{place}: the file must hold one {{object}}.")
    return data


def toml_comments(text: str) -> list[str]:
    """What a save would drop. A `#` in a string is no comment."""
    return [each for each in re.findall(_STRING_OR_COMMENT, text) if each.startswith("#")]


def _parse_toml(text: str) -> Any:
    # The parser takes quadratic time over a dotted key, so stop an absurd one before it starts.
    if text.count(".") > 2000 and any(_long_dotted_key(line) for line in text.split("\n")):
        raise RecursionError
    return tomli.loads(text)


def _long_dotted_key(line: str) -> bool:
    return line.partition("=")[0].count(".") > 1000 and not line.lstrip().startswith("#")


def _parse_json(text: str) -> Any:
    data = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
    if "\\ud" in text or "\\uD" in text:
        # Half a surrogate pair is legal JSON but could never be saved or printed.
        json.dumps(data, ensure_ascii=False).encode()
    return data


def _no_constant(word: str) -> None:
    raise ValueError(f"{word} is not a number")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f'the key "{key}" is repeated')
        table[key] = value
    return table


def _deeper_than(data: Any, most: int) -> bool:
    level = [data] if type(data) in _NESTS else []
    for _ in range(most):
        level = [
            inner
            for each in level
            for inner in (each.values() if type(each) is dict else each)
            if type(inner) in _NESTS
        ]
        if not level:
            return False
    return True


def validated(model: type[Model], data: Any, place: str) -> Model:
    """The record, or an InputError with every problem as `place: path: cause`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        found = field_problems(error)
    problems = [": ".join(filter(None, (place, _path(at), cause))) for at, cause in found]
    if len(problems) > _MOST_PROBLEMS:
        problems[_MOST_PROBLEMS:] = [f"{place}: and {len(found) - _MOST_PROBLEMS} more problems."]
    raise InputError(*problems)


def salvaged(model: type[Model], data: Any, place: str) -> tuple[Model | None, list[str]]:
    """The record without its faulty keys, and every problem. `data` loses those keys too.

    One fault can hide others, as an unknown key hides the rest of its table.
    """
    problems = list[str]()
    for _ in range(_MOST_PROBLEMS):
        try:
            return model.model_validate(data), problems
        except ValidationError as error:
            faults = [_holder_of(each, data) for each in error.errors()]
            causes = (
                ": ".join(filter(None, (place, _path(a), e))) for a, e in field_problems(error)
            )
            problems += [each for each in causes if each not in problems]
        if not any([table.pop(key, None) is not None for table, key in faults]):  # noqa: C419
            break
    return None, problems


def _holder_of(detail: Mapping[str, Any], data: Any) -> tuple[dict[str, Any], str]:
    """The innermost table on the way to a fault, and its key that leads there."""
    cause, found = detail.get("ctx", {}).get("error"), (dict[str, Any](), "")
    for step in (*detail["loc"], *([cause.key] if isinstance(cause, UnknownKeyError) else ())):
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) else data  # One item needs no brackets.
        elif isinstance(data, dict):
            for key in [each for each in data if each.lower() == step.lower()][:1]:
                found, data = (data, key), data[key]
    return found


def field_problems(error: ValidationError) -> list[tuple[tuple[int | str, ...], str]]:
    """Each fault's location and its cause in plain words."""
    details = error.errors(include_url=False)
    # A list whose items were refused is also reported as too short, which would mislead.
    inner = {each["loc"][:n] for each in details for n in range(len(each["loc"]))}
    return [
        (each["loc"], _cause(each))
        for each in details
        if not (each["type"] == "too_short" and each["loc"] in inner)
    ]


def _cause(detail: Mapping[str, Any]) -> str:
    if detail["type"] not in _CAUSES:
        message: str = detail["msg"].removeprefix("Value error, ")
        return message if message.endswith(("?", ".")) else f"{message}."
    cause = _CAUSES[detail["type"]].format(**detail.get("ctx", {})).replace("'", '"')
    given = detail["input"]
    if isinstance(given, str | int | float) and detail["type"] != "missing":
        shown = json.dumps(given, ensure_ascii=False)
        cause += f", not {shown[:40]}{'...' if len(shown) > 40 else ''}"
    return f"{cause}."


def _path(location: Sequence[int | str]) -> str:
    """`squadrons[2].ships[1].count`, counting from 1 as people do."""
    steps = (f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in location if s != "[key]")
    return "".join(steps).lstrip(".")
