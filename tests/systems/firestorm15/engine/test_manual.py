import re

from fleetforge.systems.firestorm15.engine.cards.deck import EFFECTS
from fleetforge.systems.firestorm15.play.deck import read_deck
from support.paths import ROOT

PAGE = (ROOT / "docs" / "engine.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_example_plays_a_game(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(block("python"), {})
    assert "Result(winner=" in capsys.readouterr().out


def test_the_example_deck_is_read_and_every_effect_is_described(tmp_path):
    (tmp_path / "deck.toml").write_text(block("toml"), encoding="utf-8")
    assert len(read_deck(tmp_path / "deck.toml").game_cards) == 3
    assert [effect for effect in EFFECTS if f"`{effect}`" not in PAGE] == []
