import pytest

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.event import FleetEvent, resolve_event
from fleetforge.systems.firestorm15.exports.session import (
    check_against_schema,
    parse_session,
    session_data,
)
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import conformance_list
from support.paths import CONFORMANCE


@pytest.mark.parametrize("path", sorted((CONFORMANCE / "lists").iterdir()), ids=lambda p: p.stem)
def test_a_session_gives_the_same_verdict_without_the_catalogue(path, cards):
    report = check(conformance_list(path.stem), cards)
    data = session_data(report)
    check_against_schema(data, path.name)
    again = parse_session(data, path.name).rechecked()
    assert (again.points, again.seal) == (report.points, report.seal)
    assert {each.rule for each in again.errors} == {each.rule for each in report.errors}


def test_it_holds_only_the_cards_in_use(cards):
    data = session_data(check(conformance_list("tournament-allies"), cards))
    held = {each["id"]: sorted(each["cards"]) for each in data["factions"]}
    assert held == {"azure": ["bastion", "dart", "warden"], "jade": ["reed"]}


def test_it_is_rechecked_under_its_event_whatever_its_verdict_claims(cards):
    event = FleetEvent(
        name="Small", game="tournament", mfv=800, banned=["Aerie"], players=["A", "B"]
    )
    data = session_data(
        check(conformance_list("tournament-800"), cards, resolve_event(event, cards, "e"))
    )
    data["verdict"] |= {"status": "legal", "findings": []}
    session = parse_session(data, "s")
    assert [each.rule for each in session.rechecked().errors] == ["event.banned"]
    assert session.event.players == ()


def test_the_schema_refuses_a_damaged_session(cards):
    data = session_data(check(conformance_list("tournament-800"), cards))
    data["factions"][0]["cards"]["dart"]["stats"]["hp"] = "two"
    with pytest.raises(InputError, match=r"factions\.0\.cards\.dart\.stats\.hp"):
        check_against_schema(data, "s")
