"""Going through a list's statements in order: each is assembled, given a role or doubted."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from fleetforge.files import limits
from fleetforge.files.text import printable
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
_DEFINITE = re.compile(r"\b(?:the|my) $", re.I)
_SPOKEN = re.compile(
    r"^(?:i\b|will be|please|pls|obviously|of course|as usual|for me|(?:that|it)'s|just|this time)",
    re.I,
)
_REMARKED = re.compile(r"\b(?:are|is|gets|also|flies|no|without|alone)\b|=", re.I)
_SAID_OF = re.compile(r" (?:ha(?:s|ve)|gets?)\b", re.I)
_OF_SOMEONE = re.compile(r"\b(?:he|she|him|her|his)\b", re.I)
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
        hosts = {
            s.listing.id for each in self.said if not each.host for s in each.ships if s.listing
        }
        later = []
        for at, each in enumerate(self.said):
            remark = Remark(self.body, at)
            with self._doubting(each):
                if each.fault or not (
                    each.host and each.host.listing and each.host.listing.id in hosts
                ):
                    self._take(remark)
                    continue
                _check_pointer(remark)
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
            if said.fleet_doubt and self.body.first < self.body.last:
                raise said.fleet_doubt
            if said.host and said.host.token and said.host.token.is_plural:
                raise how_many(said.host)
            _check_mention(remark)
            _check_further(remark)
            self._check_place(remark)
            self._doubt_a_second_list(said)
            following = remark.below.main_ships if remark.below else []
            check_count(said, {each.listing.faction.id for each in following if each.listing})
            self.assembly.add(said)
        else:
            self._pass_over(remark, self._role(remark))

    def _check_place(self, remark: Remark) -> None:
        """A ship above the faction's line may be a title; one that is set apart below, a remark."""
        said, above, below = remark.said, remark.above, remark.below
        if said.is_exact or not said.main_ships:
            return
        is_over_terms = below and not below.ships and re.match("F", below.shape)
        if remark.at == self.body.first and is_over_terms and remark.has("^_?C$"):
            remark.said.guess(UnclearError("it stands where a title would, so it may be a name"))
        is_headed = above and not above.is_listed and re.fullmatch("[^FZ]*y[^FZ]*", above.shape)
        is_named = (said.nickname and remark.has("^[^Cn]*y")) or remark.has("^Cx$")
        start = Remark(self.body, remark.at - 1) if is_headed else remark
        is_apart = start.is_apart and remark.at == self.body.last and (is_headed or is_named)
        if is_apart and not any(each.name for each in self.assembly.drafts if each.ships):
            reason = "it is set apart below the list, so it may be a remark or a signature"
            remark.said.guess(
                UnclearError(reason, None, _as_a_squadron(said, "a squadron of the list"))
            )

    def _name_flagship(self, remark: Remark) -> None:
        """The heading gives the Admiral to the ship below it, unless the list says otherwise."""
        assert remark.below
        if self.admirals == 1:
            remark.below.fittings += remark.said.fittings
        self._pass_over(remark, Role.GROUP)

    def _role(self, remark: Remark) -> Role:
        if (
            role := self.titles.as_total(remark)
            or as_heading(remark)
            or self.titles.as_title(remark)
        ):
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
            is_named = remark.has("[yQ]") or (
                remark.has("^Cs") and not self._heads_its_class(remark)
            )
            said.nickname = said.nickname or (_name_in(remark) if is_named else None)
            said.costs = remark.costs
        self.assembly.add_heading(said, role)
        if role in (Role.TOTAL, Role.TERMS, Role.TITLE, Role.LABEL, Role.SECTION):
            said.costs = remark.costs

    def _heads_its_class(self, remark: Remark) -> bool:
        return bool(remark.below and any(s.listing in remark.cards for s in remark.below.ships))

    def _doubt_a_second_list(self, said: Statement) -> None:
        total, self._total = self._total, None
        if total and said.main_ships and sum(bool(d.ships) for d in self.assembly.drafts) > 2:
            reason = "more ships follow this total, so the text may hold two lists"
            self.faults.append((total.line, UnclearError(reason)))

    def _doubt_empty_squadrons(self) -> None:
        for draft in self.assembly.drafts:
            if draft.heading and draft.opening.is_exact and not draft.ships:
                self.faults.append((draft.opening.line, UnclearError("no ship stands under it")))


