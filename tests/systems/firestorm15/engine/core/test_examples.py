"""The rulebook's worked examples of dice, combat and boarding."""

import pytest

from fleetforge.systems.firestorm15.dice.pools import Pool, needing, roll_pool
from fleetforge.systems.firestorm15.dice.sources import ScriptedDice, ScriptError
from fleetforge.systems.firestorm15.engine.core.attacks import attack_pool, run_pool, shot_dice
from fleetforge.systems.firestorm15.engine.core.boarding import Assault, board
from fleetforge.systems.firestorm15.engine.core.declaring import declaration_problem
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice
from fleetforge.systems.firestorm15.engine.core.firing import attack_run, fire_primary
from fleetforge.systems.firestorm15.engine.core.flak import fire_at_flight, flak_pool
from fleetforge.systems.firestorm15.engine.core.hazards import explode
from support.combat import Script, attack, enemy, flight, gun, ship, shot, two_dice


def test_eight_dice_with_one_six_score_six_hits():
    with ScriptedDice([1, 2, 3, 3, 4, 5, 5, 6, 5]) as dice:
        assert roll_pool(Pool(8), dice).hits == 6


def test_a_second_six_makes_seven_hits_and_owes_another_die():
    faces = [1, 2, 3, 3, 4, 5, 5, 6, 6]
    with pytest.raises(ScriptError):
        roll_pool(Pool(8), ScriptedDice(faces))
    assert roll_pool(Pool(8), ScriptedDice([*faces, 1])).hits == 7


def test_only_a_natural_six_explodes_with_a_bonus():
    with ScriptedDice([2, 2, 3, 5, 6, 2]) as dice:
        assert roll_pool(Pool(5, needing(4, +1)), dice).hits == 4


def test_a_flights_figures_are_its_wings_together():
    assert run_pool(flight("bomber", 3), enemy()).dice == 9
    assert pd_dice(flight("interceptor", 3)) == 6
    assert flight("assaulter", 3).ap == 3


def test_damage_takes_dice_from_primaries_but_not_torpedoes():
    battleship = ship(guns=[gun(8), gun(8, "torpedo")], state={"hp": 5, "cp": 3})
    assert [shot_dice(shot(battleship, index)) for index in (0, 1)] == [5, 8]


def test_two_cruisers_link_four_dice_each_into_six():
    assert attack_pool(attack(enemy(), ship(), ship())).dice == 6


def test_a_damaged_cruiser_adds_one_die_to_a_link():
    whole, hurt = ship(guns=[gun(5)]), ship(guns=[gun(5)], state={"hp": 6})
    assert attack_pool(attack(enemy(), whole, hurt)).dice == 6


def test_a_gun_rack_splits_nine_dice_between_two_frigates():
    battleship = ship(guns=[gun(9, "gun-rack", "port-starboard")])
    attacks = [
        attack(enemy(designation="frigate"), shot(battleship, band=2, share=n)) for n in (6, 3)
    ]
    assert declaration_problem(attacks) is None
    assert [attack_pool(each).dice for each in attacks] == [6, 3]


@pytest.mark.parametrize(("hits", "faces", "left"), [(13, [2, 4, 6, 4], 9), (10, [2, 5, 6, 1], 7)])
def test_three_shields_cancel_hits(hits, faces, left):
    ref = Script(hits=[hits], faces=faces)
    ref.play(fire_primary(ref, attack(enemy(shield=3, dr=6, cr=10), ship())))
    assert ref.last("damage")["hits"] == left


def test_bombers_run_the_gauntlet_and_meet_no_defensive_fire():
    bombers, first, target = flight("bomber", 5), enemy(), enemy()
    ref = Script(faces=[6, 1, 1, 1, 1, 1] + [1] * 12)
    assert not fire_at_flight(ref, [first], bombers)
    assert not fire_at_flight(ref, [target], bombers)
    ref.play(attack_run(ref, bombers, target))
    assert ref.pools[2:] == [("attack", Pool(12))]
    assert not bombers.armed


def test_a_mine_rolls_once_for_two_cruisers():
    cruisers, ref = [enemy(), enemy()], Script(faces=[4, 4, 5, 5])
    ref.play(explode(ref, 4, cruisers, []))
    assert [event["hits"] for event in ref.events if event["kind"] == "damage"] == [4, 4]
    assert [each.hp for each in cruisers] == [7, 7]


