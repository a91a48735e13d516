"""Edits in players' words. Squadrons go by the numbers that they had before the repair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fleetforge.advice.search.draft import Draft, Hull
from fleetforge.advice.search.edits import Change, Edit
from fleetforge.advice.search.remedies import options_of
from fleetforge.advice.search.yard import Yard
from fleetforge.catalogue.designations import titled
from fleetforge.fleet.model import Fleet

_NEW = "a new squadron"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Phrase(NamedTuple):
    """`Drop` `one` `Bomber Wing` `from the Zenith`. Equal phrases are counted together."""

    verb: str
    noun: str
    place: str
    plural: str = ""  # Empty for what is not counted: `the Star Admiral`, `Extra Shield`.

    def times(self, count: int) -> str:
        if not self.plural:
            noun = self.noun if count == 1 else f"{count} x {self.noun}"
        else:
            number = _NUMBERS[count - 1] if count <= len(_NUMBERS) else count
            noun = f"{number} {self.noun if count == 1 else self.plural}"
        return f"{self.verb.title()} {noun} {self.place}".strip()


def carried_out(yard: Yard, edits: Sequence[Edit]) -> tuple[Fleet, tuple[str, ...]]:
    """The list after the edits, and the steps that lead there."""
    draft, first_new = Draft(yard), len(yard.start)
    new = len({c.squadron for each in edits for c in each.changes if c.squadron >= first_new})

    def squadron(change: Change) -> str:
        if change.squadron < first_new:
            name = f"squadron {change.squadron + 1}"
        else:
            name = f"new squadron {change.squadron + 1}" if new > 1 else _NEW
        return f"the escorts of {name}" if change.role == "escorts" else name

    phrases: Counter[Phrase] = Counter()
    subjects: dict[Phrase, Hull] = {}
    for edit in edits:
        hulls = draft.make_all(edit.changes)
        if edit.thing == "model":
            phrases[_of_a_model(edit, hulls[0], [squadron(each) for each in edit.changes])] += 1
        else:
            phrases[phrase := _of_a_load(edit, hulls)] += 1
            subjects |= {phrase: hulls[0]} if len(set(hulls)) == 1 else {}
    return draft.finished(), tuple(_steps(_for_each(phrases, subjects)))


def _for_each(phrases: Counter[Phrase], subjects: dict[Phrase, Hull]) -> dict[Phrase, int]:
    """What is done alike to all of a squadron's models of a card is said once."""

    def general(phrase: Phrase) -> tuple[Phrase, int]:
        hull = subjects[phrase]
        place = phrase.place.replace(hull.label, hull.each_label)
        return phrase._replace(place=place), phrases[phrase]

    shared = {phrase: general(phrase) for phrase, hull in subjects.items() if hull.mates > 1}
    times = Counter(shared.values())
    said = {p: each for p, (each, n) in shared.items() if times[each, n] == subjects[p].mates}
    return {said.get(phrase, phrase): count for phrase, count in phrases.items()}


def _steps(phrases: dict[Phrase, int]) -> Iterator[str]:
    is_founded = False
    for phrase, count in phrases.items():
        step = phrase.times(count)
        yield step.replace(_NEW, "the new squadron") if is_founded else step
        is_founded |= _NEW in step


def _route(edit: Edit, places: Sequence[str]) -> str:
    if edit.verb == "move":
        return f"from {places[0]} to {places[1]}"
    return f"{'to' if edit.verb == 'add' else 'from'} {places[0]}"


def _of_a_model(edit: Edit, hull: Hull, places: Sequence[str]) -> Phrase:
    name = hull.model.priced.name
    if edit.verb != "add" and (hull.is_unique or not hull.is_like_its_mates):
        label = hull.label if hull.model.listing else hull.label.replace(name, f'"{name}"', 1)
        return Phrase(edit.verb, label, f"to {places[1]}" if edit.verb == "move" else "")
    if hull.model.listing is None:
        return Phrase(edit.verb, f'"{name}"', _route(edit, places), f'"{name}" models')
    irregular = name.endswith(("s", "x", "z", "h", "y", "man")) or not name.isalpha()
    return Phrase(edit.verb, name, _route(edit, places), name + (" models" if irregular else "s"))


def _of_a_load(edit: Edit, hulls: Sequence[Hull]) -> Phrase:
    route = _route(edit, [each.label for each in hulls])
    if edit.thing == "admiral":
        return Phrase(edit.verb, "the Star Admiral", route)
    if edit.thing == "option":
        names = [o.name for each in hulls for o in options_of(each.model) if o.id == edit.name]
        return Phrase(edit.verb, names[0] if names else f'"{edit.name}"', route)
    if edit.verb == "move" and hulls[0] is hulls[1]:
        before, after = edit.changes[1].before, edit.changes[1].after
        assert before is not None and after is not None
        founds = len(after.fit.flights) > len(before.fit.flights)
        route = f"to {'a new' if founds else 'another'} Flight on {hulls[0].label}"
    noun = f"{titled(edit.name)} Wing"
    return Phrase(edit.verb, noun, route, f"{noun}s")
