"""1.5's own part in opening a tracker."""

from pathlib import Path

from fleetforge.core.context import Context
from fleetforge.core.report import Report
from fleetforge.core.tracking.protocol import GameAtTable
from fleetforge.systems.firestorm15.play.loading import load_entrant
from fleetforge.systems.firestorm15.play.tracker.saving import TrackedGameStore
from fleetforge.tui.firestorm15.tracker.screen import TrackerScreen


def own_screen(game: GameAtTable) -> TrackerScreen:
    assert isinstance(game.file, TrackedGameStore)
    return TrackerScreen(game.file)


def admitted(path: Path, context: Context) -> Report:
    """A list that is fit to play with, legal or not."""
    return load_entrant(path, context, allow_illegal=True).report
