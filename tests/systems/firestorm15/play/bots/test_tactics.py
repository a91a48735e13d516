"""The good bot in positions where one answer is plainly right."""

import pytest

from fleetforge.systems.firestorm15.engine.cards.deck import GameCard, Symbol
from fleetforge.systems.firestorm15.engine.core.pieces import Loss
from fleetforge.systems.firestorm15.engine.decisions.answers import Route
from fleetforge.systems.firestorm15.engine.decisions.choices import Discard, KeepOrder
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.hazards import MINE_REACH
from fleetforge.systems.firestorm15.engine.rules.deployment import deploy_next
from fleetforge.systems.firestorm15.engine.space.arcs import quarter, range_band
from fleetforge.systems.firestorm15.engine.space.geometry import distance, seen_from
from fleetforge.systems.firestorm15.engine.space.paths import ahead
from fleetforge.systems.firestorm15.play.bots.good import GoodBot
from support.board import Table, course, ship, still, terrain
from support.combat import gun

TURRET = gun([6, 8, 4, 0], "turret", "all")
BROADSIDES = gun([5, 9, 3, 0], arc="port-starboard")
FRIGATE = {"designation": "frigate", "dr": 2, "cr": 3, "hp": 2, "shield": 0}


def view(table, side=0):
    return View(side, table.state, table.battle.secrets[side])


def asked(table, kind, piece=None):
    """Its answer to the first decision of a kind, having played the activation up to there."""
    table.activate(piece)
    while True:
        decision = table.pending
        assert decision, f"never asked {kind}, only {table.asked}"
        answer = GoodBot().answer(decision, view(table, decision.player))
        decision.check(answer)
        if decision.kind == kind:
            return answer
        table.send(answer)


def played(table, piece=None):
    table.activate(piece)
    while decision := table.pending:
        table.send(GoodBot().answer(decision, view(table, decision.player)))
    return table


def test_it_turns_its_broadside_to_the_enemy_in_its_best_band():
    table = played(Table([ship(30, 14, guns=[BROADSIDES])], [still(32, 31)]))
    own, enemy = table.a[0], table.b[0]
    assert quarter(*seen_from(own, enemy)) in ("port", "starboard")
    assert range_band(distance(own, enemy)) == 2


def test_it_lines_up_a_fixed_weapon():
    rail = gun([6, 9, 6, 3]) | {"fixed": True}
    table = played(Table([ship(30, 10, guns=[rail])], [still(37, 29)]))
    assert table.rolls("attack") == [(9, 4)]


def test_a_squadron_stays_in_command():
    squadron = [ship(26 + 4 * n, 10, 20 * n - 20, guns=[BROADSIDES]) for n in range(3)]
    table = Table([squadron], [still(60, 30, hp=20)])
    for _ in range(4):
        played(table).next_turn()
        assert not any(each.out_of_command for each in table.a)


@pytest.mark.parametrize("heading", range(0, 360, 45))
def test_it_keeps_off_the_edge_and_a_planetoid(heading):
    table = Table([ship(9, 9, heading, guns=[TURRET])], None, terrain("planetoid", 20, 20, 5))
    for _ in range(6):
        played(table).next_turn()
    assert table.a[0].lost is None


def test_it_gives_a_gravity_well_a_wide_berth_on_the_way_to_the_enemy():
    well = terrain("gravity-well", 30, 22)
    table = Table([ship(30, 8, guns=[TURRET])], [still(30, 44)], well, dice=[6] * 9)
    for _ in range(3):
        played(table).next_turn()
        assert distance(table.a[0], well) > 8


def test_it_links_against_armour_and_spreads_against_small_ships():
    def line():
        return [[still(28 + 3 * n, 10, guns=[TURRET]) for n in range(3)]]

    armour = asked(Table(line(), [still(30, 22, dr=9, cr=12, hp=8)]), "fire")
    assert [len(each.weapons) for each in armour] == [3]
    small = asked(Table(line(), [still(27 + 3 * n, 22, **FRIGATE) for n in range(3)]), "fire")
    assert len({each.target for each in small}) == 3


def test_it_splits_a_heavy_weapon():
    heavy = still(30, 10, guns=[gun(20, "turret", "all")])
    volleys = asked(Table([heavy], [still(28, 22, **FRIGATE), still(33, 22, **FRIGATE)]), "fire")
    assert [each.share for each in volleys] == [10, 10]


