"""One line's tokens as ships and their fittings. Every token must find a use.

line    = [nickname] [N "squadrons of"] item { separator item } ["on" ship]
item    = [count] (ship | option | wing | admiral) [count], with costs anywhere
ship    = [faction] [type] CARD ["class"] [type]
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from fleetforge.files.words import closest
from fleetforge.reading.lines import LONGEST_LINE
from fleetforge.reading.talk import small_talk_in
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.designations import MODEL_TYPES, Designation
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.typed.classes import are_mixable, how_many, merge_restated
from fleetforge.systems.firestorm15.typed.counts import Counting, Noun
from fleetforge.systems.firestorm15.typed.lines import Line
from fleetforge.systems.firestorm15.typed.nicknames import without_nickname
from fleetforge.systems.firestorm15.typed.quantities import with_quantities
from fleetforge.systems.firestorm15.typed.shares import share_out, without_shares
from fleetforge.systems.firestorm15.typed.statements import (
    Fitting,
    Ship,
    Statement,
    UnclearError,
    as_cards,
)
from fleetforge.systems.firestorm15.typed.tokens import Token, cards_in, shape, tokenise
from fleetforge.systems.firestorm15.typed.trailing_nickname import trailing_name
from fleetforge.systems.firestorm15.typed.vocabulary import A_SLIP, Vocabulary, key_of
from fleetforge.systems.firestorm15.typed.words import TYPES_THAT_ARE_CLASSES, Kind, TypeName

A_LIKENESS = 0.68
_MOST_TOKENS = 300
_UNNAMED_OPTIONS = re.compile(
    r"(?:\+|\bwith|\bw/) ?(?:all )?(?:upgrade|option|hardpoint)s?\b(?!:)", re.I
)
_IN_TOTAL = re.compile(r"[WO](?:[,&]?n?[WO])*[wr_<n]*t(?![:_]*c|[:_]*n)")  # `6 bombers in total`
_NAMED_FOR_AN_OPTION = re.compile(r"_*OT?s[^COWA]*")  # `Shield Squadron (120)`
_REFERENCE = re.compile(r"r_*(C)[kT]*|_(C)[kT]*(?=h|_+A)")  # `on the Apex`, `the Apex has`
_POSTSCRIPTS = ("ps", "nb", "note")
_WINGS = [f"{each.title()}s" for each in WingType]


class Parser:
    def __init__(self, words: Vocabulary, factions: Sequence[Collection[str]]) -> None:
        """`factions` are those to prefer where a name is shared, likeliest first."""
        self.words, self.factions = words, factions
        self.above: list[Listing] = []
        self._large: dict[str, Listing] = {}  # The Large classes of the lines so far.

    def parse(self, line: Line) -> Statement:
        said = Statement(line, tokenise(line.text[:LONGEST_LINE], self.words, self.above))
        try:
            if len(line.text) > LONGEST_LINE or len(said.tokens) > _MOST_TOKENS:
                raise UnclearError("it is too long to be read")
            self._read(said)
        except UnclearError as fault:
            said.fault = fault
        cards = [each.listing for each in said.ships if each.listing]
        self._large |= {e.id: e for e in cards if e.card.is_large and not said.fault}
        self.above = [*cards, *self.above[: 2 if said.main_ships else 8]] if cards else self.above
        return said

    def _read(self, said: Statement) -> None:
        _drop_small_talk(said)
        self._name_the_flagship(said)
        tokens = self._without_asides(said, without_nickname(said, self.words))
        tokens, shares = without_shares(tokens)
        if said.nickname is None and (name := trailing_name(tokens, self.words)):
            said.name_doubt = self._unknown_words(said.line, tokens)
            said.nickname = said.line.text[tokens[name][0].start : tokens[name][-1].end][:200]
            del tokens[name]
        if fault := self._unknown_words(said.line, tokens):
            raise fault
        if _NAMED_FOR_AN_OPTION.fullmatch(shape(tokens)):
            raise UnclearError("it could be an option, or a squadron's name")
        tokens = with_quantities(tokens)
        nouns = self._nouns(said, tokens)
        counting = Counting(said, tokens, nouns, self.words)
        counting.count()
        for at in (at for at, each in enumerate(tokens) if each.kind is Kind.TYPE):
            self._explain_type(tokens, at, nouns, counting.counted_types.get(at))
        _check_wings(said, shape(tokens), counting.total_wings)
        _merge_references(said, tokens, nouns)
        _find_host(said, tokens, nouns)
        merge_restated(said, tokens)
        _check_ships(said, tokens)
        share_out(said, shares)

    def _name_the_flagship(self, said: Statement) -> None:
        """`Admiral on the battleship` names a class, if the lines above have only one such."""
        if re.match("y[:_]*A_*r", said.shape) and key_of(said.tokens[0].text) in _POSTSCRIPTS:
            said.take(said.tokens[1:])
        if found := re.fullmatch("[:_]*A_*r_*(T)[_,]*", said.shape):
            token = said.tokens[found.start(1)]
            meant = [each for each in self._large.values() if _is_of_type(each.card, token.value)]
            if len(meant) == 1:
                token.kind, token.value = Kind.CARD, tuple(meant)
                said.take(said.tokens)

    def _without_asides(self, said: Statement, tokens: list[Token]) -> list[Token]:
        """Drops the Admiral's own name, and a card's other name: `Razorthorn (Apollo)`."""
        dropped: set[int] = set()
        for found in re.finditer(
            r"(?:^|(?<=<))A:?(y{1,3})(?=$|[>:<]|,?r)|A(y)(?![yCkT])", shape(tokens)
        ):
            span = found.span(found.lastindex or 0)
            if self._is_a_persons_name(tokens[slice(*span)]):
                dropped |= set(range(*span))
        for found in re.finditer(r"C[kT]*<(C)[kT]*>", shape(tokens)):
            if tokens[found.start()].value == tokens[found.start(1)].value:
                dropped.add(found.start(1))
        for found in re.finditer("(?<=C)C", shape(tokens)):
            if key_of(tokens[found.start()].text) in TYPES_THAT_ARE_CLASSES:
                dropped.add(found.start())
        said.labels += [tokens[each].text for each in dropped]
        return [each for position, each in enumerate(tokens) if position not in dropped]

    def _is_a_persons_name(self, names: list[Token]) -> bool:
        written = " ".join(each.text for each in names)
        is_near = any(self.words.near(each.text, A_SLIP) for each in names)
        is_an_option = closest(key_of(written), self.words.option_keys, cutoff=A_SLIP)
        return (written.istitle() or written.isupper()) and not (is_near or is_an_option)

    def _unknown_words(self, line: Line, tokens: list[Token]) -> UnclearError | None:
        found = re.search(r"[yG](?:[yG_]*[yG])?", shape(tokens))
        if found is None:
            return None
        span = tokens[found.start()].start, tokens[found.end() - 1].end
        written = line.text[slice(*span)]
        cards = cards_in(tokens)
        options = [o.name for each in cards or self.above for o in each.card.options]
        readings = [(name, name) for name in closest(written, options)]
        readings += [(name, name) for name in closest(written, _WINGS, cutoff=0.7)]
        readings += as_cards(self._alike(written))
        if cards and not readings and written.istitle():
            readings.append(("a nickname", f'named "{written}"'))
        reason = f'"{written[:60]}" is no ship, option or Wing of {self.words.catalogue.label}'
        return UnclearError(reason, span, readings)

    def _alike(self, written: str) -> list[Listing]:
        """Another faction's card is offered only for a near miss."""
        near = self.words.near(written, A_LIKENESS)
        own = [each for each in near if any(each.faction.id in ids for ids in self.factions)]
        slips = self.words.near(written, A_SLIP)
        return self._likeliest(slips or own or ([] if self.factions else near))

    def _likeliest(self, listings: Sequence[Listing]) -> list[Listing]:
        for factions in self.factions:
            if found := [each for each in listings if each.faction.id in factions]:
                return found
        return list(listings)

    def _nouns(self, said: Statement, tokens: list[Token]) -> dict[int, Noun]:
        nouns: dict[int, Noun] = {}
        pattern, last = shape(tokens), None
        for at, token in enumerate(tokens):
            if token.kind is Kind.CARD:
                listing = self._card(tokens, at)
                nouns[at] = last = Ship(listing, _class(listing, token), said.line, token=token)
                last.role = "ships" if Kind.ALONE in pattern else None
                said.ships.append(last)
            elif token.kind in (Kind.OPTION, Kind.WING, Kind.ADMIRAL):
                is_tied = bool(re.search(r"C[kTsnce]*(?:<[^>C]*|h[^>C]*)$", pattern[:at]))
                nouns[at] = fitting = Fitting(token, after=last, is_tied=is_tied)
                fitting.is_total = bool(_IN_TOTAL.match(pattern, at)) or bool(
                    re.search("t_?n$", pattern[:at])
                )
                said.fittings.append(fitting)
        return nouns

    def _card(self, tokens: list[Token], at: int) -> Listing:
        found: list[Listing] = list(tokens[at].value)
        for near in tokens[max(0, at - 2) : at + 3] if len(found) > 1 else ():
            if near.kind is Kind.FACTION:
                found = [each for each in found if each.faction.id == near.value] or found
            elif near.kind is Kind.TYPE:
                found = [each for each in found if _is_of_type(each.card, near.value)] or found
        found = self._likeliest(found)
        if len({each.faction.id for each in found}) == 1:
            written = key_of(tokens[at].text)
            found = [each for each in found if written.startswith(key_of(each.card.name))] or found
        if len(found) > 1:
            reason = f'"{tokens[at].text}" is the name of several cards'
            raise UnclearError(reason, tokens[at], as_cards(found))
        return found[0]

    def _explain_type(
        self, tokens: list[Token], at: int, nouns: dict[int, Noun], count: int | None
    ) -> None:
        """A word such as "cruisers" must describe a ship that the line names."""
        name, pattern = tokens[at].value, shape(tokens)
        ships = {p: each for p, each in nouns.items() if isinstance(each, Ship) and each.listing}
        left = re.search(r"C[k_<ZT]*$", pattern[:at])
        right = re.match(r"[_s:<nck]*C", pattern[at + 1 :])
        beside = ships[left.start()] if left else ships[at + right.end()] if right else None
        if left and beside and beside.token:
            beside.token.is_plural |= tokens[at].is_plural and beside.is_escort == name.is_escort
        if name.is_escort and beside and not (beside.is_large and left):
            beside.role = beside.role or "escorts"
        is_another = not right and re.search(r"[&h]_*n?_*$", pattern[:at])
        fitting = (
            [] if is_another else [s for s in ships.values() if _describes(name, s, s is beside)]
        )
        if not fitting or not _takes_count(fitting, count):
            raise self._classless(tokens[at], beside if left or right else None)

    def _classless(self, token: Token, beside: Ship | None) -> UnclearError:
        if beside and beside.listing and not _is_of_type(beside.listing.card, token.value):
            label = beside.listing.card.type_label
            reason = f'{beside.name} is a {label}, which does not agree with "{token.text}"'
            return UnclearError(reason, token, [(f"{beside.name}, the {label}", "")])
        cards = self.words.catalogue.cards.values()
        listings = self._likeliest([each for each in cards if _is_of_type(each.card, token.value)])
        return UnclearError(f'"{token.text}" does not say which class', token, as_cards(listings))


