"""The lines that add no ship: headings, titles, totals and chat. Any that might is a doubt."""

import re
from enum import Enum, auto

from fleetforge.files.words import fold
from fleetforge.formats.typed.header import Header, figures_in, out_of, points_in
from fleetforge.formats.typed.nicknames import A_SLIP
from fleetforge.formats.typed.quantities import LARGEST_BARE_COUNT
from fleetforge.formats.typed.statements import Statement, UnclearError
from fleetforge.formats.typed.tokens import cards_in, shape
from fleetforge.formats.typed.vocabulary import Vocabulary
from fleetforge.formats.typed.words import CHANGES, FAREWELLS, GREETINGS, Kind

_SUMMING = re.compile(r"\b(?:spent|used|comes? to|came to|that'?s|makes|overall|in total)\b", re.I)
_LEFT_OVER = re.compile(r"\b(?:left|spare|remaining|unspent|unused|under|over|short)\b", re.I)
_OF_THE_LIST = re.compile(
    r"\b(?:list|fleet|army|roster|game|mfv|limit|event|entry|starter)\b", re.I
)
_TERMS = frozenset(["mfv", "game", "type", "limit", "max", "maximum", "fleet", "list", "value", "starter", "size", "play"])
_NOT_A_COUNT = re.compile(
    r"\d+[/.:-]\d+(?:[/.:-]\d+)?|\b(?:19|20)\d\d\b|\+?\d[\d ]{8,}|\bpage \d+( of \d+)?|"
    r"\d+\s(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:\b|uary|ruary|ch|il|e\b|y\b|ust|t|ober|ember)",
    re.I,
)
_A_SENTENCE = 5


class Role(Enum):
    CHAT = auto()
    TITLE = auto()
    TOTAL = auto()
    SECTION = auto()  # A heading over any number of squadrons.
    SQUADRON = auto()  # A heading over one.
    GROUP = auto()  # A heading that may be either.


