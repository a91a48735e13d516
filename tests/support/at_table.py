"""A tracked game of any system, played by the labels that a front would show."""

from fleetforge.app.tracking import start_game
from fleetforge.app.workspace import Workspace


class Seat:
    def __init__(self, game):
        self.game = game

    @classmethod
    def at(cls, *reports, **options):
        return cls(start_game(Workspace(), reports, **options))

    @property
    def view(self):
        return self.game.view()

    @property
    def scores(self):
        return tuple(each.score for each in self.view.sides)

    def owner(self, side, name=None):
        """A model by the start of its name, or without one the side itself."""
        own = self.view.sides[side]
        return next(each for each in own.models if each.name.startswith(name)) if name else own

    def counter(self, side, name, label):
        return next(each for each in self.owner(side, name).counters if each.label == label)

    def set(self, side, name, label, value):
        self.game.make(self.counter(side, name, label).set_to(value))

    def do(self, label, side=None, name=None):
        offers = (self.view if side is None else self.owner(side, name)).moves
        self.game.make(next(each for each in offers if each.label.startswith(label)).move)

    def answer(self, *labels):
        for label in labels:
            offers = (*self.view.question.answers, *self.view.question.numbers)
            self.game.make(next(each for each in offers if each.label.startswith(label)).move)

    def marks(self, side, name):
        return [each.text for each in self.owner(side, name).marks]


def any_move(view, random):
    """One of the moves on offer."""
    if question := view.question:
        offers, counters = [*question.answers[:6], *question.numbers[:9]], question.fields[:3]
        moves = [question.cancel]
    else:
        side = random.choice(view.sides)
        owner = random.choice([view, side, *side.models])
        offers, counters, moves = owner.moves, owner.counters, []
    moves += [each.move for each in offers] * 2
    for each in counters:
        moves.append(each.set_to(random.randint(each.least, min(each.most or 9, 30))))
    return random.choice(moves) if moves else view.moves[0].move
