"""What holds for every command, so that learning one teaches the rest."""

import json

import click
import pytest

from fleetforge.cli.main import cli
from fleetforge.core.figures import Figures
from fleetforge.core.library import Library
from fleetforge.systems.firestorm15 import system
from fleetforge.systems.firestorm15.catalogue import edits
from support.paths import CONFORMANCE, ROOT

TERRAN = ROOT / "examples" / "fleets" / "terran.toml"
EVENT = ROOT / "examples" / "event" / "event.toml"
TYPED = "Razorthorn\n3 Sentinels\n4 Pilgrims\n"
TERMS = ("--game", "open", "--mfv", 900)
ONE_TURN = ("--turns", 1, "--level", "easy")
WITH_JSON = [
    ("check", "-"),
    ("fix", "-"),
    ("fill", "-"),
    ("profile", "-"),
    ("collection", "-"),
    ("diff", "-", TERRAN),
    ("odds", 2, "conqueror", "--fleet", "-"),
    ("cards", "diff", "house", "house", "-"),
    ("play", "-", TERRAN, "--auto", *ONE_TURN),
    ("simulate", "-", TERRAN, "--games", 1, *ONE_TURN),
]
WITH_A_LIST = [*WITH_JSON, ("export", "-", "--to", "text"), ("track", "-", TERRAN, "--sheet", "-")]


def first_word(call):
    return call[0]


@pytest.mark.parametrize("call", WITH_A_LIST, ids=first_word)
def test_a_typed_list_can_be_piped_in_with_its_terms(call, run):
    result = run(*call, *TERMS, input=TYPED)
    assert result.exit_code == int(call[0] == "diff"), result.stderr


@pytest.mark.parametrize("call", WITH_JSON, ids=first_word)
@pytest.mark.parametrize("flags", [(), ("--no-such-flag",)], ids=["bad list", "wrong call"])
def test_a_refusal_is_one_json_document_too(call, flags, run):
    result = run(*call, *flags, "--format", "json", input="Hello")
    assert result.exit_code == 2
    assert ("--no-such-flag" if flags else "no fleet list") in str(json.loads(result.stdout))


@pytest.mark.parametrize("command", ["check", "fix", "fill", "diff", "export"])
def test_a_verdict_names_its_terms_and_figures(command, run, tmp_path):
    rest = {"diff": [TERRAN], "export": ["--to", "html", "-o", tmp_path / "x"]}.get(command, [])
    shown = run(command, TERRAN, *rest, "--event", EVENT).output
    assert "Tournament, MFV 800, event Winter Open, catalogue house 1\n" in shown
    assert "Priced with house values" in shown


def test_json_calls_a_faction_by_its_id(run):
    (checked,) = json.loads(run("check", TERRAN, "--format", "json").stdout)["lists"]
    assert checked["faction"] == "terran"


def test_standard_input_holds_one_list(run):
    result = run("profile", "-", "-", input=TERRAN.read_bytes())
    assert (result.exit_code, "read already" in result.stderr) == (2, True)


@pytest.mark.parametrize("call", [("export", "--to", "toml"), ("fix",), ("fill",)], ids=first_word)
def test_an_output_never_replaces_the_event_file(call, run, tmp_path):
    event = tmp_path / "event.toml"
    event.write_bytes(EVENT.read_bytes())
    assert run(*call, TERRAN, "--event", event, "-o", event).exit_code == 2
    assert event.read_bytes() == EVENT.read_bytes()


@pytest.mark.parametrize("group", [(), ("cards",), ("event",)])
def test_no_summary_is_cut_short(group, run):
    summaries = run(*group, "--help").stdout.partition("Commands:")[2]
    assert summaries.strip() and "..." not in summaries


def test_a_flag_is_a_switch_everywhere_or_nowhere():
    context, waiting, kinds = click.Context(cli), [cli], {}
    for command in waiting:
        for name in command.list_commands(context) if isinstance(command, click.Group) else ():
            waiting.append(command.get_command(context, name))
        for option in command.params if command is not cli else ():
            kinds.setdefault(option.opts[-1], set()).add(getattr(option, "is_flag", False))
    assert [flag for flag, each in kinds.items() if len(each) > 1] == []


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (("cards", "shwo"), "Did you mean show?"),
        (("--cards", "house", "check", TERRAN), "The command comes first: fleetforge check"),
        (("-",), "cannot read standard input"),
        (("collection", "--collection", "-", "--set", "pilgrim=1"), "needs a file"),
        (("track", TERRAN, TERRAN, "--save", "-"), "needs a file"),
        (("help", "cards", "show"), "Show one stat card"),
    ],
)
def test_a_near_miss_gets_a_hint(call, hint, run):
    assert hint in run(*call).output


