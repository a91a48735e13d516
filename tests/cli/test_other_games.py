"""The commands on games other than 1.5."""

import html
import json
import re
import shutil
import zipfile

import pytest

import fleetforge
from fleetforge.app.collection import own_path
from fleetforge.core.library import Library, save_catalogue
from fleetforge.core.registry import REGISTRY
from support.contract import SAMPLES, catalogue_in, sample_cards, sample_lists

TEA = SAMPLES / "battlescribe" / "copper.toml"
TERRAN = SAMPLES / "firestorm-armada-1.5" / "terran.toml"


@pytest.fixture
def tin():
    """The name of an invented game's catalogue, installed."""
    return Library().install(sample_cards("battlescribe")).info.name


def test_an_ending_picks_the_format(run, tin, tmp_path):
    assert run("export", TEA, "-o", tmp_path / "tea.rosz").exit_code == 0
    assert zipfile.is_zipfile(tmp_path / "tea.rosz")
    assert run("diff", TEA, tmp_path / "tea.rosz").exit_code == 0


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (("fill", TEA), "only for Firestorm Armada 1.5"),
        (("export", TEA, "--to", "session"), '"session" is no format for lists of'),
    ],
)
def test_what_only_one_game_has_says_so(words, refusal, run, tin):
    result = run(*words, "--cards", tin)
    assert (result.exit_code, refusal in result.stderr) == (2, True)


def test_a_game_type_of_another_game_is_refused(run):
    result = run("check", "-", "--game", "task-force", "--mfv", 200, input="3 x Pilgrim")
    assert (result.exit_code, "tournament" in result.output) == (2, True)


def test_fix_writes_a_legal_list(run, tin, tmp_path):
    over, mended = TEA.read_text("utf-8").replace("mfv = 400", "mfv = 310"), tmp_path / "new.toml"
    assert run("fix", "-", "-o", mended, input=over).exit_code == 0
    report = fleetforge.check(mended)
    assert (report.legal, report.points) == (True, 310)


def test_one_collection_keeps_the_games_apart(run, tin):
    own_path().write_text('models = [{ card = "Kettle", count = 5 }, "pilgrim"]\n')
    run("collection", "--cards", tin, "--set", "Kettle=1", "--set", "Jug=1")
    run("collection", "--set", "Pilgrim=2")
    ours, theirs = (
        json.loads(run("collection", *x, "--format", "json").stdout) for x in ([], [TEA])
    )
    assert ([(x["card"], x["owned"]) for x in ours["models"]], ours["unknown"]) == (
        [("pilgrim", 2)],
        ["Kettle"],
    )
    missing = {each["card"]: each["missing"] for each in theirs["models"]}
    assert (missing, theirs["unknown"]) == ({"kettle": 0, "ladle": 3, "urn": 1, "jug": 1}, [])


def test_cards_are_listed_shown_and_linted(run, tin):
    listed = json.loads(run("cards", "list", "pewter", "--cards", tin, "--format", "json").stdout)
    assert [(x["name"], x["faction"]) for x in listed["cards"]] == [("Tankard", "pewter-crown")]
    assert re.search(r"Kettle +Line +100", run("cards", "list", "--cards", tin).stdout)
    assert "Tall Boiler" in run("cards", "show", "kettle", "--cards", tin).stdout
    shown = json.loads(run("cards", "show", "kettle", "--cards", tin, "--format", "json").stdout)
    assert shown["card"]["stats"] == {"Speed": '7"', "Hull": "8"}
    assert "no errors, no warnings" in run("cards", "lint", tin).stdout


def test_cards_diff_tells_a_new_price_and_what_it_does(run, tin, tmp_path):
    source = shutil.copytree(SAMPLES / "battlescribe" / "cards", tmp_path / "data")
    path = source / "Copper_League.cat"
    path.write_text(re.sub(r'value="100(\.0)?"', 'value="190"', path.read_text("utf-8")), "utf-8")
    save_catalogue(catalogue_in("battlescribe", source), tmp_path / "new")
    result = run("cards", "diff", tin, tmp_path / "new", TEA)
    assert "Cost: 100 -> 190" in result.stdout
    assert (result.exit_code, "315 -> 405 points, becomes illegal" in result.stdout) == (1, True)
    assert "different games" in run("cards", "diff", "house", tin).stderr


def test_a_report_takes_lists_of_several_games(run, tin, tmp_path):
    assert run("check", TEA, TERRAN, "--report", tmp_path).exit_code == 0
    assert (tmp_path / "print" / "rosters.html").read_text("utf-8").count("<article") == 2
    assert fleetforge.check(tmp_path / "fleets" / "copper.toml").seal == fleetforge.check(TEA).seal
    assert (tmp_path / "sessions" / "terran.json").is_file()


def test_a_report_has_no_table_aids_of_another_game(run, tin, tmp_path):
    assert "fleet files for 1 legal list" in run("check", TEA, "--report", tmp_path).stdout
    assert not (tmp_path / "print" / "table-aids.html").exists()


@pytest.mark.parametrize("system", [each for each in REGISTRY if (SAMPLES / each).exists()])
def test_a_handouts_example_is_legal_at_its_event(system, run, tmp_path):
    report = sample_lists(system)[0]
    name, event = Library().install(report.catalogue).info.name, tmp_path / "event.toml"
    run("event", "new", "<b>Open</b>", "--mfv", report.mfv, "--cards", name, "-o", event)
    page = run("event", "handout", event).stdout
    assert "<b>Open" not in page and f"at most {report.mfv} points" in page
    example = html.unescape(re.search(r'<pre id="template">(.*?)</pre>', page, re.DOTALL)[1])
    assert run("check", "-", "--event", event, input=example).exit_code == 0


def test_a_handout_names_a_ban_and_gives_no_cost_for_it(run, tin, tmp_path):
    (event := tmp_path / "event.toml").write_text('name = "Open"\nmfv = 400\nbanned = ["Urn"]\n')
    page = run("event", "handout", event, "--cards", tin).stdout
    assert "Banned: Urn." in page and "<span>Urn" not in page and "<span>Jug" in page


def test_the_api_takes_another_games_data(tin):
    data = {
        "mfv": 90,
        "faction": "Copper League",
        "picks": [{"card": "Kettle", "picks": ["Cannon"]}],
    }
    report = fleetforge.check(data, cards=tin)
    assert isinstance(report, fleetforge.Report) and isinstance(
        report.catalogue, fleetforge.Catalogue
    )
    assert [each.rule for each in report.errors] == ["points.limit"]
    assert fleetforge.check(report.fleet, cards=tin).points == 100
    assert fleetforge.export(report, "rosz").startswith(b"PK")
    with pytest.raises(fleetforge.InputError, match="only for"):
        fleetforge.simulate(report, report)
