"""When to board. Marines go once a game, and their ship cannot fire at the one they board."""

from collections.abc import Sequence
from math import exp, sqrt

from fleetforge.systems.firestorm15.advice.odds.boarding import boarding_odds
from fleetforge.systems.firestorm15.engine.core.anti_boarding import Assault, best_guards
from fleetforge.systems.firestorm15.engine.core.criticals import CRITICAL_HULL
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice, pd_pool
from fleetforge.systems.firestorm15.engine.core.melee import boarding_problem, boarding_range
from fleetforge.systems.firestorm15.engine.decisions.choices import Boarders
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.targeting import in_pd_range
from fleetforge.systems.firestorm15.engine.space.geometry import within
from fleetforge.systems.firestorm15.engine.state import Model, Placed, Token
from fleetforge.systems.firestorm15.play.bots.worth import (
    TAKE_THE_ADMIRAL,
    is_closing,
    priority,
    worth_of_loss,
)

_HITS_A_DIE = 0.8
_A_MARINE = 2.0  # Points: spent, it neither boards later nor defends its own ship.
_WINS_THE_GAME = 600
_HOPELESS, _SURE = 0.08, 0.5
_TOO_MANY_TO_COUNT = 30


def capture_worth(view: View, target: Model) -> float:
    if view.order == TAKE_THE_ADMIRAL and target.admiral:
        return _WINS_THE_GAME
    whole = worth_of_loss(target.profile, target.hp, target.hp, is_closing(view.state))
    return whole * priority(view.state, target, view.order)


def _rough_chance(marines: float, fire: int, target: Model) -> float:
    landed, defenders = marines - _HITS_A_DIE * fire, target.cp + target.ap
    lead = _HITS_A_DIE * landed - defenders
    if landed < 1 or lead < -4:
        return 0.0
    return 1 / (1 + exp(-1.8 * lead / sqrt(landed + defenders / 2)))


def rough_prize(view: View, marines: float, target: Model, fire: int | None = None) -> float:
    """A quick estimate of what an assault may expect. `fire` is the anti-boarding dice."""
    chance = _rough_chance(marines, pd_dice(target) + 1 if fire is None else fire, target)
    return max(0.0, chance * capture_worth(view, target) - _A_MARINE * marines) if chance else 0.0


def prize(view: View, boarders: Sequence[Placed], target: Model) -> float:
    """What an assault may expect from where everyone now is, less the marines that it spends."""
    state, marines = view.state, sum(each.ap for each in boarders)
    if isinstance(boarders[0], Token):  # Assaulters have no other use.
        return 1 + rough_prize(view, marines, target, 0)
    guards = [each for each in state.ships_of(target.side) if in_pd_range(state, each, target)]
    fire, closing = pd_pool(best_guards(guards)), is_closing(state)
    spent = 0 if closing else _A_MARINE * marines
    chance = _rough_chance(marines, fire, target)
    # The exact odds are slow, so they are kept for when the answer is in doubt.
    capture = capture_worth(view, target)
    in_doubt = _HOPELESS < chance < _SURE and _SURE * capture > spent
    if not in_doubt or marines + fire > _TOO_MANY_TO_COUNT:
        return chance * capture - spent
    odds = boarding_odds(Assault(target, boarders, guards), fire)
    sabotage = worth_of_loss(target.profile, target.hp, CRITICAL_HULL, closing)
    return odds.captured * capture + odds.sabotage * sabotage - spent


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
