"""Saved games: resuming exactly, outliving rule fixes, and refusing damage."""

import errno
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine import snapshot
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.play.autosave import SaveFile, latest
from fleetforge.systems.firestorm15.play.history import read_replay
from fleetforge.systems.firestorm15.play.log import log_lines
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.systems.firestorm15.play.saves import read_save
from support.paths import FORMATS_1, ROOT
from support.playing import advance, as_stored, example_match, rewrite

CARDS = {"game_cards": True, "orders": "open", "turns": 2}
FORMAT_1 = FORMATS_1 / "saved-game.json"


def saved(match, path):
    match.file = SaveFile(path)
    match.save()
    match.file = None
    return path


@pytest.fixture(scope="module")
def underway(tmp_path_factory):
    """The bytes of a save in mid-activation, with ships moved and fire to declare."""
    match = advance(example_match(), lambda each: each.kind == "fire")
    return saved(match, tmp_path_factory.mktemp("saves") / "game.json").read_bytes()


@pytest.fixture
def path(tmp_path, underway):
    (tmp_path / "game.json").write_bytes(underway)
    return tmp_path / "game.json"


@pytest.mark.parametrize("seats", [("good", "good"), ("easy", "good")])
def test_a_game_resumed_again_and_again_is_the_unbroken_game(tmp_path, seats):
    unbroken, match = (example_match(seats, 7, **CARDS) for _ in range(2))
    unbroken.play_to_end()
    answers = in_mid_step = 0
    while match.game.pending:
        match.play_on()
        if (answers := answers + 1) % 23 == 0:
            in_mid_step += bool(match.game.answers)
            match = Match.resume(saved(match, tmp_path / "game.json"))
            assert match.notices == []
            match.file = None
    assert in_mid_step > 2
    whole, broken = (saved(m, tmp_path / f"{n}.json") for n, m in enumerate((unbroken, match)))
    assert json.loads(broken.read_bytes()) == json.loads(whole.read_bytes())


def test_each_activation_is_saved_as_it_ends(tmp_path):
    match = example_match(("easy", "easy"), file=SaveFile(tmp_path / "game.json"), turns=1)
    seen = set()
    while match.game.pending:
        match.play_on()
        if match.game.state.turn and not match.game.answers:
            assert json.loads(match.file.path.read_bytes())["boundary"] == match.game.boundary
            seen.add(match.game.events_at_boundary)
    assert len(seen) > 10
    assert read_save(match.file.path).finished


def test_a_save_fits_its_published_schema(underway):
    schema = json.loads((ROOT / "schemas" / "saved-game.schema.json").read_bytes())
    validator, data = Draft202012Validator(schema), json.loads(underway)
    assert [each.message for each in validator.iter_errors(data)] == []
    assert not validator.is_valid(data | {"boundary": {"seed": 1}})


def test_the_frozen_sample_of_format_1_replays_and_plays_on():
    assert read_replay(FORMAT_1).positions[-1].state.turn == 2
    match = Match.resume(FORMAT_1)
    match.file = None
    match.play_to_end()
    assert match.game.result is not None


def test_a_refused_answer_resumes_just_before_it(path):
    data = json.loads(path.read_bytes())
    at = next(n for n, each in enumerate(data["answers"]) if each["kind"] == "move")
    data["answers"][at]["answer"][1] = [["ahead", 99]]
    path.write_text(json.dumps(data))
    match = Match.resume(path)
    assert (match.decision.kind, len(match.game.answers)) == ("move", at)
    assert "resumes just before it" in match.notices[0]
    assert "may move only" in match.notices[0]


def test_an_answer_to_a_question_that_is_no_longer_asked_is_not_given_to_another(path):
    rewrite(path, lambda data: data["answers"][0].update(kind="withdrawn"))
    match = Match.resume(path)
    assert match.game.answers == []
    assert "now ask something else" in match.notices[0]


def test_answers_that_now_lead_elsewhere_are_remarked(path):
    rewrite(path, lambda data: data["events"][-1].update(trail=[[0, 0], [1, 1]]))
    assert "went differently" in Match.resume(path).notices[0]


def test_an_event_of_another_version_is_kept_and_stops_nothing(path):
    foreign = {"kind": "solar-flare", "piece": 2}
    rewrite(path, lambda data: data["events"].__setitem__(3, foreign))
    match = Match.resume(path)
    match.save()
    assert match.notices == []
    events = read_replay(path).saved.events
    assert events[3]["stored"] == foreign
    assert sum("another version" in line.text for line in log_lines(events, match.game.state)) == 1


