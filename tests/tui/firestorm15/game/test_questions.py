"""What is asked and what is not: squadron orders, a last look, secrets, and the rare decisions."""

from fleetforge.systems.firestorm15.engine.cards.deck import GameCard, Symbol
from fleetforge.systems.firestorm15.engine.core.pieces import Effect
from fleetforge.systems.firestorm15.engine.decisions.answers import Route
from fleetforge.systems.firestorm15.engine.rules import reserves
from fleetforge.systems.firestorm15.engine.state import Phase, Waiting
from support.board import Table, ship, still
from support.playing import ALONE, PEOPLE, advance, at_the_screen, example_match, match_at


async def test_a_squadron_is_asked_once_about_its_shields_or_ship_by_ship_or_never():
    ours = [ship(x, 10, mars=["sector-shielding"], shield=1) for x in (20, 23, 26)]
    match = match_at(Table([ours]), ALONE)

    def arcs():
        return [each.shielded_arc for each in match.game.state.fleets[0]]

    async with at_the_screen(match) as player:
        assert "And 2 more ships alike." in player.screen
        await player.play("<end>", "<enter>")
        assert (arcs(), match.decision.kind) == (["aft"] * 3, "move")
        await player.play("u", "f", "<down>", "<enter>")
        assert (arcs(), match.decision.kind) == (["fore", None, None], "sector-shielding")
        await player.play("d")
        assert match.decision.kind == "move"
        assert "Sector Shielding is left to the computer" in player.notices


async def test_a_move_with_nothing_to_attack_is_not_final_until_the_player_says_so():
    match = match_at(Table([ship(20, 10)]), ALONE)
    async with at_the_screen(match) as player:
        await player.play("<enter>")
        assert "No attack follows" in player.screen
        assert "B activates" not in player.screen
        await player.play("u")
        assert (match.game.state.fleets[0][0].y, match.decision.kind) == (10, "move")
        await player.play("<enter>", "<enter>")
        assert "Turn 2/6" in player.screen


async def test_nothing_is_hidden_before_the_deal_and_then_each_player_is_shown_their_own():
    match = example_match(PEOPLE, terrain=0, orders="open", game_cards=True)
    async with at_the_screen(match) as player:
        assert "Which edge" in player.screen
    advance(match, lambda _: match.game.state.turn)
    side, state = match.decision.player, match.game.state
    own, other = ({state.name(e) for e in match.game.view(s).hand} for s in (side, 1 - side))
    async with at_the_screen(match) as player:
        assert "Pass the keyboard" in player.screen
        await player.play("<space>")
        assert "To win" in player.screen
        assert {each for each in own | other if each in player.screen} == own


async def test_a_flight_that_is_launched_by_hand_is_placed_by_hand():
    match = match_at(Table([ship(20, 10, flights=[("bomber", 4)])]), ALONE)
    async with at_the_screen(match) as player:
        await player.play("<home>", "<enter>")
        assert match.decision.kind == "launch-spot"
        await player.play("<left>")
        (spot,) = player.table.tool.spots
        await player.play("<enter>")
        assert (match.game.state.flights[0].x, match.game.state.flights[0].y) == spot[:2]


async def test_a_squadron_comes_on_at_its_edge():
    late = ship(state={"waiting": Waiting.EDGE})
    match = match_at(Table([[late, late], still(5, 20)]), ALONE)
    match.give(match.game.state.fleets[0][0].squadron)
    async with at_the_screen(match) as player:
        assert "on at your" in player.screen
        before = player.table.tool.spots[0]
        await player.play("<left>", "<enter>")
        first = match.game.state.fleets[0][0]
        assert (first.x, first.y, match.decision.kind) == (before.x - 1, before.y, "move")


async def test_the_winner_of_the_initiative_may_let_the_enemy_shunt_in_first():
    held = ship(state={"waiting": Waiting.SHUNT})
    table = Table([held, still(5, 5)], [held, still(70, 46)])
    table.state.phase, table.state.turn = Phase.END, 2
    match = match_at(table)
    match.standing.ask_routine = True
    first = advance(match, lambda each: each.kind == "arrive-first").decision.player
    async with at_the_screen(match) as player:
        assert "before the enemy's?" in player.screen
        await player.play("<end>", "<enter>")
        assert (match.decision.kind, match.decision.player) == ("call-reserve", 1 - first)


