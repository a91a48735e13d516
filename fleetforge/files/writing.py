"""Records as TOML or JSON text that a person can read and edit."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from pydantic import BaseModel

_LINE = 100
_ALWAYS_SAVED = ("format", "system")


def to_data(record: BaseModel) -> dict[str, Any]:
    """A record as plain values, without those that are their defaults."""
    head = {key: getattr(record, key) for key in _ALWAYS_SAVED if key in type(record).model_fields}
    return head | record.model_dump(exclude_defaults=True)


def to_json(data: Any) -> str:
    # The only values that JSON lacks are TOML's dates, in users' own `x-` keys.
    return json.dumps(data, indent=2, ensure_ascii=False, default=str) + "\n"


def to_toml(data: dict[str, Any], sections: Collection[str] = ()) -> str:
    """TOML in which only the keys named in `sections` get [headers]; other tables are inline."""
    return "\n".join(_table(data, (), sections)).lstrip("\n") + "\n"


def _table(
    table: dict[str, Any], path: tuple[str, ...], sections: Collection[str]
) -> Iterator[str]:
    headed = {k: v for k, v in table.items() if k in sections and _holds_tables(v)}
    for key, value in table.items():
        if key not in headed and value is not None:
            yield _assignment(key, value)
    for key, value in headed.items():
        for header, inner_path, inner in _sections(value, (*path, _key(key))):
            yield f"\n{header}"
            yield from _table(inner, inner_path, sections)


def _holds_tables(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and all(isinstance(each, dict) for each in value)
    return isinstance(value, dict) and bool(value)


def _sections(
    value: Any, path: tuple[str, ...]
) -> list[tuple[str, tuple[str, ...], dict[str, Any]]]:
    if not isinstance(value, dict):
        return [(f"[[{'.'.join(path)}]]", path, each) for each in value]
    if not all(isinstance(each, dict) for each in value.values()):
        return [(f"[{'.'.join(path)}]", path, value)]
    paths = {key: (*path, _key(key)) for key in value}
    return [(f"[{'.'.join(paths[key])}]", paths[key], each) for key, each in value.items()]


def _assignment(key: str, value: Any) -> str:
    line = f"{_key(key)} = {_inline(value)}"
    if len(line) > _LINE and isinstance(value, list | tuple):
        items = "".join(f"  {_inline(each)},\n" for each in value if each is not None)
        return f"{_key(key)} = [\n{items}]"
    return line


def _inline(value: Any) -> str:
    # TOML has no null, so a JSON file's nulls are left out.
    if isinstance(value, dict):
        pairs = [f"{_key(k)} = {_inline(v)}" for k, v in value.items() if v is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_inline(each) for each in value if each is not None)}]"
    return _dumped({"v": value})[len("v = ") : -1]


def _key(key: str) -> str:
    return _dumped({key: 0})[: -len(" = 0\n")]


def _dumped(table: dict[str, Any]) -> str:
    import tomli_w  # Most commands write no TOML.

    return tomli_w.dumps(table)
