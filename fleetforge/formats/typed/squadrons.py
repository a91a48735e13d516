"""Statements into squadrons: each top-level line is one, and what stands under it joins it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fleetforge.fleet.model import Entry, Squadron
from fleetforge.formats.typed.fittings import fit
from fleetforge.formats.typed.lines import Line
from fleetforge.formats.typed.phrases import how_many
from fleetforge.formats.typed.remarks import Role
from fleetforge.formats.typed.statements import Ship, Statement, UnclearError
from fleetforge.formats.typed.vocabulary import Vocabulary
from fleetforge.formats.typed.words import Kind
from fleetforge.legality.rules.squadrons import can_share_squadron


@dataclass(slots=True, eq=False)
class Draft:
    opening: Statement
    heading: Role | None = None  # The kind of heading that opened it, if a ship did not.
    name: str | None = None
    repeat: int = 1
    ships: list[Ship] = field(default_factory=list)
    lines: list[Statement] = field(default_factory=list)

    @property
    def main_ships(self) -> list[Ship]:
        return [each for each in self.ships if not each.is_escort]

    def squadrons(self) -> Iterator[Squadron]:
        """Escorts with no parent stand as the squadron's ships, for the rules to report."""
        main = self.main_ships or self.ships
        escorts = [each for each in self.ships if each not in main]
        for copy in range(self.repeat if self.ships else 0):
            ships, attached = (
                tuple(entry for each in group for entry in _entries(each, is_first=copy == 0))
                for group in (main, escorts)
            )
            yield Squadron(name=self.name, ships=ships, escorts=attached)


def _entries(ship: Ship, is_first: bool) -> Iterator[Entry]:
    """Of `2 Aeries, Admiral`, one carries the Admiral."""
    card = ship.listing.id if ship.listing else ship.name
    entry = Entry(card=card, options=tuple(ship.options), flights=tuple(ship.flights))
    admirals = ship.admirals if is_first else 0
    if admirals:
        yield entry.but(count=admirals, admiral=True)
    if ship.models > admirals:
        yield entry.but(count=ship.models - admirals)


class Assembly:
    def __init__(self, said: list[Statement], words: Vocabulary) -> None:
        self.words = words
        self.drafts: list[Draft] = []
        self.fitting_costs: dict[Statement, list[tuple[int, int]]] = {}
        self.current: Draft | None = None
        self._is_section_new = False
        self._said = said
        self._bullets_are_loose = _bullets_are_loose(said)

    def add_heading(self, said: Statement, role: Role) -> None:
        if role in (Role.SQUADRON, Role.GROUP):
            if (
                self.current
                and self.current.main_ships
                and said.line.is_indented_under(self.current.opening.line)
                and self.current.heading is Role.SQUADRON
            ):
                return  # A part of the squadron above, as BattleScribe nests them.
            self._open(said, role).lines.append(said)
        elif role in (Role.SECTION, Role.TOTAL):
            self._is_section_new = True

    def add(self, said: Statement) -> None:
        if said.opens_squadron:
            self._open(said, Role.SQUADRON).lines.append(said)
        elif said.ships or said.fittings:
            draft = self._draft_for(said)
            draft.ships += said.ships
            draft.lines.append(said)
            draft.name = said.nickname if draft.name is None and said.main_ships else draft.name
            self._fit(said, draft.ships)
            self._is_section_new = False

    def add_to_host(self, said: Statement) -> None:
        """`2 Pickets for the Bastion`, once every ship is in its squadron."""
        assert said.host
        hosts = [(d, s) for d in self.drafts for s in d.ships if s.listing == said.host.listing]
        if len(hosts) != 1:
            raise UnclearError(f"it does not say which {said.host.name}", said.host.token)
        draft, host = hosts[0]
        said.ships.remove(said.host)
        draft.ships += said.ships
        draft.lines.append(said)
        for fitting in said.fittings:
            fitting.after = fitting.after if fitting.after in said.ships else host
        self._fit(said, [host, *said.ships])

    def _fit(self, said: Statement, ships: list[Ship]) -> None:
        self.fitting_costs[said] = [fit(f, said.line, ships, self.words) for f in said.fittings]

    def _open(self, said: Statement, heading: Role | None = None) -> Draft:
        self.current = Draft(said, heading, said.nickname, said.repeat)
        self.drafts.append(self.current)
        self._is_section_new = False
        return self.current

    def _draft_for(self, said: Statement) -> Draft:
        draft = self.current
        if said.main_ships:
            if draft and said.repeat == 1 and not self._is_section_new and self._joins(said, draft):
                return draft
            return self._open(said)
        if draft and not draft.ships and not draft.opening.is_exact:
            # The heading was an escort squadron's, or a label.
            draft = self.current = next((d for d in reversed(self.drafts) if d.ships), None)
        if said.ships:
            return self._parent_of_escorts(said, draft)
        if draft is None or not draft.ships:
            raise UnclearError("no ship stands above it to take it")
        if self._is_stray(said, draft):
            raise UnclearError("it does not say which ship it is for")
        return draft

    def _parent_of_escorts(self, said: Statement, draft: Draft | None) -> Draft:
        if draft is None or not (draft.main_ships or draft.opening.is_exact):
            return self._open(said)
        are_escorts = all(each.listing and each.listing.card.is_escort for each in said.ships)
        if not (said.is_exact or are_escorts or any(each.is_large for each in draft.ships)):
            raise UnclearError("these are no Escorts, and no Large ship stands above them")
        if draft.repeat > 1:
            raise UnclearError("it does not say which of the squadrons above they escort")
        return draft

    def _is_stray(self, said: Statement, draft: Draft) -> bool:
        """A fitting that stands apart, under a squadron that it could hardly be meant for."""
        line = said.line
        if line.is_under(draft.opening.line) or not (line.follows_gap or self._is_section_new):
            return False
        is_option = any(each.token.kind is Kind.OPTION for each in said.fittings)
        return self._is_section_new or not (is_option or any(s.is_large for s in draft.ships))

    def _joins(self, said: Statement, draft: Draft) -> bool:
        line, opening = said.line, draft.opening.line
        if draft.opening.is_exact and (said.is_exact or line.is_indented_under(opening)):
            return True
        if draft.heading and not draft.ships:
            return True
        if not draft.main_ships or _is_labelled(said):
            return False
        if draft.heading is Role.SQUADRON and line.is_under(opening):
            return line.is_indented_under(opening) or _belong_together(said, draft, loosely=True)
        if self._is_child(line, draft.main_ships[0].line):
            return self._joins_as_child(said, draft)
        is_in_block = line.is_under(opening) or (
            draft.heading is Role.SQUADRON and not line.follows_gap
        )
        return bool(draft.heading) and is_in_block and _belong_together(said, draft)

    def _is_child(self, line: Line, parent: Line) -> bool:
        return line.is_indented_under(parent) or (
            line.is_under(parent) and not self._bullets_are_loose
        )

    def _joins_as_child(self, said: Statement, draft: Draft) -> bool:
        if _belong_together(said, draft, loosely=True):
            return True
        text, parent = said.line.text, draft.main_ships[0].name
        readings = [("a squadron of its own", f"Squadron: {text}"), ("escorts", f"Escorts: {text}")]
        reason = f"it stands under {parent}, but these ships cannot share a squadron"
        raise UnclearError(reason, None, readings[: 2 if draft.main_ships[0].is_large else 1])


