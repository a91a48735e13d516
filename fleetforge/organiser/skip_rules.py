"""Which files of a folder or a zip are no submissions. Whatever might be a list stays in."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from fleetforge.core.catalogue import INFO_FILE
from fleetforge.core.context import parse_event
from fleetforge.core.registry import REGISTRY
from fleetforge.errors import InputError
from fleetforge.files.documents import parse
from fleetforge.files.text import decode
from fleetforge.organiser.manifest import MANIFEST, parse_manifest
from fleetforge.organiser.sources import Source

REPORT = "part of an earlier report"
HIDDEN = "hidden"
HANDOUT_MARK = b'<meta name="generator" content="fleetforge handout">'

_BACKUP = r"(?is).*(\.bak|~)|~\$.*|#.*#"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_EVENT_NAME = re.compile(r"(.*[-._ ])?event\.(toml|json)")


def sifted(sources: Sequence[Source]) -> Iterator[tuple[Source, str | None]]:
    """Each file, with the reason to leave it out if there is one."""
    reported = {name for each in sources if each.base_name == MANIFEST for name in _listed_in(each)}
    catalogues = {_folder_of(each) for each in sources if each.base_name.lower() == INFO_FILE}
    for source in sources:
        if source.name in reported:
            yield source, REPORT
        elif catalogues and _folder_of(source) in catalogues and _is_card_file(source):
            yield source, "part of a catalogue"
        else:
            yield source, _reason(source)


def _reason(source: Source) -> str | None:
    name = source.base_name.lower()
    if name.startswith(".") or name in _SYSTEM_FILES:
        return HIDDEN
    if re.fullmatch(_BACKUP, name):
        return "a backup"
    if name.endswith("decisions.toml") and _table_in(source).get("kind") == "decisions":
        return "a decisions file"
    if name.endswith("rounds.toml") and _table_in(source).get("kind") == "rounds":
        return "an event's rounds"
    if _EVENT_NAME.fullmatch(name) and is_event(source):
        return "an event file"
    if name.endswith((".html", ".htm")) and HANDOUT_MARK in _bytes_of(source)[:1000]:
        return "an event's handout"
    return None


def is_event(source: Source) -> bool:
    """Whether it is an event's file, of the game that it states or of any that could read it."""
    table = _table_in(source)
    for system in REGISTRY if table.keys() & {"mfv", "MFV"} else ():
        with suppress(InputError):
            return bool(parse_event(table, "", system))
    return False


def _is_card_file(source: Source) -> bool:
    table = _table_in(source) if source.name.lower().endswith(".toml") else {}
    return "squadrons" not in table and bool({"version", "tactics_bonus"} & table.keys())


def _listed_in(manifest: Source) -> list[str]:
    try:
        written = parse_manifest(manifest.read(), manifest.file).files
    except InputError:
        return []
    return [_folder_of(manifest) + name for name in (MANIFEST, *written)]


def _folder_of(source: Source) -> str:
    return source.name.removesuffix(source.base_name)


def _table_in(source: Source) -> dict[str, Any]:
    name = source.name.lower()
    if name.endswith((".toml", ".json")):
        with suppress(InputError):
            return parse(decode(source.read(), ""), "json" if name.endswith("n") else "toml", "")
    return {}


def _bytes_of(source: Source) -> bytes:
    with suppress(InputError):
        return source.read()
    return b""
