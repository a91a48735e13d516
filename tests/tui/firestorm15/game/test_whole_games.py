"""Whole games through the screen, with every decision asked and keys pressed at random."""

import asyncio
import random

from fleetforge.systems.firestorm15.engine.core.decisions import Allotment, Choice, Decision
from fleetforge.systems.firestorm15.engine.decisions.attacking import Declare
from fleetforge.systems.firestorm15.engine.decisions.moving import Fly, Move
from fleetforge.systems.firestorm15.engine.decisions.placing import Place
from fleetforge.systems.firestorm15.engine.space.geometry import Point
from fleetforge.tui.firestorm15.game.board.widget import Board
from fleetforge.tui.firestorm15.game.dialogs import HandOver
from fleetforge.tui.firestorm15.game.panes import tool_lines
from fleetforge.tui.firestorm15.game.tools.ending import Ending
from support.playing import at_the_screen, odd_match

SHAPES = (Choice, Allotment, Place, Move, Fly, Declare)


def meddle(screen, whim):
    """One key or click of the tool in hand, but never one that answers."""
    tool, board = screen.tool, screen.state.board
    keys = [key for each in tool.controls() for key in each.handlers if key != "enter"]
    if whim.random() < 0.2:
        at = Point(whim.uniform(-2, board.right + 2), whim.uniform(-2, board.top + 2))
        screen.on_board_clicked(Board.Clicked(at, None))
    else:
        screen.action_press(whim.choice(keys))


def look(screen):
    assert len(tool_lines(screen.tool, 30, 11)) <= 11
    assert screen.hints()[0][0].plain.startswith("enter")
    screen.marks(), screen.subject(), screen.interest()


async def play_through(player, whim, keys):
    """The kinds of decision that were asked. Enter alone always gets an answer in the end."""
    screen, asked = player.table, set()
    while not screen.state.result:
        if isinstance(player.app.screen, HandOver):
            player.app.screen.action_ready()
        if screen.tool and player.app.screen is not screen:
            await player.press("<escape>")  # The briefing.
        if screen.tool is None:
            assert not any(each.error for each in player.app.workers)
            await asyncio.sleep(0)
            continue
        if isinstance(screen.tool, Ending):
            look(screen)
            screen.action_undo() if whim.random() < 0.1 else screen.action_press("enter")
            continue
        if (kind := screen.match.decision.kind) not in asked:
            asked.add(kind)
            await player.pilot.pause()
            assert screen.tool.title[:20] in player.screen
        for _ in range(whim.choice(keys)):
            meddle(screen, whim)
            look(screen)
        for key in ["enter"] * 5 + ["n", "enter", "b"]:
            if screen.tool:
                look(screen)
                screen.action_bot() if key == "b" else screen.action_press(key)
        assert screen.tool is None
    return asked


async def test_no_decision_and_no_key_can_crash_the_screen():
    """As many games as it takes to meet most kinds of decision."""
    asked = set()
    for seed in range(8):
        match = odd_match(seed)
        match.standing.ask_routine = True
        async with at_the_screen(match) as player:
            with player.app.batch_update():
                asked |= await play_through(player, random.Random(seed), (0, 0, 3))
            await player.sees("Victory Points, after")
            await player.pilot.pause()
            assert player.notices == ""
        assert match.game.broken_invariants() == []
        if len(asked) >= 38:
            break
    assert len(asked) >= 38


def test_every_decision_has_one_of_the_shapes_that_have_a_tool():
    def kinds(parent):
        return [kind for each in parent.__subclasses__() for kind in (each, *kinds(each))]

    engine = [
        each
        for each in kinds(Decision)
        if each.__module__.startswith("fleetforge.systems.firestorm15.engine")
    ]
    assert len(engine) > 50
    # A slotted dataclass leaves its first draft among its parent's subclasses.
    shapes = {each.__name__ for each in SHAPES}
    assert [each for each in engine if not shapes & {b.__name__ for b in each.__mro__}] == []
