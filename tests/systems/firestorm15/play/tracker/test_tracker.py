import pytest

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.play.tracker.asking import ROLL
from fleetforge.systems.firestorm15.play.tracker.checklist import checklist
from fleetforge.systems.firestorm15.play.tracker.fighting import Board, Mine
from fleetforge.systems.firestorm15.play.tracker.finished import finished_game
from fleetforge.systems.firestorm15.play.tracker.slip import result_slip
from fleetforge.systems.firestorm15.play.tracker.turns import (
    Arrive,
    EndPhase,
    RollInitiative,
    RollOrders,
)
from fleetforge.systems.firestorm15.play.tracker.upkeep import (
    Command,
    Ferry,
    Mark,
    RollFor,
    SetByHand,
)
from support.combat import card
from support.tracker import enter, fire, made_up, named, tracked


def by_hand(tracker, subject, *entries, **values):
    enter(tracker, SetByHand(values={str(getattr(subject, "id", subject)): values}), *entries)


def duel(**target):
    tracker = made_up([[card()]], [[card(**target), card()]])
    return tracker, *tracker.tally.ships


def test_torpedoes_go_through_defensive_fire_and_then_shields():
    tracker, firer, target, mate = duel(shield=2)
    asked = enter(tracker, fire(target, firer, gun=1, defenders=[target.id, mate.id]), 7, 2, 1)
    assert [text.split(" for ")[0] for text in asked[1:]] == ["Defensive Fire", "Shields"]
    assert ("4 dice" in asked[1], target.hp, firer.activated) == (True, 7, True)


def test_a_magazine_asks_what_is_near_and_hits_it():
    tracker, firer, target, mate = duel()
    asked = enter(tracker, fire(target, firer), 6, 2, [True, False], 4)
    assert "16 dice" in asked[-1]
    assert (firer.hp, target.lost, mate.hp) == (8, "destroyed", 7)


@pytest.mark.parametrize(
    ("entries", "hp", "lost"),
    [(["clear"], 6, None), (["asteroids", 2, 4], 5, None), (["destroyed"], 6, "destroyed")],
)
def test_a_rupture_asks_where_the_ship_lands(entries, hp, lost):
    tracker, firer, target, _ = duel()
    enter(tracker, fire(target, firer), 6, 12, 3, 7, *entries)
    assert (target.hp, target.lost) == (hp, lost)


def test_a_shared_roll_is_asked_again_for_a_victim_with_another_number():
    tracker = made_up([[card()]], [[card(), card("large-mass")]])
    _, plain, massive = tracker.tally.ships
    asked = enter(tracker, Mine(dice=4, victims=[plain.id, massive.id]), 2, 4)
    assert ("at 3+" in asked[1], plain.hp, massive.hp) == (True, 8, 7)


@pytest.mark.parametrize("entry", [-1, 10_000, True, "7", None, 2.0])
def test_an_impossible_entry_is_refused_and_changes_nothing(entry):
    tracker, firer, target, _ = duel()
    tracker.begin(fire(target, firer))
    prompt = tracker.prompt
    with pytest.raises(InputError, match="from 0 to"):
        tracker.enter(entry)
    assert (tracker.prompt, tracker.pending.entries) == (prompt, ())


def test_an_illegal_action_is_refused_with_its_rule():
    tracker, firer, target, _ = duel()
    by_hand(tracker, firer, **{"effects.secondary-systems-offline": 1})
    before = tracker.values.snapshot()
    with pytest.raises(InputError, match="cannot fire torpedoes"):
        tracker.begin(fire(target, firer, gun=1))
    assert (tracker.values.snapshot(), tracker.pending, len(tracker.done)) == (before, None, 1)


def test_undo_takes_back_entries_and_then_actions_and_redo_returns_them():
    tracker, firer, target, _ = duel()
    enter(tracker, fire(target, firer), 6, 8)
    after = tracker.values.snapshot()
    tracker.begin(fire(target, firer))
    tracker.enter(6)
    tracker.undo()
    assert "How many hits" in tracker.prompt.text
    tracker.undo()
    assert tracker.values.snapshot() == after
    tracker.undo()
    assert (tracker.values.snapshot(), tracker.lines) == (tracker.fresh, [])
    tracker.redo()
    assert tracker.values.snapshot() == after


def test_undo_does_not_buy_a_reroll():
    tracker, firer, target, _ = duel(dr=50, cr=60)
    enter(tracker, fire(target, firer), ROLL)
    first = tracker.undo().lines
    enter(tracker, fire(target, firer), ROLL)
    enter(tracker, fire(target, firer), ROLL)
    assert tracker.done[0].lines == first != tracker.done[1].lines


