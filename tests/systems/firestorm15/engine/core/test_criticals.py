import pytest

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.core.attacks import shot_dice
from fleetforge.systems.firestorm15.engine.core.criticals import blow_on, suffer
from fleetforge.systems.firestorm15.engine.core.damage import Blast, Rupture, lose_crew
from fleetforge.systems.firestorm15.engine.core.declaring import shot_problem
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice, ratings, shield_dice
from fleetforge.systems.firestorm15.engine.core.firing import fire_primary
from fleetforge.systems.firestorm15.engine.core.hazards import gravity_test
from fleetforge.systems.firestorm15.engine.core.repairs import (
    medical_shuttle,
    repair,
    repair_shuttle,
)
from support.combat import Script, attack, enemy, flight, gun, ship, shot, two_dice


def hit(target, hits, faces=(), *others):
    ref = Script(target, *others, faces=faces)
    return ref.play(suffer(ref, target, [blow_on(target, hits)]))


def abilities(each):
    return {
        "pd": pd_dice(each),
        "crew": each.cp + each.ap,
        "shields": shield_dice(each),
        "cloaked": each.cloaked,
        "launch": each.can_launch,
        "primary": shot_dice(shot(each)),
        "move": each.move,
        "cr": ratings(each)[1],
        "torpedoes": shot_problem(shot(each, 1), enemy()) is None,
        "mines": each.can_drop_mines,
        "fires": each.effects.get("raging-fire", 0),
        "leaks": each.effects.get("decompression", 0),
    }


@pytest.mark.parametrize(
    ("faces", "changes"),
    [
        (two_dice(3), {"pd": 0}),
        (two_dice(4), {"crew": 6, "fires": 1}),
        (two_dice(5), {"shields": 0, "launch": False, "cloaked": False, "primary": 18}),
        (two_dice(6), {"primary": 4}),
        ([*two_dice(7), 4], {"crew": 5}),
        (two_dice(8), {"move": 4}),
        (two_dice(9), {"crew": 6, "leaks": 1}),
        (two_dice(10), {"cr": 4}),
        (two_dice(11), {"torpedoes": False, "mines": False}),
    ],
)
def test_a_critical_costs_two_hull_points_and_changes_only_what_it_says(faces, changes):
    def cruiser(hp):
        guns = [gun(20), gun(kind="torpedo")]
        return ship(guns=guns, mv=9, shield=2, mn=3, state={"cloak_on": True, "hp": hp})

    target = cruiser(8)
    assert hit(target, 6, faces) == []
    assert target.hp == 6
    assert abilities(target) == abilities(cruiser(6)) | changes


@pytest.mark.parametrize(("hits", "hp"), [(3, 8), (4, 7), (5, 7)])
def test_hits_under_the_critical_rating_cost_one_hull_point_at_most(hits, hp):
    target = ship()
    hit(target, hits)
    assert target.hp == hp


def test_a_magazine_destroys_the_ship_and_the_wings_aboard():
    carrier = ship()
    aboard, aloft = flight("bomber", 3, carrier=carrier.id), flight("fighter", 3)
    assert hit(carrier, 6, two_dice(2), aboard, aloft) == [Blast(carrier, 16, True)]
    assert (carrier.lost, aboard.lost, aloft.lost) == ("destroyed", "destroyed", None)


@pytest.mark.parametrize(
    ("face", "way"), list(enumerate(["fore", "fore", "port", "starboard", "aft", "aft"], 1))
)
def test_a_rupture_is_handed_back(face, way):
    target = ship()
    assert hit(target, 6, [6, 6, face, 3, 4]) == [Rupture(target, Arc(way), 7)]


def test_criticals_are_still_rolled_on_a_dying_ship_but_it_is_not_thrown():
    target = ship(state={"hp": 3})
    assert hit(target, 18, [*two_dice(12, 8, 2), 1, 1, 1]) == [Blast(target, 16, True)]


def test_a_two_point_ship_dies_to_a_critical_without_a_roll():
    frigate = ship(hp=2)
    assert hit(frigate, 6) == []
    assert frigate.lost == "destroyed"


