"""An edit adds, drops or moves one model, Wing, option or the Admiral."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from fleetforge.systems.firestorm15.advice.search.search_space import (
    Fit,
    Formation,
    Layout,
    Model,
    SearchSpace,
)
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet.model import ROLES, Role

Verb = Literal["add", "drop", "move"]
Thing = Literal["model", "wing", "option", "admiral"]


class ModelChange(NamedTuple):
    """A model arrives, leaves or is altered. One past the last squadron is a new squadron."""

    squadron: int
    role: Role
    before: Model | None
    after: Model | None


class RepairEdit(NamedTuple):
    verb: Verb
    thing: Thing
    name: str  # The card, Wing type or option.
    changes: tuple[ModelChange, ...]  # A move has two: from, then to.
    oddness: int = 0  # Between repairs that keep the same points, the least odd comes first.


class Spot(NamedTuple):
    squadron: int
    role: Role
    model: Model

    def becomes(self, after: Model | None) -> ModelChange:
        return ModelChange(self.squadron, self.role, self.model, after)


def changed(space: SearchSpace, formation: Formation, changes: Iterable[ModelChange]) -> Formation:
    members = {"ships": list(formation.ships), "escorts": list(formation.escorts)}
    for _, role, before, after in changes:
        if before:
            members[role].remove(before)
        if after:
            members[role].append(after)
    return space.formation(members["ships"], members["escorts"])


def applied(space: SearchSpace, layout: Layout, changes: Iterable[ModelChange]) -> Layout:
    for change in changes:
        index = change.squadron
        formation = layout[index] if index < len(layout) else space.empty
        layout = (*layout[:index], changed(space, formation, [change]), *layout[index + 1 :])
    return layout


def in_vacated_place(space: SearchSpace, edits: Sequence[RepairEdit]) -> Sequence[RepairEdit]:
    """A new squadron that stands in for a dropped one of its size takes its place and name."""
    start, changes = space.start, [change for edit in edits for change in edit.changes]
    end = applied(space, start, changes)
    if len(end) != len(start) + 1 or any(each[:2] == ("move", "model") for each in edits):
        return edits
    for at, was in enumerate(start):
        if not end[at].models and end[-1].meets == was.meets != {None}:
            seated = {c: c._replace(squadron=at) for c in changes if c.squadron == len(start)}
            return [e._replace(changes=tuple(seated.get(c, c) for c in e.changes)) for e in edits]
    return edits


def distinct(layout: Layout) -> Iterable[tuple[Formation, int]]:
    """One of each kind of squadron, with its place: the last, which players drop first."""
    return {each: index for index, each in enumerate(layout) if each.models}.items()


def spots_in(formation: Formation, index: int) -> Iterator[Spot]:
    for role in ROLES:
        for model in dict.fromkeys(formation.members(role)):
            yield Spot(index, role, model)


def spots(layout: Layout) -> Iterator[Spot]:
    for formation, index in distinct(layout):
        yield from spots_in(formation, index)


def with_option(fit: Fit, option: str) -> Fit:
    return fit._replace(options=(*fit.options, option))


def without_option(fit: Fit, option: str) -> Fit:
    at = fit.options.index(option)
    return fit._replace(options=fit.options[:at] + fit.options[at + 1 :])


def without_wing(fit: Fit, flight: int) -> Fit:
    kind, wings = fit.flights[flight]
    rest = ((kind, wings - 1),) if wings > 1 else ()
    return fit._replace(flights=(*fit.flights[:flight], *rest, *fit.flights[flight + 1 :]))


def with_wing(fit: Fit, kind: WingType) -> Iterator[Fit]:
    """In each Flight of its type, and then in a new Flight."""
    for at, (other, wings) in enumerate(fit.flights):
        if other is kind:
            yield fit._replace(
                flights=(*fit.flights[:at], (kind, wings + 1), *fit.flights[at + 1 :])
            )
    yield fit._replace(flights=(*fit.flights, (kind, 1)))
