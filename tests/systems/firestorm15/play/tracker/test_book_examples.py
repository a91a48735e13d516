"""The rulebook's examples, entered as totals, come out as they do in the engine's own tests."""

import pytest

from fleetforge.systems.firestorm15.play.tracker.fighting import (
    Aim,
    Board,
    Declared,
    Fire,
    Flak,
    Mine,
    Run,
)
from fleetforge.systems.firestorm15.play.tracker.upkeep import Ferry, SetByHand
from support.combat import card, gun
from support.tracker import enter, fire, made_up


def carrying(kind, wings):
    return card(wings=6), {"flights": [{"type": kind, "wings": wings}]}


def launched(tracker):
    for flight in tracker.tally.flights:
        enter(tracker, Ferry(flight=flight.id))
    return tracker.tally.flights


def ids(pieces):
    return [each.id for each in pieces]


@pytest.mark.parametrize(
    ("dice", "damage", "rolled"),
    [([8], {"hp": 5, "cp": 3}, 5), ([4, 4], {}, 6), ([5, 5], {"hp": 6}, 6)],
)
def test_damage_and_linking(dice, damage, rolled):
    tracker = made_up([[card(guns=[gun(each)]) for each in dice]], [[card()]])
    *firers, target = tracker.tally.ships
    enter(tracker, SetByHand(values={str(firers[-1].id): damage}))
    assert f"{rolled} dice at 4+" in enter(tracker, fire(target, *firers), 0)[0]


def test_a_gun_rack_splits_its_fire():
    rack, frigate = card(guns=[gun(9, "gun-rack", "port-starboard")]), card(designation="frigate")
    tracker = made_up([[rack]], [[frigate, frigate]])
    firer, *targets = tracker.tally.ships
    attacks = [
        Declared(target=target.id, weapons=[Aim(ship=firer.id, gun=0, band=2, share=share)])
        for target, share in zip(targets, (6, 3), strict=True)
    ]
    first, second = enter(tracker, Fire(attacks=attacks), 0, 0)
    assert ("6 dice at 5+" in first, "3 dice at 5+" in second) == (True, True)


@pytest.mark.parametrize(("hits", "cancelled", "left"), [(13, 4, 9), (10, 3, 7)])
def test_shields(hits, cancelled, left):
    tracker = made_up([[card()]], [[card(shield=3, dr=6, cr=10)]])
    firer, target = tracker.tally.ships
    assert "3 dice at 4+" in enter(tracker, fire(target, firer), hits, cancelled)[1]
    assert f"takes {left} hits" in tracker.lines[-2]
    assert target.hp == 7


def test_twelve_hits_are_two_criticals():
    tracker = made_up([[card()]], [[card(cr=6)]])
    firer, target = tracker.tally.ships
    enter(tracker, fire(target, firer), 12, 3, 8)
    assert (target.hp, list(target.effects)) == (4, ["point-defence-offline", "engine-failure"])


def test_bombers_lose_a_wing_and_meet_no_defensive_fire():
    tracker = made_up([[carrying("bomber", 5)]], [[card(), card()]])
    (bombers,), (_, first, target) = launched(tracker), tracker.tally.ships
    enter(tracker, Flak(by=[first.id], target=bombers.id), 1, 1)
    enter(tracker, Flak(by=[target.id], target=bombers.id), 0)
    assert "12 dice" in enter(tracker, Run(flight=bombers.id, target=target.id), 3)[0]


def test_one_mine_roll_serves_two_cruisers_and_another_the_bombers():
    tracker = made_up([[carrying("bomber", 4)]], [[card(), card()]])
    (bombers,), (_, *cruisers) = launched(tracker), tracker.tally.ships
    enter(tracker, Mine(dice=4, victims=ids([*cruisers, bombers])), 4, 3, 1)
    assert ([each.hp for each in cruisers], bombers.wings, bombers.driven_off) == ([7, 7], 3, False)


@pytest.mark.parametrize(("hits", "driven_off"), [(4, True), (3, False)])
def test_a_dogfight(hits, driven_off):
    tracker = made_up([[carrying("interceptor", 3)]], [[carrying("bomber", 4)]])
    hunters, bombers = launched(tracker)
    asked = enter(tracker, Flak(by=[hunters.id], target=bombers.id, returns_fire=False), hits, 1)
    assert "6 dice at 3+" in asked[0]
    assert (bombers.wings, bombers.driven_off) == (3, driven_off)


def test_linked_anti_boarding_fire():
    tracker = made_up([[card(designation="frigate", ap=2)] * 3], [[card(), card()]])
    frigates, cruisers = tracker.tally.ships[:3], tracker.tally.ships[3:]
    assault = Board(by=ids(frigates), target=cruisers[0].id, guards=ids(cruisers))
    fired, boarders, _ = enter(tracker, assault, 3, 0, 0)
    assert ("4 dice at 5+" in fired, "3 dice at 4+" in boarders) == (True, True)


def test_assaulters_meet_no_anti_boarding_fire():
    tracker = made_up([[carrying("assaulter", 4)]], [[card()]])
    (marines,), (_, target) = launched(tracker), tracker.tally.ships
    enter(tracker, Flak(by=[target.id], target=marines.id), 1, 1)
    asked = enter(tracker, Board(by=[marines.id], target=target.id, guards=[target.id]), 0, 0)
    assert asked[0].startswith("Boarders") and "3 dice" in asked[0]


@pytest.mark.parametrize(
    ("entries", "after"),
    [([6, 3], (0, 0, 8, "boarded")), ([4, 3, 8], (1, 0, 6, None)), ([5, 5], (0, 0, 8, None))],
)
def test_a_battleship_boards_a_carrier(entries, after):
    tracker = made_up([[card(ap=4)]], [[card(ap=3, cp=2)]])
    battleship, carrier = tracker.tally.ships
    enter(tracker, Board(by=[battleship.id], target=carrier.id), *entries)
    assert (carrier.cp, carrier.ap, carrier.hp, carrier.lost) == after
    assert battleship.ap == 0


def test_three_assault_cruisers():
    destroyer = card(designation="destroyer", hp=4, cp=3, ap=1)
    tracker = made_up([[card(ap=6)] * 3], [[destroyer] * 2, [card(cp=8, ap=4)], [card(pd=7)]])
    *stalkers, boarded, mate, carrier, battleship = tracker.tally.ships
    first = Board(by=ids(stalkers[:1]), target=boarded.id, guards=ids([boarded, mate]))
    enter(tracker, first, 3, 3, 2, 10)
    second = Board(by=ids(stalkers[1:]), target=carrier.id, guards=[battleship.id])
    asked = enter(tracker, second, 4, 14, 7)
    assert [text.split(": ")[1].split()[0] for text in asked] == ["7", "8", "12"]
    assert (boarded.cp, boarded.ap, boarded.hp, boarded.effects) == (
        1,
        0,
        2,
        {"containment-leak": 1},
    )
    assert (carrier.lost, [each.ap for each in stalkers]) == ("boarded", [0, 0, 0])