async def test_a_mine_is_offered_once_near_an_enemy_and_not_at_all_far_from_one():
    for enemy, asked in ((still(26, 8), True), (still(70, 46), False)):
        match = match_at(Table([ship(20, 10, mn=4)], [enemy]), ALONE)
        async with at_the_screen(match) as player:
            await player.play("s", "<enter>")
            assert ("drop a mine" in player.screen) is asked
            if asked:
                assert "don't ask again" in player.screen
                await player.play("n", "<enter>")
            assert "No attack follows" in player.screen
            assert match.game.state.mines == []


async def test_ships_for_which_the_computer_found_no_room_are_placed_one_by_one(monkeypatch):
    monkeypatch.setattr(reserves, "arrange", lambda *_: [])
    monkeypatch.setattr("fleetforge.tui.firestorm15.game.tools.placing._MOST_TRIES", 0)
    monkeypatch.setattr(reserves, "arrival", lambda _: reserves.Arrival.ARRIVES)
    held = ship(state={"waiting": Waiting.SHUNT})
    table = Table([[held, held], still(37, 19)])
    table.state.phase, table.state.turn = Phase.END, 2
    match = advance(match_at(table, ALONE), lambda each: each.kind == "arrive")
    async with at_the_screen(match) as player:
        assert "▸There is no room" in player.screen
        assert "never arrive" in player.screen
        await player.play("<tab>", "<down>", "<down>")
        assert player.table.tool.problem
        await player.play("<tab>", "<down>", "<enter>")
        assert [each.y for each in match.game.state.fleets[0][:2]] == [10, 11]


async def test_the_owner_is_asked_who_keeps_command_when_a_pair_parts():
    table = Table([[ship(10, 10), ship(14, 10, 90)]])
    match = match_at(table, ALONE)
    async with at_the_screen(match) as player:
        await player.play("f", "s", "<enter>", "s", *["<up>"] * 4, "<enter>")
        assert "─ Commanded Element ─" in player.screen
        await player.play("<end>", "<enter>")
        assert [each.out_of_command for each in match.game.state.fleets[0]] == [True, False]


async def test_a_flight_that_the_enemy_touches_and_spares_is_asked_whether_it_attacks():
    table = Table([still(5, 5, flights=[("bomber", 3)])], [still(60, 40, flights=[("fighter", 3)])])
    bombers, fighters = table.airborne(0, 30, 20), table.airborne(1, 31, 20)
    fighters.intercepted = True
    match = match_at(table)
    match.standing.also_ask.add("dogfight")
    match.give(bombers.id)
    match.give(Route())
    advance(match, lambda each: each.kind == "dogfight").give(None)
    async with at_the_screen(match) as player:
        assert "B to react" in player.screen
        assert "─ Dogfight ─" in player.screen
        await player.play("<home>", "<enter>")
    assert any(e["kind"] == "roll" and e["piece"] == bombers.id for e in match.game.events)


async def test_a_card_clears_the_marker_that_is_chosen():
    hand = [GameCard("Patch", Symbol.ACTION, (("clear-effect", 1),))]
    stricken = ship(20, 10, state={"effects": dict.fromkeys(list(Effect)[:2], 1)})
    match = match_at(Table([stricken], hands=(hand, ())), ALONE)
    match.standing.ask_routine = True
    match.give(next(each for each in match.decision.options if each))
    async with at_the_screen(match) as player:
        assert "Which marker" in player.screen
        await player.play("<end>", "<enter>")
        assert list(match.game.state.fleets[0][0].effects) == list(Effect)[:1]


async def test_a_parent_and_its_escort_split_their_combined_point_defence():
    table = Table(
        [
            [
                still(20, 10, designation="battleship", pd=4),
                still(23, 10, designation="escort", pd=3),
            ]
        ],
        [still(60, 40, flights=[("bomber", 3), ("fighter", 3)])],
    )
    flights = [table.airborne(0, 21, 13).id, table.airborne(1, 22, 13).id]
    match = match_at(table, ALONE)
    match.standing.ask_routine = True
    advance(match, lambda each: each.kind == "point-defence")
    async with at_the_screen(match) as player:
        await player.play("w", "s", "<right>")
        assert "has 7 dice" in player.screen
        await player.play("<enter>", "<enter>", "<enter>")
    rolls = [e for e in match.game.events if e["kind"] == "roll" and e["piece"] in flights]
    assert sorted(each["dice"] for each in rolls[:2]) == [2, 5]
