import pytest

from fleetforge.core.catalogue import CatalogueRef
from fleetforge.core.library import Library, save_catalogue
from fleetforge.errors import InputError, SaveError
from fleetforge.files import places
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue


def version(cards, number, **changes):
    return FleetCatalogue(cards.info.but(version=number, **changes), cards.factions.values())


def test_a_new_version_keeps_the_old_one_usable(cards):
    for number in ("1.9", "1.10", "1.2"):
        Library().install(version(cards, number))
    library = Library()
    assert library.open("Conformance").info.version == "1.10"
    assert library.open("conformance@1.2").info.version == "1.2"
    assert library.named_by(CatalogueRef(name="conformance", version="1.9")).info.version == "1.9"


def test_another_version_serves_a_fleet_but_not_an_event(cards):
    Library().install(version(cards, "2"))
    assert Library().named_by(cards.ref).info.version == "2"
    with pytest.raises(InputError, match='"conformance 1" is not installed'):
        Library().named_by(cards.ref, exactly=True)


def test_a_catalogue_that_is_not_installed_is_never_replaced_by_another(cards):
    with pytest.raises(InputError, match="not installed"):
        Library().named_by(cards.ref)


def test_installing_does_not_silently_change_a_version(cards):
    Library().install(cards)
    Library().install(cards)
    other = FleetCatalogue(cards.info, [cards.factions["jade"]])
    with pytest.raises(SaveError, match="already installed"):
        Library().install(other)
    Library().install(other, replace=True)
    assert Library().open("conformance") == other


def test_the_default_is_the_bundled_catalogue_until_another_is_chosen(cards, house):
    assert Library().default() == house
    Library().install(cards)
    Library().set_default("conformance")
    assert Library().default() == cards


def test_a_name_is_never_a_path(cards, home):
    installed = Library().install(version(cards, "../1", name="../../outside"))
    assert installed.folder.parent == home / "catalogues"


def test_neither_the_bundled_cards_nor_a_strangers_folder_is_written(cards, tmp_path):
    (tmp_path / "thesis.txt").write_bytes(b"years of work")
    for folder in (places.bundled("stat_cards"), tmp_path):
        with pytest.raises(SaveError):
            save_catalogue(cards, folder)
    with pytest.raises(SaveError, match="bundled"):
        Library().install(version(cards, "2", name="House"))


def test_a_game_that_is_not_imported_yet_says_how_to_import_it():
    with pytest.raises(InputError, match="`fleetforge cards import firestorm-2` first"):
        Library().open("firestorm-2")
