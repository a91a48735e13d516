"""A question about odds, as a player puts it, turned into two sides and their conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fleetforge.core.figures import WORDS
from fleetforge.errors import InputError
from fleetforge.files.words import counted, fold, listed
from fleetforge.systems.firestorm15.advice.odds import sides as sides
from fleetforge.systems.firestorm15.advice.odds.attacks import (
    MOST_DICE,
    Conditions,
    Odds,
    firing_odds,
    with_figures,
)
from fleetforge.systems.firestorm15.advice.odds.boarding import BoardingOdds, boarding_odds
from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.engine.core.anti_boarding import Assault
from fleetforge.systems.firestorm15.engine.core.criticals import fragile
from fleetforge.systems.firestorm15.engine.core.pieces import Piece, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import BANDS, SECTORS
from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet, PricedSquadron

_FOR_FIRING = "band arc facing cloaked impeded halved damage torpedoes dr cr shields".split()  # noqa: SIM905


@dataclass(frozen=True, slots=True)
class Question:
    """The arguments of `fleetforge odds`."""

    attacker: str
    target: str | None
    band: int | None = None
    arc: str | None = None
    facing: str | None = None
    cloaked: bool = False
    impeded: bool = False
    halved: bool = False
    damage: int = 0
    torpedoes: bool = False
    board: bool = False
    dr: int | None = None
    cr: int | None = None
    shields: int | None = None
    pd: int | None = None


@dataclass(frozen=True, slots=True)
class Matchup:
    attackers: Sequence[Piece]
    defenders: Sequence[Ship]  # The target, then its squadron-mates.
    conditions: Conditions
    figures: str = ""  # Where the cards' figures come from.
    only_torpedoes: bool = False
    listings: Sequence[Listing] = ()  # The different cards of both sides.

    @property
    def attacker(self) -> str:
        return sides.roll_call(self.attackers)

    @property
    def target(self) -> str:
        first, *mates = self.defenders
        return first.profile.name + (f", with {sides.roll_call(mates)}" if mates else "")

    def firing(self) -> list[Odds]:
        found = firing_odds(self.attackers, self.defenders, self.conditions)
        return [each for each in found if each.weapons == "torpedoes" or not self.only_torpedoes]

    @property
    def boarders(self) -> list[Piece]:
        return [piece for piece in self.attackers if piece.ap]

    @property
    def assault(self) -> Assault:
        if not self.boarders:
            raise InputError(f"{self.attacker}: there are no Assault Points to board with.")
        guards = self.defenders if self.conditions.defensive_fire is None else ()
        return Assault(self.defenders[0], self.boarders, guards)

    def boarding(self) -> BoardingOdds:
        return boarding_odds(self.assault, self.conditions.defensive_fire)

    def notes(self, boarding: bool = False) -> Iterator[str]:
        target = self.defenders[0]
        if fragile(target) and not boarding:
            yield f"Any critical destroys the {target.profile.name}."
        if self.figures:
            yield f"Cards: {self.figures}."


def matchup(
    asked: Question, catalogue: FleetCatalogue, fleet: PricedFleet | None = None
) -> Matchup:
    _refuse_idle_flags(asked, fleet is None and asked.attacker.strip().isdecimal())
    attackers, ours = _attackers(asked, catalogue, fleet)
    (target, *mates), theirs = _defenders(asked, catalogue)
    target = with_figures(target, dr=asked.dr, cr=asked.cr, shield=asked.shields)
    if (asked.dr or asked.cr) and target.profile.cr < target.profile.dr:
        raise InputError(f"CR {target.profile.cr} cannot be less than DR {target.profile.dr}.")
    sides.prepare(attackers, target, asked.damage, asked.cloaked)
    conditions = Conditions(
        bands=(asked.band,) if asked.band else BANDS,
        arcs=(Arc(asked.arc),) if asked.arc else SECTORS,
        impeded=asked.impeded,
        halved=asked.halved,
        facing=Arc(asked.facing) if asked.facing else None,
        defensive_fire=asked.pd,
    )
    listings = list({each.id: each for each in (*ours, *theirs)}.values())
    figures = figures_behind(catalogue, listings)
    return Matchup(attackers, [target, *mates], conditions, figures, asked.torpedoes, listings)


def _refuse_idle_flags(asked: Question, bare_dice: bool) -> None:
    """A flag that changed nothing would pass for one that had been counted."""
    if asked.board:
        if given := [f"--{name}" for name in _FOR_FIRING if getattr(asked, name) not in (None, 0)]:
            raise InputError(f"A Boarding Assault takes no notice of {listed(given, 'or')}.")
    elif bare_dice and asked.pd and not asked.torpedoes:
        raise InputError("--pd is Defensive Fire, which meets only torpedoes: add --torpedoes.")


def figures_behind(catalogue: FleetCatalogue, listings: Sequence[Listing]) -> str:
    kinds = dict.fromkeys(WORDS[catalogue.figures_of(each.card)] for each in listings)
    return f"catalogue {catalogue.label}, {listed(kinds)}" if kinds else ""


def _attackers(
    asked: Question, catalogue: FleetCatalogue, fleet: PricedFleet | None
) -> tuple[Sequence[Piece], list[Listing]]:
    text = asked.attacker.strip()
    if fleet is not None:
        squadron = _squadron(text, fleet)
        return sides.squadron_ships(squadron, 0), [each.listing for each in squadron.known]
    if not text.isdecimal():
        return sides.described(text, catalogue, 0)
    if len(text) > 9 or not 1 <= (dice := int(text)) <= MOST_DICE:
        raise InputError(f"The number of dice must be from 1 to {MOST_DICE}.")
    name = f"{dice} AP" if asked.board else counted(dice, "die", "dice")
    card = sides.plain_card(name, [dice] * len(BANDS), asked.torpedoes, ap=dice)
    return sides.ships_of([card], 0), []


def _squadron(text: str, fleet: PricedFleet) -> PricedSquadron:
    for each in fleet.squadrons:
        if fold(text) in (str(each.number), fold(each.label)):
            if not each.known:
                raise InputError(
                    f"squadron {each.number}: {fleet.catalogue.label} lacks its cards."
                )
            return each
    known = "; ".join(f"{each.number} {each.label}" for each in fleet.squadrons[:20]) or "none"
    raise InputError(f'"{text}" is not a squadron of {fleet.fleet.title}, which has: {known}.')


def _defenders(asked: Question, catalogue: FleetCatalogue) -> tuple[list[Ship], list[Listing]]:
    if asked.target is not None:
        pieces, listings = sides.described(asked.target.strip(), catalogue, 1)
        return [each for each in pieces if isinstance(each, Ship)], listings
    if asked.board:
        raise InputError("Name the card that is boarded.")
    if asked.dr is None or asked.cr is None:
        raise InputError("Name a target card, or give both --dr and --cr.")
    return sides.ships_of([sides.plain_card("a plain target")], 1), []
