"""Ships and Flights without a board, and a referee whose dice are scripted."""

from itertools import count

from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Card
from fleetforge.systems.firestorm15.dice.pools import Roll
from fleetforge.systems.firestorm15.dice.sources import ScriptedDice
from fleetforge.systems.firestorm15.engine.core.attacks import Attack, Shot
from fleetforge.systems.firestorm15.engine.core.decisions import play_out
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import profile_of
from fleetforge.systems.firestorm15.engine.core.referee import Referee
from fleetforge.systems.firestorm15.engine.core.wording import word

STATS = dict.fromkeys(STAT_LABELS, 0) | dict(dr=4, cr=6, mv=8, hp=8, cp=4, ap=3, pd=3)  # noqa: C408
_ids = count()


def gun(dice=4, kind="broadside", arc="fore", mars=()):
    dice = [dice] * 4 if isinstance(dice, int) else dice
    return {"kind": kind, "arc": arc, "dice": dice, "mars": mars}


def card(*mars, guns=None, designation="cruiser", cost=60, cloak=False, **stats):
    return Card.model_validate(
        {
            "name": designation.title(),
            "designation": designation,
            "cost": cost,
            "squadron": {"min": 1, "max": 6},
            "stats": STATS | stats,
            "cloak": cloak,
            "mars": mars,
            "weapons": [gun(), gun(kind="torpedo")] if guns is None else guns,
        }
    )


def ship(*mars, side=0, squadron=None, state=None, **figures):
    """A cruiser, in its side's one squadron unless told otherwise."""
    number, profile = next(_ids), profile_of(card(*mars, **figures))
    squadron = side if squadron is None else squadron
    made = Ship(id=number, side=side, squadron=squadron, name=f"S{number}", profile=profile)
    for key, value in (state or {}).items():
        setattr(made, key, value)
    return made


def enemy(*mars, **rest):
    return ship(*mars, side=1, **rest)


def flight(kind, wings, side=0, **state):
    return Flight(id=next(_ids), side=side, name=kind, type=kind, wings=wings, **state)


def shot(firer, index=0, band=1, **conditions):
    return Shot(firer, firer.profile.guns[index], band, **conditions)


def attack(target, *shots, projected=0):
    shots = tuple(each if isinstance(each, Shot) else shot(each) for each in shots)
    return Attack(target, shots, projected)


class Script(Referee):
    """`hits` are the totals of the first rolls for hits; `faces` serve every other die."""

    def __init__(self, *pieces, faces=(), hits=(), near=True):
        ships = [each for each in pieces if isinstance(each, Ship)]
        super().__init__(ScriptedDice(faces), ships, [p for p in pieces if p not in ships])
        self.hits, self.near = list(hits), near
        self.pools, self.asked = [], []

    def within(self, ship, piece, inches):
        return self.near

    def roll(self, pool, purpose, piece):
        self.pools.append((purpose, pool))
        if not self.hits:
            return super().roll(pool, purpose, piece)
        roll = Roll(self.hits.pop(0), 0, [], [], [])
        self.log_roll(pool, roll, purpose, piece)
        return roll

    def rolled(self, purpose):
        return [pool for each, pool in self.pools if each == purpose]

    def play(self, steps, **answers):
        """Run a sequence, answering kinds of decision as given and the rest by default."""

        def answer(decision):
            self.asked.append(decision)
            assert decision.question(str)
            given = answers.get(decision.kind.replace("-", "_"), decision.default)
            return given(decision) if callable(given) else given

        result = play_out(steps, answer)
        self.done()
        return result

    def done(self):
        self.dice.check_used_up()
        assert not self.hits
        assert all(word(event, str).endswith(".") for event in self.events)

    def last(self, kind):
        return [event for event in self.events if event["kind"] == kind][-1]


def two_dice(*totals):
    return [face for total in totals for face in (total // 2, total - total // 2)]