def test_a_mines_six_kills_one_wing_and_does_not_explode():
    bombers, ref = flight("bomber", 4), Script(faces=[4, 5, 6, 1])
    assert ref.play(explode(ref, 4, [], [bombers])) == ([], [])
    assert (ref.last("roll")["hits"], bombers.wings) == (3, 3)


def test_twice_the_critical_rating_is_two_criticals():
    cruiser, ref = enemy(cr=6), Script(hits=[12], faces=two_dice(3, 8))
    ref.play(fire_primary(ref, attack(cruiser, ship())))
    assert (cruiser.hp, list(cruiser.effects)) == (4, ["point-defence-offline", "engine-failure"])


@pytest.mark.parametrize(
    ("faces", "driven_off"), [([1, 1, 3, 3, 4, 6], True), ([1, 1, 2, 3, 4, 6], False)]
)
def test_six_dice_against_four_bombers(faces, driven_off):
    """The book gives these six dice to three Fighters, but its table gives them three."""
    bombers, ref = flight("bomber", 4, side=1), Script(faces=faces)
    assert fire_at_flight(ref, [flight("interceptor", 3)], bombers) is driven_off
    assert (bombers.wings, bombers.driven_off) == (3, driven_off)
    assert flak_pool([flight("fighter", 3)], bombers) == Pool(3, 3, explodes=False)


def test_two_cruisers_link_against_three_frigates_boarders():
    frigates = [ship(designation="frigate", ap=2) for _ in range(3)]
    cruisers, ref = [enemy(), enemy()], Script(hits=[3, 0, 0])
    ref.play(board(ref, [Assault(cruisers[0], frigates, cruisers)]))
    assert ref.pools[:2] == [("anti-boarding", Pool(4, 5)), ("boarders", Pool(3))]


def test_assaulters_meet_no_anti_boarding_fire():
    assaulters, first, target = flight("assaulter", 4), enemy(), enemy()
    ref = Script(faces=[6, 1, 1, 1, 1, 1] + [1] * 10)
    fire_at_flight(ref, [first], assaulters)
    fire_at_flight(ref, [target], assaulters)
    ref.play(board(ref, [Assault(target, [assaulters], [target, first])]))
    assert ref.pools[2:] == [("boarders", Pool(3)), ("defenders", Pool(7))]
    assert assaulters.lost == "committed"


def board_the_carrier(**script):
    battleship, carrier, ref = ship(ap=4), enemy(ap=3, cp=2), Script(**script)
    ref.play(board(ref, [Assault(carrier, [battleship])]))
    assert battleship.ap == 0
    return carrier, ref.last("boarded")


def test_a_battleship_takes_a_carrier():
    carrier, result = board_the_carrier(faces=[2, 4, 6, 6, 2, 5, 4, 4, 4, 1, 1])
    assert (result["attackers"], result["defenders"], carrier.lost) == (1, 0, "boarded")


def test_four_hits_fail_but_sabotage_the_carrier():
    carrier, result = board_the_carrier(hits=[4, 3], faces=two_dice(8))
    assert (result["outcome"], carrier.cp, carrier.ap, carrier.hp) == ("sabotage", 1, 0, 6)


def test_five_hits_each_leave_the_carrier_empty_but_whole():
    carrier, result = board_the_carrier(hits=[5, 5])
    assert (result["outcome"], carrier.cp, carrier.ap, carrier.hp) == ("repelled", 0, 0, 8)
    assert carrier.lost is None


def test_three_assault_cruisers_board_a_destroyer_and_a_carrier():
    stalkers = [ship(ap=6) for _ in range(3)]
    destroyers = [enemy(designation="destroyer", hp=4, cp=3, ap=1) for _ in range(2)]
    carrier, battleship = enemy(squadron=2, cp=8, ap=4), enemy(squadron=3, pd=7)
    assaults = [
        Assault(destroyers[0], stalkers[:1], destroyers),
        Assault(carrier, stalkers[1:], [carrier, battleship]),
    ]
    ref = Script(hits=[3, 4, 3, 2, 14, 7], faces=two_dice(10))
    ref.play(board(ref, assaults))
    assert [pool.dice for _, pool in ref.pools] == [4, 7, 3, 4, 8, 12]
    left = [(e["attackers"], e["defenders"]) for e in ref.events if e["kind"] == "boarded"]
    assert left == [(1, 1), (1, 0)]
    boarded = destroyers[0]
    assert (boarded.cp, boarded.ap, boarded.hp) == (1, 0, 2)
    assert boarded.effects == {"containment-leak": 1}
    assert carrier.lost == "boarded"
    assert [each.ap for each in stalkers] == [0, 0, 0]
