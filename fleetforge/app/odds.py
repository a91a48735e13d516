"""The odds of an attack in any game that has them: questions and results, as plain data."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.menus import Term
from fleetforge.core.outline import walk
from fleetforge.core.report import Report
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.files.words import did_you_mean, fold, listed, percent

Ask = Callable[[Term], str]
"""Puts a question that has choices, and returns the value of one of them."""

_MOST_LISTED = 8


class OddsFigure(NamedTuple):
    """A mean, or the chance of one thing."""

    key: str
    label: str
    value: float
    is_chance: bool = False

    @property
    def text(self) -> str:
        return percent(self.value) if self.is_chance else f"{self.value:.2f}"


class Spread(NamedTuple):
    """The chance of each amount of something, from 0 up."""

    key: str
    label: str
    chances: tuple[float, ...]

    def rows(self) -> list[tuple[int, float, float]]:
        """Each amount that can happen, its chance, and the chance of at least that much."""
        return [
            (amount, chance, 1.0 if not any(self.chances[:amount]) else sum(self.chances[amount:]))
            for amount, chance in enumerate(self.chances)
            if chance
        ]


class OddsSheet(NamedTuple):
    heading: str  # Who attacks whom.
    terms: str  # The dice, and what they are up against.
    figures: tuple[OddsFigure, ...]
    spreads: tuple[Spread, ...] = ()
    notes: tuple[str, ...] = ()  # What is assumed, and what is left out.


@runtime_checkable
class GivesOdds(Protocol):
    def odds(self, catalogue: Any, ask: Ask) -> OddsSheet:
        """The odds of the attack that the answers describe. A question may follow from an answer.

        The questions `attacker` and `target` have ids of the catalogue's index as their values.
        """


class AnsweredOdds(NamedTuple):
    questions: tuple[Term, ...]  # Each with its answer as its `default`.
    sheet: OddsSheet

    def data(self) -> dict[str, Any]:
        return {
            "heading": self.sheet.heading,
            "terms": self.sheet.terms,
            "answers": {each.key: each.default for each in self.questions},
            "figures": {each.key: each.value for each in self.sheet.figures},
            "spreads": {each.key: list(each.chances) for each in self.sheet.spreads},
            "notes": list(self.sheet.notes),
        }


def cards_in(report: Report) -> list[str]:
    """The ids of a list's miniatures, in its order: those that may attack."""
    entries = (report.catalogue.index.get(row.card or "") for row in walk(report.outline))
    return [each.id for each in entries if each and each.is_model]


def odds_for_form(catalogue: Catalogue, values: Mapping[str, str]) -> AnsweredOdds:
    """The odds for a form's values. One that is not on offer gives way to the default."""

    def answer(term: Term) -> str:
        return values[term.key] if values.get(term.key) in dict(term.choices) else term.default

    return _answered(catalogue, answer)


def odds_as_typed(catalogue: Catalogue, typed: Mapping[str, str]) -> AnsweredOdds:
    """The odds for answers in a person's words. Raises InputError for one that does not fit."""

    def answer(term: Term) -> str:
        return _meant(term, typed[term.key], catalogue) if term.key in typed else term.default

    odds = _answered(catalogue, answer)
    asked = [each.key for each in odds.questions]
    if unasked := [f'"{key}"' for key in typed if key not in asked]:
        raise InputError(f"This attack has no {listed(unasked, 'or')}. It has {listed(asked)}.")
    return odds


def _answered(catalogue: Catalogue, answer: Ask) -> AnsweredOdds:
    system = system_of(catalogue.info.system)
    if not isinstance(system, GivesOdds):
        raise InputError(f"fleetforge has no odds for {system.words(catalogue).game}.")
    questions: list[Term] = []

    def ask(term: Term) -> str:
        questions.append(term._replace(default=answer(term)))
        return questions[-1].default

    sheet = system.odds(catalogue, ask)
    return AnsweredOdds(tuple(questions), sheet)


def _meant(term: Term, typed: str, catalogue: Catalogue) -> str:
    """The value that is meant: by itself, by its label or card's name, or by some of its words."""
    labels, words = dict(term.choices), _words(typed)
    found = (
        [value for value in labels if fold(value) == fold(typed)]
        or [value for value, label in labels.items() if sorted(_words(label)) == sorted(words)]
        or [each.id for each in catalogue.indexed_as(typed) if each.id in labels]
        or [value for value, label in labels.items() if words and {*words} <= {*_words(label)}]
    )
    if len(found) == 1:
        return found[0]
    if found:
        more = ["others"] if len(found) > _MOST_LISTED else []
        raise InputError(
            f'{term.key}: "{typed}" could be {listed(found[:_MOST_LISTED] + more, "or")}.'
        )
    hint = (
        did_you_mean(typed, labels)
        if len(labels) > _MOST_LISTED
        else f" It can be {listed(labels, 'or')}."
    )
    raise InputError(f'{term.key}: "{typed}" is not among the choices.{hint}')


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
