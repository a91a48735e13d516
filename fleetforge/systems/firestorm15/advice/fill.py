"""Completes a partial list into several different fleets, as near the MFV as they will go."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from fleetforge.files import limits
from fleetforge.files.words import counted, listed
from fleetforge.systems.firestorm15.advice.proposals import Advice, Proposal, judged
from fleetforge.systems.firestorm15.advice.search.bounds import Bounds
from fleetforge.systems.firestorm15.advice.search.draft import SearchDraft
from fleetforge.systems.firestorm15.advice.search.edits import RepairEdit, applied
from fleetforge.systems.firestorm15.advice.search.fill_attempt import FillAttempt
from fleetforge.systems.firestorm15.advice.search.fill_score import flaws
from fleetforge.systems.firestorm15.advice.search.repairs import RepairSearch
from fleetforge.systems.firestorm15.advice.search.search_space import (
    Layout,
    Model,
    SearchSpace,
    excesses,
    identity,
)
from fleetforge.systems.firestorm15.advice.search.smallest import foundation
from fleetforge.systems.firestorm15.advice.search.squadron_bounds import SquadronBounds
from fleetforge.systems.firestorm15.advice.search.wording import carried_out
from fleetforge.systems.firestorm15.fleet.model import MAX_COUNT, Fleet
from fleetforge.systems.firestorm15.rules.report import FleetReport

WORK = 450_000
"""The budget. It counts work, not time, so that a seed gives the same fleets on every machine."""

_FUSSY_ATTEMPTS = 16
_RETRIES = 4  # Of an attempt's last steps, when it misses the MFV.
_MOST_ATTEMPTS = 150
_WORK_PER_POINT = 8  # Lets one attempt finish, whatever the MFV.


class _Base(NamedTuple):
    """The list with its squadrons made sound."""

    edits: tuple[RepairEdit, ...]
    layout: Layout


class _Candidate(NamedTuple):
    gap: int  # Points unspent; with a starter MFV, models left in the box.
    flaws: float
    base: _Base
    outfit: FillAttempt
    cards: Counter[str]


def fill(
    report: FleetReport,
    owned: Mapping[str, int] | None = None,
    seed: int = 0,
    most: int = 3,
    work: int = WORK,
) -> Advice:
    """Nothing that the list holds is dropped. `owned` keeps it within these models, by card id."""
    space = SearchSpace(report, owned)
    smallest, obstacles = foundation(space)
    if smallest is None:
        return Advice(remarks=obstacles)
    search = RepairSearch(Bounds(SquadronBounds(space)))
    if not (bases := _bases(search)):
        return Advice(
            remarks=(
                "Found no way to make this list legal that drops nothing. Fix it first.",
                *space.faults(),
            )
        )
    candidates = list(_attempts(search, bases, smallest, Random(seed), most, work))
    proposals = tuple(filter(None, (_proposal(space, each) for each in _varied(candidates, most))))
    is_full = bool(proposals) and min(each.gap for each in candidates) == 0
    return Advice(proposals, _remarks(space, proposals), proven=is_full)


def _bases(search: RepairSearch) -> list[_Base]:
    """The cheapest way to a legal list; and before it, the same without its new squadrons."""
    space = search.space
    if any(model.is_barred for each in space.start for model in each.models):
        return []
    if repair := search.greedy(WORK // 6, lambda edit: edit.verb == "add"):
        own = tuple(
            edit
            for edit in repair.edits
            if edit.changes[0].squadron < len(space.start) and edit.thing != "admiral"
        )
        layout = applied(space, space.start, [change for edit in own for change in edit.changes])
        return [_Base(own, layout), _Base(repair.edits, repair.layout)]
    repair = search.greedy(WORK // 3, lambda edit: edit.verb != "drop")
    return [_Base(repair.edits, repair.layout)] if repair else []


def _attempts(
    search: RepairSearch,
    bases: Sequence[_Base],
    smallest: Layout,
    random: Random,
    most: int,
    work: int,
) -> Iterator[_Candidate]:
    """Fussy attempts first. If they miss the MFV, the rest take odd ships and any faction's."""
    space, mfv = search.space, search.space.report.mfv
    until = space.work + max(work, _WORK_PER_POINT * mfv if isinstance(mfv, int) else 0)
    exact: set[tuple[int, ...]] = set()
    base, found = bases[0], 0
    for attempt in range(_MOST_ATTEMPTS):
        fussy = attempt < _FUSSY_ATTEMPTS
        if found and (space.work >= until or (not fussy and len(exact) >= most)):
            return
        anyone = attempt >= 2 * _FUSSY_ATTEMPTS and not exact and attempt % 2 == 0
        cards = space.recruits if anyone else _own_cards(space, random)
        outfit = FillAttempt(space, base.layout, cards, random, fussy)
        outfit.build(smallest, until + WORK // 10)
        if not _is_crowded(outfit.models):
            _retry(outfit, until)
        outfit.appoint_admiral()
        layout = tuple(outfit.layout)
        is_whole = search.bounds.outlook(layout).edits == 0
        if is_whole:
            taken = Counter(model.fit.card for each in layout for model in each.models)
            yield (candidate := _Candidate(_gap(outfit), flaws(layout), base, outfit, taken))
            exact |= {identity(layout)} if candidate.gap == 0 else set()
            found += 1
            if _is_crowded(outfit.models):
                return
        # The last base is legal as it stands, so an attempt from it cannot fail.
        base = bases[0] if is_whole else bases[-1]


def _is_crowded(models: int) -> bool:
    """So near the most that a file may hold that no other attempt would get further."""
    return models > limits.MODELS_IN_FLEET - MAX_COUNT


def _own_cards(space: SearchSpace, random: Random) -> list[Model]:
    """The list's faction, or one by lot if it has none yet."""
    usable = [each for each in space.recruits if each.listing and not excesses([each])]
    space.work += 3 * len(space.recruits)
    faction = space.report.priced.faction or space.core
    if faction is None and (lot := random.choice(usable).listing):
        faction = lot.faction
    return [each for each in usable if each.listing and each.listing.faction is faction] or usable


def _retry(outfit: FillAttempt, until: int) -> None:
    for _ in range(_RETRIES):
        if not _gap(outfit) or outfit.space.work >= until or len(outfit.steps) < 2:
            return
        gap, steps = _gap(outfit), list(outfit.steps)
        undone = outfit.random.randint(1, min(5, len(steps) // 2))
        outfit.undo(undone)
        outfit.top_up(until)
        if _gap(outfit) > gap:
            outfit.undo(len(outfit.steps) - len(steps) + undone)
            for step in steps[-undone:]:
                outfit.take(step.changes)


def _gap(outfit: FillAttempt) -> int:
    report = outfit.space.report
    if isinstance(report.mfv, int):
        return report.mfv - outfit.points
    return (
        sum(report.priced.faction.starter.values() if report.priced.faction else ()) - outfit.models
    )


def _varied(candidates: Sequence[_Candidate], most: int) -> list[_Candidate]:
    """Nearest the MFV first; among those, the soundest that is least like the ones chosen."""
    left = list({identity(tuple(each.outfit.layout)): each for each in candidates}.values())
    chosen: list[_Candidate] = []

    def likeness(one: _Candidate) -> float:
        shared = [(one.cards & c.cards).total() / (one.cards | c.cards).total() for c in chosen]
        return max(shared, default=0)

    while left and len(chosen) < most:
        chosen.append(min(left, key=lambda each: (each.gap, each.flaws + 6 * likeness(each))))
        left = [each for each in left if each is not chosen[-1]]
    return chosen


def _proposal(space: SearchSpace, candidate: _Candidate) -> Proposal | None:
    draft = SearchDraft(space)
    made = [each.changes for each in candidate.base.edits]
    made += [each.changes for each in candidate.outfit.steps]
    for changes in made:
        draft.make_all(changes)
    report = judged(_in_order(draft.finished(), space), space.report)
    before = Counter(model.fit.card for each in space.start for model in each.models)
    cards = space.report.catalogue.cards
    gained = sorted((candidate.cards - before).items(), key=lambda each: -cards[each[0]].card.cost)
    names = {each.listing.id: each.name for each in report.priced.known}
    added = [f"{n} x {names.get(key, key)}" for key, n in gained]
    moves = [each for each in candidate.base.edits if each.verb == "move"]
    steps = [*(carried_out(space, candidate.base.edits)[1] if moves else ())]
    if added:
        steps.append(f"Add {listed(added)}")
    if any(c.before and c.after and c.squadron < len(space.start) for each in made for c in each):
        steps.append("Fit out ships already chosen")
    return Proposal(report, tuple(steps)) if report.legal else None


def _in_order(fleet: Fleet, space: SearchSpace) -> Fleet:
    """The new squadrons after the player's own, and as a roster has them: the big ships first."""
    cards, own = space.report.catalogue.cards, len(space.start)
    new = sorted(fleet.squadrons[own:], key=lambda each: -cards[each.ships[0].card].card.cost)
    return fleet.but(squadrons=(*fleet.squadrons[:own], *new))


def _remarks(space: SearchSpace, proposals: Sequence[Proposal]) -> tuple[str, ...]:
    mfv = space.report.mfv
    if not proposals:
        return ("The search found no way to complete this list.",)
    if not isinstance(mfv, int) or proposals[0].report.points == mfv:
        return ()
    within = "the collection and the limits" if space.owned is not None else "the limits"
    if _is_crowded(sum(each.count for each in proposals[0].report.fleet.entries())):
        within = f"the {limits.MODELS_IN_FLEET:,} models that a list may hold"
    short = counted(mfv - proposals[0].report.points, "point")
    return (f"The nearest fleet found within {within} is {short} short of {mfv}.",)
