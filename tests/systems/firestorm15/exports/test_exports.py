import json
import re
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.errors import InputError
from fleetforge.exports.formats import export, formats_of
from fleetforge.reading.loading import load, load_bytes, load_text
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet.pricing import stamped
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import conformance_list, fleet, ship, squadron
from support.paths import CONFORMANCE
from support.typed import brief

CARDS = ("--cards", CONFORMANCE / "cards")
LEGAL, ILLEGAL = (
    CONFORMANCE / "lists" / f"{name}.toml" for name in ("exactly-mfv", "escort-alone")
)
HOSTILE = [
    *("[/red]", "<script>alert(1)</script>", "3 Wardens", "Unnamed fleet", '"quoted"', " padded "),
    *(
        "a\nShip: 1 x Paragon (Battleship) - 215 pts",
        "**bold** _x_ `y`",
        "\x1b[2J",
        "[list][*]",
        "#",
    ),
    *(
        "Zoë",
        "e\u0301",
        "&amp;",
        "\\",
        "x {dart}",
        "Azure Union",
        "none",
        "- 5 pts",
        "\u202e",
        "~~",
    ),
    *("Seal: 0000-0000-0000-0000", "a  b", "http://example.org", "x (unknown card)", "\u2028"),
]
names = st.sampled_from(HOSTILE) | st.text(st.characters(exclude_categories=["Cs"]), max_size=20)
words = names.filter(lambda name: re.search(r"[^\s\x1c-\x1f]", name))
entries = st.builds(
    ship,
    card=st.sampled_from(["bastion", "Aerie", "warden", "picket", "dart", "thorn"]) | words,
    count=st.sampled_from([1, 1, 2, 100]),
    admiral=st.booleans(),
    options=st.lists(st.sampled_from(["shield", "engines", "Hangar Bay"]) | words, max_size=3),
    flights=st.lists(
        st.fixed_dictionaries({"type": st.sampled_from(WingType), "wings": st.integers(1, 9)}),
        max_size=3,
    ),
)
squadrons = st.fixed_dictionaries(
    {
        "ships": st.lists(entries, min_size=1, max_size=3),
        "escorts": st.lists(entries, max_size=2),
        "name": st.none() | names,
    }
)
fleets = st.builds(
    lambda squadrons, **rest: fleet(*squadrons, **rest),
    st.lists(squadrons, max_size=3),
    name=names,
    player=st.none() | names,
    game=st.sampled_from(["open", "friendly", "tournament"]),
    mfv=st.sampled_from([1, 800, 1_000_000, "starter"]),
    faction=st.sampled_from([None, "azure", "Crimson Pact"]) | words,
)


def assert_reads_back(report, form):
    back = load_bytes(export(report, form).encode(), "-", Context(report.catalogue))
    assert back.report.fleet == stamped(report.priced).but(points=back.report.fleet.points)
    assert back.report.seal == report.seal
    assert (back.report.status, back.report.points) == (report.status, report.points)
    assert [each.rule for each in back.report.errors] == [each.rule for each in report.errors]
    assert not (back.typed and (back.typed.skipped or back.typed.differences))


@settings(max_examples=60)
@given(fleets)
@example(fleet(*(squadron(ship(each, options=[each]), name=each) for each in HOSTILE[:-1])))
def test_random_fleets_read_back(cards, original):
    for form in ("text", "markdown"):
        assert_reads_back(check(original, cards), form)


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_every_conformance_list_and_hostile_title_reads_back(cards, form):
    for path in (CONFORMANCE / "lists").glob("*.toml"):
        assert_reads_back(check(conformance_list(path.stem), cards), form)
    for name in HOSTILE:
        assert_reads_back(check(fleet(ship("dart"), name=name, player=name), cards), form)