def test_torpedoes_are_not_spent_on_a_ship_that_the_guns_will_destroy():
    own = still(30, 10, guns=[gun(5, "turret", "all"), gun(8, "torpedo", "all")])
    cripple = still(28, 22, dr=1, cr=2, hp=2, shield=0, pd=0, state={"hp": 1})
    table = Table([own], [cripple, still(33, 22, pd=0)])
    targets = {each.weapons[0][1]: each.target for each in asked(table, "fire")}
    assert targets == {0: table.b[0].id, 1: table.b[1].id}


@pytest.mark.parametrize("done", [0, 1])
def test_of_two_like_ships_it_fires_at_the_one_that_has_yet_to_fire(done):
    table = Table([still(30, 10, guns=[TURRET])], [still(28, 22), still(32, 22)])
    table.b[done].activated = True
    assert [each.target for each in asked(table, "fire")] == [table.b[1 - done].id]


def test_it_finishes_a_cripple():
    table = Table([still(30, 10, guns=[TURRET])], [still(28, 22), still(33, 22, state={"hp": 1})])
    assert [each.target for each in asked(table, "fire")] == [table.b[1].id]


@pytest.mark.parametrize(("order", "target"), [(3, 0), (2, 1)])
def test_it_fires_at_what_its_order_names(order, target):
    enemies = [still(28, 22, hp=1), still(33, 22, designation="carrier", hp=1)]
    table = Table([still(30, 10, guns=[TURRET])], enemies)
    table.battle.secrets[0].order = order
    assert asked(table, "fire")[0].target == table.b[target].id


@pytest.mark.parametrize(("cost", "kept"), [(200, 2), (700, 1)])
def test_it_keeps_an_order_only_if_that_is_the_easier_way_to_win(cost, kept):
    table = Table([still(30, 10)], [still(30, 40, designation="battleship", cost=cost)], mfv=800)
    assert GoodBot().answer(KeepOrder(0, [2, 1]), view(table)) == kept


def test_it_holds_fire_to_board_a_prize_and_keeps_its_marines_from_a_fortress():
    def table(**target):
        raider = still(30, 10, ap=10, guns=[gun(3)])
        return Table([raider], [still(30, 13, dr=6, cr=9, **target)], dice=[])

    prize = played(table(cp=2, ap=1, pd=0))
    assert prize.events("assault")
    assert not prize.events("attack", weapon="primary")
    fortress = played(table(cp=12, ap=10, pd=9))
    assert not fortress.events("assault")
    assert fortress.events("attack", weapon="primary")


def test_it_cloaks_under_fire_that_it_cannot_answer_and_not_otherwise():
    def cloaks(own, theirs):
        table = Table([ship(30, 10, cloak=True, guns=own)], [still(30, 26, guns=theirs)])
        return asked(table, "cloak")

    assert cloaks([], [TURRET]) is True
    assert cloaks([TURRET], []) is False


def test_energy_goes_to_the_weapon_that_will_fire():
    own = ship(30, 14, mars=["energy-transfer"], guns=[BROADSIDES, gun(2, arc="aft")])
    assert played(Table([own], [still(32, 31)])).rolls("attack")[0] == (11, 4)


def test_shields_face_the_enemy():
    own = still(30, 14, mars=["sector-shielding"], shield=2)
    assert asked(Table([own], [still(42, 14, guns=[TURRET])]), "sector-shielding") == "starboard"


def test_bombers_strike_where_the_flak_is_thin_and_then_go_home():
    table = Table([still(30, 12, flights=[("bomber", 4)])], [still(24, 26, pd=12), still(37, 26)])
    bombers = table.airborne(0, 30, 20)
    played(table, bombers).next_turn()
    assert [each["piece"] for each in table.events("attack", weapon="run")] == [table.b[1].id]
    played(table, bombers).next_turn()
    played(table, bombers)
    assert (bombers.carrier, bombers.armed) == (table.a[0].id, True)


def test_spent_bombers_go_round_the_flak_on_their_way_home():
    table = Table([still(30, 4, flights=[("bomber", 4)])], [still(30, 24)])
    bombers = table.airborne(0, 30, 36)
    bombers.armed = False
    assert not played(table, bombers).events("attack")
    assert bombers.y < 30


