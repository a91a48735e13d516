"""The builder's panes, and keeping them in step with the editor."""

from functools import partial

from rich.console import Group, RenderableType
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import OptionList, Static

from fleetforge.app.editor import ListEditor
from fleetforge.app.offers import objection
from fleetforge.core.figures import WORDS
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.fleet.pricing import PricedEntry
from fleetforge.tui.builder import features, key_bar
from fleetforge.tui.builder.findings_pane import FindingsPane
from fleetforge.tui.builder.fleet_pane import FleetPane
from fleetforge.tui.builder.ships_pane import ShipsPane
from fleetforge.tui.builder.verdict_panes import banner, limits, minimums
from fleetforge.tui.common.look import BAD, line
from fleetforge.tui.common.rows import Clickable, Drawn
from fleetforge.tui.firestorm15.terminal_card import TerminalCard


class BuilderView(Screen[Fleet | None]):
    """Narrow, the ships take the fleet's place while one is being added.

    If it is short too, the findings run across the foot, where each needs a third of the lines.
    """

    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide"), (150, "-vast")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    DEFAULT_CSS = """
    BuilderView {
        layout: grid; grid-size: 2 2; grid-columns: 1fr 35; grid-rows: auto 1fr;
        #banner { dock: top; height: 2; background: $panel; }
        #keys { dock: bottom; height: 1; background: $panel; }
        #work { row-span: 2; }
        #ships { dock: left; width: 40; height: 100%; }
        #card { height: 45%; max-height: 24; }
        #card, #limits { scrollbar-background: $background; scrollbar-color: $secondary; }
        #card Static { padding: 0 1; }
        #limits { height: auto; max-height: 67vh; border-subtitle-align: center; }
        &.-vast { grid-columns: 1fr 44; }
        &.-vast #ships { width: 44; }
        &.-narrow #ships { dock: none; width: 100%; height: 1fr; display: none; }
        &.-narrow.adding #ships { display: block; }
        &.-narrow.adding #fleet, &.-narrow.-short #card { display: none; }
        &.-narrow.adding #card { display: block; height: 52%; }
        &.-narrow.-short.listing { grid-rows: 1fr auto; }
        &.-narrow.-short.listing #work { row-span: 1; }
        &.-narrow.-short.listing #limits { height: 100%; max-height: 100%; }
        &.-narrow.-short.listing #findings { column-span: 2; min-height: 25vh; max-height: 25vh; }
        &.-narrow.-short.listing #findings.clean { min-height: 3; max-height: 3; }
    }
    """

    def __init__(self, editor: ListEditor) -> None:
        super().__init__()
        self.editor = editor
        self.ships, self.fleet, self.findings = ShipsPane(editor), FleetPane(), FindingsPane()
        self.banner, self.keys = Clickable(id="banner"), Clickable(id="keys")
        self.card, self.limits = Static(), Static()
        self.card_pane = VerticalScroll(self.card, id="card", classes="pane", can_focus=False)
        self.limits_pane = VerticalScroll(self.limits, id="limits", classes="pane", can_focus=False)
        self.limits_pane.border_title = "Limits"

    def compose(self) -> ComposeResult:
        yield self.banner
        yield Vertical(self.ships, self.fleet, self.card_pane, id="work")
        yield self.limits_pane
        yield self.findings
        yield self.keys

    def show(self) -> None:
        editor = self.editor
        self.banner.update(Drawn(partial(banner, editor), 2), layout=False)
        self._show_limits()
        self.limits_pane.border_subtitle = minimums(editor.report)
        self.fleet.show(editor)
        self.findings.show(editor.report)
        self.findings.border_subtitle = key_bar.for_findings(editor)
        self.ships.editor = editor
        self._show_keys()
        # Each ship in view is a verdict of its own, and must not hold up the fleet's.
        self.call_after_refresh(self.show_ships)

    def _show_limits(self) -> None:
        # The findings take a quarter; the banner, the keys and a border take five rows.
        rows = self.app.size.height * 3 // 4 - 5
        self.limits.update(Drawn(partial(limits, self.editor.report, rows)))

    def on_resize(self) -> None:
        self._show_limits()

    def show_ships(self) -> None:
        self.ships.owned = features.owned(self.editor)
        self.ships.show()
        self._show_card()

    @property
    def is_adding(self) -> bool:
        return self.has_class("adding")

    def _set_adding(self, adding: bool) -> None:
        self.update_classes({"adding": adding, "listing": not adding})

    def card_in_view(self, *, whole: bool = False) -> RenderableType:
        if (listing := self.editor.listing) is None:
            return ""
        entry = None if self.editor.browsing() else self.editor.entry
        roomy = whole or self.has_class("-tall")
        card = TerminalCard(
            entry.card if isinstance(entry, PricedEntry) else listing.card,
            listing.faction.name if roomy else "",
            WORDS[self.editor.catalogue.figures_of(listing.card)],
            printed=listing.card,
            reminders=roomy,
            heading=whole,
        )
        against = self.editor.browsing() and objection(
            self.editor, listing, self.ships.search.models
        )
        if not against:
            return card
        warning = line(f"If added: {against.message}", BAD)
        return Group(warning, card) if roomy else Group(card, warning)

    @on(FleetPane.CursorMoved)
    @on(ShipsPane.Browsed)
    @on(OptionList.OptionHighlighted, "#ships")
    @on(events.Resize)
    def show_selection(self) -> None:
        self._show_keys()
        self.call_after_refresh(self._show_card)

    def _show_card(self) -> None:
        listing = self.editor.listing
        card = listing.card if listing else None
        title = (
            f"{card.name} · {card.cost} · squadrons of {card.squadron.label}"
            if card
            else "Stat card"
        )
        self.card_pane.border_title = line(title, "bold")
        self.card.update(self.card_in_view())
        self.card_pane.scroll_y = 0

    def _show_keys(self) -> None:
        keys = key_bar.for_ships if self.is_adding else partial(key_bar.for_fleet, self.editor)
        self.keys.update(Drawn(keys, 1), layout=False)

    def action_ships(self, search: str = "") -> None:
        self._set_adding(True)
        self.set_focus(self.ships)
        self.show_ships()
        if search:
            self.ships.look_for(search)

    @on(ShipsPane.Left)
    def action_fleet(self) -> None:
        self._set_adding(False)
        self.set_focus(self.fleet)
        if self.ships.typed:
            self.ships.typed = ""
            self.ships.show()

    def on_descendant_focus(self) -> None:
        self._set_adding(self.focused is self.ships)
        self.ships.label()
        self.show_selection()