@pytest.mark.parametrize(
    ("before", "points", "choice", "after"),
    [
        ((4, 1), 2, None, (2, 1)),
        ((2, 2), 1, "cp", (1, 2)),
        ((2, 2), 1, "ap", (2, 1)),
        ((2, 2), 2, None, (1, 1)),
        ((1, 0), 3, None, (0, 0)),
    ],
)
def test_crew_is_lost_from_the_higher_and_the_owner_breaks_ties(before, points, choice, after):
    target, ref = ship(cp=before[0], ap=before[1]), Script()
    ref.play(lose_crew(ref, target, points), casualty=choice)
    assert (target.cp, target.ap) == after


@pytest.mark.parametrize(
    ("effect", "faces", "left", "crew", "hp"),
    [
        ("weapon-damage", [3, 4], 1, 7, 8),
        ("raging-fire", [1, 4], 1, 6, 8),
        ("raging-fire", [6, 6], 4, 5, 8),
        ("decompression", [5, 3], 1, 6, 8),
        ("decompression", [6, 1], 1, 6, 7),
    ],
)
def test_each_marker_is_tested_once(effect, faces, left, crew, hp):
    hurt, ref = ship(state={"effects": {effect: 2}}), Script(faces=faces)
    ref.play(repair(ref, hurt))
    assert (hurt.effects, hurt.cp + hurt.ap, hurt.hp) == ({effect: left}, crew, hp)


def test_only_fire_and_decompression_must_be_tested():
    hurt = ship(state={"effects": {"engine-failure": 1, "raging-fire": 1}})
    ref = Script(faces=[1])
    ref.play(repair(ref, hurt), attempt_repair=False)
    assert hurt.effects == {"engine-failure": 1}


def test_decompression_can_destroy_a_ship():
    hurt, ref = ship(state={"hp": 1, "effects": {"decompression": 2}}), Script(faces=[6])
    ref.play(repair(ref, hurt))
    assert hurt.lost == "destroyed"


@pytest.mark.parametrize(
    ("face", "assaulted", "after"), [(4, False, (1, 0)), (5, False, (2, 1)), (6, True, (2, 0))]
)
def test_medical_shuttles_never_restore_the_marines_of_an_assault(face, assaulted, after):
    hurt = ship(state={"cp": 1, "ap": 0, "assaulted": assaulted})
    medical_shuttle(Script(faces=[face]), hurt)
    assert (hurt.cp, hurt.ap) == after


@pytest.mark.parametrize(("face", "left"), [(4, 2), (5, 0)])
def test_repair_shuttles_clear_every_marker(face, left):
    hurt = ship(state={"effects": {"raging-fire": 2, "engine-failure": 1}})
    repair_shuttle(Script(faces=[face]), hurt)
    assert len(hurt.effects) == left


def test_the_attackers_admiral_rerolls_and_then_the_defenders():
    firer, flag = ship(), ship(state={"admiral": True})
    target = enemy(state={"admiral": True})
    ref = Script(firer, flag, target, hits=[12], faces=two_dice(3, 2, 8, 11))
    ref.play(fire_primary(ref, attack(target, firer)), reroll=True)
    assert [decision.player for decision in ref.asked] == [0, 1]  # Each has one in a turn.
    assert list(target.effects) == ["engine-failure", "secondary-systems-offline"]
    flag.end_turn()
    assert (flag.reroll_spent, target.reroll_spent) == (False, True)


@pytest.mark.parametrize(
    ("near", "state", "offered"),
    [(True, {}, 1), (False, {}, 0), (True, {"reserve": True}, 0), (True, {"lost": "boarded"}, 0)],
)
def test_the_admiral_must_be_near_and_on_the_board(near, state, offered):
    hurt, flag = ship(state={"effects": {"raging-fire": 1}}), ship(state={"admiral": True, **state})
    ref = Script(hurt, flag, faces=[5, 1][: 1 + offered], near=near)
    ref.play(repair(ref, hurt))
    assert len(ref.asked) == offered
    assert bool(hurt.effects) is not bool(offered)


def test_the_admiral_rerolls_a_flights_test():
    ref = Script(ship(state={"admiral": True}), faces=[3, 4])
    assert ref.play(gravity_test(ref, flight("bomber", 2))) is False
