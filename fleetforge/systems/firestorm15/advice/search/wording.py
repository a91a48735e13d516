"""Edits in players' words. Squadrons go by the numbers that they had before the repair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fleetforge.systems.firestorm15.advice.search.draft import Hull, SearchDraft
from fleetforge.systems.firestorm15.advice.search.edits import ModelChange, RepairEdit
from fleetforge.systems.firestorm15.advice.search.remedies import options_of
from fleetforge.systems.firestorm15.advice.search.search_space import SearchSpace
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.fleet.model import Fleet, Role

_NEW = "a new squadron"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class StepWords(NamedTuple):
    """`Drop` `one` `Bomber Wing` `from the Zenith`. Equal phrases are counted together."""

    verb: str
    noun: str
    place: str
    plural: str = ""  # Empty for what is not counted: `the Star Admiral`, `Extra Shield`.
    squadron: int = 0
    role: Role | None = None  # Only where whole models come or go.

    def counted(self, count: int) -> str:
        if not self.plural:
            return self.noun if count == 1 else f"{count} x {self.noun}"
        number = _NUMBERS[count - 1] if count <= len(_NUMBERS) else count
        return f"{number} {self.noun if count == 1 else self.plural}"

    def times(self, count: int) -> str:
        return f"{self.verb.title()} {self.counted(count)} {self.place}".strip()


def carried_out(space: SearchSpace, edits: Sequence[RepairEdit]) -> tuple[Fleet, tuple[str, ...]]:
    """The list after the edits, and the steps that lead there, squadron by squadron."""
    draft, first_new = SearchDraft(space), len(space.start)
    new = len({c.squadron for each in edits for c in each.changes if c.squadron >= first_new})

    def squadron(change: ModelChange) -> str:
        if change.squadron < first_new:
            name = f"squadron {change.squadron + 1}"
        else:
            name = f"new squadron {change.squadron + 1}" if new > 1 else _NEW
        return f"the escorts of {name}" if change.role == "escorts" else name

    phrases: Counter[StepWords] = Counter()
    subjects: dict[StepWords, Hull] = {}
    for edit in edits:
        hulls, (at, role, _, _) = draft.make_all(edit.changes), edit.changes[0]
        if edit.thing == "model":
            phrase = _of_a_model(edit, hulls[0], [squadron(each) for each in edit.changes])
            phrases[phrase._replace(squadron=at, role=role)] += 1
        else:
            phrases[phrase := _of_a_load(edit, hulls)._replace(squadron=at)] += 1
            subjects |= {phrase: hulls[0]} if len(set(hulls)) == 1 else {}
    by_squadron: dict[int, dict[StepWords, int]] = {}
    for phrase, count in _for_each(phrases, subjects).items():
        by_squadron.setdefault(phrase.squadron, {})[phrase] = count
    joined = {each.changes[1].squadron for each in edits if each[:2] == ("move", "model")}
    steps = (
        step
        for at, said in sorted(by_squadron.items())
        for step in _steps(said if at in joined else _in_short(space, at, said))
    )
    return draft.finished(), tuple(_founded(steps)) if new == 1 else tuple(steps)


def _in_short(space: SearchSpace, at: int, phrases: dict[StepWords, int]) -> dict[StepWords, int]:
    """A squadron that comes or goes whole, and one model for another, are each said as one."""
    of_models = {phrase: count for phrase, count in phrases.items() if phrase.role}
    loads = {phrase: count for phrase, count in phrases.items() if not phrase.role}
    verbs = sorted(each.verb for each in of_models)
    if at >= len(space.start):
        if verbs != ["add"]:
            return phrases
        return {p._replace(place=f"as {_NEW}"): n for p, n in of_models.items()} | loads
    if verbs == ["add", "drop"] and len({each.role for each in of_models}) == 1:
        (add, added), (drop, dropped) = sorted(of_models.items())
        return {_replacing(drop.counted(dropped), drop.place, add, added): 1} | loads
    is_gone = set(verbs) == {"drop"} and sum(of_models.values()) == len(space.start[at].models)
    if is_gone and (len(of_models) > 1 or any(each.place for each in of_models)):
        priced = space.report.priced.squadrons[at]
        escorts = "and its escorts" if priced.escorts else ""
        return loads | {StepWords("drop", f"squadron {priced.number} ({priced.label})", escorts): 1}
    return phrases


def _replacing(old: str, place: str, add: StepWords, count: int) -> StepWords:
    """A model is added bare, which is the whole point where it replaces its like."""
    if f" {add.noun} " in f"{old} " or old.endswith(add.plural):
        add = add._replace(noun=f"bare {add.noun}", plural=f"bare {add.plural}")
    old = f"{old} {place.replace('from', 'in', 1)}".strip()
    return StepWords("replace", old, f"with {add.counted(count)}")


def _for_each(phrases: Counter[StepWords], subjects: dict[StepWords, Hull]) -> dict[StepWords, int]:
    """What is done alike to all of a squadron's models of a card is said once."""

    def general(phrase: StepWords) -> tuple[StepWords, int]:
        hull = subjects[phrase]
        place = phrase.place.replace(hull.label, hull.each_label)
        return phrase._replace(place=place), phrases[phrase]

    shared = {phrase: general(phrase) for phrase, hull in subjects.items() if hull.mates > 1}
    times = Counter(shared.values())
    said = {p: each for p, (each, n) in shared.items() if times[each, n] == subjects[p].mates}
    return {said.get(phrase, phrase): count for phrase, count in phrases.items()}


