"""The bottom line: the keys that matter for the selection, as many as fit."""

from rich.text import Text

from fleetforge.tui.builder.bench import Bench
from fleetforge.tui.builder.commands import COMMANDS, ON_THE_SELECTION
from fleetforge.tui.common.rows import key_hint, key_line

_BY_IMPORTANCE = (
    "o",
    "w",
    "e",
    "m",
    "*",
    "f",
    "ctrl+s",
    "u",
    "d",
    "x",
    "F",
    "t",
    "c",
    "i",
    "p",
    "O",
    "g",
    "q",
)


def shown_key(key: str) -> str:
    return key.replace("ctrl+", "^")


def for_fleet(bench: Bench, width: int) -> Text:
    commands = (COMMANDS[key] for key in ("a", *_BY_IMPORTANCE) if key in COMMANDS)
    hints = [
        key_hint(shown_key(each.key), each.word, f"screen.do({each.key!r})")
        for each in commands
        if each.suits(bench) and (bench.entry or each not in ON_THE_SELECTION)
    ]
    if not bench.entry:
        return key_line(hints, width)
    hints.insert(1, key_hint("+/-", "models", "screen.menu"))
    return key_line(hints, width, key_hint("enter", "menu", "screen.menu"))


def for_ships(width: int) -> Text:
    hints = [
        key_hint("enter", "add", "screen.add"),
        key_hint("esc", "fleet", "screen.fleet"),
        key_hint("←→", "filter", "focused.turn(1)"),
        key_hint("^k", "whole card", "screen.do('i')"),
        Text('try "3 heavy", "cloak", "<60"', "dim"),
    ]
    return key_line(hints, width)
