"""Two forces into the state in which a game begins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from fleetforge.systems.firestorm15.catalogue.wings import MAX_WINGS_IN_FLIGHT
from fleetforge.systems.firestorm15.engine.forces import Force, Formation, Hull
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.engine.space.geometry import HALF_LENGTH, LARGE_HALF_LENGTH
from fleetforge.systems.firestorm15.engine.state import (
    SIDES,
    Model,
    Side,
    Squadron,
    State,
    Token,
    Waiting,
)

LETTERS = "AB"


def initial_state(forces: Sequence[Force], settings: Settings) -> State:
    """Every piece with its id and a name of its own, and none on the board."""
    ids = count(1)
    squadrons: list[Squadron] = []
    ships: list[Model] = []
    flights: list[Token] = []
    for side, force in zip(SIDES, forces, strict=True):
        for place, formation in enumerate(force.squadrons):
            squadron = Squadron(next(ids), side, formation.name, [])
            squadrons.append(squadron)
            for hull, ship in _models(formation, squadron, place, ids):
                ships.append(ship)
                flights += _flights(hull, ship, ids)
    sides = [Side(each.name, each.faction, each.mfv, each.tactics_bonus) for each in forces]
    if sides[0].name == sides[1].name:
        for letter, each in zip(LETTERS, sides, strict=True):
            each.name += f" ({letter})"
    _tell_apart([*ships, *flights])
    _tell_apart(squadrons, "{} #{}")
    return State(settings, sides, squadrons, ships, flights, next(ids), list(settings.scenery))


def _models(
    formation: Formation, squadron: Squadron, place: int, ids: Iterator[int]
) -> list[tuple[Hull, Model]]:
    made = [
        (hull, _model(hull, squadron, place, next(ids)))
        for hull in (*formation.ships, *formation.escorts)
    ]
    squadron.members = [ship.id for _, ship in made]
    parents = [ship for _, ship in made[: len(formation.ships)] if ship.profile.large]
    for _, ship in made[len(formation.ships) :]:
        ship.parent = parents[0].id if parents and ship.profile.escort else None
    return made


def _model(hull: Hull, squadron: Squadron, place: int, ship_id: int) -> Model:
    return Model(
        id=ship_id,
        side=squadron.side,
        squadron=squadron.id,
        name=hull.profile.name,
        profile=hull.profile,
        admiral=hull.admiral,
        reserve=True,
        waiting=Waiting.UNDEPLOYED,
        half_length=LARGE_HALF_LENGTH if hull.profile.large else HALF_LENGTH,
        command_distance=hull.command_distance,
        listed_in=place,
    )


def _flights(hull: Hull, carrier: Model, ids: Iterator[int]) -> Iterator[Token]:
    """An illegal list's Wings come only as far as the carrier and each Flight can hold them."""
    room = carrier.profile.wings
    for wing_type, bought in hull.flights:
        if wings := min(bought, room, MAX_WINGS_IN_FLIGHT):
            room -= wings
            yield Token(
                id=next(ids),
                side=carrier.side,
                name=f"{wing_type.title()} Flight",
                type=wing_type,
                wings=wings,
                carrier=carrier.id,
                home=carrier.id,
            )


def _tell_apart(named: Sequence[Model | Token | Squadron], numbered: str = "{} {}") -> None:
    """`Pilgrim 2` where a side has several, and `Pilgrim 2 (B)` where both sides have some."""
    totals = Counter((each.side, each.name) for each in named)
    seen: Counter[tuple[int, str]] = Counter()
    for each in named:
        key = each.side, each.name
        seen[key] += 1
        name = numbered.format(each.name, seen[key]) if totals[key] > 1 else each.name
        each.name = f"{name} ({LETTERS[each.side]})" if totals[1 - each.side, key[1]] else name


def ignored_rules(state: State) -> list[tuple[int, str, tuple[str, ...]]]:
    """What imported cards have that this edition lacks, as (side, class, rules)."""
    found = [(each.side, each.profile.name, each.profile.ignored) for each in state.ships]
    return [each for each in dict.fromkeys(found) if each[2]]
