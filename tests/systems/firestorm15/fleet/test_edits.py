import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet import edits
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet
from fleetforge.systems.firestorm15.fleet.pricing import Place
from support.builder import line_of_battle
from support.fleets import fleet, ship, squadron

FLAGSHIP, PICKETS = Place(0, "ships", 0), Place(0, "escorts", 0)
WARDENS = Place(1, "ships", 0)


def outline(listed):
    return [
        ([(x.count, x.card) for x in each.ships], [(x.count, x.card) for x in each.escorts])
        for each in listed.squadrons
    ]


def admirals(listed):
    return sum(each.count for each in listed.entries() if each.admiral)


def test_a_copy_has_no_admiral_and_changes_alone():
    copied = edits.duplicate_squadron(line_of_battle(), 0)
    changed = edits.set_count(copied, Place(1, "escorts", 0), 3)
    assert outline(changed)[:2] == [([(1, "bastion")], [(n, "picket")]) for n in (2, 3)]
    assert admirals(changed) == 1
    assert changed.squadrons[0] == line_of_battle().squadrons[0]


@pytest.mark.parametrize(
    "remove",
    [
        lambda listed: edits.remove_squadron(listed, 0),
        lambda listed: edits.remove_entry(listed, FLAGSHIP),
        lambda listed: edits.set_count(listed, FLAGSHIP, 0),
    ],
)
def test_escorts_outlive_their_parent(remove):
    assert outline(remove(line_of_battle()))[0] == ([(2, "picket")], [])


def test_a_second_model_of_the_flagship_has_no_admiral():
    ships = edits.set_count(line_of_battle(), FLAGSHIP, 2).squadrons[0].ships
    assert [(each.count, each.admiral) for each in ships] == [(1, True), (1, False)]


def test_the_admiral_boards_one_model_and_leaves_the_last():
    moved = edits.place_admiral(line_of_battle(), WARDENS)
    assert [(x.card, x.count) for x in moved.entries() if x.admiral] == [("warden", 1)]
    assert outline(edits.merge_alike(edits.remove_admiral(moved), 1)) == outline(line_of_battle())


def test_escorts_detach_and_attach_elsewhere():
    loose = edits.detach(line_of_battle(), PICKETS)
    assert outline(loose)[:2] == [([(1, "bastion")], []), ([(2, "picket")], [])]
    assert edits.move_models(loose, Place(1, "ships", 0), 0, "escorts") == line_of_battle()


def test_a_pasted_list_brings_no_second_admiral():
    joined = edits.add_squadrons(line_of_battle(), line_of_battle().squadrons)
    assert (len(joined.squadrons), admirals(joined)) == (6, 1)


def test_options_and_flights_keep_their_order_and_notes():
    flights = [{"type": "bomber", "wings": 2, "notes": "red"}, {"type": "fighter", "wings": 1}]
    entry = Entry.model_validate(ship("aerie", options=["a", "b"], flights=flights))
    assert edits.with_option(entry, "a", 2).options == ("a", "a", "b")
    assert edits.with_option(entry, "a", 0).options == ("b",)
    first = edits.with_wings(entry, 0, WingType.BOMBER, 5).flights[0]
    assert (first.wings, first.notes) == (5, "red")
    assert edits.with_wings(entry, 0, WingType.BOMBER, 0).flights == entry.flights[1:]


def test_entries_with_other_notes_are_not_merged():
    listed = fleet(squadron(ship("warden", notes="painted"), ship("warden")))
    assert edits.merge_alike(listed, 0) == listed


def test_no_edit_makes_a_fleet_that_could_not_be_read_back():
    with pytest.raises(InputError, match="at most 100 models"):
        edits.set_count(line_of_battle(), WARDENS, 101)
    with pytest.raises(InputError, match="at most 10,000 models"):
        edits.duplicate_squadron(fleet(*[ship("dart", 100)] * 100), 0)


REARRANGEMENTS = [
    lambda listed, place, to: edits.move_squadron(listed, place.squadron, to),
    lambda listed, place, to: edits.move_models(listed, place, to, "ships"),
    lambda listed, place, to: edits.move_models(listed, place, to, "escorts", 1),
    lambda listed, place, to: edits.detach(listed, place),
    lambda listed, place, to: edits.place_admiral(listed, place),
    lambda listed, place, to: edits.merge_alike(listed, to),
    lambda listed, place, to: edits.change_one(listed, place, lambda entry: entry),
]


@given(st.lists(st.tuples(st.sampled_from(REARRANGEMENTS), st.integers(0, 99), st.integers(0, 99))))
def test_rearranging_keeps_every_model_and_one_admiral(steps):
    def models(listed):
        return sorted(each.card for each in listed.entries() for _ in range(each.count))

    listed = line_of_battle()
    for edit, place, to in steps:
        places = edits.places(listed)
        listed = edit(listed, places[place % len(places)], to % len(listed.squadrons))
    assert models(listed) == models(line_of_battle())
    assert admirals(listed) == 1
    assert Fleet.model_validate(listed.model_dump()) == listed