def _drop_small_talk(said: Statement) -> None:
    """`4 Darts. See you there!` lists four Darts, and the audit judges the rest."""
    for start, end in small_talk_in(said.line.text) if Kind.CARD in said.shape else ():
        if not re.search("[CWOAT]", shape(e for e in said.tokens if start <= e.start < end)):
            said.take([each for each in said.tokens if not start <= each.start < end])
            said.remarks.append(said.line.text[start:end])


def _is_of_type(card: Card, name: TypeName) -> bool:
    is_borne_out = name.sub_class in (None, card.sub_class) or card.designation != "cruiser"
    return card.designation in name.designations and is_borne_out


def _describes(name: TypeName, ship: Ship, is_beside: bool) -> bool:
    """Right beside a class's name a loose word will do, if it is of the right size."""
    assert ship.listing
    card = ship.listing.card
    if _is_of_type(card, name) or (name.is_escort and ship.is_escort):
        return True
    sizes = {MODEL_TYPES[Designation(each)].size or card.model_size for each in name.designations}
    return is_beside and card.model_size.bracket in {each.bracket for each in sizes}


def _takes_count(ships: list[Ship], count: int | None) -> bool:
    """`3 cruisers (Warden)`, or `3 cruisers: 2 Wardens and a Marshal`."""
    if count is not None and len(ships) == 1 and ships[0].count is None and 1 <= count <= 100:
        ships[0].count = count
    return count in (None, sum(each.models for each in ships))


