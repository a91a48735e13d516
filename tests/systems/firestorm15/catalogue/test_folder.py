import pytest

from fleetforge.core.catalogue import AmbiguousNameError
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.folder import catalogue_from_texts


def edited(cards, file, old, new):
    texts = cards.texts()
    assert old in texts[file]
    return catalogue_from_texts(texts | {file: texts[file].replace(old, new, 1)}, "cards")


def test_a_catalogue_comes_back_from_its_files(cards):
    assert catalogue_from_texts(cards.texts(), "cards") == cards


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cost = 170", 'cost = "dear"', r"jade\.toml: cards\.lotus\.cost: must be a whole number"),
        ("dr = 6, ", "", r"jade\.toml: cards\.lotus\.stats\.dr: is missing"),
        ("[9, 10, 6, 2]", "[9, 10, 6]", r"cards\.lotus\.weapons\[1\]\.dice: must hold at least 4"),
        ("cost = 170", 'cost = 170\nmars = ["agil"]', r"cards\.lotus\.mars\[1\].*agile"),
        ("min = 2, max = 4", "min = 5, max = 4", r"cards\.reed\.squadron: min 5 is more than max"),
        ('"frigate"', '"transport"', r"cards\.moth: size: a transport must state its size"),
        ("[cards.moth]", "[cards.DART]", r"cards\.dart: this id is already used in cards/azure"),
        ('id = "jade"', 'id = "jaded"', r'azure\.toml: allies: there is no faction "jade"'),
        ("[max_percent]", "starter = { mot = 1 }\n[max_percent]", r'no card "mot".*moth'),
    ],
)
def test_an_error_names_the_file_the_card_and_the_field(old, new, message, cards):
    with pytest.raises(InputError, match=message):
        edited(cards, "jade.toml", old, new)


def test_a_mar_is_an_id_or_a_table(cards):
    assert edited(cards, "azure.toml", '"deck-crews"', '{ id = "Deck Crews" }') == cards


def test_the_fingerprint_follows_figures_and_not_remarks(cards):
    assert cards.fingerprint == "a047ffa8ae3e34e9"
    noted = edited(cards, "jade.toml", "cost = 170", 'cost = 170\nnotes = "!"\nx-box = 3')
    assert noted.fingerprint == cards.fingerprint
    for change in ("cost = 171", 'cost = 170\nfigures = "printed"'):
        assert edited(cards, "jade.toml", "cost = 170", change).fingerprint != cards.fingerprint


def test_an_id_wins_then_the_lists_faction_and_the_rest_is_refused(cards):
    def renamed(faction_id, card_id, **changes):
        faction = cards.factions[faction_id]
        return faction.but(cards=faction.cards | {card_id: faction.cards[card_id].but(**changes)})

    clashing = FleetCatalogue(
        cards.info,
        [
            renamed("azure", "dart", name="Wasp"),
            renamed("crimson", "thorn", aliases=("wasp",)),
            renamed("jade", "moth", name="Warden"),
        ],
    )
    assert clashing.find_card("WARDEN", "jade").id == "warden"
    assert clashing.find_card("Wasp", "crimson").id == "thorn"
    assert clashing.find_card("wasp", "azure").id == "dart"
    with pytest.raises(AmbiguousNameError, match=r"id dart\) or .*id thorn"):
        clashing.find_card("Wasp", "jade")


def test_options_change_the_fitted_card_only(cards):
    bastion = cards.cards["bastion"].card
    shield, _, engines, veterans = bastion.options
    fitted = bastion.fitted([shield, engines, engines, veterans.but(removes_weapons=(1,))])
    assert (fitted.stats.shield, fitted.stats.mv, bastion.stats.mv) == (3, 8, 6)
    assert fitted.has_mar("elite-crew")
    assert fitted.weapons == bastion.weapons[1:]
