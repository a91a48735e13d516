"""For each kind of fault, the edits of which every repair must make at least one.

A list that is too short loses repairs; one that is too long only costs time.
"""

from collections.abc import Callable, Iterable, Iterator

from fleetforge.systems.firestorm15.advice.search.edits import (
    ModelChange,
    RepairEdit,
    Spot,
    applied,
    distinct,
    spots,
    spots_in,
    with_option,
    with_wing,
    without_option,
    without_wing,
)
from fleetforge.systems.firestorm15.advice.search.search_space import (
    OF_OPTIONS,
    OF_WINGS,
    ONE_ADMIRAL,
    OVER_MFV,
    Fit,
    Formation,
    Layout,
    Limit,
    Model,
    SearchSpace,
)
from fleetforge.systems.firestorm15.catalogue.cards import Option
from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.catalogue.mars import Mar
from fleetforge.systems.firestorm15.catalogue.wings import WING_COST, WingType
from fleetforge.systems.firestorm15.fleet.pricing import PricedEntry
from fleetforge.systems.firestorm15.rules.models import can_carry_admiral

BY_MARS = frozenset({"squadron.uncommon", "wings.split-berth"})
SQUADRON_MARS = ("uncommon-class", "split-berth")

Edits = Iterator[RepairEdit]


def can_command(model: Model) -> bool:
    return model.listing is not None and can_carry_admiral(model.listing.card)


def options_of(model: Model) -> list[Option]:
    return model.listing.card.options if model.listing else []


def adds_room(option: Option) -> bool:
    return option.stats is not None and option.stats.wings > 0


def kind_of(model: Model) -> tuple[object, ...]:
    """Equal for cards that the squadron rules treat alike, but for which may mix."""
    assert model.listing is not None
    card = model.listing.card
    mars = map(card.has_mar, SQUADRON_MARS)
    return model.role, model.is_large, card.squadron.min, card.squadron.max, *mars


def wanted_by(space: SearchSpace, formation: Formation, model: Model) -> bool:
    """Whether the model could end up beside, under or over one that is there now."""
    if any(space.shares(model, each) for each in formation.members(model.role)):
        return True
    if model.role == "escorts":
        return any(each.is_large for each in formation.ships)
    return model.is_large and bool(formation.escorts)


