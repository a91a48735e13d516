"""A piece's card with its present condition, and the roster of both fleets."""

from collections.abc import Iterator

from rich.text import Text

from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.engine.core.profiles import Gun
from fleetforge.systems.firestorm15.engine.state import SIDES, Model, Placed, State, Token
from fleetforge.tui.common.look import BAD, QUIET, WARN, fitted, line
from fleetforge.tui.firestorm15.game.short_names import weapon_within
from fleetforge.tui.firestorm15.game.words import health, health_colour, hull_pips, side_name

_BAR = 10


def card_lines(state: State, piece: Placed, width: int) -> list[Text]:
    """The most telling first, since a small screen shows only the first few."""
    if isinstance(piece, Token):
        return _flight(state, piece)
    profile = piece.profile
    crew = _figures(CP=piece.cp, AP=piece.ap)
    figures = {"DR": profile.dr, "CR": profile.cr, "Sh": profile.shield, "PD": profile.pd}
    lines = [
        Text.assemble(_bar("HP", piece), " ", crew),
        _figures(**figures, Mv=piece.move, TL=profile.turn_limit),
    ]
    if conditions := ", ".join(_conditions(piece)):
        lines.append(line(conditions, WARN))
    lines += _guns(profile.guns, width)
    aboard = [f"{counted(e.wings, titled(e.type))} aboard" for e in state.aboard(piece)]
    rules = [MARS[each].name if each in MARS else each for each in sorted(profile.mars)]
    extras = [*aboard, *([f"Mines {profile.mn}"] if profile.mn else []), *rules]
    return [*lines, line(", ".join(extras), QUIET)] if extras else lines


def card_kind(piece: Placed) -> str:
    if isinstance(piece, Token):
        return "Flight"
    return piece.profile.type_label + (" ★" if piece.admiral else "")


def _flight(state: State, flight: Token) -> list[Text]:
    wing = flight.wing
    lines = [
        _bar("Wings", flight),
        _figures(Mv=flight.move, AD=wing.torpedo, PD=wing.pd, AP=wing.ap),
    ]
    conditions = {
        "Lost": flight.lost,
        f"Aboard {state.name(flight.carrier or flight.home)}": flight.carrier,
        "Torpedoes spent": not flight.armed,
        "Driven Off": flight.driven_off,
    }
    return [*lines, line(", ".join(each for each in conditions if conditions[each]), WARN)]


def _bar(what: str, piece: Placed) -> Text:
    left, full = health(piece)
    cells = min(full, _BAR)
    filled = -(-cells * left // max(1, full))
    bar = ("■" * filled, health_colour(left, full)), ("·" * (cells - filled), BAD)
    return Text.assemble((f"{what} ", QUIET), *bar, f" {left}/{full}")


def _figures(**figures: int) -> Text:
    parts = (Text.assemble((name, QUIET), (str(n), "bold")) for name, n in figures.items())
    return Text(" ").join(parts)


def _conditions(ship: Model) -> Iterator[str]:
    if ship.lost:
        yield titled(ship.lost)
        return
    for effect, count in ship.effects.items():
        yield titled(effect) + (f" ×{count}" if count > 1 else "")
    flags = {
        "Out of Command": not ship.commanded and not ship.reserve,
        "Cloaked": ship.cloaked,
        "Shunting out": ship.shunting,
        "Engines cut": ship.cut_engines and not ship.shunting,
        "Belly Up": ship.belly_up,
        f"Shielding {ship.shielded_arc}": ship.shielded_arc,
        f"Damage: -{ship.damage} AD": ship.damage,
    }
    yield from (name for name, holds in flags.items() if holds)
    yield from (f"{titled(boost)} {amount:+}" for boost, amount in ship.boosts.items() if amount)


def _guns(guns: tuple[Gun, ...], width: int) -> Iterator[Text]:
    """A port weapon and its starboard twin share a line."""
    rows: dict[tuple[str, tuple[int, ...]], list[Gun]] = {}
    for gun in guns:
        name = gun.name.replace("Starboard/Port", "P/S").replace("Port/Starboard", "P/S")
        either = name.replace("Starboard", "P/S").replace("Port", "P/S")
        rows.setdefault((either, gun.dice), []).append(gun)
    for (name, dice), alike in rows.items():
        name = name if len(alike) > 1 or "/" in alike[0].name else alike[0].name
        bands = "".join(f"{each or '-':>3}" for each in dice)
        name += " (fixed)" * alike[0].fixed
        yield fitted(line(weapon_within(name, width - len(bands) - 1)), width, bands)


def roster_lines(state: State, width: int) -> Iterator[Text]:
    """A dot marks each squadron that has yet to activate."""
    for side in SIDES:
        yield fitted(side_name(state, side), width)
        for squadron in (each for each in state.squadrons if each.side == side and each.members):
            ships = [state.ship[each] for each in squadron.members]
            ready = any(each.in_play and not each.activated for each in ships)
            style = "dim strike" if all(each.lost for each in ships) else "" if ready else QUIET
            label = Text.assemble("• " if ready else "  ", line(squadron.name, style))
            yield fitted(label, width, hull_pips(ships))
