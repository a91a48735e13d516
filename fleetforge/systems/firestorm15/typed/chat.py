"""Greetings, signatures and other talk, where they cannot be mistaken for part of a list."""

from fleetforge.systems.firestorm15.typed.header import points_in
from fleetforge.systems.firestorm15.typed.non_ship_lines import Remark, Role
from fleetforge.systems.firestorm15.typed.words import PRONOUNS, Kind

_LOOK_BACK = 20


def as_chat(remark: Remark) -> Role | None:
    if remark.heads_fittings and not remark.is_after:
        return None
    is_chat = _mentions_idly(remark) if remark.cards else _is_talk(remark)
    return Role.CHAT if is_chat else None


def _mentions_idly(remark: Remark) -> bool:
    if (
        remark.is_signature
        and remark.has("^[yC_,]+$")
        and remark.has("y")
        and not remark.is_conversation
    ):
        return not remark.speaks_of_change  # Sam Marshal
    if remark.has_count or remark.has_slip:
        return False
    is_talk = remark.is_conversation or remark.is_polite
    return is_talk and remark.only_mentions_cards and not remark.costs and not _is_child(remark)


def _is_talk(remark: Remark) -> bool:
    if remark.has(r"nx?_*[TWO]|[TWO]xn") or remark.alters_the_list:
        return False
    if remark.is_after and remark.has("^[^n]*(?:F[:<]?np?[>,&]*)+$"):
        return True  # A forum signature: `My fleets: Azure 2000pts, Crimson 1200pts`.
    is_free = remark.is_signature or remark.is_conversation
    costs = points_in(remark.text) if is_free else remark.costs
    if costs and not (remark.is_about_the_list and remark.is_conversation):
        return False
    if remark.has_slip and (remark.has("n") or not (remark.is_signature or remark.is_polite)):
        return False
    if remark.is_polite or remark.is_signature:
        return not (remark.has("nx|xn") or (remark.has("^ny$") and remark.text.endswith("s")))
    if remark.has_count:
        return False
    return _is_commentary(remark) if remark.is_conversation else _stands_apart(remark)


def _is_commentary(remark: Remark) -> bool:
    """Among the ships, many unknown words may as well describe a ship or its options."""
    if remark.is_before or remark.is_after or remark.line.follows_gap or remark.is_set_off:
        return not _is_child(remark)
    is_a_sentence = PRONOUNS.intersection(remark.words) or remark.text.endswith((".", "!", "?"))
    return bool(is_a_sentence) and not (remark.has("^[_&]*[nh]") or _is_child(remark))


def _is_child(remark: Remark) -> bool:
    earlier = remark.body.said[max(0, remark.at - _LOOK_BACK) : remark.at]
    parent = next((each for each in reversed(earlier) if each.main_ships), None)
    is_next = remark.above is not None and remark.above.is_listed and not remark.line.follows_gap
    return parent is not None and is_next and remark.line.is_under(parent.line)


def _stands_apart(remark: Remark) -> bool:
    """A short unknown line among ships may be a ship or an option, unless it is set off."""
    line, body = remark.line, remark.body
    if remark.has("[WOATk]"):
        return remark.has("^Ty$") and remark.is_set_off and not remark.has_slip  # Cruiser line
    if body.last < 0 or remark.is_set_off:
        return True
    is_next = remark.above is not None and remark.above.is_listed
    is_dashed_name = remark.below is None and line.bullet != body.said[body.last].line.bullet
    is_an_item = line.bullet and not (is_dashed_name and remark.has("^y$"))
    if remark.is_before or (is_next and (is_an_item or not line.follows_gap)):
        return False
    if remark.is_after:
        # A signature comes after a farewell, not before it.
        is_before_farewell = remark.at < body.signed_off_at < len(body.said) and remark.has("^y$")
        is_before_farewell |= remark.below is not None and Kind.TOTAL in remark.below.shape
        is_indented = line.is_indented_under(body.said[body.first].line)
        return not (is_next and (is_indented or (is_before_farewell and line.text[-1].isalpha())))
    is_over_ships = remark.below is not None and not remark.below.line.follows_gap
    return line.follows_gap and is_over_ships and body.has_headed_paragraphs
