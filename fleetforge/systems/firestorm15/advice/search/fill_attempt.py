"""One attempt at filling a list: whole squadrons first, then refits to land on the MFV."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from fleetforge.files import limits
from fleetforge.systems.firestorm15.advice.search.edits import ModelChange, changed, spots
from fleetforge.systems.firestorm15.advice.search.fill_score import (
    SHARES,
    appeal,
    is_warship,
    size_of,
    sturdiness,
    wing_mix,
)
from fleetforge.systems.firestorm15.advice.search.refits import Refit, loaded, refits
from fleetforge.systems.firestorm15.advice.search.remedies import can_command
from fleetforge.systems.firestorm15.advice.search.search_space import (
    ONE_ADMIRAL,
    Formation,
    Layout,
    Limit,
    Model,
    SearchSpace,
    spent_by,
)
from fleetforge.systems.firestorm15.catalogue.designations import Size

_FINE_POINTS = 400  # With more than this left, no sum is worth planning.
_FAILURES = 12
_REFITTED = 60  # Squadrons; in a vast fleet the last ones are enough to land on the number.


class FillStep(NamedTuple):
    changes: tuple[ModelChange, ...]
    before: Formation


class FillAttempt:
    """A fleet that grows by steps, none of which breaks a limit or a squadron's rules."""

    def __init__(
        self,
        space: SearchSpace,
        layout: Layout,
        cards: Sequence[Model],
        random: Random,
        fussy: bool,
    ) -> None:
        self.space, self.random = space, random
        self.cards = [each for each in cards if is_warship(each) or not fussy]
        self.fussy = fussy  # Takes only what a player would, even if points stay unspent.
        self._loads_hangars = fussy or random.random() < 0.5
        self.layout = list(layout)
        self.steps: list[FillStep] = []
        self._first_new = len(layout)
        self._spent: Counter[Limit] = Counter(spent_by(layout))
        self._by_size: Counter[Size] = Counter()
        self._taken: Counter[str] = Counter()
        self.points = self.models = 0
        for each in layout:
            self._count(each, 1)
        self._shares = {size: share * random.uniform(0.8, 1.2) for size, share in SHARES.items()}

    @property
    def left(self) -> float:
        mfv = self.space.report.mfv
        return mfv - self.points if isinstance(mfv, int) else math.inf

    def build(self, smallest: Layout, until: int) -> None:
        if self._loads_hangars:
            self._take_all(lambda refit: refit.kind == "hangar")
        self._meet_minimums(smallest)
        reserve = (
            0 if math.isinf(self.left) else min(self.left, 3000) * self.random.uniform(0.03, 0.1)
        )
        failures = 0
        while failures < _FAILURES and self.space.work < until:
            failures = 0 if self._add_one(self._wanted(), self.left - reserve) else failures + 1
        self.top_up(until)

    def top_up(self, until: int) -> None:
        if math.isinf(self.left):
            while self._take_all(lambda refit: refit.kind in ("model", "escort", "squadron")):
                pass
        while 0 < self.left < math.inf and self.space.work < until and self._spend():
            pass

    def undo(self, steps: int) -> None:
        for _ in range(steps):
            changes, before = self.steps.pop()
            self._put(changes[0].squadron, before)
        while len(self.layout) > self._first_new and not self.layout[-1].models:
            self.layout.pop()

    def appoint_admiral(self) -> None:
        able = [spot for spot in spots(tuple(self.layout)) if can_command(spot.model)]
        if able and not self._spent[ONE_ADMIRAL]:
            spot = max(able, key=lambda each: sturdiness(each.model))
            self.take([spot.becomes(self.space.model(spot.model.fit._replace(admiral=True)))])

    def has_room(self, model: Model, count: int) -> bool:
        return all(self._spent[k] + n * count <= k.allowed for k, n in model.uses.items())

    def take(self, changes: Sequence[ModelChange]) -> bool:
        """Makes the changes, all to one squadron, unless they would break something."""
        index = changes[0].squadron
        before = self.layout[index] if index < len(self.layout) else self.space.empty
        if not all(self._holds(before, each, changes) for each in changes):
            return False
        after = changed(self.space, before, changes)
        self.space.work += 25
        within = all(
            self._spent[limit] + n - before.uses.get(limit, 0) <= limit.allowed
            for limit, n in after.uses.items()
        )
        models = self.models + len(after.models) - len(before.models)
        if not (after.is_sound and within and models <= limits.MODELS_IN_FLEET):
            return False
        self._put(index, after)
        self.steps.append(FillStep(tuple(changes), before))
        return True

    @staticmethod
    def _holds(formation: Formation, change: ModelChange, changes: Sequence[ModelChange]) -> bool:
        """An earlier step may have altered the models that this one was planned for."""
        wanted = sum(each.before is change.before for each in changes)
        return not change.before or formation.members(change.role).count(change.before) >= wanted

    def _put(self, index: int, formation: Formation) -> None:
        if index == len(self.layout):
            self.layout.append(self.space.empty)
        self._count(self.layout[index], -1)
        self._spent.subtract(self.layout[index].uses)
        self.layout[index] = formation
        self._count(formation, 1)
        self._spent.update(formation.uses)

    def _count(self, formation: Formation, sign: int) -> None:
        self.points += sign * formation.cost
        self.models += sign * len(formation.models)
        for lead in formation.ships[:1]:
            self._by_size[size_of(lead)] += sign * formation.cost
            self._taken[lead.fit.card] += sign

    # Whole squadrons.

    def _meet_minimums(self, smallest: Layout) -> None:
        """Each leaves enough for the cheapest way to meet the others."""
        met = {size for each in self.layout for size in each.meets}
        sizes = [m.size for m in reversed(self.space.report.minimums) if m.size not in met]
        for at, size in enumerate(sizes):
            kept = sum(each.cost for each in smallest if each.meets & set(sizes[at + 1 :]))
            cards = [each for each in self.cards if each.meets is size]
            cards = [each for each in cards if can_command(each)] or cards
            any(self._add_one(cards, self.left - kept) for _ in range(_FAILURES))

    def _wanted(self) -> list[Model]:
        """The cards of the size that is furthest short of its share, most of the time."""
        ships = [each for each in self.cards if each.role == "ships" and self.has_room(each, 1)]
        self.space.work += 10 + 2 * len(self.cards)
        sizes = list(dict.fromkeys(map(size_of, ships)))
        if not sizes or self.random.random() < 0.15:
            return ships
        size = min(sizes, key=lambda each: (self._by_size[each] + 1) / self._shares[each])
        return [each for each in ships if size_of(each) is size]

    def _add_one(self, cards: Sequence[Model], points: float) -> bool:
        choices = [(each, n) for each in cards if (n := self._strength(each, points))]
        self.space.work += 10 + 6 * len(cards)
        if not choices:
            return False
        weights = [appeal(each, n) / 3 ** min(9, self._taken[each.fit.card]) for each, n in choices]
        model, count = self.random.choices(choices, weights)[0]
        index, mix = len(self.layout), wing_mix(self.random)
        # With full hangars if they fit, and one ship fewer if the squadron's rules object.
        full = loaded(self.space, model, mix, count) if self._loads_hangars else model
        for each, n in ((full, count), (model, count), (model, 1)):
            if each.cost * n <= points and self.take([ModelChange(index, "ships", None, each)] * n):
                self._equip(index, points - each.cost * n)
                return True
        return False

    def _strength(self, model: Model, points: float) -> int:
        """Near full strength: linked fire and the last ship standing both reward it."""
        assert model.listing is not None
        least, most = model.listing.card.squadron.min, model.listing.card.squadron.max
        sizes = range(least, (least if model.is_large else min(most, least + 10)) + 1)
        fitting = [n for n in sizes if model.cost * n <= points and self.has_room(model, n)]
        return self.random.choice(fitting[-2:] + fitting[-1:]) if fitting else 0

    def _equip(self, index: int, points: float) -> None:
        """A capital ship of the line sails with escorts and a refit or two."""
        if not can_command(self.layout[index].ships[0]):
            return
        stop = self.points + points
        for kind in ("escort", "escort", "option", "option"):
            found = [each for each in self._refits(index) if each.kind == kind]
            found = [each for each in found if self.points + each.cost <= stop]
            if found and self.random.random() < 0.6:
                self.take(self.random.choices(found, [r.appeal for r in found])[0].changes())

    # The last points.

    def _refits(self, index: int) -> list[Refit]:
        found = list(
            refits(self.space, self.layout[index], index, self.cards, self.random, self.fussy)
        )
        self.space.work += 15 + 5 * len(found)
        return [each for each in found if each.cost <= self.left and self._affords(each)]

    def _affords(self, refit: Refit) -> bool:
        return all(
            self._spent[limit] + (refit.cost if limit.in_points else refit.models) <= limit.allowed
            for limit in refit.like.uses
        )

    def _all_refits(self) -> list[Refit]:
        manned = [index for index, each in enumerate(self.layout) if each.models]
        found = [each for index in manned[-_REFITTED:] for each in self._refits(index)]
        found += self._new_squadrons()
        return sorted(found, key=lambda each: self.random.expovariate(each.appeal))

    def _new_squadrons(self) -> Iterator[Refit]:
        for model in self.cards:
            count = model.listing.card.squadron.min if model.listing else 1
            if model.role == "ships" and model.cost * count <= self.left:

                def changes(model: Model = model, count: int = count) -> list[ModelChange]:
                    return [ModelChange(len(self.layout), "ships", None, model)] * count

                if self.has_room(model, count):
                    liked = appeal(model, count) / 3
                    yield Refit("squadron", model.cost * count, count, model, liked, changes)

    def _take_all(self, wanted: Callable[[Refit], bool]) -> bool:
        return sum(self.take(each.changes()) for each in self._all_refits() if wanted(each)) > 0

    def _spend(self) -> bool:
        """Takes refits in order of appeal, but only those after which the rest can still add up."""
        found = [each for each in self._all_refits() if each.cost > 0]
        if self.left > _FINE_POINTS:
            big = (each for each in found if self.left > _FINE_POINTS)
            return sum(self.take(each.changes()) for each in big) > 0
        sums = [1]  # Bit n is set if the refits from here on can cost n together.
        for each in reversed(found):
            sums.append((sums[-1] | sums[-1] << each.cost) & ((2 << int(self.left)) - 1))
        sums.reverse()
        progress = False
        for at, each in enumerate(found):
            aim = (sums[at] & ((2 << int(self.left)) - 1)).bit_length() - 1
            if each.cost <= aim and sums[at + 1] >> (aim - each.cost) & 1:
                progress |= self.take(each.changes())
        # The plan may have rested on refits that the rules refuse.
        return progress or any(self.take(each.changes()) for each in found)
