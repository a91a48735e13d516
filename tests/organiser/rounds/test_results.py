import json
import shutil
from random import Random

import pytest

from fleetforge.core.finished_game import FinishedGame, read_result_code, result_code
from fleetforge.core.scoring import Scoring
from fleetforge.errors import InputError
from fleetforge.files.tables import to_xlsx
from fleetforge.organiser.rounds import scores
from fleetforge.organiser.rounds.result_files import results_in
from fleetforge.organiser.rounds.sign_up import read_sign_ups
from fleetforge.organiser.rounds.standings import standings
from fleetforge.organiser.rounds.stored import AcceptedList, PairedGame, PairedRound
from fleetforge.systems.firestorm15.play.tracker.saving import resume
from support.paths import FORMATS_1
from support.tournaments import HEADER, NAMES, EventDay, tournament_of

ROUND_ONE = "1,Ada,Ben,300,100\n1,Cy,Dev,100,105\n"


@pytest.fixture
def day(tmp_path, run):
    return EventDay(tmp_path, run)


def test_a_sheet_entered_again_leaves_a_typed_correction_alone(day):
    day.sheet(ROUND_ONE)
    day("score", 1, 100, 300)
    assert "stays as it was corrected" in day.sheet(ROUND_ONE + "2,Ada,Cy,0,0\n2,Ben,Dev,0,0\n")
    assert day.points == {"Ada": 7, "Ben": 13, "Cy": 10, "Dev": 10}
    day.sheet("1,Ada,Ben,301,100\n")
    assert day.points["Ada"] == 13


def test_codes_are_found_among_the_words_of_a_message(day):
    day.sheet("1,Ada,Ben,,\n1,Cy,Dev,,\n")
    first, second = (
        result_code(
            FinishedGame(
                kind="result", sides=[{"player": won, "score": 300}, {"player": lost, "score": 100}]
            )
        )
        for won, lost in (("Ada", "Ben"), ("Cy", "Dev"))
    )
    message = f"Ours: {first[:9]}\n{first[9:]}, and theirs ({second}).\nSent from my phone"
    assert "code 2: the code is cut" in day("results", message.replace("Cy", "Cv"), refused=True)
    day("results", message)
    assert day.points == {"Ada": 8, "Ben": 2, "Cy": 8, "Dev": 2}


def test_a_sheet_tells_of_what_may_be_a_slip(day):
    said = day.sheet("1,Ada,Ben,312,-120\n1,Cy,,300,100\n")
    assert "Entered 1 result and 1 bye" in said and "-120 is a score below 0" in said
    assert "Cy has a bye in round 1, but" in said and "without its points: Dev." in said


def one_game(**settings):
    event = tournament_of(["Ada Lovell", "Player 07"], **settings)
    event.rounds.append(PairedRound(games=[PairedGame(table=1, players=list(event.players))]))
    return event


@pytest.mark.parametrize(
    ("typed", "points", "margins"),
    [
        ("109 100", (5, 5), (0, 0)),
        ("0 0", (5, 5), (0, 0)),
        ("110 100", (6, 4), (10, 0)),
        ("100-129", (4, 6), (0, 29)),
        ("130 - 100", (7, 3), (30, 0)),
        ("149, 100", (7, 3), (49, 0)),
        ("150:100", (8, 2), (50, 0)),
        ("1 0", (8, 2), (1, 0)),
        ("5 -3", (8, 2), (8, 0)),
        ("400 100 crush", (9, 1), (300, 0)),
        ("100 400 ada wins crushing", (9, 1), (0, 0)),
        ("100 100 player 07 wins", (4, 6), (0, 0)),
        ("lov concedes", (0, 8), (0, 0)),
        ("90 20 p c", (8, 0), (70, 0)),
        ("both concede", (0, 0), (0, 0)),
    ],
)
def test_firestorm_scores_the_rulebooks_margins(typed, points, margins):
    event = one_game()
    scores.enter_typed(event, 1, f"1 {typed}")
    assert event.awarded(event.game_at(1, 1))[1:3] == (points, margins)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 300", "two scores"),
        ("1 300 100 50", "two scores"),
        ("1 300 10.5", "two scores"),
        ("1 1,250", "no comma"),
        ("1 ada wins", "two scores"),
        ("2 1 1", "no table 2"),
        ("ada 1 1", "table's number"),
        ("1 1 1 zed wins", "Say who"),
        ("1 1 1 crushing", "winner must be named"),
        ("1 1 2 m", "After the scores"),
        ("1 99999999 2", "no score"),
    ],
)
def test_a_typed_result_is_never_guessed(typed, cause):
    with pytest.raises(InputError, match=cause):
        scores.read_typed(one_game(), 1, typed)


