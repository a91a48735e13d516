"""Unknown words that passed as names are doubted after all, if the sums leave room for more."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType
from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet, price
from fleetforge.systems.firestorm15.typed.squadrons import TypedSquadron
from fleetforge.systems.firestorm15.typed.statements import Fault, UnclearError
from fleetforge.systems.firestorm15.typed.titles import Titles
from fleetforge.systems.firestorm15.typed.words import Kind


@dataclass
class Sums:
    drafts: list[TypedSquadron]
    titles: Titles
    catalogue: FleetCatalogue

    @cached_property
    def points(self) -> int:
        return self._points(self.drafts)

    def faults(self) -> Iterator[Fault]:
        for draft in self.drafts:
            yield from self._of_heading(draft)
            yield from self._of_nicknames(draft)
        yield from self._of_title()
        yield from self._of_total()
        yield from self._of_repeats()
        yield from self._of_counts()
        for draft in self.drafts if self.titles.header.total != self.points else ():
            yield from _of_fittings(draft)

    def _of_heading(self, draft: TypedSquadron) -> Iterator[Fault]:
        """`Behemoth Squadron (240)` heads the next line only if that is what the line costs."""
        said = draft.opening
        if draft.heading and draft.ships and said.fault and said.costs and Kind.WORD in said.shape:
            is_over = draft.ships[0].line.is_indented_under(said.line) or said.line.is_framed
            if not (is_over or self._points([draft]) in said.costs):
                yield said.line, said.fault

    def _of_nicknames(self, draft: TypedSquadron) -> Iterator[Fault]:
        """`Bastion (Old Faithful) 195` costs more than a Bastion, so the name may be an option."""
        for said in draft.lines:
            if said.name_doubt and said.costs and max(said.costs) > self._points([draft]):
                yield said.line, said.name_doubt

    def _of_title(self) -> Iterator[Fault]:
        if self.titles.costed:
            said, cost = self.titles.costed
            points, stated = self.points, self.titles.stated_total
            if said.fault and points and (cost * 2 < points or cost + points == stated):
                yield said.line, said.fault

    def _of_total(self) -> Iterator[Fault]:
        """Unknown words beside a total are idle only if the ships that were read come to it."""
        said = self.titles.worded_total
        if said and said.fault and self.titles.stated_total != self.points:
            yield said.line, said.fault

    def _of_repeats(self) -> Iterator[Fault]:
        """A class that is named again may only be spoken of, if the total has no room for it."""
        ships = [s for e in self.drafts if not e.opening.is_exact for s in e.main_ships]
        total, seen = self.titles.header.total, set()
        for ship in (each for each in ships if total and each.is_large and not each.count):
            assert ship.listing
            is_again = ship.listing.id in seen
            if is_again and self.points - ship.listing.card.cost == total:
                yield ship.line, UnclearError(f"the total has no room for another {ship.name}")
            seen.add(ship.listing.id)

    def _of_counts(self) -> Iterator[Fault]:
        """A cost that passed as that of each model is of the only one, if the total says so."""
        total = self.titles.header.total
        lines = (e for draft in self.drafts for e in draft.lines if total and len(e.ships) == 1)
        for said in (each for each in lines if Kind.EACH not in each.shape and not each.is_exact):
            others = said.ships[0].models - 1
            if others and any(self.points - others * each == total for each in said.costs if each):
                reason = f"its cost and the total are those of one {said.ships[0].name}"
                yield said.line, UnclearError(reason)

    def _points(self, drafts: Iterable[TypedSquadron]) -> int:
        return priced_drafts(drafts, self.catalogue).points


def _of_fittings(draft: TypedSquadron) -> Iterator[Fault]:
    """Under a ship with its price, `Flak x2 10` may be for all its models, and `Bombers 10` two."""
    if not (draft.main_ships and draft.lines and draft.lines[0].costs) or draft.opening.is_exact:
        return
    ship = draft.main_ships[0]
    is_for_all = ship.listing and ship.models * ship.listing.card.cost in draft.lines[0].costs
    for said in (e for e in draft.lines if len(e.fittings) == 1 and not e.ships):
        fitting = said.fittings[0]
        is_several = ship.models > 1 and fitting.count and Kind.EACH not in said.shape
        is_doubled = fitting.token.kind is Kind.WING or fitting.most >= (fitting.count or 1) > 1
        if is_several and is_for_all and is_doubled and said.costs == [fitting.cost]:
            yield said.line, UnclearError("its count could be for each model or for them all")
        elif re.fullmatch("&?Wn", said.shape) and fitting.count in (5, 10):
            yield said.line, UnclearError(f"{fitting.count} could be a count or a cost")


def priced_drafts(drafts: Iterable[TypedSquadron], catalogue: FleetCatalogue) -> PricedFleet:
    squadrons = tuple(each for draft in drafts for each in draft.squadrons())
    return price(Fleet(game=GameType.OPEN, mfv=1).but(squadrons=squadrons), catalogue)
