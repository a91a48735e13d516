"""Exact odds for a sailing ship's shooting and for a boarding action."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fleetforge.app.odds import Ask, OddsFigure, OddsSheet, Spread
from fleetforge.core.menus import Term
from fleetforge.errors import InputError
from fleetforge.files.words import fold, listed
from fleetforge.rosters.catalogue import RosterCatalogue

Chances = Mapping[int, float]
"""The chance of each amount."""

_WEAPONS = {"Heavy": 2, "Light": 1, "Close Quarter": None, "Indirect": None}
"""The damage of a hit, where the text gives it."""

_MOST_DICE = 100
_YES_OR_NO = (("no", "No"), ("yes", "Yes"))


class SailingShip(NamedTuple):
    name: str
    structure: int
    nerve: int
    crew: int
    positions: dict[str, dict[str, int]]  # The number of each kind of weapon.
    damage: int = 0

    @property
    def is_crippled(self) -> bool:
        return self.damage > self.nerve


def odds(catalogue: RosterCatalogue, ask: Ask) -> OddsSheet:
    ships = {key: e for key in catalogue.index if (e := _ship(catalogue, key))}
    if not ships:
        raise InputError(f"{catalogue.label} has no ship with Structure Points and Nerve.")
    choices = tuple((key, each.name) for key, each in ships.items())
    attacker = ships[ask(Term("attacker", "Attacker", choices[0][0], choices))]
    target = ships[ask(Term("target", "Target", choices[0][0], choices))]
    actions = (("shooting", "Shooting"),) * bool(attacker.positions) + (("boarding", "Boarding"),)
    action = ask(Term("action", "Action", actions[0][0], actions))
    attacker = attacker._replace(
        damage=_number(ask, "own-damage", "Attacker's damage", range(attacker.structure))
    )
    target = target._replace(
        damage=_number(ask, "damage", "Target's damage", range(target.structure))
    )
    return (_shooting if action == "shooting" else _boarding)(attacker, target, ask)


def _shooting(attacker: SailingShip, target: SailingShip, ask: Ask) -> OddsSheet:
    positions = tuple((fold(each), each) for each in attacker.positions)
    position = dict(positions)[ask(Term("position", "Position", positions[0][0], positions))]
    modifier = _number(ask, "modifier", "To hit", range(-6, 7), sign="+")
    multiplier = _number(ask, "multiplier", "Damage times", range(1, 7), 1)
    faces = [face == 10 or (face > 1 and face + modifier >= 6) for face in range(1, 11)]
    dice, said, notes = list[int](), [], []
    for kind, printed in attacker.positions[position].items():
        most, key = _halved(printed, attacker.is_crippled), kind.lower().replace(" ", "-")
        number = _number(ask, key, f"{kind} in range", range(most + 1), most)
        each = _WEAPONS[kind]
        if number and each is None:
            each = _number(ask, f"{key}-damage", f"{kind} damage", range(11))
            notes += [f"The text gives no damage for {kind} weapons: enter it."] * (not each)
        dice += [(each or 0) * multiplier] * number
        said += [f"{number} {kind}"] * bool(number)
    damage = _total([each * is_hit for is_hit in faces] for each in dice)
    hits = _total([int(is_hit) for is_hit in faces] for _ in dice)
    figures = (
        OddsFigure("damage", "Damage", _mean(damage)),
        OddsFigure("hits", "Hits", _mean(hits)),
        OddsFigure("critical", "A critical hit", 1 - 0.9 ** len(dice), True),
        *_fate("", "Target", target, damage),
    )
    return OddsSheet(
        f"{attacker.name} shoots at {target.name}",
        f"{position}: {listed(said) or 'no dice'}{' (Crippled)' * attacker.is_crippled}, "
        f"hitting on {faces.index(True) + 1} or more",
        figures,
        (_spread("damage", "Damage", damage), _spread("hits", "Hits", hits)),
        (*notes, "What a critical hit does is left out: the text lacks that table."),
    )


def _boarding(attacker: SailingShip, target: SailingShip, ask: Ask) -> OddsSheet:
    has_struck = ask(Term("surrendered", "Target surrendered", "no", _YES_OR_NO)) == "yes"
    ours = _number(ask, "modifier", "Attacker's modifier", range(-3, 4), sign="+")
    theirs = _number(ask, "target-modifier", "Target's modifier", range(-3, 4), sign="+")
    crew = _halved(attacker.crew, attacker.is_crippled)
    defenders = _halved(target.crew, target.is_crippled or has_struck)
    dealt, taken = _blows(crew, ours), _blows(defenders, theirs - has_struck)
    pairs = [(a - b, p * q) for a, p in dealt.items() for b, q in taken.items()]
    figures = (
        OddsFigure("win", "Attacker wins", sum(p for lead, p in pairs if lead > 0), True),
        OddsFigure("draw", "Draw", sum(p for lead, p in pairs if lead == 0), True),
        OddsFigure("loss", "Attacker loses", sum(p for lead, p in pairs if lead < 0), True),
        OddsFigure("damage", "Damage dealt", _mean(dealt)),
        OddsFigure("taken", "Damage taken", _mean(taken)),
        *_fate("", "Target", target, dealt),
        *_fate("own-", "Attacker", attacker, taken),
    )
    return OddsSheet(
        f"{attacker.name} boards {target.name}",
        f"Crew Strength {crew} against {defenders}",
        figures,
        (_spread("damage", "Damage dealt", dealt), _spread("taken", "Damage taken", taken)),
        ("The test to grapple and the loser's Nerve Test are left out: the text lacks them.",),
    )


def _blows(crew: int, modifier: int) -> Chances:
    return _total([[2 * (face + modifier >= 6) for face in range(1, 10)] + [4]] * crew)


def _fate(key: str, who: str, ship: SailingShip, damage: Chances) -> tuple[OddsFigure, ...]:
    after = [(ship.damage + amount, chance) for amount, chance in damage.items()]
    crippled = sum(chance for total, chance in after if ship.nerve < total < ship.structure)
    sunk = sum(chance for total, chance in after if total >= ship.structure)
    return (
        OddsFigure(f"{key}crippled", f"{who} left Crippled", crippled, True),
        OddsFigure(f"{key}sunk", f"{who} sunk", sunk, True),
    )


def _total(dice: Iterable[Sequence[int]]) -> Chances:
    """The sum of dice, each given as what its faces score."""
    chances = {0: 1.0}
    for faces in dice:
        before, chances = chances, {}
        for score, ways in Counter(faces).items():
            for amount, chance in before.items():
                chances[amount + score] = chances.get(amount + score, 0) + chance * ways / 10
    return chances


def _mean(chances: Chances) -> float:
    return sum(amount * chance for amount, chance in chances.items())


def _spread(key: str, label: str, chances: Chances) -> Spread:
    return Spread(key, label, tuple(chances.get(n, 0) for n in range(max(chances) + 1)))


def _halved(number: int, is_halved: bool) -> int:
    return (number + 1) // 2 if is_halved else number


def _number(ask: Ask, key: str, label: str, among: range, usual: int = 0, sign: str = "") -> int:
    choices = tuple((str(each), f"{each:{sign}}" if each else "0") for each in among)
    return int(ask(Term(key, label, str(usual), choices)))


def _ship(catalogue: RosterCatalogue, card_id: str) -> SailingShip | None:
    """A card's figures, if it has those of a ship."""
    card = catalogue.written_cards[card_id].card
    stats = {fold(name): value for name, value in card.stats.items()}
    structure, nerve = _figure(stats.get("structure points")), _figure(stats.get("nerve"))
    positions = {}
    for each in card.profiles:
        row = {fold(name): value for name, value in each.stats.items()}
        if weapons := {kind: n for kind in _WEAPONS if (n := _figure(row.get(fold(kind))))}:
            positions[each.name] = weapons
    crew = _figure(stats.get("crew strength"))
    dice = [crew, *(number for each in positions.values() for number in each.values())]
    is_whole = structure and "nerve" in stats and max(dice) <= _MOST_DICE
    name = catalogue.index[card_id].name
    return SailingShip(name, structure, nerve, crew, positions) if is_whole else None


def _figure(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 4 else 0
