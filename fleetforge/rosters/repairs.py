"""Short repairs for a list of any roster game: edits of its menus, each judged by its validator.

The search goes one edit deeper at a time, and follows the few lists that are nearest to legal. So
it finds a short repair, and calls it the smallest only if it has tried every shorter one.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fleetforge.core.advice import Advice, Owned, Proposal
from fleetforge.core.catalogue import Points
from fleetforge.core.findings import Finding, ListPath, Severity, excess
from fleetforge.core.menus import Choice, Edit, Menu
from fleetforge.core.outline import OutlineRow, walk
from fleetforge.core.report import Report
from fleetforge.core.system import AnySystem
from fleetforge.errors import InputError
from fleetforge.files.words import closest
from fleetforge.rosters.data import POINTS
from fleetforge.rosters.menus import distance

TRIALS = 2500
"""How many lists one search judges before it settles for the quickest way to a legal one."""

SECONDS = 20
"""When it gives up. The same list gets the same advice unless a machine is this slow."""

_WIDTH = 4  # The lists that are followed at each depth.
_MOST_EDITS = 40
_MOST_IDLE = 3  # Depths that may bring a list no nearer to legal.
_STAND_INS = 3
_LARGEST_STEP = 12  # Of a number that has no limit.
_HARMLESS = ("rename", "up", "down", "split", "price")  # No repair needs these menus.


@dataclass(frozen=True, slots=True)
class _State:
    report: Report
    faults: Sequence[Finding]
    steps: tuple[str, ...] = ()
    lost: Points = 0  # The points of the player's own choices that are gone.
    guesses: int = 0  # The unknown names that were not taken for the nearest known one.

    @property
    def badness(self) -> float:
        """Each fault counts, and counts more the further it is from being mended."""
        return sum(map(self._weight, self.faults))

    def _weight(self, fault: Finding) -> float:
        if fault.facts.get("gauge") == POINTS or fault.rule == "points.limit":
            return 0.5 + 4 * distance(fault) / max(1, _number(fault, "limit"))
        is_points = max(_number(fault, "limit"), _number(fault, "count")) > 2 * _LARGEST_STEP
        return 1 + distance(fault) / (max(1, _number(fault, "limit")) if is_points else 1)

    @property
    def rank(self) -> tuple[Points, ...]:
        """Of repairs: the fewest edits, the most points kept, the fewest warnings and additions."""
        report = self.report
        return len(self.steps), self.guesses, self.lost, len(report.warnings), report.points


def _number(fault: Finding, fact: str) -> Points:
    return 0 if isinstance(value := fault.facts.get(fact, 0), str) else value


class _Move(NamedTuple):
    edit: Edit
    row: OutlineRow | None
    adds: bool = False
    keeps_models: bool = True
    guess: int = 0


def repair(system: AnySystem, report: Report, owned: Owned, most: int) -> Advice[Report]:
    """Up to `most` repairs, with the fewest edits and then the most points kept."""
    search = _Search(system, owned)
    start = _State(report, search.faults(report))
    if not start.faults:
        return Advice(proven=True)
    faults = tuple(each.message for each in start.faults)
    found = search.shortest(start, _MOST_EDITS)
    if not found:
        cause = "in time" if search.is_late else "among the edits of its rows; check its terms"
        return Advice(remarks=(f"No repair was found {cause}.",), faults=faults)
    edits = len(found[0].steps)
    if edits == 2 and (single := search.single_edits(start)):
        found, edits = single, 1
    proven = edits == 1 or (edits == 2 and search.tried_all)
    gentler = search.shortest(start, edits + 3, keeps_models=True) if found[0].lost else []
    longer = [each for each in gentler if each.lost < found[0].lost and len(each.steps) > edits]
    return Advice(
        tuple(map(search.proposal, found[:most])),
        () if proven else ("A shorter repair may exist: not every one was tried.",),
        faults,
        proven,
        search.proposal(longer[0]) if longer else None,
    )


class _Search:
    def __init__(self, system: AnySystem, owned: Owned) -> None:
        self.system, self.owned = system, owned
        self.trials, self.tried_all = 0, False
        self._deadline = time.monotonic() + SECONDS
        self._useless: set[tuple[object, ...]] = set()  # Additions that mended nothing.

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def faults(self, report: Report) -> list[Finding]:
        """A list's errors, and each model that it has more of than the player owns."""
        found = report.errors
        if self.owned is not None:
            used, index = Counter[str](), report.catalogue.index
            for row in walk(report.outline):
                if row.card and row.card in index and index[row.card].is_model:
                    used[row.card] += row.count
            for card, count in used.items():
                if count > (has := self.owned.get(card, 0)):
                    name = index[card].name
                    message = f"The list has {count} of {name}, and you own {has}."
                    facts: dict[str, int | str] = {"owned": card, **excess(count, has)}
                    found.append(Finding("owned", Severity.ERROR, None, message, facts=facts))
        return found

    def proposal(self, state: _State) -> Proposal[Report]:
        report = state.report
        stamped = self.system.check(report.stamped, report.catalogue, report.event)
        return Proposal(stamped, state.steps, len(state.steps))

    def shortest(self, start: _State, deepest: int, *, keeps_models: bool = False) -> list[_State]:
        """The legal lists of the first depth that has any, best first."""
        beam, seen, self.trials = [start], {start.report.seal}, 0
        last, idle = start.badness, 0
        for _ in range(deepest):
            reached: list[_State] = []
            for state in beam:
                if reached and self.trials > TRIALS // (5 if keeps_models else 1):
                    break
                moves = (e for e in self._likely(state) if e.keeps_models or not keeps_models)
                reached += self._after(state, moves)
            if legal := [each for each in reached if not each.faults]:
                return _distinct(sorted(legal, key=lambda each: each.rank), set())
            reached.sort(key=lambda each: (each.badness, *each.rank))
            if not (beam := _distinct(reached, seen, _WIDTH)):
                break
            last, idle = beam[0].badness, idle + (beam[0].badness >= last)
            if idle > (0 if keeps_models else _MOST_IDLE):
                break
        return []

    def single_edits(self, start: _State) -> list[_State]:
        """Every repair of one edit, if there are few enough edits to try them all."""
        moves = list(self._moves(start, lambda _: True, is_whole=True))
        if len(moves) > TRIALS:
            return []
        self._useless.clear()
        legal = [each for each in self._after(start, moves, is_whole=True) if not each.faults]
        self.tried_all = not self.is_late
        return _distinct(sorted(legal, key=lambda each: each.rank), set()) if self.tried_all else []

    def _after(
        self, state: _State, moves: Iterable[_Move], *, is_whole: bool = False
    ) -> Iterator[_State]:
        report = state.report
        lacks = frozenset((e.rule, e.facts.get("gauge")) for e in state.faults if _wants_more(e))
        amounts = _amounts(state.faults)
        for move in moves:
            key = (move.edit.target, move.edit.number, move.row and move.row.card, lacks)
            if self.is_late:
                return
            if move.adds and not is_whole and key in self._useless:
                continue
            try:
                edited = self.system.apply(report, move.edit)
            except InputError:
                continue
            self.trials += 1
            after = self.system.check(edited.fleet, report.catalogue, report.event)
            faults = self.faults(after)
            if move.adds and not amounts - _amounts(faults):
                if not (move.row and _is_at_fault(move.row, state.faults)):
                    self._useless.add(key)
                continue
            lost = max(0, report.points - after.points)
            if move.edit.action == "replace" and move.row and not move.row.is_unknown:
                lost = max(lost, move.row.points)
            steps = (*state.steps, _as_advice(edited.words))
            yield _State(after, faults, steps, state.lost + lost, state.guesses + move.guess)

    def _likely(self, state: _State) -> Iterator[_Move]:
        """Everything that takes away, and additions where something is lacking."""
        lacks = [each for each in state.faults if _wants_more(each)]
        anywhere = any(each.squadron is None for each in lacks)

        def may_add(row: OutlineRow | None) -> bool:
            return anywhere or (row is not None and _is_at_fault(row, state.faults))

        return self._moves(state, may_add, is_whole=False)

    def _moves(
        self, state: _State, may_add: Callable[[OutlineRow | None], bool], *, is_whole: bool
    ) -> Iterator[_Move]:
        report, made = state.report, set[tuple[object, ...]]()
        rows = [each for each in walk(report.outline) if each.card or each.is_unknown or each.rows]
        # A squadron's menus are those of its first row, which comes later and names its card.
        for row in (*reversed(rows), None):
            adding, path = may_add(row), row.path if row else ()
            if row and not row.card and row.rows and row.rows[0].card:
                continue
            for menu in self.system.menus(report, path):
                if menu.id in _HARMLESS or not menu.choices:
                    continue
                for move in self._of_menu(state, menu, row, adding, is_whole):
                    edit = move.edit
                    if (key := (edit.action, edit.path, edit.target, edit.number)) not in made:
                        made.add(key)
                        yield move

    def _of_menu(
        self, state: _State, menu: Menu, row: OutlineRow | None, adding: bool, is_whole: bool
    ) -> Iterator[_Move]:
        if menu.kind == "count":
            is_models = menu.id in ("size", "escorts", "mix")
            for choice in menu.choices:
                for number in _other_numbers(choice, adding, is_whole, int(menu.id == "size")):
                    adds = number > choice.number
                    yield _Move(choice.edit.but(number=number), row, adds, adds or not is_models)
        elif menu.kind == "search" or (menu.kind == "pick" and menu.id not in ("replace", "move")):
            # A full slot's choices are those of its `replace` menu, and are weighed there.
            for choice in (e for e in menu.choices if e.edit.action != "replace") if adding else ():
                if is_whole and menu.kind == "search":
                    numbers = range(choice.first, min(choice.most, _LARGEST_STEP) + 1)
                    yield from (_Move(choice.edit.but(number=each), row, True) for each in numbers)
                elif is_whole or not choice.is_foreign:
                    yield _Move(choice.edit, row, True)
        elif menu.id == "replace" and row:
            yield from self._replacements(state, menu.choices, row, is_whole)
        elif menu.id != "copy" or adding:
            card = state.report.catalogue.index.get((row and row.card) or "")
            keeps = menu.id != "delete" or (card is not None and not card.is_model)
            guess = int(any(each.is_unknown for each in walk([row] if row else [])))
            yield from (_Move(e.edit, row, menu.id == "copy", keeps, guess) for e in menu.choices)

    def _replacements(
        self, state: _State, choices: Sequence[Choice], row: OutlineRow, is_whole: bool
    ) -> Iterator[_Move]:
        """For an unknown name the nearest one, and for a model that is not owned a few that are."""
        if row.is_unknown:
            near = closest(row.label, (each.label for each in choices), 1)
            for each in choices:
                if is_whole or each.label in near:
                    yield _Move(each.edit, row, guess=0 if each.label in near else 2)
            return
        if not is_whole:
            is_lacking = any(each.facts.get("owned") == row.card for each in state.faults)
            if not (is_lacking and self.owned):
                return
            choices = [e for e in choices if self.owned.get(e.card or "")][:_STAND_INS]
        yield from (_Move(each.edit, row, keeps_models=False) for each in choices)


