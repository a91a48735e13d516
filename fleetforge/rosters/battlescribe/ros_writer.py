"""A roster as BattleScribe stores one. Viewers print what is stored, so modifiers are applied."""

import io
import re
import zipfile
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fleetforge.core.catalogue import Points
from fleetforge.core.system import Export
from fleetforge.files import limits
from fleetforge.files.text import slug
from fleetforge.rosters.battlescribe.vocabulary import NO_CATEGORY
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import tidy
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.report import RosterReport

_NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def ros_exports(catalogue: RosterCatalogue) -> tuple[Export, ...]:
    """None unless the catalogue came from BattleScribe's data, whose ids a roster needs."""
    if not catalogue.is_from_battlescribe:
        return ()
    return (
        Export("rosz", "BattleScribe roster", ".rosz", to_rosz),
        Export("ros", "BattleScribe roster, not zipped", ".ros", to_ros),
    )


def to_ros(report: RosterReport) -> str:
    root = _RosWriter(report).roster()
    indent(root)
    return _DECLARATION + _NOT_IN_XML.sub(" ", tostring(root, encoding="unicode")) + "\n"


def to_rosz(report: RosterReport) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        member = zipfile.ZipInfo(f"{slug(report.fleet.name)}.ros", (1980, 1, 1, 0, 0, 0))
        archive.writestr(member, to_ros(report), zipfile.ZIP_DEFLATED)
    return file.getvalue()


class _RosWriter:
    def __init__(self, report: RosterReport) -> None:
        self._report, self._tree, self._game = report, report.tree, report.catalogue.game
        self._serial = count(1)
        # One selection for each copy, as BattleScribe has them, unless that could not be read back.
        self._splits = sum(each.number for each in report.tree.nodes) <= limits.PICKS_IN_ROSTER

    def roster(self) -> Element:
        tree, common = self._tree, self._game.common
        root = Element(
            "roster",
            id=self._fresh_id(),
            name=self._report.fleet.name,
            battleScribeVersion="2.03",
            gameSystemId=common.source_id,
            gameSystemName=common.source_name,
            gameSystemRevision=common.revision or "0",
            xmlns=_NAMESPACE,
        )
        totals = {each.id: tree.top.total(each.id, forces=True) for each in self._game.costs}
        self._costs(root, "cost", totals)
        self._costs(root, "costLimit", tree.limits)
        for each in tree.top.forces:
            self._force(root, each)
        if tree.mode and tree.mode is not tree.catalogue.mode(None):
            for main in root.findall("forces/force")[:1]:  # The format has no game type.
                main.set("customName", tree.mode.name)
        if notes := self._report.fleet.notes:
            SubElement(root, "customNotes").text = notes
        return root

    def _force(self, above: Element, node: Node) -> None:
        faction, stated = node.offering.view.faction, self._tree.roster.faction
        name = faction.source_name if faction.id else node.pick.faction if node.pick else stated
        element = self._described(_item(above, "force"), node)
        element.set("catalogueId", faction.source_id if faction.id or not name else name)
        element.set("catalogueRevision", faction.revision or "0")
        element.set("catalogueName", name or faction.source_name)
        for each in node.children:
            self._selections(element, each, 1)
        self._category(element, NO_CATEGORY, "Uncategorised", is_primary=False)
        for link in node.offering.category_links:
            self._category(element, link.entry.id, link.name, is_primary=False)
        for each in node.forces:
            self._force(element, each)

    def _selections(self, above: Element, node: Node, copies_above: int) -> None:
        """`copies_above` is how many selections its holder was written as."""
        number, offering = node.number // copies_above, node.offering
        is_single = node.root is node or any(not e.offering.collective for e in node.children)
        is_split = self._splits and is_single and all(each.is_even for each in node.walk())
        for share in [1] * number if is_split else [number]:
            element = self._described(_item(above, "selection"), node)
            if offering.groups:
                element.set("entryGroupId", offering.groups[-1].id)
            element.set("number", str(share))
            element.set("type", offering.kind)
            for each in node.children:
                self._selections(element, each, node.number // share)
            if not node.is_unknown:
                costs = {each.id: node.costs.get(each.id, 0) * share for each in self._game.costs}
                self._costs(element, "cost", costs)
            for key in sorted(node.categories):
                name = offering.view.name_of(key)
                self._category(element, key, name, is_primary=key == node.primary)

    def _described(self, element: Element, node: Node) -> Element:
        """The element, with what forces and selections have alike."""
        pick, ids = node.pick, self._game.source_ids
        element.set("id", self._fresh_id())
        element.set("name", self._tree.name_of(node))
        element.set("entryId", (node.is_unknown and pick and pick.source_id) or node.offering.id)
        if pick and pick.name:
            element.set("customName", pick.name)
        if pick and pick.notes:
            SubElement(element, "customNotes").text = pick.notes
        for info in sorted(self._tree.infos(node), key=lambda each: each.kind != "rule"):
            shown = _item(element, info.kind, id=info.printed.id, name=info.name, hidden="false")
            if info.kind == "rule":
                SubElement(shown, "description").text = info.text
                continue
            shown.attrib |= {"typeId": ids.get(info.type, ""), "typeName": info.type}
            for name, value in info.values.items():
                type_id = ids.get(f"{info.type}/{name}", "")
                _item(shown, "characteristic", name=name, typeId=type_id).text = value
        return element

    def _category(self, holder: Element, key: str, name: str, *, is_primary: bool) -> None:
        primary = str(is_primary).lower()
        _item(holder, "category", id=self._fresh_id(), name=name, entryId=key, primary=primary)

    def _costs(self, holder: Element, tag: str, values: dict[str, Points]) -> None:
        for cost in self._game.costs:
            if cost.id in values:
                value = str(float(tidy(values[cost.id])))
                _item(holder, tag, name=cost.name, typeId=cost.source_id, value=value)

    def _fresh_id(self) -> str:
        """Made from the seal, so that one list always gives the same file."""
        return f"{self._report.seal[:14]}-{next(self._serial):04x}"


def _item(holder: Element, tag: str, **attributes: str) -> Element:
    """A new element in the holder's list of its kind, which is made when first needed."""
    plural = "categories" if tag == "category" else f"{tag}s"
    if (items := holder.find(plural)) is None:
        items = SubElement(holder, plural)
    return SubElement(items, tag, attributes)
