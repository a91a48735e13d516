"""Choices made before a squadron moves: the Order, who goes next, cloaks, power and shields."""

from fleetforge.systems.firestorm15.engine.core.command import (
    Cloak,
    EnergyTransfer,
    SectorShielding,
)
from fleetforge.systems.firestorm15.engine.core.victory import DEFAULT_ORDER, points_needed
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    DisruptorTarget,
    KeepOrder,
    NextActivation,
)
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.space.arcs import QUARTERS
from fleetforge.systems.firestorm15.engine.space.geometry import distance, turn_between
from fleetforge.systems.firestorm15.engine.space.paths import SHARPEST_TURN
from fleetforge.systems.firestorm15.engine.state import Model, State
from fleetforge.systems.firestorm15.play.bots.assaults import rough_prize
from fleetforge.systems.firestorm15.play.bots.captain import likely_pose, plan_for
from fleetforge.systems.firestorm15.play.bots.firepower import DEAD_ON, battery_of, bears
from fleetforge.systems.firestorm15.play.bots.outlook import (
    danger,
    facing,
    fighting_ships,
    lane_of,
    place,
    targets_of,
    threats_to,
)
from fleetforge.systems.firestorm15.play.bots.wings import strikes
from fleetforge.systems.firestorm15.play.bots.worth import HUNTED, TAKE_THE_ADMIRAL

_POINT_BLANK = 4  # Beyond its Move and this, a squadron gains by letting the enemy come nearer.
_DRAWS_FIRE = 0.12  # A cloak saves little of the danger: most of that fire finds another target.
_WORTH_SHIELDING = 0.08  # Of its cost: the least danger for which it plans its move beforehand.
_ONE_SIDED = 0.7  # The part of the danger that must lie in one arc for shields to go there.


def keep_order(decision: KeepOrder, view: View) -> int:
    """The rolled Order, if it asks for less than the default does."""
    state, rolled = view.state, int(decision.options[0])
    enemy, mfv = state.fleets[1 - view.side], state.sides[1 - view.side].mfv
    if rolled == TAKE_THE_ADMIRAL:
        marines = max(
            sum(state.ship[e].ap for e in s.members) for s in state.squadrons if s.side == view.side
        )
        easier = any(each.admiral and rough_prize(view, marines, each) for each in enemy)
    else:
        named = [each for each in enemy if each.profile.size.bracket is HUNTED.get(rolled)]
        easier = sum(each.profile.cost for each in named) < points_needed(DEFAULT_ORDER, mfv)
    return rolled if easier else DEFAULT_ORDER


def next_activation(decision: NextActivation, view: View) -> int:
    """Whatever can strike hardest goes before it is hurt; failing that, the least go first."""
    state = view.state
    one_of_each = {each.squadron: each for each in state.ships_of(1 - view.side)}
    enemies = [complex(each.y, each.x) for each in one_of_each.values()]
    unit: int = max(decision.options, key=lambda each: _urgency(state, each, enemies))
    return unit


def _urgency(state: State, unit: int, enemies: list[complex]) -> float:
    if flight := state.flight.get(unit):
        at, reach, weight = place(flight), flight.move + 1.5, 10.0 * flight.wings * strikes(flight)
        weight *= max(1, flight.wing.torpedo)
    elif ships := state.members(unit):
        at, reach = place(ships[0]), ships[0].move + _POINT_BLANK
        weight = sum([each.profile.cost for each in ships])
    else:
        return 0.0
    gap = min([abs(each - at) for each in enemies]) if enemies else 0.0
    return weight * (2 - gap / reach) if gap < reach else -weight


def cloak(decision: Cloak, view: View) -> bool:
    """On, if it would save more points than its halved guns would miss."""
    state = view.state
    ship = state.ship[decision.ship]
    mates = fighting_ships(state, ship)
    leader = mates[0]  # All decide alike, since linked fire is no stronger than its parts.
    if leader is not ship and leader.profile.cloak and not leader.effects:
        return leader.cloak_on
    return _balance(view, leader, mates, True) >= _balance(view, leader, mates, False)


def _balance(view: View, ship: Model, mates: list[Model], cloaked: bool) -> float:
    run = 0.8 * ship.move
    targets = targets_of(view, ship, mates, battery_of(mates, cloaked), run)
    onward = place(ship) + facing(ship.heading) * run
    exposed = danger(threats_to(view.state, ship, run, cloaked), onward)
    return (targets[0].promise if targets else 0.0) - _DRAWS_FIRE * exposed


def energy_transfer(decision: EnergyTransfer, view: View) -> int | None:
    """To the heaviest primary that will bear, after the move that it means to make."""
    ship = view.state.ship[decision.ship]
    plan = plan_for(view, ship) if _enemy_within(view.state, ship, 24 + ship.move) else None
    if plan is None or plan.target is None:
        usual: int | None = decision.default
        return usual
    lane = lane_of((plan.target.at - plan.at) * plan.bow.conjugate())
    guns = [gun for gun in ship.profile.guns if gun.index in decision.options and bears(gun, lane)]
    return max(guns, key=lambda gun: sum(gun.dice)).index if guns else None


def sector_shielding(decision: SectorShielding, view: View) -> str | None:
    """Toward the enemy, if after its move nearly all of the danger will lie in one arc."""
    state = view.state
    ship = state.ship[decision.ship]
    # The shields go back to normal in the End Phase, so only those yet to fire matter.
    if all(each.activated for each in state.ships_of(1 - ship.side)):
        return None
    leader = fighting_ships(state, ship)[0]
    if leader is not ship and "sector-shielding" in leader.profile.mars:
        return leader.shielded_arc if _in_line(ship, leader) else None
    threats = threats_to(state, ship, 0, ship.cloaked, this_turn=True)
    if danger(threats, place(ship)) < _WORTH_SHIELDING * ship.profile.cost:
        return None
    at, bow = likely_pose(view, ship)
    by_arc = [0.0] * DEAD_ON
    for threat in threats:
        by_arc[lane_of((threat.at - at) * bow.conjugate()) % DEAD_ON] += danger([threat], at)
    worst = max(by_arc)
    return QUARTERS[by_arc.index(worst)].value if worst > _ONE_SIDED * sum(by_arc) else None


def _in_line(ship: Model, leader: Model) -> bool:
    """Whether it can be expected to end its move facing as the leader does."""
    return abs(turn_between(ship.heading, leader.heading)) <= SHARPEST_TURN


def _enemy_within(state: State, ship: Model, inches: float) -> bool:
    return any(distance(ship, each) < inches for each in state.ships_of(1 - ship.side))


def disruptor_target(decision: DisruptorTarget, view: View) -> int:
    """The dearest of the nearest few, since range makes it harder."""
    nearest = [view.state.ship[each] for each in decision.options[:4] if each is not None]
    return max(nearest, key=lambda each: each.profile.cost).id
