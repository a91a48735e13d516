"""What an import mapped, assumed and left out: a short summary, and the details."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum

from fleetforge.files.text import printable
from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue

_MAPPED, _ASSUMED, _LEFT_OUT = "Mapped", "Assumed", "Left out"
CAVEAT = (
    "These are the community's 2nd edition figures, with house percentages. "
    "Tiers and accompaniments are dropped: lists are judged by the 1.5 rules."
)


class Topic(Enum):
    """A kind of remark: its section, what is counted, and what was done."""

    ALIAS = _MAPPED, "ship", "with other class names, kept as aliases"
    DESIGNATION = _MAPPED, "ship", "given the nearest 1.5 designation"
    MAR = _MAPPED, "rule", "read as the 1.5 MAR of that name, without parameters"
    REFIT = _MAPPED, "ship", "with a compulsory refit, now part of the card"
    NO_SLOT = _MAPPED, "ship", "with a hardpoint that takes no slot, now a plain option"
    PERCENTAGES = _ASSUMED, "faction", "given house percentages, and no starter box"
    ALLIES = _ASSUMED, "faction", "given allies from the same alliance"
    RANGE = _ASSUMED, "ship", 'with 10" or 12" range bands, now 8": those weapons reach less far'
    SQUADRON = _ASSUMED, "ship", "with squadron limits that had to be chosen"
    OPTION_RULE = _ASSUMED, "ship", "with a condition on options that is noted but not checked"
    ODDITY = _ASSUMED, "ship", "with a slip or an oddity in the data, read as the details say"
    FACTION_VALUE = _ASSUMED, "faction", "without fleet statistics, given plain ones"
    OTHER_RULE = _LEFT_OUT, "rule", "with no 1.5 MAR: shown on cards, ignored in play"
    OTHER_WEAPON = _LEFT_OUT, "ship", "with weapons that 1.5 lacks: shown, never fired"
    SURCHARGE = _LEFT_OUT, "surcharge", "for mercenaries and the like"
    REPEAT = _LEFT_OUT, "file", "repeating a fleet's ships (invasion lists)"
    NOT_A_SHIP = _LEFT_OUT, "item", "other than ships (Wings have their 1.5 values)"
    UNREADABLE = _LEFT_OUT, "ship", "that could not be read"

    def headline(self, count: int) -> str:
        return f"{counted(count, self.value[1])} {self.value[2]}"


class ImportReport:
    def __init__(self) -> None:
        self.remarks: dict[Topic, dict[str, dict[str, None]]] = defaultdict(dict)
        self.unread_files: list[str] = []  # Each one's place and fault.

    def add(self, topic: Topic, subject: str, detail: str) -> None:
        self.remarks[topic].setdefault(subject, {})[detail] = None

    def summary(self, catalogue: FleetCatalogue) -> list[str]:
        lines = [_totals(catalogue), CAVEAT]
        for section, topics in self._sections():
            lines.append(f"{section}:")
            lines += [f"  {each.headline(len(self.remarks[each]))}" for each in topics]
        return lines + self._warnings()

    def details(self, catalogue: FleetCatalogue) -> str:
        lines = [_totals(catalogue), CAVEAT, *self._warnings()]
        for section, topics in self._sections():
            for topic in topics:
                remarks = sorted(self.remarks[topic].items())
                lines += ["", f"{section}: {topic.headline(len(remarks))}"]
                lines += [f"  {subject}: {'; '.join(details)}" for subject, details in remarks]
        return "\n".join(map(printable, lines)) + "\n"

    def _warnings(self) -> list[str]:
        """A whole fleet may be missing, so even the summary names these."""
        heading = f"Warning: {counted(len(self.unread_files), 'file')} could not be read:"
        return [heading, *(f"  {e}" for e in self.unread_files)] if self.unread_files else []

    def _sections(self) -> Iterator[tuple[str, list[Topic]]]:
        for section in (_MAPPED, _ASSUMED, _LEFT_OUT):
            if topics := [t for t in Topic if t.value[0] == section and t in self.remarks]:
                yield section, topics


def _totals(catalogue: FleetCatalogue) -> str:
    cards = [each.card for each in catalogue.cards.values()]
    return (
        f"{counted(len(cards), 'ship')} of {counted(len(catalogue.factions), 'faction')}, with "
        f"{counted(sum(len(card.weapons) for card in cards), 'weapon')} and "
        f"{counted(sum(len(card.options) for card in cards), 'option')}."
    )
