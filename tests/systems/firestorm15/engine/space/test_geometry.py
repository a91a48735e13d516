from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.space.arcs import Coverage, coverage, quarter, range_band
from fleetforge.systems.firestorm15.engine.space.geometry import (
    Point,
    Stand,
    distance,
    gap_to_stand,
    shifted,
    stand_at,
    stand_run_to_circle,
    stands_overlap,
)
from fleetforge.systems.firestorm15.engine.space.paths import (
    Helm,
    ahead,
    path_problem,
    pivot,
    trace,
    turn,
)
from fleetforge.systems.firestorm15.engine.space.steering import fan, steer
from fleetforge.systems.firestorm15.engine.space.terrain import (
    Sight,
    Terrain,
    TerrainKind,
    line_of_sight,
)

ORIGIN = Stand(0, 0, 0)
seeded = settings(derandomize=True, max_examples=150, deadline=None)
inches = st.floats(-20, 20)
headings = st.floats(0, 359)


def test_a_full_starboard_turn_moves_the_peg_one_inch():
    assert trace(ORIGIN, [turn(45)])[-1][:3] == pytest.approx((0.383, 0.924, 45), abs=1e-3)


def test_e8_turn_limit_0_allows_consecutive_turns_and_1_needs_an_inch_before_each():
    assert path_problem(Helm(0, 9, 0), [turn(45), turn(45)]) is None
    assert path_problem(Helm(0, 9, 1), [ahead(1), turn(45), ahead(1), turn(45)]) is None
    assert "Turn Limit" in path_problem(Helm(0, 9, 1), [turn(45)])
    assert "Turn Limit" in path_problem(Helm(0, 9, 1), [ahead(2), turn(45), turn(45)])


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ([ahead(2.9)], "Minimum Movement"),
        ([ahead(5.5), turn(1)], "only 6"),
        ([ahead(3), turn(46)], "at most 45"),
        ([ahead(5), ahead(-1)], "forwards"),
        ([ahead(float("nan"))], "forwards"),
        ([ahead(3), turn(float("nan"))], "at most 45"),
        ([pivot(10), ahead(3)], "Manoeuverable"),
    ],
)
def test_a_path_is_refused_with_its_rule(path, reason):
    assert reason in path_problem(Helm(3, 6, 1), path)


@pytest.mark.parametrize(("gap", "band"), [(0, 1), (8, 1), (8.01, 2), (16, 2), (32, 4), (32.1, 5)])
def test_range_bands_include_their_far_edge(gap, band):
    assert range_band(gap) == band


@pytest.mark.parametrize(
    ("arc", "at", "fixed", "expected"),
    [
        (Arc.FORE, (4, 5), 0, Coverage.OPEN),
        (Arc.FORE, (5, 5), 0, Coverage.LIMITED),
        (Arc.STARBOARD, (5, 5), 0, Coverage.LIMITED),
        (Arc.FORE, (6, 5), 0, Coverage.CLOSED),
        (Arc.PORT, (-6, 5), 0, Coverage.OPEN),
        (Arc.PORT_STARBOARD, (-6, 5), 0, Coverage.OPEN),
        (Arc.AFT, (0, -5), 0, Coverage.OPEN),
        (Arc.FORE, (0.6, 20), 1.5, Coverage.OPEN),
        (Arc.FORE, (0.75, 20), 1.5, Coverage.LIMITED),
        (Arc.FORE, (0.9, 20), 1.5, Coverage.CLOSED),
        (Arc.FORE, (0, -20), 1.5, Coverage.CLOSED),
        (Arc.STARBOARD, (20, 1.4), 1.5, Coverage.OPEN),
        (Arc.ALL, (-3, -3), 0, Coverage.OPEN),
    ],
)
def test_arcs_judge_the_whole_peg(arc, at, fixed, expected):
    assert coverage(arc, *at, fixed) is expected


def test_a_peg_on_the_line_is_entirely_in_no_arc():
    assert [quarter(0, 5), quarter(-5, 1), quarter(5, 5)] == [Arc.FORE, Arc.PORT, None]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([("planetoid", 0, 10, 4)], Sight(blocked=True)),
        ([("planetoid", 4, 10, 4)], Sight()),
        ([("planetoid", 0, 40, 4)], Sight()),
        ([("asteroid-field", 0, 10, 4)], Sight(partial=True)),
        ([("asteroid-field", 0, 10, 4.5)], Sight(blocked=True)),
        ([("asteroid-field", 0, 0, 6)], Sight(partial=True)),
        ([("asteroid-field", 0, 0, 5), ("asteroid-field", 0, 30, 5)], Sight(blocked=True)),
        ([("nebula", 0, 10, 4)], Sight(impeded=True)),
        ([("distortion-field", 0, 0, 4)], Sight(impeded=True)),
        ([("gravity-well", 0, 10, 0.5)], Sight()),
    ],
)
def test_terrain_and_line_of_sight(pieces, expected):
    terrain = [Terrain(TerrainKind(kind), *rest) for kind, *rest in pieces]
    assert line_of_sight(terrain, ORIGIN, Point(0, 30)) == expected


def test_stands_may_touch_but_a_turned_corner_overlaps():
    assert not stands_overlap(ORIGIN, Stand(1.5, 0, 0))
    assert stands_overlap(ORIGIN, Stand(1.5, 0, 45))
    assert stands_overlap(ORIGIN, Stand(0, 2.2, 0, 1.5))
    assert not stands_overlap(ORIGIN, Stand(0, 2.2, 90, 1.5))


@seeded
@given(inches, inches, headings, headings, st.booleans())
def test_a_sliding_stand_stops_where_it_first_touches(x, y, heading, direction, forwards):
    stand, centre = Stand(0, 0, heading, 1.5), Point(x, y)
    direction = heading if forwards else direction
    run = stand_run_to_circle(stand, direction, centre, 4)

    def gap(moved):
        return gap_to_stand(stand_at(stand, shifted(stand, direction, moved)), centre)

    assert all(gap(moved) > 4 - 1e-5 for moved in range(40) if moved < run)
    assert run == inf or gap(run) < 4 + 1e-5


@seeded
@given(inches, inches, headings, st.integers(0, 14), st.integers(0, 3))
def test_steering_always_gives_a_legal_path(x, y, heading, move, turn_limit):
    helm = Helm(move // 2, move, turn_limit)
    assert path_problem(helm, steer(Stand(0, 0, heading), helm, Point(x, y))) is None


def test_steering_arrives_at_a_point_within_reach():
    path = steer(ORIGIN, Helm(4, 9, 1), Point(4, 6))
    assert distance(trace(ORIGIN, path)[-1], Point(4, 6)) < 0.2


def test_the_fan_holds_only_legal_paths():
    helm = Helm(4, 9, 1)
    assert {path_problem(helm, path) for path in fan(helm)} == {None}
