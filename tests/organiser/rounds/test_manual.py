"""docs/tournament.md does what it says, and ends at the event in examples/."""

import re
import shlex
import shutil

from fleetforge.organiser.rounds import pairing
from fleetforge.organiser.rounds.store import RoundsStore
from support.paths import ROOT
from support.tournaments import EventDay

PAGE = (ROOT / "docs" / "tournament.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def faults_of(field, pairs, bye):
    """What the pairing rules weigh, so that equally good pairings compare as equal."""
    return (
        sum(field.meetings[frozenset(each)] for each in pairs),
        field.byes[bye],
        sum(field.clubs.get(a, a) == field.clubs.get(b, b) != "" for a, b in pairs),
        bye,
        sum((field.points[a] - field.points[b]) ** 2 for a, b in pairs),
    )


def pair_as_the_example(monkeypatch):
    """The matching library chooses among equal pairings, so take the example's if it is as good."""
    rounds = iter(RoundsStore(ROOT / "examples" / "tournament" / "event.toml").read().rounds)
    swiss_pairs, tables = pairing.swiss_pairs, {}

    def examples_pairs(field, chance):
        paired = next(rounds)
        tables.update({game.players: game.table for game in paired.games})
        taken = [game.players for game in paired.games], next(iter(paired.byes), None)
        assert faults_of(field, *taken) == faults_of(field, *swiss_pairs(field, chance))
        return taken

    monkeypatch.setattr(pairing, "swiss_pairs", examples_pairs)
    monkeypatch.setattr(pairing, "table_numbers", lambda pairs, _: [tables[p] for p in pairs])


def test_the_example_event_runs_as_the_manual_has_it(tmp_path, monkeypatch, run):
    shutil.copytree(ROOT / "examples" / "tournament", tmp_path / "examples" / "tournament")
    monkeypatch.chdir(tmp_path)
    pair_as_the_example(monkeypatch)
    for line in re.findall(r"^\$ fleetforge (.*)", PAGE, re.MULTILINE):
        result = run(*shlex.split(line))
        assert result.exit_code == 0, (line, result.output)
    assert result.stdout.startswith(block("text"))
    assert result.stdout == run("event", "standings", "examples/tournament/event.toml").stdout
    assert "scores swapped" in run("event", "history", "open.toml").stdout
    assert (tmp_path / "standings.csv").read_bytes() == (
        tmp_path / "pages/standings.csv"
    ).read_bytes()
    assert "Final standings" in (tmp_path / "pages/projector.html").read_text(encoding="utf-8")


def test_the_manuals_own_scoring_is_taken(tmp_path, run):
    day = EventDay(tmp_path, run, settings=block("toml"))
    day.sheet("1,Ada,Ben,300,100\n1,Cy,Dev,299,100\n")
    assert day.points == {"Ada": 3, "Cy": 2, "Ben": 0, "Dev": 0}
