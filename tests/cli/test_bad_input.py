"""Fleets, events, sessions and collections through the real commands, saved oddly or damaged."""

import copy
import json
import re
from random import Random

import pytest
import tomli
import tomli_w

from support.paths import CONFORMANCE

CARDS = ("--cards", CONFORMANCE / "cards")
FLEET = """name = "Étoile d’Azur"
player = "Zoë"
game = "tournament"
mfv = 800
faction = "azure"

[[squadrons]]
name = "Flèche"
ships = [{ card = "bastion", admiral = true, options = ["shield"] }]
escorts = [{ card = "picket", count = 2 }]

[[squadrons]]
ships = [{ card = "aerie", flights = [{ type = "bomber", wings = 4 }] }]

[[squadrons]]
ships = [{ card = "warden", count = 2 }]
"""
EVENT = """name = "Été à Orléans"
game = "tournament"
mfv = 800
factions = ["azure", "crimson"]
banned = ["warden"]
players = ["Zoë", "René"]
require_admiral = true
max_percent = { carrier = 5 }
play = { length = "fixed", turns = 1 }
"""
COLLECTION = """models = [
  { card = "warden", count = 3 },
  { card = "bastion", notes = "à peindre" },
  { card = "Némésis", count = 2 },
]
"""
QUICKLY = ("--auto", "--seed", 1, "--turns", 1, "--level", "easy", "--allow-illegal")
CALLS = {
    "fleet.toml": ("check", "fleet.toml", *CARDS),
    "fleet.json": ("fix", "fleet.json", *CARDS),
    "event.toml": ("check", "fleet.toml", "--event", "event.toml", *CARDS),
    "collection.toml": ("collection", "fleet.toml", "--collection", "collection.toml", *CARDS),
    "session.json": ("check", "session.json"),
    "game.json": ("play", "game.json", "session.json", *QUICKLY),
}
KEYS = re.compile(r'\w+(?= = |": |\]\]$)', re.MULTILINE)
WORDS = re.compile(
    r'"(tournament|azure|crimson|warden|bastion|picket|bomber|session|fixed|house|error|legal|illegal|fore)"'
)
SAVED = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "loose accents": lambda text: text.replace("é", "e\u0301").replace("É", "E\u0301").encode(),
    "capital keys": lambda text: KEYS.sub(lambda key: key[0].title(), text).encode(),
    "capital words": lambda text: WORDS.sub(lambda word: word[0].upper(), text).encode(),
}
ODD_VALUES = [0, -1, 2**63 - 1, 1.5, True, "", " ", "starter", "[/red]\x1b[2J", [], {}, [[]], [{}]]
SCRAPS = [b"", b'"', b"[", b"}", b"\n", b"\0", b"\xff", b"\\", b"-", b"9" * 30, b"=", b"\\ud800"]
ROUNDS = 40


@pytest.fixture
def texts(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exported = run("export", "-", "--to", "session", "--allow-illegal", *CARDS, input=FLEET)
    texts = {
        "fleet.toml": FLEET,
        "fleet.json": json.dumps(tomli.loads(FLEET), indent=1, ensure_ascii=False),
        "event.toml": EVENT,
        "collection.toml": COLLECTION,
        "session.json": exported.stdout,
        "game.json": exported.stdout,
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    return texts


@pytest.mark.parametrize("name", CALLS)
def test_any_way_of_saving_reads_the_same(name, texts, run, tmp_path):
    clean = run(*CALLS[name], "--format", "json")
    assert clean.exit_code < 2
    assert "\\u00c9" in clean.stdout or "\\u00e9" in clean.stdout
    for way, saved in SAVED.items():
        (tmp_path / name).write_bytes(saved(texts[name]))
        result = run(*CALLS[name], "--format", "json")
        assert (way, result.stdout, result.exit_code) == (way, clean.stdout, clean.exit_code)


def with_damaged_bytes(text, _name, random):
    data = bytearray(text.encode())
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data))
        data[at : at + random.choice((0, 1, 1, 8))] = random.choice(SCRAPS)
    return bytes(data)


def with_damaged_structure(text, name, random):
    is_json = name.endswith(".json")
    data = json.loads(text) if is_json else tomli.loads(text)
    holder, key = random.choice(places := list(places_in(data)))
    if (how := random.randrange(4)) == 0:
        del holder[key]
    elif how == 1:
        other, its_key = random.choice(places)
        holder[key] = copy.deepcopy(other[its_key])
    else:
        holder[key] = random.choice(ODD_VALUES + [None] * is_json)
    return (json.dumps(data) if is_json else tomli_w.dumps(data)).encode()


def places_in(data):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places_in(data[key])


@pytest.mark.parametrize("damaged", [with_damaged_bytes, with_damaged_structure])
@pytest.mark.parametrize("name", CALLS)
def test_a_damaged_file_gives_a_result_or_a_clear_refusal(name, damaged, texts, run, tmp_path):
    random, refusals = Random(name), 0
    for _ in range(ROUNDS):
        (tmp_path / name).write_bytes(damaged(texts[name], name, random))
        result = run(*CALLS[name], "--format", "json")
        json.loads(result.stdout)
        assert result.exit_code in (0, 1, 2)
        # `check` turns even a reader's crash into a finding, which then names the exception.
        assert not re.search(r"\w+Error|\x1b", result.output), result.output
        if result.exit_code == 2:
            refusals += 1
            assert name in result.output
    assert refusals
