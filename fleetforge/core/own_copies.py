"""Where a user's changes go: never into the bundled catalogue, nor into somebody's pack."""

import re
from itertools import count
from pathlib import Path
from typing import cast

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.library import Library, is_bundled_folder, open_folder, save_catalogue
from fleetforge.core.pack import LABEL_FILE, label_text
from fleetforge.core.registry import REGISTRY
from fleetforge.core.system import C
from fleetforge.errors import FleetforgeError, InputError, SaveError
from fleetforge.files.atomic import write_atomic
from fleetforge.files.locks import updating
from fleetforge.files.words import fold


class CatalogueChangedError(SaveError):
    """Someone else saved the catalogue since it was opened."""


def is_bundled(catalogue: Catalogue) -> bool:
    return catalogue.folder is not None and is_bundled_folder(catalogue.folder)


def is_editable(catalogue: Catalogue) -> bool:
    return catalogue.folder is not None and is_editable_folder(catalogue.folder)


def is_editable_folder(folder: Path) -> bool:
    """An installed pack must keep its fingerprint, since an event may pin it."""
    return not is_bundled_folder(folder) and not (folder / LABEL_FILE).exists()


def own_copy(catalogue: C, library: Library) -> C:
    """Itself if it is editable; else `my-NAME` as it was last saved, or new and unsaved."""
    if is_editable(catalogue):
        return catalogue
    name = catalogue.info.name
    while True:
        name = f"my-{name}"
        copies = [
            of_same_game(library.load(each.folder), catalogue)
            for each in library.of_name(name)
            # What was entered from print outlives a new version of the house values.
            if is_bundled(catalogue) or each.info.version == catalogue.info.version
        ]
        if not copies:
            return unsaved(catalogue.renamed(name[:200]))
        if editable := next(filter(is_editable, copies), None):
            return editable


def next_revision(catalogue: C, library: Library) -> C:
    """Itself under a version that is free and newer: `3-rev2`, then `3-rev3`."""
    stem = re.sub(r"-rev\d+$", "", catalogue.info.version)[:190]
    revisions = (catalogue.renamed(None, f"{stem}-rev{number}") for number in count(2))
    return unsaved(next(each for each in revisions if not library.has(spec_of(each))))


def unsaved(catalogue: C) -> C:
    new = catalogue.with_info(catalogue.info)
    new.folder = None
    return new


def of_same_game(found: Catalogue, like: C) -> C:
    """What was found under a name or in a folder. Another game's cards are never replaced."""
    if found.info.system != like.info.system:
        theirs, ours = (REGISTRY[each.info.system].name for each in (found, like))
        raise InputError(f"{found.label} is of {theirs}, not {ours}; use another name.")
    return cast(C, found)


def install_pack(catalogue: C, library: Library, *, replace: bool = False) -> C:
    """Install a catalogue as somebody else's, so that corrections go to a copy of it."""
    there = installed_as(catalogue, library)
    if there == catalogue:
        return there
    installed = library.install(catalogue, replace=replace)
    assert installed.folder is not None
    write_atomic(installed.folder / LABEL_FILE, label_text(installed))
    return installed


def installed_as(catalogue: C, library: Library) -> C | None:
    """What is installed under this one's name and version."""
    spec = fold(spec_of(catalogue))
    found = (each for each in library.of_name(catalogue.info.name) if fold(each.spec) == spec)
    return next((of_same_game(library.load(each.folder), catalogue) for each in found), None)


def save_own(catalogue: C, opened: C | None, library: Library) -> C:
    """Save over `opened` unless it has changed on disk, or install what was never saved."""
    if opened is None or opened.folder is None:
        return library.install(unsaved(catalogue))
    with updating(opened.folder):
        if opened.folder.exists() and _on_disk(opened.folder) != opened:
            raise CatalogueChangedError(f"{opened.label} was changed on disk after you opened it.")
        return save_catalogue(catalogue, opened.folder)


def _on_disk(folder: Path) -> Catalogue | None:
    try:
        return open_folder(folder)
    except FleetforgeError:
        return None


def adopt(saved: Catalogue, origin: Catalogue, library: Library) -> bool:
    """Make the user's copy the default, if what it was copied from was. Says whether it did."""
    try:
        was_default = origin.folder is not None and library.default().folder == origin.folder
    except FleetforgeError:
        return False
    if not was_default or saved.folder == origin.folder:
        return False
    library.set_default(spec_of(saved))
    return True


def spec_of(catalogue: Catalogue) -> str:
    return f"{catalogue.info.name}@{catalogue.info.version}"
