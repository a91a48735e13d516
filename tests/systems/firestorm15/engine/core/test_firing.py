import pytest

from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.attacks import attack_pool, run_pool
from fleetforge.systems.firestorm15.engine.core.boarding import Assault, board
from fleetforge.systems.firestorm15.engine.core.decisions import Choice, IllegalAnswer
from fleetforge.systems.firestorm15.engine.core.declaring import declaration_problem, linkable
from fleetforge.systems.firestorm15.engine.core.defences import (
    pd_dice,
    pd_pool,
    ratings,
    shield_dice,
)
from fleetforge.systems.firestorm15.engine.core.firing import (
    barrage,
    disrupt,
    fire_primary,
    fire_torpedoes,
)
from fleetforge.systems.firestorm15.engine.core.flak import dogfight
from fleetforge.systems.firestorm15.engine.core.hazards import (
    collide,
    explode,
    gravity_test,
    manoeuvre_test,
)
from fleetforge.systems.firestorm15.engine.core.pieces import Boost
from fleetforge.systems.firestorm15.engine.core.repairs import repairs_on
from support.combat import Script, attack, enemy, flight, gun, ship, shot, two_dice


def escort(**rest):
    return ship(designation="escort", state={"parent": 0}, **rest)


def test_dice_are_worked_out_in_order_and_explained():
    state = {"cloak_on": True, "energy_to": 0, "hp": 7, "effects": {"weapon-damage": 1}}
    focus, linked, why = ship(), ship(guns=[gun(30)], state=state), []
    assert attack_pool(attack(enemy(), focus, shot(linked, halved=True)), why) == Pool(6)
    assert why[1] == (
        f"{linked.name}, Fore Broadside: 30 in band 1, own cloak 15, Energy Transfer 17, "
        "damage 16, Weapon Damage 8, arc or sight 4, linked 2"
    )


def test_a_weapon_keeps_one_die_however_damaged():
    wreck = ship(guns=[gun(2)], state={"hp": 1, "effects": {"weapon-damage": 1}})
    assert attack_pool(attack(enemy(), shot(wreck, halved=True))).dice == 1
    assert pd_dice(wreck) == 1


@pytest.mark.parametrize(
    ("target", "weapon", "conditions", "need"),
    [
        (enemy(designation="frigate"), 0, {}, 5),
        (enemy(designation="frigate"), 0, {"impeded": True}, 5),
        (enemy(state={"cloak_on": True}), 0, {}, 5),
        (enemy(state={"cloak_shared": True}), 0, {}, 5),
        (enemy(state={"cloak_on": True}), 1, {}, 4),
        (enemy(), 0, {"spotted": True}, 3),
    ],
)
def test_to_hit_numbers(target, weapon, conditions, need):
    assert attack_pool(attack(target, shot(ship(), weapon, **conditions))).need == need


def test_a_twin_broadside_is_two_weapons_and_a_gun_rack_is_one():
    guns = [gun(arc="port-starboard"), gun(4, "gun-rack", "port-starboard"), gun(kind="other")]
    profile = ship(guns=guns).profile
    assert [g.name for g in profile.guns] == ["Port Broadside", "Starboard Broadside", "Gun Rack"]
    assert profile.ignored == ("Other",)


ARMED = ship(guns=[gun(), gun(arc="port"), gun(kind="turret", arc="all"), gun(kind="torpedo")])
A, B = enemy(), enemy()


@pytest.mark.parametrize(
    ("attacks", "rule"),
    [
        ([attack(A, shot(ARMED, 0), shot(ARMED, 1))], "two of its own Broadsides"),
        ([attack(A, shot(ARMED, 0), shot(ARMED, 3))], "only with other torpedoes"),
        ([attack(A, ARMED), attack(B, ARMED)], "only once"),
        ([attack(A, ARMED, ship(squadron=9))], "one squadron"),
        ([attack(A, ARMED, escort())], "only with other escorts"),
        ([attack(A, ARMED, ship(state={"jammed": True}))], "Out of Command"),
        ([attack(A, ship(designation="escort"))], "no Parent"),
        ([attack(A, ship(state={"shunting": 1}))], "Fold Space"),
        ([attack(ship(), ARMED)], "not an enemy"),
        ([attack(A, shot(ship(guns=[gun([4, 4, 0, 0])]), band=3))], "no dice in band 3"),
        ([attack(A, ARMED, ship()), attack(A, shot(ARMED, 2))], "its own weapons before"),
        ([attack(A, shot(ARMED, share=4))], "different targets"),
        ([attack(t, shot(ARMED, share=2)) for t in (A, A)], "different targets"),
        ([attack(t, shot(ARMED, share=3)) for t in (A, B)], "exactly its 4 dice"),
        ([attack(A, shot(ARMED, share=2)), attack(B, shot(ARMED, 0, 2, share=2))], "one Range"),
        ([attack(A, shot(ARMED, share=2), ship()), attack(B, shot(ARMED, share=2))], "both link"),
    ],
)
def test_an_illegal_declaration_is_refused_with_its_rule(attacks, rule):
    assert rule in declaration_problem(attacks)