def test_interceptors_hunt_bombers():
    carriers = (still(30, 4, flights=[("interceptor", 3)]), still(30, 44, flights=[("bomber", 4)]))
    table = Table(carriers[:1], carriers[1:])
    hunters, bombers = table.airborne(0, 30, 14), table.airborne(1, 34, 26)
    assert played(table, hunters).events("attack", by=[hunters.id], piece=bombers.id)


def test_a_mine_is_dropped_beside_an_enemy_and_not_beside_a_friend():
    assert played(Table([ship(30, 20, mn=4)], [still(30, 14)])).events("mine")
    friend = still(30, 15, state={"activated": True})
    assert not played(Table([ship(30, 20, mn=4), friend], [still(70, 46)])).events("mine")


def test_an_attack_card_waits_until_there_is_something_to_attack():
    salvo = GameCard("Salvo", Symbol.SQUADRON, (("attack-dice", 2),))
    for y, plays in ((46, False), (22, True)):
        table = Table([ship(30, 4, guns=[TURRET])], [still(30, y)], hands=([salvo], []))
        assert bool(asked(table, "card")) is plays


def test_wing_cards_are_discarded_when_no_flights_are_left():
    hand = [GameCard("Card", Symbol.ACTION, (("to-hit", 1),), wing=wing) for wing in (True, False)]
    table = Table([still(30, 4, flights=[("bomber", 2)])], hands=(hand, []))
    decision = Discard(0, [-1, -2], [(False, True)] * 2, 2)
    assert GoodBot().answer(decision, view(table)) == [False, False]
    table.state.flights[0].lost = Loss.DESTROYED
    assert GoodBot().answer(decision, view(table)) == [True, False]


def test_a_ship_drops_no_mine_whose_blast_would_hold_itself():
    assert not played(Table([still(30, 20, mn=4)], [still(30, 14)])).events("mine")
    # This enemy comes within reach of a mine only where the ship ends its move.
    table = Table([ship(30, 20, mn=4)], [still(33, 24, pd=0, cp=20)])
    table.activate().answer("move", course(table.a[0], ahead(8))).answer("drop-mine", None)
    assert GoodBot().answer(table.until("drop-mine"), view(table)) is None


@pytest.mark.parametrize("activated", [False, True])
def test_no_mine_is_dropped_beside_a_friend_however_many_enemies_it_would_catch(activated):
    enemies = [still(28 + 2 * n, 14) for n in range(3)]
    assert played(Table([ship(30, 20, mn=4)], enemies)).events("mine")
    friend = still(33, 17, state={"activated": activated})
    assert not played(Table([ship(30, 20, mn=4), friend], enemies)).events("mine")


def test_a_ship_keeps_out_of_the_blast_of_its_own_mine():
    def table():
        return Table([ship(30, 10, guns=[BROADSIDES])], [ship(32, 27)])

    usual, mined = played(table()).a[0], table()
    mine = mined.mine(usual.x, usual.y + 1, side=0)
    assert distance(played(mined).a[0], mine) > MINE_REACH


@pytest.mark.parametrize(("far_deck_at", "lands_on", "wings"), [(28, 1, 4), (44, 0, 1)])
def test_bombers_land_where_there_is_room_if_that_is_in_reach(far_deck_at, lands_on, wings):
    carriers = [still(30, 16, wings=1), still(30, far_deck_at, flights=[("bomber", 4)])]
    table = Table(carriers)
    bombers = table.airborne(0, 30, 19)
    bombers.armed = False
    played(table, bombers)
    assert (bombers.carrier, bombers.wings) == (table.a[lands_on].id, wings)


@pytest.mark.parametrize("scenery", [[], [terrain("planetoid", 30, 22.4, 1)]])
def test_it_intercepts_unless_a_planetoid_is_in_the_way(scenery):
    carriers = [still(5, 4, flights=[("bomber", 4)])], [still(70, 44, flights=[("fighter", 3)])]
    table = Table(*carriers, *scenery)
    bombers, fighters = table.airborne(0, 30, 20), table.airborne(1, 30, 24.8)
    table.activate(bombers).answer("fly", Route())
    answer = GoodBot().answer(table.until("intercept"), view(table, 1))
    assert answer == (None if scenery else fighters.id)


