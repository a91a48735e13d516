"""What a start screen offers: unsaved work, recent files, examples and other games."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from fleetforge.app.drafts import Abandoned, abandoned
from fleetforge.app.editor import ListEditor
from fleetforge.app.opening import ListSource
from fleetforge.app.recent import forget, recent_fleets
from fleetforge.app.switching import switched
from fleetforge.app.workspace import CatalogueOffer, Workspace
from fleetforge.core.context import Context
from fleetforge.core.outline import walk
from fleetforge.core.registry import ANY_BATTLESCRIBE, DEFAULT_SYSTEM, OWN_GAME, REGISTRY
from fleetforge.core.report import Report
from fleetforge.core.system import game_name
from fleetforge.errors import FleetforgeError, InputError
from fleetforge.files import places
from fleetforge.files.words import capitalised
from fleetforge.reading.loading import load

_HOUSE_VALUES = (
    "The bundled cards are house values of our own design, not the publisher's. "
    "For real figures, import the community's data or enter your own cards."
)


@dataclass(frozen=True)
class UnsavedWork:
    found: Abandoned  # `autosave.recover` opens it.

    @property
    def when(self) -> str:
        return time.strftime("%d %b %H:%M", time.localtime(self.found.modified))

    @property
    def detail(self) -> str:
        return f"Left unsaved on {self.when}. {self.found.draft.file or 'It has no file yet.'}"


@dataclass(frozen=True)
class RecentFile:
    path: Path
    workspace: Workspace  # What to open it under.
    report: Report | None
    detail: str  # Its terms and figures, or why it cannot be read.

    def source(self) -> ListSource:
        """Raises InputError if the file is gone, which is then listed no more."""
        if not os.path.lexists(self.path):
            forget(self.workspace, self.path)
        return ListSource.of_file(self.path)


@dataclass(frozen=True)
class Example:
    label: str
    workspace: Workspace
    report: Report

    @property
    def detail(self) -> str:
        return f"{self.report.fleet.title}. {_detail(self.report)}"

    def editor(self) -> ListEditor:
        """An editor without a file, so that the example itself is never saved over."""
        return ListEditor(self.report, self.workspace)


@dataclass(frozen=True)
class OtherGame:
    system: str
    name: str
    catalogues: list[CatalogueOffer]  # Those that are installed.
    can_be_imported: bool

    @property
    def is_many(self) -> bool:
        """Whether each of its catalogues may be another game."""
        return self.system in (ANY_BATTLESCRIBE, OWN_GAME)


class Welcome(NamedTuple):
    purpose: str
    figures: str  # What the game's verdicts rest on.


def welcome(workspace: Workspace) -> Welcome:
    """What a start screen says of the game in use."""
    name = REGISTRY[workspace.system].name
    if workspace.system == DEFAULT_SYSTEM:
        return Welcome(f"Build, check and play {name}", _HOUSE_VALUES)
    try:
        cards = workspace.context.catalogue_for(None)
    except InputError as error:
        return Welcome(name, str(error))
    return Welcome(game_name(cards), f"New fleets use {cards.label}: {cards.figures}.")


def other_games(workspace: Workspace) -> list[OtherGame]:
    """Every registered game but the default one. None of them is loaded for this."""
    return [
        OtherGame(
            key,
            capitalised(game.name),
            workspace.catalogues(system=key),
            bool(game.source) or key == ANY_BATTLESCRIBE,
        )
        for key, game in sorted(REGISTRY.items(), key=lambda each: each[0] == ANY_BATTLESCRIBE)
        if key != DEFAULT_SYSTEM
    ]


def unsaved_work(workspace: Workspace) -> list[UnsavedWork]:
    return [UnsavedWork(each) for each in abandoned(workspace)]


def recent_files(workspace: Workspace) -> Iterator[RecentFile]:
    """The lists opened last, each with a fresh verdict."""
    for each in recent_fleets(workspace):
        path, own = Path(each.file), Workspace(each.context(workspace.context))
        try:
            report = load(path, own.context).report
        except FleetforgeError as error:
            yield RecentFile(path, own, None, str(error))
        else:
            yield RecentFile(path, own, report, _detail(report))


def examples(workspace: Workspace) -> Iterator[Example]:
    """The bundled lists of the game in use. Each keeps its catalogue, unless there is an event."""
    context, system = workspace.context, workspace.system
    pattern = "fleets/*.toml" if system == DEFAULT_SYSTEM else f"small-games/{system}.toml"
    for path in sorted(places.bundled("examples").glob(pattern)):
        try:
            report = load(path, Context(library=workspace.library)).report
            if context.event:
                cards = context.catalogue or report.catalogue
                report = context.check(switched(report, cards), cards)
        except FleetforgeError:
            continue
        names = report.catalogue.faction_names
        label = names.get(report.stamped.faction or "") if names else report.fleet.title
        if label and not any(row.is_unknown for row in walk(report.outline)):
            yield Example(label, workspace, report)


def _detail(report: Report) -> str:
    return f"{report.terms}: {report.provenance.summary}"
