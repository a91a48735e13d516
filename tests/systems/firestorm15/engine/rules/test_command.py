import pytest

from fleetforge.systems.firestorm15.engine.core.damage import lose
from fleetforge.systems.firestorm15.engine.core.pieces import Loss
from fleetforge.systems.firestorm15.engine.decisions.answers import Volley
from fleetforge.systems.firestorm15.engine.rules.end_phase import end_phase
from fleetforge.systems.firestorm15.engine.rules.turn import activate_next, ready_units, start_turn
from fleetforge.systems.firestorm15.engine.space.paths import ahead, turn
from support.board import Table, course, ship, still
from support.combat import gun


def test_two_distant_pairs_are_two_elements_and_the_player_picks_one():
    table = Table([[still(x, 10) for x in (10, 16, 22.1, 28)]]).activate()
    first, second = table.until("element").options
    table.send(second)
    assert [each.out_of_command for each in table.a] == [True, True, False, False]
    assert table.until("move").ships == second
    assert "Commanded Element moves first" in table.refusal("move", course(table.a[0]))
    assert first == [table.a[0].id, table.a[1].id]


@pytest.mark.parametrize(("inches", "linked"), [(4, False), (8, True)])
def test_a_ship_that_moves_back_into_command_distance_may_link_at_once(inches, linked):
    pair = [still(10, 22, guns=[gun()]), ship(12, 10, guns=[gun()])]
    table = Table([pair], [still(11, 28)]).activate()
    table.answer("move", course(table.a[0])).answer("move", course(table.a[1], ahead(inches)))
    volley = Volley(table.b[0].id, ((table.a[0].id, 0), (table.a[1].id, 0)))
    assert (table.until("fire").problem([volley]) is None) is linked


def test_the_ship_that_leaves_is_the_one_out_of_command():
    table = Table([[ship(10, 10), still(12, 10), still(14, 10)]]).move(ahead(8))
    assert [each.out_of_command for each in table.a] == [True, False, False]


def escorted(*others, escort=(13, 10), **rest):
    flagship = [ship(10, 10, designation="battleship"), ship(*escort, designation="escort", **rest)]
    return Table([flagship, *others])


def test_an_escort_moves_after_its_parent_and_must_keep_with_it():
    table = escorted().activate()
    parent, escort = table.a
    assert table.until("move").ships == [parent.id]
    table.send(course(parent, ahead(8)))
    away = course(escort, turn(45), turn(45), ahead(4))
    assert "within Command Distance" in table.refusal("move", away)


def test_the_parent_is_always_the_commanded_element():
    table = escorted(escort=(40, 10)).activate().finish()
    assert "element" not in table.asked
    assert [each.out_of_command for each in table.a] == [False, True]


def test_orphaned_escorts_cannot_fire_until_they_reach_a_new_parent():
    carriers = [still(x, 32, designation="carrier") for x in (13, 60)]
    table = escorted(*carriers, guns=[gun(kind="turret", arc="all")])
    parent, escort, near, far = table.a
    table.b[0].x, table.b[0].y = 20, 30
    lose(table.battle, parent, Loss.DESTROYED)
    assert table.activate(escort).until("parent").options == [near.id, far.id]
    assert "make for it" in table.refusal("move", course(escort, ahead(4)))
    table.finish()
    assert (escort.parent, table.rolls("attack")) == (None, [])
    table.next_turn().activate(escort).finish()
    assert (escort.parent, escort.squadron) == (near.id, near.squadron)
    assert len(table.rolls("attack")) == 1
    table.activate(near)
    assert table.state.active.pieces == [near.id]


def test_sides_alternate_and_the_larger_finishes_alone():
    table = Table([still(10, 10), still(20, 10), still(30, 10)], dice=[1, 1, 6, 6])
    table.start(start_turn).finish()
    while table.state.phase == "activation":
        table.start(activate_next).finish()
    assert [each["side"] for each in table.events("activation")] == [1, 0, 0, 0]
    assert (table.state.phase, ready_units(table.state, 0)) == ("end", [])


