"""Headings among the ships: `Large`, `Frigate Squadron [100pts]`, `The Hammers:`."""

import re
from itertools import takewhile

from fleetforge.systems.firestorm15.typed.non_ship_lines import A_SENTENCE, Remark, Role
from fleetforge.systems.firestorm15.typed.tokens import cards_in
from fleetforge.systems.firestorm15.typed.words import Kind

_LEAST_LEADING_COST = 50
_MOST_CHILDREN = 60


def as_heading(remark: Remark) -> Role | None:
    if remark.heads_fittings and _labels_fittings(remark):
        return Role.LABEL
    is_counted = (
        remark.has(r"^nx?[_Z]*[TyC]|^nx?s_") and remark.said.tokens[0].value < _LEAST_LEADING_COST
    )
    is_fitted = remark.has("O") and any(each.is_plural for each in remark.tokens(Kind.SQUADRON))
    if is_counted or is_fitted or remark.has("[WAh]|xn|sn.*sn"):
        return None
    if _heads_escorts(remark):
        return Role.LABEL
    return _named_heading(remark) if remark.has("[yCOGQF]") else _plain_heading(remark)


def heads_the_flagship(remark: Remark) -> bool:
    """`Flagship:` over a ship, as against `Admiral` under one."""
    below, line = remark.below, remark.line
    if not (remark.has("^As?[<:]*(?:np?>?)?$") and below and below.main_ships):
        return False
    is_marked = remark.is_before or line.is_framed or remark.has("s|:$")
    is_marked = is_marked or below.line.is_indented_under(line)
    is_apart = line.follows_gap and not (line.depth or line.bullet or below.line.follows_gap)
    return (is_marked or is_apart) and below.main_ships[0].is_large and not remark.said.fault


def _heads_escorts(remark: Remark) -> bool:
    """`Terran Escorts [30pts]` over the escorts themselves."""
    below = remark.below
    is_over = bool(below and below.ships and below.line.is_indented_under(remark.line))
    is_so_called = any(each.value.is_escort for each in remark.tokens(Kind.TYPE))
    return is_over and is_so_called and remark.heads_fittings and not remark.cards


def _labels_fittings(remark: Remark) -> bool:
    """`Wings:`, or BattleScribe's `Bomber Token` over `4x Bomber`."""
    assert remark.below
    wings = {each.value for each in remark.tokens(Kind.WING)}
    is_repeated = wings <= {each.token.value for each in remark.below.fittings}
    is_over = not wings or remark.below.line.is_indented_under(remark.line)
    return is_repeated and is_over and not remark.has("[^_Wwl:<>np]|nx?[Wwl]")


def _squadron_or_section(remark: Remark) -> Role:
    is_plural = any(each.is_plural for each in remark.tokens(Kind.SQUADRON))
    return Role.SECTION if is_plural or _heads_a_fleet(remark) else Role.SQUADRON


def _heads_a_fleet(remark: Remark) -> bool:
    """`Battle Group Alpha` over ships of several sizes is more than a squadron."""
    below = remark.body.said[remark.at + 1 : remark.at + _MOST_CHILDREN]
    children = takewhile(lambda each: each.line.is_under(remark.line), below)
    ships = [ship.listing for each in children for ship in each.main_ships if ship.listing]
    sizes = {each.card.model_size.bracket for each in ships}
    is_loose = not any(each.text.lower().startswith("sq") for each in remark.tokens(Kind.SQUADRON))
    return len(sizes) > (1 if is_loose else 2)


def _named_heading(remark: Remark) -> Role | None:
    below, line = remark.below, remark.line
    if below is None or not below.main_ships or (remark.is_before and _reads_as_title(remark)):
        return None
    is_marked = below.line.is_indented_under(line) or line.text.endswith(":")
    if (remark.cards and remark.is_conversation) or "per" in remark.words:
        return None
    if Kind.SQUADRON in remark.shape and (is_marked or not (remark.cards or remark.has_slip)):
        return _squadron_or_section(remark)
    is_set_off = line.is_framed or below.line.is_under(line)
    if remark.has_slip or remark.shape.count(Kind.WORD) >= A_SENTENCE or not remark.has("[yQFG]"):
        return None
    if is_set_off or (is_marked and not remark.costs):
        return Role.SECTION if remark.has("[FTZ]") else Role.GROUP
    return None


def _reads_as_title(remark: Remark) -> bool:
    if Kind.SQUADRON in remark.shape:
        return remark.has("[FG]")
    is_dear = bool(remark.costs) and max(remark.costs) * 2 >= remark.body.points
    has_one_squadron = remark.body.last - remark.body.first < 2
    assert remark.below
    is_over_all = remark.line.is_framed or not remark.below.line.is_indented_under(remark.line)
    return (
        remark.is_about_the_list
        or remark.has("F")
        or is_over_all
        or (is_dear and not has_one_squadron)
    )


def _plain_heading(remark: Remark) -> Role | None:
    """It is made only of the game's own words, so ships of that kind must follow."""
    types = remark.tokens(Kind.TYPE)
    if not remark.has("[TZs]"):
        return None if remark.has("[nwlk]") or not remark.shape else Role.LABEL
    if not _ships_follow(remark):
        is_empty = re.search(r"(?::|none|\b0 ?(?:pts|points)?\W*)$", remark.text, re.I)
        is_harmless = is_empty or remark.line.is_framed or not types
        return Role.SECTION if is_harmless and not any(remark.costs) else None
    if any(each.value.is_escort for each in types):
        return Role.LABEL
    if Kind.SQUADRON in remark.shape:
        return _squadron_or_section(remark)
    return Role.GROUP if types and not types[0].is_plural else Role.SECTION


def _ships_follow(remark: Remark) -> bool:
    types = remark.tokens(Kind.TYPE)
    kinds = {kind for each in types for kind in each.value.designations}
    for below in remark.body.said[remark.at + 1 : remark.at + 4]:
        is_under = below.line.is_under(remark.line)
        cards = [each.listing for each in below.ships if each.listing] or cards_in(below.tokens)
        if cards:
            is_of_kind = not kinds or any(each.card.designation in kinds for each in cards)
            return is_of_kind or is_under or any(each.is_escort for each in below.ships)
        if kinds and Kind.TYPE in below.shape and not is_under:
            return not remark.costs and (remark.line.is_framed or types[0].is_plural)
    return False
