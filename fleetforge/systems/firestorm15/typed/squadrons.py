"""Statements into squadrons: each top-level line is one, and what stands under it joins it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from fleetforge.core.document import NUMBERED
from fleetforge.systems.firestorm15.fleet.model import Entry, Squadron
from fleetforge.systems.firestorm15.typed.classes import are_mixable
from fleetforge.systems.firestorm15.typed.fittings import fit
from fleetforge.systems.firestorm15.typed.lines import Line
from fleetforge.systems.firestorm15.typed.non_ship_lines import Role
from fleetforge.systems.firestorm15.typed.statements import Fitting, Ship, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.vocabulary import Vocabulary
from fleetforge.systems.firestorm15.typed.words import Kind

_MOST_LINES = 120


@dataclass(slots=True, eq=False)
class TypedSquadron:
    opening: Statement
    heading: Role | None = None  # The kind of heading that opened it, if a ship did not.
    name: str | None = None
    repeat: int = 1
    ships: list[Ship] = field(default_factory=list)
    lines: list[Statement] = field(default_factory=list)

    @property
    def main_ships(self) -> list[Ship]:
        return [each for each in self.ships if not each.is_escort]

    @property
    def models(self) -> int:
        return self.repeat * sum(each.models for each in self.ships)

    @property
    def stands_alone(self) -> bool:
        """Whether a heading, a name or a label marks it as a squadron of its own."""
        said = self.opening
        is_marked = said.is_exact or said.line.opens_squadron or re.search("^[^C]*s", said.shape)
        return bool(is_marked or self.heading or self.name) or said.line.bullet == NUMBERED

    def squadrons(self) -> Iterator[Squadron]:
        """Escorts with no parent stand as the squadron's ships, for the rules to report."""
        main = self.main_ships or self.ships
        escorts = [each for each in self.ships if each.is_escort] if main is not self.ships else []
        for copy in range(self.repeat if self.ships else 0):
            ships, attached = (
                tuple(entry for each in group for entry in _entries(each, is_first=copy == 0))
                for group in (main, escorts)
            )
            yield Squadron(name=self.name, ships=ships, escorts=attached)


def _entries(ship: Ship, is_first: bool) -> Iterator[Entry]:
    """Of `2 Aeries, Admiral`, one carries the Admiral."""
    card = ship.listing.id if ship.listing else ship.name
    alias = ship.listing.card.alias_named(ship.name) if ship.listing else None
    entry = Entry(card=card, alias=alias, options=tuple(ship.options), flights=tuple(ship.flights))
    admirals = ship.admirals if is_first else 0
    if admirals:
        yield entry.but(count=admirals, admiral=True)
    if ship.models > admirals:
        yield entry.but(count=ship.models - admirals)


