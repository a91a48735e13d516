"""What stands between hits and harm: ratings, shields, cloaks and Point Defence."""

from collections.abc import Sequence
from typing import TypeAlias

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.attacks import Attack, Why, half
from fleetforge.systems.firestorm15.engine.core.pieces import Boost, Effect, Flight, Piece, Ship

Aspects: TypeAlias = Sequence[Arc | None]
"""The target's arc that each firer lies wholly in. Mines and blasts have no firer."""

PD_RANGE = 4
_SIDES = (Arc.PORT, Arc.STARBOARD)


def _all_from(aspects: Aspects, *arcs: str) -> bool:
    return bool(aspects) and all(aspect in arcs for aspect in aspects)


def ratings(ship: Ship, aspects: Aspects = ()) -> tuple[int, int]:
    """DR and CR against one attack."""
    profile = ship.profile
    dr = profile.dr
    cr = dr if ship.effects and Effect.CONTAINMENT_LEAK in ship.effects else profile.cr
    if "reinforced-fore" in profile.mars and _all_from(aspects, Arc.FORE):
        cr += 1
    if "reinforced-port-starboard" in profile.mars and _all_from(aspects, *_SIDES):
        cr += 1
    if ship.boosts:
        dr = max(1, dr + ship.boosts.get(Boost.DR, 0))
        cr = max(dr, cr + ship.boosts.get(Boost.CR, 0))
    return dr, cr


def shield_dice(ship: Ship, aspects: Aspects = (), projected: int = 0) -> int:
    """The better of its own shields and a Shield Projector's."""
    if ship.effects and Effect.SYSTEMS_OFFLINE in ship.effects:
        return projected
    own = ship.profile.shield + (ship.boosts.get(Boost.SHIELD, 0) if ship.boosts else 0)
    if ship.shielded_arc is not None:
        own += 1 if _all_from(aspects, ship.shielded_arc) else -1
    return max(own, projected, 0)


def shares_cloak(provider: Ship, ship: Ship) -> bool:
    """Whether Systems Network covers `ship`, if the two are within 4"."""
    networked = all("systems-network" in each.profile.mars for each in (provider, ship))
    mates = provider is not ship and provider.squadron == ship.squadron
    return networked and mates and provider.in_play and provider.own_cloak


def pd_range(ship: Ship) -> int:
    """For attacks and anti-boarding fire. Defensive Fire takes no notice of it."""
    return 2 * PD_RANGE if "bigger-batteries" in ship.profile.mars else PD_RANGE


def pd_dice(piece: Piece) -> int:
    if isinstance(piece, Flight):
        dice = piece.wings * piece.wing.pd
    elif not piece.profile.pd or (piece.effects and Effect.PD_OFFLINE in piece.effects):
        return 0
    else:
        initial = half(piece.profile.pd) if piece.in_asteroids else piece.profile.pd
        damage = piece.damage
        dice = initial - damage if initial > damage else 1
    return max(1, dice + piece.boosts.get(Boost.PD, 0)) if dice and piece.boosts else dice


def pd_pool(pieces: Sequence[Piece], why: Why = None) -> int:
    """Escorts and Flights combine in full. Other ships link, with the strongest as the focus."""
    total, focused = 0, False
    for piece in sorted(pieces, key=pd_dice, reverse=True) if len(pieces) > 1 else pieces:
        dice = own = pd_dice(piece)
        if isinstance(piece, Ship) and not piece.profile.escort:
            dice, focused = half(own) if focused else own, True
        total += dice
        if why is not None:
            why.append(f"{piece.name}: PD {own}" + (f", linked {dice}" if dice != own else ""))
    return total


def pd_problem(pieces: Sequence[Piece]) -> str | None:
    """Why these cannot make one attack, or one anti-boarding roll, with their Point Defence."""
    for piece in pieces:
        if not piece.in_play or not pd_dice(piece):
            return f"{piece.name} has no Point Defence to fire."
    if len(pieces) == 1:
        return None
    ships = [piece for piece in pieces if isinstance(piece, Ship)]
    if len(ships) < len(pieces) or len({ship.squadron for ship in ships}) != 1:
        return "Only ships of one squadron can link or combine their Point Defence."
    for ship in ships:
        if not ship.commanded:
            return f"{ship.name} is Out of Command and cannot link or combine its fire."
    return None


def can_defend(piece: Piece, target: Ship) -> bool:
    """Whether it may give Defensive Fire for the target, if it is near enough."""
    if not piece.in_play or piece.side != target.side or not pd_dice(piece):
        return False
    if piece is target:
        return True
    mate = isinstance(piece, Flight) or (piece.commanded and piece.squadron == target.squadron)
    return mate and target.commanded


def defensive_pool(dice: int, attack: Attack) -> Pool:
    spooked = any("torpedo-spook" in shot.ship.profile.mars for shot in attack.shots)
    return Pool(dice, reroll_hits=spooked)
