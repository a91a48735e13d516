from functools import partial

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from fleetforge.cli.main import cli
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from support.organising import Office
from support.paths import CONFORMANCE, ROOT, outside

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets an empty user folder, and never sees the real one."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FLEETFORGE_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture(scope="session")
def cards():
    """The conformance catalogue."""
    return load_catalogue(CONFORMANCE / "cards")


@pytest.fixture(scope="session")
def house():
    return load_catalogue(ROOT / "stat_cards")


@pytest.fixture(scope="session")
def battlescribe():
    """The folder of community files, which is not part of the project."""
    return outside("battlescribe")


@pytest.fixture
def run():
    """Runs a command in this process. A traceback fails the test."""

    def run(*args, input=None):
        return CliRunner().invoke(cli, list(map(str, args)), input=input, catch_exceptions=False)

    return run


@pytest.fixture
def office(tmp_path, run):
    return partial(Office, tmp_path, run)


def pytest_make_parametrize_id(val, argname):
    # A zip holds the second at which it was made, and every worker must collect the same ids.
    return argname if isinstance(val, bytes) else None
