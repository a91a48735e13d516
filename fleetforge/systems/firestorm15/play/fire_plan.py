"""A declaration of attacks while a player is composing it, and the odds of each attack."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.advice.odds.attacks import flak_odds
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.chances import attack_chances, chances_of
from fleetforge.systems.firestorm15.engine.core.defences import can_defend, pd_pool, ratings
from fleetforge.systems.firestorm15.engine.decisions.answers import Volley
from fleetforge.systems.firestorm15.engine.decisions.attacking import Declare, DeclareFire
from fleetforge.systems.firestorm15.engine.queries.targeting import Aim, aspect_of
from fleetforge.systems.firestorm15.engine.rules.combat import defenders_of
from fleetforge.systems.firestorm15.engine.state import Token

Weapon = tuple[int, int]  # A ship, and a gun's index or POINT_DEFENCE.
ALONE = 0


class Prospect(NamedTuple):
    """For a Flight, `damage` is any effect at all, and `critical` is its destruction."""

    pool: Pool
    damage: float
    critical: float
    why: list[str]


def prospect(decision: Declare, volley: Volley) -> Prospect:
    why: list[str] = []
    pool, target = decision.pool(volley, why), decision.state.piece[volley.target]
    if isinstance(target, Token):
        try:
            odds = flak_odds(pool, target.wings)
        except InputError:  # More dice than can be reckoned with.
            return Prospect(pool, 1, 1, why)
        return Prospect(pool, 1 - odds["Nothing"], odds["Destroyed"], why)
    if isinstance(decision, DeclareFire):
        attack = decision.attack(volley)
        near = defenders_of(decision.state, target) if attack.torpedo else []
        fire = pd_pool([each for each in near if can_defend(each, target)])
        chances = attack_chances(attack, fire)
        why += [f"Defensive Fire: {fire}, if all defend against this alone"] * bool(fire)
    else:
        aspects = [aspect_of(target, decision.state.ship[ship]) for ship, _ in volley.weapons]
        chances = chances_of(pool, *ratings(target, aspects))
    return Prospect(pool, 1 - chances.none, chances.critical, why)


class Option(NamedTuple):
    """A target, for primaries and Point Defence or else for torpedoes."""

    target: int
    torpedo: bool


@dataclass(slots=True)
class Tasking:
    """What one weapon does. Weapons with one target and one `link` are linked where they may be."""

    target: int | None = None
    link: int = 1
    shares: dict[int, int] = field(default_factory=dict)  # Dice by target, under Split Fire.
    sharing: tuple[Weapon, ...] = ()  # Whose dice those are: its own, or a Combined Attack's.


class Split(NamedTuple):
    """Dice that may be shared among targets. The first is the one that they have now."""

    weapons: tuple[Weapon, ...]
    dice: int
    targets: list[int]


class FirePlan:
    def __init__(self, decision: Declare, volleys: Sequence[Volley]) -> None:
        self.decision = decision
        self.aims: dict[Weapon, list[Aim]] = {}
        for aim in decision.aims:
            self.aims.setdefault(aim[:2], []).append(aim)
        self.tasks = {weapon: Tasking() for weapon in self.aims}
        self._adopt(volleys)

    def _adopt(self, volleys: Sequence[Volley]) -> None:
        links: dict[Option, int] = {}
        for volley in volleys:
            option = self.option_of(volley)
            links[option] = links.get(option, 0) + 1
            for weapon in volley.weapons:
                if volley.share is None:
                    self._unsplit(weapon)
                task = self.tasks.pop(weapon)
                self.tasks[weapon] = task  # The order of the tasks keeps each attack's focus.
                if volley.share is None:
                    task.target, task.link = volley.target, links[option]
                else:
                    task.shares[volley.target], task.sharing = volley.share, volley.weapons

    def option_of(self, volley: Volley) -> Option:
        return _option(self.decision.aims_in(volley)[0])

    def options(self) -> list[Option]:
        return list(dict.fromkeys(map(_option, self.decision.aims)))

    def all_at(self, option: Option) -> list[Volley]:
        """The attacks of every weapon that bears on it, linked as the rules' default links them."""
        decision = self.decision
        aims = [each for each in decision.aims if _option(each) == option]
        volleys: list[Volley] = type(decision)(decision.player, decision.state, aims).default
        return volleys

    def toggle(self, option: Option) -> None:
        """Turn every weapon that bears on to a target; if they all are, hold their fire."""
        wanted = self.all_at(option)
        firing = {
            w for each in self.volleys if self.option_of(each) == option for w in each.weapons
        }
        for weapon in firing:
            self.tasks[weapon] = Tasking()
        if not firing >= {weapon for each in wanted for weapon in each.weapons}:
            self._adopt(wanted)

    def retarget(self, weapon: Weapon, step: int) -> None:
        targets = [None, *(each.target for each in self.aims[weapon])]
        self._unsplit(weapon)
        task = self.tasks[weapon]
        task.target = targets[(targets.index(task.target) + step) % len(targets)]

    def _unsplit(self, weapon: Weapon) -> None:
        if shares := self.tasks[weapon].shares:
            self.split(self.tasks[weapon].sharing, dict([next(iter(shares.items()))]))

    def split(self, weapons: tuple[Weapon, ...], shares: dict[int, int]) -> None:
        """If one target has all the dice, it is an ordinary attack."""
        shares = {target: dice for target, dice in shares.items() if dice}
        for weapon in weapons:
            task = self.tasks[weapon]
            task.target, task.sharing = next(iter(shares)), weapons
            task.shares = dict(shares) if len(shares) > 1 else {}

    def make_focus(self, weapon: Weapon) -> None:
        self.tasks = {weapon: self.tasks[weapon]} | self.tasks

    def splitting(self, weapon: Weapon) -> Split | None:
        """Of its whole attack if the rules let that be split, else of the weapon alone."""
        attack = next((each for each in self.volleys if weapon in each.weapons), None)
        target = attack.target if attack else self.aims[weapon][0].target
        groups = dict.fromkeys([attack.weapons if attack else (weapon,), (weapon,)])
        splits = (self._splitting(each, target) for each in groups)
        return next((each for each in splits if len(each.targets) > 1), None)

    def _splitting(self, weapons: tuple[Weapon, ...], first: int) -> Split:
        decision, whole = self.decision, Volley(first, weapons)
        aim, *more = decision.aims_in(whole)
        dice = decision.pool(whole).dice if more else decision.dice_to_split(aim)

        def splits_with(other: int) -> bool:
            borne = all(other in [aim.target for aim in self.aims[each]] for each in weapons)
            pair = [Volley(first, weapons, dice - 1), Volley(other, weapons, 1)]
            return other != first and borne and not decision.problem(pair)

        others = filter(splits_with, (each.target for each in self.aims[weapons[0]]))
        return Split(weapons, dice, [first, *others])

    @property
    def volleys(self) -> list[Volley]:
        made: list[tuple[int, Volley]] = []
        for weapon, task in self.tasks.items():
            if task.shares and weapon == task.sharing[0]:
                made += [(ALONE, Volley(at, task.sharing, n)) for at, n in task.shares.items()]
            elif task.target is not None and not task.shares:
                self._join(made, weapon, task.target, task.link)
        return [volley for _, volley in made]

    def _join(self, made: list[tuple[int, Volley]], weapon: Weapon, target: int, link: int) -> None:
        for at, (other, volley) in enumerate(made):
            joined = volley._replace(weapons=(*volley.weapons, weapon))
            wished = ALONE != link == other and volley.target == target
            if wished and not self.decision.problem([joined]):
                made[at] = (link, joined)
                return
        made.append((link, Volley(target, (weapon,))))


def _option(aim: Aim) -> Option:
    return Option(aim.target, bool(aim.shot and aim.shot.gun.torpedo))
