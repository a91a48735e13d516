"""Reading the table: labels, the lie of each target, the ruler, and a board that is turned."""

import re

import pytest

from fleetforge.systems.firestorm15.engine.space.geometry import Point
from fleetforge.systems.firestorm15.engine.state import Edge
from fleetforge.tui.firestorm15.game.board.camera import Camera
from fleetforge.tui.firestorm15.game.board.canvas import Canvas
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.board.pieces import Painter
from support.board import Table, ship, still, terrain
from support.combat import gun
from support.playing import ALONE, advance, at_the_screen, match_at


def drawn(state, **view):
    camera = Camera(state.board, Point(36, 24), columns=102, rows=34, **view)
    painter = Painter(Canvas(camera, unicode=True), state, Marks(), colour=True)
    painter.paint()
    return [each.text for each in painter.canvas.strips()]


def duel(*scenery):
    anvil = still(20, 30, 180, state={"name": "Anvil", "hp": 7}, hp=9)
    return match_at(Table([ship(20, 10, guns=[gun(6)])], [anvil], *scenery), ALONE)


@pytest.mark.parametrize("apart", [2, 2.5, 3, 4, 5])
@pytest.mark.parametrize("level", [0, 1, 2])
def test_in_a_crowd_no_labels_touch_and_the_enemy_flagship_has_one(apart, level):
    places = [(36 + apart * x, 24 + apart * y) for x in (-2, -1, 1, 2) for y in (-1, 0, 1)]
    crowd = [still(*at, state={"name": f"Fury {n % 9}"}) for n, at in enumerate(places)]
    flagship = still(36, 24, 90, designation="battleship", admiral=True, state={"name": "Zenith"})
    words = re.findall(r"[★\w▲]+", " ".join(drawn(Table([crowd], [flagship]).state, level=level)))
    assert {"★Zenith", "★Zen"} & set(words)
    assert [e for e in words if not re.fullmatch(r"★Zen(ith)?|▲Fu\d|Fu\d▲?|▲+", e)] == []


async def test_move_and_fire_rows_give_the_range_the_band_the_arc_and_the_hull():
    match = duel()
    async with at_the_screen(match) as player:
        await player.play("s")
        assert re.search(r'12" RB2 Fore +HP 7/9', player.screen)
        await player.play("<enter>")
        assert match.decision.kind == "fire"
        assert re.search(r'12" RB2 Fore +HP 7/9', player.screen)


async def test_the_ruler_measures_from_the_end_of_the_move_and_leaves_the_move_alone():
    match = duel(terrain("planetoid", 26, 24, 2))
    async with at_the_screen(match) as player:
        await player.play("s")
        course = player.table.tool.course
        await player.play("m")
        assert '12"  Range Band 2' in player.screen
        assert "Fore arc of Anvil" in player.screen
        await player.play(*["<right>"] * 16)
        assert '20"  Range Band 3' in player.screen
        assert "Terrain blocks sight" in player.screen
        await player.play("<enter>")
        assert (player.table.tool.course, match.decision.kind) == (course, "move")


@pytest.mark.parametrize("edge", list(Edge))
def test_a_board_turned_to_an_edge_has_that_edge_below_and_its_ships_heading_up(edge):
    board = Table([ship(5, 5)]).state.board
    home = edge.zone(board, 6).centre
    table = Table([still(*home, edge.heading)], [still(36, 24, edge.heading + 90)])
    rows = drawn(table.state, up=int(edge.heading))
    assert [n > 28 for n, row in enumerate(rows) if "▲" in row] == [True]
    assert "▶" in rows[16] + rows[17]


async def test_the_board_turns_to_the_players_side_and_the_arrows_turn_with_it():
    table = Table([ship(20, 40, 180, flights=[("bomber", 4)])], [still(20, 5)])
    table.state.sides[0].edge, table.state.sides[1].edge = Edge.NORTH, Edge.SOUTH
    async with at_the_screen(match_at(table, ALONE)) as player:
        await player.play("<home>", "<enter>", "v")
        cells, tool = player.table.board.cells, player.table.tool
        assert cells[table.a[0].id][1] > cells[table.b[0].id][1]
        before = tool.spots[0]
        await player.play("<left>")
        assert tool.spots[0].x > before.x
        await player.play("v")
        assert player.table.camera.up == 0


async def test_in_hot_seat_a_turned_board_faces_whoever_is_asked():
    match = advance(match_at(Table([ship(20, 10)], [ship(60, 40, 180)])), lambda each: True)
    async with at_the_screen(match) as player:
        await player.play("v", "v", "<enter>", "<enter>")
        assert (match.decision.player, player.table.camera.up) == (1, 180)
