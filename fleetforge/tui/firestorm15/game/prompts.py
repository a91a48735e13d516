"""What the top line and the two lines of keys say at each moment of a game."""

from rich.text import Text

from fleetforge.systems.firestorm15.engine.decisions.placing import DropMine
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.systems.firestorm15.play.standing_orders import StandingOrders
from fleetforge.tui.common.look import BAD, QUIET, WARN, line
from fleetforge.tui.common.rows import key_hint
from fleetforge.tui.firestorm15.game.animator import Pace
from fleetforge.tui.firestorm15.game.tools.choosing import Allotting, Choosing
from fleetforge.tui.firestorm15.game.tools.placing import Placing
from fleetforge.tui.firestorm15.game.tools.tool import Tool
from fleetforge.tui.firestorm15.game.words import side_colour

Hints = tuple[list[Text], list[Text]]  # For this moment, and for any.

_LONGEST_NAME = 20


def to_play(state: State, side: int, people: int) -> Text:
    interrupts = state.activation is not None and state.activation.side != side
    name = state.sides[side].name[:_LONGEST_NAME]
    if people == 1:
        said = "Your reaction" if interrupts else "Your move"
    else:
        said = f"{name} to {'react' if interrupts else 'play'}"
    return line(f" {said} ", f"bold reverse {side_colour(side)}")


def playing(state: State, side: int, pace: Pace) -> Text:
    if state.result:
        return line(" Game over ", "bold reverse")
    if pace.paused:
        return line(" Paused ", f"bold reverse {WARN}")
    return line(f"{state.sides[side].name[:_LONGEST_NAME]} plays", side_colour(side))


def unsaved(match: Match) -> Text:
    return line(" NOT SAVED" if match.file and match.file.problem else "", f"bold {BAD}")


def hint(key: str, word: str, action: str) -> Text:
    return key_hint(key, word, f"screen.{action}")


def looking_hints() -> list[Text]:
    return [hint("+ -", "zoom", "zoom(1)"), hint("l", "log", "log"), hint("i", "fleets", "fleets")]


def speed_hint(pace: Pace) -> Text:
    return hint("< >", "speed", "speed(1)") + line(f": {pace.speed}", QUIET)


def asked_from_now(standing: StandingOrders) -> str:
    """What `ask_more` is about to change."""
    if standing.left_to_computer:
        return "What you left to the computer will be asked again."
    what = "Defensive Fire, Point Defence, repairs and other routine decisions"
    return f"{what} {'take their defaults' if standing.ask_routine else 'will be asked'}."


def deciding_hints(match: Match, state: State, tool: Tool) -> Hints:
    standing = match.standing
    asks_all = standing.ask_routine and not standing.left_to_computer
    now = [
        hint(each.shown, each.word, f"press({list(each.handlers)[-1]!r})")
        for each in tool.controls()
        if each.word
    ]
    is_mine = isinstance(tool, Placing) and isinstance(tool.decision, DropMine)
    if is_mine or (isinstance(tool, Choosing | Allotting) and state.turn):
        now.append(hint("d", "don't ask again", "bot_always"))
    return now, [
        hint("b", "bot", "bot"),
        hint("B", "bot finishes" if state.turn else "bot sets up", "bot_activation"),
        *[hint("u", "undo", "undo")] * match.can_undo,
        hint("c", "cards" if state.settings.deck else "goal", "briefing"),
        *looking_hints(),
        hint("q", "leave", "leave"),
        hint("m", "ruler", "measure"),
        hint("v", "turn board", "turn_board"),
        hint("r", "ask less" if asks_all else "ask more", "routine"),
    ]


def watching_hints(pace: Pace) -> Hints:
    now = [
        hint("enter", "skip ahead", "press('enter')"),
        hint("space", "go on" if pace.paused else "pause", "pause"),
        speed_hint(pace),
    ]
    return now, [hint("P", "players", "players"), *looking_hints(), hint("q", "leave", "leave")]


def over_hints() -> Hints:
    now = [hint("enter", "result", "press('enter')")]
    return now, [*looking_hints(), hint("q", "leave", "leave")]
