import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetforge.exports.comparison import changes
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import fleet, ship, squadron
from support.organising import CARDS, ILLEGAL, LEGAL, fleet_file


def wings(kind, count):
    return [{"type": kind, "wings": count}]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (
            [ship("dart", 2), ship("aerie")],
            [ship("Aerie"), squadron(ship("dart"), ship("dart"))],
            [],
        ),
        (
            [ship("dart", 6), ship("dart", 2)],
            [ship("dart", 3), ship("dart", 6)],
            ["Squadron 1 (3 x Dart): adds Dart (+25)."],
        ),
        (
            [ship("bastion", admiral=True)],
            [squadron(ship("bastion", options=["shield"]), escorts=[ship("picket", 2)])],
            [
                "Squadron 1 (Bastion): Bastion loses the Admiral, and gains Extra Shield; "
                "adds 2 x Picket to the escort (+55)."
            ],
        ),
        (
            [ship("aerie", flights=wings("bomber", 5))],
            [ship("aerie", flights=wings("fighter", 1))],
            ["Squadron 1 (Aerie): Aerie carries 1 Fighter instead of 5 Bombers (-20)."],
        ),
        (
            [ship("warden", 3)],
            [squadron(ship("warden", 2), ship("marshal"), name="Anvil")],
            [
                "Squadron 1 (Anvil): drops Warden; adds Marshal (+25).",
                "Squadron 1 (Anvil) was unnamed.",
            ],
        ),
        (
            [ship("dart", 2)],
            [ship("warden", 2)],
            ["Drops the squadron of 2 x Dart (-50).", "Adds a squadron of 2 x Warden (+120)."],
        ),
    ],
)
def test_changes_in_players_words(cards, before, after, expected):
    assert changes(check(fleet(*before), cards), check(fleet(*after), cards)) == expected


def test_changed_figures_are_told(cards):
    azure = cards.factions["azure"]
    dearer = azure.but(cards=azure.cards | {"dart": azure.cards["dart"].but(cost=30)})
    darts = fleet(ship("dart", 2))
    found = changes(check(darts, cards), check(darts, FleetCatalogue(cards.info, [dearer])))
    assert found == ["The Dart card now has cost 30 instead of 25."]


entries = st.builds(
    ship,
    st.sampled_from(["bastion", "dart", "nothing"]),
    st.integers(1, 2),
    admiral=st.booleans(),
    options=st.sampled_from([[], ["shield"]]),
    flights=st.sampled_from([[], wings("bomber", 1)]),
)
squadrons = st.builds(squadron, entries, entries, escorts=st.lists(entries, max_size=1))


@given(st.lists(squadrons, max_size=3), squadrons, squadrons)
def test_there_are_changes_exactly_when_the_seals_differ(cards, shared, one, other):
    before, after = check(fleet(one, *shared), cards), check(fleet(*shared[::-1], other), cards)
    assert bool(changes(before, after)) == (before.seal != after.seal)


def test_the_command_compares_any_two_forms(office, run):
    here = office({"a.toml": fleet_file(), "b.txt": LEGAL, "c.txt": ILLEGAL})

    def diff(other, *flags):
        paths = here.lists / "a.toml", here.lists / other
        return run("diff", *paths, "--event", here.event, "--cards", CARDS, *flags)

    assert [diff(each).exit_code for each in ("b.txt", "c.txt", "none")] == [0, 1, 2]
    assert "adds 3 x Dart (+75)" in diff("c.txt").stdout
    data = json.loads(diff("c.txt", "--format", "json").stdout)
    assert (data["same"], [each["points"] for each in data["lists"]]) == (False, [460, 535])