class Remedies:
    def __init__(
        self, space: SearchSpace, layout: Layout, recruits: Callable[[], list[Model]]
    ) -> None:
        self.space, self.layout, self.recruits = space, layout, recruits

    def for_minimum(self, size: Size | None) -> Edits:
        """No size means that any squadron will do."""
        for model in self.recruits():
            if model.meets is size or (size is None and model.role == "ships"):
                yield from self._enlist(model)
        for spot in spots(self.layout):
            if size and spot.model.meets is size:
                yield from self._transfer(spot)

    def for_admiral(self) -> Edits:
        able = [spot for spot in spots(self.layout) if can_command(spot.model)]
        for spot in able:
            change = self._refit(spot, spot.model.fit._replace(admiral=True))
            yield RepairEdit("add", "admiral", "", (change,))
        for model in [] if able else filter(can_command, self.recruits()):
            yield from self._enlist(model)

    def for_limit(self, limit: Limit, least: int) -> Edits:
        """The edits that free at least so much of it."""
        for spot in spots(self.layout):
            if spot.model.uses.get(limit, 0) < least:
                continue
            if limit is ONE_ADMIRAL:
                yield self._relieve(spot)
            yield self._scrap(spot)
            if limit.in_points:
                yield from self._economise(spot, limit, least)

    def for_squadron(self, index: int) -> Edits:
        formation = self.layout[index]
        members = list(spots_in(formation, index))
        barred = [spot for spot in members if spot.model.is_barred]
        if barred:
            yield self._scrap(barred[0])
        elif formation.faults:
            yield from self._reorganise(formation, members)
        else:
            yield from self._for_model(next(spot for spot in members if spot.model.faults))

    def _reorganise(self, formation: Formation, members: list[Spot]) -> Edits:
        if "escort.parent" in formation.faults or _is_short(formation):
            yield from self._reinforce(members[0].squadron)
        for spot in members:
            yield from self._transfer(spot)
            yield self._scrap(spot)
            if "wings.split-berth" in formation.faults:
                yield from self._unload(spot)
            if formation.faults & BY_MARS:
                yield from self._unfit(spot, lambda o: bool(o and _names_one(o.mars)))
                yield from self._fit(spot, lambda o: _names_one(o.removes_mars))

    def _for_model(self, spot: Spot) -> Edits:
        faults = spot.model.faults
        if "admiral.vessel" in faults:
            yield from self._reassign(spot)
        if faults & OF_OPTIONS:
            yield from self._unfit(spot, lambda o: o is None or "option.limit" in faults)
        if faults & OF_WINGS:
            yield from self._unload(spot)
        if "wings.capacity" in faults:
            yield from self._fit(spot, adds_room)
            yield from self._unfit(spot, lambda o: bool(o and o.stats and o.stats.wings < 0))
        yield self._scrap(spot)

    def _economise(self, spot: Spot, limit: Limit, least: int) -> Edits:
        if least <= WING_COST:
            yield from self._unload(spot, limit)
        yield from self._unfit(spot, lambda o: o is not None and o.cost >= least, limit)
        yield from self._fit(spot, lambda o: -o.cost >= least)

    # Models.

    def _scrap(self, spot: Spot) -> RepairEdit:
        fit = spot.model.fit
        return RepairEdit("drop", "model", fit.card, (spot.becomes(None),), 2 + fit.admiral)

    def _berths(self, layout: Layout, model: Model) -> Iterator[ModelChange]:
        for formation, index in distinct(layout):
            if wanted_by(self.space, formation, model):
                yield ModelChange(index, model.role, None, model)
        yield ModelChange(len(layout), model.role, None, model)

    def _enlist(self, model: Model) -> Edits:
        for arrival in self._berths(self.layout, model):
            yield RepairEdit("add", "model", model.fit.card, (arrival,), self._oddness(model, ()))

    def _transfer(self, spot: Spot) -> Edits:
        leaving = spot.becomes(None)
        for arrival in self._berths(applied(self.space, self.layout, [leaving]), spot.model):
            if arrival[:2] != leaving[:2]:
                yield RepairEdit("move", "model", spot.model.fit.card, (leaving, arrival))

    def _reinforce(self, index: int) -> Edits:
        formation = self.layout[index]
        wanted = [each for each in self.recruits() if wanted_by(self.space, formation, each)]
        for model in self._without_dearer_parents(wanted, formation):
            arrival = ModelChange(index, model.role, None, model)
            oddness = self._oddness(model, formation.models)
            yield RepairEdit("add", "model", model.fit.card, (arrival,), oddness)
        self.space.work += len(self.recruits())
        for spot in self._others(index):
            if not spot.model.is_barred and wanted_by(self.space, formation, spot.model):
                arrival = ModelChange(index, spot.model.role, None, spot.model)
                yield RepairEdit(
                    "move", "model", spot.model.fit.card, (spot.becomes(None), arrival)
                )

    def _without_dearer_parents(self, wanted: list[Model], formation: Formation) -> list[Model]:
        """Of new parents that no rule tells apart, the cheapest serves wherever any does."""
        kinds: dict[object, Model] = {}
        for each in sorted(wanted, key=lambda each: each.cost):
            is_parent = each.is_large and not any(
                self.space.shares(each, m) for m in formation.ships
            )
            kind = (kind_of(each), self._oddness(each, ()), can_command(each), *each.uses)
            kinds.setdefault(kind if is_parent else each, each)
        self.space.work += 4 * len(wanted)
        return list(kinds.values())

    def _others(self, index: int) -> Iterator[Spot]:
        return spots((*self.layout[:index], self.space.empty, *self.layout[index + 1 :]))

    def _oddness(self, model: Model, beside: Iterable[Model]) -> int:
        if any(each.fit.card == model.fit.card for each in beside):
            return 0
        return 1 if model.listing and model.listing.faction is self.space.core else 2

    # What models carry.

    def _refit(self, spot: Spot, fit: Fit) -> ModelChange:
        return spot.becomes(self.space.model(fit))

    def _takers(
        self,
        leaving: ModelChange,
        fits: Callable[[Model], Iterable[Fit]],
        outside: Limit | None = None,
    ) -> Iterator[tuple[ModelChange, ModelChange]]:
        """The moves to each model that is none the worse for what it takes."""
        self.space.work += 3 * len(self.layout)
        for spot in spots(applied(self.space, self.layout, [leaving])):
            if outside not in spot.model.uses and not spot.model.is_barred:
                for taken in map(self.space.model, fits(spot.model)):
                    if taken.faults <= spot.model.faults:
                        yield leaving, spot.becomes(taken)

    def _relieve(self, spot: Spot) -> RepairEdit:
        change = self._refit(spot, spot.model.fit._replace(admiral=False))
        return RepairEdit("drop", "admiral", "", (change,), 1)

    def _reassign(self, spot: Spot) -> Edits:
        def fits(model: Model) -> list[Fit]:
            free = can_command(model) and not model.fit.admiral
            return [model.fit._replace(admiral=True)] if free else []

        drop = self._relieve(spot)
        for changes in self._takers(drop.changes[0], fits):
            yield RepairEdit("move", "admiral", "", changes)
        yield drop

    def _unload(self, spot: Spot, outside: Limit | None = None) -> Edits:
        fit = spot.model.fit
        for (kind, _), at in {flight: at for at, flight in enumerate(fit.flights)}.items():
            leaving = self._refit(spot, without_wing(fit, at))
            yield RepairEdit("drop", "wing", kind, (leaving,), 1)
            if outside is None or outside.rule != OVER_MFV:
                for changes in self._takers(leaving, _boarding(kind), outside):
                    yield RepairEdit("move", "wing", kind, changes)

    def _unfit(
        self, spot: Spot, helps: Callable[[Option | None], bool], outside: Limit | None = None
    ) -> Edits:
        known = {each.id: each for each in options_of(spot.model)}
        for name in dict.fromkeys(spot.model.fit.options):
            if helps(known.get(name)):
                leaving = self._refit(spot, without_option(spot.model.fit, name))
                yield RepairEdit("drop", "option", name, (leaving,), 1)
                if outside is None or outside.rule != OVER_MFV:
                    for changes in self._takers(leaving, _fitting(name), outside):
                        yield RepairEdit("move", "option", name, changes)

    def _fit(self, spot: Spot, helps: Callable[[Option], bool]) -> Edits:
        for option in filter(helps, options_of(spot.model)):
            arrival = self._refit(spot, with_option(spot.model.fit, option.id))
            yield RepairEdit("add", "option", option.id, (arrival,), 1)
            rest = applied(self.space, self.layout, [spot.becomes(None)])
            for giver in spots(rest):
                if option.id in giver.model.fit.options:
                    leaving = self._refit(giver, without_option(giver.model.fit, option.id))
                    yield RepairEdit("move", "option", option.id, (leaving, arrival))


def _is_short(formation: Formation) -> bool:
    return any(
        each.listing and len(members) < each.listing.card.squadron.min
        for members in (formation.ships, formation.escorts)
        for each in members
    )


def _names_one(mars: Iterable[Mar]) -> bool:
    return any(each.id in SQUADRON_MARS for each in mars)


def _boarding(kind: WingType) -> Callable[[Model], Iterable[Fit]]:
    def fits(model: Model) -> Iterable[Fit]:
        priced = model.priced
        has_room = isinstance(priced, PricedEntry) and priced.wings < priced.card.stats.wings
        return with_wing(model.fit, kind) if has_room else ()

    return fits


def _fitting(name: str) -> Callable[[Model], Iterable[Fit]]:
    def fits(model: Model) -> Iterable[Fit]:
        found = model.listing.card.options_named(name) if model.listing else []
        return [with_option(model.fit, each.id) for each in found]

    return fits
