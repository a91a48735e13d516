"""Where a fleet list offers a ship: that gives its squadron limits and its other names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from fleetforge.systems.firestorm15.catalogue.battlescribe import document as xml
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import IndexedXml, name_of
from fleetforge.systems.firestorm15.catalogue.battlescribe.vocabulary import (
    class_name,
    without_brackets,
)
from fleetforge.systems.firestorm15.catalogue.cards import SquadronLimits

_ESCORT_MAX = 3
_ATTACHED = re.compile(r"Accompaniment|Replacement", re.IGNORECASE)
_ESCORT_LIST = re.compile(r"\bEscorts?$", re.IGNORECASE)
_RESPELT = {"Pirahna": "Piranha", "Pheonix": "Phoenix"}


@dataclass(frozen=True, slots=True)
class Offer:
    """One link to a ship, with the entries and groups around it, innermost first."""

    link: Element
    holders: list[Element]

    @property
    def heading(self) -> str:
        """What the fleet list calls this kind of squadron, such as `Assault Cruiser`."""
        heading = without_brackets(name_of(self.holders[-1]))
        return re.sub(r"\s*Squadrons?$", "", heading, flags=re.IGNORECASE)

    @property
    def is_squadron(self) -> bool:
        """Rather than an attachment to another ship's squadron."""
        is_attached = any(_ATTACHED.search(name_of(each)) for each in self.holders)
        is_listed = self.holders[-1].tag == xml.ENTRY and not _ESCORT_LIST.search(self.heading)
        return is_listed and not is_attached

    @property
    def printed_max(self) -> int:
        return xml.limit(self.holders[0], "max") or 1

    @property
    def most(self) -> int:
        """The largest squadron that any size of game allows."""
        return max(self.printed_max, *_maxima_set_on(self.holders[0]), 1)

    @property
    def wrappers(self) -> list[Element]:
        return [each for each in self.holders[:-1] if each.tag == xml.ENTRY]


def offers_in(document: IndexedXml) -> dict[Element, list[Offer]]:
    """By the entry that is offered."""
    offers = defaultdict(list)
    for link in document.root.iter("entryLink"):
        target, holders = document.target(link), document.holders(link)
        if target is not None and holders:
            offers[target].append(Offer(link, holders))
    return offers


def squadron_limits(offers: Sequence[Offer]) -> tuple[SquadronLimits, str | None]:
    """The limits and, if they had to be chosen, how."""
    own = [each for each in offers if each.is_squadron]
    if not own:
        limits = SquadronLimits(min=1, max=_ESCORT_MAX)
        return limits, f"only ever accompanies other ships; {limits.label}"
    least = min(xml.limit(each.holders[0], "min") or 1 for each in own)
    limits = SquadronLimits(min=least, max=max(least, *(each.most for each in own)))
    if any(each.printed_max != limits.max for each in own):
        return limits, f"its maximum varies with the game; {limits.label}"
    return limits, None


def _maxima_set_on(wrapper: Element) -> Iterator[int]:
    maximum = xml.constraint(wrapper, "max")
    for modifier in wrapper.iterfind("modifiers/modifier[@type='set']"):
        if maximum is not None and modifier.get("field") == maximum.get("id"):
            yield xml.number(modifier.get("value"))


def class_names(offers: Sequence[Offer]) -> Iterator[str]:
    """Whatever the wrappers call the ship. Their `Uses X Profile` is often wrong; links are not."""
    for offer in sorted(offers, key=lambda each: not each.is_squadron):
        for wrapper in reversed(offer.wrappers):
            if name := class_name(name_of(wrapper)):
                yield _RESPELT.get(name, name)
                yield name
