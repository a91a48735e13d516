"""Every event of a game, in words."""

from collections.abc import Callable
from math import dist

from fleetforge.files.words import counted, listed
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.engine.core import wording as core
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.core.victory import ORDERS, Margin
from fleetforge.systems.firestorm15.engine.initial_state import LETTERS
from fleetforge.systems.firestorm15.engine.space.terrain import TerrainKind
from fleetforge.systems.firestorm15.engine.state import State

_MOVES = {
    "move": "moves",
    "gravity": "is pulled",
    "driven-off": "flees",
    "intercept": "closes",
    "vectoring": "edges clear by",
    "making-way": "makes way by",
    "battle-shunt": "makes a Battle Shunt of",
    "rupture": "reappears after",
}
_PLACINGS = {
    "deployed": "deploys",
    "launched": "launches",
    "arrived": "shunts in",
    "entered": "enters",
}
_DECLARATIONS = {
    "do-nothing": "does nothing",
    "belly-up": "rolls Belly Up",
    "upright": "rolls upright",
    "cut-engines": "cuts its engines",
    "start-engines": "restarts its engines",
    "shunt": "begins to enter Fold Space",
}
_RESERVES = {
    "shunt": "Held for Shunt Deployment",
    "edge": "With no room in the zone, to enter from the edge",
    "never": "Will never arrive",
}
_ARRIVALS = {
    "arrives": "it arrives",
    "delayed": "not this turn",
    "never": "a navigational error",
    "destroyed": "a catastrophic error",
}
_ROLL_OFFS = {
    "initiative": "has the Initiative",
    "edge": "chooses an edge",
    "terrain": "is first to place terrain",
    "cards": "resolves its Turn Card first",
}


def _at(place: list[float]) -> str:
    heading = f", heading {round(place[2]) % 360}" if len(place) > 2 else ""
    return f"({place[0]:.1f}, {place[1]:.1f}){heading}"


def _side(event: Event, state: State) -> str:
    side: int = event["side"]
    return state.sides[side].name


def _piece(event: Event, state: State) -> str:
    return state.name(event["piece"])


def _start(event: Event, state: State) -> str:
    first, second = (
        f"{side.name.removesuffix(f' ({letter})')} ({letter})"
        for letter, side in zip(LETTERS, state.sides, strict=True)
    )
    board = f'{state.settings.width}" by {state.settings.height}"'
    return f"{first} against {second}, on a board of {board}. Seed {event['seed']}."


def _terrain(event: Event, state: State) -> str:
    kind, x, y, radius = event["terrain"]
    size = "" if kind == TerrainKind.GRAVITY_WELL else f', {2 * radius:g}" across,'
    what = f"{'an' if kind[0] == 'a' else 'a'} {titled(kind)}{size} at {_at([x, y])}"
    if event["side"] is None:
        return f"There is {what}."
    return f"{_side(event, state)} {'places' if event['kind'] == 'terrain' else 'removes'} {what}."


def _roll_off(event: Event, state: State) -> str:
    low, high = sorted(event["totals"])
    return f"{_side(event, state)} {_ROLL_OFFS[event['purpose']]}, {high} to {low}."


def _move(event: Event, state: State) -> str:
    trail = event["trail"]
    points = [each[:2] for each in trail]
    exact = sum(map(dist, points, points[1:]))
    inches = round(exact, 1) or round(exact, 2)
    if not inches and len(trail[-1]) > 2 and trail[0][2] != trail[-1][2]:
        return f"{_piece(event, state)} rotates to heading {round(trail[-1][2]) % 360}."
    return f'{_piece(event, state)} {_MOVES[event["cause"]]} {inches:g}" to {_at(trail[-1])}.'


def _order(event: Event, state: State) -> str:
    if event["order"] is None:
        return f"{_side(event, state)} has a secret Order."
    return f"The Order of {_side(event, state)}: {ORDERS[event['order']]}."


def _card(event: Event, state: State) -> str:
    card, on = state.card(event["card"]), event["on"]
    if on == "counter":
        return f"{_side(event, state)} plays {card.name} as a Counter."
    where = "" if on == "fleet" else f" on {state.name(on)}"
    return f"{_side(event, state)} plays {card.name}{where} ({card.text})."


