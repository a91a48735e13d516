import pytest

from fleetforge.systems.firestorm15.engine.forces import force_of
from fleetforge.systems.firestorm15.engine.initial_state import initial_state
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import fleet, ship, squadron


def bombers(*sizes):
    return [{"type": "bomber", "wings": size} for size in sizes]


def test_e4_the_razorthorn_is_a_large_capital_battleship(house):
    force = force_of(check(fleet(ship("razorthorn")), house))
    profile = force.hulls[0].profile
    assert (force.faction, profile.type_label) == ("Terran Alliance", "Battleship")
    assert (profile.size, profile.capital) == ("large", True)


@pytest.mark.parametrize(
    ("sizes", "legal"),
    [((6,), True), ((1, 3), True), ((3, 3), True), ((2, 2, 2), False), ((4, 3), False)],
)
def test_e6_a_carrier_of_six_holds_two_flights_and_six_wings(house, sizes, legal):
    carrier = next(
        key
        for faction in house.factions.values()
        for key, card in faction.cards.items()
        if card.stats.wings == 6 and card.squadron.min == 1
    )
    assert check(fleet(ship(carrier, flights=bombers(*sizes))), house).legal is legal


def test_e21_aquan_carriers_and_battle_carriers_have_thirty_per_cent_each(house):
    both = fleet(ship("triton"), ship("manta"), game="tournament", mfv=800, faction="aquan")
    report = check(both, house)
    assert report.points > 240
    assert "tournament.designation-cap" not in [each.rule for each in report.findings]


def test_wings_are_paid_for_but_are_worth_no_victory_points(house):
    force = force_of(check(fleet(ship("zenith", flights=bombers(4))), house))
    assert force.points == force.hulls[0].profile.cost + 20


def test_a_starter_fleets_mfv_is_its_points(house):
    force = force_of(check(fleet(ship("razorthorn"), mfv="starter"), house))
    assert force.mfv == force.points


def test_an_illegal_list_brings_only_the_wings_that_fit(house):
    force = force_of(check(fleet(ship("zenith", flights=bombers(50, 50, 50))), house))
    state = initial_state([force, force], Settings())
    wings = [each.wings for each in state.aboard(state.ships[0])]
    assert (max(wings), sum(wings)) == (6, state.ships[0].profile.wings)


def test_every_piece_has_a_name_of_its_own(house):
    escorted = squadron(ship("razorthorn"), escorts=[ship("guardian", 2)])
    first, second = fleet(escorted, ship("zenith")), fleet(ship("razorthorn"))
    state = initial_state([force_of(check(each, house)) for each in (first, second)], Settings())
    assert [each.name for each in state.ships] == [
        "Razorthorn (A)",
        "Guardian 1",
        "Guardian 2",
        "Zenith",
        "Razorthorn (B)",
    ]
    assert [each.parent for each in state.ships[:3]] == [None, *[state.ships[0].id] * 2]
