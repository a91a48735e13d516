"""The odds against icepool, and against what the engine does with real dice."""

from collections import Counter
from copy import copy
from math import sqrt

import pytest

from fleetforge.files.words import percent
from fleetforge.systems.firestorm15.advice.odds.attacks import (
    Conditions,
    attack_odds,
    firing_odds,
    flak_odds,
    run_odds,
)
from fleetforge.systems.firestorm15.advice.odds.boarding import boarding_odds
from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.dice.sources import SeededDice
from fleetforge.systems.firestorm15.engine.core.attacks import run_pool
from fleetforge.systems.firestorm15.engine.core.boarding import Assault, board
from fleetforge.systems.firestorm15.engine.core.chances import (
    attack_chances,
    chances_of,
    run_chances,
)
from fleetforge.systems.firestorm15.engine.core.decisions import play_out
from fleetforge.systems.firestorm15.engine.core.defences import pd_pool
from fleetforge.systems.firestorm15.engine.core.firing import fire_primary, fire_torpedoes
from fleetforge.systems.firestorm15.engine.core.flak import fire_at_flight, flak_pool
from fleetforge.systems.firestorm15.engine.core.referee import Referee
from support.combat import attack, enemy, flight, gun, ship, shot
from support.oracle import furthest_apart, oracle

TRIALS = 2000


def assert_sampled(chances, trial):
    """Each outcome is seen within four standard errors of its chance."""
    dice = SeededDice(11)
    seen = Counter(trial(Referee(dice, [])) for _ in range(TRIALS))
    assert sum(chances.values()) == pytest.approx(1)
    assert seen.keys() <= chances.keys()
    for outcome, chance in chances.items():
        error = sqrt(max(0, chance * (1 - chance)) / TRIALS)
        assert abs(seen[outcome] / TRIALS - chance) <= 4 * error + 1 / TRIALS, outcome


def anew(piece):
    again = copy(piece)
    if hasattr(piece, "effects"):
        again.effects = dict(piece.effects)
    return again


def event(ref, kind):
    return next(each for each in ref.events if each["kind"] == kind)


def test_twenty_dice_against_three_shields_agree_with_icepool():
    net = oracle(Pool(20), 12) - oracle(Pool(3), 12)
    exact = net.map(lambda hits: 1 + hits // 10 if hits >= 10 else int(hits >= 6))
    chances = chances_of(Pool(20), 6, 10, 3)
    assert furthest_apart([chances.none, chances.hull, *chances.criticals], exact) < 1e-9


HEAVY = {"guns": [gun(12), gun(12, "torpedo")]}
ATTACKS = {
    "linked at shields": attack(enemy(shield=2), ship(**HEAVY), ship(state={"hp": 6})),
    "cloaked and massive": attack(enemy("large-mass", state={"cloak_on": True}), ship(**HEAVY)),
    "stealthy and reinforced": attack(
        enemy("stealth-systems", "reinforced-fore"), shot(ship(**HEAVY), band=3, aspect=Arc.FORE)
    ),
    "spooked torpedoes": attack(
        enemy(shield=1, pd=6), shot(ship("torpedo-spook", **HEAVY), 1), projected=2
    ),
}


@pytest.mark.parametrize("declared", ATTACKS.values(), ids=list(ATTACKS))
def test_the_odds_of_an_attack_are_what_the_engine_rolls(declared):
    def trial(ref):
        fresh = declared._replace(target=anew(declared.target))
        play_out(fire_torpedoes(ref, [fresh], {}) if fresh.torpedo else fire_primary(ref, fresh))
        return event(ref, "damage")["criticals"] or ("none", "hull")[fresh.target.hp < 8]

    chances = attack_odds(declared, pd_pool([declared.target])).chances
    expected = {"none": chances.none, "hull": chances.hull, **dict(enumerate(chances.criticals, 1))}
    assert_sampled(expected, trial)


@pytest.mark.parametrize(
    ("target", "boarders"),
    [
        (enemy(cp=2, ap=2), [ship(ap=4), ship(ap=4)]),
        (
            enemy("special-forces", "impervious", cp=2, ap=1),
            [ship("elite-crew", "assault-blitz", ap=6), ship("limited-resources", ap=6)],
        ),
        (enemy("secured-bulkheads", "elite-crew", cp=2, ap=1), [ship("special-forces", ap=7)]),
        (enemy(designation="frigate", cp=2, ap=1), [flight("assaulter", 5)]),
        (enemy(cp=0, ap=0), [ship(ap=2)]),
    ],
)
def test_the_odds_of_boarding_are_what_the_engine_rolls(target, boarders):
    def trial(ref):
        fresh = anew(target)
        play_out(board(ref, [Assault(fresh, [anew(each) for each in boarders], [fresh])]))
        return event(ref, "boarded")["outcome"]

    odds = boarding_odds(Assault(target, boarders, [target]))
    assert_sampled({key: getattr(odds, key) for key in ("captured", "sabotage", "repelled")}, trial)


@pytest.mark.parametrize("escorts", [0, 2])
def test_a_flight_attacks_only_with_what_point_defence_leaves(escorts):
    defenders = [enemy(pd=6, dr=5, cr=8), *(enemy(designation="escort", pd=3),) * escorts]

    def trial(ref):
        bombers = flight("bomber", 4)
        if fire_at_flight(ref, defenders, bombers) or not bombers.wings:
            return "none"
        hits = ref.roll(run_pool(bombers, defenders[0]), "attack", defenders[0]).hits
        return "critical" if hits >= 8 else "hull" if hits >= 5 else "none"

    [odds] = firing_odds([flight("bomber", 4)], defenders, Conditions())
    assert odds.flak.dice == 6 + 3 * escorts
    assert_sampled({key: getattr(odds.chances, key) for key in ("none", "hull", "critical")}, trial)


def test_the_odds_against_a_flight_are_what_the_engine_rolls():
    gunner = enemy(pd=7)

    def trial(ref):
        bombers = flight("bomber", 3)
        if fire_at_flight(ref, [gunner], bombers):
            return "Driven Off"
        return {0: "Destroyed", 3: "Nothing"}.get(bombers.wings, "Wings lost")

    assert_sampled(flak_odds(flak_pool([gunner], flight("bomber", 3)), 3), trial)


def test_a_squadrons_lines_are_merged_where_they_read_the_same():
    guns = [gun([4, 6, 4, 0], arc="port-starboard"), gun(3, "torpedo", "all")]
    lines = firing_odds([ship(guns=guns), ship(guns=guns)], [enemy(), enemy()], Conditions())
    assert [(each.arcs, each.bands, each.pool.dice) for each in lines] == [
        (("port", "starboard"), (1, 3), 6),
        (("port", "starboard"), (2,), 9),
        ((), (), 4),
    ]
    assert [each.defensive_fire.dice for each in lines] == [0, 0, 4]


def test_a_slim_chance_is_never_shown_as_none():
    assert [percent(each) for each in (0, 1e-9, 0.5, 0.99999)] == [
        "0.0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
    ]


def test_the_bots_short_cuts_give_the_same_chances():
    for declared in ATTACKS.values():
        assert attack_chances(declared, 4) == attack_odds(declared, 4).chances
    bombers, target = flight("bomber", 3), enemy("reinforced-fore", shield=1)
    assert (
        run_chances(bombers, target, Arc.FORE, 2) == run_odds(bombers, target, Arc.FORE, 2).chances
    )
