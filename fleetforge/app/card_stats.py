"""Cards by their figures: sorted by any one of them, or side by side."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.menus import Choice
from fleetforge.core.outline import CardSheet
from fleetforge.core.system import system_of

COST = "Cost"
_NUMBER = re.compile(r"\d+(?:\.\d+)?")  # The 7 of `7"`.


class ComparedStat(NamedTuple):
    label: str
    values: tuple[str, ...]  # One for each card; empty where it has no such figure.

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


def stats_of(catalogue: Catalogue, card_id: str | None) -> dict[str, str]:
    """A card's printed figures by their labels; none for what is no card."""
    if card_id is None or card_id not in catalogue.index:
        return {}
    if (key := ("stats", card_id)) not in catalogue.memo:
        sheet = system_of(catalogue.info.system).card(catalogue, card_id)
        catalogue.memo[key] = {each.label: each.value for each in sheet.stats}
    return dict(catalogue.memo[key])


def stat_labels(catalogue: Catalogue, choices: Iterable[Choice]) -> list[str]:
    """What these choices can be sorted by."""
    stats = (pair for each in choices for pair in stats_of(catalogue, each.card).items())
    return list(dict.fromkeys([COST, *(label for label, value in stats if _NUMBER.search(value))]))


def sorted_by(catalogue: Catalogue, choices: Iterable[Choice], label: str) -> list[Choice]:
    """The cheapest first; or the highest first, and those without the figure last."""
    if label == COST:
        return sorted(choices, key=lambda each: each.cost or 0)

    def figure(choice: Choice) -> float:
        found = _NUMBER.search(stats_of(catalogue, choice.card).get(label, ""))
        return float(found[0]) if found else -1

    return sorted(choices, key=figure, reverse=True)


def side_by_side(sheets: Sequence[CardSheet]) -> list[ComparedStat]:
    cards = [{COST: str(x.cost)} | {stat.label: stat.value for stat in x.stats} for x in sheets]
    labels = dict.fromkeys(label for each in cards for label in each)
    return [ComparedStat(x, tuple(each.get(x, "") for each in cards)) for x in labels]
