"""Lines that read as ships, but may only speak of others. A right total decides these."""

import re

from fleetforge.reading.english import A_TOTAL
from fleetforge.systems.firestorm15.typed.non_ship_lines import Remark
from fleetforge.systems.firestorm15.typed.squadrons import TypedSquadron
from fleetforge.systems.firestorm15.typed.statements import Statement, UnclearError
from fleetforge.systems.firestorm15.typed.words import Kind

_DEFINITE = re.compile(r"\b(?:the|my) (?:\w+ of \w+ )?$", re.I)
_A_SQUADRON = re.compile(
    r"^(?!the \w+ (?:are|form|is)\b).*\b(?:a|one|another|second) squad\w* of \w+ [A-Z]", re.I
)
_SPOKEN = re.compile(
    r"^(?:i\b|will be|please|pls|obviously|of course|as usual|for me|(?:that|it)'s|just|this time)",
    re.I,
)
_REMARKED = re.compile(r"\b(?:are|is|gets|also|flies|no|without|alone)\b|=", re.I)
_SAID_OF = re.compile(r" (?:ha(?:s|ve)|gets?)\b", re.I)
# Of ships that are another player's, or merely owned.
_OF_SOMEONE = re.compile(r"\b(?:he|she|him|her|his|i have|i've got)\b", re.I)


def check_pointer(remark: Remark) -> None:
    """Among other ships, `Flagship: Bastion` may as well be a Bastion of its own."""
    said = remark.said
    if remark.has("W") and _is_spoken(remark):
        said.guess(UnclearError("it may add Wings, or correct those above"))
    below, host = remark.below, remark.said.host
    is_among = below and below.main_ships and not below.line.follows_gap
    if host and is_among and remark.has("^A[:<]") and "flag" in remark.words[0]:
        readings = [
            (f"another {host.name}", f"1 {host.name}, admiral"),
            (f"the {host.name} on another line", f"Admiral on the {host.name}"),
        ]
        said.guess(UnclearError(f"it may or may not add a {host.name}", None, readings))


def check_addition(remark: Remark, drafts: list[TypedSquadron]) -> None:
    if not remark.said.is_exact:
        _check_mention(remark)
        _check_further(remark)
        _check_place(remark, drafts)


def _is_spoken(remark: Remark) -> bool:
    return any(_SPOKEN.search(each.text) for each in remark.tokens(Kind.FILLER))


def _check_mention(remark: Remark) -> None:
    """`The Bastion is leading` or `5 Darts please` may only speak of ships on another line."""
    said, text = remark.said, remark.text
    is_priced = said.costs and not A_TOTAL.search(text)
    if is_priced or said.host or (said.line.is_prose and _A_SQUADRON.search(text)):
        return
    is_spoken = _is_spoken(remark) or (said.is_spoken and said.ordinal is None)
    others = remark.body.said if is_spoken else remark.body.said[: remark.at]
    for ship in said.ships:
        assert ship.token
        is_definite = (not ship.count or Kind.SQUADRON in said.shape) and _DEFINITE.search(
            text[: ship.token.start]
        )
        is_said_of = ship.count and _SAID_OF.match(text, ship.token.end)
        is_afterthought = remark.is_postscript and _REMARKED.search(text)
        is_a_remark = is_spoken or is_definite or is_said_of or is_afterthought
        listed = (s.listing for each in others if each is not said for s in each.ships)
        is_anothers = remark.is_postscript and _OF_SOMEONE.search(text)
        if (is_a_remark and ship.listing in listed) or is_anothers:
            reason = f"it may add to the {ship.name} of another line, or only speak of it"
            said.guess(UnclearError(reason, None, _as_a_squadron(said, "more ships")))


def _check_further(remark: Remark) -> None:
    """`2 more Darts` may only enlarge the squadron above, if that has room."""
    said = remark.said
    ship = next(iter(said.main_ships), None)
    if said.ordinal in (None, 1) or not (ship and ship.listing) or remark.has("[su]"):
        return
    lines, limits = remark.body.said[: remark.at], ship.listing.card.squadron
    earlier = [s.models for each in lines for s in each.ships if s.listing == ship.listing]
    has_room = earlier and earlier[-1] + ship.models <= limits.max
    is_its_own = ship.count and (said.fittings or "another" in remark.text.lower())
    is_in_order = ship.count or said.ordinal in (0, 1 + sum(earlier))
    if ship.models < limits.min or (has_room and not is_its_own) or not is_in_order:
        reason = f"it may be a new squadron, or part of another with a {ship.name}"
        said.guess(UnclearError(reason, None, _as_a_squadron(said, "a squadron of its own")))


def _as_a_squadron(said: Statement, label: str) -> list[tuple[str, str]]:
    """A reading that says so plainly, if the line has only one class and nothing else."""
    ship, *others = said.ships
    return [] if others or said.fittings else [(label, f"Squadron: {ship.models} {ship.name}")]


def _check_place(remark: Remark, drafts: list[TypedSquadron]) -> None:
    """A ship above the faction's line may be a title; one that is set apart below, a remark."""
    said, above, below = remark.said, remark.above, remark.below
    if not said.main_ships:
        return
    is_over_terms = below and not below.ships and re.match("F", below.shape)
    if remark.at == remark.body.first and is_over_terms and remark.has("^_?C$"):
        said.guess(UnclearError("it stands where a title would, so it may be a name"))
    is_headed = above and not above.is_listed and re.fullmatch("[^FZ]*y[^FZ]*", above.shape)
    is_named = (said.nickname and remark.has("^[^Cn]*y")) or remark.has("^Cx$")
    start = Remark(remark.body, remark.at - 1) if is_headed else remark
    is_apart = start.is_apart and remark.at == remark.body.last and (is_headed or is_named)
    if is_apart and not any(each.name for each in drafts if each.ships):
        reason = "it is set apart below the list, so it may be a remark or a signature"
        said.guess(UnclearError(reason, None, _as_a_squadron(said, "a squadron of the list")))