def _is_labelled(said: Statement) -> bool:
    return said.shape.startswith("s") or said.shape.startswith("Ts")


def _are_mixable(ships: list[Ship]) -> bool:
    return can_share_squadron(each.listing for each in ships if each.listing)


def _belong_together(said: Statement, draft: Draft, loosely: bool = False) -> bool:
    """Different cruisers, or one class a model at a time. `4 Darts` twice is two squadrons."""
    new, old = said.main_ships[0], draft.main_ships
    if not _are_mixable([*old[-20:], *said.main_ships]) or new.listing is None:
        return False
    same = [each for each in old[-20:] if each.listing == new.listing]
    is_by_model = new.listing.card.squadron.max > 1 and 1 in (
        new.models,
        same[-1].models if same else 0,
    )
    return loosely or not same or is_by_model


def _bullets_are_loose(said: list[Statement]) -> bool:
    """Whether a mere change of bullet, somewhere, puts a ship under one that it cannot join."""
    ships = [each for each in said if each.main_ships]
    return any(
        below.line.is_under(above.line)
        and not below.line.is_indented_under(above.line)
        and not _are_mixable([*above.main_ships, *below.main_ships])
        for above, below in zip(ships, ships[1:], strict=False)
    )


def wraps(at: int, said: list[Statement]) -> bool:
    """Whether a line that names a class only heads the lines below, as in `Warden Squadron`."""
    own = said[at]
    if own.is_exact or own.fittings or len(own.ships) != 1 or own.repeat > 1 or "y" in own.shape:
        return False
    ship, below = own.ships[0], []
    for each in said[at + 1 : at + 60]:
        if not each.line.is_under(own.line) or each.line.bullet == "+":
            break
        below += each.main_ships if not ship.is_escort else each.ships
    is_squadron = Kind.SQUADRON in own.shape or bool(ship.token and ship.token.is_plural)
    same = [each for each in below if each.listing == ship.listing]
    if ship.count is not None:
        return (
            sum(each.models for each in same) == ship.count
            and len(same) == len(below)
            and (len(same) > 1 or same[0].line.is_indented_under(own.line) or ship.count == 1)
        )
    if is_squadron and own.line.text.endswith(":") and at + 1 < len(said):
        below = below or said[at + 1].main_ships
    return bool(below) and (is_squadron or same[:1] == below[:1])


def check_count(said: Statement) -> None:
    """A missing count means one model, unless the line itself says otherwise."""
    if len(said.ships) != 1 or said.is_exact or said.ships[0].count or said.host:
        return
    ship = said.ships[0]
    assert ship.listing
    card = ship.listing.card
    multiples = [card.cost * n for n in range(2, card.squadron.max + 1) if card.cost]
    is_squadron = (
        re.search("C[kT]*s|s_*C", said.shape) and card.squadron.max > 1 and not card.is_large
    )
    is_dearer = not said.fittings and not card.is_large and any(c in multiples for c in said.costs)
    if is_squadron or is_dearer:
        raise how_many(ship)
