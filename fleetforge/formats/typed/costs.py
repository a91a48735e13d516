"""Typed costs beside the cards' own. They are compared, never trusted."""

from collections.abc import Iterator

from fleetforge.catalogue.wings import WING_COST
from fleetforge.fleet.pricing import PricedFleet, PricedSquadron
from fleetforge.formats.reading import CostDifference
from fleetforge.formats.typed.squadrons import Assembly, Draft
from fleetforge.formats.typed.statements import Ship, Statement
from fleetforge.formats.typed.words import Kind


def cost_differences(assembly: Assembly, priced: PricedFleet) -> Iterator[CostDifference]:
    squadrons = iter(priced.squadrons)
    for draft in (each for each in assembly.drafts if each.ships):
        squadron, *_ = (next(squadrons) for _ in range(draft.repeat))
        if len(squadron.known) < len(squadron.ships) + len(squadron.escorts):
            continue
        each_of = _model_costs(draft, squadron)
        for said in (each for each in draft.lines if each.costs):
            right = _right_costs(said, draft, each_of, assembly.fitting_costs.get(said, []))
            if wrong := [cost for cost in said.costs if cost not in right]:
                line = said.line
                yield CostDifference(line.number, line.source.strip(), max(wrong), right[0])


def _right_costs(
    said: Statement, draft: Draft, each_of: dict[Ship, int], fittings: list[tuple[int, int]]
) -> list[int]:
    """Every figure that the line could fairly give, the likeliest first."""
    whole = sum(cost * ship.models for ship, cost in each_of.items())
    on_one, on_all = (sum(each[n] for each in fittings) for n in (0, 1))
    bare = sum(_base(ship) * ship.models for ship in said.ships)
    fitted = sum(each_of[ship] * ship.models for ship in said.ships)
    has_costed_children = any(each.costs for each in draft.lines if each is not said)
    if not said.ships:
        totals = [on_all, on_one] if said.fittings else [whole]
    elif said is draft.lines[0] and not has_costed_children:
        totals = [whole * draft.repeat, whole, fitted, bare + on_all]
    else:
        totals = [fitted, bare + on_all, whole, whole * draft.repeat]
    parts = [cost for pair in fittings for cost in pair]
    for ship in said.ships:
        parts += [cost * n for cost in (_base(ship), each_of[ship]) for n in (1, ship.models)]
    parts += [WING_COST] if any(each.token.kind is Kind.WING for each in said.fittings) else []
    return [*totals, *parts]


def _base(ship: Ship) -> int:
    return ship.listing.card.cost if ship.listing else 0


def _model_costs(draft: Draft, squadron: PricedSquadron) -> dict[Ship, int]:
    by_choice = {
        (each.entry.card, each.entry.options, str(each.entry.flights)): each.each
        for each in squadron.known
    }
    return {
        ship: by_choice[ship.listing.id, tuple(ship.options), str(tuple(ship.flights))]
        for ship in draft.ships
        if ship.listing
    }
