"""Each MAR of the core is played twice, with it and without, and must make its difference."""

import pytest

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.core.attacks import attack_pool, run_pool, shot_dice
from fleetforge.systems.firestorm15.engine.core.boarding import Assault, board, boarding_range
from fleetforge.systems.firestorm15.engine.core.command import command_ship
from fleetforge.systems.firestorm15.engine.core.declaring import link_problem, shot_problem
from fleetforge.systems.firestorm15.engine.core.defences import (
    pd_range,
    ratings,
    shares_cloak,
    shield_dice,
)
from fleetforge.systems.firestorm15.engine.core.firing import (
    barrage_problem,
    can_disrupt,
    fire_primary,
    fire_torpedoes,
)
from fleetforge.systems.firestorm15.engine.core.hazards import explode, manoeuvre_test
from fleetforge.systems.firestorm15.engine.core.repairs import repair
from support.combat import Script, attack, enemy, flight, gun, ship, shot, two_dice

CASES = []


def makes(with_it, without):
    """The function is named for a MAR, and is given it or nothing."""

    def register(case):
        mar = case.__name__.partition("__")[0].replace("_", "-")
        CASES.append(pytest.param(case, mar, with_it, without, id=case.__name__))

    return register


def struck(target, hits, faces=(), firer=None, **answers):
    """Dice may be left over here, since a MAR can add a roll."""
    ref = Script(hits=[hits], faces=faces)
    ref.done = lambda: None
    return ref.play(fire_primary(ref, attack(target, firer or ship())), **answers)


def boarded(target, *boarders, hits=(0, 0), guards=(), **answers):
    ref = Script(hits=hits, faces=two_dice(8))
    ref.done = lambda: None
    ref.play(board(ref, [Assault(target, boarders, guards)]), **answers)
    return ref


def commanded(commander, *others, faces=(), **answers):
    ref = Script(commander, *others, faces=faces)
    ref.done = lambda: None
    ref.play(command_ship(ref, commander), **answers)
    return commander


@makes(False, True)
def agile(*mar):
    ref = Script(faces=[] if mar else [1])
    return ref.play(manoeuvre_test(ref, ship(*mar)))


@makes(True, False)
def assault_blitz(*mar):
    target = enemy()
    return boarded(target, ship(*mar), hits=[0] * 3, guards=[target]).pools[0][1].reroll_hits


@makes(8, 4)
def bigger_batteries(*mar):
    return pd_range(ship(*mar))


@makes([7, 6], [7, 7])
def biohazard_ammo(*mar):
    targets = [enemy(), enemy()]
    for target, hits in zip(targets, (3, 4), strict=True):
        struck(target, hits, firer=ship(*mar))
    return [target.cp + target.ap for target in targets]


@makes([(4, False)], [])
def combustible_cargo(*mar):
    return [(blast.dice, blast.magazine) for blast in struck(enemy(*mar, hp=2), 6)]


@makes([(16, True)], [(16, True)])
def combustible_cargo__explodes_once_with_a_magazine(*mar):
    return [(b.dice, b.magazine) for b in struck(enemy(*mar), 12, two_dice(2, 2))]


@makes(4, 2)
def deck_crews__restore_no_more_than_were_lost_and_only_once(*mar):
    carrier = ship(*mar, wings=6)
    bombers = flight("bomber", 2, full=4, carrier=carrier.id)
    commanded(carrier, bombers, faces=[6])
    wings, bombers.wings = bombers.wings, 1
    commanded(carrier, bombers)
    return wings if bombers.wings == 1 else None


@makes((4, ["engine-failure"]), (3, ["point-defence-offline"]))
def disengage_freight__regains_hull_once_and_becomes_vulnerable(*mar):
    freighter = enemy(*mar, state={"hp": 3})
    hp = commanded(commanded(freighter)).hp
    struck(freighter, 6, two_dice(3, 8))
    return hp, list(freighter.effects)


@makes((6, 7, ["engine-failure", "raging-fire"]), (6, 7, ["engine-failure"]))
def disruption_cannon(*mar):
    target = enemy()
    struck(target, 6, two_dice(8, 4), ship(*mar))
    return target.hp, target.cp + target.ap, list(target.effects)


