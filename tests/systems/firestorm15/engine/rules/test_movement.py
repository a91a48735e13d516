import pytest

from fleetforge.systems.firestorm15.engine.core.victory import victory_points
from fleetforge.systems.firestorm15.engine.decisions.answers import BattleShunt, Course
from fleetforge.systems.firestorm15.engine.queries.courses import course_toward
from fleetforge.systems.firestorm15.engine.queries.navigation import helm_of, preview
from fleetforge.systems.firestorm15.engine.space.geometry import Point
from fleetforge.systems.firestorm15.engine.space.paths import ahead, pivot, turn
from support.board import Table, course, place_of, ship, still, terrain
from support.combat import gun


def test_a_ship_ends_where_its_path_does():
    table = Table([ship(10, 10, turn_limit=1)]).move(ahead(3), turn(45))
    assert (place_of(table.a[0]), table.a[0].heading) == ((10.383, 13.924), 45)
    assert table.events("move")[0]["trail"] == [[10, 10, 0], [10, 13, 0], [10.38, 13.92, 45]]


def test_engine_failure_halves_both_limits_rounding_down():
    table = Table([ship(10, 10, mv=7, state={"effects": {"engine-failure": 1}})])
    assert helm_of(table.state, table.a[0])[:2] == (1, 3)


def test_a_ship_may_pass_through_a_stand_but_not_end_on_it():
    table = Table([ship(10, 10)], [still(10, 15)]).activate()
    assert "cannot end its move on the stand" in table.refusal("move", course(table.a[0], ahead(5)))
    table.send(course(table.a[0], ahead(7))).finish()
    assert place_of(table.a[0]) == (10, 17)


def test_proximity_vectoring_serves_a_ship_with_no_clear_end():
    table = Table([ship(10, 10, mv=2, turn_limit=2)], [still(10.5, 12)]).move(ahead(2))
    assert place_of(table.a[0]) == (9, 12)
    assert table.events("move", cause="vectoring")


def test_a_flight_makes_way_for_a_ship():
    table = Table([ship(10, 10, pd=0)], [still(60, 40, flights=[("bomber", 2)])])
    flight = table.airborne(0, 10.5, 15)
    table.move(ahead(5))
    assert (place_of(table.a[0]), place_of(flight)) == ((10, 15), (11.25, 15))


def test_doing_nothing_drifts_two_inches_and_fires_nothing():
    table = Table([ship(10, 10, guns=[gun()])], [still(10, 14.5)]).move(declare="do-nothing")
    assert place_of(table.a[0]) == (10, 12)
    assert table.asked == ["move"]


@pytest.mark.parametrize("stopped", [{"mv": 0}, {"state": {"cut_engines": True}}])
def test_a_stopped_ship_does_not_drift(stopped):
    assert place_of(Table([ship(10, 10, **stopped)]).move(declare="do-nothing").a[0]) == (10, 10)


def test_cut_engines_takes_a_whole_activation_to_undo():
    table = Table([ship(10, 10)]).move(ahead(4), declare="cut-engines")
    cruiser = table.a[0]
    table.next_turn().activate()
    assert "Cut Engines" in table.refusal("move", course(cruiser, ahead(4)))
    assert "next time" in table.refusal("move", course(cruiser, ahead(4), declare="start-engines"))
    table.send(course(cruiser, declare="start-engines")).finish()
    assert place_of(table.next_turn().move(ahead(4)).a[0]) == (10, 18)


def test_a_declaration_does_not_excuse_the_minimum_move():
    table = Table([ship(10, 10)]).activate()
    assert "Minimum" in table.refusal("move", course(table.a[0], ahead(1), declare="cut-engines"))


def test_belly_up_swaps_port_and_starboard_until_it_is_removed():
    table = Table([ship(10, 10, guns=[gun(arc="port")])], [still(20, 16)])
    assert len(table.move(ahead(4), declare="belly-up").rolls("attack")) == 1
    assert len(table.next_turn().move(ahead(4), declare="upright").rolls("attack")) == 1


def test_a_shunt_takes_the_ship_off_two_activations_later_for_half_points():
    table = Table([ship(10, 10, guns=[gun()])], [still(10, 20)]).move(ahead(4), declare="shunt")
    table.next_turn().activate().finish()
    assert (table.a[0].lost, place_of(table.a[0]), table.rolls("attack")) == (None, (10, 14), [])
    table.next_turn().activate().finish()
    assert (table.a[0].lost, victory_points(table.state.ships, 1)) == ("shunted-out", 30)


