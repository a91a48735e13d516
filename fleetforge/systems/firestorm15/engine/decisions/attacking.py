"""Declaring attacks: which weapons fire at what, linked, combined or split."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fleetforge.systems.firestorm15.catalogue.cards import WeaponKind
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.dice.sources import Dice
from fleetforge.systems.firestorm15.engine.core.attacks import (
    Attack,
    Shot,
    Why,
    attack_pool,
    gun_dice,
)
from fleetforge.systems.firestorm15.engine.core.decisions import (
    Answer,
    Decision,
    IllegalAnswer,
    Namer,
    Steps,
)
from fleetforge.systems.firestorm15.engine.core.declaring import declaration_problem, linkable
from fleetforge.systems.firestorm15.engine.core.defences import pd_pool, pd_problem
from fleetforge.systems.firestorm15.engine.core.firing import barrage_pool, barrage_problem
from fleetforge.systems.firestorm15.engine.core.flak import flak_pool
from fleetforge.systems.firestorm15.engine.decisions.answers import (
    POINT_DEFENCE,
    Volley,
    as_volleys,
    refuse,
)
from fleetforge.systems.firestorm15.engine.queries.targeting import Aim, attack_of
from fleetforge.systems.firestorm15.engine.state import Model, State


@dataclass(slots=True)
class Declare(Decision):
    """Answered with a list of Volleys made from `aims`; an empty one holds fire."""

    state: State
    aims: Sequence[Aim]
    _by_key: dict[tuple[int, int, int], Aim] = field(default_factory=dict, init=False, repr=False)

    def aims_in(self, volley: Volley) -> list[Aim]:
        if not self._by_key:
            self._by_key = {aim[:3]: aim for aim in self.aims}
        if not volley.weapons:
            raise IllegalAnswer("An attack needs at least one weapon.")
        try:
            return [self._by_key[ship, weapon, volley.target] for ship, weapon in volley.weapons]
        except KeyError as error:
            ship, weapon, target = error.args[0]
            raise IllegalAnswer(self._cannot_bear(ship, weapon, target)) from None

    def _cannot_bear(self, ship: int, weapon: int, target: int) -> str:
        if ship not in self.state.ship or target not in self.state.piece:
            return f"{self.kind}: no ship has the id {ship}, or no target the id {target}."
        return (
            f"{self.state.name(ship)}'s {self.weapon_name(ship, weapon)} cannot fire at "
            f"{self.state.name(target)} now: it needs range, arc and Line of Sight."
        )

    def weapon_name(self, ship: int, weapon: int) -> str:
        guns = self.state.ship[ship].profile.guns
        if weapon == POINT_DEFENCE:
            return "Point Defence"
        return guns[weapon].name if 0 <= weapon < len(guns) else f"weapon {weapon}"

    def read(self, answer: Answer) -> list[Volley]:
        return as_volleys(answer, self.kind)

    def check(self, answer: Answer) -> None:
        refuse(self.problem(self.read(answer)))

    def problem(self, volleys: Sequence[Volley]) -> str | None:
        """The rule that volleys made from `aims` break."""
        raise NotImplementedError

    def pool(self, volley: Volley, why: Why = None) -> Pool:
        """The dice that a volley would roll, and the face that they need."""
        raise NotImplementedError

    def dice_to_split(self, aim: Aim) -> int:
        """What the shares of this weapon must add up to."""
        shot = aim.shot
        return gun_dice(shot.ship, shot.gun, shot.band) if shot else aim.dice

    def random_answer(self, dice: Dice) -> list[Volley]:
        if dice.d6() > 2:
            usual: list[Volley] = self.default
            return usual
        volleys: list[Volley] = []
        for _ in range(min(8, len(self.aims))):
            more = [*volleys, *self._any_use(dice.choice(self.aims), dice)]
            volleys = volleys if self.problem(more) else more
        return volleys

    def _any_use(self, aim: Aim, dice: Dice) -> list[Volley]:
        """Alone, linked with another weapon, or split with another target."""
        other, total = dice.choice(self.aims), self.dice_to_split(aim)
        twins = [each for each in self.aims if each[:2] == aim[:2] and each is not aim]
        if other.target == aim.target and other is not aim:
            return [Volley(aim.target, (aim[:2], other[:2]))]
        if twins and total > 1 and dice.d6() > 3:
            share = 1 + dice.below(total - 1)
            shares = ((aim, share), (dice.choice(twins), total - share))
            return [Volley(each.target, (aim[:2],), part) for each, part in shares]
        return [Volley(aim.target, (aim[:2],))]


def declare(decision: Declare) -> Steps[list[Volley]]:
    return decision.read((yield decision)) if decision.aims else []


class DeclareFire(Declare):
    """Primaries and torpedoes. The default links all that it can on the likeliest targets."""

    kind = "fire"
    _last_checked: tuple[list[Volley], list[Attack], str | None] = ([], [], None)

    def question(self, name: Namer) -> str:
        return "Declare all of the squadron's attacks."

    def attack(self, volley: Volley) -> Attack:
        """As the core's `attack_pool` and `attack_chances` take it."""
        shots = [aim.shot for aim in self.aims_in(volley) if aim.shot]
        if volley.share is not None:
            shots = [shot._replace(share=volley.share) for shot in shots]
        return attack_of(self.state, self.state.ship[volley.target], shots)

    def pool(self, volley: Volley, why: Why = None) -> Pool:
        return attack_pool(self.attack(volley), why)

    def problem(self, volleys: Sequence[Volley]) -> str | None:
        return self._checked(volleys)[1]

    def attacks(self, volleys: Sequence[Volley]) -> list[Attack]:
        return self._checked(volleys)[0]

    def _checked(self, volleys: Sequence[Volley]) -> tuple[list[Attack], str | None]:
        """The attacks and the rule that they break. An answer is often checked twice running."""
        if volleys != self._last_checked[0]:
            attacks = [self.attack(each) for each in volleys]
            problem = declaration_problem(attacks) or self._boundary_problem(volleys)
            self._last_checked = list(volleys), attacks, problem
        return self._last_checked[1:]

    def _boundary_problem(self, volleys: Sequence[Volley]) -> str | None:
        arcs: dict[tuple[int, int], str] = {}
        for volley in volleys:
            for aim in self.aims_in(volley):
                if aim.limited and (arc := _boundary_arc(aim)):  # noqa: SIM102
                    if arcs.setdefault((aim.ship, aim.target), arc) != arc:
                        return (
                            f"{self.state.name(aim.target)} is on the line between two Broadsides "
                            f"of {self.state.name(aim.ship)}, so only one of them can fire at it."
                        )
        return None

    @property
    def default(self) -> list[Volley]:
        volleys: list[Volley] = []
        for torpedo in (False, True):
            free = [aim for aim in self.aims if aim.shot and aim.shot.gun.torpedo is torpedo]
            while free:
                volleys.append(volley := self._best_volley(free))
                ships = [ship for ship, _ in volley.weapons]
                free = [
                    aim
                    for aim in free
                    if aim[:2] not in volley.weapons
                    and not (aim.target == volley.target and aim.ship in ships)
                ]
        return volleys

    def _best_volley(self, aims: Sequence[Aim]) -> Volley:
        by_target: dict[int, list[Aim]] = {}
        for aim in aims:
            by_target.setdefault(aim.target, []).append(aim)
        target = max(by_target, key=lambda each: _promise(self.state.ship[each], by_target[each]))
        shots = linkable(_one_side_of_each_line(by_target[target]))
        return Volley(target, tuple([(shot.ship.id, shot.gun.index) for shot in shots]))


