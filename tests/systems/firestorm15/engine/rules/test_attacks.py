import pytest

from fleetforge.systems.firestorm15.engine.decisions.answers import POINT_DEFENCE, Volley
from fleetforge.systems.firestorm15.engine.queries.targeting import aims_of
from fleetforge.systems.firestorm15.engine.space.paths import ahead
from support.board import Table, place_of, ship, still, terrain
from support.combat import gun


def volley(target, *weapons, share=None):
    pairs = [each if isinstance(each, tuple) else (each, 0) for each in weapons]
    return Volley(target.id, tuple((ship.id, index) for ship, index in pairs), share)


@pytest.mark.parametrize(
    ("target", "scenery", "rolls"),
    [
        ((10, 18), [], [(8, 4)]),
        ((10, 18.1), [], [(10, 4)]),
        ((10, 42), [], [(2, 4)]),
        ((10, 42.1), [], []),
        ((20, 20), [], [(5, 4)]),
        ((21, 20), [], []),
        ((10, 26), [terrain("nebula", 10, 18)], [(10, 5)]),
        ((10, 26), [terrain("asteroid-field", 10, 18)], [(5, 4)]),
        ((20, 20), [terrain("asteroid-field", 15, 15)], [(5, 4)]),
        ((10, 26), [terrain("planetoid", 10, 18)], []),
    ],
)
def test_range_arc_and_sight_decide_the_dice(target, scenery, rolls):
    table = Table([still(10, 10, guns=[gun([8, 10, 6, 2])])], [still(*target)], *scenery)
    assert table.activate().finish().rolls("attack") == rolls


def test_only_one_broadside_fires_at_a_peg_on_the_line_between_two():
    table = Table([still(10, 10, guns=[gun(), gun(arc="starboard")])], [still(20, 20)]).activate()
    both = [volley(table.b[0], (table.a[0], index)) for index in (0, 1)]
    assert "only one of them" in table.refusal("fire", both)
    assert table.finish().rolls("attack") == [(2, 4)]


def test_a_weapon_that_does_not_bear_is_refused_by_name():
    table = Table([still(10, 10, guns=[gun(), gun(arc="aft")])], [still(10, 20)]).activate()
    assert "Aft Broadside cannot fire" in table.refusal(
        "fire", [volley(table.b[0], (table.a[0], 1))]
    )


def test_e13_a_gun_rack_splits_between_port_and_starboard():
    rack = still(30, 10, guns=[gun(9, "gun-rack", "port-starboard")])
    table = Table([rack], [still(20, 10), still(40, 10)]).activate()
    split = [volley(each, table.a[0], share=n) for each, n in zip(table.b, (6, 3), strict=True)]
    assert table.answer("fire", split).finish().rolls("attack") == [(6, 4), (3, 4)]


def test_a_weapon_whose_target_is_destroyed_takes_no_other():
    pair = [still(x, 10, guns=[gun(dice)]) for x, dice in ((10, 4), (12, 5))]
    table = Table([pair], [still(10, 20, hp=1), still(14, 20)], dice=[4] * 5).activate()
    table.answer("fire", [volley(table.b[0], each) for each in table.a])
    table.send(table.until("next-attack").options[1]).finish()
    assert (table.b[0].lost, table.rolls("attack")) == ("destroyed", [(5, 4)])


def test_the_game_ends_the_moment_that_the_points_are_scored():
    table = Table([still(10, 10, guns=[gun()])], [still(10, 20, hp=1), still(30, 20)], mfv=85)
    table.dice.left = [4] * 4
    assert table.activate().finish(fire=[volley(table.b[0], table.a[0])]).result == (
        0,
        "major-triumph",
        (60, 0),
    )


def critical(*faces, target=(10, 20), others=(), scenery=(), guns=1):
    firer = still(10, 10, guns=[gun(6, "turret", "all")] * guns)
    table = Table([firer], [still(*target), *others], *scenery, dice=[4] * 6 + list(faces))
    volleys = [volley(table.b[0], (table.a[0], index)) for index in range(guns)]
    return table.activate().finish(fire=volleys)


def test_a_magazine_explosion_strikes_within_four_inches_unless_sight_is_blocked():
    others = [still(14, 20), still(6, 20), still(10, 24.1)]
    table = critical(1, 1, others=others, scenery=[terrain("planetoid", 8, 20, 1)])
    assert table.rolls("magazine") == [(16, 4)]
    assert [each["piece"] for each in table.events("damage")] == [each.id for each in table.b[:2]]


