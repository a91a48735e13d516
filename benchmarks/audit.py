"""The thirteen invariants, watched from outside the rules as a game is played.

Those that are facts about one state are the engine's own `broken_invariants`. The rest are about
what happens, and are checked here as each event is logged.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import Any

from fleetforge.systems.firestorm15.dice.sources import SeededDice
from fleetforge.systems.firestorm15.engine.battle import Battle, Secrets
from fleetforge.systems.firestorm15.engine.cards.hands import hand_size
from fleetforge.systems.firestorm15.engine.core.attacks import gun_dice
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.decisions.attacking import Declare, DeclareFire
from fleetforge.systems.firestorm15.engine.forces import Force
from fleetforge.systems.firestorm15.engine.initial_state import initial_state
from fleetforge.systems.firestorm15.engine.invariants import misplaced
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.engine.space.geometry import distance, turn_between
from fleetforge.systems.firestorm15.engine.space.terrain import line_of_sight
from fleetforge.systems.firestorm15.engine.state import Model, Waiting

_LOGGED_TO = 0.02  # The log rounds its inches.


class AuditedBattle(Battle):
    def __init__(self, forces: Sequence[Force], settings: Settings, seed: int) -> None:
        super().__init__(
            initial_state(forces, settings), [Secrets(), Secrets()], SeededDice(seed), seed
        )
        self._conditions = {s.id: [s.hp, s.cp, s.ap] for s in self.state.ships}
        self._gone: dict[int, object] = {}
        self._types = {each.id: each.type for each in self.state.flights}
        self._activated: set[int] = set()
        self._new_activation()

    def _new_activation(self) -> None:
        self._inches_left: dict[int, float] = {}
        self._straight: dict[int, float] = {}
        self._declared: Counter[tuple[int, int]] = Counter()  # (ship, target): weapons
        self._point_defence: Counter[int] = Counter()
        self._splits: Counter[int] = Counter()
        self._boarders: list[int] = []
        self._most_hits = 0

    def log(self, kind: str, **facts: Any) -> None:
        super().log(kind, **facts)
        if watch := getattr(self, f"_on_{kind.replace('-', '_')}", None):
            watch(self.events[-1])

    def after_decision(self) -> None:
        for ship in self.state.ships:
            now, was = [ship.hp, ship.cp, ship.ap], self._conditions[ship.id]
            assert all(map(int.__le__, now, was)), f"1: {ship.name} mended by itself"
            self._conditions[ship.id] = now
            fate = ship.lost or (ship.waiting if ship.waiting is Waiting.NEVER else None)
            if fate or ship.id in self._gone:
                assert self._gone.setdefault(ship.id, fate) == fate, f"2: {ship.name} came back"
        assert all(each.type is self._types[each.id] for each in self.state.flights), "6"

    def before_answer(self, decision: Decision, answer: Answer) -> None:
        if not isinstance(decision, Declare):
            return
        shares: dict[tuple[int, int], list[int]] = {}
        for volley in decision.read(answer):
            for aim in decision.aims_in(volley):
                self._declared[aim.ship, aim.target] += isinstance(decision, DeclareFire)
                self._splits[aim.ship] += volley.share is not None and aim.shot is None
                if aim.shot:
                    whole = gun_dice(aim.shot.ship, aim.shot.gun, aim.shot.band)
                    shares.setdefault(aim[:2], [-whole]).append(volley.share or whole)
        assert not any(map(sum, shares.values())), "7, 8: a weapon rolls its dice exactly once"

    def _on_restored(self, event: Event) -> None:
        if event["what"] in ("hp", "cp", "ap"):
            place = ("hp", "cp", "ap").index(event["what"])
            self._conditions[event["piece"]][place] += event["points"]

    def _on_turn(self, event: Event) -> None:
        self._activated.clear()
        self._between_actions()

    def _between_actions(self) -> None:
        assert not (problems := list(misplaced(self.state))), f"3: {problems}"
        for piece in map(self.state.piece.__getitem__, self._boarders):
            assert piece.ap == 0 if isinstance(piece, Model) else piece.lost, f"10: {piece.name}"
        self._new_activation()

    def _on_activation(self, event: Event) -> None:
        self._between_actions()
        pieces = set(self.state.active.pieces)
        assert pieces and not pieces & self._activated, "4: something activates twice"
        self._activated |= pieces

    def _on_end_phase(self, event: Event) -> None:
        self._between_actions()
        due = [each for each in self.state.flights if each.in_play and not each.launched]
        assert {each.id for each in (*self.state.on_board(), *due)} <= self._activated, "4"  # type: ignore[attr-defined]

    def _on_move(self, event: Event) -> None:
        if event["cause"] != "move":
            return
        piece = self.state.piece[event["piece"]]
        assert piece.id in self.state.active.pieces, "5: it moves out of turn"
        drifting = piece.id in self.state.active.idle
        self._inches_left.setdefault(piece.id, 2 if drifting else piece.move)
        for before, after in pairwise(event["trail"]):
            inches = dist(before[:2], after[:2])
            self._inches_left[piece.id] -= inches - _LOGGED_TO
            if isinstance(piece, Model) and "manoeuverable" not in piece.profile.mars:
                self._check_step(piece, inches, abs(turn_between(before[2], after[2])))
        assert self._inches_left[piece.id] >= 0, f"5: {piece.name} moved too far"

    def _check_step(self, ship: Model, inches: float, turned: float) -> None:
        straight = self._straight.get(ship.id, 0)
        self._straight[ship.id] = 0 if turned else straight + inches + _LOGGED_TO
        limit = ship.profile.turn_limit - ship.boosts.get("turn-limit", 0)
        assert turned <= 45.1 and (not turned or straight >= limit), f"5: {ship.name} turned"

    def _on_attack(self, event: Event) -> None:
        target, firers = self.state.piece[event["piece"]], event["by"]
        pieces = [self.state.piece[each] for each in firers]
        assert target.in_play and all(p.in_play and p.side != target.side for p in pieces), "7"
        if len(firers) > 1:
            assert all(self.state.ship[each].commanded for each in firers), "9: linked"
        if event["weapon"] in ("pd", "barrage"):
            self._point_defence.update(firers)
            assert all(self._point_defence[p] <= max(1, self._splits[p]) for p in firers), "7: PD"
        elif event["weapon"] != "run":
            assert isinstance(target, Model), "7: a weapon fires at a Flight"
            for ship in map(self.state.ship.__getitem__, firers):
                self._check_shot(ship, target)

    def _check_shot(self, ship: Model, target: Model) -> None:
        assert distance(ship, target) <= 32.001, "7: out of range"
        assert not line_of_sight(self.state.terrain, ship, target).blocked, "7: Blocked"
        self._declared[ship.id, target.id] -= 1
        scatters = any("scatter-cannon" in gun.mars for gun in ship.profile.guns)
        assert scatters or self._declared[ship.id, target.id] >= 0, "7: not declared"

    def _on_roll(self, event: Event) -> None:
        if event["purpose"] not in ("shields", "defensive-fire"):
            self._most_hits = max(self._most_hits, event["hits"])

    def _on_damage(self, event: Event) -> None:
        assert 0 <= event["hits"] <= self._most_hits, "8: more hits than were rolled"

    def _on_assault(self, event: Event) -> None:
        self._boarders += event["by"]
        assert all(self.state.ship[p].commanded for p in event["by"] if p in self.state.ship), "9"

    def _on_card(self, event: Event) -> None:
        ship = self.state.ship.get(event["on"])
        assert ship is None or ship.commanded, "9: a card on a ship that is Out of Command"

    def _on_draw(self, event: Event) -> None:
        side = event["side"]
        assert len(self.secrets[side].hand) <= hand_size(self.state, side), "12: Hand size"