def test_no_fsd_cannot_shunt_out():
    table = Table([ship(10, 10, mars=["no-fsd"])]).activate()
    assert '"shunt"' in table.refusal("move", course(table.a[0], ahead(4), declare="shunt"))


@pytest.mark.parametrize(("inches", "lost"), [(4.25, None), (4.26, "left-the-board")])
def test_a_ship_is_lost_when_any_of_its_stand_leaves_the_board(inches, lost):
    assert Table([ship(10, 43)]).move(ahead(inches)).a[0].lost == lost


def test_a_planetoid_destroys_a_stand_that_touches_it_in_passing():
    planetoid = terrain("planetoid", 14.7, 14)
    assert Table([ship(10, 10)], None, planetoid).move(ahead(8)).a[0].lost == "destroyed"
    assert Table([ship(9.9, 10)], None, planetoid).move(ahead(8)).a[0].lost is None


FIELD = terrain("asteroid-field", 10, 17)


@pytest.mark.parametrize(
    ("inches", "mars", "tests"), [(4, [], 0), (4.1, [], 1), (8, [], 1), (8, ["agile"], 0)]
)
def test_asteroids_test_a_ship_once_and_only_above_half_speed(inches, mars, tests):
    table = Table([ship(10, 10, mars=mars)], None, FIELD, dice=[4] * tests).move(ahead(inches))
    assert len(table.events("test", test="manoeuvre")) == tests
    assert place_of(table.a[0]) == (10, 10 + inches)


def test_a_ship_that_enters_asteroids_slowly_is_tested_when_it_speeds_up():
    table = Table([ship(10, 10)], None, FIELD, dice=[4]).activate()
    table.answer("move", course(table.a[0], ahead(3), declare="pause"))
    assert not table.events("test")
    assert table.answer("move", course(table.a[0], ahead(3))).finish().events("test")


def test_a_collision_does_damage_on_the_spot_and_bars_boarding():
    table = Table([ship(10, 10, ap=9)], [still(10, 21)], FIELD, dice=[3, 1, 4, 4, 4, 4])
    table.activate().answer("move", course(table.a[0], ahead(8)))
    assert (table.pending.kind, place_of(table.a[0])) == ("resume-move", (10, 12.25))
    table.finish()
    assert (table.a[0].hp, place_of(table.a[0])) == (7, (10, 18))
    assert "board" not in table.asked


def test_engine_failure_from_a_mine_cuts_the_move_short():
    table = Table([ship(10, 10)], dice=[4] * 6 + [4, 4])
    table.mine(10, 17, dice=6)
    table.activate().answer("move", course(table.a[0], ahead(8)))
    assert helm_of(table.state, table.a[0])[:2] == pytest.approx((0, 1), abs=1e-6)
    assert "only 1" in table.refusal("resume-move", course(table.a[0], ahead(5)))


@pytest.mark.parametrize(("dice", "y", "lost"), [([3], 14, None), ([2, 5], 19, None)])
def test_a_gravity_well_pulls_a_ship_that_fails_its_test(dice, y, lost):
    table = Table([ship(6, 14, 90)], None, terrain("gravity-well", 10, 26), dice=dice)
    cruiser = table.move(ahead(4)).a[0]
    assert (place_of(cruiser), cruiser.heading, cruiser.lost) == ((10, y), 90, lost)


def test_only_a_pull_into_the_marker_destroys():
    well = terrain("gravity-well", 10, 14)
    assert Table([ship(10, 10)], None, well, dice=[6]).move(ahead(8)).a[0].lost is None
    assert Table([ship(10, 10)], None, well, dice=[1, 3]).move(ahead(8)).a[0].lost == "destroyed"


def test_the_owner_orders_the_pulls_of_two_wells():
    wells = terrain("gravity-well", 10, 24), terrain("gravity-well", 20, 14)
    table = Table([ship(10, 10)], None, *wells, dice=[1, 1, 4, 1]).activate()
    table.answer("move", course(table.a[0], ahead(4))).answer("gravity-order", [20, 14]).finish()
    assert table.events("move", cause="gravity")[0]["trail"][-1] == [14, 14, 0]


