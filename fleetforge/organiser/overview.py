"""The whole event on one page: verdicts, what is left to settle, factions and ships."""

from collections import Counter
from typing import NamedTuple

from fleetforge.core.outline import walk
from fleetforge.core.system import system_of
from fleetforge.files.words import counted, fold
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.pages import render
from fleetforge.organiser.results import Result
from fleetforge.organiser.skip_rules import REPORT
from fleetforge.organiser.summary import figures_used, label_of, terms_used

_MOST_SHIPS = 12


class TakenCard(NamedTuple):
    name: str
    lists: int
    detail: str


class SignIn(NamedTuple):
    player: str
    accepted: Result | None
    to_settle: str


def title_of(batch: Batch) -> str:
    return batch.context.event.name if batch.context.event else "Fleet lists"


def overview_html(batch: Batch) -> str:
    results = batch.in_order
    return render(
        "overview.html.j2",
        title=title_of(batch),
        results=results,
        tally=batch.tally,
        terms=terms_used(results),
        figures=figures_used(results),
        notices=batch.notices(),
        # Leaving the report itself out keeps a second run's page the same as the first's.
        skipped=[each for each in batch.skipped if each.reason != REPORT],
        factions=factions_taken(batch.counting),
        ships=ships_taken(batch.counting),
        counted=counted,
        label_of=label_of,
        unit_of=lambda report: system_of(report.system).words(report.catalogue).unit,
    )


def sign_in_html(batch: Batch) -> str:
    """For the door: a row for each player, with the seal to match with the roster brought."""
    results = batch.counting
    lists: dict[str, list[Result]] = {key: [] for key in batch.expected.players}
    for each in results:
        lists.setdefault(fold(each.player or each.label), []).append(each)
    rows = [_at_the_door(batch.expected.players.get(key), lists[key]) for key in sorted(lists)]
    return render(
        "sign_in.html.j2",
        title=title_of(batch),
        rows=rows,
        terms=terms_used(results),
        figures=figures_used(results),
    )


def _at_the_door(player: str | None, lists: list[Result]) -> SignIn:
    name = player or lists[0].player or lists[0].label
    if len({each.seal or each.content for each in lists}) != 1:
        return SignIn(name, None, f"{len(lists)} lists: which counts?" if lists else "No list")
    if lists[0].status != "legal":
        return SignIn(name, None, f"The list is {lists[0].status}")
    return SignIn(name, lists[0], "")


def factions_taken(results: list[Result]) -> list[TakenCard]:
    lists = Counter(each.faction for each in results if each.faction)
    return [TakenCard(name, n, f"{n / lists.total():.0%}") for name, n in lists.most_common()]


def ships_taken(results: list[Result]) -> list[TakenCard]:
    """By the number of lists that take them, and then of models."""
    lists, models = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for report in (each.report for each in results if each.report):
        index = report.catalogue.index
        taken = [(index[row.card], row.count) for row in walk(report.outline) if row.card]
        cards = [((card.name, card.faction), count) for card, count in taken if card.is_model]
        lists.update({card for card, _ in cards})
        for card, count in cards:
            models[card] += count
    ranked = sorted(lists, key=lambda card: (-lists[card], -models[card], card))
    return [
        TakenCard(f"{card[0]} ({card[1]})", lists[card], str(models[card]))
        for card in ranked[:_MOST_SHIPS]
    ]
