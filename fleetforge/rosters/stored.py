"""Compiled game data as compact JSON, and back. Keys that have their usual value are left out."""

import json
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")


def to_text(data: Any) -> str:
    """Its dataclasses become objects. The same data always gives the same text."""
    return json.dumps(data, default=_unusual, ensure_ascii=False, separators=(",", ":")) + "\n"


def _unusual(record: Any) -> dict[str, Any]:
    usual = _defaults(record.__class__).items()
    return {name: value for name, default in usual if (value := getattr(record, name)) != default}


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(kind)
    }


def from_data(kind: type[T], data: dict[str, Any]) -> T:
    """The dataclass that `to_text` wrote. Types are not checked, since that takes too long."""
    readers = _readers(kind)  # type: ignore[arg-type]
    return kind(**{k: readers[k](v) if k in readers else v for k, v in data.items()})


@cache
def _readers(kind: type) -> dict[str, Callable[[Any], Any]]:
    found = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
    return {name: reader for name, reader in found.items() if reader}


def _reader(hint: Any) -> Callable[[Any], Any] | None:
    if isinstance(hint, type) and is_dataclass(hint):
        return lambda data: from_data(hint, data)
    if get_origin(hint) is tuple:
        inner = _reader(get_args(hint)[0])
        return (lambda data: tuple(map(inner, data))) if inner else tuple
    if get_origin(hint) is dict:
        return lambda data: {k: tuple(v) if type(v) is list else v for k, v in data.items()}
    return None
