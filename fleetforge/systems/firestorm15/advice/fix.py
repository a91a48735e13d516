"""The smallest repairs of an illegal list."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from fleetforge.errors import InputError
from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.advice.proposals import Advice, Proposal, judged
from fleetforge.systems.firestorm15.advice.search.bounds import Bounds, Estimates
from fleetforge.systems.firestorm15.advice.search.edits import RepairEdit, in_vacated_place
from fleetforge.systems.firestorm15.advice.search.fallback_repair import fallback_repair
from fleetforge.systems.firestorm15.advice.search.repairs import (
    DEEPEST,
    Repair,
    RepairSearch,
    Shortlist,
)
from fleetforge.systems.firestorm15.advice.search.search_space import Model, SearchSpace
from fleetforge.systems.firestorm15.advice.search.smallest import foundation
from fleetforge.systems.firestorm15.advice.search.squadron_bounds import SquadronBounds
from fleetforge.systems.firestorm15.advice.search.wording import carried_out
from fleetforge.systems.firestorm15.advice.spelling import respelt
from fleetforge.systems.firestorm15.rules.report import FleetReport

WORK = 550_000
"""The search's budget. It counts work, not time, so that every machine gives the same answer."""

_MOST_SEARCHED_MODELS = 600
_GENTLER_BY = 8  # The further edits that sparing a model may take.
_POINTS_AN_EDIT = 10  # What a further edit must save to be worth a player's trouble.


class _Result(NamedTuple):
    repairs: list[Repair]
    fewest: int  # No repair has fewer edits.
    keeps_most: bool