@makes([([], 6), ([], 6)], [([], 6), ([], 6)])
def disruption_cannon__wastes_a_2_or_a_12(*mar):
    targets = {2: enemy(), 12: enemy()}
    return [(struck(t, 6, two_dice(8, n), ship(*mar)), t.hp) for n, t in targets.items()]


@makes([True, False], [False, False])
def disruptor(*mar):
    return [can_disrupt(ship(*mar, state={"cloak_on": on})) for on in (False, True)]


@makes([3, 3], [4, 4])
def elite_crew(*mar):
    return [pool.need for _, pool in boarded(enemy(*mar), ship(*mar)).pools]


@makes([6, 5, 5], [4, 4, 4])
def elusive_target(*mar):
    target, firers = enemy(*mar), (ship(), ship(designation="frigate"))
    pools = [attack_pool(attack(target, firer)) for firer in firers]
    return [pool.need for pool in (*pools, run_pool(flight("bomber", 1), target))]


@makes([3, 6, 4], [4, 4, 4])
def energy_transfer(*mar):
    guns = [gun(), gun(arc="aft"), gun(kind="torpedo")]
    firer = commanded(ship(*mar, guns=guns), energy_transfer=1)
    return [shot_dice(shot(firer, index)) for index in range(3)]


@makes({}, {"engine-failure": 1})
def experienced_engineers(*mar):
    hurt, ref = ship(*mar, state={"effects": {"engine-failure": 1}}), Script(faces=[4])
    ref.play(repair(ref, hurt))
    return hurt.effects


@makes(True, False)
def firing_solution(*mar):
    firer = ship(guns=[gun(mars=mar), gun(arc="port")])
    return link_problem([shot(firer, 0), shot(firer, 1)]) is None


@makes([True, False, True], [True, True, True])
def hidden_killer(*mar):
    cases = [(2, True), (3, True), (3, False)]
    lurking = [(band, enemy(*mar, state={"cut_engines": cut})) for band, cut in cases]
    return [shot_problem(shot(ship(), band=band), target) is None for band, target in lurking]


@makes(2, 5)
def impervious(*mar):
    target = enemy(*mar)
    return boarded(target, ship(ap=7), hits=[2, 0, 0], guards=[target]).rolled("boarders")[0].dice


@makes([3, 4], [4, 5])
def large_mass(*mar):
    shots = [shot(ship(), impeded=impeded) for impeded in (False, True)]
    return [attack_pool(attack(enemy(*mar), each)).need for each in shots]


@makes([8, 7], [8, 8])
def large_mass__reads_a_shared_roll_on_its_own_number(*mar):
    victims, ref = [enemy(), enemy(*mar)], Script(faces=[3, 3, 4, 5])
    ref.play(explode(ref, 4, victims, []))
    return [each.hp for each in victims]


@makes(8, 4)
def launch_tubes(*mar):
    return boarding_range(ship(*mar))


@makes([5, 4], [4, 4])
def limited_resources__only_when_it_attacks(*mar):
    return [pool.need for _, pool in boarded(enemy(*mar), ship(*mar)).pools]


@makes((6, {}), (6, {"weapon-damage": 1}))
def lots_of_guns(*mar):
    target = enemy(*mar)
    struck(target, 6, two_dice(6))
    return target.hp, target.effects


@makes([4, 7, 10, 12], [4, 6, 8, 10])
def pack_hunters(*mar):
    packs = [[ship(*mar) for _ in range(count)] for count in (1, 2, 3, 4)]
    return [attack_pool(attack(enemy(), *pack)).dice for pack in packs]


@makes(6, 6)
def pack_hunters__earn_nothing_by_linking_with_themselves(*mar):
    firer = ship(*mar, guns=[gun(), gun(kind="turret", arc="all")])
    return attack_pool(attack(enemy(), shot(firer, 0), shot(firer, 1))).dice


@makes([True, False], [False, False])
def point_defence_barrage(*mar):
    targets = [enemy(designation="frigate"), enemy()]
    return [barrage_problem([ship(*mar)], target) is None for target in targets]


@makes((0, 6), (1, 0))
def pride_of_the_fleet(*mar):
    target = enemy(*mar)
    return len(struck(target, 6, two_dice(2))), target.hp


