import json

import pytest

from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import conformance_list
from support.paths import CONFORMANCE

EXPECTED = json.loads((CONFORMANCE / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_list_gets_its_verdict(name, cards):
    report = check(conformance_list(name.removesuffix(".toml")), cards)
    assert {
        "points": report.points,
        "errors": sorted({each.rule for each in report.errors}),
        "warnings": sorted({each.rule for each in report.warnings}),
    } == EXPECTED[name]
