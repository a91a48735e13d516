"""Cruisers of several classes that share a squadron, though each class has a line of its own."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from fleetforge.core.document import NUMBERED
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.typed.classes import are_mixable
from fleetforge.systems.firestorm15.typed.non_ship_lines import Role
from fleetforge.systems.firestorm15.typed.squadrons import TypedSquadron
from fleetforge.systems.firestorm15.typed.statements import Fault, Ship, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.words import Kind

_HEADINGS = (Role.SECTION, Role.GROUP, Role.SQUADRON)

Block = list[TypedSquadron]


class Mixing:
    """Joins drafts in place. A line is a squadron, unless the words or the layout say otherwise."""

    def __init__(
        self, drafts: list[TypedSquadron], said: list[Statement], roles: Mapping[Statement, Role]
    ) -> None:
        self.drafts, self.said, self.roles = drafts, said, roles

    def faults(self) -> Iterator[Fault]:
        for said in (each for each in self.said if each.joins is not None):
            try:
                self._join_as_told(said)
            except UnclearError as fault:
                yield said.line, fault
        labels = groupby([each for each in self.drafts if each.main_ships], _label)
        for block in [[*drafts] for label, drafts in labels if label]:
            if _cards(block[0]) != _cards(block[-1]) and are_mixable(_ships(block)):
                self._join(block)
        self._join_by_layout(dict(self._headings()))
        self._join_by_layout(dict(self._paragraphs()))

    def _paragraphs(self) -> Iterator[tuple[Statement, Statement]]:
        """Each line with the first of its paragraph."""
        first = None
        for each in self.said:
            first = each if first is None or each.line.follows_gap else first
            yield each, first

    def _headings(self) -> Iterator[tuple[Statement, Statement]]:
        """Each line with its heading, whose reach ends where its indented lines do."""
        head, is_indented = None, False
        for each in self.said:
            is_under = head is not None and each.line.is_indented_under(head.line)
            if head is None or self.roles.get(each) in _HEADINGS or (is_indented and not is_under):
                head = each
            is_indented = is_under and head in self.roles
            yield each, head

    def _join_as_told(self, said: Statement) -> None:
        """`1 Marshal (in the Warden squadron)`; `The Marshal and Wardens are one squadron`."""
        listed = [each for each in self.drafts if each.main_ships]
        lines = set(self.said[: self.said.index(said) + 1])
        above = [each for each in listed if lines.intersection(each.lines)]
        named = {each.id for each in said.joins or ()}
        own = [] if len(named) > 1 and not said.ships else above[-1:]
        if named:
            found = [[e for e in listed if key in {c.id for c in _cards(e)}] for key in named]
            near = listed[max(0, len(above) - 2) : len(above) + 1]
            found = [each if len(each) == 1 else [e for e in each if e in near] for each in found]
            is_plain = all(len(each) == 1 for each in found)
            block = [each for each in listed if each in own or [each] in found]
        else:
            block = _run_ending(above)
            is_all = len(block) == 2 or re.search(r"\b(?:all|three)\b", said.line.text, re.I)
            is_mixed = bool(own) and len(own[0].main_ships) > 1
            is_plain = bool(is_all or is_mixed) and not (said.line.follows_gap and not said.ships)
            block = own if is_mixed and not is_all else block
        if not (is_plain and len(_ships(block)) > 1 and are_mixable(_ships(block))):
            raise UnclearError("it does not say plainly which ships share a squadron")
        self._join(block)

    def _join_by_layout(self, starts: Mapping[Statement, Statement]) -> None:
        """Where each heading or paragraph has one squadron, so has that of the cruisers."""
        listed = (each for each in self.drafts if each.main_ships)
        blocks = {head: [*each] for head, each in groupby(listed, lambda e: starts[e.opening])}
        shared = {head: each for head, each in blocks.items() if len(each) > 1}
        is_habit = len(blocks) - len(shared) > 1 and all(map(_fit, shared.values()))
        cards = [_cards(each[0])[0].card for each in blocks.values() if _cards(each[0])]
        # The blocks may as well be one for each size, or for each designation.
        is_by_size = len({each.model_size.bracket for each in cards}) == len(cards)
        is_by_type = len({each.designation for each in cards}) == len(cards)
        for head, block in shared.items():
            is_typed = head in self.roles and re.fullmatch("[n:<>_p]*T[n:<>,p]*", head.shape)
            is_set_off = head.costs or block[0].opening.line.is_indented_under(head.line)
            is_led = any(each.models == 1 for each in block)
            is_short = any(e.models < _cards(e)[0].card.squadron.min for e in block if _cards(e))
            is_one = head.line.text.lower().startswith("mixed") or head.line.bullet == NUMBERED
            is_told = is_typed and (is_one or (is_set_off and is_led))
            is_shown = is_habit and (is_short or not is_by_type or (is_led and not is_by_size))
            if _fit(block) and (is_told or is_shown):
                self._join(block)

    def _join(self, block: Block) -> None:
        for each in block[1:]:
            block[0].ships += each.ships
            block[0].lines += each.lines
            block[0].name = block[0].name or each.name
            self.drafts.remove(each)


def _label(draft: TypedSquadron) -> str:
    """`squadron a`, which joins the lines that bear it."""
    found = re.search(
        r"\b(?:sq\w*|group) (?-i:[A-H1-9])(?=$| {2}|\t|[:,)])", draft.opening.line.text, re.I
    )
    return found[0].lower() if found else ""


def _run_ending(drafts: Block) -> Block:
    """The last drafts, as far back as they stand together and could be one squadron."""
    run = drafts[-1:]
    for each in reversed(drafts[:-1]):
        if run[0].opening.line.follows_gap or not are_mixable(_ships([each, *run])):
            break
        run.insert(0, each)
    return run


def _ships(block: Block) -> list[Ship]:
    return [ship for each in block for ship in each.ships]


def _cards(draft: TypedSquadron) -> list[Listing]:
    return list({e.listing.id: e.listing for e in draft.main_ships if e.listing}.values())


def _fit(block: Block) -> bool:
    """Whether they could be one legal squadron. `4 Darts` twice is two, and so are two Zeniths."""
    cards = [card for each in block for card in _cards(each)]
    is_own = any(e.repeat > 1 or Kind.ALONE in e.opening.shape for e in block)
    is_own = is_own or any(each.stands_alone for each in block[1:])
    is_each_once = len({each.id for each in cards}) == len(cards)
    is_by_model = any(s.models == 1 and not s.is_large for s in _ships(block))
    if is_own or len(cards) < len(block) or not (is_each_once or is_by_model):
        return False
    most = min(each.card.squadron.max for each in cards)
    return are_mixable(_ships(block)) and sum(each.models for each in block) <= most
