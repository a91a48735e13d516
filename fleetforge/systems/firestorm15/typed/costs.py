"""Typed costs beside the cards' own. They are compared, never trusted."""

from collections.abc import Iterator

from fleetforge.core.doubts import CostDifference
from fleetforge.systems.firestorm15.catalogue.wings import WING_COST
from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet, PricedSquadron
from fleetforge.systems.firestorm15.typed.squadrons import TypedSquadron
from fleetforge.systems.firestorm15.typed.statements import Ship, Statement
from fleetforge.systems.firestorm15.typed.words import Kind


def cost_differences(drafts: list[TypedSquadron], priced: PricedFleet) -> Iterator[CostDifference]:
    squadrons = iter(priced.squadrons)
    for draft in (each for each in drafts if each.ships):
        squadron, *_ = (next(squadrons) for _ in range(draft.repeat))
        costed = [each for each in draft.lines if each.costs]
        if costed and all(each.listing for each in draft.ships):
            yield from _differences(costed, draft, squadron)


def _differences(
    costed: list[Statement], draft: TypedSquadron, squadron: PricedSquadron
) -> Iterator[CostDifference]:
    each_of = _model_costs(draft, squadron)
    wholes = [squadron.points * draft.repeat, squadron.points]
    for said in costed:
        own = list(_own_costs(said, each_of))
        is_for_whole = len(costed) == 1 and said is draft.lines[0]
        right = [*wholes, *own] if is_for_whole else [*own, *wholes]
        if wrong := [cost for cost in said.costs if cost not in right]:
            yield CostDifference(said.line.number, said.line.source.strip(), max(wrong), right[0])


def _own_costs(said: Statement, each_of: dict[Ship, int]) -> Iterator[int]:
    """Every figure that a line could fairly give for what is on it, the likeliest first."""
    on_one = sum(each.cost for each in said.fittings)
    on_all = sum(each.cost * each.models for each in said.fittings)
    printed = {ship: ship.listing.card.cost for ship in said.ships if ship.listing}
    if said.ships or said.fittings:
        yield sum(cost * ship.models for ship, cost in printed.items()) + on_all
        yield sum(each_of[ship] * ship.models for ship in printed) if printed else on_one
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
