"""Reading a list of any roster game from text. What it leaves unread is the audit's to judge."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from fleetforge.core.document import (
    LARGEST_COUNT,
    Document,
    DocumentLine,
    Purpose,
    TextReading,
    Use,
)
from fleetforge.core.doubts import MissingTermsError, SourceLine
from fleetforge.core.report import Report
from fleetforge.core.system import Judging
from fleetforge.errors import InputError, placed
from fleetforge.files import limits
from fleetforge.files.documents import validated
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.roster import Roster, RosterEvent
from fleetforge.rosters.typed.assembler import Assembler, Statement
from fleetforge.rosters.typed.columns import Columns, columns_of
from fleetforge.rosters.typed.fields import LONGEST_NAME, FieldReader
from fleetforge.rosters.typed.header import Header, named_catalogue
from fleetforge.rosters.typed.phrases import (
    LONGEST_LINE,
    Phrase,
    is_a_figure,
    scan,
)
from fleetforge.rosters.typed.references import check_references, is_of_the_admiral
from fleetforge.rosters.typed.vocabulary import name_key

_MOST_PIECES = 4  # Of one line that a mail or a web page has broken.
_MOST_GUESSES = 40
_UNKNOWN = "is no card or option of this catalogue"
_ROW_NUMBER = re.compile(r"(\d{1,3}) [•·] ")
_ROW_LABEL = re.compile(
    r"tier ?\d \(\d ?- ?\d\)"
    r"|(?:squadron|sqn|squad|unit|ship|tier|token|flight) ?#?\d{1,3}\b(?=\s*(?:[-:.)(\[]|$))",
    re.I,
)
_LEAD_IN = re.compile(  # Of a list that is written as a sentence.
    r"^(?:hi|hello|hey)\b|\bat(?= \d+ ?p)"
    r"|\bI(?:'m|'ll| am| will)(?: be)? (?:tak|bring|play|runn?|field|us)(?:e|ing)?\b",
    re.I,
)
_NO_NICKNAME = re.compile(r"notes?|ps|nb|comments?|version|(?:option|plan|choice) \w+", re.I)
_SUM = re.compile(r"(\d{1,7}(?:\.\d+)?)(?: (?:total|ship|squadron|cost|points?|pts?))*", re.I)
_BARE_SUM = re.compile(r"(?:[| ]*(?:sub-?)?total[|\s]+)?(\d{2,3})(?: total)?[| ]*", re.I)
_JOINING = re.compile(r"(?:\+|\b(?:with|w/|and|plus))(?: an?)? ?$", re.I)
_OPEN_COST = re.compile(r"\([\s\d]*(?:points?)?$")
_KIND = re.compile(r"\(((?:[^()]|\([^()]*\)){1,120})\)(?= - -?[\d.]+ pts$)")  # In our own export.


def read_roster(
    document: Document, context: Judging, system: str, assembler: type[Assembler]
) -> TextReading:
    lines = document.lines
    named = named_catalogue(lines)
    try:
        catalogue = context.catalogue_for(named, system)
    except InputError as error:
        raise placed(error, document.place) from None
    if not isinstance(catalogue, RosterCatalogue) or catalogue.info.system != system:
        raise InputError(f"{document.place}: the catalogue {catalogue.label} is of another game.")
    is_long = len(lines) > limits.FREE_LINES
    if named is None and (is_long or sum(len(e.text) for e in lines) > limits.FREE_CHARACTERS):
        raise InputError(
            f"{document.place}: too long for a typed list, which may have "
            f"{limits.FREE_LINES:,} lines and {limits.FREE_CHARACTERS:,} characters."
        )
    if named and (top := document.page[0]).mark and top.unquoted.startswith("# "):
        lines = [top, *lines]  # The title of our Markdown, though it looks like a mail's header.
    header, event = Header(), context.event
    taker = assembler(catalogue, header, is_own=named is not None)
    try:
        read_lines(lines, taker)
        header.game = (event and event.game) or context.game or header.game
        mode = catalogue.mode(header.game)
        if context.game and mode and header.limit and not taker.is_usual(header.limit, mode):
            header.limit = None  # Or a list could raise the limit of the game that it is sent to.
        stated = (event.mfv if event else None, context.mfv, header.limit, mode and mode.mfv)
        header.limit = next((each for each in stated if isinstance(each, int)), None)
        picks = taker.picks(event if isinstance(event, RosterEvent) else None)
    except InputError as error:
        raise placed(error, document.place) from None

    @cache
    def check() -> Report:
        lacks_game = header.is_game_unknown and header.game is None
        lacks_limit = not (header.limit or named or catalogue.game.costs[0].limit)
        lacks_limit &= catalogue.game.needs_limit
        if lacks_game or lacks_limit:
            game = None if lacks_game else header.game or ""
            usual = catalogue.mode(None) if lacks_game else None
            example = f"Game type: {usual.name}" if usual else "Limit: 800"
            raise MissingTermsError(
                document.place, game, header.limit, document.text, catalogue.game.limit, example
            )
        stated = {"catalogue": named, "name": header.name or "", "player": header.player}
        data = header.terms(catalogue) | stated | {"points": header.total, "picks": picks}
        roster = validated(Roster, data, document.place)
        try:
            return context.check(roster, catalogue)
        except InputError as error:
            raise placed(error, document.place) from None

    is_a_list = named is not None or header.total == 0
    reading = TextReading(
        catalogue, taker.uses, check, taker.doubts, header.player, taker.nicknames, is_a_list
    )
    if header.total and not taker.doubts:
        with suppress(InputError):  # It is raised again once no line is in doubt.
            reading.gap = header.total - check().points
    return reading


def read_lines(lines: Sequence[DocumentLine], taker: Assembler) -> None:
    """Fills an assembler's header, and hands it every line that may hold entries."""
    taker.begin(lines)
    _Reader(lines, taker).run()


