import json

import pytest

from fleetforge.app.start import other_games
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.library import Library, save_catalogue
from fleetforge.core.registry import REGISTRY
from fleetforge.errors import SaveError
from support.paths import ROOT

GAMES = [key for key, game in REGISTRY.items() if game.cards]


def test_they_are_one_choice_away_and_out_of_the_way(run):
    workspace = Workspace(Context())
    assert [each.system for each in other_games(workspace) if each.catalogues] == GAMES
    assert [each.info.name for each in Library().installed()] == ["house"]
    assert len(workspace.catalogues()) == 1
    assert len(json.loads(run("cards", "default", "--format", "json").stdout)["catalogues"]) == 1
    assert "skirmish" not in run("check", "--help").stdout


@pytest.mark.parametrize("game", GAMES)
def test_each_has_a_legal_example_and_says_what_is_unchecked(run, game):
    example, cards = ROOT / "examples" / "small-games" / f"{game}.toml", Library().open(f"{game}@1")
    assert "no errors, no warnings" in run("cards", "lint", game).stdout
    checked = run("check", example)
    assert (checked.exit_code, "house values" in checked.stdout) == (0, True)
    assert cards.game.unchecked[0][:40] in checked.stdout
    assert cards.game.unchecked[-1][:25] in run("export", example, "--to", "html").stdout
    with pytest.raises(SaveError, match="never written"):
        save_catalogue(cards, cards.folder)


def test_game_takes_the_types_of_the_cards_in_use(run):
    new = ("event", "new", "Cup", "--mfv", 900, "--game")
    assert 'game = "star-fight"' in run(*new, "Star Fight", "--cards", "space-fighting").stdout
    assert "'skirmish'" in run(*new, "skirmsh", "--cards", "space-fighting").stderr
    assert "'friendly'" in run(*new, "skirmish").stderr