def test_by_hand_a_ship_is_lost_with_its_wings_and_can_come_back():
    tracker = tracked()
    carrier, bombers = named(tracker, "Zenith"), tracker.tally.flights[0]
    by_hand(tracker, carrier, hp=0)
    assert (carrier.lost, bombers.lost) == ("destroyed", "destroyed")
    assert tracker.tally.result.victory_points == (0, carrier.profile.cost)
    by_hand(tracker, carrier, lost=None)
    assert (carrier.hp, carrier.in_play) == (1, True)


@pytest.mark.parametrize("values", [{"hp": 99}, {"hp": True}, {"profile": 1}, {"lost": "eaten"}])
def test_a_value_that_cannot_be_is_refused(values):
    tracker = tracked()
    with pytest.raises(InputError):
        by_hand(tracker, tracker.tally.ships[0], **values)
    assert tracker.values.snapshot() == tracker.fresh


def test_escorts_lose_their_parent_and_join_another():
    tracker = tracked()
    escort, carrier = named(tracker, "Guardian 1"), named(tracker, "Zenith")
    by_hand(tracker, named(tracker, "Razorthorn"), lost="shunted-out")
    assert escort.parent is None
    by_hand(tracker, escort, parent=carrier.id)
    assert tracker.tally.unit(carrier) == [escort, carrier]


def test_landing_rearms_a_flight_that_cannot_then_launch():
    tracker = tracked()
    bombers, carrier = tracker.tally.flights[0], named(tracker, "Zenith")
    enter(tracker, Ferry(flight=bombers.id))
    by_hand(tracker, bombers, armed=False)
    enter(tracker, Ferry(flight=bombers.id, carrier=carrier.id))
    assert (bombers.armed, bombers.carrier) == (True, carrier.id)
    with pytest.raises(InputError, match="cannot launch"):
        tracker.begin(Ferry(flight=bombers.id))


def test_the_command_segment_and_terrain_tests():
    tracker = made_up([[card(cloak=True)]], [[card()]])
    ship = tracker.tally.ships[0]
    enter(tracker, Command(ship=ship.id), True)
    enter(tracker, RollFor(piece=ship.id, what="manoeuvre"), 3, 1, 4)
    enter(tracker, RollFor(piece=ship.id, what="gravity"), 2, 5)
    assert (ship.cloaked, ship.hp) == (True, 7)
    assert '5" towards the well' in tracker.lines[-1]


def test_the_end_phase_is_a_checklist_in_the_books_order():
    tracker = made_up([[card(mn=3)], [card()]], [[card()]])
    burning, held, _ = tracker.tally.ships
    by_hand(tracker, burning, **{"effects.raging-fire": 1, "activated": True, "boosts.dr": 1})
    by_hand(tracker, "game", game_cards=True)
    enter(tracker, Mark(piece=held.id, what="reserve"))
    script = [("Check", []), ("Reserves", [5]), ("Pull", []), ("Repair", [6]), ("Discard", [])]
    for word, entries in [*script, ("Clear", [])]:
        due = next(item for item in checklist(tracker.tally) if not item.done)
        assert due.label.startswith(word)
        enter(tracker, due.action, *entries)
    assert (tracker.tally.progress.turn, burning.activated, burning.boosts) == (2, False, {})
    assert (burning.effects, held.reserve) == ({"raging-fire": 2}, True)
    assert not any(item.done for item in checklist(tracker.tally))


@pytest.mark.parametrize(
    ("total", "in_play", "points", "offered"),
    [(7, True, 0, False), (4, False, 0, True), (2, False, 0, False), (12, False, 60, False)],
)
def test_reserves(total, in_play, points, offered):
    tracker, held, *_ = duel()
    enter(tracker, Mark(piece=held.id, what="reserve"))
    enter(tracker, Arrive(ship=held.id), total)
    assert (held.in_play, tracker.tally.result.victory_points[1]) == (in_play, points)
    assert any("Reserves" in item.label for item in checklist(tracker.tally)) is offered


@pytest.mark.parametrize(
    ("game", "out_of_time", "entries", "over"),
    [
        ({"turn": 5}, False, [], False),
        ({"turn": 6}, False, [], True),
        ({"turn": 6, "length": "variable"}, False, [4], False),
        ({"turn": 7, "length": "variable"}, False, [4], True),
        ({"turn": 9, "length": "timed"}, False, [], False),
        ({"length": "timed"}, True, [], True),
    ],
)
def test_the_end_of_the_game(game, out_of_time, entries, over):
    tracker = tracked()
    by_hand(tracker, "game", **game)
    enter(tracker, EndPhase(what="end-check", out_of_time=out_of_time), *entries)
    assert tracker.tally.progress.over is over


