"""A class's name that adds no ship, since it points at one that the list already has."""

import re
from collections.abc import Sequence

from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.rules.squadrons import is_mixable
from fleetforge.systems.firestorm15.typed.counts import Noun
from fleetforge.systems.firestorm15.typed.statements import Ship, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token, cards_in, shape
from fleetforge.systems.firestorm15.typed.words import WORDS, Kind

# A whole line; what stands in brackets; what follows a comma or a dash; `in the same squadron`.
_CLAUSES = (r"^.+$", r"(?<=<)[^<>]+(?=>|$)", r"(?<=[,:])[^<>,:]+(?=$|[,:<])", "[r_]_*[yn]s(?!_)")
_JOINED = re.compile(
    r"\b(?:(?:one|1|same|single|mixed|combined) (?:\w+ )?(?:sq|unit|group)|together|join|"
    r"lead(?:s|ing) (?!the fleet)|(?:sq\w+|grouped) with|part of|in the .* sq)",
    re.I,
)
_BESIDE = re.compile(r"_*[rh]+_*C[kTs_y]*")  # `with the Wardens above`
_WITH_ANOTHER = re.compile("same|mixed|combined|together|join|above", re.I)
_DEFINITE = re.compile(r"\b(?:the|above)\b|s\)?$", re.I)
_INDEFINITE = re.compile(r"\b(?:an?|one|1) (?:\w+ )?\w+$", re.I)
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3}
_FURTHER = (*_ORDINALS, "another", "more", "further")
# `Flak on both Wardens`; `Flak (Warden)`
_FITTED_TO = re.compile(r"([AOWnxcwe_&,]*[AOW][nxcwe_>]*|[AOW][^C]*<e)(?:r[_eF]*n?$|<$)")
# `the Wardens have Flak`; `| Warden: Flak`
_FITTED_WITH = re.compile(r"[kT_e]*[h:][_enx]*[AOW]|[kT]*_+A")
_POINTS_AT_A_SHIP = re.compile(r"r[_eF:]*$")  # `attached to the`
_OF_ESCORTS = re.compile(
    r"escorts? \(|[\w' -]+ escorts? - ", re.I
)  # `Escorts (Bastion): 2 Pickets`
_NAMES_THE_FLAGSHIP = re.compile(r"[nc_]*A[_:<]+C[kT>_]*")  # `Flagship: Bastion`
_SAYS_OF_A_SHIP = re.compile(  # `The Bastion has`, `Bastion upgrades:`
    r"^[^,:(+]*(?: (?:is|has|have|carries|will be) |\w (?:wings|upgrades|hardpoints|escorts) ?:)",
    re.I,
)


def merge_references(said: Statement, tokens: list[Token], nouns: dict[int, Noun]) -> None:
    """In `Apex + 2 Stingers (Admiral on the Apex)` the second Apex is the first."""
    pattern, is_mixed = shape(tokens), len({e.listing.id for e in said.ships if e.listing}) > 1
    for at, again in [*nouns.items()]:
        if not isinstance(again, Ship):
            continue
        first = next(each for each in said.ships if each.listing == again.listing)
        is_whole = again.count == first.count and re.search("r[_e]+n$", pattern[:at])
        is_bracketed = pattern[at - 1 : at + 2] == "<C>"
        before = _FITTED_TO.search(pattern[:at]) if pattern[at - 1] != "<" or is_bracketed else None
        is_object = before or re.search("r_*$", pattern[:at])
        if first is again or not (is_object or _is_subject(tokens, at, is_mixed)):
            continue
        is_some = again.count or tokens[at - 1].text.lower() in ("a", "an")
        if is_some and not is_whole and (before or not again.count):
            raise UnclearError(f"it does not say plainly which {again.name} takes what", tokens[at])
        if is_some and not is_whole:
            continue
        said.ships.remove(again)
        said.labels.append(tokens[at].text)
        nouns[at] = first
        pointed = [nouns.get(each) for each in range(*before.span(1))] if before else []
        for fitting in said.fittings:
            if fitting.after is again or (fitting in pointed and fitting.after is not None):
                fitting.after, fitting.is_tied, fitting.is_pointed = first, True, True


def _is_subject(tokens: list[Token], at: int, is_mixed: bool) -> bool:
    """As in `the Warden with Flak` and `Warden: Flak`; but `Warden with Flak` is a ship."""
    pattern = shape(tokens)
    found = _FITTED_WITH.match(pattern, at + 1)
    if not found or tokens[at - 1].text.lower() in ("a", "an") or pattern[at - 1] in "nx&":
        return False
    link = " ".join(each.text for each in tokens[at + 1 : found.end()])
    is_a_label = is_mixed and pattern[at - 1] in "<:,e" and (tokens[at].is_plural or ":" in link)
    return bool(pattern[at - 1] == Kind.FILLER or is_a_label or re.search(r"\bha(?:s|ve)\b", link))


