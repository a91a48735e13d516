import json
import tomllib

import jsonschema
import pytest

from fleetforge.core.context import Context
from fleetforge.core.doubts import SKIP
from fleetforge.errors import InputError, SaveError
from fleetforge.organiser import decisions
from fleetforge.reading.loading import load
from support.fleets import parse_fleet
from support.organising import CARDS, DOUBTFUL, ILLEGAL, LEGAL, PHOTO, fleet_file, zipped
from support.paths import ROOT


@pytest.fixture
def waived(office):
    here = office({"sam.txt": ILLEGAL}, ["Sam"])
    desk = here.desk()
    desk.waive(0, desk[0].errors[0], "Painted <seven>")
    return here


def test_a_doubtful_line_is_settled_and_the_original_kept(office):
    here = office({"a.txt": DOUBTFUL})
    desk = here.desk()
    doubt = desk[0].doubts[0]
    desk.read_line(0, doubt.number, doubt.candidates[0].meaning)
    assert "Lancer" in [each.name for each in desk[0].report.priced.entries]
    assert here.by_name("points")["a.txt"] == desk[0].report.points > 460
    desk.read_line(0, doubt.number, SKIP)
    assert here.by_name("remarks") == {"a.txt": ["The organiser left line 4 out of the list."]}
    assert (here.lists / "a.txt").read_text() == DOUBTFUL


def test_a_photo_in_a_zip_is_entered_and_given_to_its_player(office):
    here = office({"z.zip": zipped({"p.jpg": PHOTO})}, ["Kim"])
    desk = here.desk()
    desk.enter(0, parse_fleet(fleet_file(), "toml", ""))
    desk.assign(0, "kim")
    (entry,) = here.data()["lists"]
    assert (entry["status"], entry["points"], entry["player"]) == ("legal", 460, "Kim")
    schema = json.loads((ROOT / "schemas" / "decisions.schema.json").read_text(encoding="utf-8"))
    jsonschema.validate(tomllib.loads(desk.decisions_file.read_text(encoding="utf-8")), schema)


def test_the_version_that_counts_decides_the_exit_code(office):
    here = office({"sam-v2.txt": LEGAL, "sam.txt": ILLEGAL}, ["Sam"])
    assert here.check().exit_code == 1
    here.desk().count_only(0)
    assert (here.check().exit_code, here.notices()) == (0, [])
    here.put({"sam-v3.txt": ILLEGAL})
    assert here.notices() == [("resubmission", "Sam")]


def test_a_waiver_shows_with_its_reason_everywhere(waived):
    result = waived.check("--report", waived.report)
    assert result.exit_code == 0 and "Painted <seven>" in result.stdout
    (finding,) = waived.by_name("findings")["sam.txt"]
    assert (finding["rule"], finding["waived"]) == ("squadron.size", "Painted <seven>")
    written = waived.written()
    for name in ("lists.csv", "replies/sam.txt", "sessions/sam.json"):
        assert b"Painted <seven>" in written[name]
    for name in ("overview.html", "print/rosters.html", "print/sign-in.html"):
        assert b"Painted &lt;seven&gt;" in written[name]


def test_a_waived_session_is_legal_for_a_game_until_it_is_changed(waived):
    waived.check("--report", waived.report)
    session = waived.report / "sessions" / "sam.json"
    assert load(session, Context()).report.legal
    data = json.loads(session.read_text(encoding="utf-8"))
    data["fleet"]["squadrons"][2]["ships"][0]["count"] = 8
    session.write_text(json.dumps(data))
    assert not load(session, Context()).report.legal


def test_a_submitted_session_cannot_waive_its_own_findings(waived):
    waived.check("--report", waived.report)
    waived.put({"kim.json": waived.written()["sessions/sam.json"]})
    assert waived.by_name("status")["kim.json"] == "illegal"


def test_decisions_lapse_when_the_submission_changes(waived):
    waived.put({"sam.txt": ILLEGAL + "\n"})
    assert (waived.by_name("status"), waived.notices()) == (
        {"sam.txt": "illegal"},
        [("lapsed", "Sam")],
    )


def test_a_waiver_does_not_cover_a_worse_finding(office):
    here = office({"a.toml": fleet_file()})
    event = here.event.read_text()
    here.event.write_text(event.replace("tournament", "open").replace("800", "455"))
    desk = here.desk()
    desk.waive(0, desk[0].errors[0], "Five over")
    assert here.check().exit_code == 0
    here.event.write_text(event.replace("tournament", "open").replace("800", "300"))
    assert here.check().exit_code == 1


def test_decisions_follow_a_renamed_file_but_not_a_copy(waived):
    waived.put({"kim.txt": ILLEGAL})
    assert waived.by_name("status") == {"kim.txt": "illegal", "sam.txt": "legal"}
    (waived.lists / "sam.txt").unlink()
    (waived.lists / "kim.txt").rename(waived.lists / "moved.txt")
    assert waived.by_name("status") == {"moved.txt": "legal"}
    waived.desk().forget(0)
    assert waived.by_name("status") == {"moved.txt": "illegal"}


def test_a_decisions_file_among_the_submissions_has_no_force(waived):
    (waived.root / "event.decisions.toml").rename(moved := waived.lists / "event.decisions.toml")
    assert waived.check().exit_code == 1
    assert waived.check("--decisions", moved).exit_code == 0


