"""The pages, without a browser."""

import io
import random
import zipfile
from urllib.parse import parse_qsl, urlencode

import pytest

from fleetforge.app import recent
from fleetforge.app.workspace import Workspace
from fleetforge.core.codes import list_code
from fleetforge.core.finished_game import read_result_code
from fleetforge.core.library import Library
from fleetforge.core.outline import SheetTable
from fleetforge.core.pack import pack
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.exports.formats import export
from fleetforge.files import limits
from fleetforge.web.narrow_tables import columns_of
from support.contract import sample_cards, sample_lists
from support.paths import ROOT
from support.web import Tab, verdict_on

TERRAN = (ROOT / "examples" / "fleets" / "terran.toml").read_text(encoding="utf-8")
EVENT = 'name = "Cup"\ngame = "tournament"\nmfv = 600\nnotes = "Bring dice."\n'
HOSTILE = '<img src=x onerror="alert(1)">{{7*7}}'
JUNK = (
    "",
    "-1",
    "0",
    "9" * 30,
    "1:99999",
    "²",
    "0.0",
    "../..",
    "\0",
    "{}",
    "[1]",
    HOSTILE,
    "é" * 300,
)


@pytest.fixture
def tab(home):
    return Tab(home)


def stored(home):
    return sorted((home / "lists").glob("*.toml"))


def with_sample(home, system):
    return Tab(home, sample_cards(system)).keep(list_code(sample_lists(system)[0]))


def file(content, name):
    return {"file": (io.BytesIO(content), name)}


def test_every_change_is_saved_and_can_be_undone(tab, home):
    tab.tap("New list").tap("Start building", name="Ebb", faction="aquan").tap("Add Poseidon")
    [path] = stored(home)
    assert (verdict_on(path).points, verdict_on(path).fleet.name) == (180, "Ebb")
    assert "180 / 800" in tab.text
    tab.tap("Undo")
    assert verdict_on(path).points == 0
    tab.tap("Redo")
    assert "180 / 800" in Tab(home).text


def test_a_page_that_shows_an_older_list_changes_nothing(tab, home):
    other = Tab(home).go(tab.keep(TERRAN).tap("Add to the fleet").address)
    other.tap("Add ")
    before = stored(home)[0].read_bytes()
    assert tab.tap("Add ").response.status_code == 409
    assert stored(home)[0].read_bytes() == before


def test_lists_are_copied_renamed_deleted_and_brought_back(tab, home):
    tab.keep(TERRAN).go("/lists").tap("Copy").go("/lists").tap("Rename").tap("Save", name="Second")
    assert "Second" in tab.go("/lists").text
    assert "Second" not in tab.tap("Delete").text
    assert len(stored(home)) == 1
    assert "Second" in tab.tap("Undo").text


def test_a_deleted_list_can_be_brought_back_on_another_day(tab, home):
    tab.keep(TERRAN).go("/lists").tap("Delete")
    assert "Third Line" in Tab(home).tap("Settings").tap("Bring back").text
    assert len(stored(home)) == 1


def test_a_file_of_the_terminals_is_edited_in_place_and_never_deleted(home, tmp_path):
    (path := tmp_path / "mine.toml").write_text(TERRAN, encoding="utf-8")
    recent.remember(Workspace.at(home), path, None)
    tab = Tab(home).tap("Rename").tap("Save", name="Renamed").go("/lists").tap("Hide")
    assert "No lists yet" in tab.text
    assert verdict_on(path).fleet.name == "Renamed"
    assert "Renamed" in tab.tap("Undo").text


def test_a_typed_lists_questions_are_settled(tab):
    tab.post("/open", {"text": "Aquan\n1 x Poseidon\n3 x Zzyzx\n"})
    for _ in range(2):
        assert tab.address.startswith("/open/")
        tab.tap("Continue", **{"mfv": "600", "meaning-0": "retyped", "line-0": "3 x Storm"})
    assert "390 / 600" in tab.text


def test_a_typed_in_ship_is_asked_its_name_and_cost(home):
    tab = Tab(home, "sailing-armada").tap("New list").tap("Start building").tap("Add Other Ship")
    tab.tap("Save", text="Kestrel").tap("Save", text="65")
    assert "Kestrel" in tab.text
    assert verdict_on(stored(home)[0]).points == 65


def test_a_finding_leads_to_its_place_and_fix_mends_it(tab):
    tab.keep(TERRAN).tap("Add to the fleet").tap("Add ").tap("Check")
    check = tab.address
    assert "/row?at=" in tab.tap("The fleet costs").address
    assert "The fleet costs" in tab.page.xpath("string(//template[@data-remark])")
    assert "Illegal" not in tab.go(check).tap("how to fix it").tap("Use this").text


