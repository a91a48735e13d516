"""How an attack is shown: its odds, its reasons and its lines of fire."""

from collections.abc import Sequence

from rich.text import Text

from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.engine.decisions.answers import Volley
from fleetforge.systems.firestorm15.engine.decisions.attacking import Declare
from fleetforge.systems.firestorm15.engine.queries.targeting import aspect_of
from fleetforge.systems.firestorm15.engine.space.arcs import QUARTERS
from fleetforge.systems.firestorm15.engine.space.geometry import distance
from fleetforge.systems.firestorm15.engine.state import Model, State
from fleetforge.systems.firestorm15.play.fire_plan import prospect
from fleetforge.tui.common.look import GOOD, QUIET, WARN, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import LineMark
from fleetforge.tui.firestorm15.game.tools.tool import inches, percent
from fleetforge.tui.firestorm15.game.words import ARCS, health, health_colour

COLUMNS = "dice  dmg crit"


def odds_of(decision: Declare, volley: Volley) -> Text:
    """Under COLUMNS. Torpedoes' dice have a `t`."""
    pool, damage, critical, _ = prospect(decision, volley)
    shot = decision.aims_in(volley)[0].shot
    dice = f"{pool.dice}{'t' if shot and shot.gun.torpedo else ' '}"
    colour = GOOD if damage >= 0.6 else WARN if damage >= 0.25 else QUIET
    return Text.assemble(f"{dice:>3}", (f"{percent(damage):>5}{percent(critical):>5}", colour))


def lie_of(decision: Declare, volley: Volley) -> tuple[Text, Text]:
    """The range, Range Bands and arcs of an attack; and what is left of its target."""
    state, aims = decision.state, decision.aims_in(volley)
    target, shots = state.piece[volley.target], [each.shot for each in aims if each.shot]
    ranges = sorted(distance(state.ship[each.ship], target) for each in aims)
    near, far = round(ranges[0]), round(ranges[-1])
    words = [inches(ranges[0]) if near == far else f'{near}-{far}"']
    if shots:
        words.append("RB" + "-".join(map(str, sorted({each.band for each in shots}))))
        # A turret, or a battery that fires to either side, is named by where the target lies.
        arcs = (
            each.gun.arc
            if each.gun.arc in QUARTERS
            else aspect_of(state.ship[each.ship.id], target)
            for each in shots
        )
        words.append("/".join(dict.fromkeys(ARCS[each] for each in arcs if each)))
    left, full = health(target)
    hull = f"{'HP' if isinstance(target, Model) else 'Wings'} {left}/{full}"
    return line(f"  {' '.join(words)}", QUIET), line(hull, health_colour(left, full))


def chances_in_words(damage: float, critical: float) -> str:
    return f"{percent(damage)} to damage, {percent(critical)} critical"


def explained(decision: Declare, volley: Volley) -> list[Text]:
    pool, _, _, why = prospect(decision, volley)
    ships = list(dict.fromkeys(decision.state.name(ship) for ship, _ in volley.weapons))
    guns = dict.fromkeys(decision.weapon_name(*each) for each in volley.weapons)
    firers = listed(ships) if len(ships) < 3 else f"{len(ships)} ships"
    said = f"{pool.label}: {listed(guns)} of {firers}."
    return [line(said), *(line(each, QUIET) for each in why)]


def lines_of_fire(state: State, volleys: Sequence[Volley], ink: inks.Ink) -> list[LineMark]:
    pairs = dict.fromkeys((ship, each.target) for each in volleys for ship, _ in each.weapons)
    return [LineMark([state.ship[ship], state.piece[target]], ink, 2) for ship, target in pairs]
