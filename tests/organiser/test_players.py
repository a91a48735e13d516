import pytest

from support.organising import ILLEGAL, LEGAL, fleet_file, mail

PLAYERS = ["Sam Okafor", "Sam Lee", "Zoë Marsh", "Kim"]


@pytest.mark.parametrize(
    ("name", "content", "player"),
    [
        ("a.toml", fleet_file("zoe  MARSH"), "Zoë Marsh"),
        ("a.toml", fleet_file("Zoe"), "Zoë Marsh"),
        ("a.toml", fleet_file("Sam"), "Sam"),
        ("a.toml", fleet_file("Zoe Smith"), "Zoe Smith"),
        ("kim.toml", fleet_file("Sam Lee"), "Sam Lee"),
        ("a.toml", fleet_file("Kim", darts="oops"), "Kim"),
        ("a.eml", mail("sam.lee@example.org", LEGAL), "Sam Lee"),
        ("Okafor list v2 (1).txt", LEGAL, "Sam Okafor"),
        ("kim/list.txt", LEGAL, "Kim"),
        ("sam.txt", LEGAL, None),
        ("kimberley.txt", LEGAL, None),
    ],
)
def test_a_list_goes_to_a_player_only_if_it_could_be_no_other(office, name, content, player):
    assert office({name: content}, PLAYERS).by_name("player") == {name: player}


@pytest.mark.parametrize(
    ("second", "kind"),
    [
        (LEGAL, "duplicate"),
        (ILLEGAL, "resubmission"),
        ('game = "open"\nmfv = 1\nfaction = "crimson"', "two-lists"),
    ],
)
def test_two_files_of_one_player_are_pointed_out_and_both_count(office, second, kind):
    here = office({"a.toml": fleet_file("Kim"), "kim": second}, ["Kim"])
    assert here.notices() == [(kind, "Kim")]
    assert all(here.by_name("counts").values())


def test_the_latest_mail_is_named(office):
    kim = "Kim <k@example.org>"
    here = office({"a.eml": mail(kim, LEGAL, day=9), "b.eml": mail(kim, ILLEGAL, day=2)})
    assert here.data()["notices"][0]["message"].endswith("The latest is a.eml.")


def test_without_players_only_a_version_mark_joins_two_files(office):
    names = ("sam.txt", "sam-v2.txt", "list-1.txt", "list-2.txt", "other/sam.txt")
    here = office(dict.fromkeys(names, LEGAL))
    (notice,) = here.data()["notices"]
    assert set(map(here.short, notice["files"])) == {"sam.txt", "sam-v2.txt"}


def test_the_roll_is_called(office):
    files = {"kim.txt": LEGAL, "x.txt": ILLEGAL, "y.toml": fleet_file("Lou")}
    assert office(files, ["Kim", "Sam"]).notices() == [
        ("missing", "Sam"),
        ("unclaimed", None),
        ("unexpected", "Lou"),
        ("same-list", None),
    ]


def test_a_player_who_checks_one_list_hears_no_roll_call(office):
    here = office({"kim.txt": LEGAL}, ["Kim", "Sam"])
    assert "Sam" not in here.check(path=here.lists / "kim.txt").stdout
    assert here.notices() == [("missing", "Sam")]