def test_ships_are_sorted_by_a_stat_and_compared(tab):
    tab.go(tab.tap("New list").tap("Start building").address + "?sort=Mv")
    speeds = [int(each.split()[1]) for each in tab.page.xpath("//small/b/text()")]
    assert speeds == sorted(speeds, reverse=True)
    assert speeds[0] > speeds[-1]
    tab.go(tab.address.replace("add?sort=Mv", "cards?card=hydra&card=poseidon"))
    assert "Hydra Poseidon Cost 175 180" in tab.text


def test_a_link_is_short_shows_the_seal_and_overwrites_nothing(tab, home):
    link = tab.keep(TERRAN).tap("Share").value("link")
    [path] = stored(home)
    assert len(link) < 400
    assert verdict_on(path).seal in tab.post("/link", {"code": link}).text
    assert stored(home) == [path]
    tab.tap("Save to my lists")
    assert len(stored(home)) == 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda code: code[:-9], "cut short"),
        (lambda code: code[:7], "cut short"),
        (lambda code: code[:20] + code[21:] + "0", "damaged"),
        (lambda code: code.replace("FFlist1", "FFlist2"), "newer fleetforge"),
        (lambda code: code + "0" * limits.FLEET_BYTES, "1 MB"),
    ],
)
def test_a_bad_link_gets_a_clear_message(tab, spoil, message):
    code = list_code(sample_lists(DEFAULT_SYSTEM)[0])
    assert message in tab.post("/link", {"code": spoil(code)}).text


def test_a_backup_restores_what_is_missing(tab, home, tmp_path):
    backup = tab.keep(TERRAN).post("/backup", {}).response.data
    fresh = Tab(tmp_path)
    assert "Restored 1 list" in fresh.post("/restore", file(backup, "b.zip")).text
    assert "here already" in fresh.post("/restore", file(backup, "b.zip")).text
    assert [x.read_bytes() for x in stored(tmp_path)] == [x.read_bytes() for x in stored(home)]
    assert "no backup" in fresh.post("/restore", file(b"text", "b.zip")).text


def test_a_list_waits_for_its_cards_which_a_player_can_load(tab, home):
    cards, [report] = sample_cards("star-wars-armada"), sample_lists("star-wars-armada")
    assert "is not installed" in tab.post("/link", {"code": list_code(report)}).text
    assert "cards import" not in tab.text
    waiting = {"token": tab.page.xpath("string(//input[@name='token']/@value)")}
    assert report.seal in tab.post("/cards", file(pack(cards), "pack.zip") | waiting).text
    assert Library(home).has(cards.info.name)


def test_cards_that_are_installed_elsewhere_are_taken_up(tab, home):
    assert "Star Wars" not in tab.go("/new").text
    Library(home).install(sample_cards("star-wars-armada"))
    assert "Star Wars" in tab.go("/new").text


def test_a_roster_can_be_pasted(home):
    [report, *_] = sample_lists("firestorm-armada-2")
    roster = export(report, "ros", allow_illegal=True)
    tab = Tab(home, sample_cards("firestorm-armada-2"))
    assert report.seal in tab.post("/open", {"text": roster}).text


def test_a_small_game_says_what_is_unchecked_and_what_is_lacking(home):
    tab = Tab(home, "space-fighting").tap("New list").tap("Start building")
    assert "Troops 0 of 2+" in tab.text
    assert "Not all is checked" in tab.post("/link", {"code": tab.tap("Share").value("link")}).text


def test_a_wide_table_puts_its_widest_columns_under_each_row():
    heading, row = ("Weapon", "Arc", "Rules", "Dice", "Notes"), ("Gun", "Fore", "x" * 30, "8", "")
    assert columns_of(SheetTable(heading, (row,))) == ([1, 3], [2])


def test_an_event_sets_the_limits_of_its_own_games_lists(home, tmp_path):
    (event := tmp_path / "e.toml").write_text(EVENT)
    assert "Bring dice." in Tab(home, event=event).text
    Tab(home).keep(list_code(sample_lists("space-fighting")[0]))
    tab = Tab(home, event=event).keep(TERRAN)
    assert "/ 600" in tab.text
    assert tab.go("/lists").page.xpath("//span[contains(@class, 'verdict')]/text()") == [
        "Illegal",
        "Legal",
    ]


def test_an_event_leaves_room_for_the_other_games_of_a_site(home, tmp_path):
    (event := tmp_path / "e.toml").write_text(EVENT)
    cards, [report] = sample_cards("star-wars-armada"), sample_lists("star-wars-armada")
    spec = f"{Library(home).install(cards).info.name}@{cards.info.version}"
    tab = Tab(home, "house", event).tap("New list")
    assert tab.page.xpath("//select[@name='cards']/option/@value") == ["house@1", spec]
    assert report.seal in tab.keep(list_code(report)).text
    assert "Mean" in tab.tap("Play").tap("Play against it").tap("The odds").text
    assert "0 / 400" in tab.go(f"/new?cards={spec}").tap("Start building").text
    assert "0 / 600" in tab.go("/new?cards=house@1").tap("Start building").text