def _boundary_arc(aim: Aim) -> str | None:
    """The arc of a 90 degree Broadside whose target is on its edge."""
    gun = aim.shot.gun if aim.shot and aim.limited else None
    return gun.arc if gun and gun.kind is WeaponKind.BROADSIDE and not gun.fixed else None


def _one_side_of_each_line(aims: Sequence[Aim]) -> list[Shot]:
    arcs: dict[int, str] = {}
    return [
        aim.shot
        for aim in aims
        if aim.shot and (not (arc := _boundary_arc(aim)) or arcs.setdefault(aim.ship, arc) == arc)
    ]


def _promise(target: Model, aims: Sequence[Aim]) -> float:
    """A rough measure of how likely linked fire is to hurt, favouring the wounded."""
    dice = [aim.dice for aim in aims]
    profile = target.profile
    return (
        (max(dice) + sum(dice)) / (profile.dr + profile.shield + 1) * (2 - target.hp / profile.hp)
    )


class DeclarePointDefence(Declare):
    """Against Flights, or Small ships with a Barrage. By default all in range fire."""

    kind, routine = "point-defence", True

    def question(self, name: Namer) -> str:
        targets = dict.fromkeys(aim.target for aim in self.aims)
        return f"Fire Point Defence at {' or '.join(map(name, targets))}?"

    def _firers(self, volley: Volley) -> list[Model]:
        return [self.state.ship[aim.ship] for aim in self.aims_in(volley)]

    def pool(self, volley: Volley, why: Why = None) -> Pool:
        ships, target = self._firers(volley), self.state.piece[volley.target]
        if isinstance(target, Model):
            return barrage_pool(ships, target, why)
        pool = flak_pool(ships, target, why)
        return pool if volley.share is None else pool._replace(dice=volley.share)

    def problem(self, volleys: Sequence[Volley]) -> str | None:
        uses: dict[int, list[Volley]] = {}
        for volley in volleys:
            ships, target = self._firers(volley), self.state.piece[volley.target]
            problem = barrage_problem(ships, target) if isinstance(target, Model) else None
            if problem := problem or pd_problem(ships):
                return problem
            for ship in ships:
                uses.setdefault(ship.id, []).append(volley)
        split = (each for each in uses.values() if len(each) > 1 or each[0].share is not None)
        return next(filter(None, map(self._split_problem, split)), None)

    def _split_problem(self, volleys: Sequence[Volley]) -> str | None:
        ships, shares = self._firers(volleys[0]), [each.share or 0 for each in volleys]
        if any(each.share is None for each in volleys):
            return "Point Defence makes one Attack in an activation."
        same = all(sorted(each.weapons) == sorted(volleys[0].weapons) for each in volleys)
        if not same or sum(not ship.profile.escort for ship in ships) > 1:
            return "Point Defence may split a Combined Attack, but not a Linked one."
        flights = {each.target for each in volleys if each.target in self.state.flight}
        if len(flights) < max(2, len(volleys)):
            return "Point Defence splits an Attack only between different Flights."
        if min(shares) < 1 or sum(shares) != pd_pool(ships):
            return f"It must split exactly its {pd_pool(ships)} dice, at least one to each target."
        return None

    @property
    def default(self) -> list[Volley]:
        """Escorts combine with their Parent; others fire apart, since linking halves the dice."""
        groups: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for aim in {aim.ship: aim for aim in reversed(self.aims)}.values():
            ship = self.state.ship[aim.ship]
            leader = (ship.parent or ship.id) if ship.commanded else -ship.id
            groups.setdefault((leader, aim.target), []).insert(0, aim[:2])
        return [Volley(target, tuple(weapons)) for (_, target), weapons in groups.items()]
