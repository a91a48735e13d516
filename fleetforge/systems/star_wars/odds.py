"""The questions that describe an attack between two cards, and its odds."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from fleetforge.app.odds import Ask, OddsFigure, OddsSheet, Spread
from fleetforge.core.menus import Term
from fleetforge.errors import InputError
from fleetforge.files.words import counted
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.systems.star_wars.attack import StarWarsAttack, outcomes
from fleetforge.systems.star_wars.cards import (
    COLOURS,
    SIZES,
    StarWarsCard,
    cards_of,
    dice_in,
    dice_words,
    tokens_words,
)

NOTES = (
    "Cards' own effects are left out, as are Salvo and all keywords but Bomber.",
    "Both sides play best for this attack alone: for mean hull damage, then a faceup card, then "
    "total damage.",
)
_MOST_DICE, _MOST_TOKENS = 12, 8  # No printed card has more than 10 and 6.
_REACH = {"close": COLOURS, "medium": COLOURS[:2], "long": COLOURS[:1]}
_CONCENTRATE = {"no": "no", "dial": "dial: add a die", "token": "token: reroll", "both": "both"}
_BESIDE = {
    "front": ("left", "right"),
    "left": ("front", "rear"),
    "right": ("front", "rear"),
    "rear": ("left", "right"),
}
_BESIDE_IF_HUGE = _BESIDE | {
    "left": ("front", "left-auxiliary"),
    "right": ("front", "right-auxiliary"),
    "left-auxiliary": ("left", "rear"),
    "right-auxiliary": ("right", "rear"),
    "rear": ("left-auxiliary", "right-auxiliary"),
}


def odds(catalogue: RosterCatalogue, ask: Ask) -> OddsSheet:
    cards = {
        k: each for k, each in cards_of(catalogue).items() if each.kind in ("ship", "squadron")
    }
    labels = _labels(cards, catalogue)
    attacker = cards[_one(ask, "attacker", "Attacker", labels)]
    usual = min(cards.values(), key=lambda e: (e.factions == attacker.factions, e.size != "medium"))
    target = cards[_one(ask, "target", "Target", labels, usual.id)]
    dice, reach, source = _pool(attacker, target, ask)
    if len(dice) > _MOST_DICE or len(target.tokens) > _MOST_TOKENS:
        most = f"{_MOST_DICE} dice against {_MOST_TOKENS} defense tokens"
        raise InputError(f"Exact odds are worked out for at most {most}.")
    is_obstructed = _yes(ask, "obstructed", "Obstructed")
    command = _one(ask, "concentrate", "Concentrate", _CONCENTRATE) if attacker.zones else "no"
    tokens = _tokens(target, ask)
    zone, shields, beside = _shields(target, tokens, ask) if target.zones else ("", 0, 0)
    hull = _number(ask, "hull", "Hull left", target.hull, least=1)
    can_discard = "evade" in tokens and 0 <= _size(target) < _size(attacker)
    attack = StarWarsAttack(
        dice,
        hull,
        shields,
        beside,
        tokens,
        crits_count=bool(target.zones) and (bool(attacker.zones) or "Bomber" in attacker.keywords),
        evade_cancels=reach == "long",
        evaded_dice=1 + (can_discard and _yes(ask, "discard-evade", "Discard Evade")),
        is_obstructed=is_obstructed,
        adds_die=command in ("dial", "both"),
        rerolls_die=command in ("token", "both"),
    )
    into = f" ({zone})" if zone else ""
    heading = f"{labels[attacker.id]}{source} against {labels[target.id]}{into}"
    return _sheet(heading, attack, reach, is_ship=bool(target.zones))


def _labels(cards: Mapping[str, StarWarsCard], catalogue: RosterCatalogue) -> dict[str, str]:
    entries = [catalogue.index[each] for each in cards]
    names = [each.name for each in entries]
    labels = {
        e.id: f"{e.name}, {e.faction}" if names.count(e.name) > 1 else e.name for e in entries
    }
    return dict(sorted(labels.items(), key=lambda each: (not cards[each[0]].zones, each[1])))


def _pool(
    attacker: StarWarsCard, target: StarWarsCard, ask: Ask
) -> tuple[tuple[str, ...], str, str]:
    """The dice that are gathered, the range, and the attacking hull zone in brackets."""
    if not attacker.zones:
        return dice_in(attacker.battery if target.zones else attacker.anti_squadron), "", ""
    armament, source = attacker.anti_squadron, ""
    if target.zones:
        batteries = dict(zip(attacker.zones, attacker.batteries, strict=False))
        batteries |= {"special": attacker.battery} if attacker.battery else {}
        labels = {zone: f"{zone}: {dice or 'no dice'}" for zone, dice in batteries.items()}
        zone = _one(ask, "from", "From", labels)
        armament, source = batteries[zone], f" ({zone})"
    reach = _one(ask, "range", "Range", {each: each for each in _REACH})
    return tuple(each for each in dice_in(armament) if each in _REACH[reach]), reach, source


def _tokens(target: StarWarsCard, ask: Ask) -> tuple[str, ...]:
    """The defence tokens that the target can spend: none at speed 0."""
    if not (own := sorted(target.tokens)):
        return ()
    kept = (some for count in range(len(own), -1, -1) for some in combinations(own, count))
    sets = {",".join(some) or "none": some for some in kept}
    labels = {key: tokens_words(some) or "none" for key, some in sets.items()}
    return sets[_one(ask, "tokens", "Tokens", labels)]


def _shields(target: StarWarsCard, tokens: tuple[str, ...], ask: Ask) -> tuple[str, int, int]:
    """The defending hull zone, its shields, and those that Redirect can reach."""
    full = dict(zip(target.zones, target.shields, strict=False))
    zone = _one(ask, "into", "Into", {each: each for each in full})
    shields = _number(ask, "shields", "Shields", full[zone])
    if "redirect" not in tokens:
        return zone, shields, 0
    neighbours = (_BESIDE_IF_HUGE if target.size == "huge" else _BESIDE).get(zone, ())
    most = max((full.get(each, 0) for each in neighbours), default=0)
    return zone, shields, _number(ask, "beside", "Shields beside", most)


def _sheet(heading: str, attack: StarWarsAttack, reach: str, *, is_ship: bool) -> OddsSheet:
    found = outcomes(attack).items()

    def spread(key: str, label: str) -> Spread:
        amounts = range(1 + max(getattr(each, key) for each, _ in found))
        shares = (sum(p for each, p in found if getattr(each, key) == n) for n in amounts)
        return Spread(key, label, tuple(map(float, shares)))

    def mean(key: str) -> float:
        return float(sum(getattr(each, key) * p for each, p in found))

    destroyed = float(sum(p for each, p in found if each.hull == attack.hull))
    figures = [OddsFigure("hull", "Mean hull damage", mean("hull"))]
    spreads = [spread("hull", "Hull damage")]
    defences = [f"hull {attack.hull}", tokens_words(attack.tokens)]
    if is_ship:
        figures += [
            OddsFigure("shields", "Mean shields lost", mean("shields")),
            OddsFigure("faceup", "Faceup damage card", mean("is_faceup"), is_chance=True),
            OddsFigure("critical", "Critical icon left", mean("has_crit"), is_chance=True),
        ]
        spreads.append(spread("shields", "Shields lost"))
        defences.insert(0, counted(attack.shields, "shield"))
    figures.append(OddsFigure("destroyed", "Destroyed", destroyed, is_chance=True))
    at = f"{reach} range" if reach else "distance 1"
    terms = f"{dice_words(attack.dice) or 'No dice'} at {at}; {', '.join(filter(None, defences))}"
    return OddsSheet(heading, terms, tuple(figures), tuple(spreads), NOTES)


def _size(card: StarWarsCard) -> int:
    return SIZES.index(card.size) if card.size in SIZES else -1


def _one(ask: Ask, key: str, label: str, choices: Mapping[str, str], usual: str = "") -> str:
    return ask(Term(key, label, usual or next(iter(choices)), tuple(choices.items())))


def _yes(ask: Ask, key: str, label: str) -> bool:
    return _one(ask, key, label, {"no": "no", "yes": "yes"}) == "yes"


def _number(ask: Ask, key: str, label: str, most: int, least: int = 0) -> int:
    numbers: Iterable[str] = map(str, range(least, max(least, most) + 1))
    return int(_one(ask, key, label, {each: each for each in numbers}, str(max(least, most))))
