"""The game screen and the replay, played by keys and by mouse."""

import asyncio

import pytest
from textual import events

from fleetforge.systems.firestorm15.engine.cards.deck import GameCard, Symbol
from fleetforge.systems.firestorm15.engine.space.geometry import Point, distance
from fleetforge.systems.firestorm15.play.autosave import SaveFile, saved_games
from fleetforge.systems.firestorm15.play.history import read_replay
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.tui.firestorm15.game.board.camera import Camera
from fleetforge.tui.firestorm15.game.replay import ReplayScreen
from fleetforge.tui.firestorm15.game.short_names import label_of, weapon_within
from support.board import Table, ship, still, terrain
from support.builder import bench_of, line_of_battle, playing
from support.combat import gun
from support.playing import ALONE, advance, at_the_screen, entrants, example_match, match_at


def skirmish(*scenery, seats=ALONE, **figures):
    """Two cruisers abreast, heading north for two that stand still."""
    ours = [ship(x, 10, **{"guns": [gun(6)], **figures}) for x in (20, 23)]
    theirs = [
        still(20, 30, 180, state={"name": "Anvil"}, hp=9),
        still(24, 30, 180, state={"name": "Block"}, hp=9),
    ]
    return match_at(Table([ours], [theirs], *scenery), seats)


def of_kind(match, kind):
    return [each for each in match.game.events if each["kind"] == kind]


async def click_board(player, x, y):
    table = player.table
    across, down = table.camera.projection.dots(x, y)
    cell = round(across) // 2, round(down) // 4
    await player.pilot.click(table.board, offset=cell)
    await player.settle()


async def test_steering_previews_the_move_and_its_shots_and_undo_takes_it_back():
    match = skirmish()
    async with at_the_screen(match) as player:
        await player.play("s", "<right>", "<right>", "<down>")
        assert '7" of 4-8"  30° starboard' in player.screen
        assert "2 ships in formation" in player.screen
        assert "dice  dmg crit" in player.screen
        assert [each.heading for each in match.game.state.fleets[0]] == [0, 0]
        await player.play("<enter>")
        assert [each.heading for each in match.game.state.fleets[0]] == [30, 30]
        await player.play("u")
        assert [(each.y, each.heading) for each in match.game.state.fleets[0]] == [(10, 0)] * 2
        await player.play("u")
        assert "until dice are rolled" in player.notices


async def test_a_click_steers_one_ship_when_they_move_singly():
    match = skirmish()
    async with at_the_screen(match) as player:
        await player.play("f")
        await click_board(player, 17, 16)
        await player.play("<enter>")
        first, second = match.game.state.fleets[0]
        assert distance(first, Point(17, 16)) < 1.5
        assert (second.y, match.decision.ships) == (10, [second.id])


async def test_a_fatal_move_needs_a_second_enter():
    match = skirmish(terrain("planetoid", 17, 19, 3))
    async with at_the_screen(match) as player:
        await player.play("f", "s", *["<up>"] * 4, "<enter>")
        assert "Planetoid" in player.screen
        assert of_kind(match, "move") == []
        await player.play("<enter>")
        assert match.game.state.fleets[0][0].lost


async def test_a_ship_pauses_to_drop_a_mine():
    match = skirmish(mn=4)
    async with at_the_screen(match) as player:
        await player.play("s", *["<down>"] * 5, "o", "<down>", "<enter>", "<enter>")
        await player.play("<enter>")  # None before it moves.
        assert (match.decision.kind, match.game.state.fleets[0][0].y) == ("drop-mine", 13)
        await player.play("<up>", "<enter>")
        assert [(each.x, each.y) for each in match.game.state.mines] == [(20, 11)]
        assert '1-5"' in player.screen


async def test_a_battle_shunt_is_aimed_by_keys():
    match = skirmish(mars=["shunt-matrix"])
    async with at_the_screen(match) as player:
        await player.play("o", "<up>", "<enter>", *["<right>"] * 6, "<down>", ".")
        assert '2D6: 2" to 12"' in player.screen
        await player.play("<enter>")
        jumper = match.game.state.fleets[0][0]
        assert (of_kind(match, "move")[0]["cause"], jumper.heading) == ("battle-shunt", 15)
        assert jumper.x > 21


async def test_another_target_is_chosen_from_the_list_with_its_odds():
    match = advance(skirmish(), lambda each: each.kind == "fire")
    async with at_the_screen(match) as player:
        other = player.table.tool.options[1].target
        assert f"· {match.game.state.name(other)}" in player.screen
        await player.play("<down>", "<down>")
        assert "9 dice at 4+" in player.screen
        await player.play("<enter>", "<enter>")
        assert [(e["piece"], len(e["by"])) for e in of_kind(match, "attack")] == [(other, 2)]


