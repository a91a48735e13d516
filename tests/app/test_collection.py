import pytest

from fleetforge.app import collection as shelf
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.rules.report import check
from support.contract import sample_cards
from support.fleets import fleet, ship
from support.paths import FORMATS_1_1

WRITTEN = """\
x-club = "Leeds"
models = [
  { card = "Dart", count = 2, notes = "unpainted" },
  { card = "dart", count = 1 },
  "Bastion",
  { card = "Razorthorn", count = 1 },
]
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "shelf.toml").write_text(WRITTEN, encoding="utf-8")
    return tmp_path / "shelf.toml"


def test_names_ids_and_repeats_add_up(path, cards):
    collection = shelf.read_collection(path)
    assert collection.owned(cards) == {"dart": 3, "bastion": 1}
    assert [each.card for each in collection.strangers(cards)] == ["Razorthorn"]


def test_a_save_keeps_notes_and_other_catalogues_cards(path, cards):
    shelf.save_collection(shelf.read_collection(path).with_count("dart", 6, cards), path)
    again = shelf.read_collection(path)
    assert [(each.card, each.count, each.notes) for each in again.models] == [
        ("Dart", 6, "unpainted"),
        ("Bastion", 1, None),
        ("Razorthorn", 1, None),
    ]
    assert again.model_extra == {"x-club": "Leeds"}


def test_the_shopping_list_is_what_is_used_and_not_owned(path, cards):
    report = check(fleet(ship("bastion"), ship("dart", 5), ship("warden", 2)), cards)
    summary = shelf.shopping_summary(shelf.read_collection(path), report)
    assert summary == "To buy, 4 models: 2 x Warden, 2 x Dart."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2", "newer fleetforge"),
        ("model = []", 'nearest known key is "models"'),
        ('models = [{ card = "dart", count = -1 }]', r"models\[1\].count: must be at least 0"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause, path):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        shelf.read_collection(path)


def test_a_line_counts_for_its_own_game_alone(cards):
    collection = shelf.read_collection(FORMATS_1_1 / "collection.toml")
    assert (collection.owned(cards), collection.strangers(cards)) == ({"dart": 4}, [])
    assert collection.owned(sample_cards("battlescribe")) == {"kettle": 2}
    assert collection.with_count("dart", 0, cards).models == collection.models[1:]