@pytest.mark.parametrize("form", ["text", "markdown", "toml"])
@pytest.mark.parametrize(("name", "version"), [("my cards", "2"), ("a, catalogue b", "1 beta")])
def test_an_export_finds_its_own_catalogue(cards, form, name, version):
    own = FleetCatalogue(cards.info.but(name=name, version=version), cards.factions.values())
    text = export(check(fleet(ship("dart", 2)), own), form)
    with pytest.raises(InputError, match="is not installed"):
        load_text(text, "-", Context())
    Library().install(own)
    assert load_text(text, "-", Context()).report.catalogue.ref == own.ref


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_an_export_survives_a_mail_and_an_edit(cards, form):
    text = export(check(fleet(ship("bastion"), ship("warden", 2)), cards), form)
    text = text.replace("2 x Warden", "3 x Wardens") + "\n4 Darts\n"
    quoted = "".join(f"> {line.strip()}\n" for line in text.split("\n"))
    loaded = load_text(f"Hi,\n\n{quoted}\nThanks", "-", Context(cards))
    assert brief(loaded.report.fleet) == "bastion; 3 warden; 4 dart"


@pytest.mark.parametrize("form", ["toml", "text", "markdown", "html"])
def test_every_export_names_terms_figures_and_seal(form):
    report = load(LEGAL, Context.of(CONFORMANCE / "cards", CONFORMANCE / "event.toml")).report
    text = " ".join(export(report, form).split())
    assert all(each in text for each in (report.terms, report.provenance.summary, report.seal))


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_players_text_stays_text(cards, form):
    bad = "<img src=x>[a](b)\x1b"
    report = check(fleet(squadron(ship(bad, options=[bad]), name=bad), name=bad, player=bad), cards)
    text = export(report, form)
    assert "\x1b" not in text
    assert form == "text" or "<img" not in text
    assert form != "markdown" or "[a]" not in text


def test_the_command_writes_each_format(run, tmp_path, cards):
    for name, each in formats_of(cards).items():
        path = tmp_path / f"out{each.suffix}"
        assert run("export", LEGAL, *CARDS, "--to", name, "-o", path).exit_code == 0
        assert path.read_text(encoding="utf-8") == run("export", LEGAL, *CARDS, "--to", name).stdout


def test_an_illegal_session_needs_the_flag(run):
    refused = run("export", ILLEGAL, *CARDS, "--to", "session")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "--allow-illegal" in refused.stderr
    allowed = run("export", ILLEGAL, *CARDS, "--to", "session", "--allow-illegal")
    assert json.loads(allowed.stdout)["verdict"]["status"] == "illegal"


def test_a_typed_source_is_never_overwritten(run, tmp_path):
    source = tmp_path / "list.txt"
    source.write_text("Open game, MFV 500\n3 Wardens")
    result = run("export", source, *CARDS, "--to", "text", "-o", tmp_path / "." / "list.txt")
    assert result.exit_code == 2
    assert source.read_text() == "Open game, MFV 500\n3 Wardens"


def test_a_fleet_file_rewritten_in_place_keeps_a_backup(run, tmp_path):
    source = tmp_path / "list.toml"
    source.write_bytes(b"# mine\n" + LEGAL.read_bytes())
    assert run("export", source, *CARDS, "--to", "toml", "-o", source).exit_code == 0
    assert (tmp_path / "list.toml.bak").read_bytes().startswith(b"# mine")


def test_checking_a_fleet_file_loads_no_heavy_reader():
    heavy = (
        "fleetforge.systems.firestorm15.typed",
        "jinja2",
        "docx",
        "pypdf",
        "openpyxl",
        "email.policy",
    )
    script = (
        "import atexit, sys; from fleetforge.cli.main import main;"
        f"atexit.register(lambda: print([m for m in {heavy} if m in sys.modules])); main()"
    )
    command = [sys.executable, "-c", script, "check", *map(str, (LEGAL, *CARDS))]
    assert subprocess.run(command, capture_output=True, check=True).stdout.strip().endswith(b"[]")


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_emoji_and_no_break_spaces_are_written_as_they_are(form, cards):
    name, player = "Lalu 👨\u200d🔬", "Ada\u00a0Smith"
    report = check(fleet(squadron(ship("dart"), name=name), name=name, player=player), cards)
    text = export(report, form)
    assert name in text and player in text and "\\u" not in text
    again = load_text(text, "post.txt", Context(cards)).report.fleet
    assert (again.name, again.squadrons[0].name, again.player) == (name, name, player)
