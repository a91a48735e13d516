"""Seeded games between random fleets of the bundled factions, with MARs dealt out at random."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from benchmarks.audit import AuditedBattle
from fleetforge.files import places
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from fleetforge.systems.firestorm15.catalogue.mars import MARS, Mar
from fleetforge.systems.firestorm15.catalogue.wings import MAX_WINGS_IN_FLIGHT, WingType
from fleetforge.systems.firestorm15.dice.sources import Dice, SeededDice
from fleetforge.systems.firestorm15.engine.core.decisions import Decision
from fleetforge.systems.firestorm15.engine.core.length import Length
from fleetforge.systems.firestorm15.engine.core.profiles import profile_of
from fleetforge.systems.firestorm15.engine.forces import Force, Formation, Hull
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.engine.settings import Orders, Settings
from fleetforge.systems.firestorm15.engine.space.terrain import Terrain, TerrainKind
from fleetforge.systems.firestorm15.play.bots.protocol import Bot
from fleetforge.systems.firestorm15.play.bots.random_bot import RandomBot
from fleetforge.systems.firestorm15.play.bots.simple import SimpleBot
from fleetforge.systems.firestorm15.play.deck import read_deck

MOST_DECISIONS = 20_000
_ORDERS: tuple[Orders, ...] = ("none", "open", "secret")
_BOARDS = ((72, 48), (48, 48), (48, 36), (36, 48), (24, 40))

house = cache(lambda: load_catalogue(places.bundled("stat_cards")))
house_deck = cache(lambda: read_deck().game_cards)


@dataclass(frozen=True)
class Match:
    seed: int
    forces: Sequence[Force]
    settings: Settings
    random_sides: tuple[bool, bool]

    def bots(self) -> list[Bot]:
        kinds = enumerate(self.random_sides)
        return [RandomBot(self.seed, side) if random else SimpleBot() for side, random in kinds]

    def without(self, mar: str) -> "Match":
        return replace(self, forces=[_stripped(force, mar) for force in self.forces])


def random_match(seed: int, catalogue: FleetCatalogue | None = None) -> Match:
    dice, factions = SeededDice(seed, "match"), list((catalogue or house()).factions.values())
    pair = factions[seed % len(factions)], dice.choice(factions)
    width, height = dice.choice(_BOARDS)
    field = Terrain(TerrainKind.DISTORTION_FIELD, width / 2, height / 2, 3)
    settings = Settings(
        width,
        height,
        terrain_method=dice.below(4),
        scenery=(field,) if dice.d6() == 6 else (),
        length=Length(dice.choice(("fixed", "variable")), 4 + dice.below(3)),
        orders=dice.choice(_ORDERS),
        deck=house_deck() if dice.d6() > 3 else (),
    )
    forces = [_random_force(faction, dice) for faction in pair]
    return Match(seed, forces, settings, (dice.d6() > 2, dice.d6() > 2))


def _random_force(faction: Faction, dice: Dice) -> Force:
    cards = list(faction.cards.values())
    escorts = [each for each in cards if each.is_escort]
    ships = [each for each in cards if not each.is_escort] or cards
    squadrons = []
    for _ in range(12 if dice.below(25) == 0 else 2 + dice.below(4)):
        card = dice.choice(ships)
        hulls = _random_hulls(card, faction, dice)
        escorted = escorts and card.is_large and len(hulls) == 1 and dice.d6() > 2
        attached = _random_hulls(dice.choice(escorts), faction, dice) if escorted else ()
        points = sum(each.profile.cost for each in (*hulls, *attached))
        squadrons.append(Formation(card.name, hulls, attached, points))
    mfv = sum(each.points for each in squadrons)
    return Force(faction.name, max(1, mfv), tuple(squadrons), faction.tactics_bonus, faction.name)


def _random_hulls(card: Card, faction: Faction, dice: Dice) -> tuple[Hull, ...]:
    count = card.squadron.min + dice.below(card.squadron.max - card.squadron.min + 1)
    card = _refitted(card, dice)
    first = min(MAX_WINGS_IN_FLIGHT, (card.stats.wings + 1) // 2)
    sizes = (first, min(MAX_WINGS_IN_FLIGHT, card.stats.wings - first))
    flights = tuple((dice.choice(list(WingType)), size) for size in sizes if size)
    elite = card.but(mars=(*card.mars, Mar(id="elite-crew"))) if dice.d6() == 6 else card
    hulls = [
        Hull(profile_of(each), faction.command_distance, flights=flights) for each in (card, elite)
    ]
    return (*[hulls[0]] * (count - 1), hulls[1])


def _refitted(card: Card, dice: Dice) -> Card:
    """With the oddities that the rarest rules need: marines, frail flagships, twin Broadsides."""
    mars, weapons = [dice.choice(list(MARS)) for _ in range(dice.below(5))], card.weapons
    stats, oddity = card.stats, dice.below(12)
    if oddity == 0:
        stats = stats.but(wings=stats.wings or 2)
    elif oddity == 1:
        stats, mars = stats.but(ap=3 * stats.ap), [*mars, "launch-tubes"]
    elif oddity in (2, 3):
        stats = stats.but(hp=min(3, stats.hp), cp=1, ap=1, dr=min(4, stats.dr), cr=min(6, stats.cr))
    elif oddity == 4:
        weapons, mars = (*weapons, *weapons[:1]), [*mars, "firing-solution"]
    return card.but(
        mars=(*card.mars, *(Mar(id=each) for each in mars)), stats=stats, weapons=weapons
    )


def _stripped(force: Force, mar: str) -> Force:
    def hulls(given: Sequence[Hull]) -> tuple[Hull, ...]:
        return tuple(map(hull, given))

    def hull(given: Hull) -> Hull:
        old = given.profile
        guns = tuple(replace(gun, mars=gun.mars - {mar}) for gun in old.guns)
        shuttles = 0 if mar == "repair-shuttles" else old.repair_shuttles
        new = replace(old, mars=old.mars - {mar}, guns=guns, repair_shuttles=shuttles)
        return replace(given, profile=new)

    squadrons = [
        replace(s, ships=hulls(s.ships), escorts=hulls(s.escorts)) for s in force.squadrons
    ]
    return replace(force, squadrons=tuple(squadrons))


def play_audited(match: Match, seen: Callable[[Decision], None] | None = None) -> Game:
    """Raises AssertionError at the first broken invariant, or if the game does not end."""
    battle = AuditedBattle(match.forces, match.settings, match.seed)
    game, bots = Game(battle), match.bots()
    for _ in range(MOST_DECISIONS):
        assert not (problems := game.broken_invariants()), problems
        battle.after_decision()
        if (decision := game.pending) is None:
            return game
        if seen:
            seen(decision)
        answer = bots[decision.player].answer(decision, game.view(decision.player))
        battle.before_answer(decision, answer)
        game.submit(answer)
    raise AssertionError("the game does not end")
