"""One line's tokens as ships and their fittings. Every token must find a use.

line    = [nickname] [N "squadrons of"] item { separator item } ["on" ship]
item    = [count] (ship | option | wing | admiral) [count], with costs anywhere
ship    = [faction] [type] CARD ["class"] [type]
"""

import re
from collections.abc import Collection, Sequence

from fleetforge.files.words import closest
from fleetforge.reading.lines import LONGEST_LINE
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.designations import MODEL_TYPES, Designation
from fleetforge.systems.firestorm15.typed.classes import are_mixable, how_many, merge_restated
from fleetforge.systems.firestorm15.typed.counts import Counting, Noun
from fleetforge.systems.firestorm15.typed.lines import Line
from fleetforge.systems.firestorm15.typed.nicknames import without_names
from fleetforge.systems.firestorm15.typed.quantities import with_quantities
from fleetforge.systems.firestorm15.typed.references import (
    find_host,
    merge_references,
    take_joining,
    take_ordinal,
)
from fleetforge.systems.firestorm15.typed.shares import share_out, spread, without_shares
from fleetforge.systems.firestorm15.typed.statements import (
    Fitting,
    Ship,
    Statement,
    UnclearError,
    as_cards,
)
from fleetforge.systems.firestorm15.typed.tokens import (
    MOST_TOKENS,
    Token,
    cards_in,
    shape,
    tokenise,
)
from fleetforge.systems.firestorm15.typed.unknown_words import (
    drop_lead_in,
    respell,
    without_unknown_words,
)
from fleetforge.systems.firestorm15.typed.vocabulary import Vocabulary, key_of
from fleetforge.systems.firestorm15.typed.wordings import check_wording, put_plainly
from fleetforge.systems.firestorm15.typed.words import Kind, TypeName

_FOR_EACH = re.compile("O[<xnr]*e")  # `Flak (1 each)`
_IN_TOTAL = re.compile(r"[WO](?:[,&]?n?[WO])*[wr_<n]*t(?![:_]*c|[:_]*n)")  # `6 bombers in total`
# `for the carrier`; `Admiral: battleship`; `The carrier has`
_BY_ITS_TYPE = re.compile(
    r"[COWA].*(?:r[:_]*|h_)(T)(?![kT_:<]*n?C)|^Tr_(T):|^_*A[:_]+(T)[_,]*$|^_(T)(?=h_*n?[OWA])"
)
_ESCORTING_THE_FLAGSHIP = re.compile("C.*(?:r_*|T__+)A")
_OF_THE_FLAGSHIP = re.compile(r"\bflagship(?:'s)? (?:escort|upgrade|option|wing)s?\b", re.I)