def _check_wings(said: Statement, pattern: str, total: int | None) -> None:
    wings = [each for each in said.fittings if each.token.kind is Kind.WING]
    for wing, following in zip(wings, [*wings[1:], None], strict=False):
        if wing.count is None and following and following.token.value == wing.token.value:
            said.fittings.remove(wing)  # A label: `Bomber Token: 4x Bomber`.
            said.labels.append(wing.token.text)
        elif wing.count is None and (wing.token.is_plural or not re.search(r"_W(?![wl])", pattern)):
            raise UnclearError(f"it does not say how many {wing.token.value.title()}s", wing.token)
    aboard = sum((each.count or 1) * each.flights for each in said.fittings if each in wings)
    is_vague = said.ships and not wings and re.search(r"[wl]", pattern)
    if total not in (None, aboard) or is_vague:
        raise UnclearError("it does not say how many Wings of which type are aboard")


def _merge_references(said: Statement, tokens: list[Token], nouns: dict[int, Noun]) -> None:
    """In `Apex + 2 Stingers (Admiral on the Apex)` the second Apex is the first."""
    for found in _REFERENCE.finditer(shape(tokens)):
        at = found.start(found.lastindex or 0)
        again = nouns[at]
        assert isinstance(again, Ship)
        first = next(each for each in said.ships if each.listing == again.listing)
        if first is again or again.count:
            continue
        said.ships.remove(again)
        nouns[at] = first
        before = nouns.get(max(each for each in nouns if each < at)) if found[1] else None
        for fitting in said.fittings:
            if fitting is before or fitting.after is again:
                fitting.after = first


