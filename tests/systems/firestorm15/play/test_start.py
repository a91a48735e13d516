import json

import pytest

from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.engine.core.length import Length
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.exports.session import session_data
from fleetforge.systems.firestorm15.play.loading import IllegalFleet, admit, load_entrants
from fleetforge.systems.firestorm15.play.terms import Wishes, settings_for
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import fleet, ship
from support.paths import ROOT

TERRAN = ROOT / "examples" / "fleets" / "terran.toml"


@pytest.fixture
def session(tmp_path):
    def write(change=lambda data: None, name="a.json"):
        data = session_data(load(TERRAN, Context.of()).report)
        change(data)
        (tmp_path / name).write_text(json.dumps(data), encoding="utf-8")
        return tmp_path / name

    return write


def test_a_session_plays_with_no_catalogue_installed(session):
    def rename(data):
        data["catalogue"]["name"] = data["fleet"]["catalogue"]["name"] = "elsewhere"

    exported, written = load_entrants([session(rename), TERRAN])
    assert exported.force.points == written.force.points == 800


def test_a_sessions_verdict_is_worked_out_afresh_under_its_event(session):
    path = session(lambda data: data.update(event={"name": "Small", "game": "open", "mfv": 500}))
    with pytest.raises(IllegalFleet, match=r"--allow-illegal(.|\n)*points.limit"):
        load_entrants([path])
    assert load_entrants([path], allow_illegal=True)[0].force.mfv == 500


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda data: data["factions"][0]["cards"]["pilgrim"]["stats"].update(hp=9), "cards"),
        (lambda data: data["fleet"]["squadrons"][3]["ships"][0].update(count=3), "ships"),
        (lambda data: data["fleet"].update(mfv=900), "MFV"),
        (lambda data: data["fleet"].update(game="open"), "game type"),
        (lambda data: data["factions"][0].update(tactics_bonus=9), "figures from house"),
    ],
)
def test_a_session_edited_into_another_legal_list_is_refused(session, edit, cause):
    with pytest.raises(IllegalFleet, match=f"{cause}.*after it was exported"):
        load_entrants([session(edit)])
    assert load_entrants([session(edit)], allow_illegal=True)[0].report.legal


def test_a_session_must_meet_the_published_schema(session):
    with pytest.raises(InputError, match=r"not a valid session: catalogue\.version"):
        load_entrants([session(lambda data: data["catalogue"].update(version=1))])


def test_both_files_problems_are_reported(tmp_path):
    with pytest.raises(InputError, match=r"one.toml(.|\n)*two.toml"):
        load_entrants([tmp_path / "one.toml", tmp_path / "two.toml"])


@pytest.mark.parametrize(
    ("squadrons", "cause"), [([ship("nonesuch")], "no ships"), ([ship("pilgrim", 100)] * 3, "200")]
)
def test_some_lists_cannot_play_even_when_allowed(house, squadrons, cause):
    with pytest.raises(InputError, match=cause):
        admit(check(fleet(*squadrons), house), "list", allow_illegal=True)


@pytest.fixture
def under(house):
    def entrant(game="open", **play):
        event = FleetEvent.model_validate({"name": "E", "game": game, "mfv": 800, "play": play})
        return admit(check(fleet(ship("razorthorn")), house, event), "list", allow_illegal=True)

    return entrant


def test_the_event_sets_what_it_states_and_the_players_the_rest(under):
    entrants = [under(length="variable", turns=5, game_cards=True), under()]
    settings = settings_for(entrants, Wishes(orders="secret", board=(48, 48), terrain=0))
    assert (settings.length, len(settings.deck)) == (Length("variable", 5), 52)
    assert (settings.orders, settings.width, settings.terrain_method) == ("secret", 48, 0)


@pytest.mark.parametrize(
    ("first", "second", "wishes", "cause"),
    [
        ({"turns": 5}, {"turns": 6}, {}, "disagree"),
        ({"turns": 5}, {}, {"turns": 4}, "the event says 5, not 4"),
        ({"game_cards": False}, {}, {"game_cards": True}, "says off, not on"),
        ({"game": "tournament"}, {}, {"orders": "secret"}, "Tournament"),
        ({}, {}, {"length": "timed"}, "minutes"),
        ({}, {}, {"length": "fixed", "minutes": 5}, "minutes"),
        ({}, {}, {"board": (10, 48)}, "each edge"),
    ],
)
def test_settings_that_cannot_hold_are_refused(under, first, second, wishes, cause):
    with pytest.raises(InputError, match=cause):
        settings_for([under(**first), under(**second)], Wishes(**wishes))