def test_ctrl_c_is_not_taken_for_a_verdict(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(system, "check", interrupt)
    result = run("check", TERRAN, "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)) == (130, {"errors": ["interrupted."]})


def test_damaged_settings_can_be_started_afresh(run, home):
    (home / "settings.toml").write_bytes(b"[[")
    assert "`fleetforge cards default house`" in run("cards", "list").stderr
    assert run("cards", "default", "house").exit_code == run("cards", "list").exit_code == 0
    assert (home / "settings.toml.bak").read_bytes() == b"[["


def test_a_folder_that_is_a_file_is_named(run, tmp_path):
    (tmp_path / "out").touch()
    result = run("export", TERRAN, "--to", "text", "-o", tmp_path / "out" / "deep" / "x.txt")
    assert (result.exit_code, "out is not a folder" in result.stderr) == (2, True)


def test_a_catalogue_is_described_by_its_cards(run, house):
    printed = house.cards["zenith"].card.but(figures=Figures.PRINTED)
    Library().install(edits.with_card(house, "terran", "zenith", printed).renamed("mine"))
    lines = run("cards", "default").stdout.splitlines()
    assert lines[0].endswith("house values (the default)")
    assert lines[1].endswith(f"printed figures for 1 of {len(house.cards)} cards")


@pytest.mark.parametrize(
    ("named", "kinds"),
    [
        ('{ name = "Conformance" }', []),
        ('{ name = "conformance", version = "2" }', ["catalogues"]),
        ('{ name = "house" }', ["catalogues"]),
    ],
)
def test_overriding_the_events_catalogue_is_noticed(named, kinds, run, tmp_path):
    event = tmp_path / "event.toml"
    event.write_bytes(f'name = "E"\ngame = "open"\nmfv = 2000\ncatalogue = {named}'.encode())
    flags = ("--event", event, "--cards", CONFORMANCE / "cards", "--format", "json")
    result = run("check", CONFORMANCE / "lists" / "tournament-800.toml", *flags)
    assert [each["kind"] for each in json.loads(result.stdout)["notices"]] == kinds
    assert result.exit_code == 0


@pytest.mark.parametrize("command", ["check", "fix"])
def test_terms_that_a_fleet_file_overrides_are_not_dropped_in_silence(command, run):
    assert "other terms" in run(command, TERRAN, "--mfv", 500).output
    assert "other terms" in run(command, TERRAN, "--game", "open").output
    assert "other terms" not in run(command, TERRAN, "--mfv", 800, "--game", "tournament").output


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (("check", EVENT), "like an event file, not a list"),
        (("fix", ROOT / "stat_cards" / "terran.toml"), "like a part of a catalogue, not a list"),
        (("check", TERRAN, "--event", TERRAN), "like a list, not an event file"),
        (("fill", TERRAN, "--collection", TERRAN), "like a list, not a collection"),
    ],
)
def test_one_kind_of_file_given_for_another_is_named(call, words, run):
    result = run(*call)
    assert (result.exit_code, words in result.output) == (2, True)


def test_a_session_is_advised_from_its_whole_catalogue_if_that_is_here(run):
    session = run("export", TERRAN, "--to", "session").stdout
    elsewhere = session.replace('"house",', '"away",', 2)
    call = ("odds", 1, "conqueror", "--fleet", "-")
    assert "against Conqueror" in run(*call, input=session).stdout
    assert "only the session's own cards" in run(*call, input=elsewhere).stderr


@pytest.mark.parametrize(
    ("name", "to"), [("a.HTML", "html"), ("a.json", "session"), ("a.md", "markdown")]
)
def test_an_exports_format_follows_its_files_name(name, to, run, tmp_path):
    run("export", TERRAN, "-o", tmp_path / name)
    assert (tmp_path / name).read_bytes() == run("export", TERRAN, "--to", to).stdout_bytes
    assert run("export", TERRAN, "-o", tmp_path / "a.pdf").exit_code == 2
