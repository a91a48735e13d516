"""Going through a list's statements in order: each is assembled, passed over or doubted."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from fleetforge.core.doubts import Doubt
from fleetforge.files import limits
from fleetforge.files.text import printable
from fleetforge.systems.firestorm15.typed.chat import as_chat
from fleetforge.systems.firestorm15.typed.classes import check_count, wraps
from fleetforge.systems.firestorm15.typed.header import Header
from fleetforge.systems.firestorm15.typed.headings import as_heading, heads_the_flagship
from fleetforge.systems.firestorm15.typed.lines import Line
from fleetforge.systems.firestorm15.typed.non_ship_lines import Body, Remark, Role
from fleetforge.systems.firestorm15.typed.squadrons import Assembly
from fleetforge.systems.firestorm15.typed.statements import Fault, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.sums import Sums
from fleetforge.systems.firestorm15.typed.titles import Titles
from fleetforge.systems.firestorm15.typed.vocabulary import Vocabulary
from fleetforge.systems.firestorm15.typed.words import Kind

_MOST_DOUBTS = 200
_TRAILING_COST = re.compile(r"[\s,:|(\[-]+\d[\d,/]{1,12} ?(?:pts?|points?)?[\s)\]]*$", re.I)
_TERMS = re.compile(r" ?[-,:|(\[] ?(?:tournament|friendly|open\b|mfv|\d+ ?(?:pts|points)).*", re.I)
_APART = "it is in a quoted message or on another sheet, apart from the rest of the list"


class LineClassifier:
    def __init__(self, said: list[Statement], words: Vocabulary, header: Header) -> None:
        self.said, self.words, self.header = said, words, header
        self.skipped: list[Line] = []
        self.faults: list[Fault] = []
        self.wrappers = {each for at, each in enumerate(said) if wraps(at, said)}
        for each in self.wrappers:
            each.heads_escorts, each.ships = each.ships[0].is_escort, []
        self.body, self.titles = Body(said, words), Titles(header)
        self.assembly = Assembly(said, words)
        self._total: Statement | None = None
        self._admirals = sum(f.token.kind is Kind.ADMIRAL for each in said for f in each.fittings)

    def run(self) -> None:
        hosts = {
            s.listing.id for each in self.said if not each.host for s in each.ships if s.listing
        }
        pointers = {
            each: None
            for each in self.said
            if not each.fault and each.host and each.host.listing and each.host.listing.id in hosts
        }
        for at, each in enumerate(self.said):
            with self._doubting(each):
                if each in pointers:
                    _check_pointer(Remark(self.body, at))
                else:
                    self._take(Remark(self.body, at))
        for each in pointers:
            with self._doubting(each):
                self.assembly.add_to_host(each)
        self._doubt_earlier_messages()
        if not (self.faults or self.is_too_large):
            self._doubt_empty_squadrons()
            self.faults += Sums(self.assembly.drafts, self.titles, self.words.catalogue).faults()

    @property
    def has_ships(self) -> bool:
        return any(each.ships for each in self.assembly.drafts)

    @property
    def is_too_large(self) -> bool:
        return sum(each.models for each in self.assembly.drafts) > limits.MODELS_IN_FLEET

    def doubts(self) -> list[Doubt]:
        first = {line.number: (line, fault) for line, fault in reversed(self.faults)}
        counted = {s.line.number for s in self.said if re.search("nx?[CWT]|Cxn", s.shape)}
        return [first[n][1].doubt(first[n][0], n in counted) for n in sorted(first)[:_MOST_DOUBTS]]

    @contextmanager
    def _doubting(self, said: Statement) -> Iterator[None]:
        try:
            yield
        except UnclearError as fault:
            self.faults.append((said.line, fault))

    def _take(self, remark: Remark) -> None:
        said = remark.said
        is_apart = said.line.follows_gap or not (remark.above and remark.above.is_listed)
        if said in self.wrappers:
            self._pass_over(remark, Role.CHAT if said.heads_escorts else Role.SQUADRON)
        elif heads_the_flagship(remark):
            self._name_flagship(remark)
        elif said.is_only_a_name and is_apart and (remark.is_before or remark.is_after):
            self._pass_over(remark, Role.CHAT)
        elif said.is_listed and (said.ships or not remark.has("^_*t")):
            self._doubt_a_second_list(said)
            following = remark.below.main_ships if remark.below else []
            check_count(said, {each.listing.faction.id for each in following if each.listing})
            self.assembly.add(said)
        else:
            self._pass_over(remark, self._role(remark))

    def _name_flagship(self, remark: Remark) -> None:
        """The heading gives the Admiral to the ship below it, unless the list says otherwise."""
        assert remark.below
        if self._admirals == 1:
            remark.below.fittings += remark.said.fittings
        self._pass_over(remark, Role.GROUP)

    def _role(self, remark: Remark) -> Role:
        judges = (self.titles.as_total, as_heading, self.titles.as_title, as_chat)
        is_struck = "~~" in remark.text and remark.has("[CWOA]")
        for judge in () if is_struck else judges:
            if role := judge(remark):
                return role
        raise remark.said.fault or UnclearError("it cannot be read as part of the list")

    def _pass_over(self, remark: Remark, role: Role) -> None:
        said = remark.said
        said.ships, said.fittings = [], []
        if role is Role.TOTAL:
            self._total = said
        elif role is Role.TITLE and self.header.name is None:
            self.header.name = _name_in(remark)
        elif role in (Role.SQUADRON, Role.GROUP):
            is_named = remark.has("[yQ]") or (
                remark.has("^Cs") and not self._heads_its_class(remark)
            )
            said.nickname = said.nickname or (_name_in(remark) if is_named else None)
            said.costs = remark.costs
        self.assembly.add_heading(said, role)
        if role not in (Role.TOTAL, Role.TERMS):
            self.skipped.append(said.line)

    def _heads_its_class(self, remark: Remark) -> bool:
        return bool(remark.below and any(s.listing in remark.cards for s in remark.below.ships))

    def _doubt_a_second_list(self, said: Statement) -> None:
        total, self._total = self._total, None
        if total and said.main_ships and sum(bool(d.ships) for d in self.assembly.drafts) > 2:
            reason = "more ships follow this total, so the text may hold two lists"
            self.faults.append((total.line, UnclearError(reason)))

    def _doubt_earlier_messages(self) -> None:
        """A reply that quotes an older list must not be added to it."""
        listed = {s: (s.line.quoting, s.line.message) for s in self.said if s.main_ships}
        newest = min(listed.values(), default=(0, 0))
        cards = {ship.name for each, at in listed.items() if at == newest for ship in each.ships}
        others = [each for each, at in listed.items() if at != newest and not each.line.is_settled]
        if any(each.line.message != newest[1] or each.ships[0].name in cards for each in others):
            for line in (each.line for each in others[:_MOST_DOUBTS]):
                readings = [("part of the list", line.text)]
                self.faults.append((line, UnclearError(_APART, None, readings)))

    def _doubt_empty_squadrons(self) -> None:
        for draft in self.assembly.drafts:
            if draft.heading and draft.opening.is_exact and not draft.ships:
                self.faults.append((draft.opening.line, UnclearError("no ship stands under it")))


def _check_pointer(remark: Remark) -> None:
    """Among other ships, `Flagship: Bastion` may as well be a Bastion of its own."""
    below, host = remark.below, remark.said.host
    is_among = below and below.main_ships and not below.line.follows_gap
    if host and is_among and remark.has("^A[:<]") and "flag" in remark.words[0]:
        readings = [
            (f"another {host.name}", f"1 {host.name}, admiral"),
            (f"the {host.name} on another line", f"Admiral on the {host.name}"),
        ]
        raise UnclearError(f"it may or may not add a {host.name}", None, readings)


def _name_in(remark: Remark) -> str:
    if quoted := remark.tokens(Kind.QUOTED):
        return printable(quoted[0].value)
    name = _TRAILING_COST.sub("", _TERMS.sub("", remark.text[:300]).rstrip(": ")).strip(" :-")
    return printable(re.sub(r"^squadron \d+ ?[:-] ?", "", name, flags=re.I))[:200]