async def test_rows_and_the_lines_of_keys_take_clicks():
    match = skirmish()
    async with at_the_screen(match) as player:
        await player.click("enter move")
        await player.sees("Fire 1 attack")
        other = player.table.tool.options[1].target
        for text in [f"· {match.game.state.name(other)}"] * 2 + ["Fire 1 attack"]:
            await player.click(text)
        await player.settle()
        assert of_kind(match, "attack")[0]["piece"] == other


async def test_one_weapon_splits_and_the_other_fires_alone():
    match = advance(skirmish(), lambda each: each.kind == "fire")
    async with at_the_screen(match) as player:
        await player.play("w", "s", "<right>", "<enter>", "<enter>", "<enter>")
        rolls = [each["dice"] for each in of_kind(match, "roll") if each["purpose"] == "attack"]
        assert sorted(rolls) == [2, 4, 6]


async def test_a_flight_is_sent_to_attack_with_odds_shown():
    table = Table(
        [still(20, 10, flights=[("bomber", 4)])], [still(20, 24, state={"name": "Anvil"}, pd=0)]
    )
    bombers = table.airborne(0, 20, 14)
    match = match_at(table, ALONE)
    match.give(bombers.id)
    async with at_the_screen(match) as player:
        await player.play("<left>")
        assert "Your route" in player.screen
        await click_board(player, 20, 24)
        assert "Reaches Anvil" in player.screen
        await player.play("<enter>")
        assert "12 dice at 4+" in player.screen
        await player.play("<enter>")
        assert of_kind(match, "attack")[0]["by"] == [bombers.id]


async def test_boarding_shows_its_odds():
    match = match_at(Table([still(20, 10, ap=9)], [still(20, 13, state={"name": "Anvil"})]), ALONE)
    async with at_the_screen(advance(match, lambda each: each.kind == "board")) as player:
        if "Does not board" not in player.screen:
            await player.play("<right>")
        assert "Within its reach: Anvil." in player.screen
        await player.play("<right>")
        assert "% to take it" in player.screen
        await player.play("<enter>")
        assert of_kind(match, "assault")[0]["strength"] == 9


async def test_a_squadron_is_deployed_by_click_and_key():
    match = advance(example_match(terrain=0), lambda each: each.kind == "deploy")
    ships, zone = match.decision.pieces, match.decision.area
    async with at_the_screen(match) as player:
        heading = player.table.tool.spots[0].heading
        await click_board(player, 10, 24)  # Outside the zone.
        await player.play(".", "<enter>")
        placed = [match.game.state.ship[each] for each in ships]
        assert all(zone.holds_stand(each) and each.in_play for each in placed)
        assert (round(placed[0].x / 10), placed[0].heading) == (1, heading + 15)


async def test_in_hot_seat_a_hand_is_hidden_until_its_owner_is_ready():
    hands = [[GameCard(name, Symbol.REACTION, (("dr", 1),))] for name in ("Brace", "Duck")]
    match = match_at(Table([ship(20, 10)], [ship(60, 40, 270)], hands=hands))
    async with at_the_screen(match) as player:
        for own, other in (("Brace", "Duck"), ("Duck", "Brace")):
            await player.play("<enter>")
            assert "Pass the keyboard" in player.screen
            assert "Turn" not in player.screen
            await player.play("<space>", "c")
            assert (own in player.screen, other in player.screen) == (True, False)
            await player.play("<escape>", "B")


async def test_watching_is_paced_and_can_be_paused_and_taken_over():
    match = skirmish(seats=("easy", "easy"))
    async with at_the_screen(match, speed="slow") as player:
        await player.play("<space>")
        await asyncio.sleep(0.7)  # A ship that is gliding comes to rest.
        told = player.table.animator.told
        await player.play(">", ">", ">")
        await asyncio.sleep(0.2)
        assert (player.table.animator.told, match.game.state.turn) == (told, 1)
        assert "Paused" in player.screen
        await player.play("P", "Two", "<enter>", "<space>")
        assert "to play" in player.screen


async def test_leaving_saves_in_mid_activation_and_a_failure_is_put_to_the_player(tmp_path):
    match = skirmish()
    (tmp_path / "folder").write_text("")
    match.file = SaveFile(tmp_path / "folder" / "game.json")
    async with at_the_screen(match) as player:
        await player.play("<enter>")
        assert "NOT SAVED" in player.screen
        await player.play("q")
        assert "Save elsewhere" in player.screen
        (tmp_path / "folder").unlink()
        await player.play("<escape>")
        await player.pilot.press("q")
    resumed = Match.resume(match.file.path)
    assert (resumed.decision.kind, resumed.can_undo) == ("fire", True)