@pytest.mark.parametrize("cell", ["1250", "1,250", "1.250", "1 250", "1250.0", "1,250.00"])
def test_a_sheets_score_in_any_locale(cell):
    assert scores.score_in(cell) == 1250


def test_an_event_amends_or_replaces_the_scoring(tmp_path, run):
    rows = "1,Ada,Ben,300,100\n1,Cy,\n"
    day = EventDay(tmp_path, run, NAMES[:3], "scoring = { bye = { points = 5.5 } }")
    day.sheet(rows)
    assert day.points == {"Ada": 8, "Cy": 5.5, "Ben": 2}
    whole = day("scoring", "--toml")
    day = EventDay(tmp_path, run, NAMES[:3], whole.replace("winner = 8", "winner = 20"))
    assert day.points == {"Ada": 20, "Cy": 5.5, "Ben": 2}
    own = "scoring = { bands = [{ lead = 1, winner = 2, loser = 0 }] }"
    assert EventDay(tmp_path, run, NAMES[:3], own).points == {"Ada": 2, "Cy": 2, "Ben": 0}
    assert "winner must be named" in day("score", 1, 50, 50, refused=True)


def test_an_event_begun_on_paper_goes_on(tmp_path, run):
    day = EventDay(tmp_path, run, NAMES[:6], "rounds = 2")
    day.sheet(ROUND_ONE + "1,Erin,,,\n")
    assert day.points == {"Ada": 8, "Erin": 7, "Cy": 5, "Dev": 5, "Ben": 2, "Farid": 0}
    paired = day.json("pair", "--seed", 1)
    assert (paired["round"], paired["bye"], len(paired["tables"])) == (2, None, 3)
    assert "missing the result" in day("pair", refused=True)
    day.sheet("".join(f"2,{t['players'][1]},{t['players'][0]},9,0\n" for t in paired["tables"]))
    assert [each["scores"] for each in day.json("tables")["tables"]] == [[0, 9]] * 3
    assert "is over" in day("pair", refused=True)
    assert "only 2 rounds" in day.sheet("3,Ada,Dev,1,2\n", refused=True)


def test_an_event_without_a_register_takes_the_sheets_players(tmp_path, run):
    day = EventDay(tmp_path, run, [])
    day.sheet(ROUND_ONE)
    assert day.points == {"Ada": 8, "Cy": 5, "Dev": 5, "Ben": 2}


def test_a_correction_keeps_its_history_and_the_later_round(day):
    day.sheet(ROUND_ONE)
    later = day.json("pair")
    assert "Entered 0 results" in day.sheet(ROUND_ONE)
    assert "Later rounds stay" in day("score", 1, 100, 300, "--round", 1, "--reason", "swapped")
    assert (day.points["Ben"], day.json("tables")) == (8, later)
    was, now = day("history").splitlines()[1:]
    assert "Ada beats Ben 300 to 100" in was and "swapped" in was and "Ben beats Ada" in now
    assert "Corrected" in day.sheet(ROUND_ONE.replace("300", "310"))
    day("score", 1, "clear", "--round", 1)
    assert len(day.store.read().game_at(1, 1).earlier) == 3


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,Ada,Bne,1,2", "Did you mean Ben?"),
        ("1,Ada,Cy,1,2", "Ada plays Ben"),
        ("1,Ada,,,", "Ada plays Ben"),
        ("1,Ben,Ada,1,2", "an earlier row"),
        ("2,Ada,Ada,1,2", "another as the opponent"),
        ("3,Ada,Cy,1,2", "cannot follow round 1"),
        ("0,Ada,Cy,1,2", "cannot follow"),
        ("two,Ada,Cy,1,2", "no number of a round"),
        ("2,Ada,Cy,1,", "a score is missing"),
        ('2,Ada,Cy,"12,5",2', "no score"),
        ("2,Ada,Cy,1,1,Ben", "must be Ada or Cy"),
        ("2,Ada,Cy,1,1,,yes", "must be Ada or Cy"),
        ("2,Ada,Cy,1,1,Ada,Ada", "both win and concede"),
    ],
)
def test_a_sheet_with_a_bad_row_enters_nothing(day, row, cause):
    said = day.sheet(f"{ROUND_ONE}{row}\n", refused=True)
    assert "row 4" in said and cause in said
    assert not day.store.path.exists()


