"""The smallest repairs of an illegal list."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fleetforge.advice.proposals import Advice, Proposal, judged
from fleetforge.advice.search.bounds import Bounds, Estimates
from fleetforge.advice.search.edits import Edit
from fleetforge.advice.search.needs import Needs
from fleetforge.advice.search.repairs import DEEPEST, Repair, Search, Shortlist
from fleetforge.advice.search.salvage import salvage
from fleetforge.advice.search.smallest import foundation
from fleetforge.advice.search.wording import carried_out
from fleetforge.advice.search.yard import Yard, excesses
from fleetforge.catalogue.catalogue import Listing
from fleetforge.files.words import counted
from fleetforge.fleet.edits import replace_entry
from fleetforge.fleet.pricing import UnknownEntry
from fleetforge.legality.report import Report

WORK = 550_000
"""The search's budget. It counts work, not time, so that every machine gives the same answer."""

_MOST_SEARCHED_MODELS = 600
_MOST_RESPELT = 5
_GENTLER_BY = 8  # The further edits that sparing a model may take.


class _Result(NamedTuple):
    repairs: list[Repair]
    fewest: int  # No repair has fewer edits.
    keeps_most: bool


def fix(
    report: Report, owned: Mapping[str, int] | None = None, most: int = 3, work: int = WORK
) -> Advice:
    """Up to `most` repairs, within the `owned` models by card id if those are given."""
    yard = Yard(report, owned)
    if not (faults := yard.faults()):
        return Advice(proven=True)
    return replace(_advice(yard, most, work), faults=faults)


def verdict_on(advice: Advice) -> str:
    """A heading for the proposals; empty if there are only remarks."""
    if not advice.proposals:
        return "" if advice.faults else "Nothing needs mending."
    kind = "smallest repair" if advice.proven else "smallest repair found"
    if len(advice.proposals) > 1:
        kind = kind.replace("repair", "repairs")
    return f"The {kind}, in {counted(advice.proposals[0].edits, 'edit')}:"


def _advice(yard: Yard, most: int, work: int) -> Advice:
    smallest, obstacles = foundation(yard)
    if smallest is None:
        return Advice(remarks=obstacles, proven=True)
    searchable = sum(len(each.models) for each in yard.start) <= _MOST_SEARCHED_MODELS
    search = Search(Bounds(Needs(yard))) if searchable else None
    result = _smallest(search, most, work) if search else _Result([], 1, False)
    candidates = [each.edits for each in result.repairs] or [salvage(yard, smallest)]
    proposals = tuple(filter(None, (_proposal(yard, edits) for edits in candidates)))
    if not proposals:
        return Advice(remarks=("The search found no repair.",))
    gentler = _respelt(yard)
    if search and result.repairs and not gentler:
        gentler = _gentler(search, result.repairs[0], work // 12)
    size = proposals[0].edits
    return Advice(proposals, _caveats(result, size), proven=result.fewest >= size, gentler=gentler)


def _smallest(search: Search, most: int, work: int) -> _Result:
    """Finds a good repair by estimates, then seeks smaller ones, then more points at that size."""
    yard, found = search.yard, Shortlist(most)
    until = yard.work + work
    scout = Search(Estimates(search.bounds.needs))
    if first := scout.greedy(work // 2) or scout.greedy(work // 2, patience=0):
        found.add(first)
    _deepen(scout, found, yard.work + (until - yard.work) // 3)
    fewest = _deepen(search, found, until - (until - yard.work) // 3)
    finished = False
    if found.size:
        scout.sweep(found.size, found, (until - yard.work) // 3, limits_first=False)
        scout.sweep(found.size, found, (until - yard.work) // 2, limits_first=True)
        finished = search.sweep(found.size, found, until - yard.work, limits_first=True)
    return _Result(found.best(), found.size if finished else fewest, finished)


def _deepen(search: Search, found: Shortlist, until: int) -> int:
    """Tries each size below the best so far, and returns the first that it could not rule out."""
    size = fewest = search.root.outlook.edits
    while size < min(found.size or DEEPEST, DEEPEST) and search.yard.work < until:
        is_last = size + 1 == found.size
        work = (until - search.yard.work) * (3 if is_last else 2) // 3 + 1
        if search.sweep(size, found, work, limits_first=True) and found.size != size:
            fewest = size + 1
        size += 1
    return min(fewest, found.size or fewest)


def _gentler(search: Search, best: Repair, work: int) -> Proposal | None:
    """Dropping a carrier is one edit and dropping two of its Wings is two, but far less harm."""

    recruits = any(each[:2] == ("add", "model") for each in best.edits)

    def spares(edit: Edit) -> bool:
        if edit.thing != "model" or edit.verb == "move":
            return True
        model = edit.changes[0].before
        return model.is_barred if model else recruits

    repair = None if all(map(spares, best.edits)) else search.greedy(work, spares)
    if repair is None or repair.loss >= best.loss:
        return None
    further = len(repair.edits) - len(best.edits)
    return _proposal(search.yard, repair.edits) if 0 < further <= _GENTLER_BY else None


def _respelt(yard: Yard) -> Proposal | None:
    """An unknown card is most often a slip of the keys, and its model should not have to go."""
    report = yard.report
    unknown = [each for each in report.priced.entries if isinstance(each, UnknownEntry)]
    names = dict.fromkeys(each.name for each in unknown)
    if not 0 < len(names) <= _MOST_RESPELT:
        return None
    meant: dict[str, Listing] = {}
    core = yard.core.id if yard.core else None
    for name in names:
        for near in report.catalogue.closest_cards(name)[:1]:
            meant[name] = report.catalogue.cards_named(near, core)[0]
    fleet = report.fleet
    for entry in (each for each in unknown if each.name in meant):
        fleet = replace_entry(fleet, entry.place, entry.entry.but(card=meant[entry.name].id))
    after = judged(fleet, report)
    if not after.legal or excesses(Yard(after, yard.owned).start):
        return None
    steps = tuple(f'Change "{name}" to {each.card.name}' for name, each in meant.items())
    return Proposal(after, steps, 2 * sum(each.count for each in unknown))


def _proposal(yard: Yard, edits: Sequence[Edit]) -> Proposal | None:
    fleet, steps = carried_out(yard, edits)
    report = judged(fleet, yard.report)
    return Proposal(report, steps, len(edits)) if report.legal else None


def _caveats(result: _Result, size: int) -> tuple[str, ...]:
    if result.fewest < size:
        least = counted(result.fewest, "edit")
        return (f"Not proven smallest: the search ran out, and a repair needs at least {least}.",)
    if not result.keeps_most:
        return ("No repair is smaller, but another of this size may keep more points.",)
    return ()
