"""Whatever a release offered to programs is still there. `interface.json` is only ever added to."""

import inspect
import json
from pathlib import Path

import click
import pytest

import fleetforge
from fleetforge.cli.main import cli
from fleetforge.systems.firestorm15.rules.report import RULES
from support.paths import ROOT

RECORD = json.loads(Path(__file__).with_name("interface.json").read_bytes())
TERRAN = ROOT / "examples" / "fleets" / "terran.toml"


def commands(group=cli, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix}{name} ")


def spelt(parameter):
    if isinstance(parameter, click.Argument):
        return [f"<{parameter.name}{'' if parameter.required else '?'}>"]
    flags = [*parameter.opts, *parameter.secondary_opts]
    choices = [f"{flags[-1]}={each}" for each in getattr(parameter.type, "choices", ())]
    return [f"{flag}{'!' if parameter.required else ''}" for flag in flags] + choices


def arguments(function):
    return [
        f"{'*' if each.kind is each.KEYWORD_ONLY else ''}{each.name}"
        f"{'' if each.default is each.empty else f'={each.default!r}'}"
        for each in inspect.signature(function).parameters.values()
    ]


def offered():
    public = {name: getattr(fleetforge, name) for name in fleetforge.__all__}
    return {
        "classes": [name for name, each in public.items() if inspect.isclass(each)],
        "functions": {name: arguments(f) for name, f in public.items() if inspect.isfunction(f)},
        "commands": {name: [s for p in each.params for s in spelt(p)] for name, each in commands()},
        "rules": sorted(each.id for each in RULES),
    }


@pytest.mark.parametrize("part", ["classes", "functions", "commands", "rules"])
def test_the_interface_is_the_recorded_one(part):
    assert offered()[part] == RECORD[part]


def test_the_other_rule_ids_are_still_spelt_so():
    files = [*ROOT.glob("fleetforge/**/*.py"), *ROOT.glob("fleetforge/**/*.toml")]
    source = "".join(each.read_text(encoding="utf-8") for each in files)
    assert [rule for rule in RECORD["other rules"] if f'"{rule}"' not in source] == []


def test_results_keep_their_attributes():
    report = fleetforge.check(fleetforge.check(TERRAN).fleet.but(mfv=790))
    advice = fleetforge.fix(report)
    game = fleetforge.start_game(TERRAN, TERRAN, turns=1)
    decision = game.pending
    while game.pending:
        game.submit(game.pending.default)
    objects = {
        "report": report,
        "finding": report.findings[0],
        "catalogue": report.catalogue,
        "advice": advice,
        "proposal": advice.proposals[0],
        "game": game,
        "decision": decision,
        "result": game.result,
        "tally": fleetforge.simulate(TERRAN, TERRAN, games=1),
    }
    recorded = [(kind, name) for kind, names in RECORD["attributes"].items() for name in names]
    assert [(kind, name) for kind, name in recorded if not hasattr(objects[kind], name)] == []


@pytest.mark.parametrize("call", RECORD["json"])
def test_json_keeps_its_keys(call, run, monkeypatch):
    monkeypatch.chdir(ROOT / "examples" / "fleets")
    printed = json.loads(run(*call.split(), "--format", "json").stdout)
    assert set(RECORD["json"][call]) - set(key_paths(printed)) == set()


def key_paths(data, path=""):
    if isinstance(data, list):
        for each in data:
            yield from key_paths(each, path)
    elif isinstance(data, dict) and path.count(".") < 3:
        for key, value in data.items():
            yield path + key
            yield from key_paths(value, f"{path}{key}.")


@pytest.mark.parametrize("name", dict(commands()))
def test_every_command_has_help_with_an_example(name, run):
    result = run(*name.split(), "--help")
    assert result.exit_code == 0
    assert "fleetforge " in result.output.partition("Example")[2]


def test_the_version_is_printed(run):
    assert fleetforge.__version__ in run("--version").output
