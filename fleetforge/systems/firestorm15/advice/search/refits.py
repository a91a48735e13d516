"""What can be added to a squadron that is already in the fleet."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from fleetforge.systems.firestorm15.advice.search.edits import (
    ModelChange,
    Spot,
    spots_in,
    with_option,
    with_wing,
)
from fleetforge.systems.firestorm15.advice.search.fill_score import (
    hangar_room,
    option_appeal,
    wing_mix,
)
from fleetforge.systems.firestorm15.advice.search.remedies import adds_room, can_command, options_of
from fleetforge.systems.firestorm15.advice.search.search_space import Formation, Model, SearchSpace
from fleetforge.systems.firestorm15.catalogue.cards import Option
from fleetforge.systems.firestorm15.catalogue.wings import (
    MAX_FLIGHTS,
    MAX_WINGS_IN_FLIGHT,
    WING_COST,
    WingType,
)
from fleetforge.systems.firestorm15.fleet.model import ROLES


class Refit(NamedTuple):
    """Its models are built only if it is chosen: most never are."""

    kind: Literal["squadron", "model", "escort", "option", "hangar", "wing"]
    cost: int
    models: int
    like: Model  # One that uses the same limits.
    appeal: float
    changes: Callable[[], list[ModelChange]]


def refits(
    space: SearchSpace,
    formation: Formation,
    index: int,
    cards: Sequence[Model],
    random: Random,
    fussy: bool,
) -> Iterator[Refit]:
    yield from _newcomers(space, formation, index, cards, fussy)
    for spot in spots_in(formation, index):
        alike = formation.members(spot.role).count(spot.model)
        # Players fit a squadron's ships alike; one odd ship out only serves to hit the number.
        for count in dict.fromkeys([alike] if fussy else [alike, 1]):
            odd = 1 if count == alike else 0.1
            yield from (
                r._replace(appeal=r.appeal * odd) for r in _options(space, spot, count, random)
            )
        if hangar_room(spot.model):
            yield from _wings(space, formation, spot, alike, random)


def _newcomers(
    space: SearchSpace, formation: Formation, index: int, cards: Sequence[Model], fussy: bool
) -> Iterator[Refit]:
    def joining(model: Model, count: int, appeal: float) -> Refit:
        changes = [ModelChange(index, model.role, None, model)] * count
        kind: Literal["escort", "model"] = "escort" if model.role == "escorts" else "model"
        return Refit(kind, model.cost * count, count, model, appeal, lambda: changes)

    for role in ROLES:
        members = formation.members(role)
        last = members[-1] if members else None
        if last and last.listing and len(members) < last.listing.card.squadron.max:
            if not last.fit.admiral and not (fussy and last.is_large):
                yield joining(last, 1, 4)
            mates = (c for c in cards if c.fit.card != last.fit.card and space.shares(c, last))
            yield from (joining(each, 1, 0.7) for each in mates)
    parent = formation.ships[0] if len(formation.ships) == 1 else None
    if parent and parent.is_large and not formation.escorts:
        for each in cards:
            if each.role == "escorts" and each.listing:
                yield joining(
                    each, each.listing.card.squadron.min, 2 if can_command(parent) else 0.2
                )


def _options(space: SearchSpace, spot: Spot, count: int, random: Random) -> Iterator[Refit]:
    def changes(option: Option) -> list[ModelChange]:
        model = space.model(with_option(spot.model.fit, option.id))
        if adds_room(option):
            model = loaded(space, model, wing_mix(random), count)
        return [spot.becomes(model)] * count

    for option in (each for each in _open_options(spot.model) if each.has_effect):
        wings = option.stats.wings if option.stats and adds_room(option) else 0
        if cost := max(0, option.cost + WING_COST * wings) * count:
            appeal = option_appeal(spot.model)
            yield Refit("option", cost, 0, spot.model, appeal, partial(changes, option))


def _open_options(model: Model) -> list[Option]:
    """Those not used up already. The validator still judges whichever is taken."""
    if not model.fit.options or model.listing is None:
        return options_of(model)
    card, taken = model.listing.card, Counter(model.fit.options)
    closed = {each.id for each in card.options if taken[each.id] >= each.max}
    for group in card.option_groups:
        ids = [each.id for each in card.options_toward(group)]
        if group.pick is not None and sum(taken[each] for each in ids) >= group.pick:
            closed.update(ids)
    return [each for each in card.options if each.id not in closed]


def _wings(
    space: SearchSpace, formation: Formation, spot: Spot, alike: int, random: Random
) -> Iterator[Refit]:
    model = spot.model
    aboard = [kind for each in formation.models for kind, _ in each.fit.flights]
    mix = (*aboard, *wing_mix(random))[:MAX_FLIGHTS]

    def hangars() -> list[ModelChange]:
        return [spot.becomes(loaded(space, model, mix, len(formation.ships)))] * alike

    def wing() -> list[ModelChange]:
        fits = [fit for kind in mix for fit in with_wing(model.fit, kind)]
        sound = (each for each in map(space.model, fits) if not each.faults)
        return [spot.becomes(next(sound, space.model(fits[0])))]

    if not model.fit.flights:
        yield Refit("hangar", WING_COST * hangar_room(model) * alike, 0, model, 6, hangars)
    yield from [Refit("wing", WING_COST, 0, model, 6, wing)] * hangar_room(model)


def loaded(space: SearchSpace, model: Model, mix: Sequence[WingType], company: int) -> Model:
    """With its empty hangars filled, as one of so many such models in a squadron."""
    room = hangar_room(model)
    if not room or model.fit.flights or model.listing is None:
        return model
    if model.listing.card.has_mar("split-berth"):
        sizes = [min(room, MAX_WINGS_IN_FLIGHT // company)]
    else:
        # A few Wings do more as one Flight than as two.
        sizes = [room] if room <= MAX_WINGS_IN_FLIGHT - 1 else [(room + 1) // 2, room // 2]
    flights = tuple((kind, n) for kind, n in zip(mix, sizes, strict=False) if n)
    return space.model(model.fit._replace(flights=flights))
