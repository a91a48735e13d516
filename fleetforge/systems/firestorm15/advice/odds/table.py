"""Odds as rows of words and as plain data."""

from typing import Any

from fleetforge.files.words import percent
from fleetforge.systems.firestorm15.advice.odds.attacks import Odds
from fleetforge.systems.firestorm15.advice.odds.boarding import BoardingOdds
from fleetforge.systems.firestorm15.dice.pools import Pool

HEADINGS = ("Attack", "Band", "Dice", "Nothing", "1 HP", "Critical", "2 or more")


def cells(odds: Odds) -> tuple[str, ...]:
    """A row under HEADINGS. `*` marks a roll with re-rolls."""
    arcs = "/".join(odds.arcs).replace("port/starboard", "side")
    pool, chances = odds.pool, odds.chances
    need = f"{pool.need}{'+' if pool.need < 6 else ''}"
    return (
        f"{arcs} {odds.weapons}".strip().capitalize(),
        _bands(odds.bands),
        f"{pool.dice} at {need}{'*' if pool.reroll_hits or pool.reroll_misses else ''}",
        *map(percent, (chances.none, chances.hull, chances.critical, sum(chances.criticals[1:]))),
    )


def _bands(bands: tuple[int, ...]) -> str:
    if len(bands) > 1 and bands[-1] - bands[0] == len(bands) - 1:
        return f"{bands[0]}-{bands[-1]}"
    return ",".join(map(str, bands)) or "any"


def odds_data(odds: Odds) -> dict[str, Any]:
    chances = odds.chances
    return {
        "weapons": odds.weapons,
        "arcs": list(odds.arcs),
        "bands": list(odds.bands),
        "roll": _pool_data(odds.pool),
        "reasons": list(odds.reasons),
        "defensive_fire": _pool_data(odds.defensive_fire),
        "point_defence": _pool_data(odds.flak),
        "shields": odds.shields,
        "dr": odds.dr,
        "cr": odds.cr,
        "none": chances.none,
        "hull": chances.hull,
        "critical": chances.critical,
        "criticals": list(chances.criticals),
    }


def boarding_data(odds: BoardingOdds) -> dict[str, Any]:
    return {
        "attackers": odds.attackers,
        "anti_boarding": _pool_data(odds.anti_boarding),
        "defenders": odds.defenders,
        **{outcome.lower(): chance for outcome, chance in odds.outcomes.items()},
    }


def _pool_data(pool: Pool) -> dict[str, Any]:
    return {"dice": pool.dice, "need": pool.need, "reroll_hits": pool.reroll_hits}
