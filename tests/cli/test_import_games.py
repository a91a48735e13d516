"""`cards import` tells the game from the data."""

import shutil

import pytest

from fleetforge.app.importing import fetch, import_cards
from fleetforge.core.library import Library
from fleetforge.core.pack import pack
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.errors import InputError
from support.contract import SAMPLES, sample_cards
from support.loopback import serving

SECOND = "firestorm-armada-2"
FIRESTORM, OTHER = SAMPLES / SECOND / "cards", SAMPLES / "battlescribe" / "cards"


def imported(given, system=None):
    return import_cards(fetch(given, system=system), Library())


def test_firestorm_s_data_still_gives_cards_for_1_5_and_says_how_to_get_the_other(home):
    done = imported(FIRESTORM)
    assert done.catalogue.info.system == DEFAULT_SYSTEM
    assert f"--system {SECOND}" in done.summary[-1]


def test_the_second_edition_is_imported_with_its_corrections_listed(home):
    done = imported(FIRESTORM, SECOND)
    assert Library().open("firestorm-2") == done.catalogue == sample_cards(SECOND)
    assert "Dindrenzi Dreadnought" in done.details_file.read_text()


def test_any_other_data_is_its_own_game_and_cannot_pass_for_ours(home):
    assert imported(OTHER).catalogue.info.system == "battlescribe"
    with pytest.raises(InputError, match="this is the data of Tin Seas"):
        imported(OTHER, SECOND)


def test_one_catalogue_s_file_needs_its_game_s_beside_it(home, tmp_path):
    assert list(imported(FIRESTORM / "Terran_Fleet.cat", SECOND).catalogue.faction_names) == [
        "terran"
    ]
    with pytest.raises(InputError, match=r"\.gst file is needed"):
        imported(shutil.copy(FIRESTORM / "Terran_Fleet.cat", tmp_path), SECOND)


def test_a_pack_of_a_roster_game_is_installed(home, tmp_path):
    (tmp_path / "p.zip").write_bytes(pack(sample_cards(SECOND)))
    assert imported(tmp_path / "p.zip").catalogue == Library().open("firestorm-2")


def test_a_short_name_is_downloaded_and_a_raw_address_is_no_sheet(home, tmp_path, monkeypatch):
    archive = shutil.make_archive(tmp_path / "data", "zip", FIRESTORM)
    pages = {
        "/data.zip": (tmp_path / archive).read_bytes(),
        "/Terran.cat?raw=true": (FIRESTORM / "Terran_Fleet.cat").read_bytes(),
    }
    with serving(pages) as address:
        monkeypatch.setitem(
            REGISTRY, SECOND, REGISTRY[SECOND]._replace(address=f"{address}/data.zip")
        )
        assert imported("firestorm-2").catalogue == sample_cards(SECOND)
        assert imported(f"{address}/Terran.cat?raw=true").catalogue.indexed_as("Anvil")
