import json
import os
import subprocess
import sys

import pytest

from support.paths import ROOT

FLEETS = ROOT / "examples" / "fleets"
PAIR = FLEETS / "terran.toml", FLEETS / "relthoza.toml"


def test_two_exports_play_from_deployment_to_a_result(run, tmp_path):
    exports = [tmp_path / "a.json", tmp_path / "b.json"]
    for source, export in zip(PAIR, exports, strict=True):
        run("export", source, "--to", "session", "-o", export)
    log = run("play", *exports, "--auto", "--seed", 1).stdout
    result = json.loads(run("play", *exports, "--auto", "--seed", 1, "--format", "json").stdout)
    assert all(words in log for words in ("deploys at", "\nTurn 1\n", " fires ", "is destroyed"))
    assert all(str(points) in log.splitlines()[-1] for points in result["victory_points"])
    assert result["winner"] in (0, 1, None) and 1 <= result["turns"] <= 6


def test_a_seed_gives_the_same_game_in_any_process(run):
    args = ["play", *map(str, PAIR), "--auto", "--seed", "5", "--game-cards", "--orders", "open"]
    code = "from fleetforge.cli.main import main; main()"
    env = {**os.environ, "PYTHONHASHSEED": "77"}
    other = subprocess.run(
        [sys.executable, "-c", code, *args], env=env, capture_output=True, text=True, check=True
    )
    assert other.stdout == run(*args).stdout != run(*args, "--seed", 6).stdout


def test_an_illegal_list_needs_allow_illegal_and_its_name_stays_text(run, tmp_path):
    path = tmp_path / "big.toml"
    path.write_text(
        'name = "[/red]\\u001b[31m{0}"\ngame = "open"\nmfv = 10\n'
        '[[squadrons]]\nships = [{ card = "razorthorn" }, { card = "nonesuch" }]\n',
        encoding="utf-8",
    )
    refused = run("play", path, PAIR[0], "--auto")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "--allow-illegal" in refused.stderr
    played = run("play", path, PAIR[0], "--auto", "--allow-illegal", "--turns", 1).stdout
    assert "[points.limit]" in played and "left out" in played and "\x1b" not in played


@pytest.mark.parametrize("flags", [["--board", "big"], ["--board", "9x9"], ["--deck", "none.toml"]])
def test_a_bad_setting_is_refused(run, flags):
    assert run("play", *PAIR, "--auto", *flags).exit_code == 2


def test_imported_ships_play_and_what_they_lack_is_listed(run, battlescribe, tmp_path):
    source, cards, path = tmp_path / "source", tmp_path / "cards", tmp_path / "fleet.toml"
    source.mkdir()
    for name in ("Terran_Fleet.cat", "Firestorm-Armada-v2.gst"):
        (source / name).write_bytes((battlescribe / name).read_bytes())
    assert run("cards", "import", source, "-o", cards).exit_code == 0
    path.write_text(
        'game = "open"\nmfv = 800\n[[squadrons]]\nships = [{ card = "Razorthorn" }]\n'
        '[[squadrons]]\nships = [{ card = "Sentinel", count = 3 }]\n',
        encoding="utf-8",
    )
    log = run("play", path, path, "--cards", cards, "--auto", "--seed", 2).stdout
    assert "so ignored on" in log and "loses 1 HP" in log
