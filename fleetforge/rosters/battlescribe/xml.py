"""One of BattleScribe's XML files as a tree of elements."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import decode


def read_xml(data: bytes, place: str, deepest: int = limits.BATTLESCRIBE_NESTING) -> Element:
    """The root, with namespaces taken off every tag."""
    # The declaration is dropped because editors change a file's encoding without changing it.
    text = re.sub(r"^\s*<\?xml[^>]*>", "", decode(data, place), flags=re.IGNORECASE)
    # Without a DOCTYPE there are no entities to expand or to fetch.
    if "<!DOCTYPE" in text:
        raise InputError(f"{place}: BattleScribe files have no DOCTYPE; this one has.")
    try:
        root = fromstring(text)
    except (ParseError, ValueError) as error:
        raise InputError(f"{place}: not valid XML: {error}.") from None
    level = [root]
    for _ in range(deepest):
        for each in level:
            each.tag = each.tag.rpartition("}")[2]
        if not (level := [child for each in level for child in each]):
            return root
    raise InputError(f"{place}: nested more than {deepest} levels deep.")


def number_in(text: str | None) -> int | float | None:
    """BattleScribe writes whole numbers as `3.0`. None for anything that is no number."""
    try:
        number = float(text or "")
    except ValueError:
        return None
    if not abs(number) < limits.BATTLESCRIBE_NUMBER:
        return None
    return int(number) if number == int(number) else round(number, 6)
