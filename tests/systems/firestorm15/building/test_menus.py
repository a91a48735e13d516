"""This game's terms, menus, edits and card sheets, through the System protocol."""

import pytest

from fleetforge.core.menus import Edit
from fleetforge.core.outline import room_in, walk
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.fleet.model import GameType
from fleetforge.systems.firestorm15.rules.report import check
from fleetforge.systems.firestorm15.system import Firestorm15
from support.builder import line_of_battle
from support.fleets import fleet, ship

GAME = Firestorm15()


def choices(report, at, menu_id):
    menu = next(each for each in GAME.menus(report, at) if each.id == menu_id)
    return {each.label: each for each in reversed(list(menu.choices))}


def test_every_choice_at_every_row_applies_and_gives_a_list_that_can_be_saved(cards):
    odd = fleet(
        ship("aerie", 2), ship("ghost", options=["veil"]), ship("picket", 2), ship("marshal")
    )
    listed = line_of_battle()
    report = check(listed.but(squadrons=listed.squadrons + odd.squadrons), cards)
    actions = set()
    for at in [(), *(row.path for row in walk(report.outline))]:
        for menu in GAME.menus(report, at):
            assert menu.choices or menu.remark
            for edit in filter(None, [*(x.edit for x in menu.choices), menu.apart, menu.closing]):
                edited = GAME.apply(report, edit).fleet
                assert type(edited).model_validate(edited.model_dump()) == edited
                actions.add(edit.action)
    assert len(actions) == 18


@pytest.mark.parametrize(
    "edit",
    [
        {"action": "sink"},
        {"action": "delete"},
        {"action": "delete", "path": (9,)},
        {"action": "delete", "path": (-1,)},
        {"action": "size", "path": (1, "escorts", 0)},
        {"action": "size", "path": (1,), "number": 101},
        {"action": "add", "target": "ghost"},
        {"action": "add", "target": "dart", "number": 101},
        {"action": "option", "path": (0,)},
        {"action": "wings", "path": (0,), "target": "kite 0"},
        {"action": "move", "path": (1,), "target": "cargo"},
        {"action": "up", "path": (0,)},
    ],
)
def test_an_edit_that_does_not_fit_the_fleet_is_refused_in_words(cards, edit):
    with pytest.raises(InputError):
        GAME.apply(check(line_of_battle(), cards), Edit(**edit))


@pytest.mark.parametrize(
    ("card", "changes", "reason"),
    [
        ("aerie", {}, None),
        ("paragon", {}, "over cap"),
        ("aerie", {"mfv": 600}, "over MFV"),
        ("tyrant", {}, "not an ally"),
        ("tyrant", {"game": GameType.OPEN}, None),
        ("aerie", {"mfv": "starter"}, "not in the box"),
        ("picket", {}, None),
        ("augur", {}, "squadron size"),
        ("picket", {"squadrons": ()}, "needs a parent"),
    ],
)
def test_a_ship_is_marked_with_the_limit_that_it_would_break(cards, card, changes, reason):
    add = Edit(action="add", target=card, number=0)
    against = GAME.refusal(check(line_of_battle(**changes), cards), add)
    assert (against and against.short) == reason


def test_a_banned_ship_is_marked_under_an_event(cards):
    event = FleetEvent(name="Open", game="open", mfv=2000, banned=("aerie",))
    against = GAME.refusal(
        check(line_of_battle(), cards, event), Edit(action="add", target="aerie")
    )
    assert against.message.endswith("Aerie is banned at Open.")


def test_an_edit_that_lessens_a_breach_or_only_moves_it_is_not_refused(cards):
    report = check(fleet(ship("aerie"), ship("warden", 9)), cards)
    assert GAME.refusal(report, Edit(action="size", path=(1,), number=8)) is None
    assert GAME.refusal(report, Edit(action="delete", path=(0,))) is None
    assert GAME.refusal(report, Edit(action="size", path=(1,), number=10)).short == "squadron size"


def test_escorts_attach_to_the_selected_parent_or_else_to_another(cards):
    report = check(fleet(ship("bastion"), ship("aerie"), ship("dart", 4)), cards)
    for selected, parent in ((1, 1), (2, 0)):
        edit = Edit(action="add", target="picket", number=0, near=(selected,))
        assert GAME.apply(report, edit).path == (parent, "escorts", 0)


def test_an_option_is_offered_only_as_often_as_its_group_allows(house):
    report = check(fleet(ship("sentinel", 2), ship("razorthorn")), house)
    assert [choices(report, (n,), "options")["Tuned Engines"].most for n in (0, 1)] == [1, 2]
    names = [GAME.card(house, x).options[0].rows for x in ("sentinel", "razorthorn")]
    assert (names[0][0][0], names[1][1][0]) == ("Tuned Engines", "Tuned Engines (x2)")


def test_every_option_and_wing_says_what_it_does(house):
    for card_id in house.cards:
        for menu in GAME.menus(check(fleet(ship(card_id)), house), (0,)):
            if menu.id in ("options", "wings"):
                assert all(each.remark for each in menu.choices), card_id
    bombers = choices(check(fleet(ship("zenith")), house), (0,), "wings")["Bombers"]
    assert bombers.detail == 'Bombers attack ships. Each Wing: move 12", torpedo dice 3, PD 1.'


def test_a_fitted_card_marks_what_options_changed(cards):
    sheet = GAME.fitted_card(check(fleet(ship("bastion", options=["shield"])), cards), (0,))
    assert [each.label for each in sheet.stats if each.is_changed] == ["Sh"]


def test_no_cap_shows_more_room_than_the_fleet_has(cards):
    gauges = check(line_of_battle(mfv=500), cards).gauges
    assert max(each.most - each.used for each in gauges if each.is_points) > 10
    assert max(room_in(each, gauges) for each in gauges if each.is_points) == 10


def test_terms_are_read_as_typed_and_an_event_settles_its_own(cards):
    made = GAME.with_terms(None, cards, {"faction": "jade", "game": "Open", "mfv": " 1,200"})
    assert (made.faction, made.game, made.mfv) == ("jade", GameType.OPEN, 1200)
    for wrong in ({"mfv": "lots"}, {"game": "chess"}):
        with pytest.raises(InputError):
            GAME.with_terms(made, cards, wrong)
    event = FleetEvent(name="Open", game="open", mfv=500, factions=("jade",))
    assert [(each.key, each.default) for each in GAME.terms(cards, event)] == [("faction", "jade")]
