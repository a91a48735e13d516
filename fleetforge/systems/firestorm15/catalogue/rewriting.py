"""Saving over a catalogue's folder while disturbing as little of it as possible."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fleetforge.core.catalogue import INFO_FILE, CatalogueInfo, is_card_file
from fleetforge.errors import InputError
from fleetforge.files.atomic import keep_backup, saving, staged_folder, write_atomic
from fleetforge.files.documents import read_record, toml_comments
from fleetforge.files.text import as_path, read_text
from fleetforge.systems.firestorm15.catalogue.factions import Faction


class _Rewrite(NamedTuple):
    written: dict[str, str]
    removed: list[str]
    backed_up: list[str]


def rewrite(
    records: Sequence[CatalogueInfo | Faction], texts: dict[str, str], folder: Path
) -> None:
    """Writes each record's text. A file that is right already keeps its name and comments."""
    with saving(folder):
        plan = _planned(records, texts, folder)
        is_one_step = len(plan.written) + len(plan.removed) <= 1
        # Swapping the working directory would leave the user's shell in a deleted one.
        if folder.exists() and (is_one_step or _holds_working_directory(folder)):
            _carry_out(plan, folder)
            return
    with staged_folder(folder) as draft:
        if folder.exists():
            shutil.copytree(folder, draft, symlinks=True, dirs_exist_ok=True)
        _carry_out(plan, draft)


def _holds_working_directory(folder: Path) -> bool:
    try:
        return Path.cwd().is_relative_to(folder.resolve())
    except FileNotFoundError:
        return False


def _planned(
    records: Sequence[CatalogueInfo | Faction], texts: dict[str, str], folder: Path
) -> _Rewrite:
    names = sorted(filter(is_card_file, os.listdir(folder))) if folder.exists() else []  # noqa: PTH208
    old = {name: _record_in(folder / name) for name in names}
    written, kept = dict[str, str](), set[str]()
    for record, (name, text) in zip(records, texts.items(), strict=True):
        name = next((key for key, each in old.items() if _same_part(each, record)), name)
        while name in (*written, *kept) or (old.get(name) and not _same_part(old[name], record)):
            name = f"{name.removesuffix('.toml')}-fleet.toml"
        if old.get(name) == record and _card_ids(old[name]) == _card_ids(record):
            kept.add(name)
        else:
            written[name] = text
    lost = [name for name in names if name not in kept]
    backed_up = [name for name in lost if _says_more(folder / name, old[name])]
    return _Rewrite(written, [name for name in lost if name not in written], backed_up)


def _record_in(path: Path) -> CatalogueInfo | Faction | None:
    try:
        is_info = path.name.lower() == INFO_FILE
        return read_record(path, CatalogueInfo) if is_info else read_record(path, Faction)
    except InputError:
        return None


def _same_part(old: object, new: object) -> bool:
    return type(old) is type(new) and getattr(old, "id", None) == getattr(new, "id", None)


def _card_ids(record: object) -> list[str]:
    return list(getattr(record, "cards", ()))


def _says_more(path: Path, record: CatalogueInfo | Faction | None) -> bool:
    """Whether a file has comments, or cannot be read, so that saving over it would lose words."""
    return record is None or bool(toml_comments(read_text(path)))


def _carry_out(plan: _Rewrite, folder: Path) -> None:
    for name in plan.backed_up:
        keep_backup(folder / name)
    for name in plan.removed:  # First, for systems on which Jade.toml is jade.toml.
        (folder / name).unlink()
    for name, text in plan.written.items():
        write_atomic(folder / as_path(name), text)
