import html
import re
import shutil

import pytest

from fleetforge.core.context import Context
from fleetforge.organiser.event_file import new_event
from fleetforge.reading.loading import load_text
from fleetforge.systems.firestorm15.organising.handout import handout_html
from fleetforge.systems.firestorm15.organising.template import example_list
from support.organising import CARDS, read_event
from support.paths import ROOT


def test_a_new_event_holds_its_settings_and_usable_hints(run, tmp_path, cards):
    path = tmp_path / "event.toml"
    flags = "--mfv 600 --faction Azure --ban Bastion --max-percent carrier=25% --pin --players -"
    command = ("event", "new", 'The "Open"', *flags.split(), "--cards", CARDS, "-o", path)
    assert "not installed" in run(*command, input="Zoë\r\n\r\nKim\r\nkim\r\n").stderr
    event = read_event(path)
    assert (event.name, event.mfv, event.players) == ('The "Open"', 600, ("Zoë", "Kim"))
    assert (event.factions, event.banned) == (("azure",), ("bastion",))
    assert (event.max_percent, event.catalogue.fingerprint) == ({"carrier": 25}, cards.fingerprint)
    text = re.sub(r"# (\w+ =)", r"\1", path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")
    assert read_event(path).play.turns == 6
    assert run(*command, input="").exit_code == 2
    assert path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--mfv 0", "mfv"),
        ("--mfv 800 --ban Bastoin", "Did you mean Bastion?"),
        ("--mfv 800 --game open --max-percent carrier=5", "only a Tournament"),
        ("--mfv 800 --max-percent carrier", "DESIGNATION=PERCENT"),
    ],
)
def test_an_event_that_could_not_work_is_not_written(run, flags, cause):
    result = run("event", "new", "Open", "--cards", CARDS, *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_requiring_print_lists_the_cards_to_confirm(run):
    result = run("event", "new", "Open", "--mfv", 800, "--faction", "terran", "--require-printed")
    assert "Razorthorn" in result.stderr and "its percentages" in result.stderr


def template_in(page):
    return html.unescape(re.search(r'<pre id="template">(.*?)</pre>', page, re.DOTALL)[1])


@pytest.mark.parametrize(
    ("game", "mfv"),
    [("tournament", 800), ("friendly", 500), ("open", 300), ("friendly", "starter")],
)
def test_the_template_reads_back_as_a_legal_list(cards, house, game, mfv):
    chosen = [(cards, []), (house, []), *((house, [each]) for each in ("terran", "relthoza"))]
    for catalogue, factions in chosen:
        settings = {"name": "Open", "game": game, "mfv": mfv, "factions": factions}
        event = new_event(settings | {"require_admiral": True}, catalogue)
        typed = template_in(handout_html(event, catalogue)).replace("Player:", "Player: Kim")
        report = load_text(typed, "template", Context(catalogue, event)).report
        assert (report.status, report.fleet.player) == ("legal", "Kim")
        assert report.seal == example_list(event, catalogue).seal


def test_the_handout_gives_the_events_limits_in_points(cards):
    settings = {"name": "<Open>", "game": "tournament", "mfv": 900, "factions": ["azure"]}
    settings |= {"banned": ["marshal"], "max_percent": {"carrier": 11}}
    page = handout_html(new_event(settings, cards), cards)
    assert "<Open>" not in page and "Crimson" not in page
    assert '<td class="number">99</td>' in page
    assert "<b>Bastion</b>" in page and "Extra Shield 15" in page
    assert "<b>Marshal</b>" not in page and "Banned: Marshal." in page


def test_a_crowded_handout_gives_options_in_a_fold(house):
    settings = {"name": "Open", "game": "tournament", "mfv": 800}
    front, fold = handout_html(new_event(settings, house), house).split("<details>")
    assert "<b>Razorthorn</b>" in front and "Flak Batteries 5" not in front
    assert "Flak Batteries 5" in fold


def test_the_example_event_gives_what_the_manual_shows(run, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples" / "event", tmp_path / "event"))
    manual = (ROOT / "docs" / "organising.md").read_text(encoding="utf-8")
    shown = re.findall(r"```console\n\$ fleetforge (.*?)\n(.*?)```", manual, re.DOTALL)
    assert len(shown) == 2
    for command, output in shown:
        assert run(*command.split()).stdout.replace("\\", "/") == output