def test_the_best_link_is_legal_and_leads_with_its_strongest_weapon():
    strong, small = ship(guns=[gun(9)]), escort()
    link = linkable([*(shot(ARMED, index) for index in range(3)), shot(small), shot(strong)])
    assert link == (shot(strong), shot(ARMED, 0), shot(ARMED, 2))
    assert declaration_problem([attack(A, *link), attack(A, shot(ARMED, 1))]) is None


def test_ships_link_point_defence_while_escorts_and_flights_combine():
    assert pd_pool([ship(pd=3), ship(pd=5), escort(pd=3), flight("interceptor", 2)]) == 13
    assert pd_dice(ship(pd=7, state={"in_asteroids": True, "hp": 7})) == 2


def test_defensive_fire_is_split_evenly_and_rolled_before_shields():
    target, mate, astray = enemy(pd=4, shield=1), enemy(), enemy(state={"out_of_command": True})
    attacks = [attack(target, shot(ship(), 1)) for _ in range(2)]
    ref = Script(hits=[7, 2, 1, 1, 1])
    ref.play(fire_torpedoes(ref, attacks, {target.id: [target, mate, astray]}), spare_die=1)
    rolled = [(purpose, pool.dice) for purpose, pool in ref.pools if purpose != "attack"]
    assert rolled == [("defensive-fire", 2), ("shields", 1), ("defensive-fire", 3)]
    assert target.hp == 7


def test_a_ship_defends_only_one_target():
    first, second = enemy(), enemy()
    attacks = [attack(each, shot(ship(), 1)) for each in (first, second)]
    ref, near = Script(hits=[1, 0, 1]), {first.id: [first, second], second.id: [first, second]}
    ref.play(fire_torpedoes(ref, attacks, near), defensive_fire=[first.id, first.id])
    assert ref.rolled("defensive-fire") == [Pool(4)]
    assert ref.asked[0].default == [first.id, second.id]


def test_torpedoes_land_together_so_one_leak_does_not_help_the_next():
    target = enemy(pd=0)
    ref = Script(hits=[6, 4], faces=two_dice(10))
    ref.play(fire_torpedoes(ref, [attack(target, shot(ship(), 1)) for _ in range(2)], {}))
    assert target.hp == 5


def test_a_scatter_cannon_rolls_once_and_each_victim_has_its_own_shields_and_number():
    firer, victims = ship("scatter-cannon"), [enemy(), enemy(shield=1), enemy("elusive-target")]
    ref = Script(faces=[4, 4, 5, 5, 4])
    first, *rest = [attack(each, firer) for each in victims]
    ref.play(fire_primary(ref, first, rest))
    assert [each.hp for each in victims] == [7, 8, 8]


def test_the_best_shields_are_used_even_when_a_ships_own_are_offline():
    offline = ship(shield=3, state={"effects": {"systems-offline": 1}})
    assert [shield_dice(each, (), 2) for each in (ship(shield=3), ship(), offline)] == [3, 2, 2]


def test_a_barrage_ignores_shields_and_elusiveness():
    frigate, ref = enemy("elusive-target", designation="frigate", shield=3), Script(hits=[4])
    ref.play(barrage(ref, [ship("point-defence-barrage")], frigate))
    assert (ref.pools, frigate.hp) == ([("attack", Pool(3))], 7)


@pytest.mark.parametrize(
    ("ships", "band", "faces", "effects"),
    [
        (1, 1, [3], []),
        (1, 1, [4, 1], ["point-defence-offline"]),
        (1, 2, [4], []),
        (2, 2, [4, 2], ["engine-failure"]),
        (1, 3, [5], []),
        (1, 4, [6, 3], ["weapon-damage"]),
        (3, 4, [4, 4], ["secondary-systems-offline"]),
    ],
)
def test_the_disruptor_table(ships, band, faces, effects):
    target, ref = enemy(), Script(faces=faces)
    disrupt(ref, [ship("disruptor") for _ in range(ships)], target, band)
    ref.done()
    assert (list(target.effects), target.hp) == (effects, 8)


def test_a_dogfight_is_simultaneous():
    fighter, bombers, ref = flight("fighter", 1), flight("bomber", 1, 1), Script(faces=[6, 4])
    assert dogfight(ref, fighter, bombers) == (True, False)
    assert (fighter.wings, bombers.lost) == (1, "destroyed")