class Parser:
    def __init__(self, words: Vocabulary, factions: Sequence[Collection[str]]) -> None:
        """`factions` are those to prefer where a name is shared, likeliest first."""
        self.words, self.factions = words, factions
        self.above: list[Listing] = []
        self._mixed: list[Listing] = []  # The classes of the squadron above, if it has several.
        self._flagship: Listing | None = None
        self.large: dict[str, Listing] = {}  # The Large classes that have been seen.
        self.needs_all_lines = False  # A line was read by what the lines above it hold.

    def parse(self, line: Line) -> Statement:
        said = Statement(line, tokenise(line.text[:LONGEST_LINE], self.words, self.above))
        if self.factions and Kind.WORD in said.shape and len(line.text) <= LONGEST_LINE:
            respell(said, self.words, self.above, self._own)
        try:
            if len(line.text) > LONGEST_LINE or len(said.tokens) > MOST_TOKENS:
                raise UnclearError("it is too long to be read")
            self._read(said)
        except UnclearError as fault:
            said.fault = fault
        cards = [each.listing for each in said.ships if each.listing]
        self.large |= {e.id: e for e in cards if e.card.is_large and not said.fault}
        if Kind.ADMIRAL in said.shape and not said.fault:
            self._flagship = next((e for e in (*cards, *self.above) if e.card.is_large), None)
        elif self._flagship in [each.listing for each in said.main_ships] and not said.host:
            self._flagship = None  # Its class no longer tells which it is.
        if said.main_ships and not said.host:
            self._mixed = cards if len(said.main_ships) > 1 else []
        self.above = [*cards, *self.above[: 2 if said.main_ships else 8]] if cards else self.above
        return said

    @property
    def _own(self) -> list[Listing]:
        """The cards of the factions that the list has shown, or else all."""
        cards = self.words.catalogue.cards.values()
        factions = {each for ids in self.factions for each in ids}
        return [each for each in cards if each.faction.id in factions or not factions]

    def _read(self, said: Statement) -> None:
        put_plainly(said, self.words)
        drop_lead_in(said)
        self._name_the_class(said)
        if said.shape.count(Kind.CARD) != 1 or re.search("[ys]", said.shape):
            take_joining(said, self.above)
            take_ordinal(said)
        tokens, shares = without_shares(said, without_names(said, self.words))
        if re.search("[yG]", shape(tokens)):
            tokens = without_unknown_words(said, tokens, self.words, self.above, self._own)
        check_wording(tokens)
        tokens = with_quantities(tokens)
        nouns = self._nouns(said, tokens)
        counting = Counting(said, tokens, nouns, self.words)
        counting.count()
        for at in (at for at, each in enumerate(tokens) if each.kind is Kind.TYPE):
            self._explain_type(tokens, at, nouns, counting.counted_types.get(at))
        _check_wings(said, shape(tokens), counting.total_wings)
        merge_references(said, tokens, nouns)
        find_host(said, tokens, nouns, self._mixed)
        merge_restated(said, tokens)
        _check_ships(said, tokens)
        spread(said, tokens)
        share_out(said, shares)

    def _name_the_class(self, said: Statement) -> None:
        """`Admiral on the battleship` names a class, if the list has only one such."""
        found = _ESCORTING_THE_FLAGSHIP.search(said.shape)
        if found and all(each.card.is_escort for each in cards_in(said.tokens)):
            if self._flagship is None:
                raise UnclearError("it does not say plainly which ship they escort")
            on, token = said.tokens[found.end() - 2 : found.end()]
            on.kind, token.kind, token.value = Kind.ON, Kind.CARD, (self._flagship,)
            said.take(said.tokens)
        if found := re.match("[^C]*C[^C]*(T)_*C", said.shape):  # `escort of the Bastion`
            first, *_, last = cards_in(said.tokens[: found.end()])
            if first.card.is_escort and last.card.is_large and last.id in self.large:
                said.tokens[found.start(1)].kind = Kind.ON
                said.take(said.tokens)
        if _OF_THE_FLAGSHIP.search(said.line.text) and not re.search("C.*A.*C", said.shape):
            raise UnclearError("it does not say plainly which ship that is")
        if found := _BY_ITS_TYPE.search(said.shape):
            token = said.tokens[found.start(found.lastindex or 0)]
            meant = [each for each in self.large.values() if _is_of_type(each.card, token.value)]
            is_named = any(each.card.is_large for each in cards_in(said.tokens))
            self.needs_all_lines = True
            if len(meant) == 1 and not (is_named or token.is_plural):
                token.kind, token.value = Kind.CARD, tuple(meant)
                said.take(said.tokens)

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
                fitting.is_each = bool(
                    _FOR_EACH.match(pattern, at) or re.search("eh?n$", pattern[:at])
                )
                fitting.is_total = bool(_IN_TOTAL.match(pattern, at)) or bool(
                    re.search("t[_:]*n$|^s[wl]", pattern[:at]) or re.match("Wr_s", pattern[at:])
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
        has_escorts = any(each.is_escort for each in ships.values())
        if name.is_escort and beside and not (beside.is_large and (left or has_escorts)):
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


def _check_ships(said: Statement, tokens: list[Token]) -> None:
    main = said.main_ships
    for ship in said.ships:
        assert ship.token and ship.listing
        if ship.count is None and ship.token.is_plural and ship is not said.host:
            raise how_many(ship)
    is_several = any(each.kind is Kind.SQUADRON and each.is_plural for each in tokens)
    if (said.repeat > 1 and not main) or (is_several and main and said.repeat == 1):
        raise UnclearError("it does not say plainly how many squadrons of how many ships")
    if re.fullmatch("nx?C[kT]*s|C[kT]*sxn", said.shape) and main and main[0].count == 2:
        raise UnclearError("it could be two ships, or two squadrons")
    if len(main) > 1 and _holds_several_squadrons(said):
        parts = [f"{each.models} {each.name}" for each in said.ships]
        readings = [] if said.fittings else [("a squadron of each class", "\n".join(parts))]
        raise UnclearError("it seems to hold several squadrons; give each a line", None, readings)


def _holds_several_squadrons(said: Statement) -> bool:
    """`2 Wardens + 2 Darts` is one, for the rules to refuse; with a comma it may be two."""
    first, second, *_ = main = said.main_ships
    assert first.token and second.token
    between = re.sub(r"\(.*?\)", "", said.line.text[first.token.end : second.token.start])
    is_beside = re.search(r"\t| {3}|\||;", between)
    if are_mixable(main):
        return Kind.ALONE in said.shape or bool(is_beside and first.listing == second.listing)
    is_a_list = len(said.costs) > 1 or said.line.is_prose or re.search(r",|\band\b", between)
    kinds = {each.listing.card.designation for each in main if each.listing}
    return bool(is_beside or is_a_list) or len(kinds) > 2 or Kind.ALONE in said.shape


def _class(listing: Listing, token: Token) -> str:
    """The card's name, or whichever of its aliases was written, perhaps in the plural."""
    card = listing.card
    if not card.aliases or key_of(token.text) == key_of(listing.id):
        return card.name
    names = {key_of(each): each for each in (*card.aliases, card.name)}
    return next((names[each] for each in closest(key_of(token.text), names, most=1)), card.name)
