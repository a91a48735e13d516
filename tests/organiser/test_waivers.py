"""A waiver holds by its finding's facts. worded-waivers.json has the words that 1.0.0 stored."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from fleetforge.core.waivers import can_be_waived
from fleetforge.organiser.decisions import WaivedFinding
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.rules.report import RULES, check
from fleetforge.systems.firestorm15.rules.rule import Rule
from support.fleets import conformance_list, fleet, ship
from support.organising import ILLEGAL

STORED = json.loads(Path(__file__).with_name("worded-waivers.json").read_bytes())


def reword(monkeypatch):
    plain = Rule.finding
    monkeypatch.setattr(Rule, "finding", lambda *args: _reworded(plain(*args)))


def _reworded(finding):
    return replace(finding, message=finding.message[::-1])


@pytest.mark.parametrize("case", STORED, ids=lambda case: case["list"])
def test_a_waiver_of_1_0_0_covers_its_reworded_finding_and_no_other(case, cards, monkeypatch):
    reword(monkeypatch)
    event = case["event"] and FleetEvent(**case["event"])
    errors = list(filter(can_be_waived, check(conformance_list(case["list"]), cards, event).errors))
    waivers = [WaivedFinding(rule=rule, message=text, reason="x") for rule, text in case["waivers"]]
    assert [list(filter(each.covers, errors)) for each in waivers] == [[each] for each in errors]


def test_the_stored_words_cover_every_rule_that_can_be_waived():
    stored = {rule for case in STORED for rule, _ in case["waivers"]}
    never = {"fleet.empty", "faction.unknown", "card.unknown", "option.unknown"}
    assert {each.id for each in RULES if each.severity == "error"} - never == stored


def test_a_waiver_of_1_0_0_does_not_cover_a_larger_excess(cards):
    words = "The fleet costs 180; the MFV is 175. Cut 5."
    waiver = WaivedFinding(rule="points.limit", message=words, reason="x")
    reports = [check(fleet(ship("bastion"), mfv=mfv), cards) for mfv in (175, 169)]
    assert [any(map(waiver.covers, each.errors)) for each in reports] == [True, False]


def test_a_new_waiver_outlives_a_rewording(office, monkeypatch):
    here = office({"sam.txt": ILLEGAL}, ["Sam"])
    desk = here.desk()
    desk.waive(0, desk[0].errors[0], "Painted")
    reword(monkeypatch)
    assert here.by_name("status") == {"sam.txt": "legal"}


def test_a_waiver_that_matches_nothing_gives_a_notice(office):
    here = office({"sam.txt": ILLEGAL}, ["Sam"])
    desk = here.desk()
    finding = desk[0].errors[0]
    desk.waive(0, replace(finding, facts={**finding.facts, "over": 2}), "Painted")
    [notice] = here.data()["notices"]
    assert here.by_name("status") == {"sam.txt": "illegal"}
    assert (notice["kind"], "Painted" in notice["message"]) == ("lapsed", True)