def find_host(
    said: Statement, tokens: list[Token], nouns: dict[int, Noun], mixed: Sequence[Listing]
) -> None:
    """`Admiral on the Bastion` may point at a ship that has a line of its own."""
    ships = said.main_ships or said.ships
    if len(ships) != 1 or not (said.fittings or len(said.ships) > 1):
        return
    ship, pattern = ships[0], shape(tokens)
    at = next((at for at, each in nouns.items() if each is ship), None)
    if at is None or ship.count or not ship.listing or said.ordinal == 0:
        return
    before, after = pattern[:at], pattern[at + 1 :]
    is_paid_for = any(1 <= each / max(1, ship.listing.card.cost) < 2 for each in said.costs)
    is_one_of_several = ship.listing in mixed
    is_a_label = after.startswith(Kind.BREAK) and said.line.depth
    is_subject = re.fullmatch("[_e<]*", before) and (
        _SAYS_OF_A_SHIP.search(said.line.text)
        or tokens[at].is_plural
        or (is_one_of_several and (is_a_label or ship.listing.card.squadron.min > 1))
    )
    is_object = (
        _POINTS_AT_A_SHIP.search(before)
        or (ship is not said.ships[0] and re.search("(?:[<r]h?_*|h_|<[^>]*|:)$", before))
        or (not said.fittings and _OF_ESCORTS.match(said.line.text))
        or (is_one_of_several and _FITTED_TO.search(before))
        or (before == "O<" and after.startswith(Kind.CLOSE))  # `Flak (Warden)`
    )
    is_flagship = _NAMES_THE_FLAGSHIP.fullmatch(f"{before}C{after}")
    if (is_subject or is_object or is_flagship) and not is_paid_for:
        if at and tokens[at - 1].text.lower() in ("a", "an") and ship.listing.card.squadron.min > 1:
            raise UnclearError(f"it does not say which {ship.name}", tokens[at])
        said.host = ship


def take_joining(said: Statement, above: Sequence[Listing]) -> None:
    """Takes off a clause such as `(in the Warden squadron)`, and notes the classes it names."""
    for found in (each for pattern in _CLAUSES for each in re.finditer(pattern, said.shape)):
        clause = said.tokens[slice(*found.span())]
        rest = [*said.tokens[: found.start()], *said.tokens[found.end() :]]
        text, cards = said.written(clause), cards_in(clause)
        if re.fullmatch("C[^C]*|C.*<.*|_s:.*", found[0]) and not rest:
            continue  # The classes are the line's own.
        is_beside = _BESIDE.fullmatch(found[0]) and cards_in(rest) and cards[0] in above[:2]
        if not all(is_mixable(each.card) for each in cards):
            continue
        if is_beside and not _DEFINITE.search(text):
            if _INDEFINITE.search(text):
                continue
            said.guess(UnclearError(f"it may add a {cards[0].card.name}, or join the one above"))
        if not ((_JOINED.search(text) or is_beside) and _only_joins(clause, said.line.text)):
            continue
        is_a_heading = not (rest or cards or said.line.text.startswith("(")) and (
            said.line.follows_gap or not above or re.match("mixed|.*:$", said.line.text, re.I)
        )
        is_a_label = not cards and not cards_in(said.tokens[: found.start()]) and rest
        if not (is_a_heading or is_a_label):
            # Beside a ship, `one squadron` says no more than its line does.
            is_of_itself = cards_in(rest) and not cards and not _WITH_ANOTHER.search(text)
            said.joins = None if is_of_itself else cards
            said.labels.append(text)
            said.take(rest)
            return


def _only_joins(clause: list[Token], line: str) -> bool:
    if "?" in line or any(each.text.lower() == "each" for each in clause):
        return False
    words = (fold(each.text) for each in clause if each.kind is Kind.WORD)
    is_counted = re.search("n(?![T_]*s|_*y|_*$)|^[^s]*n_*$", shape(clause))
    is_plain = re.fullmatch("[CTkF_&shre,<>:nym]+", shape(clause)) and not is_counted
    return bool(is_plain) and WORDS["joining"].issuperset(words)


def take_ordinal(said: Statement) -> None:
    """Takes one word off `Another Bastion`, `4 more Darts` and `on the first Bastion`."""
    found = re.match(r"(?:[_&]*n?x?|[^Cy]*r_)(y)(?=[_nxsT]*C)", said.shape)
    if found and (word := fold(said.tokens[found.start(1)].text)) in _FURTHER:
        said.ordinal = _ORDINALS.get(word, 0)
        said.labels.append(said.tokens[found.start(1)].text)
        said.take([each for at, each in enumerate(said.tokens) if at != found.start(1)])
