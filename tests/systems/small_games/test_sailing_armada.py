from collections import Counter
from itertools import product

import pytest

from fleetforge.app.odds import odds_as_typed
from fleetforge.app.tracking import start_game
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from support.small_games import bundled, errors, judge, pick

GAME = "sailing-armada"


def odds(attacker, target, **answers):
    typed = {key.replace("_", "-"): str(value) for key, value in answers.items()}
    return odds_as_typed(bundled(GAME), {"attacker": attacker, "target": target, **typed}).data()


def rolls(dice):
    return list(product(range(1, 11), repeat=dice))


def spread(amounts):
    counts = Counter(amounts)
    return pytest.approx([counts[each] / len(amounts) for each in range(max(amounts) + 1)])


def share(outcomes):
    return pytest.approx(sum(outcomes) / len(outcomes))


def test_a_position_with_one_kind_of_weapon_says_which(run):
    assert "Indirect" in run("cards", "show", "bomb-ketch", "--cards", GAME).stdout


def test_only_cards_and_points_are_checked():
    ships = [pick("two-decker", count=9), pick("other-ship", name="Xebec", cost=30)]
    assert judge(GAME, ships, mfv=750).findings == ()
    assert errors(judge(GAME, ships, mfv=749)) == ["points.limit"]
    assert errors(judge(GAME, ["galleon"], mfv=749)) == ["card.unknown"]


@pytest.mark.parametrize("modifier", [-6, -1, 0, 2, 6])
@pytest.mark.parametrize(
    ("attacker", "answers", "damages"),
    [
        ("revenue-brig", {}, (2, 1, 1, 1)),
        ("revenue-brig", {"own_damage": 23, "light": 2, "multiplier": 3}, (6, 3, 3)),
        ("revenue-brig", {"own_damage": 24}, (2, 1, 1)),
        ("two-decker", {"own_damage": 47, "close_quarter_damage": 3}, (2, 2, 1, 3)),
        ("bomb-ketch", {"position": "front", "indirect_damage": 4}, (4, 4)),
    ],
)
def test_shooting_agrees_with_every_roll(attacker, answers, damages, modifier):
    def dealt(roll):
        hits = (face != 1 and (face == 10 or face + modifier >= 6) for face in roll)
        return sum(damage for damage, is_hit in zip(damages, hits, strict=True) if is_hit)

    every = rolls(len(damages))
    totals = [dealt(roll) for roll in every]
    found = odds(attacker, "harbour-cutter", damage=10, modifier=modifier, **answers)
    assert found["spreads"]["damage"] == spread(totals)
    assert found["figures"]["critical"] == share([10 in roll for roll in every])
    assert found["figures"]["crippled"] == share([11 < 10 + each < 18 for each in totals])
    assert found["figures"]["sunk"] == share([10 + each >= 18 for each in totals])


@pytest.mark.parametrize(
    ("answers", "ours", "theirs"),
    [
        ({}, (3, 0), (2, 0)),
        ({"own_damage": 20, "modifier": 1}, (2, 1), (2, 0)),
        ({"surrendered": "yes", "damage": 12}, (3, 0), (1, -1)),
    ],
)
def test_boarding_agrees_with_every_roll(answers, ours, theirs):
    def blows(crew, modifier):
        return [
            sum(4 if e == 10 else 2 * (e + modifier >= 6) for e in roll) for roll in rolls(crew)
        ]

    dealt, taken = blows(*ours), blows(*theirs)
    found = odds("bomb-ketch", "harbour-cutter", action="boarding", **answers)
    assert (found["spreads"]["damage"], found["spreads"]["taken"]) == (spread(dealt), spread(taken))
    assert found["figures"]["win"] == share([a > b for a, b in product(dealt, taken)])
    assert found["figures"]["draw"] == share([a == b for a, b in product(dealt, taken)])
    assert found["figures"]["loss"] == share([a < b for a, b in product(dealt, taken)])


def test_a_ship_is_crippled_slowed_repaired_and_sunk():
    report = judge(GAME, ["harbour-cutter", pick("other-ship", name="Xebec", cost=30)])
    game = start_game(Workspace(Context()), [report, report])

    def ship(at=0):
        return game.view().sides[0].models[at]

    def is_crippled():
        return "crippled" in [each.text.lower() for each in ship().marks]

    def counter(label, at=0):
        return next(each for each in ship(at).counters if each.label == label)

    game.make(counter("Speed").set_to(3))
    game.make(counter("Damage").set_to(11))
    assert (is_crippled(), counter("Speed").value) == (False, 3)
    game.make(counter("Damage").set_to(12))
    assert (is_crippled(), counter("Speed").value) == (True, 2)
    game.make(next(each for each in ship().moves if each.label.startswith("Repair")).move)
    assert not is_crippled()
    game.make(counter("Damage").set_to(18))
    game.make(counter("Damage", 1).set_to(40))
    assert (ship().is_out, ship(1).is_out) == (True, False)