def test_a_sheet_as_people_save_it(day, tmp_path):
    header = "Winter Open;;;;\n;;;;\nPlayer;Opponent;Round;Opponent's Score;Score;Notes\n"
    day.sheet(" ada ;BEN;R1;100;300.0;fun\n;;;;\nCy;Dev;1;105;100\n", header)
    expected = day.json("tables")
    day.store.path.unlink()
    rows = [line.split(",") for line in (HEADER + ROUND_ONE).splitlines()]
    (tmp_path / "r.xlsx").write_bytes(to_xlsx({"Notes": [["hello"]], "Games": rows}))
    day("results", tmp_path / "r.xlsx")
    assert day.json("tables") == expected
    assert expected["tables"][0] == {
        "table": 1, "players": ["Ada", "Ben"], "scores": [300, 100], "winner": "Ada"
    }  # fmt: skip


def test_standings_say_why_and_count_penalties(tmp_path, run):
    day = EventDay(tmp_path, run, NAMES[:6])
    day.sheet("1,Ada,Ben,300,100\n1,Cy,Dev,300,100\n1,Erin,Farid,400,100\n2,Ben,Farid,10,0\n")
    day("penalty", "ben", 3, "slow play")
    rows = day.json("standings")["standings"]
    assert [(r["player"], r["points"], r["why"]) for r in rows] == [
        ("Erin", 8, "Margin, 300 to 200"),
        ("Ada", 8, "Schedule, 5 to 2"),
        ("Cy", 8, "Points, 8 to 7"),
        ("Ben", 7, "Points, 7 to 4"),
        ("Farid", 4, "Points, 4 to 2"),
        ("Dev", 2, ""),
    ]
    day("penalty", "ben", "--withdraw")
    assert day.points["Ben"] == 10


def test_head_to_head_counts_only_games_between_the_tied(tmp_path):
    event = tournament_of(NAMES[:4], scoring=Scoring(tie_breaks=["head-to-head"]))
    rows = "1,Ada,Ben,1,9\n1,Cy,Dev,9,1\n2,Ada,Dev,900,1\n2,Ben,Cy,1,9\n"
    (tmp_path / "r.csv").write_text(HEADER + rows)
    results_in(str(tmp_path / "r.csv"), event.event.system)(event)
    assert [(r.player, r.ahead_on) for r in standings(event)[1:3]] == [
        ("Ben", "head-to-head"),
        ("Ada", "points"),
    ]


def finished(first, second, **more):
    return FinishedGame(kind="result", sides=[first, second], **more)


def accept(day, **seals):
    def step(event):
        for name, seal in seals.items():
            event.update(name, accepted=AcceptedList(seal=seal, points=800))
        return []

    day.store.change(step)


def test_a_code_holds_any_result_and_shows_any_slip():
    game = finished(
        {"player": "Zoë / O'Neill+1", "seal": "1a2b-3c4d", "score": -3, "won": True},
        {"score": 120, "conceded": True},
        round=2,
        outcome="Major Triumph",
    )
    code = result_code(game)
    assert read_result_code(f" {code[:20]}\n{code[20:]} ") == game
    for at in range(len(code)):
        with pytest.raises(InputError):
            read_result_code(code[:at] + ("7" if code[at] != "7" else "8") + code[at + 1 :])