def test_initiative_adds_the_tactics_bonus_and_rerolls_ties():
    table = Table([still(10, 10)], dice=[3, 3, 4, 4, 3, 3, 4, 3])
    table.state.sides[0].tactics_bonus = 2
    assert table.start(start_turn).finish().events("roll-off")[0]["totals"] == [8, 7]


def test_espionage_adds_one_to_initiative_however_many_have_it():
    spies = [still(x, 10, mars=["espionage"]) for x in (10, 20)]
    table = Table(spies, dice=[3, 3, 3, 3]).start(start_turn).finish()
    assert table.events("roll-off")[0]["totals"] == [7, 6]


def test_medical_shuttles_reach_eight_inches():
    hurt = [still(x, 10, state={"cp": 1, "ap": 1}) for x in (18, 20)]
    table = Table([still(10, 10, mars=["medical-shuttles"]), *hurt], dice=[5]).activate().finish()
    assert [(each.cp, each.ap) for each in table.a[1:]] == [(2, 2), (1, 1)]


def test_repair_shuttles_serve_as_many_as_their_value():
    burning = [still(x, 10, state={"effects": {"raging-fire": 2}}) for x in (12, 14, 16, 19)]
    tender = still(10, 10, mars=[{"id": "repair-shuttles", "value": 2}])
    table = Table([tender, *burning], dice=[5, 6]).activate()
    assert table.until("repair-shuttle").options == [*(each.id for each in table.a[1:4]), None]
    table.send(table.a[3].id).finish()
    assert [bool(each.effects) for each in table.a[1:]] == [False, True, False, True]


@pytest.mark.parametrize(
    ("x", "mars", "cloaked"),
    [(14, ["systems-network"], True), (14.1, ["systems-network"], False), (14, [], False)],
)
def test_systems_network_shares_a_cloak_within_four_inches(x, mars, cloaked):
    pair = [still(10, 10, cloak=True, mars=["systems-network"]), still(x, 10, mars=mars)]
    assert Table([pair]).activate().finish(cloak=True).a[1].cloaked is cloaked


def test_the_last_model_of_a_jammed_squadron_is_in_command():
    jammer = still(10, 10, mars=["counter-measures"], guns=[gun()])
    table = Table([jammer], [[still(10, 14, hp=1), still(10, 19)]], dice=[4] * 4).activate()
    table.finish(fire=[Volley(table.b[0].id, ((table.a[0].id, 0),))])
    assert table.events("jammed") and table.b[0].lost and table.b[1].commanded


def test_escorts_whose_parent_shunts_out_attach_when_their_move_brings_them_near():
    leaving = {"shunting": 2, "cut_engines": True}
    flagship = [
        still(10, 10, designation="battleship", state=leaving),
        ship(12, 10, designation="escort"),
    ]
    table = Table([flagship, still(12, 22, designation="carrier")])
    _, escort, carrier = table.a
    table.activate().finish(move=course(escort, ahead(8)))
    assert escort.parent == carrier.id


def test_both_sides_repair_before_either_can_win_by_it():
    venting = {"hp": 1, "effects": {"decompression": 1}}
    sides = [[still(10, y, state=venting), still(40, y)] for y in (10, 40)]
    table = Table(*sides, dice=[6, 6], mfv=80)
    assert table.start(end_phase).finish().result == (None, "draw", (60, 60))


def test_when_a_pair_parts_in_its_own_move_the_owner_chooses_who_keeps_command():
    table = Table([[ship(10, 10), ship(14, 10, 90)]]).activate()
    for each in table.a:
        table.answer("move", course(each, ahead(8)))
    assert table.until("element").options == [[table.a[0].id], [table.a[1].id]]
    table.send([table.a[1].id])
    assert [each.out_of_command for each in table.a] == [True, False]
