"""How many edits a fleet needs at the very least. A repair is proven smallest by these bounds,
so none may ever be too high."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fleetforge.advice.search.edits import changed
from fleetforge.advice.search.remedies import (
    SQUADRON_MARS,
    Remedies,
    adds_room,
    options_of,
    wanted_by,
)
from fleetforge.advice.search.yard import (
    ONE_ADMIRAL,
    OVER_MFV,
    Formation,
    Layout,
    Limit,
    Model,
    Yard,
    spent_by,
)
from fleetforge.catalogue.designations import Size

_DEEPENING = 3  # How far past its floor a squadron's own repair is sought.
_DEEPENING_WORK = 4_000


class Need(NamedTuple):
    """What one squadron takes to mend."""

    edits: int
    own: int  # Even if others hand it whatever it lacks.
    doomed: int  # The points of models that must go.


@dataclass(slots=True)
class Outlook:
    edits: int  # Zero only if nothing is wrong.
    points: int
    forfeit: int  # The points that any repair must drop.
    over: dict[Limit, int]
    faulty: list[int]
    missing: list[Size | None]


class Bounds:
    def __init__(self, yard: Yard) -> None:
        self.yard = yard
        self._sizes = [each.size for each in yard.report.minimums]
        self._admiral = bool(yard.report.event and yard.report.event.require_admiral)
        self._needs: dict[Formation, Need] = {}
        self._floors: dict[Formation, int] = {}
        self._known: dict[Formation, int] = {}
        self._supplies: dict[tuple[Formation, Formation], bool] = {}
        self._weights: dict[tuple[Formation, Limit], list[int]] = {}
        self._samples: dict[Formation, list[Model]] = {}

    def outlook(self, layout: Layout) -> Outlook:
        spent = spent_by(layout)
        over = {limit: n - limit.allowed for limit, n in spent.items() if n > limit.allowed}
        faulty = [index for index, each in enumerate(layout) if not each.is_sound]
        needs = {index: self.need(layout[index]) for index in faulty}
        forced, shared = self._forced(layout, needs)
        missing = self._missing(layout)
        recruits = sum(self._recruits_for(size, layout, faulty) for size in missing)
        recruits += self._admiral and ONE_ADMIRAL not in spent
        cuts = self._cuts(layout, over, forced)
        edits = max(shared, sum(forced.values()) + cuts) + recruits
        doomed = sum(each.doomed for each in needs.values())
        surplus = [n for limit, n in over.items() if limit.rule == OVER_MFV]
        self.yard.work += 18 + len(layout) * (1 + len(over)) + len(faulty) * 4
        return Outlook(
            edits=max(edits, bool(faulty or missing)),
            points=sum([each.cost for each in layout]),
            forfeit=max([doomed, *surplus]),
            over=over,
            faulty=faulty,
            missing=missing,
        )

    def least_cut(self, layout: Layout, limit: Limit, excess: int, edits: int) -> int:
        """What the largest of so many edits must free of a limit."""
        weights = sorted((w for each in layout for w in self._weighed(each, limit)), reverse=True)
        return max(-(-excess // edits), excess - sum(weights[: edits - 1]))

    # The minimums.

    def _missing(self, layout: Layout) -> list[Size | None]:
        if not self._sizes:
            return [] if any(each.models for each in layout) else [None]
        met = frozenset[Size | None]().union(*[each.meets for each in layout])
        return [size for size in reversed(self._sizes) if size not in met]

    def _recruits_for(self, size: Size | None, layout: Layout, faulty: list[int]) -> int:
        """Nothing, where an edit that mends a squadron might meet the minimum as well."""
        for escorts in (layout[index].escorts for index in faulty):
            if escorts and (size is Size.LARGE or any(each.meets is size for each in escorts)):
                return 0
        return self._fewest.get(size, 1)

    @cached_property
    def _fewest(self) -> dict[Size | None, int]:
        fewest: dict[Size | None, int] = {}
        for each in self.yard.recruits:
            if each.listing and each.meets:
                least = each.listing.card.squadron.min
                fewest[each.meets] = min(least, fewest.get(each.meets, least))
        return fewest

    # The limits.

    def _cuts(self, layout: Layout, over: dict[Limit, int], forced: dict[int, int]) -> int:
        """Further edits, if each of those that squadrons need anyway cuts all that it could."""
        by_rule: dict[str, int] = {}
        for limit, excess in over.items():
            spare: list[int] = []
            for index, formation in enumerate(layout):
                if limit in formation.uses:
                    weights = self._weighed(formation, limit)
                    if index in forced:
                        excess -= sum(weights[: forced[index]])
                        weights = weights[forced[index] :]
                    spare += weights
            by_rule[limit.rule] = by_rule.get(limit.rule, 0) + _fewest_to_make(excess, spare)
        return max(by_rule.values(), default=0)

    def _weighed(self, formation: Formation, limit: Limit) -> list[int]:
        key = (formation, limit)
        if key not in self._weights:
            weights = (each.uses[limit] for each in formation.models if limit in each.uses)
            self._weights[key] = sorted(weights, reverse=True)
        return self._weights[key]

    # The squadrons.

    def _forced(self, layout: Layout, needs: dict[int, Need]) -> tuple[dict[int, int], int]:
        """The edits that start in each squadron, and those of all: one move may mend two."""
        forced = {index: need.edits for index, need in needs.items()}
        total, involved = sum(forced.values()), set()
        for index, need in needs.items():
            if need.own < need.edits:
                self.yard.work += len(needs) // 2
                givers = [i for i in needs if i != index and self._gives(layout[i], layout[index])]
                if givers:
                    forced[index] = need.own
                    involved.update(givers, [index])
        twice = min(total - sum(forced.values()), sum(needs[i].edits for i in involved) // 2)
        return forced, total - twice

    def _gives(self, giver: Formation, taker: Formation) -> bool:
        key = (giver, taker)
        if key not in self._supplies:
            self.yard.work += 10
            rooms = {o.id for m in taker.models if m.faults for o in options_of(m) if adds_room(o)}
            self._supplies[key] = any(
                (taker.faults and not each.is_barred and wanted_by(self.yard, taker, each))
                or not rooms.isdisjoint(each.fit.options)
                for each in dict.fromkeys(giver.models)
            )
        return self._supplies[key]

    def need(self, formation: Formation) -> Need:
        if formation not in self._needs:
            floor, until = self._floor(formation), self.yard.work + _DEEPENING_WORK
            edits = max(floor, 1)
            while edits < floor + _DEEPENING and not self._mendable(formation, edits, until):
                edits += 1
            doomed = sum(each.cost for each in formation.models if each.is_barred)
            self._needs[formation] = Need(edits, floor, doomed)
        return self._needs[formation]

    def _mendable(self, formation: Formation, edits: int, until: int) -> bool:
        """False only if it certainly is not. Whatever leaves the squadron counts as dropped."""
        if formation.is_sound or edits >= len(formation.models):
            return True
        if edits < max(1, self._floor(formation), self._known.get(formation, 0)):
            return False
        if self.yard.work > until:
            return True
        remedies = Remedies(self.yard, (formation,), lambda: self._sample(formation))
        for edit in remedies.for_squadron(0):
            self.yard.work += 6
            if edit.changes[-1].squadron == 0:
                after = changed(self.yard, formation, edit.changes)
                if self._mendable(after, edits - 1, until):
                    return True
        self._known[formation] = edits + 1
        return False

    def _sample(self, formation: Formation) -> list[Model]:
        """One recruit of each kind that the squadron rules could tell apart."""
        if formation not in self._samples:
            kinds: dict[object, Model] = {}
            present = {each.fit.card for each in formation.models}
            self.yard.work += len(self.yard.recruits) * 2
            for each in self.yard.recruits:
                if each.listing and wanted_by(self.yard, formation, each):
                    card = each.listing.card
                    mars = tuple(map(card.has_mar, SQUADRON_MARS))
                    kind = (each.role, each.is_large, card.squadron.min, card.squadron.max, mars)
                    kinds.setdefault(each if each.fit.card in present else kind, each)
            self._samples[formation] = list(kinds.values())
        return self._samples[formation]

    def _floor(self, formation: Formation) -> int:
        """The models that cannot all stay as they are, whatever joins them."""
        if formation not in self._floors:
            self.yard.work += 15 + len(formation.models)
            ships = [each for each in formation.ships if each.role == "ships"]
            escorts = [each for each in formation.escorts if each.role == "escorts"]
            staying = self._most_staying(ships) + self._most_staying(escorts)
            self._floors[formation] = len(formation.models) - staying
        return self._floors[formation]

    def _most_staying(self, members: list[Model]) -> int:
        able = Counter(each for each in members if not each.faults or _needs_only_room(each))
        return max(
            (
                min(one.listing.card.squadron.max, company)
                for one in able
                if one.listing
                for company in [sum(n for each, n in able.items() if self.yard.shares(one, each))]
            ),
            default=0,
        )


def _needs_only_room(model: Model) -> bool:
    return model.faults == {"wings.capacity"} and any(map(adds_room, options_of(model)))


def _fewest_to_make(amount: int, weights: list[int]) -> int:
    count = 0
    for weight in sorted(weights, reverse=True):
        if amount <= 0:
            break
        amount -= weight
        count += 1
    return count