class Remarks:
    """Judges each line that was not read as part of the fleet, by the lines around it."""

    def __init__(self, said: list[Statement], words: Vocabulary, header: Header) -> None:
        self.said, self.words, self.header = said, words, header
        listed = [at for at, each in enumerate(said) if each.is_listed and each.ships]
        self.first, self.last = (listed[0], listed[-1]) if listed else (len(said), -1)
        ships = [(s.listing, s.models) for at in listed for s in said[at].ships if s.listing]
        self.cards = {listing.id for listing, _ in ships}
        self.factions = {listing.faction.id for listing, _ in ships}
        self.points = sum(listing.card.cost * models for listing, models in ships)
        self.has_signed_off = self.has_costed_title = False

    def judge(self, at: int) -> Role:
        """Raises UnclearError for a line that cannot safely be passed over."""
        said = self.said[at]
        if "~~" in said.line.text and said.fault and re.search("[CWOA]", said.shape):
            raise said.fault
        role = self._of_sums(at) or self._heading(at) or self._title(at) or self._chat(at)
        if role is None:
            raise said.fault or UnclearError("it cannot be read as part of the list")
        return role

    def _of_sums(self, at: int) -> Role | None:
        said, text = self.said[at], self.said[at].line.text
        figures = figures_in(text)
        if re.search("[CWO]|nx?T", said.shape) or not (figures or out_of(text)):
            return None
        is_bare = not re.search("[^np<>:,_]", said.shape)
        if _LEFT_OVER.search(text) and not out_of(text) and Kind.TOTAL not in said.shape:
            return Role.CHAT if Kind.POINTS in said.shape or at > self.last else None
        is_total = Kind.TOTAL in said.shape or (at > self.last and _SUMMING.search(text))
        if (
            is_bare
            and not out_of(text)
            and max(figures) <= LARGEST_BARE_COUNT
            and at <= self.last + 1
        ):
            return None  # A count that has strayed from its ship.
        if is_total and re.search("[TZsm]", said.shape):
            return Role.CHAT
        if not (is_total or is_bare) or self._has_slip(said) or (is_bare and at < self.first):
            return None
        figure = (points_in(text) or figures or [0])[0]
        if not out_of(text) and (figure * 2 < self.points or fold(text).startswith("sub")):
            return Role.CHAT
        self.header.total = figure
        self.header.note_terms(text, is_outright=False)
        return Role.TOTAL

    def _heading(self, at: int) -> Role | None:
        said, pattern = self.said[at], self.said[at].shape
        below = self.said[at + 1] if at + 1 < len(self.said) else None
        if below and below.fittings and not said.ships and self._labels_fittings(said, below):
            return Role.CHAT
        if re.match(r"nx?[_Z]*[TyC]", pattern) and not self._starts_with_cost(said):
            return None
        if re.search("[WAh]|xn", pattern) or self._alters(said, at):
            return None
        if not re.search("[yCOGQF]", pattern):
            return self._plain_heading(at)
        if below is None or not below.main_ships or self._has_slip(said):
            return None
        if self._is_title(at) or (at < self.first and _OF_THE_LIST.search(said.line.text)):
            return None
        is_marked = below.line.is_indented_under(said.line) or said.line.text.endswith(":")
        if Kind.SQUADRON in pattern and (is_marked or Kind.CARD not in pattern):
            return self._squadron_or_section(said)
        is_marked = is_marked or said.line.is_framed or (below.line.is_under(said.line))
        is_costed = bool(self._costs(said))
        if (
            is_marked
            and (not is_costed or self._sums_below(at))
            and pattern.count("y") < _A_SENTENCE
        ):
            return Role.SECTION if re.search("[FTZ]", pattern) else Role.GROUP
        return None

    def _sums_below(self, at: int) -> bool:
        """A heading may have a cost only if its ships stand under it, or it is set off as one."""
        said, below = self.said[at], self.said[at + 1]
        return said.line.is_framed or below.line.is_under(said.line)

    def _labels_fittings(self, said: Statement, below: Statement) -> bool:
        return not re.search("[^_wl:<>npc]", said.shape) and not re.search("n[wl]", said.shape)

    def _squadron_or_section(self, said: Statement) -> Role:
        is_plural = any(each.kind is Kind.SQUADRON and each.is_plural for each in said.tokens)
        return Role.SECTION if is_plural else Role.SQUADRON

    def _plain_heading(self, at: int) -> Role | None:
        """`Large`, `Cruisers:`, `Frigate Squadron [100pts]`: ships of that kind must follow."""
        said, pattern = self.said[at], self.said[at].shape
        types = [each for each in said.tokens if each.kind is Kind.TYPE]
        if not re.search("[TZs]", pattern):
            return None if Kind.NUMBER in pattern or re.search("[wl]", pattern) else Role.CHAT
        is_empty = not any(self._costs(said)) and (said.line.text.endswith((":", "none", "None")))
        if not self._ships_follow(at):
            is_harmless = is_empty or said.line.is_framed or not types
            return Role.SECTION if is_harmless and not any(self._costs(said)) else None
        if any(each.value.is_escort for each in types):
            return Role.CHAT
        if Kind.SQUADRON in pattern:
            return self._squadron_or_section(said)
        return Role.GROUP if types and not types[0].is_plural else Role.SECTION

    def _ships_follow(self, at: int) -> bool:
        said = self.said[at]
        kinds = {
            d for each in said.tokens if each.kind is Kind.TYPE for d in each.value.designations
        }
        for below in self.said[at + 1 : at + 4]:
            if cards := cards_in(below.tokens):
                is_of_kind = not kinds or any(each.card.designation in kinds for each in cards)
                return is_of_kind or (below.line.is_under(said.line) and bool(below.main_ships))
            if kinds and Kind.TYPE in below.shape and not below.line.is_under(said.line):
                return said.line.is_framed or any(each.is_plural for each in said.tokens)
        return False

    def _is_title(self, at: int) -> bool:
        """The first line with a cost, if that is at least half of the list's total."""
        costs = self._costs(self.said[at])
        is_first = at < self.first and not self.has_costed_title
        return is_first and bool(costs) and max(costs) * 2 >= self.points > 0

    def _title(self, at: int) -> Role | None:
        said, text = self.said[at], self.said[at].line.text
        is_terms = all(fold(t.text) in _TERMS for t in said.tokens if t.kind is Kind.WORD)
        is_terms = is_terms and not re.search("[CWOATQ]", said.shape)
        is_outside = not self.first < at < self.last
        costs = self._costs(said)
        if is_terms and (re.search("[FGy]", said.shape) or at < self.first):
            if is_outside:
                self._note(said, at, is_outright=True)
            return Role.SECTION
        if (
            at >= self.first
            or self._has_slip(said)
            or re.search(r"^nx?[CW]|[Ch]x?n?[WO]|C.*[,h]A", said.shape)
        ):
            return None
        if self._is_title(at) and not self._costs_as_ship(said):
            self.has_costed_title = True
        elif (costs and not (_OF_THE_LIST.search(text) and max(costs) * 2 >= self.points)) or (not costs and (self._has_count(said) or self._may_be_a_ship(at))):
            return None
        self._note(said, at, is_outright=False)
        return Role.CHAT if self._is_conversation(said) else Role.TITLE

    def _costs_as_ship(self, said: Statement) -> bool:
        """`Colossus w/ something - 415`, as against `Bastion of Hope - 800 pts`."""
        cards = cards_in(said.tokens)
        return bool(cards) and max(self._costs(said)) < 1.5 * max(each.card.cost for each in cards)

    def _may_be_a_ship(self, at: int) -> bool:
        said = self.said[at]
        below = self.said[at + 1] if at + 1 < len(self.said) else None
        if below and below.is_listed and not below.main_ships and not below.host:
            return True  # Its options or escorts follow.
        if re.search(r"[,h<:]A>?$|n[WO]", said.shape):
            return True
        if not cards_in(said.tokens):
            return bool(re.fullmatch("_?y?T", said.shape)) or (
                said.line.bullet != ""
                and bool(below)
                and said.line.bullet == self.said[min(self.first, len(self.said) - 1)].line.bullet
            )
        if self._is_conversation(said):
            return not self._is_idle_mention(said)
        is_set_off = said.line.is_framed or bool(
            below and (below.line.follows_gap or not below.is_listed)
        )
        is_titled = bool(re.fullmatch(r"[_yFGC]*y[_yFGC]*", said.shape))
        return not (is_titled and (is_set_off or self._is_idle_mention(said) or "F" in said.shape))

    def _note(self, said: Statement, at: int, is_outright: bool) -> None:
        text, header = said.line.text, self.header
        factions = [each.value for each in said.tokens if each.kind is Kind.FACTION]
        is_named = is_outright or (said.line.is_framed and "<F" in said.shape)
        if is_named and len(set(factions)) == 1 and at < self.first and Kind.SIZE not in said.shape:
            header.faction = header.faction or factions[0]
        header.hinted_factions += factions
        costs = self._costs(said)
        if is_outright or costs or _OF_THE_LIST.search(text) or not self._is_conversation(said):
            header.note_terms(text, is_outright)
        if costs and not out_of(text):
            if said.line.source.lstrip("> ").startswith("++"):  # BattleScribe gives what is spent.
                header.total = header.total or max(costs)
            else:
                header.note_figure(max(costs), Kind.GAME in said.shape and is_outright)

    def _chat(self, at: int) -> Role | None:
        said, text = self.said[at], self.said[at].line.text
        opening = fold(said.tokens[0].text) if said.tokens else ""
        is_polite = (
            opening in FAREWELLS | GREETINGS or fold(said.tokens[-1].text) in FAREWELLS
            if said.tokens
            else True
        )
        is_signature = self.has_signed_off and at > self.last
        self.has_signed_off |= at > self.last and is_polite
        if cards_in(said.tokens):
            is_a_name = (
                is_signature and not re.search("[nx]", said.shape) and Kind.WORD in said.shape
            )
            is_idle = self._is_conversation(said) or is_polite or is_a_name
            return Role.CHAT if is_idle and self._is_idle_mention(said, is_a_name) else None
        if re.search(r"nx?_*[TWO]|[TWO]xn", said.shape) or self._alters(said, at):
            return None
        costs = (
            points_in(text) if is_signature or self._is_conversation(said) else self._costs(said)
        )
        if costs and not (_OF_THE_LIST.search(text) and self._is_conversation(said)):
            return None
        if is_signature or is_polite:
            return Role.CHAT
        if self._has_count(said) or self._has_slip(said):
            return None
        return (
            Role.CHAT
            if (self._is_conversation(said) and not self._is_child(at)) or self._stands_apart(at)
            else None
        )

    def _is_child(self, at: int) -> bool:
        above = next((s for s in reversed(self.said[max(0, at - 20) : at]) if s.main_ships), None)
        line = self.said[at].line
        return (
            above is not None
            and not line.follows_gap
            and line.is_under(above.line)
            and self.said[at - 1].is_listed
        )

    def _stands_apart(self, at: int) -> bool:
        """A short unknown line among ships may be a ship or an option, unless it is set off."""
        said, line = self.said[at], self.said[at].line
        below = self.said[at + 1] if at + 1 < len(self.said) else None
        if re.search("[WOAT]", said.shape) or (
            below and below.is_listed and not below.main_ships and not below.host
        ):
            return False
        if self.last < 0 or line.is_framed or line.text.endswith(":"):
            return True
        if (
            at < self.first
            or line.bullet
            or (line.is_indented_under(self.said[self.first].line)
            and at <= self.last + 1)
        ):
            return at > self.last + 1 and not self.said[at - 1].is_listed
        if at > self.last:
            return line.follows_gap or not self.said[at - 1].is_listed
        return line.follows_gap and below is not None and not below.line.follows_gap

    def _is_conversation(self, said: Statement) -> bool:
        words = [fold(each.text) for each in said.tokens if each.text[0].isalpha()]
        unknown = said.shape.count(Kind.WORD)
        is_ended = said.line.text.endswith((".", "!", "?", ",", ":"))
        is_long = len(words) >= _A_SENTENCE and unknown >= 3 and not said.line.text.istitle()
        return bool(words) and (words[0] in GREETINGS or is_long or (is_ended and unknown >= 2))

    def _is_idle_mention(self, said: Statement, is_a_name: bool = False) -> bool:
        """It names ships that are listed anyway, or words that only happen to be ships' names."""
        if re.search(r"nx?[_F]*[CW]|C[kT]*[x<:]*n|[AWO]", said.shape) or points_in(said.line.text):
            return False
        if any(fold(each.text) in CHANGES for each in said.tokens):
            return False
        return is_a_name or all(
            any(card.id in self.cards for card in token.value)
            or (not any(card.faction.id in self.factions for card in token.value)
            and (token.text.islower() or not self._is_conversation(said)))
            for token in said.tokens
            if token.kind is Kind.CARD
        )

    def _alters(self, said: Statement, at: int) -> bool:
        """`Alternatively:` over more ships, or `drop one frigate` after them."""
        is_second = re.search(r"\b(?:list|fleet|version) (?:2|two|b)\b", said.line.text, re.I)
        if at < self.first or not (is_second or any(fold(t.text) in CHANGES for t in said.tokens)):
            return False
        is_over_ships = at < self.last and Kind.SQUADRON not in said.shape and said.shape != "&:"
        return is_over_ships or bool(re.search("[TWOA]", said.shape) and at > self.last)

    def _starts_with_cost(self, said: Statement) -> bool:
        return bool(said.tokens[0].value >= 50)

    def _costs(self, said: Statement) -> list[int]:
        """Figures marked as points, or else large ones that stand at an end of the line."""
        text = said.line.text
        if share := out_of(text):
            return [share[0]]
        undated = _NOT_A_COUNT.sub(lambda found: found[0] if found[0] == "2000" else "", text)
        figures = [each for each in figures_in(undated) if each > LARGEST_BARE_COUNT]
        is_a_price = bool(re.search(r"^n|n>?$|<n>|:n:", said.shape))
        return points_in(text) or [each for each in figures if is_a_price or each % 50 == 0]

    def _has_count(self, said: Statement) -> bool:
        """`2 Lanzzers`, `Lanzzer x2`, `two Lanzzers`."""
        if _NOT_A_COUNT.search(said.line.text) and Kind.TIMES not in said.shape:
            return False
        if re.search(r"nxy|y<?xn|n[xm]>?$", said.shape):
            return True
        is_short = said.shape.count(Kind.WORD) <= 3 and not said.line.text.endswith((":", "?"))
        is_plural = any(each.kind is Kind.WORD and each.text.endswith("s") for each in said.tokens)
        in_digits = bool(said.tokens) and said.tokens[0].text.isdigit()
        leads = re.match(r"[&_]*n[_:]*[yT]", shape(said.tokens)) and (in_digits or is_plural)
        return is_short and bool(leads or re.search(r"y<n>|y:n(?::|$)", said.shape))

    def _has_slip(self, said: Statement) -> bool:
        """A short line whose unknown words are nearly a card's name."""
        unknown = [each.text for each in said.tokens if each.kind is Kind.WORD]
        if not 1 <= len(unknown) <= 2 or Kind.SQUADRON in said.shape:
            return False
        near = self.words.near(" ".join(unknown), A_SLIP)
        return any(not self.factions or each.faction.id in self.factions for each in near)
