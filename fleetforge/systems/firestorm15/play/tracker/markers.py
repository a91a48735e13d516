"""The markers on a ship or a Flight, as letters and in words."""

from collections.abc import Iterator

from fleetforge.core.tracking.view import Tone
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.engine.core.pieces import Effect, Flight, Piece, Ship
from fleetforge.systems.firestorm15.play.tracker.tally import Miniature, Tally

EFFECT_CODES = {
    Effect.PD_OFFLINE: "P",
    Effect.FIRE: "F",
    Effect.SYSTEMS_OFFLINE: "S",
    Effect.WEAPON_DAMAGE: "W",
    Effect.ENGINE_FAILURE: "E",
    Effect.DECOMPRESSION: "D",
    Effect.CONTAINMENT_LEAK: "L",
    Effect.SECONDARY_OFFLINE: "T",
}
SHIP_MARKERS = {
    "reroll_spent": ("r", "re-roll used"),
    "cloaked": ("c", "cloaked"),
    "out_of_command": ("o", "Out of Command"),
    "jammed": ("j", "jammed"),
    "in_asteroids": ("a", "in asteroids"),
    "cut_engines": ("e", "engines cut"),
    "belly_up": ("b", "Belly Up"),
    "shunting": ("s", "shunting out"),
    "shielded_arc": ("h", "Sector Shielding"),
    "boosts": ("g", "a Game Card"),
}

_Marker = tuple[str, str, Tone]


def markers_on(piece: Piece, tally: Tally) -> Iterator[_Marker]:
    return _flight_markers(tally, piece) if isinstance(piece, Flight) else _markers(piece)


def _markers(ship: Ship) -> Iterator[_Marker]:
    for effect, code in EFFECT_CODES.items():
        if count := ship.effects.get(effect, 0):
            times = str(count) if count > 1 else ""
            yield code + times, titled(effect) + (times and f" x{times}"), "bad"
    for name, (code, words) in SHIP_MARKERS.items():
        if getattr(ship, name):
            yield code, words, "plain"
    if ship.energy_to is not None:
        yield "t", f"energy to {ship.profile.guns[ship.energy_to].name}", "plain"
    if ship.reserve:
        never = isinstance(ship, Miniature) and ship.never_arrives
        yield ("never", "never arrives", "quiet") if never else ("res", "in reserve", "quiet")
    if ship.profile.escort and ship.parent is None:
        yield "p", "no Parent", "warn"


def _flight_markers(tally: Tally, flight: Flight) -> Iterator[_Marker]:
    if flight.carrier is not None:
        yield "aboard", f"aboard {tally.name(flight.carrier)}", "quiet"
    if not flight.armed:
        yield "empty", "must rearm", "warn"
    if flight.driven_off:
        yield "off", "Driven Off", "bad"
