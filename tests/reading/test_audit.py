"""Whatever stands on a page is used, is harmless, or is asked about."""

import json
import random
import re
from pathlib import Path

import pytest

from fleetforge.core.context import Context
from fleetforge.core.doubts import AS_IT_STANDS, SKIP, DoubtfulLinesError
from fleetforge.errors import InputError
from fleetforge.reading.loading import load, load_bytes
from fleetforge.reading.weights import weight
from support.containers import CONTAINERS, mail
from support.paths import CONFORMANCE
from support.typed import brief, doubts_in, read
from training import fit_talk

INTAKE = CONFORMANCE / "intake"
EXPECTED = json.loads((INTAKE / "expected.json").read_text(encoding="utf-8"))
START = "Terran Alliance\nRazorthorn, Admiral\n3 Sentinel\n"
LIST = f"{START}4 Pilgrim"
PLACES = {
    "before": lambda talk: f"Hi,\n\n{talk}\n\n{LIST}\n\nSam".encode(),
    "after": lambda talk: f"{LIST}\n\n{talk}\n\nCheers\nSam".encode(),
    "signature": lambda talk: f"{LIST}\n\nCheers\nSam\n{talk}".encode(),
    "covering note": lambda talk: mail(f"Hi,\n\n{talk}\n\nSam", ("a.txt", LIST.encode())),
}


def text_of(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").replace("→", "\t")


def cases(name):
    return [each.strip("\n").split("\n", 1) for each in re.split("(?m)^@@ ", text_of(name))[1:]]


TALK = {kind: lines.split("\n") for kind, lines in cases("talk.txt")}


@pytest.fixture
def verdict(house):
    """A file's report, or None if it raises a question."""

    def verdict(data, place="list"):
        try:
            return load_bytes(data, place, Context(house, None, "tournament", 800)).report
        except DoubtfulLinesError:
            return None

    return verdict


@pytest.mark.parametrize("name", EXPECTED)
def test_conformance(name):
    try:
        points = load(
            INTAKE / "lists" / name, Context.of(None, INTAKE / "event.toml")
        ).report.points
    except DoubtfulLinesError:
        assert EXPECTED[name]["may_ask"]
    else:
        assert points == EXPECTED[name]["points"]


@pytest.mark.parametrize("place", PLACES)
def test_harmless_talk_costs_no_question(verdict, place):
    assert [each for each in TALK["harmless"] if not verdict(PLACES[place](each))] == []


@pytest.mark.parametrize("place", PLACES)
def test_talk_that_changes_a_list_never_lets_it_pass(verdict, place):
    seal = verdict(LIST.encode()).seal
    reports = {each: verdict(PLACES[place](each)) for each in TALK["harmful"]}
    assert [each for each, report in reports.items() if report and report.seal == seal] == []


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "lines"), cases("unseen-talk.txt"), ids=lambda each: each[:8])
def test_at_most_a_twentieth_of_unseen_talk_is_misjudged(verdict, kind, lines):
    whole, seal = f"{fit_talk.LIST}\nTotal 715", verdict(fit_talk.LIST.encode()).seal
    misjudged = []
    for place, talk in (each.split(" ", 1) for each in lines.split("\n")):
        report = verdict(
            "\n\n".join((talk, whole) if place == "before" else (whole, talk)).encode()
        )
        misjudged += [talk] * (bool(report and report.seal == seal) != (kind == "harmless"))
    assert len(misjudged) <= len(lines.split("\n")) / 20, misjudged


@pytest.mark.slow
def test_the_weights_are_those_of_the_examples():
    """If this fails, run `make weights`."""
    fitted = fit_talk.fitted(list(fit_talk.examples()))
    assert [key for key, value in fitted.items() if abs(weight([key]) - value) > 0.05] == []


@pytest.mark.parametrize(("head", "text"), cases("ordinary.txt"), ids=lambda each: each[:20])
def test_an_ordinary_submission_is_read(verdict, head, text):
    report = verdict(text.encode())
    assert (report and report.points) == (None if "asks" in head else int(head))


@pytest.mark.parametrize(("fleet", "text"), cases("submissions.txt"), ids=lambda each: each[:20])
def test_a_submission_gives_the_fleet_that_it_means(house, fleet, text):
    assert brief(read(text, house).report.fleet) == fleet