class Assembly:
    def __init__(self, said: list[Statement], words: Vocabulary) -> None:
        self.words = words
        self.drafts: list[TypedSquadron] = []
        self.current: TypedSquadron | None = None
        self._is_section_new = False
        self._bullets_are_loose = _bullets_are_loose(said)

    def add_heading(self, said: Statement, role: Role) -> None:
        draft = self.current
        if (
            draft
            and draft.heading is Role.SQUADRON
            and said.line.is_indented_under(draft.opening.line)
        ):
            return  # A part of the squadron above, as BattleScribe nests them.
        if role in (Role.SQUADRON, Role.GROUP):
            self._open(said, role).lines.append(said)
        elif role in (Role.SECTION, Role.TOTAL, Role.TERMS):
            self._is_section_new = True

    def add(self, said: Statement) -> None:
        if said.opens_squadron:
            self._open(said, Role.SQUADRON).lines.append(said)
        elif said.ships or said.fittings:
            draft = self._draft_for(said)
            if len(draft.lines) > _MOST_LINES and not said.is_exact:
                raise UnclearError(f"its squadron runs to over {_MOST_LINES} lines")
            draft.ships += said.ships
            draft.lines.append(said)
            draft.name = said.nickname if draft.name is None and said.main_ships else draft.name
            self._fit(said, draft.ships)
            self._is_section_new = False

    def add_to_current(self, said: Statement) -> bool:
        """Takes `2 Pickets for the Bastion` at once, if it stands with that ship."""
        draft = self.current
        hosts = [each for each in draft.ships if _is_host(each, said)] if draft else []
        is_with_it = draft and (said.ships[1:] or said.line.is_under(draft.opening.line))
        if not (draft and is_with_it and len(hosts) == 1) or said.ordinal:
            return False
        self._add_to(said, draft, hosts[0])
        return True

    def add_to_host(self, said: Statement) -> None:
        """Takes such a line from anywhere else, once every ship is in its squadron."""
        assert said.host
        hosts = [(d, s) for d in self.drafts for s in d.ships if _is_host(s, said)]
        if said.ordinal:
            is_plain = all(ship.models == 1 for _, ship in hosts)
            hosts = hosts[said.ordinal - 1 : said.ordinal] if is_plain else []
        if len(hosts) != 1:
            raise UnclearError(f"it does not say which {said.host.name}", said.host.token)
        self._add_to(said, *hosts[0])

    def _add_to(self, said: Statement, draft: TypedSquadron, host: Ship) -> None:
        if said.ships == [said.host] and any(self._repeats(e, host, said) for e in said.fittings):
            raise UnclearError(f"it may add to what the {host.name} has, or only repeat it")
        said.ships = [each for each in said.ships if each is not said.host]
        draft.ships += said.ships
        draft.lines.append(said)
        for fitting in said.fittings:
            fitting.after = fitting.after if fitting.after in said.ships else host
        self._fit(said, [host, *said.ships])

    def _repeats(self, fitting: Fitting, host: Ship, said: Statement) -> bool:
        if fitting.token.kind is Kind.WING:
            return bool(host.flights) and said.line.follows_gap
        options = self.words.options[host.listing.id] if host.listing else {}
        return any(each.id in host.options for each in options.get(fitting.token.value, ()))

    def _fit(self, said: Statement, ships: list[Ship]) -> None:
        main = [each for each in ships if not each.is_escort]
        is_for_all = re.fullmatch("[_:]*(?:n?O[r<]em?>?|ehO)", said.shape) and len(main) > 1
        if is_for_all and not any(each.text.lower() in ("each", "both") for each in said.tokens):
            # `Flak on all three`, under a squadron of several classes.
            said.fittings = [
                replace(each, after=ship, is_pointed=True)
                for ship in main
                for each in said.fittings
            ]
        for fitting in said.fittings:
            fit(fitting, said.line, ships, self.words)

    def _open(self, said: Statement, heading: Role | None = None) -> TypedSquadron:
        self.current = TypedSquadron(said, heading, said.nickname, said.repeat)
        self.drafts.append(self.current)
        self._is_section_new = False
        return self.current

    def _draft_for(self, said: Statement) -> TypedSquadron:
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

    def _parent_of_escorts(self, said: Statement, draft: TypedSquadron | None) -> TypedSquadron:
        if draft is None or not (draft.opening.is_exact or draft.main_ships):
            return self._open(said)
        are_escorts = all(each.listing and each.listing.card.is_escort for each in said.ships)
        if not (said.is_exact or are_escorts or any(each.is_large for each in draft.ships)):
            raise UnclearError("these are no Escorts, and no Large ship stands above them")
        is_placed = said.is_exact or said.line.is_indented_under(draft.opening.line)
        if not (is_placed or any(each.is_large for each in draft.ships)):
            hosts = [ship for each in self.drafts for ship in each.ships if ship.is_large]
            readings = [
                (f"escorts of the {e.name}", f"{said.line.text} for the {e.name}") for e in hosts
            ]
            if hosts:
                raise UnclearError("the squadron above it can take no escorts", None, readings)
        if draft.repeat > 1:
            raise UnclearError("it does not say which of the squadrons above they escort")
        return draft

    def _is_stray(self, said: Statement, draft: TypedSquadron) -> bool:
        """A fitting that stands apart, under a squadron that it could hardly be meant for."""
        line = said.line
        is_admiral = any(each.token.kind is Kind.ADMIRAL for each in said.fittings)
        is_misplaced = is_admiral and not any(each.is_large for each in draft.ships)
        has_large = any(ship.is_large for each in self.drafts for ship in each.ships)
        is_flush = not line.is_under(draft.opening.line) or (line.bullet == "*" and not line.depth)
        if (is_misplaced and has_large and is_flush) or _is_for_several(said, draft):
            return True
        if line.is_under(draft.opening.line) or not (line.follows_gap or self._is_section_new):
            return False
        is_option = any(each.token.kind is Kind.OPTION for each in said.fittings)
        return self._is_section_new or not (is_option or any(s.is_large for s in draft.ships))

    def _joins(self, said: Statement, draft: TypedSquadron) -> bool:
        line, opening = said.line, draft.opening.line
        if draft.opening.is_exact and (said.is_exact or line.is_indented_under(opening)):
            return True
        if draft.heading and not draft.ships:
            return True
        if not draft.main_ships or _is_labelled(said) or line.opens_squadron:
            return False
        if _is_next_model(said, draft):
            return True
        is_wrapped = draft.lines[-1].shape.endswith(Kind.AND) and not line.follows_gap
        if (line.may_continue or is_wrapped) and _belong_together(said, draft):
            return True
        if draft.heading is Role.SQUADRON and line.is_under(opening):
            return line.is_indented_under(opening) or _belong_together(said, draft, loosely=True)
        is_aligned = draft.opening.shape.startswith("Z:") and not _belong_together(said, draft)
        if self._is_child(line, draft.main_ships[0].line) and not is_aligned:
            _check_child(said, draft)
            return True
        is_flat = not draft.main_ships[0].line.is_indented_under(opening)
        is_in_block = line.is_indented_under(opening) or (
            is_flat
            and (
                line.is_under(opening) or (draft.heading is Role.SQUADRON and not line.follows_gap)
            )
        )
        return bool(draft.heading) and is_in_block and _belong_together(said, draft)

    def _is_child(self, line: Line, parent: Line) -> bool:
        return line.is_indented_under(parent) or (
            line.is_under(parent) and not self._bullets_are_loose
        )


