"""The register, the stored rounds and the pages."""

import email
import email.policy
import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from fleetforge.errors import InputError
from fleetforge.files.tables import read_table, to_xlsx
from fleetforge.files.writing import to_data, to_toml
from fleetforge.organiser.rounds import register, scores
from fleetforge.organiser.rounds.sign_up import read_sign_ups
from fleetforge.organiser.rounds.store import RoundsStore
from support import star_wars
from support.contract import SAMPLES
from support.organising import read_event
from support.paths import FORMATS_1, FORMATS_1_1, ROOT
from support.tournaments import NAMES, EventDay, tournament_of

ADA, BEN = ("Ada Lovell", "Void", "ada@example.org"), ("Ben Okafor", None, None)


def signed_up(text, place="players.csv"):
    data = text.encode() if isinstance(text, str) else text
    return [(p.name, p.club, p.address) for p in read_sign_ups(data, place).players]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email,Club\nAda Lovell,ada@example.org,Void\nBen Okafor,,\n",
        "Sign-up;;\n\nClub;E-mail address;Player name\n"
        "Void;ada@example.org; Ada  Lovell\n-;;Ben Okafor\n",
        "Timestamp,Email Address,What is your name?,Fleet name,Your club (if any)\n"
        "1/2/26,ada@example.org,Ada Lovell,Third Line,Void\n1/3/26,,Ben Okafor,x,none\n",
        "Id,Email,Name,Your full name,Your email address,Which club do you play for?\n"
        "1,anonymous,,Ada Lovell,ada@example.org,Void\n2,anonymous,,Ben Okafor,,\n",
        "First name\tSurname\tMail\tTeam\nAda\tLovell\tada@example.org\tVoid\nBen\tOkafor\n",
        "Ada Lovell,ada@example.org,Void\nBen Okafor\n",
        "```\n1. Ada Lovell <ada@example.org>, Void\n2. Ben Okafor\n",
        "Name,Club,Email\nAda Lovell,Void,ada@example.org\nBen Okafor\n"
        "ada lovell,,ADA@example.org\nTotal,2",
        to_xlsx({"A": [["Name", "Club", "Email"], ADA, BEN]}),
    ],
)
def test_sheets_as_people_save_them(text):
    assert signed_up(text) == [ADA, BEN]


def test_a_plain_list_keeps_its_commas_and_quotes():
    names = ["Okafor, Ben", '"Ace Lovell', "Player 07"]
    assert [name for name, *_ in signed_up("\n".join(names), "players.txt")] == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada,Void\nBen,Nova\n", 'headed "Name"'),
        ("Name,Email\n,ada@example.org\n", "row 2: the player has no name"),
        ("Spieler,E-Mail\nAda,ada@example.org\n", 'no column headed "Name"'),
        ("Name\n", "holds no names"),
        ("Name,Full name\nA,B\n", "mean the same"),
    ],
)
def test_a_sheet_in_doubt_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        signed_up(text)


def test_two_players_of_one_name_stay_two(run, tmp_path):
    sheet, path = tmp_path / "players.csv", tmp_path / "event.toml"
    sheet.write_text("Name,Email,Club\nSam,a@example.org,Void\nSam,b@example.org,Nova\nKim\nKim\n")
    run("event", "new", "Open", "--mfv", 800, "--players", sheet, "-o", path)
    assert read_event(path).players == ("Sam (Void)", "Sam (Nova)", "Kim (1)", "Kim (2)")
    assert "@" not in path.read_text(encoding="utf-8")
    assert (
        "could be Sam (Void) or Sam (Nova)" in run("event", "players", path, "--drop", "Sam").stderr
    )
    assert "0 new players" in run("event", "players", path, "--from", sheet).stdout
    assert "Sam (2) is registered" in run("event", "players", path, "--add", "Sam").stdout
    assert RoundsStore(path).read().players["Sam (Nova)"].address == "b@example.org"
    assert list(tournament_of(["Sam", "Sam"]).players) == ["Sam", "Sam (2)"]


def test_a_new_event_does_not_inherit_an_old_ones_rounds(run, tmp_path):
    day = EventDay(tmp_path, run)
    day("pair")
    day.path.unlink()
    assert "rounds.toml.bak" in run("event", "new", "Next", "--mfv", 800, "-o", day.path).stderr
    assert day.store.read().rounds == []


