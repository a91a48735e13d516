"""What a site holds besides the runtime, which the browser tests fetch and start."""

import json
import zipfile

import pytest

from fleetforge.core.library import Library
from fleetforge.web.in_browser import site_context
from fleetforge.web.publishing import runtime, site
from support.contract import sample_cards


@pytest.fixture
def publish(run, tmp_path, monkeypatch):
    monkeypatch.setattr(site, "runtime_files", lambda program, announce: {})
    return lambda *options: run("web", "--publish", tmp_path / "site", *options)


def test_a_missing_client_is_named(run, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("web", "--publish", tmp_path / "site")
    assert result.exit_code == 2
    assert "needs npm" in result.output
    assert not (tmp_path / "site").exists()


def test_another_site_is_not_overwritten(publish, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("The club")
    assert "another site" in publish().output
    assert (tmp_path / "site" / "index.html").read_text() == "The club"


def test_other_peoples_cards_get_a_warning_and_outlast_an_update(publish, tmp_path, home):
    cards = Library(home).install(sample_cards("star-wars-armada"))
    archive, phone = tmp_path / "site" / "runtime" / "cards.zip", tmp_path / "phone"
    assert "other people's data" in publish("--cards", cards.info.name).stderr
    assert site_context(archive, phone).catalogue_for(None).fingerprint == cards.fingerprint
    assert "Warning" not in publish().stderr
    updated = site_context(archive, phone)
    assert updated.catalogue_for(None).info.name == "house"
    assert updated.library.has(cards.info.name)


def test_an_event_is_published_without_its_players(publish, tmp_path):
    event = tmp_path / "event.toml"
    event.write_text('name = "Cup"\ngame = "tournament"\nmfv = 600\nplayers = ["First Player"]\n')
    assert publish("--event", event).exit_code == 0
    archive = tmp_path / "site" / "runtime" / "cards.zip"
    assert b"First Player" not in zipfile.ZipFile(archive).read("event.toml")
    assert site_context(archive, tmp_path / "phone").event.mfv == 600
    assert "Cup" in json.loads((tmp_path / "site" / "manifest.json").read_text())["name"]


def test_a_small_game_that_comes_with_fleetforge_can_be_the_default(publish, tmp_path):
    assert "Warning" not in publish("--cards", "space-fighting").stderr
    context = site_context(tmp_path / "site" / "runtime" / "cards.zip", tmp_path / "phone")
    assert context.catalogue_for(None).info.system == "space-fighting"