def test_a_rupture_throws_a_ship_out_of_a_later_attacks_range():
    table = critical(6, 6, 3, 3, 3, target=(10, 40, 90), guns=2)
    assert (place_of(table.b[0]), table.b[0].heading) == ((10, 46), 90)
    assert len(table.rolls("attack")) == 1


def test_a_rupture_destroys_off_the_board_and_collides_in_asteroids():
    assert critical(6, 6, 3, 6, 6, target=(10, 20)).b[0].lost == "destroyed"
    table = critical(6, 6, 4, 4, 4, scenery=[terrain("asteroid-field", 18, 20)])
    assert (table.rolls("collision"), table.events("test")) == ([(4, 4)], [])


def test_defensive_fire_comes_from_mates_in_command_distance_and_flights_within_four():
    line = [still(x, 20, pd=4, flights=[("fighter", 1)]) for x in (10, 16, 22)]
    table = Table([still(10, 10, guns=[gun(kind="torpedo")])], [line], dice=[4] * 4)
    table.airborne(0, 10, 24.5), table.airborne(1, 5, 20)
    table.activate().finish(fire=[volley(table.b[0], table.a[0])])
    assert table.rolls("defensive-fire") == [(4 + 2 + 1, 4)]


@pytest.mark.parametrize(("mars", "struck"), [(["scatter-cannon"], 2), ([], 1)])
def test_a_scatter_cannon_hits_every_enemy_in_its_arc_and_first_band(mars, struck):
    enemies = [still(10, 15), still(12, 16), still(10, 19), still(16, 10)]
    table = Table([still(10, 10, guns=[gun(mars=mars)]), still(8, 15)], enemies, dice=[4] * 4)
    table.activate().finish(fire=[volley(table.b[0], table.a[0])])
    assert [each.hp for each in (*table.b, table.a[1])] == [7] * struck + [8] * (5 - struck)


@pytest.mark.parametrize(
    ("projector", "mars", "shields"),
    [
        ((13, 30), ["shield-projector"], [(3, 4)]),
        ((13, 20), ["shield-projector"], [(3, 4)]),
        ((15, 20), ["shield-projector"], [(1, 4)]),
        ((13, 11), ["shield-projector"], [(1, 4)]),
        ((13, 30), [], [(1, 4)]),
    ],
)
def test_a_shield_projector_covers_fire_into_or_through_its_sphere(projector, mars, shields):
    enemies = [still(10, 30, shield=1), still(*projector, shield=3, mars=mars)]
    table = Table([still(10, 10, guns=[gun()])], enemies, dice=[4])
    assert (
        table.activate().finish(fire=[volley(table.b[0], table.a[0])]).rolls("shields") == shields
    )


@pytest.mark.parametrize(
    ("y", "mars", "need"),
    [(22, ["target-resolution"], 3), (22.1, ["target-resolution"], 4), (22, [], 4)],
)
def test_target_resolution_helps_the_parent_near_the_escort(y, mars, need):
    flagship = still(10, 10, designation="battleship", guns=[gun()])
    table = Table([[flagship, still(10, 14, designation="escort", mars=mars)]], [still(10, y)])
    assert table.activate().finish().rolls("attack") == [(4, need)]


def test_a_hidden_killer_with_engines_cut_is_no_target_at_long_range():
    killers = [still(10, y, mars=["hidden-killer"], state={"cut_engines": True}) for y in (26, 28)]
    table = Table([still(10, 10, guns=[gun()])], killers)
    assert [aim.target for aim in aims_of(table.state, table.a[0])] == [table.b[0].id]


@pytest.mark.parametrize(("heading", "cr"), [(180, 7), (135, 6), (90, 6)])
def test_reinforced_fore_needs_the_firer_wholly_in_the_targets_fore_arc(heading, cr):
    table = Table([still(10, 10, guns=[gun()])], [still(10, 20, heading, mars=["reinforced-fore"])])
    assert table.activate().finish().events("damage")[0]["cr"] == cr


@pytest.mark.parametrize(("y", "mars", "jammed"), [(14, 1, True), (14.1, 1, False), (14, 0, False)])
def test_counter_measures_put_a_near_squadron_out_of_command(y, mars, jammed):
    table = Table(
        [still(10, 10, mars=["counter-measures"] * mars)], [[still(10, y), still(10, 19)]]
    )
    assert [each.commanded for each in table.activate().finish().b] == [not jammed] * 2