def test_check_in_drops_returns_and_late_entries(run, tmp_path):
    day = EventDay(tmp_path, run, NAMES[:5])
    day("players", "--check-in", "ada", "--check-in", "b", "--check-in", "cy")
    day("players", "--add", "Zoë")
    assert "Left out, not checked in: Dev and Erin." in day("pair")
    assert sorted(day.store.read().round().seated) == ["Ada", "Ben", "Cy", "Zoë"]
    assert "still needs a result" in day("players", "--drop", "Ada")
    day("unpair")
    day("pair", "--everyone")
    assert sorted(day.store.read().round().seated) == ["Ben", "Cy", "Dev", "Erin", "Zoë"]
    day("players", "--return", "Ada")
    assert "Ada" in day.store.read().field


def test_the_register_follows_the_events_file_and_a_new_name(run, tmp_path):
    day = EventDay(tmp_path, run, ["Ada", "Bne", "Cy"])
    day("players", "--amend", "Cy", "--club", "Void")
    day.sheet("1,Ada,Bne,0,0,,Bne\n")
    day("players", "--amend", "Bne", "--name", "Ben")
    assert EventDay(tmp_path, run, ["Bne", "Dev"]).points == {"Ada": 8, "Ben": 0, "Dev": 0}
    day("players", "--drop", "Dev")
    assert EventDay(tmp_path, run, ["Cy"]).store.read().players["Cy"].club == "Void"


@pytest.mark.parametrize(
    ("deadline", "late"),
    [
        ("2026-01-20", False),
        ("2026-01-01", True),
        ("2026-01-13T20:41:00Z", False),
        ("2026-01-13 21:40+01:00", True),
    ],
)
def test_a_list_is_late_after_the_deadline(deadline, late):
    event = tournament_of(2, deadline=deadline).event
    assert event.is_late(datetime(2026, 1, 13, 20, 41, tzinfo=UTC)) is late
    assert not event.is_late(None)


def test_a_day_lasts_to_its_end_and_an_ambiguous_one_is_refused(run):
    event = tournament_of(2, deadline="2026-01-13").event
    assert not event.is_late(datetime(2026, 1, 13, 23, 59))
    assert event.is_late(datetime(2026, 1, 14, 0, 1))
    assert "2026-03-14" in run("event", "new", "O", "--mfv", 800, "--date", "03/04/2026").stderr


def test_accepted_lists_reach_the_pages_only_when_revealed_and_addresses_never(run, tmp_path):
    lists = shutil.copytree(ROOT / "examples" / "event" / "lists", tmp_path / "lists")
    day = EventDay(tmp_path, run, ["Ada", "Ben", "Chloé", "Hana"], "deadline = 2026-01-10")
    fleet = (lists / "third-line.toml").read_text(encoding="utf-8")
    (lists / "third-line.toml").write_text(fleet.replace("Third Line", "ada@example.org"))
    assert "3 of 4 players have an accepted list" in day("lists", lists)
    chloe = day.store.read().players["Chloé"]
    assert (chloe.address, chloe.accepted.late) == ("chloe@example.org", True)
    day("players", "--add", "<script>Zed", "--club", "=1+1", "--email", "zed@example.org")
    day("pages")
    assert "no accepted list: Hana" in day("pair")

    def everything():
        return "".join(each.read_text(encoding="utf-8") for each in (tmp_path / "pages").iterdir())

    assert "Round 1" in everything() and "Conqueror" not in everything()
    day("pages", "--reveal-lists")
    assert "Conqueror" in everything() and "example.org" not in everything()
    assert "<script>Zed" not in (tmp_path / "pages" / "projector.html").read_text(encoding="utf-8")
    sheet = (tmp_path / "pages" / "standings.csv").read_bytes()
    assert b"'=1+1" in sheet and len(read_table(sheet, "")) == 5
    day("pages", "--hide-lists")
    assert "Conqueror" not in everything()
    assert "addresses" in day("pages", "-o", tmp_path, refused=True)
    assert "holds the event" in day("standings", "-o", day.store.path, refused=True)


def test_a_roster_games_lists_are_accepted_and_shown(run, tmp_path):
    cards, page = tmp_path / "cards", tmp_path / "pages" / "lists.html"
    run("cards", "import", SAMPLES / star_wars.ID / "cards", "-o", cards)
    day = EventDay(tmp_path, run, ["Ada", "Ben"], f'system = "{star_wars.ID}"')
    legal, illegal = star_wars.judge(star_wars.FLAGSHIP), star_wars.judge(objectives=())
    (lists := tmp_path / "lists").mkdir()
    for name, report in (("ada", legal), ("ben", illegal)):
        (lists / f"{name}.toml").write_text(to_toml(to_data(report.fleet)), encoding="utf-8")
    assert "No accepted list: Ben" in day("lists", lists, "--cards", cards)
    assert day.store.read().players["Ada"].accepted.seal == legal.seal
    assert "no accepted list" in day("players", "--check-in", "Ben")
    day("pages")
    assert not page.exists()
    day("pages", "--reveal-lists")
    text = page.read_text(encoding="utf-8")
    assert "Anvil Star Destroyer (Admiral Oak)" in text and legal.seal in text
    assert "Ben" not in text and ">0<" not in text