def _scores(event: Event, state: State) -> str:
    pairs = zip(state.sides, event["victory_points"], strict=True)
    return ", ".join(f"{side.name} {points}" for side, points in pairs)


def _result(event: Event, state: State) -> str:
    verdict = "A draw"
    if event["winner"] is not None:
        verdict = f"{state.sides[event['winner']].name} wins a {Margin(event['margin']).label}"
    said = f"{verdict} after {counted(event['turns'], 'turn')}. VP: {_scores(event, state)}."
    if state.settings.orders == "secret" and None not in event["orders"]:
        for side, order in enumerate(event["orders"]):
            said += " " + _order({"side": side, "order": order}, state)
    return said


def _cascade(event: Event, state: State) -> str:
    return f"A nearby mine {'is set off' if event['explodes'] else 'holds'} ({event['roll']})."


def _names(ids: list[int], state: State) -> str:
    return listed(map(state.name, ids))


WORDING: dict[str, Callable[[Event, State], str]] = {
    "start": _start,
    "ignored": lambda e, s: (
        f"Not in this edition, so ignored on {e['name']}: {listed(e['rules'])}."
    ),
    "roll-off": _roll_off,
    "terrain": _terrain,
    "terrain-removed": _terrain,
    "edge": lambda e, s: f"{_side(e, s)} takes the {e['edge']} edge.",
    "placed": lambda e, s: f"{_piece(e, s)} {_PLACINGS[e['how']]} at {_at(e['at'])}.",
    "reserve": lambda e, s: f"{_RESERVES[e['why']]}: {_names(e['pieces'], s)}.",
    "admiral": lambda e, s: f"The Star Admiral of {_side(e, s)} is aboard {_piece(e, s)}.",
    "scout": lambda e, s: f"Scout: {_side(e, s)} redeploys {s.name(e['squadron'])}.",
    "order": _order,
    "turn": lambda e, s: f"Turn {e['turn']}",
    "activation": lambda e, s: f"{_side(e, s)} activates {s.name(e['unit'])}.",
    "move": _move,
    "declared": lambda e, s: f"{_piece(e, s)} {_DECLARATIONS[e['what']]}.",
    "crash": lambda e, s: f"{_piece(e, s)} runs into a {titled(e['terrain'])}.",
    "attached": lambda e, s: f"{s.name(e['parent'])} takes on {_names(e['pieces'], s)} as escort.",
    "jammed": lambda e, s: f"{_piece(e, s)} puts {s.name(e['squadron'])} Out of Command.",
    "mine": lambda e, s: f"{_piece(e, s)} lays a mine of {e['dice']} AD at {_at(e['at'])}.",
    "explosion": lambda e, s: f"A mine of {_side(e, s)} explodes at {_at(e['at'])}.",
    "cascade": _cascade,
    "mine-moved": lambda e, s: f"A mine moves to {_at(e['at'])} ({e['cause']}).",
    "mine-swallowed": lambda e, s: "A mine falls into a Gravity Well.",
    "intercept": lambda e, s: f"{_piece(e, s)} intercepts {s.name(e['target'])}.",
    "landed": lambda e, s: f"{_piece(e, s)} lands on {s.name(e['carrier'])}.",
    "card": _card,
    "cancelled": lambda e, s: (
        f"{_side(e, s)} cancels {s.name(e['cancelled'])} with {s.name(e['card'])}."
    ),
    "draw": lambda e, s: f"{_side(e, s)} draws {counted(e['cards'], 'card')}.",
    "discard": lambda e, s: f"{_side(e, s)} discards {_names(e['cards'], s)}.",
    "dirty-secrets": lambda e, s: f"Dirty Secrets: {_piece(e, s)} discards {s.name(e['card'])}.",
    "end-phase": lambda e, s: f"End Phase. VP: {_scores(e, s)}.",
    "extra-turn": lambda e, s: f"The roll for another turn is {e['roll']}.",
    "arrival": lambda e, s: (
        f"{s.name(e['squadron'])} tries to shunt in ({e['roll']}): {_ARRIVALS[e['outcome']]}."
    ),
    "result": _result,
}


def word(event: Event, state: State) -> str:
    """One line. Only names are read from the state, so any later state of the game will do."""
    own = WORDING.get(event["kind"])
    return own(event, state) if own else core.word(event, state.name)
