import json
import os

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleetforge.errors import InputError, SaveError
from fleetforge.systems.firestorm15.play.loading import admit
from fleetforge.systems.firestorm15.play.tracker import saving
from fleetforge.systems.firestorm15.play.tracker.asking import ROLL
from fleetforge.systems.firestorm15.play.tracker.turns import EndPhase
from fleetforge.systems.firestorm15.play.tracker.upkeep import SetByHand
from fleetforge.systems.firestorm15.rules.report import check
from support.paths import FORMATS_1, ROOT
from support.tracker import enter, examples, fire, named

FORMAT_1 = FORMATS_1 / "tracked-game.json"


def half_way():
    """One attack is done, and another has stopped at its critical."""
    store = saving.start(examples())
    tracker = store.tracker
    attack = fire(named(tracker, "Fury 1"), named(tracker, "Templar"))
    enter(tracker, attack, 5)
    tracker.begin(attack)
    tracker.enter(7)
    return store


def test_a_game_resumes_in_the_middle_of_an_attack_and_goes_on_the_same():
    store = half_way()
    first, again = store.tracker, saving.start(examples()).tracker
    assert (again.prompt, again.lines) == (first.prompt, first.lines)
    for tracker in (first, again):
        tracker.on_change = lambda: None
        tracker.enter(ROLL)
    assert (again.lines, again.values.snapshot()) == (first.lines, first.values.snapshot())
    again.cancel()
    while again.undo():
        pass
    assert again.values.snapshot() == again.fresh


def test_of_two_trackers_on_one_game_the_newest_resumes_and_the_other_is_named():
    first, second = saving.start(examples()), saving.start(examples())
    for store, dice in ((first, 5), (second, 6), (first, 5)):
        tracker = store.tracker
        enter(tracker, fire(named(tracker, "Fury 1"), named(tracker, "Templar")), dice)
    os.utime(second.path, (1, 1))
    again = saving.start(examples())
    assert (again.path, len(again.tracker.done)) == (first.path, 2)
    assert second.path != first.path
    assert str(second.path) in again.notices[-1]


def test_a_save_fits_the_published_schema():
    schema = json.loads((ROOT / "schemas" / "tracked-game.schema.json").read_text("utf-8"))
    assert jsonschema.Draft202012Validator(schema).is_valid(
        json.loads(half_way().path.read_bytes())
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_loads_whole(tmp_path, encoding):
    path = tmp_path / "game.json"
    path.write_bytes(FORMAT_1.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    tracker = saving.resume(path).tracker
    assert (named(tracker, "Fury 1").hp, len(tracker.done)) == (3, 1)
    assert tracker.prompt.text.startswith("Critical on Fury 1")


def edited(tmp_path, change):
    data = json.loads(FORMAT_1.read_bytes())
    change(data)
    (path := tmp_path / "game.json").write_text(json.dumps(data), "utf-8")
    return path


def test_an_entry_that_no_longer_fits_is_asked_again(tmp_path):
    store = saving.resume(edited(tmp_path, lambda data: data["pending"]["entries"].append(13)))
    assert store.tracker.pending.entries == (7,)
    assert "asked again" in store.notices[-1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(format=2), "newer fleetforge"),
        (lambda data: data.update(kind="session"), "not a tracked game"),
        (lambda data: data["state"].update(game={"turn": 0}), "turn cannot be 0"),
        (lambda data: data["done"][0]["before"].update({"999": {"hp": 1}}), "no such value"),
    ],
)
def test_a_bad_save_is_refused_with_its_cause(tmp_path, change, cause):
    with pytest.raises(InputError, match=f"game.json: .*{cause}"):
        saving.resume(edited(tmp_path, change))


def leaves(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list) and key != "sessions":
            yield from leaves(value)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([None, -1, 0, 3, 10**30, "x", True, [], {}, 1.5]))
def test_a_mutated_save_loads_or_is_refused(tmp_path, place, value):
    def mutate(data):
        places = list(leaves(data))
        holder, key = places[place % len(places)]
        holder[key] = value

    try:
        store = saving.resume(edited(tmp_path, mutate))
    except InputError as error:
        assert "game.json" in str(error)
    else:
        assert store.slip_text


def test_no_game_is_ever_replaced():
    first = half_way()
    content = first.path.read_bytes()
    fresh = saving.start(examples(), new=True)
    assert (fresh.path != first.path, fresh.tracker.done) == (True, [])
    enter(fresh.tracker, EndPhase(what="finish"))
    assert saving.start(examples()).path not in (first.path, fresh.path)
    assert first.path.read_bytes() == content
    with pytest.raises(InputError, match="other lists"):
        saving.start(examples("aquan"), first.path)


def test_two_trackers_on_one_file_keep_both_games():
    first, second = saving.start(examples()), saving.start(examples())
    for turn, store in ((2, first), (3, second)):
        enter(store.tracker, SetByHand(values={"game": {"turn": turn}}))
    turns = [saving.resume(each.path).tracker.tally.progress.turn for each in (first, second)]
    assert (turns, "changed on disk" in second.notices[-1]) == ([2, 3], True)


def test_a_failed_save_is_reported_and_the_game_goes_on(monkeypatch):
    def full(path, content):
        raise SaveError(f"{path}: not saved: No space left on device.")

    store = half_way()
    with monkeypatch.context() as patch:
        patch.setattr("fleetforge.core.tracking.store.write_atomic", full)
        store.tracker.enter(8)
    assert "No space left" in store.problem
    store.tracker.enter(False)
    assert (store.problem, len(saving.resume(store.path).tracker.done)) == (None, 2)


def test_the_slip_is_written_at_the_end_and_withdrawn_by_undo():
    store = saving.start(examples())
    enter(store.tracker, EndPhase(what="finish"))
    assert "Draw, 0 VP to 0" in store.slip_path.read_text("utf-8")
    store.tracker.undo()
    assert not store.slip_path.exists()


def test_conceding_ends_the_game_with_a_slip_that_names_an_unnamed_fleets_player():
    first, second = examples()
    unnamed = check(first.report.fleet.but(name="", player="Sam"), first.report.catalogue)
    store = saving.start([admit(unnamed, "a"), second])
    enter(store.tracker, SetByHand(values={"side-2": {"conceded": True}}))
    assert "Major Triumph for Sam by concession" in store.slip_path.read_text("utf-8")
