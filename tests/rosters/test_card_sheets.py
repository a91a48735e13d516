import random
from contextlib import suppress

import pytest

from fleetforge.core.library import Library
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.rosters.card_sheets import with_sheet, write_sheet
from fleetforge.rosters.data import SHEETS_FILE
from support.contract import Player, sample_cards
from support.paths import ROOT
from support.small_games import bundled

IMPORTED = ["firestorm-armada-2", "star-wars-armada", "battlescribe"]
WRITTEN = ["space-fighting", "sailing-armada", "firestorm-prime", "custom"]
SHIPS = "Name,Cost,Structure Points,Nerve,Crew Strength,Left: Heavy\nXebec,42,30,20,5,2\n"


def added(game, text):
    return with_sheet(sample_cards(game), text.encode(), "s.csv")[0]


def stats(catalogue, card):
    return {e.label: e.value for e in system_of(catalogue.info.system).card(catalogue, card).stats}


@pytest.mark.parametrize("game", [*IMPORTED, *WRITTEN])
@pytest.mark.parametrize("as_workbook", [False, True])
def test_an_exported_sheet_changes_nothing(game, as_workbook):
    cards = sample_cards(game)
    assert with_sheet(cards, write_sheet(cards, as_workbook), "s") == (cards, [])


def test_cards_go_into_the_player_s_own_copy(run, tmp_path):
    sheet, before = tmp_path / "s.csv", bundled("sailing-armada").texts()
    sheet.write_text(SHIPS)
    assert "+ Xebec" in run("cards", "import", sheet, "--cards", "sailing-armada").stdout
    sheet.write_text("Name,Cost,Left: Light\nXebec,44,1\nTwo-Decker,85,\n")
    assert run("cards", "import", sheet, "--system", "sailing-armada", "-y").exit_code == 0
    own = Library().open("my-sailing-armada")
    assert (own.index["xebec"].cost, own.index["two-decker"].cost) == (44, 85)
    assert "from a sheet" in own.figures
    assert "2 Heavy and 1 Light" in run("odds", "xebec", "xebec", "--cards", own.info.name).stdout
    assert Library().open("sailing-armada").texts() == before
    assert Library().default().info.name == "house"


def test_an_installed_pack_keeps_its_figures(run, tmp_path):
    run("cards", "pack", "--cards", "sailing-armada", "--name", "club", "-o", tmp_path / "p.zip")
    run("cards", "import", tmp_path / "p.zip")
    (tmp_path / "s.csv").write_text(SHIPS)
    run("cards", "import", tmp_path / "s.csv", "--cards", "club", "-y")
    assert ["xebec" in Library().open(each).index for each in ("club", "my-club")] == [False, True]


def test_a_new_card_is_as_others_of_its_category():
    cards = added(
        "space-fighting", "Name,Army,Slot,Pts\nBoyz,Orks,troop,90\nLobba,Orks,Ship gun,25"
    )
    player = Player(cards, faction="orks")
    player.make("options", "Respirator", player.add("Boyz"), 1)
    player.make("options", "Lobba", player.add("Cruiser"), 9)
    assert (player.report.points, "ship.guns" in player.errors) == (120 + 50 + 225, True)
    assert next(each.used for each in player.report.gauges if each.label == "Troops") == 1
    eldar = Player(cards, faction="eldar")
    assert "Lobba" not in [
        each.label for each in eldar.menu("options", eldar.add("Cruiser")).choices
    ]


@pytest.mark.parametrize("game", IMPORTED)
def test_in_imported_data_a_new_card_is_a_copy(game):
    cards = sample_cards(game)
    faction = next(iter(cards.faction_names))
    old = next(e for e in Player(cards, faction=faction).menu("add").choices if e.card and e.cost)
    figure = next(each for each in stats(cards, old.card) if each in ("HP", "Hull"))
    new = added(game, f"Name,Like,Cost,{figure}\nZeta,{old.card},77,19\n")
    player = Player(new, faction=faction, mfv="1200")
    player.add("Zeta", 1)
    assert (player.report.points, stats(new, "zeta")[figure]) == (77, "19")
    assert (stats(new, old.card), new.index[old.card]) == (
        stats(cards, old.card),
        cards.index[old.card],
    )
    again = with_sheet(new, b"Name,Cost\nZeta,78\n", "s.csv")[0]
    assert (again.index["zeta"].cost, again.fingerprint != new.fingerprint) == (78, True)
    with pytest.raises(InputError, match="cannot change the Cost"):
        added(game, f"Id,Cost\n{old.card},1\n")
    with pytest.raises(InputError, match="Under Like"):
        added(game, "Name,Cost\nZeta,1\n")


def test_every_fault_is_told_with_its_row():
    rows = [
        "A,Orcs,HQ,1",
        "B,,Trops,1",
        "C,,HQ,lots",
        "D,,HQ,",
        "E,,HQ,1",
        "E,,HQ,2",
        "F,,Cruisers,5",
    ]
    with pytest.raises(InputError) as caught:
        added("space-fighting", "\n".join(["Name,Faction,Category,Cost", *rows]))
    causes = ["Mean Orks", "mean Troops", "plain number", "needs a Cost", "a row already", "Guns"]
    for number, cause, problem in zip(
        (2, 3, 4, 5, 7, 8), causes, caught.value.problems, strict=False
    ):
        assert problem.startswith(f"s.csv: row {number}: ")
        assert cause.lower() in problem.lower()
    assert len(caught.value.problems) >= len(causes)


def test_the_stored_sample_opens():
    text = (ROOT / "tests" / "formats-1.1" / "roster-from-sheets.toml").read_text("utf-8")
    cards = sample_cards("custom").with_texts({SHEETS_FILE: text})
    assert (cards.index["postcard"].faction, cards.index["sail"].cost) == ("Newsprint Navy", 6)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["sailing-armada", "custom", "battlescribe"])
def test_a_mutated_sheet_gives_cards_or_a_refusal(game):
    chance, cards, read = random.Random(3), sample_cards(game), 0
    for _ in range(80):
        data = bytearray(write_sheet(cards, False))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 4)] = chance.choice(
                [b"", b",", b'"', b":", b"\n", b"-9", b"x"]
            )
        with suppress(InputError):
            changed = with_sheet(cards, bytes(data), "s.csv")[0]
            assert changed.index.keys() >= cards.index.keys()
            read += bool(write_sheet(changed, False))
    assert read