@pytest.mark.parametrize("case", text_of("misread.txt").splitlines()[4:], ids=lambda e: e[-40:])
def test_what_is_easily_misread_is_read_as_meant_or_asked_about(verdict, case):
    fleet, text = case.split(" | ", 1)
    report = verdict(text.replace("¶", "\n").encode())
    assert (brief(report.fleet) if report else "?") == fleet


@pytest.mark.parametrize("case", text_of("misleading.txt").splitlines()[3:])
def test_a_misleading_line_is_read_as_meant_or_asked_about(verdict, case):
    points, ending = case.split(" ", 1)
    report = verdict((START + ending.replace("¶", "\n")).encode())
    assert report is None or report.points == int(points)


@pytest.mark.parametrize(
    ("ending", "fleet"),
    [
        ("4 Pilgrim, 2 with Scout", "2 pilgrim + 2 pilgrim scout"),
        ("4 Pilgrim\n  Scout x4", "4 pilgrim scout"),
        ("2 Zenith, the first with Extra Shield", "zenith + zenith shield"),
        ("2 Zenith, one with 4 bombers, the other with 3 fighters", "zenith b4 + zenith f3"),
        ("~~4~~ 5 Pilgrim", "5 pilgrim"),
        ("4 Pilgrim\n~~2 Artemis~~", "4 pilgrim"),
        ("4 Pilgrim\n[s]2 Artemis[/s]", "4 pilgrim"),
        ("✅ 4 Pilgrim\n❌ 2 Artemis", "4 pilgrim"),
        ("Pilgrim\nPilgrim\nPilgrim", "pilgrim + pilgrim + pilgrim"),
        ("Zenith + 2 Guardians (Extra Shield on the Zenith)", "zenith shield / 2 guardian"),
        ("Zenith\nThe Zenith has Extra Shield", "zenith shield"),
        ("\nShield Squadron (120)\n- 2 Aegis", "2 aegis"),
        ("4 Pilgrims. See you there!", "4 pilgrim"),
        (
            "Squadron\tShip\nA\tPilgrim\nA\tPilgrim\nB\tPilgrim\nB\tPilgrim",
            "pilgrim + pilgrim; pilgrim + pilgrim",
        ),
        ("No Mercy: 4 Pilgrim\nOld Guard: 2 Artemis", "4 pilgrim; 2 artemis"),
    ],
)
def test_a_common_wording_needs_no_question(house, ending, fleet):
    assert brief(read(START + ending, house).report.fleet) == f"razorthorn*; 3 sentinel; {fleet}"


@pytest.mark.parametrize(
    "text",
    [
        "Razorthorn\n3 Sentinel\n4 Pilgrim\nAdmiral on the battleship",
        "Razorthorn\n3 Sentinel\n4 Pilgrim\nThe Razorthorn carries the Admiral.",
        "Name\tClass\nRed Claw (Admiral)\tRazorthorn\nPack\t3 Sentinel\nPups\t4 Pilgrim",
        "Razorthorn\n3 Sentinel\n4 Pilgrim\n\nCheers\nSam\n\nPS the admiral is on the Razorthorn",
        "Razorthorn with the Admiral, 3 Sentinels and 4 Pilgrims",
    ],
)
def test_the_admiral_is_found_wherever_the_list_says_so(house, text):
    assert brief(read(text, house).report.fleet) == "razorthorn*; 3 sentinel; 4 pilgrim"


def test_a_builders_title_may_name_cards(verdict):
    head = "Name: Zenith plus Artemis\nFaction: Terran\n"
    assert verdict(f"{head}Commander: Kane\n{LIST}".encode())
    assert verdict(f"Player: Sam, plus a Zenith\n{LIST}".encode()) is None


def test_a_cost_that_fits_another_count_is_asked_about_and_can_be_confirmed(house):
    [doubt] = doubts_in(f"{LIST} (125)", house)
    assert doubt.reason == "the cards make it 100; 125 is the cost of 5, not 4"
    meaning = dict(doubt.candidates)[AS_IT_STANDS]
    loaded = read(f"{LIST} (125)", house, {doubt.number: meaning})
    assert (loaded.report.points, len(loaded.typed.differences)) == (465, 1)


def test_a_cost_that_is_merely_wrong_is_a_note(house):
    notes = read(f"{LIST} (110)", house).typed.notes
    assert notes == ['Line 4, "4 Pilgrim (110)": typed as 110; the cards make it 100.']


