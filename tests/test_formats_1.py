"""Whatever format 1 stored opens whole. The samples in formats-1/ are never edited."""

import json
import shutil
import tomllib

import pytest

import fleetforge
from fleetforge.app.drafts import Draft, abandoned
from fleetforge.app.recent import Recent, recent_fleets
from fleetforge.app.workspace import Workspace
from fleetforge.core.library import Library
from fleetforge.files.documents import read_record
from fleetforge.files.writing import to_json
from fleetforge.organiser.manifest import Manifest
from fleetforge.schemas import MODELS
from fleetforge.systems.firestorm15.play.deck import read_deck
from support.paths import FORMATS_1, FORMATS_1_1

FINGERPRINT, SEAL = "810ad69e5ca85f77", "1226-812f-6473-73a0"
SAMPLES = {
    "cards/amber.toml": MODELS["faction"],
    "cards/catalogue.toml": MODELS["catalogue"],
    "collection.toml": MODELS["collection"],
    "deck.toml": MODELS["deck"],
    "event.decisions.toml": MODELS["decisions"],
    "event.toml": MODELS["event"],
    "fleet.json": MODELS["fleet"],
    "fleet.toml": MODELS["fleet"],
    "home/drafts/0123456789abcdef.json": Draft,
    "home/recent.json": Recent,
    "report-manifest.json": Manifest,
    "report.json": MODELS["report"],
    "saved-game.json": MODELS["saved-game"],
    "session-waived.json": MODELS["session"],
    "session.json": MODELS["session"],
    "tracked-game.json": MODELS["tracked-game"],
}
# What release 1.1 first stored, each named after its schema: `rounds.toml`, `roster.allies.toml`.
LATER_SAMPLES = sorted(FORMATS_1_1.glob("*.[jt][so][om][nl]"))


@pytest.fixture
def installed(home, monkeypatch, tmp_path):
    """A user's folder as format 1 left it, and the other samples in the working folder."""
    shutil.copytree(FORMATS_1 / "home", home, dirs_exist_ok=True)
    shutil.copytree(FORMATS_1 / "cards", home / "catalogues" / "frozen-1-10")
    monkeypatch.chdir(shutil.copytree(FORMATS_1, tmp_path / "samples"))


def holds(loaded, stored):
    if isinstance(stored, dict):
        return all(key in loaded and holds(loaded[key], each) for key, each in stored.items())
    if isinstance(stored, list):
        return len(loaded) == len(stored) and all(map(holds, loaded, stored))
    return loaded == stored


@pytest.mark.parametrize("name", SAMPLES)
def test_every_stored_value_is_loaded(name):
    text = (FORMATS_1 / name).read_text(encoding="utf-8")
    stored = json.loads(text) if name.endswith(".json") else tomllib.loads(text)
    # A saved game's state stays plain data until it is resumed, which pydantic would remark on.
    loaded = read_record(FORMATS_1 / name, SAMPLES[name]).model_dump(warnings=False)
    assert holds(json.loads(to_json(loaded)), stored)


def test_every_published_format_has_a_sample():
    inside_the_zip = {MODELS["pack"]}
    later = {MODELS[each.name.partition(".")[0]] for each in LATER_SAMPLES}
    assert set(MODELS.values()) - set(SAMPLES.values()) - later == inside_the_zip


@pytest.mark.parametrize("path", LATER_SAMPLES, ids=lambda each: each.name)
def test_every_value_of_a_later_sample_is_loaded(path):
    text = path.read_text(encoding="utf-8")
    stored = json.loads(text) if path.suffix == ".json" else tomllib.loads(text)
    loaded = read_record(path, MODELS[path.name.partition(".")[0]]).model_dump(warnings=False)
    assert holds(json.loads(to_json(loaded)), json.loads(to_json(stored)))


@pytest.mark.parametrize("name", ["cards", "pack.zip", "cards.csv", "cards.xlsx"])
def test_a_catalogue_in_each_form(name, run, tmp_path):
    assert run("cards", "import", FORMATS_1 / name, "-o", tmp_path / "out").exit_code == 0
    catalogue = fleetforge.load_catalogue(tmp_path / "out")
    assert catalogue == fleetforge.load_catalogue(FORMATS_1 / "cards")
    assert catalogue.fingerprint == FINGERPRINT


@pytest.mark.parametrize(
    "name", ["fleet.toml", "fleet.json", "session.json", "export.txt", "export.md", "export.html"]
)
def test_a_fleet_in_each_form(name, installed):
    report = fleetforge.check(name)
    assert (report.status, report.points, report.seal) == ("legal", 615, SEAL)
    assert (report.fleet.name, report.fleet.player) == ("Flotte de Zoë", "Zoë")


def test_an_event_with_its_decisions(installed, run):
    checked = run("check", "lists", "--event", "event.toml", "--format", "json")
    then, now = (
        [(e["status"], e["points"], e["player"], e["seal"]) for e in json.loads(text)["lists"]]
        for text in ((FORMATS_1 / "report.json").read_bytes(), checked.stdout)
    )
    assert (checked.exit_code, now) == (0, then)


def test_sessions_play_without_their_catalogue(run):
    sessions = (FORMATS_1 / "session.json", FORMATS_1 / "session-waived.json")
    played = run("play", *sessions, "--auto", "--seed", 1, "--format", "json")
    assert 1 <= json.loads(played.stdout)["turns"] <= 4


def test_the_users_folder(installed):
    assert Library().default().fingerprint == FINGERPRINT
    assert [each.file for each in recent_fleets(Workspace())] == ["fleet.toml"]
    assert [each.draft.fleet.name for each in abandoned(Workspace())] == ["Flotte de Zoë"]
    assert len(read_deck(FORMATS_1 / "deck.toml").game_cards) == 3


def test_the_bundled_figures_change_only_with_their_version(house):
    """Events pin them, and seals rest on them."""
    assert (house.label, house.fingerprint) == ("house 1", "344b73869c4de04c")
