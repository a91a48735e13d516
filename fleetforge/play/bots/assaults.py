"""When to board. Marines go once a game, and their ship cannot fire at the one they board."""

from collections.abc import Sequence
from math import exp

from fleetforge.advice.odds_boarding import boarding_odds
from fleetforge.engine.core.anti_boarding import Assault
from fleetforge.engine.core.criticals import CRITICAL_HULL
from fleetforge.engine.core.defences import pd_dice
from fleetforge.engine.core.melee import boarding_problem, boarding_range
from fleetforge.engine.decisions.choices import Boarders
from fleetforge.engine.game import View
from fleetforge.engine.queries.targeting import in_pd_range
from fleetforge.engine.space.geometry import within
from fleetforge.engine.state import Model, Placed, Token
from fleetforge.play.bots.worth import TAKE_THE_ADMIRAL, is_closing, priority, worth_of_loss

_HITS_A_DIE = 0.8
_A_MARINE = 1.0  # Points: spent, it neither boards later nor defends its own ship.
_WINS_THE_GAME = 600
_TOO_MANY_TO_COUNT = 60  # With more dice than this the exact odds are slow, and not in doubt.


def capture_worth(view: View, target: Model) -> float:
    if view.order == TAKE_THE_ADMIRAL and target.admiral:
        return _WINS_THE_GAME
    whole = worth_of_loss(target.profile, target.hp, target.hp, is_closing(view.state))
    return whole * priority(view.state, target, view.order)


def rough_prize(view: View, marines: float, target: Model, under_fire: bool = True) -> float:
    """A quick estimate of what an assault may expect, for choosing where to go."""
    landed = marines - under_fire * _HITS_A_DIE * (pd_dice(target) + 1)
    defenders = target.cp + target.ap
    lead = _HITS_A_DIE * landed - defenders
    if landed < 1 or lead < -3:
        return 0.0
    chance = 1 / (1 + exp(-1.8 * lead / (landed + 0.5 * defenders) ** 0.5))
    return max(0.0, chance * capture_worth(view, target) - _A_MARINE * marines)


def prize(view: View, boarders: Sequence[Placed], target: Model) -> float:
    """What an assault may expect from where everyone now is, less the marines that it spends."""
    state, marines = view.state, sum(each.ap for each in boarders)
    guards = [each for each in state.ships_of(target.side) if in_pd_range(state, each, target)]
    if marines + target.cp + target.ap + sum(map(pd_dice, guards)) > _TOO_MANY_TO_COUNT:
        return rough_prize(view, marines, target)
    if 2 * marines < target.cp + target.ap and isinstance(boarders[0], Model):
        return 0.0
    odds, closing = boarding_odds(Assault(target, boarders, guards)), is_closing(state)
    sabotage = worth_of_loss(target.profile, target.hp, CRITICAL_HULL, closing)
    spent = 0 if closing or isinstance(boarders[0], Token) else _A_MARINE * marines
    return odds.captured * capture_worth(view, target) + odds.sabotage * sabotage - spent


def best_assault(view: View, ships: Sequence[Model]) -> tuple[float, Model, list[Model]] | None:
    """Before firing: the most promising assault that these ships could make afterwards."""
    able, best = [(each, boarding_range(each)) for each in ships if each.ap], None
    for target in view.state.ships_of(1 - view.side) if able else ():
        near = [each for each, reach in able if within(each, target, reach)]
        party = [each for each in near if not boarding_problem(each, target)] if near else near
        if party and (points := rough_prize(view, sum(each.ap for each in party), target)):
            best = max(best or (0, target, party), (points, target, party), key=lambda b: b[0])
    return (prize(view, best[2], best[1]), best[1], best[2]) if best else None


def send_boarders(decision: Boarders, view: View) -> list[int | None]:
    """The best target gets all who can reach it; then the next best, from those who are left."""
    state = view.state
    free = dict(zip(decision.pieces, decision.options, strict=True))
    sent: dict[int, int] = {}
    while free:
        parties: dict[int, list[Placed]] = {}
        for piece, targets in free.items():
            for target in filter(None, targets):
                parties.setdefault(target, []).append(state.piece[piece])
        prizes = {each: prize(view, party, state.ship[each]) for each, party in parties.items()}
        if prizes[target := max(prizes, key=prizes.__getitem__)] <= 0:
            break
        for boarder in parties[target]:
            sent[boarder.id] = target
            del free[boarder.id]
    return [sent.get(each) for each in decision.pieces]