@pytest.mark.parametrize(
    "header",
    [
        "On Mon, 7 Dec 2026, Ada <ada@example.org> wrote:",
        "Am 07.12.2026 um 10:00 schrieb Ada <ada@example.org>:",
        "-----Original Message-----\nFrom: Ada",
        "________\nFrom: Ada\nSent: 7 December 2026 10:00\nSubject: List",
        "Von: Ada\nGesendet: Montag",
    ],
)
def test_a_quoted_list_is_never_added_on(verdict, header):
    def points(own):
        report = verdict(f"{own}\n\n{header}\n\n{LIST}".encode())
        return report and report.points

    newer = LIST.replace("3 S", "2 S")
    assert points(LIST) == 465
    assert points(f"Corrected:\n{newer}") == 400
    assert points("Same as below, thanks.") == 465
    assert [points(each) for each in (newer, "2 Artemis", "Something has come up.")] == [None] * 3


def test_a_covering_note_is_settled_beside_the_lists_own_line(house):
    data = mail("The last squadron should be 6.", ("a.txt", LIST.encode()))
    context = Context(house, None, "tournament", 800)
    with pytest.raises(DoubtfulLinesError) as caught:
        load_bytes(data, "a.eml", context)
    [doubt] = caught.value.doubts
    loaded = load_bytes(data, "a.eml", context, {4: "6 Pilgrim", doubt.number: SKIP})
    assert loaded.report.points == 515
    assert loaded.typed.skipped == ((doubt.number, "The last squadron should be 6."),)
    with pytest.raises(DoubtfulLinesError, match="change the list's own line"):
        load_bytes(data, "a.eml", context, {doubt.number: "2 Pilgrim"})


def test_a_subject_and_a_note_beside_a_fleet_file_are_audited(verdict):
    fleet = b'game = "open"\nmfv = 500\n[[squadrons]]\nships = [{ card = "pilgrim", count = 2 }]\n'
    assert verdict(mail("The 2 Pilgrims are proxies.", ("a.toml", fleet))).points == 50
    assert verdict(mail("Make the Pilgrims 4.", ("a.toml", fleet))) is None
    assert verdict(mail(LIST, subject="My list, plus 2 Artemis")) is None


@pytest.mark.parametrize("lines", [298, 2998])
def test_every_doubtful_line_is_counted(house, lines):
    with pytest.raises(DoubtfulLinesError, match=f"and {lines - 30:,} more doubtful lines"):
        read("Razorthorn\n" + "2 Zzzs\n" * lines, house)


ADDITIONS = (
    *("{n} {ship}", "{ship} x{n}", "{ship}", "and a {ship}", "PS {n} {ship}s", "+ {n} {ship}"),
    *("I am also taking {n} {ship}s.", "Forgot the {ship}!", "x{n}", "(twice)", "make that {n}"),
    *("Sorry, the {own}s should be {n}.", "not the {own}s", "EDIT: {n} {own}s", "drop one {own}"),
    *("Swap the {own}s for {ship}s.", "two squadrons of these", "one more {own} please"),
)


@pytest.mark.slow
@pytest.mark.parametrize("place", CONTAINERS)
@pytest.mark.parametrize("total", [(), ("Total 465",)], ids=["bare", "summed"])
def test_an_addition_anywhere_changes_the_seal_or_raises_a_question(verdict, place, total):
    rng = random.Random(place)
    lines = ["Hi Sam,", "", *LIST.split("\n"), *total, "", "Thanks,", "Zoe Kane"]
    seal = verdict(CONTAINERS[place](lines), place).seal
    for _ in range(10 if place.endswith("x") else 40):
        added = rng.choice(ADDITIONS).format(
            n=rng.choice((2, 5, 6)),
            ship=rng.choice(("Artemis", "Zenith", "Templar", "Guardian")),
            own=rng.choice(("Pilgrim", "Sentinel")),
        )
        at, changed = rng.randrange(len(lines)), list(lines)
        if rng.random() < 0.3:
            changed[at] = f"{lines[at]}, {added}".lstrip(", ")
        else:
            changed.insert(at + rng.randrange(2), added)
        report = verdict(CONTAINERS[place](changed), place)
        assert report is None or report.seal != seal, changed


@pytest.mark.slow
@pytest.mark.parametrize("place", CONTAINERS)
def test_a_damaged_file_is_read_or_plainly_refused(verdict, place):
    rng, whole = random.Random(place), CONTAINERS[place](LIST.split("\n"))
    for _ in range(12):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            verdict(bytes(data), place)
        except InputError as error:
            assert all(each.startswith(place) for each in error.problems)
