"""The bottom line: the keys that matter for the selection, as many as fit."""

from rich.text import Text

from fleetforge.app.editor import ListEditor
from fleetforge.core.outline import is_vacant
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.tui.builder.commands import COMMANDS, ON_THE_SELECTION
from fleetforge.tui.common.rows import key_hint, key_line

_BY_IMPORTANCE = "aowem*ludxFgtcipOSq"
_IN_OTHER_GAMES = {"*": "flagship"}


def shown_key(key: str) -> str:
    return key.replace("ctrl+", "^")


def for_fleet(editor: ListEditor, width: int) -> Text:
    is_default = editor.report.system == DEFAULT_SYSTEM
    commands = (COMMANDS[key] for key in _BY_IMPORTANCE)
    hints = [
        _hint(each.key, "" if is_default else _IN_OTHER_GAMES.get(each.key, ""))
        for each in commands
        if (editor.row or each not in ON_THE_SELECTION) and each.is_offered(editor)
    ]
    if not editor.model_row:
        return key_line(hints, width, _hint("ctrl+s"))
    if editor.model_row.is_unknown and COMMANDS["R"].is_offered(editor):
        hints.insert(0, _hint("R"))
    if COMMANDS["+"].is_offered(editor):
        hints.insert(1, key_hint("+/-", "size", "screen.menu"))
    enter = "choose" if is_vacant(editor.model_row) else "more"
    return key_line(hints, width, key_hint("enter", enter, "screen.menu"), _hint("ctrl+s"))


def for_findings(editor: ListEditor) -> Text:
    keys = ("n", "f") if editor.report.findings else ("F",)
    return Text("  ").join(_hint(key) for key in keys if COMMANDS[key].is_offered(editor))


def _hint(key: str, word: str = "") -> Text:
    return key_hint(shown_key(key), word or COMMANDS[key].word, f"screen.do({key!r})")


def for_ships(editor: ListEditor, width: int) -> Text:
    is_default = editor.report.system == DEFAULT_SYSTEM
    hints = [
        key_hint("enter", "add", "screen.add"),
        key_hint("esc", "fleet", "screen.fleet"),
        key_hint("←→", "filter", "focused.turn(1)"),
        key_hint("^k", "whole card", "screen.do('i')"),
        Text('try "3 heavy", "cloak", "<60"' if is_default else 'try a name, or "<60"', "dim"),
    ]
    return key_line(hints, width)
