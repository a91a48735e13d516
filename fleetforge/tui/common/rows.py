"""Lists and lines that are drawn to fit their width, and only when they come into view."""

from collections.abc import Callable, Iterable
from typing import Any

from rich.style import Style as RichStyle
from rich.text import Text
from textual import events
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fleetforge.tui.common.look import WARN, fitted


class Drawn(Visual):
    """Text made for a width. Giving its `height` spares drawing it until it is seen."""

    def __init__(self, draw: Callable[[int], Text], height: int | None = None) -> None:
        self.draw, self._height = draw, height

    def _content(self, width: int) -> Content:
        return Content.from_text(Text.assemble(self.draw(width)))

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return self._content(width).render_strips(width, height, style, options)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._height or self._content(width).get_height(rules, width)


class DrawnOnce(Drawn):
    """For text that depends on nothing but the width: what was measured is what is shown."""

    _made: tuple[int, Content] | None = None

    def _content(self, width: int) -> Content:
        if self._made is None or self._made[0] != width:
            self._made = width, super()._content(width)
        return self._made[1]


class Rows(OptionList):
    """A first click shows a row, and a second chooses it."""

    DEFAULT_CSS = """
    Rows {
        height: 1fr; max-height: 100%; scrollbar-gutter: stable;
        scrollbar-background: $background; scrollbar-color: $secondary;
        & > .option-list--option-highlighted { background: $panel; text-style: none; }
        &:focus > .option-list--option-highlighted {
            background: $block-cursor-background; color: $foreground; text-style: bold;
        }
        & > .option-list--option-disabled { color: $foreground; }
    }
    """
    ONE_CLICK = False

    def on_mount(self) -> None:
        self.auto_links = False

    def refill(self, options: Iterable[Option], highlighted: int | None) -> None:
        """New rows, without the view jumping and without a message about the highlight."""
        top = self.scroll_y
        with self.prevent(OptionList.OptionHighlighted):
            self.set_options(options)
            self.scroll_y = top
            self.highlighted = highlighted

    def on_click(self, event: events.Click) -> None:
        row = event.style.meta.get("option")
        if self.ONE_CLICK or row is None or row == self.highlighted:
            return
        event.prevent_default()
        if not self.get_option_at_index(row).disabled:
            self.highlighted = row


class Clickable(Static):
    """Shows `clickable` text in its own colours, not as links."""

    def on_mount(self) -> None:
        self.auto_links = False


def clickable(action: str, *parts: Any) -> Text:
    """Text that runs an action when clicked, without looking like a link."""
    return Text.assemble(*parts, style=RichStyle.from_meta({"@click": action}))


def key_hint(key: str, label: str, action: str) -> Text:
    return clickable(action, (key, f"bold {WARN}"), f" {label}")


def key_line(hints: list[Text], width: int, *last: Text) -> Text:
    """As many hints as fit, with `last` and help at the right."""
    right = Text("  ").join([*last, key_hint("?", "help ", "app.help")])
    left = Text()
    for hint in hints:
        if left.cell_len + hint.cell_len + right.cell_len + 3 > width:
            break
        left = Text.assemble(left, " ", hint, " ")
    return fitted(left, width, right)
