"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil

import click
import pytest

import fleetforge
from fleetforge.cli.main import cli
from fleetforge.files import limits
from support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_readmes_commands_run(checkout, run):
    [block] = blocks("README.md", "console")
    for line in block.splitlines():
        words = shlex.split(line.removeprefix("$ fleetforge "))
        result = run(*words)
        # The example event has unreadable lists on purpose.
        assert result.exit_code == (2 if "--event" in words else 0), (line, result.output)
        assert "Error" not in result.stderr
    assert {"roster.html", "terran.json", "report"} < {each.name for each in checkout.iterdir()}


def test_the_python_example_runs(checkout, capsys):
    block = blocks("docs/python.md", "python")[0]
    exec(block, {})
    printed = capsys.readouterr().out
    assert "squadron.size" in printed
    assert "800" in printed


def test_the_fleet_example_is_legal(checkout):
    [block] = blocks("docs/formats.md", "toml")
    (checkout / "list.toml").write_text(block, encoding="utf-8")
    assert fleetforge.check("list.toml").findings == ()


@pytest.mark.parametrize("page", PAGES, ids=lambda each: each.name)
def test_every_command_shown_has_the_flags_that_it_is_given(page):
    shown = "".join(blocks(page, "(?:sh|console)"))
    for line in re.findall(r"^(?:\$ )?fleetforge (.*)", shown, re.M):
        command, words = cli, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            context = click.Context(command)
            if words and words[0] in command.list_commands(context):
                command = command.get_command(context, words.pop(0))
            else:
                assert command is cli, line
                assert not words or words[0].startswith("-") or "." in words[0], line
                command = cli.get_command(context, "build")
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if re.match(r"--?[a-z]", word)} <= {*flags, "--help"}, line


def test_every_limit_is_stated():
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8").partition("## Limits")[2]
    figures = {name: value for name, value in vars(limits).items() if name.isupper()}
    spelt = {
        name: limits.in_megabytes(value) if name.endswith(("BYTES", "MB")) else f"{value:,}"
        for name, value in figures.items()
    }
    assert [name for name, text in spelt.items() if not re.search(rf" {text}\b", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda each: each.name)
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
