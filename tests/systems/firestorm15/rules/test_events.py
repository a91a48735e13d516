import pytest

from fleetforge.core.figures import Figures
from fleetforge.errors import InputError
from fleetforge.files.documents import validated
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.event import FleetEvent, resolve_event
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import conformance_list

BASE = {"name": "Winter Open", "game": "tournament", "mfv": 800}


def event_of(cards, **keys):
    return resolve_event(validated(FleetEvent, BASE | keys, "event.toml"), cards, "event.toml")


def errors(name, cards, **keys):
    report = check(conformance_list(name), cards, event_of(cards, **keys))
    return {each.rule for each in report.errors}


def test_an_event_replaces_what_the_list_claims(cards):
    boastful = conformance_list("tournament-800").but(game="open", mfv=5000)
    report = check(boastful, cards, event_of(cards, mfv=790))
    assert {each.rule for each in report.errors} == {"points.limit"}
    assert report.terms == "Tournament, MFV 790, event Winter Open, catalogue conformance 1"


@pytest.mark.parametrize(
    ("name", "keys", "expected"),
    [
        ("tournament-800", {"max_percent": {"Carrier": 19}}, {"tournament.designation-cap"}),
        ("tournament-800", {"max_percent": {"carrier": 20}}, set()),
        ("tournament-no-percentage", {"max_percent": {"corvette": 5}}, set()),
        ("tournament-800", {"banned": ["PICKET"]}, {"event.banned"}),
        ("tournament-800", {"banned": ["Colossus"]}, set()),
        ("tournament-800", {"factions": ["Crimson Pact"]}, {"event.faction"}),
        ("tournament-allies", {"factions": ["azure"]}, {"event.faction"}),
        ("tournament-allies", {"factions": ["azure", "jade"]}, set()),
        ("wings-per-model", {"game": "open", "require_admiral": True}, {"event.admiral"}),
        ("tournament-800", {"require_admiral": True}, set()),
    ],
)
def test_each_limit_of_an_event(name, keys, expected, cards):
    assert errors(name, cards, **keys) == expected


def test_an_events_percentage_holds_for_the_sub_designation_too(cards):
    event = event_of(cards, max_percent={"carrier": 25})
    report = check(conformance_list("tournament-battle-carrier"), cards, event)
    assert [each.message.split(" cost")[0] for each in report.errors] == [
        "Carriers",
        "Battle Carriers",
    ]


def test_requiring_printed_figures_lists_what_is_still_to_confirm(cards):
    azure = cards.factions["azure"]
    house = azure.cards | {"dart": azure.cards["dart"].but(figures=Figures.HOUSE)}
    printed = cards.info.but(figures=Figures.PRINTED)
    partly = FleetCatalogue(printed, [azure.but(cards=house, percentages=Figures.HOUSE)])
    event = event_of(partly, require_printed=True)
    [finding] = check(conformance_list("tournament-800"), partly, event).findings
    assert finding.message.endswith("Still to confirm: Dart and the Azure Union percentages.")
    assert check(conformance_list("tournament-800"), FleetCatalogue(printed, [azure]), event).legal


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"banned": ["colosus"]}, "Colossus"),
        ({"factions": ["azur"]}, "azure"),
        ({"max_percent": {"carier": 5}}, "carrier"),
        ({"max_percent": {"battle-carrier": 5}}, "sub-designation"),
        ({"max_percent": {"carrier": 5}, "game": "friendly"}, "only a Tournament"),
        ({"max_percent": {"carrier": 5}, "mfv": "starter"}, "starter"),
        ({"baned": []}, "banned"),
        ({"play": {"length": "timed"}}, "minutes"),
        ({"catalogue": {"name": "conformance", "fingerprint": "0" * 16}}, "pins"),
    ],
)
def test_an_event_that_could_not_do_what_it_says_is_refused(keys, words, cards):
    with pytest.raises(InputError, match=f"event.toml: .*{words}"):
        event_of(cards, **keys)


def test_remarks_are_allowed_among_the_percentages(cards):
    event = event_of(cards, max_percent={"carrier": 25, "notes": "as last year"})
    assert event.max_percent == {"carrier": 25}
    assert event.model_extra == {"x-max_percent": {"notes": "as last year"}}
