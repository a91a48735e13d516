"""Follows docs/own-game.md."""

import random
import re
import shlex
from contextlib import suppress
from pathlib import Path
from shutil import copytree, rmtree

import pytest

from fleetforge.core.library import Library, open_texts
from fleetforge.errors import InputError
from support.paths import ROOT

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / "own-game.md").read_text("utf-8"), re.S)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("kites").mkdir()
    for _, text in BLOCKS:
        if named := re.match(r"# (\S+)\n", text):
            Path(named[1]).write_text(text[named.end() :], "utf-8")


def spoil(file, *changes):
    text = Path("kites", file).read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    Path("kites", file).write_text(text, "utf-8")


def test_the_page_s_commands_say_what_it_shows(run):
    for line in "".join(text for kind, text in BLOCKS if kind == "console").splitlines():
        if line.startswith("$ "):
            result = run(*shlex.split(line)[2:])
            assert result.exit_code == 0, result.output
        else:
            assert line in result.stdout
    assert "Great Dragon" in Path("first.html").read_text("utf-8")
    assert Library().open("kite-wars").fingerprint == Library().open("kites").fingerprint


def test_its_rules_hold(run):
    Path("bad.txt").write_text("2 x Great Dragon\n7 x Swallow with Glass String and Streamer\n")
    said = run("check", "bad.txt", "--cards", "kites", "--format", "json").stdout
    assert all(each in said for each in ("slots.leaders", "slots.fighters", "kite.tails"))
    gale = run("check", "bad.txt", "--cards", "kites", "--game", "gale", "--format", "json")
    assert (gale.exit_code, "slots.leaders" in gale.stdout) == (1, False)


def test_lint_names_every_mistake_at_once_and_each_once(run):
    spoil(
        "north.toml",
        ('"fighter"', '"fihgter"'),
        ("cost = 45", 'cots = 45\nrules = "Soars"\ntakes = "bell"\nmodel = 3'),
        ("cost = 12", 'cost = "cheap"'),
    )
    spoil(
        "game.toml",
        ('max = "leaders"', 'max = "leader"'),
        ('each = "leader"', 'each = "leader", per = 0'),
        ('each = "streamer"', 'each = "steamer"'),
        ('{ on = "leader" }', '{ faction = "south" }'),
        ("cost = 3", "cost = 3\nmin = 2\nmax = 1"),
    )
    result = run("cards", "lint", "kites")
    assert result.exit_code == 2
    assert next(text for _, text in BLOCKS if "fihgter" in text) in result.stderr
    assert sorted(re.findall(r"kites.(\w+)\.toml: (\S+):", result.stderr)) == [
        ("game", "categories.fighter.plus[1].per"),
        ("game", "categories.leader.max"),
        ("game", "options.glass-string.faction"),
        ("game", "options.streamer.min"),
        ("game", "templates.kite.each"),
        ("north", "cards.great-dragon"),
        ("north", "cards.great-dragon.model"),
        ("north", "cards.great-dragon.rules"),
        ("north", "cards.great-dragon.takes"),
        ("north", "cards.swallow.category"),
        ("north", "cards.swallow.cost"),
    ]


def test_lint_warns_of_an_option_that_nothing_takes(run):
    spoil("game.toml", ("[options.streamer]", "[options.bell]\n[options.streamer]"))
    assert "bell" in run("cards", "lint", "kites").stdout.partition("no card takes it")[0]


def test_a_mutated_game_gives_cards_or_a_refusal():
    chance, texts, read = random.Random(4), Library().open("kites").texts(), 0
    words = ['"kite"', '"swallow"', '"tail"', "0", "-1", "[]", "{}", '""', "true", "[{}]", "1e99"]
    for _ in range(150):
        name = chance.choice(["game.toml", "north.toml"])
        value = chance.choice([*re.finditer(r'(?<== )(?:"[^"]*"|\d+|\{[^{}]*\})', texts[name])])
        text = texts[name][: value.start()] + chance.choice(words) + texts[name][value.end() :]
        with suppress(InputError):
            read += bool(open_texts(texts | {name: text}, "kites").index)
    assert 0 < read < 150


@pytest.mark.parametrize(
    ("right", "wrong", "place"),
    [
        ('has = "Structure Points"', 'has = "Structure Pionts"', "has"),
        ('most = "Structure Points"', 'most = "Structure Pionts"', "counters.damage"),
        ("damage > Nerve", "damage > Nerv", "statuses"),
        ("damage > Nerve", "damge > Nerve", "statuses"),
        ('"Structure Points - damage"', '"half Structur Points"', "shows"),
        ('most = "Structure Points"', 'each = "Lihgt"', "counters.damage.each"),
    ],
)
def test_lint_names_what_a_tracking_table_finds_on_no_card(run, right, wrong, place):
    rmtree("kites")
    copytree(ROOT / "fleetforge/systems/sailing_armada/cards", "kites")
    assert "tracking" not in run("cards", "lint", "kites").stdout
    spoil("game.toml", (right, wrong))
    said = run("cards", "lint", "kites").stdout
    assert f"tracking.models.ship.{place}: no card has" in said
    assert "Did you mean" in said


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            ", Tails = 1",
            "",
            r'cards\.swallow: .* "Tails", which .*game\.toml: templates\.kite\.max',
        ),
        ("cost = 12", "", r"Warning: north: cards\.swallow\.cost: it has none"),
        ("cost = 12", "points = 12", 'the nearest known key is "cost"'),
    ],
)
def test_lint_says_what_a_newcomer_left_out(run, old, new, said):
    spoil("north.toml", (old, new))
    assert re.search(said, run("cards", "lint", "kites").output)
