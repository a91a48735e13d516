"""Who answers what, undo, and the helpers that compose a person's answers."""

import pytest

from fleetforge.systems.firestorm15.engine.core.chances import attack_chances
from fleetforge.systems.firestorm15.engine.core.decisions import IllegalAnswer
from fleetforge.systems.firestorm15.engine.decisions.answers import Course, Volley
from fleetforge.systems.firestorm15.engine.space.paths import (
    Helm,
    ahead,
    length,
    path_problem,
    turn,
)
from fleetforge.systems.firestorm15.play.autosave import SaveFile
from fleetforge.systems.firestorm15.play.course_editor import CourseEditor, swung
from fleetforge.systems.firestorm15.play.fire_plan import ALONE, FirePlan, Option, prospect
from fleetforge.systems.firestorm15.play.formation import manoeuvre
from fleetforge.systems.firestorm15.play.match import Match
from support.board import Table, ship, still, terrain
from support.combat import gun
from support.playing import advance, as_stored, example_match, match_at


def column(*scenery, **figures):
    """Three cruisers in line ahead, and two enemies in range."""
    ships = [ship(20, y, **{"guns": [gun(6)], **figures}) for y in (10, 13, 16)]
    return match_at(Table([ships], [[still(19, 30), still(22, 30)]], *scenery))


def sail(match, path):
    lead, *rest = match.decision.ships
    legs = manoeuvre(match.decision, Course(lead, path), rest).legs
    match.give(*(each.course for each in legs))
    while not match.asks_person:
        match.play_on()


def places(match):
    return [(each.x, each.y) for each in match.game.state.fleets[0]]


def test_a_squadron_follows_though_its_leader_must_move_last():
    match = column()
    sail(match, (ahead(6),))
    assert places(match) == [(20, 16), (20, 19), (20, 22)]
    assert match.decision.kind == "fire"


def test_a_follower_does_not_follow_into_a_planetoid():
    match = column(terrain("planetoid", 20, 25, 2))
    sail(match, (ahead(8),))
    assert places(match)[0] == (20, 18)
    assert not any(each.lost for each in match.game.state.fleets[0])


def test_a_preview_changes_nothing():
    match = column()
    before = places(match)
    manoeuvre(
        match.decision, Course(match.decision.ships[0], (ahead(6),)), match.decision.ships[1:]
    )
    assert places(match) == before


def test_undo_takes_back_the_whole_formation_with_its_routine_defaults():
    match = column(mn=3)
    before = places(match)
    sail(match, (ahead(6),))
    assert len(match.game.answers) > 3
    match.undo()
    assert (places(match), match.decision.kind, match.game.state.mines) == (before, "move", [])
    assert not match.can_undo


def test_a_formation_holds_though_other_questions_come_between_its_moves():
    match = column(mn=3)
    match.standing.ask_routine = True
    sail(match, (ahead(6),))
    while match.decision.kind != "fire":
        assert match.decision.kind != "move"
        match.give(None)
        advance(match, lambda _: True)
    assert places(match) == [(20, 16), (20, 19), (20, 22)]


def test_undo_stops_at_dice():
    match = column(terrain("asteroid-field", 20, 21, 2), hp=9, cr=30)
    match.give(Course(match.decision.ships[2], (ahead(8),)))
    advance(match, lambda _: True)
    assert match.decision.player == 0
    with pytest.raises(IllegalAnswer, match="until dice are rolled"):
        match.undo()


def test_a_move_that_ends_an_activation_is_undone_without_a_trace():
    """Even the last of a turn, though the Initiative has been rolled for unseen."""
    straight, wavering = (match_at(Table([ship(20, 10)], [ship(60, 40, 270)])) for _ in range(2))
    for _ in range(4):
        straight.give(straight.advice())
        wavering.give(Course(wavering.decision.ships[0], (ahead(5),)))
        assert wavering.game.events[wavering.lingers_at - 1]["kind"] == "move"
        wavering.undo()
        wavering.give(wavering.advice())
        wavering.move_on()
        assert not wavering.can_undo
    assert as_stored(wavering._body()) == as_stored(straight._body())


def test_a_move_that_ends_an_activation_with_dice_is_final():
    rocks = terrain("asteroid-field", 20, 15, 2)
    match = match_at(Table([ship(20, 10, hp=9, cr=30)], [ship(60, 40, 270)], rocks))
    match.give(Course(match.decision.ships[0], (ahead(8),)))
    advance(match, lambda each: each.player == 1)
    assert (match.lingers_at, match.can_undo) == (None, False)