def test_a_code_is_checked_against_the_pairing_and_the_seals(day):
    day.sheet("1,Ada,Ben,,\n1,Cy,Dev,,\n")
    accept(day, Ada="aaaa", Ben="bbbb", Cy="cccc")
    ben, ada = {"seal": "bbbb", "score": 300}, {"player": "ada", "seal": "aaaa", "score": 100}
    for game, cause in [
        (finished(ben, {"player": "Cy", "score": 1}), "were not paired"),
        (finished(ben, ada, round=2), "no round 2"),
        (finished(ben, {"seal": "eeee", "score": 1}), "no accepted list has the seal eeee"),
        (finished(ben, ada | {"seal": "cccc"}), "the accepted one is aaaa"),
    ]:
        assert cause in day("results", result_code(game), refused=True)
    assert "Ben beats Ada 300 to 100" in day("results", result_code(finished(ben, ada)))
    other = result_code(finished(ben | {"score": 0}, ada | {"seal": "ffff"}))
    assert "Warning: Ada played the list ffff" in day("results", other, "--any-seal")
    assert "with another seal" in day("history")


def test_a_tracked_game_gives_its_result_once_it_is_over(day, tmp_path):
    path = shutil.copy(FORMATS_1 / "tracked-game.json", tmp_path / "game.json")
    day.sheet("1,Ada,Ben,,\n")
    first, second = (report.seal for report in resume(path).tracker.tally.reports)
    accept(day, Ben=first, Ada=second)
    assert "not over" in day("results", path, refused=True)
    data = json.loads(path.read_bytes()) | {"pending": None}
    data["state"] |= {"game": {"over": True}, "side-2": {"conceded": True}}
    path.write_text(json.dumps(data))
    assert "Ada concedes to Ben" in day("results", path)


def mutated(text, chance):
    data = bytearray(text.encode())
    for _ in range(chance.randint(1, 5)):
        at = chance.randrange(len(data))
        data[at : at + chance.randint(0, 4)] = chance.choice(
            [
                b"",
                b",",
                b'"',
                b"\n",
                b"\0",
                b"-",
                b"9" * 30,
                b"\xff",
                b"@",
                b"x" * 300,
                b"\xc2\xb2",
                b"\t",
            ]
        )
    return bytes(data)


@pytest.mark.parametrize("seed", range(4))
def test_mutated_input_gives_a_result_or_a_refusal(tmp_path, seed):
    chance, path, outcomes = Random(seed), tmp_path / "input", set()
    game = finished({"player": "Ada", "score": 5}, {"player": "Ben", "score": 1})
    samples = (
        HEADER + ROUND_ONE + "2,Ada,Cy,1,1,Cy\n2,Ben,\n",
        result_code(game),
        game.model_dump_json(),
    )
    for _ in range(150):
        event = tournament_of(NAMES[: chance.choice([0, 4])])
        path.write_bytes(mutated(chance.choice(samples), chance))
        sign_ups = mutated("Name,Email,Club\nAda,a@example.org,Void\nAda,,\nBen,,Void\n", chance)
        typed = mutated("1 300-100 ada wins crushing", chance).decode(errors="replace")
        for n, attempt in enumerate([
            lambda: results_in(str(path), event.event.system)(event) and standings(event),  # noqa: B023
            lambda: read_sign_ups(sign_ups, chance.choice(["a.csv", "a.txt"])),  # noqa: B023
            lambda: scores.read_typed(one_game(), 1, typed),  # noqa: B023
        ]):  # fmt: skip
            try:
                outcomes.add((n, bool(attempt())))
            except InputError:
                outcomes.add((n, False))
    assert len(outcomes) >= 5


@pytest.mark.parametrize("row", ["1,Ada,,300,200", "1,,Ada,200,300"])
def test_a_bye_with_two_scores_is_doubted_whichever_name_is_missing(tmp_path, row):
    (path := tmp_path / "a.csv").write_text(f"{HEADER}{row}\n", "utf-8")
    event = tournament_of(NAMES[:4])
    said = results_in(str(path), event.event.system)(event)
    assert "Warning: Ada has a bye in round 1, but an opponent's score." in said