def test_secret_orders_stay_out_of_the_log_and_a_met_one_crushes():
    tracker = tracked()
    by_hand(tracker, "game", orders="secret")
    enter(tracker, RollOrders(), 2, 2, 5, 1)
    assert [tracker.tally.order(side) for side in (0, 1)] == [2, 1]
    assert "Large" not in "".join(tracker.lines)
    for name in ("Conqueror", "Claymore"):
        by_hand(tracker, named(tracker, name), hp=0)
    assert tracker.tally.verdict == "Crushing Triumph for Third Line"


def test_the_slip_has_both_seals_and_adds_up():
    tracker = tracked()
    by_hand(tracker, named(tracker, "Conqueror"), hp=4)
    by_hand(tracker, "side-1", extra_points=10, conceded=True)
    slip, half = result_slip(tracker.tally, 0), named(tracker, "Conqueror").profile.cost // 2
    assert f"Major Triumph for Iron Verdict by concession, {half + 10} VP to 0" in slip
    assert f"{half}  Conqueror, at half hull or less" in slip
    for report in tracker.tally.reports:
        assert report.seal in slip and report.terms in slip


def test_if_both_sides_concede_the_points_decide():
    tracker = tracked()
    by_hand(tracker, "side-1", extra_points=200, conceded=True)
    by_hand(tracker, "side-2", conceded=True)
    sides = finished_game(tracker.tally).sides
    assert [(each.won, each.conceded) for each in sides] == [(True, False), (False, True)]
    assert "concession" not in tracker.tally.verdict


@pytest.mark.parametrize(("mars", "flying"), [(["split-berth"], [4]), ([], [2])])
def test_split_berth_launches_all_the_wings_that_can_as_one_flight(mars, flying):
    carrier = (card(*mars, wings=2), {"flights": [{"type": "bomber", "wings": 2}]})
    tracker = made_up([[carrier] * 3], [[card()]])
    flights = tracker.tally.flights
    by_hand(tracker, tracker.tally.ships[2], **{"effects.systems-offline": 1})
    enter(tracker, Ferry(flight=flights[0].id))
    assert [each.wings for each in flights if each.in_play] == flying
    tracker.values.check(tracker.settled)
    tracker.undo()
    assert [(each.wings, each.full, each.lost) for each in flights] == [(2, 2, None)] * 3


@pytest.mark.parametrize("marked", [True, False])
def test_a_shunting_ship_leaves_two_turns_later_for_half_its_points(marked):
    tracker, _, target, _ = duel()
    by_hand(tracker, target, shunting=1)
    for _ in range(2):
        enter(tracker, Command(ship=target.id))
        enter(tracker, EndPhase(what="next-turn"))
    assert target.in_play and target.cut_engines
    enter(
        tracker, Mark(piece=target.id, what="activated") if marked else EndPhase(what="next-turn")
    )
    assert (target.lost, tracker.tally.result.victory_points) == ("shunted-out", (30, 0))


def test_the_initiative_counts_espionage_and_ties_are_rolled_again():
    tracker = made_up([[card()]], [[card("espionage")]])
    enter(tracker, RollInitiative(), 7, 6, 5, 5)
    assert tracker.tally.progress.initiative == 1


def test_counter_measures_jam_a_squadron_but_not_a_lone_ship():
    tracker, firer, target, mate = duel()
    enter(tracker, Mark(piece=target.id, what="jammed"))
    assert not (target.commanded or mate.commanded)
    with pytest.raises(InputError, match="never Out of Command"):
        tracker.begin(Mark(piece=firer.id, what="jammed"))


def test_foreseeing_an_entry_changes_nothing():
    tracker, firer, target, _ = duel()
    tracker.begin(fire(target, firer))
    asked = tracker.prompt
    assert (tracker.foresee(4), "Critical" in tracker.foresee(6).text) == (None, True)
    assert (tracker.prompt, target.hp, tracker.done) == (asked, 8, [])


def test_a_second_launch_and_a_landing_in_the_turn_of_launch_are_warned_of():
    tracker = tracked()
    first, second = tracker.tally.flights[:2]
    assert Ferry(flight=first.id).warning(tracker.tally) is None
    enter(tracker, Ferry(flight=first.id))
    landing = Ferry(flight=first.id, carrier=named(tracker, "Zenith").id)
    assert "has launched" in Ferry(flight=second.id).warning(tracker.tally)
    assert "cannot land" in landing.warning(tracker.tally)
    tracker.undo()
    assert Ferry(flight=second.id).warning(tracker.tally) is None


def test_boarding_the_ship_just_fired_at_is_warned_of():
    tracker = tracked()
    templar, fury, other = (named(tracker, name) for name in ("Templar", "Fury 1", "Fury 2"))
    enter(tracker, fire(fury, templar), 0)
    warnings = [Board(by=[templar.id], target=t.id).warning(tracker.tally) for t in (fury, other)]
    assert [bool(each) for each in warnings] == [True, False]
    tracker.values.check(tracker.settled)