def test_bombers_beside_their_target_still_attack_a_flight_that_touches_them():
    table = Table([still(5, 4, flights=[("bomber", 4)])], [still(30, 22, flights=[("bomber", 2)])])
    bombers, rival = table.airborne(0, 30, 20), table.airborne(1, 31, 20)
    table.activate(bombers).answer("fly", Route())
    assert GoodBot().answer(table.until("dogfight"), view(table)) == rival.id


@pytest.mark.parametrize("guarded", [0, 1])
def test_bombers_strike_the_ship_that_no_interceptors_guard(guarded):
    enemies = [still(23, 26, flights=[("interceptor", 6)]), still(37, 26)]
    table = Table([still(30, 12, flights=[("bomber", 4)])], enemies)
    bombers = table.airborne(0, 30, 20)
    table.airborne(1, table.b[guarded].x, 28)
    (end,) = asked(table, "fly", bombers).points
    assert distance(end, table.b[1 - guarded]) < 2


@pytest.mark.parametrize(
    ("hp", "hits", "rolled", "advice"),
    [
        (3, 6, [3, 4], [True]),
        (2, 6, [3, 4], [False]),
        (4, 12, [3, 4, 3, 4], [False, False]),  # Two criticals take all four Hull Points.
        (8, 12, [1, 1, 3, 4], [False, False]),  # The first is a Magazine Explosion.
    ],
)
def test_the_admiral_s_reroll_is_kept_when_the_target_dies_anyway(hp, hits, rolled, advice):
    flagship = still(30, 10, admiral=True, guns=[gun(hits)])
    target = still(30, 22, dr=4, cr=6, hp=8, shield=0, state={"hp": hp})
    table, given = Table([flagship], [target], dice=[4] * hits + rolled).activate(), []
    while decision := table.pending:
        answer = GoodBot().answer(decision, view(table, decision.player))
        given += [answer] * (decision.kind == "reroll")
        table.send(answer)
    assert given == advice


def deployed(enemy_at, *scenery):
    """How far east a fleet of three squadrons forms up."""
    table = Table([[ship(), ship()] for _ in range(3)], [still(enemy_at, 44)], *scenery)
    while any(each.reserve for each in table.a):
        table.state.up_next = 0
        table.start(deploy_next)
        while decision := table.pending:
            table.send(GoodBot().answer(decision, view(table)))
    assert max(each.x for each in table.a) - min(each.x for each in table.a) < 24
    return sum(each.x for each in table.a) / len(table.a)


def test_it_deploys_together_off_the_enemy_s_flank_and_away_from_terrain():
    assert deployed(36, terrain("planetoid", 20, 18)) > 46
    assert deployed(36, terrain("planetoid", 52, 18)) < 26
    assert 31 < deployed(20) < 41


def test_late_in_a_game_it_keeps_its_distance_when_it_is_winning():
    def gap(turn, loser):
        sides = [[ship(30, 10, guns=[TURRET])], [still(30, 31, guns=[gun([16, 16, 0, 0])])]]
        sides[loser].append(still(60, 20 + loser, state={"hp": 0, "lost": Loss.DESTROYED}))
        table = Table(*sides)
        table.state.turn = turn
        table.send(asked(table, "move"))
        return range_band(distance(table.a[0], table.b[0]))

    assert (gap(5, loser=1), gap(5, loser=0), gap(2, loser=1)) == (3, 2, 2)


@pytest.mark.parametrize(("how", "target"), [(Loss.DESTROYED, 0), (Loss.SHUNTED, 1)])
def test_it_stops_hunting_for_an_order_once_a_ship_that_it_names_has_got_away(how, target):
    carrier = still(33, 22, designation="carrier", hp=1, cost=60)
    enemies = [still(28, 22, hp=1, cost=50), carrier, still(60, 40, state={"lost": how})]
    table = Table([still(30, 10, guns=[TURRET])], enemies)
    table.battle.secrets[0].order = 3
    assert asked(table, "fire")[0].target == table.b[target].id


def test_of_each_size_it_hunts_a_squadron_that_can_still_be_destroyed():
    fled = [still(28, 22), still(60, 40, state={"lost": Loss.LEFT})]
    whole = [still(33, 22), still(36, 22)]
    others = [still(70, 40, designation="carrier"), still(70, 46, **FRIGATE)]
    table = Table([still(30, 10, guns=[TURRET])], [fled, whole, *others])
    table.battle.secrets[0].order = 4
    assert asked(table, "fire")[0].target in (table.b[2].id, table.b[3].id)