@pytest.mark.parametrize("variable", ["FLEETFORGE_ASCII", "NO_COLOR"])
async def test_plain_terminals_tell_the_sides_and_headings_apart(monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    match = skirmish(terrain("planetoid", 30, 20, 3), state={"name": "[/red]\x1b宇"})
    async with at_the_screen(match) as player:
        board, (ours, theirs) = player.table.board, match.game.state.fleets
        cells = [board.cells[each.id] for each in (ours[1], theirs[1])]
        own, enemy = (next(iter(board.render_line(y).crop(x, x + 1))) for x, y in cells)
        if variable == "NO_COLOR":
            assert (own.text, enemy.text) == ("▲", "▼")
            assert (bool(own.style.reverse), enemy.style.reverse) == (False, True)
        else:
            assert (own.text, enemy.text) == ("^", "v")
            assert player.screen.isascii()
            assert "###" in player.screen
            await player.play("s", "<right>")
            assert "15 deg starboard" in player.screen
        assert "Move [/red]" in player.screen


@pytest.mark.parametrize("size", [(140, 44), (30, 8)])
async def test_looking_about_works_at_any_size(size):
    async with at_the_screen(skirmish(), size) as player:
        camera = player.table.camera
        await player.play("z")
        assert camera.shows([Point(0, 0), Point(72, 48)])
        await player.play("+", "+", "+")
        before = camera.centre
        await player.play("<shift+right>", "]", "a", "i", "Block", "<enter>")
        assert camera.centre != before
        assert player.table.state.name(player.table.inspected) == "Block"
        await player.play("l", "<escape>", "?")
        assert "Help" in player.screen


async def test_the_wheel_zooms_a_drag_pans_and_pointing_shows_a_card():
    match = skirmish()
    async with at_the_screen(match) as player:
        table, camera, anvil = player.table, player.table.camera, match.game.state.fleets[1][0]

        async def mouse(event, cell, button=0):
            at = table.board.region.offset + cell
            await player.app.on_event(event(None, *at, 0, 0, button, False, False, False))
            await player.pilot.pause()
            await player.pilot.pause()  # The board has told the screen.

        await mouse(events.MouseMove, table.board.cells[anvil.id])
        assert "─ Anvil ─" in player.screen
        await mouse(events.MouseMove, (60, 3))
        assert "─ Anvil ─" not in player.screen
        level, under = camera.level, camera.point_of(20, 8)
        await mouse(events.MouseScrollUp, (20, 8))
        assert (camera.level, camera.point_of(20, 8)) == (level + 1, pytest.approx(under))
        course = table.tool.course
        for event, cell in (
            (events.MouseDown, (20, 8)),
            (events.MouseMove, (17, 9)),
            (events.MouseUp, (17, 9)),
        ):
            await mouse(event, cell, button=1)
        assert (camera.point_of(17, 9), table.tool.course) == (pytest.approx(under), course)


def test_names_are_shortened_by_whole_words_and_known_abbreviations():
    assert [label_of(e) for e in ("Interceptor Flight (A)", "Pilgrim 2 (B)")] == [
        "Interceptor",
        "Pilgrim 2",
    ]
    assert [weapon_within("Starboard Broadside", n) for n in (19, 14, 11)] == [
        "Starboard Broadside",
        "Stbd Broadside",
        "Stbd B'side",
    ]


def test_the_board_is_in_true_proportion():
    camera = Camera(Table([ship(5, 5)]).state.board, Point(36, 24), columns=100, rows=17)
    origin, right, below = (camera.point_of(*each) for each in ((0, 0), (2, 0), (0, 1)))
    assert right.x - origin.x == pytest.approx(origin.y - below.y)


async def test_a_replay_steps_by_activation_and_by_turn(tmp_path):
    match = skirmish(seats=("easy", "easy"))
    match.play_to_end()
    match.file = SaveFile(tmp_path / "game.json")
    match.save()
    async with at_the_screen(ReplayScreen(read_replay(match.file.path), "instant")) as player:
        assert player.table.state.fleets[0][0].y == 10
        await player.play("<enter>")
        await player.sees("Replay  2/")
        assert player.table.state.fleets[0][0].y == 18
        assert "fire" in player.screen
        await player.play("<left>")
        assert "fire" not in player.screen
        await player.play("<down>")
        assert "Turn 2/6" in player.screen
        await player.play("<space>")
        await player.sees("The end")
        assert "{} : {}".format(*match.game.result.victory_points) in player.screen


async def test_one_key_from_the_builder_and_back_from_the_start_screen(cards):
    async with playing(bench_of(line_of_battle(), cards)) as player:
        await player.press("g")
        await player.sees("Against which fleet?")
        await player.press("Aquan", "<enter>", "<enter>", "Open", "<enter>")
        await player.sees("Your move")
        await player.press("q")
        await player.sees("Findings")
    ((_, saved),) = saved_games()
    assert [each.verdict.points for each in saved.lists] == [490, entrants()[1].report.points]
    async with playing() as player:
        await player.press("g")
        await player.sees("Third Line v Tide of Sebrutan")
        await player.press("<enter>")
        await player.sees("Your move")
