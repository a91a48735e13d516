"""Whatever is done to a form, it gives an action that plays, or the rule that it breaks."""

import json
from copy import copy
from dataclasses import fields

import pytest

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.dice.sources import SeededDice
from fleetforge.systems.firestorm15.engine.core.pieces import Flight
from fleetforge.systems.firestorm15.play.tracker.asking import ROLL, Count
from fleetforge.systems.firestorm15.play.tracker.checklist import checklist
from fleetforge.systems.firestorm15.play.tracker.fighting import Declared, Fire
from fleetforge.systems.firestorm15.play.tracker.forms import by_hand, close_range
from fleetforge.systems.firestorm15.play.tracker.forms.firing import FireForm, RunForm
from fleetforge.systems.firestorm15.play.tracker.upkeep import Command, Ferry
from support.combat import card, gun
from support.tracker import enter, made_up, named, tracked


def any_form(tracker, dice):
    tally = tracker.tally
    piece = dice.choice([each for each in tally.pieces.values() if each.in_play])
    target = dice.choice([each for each in tally.of_side(1 - piece.side) if each.in_play])
    if not dice.below(8):
        others = [close_range.MineForm(tally, piece), by_hand.PieceForm(tracker, piece)]
        return dice.choice([*others, by_hand.GameForm(tracker)])
    if isinstance(target, Flight):
        return close_range.FlakForm(tally, piece, target)
    if isinstance(piece, Flight):
        return dice.choice([RunForm, close_range.BoardForm])(tally, piece, target)
    if dice.below(3):
        return FireForm(tally, piece, target, [])
    kinds = [close_range.BoardForm, close_range.BarrageForm, close_range.DisruptForm]
    return dice.choice(kinds)(tally, piece, target)


def any_action(tracker, dice):
    tally = tracker.tally
    if not dice.below(4):
        others = [Command(ship=dice.choice(tally.ships).id), dice.choice(checklist(tally)).action]
        return dice.choice([*others, *(Ferry(flight=each.id) for each in tally.flights)])
    form = any_form(tracker, dice)
    for _ in range(dice.below(3)):
        if rows := list(form.rows()):
            form.turn(dice.choice(rows), dice.choice([-1, 1]))
    form.preview()
    result = form.result()
    return Fire(attacks=[result]) if isinstance(result, Declared) else result


def play_at_random(tracker, seed, actions):
    """Gives every piece's whole condition before each action that changed something."""
    dice, history = SeededDice(seed), []
    for _ in range(actions):
        if tracker.tally.early_result:
            break
        before = conditions(tracker)
        try:
            tracker.begin(any_action(tracker, dice))
        except InputError:
            assert conditions(tracker) == before
        while prompt := tracker.prompt:
            if isinstance(prompt, Count):
                tracker.enter(ROLL if prompt.rollable else prompt.numbers[0])
            else:
                caught = prompt.kind == "caught"
                tracker.enter(prompt.default if caught else prompt.random_answer(dice))
        history += [before] * (len(tracker.done) - len(history))
    return history


def conditions(tracker):
    pieces = [
        {field.name: copy(getattr(each, field.name)) for field in fields(each)} | {"profile": None}
        for each in tracker.tally.pieces.values()
    ]
    return [each | {"used": sorted(each.get("used", ()))} for each in pieces]


@pytest.mark.parametrize(
    "fleets", [("terran", "dindrenzi"), ("aquan", "relthoza"), ("directorate", "sorylian")]
)
def test_random_play_can_be_saved_and_undone_to_the_last_marker(fleets):
    tracker = tracked(*fleets)
    history = play_at_random(tracker, 1, 70)
    assert len(history) > 20
    tracker.values.check(json.loads(json.dumps(tracker.settled)))
    for before in reversed(history):
        tracker.undo()
        assert conditions(tracker) == before


def test_the_attack_form_starts_on_the_best_link_and_a_weapon_can_differ():
    guns = [gun(3), gun([4, 6, 2, 0], arc="port")]
    tracker = made_up([[card(guns=guns)] * 2], [[card()]])
    first, second, target = tracker.tally.ships
    form = FireForm(tracker.tally, first, target, [])
    assert "9 dice at 4+" in form.preview()[0].heading
    form.set((second, second.profile.guns[1]), (1, True))
    assert "7 dice at 4+" in form.preview()[0].heading
    form.set("band", 4)
    with pytest.raises(InputError, match="No weapon"):
        form.result()


def test_torpedoes_count_the_defenders_that_are_ticked():
    tracker = tracked()
    form = FireForm(tracker.tally, named(tracker, "Templar"), named(tracker, "Fury 1"), [])
    form.set("torpedo", True)
    assert len(form.result().defenders) == 4
    form.set(("defends", named(tracker, "Victory").id), False)
    shown = form.preview()[0].text.split("Defensive Fire ")[1].split(",")[0]
    assert shown in enter(tracker, Fire(attacks=[form.result()]), 5, 1)[1]