def _other_numbers(choice: Choice, adding: bool, is_whole: bool, least: int) -> Iterator[int]:
    """Each smaller number, and the larger ones that are worth trying."""
    lower = min(choice.number - 1, max(choice.most, _LARGEST_STEP))
    yield from range(lower, least - 1, -1)
    if adding and (is_whole or not choice.is_foreign):
        first = max(choice.number + 1, choice.first)
        last = min(choice.most, choice.number + _LARGEST_STEP)
        yield from range(first, (last if is_whole else min(first, last)) + 1)


def _wants_more(fault: Finding) -> bool:
    return "over" not in fault.facts and fault.rule != "card.unknown"


def _is_at_fault(row: OutlineRow, faults: Iterable[Finding]) -> bool:
    return any(each.path and _are_related(row.path, each.path) for each in faults)


def _are_related(one: ListPath, other: ListPath) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))


def _amounts(faults: Iterable[Finding]) -> Counter[tuple[object, ...]]:
    """How far each kind of fault is from being mended. Subtracting them leaves what improved."""
    amounts: Counter[tuple[object, ...]] = Counter()
    for each in faults:
        amounts[each.rule, each.facts.get("gauge"), each.facts.get("card")] += distance(each)  # type: ignore[assignment]
    return amounts


def _distinct(states: Iterable[_State], seen: set[str], most: int = 20) -> list[_State]:
    found: list[_State] = []
    for each in states:
        if len(found) == most:
            break
        if each.report.seal not in seen:
            seen.add(each.report.seal)
            found.append(each)
    return found


def _as_advice(words: str) -> str:
    """`Remove one Teuton` for `Removed one Teuton`."""
    verb, _, rest = words.partition(" ")
    verbs = {"Added": "Add", "Removed": "Remove", "Moved": "Move", "Copied": "Copy"}
    return f"{verbs[verb]} {rest}" if verb in verbs else f"Take {words}"