def fix(
    report: FleetReport, owned: Mapping[str, int] | None = None, most: int = 3, work: int = WORK
) -> Advice:
    """Up to `most` repairs, within the `owned` models by card id if those are given."""
    space = SearchSpace(report, owned)
    if not (faults := space.faults()):
        return Advice(proven=True)
    if first := _respelt(report, owned, work // 2):
        work //= 2
    advice = _advice(space, most, work)
    if first and any(each.report.seal == first.report.seal for each in advice.offered):
        first = None  # What was misspelt has to go anyway.
    return replace(advice, faults=faults, respelt=first)


def _advice(space: SearchSpace, most: int, work: int, gently: bool = True) -> Advice:
    smallest, obstacles = foundation(space)
    if smallest is None:
        return Advice(remarks=obstacles, proven=True)
    searchable = sum(len(each.models) for each in space.start) <= _MOST_SEARCHED_MODELS
    search = RepairSearch(Bounds(SquadronBounds(space))) if searchable else None
    result = _smallest(search, most, work) if search else _Result([], 1, False)
    candidates = [each.edits for each in result.repairs] or [fallback_repair(space, smallest)]
    proposals = tuple(filter(None, (_proposal(space, edits) for edits in candidates)))
    if not proposals:
        return Advice(remarks=("The search found no repair.",))
    gentler = _gentler(search, result, work // 16) if gently and search and result.repairs else None
    size = proposals[0].edits
    return Advice(proposals, _caveats(result, size), proven=result.fewest >= size, gentler=gentler)


def _smallest(search: RepairSearch, most: int, work: int) -> _Result:
    """Finds a good repair by estimates, then seeks smaller ones, then more points at that size."""
    space, found = search.space, Shortlist(most)
    until = space.work + work
    scout = RepairSearch(Estimates(search.bounds.needs))
    if first := scout.greedy(work // 2) or scout.greedy(work // 2, patience=0):
        found.add(first)
    _deepen(scout, found, space.work + (until - space.work) // 3)
    fewest = _deepen(search, found, until - (until - space.work) // 3)
    finished = False
    if found.size:
        scout.sweep(found.size, found, (until - space.work) // 3, limits_first=False)
        scout.sweep(found.size, found, (until - space.work) // 2, limits_first=True)
        finished = search.sweep(found.size, found, until - space.work, limits_first=True)
    return _Result(found.best(), found.size if finished else fewest, finished)


def _deepen(search: RepairSearch, found: Shortlist, until: int) -> int:
    """Tries each size below the best so far, and returns the first that it could not rule out."""
    size = fewest = search.root.outlook.edits
    while size < min(found.size or DEEPEST, DEEPEST) and search.space.work < until:
        is_last = size + 1 == found.size
        work = (until - search.space.work) * (3 if is_last else 2) // 3 + 1
        if search.sweep(size, found, work, limits_first=True) and found.size != size:
            fewest = size + 1
        size += 1
    return min(fewest, found.size or fewest)


def _gentler(search: RepairSearch, result: _Result, work: int) -> Proposal | None:
    """Dropping a carrier is one edit and dropping two of its Wings is two, but far less harm."""
    best = result.repairs[0]
    # A search that used up its budget has time for one more try, not four.
    restraints = islice(_restraints(best), None if result.keeps_most else 1)
    found = filter(None, (search.greedy(work, allowed) for allowed in restraints))
    gentle = [
        each
        for each in found
        if each.loss < best.loss and 0 < len(each.edits) - len(best.edits) <= _GENTLER_BY
    ]
    if not gentle:
        return None
    repair = min(gentle, key=lambda each: each.loss + _POINTS_AN_EDIT * len(each.edits))
    return _proposal(search.space, repair.edits)


def _restraints(best: Repair) -> Iterator[Callable[[RepairEdit], bool]]:
    """Which edits to allow: those that spare every model or one card's, drop Wings, or add none."""
    dropped = sorted(filter(None, map(_dropped, best.edits)), key=lambda each: -each.cost)
    cards = list(dict.fromkeys(each.fit.card for each in dropped))
    recruits = any(map(_recruits, best.edits))

    def sparing(card: str | None) -> Callable[[RepairEdit], bool]:
        def allows(edit: RepairEdit) -> bool:
            if model := _dropped(edit):
                return card not in (None, model.fit.card)
            return recruits or not _recruits(edit)

        return allows

    if cards:
        yield from map(sparing, (None, *cards[:2]))
    yield lambda edit: edit[:2] == ("drop", "wing")  # The smallest change that there is.
    if cards and recruits:
        yield lambda edit: not _recruits(edit)


def _dropped(edit: RepairEdit) -> Model | None:
    """Only a model that the list could have kept."""
    model = edit.changes[0].before if edit[:2] == ("drop", "model") else None
    return model if model and not model.is_barred else None


def _recruits(edit: RepairEdit) -> bool:
    return edit[:2] == ("add", "model")


def _respelt(report: FleetReport, owned: Mapping[str, int] | None, work: int) -> Proposal | None:
    """Misspelt names put right, and then the smallest repair of whatever is still wrong."""
    if not (spelling := respelt(report)):
        return None
    try:
        space = SearchSpace(judged(spelling.fleet, report), owned)
    except InputError:
        return None  # An option's name is ambiguous on the card that was meant.
    if not space.faults():
        return Proposal(space.report, spelling.steps)
    rest = _advice(space, 1, work, gently=False).proposals
    return replace(rest[0], steps=(*spelling.steps, *rest[0].steps)) if rest else None


def _proposal(space: SearchSpace, edits: Sequence[RepairEdit]) -> Proposal | None:
    fleet, steps = carried_out(space, in_vacated_place(space, edits))
    report = judged(fleet, space.report)
    return Proposal(report, steps, len(edits)) if report.legal else None


def _caveats(result: _Result, size: int) -> tuple[str, ...]:
    if result.fewest < size:
        least = counted(result.fewest, "edit")
        return (f"Not proven smallest: the search ran out, and a repair needs at least {least}.",)
    if not result.keeps_most:
        return ("No repair is smaller, but another of this size may keep more points.",)
    return ()
