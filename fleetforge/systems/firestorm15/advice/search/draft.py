"""Makes a search's changes in the player's own list, whose names, notes and order all stay."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fleetforge.systems.firestorm15.advice.search.edits import ModelChange
from fleetforge.systems.firestorm15.advice.search.search_space import Model, SearchSpace, fit_of
from fleetforge.systems.firestorm15.fleet.model import (
    MAX_COUNT,
    ROLES,
    Entry,
    Fleet,
    Flight,
    Role,
    Squadron,
)
from fleetforge.systems.firestorm15.fleet.pricing import with_ids

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


@dataclass(slots=True, eq=False)
class Hull:
    """One model of the list, followed through its changes."""

    model: Model
    entry: Entry
    name: str  # The class as the player chose it.
    label: str
    is_unique: bool = False  # The only one of its card in the list.
    is_like_its_mates: bool = True
    mates: int = 1  # The models of its card beside it, itself included.
    each_label: str = ""  # For all of those at once.
    line: object = None  # The entry that it came from; hulls of two lines are never merged.
    touched: bool = False


class SearchDraft:
    def __init__(self, space: SearchSpace) -> None:
        self.fleet = with_ids(space.report.priced)
        self._cards = Counter(model.fit.card for each in space.start for model in each.models)
        self._squadrons: list[dict[Role, list[Hull]]] = []
        for priced, written in zip(
            space.report.priced.squadrons, self.fleet.squadrons, strict=True
        ):
            self._squadrons.append({"ships": [], "escorts": []})
            for role in ROLES:
                hulls = self._squadrons[-1][role]
                for each, entry in zip(priced.members(role), written.members(role), strict=True):
                    model, one = space.model(fit_of(each)), entry.but(count=1)
                    hulls += (
                        Hull(model, one, each.name, "", line=each.place) for _ in range(each.count)
                    )
                self._label(hulls, priced.number)
        self._lifted: Hull | None = None

    def _label(self, hulls: list[Hull], number: int) -> None:
        mates = Counter(each.model.fit.card for each in hulls)
        fits = Counter(each.model for each in hulls)
        seen: Counter[str] = Counter()
        for hull in hulls:
            card, name = hull.model.fit.card, hull.name
            seen[card] += 1
            hull.is_unique = self._cards[card] == 1
            hull.is_like_its_mates = fits[hull.model] == mates[card]
            hull.mates, hull.each_label = mates[card], f"each {name} in squadron {number}"
            which = name if mates[card] == 1 else _nth(seen[card], name)
            hull.label = f"the {name}" if hull.is_unique else f"the {which} in squadron {number}"

    def make(self, change: ModelChange) -> Hull:
        """Returns the hull that arrived, left or was altered."""
        if change.squadron == len(self._squadrons):
            self._squadrons.append({"ships": [], "escorts": []})
        hulls = self._squadrons[change.squadron][change.role]
        if change.before is None:
            assert change.after is not None
            return self._arrive(hulls, change.after)
        alike = [each for each in reversed(hulls) if each.model is change.before]
        hull = next((each for each in alike if each.touched), alike[0])
        if change.after is None:
            hulls.remove(hull)
            self._lifted = hull
        else:
            hull.model, hull.entry = change.after, _rewritten(hull.entry, change.after)
            hull.touched = True
        return hull

    def make_all(self, changes: Iterable[ModelChange]) -> list[Hull]:
        """The changes of one edit: a model that leaves in them and arrives again is the same."""
        self._lifted = None
        return [self.make(each) for each in changes]

    def _arrive(self, hulls: list[Hull], model: Model) -> Hull:
        hull = self._lifted or _newcomer(model, hulls)
        self._lifted = None
        twins = [at for at, each in enumerate(hulls) if each.entry == hull.entry]
        hull.line = hulls[twins[-1]].line if twins else None
        hulls.insert(twins[-1] + 1 if twins else len(hulls), hull)
        return hull

    def finished(self) -> Fleet:
        squadrons = []
        for index, members in enumerate(self._squadrons):
            ships, escorts = _entries(members["ships"]), _entries(members["escorts"])
            if ships and index < len(self.fleet.squadrons):
                squadrons.append(self.fleet.squadrons[index].but(ships=ships, escorts=escorts))
            elif ships:
                squadrons.append(Squadron(ships=ships, escorts=escorts))
        return self.fleet.but(squadrons=tuple(squadrons))


def _newcomer(model: Model, beside: list[Hull]) -> Hull:
    """It is of the same class as the last model of its card that it joins."""
    mate = next((each for each in reversed(beside) if each.model.fit.card == model.fit.card), None)
    name, alias = (mate.name, mate.entry.alias) if mate else (model.priced.name, None)
    return Hull(model, model.priced.entry.but(alias=alias), name, f"the new {name}")


def _nth(number: int, name: str) -> str:
    return f"{_ORDINALS[number - 1]} {name}" if number <= len(_ORDINALS) else f"{name} no. {number}"


def _rewritten(entry: Entry, model: Model) -> Entry:
    """The entry with a model's fit; its Flights keep their notes."""
    spare, flights = list(entry.flights), []
    for kind, wings in model.fit.flights:
        flight = next((each for each in spare if each.type is kind), None)
        if flight:
            spare.remove(flight)
        flights.append((flight or Flight(type=kind, wings=1)).but(wings=wings))
    return entry.but(options=model.fit.options, flights=tuple(flights), admiral=model.fit.admiral)


def _entries(hulls: list[Hull]) -> tuple[Entry, ...]:
    runs: list[list[Hull]] = []
    for hull in hulls:
        last = runs[-1][0] if runs and len(runs[-1]) < MAX_COUNT else None
        if last and (last.line, last.entry) == (hull.line, hull.entry):
            runs[-1].append(hull)
        else:
            runs.append([hull])
    return tuple(run[0].entry.but(count=len(run)) for run in runs)
