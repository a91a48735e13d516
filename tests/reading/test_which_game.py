import pytest

from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.errors import InputError
from fleetforge.exports.formats import export
from fleetforge.reading.which_game import game_of
from support.contract import sample_cards
from support.paths import CONFORMANCE
from support.typed_rosters import read

SECOND, STAR_WARS = "firestorm-armada-2", "star-wars-armada"
EXPORT = "Name: T | Faction: Imperial | Anvil Star Destroyer (100) | = 100 Points"
BATTLESCRIBE = "++ Standard Fleet (Terran Fleet) ++ | Battleship | . Anvil Battleship: Anvil"


@pytest.fixture
def context(tmp_path):
    library = Library(tmp_path / "full")
    for each in (SECOND, STAR_WARS):
        library.install(sample_cards(each))
    return Context(mfv=800, library=library)


def test_exports_find_their_own_games(context):
    for text, system in ((EXPORT, STAR_WARS), (BATTLESCRIBE, SECOND)):
        report = read(text, context).report
        assert report.system == system
        for form in ("text", "markdown"):
            assert read(export(report, form, True), context).report.seal == report.seal


def test_an_export_of_a_game_that_is_not_installed_says_what_to_import(context, tmp_path):
    bare = Context(library=Library(tmp_path / "bare"))
    with pytest.raises(InputError, match="cards import star-wars-armada"):
        read(EXPORT, bare)
    with pytest.raises(InputError, match=r'"firestorm-2 \d+" is not installed'):
        read(export(read(BATTLESCRIBE, context).report, "text", True), bare)


def test_typed_lists_of_the_first_game_stay_its_own(context):
    texts = [each.read_text("utf-8", "replace") for each in (CONFORMANCE / "typed").iterdir()]
    texts.append("Faction: Imperial\nCommander: Sam\n• Hammerhead (120 + 20)\n= 140 Points")
    assert {game_of(each, context)[0] for each in texts} == {"firestorm-armada-1.5"}