def _steps(phrases: dict[StepWords, int]) -> Iterator[str]:
    return (phrase.times(count) for phrase, count in phrases.items())


def _founded(steps: Iterator[str]) -> Iterator[str]:
    is_founded = False
    for step in steps:
        yield step.replace(_NEW, "the new squadron") if is_founded else step
        is_founded |= _NEW in step


def _route(edit: RepairEdit, places: Sequence[str]) -> str:
    if edit.verb == "move":
        return f"from {places[0]} to {places[1]}"
    return f"{'to' if edit.verb == 'add' else 'from'} {places[0]}"


def _of_a_model(edit: RepairEdit, hull: Hull, places: Sequence[str]) -> StepWords:
    name = hull.name
    if edit.verb != "add" and (hull.is_unique or not hull.is_like_its_mates):
        label = hull.label if hull.model.listing else hull.label.replace(name, f'"{name}"', 1)
        return StepWords(edit.verb, label, f"to {places[1]}" if edit.verb == "move" else "")
    if hull.model.listing is None:
        return StepWords(edit.verb, f'"{name}"', _route(edit, places), f'"{name}" models')
    irregular = name.endswith(("s", "x", "z", "h", "y", "f", "fe", "man")) or not name.isalpha()
    return StepWords(
        edit.verb, name, _route(edit, places), name + (" models" if irregular else "s")
    )


def _of_a_load(edit: RepairEdit, hulls: Sequence[Hull]) -> StepWords:
    route = _route(edit, [each.label for each in hulls])
    if edit.thing == "admiral":
        return StepWords(edit.verb, "the Star Admiral", route)
    if edit.thing == "option":
        names = [o.name for each in hulls for o in options_of(each.model) if o.id == edit.name]
        return StepWords(edit.verb, names[0] if names else f'"{edit.name}"', route)
    if edit.verb == "move" and hulls[0] is hulls[1]:
        before, after = edit.changes[1].before, edit.changes[1].after
        assert before is not None and after is not None
        founds = len(after.fit.flights) > len(before.fit.flights)
        route = f"to {'a new' if founds else 'another'} Flight on {hulls[0].label}"
    noun = f"{titled(edit.name)} Wing"
    return StepWords(edit.verb, noun, route, f"{noun}s")