def test_an_order_for_a_squadron_goes_by_the_weapons_name_and_skips_who_lacks_it():
    turret, broadside = gun(6, "turret"), gun(6)
    arsenals = ([turret, broadside], [broadside, turret], [broadside, broadside])
    ships = [ship(20 + 3 * n, 10, guns=e, mars=["energy-transfer"]) for n, e in enumerate(arsenals)]
    match = match_at(Table([ships]))
    match.give_to_squadron(0)
    advance(match, lambda _: True)
    first, second, third = match.game.state.fleets[0]
    assert [e.profile.guns[e.energy_to].name for e in (first, second)] == ["Fore Turret"] * 2
    assert (match.decision.kind, match.decision.ship) == ("energy-transfer", third.id)


def test_what_is_left_to_the_computer_stays_so_in_a_resumed_game_until_asked_for(tmp_path):
    match = column()
    match.leave_to_computer()
    match.file = SaveFile(tmp_path / "game.json")
    match.save()
    match = Match.resume(match.file.path)
    assert (match.decision.kind, match.asks_person) == ("move", False)
    match.standing.ask_more()
    assert (match.asks_person, match.standing.ask_routine) == (True, False)


def test_routine_decisions_are_asked_only_on_request():
    match = column(mn=3)
    match.give(match.advice())
    assert (match.decision.kind, match.asks_person) == ("drop-mine", False)
    match.standing.ask_routine = True
    assert match.asks_person


def test_the_computer_takes_over_all_the_setup_but_only_one_activation():
    match = advance(example_match(), lambda _: True)
    match.delegate()
    assert advance(match, lambda _: True).game.state.turn == 1
    advance(match, lambda each: each.kind == "activate").delegate()
    advance(match, lambda _: True)
    own = [e for e in match.game.events if e["kind"] == "activation" and e["side"] == 0]
    assert len(own) == 1


def test_the_course_editor_lengthens_a_path_to_fit_a_turn_and_pads_a_short_one():
    course_editor = CourseEditor(Helm(4, 8, 2), (ahead(4),))
    for _ in range(4):
        course_editor.turn(15)
    assert course_editor.path == (ahead(2), turn(45), ahead(2), turn(15))
    for _ in range(9):
        course_editor.throttle(-1)
    assert (course_editor.drawn, course_editor.path) == ((), (ahead(4),))


def test_waypoints_make_an_s_bend_that_keeps_the_turn_limit():
    course_editor = CourseEditor(Helm(4, 8, 1))
    course_editor.turn(45)
    course_editor.fix()
    course_editor.turn(-45)
    assert (swung(course_editor.path), length(course_editor.path)) == (0, 4)
    assert path_problem(course_editor.helm, course_editor.path) is None


@pytest.fixture
def plan():
    match = column()
    sail(match, (ahead(6),))
    return FirePlan(match.decision, match.decision.default)


def test_a_plan_moves_its_linked_fire_to_another_target_or_holds_it(plan):
    (volley,) = plan.volleys
    other = next(each for each in plan.options() if each != Option(volley.target, False))
    plan.toggle(other)
    assert [(each.target, len(each.weapons)) for each in plan.volleys] == [(other.target, 3)]
    assert prospect(plan.decision, plan.volleys[0]).pool.dice == 12
    plan.toggle(other)
    assert plan.volleys == []


def test_a_weapon_fires_alone_or_leads_or_splits(plan):
    first, second, third = plan.tasks
    target = plan.volleys[0].target
    plan.tasks[first].link = ALONE
    plan.make_focus(third)
    assert plan.volleys == [Volley(target, (third, second)), Volley(target, (first,))]
    lone = Volley(target, (first,))
    others = [each.target for each in plan.options() if each.target != target]
    assert prospect(plan.decision, lone).damage < prospect(plan.decision, plan.volleys[0]).damage
    assert plan.splitting(first) == ((first,), 6, [target, *others])


def test_a_split_weapon_that_is_retargeted_or_ticked_fires_whole_again(plan):
    first = next(iter(plan.tasks))
    weapons, _, (near, far) = plan.splitting(first)
    for change in (lambda: plan.retarget(first, 1), lambda: plan.toggle(Option(near, False))):
        plan.split(weapons, {near: 4, far: 2})
        assert [each.share for each in plan.volleys if first in each.weapons] == [4, 2]
        change()
        assert {each.share for each in plan.volleys} <= {None}


def test_the_odds_of_torpedoes_allow_for_the_whole_squadrons_defensive_fire():
    firer = still(20, 10, guns=[gun(8, "torpedo")])
    table = Table([firer], [[still(19, 30, pd=4), still(22, 30, pd=4)]])
    decision = advance(match_at(table), lambda each: each.kind == "fire").decision
    (volley,) = decision.default
    linked = attack_chances(decision.attack(volley), 4 + 2)
    assert prospect(decision, volley).damage == 1 - linked.none
