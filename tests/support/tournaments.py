"""Small tournaments, in memory and on disk."""

import json

from fleetforge.core.scoring import Scoring
from fleetforge.organiser.rounds import scores
from fleetforge.organiser.rounds.store import RoundsStore
from fleetforge.organiser.rounds.stored import ReportedScore, Rounds
from fleetforge.organiser.rounds.tournament import Tournament
from fleetforge.systems.firestorm15.event import FleetEvent

NAMES = ("Ada", "Ben", "Cy", "Dev", "Erin", "Farid", "Gita", "Hana")
HEADER = "round,player,opponent,score,opponent_score,winner,conceded\n"
THREE_ONE_NIL = Scoring(bands=[{"lead": 1, "winner": 3, "loser": 0}], draw=1)


def tournament_of(players, **settings):
    names = [f"P{n}" for n in range(players)] if isinstance(players, int) else players
    event = FleetEvent(name="Open", game="open", mfv=800, players=names, **settings)
    return Tournament(event, Rounds(kind="rounds"))


def finish_round(tournament, score_of=lambda game: (200, 100)):
    for game in tournament.round().unfinished:
        result = ReportedScore(scores=score_of(game))
        scores.enter(tournament, len(tournament.rounds), game, result, "a test")


class EventDay:
    """An event in a folder, and the commands that run it."""

    def __init__(self, folder, run, players=NAMES[:4], settings=""):
        self.folder, self.run, self.path = folder, run, folder / "event.toml"
        text = f'name = "Open"\ngame = "tournament"\nmfv = 800\nplayers = {json.dumps(players)}\n'
        self.path.write_text(text + settings, encoding="utf-8")
        self.store = RoundsStore(self.path)

    def __call__(self, command, *args, refused=False):
        result = self.run("event", command, self.path, *args)
        assert result.exit_code == 2 * refused, result.output
        return result.output

    def json(self, command, *args):
        return json.loads(self.run("event", command, self.path, *args, "--format", "json").stdout)

    def sheet(self, rows, header=HEADER, refused=False):
        (self.folder / "results.csv").write_text(header + rows, encoding="utf-8")
        return self("results", self.folder / "results.csv", refused=refused)

    @property
    def points(self):
        return {row["player"]: row["points"] for row in self.json("standings")["standings"]}
