"""One BattleScribe `.cat` file as a tree whose links can be followed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.words import fold
from fleetforge.rosters.battlescribe.xml import read_xml

ENTRY, GROUP = "selectionEntry", "selectionEntryGroup"


@dataclass(frozen=True, slots=True)
class IndexedXml:
    root: Element
    by_id: dict[str, Element]
    parents: dict[Element, Element]

    @property
    def revision(self) -> int:
        return max(0, number(self.root.get("revision")))

    def target(self, link: Element) -> Element | None:
        return self.by_id.get(link.get("targetId", ""))

    def holders(self, element: Element) -> list[Element]:
        """The entries and groups around an element, innermost first."""
        found = []
        while element in self.parents:
            element = self.parents[element]
            if element.tag in (ENTRY, GROUP):
                found.append(element)
        return found

    def information(self, holder: Element) -> Iterator[tuple[Element, Element]]:
        """An entry's profiles and rules, each after the element that holds its modifiers."""
        for link in holder.iterfind("infoLinks/infoLink"):
            if (target := self.target(link)) is not None:
                yield link, target
        for own in (*holder.iterfind("profiles/profile"), *holder.iterfind("rules/rule")):
            yield own, own

    def ship_profile(self, entry: Element) -> Element | None:
        return next((each for _, each in self.information(entry) if is_ship(each)), None)


def read_document(data: bytes, place: str) -> IndexedXml:
    root = read_xml(data, place, limits.NESTING)
    if root.tag != "catalogue":
        raise InputError(f"{place}: this XML is not a BattleScribe catalogue.")
    by_id = {each.attrib["id"]: each for each in root.iter() if "id" in each.attrib}
    return IndexedXml(root, by_id, {child: each for each in root.iter() for child in each})


def name_of(element: Element) -> str:
    return tidied(element.get("name", ""))


def tidied(text: str) -> str:
    return " ".join(text.replace("_", " ").split())


def number(text: str | None) -> int:
    """BattleScribe writes whole numbers as `3.0`. Anything else counts as 0."""
    found = re.fullmatch(r"\s*([+-]?\d{1,9})(\.\d*)?\s*", text or "")
    return int(found[1]) if found else 0


def cells(profile: Element) -> dict[str, str]:
    """A profile's values, by their characteristics' names in lower case."""
    return {
        fold(name_of(each)): (each.get("value") or each.text or "").strip()
        for each in profile.iterfind("characteristics/characteristic")
    }


def is_ship(profile: Element) -> bool:
    return "designation" in cells(profile)


def is_weapon(profile: Element) -> bool:
    return "arc" in cells(profile)


def cost_of(entry: Element) -> int:
    return sum(number(each.get("value")) for each in entry.iterfind("costs/cost"))


def constraint(holder: Element, kind: str) -> Element | None:
    """The `min` or `max` of selections in the parent, rather than of points or in the roster."""
    for each in holder.iterfind("constraints/constraint"):
        if [each.get(key) for key in ("type", "scope", "field")] == [kind, "parent", "selections"]:
            return each
    return None


def limit(holder: Element, kind: str) -> int | None:
    found = constraint(holder, kind)
    value = -1 if found is None else number(found.get("value"))
    return value if value >= 0 else None
