"""BattleScribe's rosters, read and written."""

import io
import random
import re
import zipfile
from email.message import EmailMessage
from functools import cache

import pytest

from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.core.stored_list import list_toml
from fleetforge.errors import InputError
from fleetforge.reading.loading import load, load_bytes
from fleetforge.rosters.battlescribe.ros_writer import to_ros, to_rosz
from support.contract import catalogue_in, sample_cards, sample_lists
from support.paths import outside

SYSTEM = "firestorm-armada-2"


@cache
def sample():
    return sample_lists(SYSTEM)[0]


def read(text, **terms):
    return load_bytes(text.encode(), "a.ros", Context(sample_cards(SYSTEM), **terms)).report


def test_a_written_roster_reads_back_and_has_absolute_numbers_and_modified_profiles():
    text, report = to_ros(sample()), sample()
    again = read(text)
    assert (again.seal, again.mfv, again.findings) == (report.seal, 1000, report.findings)
    assert again.stamped.picks[0].name == "Old <Faithful>"
    assert re.search(
        r'entryId="merlin-c-l::kestrel-hp" entryGroupId="merlin-c-l::kestrel-h" number="3"', text
    )
    assert '<characteristic name="HP" typeId="Ship-HP">5<' in text


def test_stored_costs_are_never_trusted_and_differences_are_told():
    total = f'value="{sample().points}.0"'
    report = read(
        to_ros(sample()).replace('value="170.0"', 'value="17.0"').replace(total, 'value="9"')
    )
    assert (report.points, report.legal) == (sample().points, True)
    told = [each.message for each in report.findings if each.rule == "points.declared"]
    assert told[0].startswith("The list states 9 points")
    assert told[1:] == ["The roster has Anvil at 17 points; the cards make it 170."]


def test_an_entry_that_the_data_no_longer_has_is_kept_through_every_form():
    report = read(to_ros(sample()).replace("::anvil-ql", "::gone"))
    assert [(e.rule, e.facts["card"]) for e in report.errors] == [("card.unknown", "Quick Launch")]
    saved = load_bytes(
        list_toml(report.stamped).encode(), "a.toml", Context(report.catalogue)
    ).report
    assert saved.errors == report.errors
    assert 'name="Quick Launch" entryId="anvil-c-l::gone"' in to_ros(saved)


def test_an_entry_under_a_new_link_is_known_by_its_last_id():
    assert read(to_ros(sample()).replace("anvil-c-l::", "older-link::")).seal == sample().seal


def test_a_roster_s_own_limit_serves_unless_one_is_given():
    text = to_ros(sample())
    unlimited = read(text.replace('value="1000.0"', 'value="-1.0"'))
    assert [each.rule for each in unlimited.errors] == ["fleet.size"]
    assert read(text, mfv=1100).mfv == 1100


def test_a_roster_finds_its_catalogue_or_says_what_to_import(home):
    data = to_rosz(sample())
    with pytest.raises(InputError, match="`fleetforge cards import firestorm-2`"):
        load_bytes(data, "a.rosz", Context())
    with pytest.raises(InputError, match=r"the catalogue house .* is for Firestorm Armada 1\.5"):
        load_bytes(data, "a.rosz", Context(Library().default()))
    Library().install(sample_cards("battlescribe"))
    Library().install(sample_cards(SYSTEM))
    mail = EmailMessage()
    mail["From"] = "Player 07 <p7@example.org>"
    mail.set_content("My list is attached.")
    mail.add_attachment(data, "application", "octet-stream", filename="a.rosz")
    loaded = load_bytes(mail.as_bytes(), "a.eml", Context())
    assert (loaded.report.seal, loaded.player) == (sample().seal, "Player 07")
    assert not loaded.can_be_saved_over


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_roster_is_known_by_its_contents_however_it_is_saved(encoding):
    data = to_ros(sample()).replace("\n", "\r\n").encode(encoding)
    assert load_bytes(data, "a.txt", Context(sample().catalogue)).report.seal == sample().seal


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('number="3"', 'number="-3"', "must be a whole number"),
        ("</roster>", "", "not valid XML"),
        ("<roster ", "<!DOCTYPE roster>\n<roster ", "no DOCTYPE"),
    ],
)
def test_a_damaged_roster_is_refused_with_its_place(old, new, problem):
    with pytest.raises(InputError, match=rf"a\.ros: .*{problem}"):
        read(to_ros(sample()).replace(old, new))


def test_a_mutated_roster_gives_a_verdict_or_a_clear_refusal():
    whole, chance, judged = re.split(r'(?<==")([^"]*)', to_ros(sample())), random.Random(2), 0
    for _ in range(100):
        parts = whole.copy()
        for _ in range(25):
            odd = ["", "0", "7", "2.5", "x" * 300, chance.choice(whole[1::2])]
            parts[chance.randrange(1, len(parts), 2)] = chance.choice(odd)
        try:
            report = read("".join(parts))
        except InputError as error:
            assert error.problems[0].startswith("a.ros")
            continue
        assert zipfile.is_zipfile(io.BytesIO(to_rosz(report)))
        assert read(to_ros(report)).points == report.points
        judged += 1
    assert judged > 40


@pytest.mark.slow
def test_rosters_that_battlescribe_wrote_price_alike_selection_by_selection():
    context = Context(catalogue_in("battlescribe", outside("data/real-rosters/data")))
    reports = [
        load(e, context).report for e in sorted(outside("data/real-rosters/rosters").iterdir())
    ]
    assert [each.points for each in reports] == [2156, 1815, 1448]
    assert {each.rule for report in reports for each in report.findings} <= {"data.limit"}


def test_a_damaged_zip_of_a_roster_gives_the_same_verdict_or_a_clear_refusal():
    whole, chance, refused = to_rosz(sample()), random.Random(3), 0
    for _ in range(200):
        at = chance.choice([chance.randrange(4, len(whole)), chance.randrange(-90, -1)])
        data = whole[:at] + chance.randbytes(1) + whole[at + chance.choice([1, 1, 9]) :]
        try:
            report = load_bytes(data, "a.rosz", Context(sample_cards(SYSTEM))).report
            assert report.seal == sample().seal
        except InputError as error:
            assert error.problems[0].startswith("a.rosz")
            refused += 1
    assert 100 < refused < 200