@makes((6, 6, {}), (6, 6, {"raging-fire": 1}))
def protected_systems(*mar):
    target = enemy(*mar)
    struck(target, 6, [*two_dice(4), 4])
    return target.hp, target.cp + target.ap, target.effects


@makes((6, 7, ["engine-failure", "decompression"]), (6, 7, ["engine-failure"]))
def protected_systems__add_an_effect_on_a_1(*mar):
    target = enemy(*mar)
    struck(target, 6, [*two_dice(8), 1, *two_dice(9)])
    return target.hp, target.cp + target.ap, list(target.effects)


@makes((0, "destroyed"), (1, "destroyed"))
def protected_systems__contain_a_magazine(*mar):
    target = enemy(*mar)
    return len(struck(target, 6, [*two_dice(2), 4])), target.lost


@makes([7, 6, 6, 6], [6] * 4)
def reinforced_fore(*mar):
    lines = ([Arc.FORE] * 2, [Arc.FORE, None], [Arc.AFT], [])
    return [ratings(ship(*mar), aspects)[1] for aspects in lines]


@makes([7, 6], [6, 6])
def reinforced_port_starboard(*mar):
    return [ratings(ship(*mar), each)[1] for each in ([Arc.PORT, Arc.STARBOARD], [Arc.FORE])]


@makes(3, 0)
def repair_shuttles(*mar):
    return ship(*[{"id": each, "value": 3} for each in mar]).profile.repair_shuttles


@makes([False, True], [True, True])
def scatter_cannon__cannot_link_in_band_1(*mar):
    links = [[shot(ship(*mar), band=band), shot(ship())] for band in (1, 2)]
    return [link_problem(link) is None for link in links]


@makes([3, 1, 1], [2, 2, 2])
def sector_shielding(*mar):
    target = commanded(ship(*mar, shield=2), sector_shielding="port")
    return [shield_dice(target, each) for each in ([Arc.PORT], [Arc.PORT, Arc.AFT], [])]


@makes((6, "repelled"), (4, "sabotage"))
def secured_bulkheads(*mar):
    result = boarded(enemy(*mar), ship(), hits=[3, 1]).last("boarded")
    return result["defenders"], result["outcome"]


@makes(True, False)
def special_forces__attacking(*mar):
    return boarded(enemy(), ship(*mar)).rolled("boarders")[0].reroll_misses


@makes([(True, False), (False, True)], [(False, False)] * 2)
def special_forces__defending_choose_one_way(*mar):
    tactics = ("attackers-reroll-hits", "reroll-misses")
    fights = [boarded(enemy(*mar), ship(), special_forces=each).pools for each in tactics]
    return [(theirs.reroll_hits, ours.reroll_misses) for (_, theirs), (_, ours) in fights]


@makes([False, True], [False, False])
def stealth_systems(*mar):
    links = [(shot(ship()), shot(ship(), band=band)) for band in (2, 3)]
    return [attack_pool(attack(enemy(*mar), *link)).reroll_hits for link in links]


@makes((6, {}), (3, {"raging-fire": 1}))
def superior_design(*mar):
    target = enemy(*mar)
    struck(target, 12, [*two_dice(4, 7), 6])
    return target.cp + target.ap, target.effects


@makes([True, False, False], [False] * 3)
def systems_network(*mar):
    on, off = (ship(*mar, state={"cloak_on": state}) for state in (True, False))
    return [shares_cloak(on, off), shares_cloak(off, on), shares_cloak(on, ship())]


@makes(True, False)
def torpedo_spook(*mar):
    ref = Script(hits=[2, 0])
    ref.play(fire_torpedoes(ref, [attack(enemy(), shot(ship(*mar), 1))], {}))
    return ref.rolled("defensive-fire")[0].reroll_hits


@makes(["weapon-damage"], ["engine-failure"])
def vulnerable(*mar):
    target = enemy(*mar)
    struck(target, 6, two_dice(8, 6), reroll=True)
    return list(target.effects)


@pytest.mark.parametrize(("case", "mar", "with_it", "without"), CASES)
def test_a_mar_makes_its_difference(case, mar, with_it, without):
    assert (case(mar), case()) == (with_it, without)