def test_a_disruptor_needs_clear_sight_and_measures_from_the_furthest_ship():
    crew = [still(10, y, mars=["disruptor"]) for y in (10, 14)]
    enemies = [still(10, 20), still(30, 12)]
    table = Table([crew], enemies, terrain("nebula", 20, 12), dice=[4, 2]).activate()
    assert table.until("disruptor").options == [table.b[0].id, None]
    assert table.finish().events("disruptor")[0]["need"] == 4
    assert table.b[0].effects == {"engine-failure": 1}


@pytest.mark.parametrize(("mars", "rolls"), [(["point-defence-barrage"], [(3, 4)]), ([], [])])
def test_a_point_defence_barrage_attacks_only_small_ships(mars, rolls):
    table = Table([still(10, 10, mars=mars)], [still(13, 10), still(10, 14, designation="frigate")])
    assert table.activate().finish().rolls("attack") == rolls
    assert {each["piece"] for each in table.events("attack")} <= {table.b[1].id}


def test_combined_point_defence_splits_but_linked_does_not():
    carrier = still(60, 40, flights=[("bomber", 3), ("bomber", 3)])
    for mate, problem in (("escort", None), ("battleship", "not a Linked one")):
        table = Table(
            [[still(10, 10, designation="battleship"), still(12, 10, designation=mate)]], [carrier]
        )
        flights = table.airborne(0, 11, 13), table.airborne(1, 11, 7)
        weapons = [(each, POINT_DEFENCE) for each in table.a]
        split = [volley(f, *weapons, share=n) for f, n in zip(flights, (4, 2), strict=True)]
        table.activate()
        if problem:
            assert problem in table.refusal("point-defence", split)
        else:
            assert table.answer("point-defence", split).finish().rolls("flak") == [(4, 5), (2, 5)]


@pytest.mark.parametrize(
    ("y", "mars", "boards"), [(14, [], True), (14.1, [], False), (18, ["launch-tubes"], True)]
)
def test_boarding_reaches_four_inches_or_eight_with_launch_tubes(y, mars, boards):
    table = Table([still(10, 10, ap=9, mars=mars)], [still(10, y)]).activate().finish()
    assert bool(table.events("assault")) is boards


def test_a_ship_cannot_board_what_it_fired_at():
    table = Table([still(10, 10, ap=9, guns=[gun()])], [still(10, 14), still(14, 10)]).activate()
    assert table.until("board").options == [[table.b[1].id, None]]


@pytest.mark.parametrize(("mars", "dice"), [(["bigger-batteries"], 7), ([], 3)])
def test_bigger_batteries_guard_a_friend_from_eight_inches(mars, dice):
    table = Table([ship(10, 6, ap=9)], [still(10, 14), still(10, 22, pd=7, mars=mars)])
    assert table.move(ahead(4)).rolls("anti-boarding") == [(dice, 5)]


@pytest.mark.parametrize(("order", "margin"), [(6, "crushing-triumph"), (1, None)])
def test_taking_the_admirals_vessel_meets_order_6_at_once(order, margin):
    flagship = still(10, 14, designation="battleship", admiral=True, cp=0, ap=0, pd=0)
    table = Table([still(10, 10)], [flagship, still(60, 40)])
    table.battle.secrets[0].order, table.battle.secrets[1].order = order, 1
    assert table.activate().finish().b[0].lost == "boarded"
    assert (table.result and table.result.margin) == margin


def test_a_projector_that_is_knocked_out_does_not_cover_a_later_attack():
    firer = still(10, 10, guns=[gun(6, "turret", "all")] * 2)
    projector = still(10, 20, shield=2, mars=["shield-projector"])
    table = Table([firer], [projector], dice=[*[4] * 6, 1, 1, 2, 3, 4]).activate()
    table.finish(fire=[volley(table.b[0], (table.a[0], index)) for index in (0, 1)])
    assert (len(table.rolls("attack")), table.rolls("shields")) == (2, [(2, 4)])


@pytest.mark.parametrize(("mars", "may_board"), [(["scatter-cannon"], False), ([], True)])
def test_a_scatter_cannons_other_victim_cannot_be_boarded(mars, may_board):
    table = Table([still(10, 10, ap=9, guns=[gun(mars=mars)])], [still(10, 16), still(11, 13)])
    table.activate().finish(fire=[volley(table.b[0], table.a[0])])
    assert ("board" in table.asked) is may_board


@pytest.mark.parametrize(("mars", "may_board"), [(["no-ap-value"], False), ([], True)])
def test_only_a_model_with_an_ap_value_can_be_boarded(mars, may_board):
    table = Table([still(10, 10, ap=9)], [still(10, 13, ap=0, mars=mars)]).activate().finish()
    assert ("board" in table.asked) is may_board
