"""A typed list from its lines to a fleet, with an account of what was used of each line."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from fleetforge.core.document import Document, Purpose, TextReading, Use
from fleetforge.core.doubts import MissingTermsError, SourceLine
from fleetforge.core.report import Report
from fleetforge.core.system import Judging
from fleetforge.errors import InputError, placed
from fleetforge.files import limits
from fleetforge.files.documents import validated
from fleetforge.reading.english import is_sentence
from fleetforge.reading.lines import LONGEST_LINE
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, as_fleet_catalogue
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.ids import FIRESTORM_15
from fleetforge.systems.firestorm15.typed import own_exports
from fleetforge.systems.firestorm15.typed.classify_lines import LineClassifier
from fleetforge.systems.firestorm15.typed.costs import (
    LineCosts,
    cost_faults,
    line_costs,
    price_drafts,
)
from fleetforge.systems.firestorm15.typed.factions import inferred_faction, stated_faction
from fleetforge.systems.firestorm15.typed.header import Header, field_of
from fleetforge.systems.firestorm15.typed.lines import (
    Line,
    drop_loose_numbering,
    drop_ships_numbers,
    join_shares,
    lines_of,
    resolve_footnote,
)
from fleetforge.systems.firestorm15.typed.phrases import Parser
from fleetforge.systems.firestorm15.typed.statements import Fault, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.table_rows import join_counts, read_tables
from fleetforge.systems.firestorm15.typed.tokens import cards_in, shape, tokenise
from fleetforge.systems.firestorm15.typed.unknown_words import WHERE_A_SHIP_STANDS
from fleetforge.systems.firestorm15.typed.uses import uses_of
from fleetforge.systems.firestorm15.typed.vocabulary import A_SLIP, Vocabulary, vocabulary_of
from fleetforge.systems.firestorm15.typed.words import WORDS, Kind


def read_typed(document: Document, context: Judging) -> TextReading:
    every, header = lines_of(document), Header()
    is_export = own_exports.is_export(every)
    lines = own_exports.take_header(every, header) if is_export else every
    catalogue = _catalogue(lines, header, document.place, context)
    reading = _Reading(lines, header, vocabulary_of(catalogue), is_export, document.place)
    classifier = LineClassifier(reading.statements(), reading.words, header)
    classifier.faults += reading.faults
    classifier.run()
    gap, costs = (None, {}) if classifier.faults else _sums(classifier, catalogue)
    uses = {each.origin: Use(each.origin, Purpose.ABOUT) for each in every}
    uses |= {each.origin: Use(each.origin, purpose) for each, purpose in reading.aside.items()}
    uses |= {each.line: each for each in uses_of(classifier, costs)}
    named = (each for each in classifier.said if each.name_doubt and each.ships)
    return TextReading(
        catalogue,
        list(uses.values()),
        partial(_checked, classifier, catalogue, document, context),
        [fault.doubt(line) for line, fault in classifier.faults],
        classifier.header.author,
        [SourceLine(each.line.number, each.nickname or "") for each in named],
        may_be_empty=is_export,
        gap=gap,
    )


def _sums(
    classifier: LineClassifier, catalogue: FleetCatalogue
) -> tuple[int | None, dict[Statement, LineCosts]]:
    """The stated total less the true one, and what the lines could rightly cost."""
    drafts, header = classifier.assembly.drafts, classifier.header
    if classifier.is_too_large:
        return None, {}
    priced = price_drafts(drafts, catalogue)
    classifier.note_total(priced.points)
    stated = header.mfv if header.total is None and header.mfv == priced.points else header.total
    gap = stated - priced.points if isinstance(stated, int) else None
    costs = line_costs(drafts, priced, of_all=bool(gap))
    classifier.faults += [each for draft in drafts for each in cost_faults(draft, costs)]
    classifier.doubt_unknown_words(priced.points, gap)
    return gap, costs


def _catalogue(lines: list[Line], header: Header, place: str, context: Judging) -> FleetCatalogue:
    for label, value in filter(None, map(field_of, lines)):
        if label == "catalogue" and header.catalogue is None:
            header.note_field(label, value)
    try:
        return as_fleet_catalogue(
            context.catalogue_for(header.catalogue, FIRESTORM_15), "This list"
        )
    except InputError as error:
        raise placed(error, place) from None


def _checked(
    classifier: LineClassifier, catalogue: FleetCatalogue, document: Document, context: Judging
) -> Report:
    event, header, place = context.event, classifier.header, document.place
    game = event.game if event else context.game or header.game
    mfv = event.mfv if event else context.mfv or header.mfv
    if game is None or mfv is None:
        raise MissingTermsError(place, game, mfv, document.text)
    drafts = classifier.assembly.drafts
    if classifier.is_too_large:
        raise InputError(f"{place}: the fleet holds over {limits.MODELS_IN_FLEET:,} models.")
    is_a_title = header.player is not None and header.either
    data = {
        "catalogue": header.catalogue,
        "name": header.name or (header.either if is_a_title else ""),
        "player": header.author,
        "game": game,
        "mfv": mfv,
        "faction": header.faction,
        "points": header.total,
        "squadrons": [each for draft in drafts for each in draft.squadrons()],
    }
    fleet = validated(Fleet, data, place)
    if not (header.faction or header.has_no_faction):
        fleet = fleet.but(faction=inferred_faction(fleet, catalogue, header.hinted_factions))
    try:
        return context.check(fleet, catalogue)
    except InputError as error:
        raise placed(error, place) from None


class _Reading:
    def __init__(
        self, lines: list[Line], header: Header, words: Vocabulary, is_export: bool, place: str
    ) -> None:
        self.header, self.words = header, words
        self.exact = dict(self._exact(lines)) if is_export else {}
        free = [each for each in lines if each.number not in self.exact]
        if len(free) > limits.FREE_LINES or sum(len(e.text) for e in free) > limits.FREE_CHARACTERS:
            raise InputError(
                f"{place}: too long for a typed list, which may have {limits.FREE_LINES:,} lines "
                f"and {limits.FREE_CHARACTERS:,} characters."
            )
        self.aside = dict.fromkeys(
            read_tables(free, self._cards_named, self._is_a_remark), Purpose.ABOUT
        )
        join_counts(free, self._cards_named)
        drop_loose_numbering(free)
        resolve_footnote(free)
        join_shares(free, self._cards_named)
        drop_ships_numbers(free, self._cards_named)
        self.faults: list[Fault] = []
        for line in (each for each in free if each not in self.aside):
            if line.text.startswith("//"):
                self.aside[line] = Purpose.ASIDE
            elif purpose := self._as_field(line) if line.has_words else Purpose.ABOUT:
                self.aside[line] = purpose
        self.lines = [each for each in lines if each not in self.aside]

    def _cards_named(self, text: str) -> set[str]:
        return {each.id for each in cards_in(tokenise(text[:LONGEST_LINE], self.words))}

    def _is_a_remark(self, cell: str) -> bool:
        """Whether a note in a table is of words that are like no ship and no equipment."""
        tokens = tokenise(cell[:300], self.words)
        unknown = [each.text for each in tokens if each.kind is Kind.WORD]
        words = self.words
        is_like = (words.near(e, A_SLIP) or words.is_like_equipment(e, 0.9) for e in unknown)
        is_plain = len(unknown) > 1 and not re.search("[CWOAnxh]", shape(tokens))
        return is_plain and not (
            any(is_like) or WORDS["hedges"].intersection(map(str.lower, unknown))
        )

    def _exact(self, lines: list[Line]) -> Iterator[tuple[int, Statement]]:
        reader = own_exports.ExportReader(self.words.catalogue, self.header)
        for line in lines:
            if line.siblings[0] is line and (said := reader.read(line)):
                yield line.number, said

    def _as_field(self, line: Line) -> Purpose | None:
        found = field_of(line) if len(line.text) <= LONGEST_LINE else None
        if found is None:
            return None
        label, value = found
        pattern = shape(tokens := tokenise(value, self.words))
        lists_ships = label != "aside" and re.search(r"nx?[CW]|Cxn|C[kT]*[,<h][AO]", pattern)
        if lists_ships or (label == "name" and pattern == Kind.FACTION):
            return None  # `Fleet: 3 Wardens` lists ships, and `Fleet: Terrans` names a faction.
        try:
            if label == "faction":
                stated_faction(line, tokens, self.header, self.words.catalogue)
            self.header.note_field(label, value)
        except UnclearError as fault:
            self.faults.append((line, fault))
        if label == "terms" and Kind.CARD in pattern:
            return Purpose.UNREAD
        if label == "other" or line.text.lower().startswith("subject"):
            is_audited = label != "other" or is_sentence(value) or Kind.CARD in pattern
            return Purpose.UNREAD if is_audited else Purpose.ASIDE
        return Purpose.ASIDE if label == "aside" else Purpose.ABOUT

    def statements(self) -> list[Statement]:
        """Parsed again if need be, once the plain lines have shown whose fleet it is."""
        stated = [[self.header.faction]] if self.header.faction else []
        parser = Parser(self.words, stated)
        said = self._parsed(parser)
        is_unsure = any(_is_unsure(each) for each in said)
        if not (is_unsure or parser.needs_all_lines):
            return said
        parser.factions = [*stated, *_factions_seen(said)]
        return self._parsed(parser)

    def _parsed(self, parser: Parser) -> list[Statement]:
        parser.above, said = [], []
        for line in self.lines:
            if exact := self.exact.get(line.number):
                parser.above = [
                    each.listing for each in exact.ships if each.listing
                ] or parser.above
                said += [exact] if exact.line is line else []
            else:
                said.append(parser.parse(line))
        return said


def _is_unsure(said: Statement) -> bool:
    """Whether knowing the list's faction might change how the line is read."""
    is_shared = len(cards_in(said.tokens)) > said.shape.count(Kind.CARD)
    is_an_item = said.fault and (said.fault.readings or re.search(WHERE_A_SHIP_STANDS, said.shape))
    return is_shared or said.line.may_be_guessed or bool(is_an_item)


def _factions_seen(said: list[Statement]) -> list[Collection[str]]:
    """Those that the list names in its opening lines, then those of its undoubted ships."""
    first = next((at for at, each in enumerate(said) if each.ships), len(said))
    named = {t.value for each in said[:first] for t in each.tokens if t.kind is Kind.FACTION}
    seen = {
        ship.listing.faction.id
        for each in said
        if not each.fault
        for ship in each.ships
        if ship.listing
    }
    return [each for each in (named & seen if seen else named, seen) if each]
