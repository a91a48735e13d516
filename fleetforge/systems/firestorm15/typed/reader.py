"""A typed list from text to verdict. Every line ends as part of the fleet, skipped, or a doubt."""

import re
from collections.abc import Collection, Iterator, Sequence

from fleetforge.core.doubts import (
    DoubtfulLinesError,
    Meanings,
    MissingTermsError,
    NoListError,
    SourceLine,
    Typed,
)
from fleetforge.core.system import Judging
from fleetforge.errors import InputError, placed
from fleetforge.files import limits
from fleetforge.files.documents import validated
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, as_fleet_catalogue
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.ids import FIRESTORM_15
from fleetforge.systems.firestorm15.rules.report import FleetReport, as_fleet_report
from fleetforge.systems.firestorm15.typed import own_exports
from fleetforge.systems.firestorm15.typed.classify_lines import LineClassifier
from fleetforge.systems.firestorm15.typed.columns import join_counts, read_tables
from fleetforge.systems.firestorm15.typed.costs import cost_differences
from fleetforge.systems.firestorm15.typed.factions import inferred_faction, stated_faction
from fleetforge.systems.firestorm15.typed.header import Header, field_of
from fleetforge.systems.firestorm15.typed.lines import (
    LONGEST_LINE,
    Line,
    clean_lines,
    drop_loose_numbering,
)
from fleetforge.systems.firestorm15.typed.phrases import Parser
from fleetforge.systems.firestorm15.typed.statements import Fault, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import cards_in, shape, tokenise
from fleetforge.systems.firestorm15.typed.vocabulary import Vocabulary, vocabulary_of
from fleetforge.systems.firestorm15.typed.words import Kind


def read_typed(
    text: str, place: str, context: Judging, meanings: Meanings
) -> tuple[FleetReport, Typed]:
    if text.count("\n") > limits.TYPED_LINES:
        raise InputError(f"{place}: a typed list may have at most {limits.TYPED_LINES:,} lines.")
    lines, header = clean_lines(text, meanings), Header()
    is_export = own_exports.is_export(lines)
    lines = own_exports.take_header(lines, header) if is_export else lines
    catalogue = _catalogue(lines, header, place, context)
    classifier = _Reading(lines, header, vocabulary_of(catalogue), is_export, place).sorted()
    if doubts := classifier.doubts():
        raise DoubtfulLinesError(place, doubts, text, header.author, classifier.has_ships)
    if not (classifier.has_ships or is_export):
        raise NoListError(place, catalogue.label, text)
    fleet = _fleet(classifier, header, catalogue, place, context, text)
    try:
        report = as_fleet_report(context.check(fleet, catalogue), "This list")
    except InputError as error:
        raise placed(error, place) from None
    differences = sorted(cost_differences(classifier.assembly.drafts, report.priced))
    named = (each for each in classifier.said if each.name_doubt and each.ships)
    nicknames = tuple(SourceLine(each.line.number, each.nickname or "") for each in named)
    return report, Typed(text, _skipped(classifier, text, meanings), tuple(differences), nicknames)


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


def _skipped(classifier: LineClassifier, text: str, meanings: Meanings) -> tuple[SourceLine, ...]:
    source = text.split("\n")
    waived = {n for n, meaning in meanings.items() if not meaning.strip() and 0 < n <= len(source)}
    numbers = sorted({each.number for each in classifier.skipped} | waived)
    return tuple(SourceLine(number, source[number - 1].strip()) for number in numbers)


def _fleet(
    classifier: LineClassifier,
    header: Header,
    catalogue: FleetCatalogue,
    place: str,
    context: Judging,
    text: str,
) -> Fleet:
    event = context.event
    game = event.game if event else context.game or header.game
    mfv = event.mfv if event else context.mfv or header.mfv
    if game is None or mfv is None:
        raise MissingTermsError(place, game, mfv, text)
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
    if header.faction or header.has_no_faction:
        return fleet
    return fleet.but(faction=inferred_faction(fleet, catalogue, header.hinted_factions))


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
        self.skipped = read_tables(free, self._names_a_card)
        join_counts(free, self._names_a_card)
        drop_loose_numbering(free)
        self.skipped += [each for each in free if each.text.startswith("//")]
        self.faults: list[Fault] = []
        aside = {id(each) for each in (*self.skipped, *(e for e in free if not e.has_words))}
        aside |= {id(each) for each in free if id(each) not in aside and self._is_field(each)}
        self.lines = [each for each in lines if id(each) not in aside]

    def _names_a_card(self, text: str) -> bool:
        return bool(cards_in(tokenise(text[:LONGEST_LINE], self.words)))

    def _exact(self, lines: list[Line]) -> Iterator[tuple[int, Statement]]:
        reader = own_exports.ExportReader(self.words.catalogue, self.header)
        for line in lines:
            if line.siblings[0] is line and (said := reader.read(line)):
                yield line.number, said

    def _is_field(self, line: Line) -> bool:
        found = field_of(line) if len(line.text) <= LONGEST_LINE else None
        if found is None:
            return False
        label, value = found
        pattern = shape(tokens := tokenise(value, self.words))
        lists_ships = label != "aside" and re.search(r"nx?[CW]|Cxn|C[kT]*[,<h][AO]", pattern)
        if lists_ships or (label == "name" and pattern == Kind.FACTION):
            return False  # `Fleet: 3 Wardens` lists ships, and `Fleet: Terrans` names a faction.
        try:
            if label == "faction":
                stated_faction(line, tokens, self.header, self.words.catalogue)
            self.header.note_field(label, value)
        except UnclearError as fault:
            self.faults.append((line, fault))
        if label in ("other", "aside"):
            self.skipped.append(line)
        return True

    def sorted(self) -> LineClassifier:
        """Parsed again if need be, once the plain lines have shown whose fleet it is."""
        stated = [[self.header.faction]] if self.header.faction else []
        said = self._parsed(stated)
        if any((each.fault and each.fault.readings) or _has_shared_name(each) for each in said):
            said = self._parsed([*stated, *_factions_seen(said)])
        classifier = LineClassifier(said, self.words, self.header)
        classifier.skipped += self.skipped
        classifier.faults += self.faults
        classifier.run()
        return classifier

    def _parsed(self, factions: Sequence[Collection[str]]) -> list[Statement]:
        parser, said = Parser(self.words, factions), []
        for line in self.lines:
            if exact := self.exact.get(line.number):
                parser.above = [
                    each.listing for each in exact.ships if each.listing
                ] or parser.above
                said += [exact] if exact.line is line else []
            else:
                said.append(parser.parse(line))
        return said


def _has_shared_name(said: Statement) -> bool:
    return len(cards_in(said.tokens)) > said.shape.count(Kind.CARD)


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
