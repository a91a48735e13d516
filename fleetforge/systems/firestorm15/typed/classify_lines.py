"""Going through a list's statements in order: each is assembled, given a role or doubted."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from fleetforge.files import limits
from fleetforge.files.text import printable
from fleetforge.systems.firestorm15.typed.afterthoughts import check_addition, check_pointer
from fleetforge.systems.firestorm15.typed.classes import check_count, how_many, wraps
from fleetforge.systems.firestorm15.typed.header import Header, figures_in
from fleetforge.systems.firestorm15.typed.headings import as_heading, heads_the_flagship
from fleetforge.systems.firestorm15.typed.mixing import Mixing
from fleetforge.systems.firestorm15.typed.non_ship_lines import Body, Remark, Role
from fleetforge.systems.firestorm15.typed.squadrons import Assembly
from fleetforge.systems.firestorm15.typed.statements import Fault, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.titles import Titles
from fleetforge.systems.firestorm15.typed.vocabulary import Vocabulary
from fleetforge.systems.firestorm15.typed.words import Kind

_TRAILING_COST = re.compile(r"[\s,:|(\[-]+\d[\d,/]{1,12} ?(?:pts?|points?)?[\s)\]]*$", re.I)
_TERMS = re.compile(r" ?[-,:|(\[] ?(?:tournament|friendly|open\b|mfv|\d+ ?(?:pts|points)).*", re.I)
# No word of the player's own, as in `3 cruisers`; `3 Wardens, foo`; `Foo class cruiser`.
_ONLY_A_LIST_SAYS = r"^[^yG]*[CWOT][^yG]*$|^nx?[CW]|^C[kT]*xn|yk[T<:xn]|^A_+:$"


class LineClassifier:
    def __init__(self, said: list[Statement], words: Vocabulary, header: Header) -> None:
        self.said, self.words, self.header = said, words, header
        self.roles: dict[Statement, Role] = {}  # Of the lines that add nothing.
        self.faults: list[Fault] = []
        self.wrappers = {each for at, each in enumerate(said) if wraps(at, said)}
        for each in self.wrappers:
            each.heads_escorts, each.ships = each.ships[0].is_escort, []
        self.body, self.titles = Body(said, words), Titles(header)
        self.assembly = Assembly(said, words)
        self._total: Statement | None = None
        self.admirals = sum(f.token.kind is Kind.ADMIRAL for each in said for f in each.fittings)

    def run(self) -> None:
        hosts = [ship.listing for each in self.said if not each.host for ship in each.ships]
        later = []
        for at, each in enumerate(self.said):
            remark = Remark(self.body, at)
            with self._doubting(each):
                if each.fault or not (each.host and each.host.listing in hosts):
                    self._take(remark)
                    continue
                check_pointer(remark)
                if not self.assembly.add_to_current(each):
                    later.append(each)
        for each in later:
            with self._doubting(each):
                self.assembly.add_to_host(each)
        read = (each for each in self.said if each.is_listed or each.host)
        self.faults += [(each.line, doubt) for each in read for doubt in each.doubts]
        if not (self.faults or self.is_too_large):
            self._doubt_empty_squadrons()
            self.faults += Mixing(self.assembly.drafts, self.said, self.roles).faults()

    @property
    def is_too_large(self) -> bool:
        return sum(each.models for each in self.assembly.drafts) > limits.MODELS_IN_FLEET

    def note_total(self, points: int) -> None:
        """Talk such as `Terrans, 780, cheers` gives the total, if the ships come to just that."""
        for at in (at for at, each in enumerate(self.said) if self.roles.get(each) is Role.CHAT):
            remark = Remark(self.body, at)
            is_apart = (remark.is_before or remark.is_after) and len(self.assembly.drafts) > 1
            if is_apart and points in figures_in(remark.text) and not remark.has("C|[h&][_nx]*y"):
                self.header.total = self.header.total or points
                self.roles[remark.said], remark.said.costs = Role.TOTAL, [points]

    def doubt_unknown_words(self, points: int, gap: int | None) -> None:
        """Doubts those that passed as a title, as a total or as idle, unless the sums agree."""
        is_priced = all(each.costs for each in self.said if each.main_ships)
        for at, said in enumerate(self.said):
            role = self.roles.get(said)
            least = points if is_priced and re.fullmatch("y[:<]?np?>?", said.shape) else points / 2
            is_too_small = role is Role.TITLE and 0 < max(said.costs, default=0) < least
            is_off = role is Role.TOTAL and gap and Remark(self.body, at).has_a_name
            if said.fault and (is_too_small or is_off):
                self.faults.append((said.line, said.fault))
            if said.idle_doubt and (gap != 0 or self.admirals != 1):
                self.faults.append((said.line, said.idle_doubt))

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
            self._pass_over(remark, Role.LABEL if said.heads_escorts else Role.SQUADRON)
        elif said.joins is not None and not said.tokens:
            self._pass_over(remark, Role.LABEL)
        elif heads_the_flagship(remark):
            self._name_flagship(remark)
        elif said.is_only_a_name and is_apart and (remark.is_before or remark.is_after):
            self._pass_over(remark, Role.CHAT)
        elif said.is_listed and (said.ships or not remark.has("^_*t")):
            if said.host and said.host.token and said.host.token.is_plural:
                raise how_many(said.host)
            check_addition(remark, self.assembly.drafts)
            self._doubt_a_second_list(said)
            following = remark.below.main_ships if remark.below else []
            check_count(said, {each.listing.faction.id for each in following if each.listing})
            self.assembly.add(said)
        else:
            self._pass_over(remark, self._role(remark))

    def _name_flagship(self, remark: Remark) -> None:
        """The heading gives the Admiral to the ship below it, unless the list says otherwise."""
        assert remark.below
        if self.admirals == 1:
            remark.below.fittings += remark.said.fittings
        self._pass_over(remark, Role.GROUP)

    def _role(self, remark: Remark) -> Role:
        for judge in (self.titles.as_total, as_heading, self.titles.as_title):
            if role := judge(remark):
                return role
        if remark.said.fault and remark.has(_ONLY_A_LIST_SAYS) and not remark.is_conversation:
            raise remark.said.fault
        return Role.CHAT

    def _pass_over(self, remark: Remark, role: Role) -> None:
        said = remark.said
        said.ships, said.fittings = [], []
        self.roles[said] = role
        if role is Role.TOTAL:
            self._total = said
        elif role is Role.TITLE and self.header.name is None:
            self.header.name = _name_in(remark)
        elif role in (Role.SQUADRON, Role.GROUP):
            below = [each.listing for each in remark.below.ships] if remark.below else []
            is_its_class = any(each in below for each in remark.cards)
            is_named = remark.has("[yQ]") or (remark.has("^Cs") and not is_its_class)
            said.nickname = said.nickname or (_name_in(remark) if is_named else None)
        if role is not Role.CHAT:
            said.costs = remark.costs
        self.assembly.add_heading(said, role)

    def _doubt_a_second_list(self, said: Statement) -> None:
        total, self._total = self._total, None
        if total and said.main_ships and sum(bool(d.ships) for d in self.assembly.drafts) > 2:
            reason = "more ships follow this total, so the text may hold two lists"
            self.faults.append((total.line, UnclearError(reason)))

    def _doubt_empty_squadrons(self) -> None:
        for draft in self.assembly.drafts:
            if draft.heading and draft.opening.is_exact and not draft.ships:
                self.faults.append((draft.opening.line, UnclearError("no ship stands under it")))


def _name_in(remark: Remark) -> str:
    if quoted := remark.tokens(Kind.QUOTED):
        return printable(quoted[0].value)
    name = _TRAILING_COST.sub("", _TERMS.sub("", remark.text[:300]).rstrip(": ")).strip(" :-")
    return printable(re.sub(r"^squadron \d+ ?[:-] ?", "", name, flags=re.I))[:200]
