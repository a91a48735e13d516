import pytest

from fleetforge.systems.firestorm15.engine.core.length import Length
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.rules import reserves as reserve_rules
from fleetforge.systems.firestorm15.engine.rules.battlefield import areas_of, set_up_terrain
from fleetforge.systems.firestorm15.engine.rules.deployment import (
    choose_edges,
    deploy_next,
    prepare,
)
from fleetforge.systems.firestorm15.engine.rules.end_phase import end_phase
from fleetforge.systems.firestorm15.engine.space.geometry import Area
from fleetforge.systems.firestorm15.engine.state import Waiting
from support.board import Table, place_of, ship, still, terrain

A_WINS = [6, 6, 1, 1]


def test_method_1_gives_each_side_two_quarters_in_turn():
    table = Table([ship()], dice=[*A_WINS, 6], terrain_method=1).start(set_up_terrain)
    table.answer("terrain-area", "north-east").answer("terrain-type", "planetoid")
    assert "wholly inside" in table.refusal("terrain-spot", [Spot(41, 36)])
    table.send([Spot(42, 36)])
    assert (table.pending.player, "north-east" in table.pending.options) == (1, False)
    assert table.finish(terrain_type=None).state.terrain == [terrain("planetoid", 42, 36, 6)]


def test_method_2_places_or_removes_on_a_five():
    table = Table([ship()], dice=[*A_WINS, 5, 1, 6, 4, 5, 3], terrain_method=2).start(
        set_up_terrain
    )
    table.answer("terrain-type", "nebula").answer("terrain-type", "remove-nebula")
    assert (table.pending.player, table.pending.area) == (1, Area(24, 0, 48, 24))
    table.answer("terrain-type", "asteroid-field").finish()
    assert [(each.kind, each.radius) for each in table.state.terrain] == [("asteroid-field", 4.5)]


@pytest.mark.parametrize(
    ("face", "kind"),
    [
        (1, "planetoid"),
        (2, "asteroid-field"),
        (3, "asteroid-field"),
        (4, "nebula"),
        (5, "nebula"),
        (6, "gravity-well"),
    ],
)
def test_method_3_rolls_for_the_type(face, kind):
    table = Table([ship()], dice=[*A_WINS, 5, face], terrain_method=3).start(set_up_terrain)
    assert table.pending.options == [kind, None]


def test_only_areas_that_border_an_edge_take_terrain():
    assert len(areas_of(Area(0, 0, 72, 72), 3, 3)) == 8


def test_the_winner_takes_any_edge_and_sides_deploy_in_turn():
    table = Table([ship(), ship()], [ship()], dice=[1, 1, 6, 6]).start(choose_edges)
    assert table.pending.player == 1
    table.finish(edge="east", deploy_first=False)
    while table.state.phase == "deployment":
        table.start(deploy_next).finish()
    placed = [table.state.ship[each["piece"]] for each in table.events("placed")]
    assert [(s.side, s.x < 8, s.heading) for s in placed] == [
        (0, True, 90),
        (1, False, 270),
        (0, True, 90),
    ]


@pytest.mark.parametrize(
    ("spots", "reason"),
    [
        ([(10, 6.6), (13, 4)], "wholly inside"),
        ([(10, 4), (11, 4)], "on the stand"),
        ([(10, 4), (16.1, 4)], "Command Distance"),
        ([(40, 4), (46, 4)], "Planetoid"),
        ([(10, 4)], "2 spots"),
    ],
)
def test_a_deployment_is_refused_with_its_rule(spots, reason):
    flagship = [ship(designation="battleship"), ship(designation="escort")]
    table = Table([flagship], None, terrain("planetoid", 40, 8)).start(deploy_next)
    assert reason in table.refusal("deploy", [Spot(*each) for each in spots])


def test_half_the_squadrons_may_wait_to_shunt_in_but_none_with_no_fsd():
    table = Table([ship(mars=["no-fsd"]), ship(), ship()])
    may_wait = []
    for _ in table.a:
        may_wait.append(bool(table.start(deploy_next).until("deploy").decline))
        table.finish(**({"deploy": None} if may_wait[-1] else {}))
    assert may_wait == [False, True, False]


def test_flights_deploy_in_the_zone_or_by_their_carrier_or_stay_aboard():
    table = Table([ship(flights=[("bomber", 2), ("fighter", 2)])]).start(deploy_next)
    table.answer("deploy", [Spot(10, 7)])
    assert "in the zone" in table.refusal("deploy-flight", [Spot(30, 9)])
    table.pending.check([Spot(10, 11)])
    table.send([Spot(30, 7)]).answer("deploy-flight", None).finish()
    assert [each.in_play for each in table.state.flights] == [True, False]


