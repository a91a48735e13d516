import pytest

from fleetforge.systems.firestorm15.engine.decisions.answers import Route, Spot
from fleetforge.systems.firestorm15.engine.rules.deployment import prepare
from fleetforge.systems.firestorm15.engine.rules.end_phase import end_phase
from fleetforge.systems.firestorm15.engine.space.geometry import Point
from fleetforge.systems.firestorm15.engine.space.paths import ahead
from support.board import Table, course, place_of, ship, still, terrain
from support.combat import gun


def layer(*enemies, **rest):
    table = Table([ship(10, 10, mn=5, **rest)], list(enemies) or None).activate()
    return table.answer("move", course(table.a[0], ahead(4)))


@pytest.mark.parametrize("spot", [(10, 5.9), (11, 7), (10, 12)])
def test_a_mine_is_dropped_only_within_four_inches_dead_astern(spot):
    assert "Fixed Aft" in layer().refusal("drop-mine", [Spot(*spot)])


@pytest.mark.parametrize(("mars", "mines"), [([], 1), (["double-mines"], 2)])
def test_a_ship_drops_one_mine_or_two_with_double_mines(mars, mines):
    table = layer(still(14, 6), mars=mars).finish(drop_mine=[Spot(10, 6)])
    assert [(each.dice, each.y) for each in table.state.mines] == [(5, 6)] * mines


def test_a_mine_may_be_dropped_at_a_pause_or_at_the_end():
    table = Table([ship(10, 10, mn=5, mars=["double-mines"])]).activate()
    table.answer("move", course(table.a[0], ahead(2), declare="pause")).answer("drop-mine", None)
    table.answer("drop-mine", [Spot(10, 11)]).answer("drop-mine", None)
    table.answer("move", course(table.a[0], ahead(6))).answer("drop-mine", [Spot(10, 17)]).finish()
    assert [each.y for each in table.state.mines] == [11, 17]


def test_secondary_systems_offline_stops_mines():
    assert (
        "drop-mine" not in layer(state={"effects": {"secondary-systems-offline": 1}}).finish().asked
    )


def test_a_mine_launcher_throws_ahead_and_is_then_silent():
    guns = [gun(3, mars=["mine-launchers"]), gun(5, "torpedo")]
    table = layer(still(10, 30), guns=guns)
    assert "8" in table.refusal("drop-mine", [Spot(10, 18.1)])
    assert table.answer("drop-mine", [Spot(10, 18)]).finish().rolls("attack") == [(5, 4)]


def test_a_ship_entering_fold_space_cannot_use_its_mine_launcher():
    shunting = {"shunting": 1, "cut_engines": True}
    table = Table([ship(10, 10, mn=5, guns=[gun(mars=["mine-launchers"])], state=shunting)])
    assert "Fixed Aft" in table.activate().refusal("drop-mine", [Spot(10, 18)])


def test_a_mine_explodes_as_an_enemy_comes_within_four_and_hits_friends_too():
    table = Table([ship(10, 10)], [still(13, 20, shield=1)], dice=[4] * 4)
    table.mine(10, 20)
    table.activate().answer("move", course(table.a[0], ahead(8)))
    assert place_of(table.a[0]) == (10, 16)
    table.finish()
    assert (table.a[0].hp, table.b[0].hp, place_of(table.a[0])) == (7, 7, (10, 18))
    assert (table.rolls("mine"), table.rolls("shields"), table.state.mines) == (
        [(4, 4)],
        [(1, 4)],
        [],
    )


def test_a_friendly_mine_and_a_distant_one_stay_put():
    table = Table([ship(10, 10)])
    table.mine(10, 14, side=0), table.mine(14.1, 14)
    assert len(table.move(ahead(8)).state.mines) == 2


def test_a_ship_that_starts_beside_a_mine_sets_it_off_only_by_moving():
    for spec, path, left in ((still(10, 10), (), 1), (ship(10, 10), (ahead(4),), 0)):
        table = Table([spec])
        table.mine(10, 7)
        assert len(table.move(*path).state.mines) == left


def test_mines_cascade_on_a_five_whoever_laid_them():
    table = Table([ship(10, 10)], dice=[1, 5, 4, 4])
    table.mine(10, 18, dice=1), table.mine(10, 22, side=0)
    kept = [table.mine(13, 20.5), table.mine(10, 27)]
    assert table.move(ahead(4)).state.mines == kept
    assert len(table.events("cascade")) == 3


def test_a_mine_drives_a_flight_off_away_from_itself():
    table = Table([still(60, 10, flights=[("bomber", 3)])], dice=[4, 5, 6, 1])
    bombers = table.airborne(0, 10, 10)
    table.mine(10, 18)
    table.activate(bombers).finish(fly=Route((Point(10, 20),)))
    assert (bombers.wings, bombers.driven_off, place_of(bombers)) == (2, True, (10, 8.5))


@pytest.mark.parametrize(("mars", "exploded"), [(["drone-mines"], 1), ([], 0)])
def test_a_drone_mine_moves_two_inches_and_explodes_in_range(mars, exploded):
    table = Table([still(10, 10, mars=mars)], [still(30, 26)])
    table.mine(30, 20, side=0)
    table.start(end_phase)
    if mars:
        assert 'up to 2"' in table.refusal("drone-mine", [Spot(30, 22.1)])
    assert len(table.finish().events("explosion")) == exploded


def test_gravity_pulls_mines_without_a_test_and_swallows_them_quietly():
    table = Table([still(10, 10)], None, terrain("gravity-well", 40, 20), dice=[3, 6])
    far, _, outside = table.mine(40, 30), table.mine(44, 20), table.mine(53, 20)
    table.start(end_phase).finish()
    assert (table.state.mines, place_of(far), outside.x) == ([far, outside], (40, 27), 53)
    assert not table.events("explosion")


def test_minefields_lays_three_mines_near_the_centre_line_and_apart():
    table = Table([still(10, 10, mars=["minefields"])]).start(prepare)
    assert "centre line" in table.refusal("minefield", [Spot(30, 36.1)])
    assert "within 4" in table.refusal("minefield", [Spot(10, 13)])
    table.send([Spot(30, 36)])
    assert "within 4" in table.refusal("minefield", [Spot(33, 36)])
    assert [each.dice for each in table.finish().state.mines] == [5, 5, 5]
