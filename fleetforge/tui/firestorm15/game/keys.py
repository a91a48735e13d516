"""The game screen's keys and its help. A tool's keys are listed here, and handled by the tool."""

from textual.binding import Binding

from fleetforge.tui.firestorm15.game.table import LEGEND, VIEW_KEYS

HELP = f"""
The fleets take turns to activate one squadron: it moves, fires and boards. Every question opens \
on what the computer would do, so Enter always plays on. The upper line of keys is for the \
question in hand.
{LEGEND}"""

WELCOME = (
    "Enter takes the suggested answer. B has the computer set up for you, and ? explains the rest."
)

GAME_KEYS = [
    Binding("b", "bot", "The computer makes this decision"),
    Binding("B", "bot_activation", "The computer finishes this activation, or all your setup"),
    Binding("d", "bot_always", "The computer makes every decision of this kind, until r"),
    Binding("u,ctrl+z", "undo", "Undo, within an activation, until dice are rolled"),
    Binding("r", "routine", "Be asked routine decisions too, or not"),
    Binding("m", "measure", "The ruler: measure from a piece, or between any two points"),
    Binding("c", "briefing", "How to win, and your Game Cards"),
    Binding("space", "pause", "Pause or go on, while the computer plays"),
    Binding("P", "players", "Change who plays"),
    Binding("ctrl+s", "save_as", "Save under another name"),
    Binding("q", "leave", "Leave; the game is saved"),
]


def _listed(*keys: tuple[str, str]) -> list[Binding]:
    return [Binding("enter", "", meaning, key_display=shown) for shown, meaning in keys]


KEY_GROUPS = {
    "At any time": GAME_KEYS,
    "Moving ships": _listed(
        ("←→ , .", "Turn to port or starboard, by 15 or by 3 degrees"),
        ("↑↓", "Go further, or less far"),
        ("click", "Steer for a point"),
        ("f tab", "Act singly or as a squadron; lead with another ship"),
        ("t s", "Turn first or last; go straight"),
        ("w", "Keep the path so far, and steer on from its end"),
        ("o", "Orders: mines, pausing, Cut Engines, Belly Up, Shunts"),
        ("esc", "Back to the computer's suggestion"),
    ),
    "Firing (dmg: chance of any damage; crit: of a critical; t: torpedoes)": _listed(
        ("space", "Turn every weapon that bears on this target, or off it"),
        ("w", "Weapon by weapon: ←→ target, k link, 1-9 link group, f focus, s split"),
        ("n", "Untick every attack"),
    ),
    "Looking about": VIEW_KEYS,
}
