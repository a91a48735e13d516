"""Each game's own scoring, and new events of the roster games."""

import json

import pytest

from fleetforge.core.registry import REGISTRY
from support.paths import CONFORMANCE
from support.tournaments import NAMES, EventDay

WORLDS = CONFORMANCE / "tournament"


def event_of(tmp_path, run, system, players=NAMES[:3], game="tournament"):
    day = EventDay(tmp_path, run, players, f'system = "{system}"')
    day.path.write_text(day.path.read_text().replace('"tournament"', f'"{game}"'))
    return day


def test_the_world_championship_gives_the_points_that_were_awarded(tmp_path, run):
    expected = json.loads((WORLDS / "expected-points.json").read_bytes())
    day = event_of(tmp_path, run, "star-wars-armada", list(expected))
    day("results", WORLDS / "results.csv")
    assert day.points == expected
    met = day.store.read().meetings()
    assert not any(met[frozenset(each["players"])] for each in day.json("pair")["tables"])


@pytest.mark.parametrize(
    ("game", "row", "ada", "ben"),
    [
        ("tournament", "159,100", (6, 59), (5, 0)),
        ("tournament", "160,100", (7, 60), (4, 0)),
        ("tournament", "0,219", (3, 0), (8, 219)),
        ("tournament", "220,0", (9, 220), (2, 0)),
        ("tournament", "520,0", (10, 400), (1, 0)),
        ("tournament", "70,70,Ben", (5, 0), (6, 0)),
        ("tournament", "90,10,,Ada", (0, 0), (8, 140)),
        ("tournament", "310,0,,Ben", (10, 310), (0, 0)),
        ("sector-fleet", "499,0", (9, 499), (2, 0)),
    ],
)
def test_star_wars(tmp_path, run, game, row, ada, ben):
    day = event_of(tmp_path, run, "star-wars-armada", game=game)
    day.sheet(f"1,Ada,Ben,{row}\n1,Cy,\n")
    rows = {r["player"]: (r["points"], r["margin"]) for r in day.json("standings")["standings"]}
    assert rows == {"Ada": ada, "Ben": ben, "Cy": (8, 140 if game == "tournament" else 220)}


def test_star_wars_has_no_draw(tmp_path, run):
    day = event_of(tmp_path, run, "star-wars-armada")
    assert "winner must be named" in day.sheet("1,Ada,Ben,70,70\n", refused=True)


@pytest.mark.parametrize("system", REGISTRY)
def test_every_game_scores_a_win_and_a_bye(tmp_path, run, system):
    day = event_of(tmp_path, run, system, game=next(iter(REGISTRY[system].game_types), "open"))
    day.sheet("1,Ada,Ben,400,0\n1,Cy,\n")
    own = {"star-wars-armada": [10, 8, 1], "firestorm-armada-1.5": [8, 7, 2]}
    own["firestorm-armada-2"] = own["firestorm-armada-1.5"]
    assert [day.points[name] for name in ("Ada", "Cy", "Ben")] == own.get(system, [3, 3, 0])