def _find_host(said: Statement, tokens: list[Token], nouns: dict[int, Noun]) -> None:
    """`Admiral on the Bastion` may point at a ship that has a line of its own."""
    pattern = shape(tokens)
    found = re.search(
        r"r[_F]*C(?=[kT>,_]*$|[kT>]*:nx?W)|^_*A_*[:<]_*C(?=[kT>]*$)|^_*C(?=[kT]*_+A$)", pattern
    )
    if not found and re.search(r"\b(?:has|carries)\b", said.line.text):
        found = re.match("_*C(?=[kT]*h)", pattern)  # `The Bastion has Extra Shield`
    ship = nouns[found.end() - 1] if found else None
    others = [each for each in said.ships if each is not ship]
    is_a_role = pattern.endswith(Kind.ADMIRAL) and not re.search(
        r" (?:is|has|carries|will be) ", said.line.text, re.I
    )
    if (
        isinstance(ship, Ship)
        and not is_a_role
        and ship.token is tokens[found.end() - 1 if found else 0]
        and (others or said.fittings)
        and all(s.is_escort for s in others)
    ):
        said.host = ship


def _check_ships(said: Statement, tokens: list[Token]) -> None:
    pattern, main = shape(tokens), said.main_ships
    for ship in said.ships:
        assert ship.token and ship.listing
        if ship.count is None and ship.token.is_plural and ship is not said.host:
            raise how_many(ship)
    is_several = any(each.kind is Kind.SQUADRON and each.is_plural for each in tokens)
    if (said.repeat > 1 and not main) or (is_several and main and said.repeat == 1):
        raise UnclearError("it does not say plainly how many squadrons of how many ships")
    if re.match("nxC[kT]*s$", shape(said.tokens)) and main and main[0].count == 2:
        raise UnclearError("it could be two ships, or two squadrons")
    if main and not said.fittings and _UNNAMED_OPTIONS.search(said.line.text):
        raise UnclearError("it does not say which options are taken")
    if len(main) > 1 and main[0].count and re.search(r"\bincl?(?:ud\w+)?\b", said.line.text, re.I):
        raise UnclearError("it does not say whether the first count includes the other ships")
    if len(main) > 1 and Kind.EACH in pattern and said.fittings:
        raise UnclearError("it does not say which of its ships take what; give each class a line")
    parts = [f"{each.models} {each.name}" for each in said.ships]
    readings = [] if said.fittings else [("a squadron of each class", "\n".join(parts))]
    if len(main) > 1 and main[0].token and main[1].token:
        between = said.line.text[main[0].token.end : main[1].token.start]
        is_mixed = main[0].listing != main[1].listing and are_mixable(main)
        if re.search(r"\t| {3}|\||;", between) and not is_mixed:
            raise UnclearError("it seems to hold squadrons side by side", None, readings)
    if len({each.listing.card.designation for each in main if each.listing}) > 2:
        reason = "it seems to hold several squadrons; give each a line"
        said.fleet_doubt = UnclearError(reason, None, readings)
        if not _parts_plainly(said):
            raise said.fleet_doubt


def _parts_plainly(said: Statement) -> bool:
    """Whether a fleet on one line falls into squadrons in only one way."""
    is_fitted = all(
        each.after and each.after.is_large and each.after is not said.ships[-1]
        for each in said.fittings
        if not each.is_tied
    )
    is_counted = all(each.count or each.is_large for each in said.ships)
    is_plain = (
        not (said.costs or said.nickname) and said.repeat == 1 and said.ships == said.main_ships
    )
    may_mix = any(are_mixable([*each]) for each in pairwise(said.ships))
    return is_fitted and is_counted and is_plain and not may_mix


def _class(listing: Listing, token: Token) -> str:
    """The card's name, or whichever of its aliases was written, perhaps in the plural."""
    card = listing.card
    if not card.aliases or key_of(token.text) == key_of(listing.id):
        return card.name
    names = {key_of(each): each for each in (*card.aliases, card.name)}
    return next((names[each] for each in closest(key_of(token.text), names, most=1)), card.name)