@pytest.mark.parametrize("name", ["zoe\u0308.txt", "a\udce9\r.txt"])
def test_decisions_hold_under_an_odd_file_name(office, name):
    try:
        here = office({name: ILLEGAL})
    except (OSError, UnicodeError):
        pytest.skip("this file system refuses the name")
    here.desk().assign(0, "Zoë")
    here.desk().set_aside(0)
    (decision,) = here.desk().batch.decisions
    assert (decision.player, decision.set_aside) == ("Zoë", True)
    assert "Wrote" in here.check("--report", here.report).stdout


def test_withdrawing_and_undoing(waived):
    desk = waived.desk()
    desk.withdraw(0, desk[0].waived[0])
    assert (desk[0].status, waived.check().exit_code) == ("illegal", 1)
    assert (desk.undo(), desk.undo()) == (0, None)
    assert (desk[0].status, waived.check().exit_code) == ("legal", 0)


@pytest.mark.parametrize(
    ("text", "reason"),
    [(fleet_file().replace("dart", "nothing"), "Why"), (PHOTO, "Why"), (ILLEGAL, " ")],
)
def test_no_waiver_without_a_price_or_a_reason(office, text, reason):
    desk = office({"a": text}).desk()
    with pytest.raises(InputError):
        desk.waive(0, desk[0].errors[0], reason)
    assert not desk.decisions_file.exists()


def test_two_desks_keep_each_others_decisions(office):
    here = office({"a.txt": LEGAL, "b.txt": ILLEGAL})
    one, other = here.desk(), here.desk()
    one.assign(0, "Ann")
    other.assign(1, "Bo")
    other.set_aside(0)
    assert here.by_name("player") == {"a.txt": "Ann", "b.txt": "Bo"}
    assert here.by_name("counts") == {"a.txt": False, "b.txt": True}


def test_a_decision_that_cannot_be_saved_is_not_shown_as_made(office, monkeypatch):
    def refuse(*_):
        raise SaveError("full")

    desk = office({"a.txt": LEGAL}).desk()
    monkeypatch.setattr(decisions, "write_atomic", refuse)
    with pytest.raises(SaveError):
        desk.set_aside(0)
    assert desk[0].counts and desk.undo() is None


def test_a_damaged_decisions_file_is_refused_not_ignored(waived):
    (waived.root / "event.decisions.toml").write_text('kind = "decisions"\nsubmisions = []')
    result = waived.check()
    assert result.exit_code == 2 and '"submissions"' in result.stderr


@pytest.fixture
def forged(office):
    here = office({"a.toml": fleet_file(darts=6)})
    here.check("--report", here.report)
    data = json.loads(here.written()["sessions/a.json"])
    dart = data["factions"][0]["cards"]["dart"]
    dart["cost"], dart["squadron"]["max"] = 5, 9
    data["fleet"]["squadrons"][2]["ships"][0]["count"] = 9
    here.put({"a.toml": fleet_file(), "s.json": json.dumps(data)})
    return here


def test_a_session_is_judged_by_the_events_cards_and_its_alterations_told(forged):
    entry = forged.by_name()["s.json"]
    assert (entry["status"], entry["points"]) == ("illegal", 585)
    assert [f["message"] for f in entry["findings"] if f["rule"] == "session.altered"] == [
        "The session's Dart differs from conformance 1: "
        "cost 5 instead of 25 and changed squadron size."
    ]


def test_a_session_whose_fleet_was_edited_is_told_of(office):
    here = office({"a.toml": fleet_file(darts=6)})
    here.check("--report", here.report)
    data = json.loads(here.written()["sessions/a.json"])
    here.put({"true.json": json.dumps(data)})
    data["fleet"]["squadrons"][2]["ships"][0]["count"] = 5
    here.put({"edited.json": json.dumps(data)})
    lists = here.by_name()
    told = [n for n in lists if any(f["rule"] == "session.altered" for f in lists[n]["findings"])]
    assert told == ["edited.json"] and "true.json" in lists


def test_without_an_event_a_session_is_judged_by_the_catalogue_it_names(forged, run):
    assert "is not installed" in run("check", forged.lists / "s.json").stdout
    library = Context().library
    library.install(library.open(CARDS))
    result = run("check", forged.lists / "s.json")
    assert result.exit_code == 1 and "cost 5 instead of 25" in result.stdout


def test_undoing_at_one_desk_keeps_what_another_has_settled_since(office):
    here = office({"a.txt": ILLEGAL, "b.txt": ILLEGAL}, ["Sam"])
    first, second = here.desk(), here.desk()
    first.assign(0, "Sam")
    for at in (0, 1):
        second.waive(at, second[at].errors[0], "Painted")
    first.undo()
    assert here.by_name("status") == {"a.txt": "legal", "b.txt": "legal"}
    assert [(first[at].status, first[at].player) for at in (0, 1)] == [("legal", None)] * 2


def test_undoing_leaves_a_choice_that_another_desk_has_changed_since(office):
    here = office({"a.txt": LEGAL}, ["Sam", "Kim"])
    first, second = here.desk(), here.desk()
    first.assign(0, "Sam")
    second.assign(0, "Kim")
    first.undo()
    assert here.by_name("player") == {"a.txt": "Kim"}


def test_forgetting_drops_only_what_the_desk_was_showing(office):
    here = office({"a.txt": ILLEGAL}, ["Sam"])
    first, second = here.desk(), here.desk()
    first.assign(0, "Sam")
    second.waive(0, second[0].errors[0], "Painted")
    first.forget(0)
    assert (here.by_name("status"), here.by_name("player")) == ({"a.txt": "legal"}, {"a.txt": None})