def test_a_game_survives_a_restart_and_ends_in_a_result_code(tab, home):
    tab.keep(TERRAN).tap("Play").tap("Read their list", text=TERRAN).tap("Play against it").tap(
        "One less: Hull"
    )
    tab = Tab(home).tap("Games").tap("Turn 1")
    assert "Hull Points" in tab.tap("Undo").page.xpath("string(//template[@data-remark])")
    result = read_result_code(tab.tap("End the game now").value("result"))
    assert result.sides[0].seal == verdict_on(stored(home)[0]).seal


def test_a_page_that_shows_an_older_game_changes_nothing(tab, home):
    other = Tab(home).go(tab.keep(TERRAN).tap("Play").tap("Play against it").address)
    other.tap("One less: Hull").tap("One less: Hull")
    game = tab.address
    assert tab.tap("One less: Hull").response.status_code == 409
    assert "6/8" in tab.go(game).text


def wander(tab, steps, seed, change=lambda address, values: (address, values)):
    """Follows links and presses buttons at random, and yields each answer's status."""
    dice = random.Random(seed)
    start = tab.address
    within = "/" if start == "/lists" else start.split("?")[0]
    for _ in range(steps):
        requests = [(x, None) for x in tab.links() + tab.searches() if x.startswith(within)]
        requests += map(tab.request_of, tab.buttons())
        # By kind first, or the hundred ships on offer would crowd out all else.
        kinds = sorted({x.split("?")[0] for x, _ in requests if not x.endswith(("fill", "fix"))})
        kind = dice.choice(kinds or [start])
        alike = [each for each in requests if each[0].split("?")[0] == kind]
        address, values = change(*dice.choice(alike or [(start, None)]))
        tab.go(address) if values is None else tab.post(address, values)
        yield tab.response.status_code, address, values
        if tab.response.status_code != 200 or not tab.address.startswith(within):
            tab.go(start)


@pytest.mark.slow
@pytest.mark.parametrize("system", REGISTRY)
def test_every_page_of_every_game_works_and_keeps_names_as_text(home, system):
    tab = with_sample(home, system)
    tab.go(tab.address + "/settings").tap("Save", name=HOSTILE)
    start = tab.address
    for each in ("add", "check", "share", "play", "fix"):
        assert tab.go(f"{start}/{each}").response.status_code == 200
        assert HOSTILE in tab.text
    for status, address, values in wander(tab.go(start), 25, seed=1):
        assert status in (200, 422), (address, values, tab.text)
        assert not tab.page.xpath("//*[@onerror or @style] | //script")


@pytest.mark.slow
@pytest.mark.parametrize("place", ["list", "game", "question", "anywhere"])
@pytest.mark.parametrize("system", [DEFAULT_SYSTEM, "star-wars-armada"])
def test_a_mutated_request_gets_a_page_or_a_clear_refusal(home, system, place):
    dice = random.Random(16)

    def mutated(fields):
        if fields and dice.random() < 0.6:
            name = dice.choice(sorted(fields))
            at, junk = dice.randrange(len(fields[name]) + 1), dice.choice(JUNK)
            fields[name] = dice.choice([junk, fields[name][:at] + junk + fields[name][at + 1 :]])
            if dice.random() < 0.15:
                del fields[name]
        return fields

    def change(address, values):
        path, _, query = address.partition("?")
        return f"{path}?{urlencode(mutated(dict(parse_qsl(query))))}", values and mutated(values)

    tab = with_sample(home, system)
    if place == "game":
        tab.tap("Play").tap("Play against it")
    elif place == "question":
        tab.post("/open", {"text": export(sample_lists(system)[0], "text") + "\n3 x Zzyzx (45)"})
        assert tab.address.startswith("/open/")
    elif place == "anywhere":
        tab.go("/lists")
    answers = list(wander(tab, 80, seed=2, change=change))
    assert [each for each in answers if each[0] not in (200, 400, 409, 422)] == []
    assert {200, 422} <= {status for status, _, _ in answers}
    assert not Tab(home, sample_cards(system)).page.xpath("//small[@class='bad']")


@pytest.mark.parametrize("address", ["/open", "/restore", "/cards"])
def test_a_mutated_upload_gets_a_page_or_a_clear_refusal(tab, address):
    dice, whole = random.Random(16), io.BytesIO()
    with zipfile.ZipFile(whole, "w") as archive:
        archive.writestr("a/terran.toml", TERRAN)
    for _ in range(25):
        content = bytearray(dice.choice([whole.getvalue(), TERRAN.encode()]))
        content[dice.randrange(len(content))] = dice.randrange(256)
        name = dice.choice(["a.zip", "a.toml", "../a.txt", "a"])
        assert tab.post(address, file(content, name)).response.status_code in (200, 422)
