import pytest

from fleetforge.systems.firestorm15.engine.decisions.answers import (
    POINT_DEFENCE,
    Route,
    Spot,
    Volley,
)
from fleetforge.systems.firestorm15.engine.rules.turn import ready_units
from fleetforge.systems.firestorm15.engine.space.geometry import Point
from fleetforge.systems.firestorm15.engine.space.paths import ahead
from support.board import Table, course, place_of, ship, still, terrain


def to(x, y):
    return Route((Point(x, y),))


def sortie(kind, wings, enemies=None, *scenery, dice=(), at=(10, 10), **carrier):
    table = Table([still(20, 10, flights=[(kind, wings)], **carrier)], enemies, *scenery, dice=dice)
    return table, table.airborne(0, *at)


def test_a_route_is_limited_by_its_whole_length():
    table, bombers = sortie("bomber", 3)
    table.activate(bombers)
    assert "only 12" in table.refusal("fly", Route((Point(10, 17), Point(10, 11))))
    table.send(Route((Point(10, 16), Point(4, 16)))).finish()
    assert place_of(bombers) == (4, 16)


def test_e16_bombers_face_each_ships_point_defence_and_then_no_defensive_fire():
    table, bombers = sortie("bomber", 5, [[still(13, 16), still(10, 22)]], dice=[6, 1, 1])
    table.activate(bombers).finish(fly=to(10, 20.75), resume_flight=to(10, 20.75))
    assert table.rolls("flak") == [(3, 5), (3, 5)]
    assert (table.rolls("attack"), table.rolls("defensive-fire")) == ([(12, 4)], [])
    assert not bombers.armed


def test_the_defender_may_hold_fire_until_the_flight_is_about_to_leave_range():
    table, bombers = sortie("bomber", 5, [still(10, 16)], at=(10, 9))
    table.activate(bombers).answer("fly", to(10, 21))
    assert (table.pending.player, place_of(bombers)) == (1, (10, 11.5))
    table.answer("point-defence", [])
    assert (table.pending.kind, place_of(bombers)) == ("point-defence", (10, 20.5))


@pytest.mark.parametrize(
    ("mars", "scenery", "shots"),
    [
        (["bigger-batteries"], [], 1),
        ([], [], 0),
        (["bigger-batteries"], [terrain("nebula", 14, 14, 1)], 0),
    ],
)
def test_bigger_batteries_reach_a_flight_at_eight_inches_with_clear_sight(mars, scenery, shots):
    table, bombers = sortie("bomber", 5, [still(18, 14, mars=mars)], *scenery, at=(10, 14))
    assert len(table.activate(bombers).finish().rolls("flak")) == shots


def test_a_driven_off_flight_flees_five_inches_and_moves_no_more():
    table, bombers = sortie("bomber", 2, [still(10, 20)], dice=[5, 5, 1])
    table.activate(bombers).finish(fly=to(10, 18.75))
    assert (place_of(bombers), table.rolls("attack")) == ((10, 10.5), [])
    assert "resume-flight" not in table.asked


def test_a_fleeing_flight_stops_short_of_contact():
    table, bombers = sortie(
        "bomber", 2, [still(10, 20), still(10, 10, pd=0)], dice=[5, 5], at=(10, 16)
    )
    assert place_of(table.activate(bombers).finish().state.flights[0]) == (10, 11.5)


def test_e12_a_cruiser_pauses_to_link_point_defence_and_only_it_moves_on():
    cruisers = [ship(x, 10) for x in (8, 10, 12)]
    table = Table([cruisers], [still(60, 40, flights=[("assaulter", 4)])])
    assaulters = table.airborne(0, 10, 18)
    table.activate()
    for cruiser in table.a[:2]:
        table.answer("move", course(cruiser, ahead(5)))
    table.answer("move", course(table.a[2], ahead(5), declare="pause"))
    linked = Volley(assaulters.id, tuple((each.id, POINT_DEFENCE) for each in table.a))
    table.answer("point-defence", [linked])
    assert table.until("move").ships == [table.a[2].id]
    table.send(course(table.a[2], ahead(3))).finish()
    assert (table.rolls("flak"), table.a[2].y) == ([(5, 5)], 18)


def patrol(kind="interceptor", dice=(), **state):
    table, bombers = sortie("bomber", 4, [still(60, 40, flights=[(kind, 3), (kind, 3)])], dice=dice)
    hunter, _ = table.airborne(1, 10, 19), table.airborne(2, 13, 21)
    for key, value in state.items():
        setattr(hunter, key, value)
    return table.activate(bombers).answer("fly", to(10, 16)), bombers, hunter


def test_one_flight_intercepts_both_fire_at_once_and_the_move_goes_on():
    table, bombers, hunter = patrol(dice=[6, 1, 1, 1, 1, 1, 6, 6, 1, 1])
    assert (table.pending.player, place_of(bombers)) == (1, (10, 14))
    table.answer("intercept", hunter.id).answer("dogfight-fire", True)
    assert (place_of(hunter), table.rolls("flak")) == ((10, 15), [(6, 3), (4, 4)])
    table.answer("resume-flight", to(14, 18)).finish()
    assert (bombers.wings, hunter.wings, table.asked.count("intercept")) == (3, 1, 1)


