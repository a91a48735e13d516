"""What never changes about a ship or a Wing, in the form that play reads fastest."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.cards import Arc, Card, Weapon, WeaponKind
from fleetforge.systems.firestorm15.catalogue.designations import Size, titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.catalogue.wings import WingType

BAND_INCHES = 8
BANDS = (1, 2, 3, 4)
SECTORS = (Arc.FORE, Arc.PORT, Arc.STARBOARD, Arc.AFT)


@dataclass(frozen=True, slots=True, eq=False)
class Gun:
    """One weapon system, primary or torpedo. `index` is its place in `Profile.guns`."""

    index: int
    name: str
    kind: WeaponKind
    arc: Arc
    fixed: bool
    dice: tuple[int, ...]
    mars: frozenset[str]
    torpedo: bool

    def bears_to(self, sector: Arc) -> bool:
        sides = self.arc is Arc.PORT_STARBOARD and sector in (Arc.PORT, Arc.STARBOARD)
        return sides or self.arc in (sector, Arc.ALL)


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """A fitted card. It hashes by identity, so it makes a cheap key for a cache."""

    name: str
    type_label: str
    cost: int  # With options, without Wings: what it is worth in Victory Points.
    size: Size
    capital: bool
    installation: bool
    escort: bool
    dr: int
    cr: int
    mv: int
    hp: int
    cp: int
    ap: int
    pd: int
    mn: int
    shield: int
    wings: int
    turn_limit: int
    cloak: bool
    mars: frozenset[str]
    repair_shuttles: int
    guns: tuple[Gun, ...]
    ignored: tuple[str, ...]  # What the card has that this edition lacks.

    @property
    def large(self) -> bool:
        """Large or Massive."""
        return self.size.bracket is Size.LARGE


class WingProfile(NamedTuple):
    move: int
    torpedo: int
    pd: int
    ap: int
    hits_flights_on: int


WINGS = {
    WingType.ASSAULTER: WingProfile(move=15, torpedo=0, pd=1, ap=1, hits_flights_on=4),
    WingType.BOMBER: WingProfile(move=12, torpedo=3, pd=1, ap=0, hits_flights_on=4),
    WingType.FIGHTER: WingProfile(move=15, torpedo=1, pd=1, ap=0, hits_flights_on=3),
    WingType.INTERCEPTOR: WingProfile(move=18, torpedo=0, pd=2, ap=0, hits_flights_on=3),
}


def profile_of(card: Card, cost: int | None = None) -> Profile:
    """The profile of a card that already has its options fitted."""
    stats = card.stats
    mars = [*card.mars, *(m for w in card.weapons for m in w.mars if not MARS[m.id].on_weapon)]
    shuttles = [1 if m.value is None else m.value for m in mars if m.id == "repair-shuttles"]
    return Profile(
        name=card.name,
        type_label=card.type_label,
        cost=card.cost if cost is None else cost,
        size=card.model_size,
        capital=card.is_capital,
        installation=card.is_installation,
        escort=card.is_escort,
        dr=stats.dr,
        cr=stats.cr,
        mv=stats.mv,
        hp=stats.hp,
        cp=stats.cp,
        ap=stats.ap,
        pd=stats.pd,
        mn=stats.mn,
        shield=stats.shield,
        wings=stats.wings,
        turn_limit=stats.turn_limit,
        cloak=card.cloak,
        mars=frozenset(mar.id for mar in mars),
        repair_shuttles=max(shuttles, default=0),
        guns=_guns(card),
        ignored=tuple(dict.fromkeys(_ignored(card))),
    )


def _guns(card: Card) -> tuple[Gun, ...]:
    mounts = [(weapon, arc) for weapon in card.weapons for arc in _mounts(weapon)]
    return tuple(
        Gun(
            index=index,
            name=_gun_name(weapon, arc),
            kind=weapon.kind,
            arc=arc,
            fixed=weapon.fixed,
            dice=weapon.dice,
            mars=frozenset(_gun_mars(card, weapon)),
            torpedo=weapon.kind is WeaponKind.TORPEDO,
        )
        for index, (weapon, arc) in enumerate(mounts)
    )


def _mounts(weapon: Weapon) -> tuple[Arc, ...]:
    """A port/starboard row is two weapon systems, unless it is a Gun Rack or a Turret."""
    if weapon.kind is WeaponKind.OTHER:
        return ()
    twin = weapon.kind in (WeaponKind.BROADSIDE, WeaponKind.TORPEDO)
    return (Arc.PORT, Arc.STARBOARD) if twin and weapon.arc is Arc.PORT_STARBOARD else (weapon.arc,)


def _gun_name(weapon: Weapon, arc: Arc) -> str:
    label = weapon.label
    for both_sides in ("Starboard/Port", "Port/Starboard"):
        label = label.replace(both_sides, titled(arc)) if arc is not weapon.arc else label
    if arc in (Arc.ALL, Arc.PORT_STARBOARD) or arc in label.lower().split():
        return label
    return f"{titled(arc)} {label}"


def _gun_mars(card: Card, weapon: Weapon) -> Iterator[str]:
    """A weapon's own MARs, and those that the card states without naming a weapon."""
    yield from (mar.id for mar in weapon.mars)
    for mar in card.mars:
        if mar.id == "mine-launchers":
            applies = weapon.arc in (Arc.FORE, Arc.ALL)
        else:
            applies = mar.id == "pack-hunters" or weapon.kind is not WeaponKind.TORPEDO
        if applies and MARS[mar.id].on_weapon:
            yield mar.id


def _ignored(card: Card) -> Iterator[str]:
    yield from card.other_rules
    for weapon in card.weapons:
        yield from [weapon.label] if weapon.kind is WeaponKind.OTHER else weapon.other_rules
