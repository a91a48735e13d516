"""Installed away from the checkout, fleetforge still finds its cards, schemas and templates."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support.paths import ROOT

SHIPPED = ("fleetforge", "stat_cards", "schemas", "examples")
OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index")


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, check=False, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    for name in SHIPPED:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(source):
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, "-w", source.parent, source)
    return next(source.parent.glob("*.whl"))


def as_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        call("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [as_wheel, as_git_url])
def test_an_installed_copy_checks_exports_and_plays(packaged, source, tmp_path):
    site = tmp_path / "site"
    install = (sys.executable, "-m", "pip", "install", *OFFLINE, "--no-compile", "--target", site)
    call(*install, packaged(source))
    source.rename(tmp_path / "gone")

    def python(*args):
        return call(sys.executable, *args, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)})

    where = "from fleetforge.files.places import bundled; print(bundled('stat_cards'))"
    assert python("-c", where).startswith(str(site.resolve()))
    terran = site / "fleetforge" / "_data" / "examples" / "fleets" / "terran.toml"
    verdict = json.loads(python("-m", "fleetforge", "check", terran, "--format", "json"))
    assert verdict["lists"][0]["status"] == "legal"
    assert "<html" in python("-m", "fleetforge", "export", terran, "--to", "html")
    python("-m", "fleetforge", "export", terran, "--to", "session", "-o", "a.json")
    game = python("-m", "fleetforge", "play", "a.json", "a.json", "--auto", "--format", "json")
    assert json.loads(game)["turns"] >= 1