def test_a_flight_that_fired_when_intercepted_has_no_second_dogfight():
    table, *_ = patrol()
    assert len(table.finish(resume_flight=Route()).rolls("flak")) == 2


@pytest.mark.parametrize(
    ("kind", "state"),
    [("bomber", {}), ("fighter", {"intercepted": True}), ("fighter", {"driven_off": True})],
)
def test_who_cannot_intercept(kind, state):
    assert "intercept" not in patrol(kind, **state)[0].finish().asked


def test_flights_in_contact_after_moving_dogfight():
    table, fighters = sortie("fighter", 3, [still(60, 40, flights=[("bomber", 4)])])
    table.airborne(1, 10, 20)
    assert table.activate(fighters).finish(fly=to(10, 19)).rolls("flak") == [(3, 3), (4, 4)]


def test_assaulters_board_in_contact_with_no_anti_boarding_fire_and_are_spent():
    table, assaulters = sortie("assaulter", 4, [still(10, 20)])
    table.activate(assaulters).finish(fly=to(10, 18.75))
    assert (table.rolls("boarders"), table.rolls("anti-boarding")) == ([(4, 4)], [])
    assert assaulters.lost == "committed"


def test_an_unarmed_flight_must_land_to_rearm_and_cannot_launch_that_turn():
    table, bombers = sortie("bomber", 3, [still(10, 11.25, pd=0)])
    bombers.armed = False
    assert table.activate(bombers).finish().rolls("attack") == []
    table.next_turn().activate(bombers).finish(fly=Route(land=table.a[0].id))
    assert (bombers.carrier, bombers.armed) == (table.a[0].id, True)
    assert "launch" not in table.activate().finish().asked


def test_wings_beyond_a_carriers_room_are_destroyed_on_landing():
    table = Table([still(60, 10, flights=[("fighter", 5)]), still(20, 10, wings=2)])
    fighters = table.airborne(0, 10, 10)
    assert (
        table.activate(fighters).finish(fly=Route(land=table.a[1].id)).state.flights[0].wings == 2
    )


@pytest.mark.parametrize(
    ("at", "mars", "reason"), [((7, 10), [], "only 12"), ((10, 10), ["split-berth"], "Split Berth")]
)
def test_a_landing_is_refused_with_its_rule(at, mars, reason):
    table, bombers = sortie("bomber", 3, at=at, mars=mars)
    assert reason in table.activate(bombers).refusal("fly", Route(land=table.a[0].id))


@pytest.mark.parametrize(("mars", "ready"), [([], False), (["quick-launch"], True)])
def test_a_carrier_launches_one_flight_which_waits_unless_it_has_quick_launch(mars, ready):
    table = Table([still(20, 10, flights=[("bomber", 3), ("fighter", 3)], mars=mars)]).activate()
    assert 'within 4"' in table.refusal("launch-spot", [Spot(20, 14.6)])
    bombers, fighters = table.send([Spot(20, 14.5)]).finish().state.flights
    assert (bombers.in_play, fighters.in_play) == (True, False)
    assert (bombers.id in ready_units(table.state, 0)) is ready
    if ready:
        assert "same turn" in table.activate(bombers).refusal("fly", Route(land=table.a[0].id))


def test_systems_offline_stops_a_launch():
    carrier = still(20, 10, flights=[("bomber", 3)], state={"effects": {"systems-offline": 1}})
    assert "launch" not in Table([carrier]).activate().finish().asked


@pytest.mark.parametrize(("mars", "flights"), [(["split-berth"], [6]), ([], [2, 2, 2])])
def test_split_berth_launches_the_squadrons_wings_as_one_flight(mars, flights):
    table = Table([[still(x, 10, flights=[("bomber", 2)], mars=mars) for x in (10, 15, 20)]])
    assert [each.wings for each in table.activate().finish().state.flights_of(0)] == flights


@pytest.mark.parametrize(("y", "dice", "wings"), [(16, [], 4), (17, [2], 4), (17, [1, 4], 2)])
def test_asteroids_cost_a_fast_flight_d3_wings_on_a_one(y, dice, wings):
    table, bombers = sortie("bomber", 4, None, terrain("asteroid-field", 10, 17), dice=dice)
    table.activate(bombers).finish(fly=to(10, y))
    assert (bombers.wings, len(table.events("test")), bombers.y) == (wings, len(dice[:1]), y)


def test_a_flight_is_lost_to_a_planetoid_or_the_edge():
    table, bombers = sortie("bomber", 4, None, terrain("planetoid", 10, 16, 2))
    assert table.activate(bombers).finish(fly=to(10, 21)).state.flights[0].lost == "destroyed"
    table, bombers = sortie("bomber", 4)
    assert table.activate(bombers).finish(fly=to(0.4, 10)).state.flights[0].lost == "left-the-board"


def test_a_flight_that_holds_fire_is_still_attacked_by_the_one_in_contact():
    table, bombers = sortie("bomber", 3, [still(60, 40, flights=[("fighter", 4)])])
    fighters = table.airborne(1, 10, 20)
    fighters.intercepted = True
    table.activate(bombers).answer("fly", to(10, 19)).answer("dogfight", None)
    assert table.until("dogfight-fire").player == fighters.side
    assert table.send(True).answer("dogfight-fire", False).finish().rolls("flak") == [(4, 3)]