def _check_pointer(remark: Remark) -> None:
    """Among other ships, `Flagship: Bastion` may as well be a Bastion of its own."""
    if remark.has("W") and any(_SPOKEN.search(each.text) for each in remark.tokens(Kind.FILLER)):
        remark.said.guess(UnclearError("it may add Wings, or correct those above"))
    below, host = remark.below, remark.said.host
    is_among = below and below.main_ships and not below.line.follows_gap
    if host and is_among and remark.has("^A[:<]") and "flag" in remark.words[0]:
        readings = [
            (f"another {host.name}", f"1 {host.name}, admiral"),
            (f"the {host.name} on another line", f"Admiral on the {host.name}"),
        ]
        remark.said.guess(UnclearError(f"it may or may not add a {host.name}", None, readings))


def _check_mention(remark: Remark) -> None:
    """`The Bastion is leading` or `5 Darts please` may only speak of ships on another line."""
    said, text = remark.said, remark.text
    if (
        said.is_exact
        or said.costs
        or said.host
        or (said.line.is_prose and Kind.SQUADRON in said.shape)
    ):
        return
    is_spoken = any(_SPOKEN.search(each.text) for each in remark.tokens(Kind.FILLER))
    is_spoken |= said.is_spoken and said.ordinal is None
    others = remark.body.said if is_spoken else remark.body.said[: remark.at]
    for ship in said.ships:
        assert ship.token
        is_definite = not ship.count and _DEFINITE.search(text[: ship.token.start])
        is_said_of = ship.count and _SAID_OF.match(text, ship.token.end)
        is_afterthought = remark.is_postscript and _REMARKED.search(text)
        is_a_remark = is_spoken or is_definite or is_said_of or is_afterthought
        listed = (s.listing for each in others if each is not said for s in each.ships)
        is_anothers = remark.is_postscript and _OF_SOMEONE.search(text)
        if (is_a_remark and ship.listing in listed) or is_anothers:
            reason = f"it may add to the {ship.name} of another line, or only speak of it"
            remark.said.guess(UnclearError(reason, None, _as_a_squadron(said, "more ships")))


def _check_further(remark: Remark) -> None:
    """`2 more Darts` may only enlarge the squadron above, if that has room."""
    said = remark.said
    ship = next(iter(said.main_ships), None)
    if said.ordinal in (None, 1) or not (ship and ship.listing) or remark.has("[su]"):
        return
    lines, limits = remark.body.said[: remark.at], ship.listing.card.squadron
    earlier = [s.models for each in lines for s in each.ships if s.listing == ship.listing]
    has_room = earlier and earlier[-1] + ship.models <= limits.max
    is_its_own = ship.count and (said.fittings or "another" in remark.text.lower())
    is_in_order = ship.count or said.ordinal in (0, 1 + sum(earlier))
    if ship.models < limits.min or (has_room and not is_its_own) or not is_in_order:
        reason = f"it may be a new squadron, or part of another with a {ship.name}"
        remark.said.guess(UnclearError(reason, None, _as_a_squadron(said, "a squadron of its own")))


def _as_a_squadron(said: Statement, label: str) -> list[tuple[str, str]]:
    """A reading that says so plainly, if the line has only one class and nothing else."""
    ship, *others = said.ships
    return [] if others or said.fittings else [(label, f"Squadron: {ship.models} {ship.name}")]


def _name_in(remark: Remark) -> str:
    if quoted := remark.tokens(Kind.QUOTED):
        return printable(quoted[0].value)
    name = _TRAILING_COST.sub("", _TERMS.sub("", remark.text[:300]).rstrip(": ")).strip(" :-")
    return printable(re.sub(r"^squadron \d+ ?[:-] ?", "", name, flags=re.I))[:200]