class _Reader:
    def __init__(self, lines: Sequence[DocumentLine], taker: Assembler) -> None:
        self._lines, self._taker, self._header = lines, taker, taker.header
        self._words = taker.vocabulary
        self._fields = FieldReader(lines, taker)
        self._guesses = 0
        self._entries: list[Statement] = []
        self._columns: Columns | None = None
        numbers = [int(found[1]) for e in lines if (found := _ROW_NUMBER.match(e.text))]
        self._has_row_numbers = numbers == list(range(1, len(numbers) + 1))

    def run(self) -> None:
        at = 0
        while at < len(self._lines):
            line, taken = self._lines[at], 1
            if self._fields.takes(at):
                self._taker.uses.append(Use(line, Purpose.ABOUT))
            elif columns := columns_of(line):
                self._columns = columns
                self._taker.uses.append(Use(line, Purpose.HEADING, names=(line.text,)))
            elif line.text.startswith("//") or (
                self._columns and self._columns.has_zero(line) and not line.is_settled
            ):
                self._taker.uses.append(Use(line, Purpose.ASIDE))
            elif not self._taker.takes_whole(line) and len(line.text) <= LONGEST_LINE:
                taken = self._statement(at)
            at += taken
        check_references(self._entries, self._lines, self._taker)

    def _statement(self, at: int) -> int:
        """Reads the line at a position, and tells how many lines that took."""
        said, taken = self._joined(at)
        line, phrase = said.line, said.phrase
        for rest in self._lines[at + 1 : at + taken]:
            self._taker.uses.append(Use(rest, Purpose.HEADING, names=(rest.text,)))
        if phrase.strays and self._guesses < _MOST_GUESSES:
            self._guesses += 1
            said = (
                self._taker.respelt(said)
                or self._in_part(said)
                or self._without_talk(said)
                or self._nicknamed(said)
                or said
            )
            phrase = said.phrase
        if not phrase.mentions and not self._taker.has_begun and self._is_of_terms(said):
            self._opening(at, said)
        elif phrase.strays:
            self._unread(said)
        elif phrase.tags and self._ends_in_a_kind(said):
            self._taker.ask(line, f'it does not say which "{phrase.tags[-1].text}", or how many')
        elif phrase.mentions and phrase.mentions[0].count == 0:
            name = phrase.mentions[0].text
            self._taker.ask(line, "its row gives no count", [(f"1 x {name}", f"1 x {name}")])
        elif phrase.mentions:
            self._entry(said)
        elif "none" in phrase.values("keyword") and self._taker.has_begun and not phrase.costs:
            self._taker.uses.append(Use(line, Purpose.ASIDE))
        elif phrase.tags or phrase.costs or said.read:
            self._taker.heading(said)
        elif phrase.nickname and at == 0:
            self._header.name = phrase.nickname[:LONGEST_NAME]
            self._taker.uses.append(Use(line, Purpose.ABOUT))
        return taken

    def _ends_in_a_kind(self, said: Statement) -> bool:
        """`Ares with escorts` takes something that it does not name."""
        line, last = said.line, said.phrase.tags[-1]
        kinds = {each.value for each in last.meanings if each.kind == "keyword"}
        if line.is_settled or line.is_framed or not kinds or kinds & {"none", "flagship", "aboard"}:
            return False
        is_joined = _JOINING.search(f"{line.bullet} {line.text[: last.span[0]]}")
        return bool(is_joined) and not line.text[last.span[1] :].strip(" .)")

    def _entry(self, said: Statement) -> None:
        """The first may start with the terms: `Terran, 800 pts: Apollo, 3 Teutons`."""
        phrase = said.phrase
        is_headed = phrase.costs and re.search(
            "[:.,;]", said.line.text[: phrase.mentions[0].span[0]]
        )
        if is_headed and not self._taker.has_begun and phrase.values("faction"):
            tags = [each for each in phrase.tags if each.span < phrase.mentions[0].span]
            self._fields.take_terms(said.line, Phrase([], tags, phrase.costs))
            read = (*said.read, *(each.text for each in phrase.costs))
            said = said._replace(phrase=replace(phrase, costs=[]), read=read)
        self._entries.append(said)
        if not (phrase.tags and is_of_the_admiral(said)):
            self._taker.entry(said)

    def _joined(self, at: int) -> tuple[Statement, int]:
        """A line, with those below it if it was broken in the middle of a name or a cost."""
        said = self._scanned(self._lines[at])
        mentions, text = said.phrase.mentions, said.line.text
        if (mentions and mentions[-1].costs and not said.phrase.strays) or said.read:
            return said, 1
        for taken, line in enumerate(self._lines[at + 1 : at + _MOST_PIECES], 2):
            if line.bullet not in ("", ")") or line.is_settled or len(text) > LONGEST_NAME:
                break
            cut, text = len(said.line.text), f"{text} {line.text[:LONGEST_NAME]}"
            joined = self._scanned(said.line, text)
            if joined.phrase.strays or not joined.phrase.mentions or _OPEN_COST.search(text):
                continue
            start, end = joined.phrase.mentions[-1].span
            is_a_name = start < cut < end and (
                said.phrase.strays or self._scanned(line).phrase.strays
            )
            is_a_cost = end <= cut and joined.phrase.mentions[-1].costs and text.endswith(")")
            is_a_count = said.line.text.isdecimal() and len(said.line.text) < 3 and "(" in text
            if is_a_name or is_a_count or (is_a_cost and joined.phrase.tags == said.phrase.tags):
                return joined._replace(read=(said.line.text,)), taken
            break
        return said, 1

    def _scanned(
        self, line: DocumentLine, text: str | None = None, *, in_part: bool = False
    ) -> Statement:
        """Labels that would pass for counts are blanked, so that spans keep their places."""
        words = self._words.with_parts if in_part else self._words
        if self._columns and not text and (row := self._columns.read(line, words)):
            return Statement(line, row[0], tuple(row[1]))
        text = text or line.text
        summed = (_SUM if line.bullet == "=" else _BARE_SUM).fullmatch(text)
        if summed and (
            line.bullet == "=" or (self._taker.has_begun and int(summed[1]) > LARGEST_COUNT)
        ):
            return Statement(line, scan(f"= {summed[1]}", words), (text,))
        label = (self._has_row_numbers and _ROW_NUMBER.match(text)) or _ROW_LABEL.match(text)
        read: tuple[str, ...] = (label[0],) if label else ()
        text = " " * label.end() + text[label.end() :] if label else text
        kind = _KIND.search(text) if self._taker.is_own else None
        if kind and name_key(kind[1]) in self._words.kinds:
            text, read = text.replace(kind[0], " " * len(kind[0])), (*read, kind[1])
        return Statement(line, scan(text, words), read)

    def _is_of_terms(self, said: Statement) -> bool:
        phrase = said.phrase
        keywords = phrase.values("keyword")
        forces = phrase.values("force")
        is_further = bool(forces) and all(map(self._taker.is_further, forces))
        if said.read or "allies" in keywords or is_further:
            return False
        kinds = {each.kind for tag in phrase.tags for each in tag.meanings}
        is_titled = bool(phrase.strays or phrase.costs) and said.line is self._lines[0]
        is_a_limit = "limit" in keywords or (bool(phrase.costs) and set(keywords) <= {"filler"})
        if phrase.strays and not all(is_a_figure(each.text) for each in phrase.strays):
            return bool(kinds - {"keyword"}) or "limit" in keywords or is_titled
        return bool(kinds - {"keyword"}) or is_a_limit

    def _opening(self, at: int, said: Statement) -> None:
        """Takes the terms from a line above the ships: `Third Line, Terran, 800 points`."""
        line, phrase = said.line, said.phrase
        words = [each.text for each in phrase.strays if not is_a_figure(each.text)]
        if not words:
            self._fields.take_terms(line, phrase)
            self._taker.uses.append(Use(line, Purpose.ABOUT))
            return
        is_talk = line.text.endswith((".", ",", ":", "!", "?")) or len(" ".join(words).split()) > 5
        is_near = any(self._words.closest(each.lstrip("0123456789x× "), 0.8) for each in words)
        if is_near and not phrase.tags:
            self._unread(said)
            return
        if phrase.tags or phrase.costs:
            self._taker.hints += phrase.values("faction")
            kept = [e for e in phrase.tags if all(m.kind == "keyword" for m in e.meanings)]
            is_stated = any(is_a_figure(each) for each in _after_faction(phrase))
            if is_talk and not (phrase.costs or is_stated or "limit" in phrase.values("keyword")):
                return
            if phrase.tags:
                self._fields.take_terms(
                    line, Phrase([], kept if is_talk else phrase.tags, phrase.costs, phrase.strays)
                )
        is_of_faction = words[0] in _after_faction(phrase)  # `Terran Alliance`
        if at == 0 and not (is_talk or is_of_faction or re.match(r"\d", line.text)):
            self._header.name = (phrase.nickname or words[0])[:LONGEST_NAME]
        if phrase.tags:
            figures = tuple(e.text for e in phrase.strays if is_a_figure(e.text))
            self._taker.uses.append(said._replace(read=figures).use(Purpose.HEADING))

    def _in_part(self, said: Statement) -> Statement | None:
        """The line with its unknown words as parts of names: `3 Sentinels with beams`."""
        line, known = said.line, said.phrase.mentions
        is_an_item = line.bullet or line.depth or (said.phrase.tags and ":" in line.text)
        if not (known or (is_an_item and self._taker.has_begun)):
            return None
        again = self._scanned(line, in_part=True)
        mentions = again.phrase.mentions
        if again.phrase.strays or (len(mentions) > 1 and _is_a_label(line.text, said.phrase)):
            return None
        # A single word stays for the audit to see, since it may be `double` or `reserve`.
        lone = {e.text for e in mentions if e.text.isalpha()} - {e.text for e in known}
        read = [each for each in again.phrase.read if each not in lone]
        return again._replace(phrase=replace(again.phrase, read=read))

    def _without_talk(self, said: Statement) -> Statement | None:
        """The line without a comment at its end, or the words that lead in to the list."""
        text, _, remark = said.line.text.partition(" //")
        read = [] if self._taker.has_begun else _LEAD_IN.findall(text)
        if not (remark or read) or scan(remark, self._words.with_parts).mentions:
            return None
        text = _LEAD_IN.sub(lambda found: " " * len(found[0]), text) if read else text
        rest = self._scanned(said.line, text)
        if rest.phrase.strays or not rest.phrase.mentions:
            return None
        return rest._replace(read=(*rest.read, *read), remarks=(remark.strip(),) * bool(remark))

    def _nicknamed(self, said: Statement) -> Statement | None:
        """The line with its unknown words as a name: `Red Wing: 3 Sentinels`, `Ares (Old Bess)`."""
        line, phrase = said.line, said.phrase
        if not phrase.mentions or phrase.mentions[0].nickname or said.read[:1] == (line.text,):
            return None
        for found, is_leading in _nickname_places(line.text):
            name, (start, end) = found[1].strip(), found.span()
            rest = self._scanned(line, line.text[:start] + " " * (end - start) + line.text[end:])
            own = scan(name, self._words)
            if rest.phrase.strays or not rest.phrase.mentions or own.mentions or not own.strays:
                continue
            is_near = any(self._words.resembles(each.text, is_leading) for each in own.strays)
            if is_near or _NO_NICKNAME.fullmatch(name):
                continue
            if not is_leading:
                self._taker.nicknames.append(SourceLine(line.number, name))
            return rest._replace(nickname=name)
        return None

    def _unread(self, said: Statement) -> None:
        """Unknown words. A line that starts as an entry does is a question whatever they are."""
        line, phrase = said.line, said.phrase
        stray = phrase.strays[0]
        start = (
            stray.span[0] + len(stray.text) - len(stray.text.lstrip("0123456789x× ") or stray.text)
        )
        spans = [(start, stray.span[1])]
        known = [each.span for each in phrase.mentions] + [each.span for each in phrase.tags]
        for each in known:  # It may be one name with its neighbour.
            if not line.text[each[1] : start].strip(" -") and each[1] <= start:
                spans.insert(0, (each[0], spans[0][1]))
            elif not line.text[stray.span[1] : each[0]].strip(" -") and each[0] > start:
                spans.insert(0, (spans[0][0], each[1]))
        can_guess = self._guesses < _MOST_GUESSES
        near = ((e, self._words.closest(line.text[e[0] : e[1]])) for e in spans if can_guess)
        near = (each for each in near if each[1] and not _only_drops(line.text, *each))
        span, names = next(near, (spans[-1], []))
        words = line.text[span[0] : span[1]][:60]
        is_a_name = names or words[:1].isupper()
        reason = f'"{words}" ' + (_UNKNOWN if is_a_name else "was not understood")
        doubt = line.doubt(reason, [(each, each) for each in names], span)
        first = phrase.mentions[0] if phrase.mentions else None
        is_priced = bool(phrase.costs or (first and phrase.mentions[-1].costs))
        starts_as_entry = first is not None and first.span[0] < stray.span[0]
        label = self._words.meanings(name_key(line.text.partition(":")[0]).removesuffix("s"))
        is_labelled = any(each.value in ("option", "upgrade") for each in label)
        if (starts_as_entry and (self._taker.has_begun or first.count or is_priced)) or (  # type: ignore[union-attr]
            self._taker.has_begun and (is_labelled or (is_priced and line.bullet))
        ):
            self._taker.doubts.append(doubt)
        else:
            self._taker.uses.append(Use(line, Purpose.UNREAD, doubt=doubt))


def _after_faction(phrase: Phrase) -> list[str]:
    """The unknown words and figures that directly follow a faction's name."""
    ends = [e.span[1] for e in phrase.tags if any(m.kind == "faction" for m in e.meanings)]
    return [
        e.text for e in phrase.strays if any(0 < e.span[0] - end <= len(" at ") for end in ends)
    ]


def _is_a_label(text: str, phrase: Phrase) -> bool:
    """Whether unknown words stand before the line's ship, as in `Hunters: 5 Reapers`."""
    start, end = phrase.strays[0].span
    is_first = bool(phrase.mentions) and start < phrase.mentions[0].span[0]
    return is_first and text[end:].startswith((":", " - "))


def _only_drops(text: str, span: tuple[int, int], names: list[str]) -> bool:
    """Whether a guess would merely leave words out, as `Apollo` does of `Apollo or`."""
    words = text[span[0] : span[1]].lower()
    return len(words) < 4 or names[0].lower() in words


def _nickname_places(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    if found := re.match(r"([^\W\d][^:,(]{0,60}?)(?::| - )", text):
        yield found, True
    if found := re.search(r"\(([^\W\d][^()\d]{0,60})\)", text):
        yield found, False
