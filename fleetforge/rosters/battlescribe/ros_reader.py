"""BattleScribe's rosters, `.ros` and `.rosz`. Only their ids, numbers and limits are trusted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from fleetforge.core.findings import Finding, ListPath
from fleetforge.core.stored_list import MAX_MFV
from fleetforge.core.system import Judging, Loaded
from fleetforge.errors import InputError, placed
from fleetforge.files import archives, limits
from fleetforge.files.documents import validated
from fleetforge.files.text import within_limit
from fleetforge.rosters.battlescribe.xml import number_in, read_xml
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import POINTS, CostType, tidy
from fleetforge.rosters.findings import name_of, warning
from fleetforge.rosters.loading import under_terms
from fleetforge.rosters.offerings import Offering, with_source_id
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.roster import Roster
from fleetforge.rosters.tree import Tree

_LONGEST_NAME = 200
_MOST_DIFFERENCES = 20


@dataclass(frozen=True, slots=True)
class RosFile:
    root: Element
    place: str

    @property
    def game_id(self) -> str:
        return self.root.get("gameSystemId", "")

    @property
    def game_name(self) -> str:
        return _text(self.root, "gameSystemName")


def open_ros(data: bytes, place: str) -> RosFile:
    """A roster's XML, from a plain file or from a zip that holds it alone."""
    if archives.is_zip(data):
        data = next(archives.members(data, place)).read()
    root = read_xml(within_limit(data, place, limits.DOCUMENT_BYTES), place)
    if root.tag != "roster":
        raise InputError(f"{place}: this XML is not a BattleScribe roster.")
    return RosFile(root, place)


def read_ros(file: RosFile, catalogue: RosterCatalogue, context: Judging) -> Loaded:
    """The verdict, with a warning wherever a stored cost is not the catalogue's."""
    reader = RosReader(file, catalogue)
    roster = under_terms(reader.roster(), context)
    try:
        report = context.check(roster, catalogue)
    except InputError as error:
        raise placed(error, file.place) from None
    assert isinstance(report, RosterReport)
    differences = list(reader.differences(report.tree))[:_MOST_DIFFERENCES]
    return Loaded(report.with_findings((*report.findings, *differences)), "roster")


class RosReader:
    def __init__(self, file: RosFile, catalogue: RosterCatalogue) -> None:
        self._file, self._catalogue = file, catalogue
        self._elements: dict[ListPath, Element] = {}

    def roster(self) -> Roster:
        root, catalogue = self._file.root, self._catalogue
        forces = root.findall("forces/force")
        data = self._force(forces[0], None, ()) if forces else {"picks": []}
        for each in forces[1:]:
            data["picks"].append(self._force(each, None, (len(data["picks"]),)))
        stated = {cost.id: value for cost, value in self._costs(root, "costLimits") if value >= 0}
        if (mfv := stated.pop(POINTS, 0)) > MAX_MFV:
            raise InputError(f"{self._file.place}: its points limit is over {MAX_MFV:,}.")
        data |= {
            "system": catalogue.info.system,
            "game": next((e.id for e in catalogue.game.modes if e.name == data.get("name")), None),
            "name": _text(root, "name"),
            "notes": root.findtext("customNotes") or data.get("notes"),
            "mfv": int(mfv) or None,
            "limits": {key: value for key, value in stated.items() if value},
            "points": next((v for c, v in self._costs(root, "costs") if c.id == POINTS), None),
        }
        return validated(Roster, data, self._file.place)

    def differences(self, tree: Tree) -> Iterator[Finding]:
        for path, element in self._elements.items():
            if (node := tree.at(path)) is None or node.is_unknown:
                continue
            for cost, stated in self._costs(element, "costs"):
                if stated != (right := tidy(node.costs.get(cost.id, 0) * node.number)):
                    name, unit = name_of(tree, node), "points" if cost.id == POINTS else cost.name
                    message = (
                        f"The roster has {name} at {stated} {unit}; the cards make it {right}."
                    )
                    yield warning(
                        "points.declared", node, message, card=name, stated=stated, points=right
                    )

    def _force(self, element: Element, above: Offering | None, path: ListPath) -> dict[str, Any]:
        catalogue, name = self._catalogue, _text(element, "catalogueName")
        source = element.get("catalogueId", "")
        faction = catalogue.faction_id(source) or catalogue.faction_id(name)
        if faction is None and source != catalogue.game.common.source_id:
            faction = name or _text(element, "catalogueId") or None
        view = catalogue.view(faction)
        kinds = (*(above.child_forces if above else ()), *view.main_forces)
        kind = with_source_id(kinds, element.get("entryId", ""))
        force = view.force(kind.entry) if kind else None
        # Rosters of format 2.00 keep their selections under their categories.
        held = element.findall("categories/category/selections/selection")
        picks = self._picks(element.findall("selections/selection") + held, force, 1, path)
        for each in element.iterfind("forces/force"):
            picks.append(self._force(each, force, self._deeper(path, len(picks))))
        return {
            "faction": faction,
            "force": kind.key if kind else _text(element, "name") or "?",
            "picks": picks,
            **_remarks(element),
        }

    def _picks(
        self, elements: list[Element], holder: Offering | None, holders: int, path: ListPath
    ) -> list[dict[str, Any]]:
        picks: list[dict[str, Any]] = []
        for element in elements:
            if not (number := self._number(element)):
                continue
            here = self._deeper(path, len(picks))
            self._elements[here] = element
            source_id, group_id = element.get("entryId", ""), element.get("entryGroupId", "")
            offering = with_source_id(holder.offers, source_id, group_id) if holder else None
            lost = {"card": _text(element, "name") or "?", "source_id": source_id or "?"}
            amount = {"total": number} if number % holders else {"count": number // holders}
            held = self._picks(element.findall("selections/selection"), offering, number, here)
            own = {"card": offering.key} if offering else lost
            picks.append(own | amount | {"picks": held} | _remarks(element))
        return picks

    def _number(self, element: Element) -> int:
        number = number_in(element.get("number", "1"))
        if not isinstance(number, int) or not 0 <= number <= limits.MODELS_IN_FLEET:
            raise InputError(
                f'{self._file.place}: the number of "{_text(element, "name")}" must be a whole '
                f"number up to {limits.MODELS_IN_FLEET:,}."
            )
        return number

    def _deeper(self, path: ListPath, position: int) -> ListPath:
        if len(path) >= limits.PICK_NESTING:
            most = limits.PICK_NESTING
            raise InputError(f"{self._file.place}: its selections are nested over {most} deep.")
        return (*path, position)

    def _costs(self, holder: Element, tag: str) -> Iterator[tuple[CostType, int | float]]:
        for element in holder.iterfind(f"{tag}/*"):
            key = element.get("typeId") or element.get("costTypeId")
            cost = next((e for e in self._catalogue.game.costs if e.source_id == key), None)
            if cost and (value := number_in(element.get("value"))) is not None:
                yield cost, value


def _remarks(element: Element) -> dict[str, Any]:
    name, notes = _text(element, "customName"), element.findtext("customNotes")
    return {"name": name or None, "notes": notes or None}


def _text(element: Element, key: str) -> str:
    return " ".join(element.get(key, "").split())[:_LONGEST_NAME]
