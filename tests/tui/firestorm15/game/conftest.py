import pytest


@pytest.fixture(autouse=True)
def plain_advice(monkeypatch):
    """Keys start from the suggestion, which must not change as the good bot improves."""
    monkeypatch.setattr("fleetforge.systems.firestorm15.play.match.ADVISER", "easy")