def test_a_replay_has_every_position_and_runs_no_rule(tmp_path, monkeypatch):
    match = example_match(("easy", "easy"), **CARDS)
    boundaries = [match.game.boundary]
    while match.game.pending:
        match.play_on()
        boundaries += [match.game.boundary] * (match.game.boundary is not boundaries[-1])
    path = saved(match, tmp_path / "game.json")
    rewrite(path, lambda data: data["frames"][-1].update(score=[1, 2]))
    monkeypatch.delattr(Game, "__init__")
    monkeypatch.delattr("fleetforge.systems.firestorm15.play.history.victory_points")
    replay = read_replay(path)
    secrets = snapshot.from_data(boundaries[-1]).secrets
    shown = [snapshot.Snapshot(0, 0, each.state, secrets) for each in replay.positions]
    assert [snapshot.to_data(e)["state"] for e in shown] == [e["state"] for e in boundaries]
    assert replay.saved.events == as_stored(match.game.events)
    assert replay.positions[-1].score == (1, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_save_reads_the_same_however_an_editor_wrote_it(path, encoding):
    before = read_save(path)
    data = json.loads(
        path.read_bytes(), parse_float=lambda n: int(float(n)) if n[-2:] == ".0" else float(n)
    )
    path.write_text(json.dumps(data, indent=1, sort_keys=True), encoding=encoding, newline="\r\n")
    assert read_save(path) == before


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text[: len(text) // 2], "not valid JSON"),
        (lambda text: text.replace('"hp":8', '"hp":7', 1), "damaged: it no longer matches"),
        (lambda text: text.replace('"format":1', '"format":2'), "newer fleetforge"),
        (lambda text: text.replace('"person"', '"genius"'), r"seats\[1\]: must be"),
        (lambda text: "", "not a saved game"),
        (lambda text: 'name = "Third Line"', "not a saved game"),
    ],
)
def test_damage_is_named(path, change, said):
    path.write_text(change(path.read_text()))
    with pytest.raises(InputError, match=f"game.json: .*{said}"):
        Match.resume(path)


ODD = st.sampled_from([None, True, -1, 0, 3, 2.5, 10**30, "", "x", [], [[]], [1], {}, {"a": 1}])


@settings(max_examples=60)
@given(st.data())
def test_a_mutated_save_gives_a_game_or_a_refusal(tmp_path_factory, underway, data):
    """With its checksum made good, so that the mutation gets as far as it can."""

    def mutate(node):
        key = data.draw(st.sampled_from(["answers", "boundary", "events", "frames", "lists"]))
        while isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 7)):
            node = node[key]
            key = data.draw(st.sampled_from(list(node if type(node) is dict else range(len(node)))))
        if data.draw(st.booleans()):
            node[key] = data.draw(ODD)
        else:
            del node[key]

    path = tmp_path_factory.getbasetemp() / "mutant.json"
    path.write_bytes(underway)
    rewrite(path, mutate)
    for read in (Match.resume, read_replay):
        try:
            assert read(path)
        except InputError as error:
            assert str(error).startswith(str(path))


def test_a_full_disk_is_told_once_and_the_game_goes_on(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    match, before = Match.resume(path), path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        advance(match, lambda _: match.game.state.turn == 2)
    assert match.notices == [f"{path}: not saved: No space left on device. The game goes on."]
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    match.save()
    assert match.notices[1:] == ["Saving works again."]
    assert Match.resume(path).game.state.turn == 2


def test_a_folder_that_cannot_be_written_is_told(tmp_path):
    (tmp_path / "games").write_text("a file, where the folder should be")
    match = example_match(file=SaveFile(tmp_path / "games" / "game.json"))
    advance(match, lambda each: each.kind == "deploy")
    assert len(match.notices) == 1
    assert "not saved" in match.file.problem


def test_two_new_games_have_a_file_each():
    first, second = (SaveFile.for_new_game(["../A", "con"]) for _ in range(2))
    assert first.path != second.path
    assert first.path.parent == second.path.parent
    assert first.path.name.startswith("a-v-con")


def test_a_game_resumed_twice_parts_into_two_files(path):
    first, second = Match.resume(path), Match.resume(path)
    first.give([])
    first.save()
    kept = path.read_bytes()
    second.give(second.advice())
    second.save()
    assert path.read_bytes() == kept
    assert second.file.path.name in second.notices[0]
    assert as_stored(Match.resume(second.file.path).game.events) == as_stored(second.game.events)


def test_the_latest_game_is_found_past_a_damaged_one(home, underway):
    with pytest.raises(InputError, match="no unfinished game"):
        latest(unfinished=True)
    (home / "games").mkdir()
    for age, (name, content) in enumerate([("old", underway), ("new", underway), ("bad", b"{")]):
        (home / "games" / f"{name}.json").write_bytes(content)
        os.utime(home / "games" / f"{name}.json", (age, age))
    path, passed_over = latest(unfinished=True)
    assert path.stem == "new"
    assert "bad.json: not valid JSON" in passed_over[0]


class Killed(BaseException):
    pass


@pytest.mark.parametrize("cut", [0, 9])
def test_a_kill_between_whole_saves_loses_at_most_one_activation(tmp_path, monkeypatch, cut):
    monkeypatch.setattr("fleetforge.systems.firestorm15.play.match._SHARE_OF_TIME_SAVING", 1e-9)
    path, bots = tmp_path / "game.json", ("easy", "easy")
    (whole := example_match(bots, turns=2)).play_to_end()
    match = example_match(bots, file=SaveFile(path), turns=2)
    advice = match.advice

    def dying():
        if match.game.state.turn == 2:
            raise Killed
        return advice()

    monkeypatch.setattr(match, "advice", dying)
    with pytest.raises(Killed):
        match.play_to_end()
    journal = tmp_path / "game.json.journal"
    journal.write_bytes(journal.read_bytes() + b'{"kind": "move"'[:cut])
    again = Match.resume(path)
    assert len(json.loads(path.read_bytes())["events"]) < match.game.events_at_boundary
    assert (again.game.boundary, again.notices) == (match.game.boundary, [])
    again.play_to_end()
    assert (as_stored(again.game.events), journal.exists()) == (as_stored(whole.game.events), False)
