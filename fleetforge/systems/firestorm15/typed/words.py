"""The kinds of token, and the English that lists use beside a catalogue's names."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple

from fleetforge.files.words import NUMBER_WORDS
from fleetforge.systems.firestorm15.catalogue.designations import Designation, SubClass
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet.model import GameType


class Kind(StrEnum):
    """Each kind is one character, so that the grammar can be written as patterns over a line."""

    CARD = "C"
    OPTION = "O"
    WING = "W"
    ADMIRAL = "A"
    TYPE = "T"  # Cruiser, heavy cruiser, escort.
    SIZE = "Z"
    FACTION = "F"
    GAME = "G"
    QUOTED = "Q"
    CLASS = "k"
    SQUADRON = "s"
    FLIGHT = "l"
    WINGS = "w"
    MODELS = "m"
    NAMED = "d"
    ON = "r"  # Points at a ship: "on the Bastion".
    WITH = "h"
    EACH = "e"
    ALONE = "u"
    NUMBER = "n"
    COST = "c"
    TIMES = "x"
    POINTS = "p"
    TOTAL = "t"
    OPEN = "<"
    CLOSE = ">"
    BREAK = ":"
    COMMA = ","
    AND = "&"
    FILLER = "_"
    WORD = "y"  # Any other word.


class TypeName(NamedTuple):
    designations: frozenset[str]
    adjective: str = ""

    @property
    def is_escort(self) -> bool:
        return self.designations == {Designation.ESCORT}

    @property
    def sub_class(self) -> str | None:
        """Where the adjective is one that a card would have to bear out."""
        return self.adjective if self.adjective in (SubClass.HEAVY, SubClass.BATTLE) else None


_PHRASES = {
    Kind.ADMIRAL: "admiral, star admiral, fleet admiral, grand admiral, flagship, flag, "
    "adm, amiral, "
    "put the admiral, put my admiral, admiral's, admiral's ship, admiral's on this, "
    "admiral's vessel, admiral's flagship, star admiral's vessel, star admiral's flagship",
    Kind.SIZE: "small, medium, large, massive, smalls, mediums, larges, tier, capital, capitals, "
    "allies, allied, ally",
    Kind.CLASS: "class",
    Kind.MODELS: "model, models, ship, ships, hulls, vessel, vessels, strong, qty, quantity, off, "
    "number of ships, number of models, number in squadron, squadron size",
    Kind.NAMED: "named, called, aka, nicknamed",
    Kind.ON: "on, aboard, on board, onboard, in, for, to, attached to, escorting, assigned to, "
    "commands from",
    Kind.WITH: "with, w, w/, complete with, "
    "inc, incl, including, includes, carrying, carries, has, have, "
    "takes, grouped with, go with, goes with, also has, also with, holding, "
    "led by, accompanied by, joined by, supported by, along with, armed with, gets, packing",
    Kind.EACH: "each, ea, all, both, apiece, per model, per ship, all three, all four, "
    "all of them, all round, across the board, throughout, every ship",
    Kind.ALONE: "unattached, on its own, on her own, by itself, alone, solo, "
    "separate, separate squadron, own squadron",
    Kind.TIMES: "x, times",
    Kind.POINTS: "pts, pt, points, point, p, ppm, cost, costs, costing, pkt, punkte",
    Kind.TOTAL: "total, totals, grand total, totalling, sum, subtotal, in all, altogether, "
    "gesamt, summe, totale, totaal",
    Kind.AND: "and, plus",
    Kind.WINGS: "wing, wings, srs",
    Kind.FILLER: "a, an, the, of, my, as, is, at, its, them, attached, token, tokens, base, "
    "free, this is, basic, stock, vanilla, standard, bare, naked, core, none, yes, here, then, "
    "finally, upgrade, "
    "upgrades, upgraded, option, options, hardpoint, hardpoints, mar, mars, equipped, fitted, "
    "commanded by, under the command of, command ship, flies, flying, first up, next up, "
    "leading the fleet, to finish, to round it off, as a screen, little, for me, "
    "nothing else, no frills, no other upgrades, "
    "air group, air wing, complement, loadout, loaded, launching, embarked, "
    "goes, commanding, commands, in command, leading, this one, of them, usual, trusty, "
    "good old, as usual, as always, obviously, of course, please, heavies, lights, "
    "it, its, it's, that, that's, she, she's, he, he's, his, her, him, this, there, which, will, "
    "be, located, placed, naturally, the above, for above, "
    "for same, lives, in attendance, pls, just, our, "
    "plain, regular, normal, ordinary, these ones, this time, "
    "my fleet is, my list is, lastly, will be, rides, sits, "
    "selections, mixed, accompaniment, no upgrades, no options, no hardpoints, no wings, "
    "no escorts, no admiral, no extras, without upgrades, without wings, without escorts, "
    "admiral: no, admiral: n, admiral: none, wings: none, flights: none, escorts: none",
}
_SPEAKERS = "i, i'm, i am, i'll, i will, i'll be, i will be, i've, i have, i'm going to, we're"
_FIELDING = (
    "take, taking, bring, bringing, run, running, field, fielding, play, playing, use, using, "
    "gone with, gone for, going with, going for"
)
_NOUNS = {
    Kind.SQUADRON: "squadron, sq, sqn, sqdn, sqd, squad, group, unit, pack, wolfpack, flotilla",
    Kind.FLIGHT: "flight",
}
_WINGS = {
    WingType.FIGHTER: "fighter, ftr",
    WingType.BOMBER: "bomber, bomb, bmb",
    WingType.INTERCEPTOR: "interceptor, intercepter, int",
    WingType.ASSAULTER: "assaulter, assault shuttle, assault craft, assault wing, assault boat",
}
_TYPES = {
    **{each.replace("-", " "): each.value for each in Designation},
    **dict.fromkeys(("station", "starbase"), "space-station"),
    **dict.fromkeys(("platform", "satellite"), "weapon-platform satellite"),
    **dict.fromkeys(("dreadnaught", "dread", "dn"), "dreadnought"),
    **dict.fromkeys(("escort", "escorted by", "escort ship"), "escort"),
    "escort carrier": "carrier cruiser",
    "escort frigate": "escort frigate",
    **dict.fromkeys(("big one", "big ship"), "leviathan dreadnought battleship carrier"),
    "bb": "battleship",
    "cv": "carrier",
    "ca": "cruiser",
    "bc": "cruiser",
    "dd": "destroyer",
    **dict.fromkeys(("ff", "frig"), "frigate"),
}
_ADJECTIVES = (
    "heavy, hvy, light, battle, assault, torpedo, shunt, shield, r&d, research, variant, defence"
)


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


HEDGES = _set_of(
    "cancelled extra max maxed full maybe more option perhaps plus possibly probably undecided "
    "unsure"
)

EQUIPMENT = _set_of(
    "ablative admiral advanced armour array assault assaulter barrier battery bay beam blaster "
    "bomb bomber boost booster cannon cloak cloaking coating commodore crew cyber deck defence "
    "device disruptor drive drone elite emitter engine enhanced escort extra field fighter fire "
    "fitted flagship generator grav gravity gun hangar hardpoint heavy hull hyperdrive improved "
    "interceptor jammer jump kinetic lance laser launcher light loadout marine mine missile "
    "module nuclear nuke phaser photon plasma plating pod projector rack radar railgun ram ray "
    "reactor refit reinforced repair scanner sensor shield shuttle stealth system targeting "
    "teleporter thruster torp torpedo tractor troop turret upgrade variant veteran warhead warp "
    "weapon wing"
)
"""Words of things that a ship might carry, beside those of the catalogue's own options."""

