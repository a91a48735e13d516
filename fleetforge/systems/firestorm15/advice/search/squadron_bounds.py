"""How many edits one squadron takes to mend, at the very least."""

from collections import Counter
from typing import NamedTuple

from fleetforge.systems.firestorm15.advice.search.edits import changed
from fleetforge.systems.firestorm15.advice.search.remedies import (
    Remedies,
    adds_room,
    kind_of,
    options_of,
    wanted_by,
)
from fleetforge.systems.firestorm15.advice.search.search_space import Formation, Model, SearchSpace

_DEEPENING = 3  # How far past its floor a squadron's own repair is sought.
_MOST_CARDS = 4  # With more, the floor serves: the search would cost more than it saves.
_DEEPENING_WORK = 4_000


class Need(NamedTuple):
    edits: int
    own: int  # Even if others hand it whatever it lacks.
    doomed: int  # The points of models that must go.


class SquadronBounds:
    def __init__(self, space: SearchSpace) -> None:
        self.space = space
        self._needs: dict[Formation, Need] = {}
        self._floors: dict[Formation, int] = {}
        self._known: dict[Formation, int] = {}
        self._samples: dict[Formation, list[Model]] = {}

    def of(self, formation: Formation) -> Need:
        if formation not in self._needs:
            floor, until = self._floor(formation), self.space.work + _DEEPENING_WORK
            edits = max(floor, 1)
            is_motley = len({each.fit.card for each in formation.models}) > _MOST_CARDS
            deepest = floor if is_motley else floor + _DEEPENING
            while edits < deepest and not self._mendable(formation, edits, until):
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
        if self.space.work > until:
            return True
        remedies = Remedies(self.space, (formation,), lambda: self._sample(formation))
        for edit in remedies.for_squadron(0):
            self.space.work += 6
            if edit.changes[-1].squadron == 0:
                after = changed(self.space, formation, edit.changes)
                if self._mendable(after, edits - 1, until):
                    return True
        self._known[formation] = edits + 1
        return False

    def _sample(self, formation: Formation) -> list[Model]:
        """One recruit of each kind that the squadron rules could tell apart."""
        if formation not in self._samples:
            kinds: dict[object, Model] = {}
            present = {each.fit.card for each in formation.models}
            self.space.work += len(self.space.recruits) * 2
            for each in self.space.recruits:
                if wanted_by(self.space, formation, each):
                    kinds.setdefault(each if each.fit.card in present else kind_of(each), each)
            self._samples[formation] = list(kinds.values())
        return self._samples[formation]

    def _floor(self, formation: Formation) -> int:
        """The models that cannot all stay as they are, whatever joins them."""
        if formation not in self._floors:
            self.space.work += 15 + len(formation.models)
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
                for company in [sum(n for each, n in able.items() if self.space.shares(one, each))]
            ),
            default=0,
        )


def _needs_only_room(model: Model) -> bool:
    return model.faults == {"wings.capacity"} and any(map(adds_room, options_of(model)))
