"""What makes a fleet one that a player would field. Nothing here decides what is legal."""

from collections import Counter
from random import Random

from fleetforge.systems.firestorm15.advice.search.remedies import can_command
from fleetforge.systems.firestorm15.advice.search.search_space import Formation, Layout, Model
from fleetforge.systems.firestorm15.catalogue.designations import Designation, Size
from fleetforge.systems.firestorm15.catalogue.wings import (
    MAX_FLIGHTS,
    MAX_WINGS_IN_FLIGHT,
    WingType,
)
from fleetforge.systems.firestorm15.fleet.pricing import PricedEntry

SHARES = {Size.LARGE: 0.40, Size.MEDIUM: 0.37, Size.SMALL: 0.23}
_NON_COMBATANTS = (Designation.TRANSPORT, Designation.CIVILIAN)
_MIXES = {
    (WingType.BOMBER, WingType.INTERCEPTOR): 4,
    (WingType.BOMBER, WingType.FIGHTER): 3,
    (WingType.FIGHTER, WingType.BOMBER): 2,
    (WingType.INTERCEPTOR, WingType.BOMBER): 2,
    (WingType.ASSAULTER, WingType.INTERCEPTOR): 1,
}


def size_of(model: Model) -> Size:
    return model.listing.card.model_size.bracket if model.listing else Size.SMALL


def wing_mix(random: Random) -> tuple[WingType, ...]:
    return random.choices(list(_MIXES), list(_MIXES.values()))[0]


def hangar_room(model: Model) -> int:
    if not isinstance(priced := model.priced, PricedEntry):
        return 0
    return max(0, min(priced.card.stats.wings, MAX_FLIGHTS * MAX_WINGS_IN_FLIGHT) - priced.wings)


def is_warship(model: Model) -> bool:
    if model.listing is None or model.listing.card.designation in _NON_COMBATANTS:
        return False
    card = model.listing.card
    return bool(card.weapons or card.stats.wings or card.is_escort)


def appeal(model: Model, count: int) -> float:
    """How gladly a squadron of so many is taken, from near 0 to 1."""
    assert model.listing is not None
    card = model.listing.card
    if not is_warship(model):
        return 0.01
    strength = 1 if model.is_large else count / card.squadron.max
    return max(0.02, strength) * (0.04 if card.is_installation else 1)


def sturdiness(model: Model) -> tuple[int, ...]:
    """How hard a model is to destroy, for choosing the Star Admiral's vessel."""
    assert isinstance(model.priced, PricedEntry)
    stats = model.priced.card.stats
    return stats.hp * (stats.dr + stats.cr + stats.shield), model.cost


def option_appeal(model: Model) -> float:
    return 1.5 if model.is_large else 0.6


def flaws(layout: Layout) -> float:
    """Zero for a balanced fleet of full squadrons with full hangars."""
    squadrons = [each for each in layout if each.ships]
    by_size: Counter[Size] = Counter()
    for each in squadrons:
        by_size[size_of(each.ships[0])] += each.cost
    total = max(1, by_size.total())
    imbalance = sum(abs(by_size[size] / total - share) for size, share in SHARES.items())
    repeats = len(squadrons) - len({each.ships[0].fit.card for each in squadrons})
    leaderless = not any(can_command(model) for each in squadrons for model in each.ships)
    return sum(map(_flaws_of, squadrons)) + 4 * imbalance + 0.3 * repeats + 3 * leaderless


def _flaws_of(formation: Formation) -> float:
    lead = formation.ships[0]
    idle = sum(hangar_room(each) for each in formation.ships if each.is_large)
    fits = {each.fit._replace(admiral=False, flights=()) for each in formation.ships}
    uneven = len(fits) - len({each.card for each in fits})
    return 1.5 * (1 - appeal(lead, len(formation.ships))) ** 2 + 0.3 * idle + 0.5 * uneven
