"""The words of BattleScribe's format that we know, and ours for them."""

import re
from collections.abc import Iterator
from typing import Any, Final
from xml.etree.ElementTree import Element

TRUE: Final = ("true", "1", "True")
NO_CATEGORY: Final = "(No Category)"
AN_ID: Final = re.compile(r"[0-9a-f]+(?:-[0-9a-f]+)+")  # `6f14-1787-4058-84b7`.
ENTRY_LISTS: Final = ("selectionEntries", "selectionEntryGroups", "entryLinks")
INFO_LISTS: Final = ("profiles", "rules", "infoGroups", "infoLinks")

ENTRY_KINDS: Final = {
    "selectionEntryGroup": "group",
    "forceEntry": "force",
    "categoryEntry": "category",
    "categoryLink": "category",
    "selectionEntry": "upgrade",
    "unit": "unit",
    "model": "model",
    "upgrade": "upgrade",
}
OTHER_KINDS: Final = ("mount", "crew", "unit-group", "model-or-unit")  # New Recruit counts these.
INFO_KINDS: Final[dict[str, Any]] = {"rule": "rule", "infoGroup": "group"}
SCOPES: Final = {
    **{each: each for each in ("self", "parent", "force", "roster", "ancestor")},
    **{each: each for each in ("primary-category", "primary-catalogue")},
    "category": "primary-category",
    "root-entry": "root",
}
JOINS: Final[dict[str, Any]] = {"and": "and", "or": "or"}
COMPARISONS: Final[dict[str, Any]] = {
    "lessThan": "<",
    "greaterThan": ">",
    "equalTo": "=",
    "notEqualTo": "!=",
    "atLeast": ">=",
    "atMost": "<=",
    "instanceOf": "is",
    "notInstanceOf": "is not",
}
OPERATIONS: Final = {
    **{each: each for each in ("set", "increment", "decrement", "append", "add", "remove")},
    "set-primary": "primary",
    "unset-primary": "plain",
}
FIELDS: Final = {"hidden": "hidden", "name": "name", "category": "category", "description": "text"}
PRINTED_FIELDS: Final = ("page",)  # We show no page numbers.
# Data converted from format 1 has modifiers of these, even where it has no such constraint.
CONVERTED_LIMITS: Final = tuple(
    bound + what
    for bound in ("min", "max")
    for what in ("Selections", "Points", "Percentage", "InForce", "InRoster")
)
_ARITHMETIC = ("set", "increment", "decrement")
OPERATIONS_ON: Final = {
    "hidden": ("set",),
    "category": ("add", "remove", "primary", "plain"),
    **dict.fromkeys(("cost", "constraint"), _ARITHMETIC),
    **dict.fromkeys(("name", "text", "value"), (*_ARITHMETIC, "append")),
}

# These bear on no price and no verdict.
_HARMLESS = (
    "id name book page publicationId hidden comment sortIndex exportable flatten collapsible "
    "childName automatic subType defaultAmount noindex"
)
_ALTERED = "modifiers modifierGroups"
_INFORMED = f"{_ALTERED} {' '.join(INFO_LISTS)}"
_ENTRY = (
    f"{_INFORMED} {' '.join(ENTRY_LISTS)} constraints costs categoryLinks categoryEntryId type "
    "collective import targetId defaultSelectionEntryId alias"
)
_FILE = (
    f"{' '.join(INFO_LISTS)} revision battleScribeVersion authorName authorContact authorUrl type "
    "library gameSystemId gameSystemRevision readme publications costTypes profileTypes "
    "categoryEntries forceEntries selectionEntries entryLinks catalogueLinks sharedRules "
    "sharedSelectionEntries sharedSelectionEntryGroups sharedProfiles sharedInfoGroups"
)
_QUERY = "field scope value percentValue shared includeChildSelections includeChildForces"
_CONDITIONAL = "type conditions conditionGroups"
_PARTS = {
    **dict.fromkeys(("gameSystem", "catalogue"), _FILE),
    **dict.fromkeys(("selectionEntry", "selectionEntryGroup", "entryLink"), _ENTRY),
    "forceEntry": f"{_INFORMED} constraints categoryEntries categoryLinks forceEntries",
    "categoryEntry": f"{_INFORMED} constraints description alias",
    "categoryLink": f"{_INFORMED} constraints targetId primary",
    "profile": f"{_INFORMED} characteristics typeId typeName profileTypeId profileTypeName alias",
    "rule": f"{_INFORMED} description alias",
    "infoGroup": _INFORMED,
    "infoLink": f"{_INFORMED} targetId type",
    "constraint": f"{_QUERY} type",
    "condition": f"{_QUERY} type childId",
    "repeat": f"{_QUERY} childId repeats roundUp",
    "conditionGroup": _CONDITIONAL,
    "modifier": f"{_CONDITIONAL} repeats field value join",
    "modifierGroup": f"{_CONDITIONAL} repeats {_ALTERED}",
}
_KNOWN = {tag: frozenset(f"{_HARMLESS} {parts}".split()) for tag, parts in _PARTS.items()}


def strangers_in(element: Element) -> Iterator[str]:
    """Names each attribute and child of an element that we do not know."""
    known = _KNOWN.get(element.tag)
    if known is None:
        yield f'an element "{element.tag}"'
        return
    if not known.issuperset(element.attrib):
        for name, value in element.attrib.items():
            if name not in known and "}" not in name and value not in ("", "false"):
                yield f'a {element.tag} with "{name}"'
    for child in element:
        if child.tag not in known and (len(child) or child.attrib or (child.text or "").strip()):
            yield f'an element "{child.tag}"'