def test_a_flight_may_take_a_turn_of_the_deployment_by_itself():
    table = Table([ship(flights=[("bomber", 2)])], [ship()]).start(deploy_next)
    (bombers,) = table.state.flights
    table.answer("next-deployment", bombers.id)
    assert "inside the zone" in table.refusal("deploy-flight", [Spot(30, 9)])
    table.finish()
    assert (bombers.in_play, table.a[0].in_play, table.state.up_next) == (True, False, 1)


def test_a_list_without_an_admiral_may_name_a_large_capital_ship():
    table = Table([[ship(designation="carrier")]]).start(deploy_next)
    assert table.until("admiral").options == [table.a[0].id, None]
    assert table.finish().a[0].admiral


def test_a_squadron_with_no_room_enters_from_the_edge_and_then_moves():
    table = Table([[ship() for _ in range(20)]], [still(20, 22)], width=24, height=24)
    table.start(deploy_next).finish()
    assert {each.waiting for each in table.a} == {Waiting.EDGE}
    spots = table.activate().until("enter").default
    assert "wholly inside" in table.refusal("enter", [Spot(12, 5), *spots[1:]])
    table.finish()
    assert len(table.state.ships_of(0)) == len(spots) == len(table.events("move", cause="move"))


@pytest.mark.parametrize(("mine", "theirs", "asked"), [(1, 0, True), (1, 1, False), (0, 0, False)])
def test_the_fleet_with_most_scouts_redeploys_a_squadron(mine, theirs, asked):
    table = Table([ship(10, 4, mars=["scout"] * mine)], [ship(10, 44, mars=["scout"] * theirs)])
    table.start(prepare).finish(scout=table.a[0].squadron, deploy=[Spot(50, 4)])
    assert place_of(table.a[0]) == ((50, 4) if asked else (10, 4))


@pytest.mark.parametrize(("orders", "public"), [("open", 3), ("secret", None)])
def test_an_order_is_rolled_and_may_be_swapped_for_the_default(orders, public):
    table = Table([still(10, 4)], dice=[3, 3], orders=orders).start(prepare)
    table.answer("order", 3).answer("order", 1).finish()
    assert [each.order for each in table.battle.secrets] == [3, 1]
    assert table.state.sides[0].order == table.events("order")[0]["order"] == public


def reserves(*dice, ships=2, scenery=()):
    waiting = [ship(state={"waiting": Waiting.SHUNT}) for _ in range(ships)]
    return Table([waiting, still(10, 10)], None, *scenery, dice=dice).start(end_phase)


@pytest.mark.parametrize(
    ("dice", "waiting", "lost"),
    [
        ((1, 1), "never", None),
        ((2, 3), "shunt", None),
        ((3, 3), None, None),
        ((4, 4), None, None),
        ((4, 5), "shunt", None),
        ((6, 6), "shunt", "destroyed"),
    ],
)
def test_shunt_deployment_rolls_two_dice(dice, waiting, lost):
    assert {(s.waiting, s.lost) for s in reserves(*dice).finish().a[:2]} == {(waiting, lost)}


@pytest.mark.parametrize(
    ("spots", "reason"),
    [
        ([(18, 10), (22, 10)], 'within 8"'),
        ([(40, 22), (40, 25)], "wholly inside"),
        ([(30, 10), (37, 10)], "Command Distance"),
        ([(50, 10), (47, 10)], 'within 8"'),
    ],
)
def test_an_arrival_is_refused_with_its_rule(spots, reason):
    table = reserves(3, 4, scenery=[terrain("nebula", 62, 10)])
    assert reason in table.refusal("arrive", [Spot(*each) for each in spots])


def test_ships_with_nowhere_to_shunt_in_never_arrive():
    table = reserves(3, 4, scenery=[terrain("nebula", 36, 12, 36)]).finish()
    assert {each.waiting for each in table.a[:2]} == {Waiting.NEVER}


@pytest.mark.parametrize(
    ("length", "turn", "seconds", "dice", "over"),
    [
        (Length("fixed", 6), 5, 0, [], False),
        (Length("fixed", 6), 6, 0, [], True),
        (Length("variable", 6), 6, 0, [4], False),
        (Length("variable", 6), 7, 0, [4], True),
        (Length("timed", minutes=2), 9, 119, [], False),
        (Length("timed", minutes=2), 1, 120, [], True),
    ],
)
def test_the_end_phase_first_checks_for_the_end(length, turn, seconds, dice, over):
    burning = still(10, 10, state={"effects": {"raging-fire": 1}})
    table = Table([burning], length=length, dice=dice)
    table.state.turn, table.state.seconds = turn, seconds
    table.start(end_phase).finish()
    assert (bool(table.result), bool(table.events("repair"))) == (over, not over)


def test_a_player_may_place_an_arrival_for_which_the_search_found_no_room(monkeypatch):
    monkeypatch.setattr(reserve_rules, "arrange", lambda *_: [])
    table = reserves(3, 4)
    assert table.until("arrive").default is None
    table.send([(40, 10, 0), (44, 10, 0)]).finish()
    assert [each.in_play for each in table.a[:2]] == [True, True]
