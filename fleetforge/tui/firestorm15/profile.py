"""A fleet's profile, alone or beside another's."""

from asyncio import to_thread
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from fleetforge.core.context import Context
from fleetforge.core.stored_list import STARTER
from fleetforge.errors import InputError
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.rules.report import FleetReport, as_fleet_report
from fleetforge.tui.common.dialogs import Dialog
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.rows import key_hint
from fleetforge.tui.firestorm15.profile_bars import ProfileBars


class ProfileScreen(Dialog[None]):
    HINT = ""
    HELP = "What the fleet can do. Bars under one heading share a scale, as do all of firepower."
    AUTO_FOCUS = "VerticalScroll"
    DEFAULT_CSS = """
    ProfileScreen.wide #frame { width: 130; height: 28; padding: 0; }
    ProfileScreen VerticalScroll { height: 1fr; scrollbar-size-vertical: 1; }
    ProfileScreen #keys { height: 1; link-style: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "compare", "compare with another list")]

    def __init__(
        self, report: FleetReport, other: FleetReport | None = None, folder: Path | None = None
    ) -> None:
        super().__init__("Profile", wide=True)
        self.reports, self.folder = [report, *([other] if other else [])], folder

    def body(self) -> Iterator[Widget]:
        yield VerticalScroll(Static(ProfileBars(self.reports), id="bars"))
        compare = key_hint("c", "compare with another list", "screen.compare")
        yield Static(
            Text("   ").join([compare, key_hint("esc", "close", "screen.cancel")]), id="keys"
        )

    @flow
    async def action_compare(self) -> None:
        from fleetforge.tui.common.pickers import pick_file

        if path := await pick_file(self.app, "Compare with", self.folder):
            self.reports[1:] = [await to_thread(self._read, path)]
            self.folder = path.parent
            self.query_one("#bars", Static).update(ProfileBars(self.reports))

    def _read(self, path: Path) -> FleetReport:
        """By the cards that it names, if they are installed; else by this fleet's."""
        own = self.reports[0]
        context = Context(game=own.game, mfv=own.mfv if isinstance(own.mfv, int) else STARTER)
        try:
            report = as_fleet_report(load(path, context).report, "A profile")
            if report.priced.is_fully_known:
                return report
        except InputError:
            pass  # If the file is at fault, reading it again says so.
        context.catalogue = own.catalogue
        return as_fleet_report(load(path, context).report, "A profile")
