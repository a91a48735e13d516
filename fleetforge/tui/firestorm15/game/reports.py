"""What a player is told of the game as a whole: how to win it, and how it ended."""

from collections.abc import Iterator, Sequence

from rich.align import Align
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.engine.core.victory import (
    DEFAULT_ORDER,
    ORDERS,
    points_for,
    points_needed,
)
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.state import SIDES, State
from fleetforge.systems.firestorm15.play.saves import Entered
from fleetforge.tui.common.look import ACCENT, QUIET, line
from fleetforge.tui.firestorm15.game.words import hull_pips, side_name


def briefing(state: State, view: View | None, lists: Sequence[Entered]) -> Text:
    """How to win, and a hand of cards. Only the side of `view` has its secrets shown, first."""
    lines: list[Text] = []
    for side in (view.side, 1 - view.side) if view else SIDES:
        own = view if view and view.side == side else None
        lines += [side_name(state, side), line(_aim(state, side, own))]
        lines += _cards(state, "In hand", own.hand if own else ())
        lines += [*_cards(state, "In play", state.sides[side].in_play), Text()]
    ending = "If neither does so in time, the side with a tenth more Victory Points wins."
    remarks = [line(remark.strip(), QUIET) for each in lists for remark in each.remarks]
    return Text("\n").join([*lines, line(ending), *[Text()] * bool(remarks), *remarks])


def reminder(view: View) -> list[Text]:
    """A player's own aim and hand, in brief."""
    hand = ", ".join(view.state.card(each).name for each in view.hand)
    return [line(_aim(view.state, view.side, view)), line(f"In hand: {hand}." * bool(hand), QUIET)]


def _aim(state: State, side: int, view: View | None) -> str:
    order = (view.order if view else None) or state.sides[side].order
    if state.settings.orders != "none" and order is None:
        return "Its Order is secret, or not yet given."
    points = points_needed(order or DEFAULT_ORDER, state.sides[1 - side].mfv)
    return f"To win: {ORDERS[order or DEFAULT_ORDER]}{f' ({points} VP)' if points else ''}."


def _cards(state: State, heading: str, cards: Sequence[int]) -> Iterator[Text]:
    if cards:
        yield line(heading, ACCENT)
    for card in map(state.card, cards):
        yield Text.assemble("  ", line(card.name, "bold"), "  ", line(card.text))


def outcome(state: State) -> RenderableType:
    """Who won, and what became of each squadron."""
    result = state.result
    assert result is not None
    verdict = line("A draw", "bold") + line(": neither side has a tenth more", QUIET)
    if result.winner is not None:
        verdict = side_name(state, result.winner) + line(f" wins a {result.margin.label}", "bold")
    first, second = result.victory_points
    score = line(f"{first} to {second} Victory Points, after {counted(state.turn, 'turn')}\n")
    fleets = Table.grid(padding=(0, 3), expand=True)
    fleets.add_column(ratio=1)
    fleets.add_column(ratio=1)
    fleets.add_row(*(_losses(state, side) for side in SIDES))
    return Group(Align.center(verdict), Align.center(score), fleets)


def _losses(state: State, side: int) -> RenderableType:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(ratio=1, no_wrap=True)
    table.add_column()
    table.add_column(justify="right")
    table.add_row(side_name(state, side), "", line("VP lost", QUIET))
    for squadron in state.squadrons:
        if squadron.side == side and (ships := [state.ship[each] for each in squadron.members]):
            table.add_row(line(squadron.name), hull_pips(ships), str(sum(map(points_for, ships))))
    order = state.sides[side].order
    return Group(table, line(f"Order: {ORDERS[order]}", QUIET)) if order else table
