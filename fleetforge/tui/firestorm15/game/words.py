"""Short wordings that several parts of the game screen share."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from fleetforge.files.words import so_many
from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.engine.core.decisions import Decision
from fleetforge.systems.firestorm15.engine.decisions.answers import Declaration
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State
from fleetforge.tui.common.look import BAD, GOOD, WARN, line
from fleetforge.tui.firestorm15.game.board.inks import SIDE_COLOURS, hex_of

DECLARATIONS: dict[Declaration, tuple[str, str]] = {
    "pause": ("Pause on the way", "Stop where the path is drawn to, for a mine or PD; then go on."),
    "do-nothing": ("Do nothing", "It drifts, and makes no attack."),
    "belly-up": ("Roll Belly Up", "Its port and starboard weapons change sides."),
    "upright": ("Roll upright", "Its weapons return to their own sides."),
    "cut-engines": ("Cut Engines", "After this move it stays still until it restarts them."),
    "start-engines": ("Restart engines", "It moves again at its next activation."),
    "shunt": ("Shunt out", "It stops firing, and later leaves the battle for half its VP."),
}
TERRAIN = {
    "asteroid-field": "Hinders sight, and ships that cross it fast may collide.",
    "nebula": "Makes shots through it harder.",
    "planetoid": "Blocks sight, and destroys what touches it.",
    "gravity-well": "May pull in whatever ends a move near it.",
}
ARCS = {Arc.FORE: "Fore", Arc.STARBOARD: "Stbd", Arc.AFT: "Aft", Arc.PORT: "Port"}
_TITLES = {
    "terrain-area": "Terrain",
    "terrain-type": "Terrain",
    "terrain-spot": "Terrain",
    "next-deployment": "Deploy",
    "launch-spot": "Launch",
    "board": "Boarding",
    "card": "Game Card",
    "element": "Commanded Element",
    "dogfight-fire": "Dogfight",
    "reroll": "Re-roll",
    "arrive-first": "Reserves",
    "call-reserve": "Reserves",
    "clear-effect": "Repair",
    "enter": "Arrive",
    "fly": "Flying",
    "move": "Moving",
}
_MOST_PIPS = 6


def title_of(decision: Decision) -> str:
    return _TITLES.get(decision.kind) or titled(decision.kind)


def side_colour(side: int) -> str:
    return hex_of(SIDE_COLOURS[side])


def side_name(state: State, side: int, style: str = "bold") -> Text:
    return line(state.sides[side].name, f"{style} {side_colour(side)}")


def health(piece: Placed) -> tuple[int, int]:
    left, full = (
        (piece.hp, piece.profile.hp) if isinstance(piece, Model) else (piece.wings, piece.full)
    )
    return (0 if piece.lost else left), full


def health_colour(left: int, full: int) -> str:
    return GOOD if left == full else WARN if 2 * left > full else BAD


def hull_pips(pieces: Sequence[Placed]) -> Text:
    """One pip for each piece: whole, damaged or Lost."""
    pips = Text()
    for left, full in map(health, pieces[:_MOST_PIPS]):
        pips.append("■" if left == full else "□" if left else "·", health_colour(left, full))
    return pips + "+" if len(pieces) > _MOST_PIPS else pips


def roll_call(state: State, squadron: int) -> str:
    ships = [state.ship[each] for each in state.squadron[squadron].members]
    classes = Counter(each.profile.name for each in ships if not each.lost)
    return ", ".join(so_many(n, name) for name, n in classes.items())