def test_a_collision_is_unshielded_and_kills_d3_wings():
    cruiser, bombers = ship(shield=3), flight("bomber", 4)
    ref = Script(faces=[3, 4, 4, 4, 4, 1])
    ref.play(collide(ref, cruiser))
    ref = Script(faces=[5])
    ref.play(collide(ref, bombers))
    assert (cruiser.hp, bombers.wings) == (7, 1)


@pytest.mark.parametrize(
    ("piece", "collides", "pulled"),
    [
        (flight("bomber", 1), 1, 3),
        (ship(designation="frigate"), 2, 3),
        (ship(), 3, 2),
        (ship(designation="battleship"), 4, 1),
        (ship(designation="leviathan"), 4, 1),
    ],
)
def test_terrain_tests_by_size(piece, collides, pulled):
    for test, highest in ((manoeuvre_test, collides), (gravity_test, pulled)):
        refs = [Script(faces=[face]) for face in (highest, highest + 1)]
        assert [ref.play(test(ref, piece)) for ref in refs] == [True, False]


def test_cargo_spares_flights():
    ref = Script()
    assert ref.play(explode(ref, 4, [], [flight("bomber", 1)], "cargo")) == ([], [])


def test_only_one_squadron_answers_an_assault():
    target, neighbour, ref = enemy(), enemy(squadron=7), Script()
    steps = board(ref, [Assault(target, [ship()], [target, neighbour])])
    with pytest.raises(IllegalAnswer, match="one squadron"):
        ref.play(steps, anti_boarding=[target.id, target.id])


def test_anti_boarding_fire_can_be_split():
    guard, others = enemy(pd=5), [enemy(pd=0), enemy(pd=0)]
    ref = Script(hits=[3, 3])
    assaults = [Assault(each, [ship()], [guard]) for each in others]
    ref.play(board(ref, assaults), split_anti_boarding=2)
    assert ref.pools == [("anti-boarding", Pool(3, 5)), ("anti-boarding", Pool(2, 5))]


@pytest.mark.parametrize(("party", "left"), [(0, [(1, 4), (3, 3)]), (1, [(3, 4), (1, 3)])])
def test_the_attacker_chooses_which_boarders_are_shot_down(party, left):
    target, ref = enemy(), Script(hits=[2, 0, 0, 0])
    assault = Assault(target, [ship("elite-crew"), ship()], [target])
    ref.play(board(ref, [assault]), boarding_loss=party)
    assert [(pool.dice, pool.need) for pool in ref.rolled("boarders")] == left


def test_assaulters_aboard_defend_and_die_last():
    carrier = enemy(cp=1, ap=1, designation="frigate")
    marines = flight("assaulter", 3, 1, carrier=carrier.id)
    ref = Script(carrier, marines, hits=[4, 0])
    ref.play(board(ref, [Assault(carrier, [ship()])]))
    assert ref.rolled("defenders") == [Pool(5)]
    assert (carrier.cp, carrier.lost, marines.wings, marines.grounded) == (0, None, 1, True)
    assert ref.last("boarded")["outcome"] == "repelled"  # It is not Capital.


def test_an_empty_ship_falls_without_a_roll():
    hulk, ref = enemy(state={"cp": 0, "ap": 0}), Script()
    ref.play(board(ref, [Assault(hulk, [ship()])]))
    assert hulk.lost == "boarded"


def boarding_dice(each):
    ref = Script(hits=[0, 0])
    ref.play(board(ref, [Assault(enemy(), [each])]))
    return ref.pools[0][1].dice


@pytest.mark.parametrize(
    ("boost", "measure", "change"),
    [
        (Boost.ATTACK_DICE, lambda each: attack_pool(attack(enemy(), each)).dice, 1),
        (Boost.TO_HIT, lambda each: attack_pool(attack(enemy(), each)).need, -1),
        (Boost.REROLL_MISSES, lambda each: attack_pool(attack(enemy(), each)).reroll_misses, 1),
        (Boost.EVASION, lambda each: run_pool(flight("bomber", 1), each).need, 1),
        (Boost.DR, lambda each: ratings(each)[0], 1),
        (Boost.CR, lambda each: ratings(each)[1], 1),
        (Boost.SHIELD, shield_dice, 1),
        (Boost.PD, pd_dice, 1),
        (Boost.BOARDING_DICE, boarding_dice, 1),
        (Boost.REPAIR, repairs_on, 1),
        (Boost.MOVE, lambda each: each.move, 1),
    ],
)
def test_a_game_cards_boost_acts(boost, measure, change):
    assert measure(ship(state={"boosts": {boost: 1}})) == measure(ship()) + change


@pytest.mark.parametrize("answer", [True, 1.0, "1", None, [1], 3])
def test_a_choice_takes_nothing_that_only_resembles_an_option(answer):
    with pytest.raises(IllegalAnswer, match="the choices are 1, 2"):
        Choice(0, (1, 2)).check(answer)