def _is_for_several(said: Statement, draft: TypedSquadron) -> bool:
    """Whether `on both` or `all with` speaks of more than the squadron above."""
    words = {each.text.lower() for each in said.tokens if each.kind is Kind.EACH}
    sizes = {draft.models, *(each.models for each in draft.ships)}
    is_too_few = sizes == {1} or ("both" in words and 2 not in sizes)
    return bool(words) and (is_too_few or (said.line.follows_gap and "all" in words))


def _is_host(ship: Ship, said: Statement) -> bool:
    return said.host is not None and ship.listing == said.host.listing


def _check_child(said: Statement, draft: TypedSquadron) -> None:
    """Refuses a ship under another where joining them would only be a guess."""
    text, parent, child = said.line.text, draft.main_ships[0], said.main_ships[0]
    readings = [("a squadron of its own", f"Squadron: {text}")]
    if not _belong_together(said, draft, loosely=True):
        readings += [("escorts", f"Escorts: {text}")] if parent.is_large else []
        reason = f"it stands under {parent.name}, but these ships cannot share a squadron"
        raise UnclearError(reason, None, readings)
    if (
        child.listing == parent.listing
        and not said.line.text.startswith(("+", "plus"))
        and said.line.bullet != "+"
    ):
        reason = f"it could add to the {parent.name} above it, or describe the same ships"
        raise UnclearError(reason, None, [("more ships", f"plus {text}"), *readings])


def _is_next_model(said: Statement, draft: TypedSquadron) -> bool:
    """Whether a class that never stands alone is being listed a model to a line."""
    new, old = said.main_ships[0], draft.main_ships
    is_alike = all(each.listing == new.listing and each.models == 1 for each in (*old, new))
    if draft.heading or said.line.follows_gap or not is_alike or new.listing is None:
        return False
    limits = new.listing.card.squadron
    if limits.min > 1 and len(old) == limits.max:
        readings = [("the first of another squadron", f"Squadron: {said.line.text}")]
        raise UnclearError("it does not say where one squadron ends", None, readings)
    return limits.min > 1


def _is_labelled(said: Statement) -> bool:
    return said.shape.startswith(("s", "Ts"))


def _belong_together(said: Statement, draft: TypedSquadron, loosely: bool = False) -> bool:
    """Different cruisers, or one class a model at a time. `4 Darts` twice is two squadrons."""
    new, old = said.main_ships[0], draft.main_ships
    if not are_mixable([*old[-20:], *said.main_ships]) or new.listing is None:
        return False
    same = [each for each in old[-20:] if each.listing == new.listing]
    is_by_model = (
        bool(same) and new.listing.card.squadron.max > 1 and 1 in (new.models, same[-1].models)
    )
    return loosely or not same or is_by_model


def _bullets_are_loose(said: list[Statement]) -> bool:
    """Whether a mere change of bullet, somewhere, puts a ship under one that it cannot join."""
    ships = [each for each in said if each.main_ships]
    return any(
        below.line.is_under(above.line)
        and not below.line.is_indented_under(above.line)
        and not are_mixable([*above.main_ships, *below.main_ships])
        for above, below in pairwise(ships)
    )
