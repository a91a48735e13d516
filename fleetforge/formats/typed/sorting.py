"""Going through a list's statements in order: each is assembled, passed over or doubted."""

import re

from fleetforge.files.text import printable
from fleetforge.formats.reading import Doubt
from fleetforge.formats.typed.header import Header, points_in
from fleetforge.formats.typed.lines import Line
from fleetforge.formats.typed.remarks import Remarks, Role
from fleetforge.formats.typed.squadrons import Assembly, check_count, wraps
from fleetforge.formats.typed.statements import Statement, UnclearError
from fleetforge.formats.typed.vocabulary import Vocabulary
from fleetforge.formats.typed.words import Kind

_MOST_DOUBTS = 200
_TRAILING_TERMS = re.compile(
    r"[\s,:|(\[-]*(?:\(?\b\d[\d,/]{1,12} ?(?:pts?|points?)?\b[\s)\]]*)$", re.I
)


class Sorting:
    def __init__(
        self,
        said: list[Statement],
        words: Vocabulary,
        header: Header,
        skipped: list[Line],
        faults: list[tuple[Line, UnclearError]],
    ) -> None:
        self.said, self.header, self.skipped, self.faults = said, header, skipped, faults
        self.wrappers = {each for at, each in enumerate(said) if wraps(at, said)}
        self.pointers = [each for each in said if self._points_at_another_line(each)]
        self.remarks, self.assembly = Remarks(said, words, header), Assembly(said, words)
        self._total: Statement | None = None
        for at, each in enumerate(said):
            try:
                self._take(at)
            except UnclearError as fault:
                self.faults.append((each.line, fault))
        for each in self.pointers:
            try:
                self.assembly.add_to_host(each)
            except UnclearError as fault:
                self.faults.append((each.line, fault))
        self._doubt_earlier_messages()
        self._doubt_empty_squadrons()

    @property
    def has_ships(self) -> bool:
        return any(each.ships for each in self.assembly.drafts)

    def doubts(self) -> list[Doubt]:
        first = {line.number: (line, fault) for line, fault in reversed(self.faults)}
        return [first[n][1].doubt(first[n][0]) for n in sorted(first)[:_MOST_DOUBTS]]

    def _points_at_another_line(self, said: Statement) -> bool:
        host = said.host
        if host is None or said.fault:
            return False
        others = (each for each in self.said if each is not said and each.host is None)
        return any(s.listing == host.listing for each in others for s in each.ships)

    def _take(self, at: int) -> None:
        said = self.said[at]
        if said in self.wrappers:
            if said.ships[0].is_escort:
                self.skipped.append(said.line)
                return
            is_named = said.nickname is None and re.match("Cs", said.shape)
            said.nickname = _name_in(said) if is_named else said.nickname
            said.ships = []
            self.assembly.add_heading(said, Role.SQUADRON)
        elif said.is_listed and said not in self.pointers:
            self._check_place(said)
            check_count(said)
            self.assembly.add(said)
        elif not said.is_listed:
            self._pass_over(said, self.remarks.judge(at))

    def _check_place(self, said: Statement) -> None:
        total, self._total = self._total, None
        if total and said.main_ships and sum(bool(d.ships) for d in self.assembly.drafts) > 2:
            reason = "more ships follow this total, so the text may hold two lists"
            self.faults.append((total.line, UnclearError(reason)))

    def _pass_over(self, said: Statement, role: Role) -> None:
        said.ships, said.fittings = [], []
        if role is Role.TOTAL:
            self._total = said
        elif role is Role.TITLE and self.header.name is None:
            self.header.name = _name_in(said)
        elif role in (Role.SQUADRON, Role.GROUP):
            quoted = next((each.value for each in said.tokens if each.kind is Kind.QUOTED), None)
            said.nickname = quoted or (_name_in(said) if re.search("[yC]", said.shape) else None)
            said.costs = points_in(said.line.text) or said.costs
        self.assembly.add_heading(said, role)
        if role is not Role.TOTAL:
            self.skipped.append(said.line)

    def _doubt_earlier_messages(self) -> None:
        """A reply that quotes an older list must not be added to it."""
        listed = [each for each in self.said if each.main_ships]
        if not listed:
            return
        newest = min(listed, key=lambda each: (each.line.quoting, each.line.message)).line
        own = {
            s
            for s in listed
            if (s.line.quoting, s.line.message) == (newest.quoting, newest.message)
        }
        cards = {ship.name for each in own for ship in each.ships}
        others = [each for each in listed if each not in own and not each.line.is_settled]
        if any(s.line.message != newest.message or s.ships[0].name in cards for s in others):
            reason = (
                "it is in a quoted message or on another sheet, apart from the rest of the list"
            )
            for each in others[:_MOST_DOUBTS]:
                readings = [("part of the list", each.line.text)]
                self.faults.append((each.line, UnclearError(reason, None, readings)))

    def _doubt_empty_squadrons(self) -> None:
        for draft in self.assembly.drafts:
            if draft.opening.is_exact and not draft.ships and not self.faults:
                self.faults.append((draft.opening.line, UnclearError("no ship stands under it")))


def _name_in(said: Statement) -> str:
    name = _TRAILING_TERMS.sub("", said.line.text[:300].rstrip(": ")).strip(" :-")
    name = re.sub(r"^squadron \d+ ?[:-] ?", "", name, flags=re.I)
    return printable(name.strip('"') if name.count('"') == 2 else name)[:200]
