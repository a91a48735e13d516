"""A screen's keys, read from its bindings so that the help cannot fall behind."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from fleetforge.files.words import capitalised
from fleetforge.tui.common.dialogs import Message
from fleetforge.tui.common.look import ACCENT, WARN, plain

_EVERYWHERE = (("tab", "Next pane or field"), ("^p", "Command palette"), ("^q", "Quit"))


class HelpScreen(Message):
    """Shows the screen's HELP text, then each binding's tooltip or description.

    A screen gets its keys under headings if it sets `KEY_GROUPS = {"Heading": [bindings]}`, or
    has a method `key_groups` that gives them.
    """

    def __init__(self, screen: Screen[Any]) -> None:
        super().__init__("Help", Group(*_sections(screen)), wide=True)


def described_commands(screen: Screen[Any]) -> Iterator[SystemCommand]:
    """The screen's keys that are in force, for the command palette."""
    own, app = list(_own_bindings(screen)), screen.app
    active = [each for each in screen.active_bindings.values() if each.binding in own]
    for node, binding, enabled, _ in {each.binding.action: each for each in active}.values():
        if enabled and (meaning := binding.tooltip or binding.description):
            run = partial(app.run_action, binding.action, node)
            yield SystemCommand(meaning, f"Key: {app.get_key_display(binding)}", run)


def _sections(screen: Screen[Any]) -> Iterator[RenderableType]:
    if screen.HELP:
        yield plain(screen.HELP.strip() + "\n")
    given = getattr(screen, "key_groups", lambda: getattr(screen, "KEY_GROUPS", None))()
    groups = given or {"Keys": list(_own_bindings(screen))}
    for heading, bindings in groups.items():
        yield _table(heading, list(_rows(screen, bindings)))
    yield _table("Everywhere", list(_EVERYWHERE))


def _own_bindings(screen: Screen[Any]) -> Iterator[Binding]:
    """Textual's own keys for scrolling and editing need no listing."""
    for kind in dict.fromkeys(
        base for node in screen.walk_children(with_self=True) for base in type(node).__mro__
    ):
        if not kind.__module__.startswith("textual"):
            yield from Binding.make_bindings(vars(kind).get("BINDINGS", ()))


def _rows(screen: Screen[Any], bindings: list[Binding]) -> Iterator[tuple[str, str]]:
    keys: dict[str, dict[str, None]] = {}
    for binding in Binding.make_bindings(bindings):
        if meaning := binding.tooltip or binding.description:
            keys.setdefault(meaning, {})[screen.app.get_key_display(binding)] = None
    for meaning, names in keys.items():
        yield " ".join(names), capitalised(meaning)


def _table(heading: str, rows: list[tuple[str, str]]) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=f"bold {WARN}", justify="right", width=14)
    for keys, meaning in rows:
        table.add_row(plain(keys), plain(meaning))
    return Group(plain(heading, f"bold {ACCENT}"), table)
