"""What each line could rightly cost, for the audit to hold its typed costs against."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.wings import WING_COST
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType
from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet, PricedSquadron, price
from fleetforge.systems.firestorm15.typed.squadrons import TypedSquadron
from fleetforge.systems.firestorm15.typed.statements import Fault, Ship, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.words import Kind


class LineCosts(NamedTuple):
    """The fields of the same names in a `Use`."""

    fair: tuple[int, ...] = ()
    units: tuple[tuple[int, int], ...] = ()
    rivals: tuple[int, ...] = ()


def price_drafts(drafts: list[TypedSquadron], catalogue: FleetCatalogue) -> PricedFleet:
    squadrons = tuple(each for draft in drafts for each in draft.squadrons())
    return price(Fleet(game=GameType.OPEN, mfv=1).but(squadrons=squadrons), catalogue)


def line_costs(
    drafts: list[TypedSquadron], priced: PricedFleet, *, of_all: bool
) -> dict[Statement, LineCosts]:
    """Those of the lines that give a cost, or else of all that list something."""
    squadrons, found = iter(priced.squadrons), {}
    for draft in (each for each in drafts if each.ships):
        squadron, *_ = (next(squadrons) for _ in range(draft.repeat))
        costed = [each for each in draft.lines if each.costs]
        if (costed or of_all) and all(each.listing for each in draft.ships):
            each_of = _model_costs(draft, squadron)
            wholes = (squadron.points * draft.repeat, squadron.points)
            for said in costed or draft.lines:
                own = tuple(_own_costs(said, each_of))
                is_for_whole = len(costed) == 1 and said is draft.lines[0]
                fair = (*wholes, *own) if is_for_whole else (*own, *wholes)
                units = () if draft.opening.is_exact else tuple(_units(said, draft, each_of))
                found[said] = LineCosts(fair, units, tuple(_rivals(said)))
    return found


def cost_faults(draft: TypedSquadron, costs: dict[Statement, LineCosts]) -> Iterator[Fault]:
    """Doubts that only a squadron's typed costs raise."""
    first, ships = draft.opening, draft.main_ships
    for said in (each for each in draft.lines if each.name_doubt and each.costs and each in costs):
        if said.name_doubt and max(said.costs) > max(costs[said].fair):
            yield said.line, said.name_doubt  # In `Bastion (Old Faithful) 195` it may be an option.
    if not (ships and first.costs) or first.is_exact:
        return
    is_flush = not (ships[0].line.is_indented_under(first.line) or first.line.is_framed)
    if (
        first.fault
        and Kind.WORD in first.shape
        and is_flush
        and costs[first].fair[0] not in first.costs
    ):
        yield first.line, first.fault  # `Behemoth Squadron (240)` may be no heading.
    for said in (
        e for e in draft.lines if len(e.fittings) == 1 and not (e.ships or e.line.may_be_guessed)
    ):
        fitting = said.fittings[0]
        is_doubled = fitting.token.kind is Kind.WING or fitting.most >= (fitting.count or 1) > 1
        is_for_one = (
            ships[0].models > 1 and Kind.EACH not in said.shape and said.costs == [fitting.cost]
        )
        if is_doubled and is_for_one:
            yield said.line, UnclearError("its count could be for each model or for them all")
        elif re.fullmatch("&?Wn", said.shape) and fitting.count in (5, 10):
            yield said.line, UnclearError(f"{fitting.count} could be a count or a cost")


def _units(
    said: Statement, draft: TypedSquadron, each_of: dict[Ship, int]
) -> Iterator[tuple[int, int]]:
    """How many there are of each thing that the line counts, and the price of one."""
    for ship in said.ships or ([] if said.fittings else draft.ships):
        assert ship.listing
        yield from ((ship.models, each_of[ship]), (ship.models, ship.listing.card.cost))
    for each in () if said.ships else said.fittings:
        if each.token.kind is Kind.WING:
            yield each.cost // WING_COST, WING_COST * each.models


def _rivals(said: Statement) -> Iterator[int]:
    """What the line would cost if fewer of its models, or more, took what it names."""
    bare = sum(each.listing.card.cost * each.models for each in said.ships if each.listing)
    most = max((each.models for each in said.fittings), default=0)
    on_one = sum(each.cost for each in said.fittings)
    yield from (bare + on_one * some for some in range(1, most))
    whole = bare + sum(each.cost * each.models for each in said.fittings)
    for each in (each for each in said.fittings if not each.count):  # It may be taken again.
        yield from (whole + each.cost * each.models * n for n in range(1, min(each.most, 9)))
    if len(said.main_ships) > 1 and len({each.after for each in said.fittings}) == 1:
        yield bare + on_one * sum(each.models for each in said.main_ships)


def _own_costs(said: Statement, each_of: dict[Ship, int]) -> Iterator[int]:
    """Every figure that a line could fairly give for what is on it, the likeliest first."""
    on_one = sum(each.cost for each in said.fittings)
    on_all = sum(each.cost * each.models for each in said.fittings)
    printed = {ship: ship.listing.card.cost for ship in said.ships if ship.listing}
    if said.ships or said.fittings:
        yield sum(cost * ship.models for ship, cost in printed.items()) + on_all
        yield sum(each_of[ship] * ship.models for ship in printed) if printed else on_one
    if said.fittings:
        yield from (on_one, on_all)
    for ship, cost in printed.items():
        yield from (cost, cost * ship.models, each_of[ship], each_of[ship] * ship.models)
    for each in said.fittings:
        yield from (each.cost, each.cost * each.models)
        yield WING_COST if each.token.kind is Kind.WING else each.cost // (each.count or 1)


def _model_costs(draft: TypedSquadron, squadron: PricedSquadron) -> dict[Ship, int]:
    by_choice = {
        (each.entry.card, each.entry.options, each.wings): each.each for each in squadron.known
    }
    return {
        ship: by_choice[ship.listing.id, tuple(ship.options), sum(f.wings for f in ship.flights)]
        for ship in draft.ships
        if ship.listing
    }
