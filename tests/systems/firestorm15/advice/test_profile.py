from fleetforge.systems.firestorm15.advice.profile import charts, fleet_profile
from fleetforge.systems.firestorm15.catalogue.cards import Weapon
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.pricing import price
from support.fleets import fleet, ship


def armed(cards, *weapons):
    azure = cards.factions["azure"]
    rows = tuple(Weapon(kind=kind, arc=arc, dice=dice) for kind, arc, dice in weapons)
    catalogue = FleetCatalogue(
        cards.info, [azure.but(cards={"x": azure.cards["dart"].but(weapons=rows)})]
    )
    return fleet_profile(price(fleet(ship("x", 2)), catalogue))


def test_dice_count_in_each_arc_that_they_bear_on(cards):
    profile = armed(
        cards,
        ("broadside", "port-starboard", (4, 5, 0, 0)),
        ("gun-rack", "port-starboard", (1, 1, 1, 0)),
        ("turret", "all", (2, 0, 0, 0)),
        ("broadside", "fore", (0, 0, 3, 3)),
        ("other", "all", (9, 9, 9, 9)),
        ("torpedo", "port-starboard", (3, 3, 3, 3)),
        ("torpedo", "fore", (0, 0, 4, 4)),
    )
    abeam = (14, 12, 2, 0)
    assert profile.firepower == {
        "fore": (4, 0, 6, 6),
        "port": abeam,
        "starboard": abeam,
        "aft": (4, 0, 0, 0),
    }
    assert profile.torpedoes == (6, 6, 8, 8)


def test_sides_that_differ_are_charted_apart(cards):
    titles = [each.title for each in charts(armed(cards, ("broadside", "port", (1, 1, 1, 1))))]
    assert titles[1:3] == ["Firepower, port", "Firepower, starboard"]


def test_options_wings_and_flights_count(cards):
    wings = [{"type": "bomber", "wings": 3}, {"type": "assaulter", "wings": 2}]
    given = fleet(
        ship("bastion", options=["shield"]),
        ship("aerie", flights=wings),
        ship("kite", 2, flights=[{"type": "interceptor", "wings": 1}]),
        ship("nonesuch"),
    )
    profile = fleet_profile(price(given, cards))
    assert (profile.hull, profile.shields, profile.point_defence) == (23, 4, 17)
    assert (profile.attack_runs, profile.wing_point_defence, profile.wing_boarding) == (9, 9, 2)
    assert (profile.squadrons, profile.flights, profile.activations) == (4, 3, 7)


def test_an_empty_fleet_can_be_drawn(cards):
    assert {each.scale for each in charts(fleet_profile(price(fleet(), cards)))} == {1}
