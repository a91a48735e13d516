"""Positions set up by hand, and one step of a game played from them with scripted dice."""

from typing import NamedTuple

import pytest

from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.dice.sources import ScriptedDice
from fleetforge.systems.firestorm15.engine.battle import Battle, GameOver, Secrets
from fleetforge.systems.firestorm15.engine.core.decisions import IllegalAnswer
from fleetforge.systems.firestorm15.engine.core.profiles import profile_of
from fleetforge.systems.firestorm15.engine.decisions.answers import Course
from fleetforge.systems.firestorm15.engine.forces import Force, Formation, Hull
from fleetforge.systems.firestorm15.engine.initial_state import initial_state
from fleetforge.systems.firestorm15.engine.invariants import broken_invariants
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.rules.turn import activate_next
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.engine.space.terrain import Terrain, TerrainKind
from fleetforge.systems.firestorm15.engine.state import Edge, Mine, Phase
from fleetforge.systems.firestorm15.engine.wording import word
from support.combat import card


class Spec(NamedTuple):
    hull: Hull
    at: tuple | None
    state: dict


def ship(x=None, y=None, heading=0, *, mars=(), state=None, flights=(), admiral=False, **figures):
    """An unarmed cruiser that moves 8". Without a place it waits to deploy."""
    if flights:
        figures.setdefault("wings", sum(wings for _, wings in flights))
    profile = profile_of(card(*mars, **{"guns": [], **figures}))
    flights = tuple((WingType(kind), wings) for kind, wings in flights)
    at = None if x is None else (x, y, heading)
    return Spec(Hull(profile, 6, admiral, flights), at, state or {})


def still(*place, **rest):
    """A ship that does not move."""
    return ship(*place, mv=0, **rest)


def terrain(kind, x, y, radius=4):
    return Terrain(TerrainKind(kind), x, y, 0.5 if kind == "gravity-well" else radius)


def course(ship, *path, declare=()):
    return Course(ship.id, path, (declare,) if isinstance(declare, str) else declare)


class ThenMisses(ScriptedDice):
    """Past the end of the script, every die is a 2."""

    rolled = 0

    def roll(self, count):
        self.rolled += count
        assert self.rolled < 5000, "a roll-off that the script does not settle ties for ever"
        faces = super().roll(min(count, len(self.left)))
        return faces + [2] * (count - len(faces))


def _force(name, squadrons, mfv):
    def formation(specs):
        hulls = [each.hull for each in specs]
        escorts = [each for each in hulls[1:] if each.profile.escort and hulls[0].profile.large]
        return Formation("Squadron", tuple(hulls[: len(hulls) - len(escorts)]), tuple(escorts))

    return Force(name, mfv, tuple(map(formation, squadrons)))


class Table:
    """Each side is a list of squadrons, and a lone ship stands for a squadron.

    `a` and `b` are the sides' ships in order. Side A is to play, from the south.
    """

    def __init__(self, a, b=None, *scenery, dice=(), mfv=10_000, hands=((), ()), **settings):
        b = [still(70, 46)] if b is None else b
        sides = [[each if isinstance(each, list) else [each] for each in side] for side in (a, b)]
        forces = [_force(name, side, mfv) for name, side in zip("AB", sides, strict=True)]
        deck = (*hands[0], *hands[1], *settings.pop("deck", ()))
        self.state = state = initial_state(forces, Settings(scenery=scenery, deck=deck, **settings))
        state.sides[1].edge, state.phase, state.turn = Edge.NORTH, Phase.ACTIVATION, 1
        specs = [spec for side in sides for squadron in side for spec in squadron]
        for model, spec in zip(state.ships, specs, strict=True):
            if spec.at:
                model.x, model.y, model.heading = spec.at
                model.reserve, model.waiting = False, None
            for key, value in spec.state.items():
                setattr(model, key, dict(value) if isinstance(value, dict) else value)
        for squadron in state.squadrons:
            refresh(state, squadron.id)
        self.a, self.b = state.fleets
        self.dice = ThenMisses(dice)
        self.battle = Battle(state, self._deal(hands, len(deck)), self.dice, 0)
        self.pending, self.result, self.asked = None, None, []

    @staticmethod
    def _deal(hands, cards):
        ids = [-place - 1 for place in range(cards)]
        held = ids[: len(hands[0])], ids[len(hands[0]) : len(hands[0]) + len(hands[1])]
        rest = [[each for each in ids if each not in hand] for hand in held]
        return [Secrets(None, held[side], rest[side], int(bool(cards))) for side in (0, 1)]

    def airborne(self, index, x, y):
        flight = self.state.flights[index]
        flight.carrier, flight.x, flight.y = None, x, y
        return flight

    def mine(self, x, y, side=1, dice=4):
        mine = Mine(self.state.new_id(), side, self.state.fleets[side][0].id, dice, x, y)
        self.state.mines.append(mine)
        return mine

    def start(self, step):
        self._steps = step(self.battle)
        return self._send(None)

    def activate(self, piece=None):
        """Begin the activation of a Flight or of a ship's squadron; by default, A's first."""
        piece = piece or self.a[0]
        self.state.up_next = piece.side
        self.start(activate_next)
        if self.pending and self.pending.kind == "activate":
            self.send(getattr(piece, "squadron", piece.id))
        return self

    def next_turn(self):
        for piece in self.state.piece.values():
            piece.end_turn()
        return self

    def _send(self, answer):
        try:
            self.pending = self._steps.send(answer)
            self.asked.append(self.pending.kind)
            assert self.pending.question(self.state.name)
            for option in getattr(self.pending, "options", ()):
                each = option[0] if hasattr(self.pending, "pieces") else option
                assert self.pending.label(each, self.state.name)
        except StopIteration:
            self.pending = None
        except GameOver as end:
            self.pending, self.result = None, end.result
        return self

    def send(self, answer):
        self.pending.check(answer)
        return self._send(answer)

    def until(self, kind):
        """Take the defaults as far as a kind of decision, which must come."""
        while self.pending.kind != kind:
            self.send(self.pending.default)
            assert self.pending, f"never asked {kind}, only {self.asked}"
        return self.pending

    def answer(self, kind, answer):
        self.until(kind)
        return self.send(answer)

    def refusal(self, kind, answer):
        with pytest.raises(IllegalAnswer) as refused:
            self.until(kind).check(answer)
        return str(refused.value)

    def finish(self, **answers):
        """Play the step out, with these answers to kinds of decision and defaults for the rest."""
        while self.pending:
            kind = self.pending.kind.replace("-", "_")
            self.send(answers.get(kind, self.pending.default))
        self.dice.check_used_up()
        assert broken_invariants(self.state, self.battle.secrets) == []
        assert all(word(event, self.state) for event in self.battle.events)
        return self

    def move(self, *path, declare=(), **answers):
        """Activate A's first ship, move it, and play the activation out."""
        self.activate().answer("move", course(self.a[0], *path, declare=declare))
        return self.finish(**answers)

    def events(self, kind, **facts):
        return [
            event
            for event in self.battle.events
            if event["kind"] == kind and facts.items() <= event.items()
        ]

    def rolls(self, purpose):
        """(dice, need) of each roll of a kind."""
        return [(each["dice"], each["need"]) for each in self.events("roll", purpose=purpose)]


def place_of(piece):
    return pytest.approx((piece.x, piece.y), abs=1e-3)