OF_ANY_SHIP = HEDGES | _set_of(
    "assault batter battery bigger counter crew deck defence double drone force hidden hull killer "
    "launch mine point quick sector shuttle special system target torpedo torpedoe turret wing"
)
"""Words that alone are short for no option: any ship has such a thing, or any name may."""

TERMS = _set_of(
    "budget allowed mfv game type limit max maximum fleet list roster value starter size play"
)
OF_A_TOTAL = TERMS | _set_of(
    "about activations approx army dot nose exactly far final grand i left out over overall "
    "remaining roughly running section short so spare spent strength that's think under unspent "
    "unused used whole"
)
OF_JOINING = _set_of(
    "above are below combined fielded fly form forming forms go grouped join joined joining joins "
    "lead leads make makes part run running same squadroned these they those together up"
)
TYPES_THAT_ARE_CLASSES = _set_of("drone drones")


def keywords() -> Iterator[tuple[str, Kind, Any]]:
    for kind, phrases in _PHRASES.items():
        yield from ((each, kind, None) for each in phrases.split(", "))
    yield from ((each.value, Kind.GAME, each) for each in GameType)
    for speaker, verb in product(_SPEAKERS.split(", "), _FIELDING.split(", ")):
        yield f"{speaker} {verb}", Kind.FILLER, None
    yield "tourney", Kind.GAME, GameType.TOURNAMENT
    yield from ((word, Kind.NUMBER, n) for word, n in NUMBER_WORDS.items())


def nouns() -> Iterator[tuple[str, Kind, Any]]:
    """The words that also have plurals."""
    for kind, phrases in _NOUNS.items():
        yield from ((each, kind, None) for each in phrases.split(", "))
    for wing, phrases in _WINGS.items():
        yield from ((each, Kind.WING, wing) for each in phrases.split(", "))
    for noun, designations in _TYPES.items():
        for adjective in ("", *_ADJECTIVES.split(", ")):
            yield (
                f"{adjective} {noun}",
                Kind.TYPE,
                TypeName(frozenset(designations.split()), adjective),
            )