def test_two_desks_keep_each_others_results(run, tmp_path):
    day = EventDay(tmp_path, run, [f"P{n}" for n in range(24)])
    day("pair")

    def enter(table):
        RoundsStore(day.path).change(lambda e: scores.enter_typed(e, 1, f"{table} {table} 0"))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(enter, range(1, 13)))
    assert [each["scores"][0] for each in day.json("tables")["tables"]] == list(range(1, 13))


def test_undo_never_takes_back_another_desks_work(run, tmp_path):
    day = EventDay(tmp_path, run)
    for name in ("Ada", "Ben", "Cy"):
        day.store.change(lambda each, name=name: register.drop(each, name))
    day.store.undo()
    day.store.undo()
    day("players", "--drop", "Dev")
    with pytest.raises(InputError, match="another desk"):
        day.store.undo()
    assert day.store.read().field == ["Ben", "Cy"]


def test_a_full_disk_leaves_the_rounds_as_they_were(run, tmp_path, monkeypatch):
    day = EventDay(tmp_path, run)
    day("pair")
    before = day.store.path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in day("score", 1, 5, 0, refused=True)
    assert day.store.path.read_bytes() == before


def test_a_damaged_rounds_file_is_named_and_left_alone(run, tmp_path):
    day = EventDay(tmp_path, run)
    day("pair")
    damaged = day.store.path.read_text(encoding="utf-8").replace('name = "Ada"', 'name = "Ida"')
    day.store.path.write_text(damaged, encoding="utf-8")
    assert '"Ada" is not among the players' in day("score", 1, 5, 0, refused=True)
    assert day.store.path.read_text(encoding="utf-8") == damaged


def test_the_frozen_rounds_rank_as_they_did(run, tmp_path):
    day = EventDay(tmp_path, run, ["Zoë", "Kim"])
    shutil.copy(FORMATS_1_1 / "rounds.toml", day.store.path)
    assert list(day.points.items()) == [("Kim", 1), ("Zoë", 8), ("Sam", 7)]


def test_an_event_of_the_first_release_can_be_paired_and_stays_unchanged(run, tmp_path):
    path = shutil.copy(FORMATS_1 / "event.toml", tmp_path)
    assert run("event", "pair", path).exit_code == 0
    assert (tmp_path / "event.toml").read_bytes() == (FORMATS_1 / "event.toml").read_bytes()


def test_a_mail_finds_its_player_by_address_is_flagged_late_and_gets_a_draft(run, tmp_path):
    day = EventDay(tmp_path, run, [], "deadline = 2026-01-10")
    sheet = "Name,Email\nChloé,other@example.org\nChloé,chloe@example.org\nKim,\n"
    (tmp_path / "players.csv").write_text(sheet, encoding="utf-8")
    day("players", "--from", tmp_path / "players.csv")
    (tmp_path / "players.csv").unlink()
    shutil.copy(ROOT / "examples" / "event" / "lists" / "saturday.eml", tmp_path)
    report = tmp_path / "report"
    said = run("check", tmp_path, "--event", day.path, "--report", report, "--format", "json")
    data = json.loads(said.stdout)
    assert [each["player"] for each in data["lists"]] == ["Chloé (2)"]
    assert [each["player"] for each in data["notices"] if each["kind"] == "late"] == ["Chloé (2)"]
    drafts = [
        email.message_from_bytes(each.read_bytes(), policy=email.policy.default)
        for each in sorted((report / "drafts").iterdir())
    ]
    assert [(d["To"].addresses[0].addr_spec, d["Subject"], d["X-Unsent"]) for d in drafts] == [
        ("other@example.org", "Your list for Open", "1"),
        ("chloe@example.org", "Your list for Open", "1"),
    ]
    assert "no list from you" in drafts[0].get_content() and "is legal" in drafts[1].get_content()
    public = [*(report / "sessions").iterdir(), *(report / "print").iterdir()]
    assert not any(b"example.org" in each.read_bytes() for each in public)
    assert "example.org" not in run("event", "handout", day.path).stdout


def test_a_rule_or_a_code_fence_under_a_header_is_no_player():
    sheet = b"```\nName,Club\n---,---\nAda,Void\n```\n"
    assert [each.name for each in read_sign_ups(sheet, "a.csv").players] == ["Ada"]