@pytest.mark.parametrize(("flagship_x", "offered"), [(18, True), (18.1, False)])
def test_the_admiral_rerolls_a_test_within_eight_inches(flagship_x, offered):
    flagship = still(flagship_x, 14, designation="battleship", admiral=True)
    table = Table([ship(10, 10), flagship], None, terrain("gravity-well", 10, 26), dice=[1, 6])
    assert bool(table.move(ahead(4)).events("reroll")) is offered


def test_manoeuverable_lowers_the_turn_limit():
    table = Table([ship(10, 10, turn_limit=1, mars=["manoeuverable"])]).activate()
    assert "Manoeuverable" in table.refusal("move", course(table.a[0], pivot(90), ahead(4)))
    table.send(course(table.a[0], turn(45), turn(45), ahead(2))).finish()
    assert table.a[0].heading == 90


def test_manoeuverable_from_turn_limit_0_moves_in_any_direction():
    table = Table([ship(10, 10, mars=["manoeuverable"])]).move(pivot(180), ahead(8), pivot(90))
    assert (place_of(table.a[0]), table.a[0].heading) == ((10, 2), 270)


def test_manoeuverable_rotates_a_quarter_with_engines_cut():
    table = Table([ship(10, 10, mars=["manoeuverable"], state={"cut_engines": True})]).activate()
    assert "at most 90" in table.refusal("move", course(table.a[0], pivot(60), pivot(60)))
    assert table.send(course(table.a[0], pivot(-90))).finish().a[0].heading == 270


def battle_shunt(*scenery, dice, mars=("shunt-matrix",)):
    table = Table([ship(10, 10, mars=mars)], None, *scenery, dice=dice).activate()
    return table, Course(table.a[0].id, battle_shunt=BattleShunt(3, 90, 180))


def test_a_battle_shunt_ignores_what_lies_between():
    table, jump = battle_shunt(terrain("planetoid", 17, 10), dice=[6, 6, 4])
    table.mine(18, 12)
    table.answer("move", jump).finish()
    assert (place_of(table.a[0]), table.a[0].heading, len(table.state.mines)) == ((26, 10), 180, 1)


def test_a_battle_shunt_meets_what_is_where_it_ends():
    table, jump = battle_shunt(terrain("planetoid", 17, 10), dice=[2, 2, 3])
    assert table.answer("move", jump).finish().a[0].lost == "destroyed"
    table, jump = battle_shunt(terrain("asteroid-field", 17, 10), dice=[2, 2, 3, 6])
    assert table.answer("move", jump).finish().events("test", test="manoeuvre")


def test_a_battle_shunt_needs_a_shunt_matrix():
    table, jump = battle_shunt(dice=[], mars=[])
    assert "Shunt Matrix" in table.refusal("move", jump)


def test_a_preview_names_the_hazards_in_order():
    table = Table([ship(10, 41)])
    mine = table.mine(10, 47)
    seen = preview(table.state, table.a[0], [ahead(8)])
    assert (seen.hazards, seen.fatal, seen.problem) == ([mine, table.state.board], True, None)


@pytest.mark.parametrize("heading", [0, 40, 90, 200])
def test_the_planner_keeps_a_battleship_off_edges_and_planetoids(heading):
    battleship = ship(20, 20, heading, designation="battleship", mv=6, turn_limit=2)
    table = Table([battleship], None, terrain("planetoid", 24, 34, 5))
    for _ in range(20):
        table.next_turn().activate()
        table.answer("move", course_toward(table.state, table.a[0], Point(30, 90))).finish()
    assert table.a[0].lost is None


@pytest.mark.parametrize(
    ("dice", "mars", "legal"),
    [(1, [], False), (2, [], True), (8, [], True), (9, [], False), (4, ["no-fsd"], False)],
)
def test_a_battle_shunt_takes_two_to_eight_dice_and_a_fold_space_drive(dice, mars, legal):
    table = Table([ship(10, 10, mars=["shunt-matrix", *mars])]).activate()
    jump = Course(table.a[0].id, battle_shunt=BattleShunt(dice, 0, 0))
    if legal:
        assert table.finish(move=jump).a[0].y == 10 + 2 * dice
    else:
        assert "Battle Shunt" in table.refusal("move", jump)


def test_agile_does_not_spare_a_battle_shunt_its_manoeuvre_test():
    field = terrain("asteroid-field", 17, 10)
    table, jump = battle_shunt(field, dice=[2, 2, 3, 6], mars=("shunt-matrix", "agile"))
    assert table.answer("move", jump).finish().events("test", test="manoeuvre")
