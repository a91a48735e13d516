"""How many edits a fleet needs at the very least. A repair is proven smallest by these bounds,
so none may ever be too high."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from fleetforge.systems.firestorm15.advice.search.remedies import adds_room, options_of, wanted_by
from fleetforge.systems.firestorm15.advice.search.search_space import (
    ONE_ADMIRAL,
    OVER_MFV,
    Formation,
    Layout,
    Limit,
    spent_by,
)
from fleetforge.systems.firestorm15.advice.search.squadron_bounds import Need, SquadronBounds
from fleetforge.systems.firestorm15.catalogue.designations import Size


@dataclass(slots=True)
class Outlook:
    edits: int  # Zero only if nothing is wrong.
    points: int
    forfeit: int  # The points that any repair must drop.
    over: dict[Limit, int]
    faulty: list[int]
    missing: list[Size | None]


class Bounds:
    def __init__(self, needs: SquadronBounds) -> None:
        self.space = space = needs.space
        self.needs = needs
        self._sizes = [each.size for each in space.report.minimums]
        self._admiral = bool(space.report.event and space.report.event.require_admiral)
        self._supplies: dict[tuple[Formation, Formation], bool] = {}
        self._weights: dict[tuple[Formation, Limit], list[int]] = {}
        self._rates: dict[tuple[Formation, Limit], list[int]] = {}

    def outlook(self, layout: Layout) -> Outlook:
        spent = spent_by(layout)
        over = {limit: n - limit.allowed for limit, n in spent.items() if n > limit.allowed}
        faulty = [index for index, each in enumerate(layout) if not each.is_sound]
        needs = {index: self.need(layout[index]) for index in faulty}
        forced, shared = self._forced(layout, needs)
        missing = self._missing(layout)
        recruits = sum(self._recruits_for(size, layout, faulty) for size in missing)
        recruits += self._admiral and ONE_ADMIRAL not in spent
        cuts = self._cuts(layout, over, forced, self._is_settled(layout, faulty, missing))
        edits = max(shared, sum(forced.values()) + cuts) + recruits
        doomed = sum(each.doomed for each in needs.values())
        surplus = [n for limit, n in over.items() if limit.rule == OVER_MFV]
        self.space.work += 18 + len(layout) * (1 + len(over)) + len(faulty) * 4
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
        for each in self.space.recruits:
            if each.listing and each.meets:
                least = each.listing.card.squadron.min
                fewest[each.meets] = min(least, fewest.get(each.meets, least))
        return fewest

    # The limits.

    def _cuts(
        self, layout: Layout, over: dict[Limit, int], forced: dict[int, int], settled: bool
    ) -> int:
        """Further edits, if each of those that squadrons need anyway cuts all that it could."""
        by_rule: dict[str, int] = {}
        for limit, excess in over.items():
            spare: list[int] = []
            for index, formation in enumerate(layout):
                if limit in formation.uses:
                    weights = (self._rated if settled else self._weighed)(formation, limit)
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

    def _is_settled(self, layout: Layout, faulty: list[int], missing: list[Size | None]) -> bool:
        """Whether no edit that is due anyway could also see to escorts who lose their parent."""
        unsettled = (layout[index] for index in faulty if layout[index].faults)
        return not missing and not any(m.is_large for each in unsettled for m in each.models)

    def _rated(self, formation: Formation, limit: Limit) -> list[int]:
        """What each edit cuts, given that a parent takes further edits for its escorts."""
        key = (formation, limit)
        if key not in self._rates:
            weights = self._weighed(formation, limit)
            parent = formation.ships[0] if len(formation.ships) == 1 else None
            if limit.in_points and parent and parent.is_large and limit in parent.uses:
                escorts = sorted(each.uses.get(limit, 0) for each in formation.escorts)
                along = self._escorts_along(len(escorts))
                rate = -(-(parent.cost + sum(escorts[:along])) // (1 + along))
                if rate >= max([0, *escorts, *(each.cost for each in options_of(parent))]):
                    weights = [rate] * (1 + along) + escorts[along:][::-1]
            self._rates[key] = weights
        return self._rates[key]

    def _escorts_along(self, escorts: int) -> int:
        """One edit may be enough for them all: another parent."""
        return min(escorts, 1)

    # The squadrons.

    def need(self, formation: Formation) -> Need:
        return self.needs.of(formation)

    def _forced(self, layout: Layout, needs: dict[int, Need]) -> tuple[dict[int, int], int]:
        """The edits that start in each squadron, and those of all: one move may mend two."""
        if all(each.own == each.edits for each in needs.values()):
            forced = {index: need.edits for index, need in needs.items()}
            return forced, sum(forced.values())
        alike = Counter(layout[index] for index in needs)
        supplied: set[Formation] = set()
        involved: set[Formation] = set()
        for taker in alike:
            if (need := self.need(taker)).own < need.edits:
                self.space.work += len(alike) // 2
                others = (each for each in alike if each is not taker or alike[each] > 1)
                if givers := [each for each in others if self._gives(each, taker)]:
                    supplied.add(taker)
                    involved.update(givers, [taker])
        forced = {i: n.own if layout[i] in supplied else n.edits for i, n in needs.items()}
        total = sum(each.edits for each in needs.values())
        pairs = sum(self.need(each).edits * alike[each] for each in involved) // 2
        return forced, total - min(total - sum(forced.values()), pairs)

    def _gives(self, giver: Formation, taker: Formation) -> bool:
        key = (giver, taker)
        if key not in self._supplies:
            self.space.work += 10
            rooms = {o.id for m in taker.models if m.faults for o in options_of(m) if adds_room(o)}
            self._supplies[key] = any(
                (not each.is_barred and wanted_by(self.space, taker, each))
                or not rooms.isdisjoint(each.fit.options)
                for each in dict.fromkeys(giver.models)
            )
        return self._supplies[key]


class Estimates(Bounds):
    """Takes it that escorts go with their parent. That is no bound, but it is nearly always so,
    and steers a search to good repairs much sooner."""

    def need(self, formation: Formation) -> Need:
        need = self.needs.of(formation)
        if formation.ships:
            return need
        return Need(len(formation.escorts), len(formation.escorts), need.doomed)

    def _is_settled(self, layout: Layout, faulty: list[int], missing: list[Size | None]) -> bool:
        return True

    def _escorts_along(self, escorts: int) -> int:
        return escorts


def _fewest_to_make(amount: int, weights: list[int]) -> int:
    count = 0
    for weight in sorted(weights, reverse=True):
        if amount <= 0:
            break
        amount -= weight
        count += 1
    return count
