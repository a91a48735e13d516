import json
import random
import textwrap
import zlib
from email.message import EmailMessage

import pytest

import fleetforge
from fleetforge.core import codes
from fleetforge.core.codes import code_data, list_code
from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.reading.loading import load_bytes
from support.paths import FORMATS_1_1, ROOT

EXAMPLES = sorted((ROOT / "examples" / "fleets").glob("*.toml"))
ODD = {
    "name": 'Lalu 👨‍🔬 "},{"card":" \x01',
    "player": "Łukasz",
    "notes": "Paint the\nescorts",
    "x-club": {"table": [1, 2]},
    "game": "open",
    "mfv": 800,
    "squadrons": [
        {"name": "Ghosts", "notes": "new", "ships": [{"card": "No Such", "options": ["nor this"]}]},
        {"ships": [{"card": "pilgrim", "count": 3}]},
    ],
}


@pytest.fixture
def report():
    return fleetforge.check(ROOT / "examples" / "fleets" / "terran.toml")


@pytest.fixture
def code(report):
    return list_code(report)


def read(text, place="chat.txt"):
    return load_bytes(text.encode(), place, Context()).report


def wrapped(text, width=40, margin=""):
    return textwrap.fill(text, width, initial_indent=margin, subsequent_indent=margin)


def mail(body, subtype="plain"):
    message = EmailMessage()
    message["From"], message["Subject"] = "Sam <sam@example.org>", "My list"
    message.set_content(body, subtype=subtype)
    return message.as_string()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_reads_back_from_under_400_characters(path):
    report = fleetforge.check(path)
    code = list_code(report)
    assert code.isalnum() and len(code) < 400
    assert fleetforge.check(code).fleet == report.stamped


def test_names_notes_and_unknown_cards_survive():
    report = fleetforge.check(ODD)
    again = read(list_code(report)).fleet
    assert again == report.stamped
    assert (again.name, again.notes, again.squadrons[0].notes) == (ODD["name"], ODD["notes"], "new")
    assert again.model_extra == {"x-club": {"table": [1, 2]}}


def test_notes_can_be_left_out():
    text = json.dumps(code_data(list_code(fleetforge.check(ODD), with_notes=False), "code"))
    assert "Ghosts" in text and "notes" not in text and "x-club" not in text


@pytest.mark.parametrize(
    "message",
    [
        lambda code: f"https://club.example/lists/#{code}",
        lambda code: f"Hi Jo,\n\nhere is my Razorthorn list: {code}\nThanks\nSam",
        lambda code: f"Hi\n{wrapped(f'https://club.example/#{code}', 25)}\nSee you there",
        lambda code: wrapped(code, margin="> "),
        lambda code: f"```\n{code}\n```",
        lambda code: f"[my list](https://club.example/#{code}), again: <https://x.example/#{code}>",
        lambda code: "\u200b".join(textwrap.wrap(code, 30)),
        lambda code: f"[10:02] Sam: {wrapped(code)}\r\n[10:03] Jo: got it",
        lambda code: f'<html><p>See <a href="https://club.example/#{code}">this</a></p></html>',
        lambda code: mail(f"Hello, and please find it at https://club.example/#{code} ö\n"),
        lambda code: mail(f'<p><a href="https://club.example/#{code}">My list</a></p>', "html"),
        lambda code: mail(
            f'<a href="https://x.example/#{code}">x.example/#{code[:20]}…</a>', "html"
        ),
    ],
)
def test_a_code_is_found_in_a_message(message, code, report):
    assert read(message(code)).fleet == report.stamped


def test_a_code_in_a_fleet_files_notes_is_only_a_note(code):
    assert read(json.dumps(ODD | {"notes": code}), "list.json").fleet.player == "Łukasz"


def test_every_cut_and_every_changed_character_is_refused(code):
    rng, start = random.Random(1), len("FFlist1x")
    for at in range(start, len(code)):
        other = rng.choice([each for each in "aZ07k" if each != code[at]])
        for damaged in (code[:at], code[:at] + other + code[at + 1 :], code[:at] + code[at + 1 :]):
            with pytest.raises(InputError, match="damaged"):
                read(f"{damaged}\nThanks and see you on Saturday")


def test_a_newer_code_says_so(code):
    with pytest.raises(InputError, match="newer fleetforge"):
        read(code.replace("FFlist1x", "FFlist2x"))


def test_a_code_that_swells_past_the_limit_is_refused(monkeypatch):
    report = fleetforge.check(ODD | {"notes": "a" * 2 * limits.FLEET_BYTES})
    with pytest.raises(InputError, match="too long for a code"):
        list_code(report)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "FLEET_BYTES", 10 * limits.FLEET_BYTES)
        code = list_code(report)
    with pytest.raises(InputError, match="over the limit of 1 MB"):
        read(code)


def test_a_reply_counts_its_own_code_and_never_a_quoted_one(code):
    new = list_code(fleetforge.check(ODD))
    assert read(f"Use this: {new}\n\n{wrapped(code, margin='> ')}").fleet.player == "Łukasz"
    for words, cause in (("Please withdraw me.", "may withdraw"), ("Thanks", "only quoted")):
        with pytest.raises(InputError, match=cause):
            read(f"{words}\n\n{wrapped(code, margin='> ')}")
    assert read(f"~~https://club.example/#{code}~~\n{new}").fleet.player == "Łukasz"
    with pytest.raises(InputError, match="different lists"):
        read(f"{code}\n{new}")


def test_a_code_beside_a_typed_list_must_agree_with_it(code, report):
    assert read(f"{fleetforge.export(report, 'text')}\n{code}").seal == report.seal
    with pytest.raises(InputError, match="typed list that differs"):
        read(f"{code}\n\nOr rather:\nRazorthorn\n3 x Pilgrim\n")


def test_check_gives_a_verdict_on_each_link_of_a_file(run, code, tmp_path):
    other = list_code(fleetforge.check(ODD))
    path = tmp_path / "links.txt"
    path.write_text(f"Sam Green: https://club.example/#{code}\n\n{other}\nJo: {code[:8]}zzz\n")
    lists = json.loads(run("check", path, "--format", "json").stdout)["lists"]
    found = [(each["player"], each["status"]) for each in lists]
    assert found == [("Sam Green", "legal"), ("Łukasz", "illegal"), (None, "unreadable")]


def test_a_link_in_a_mail_counts_beside_a_picture(code, report):
    message = EmailMessage()
    message["From"] = "Sam <sam@example.org>"
    message.set_content(f"https://club.example/#{code}")
    message.add_attachment(b"\x89PNG", "image", "png", filename="painted.png")
    assert read(message.as_string(), "sam.eml").seal == report.seal


def test_commands_take_a_link_in_place_of_a_file(run, code):
    link = f"https://club.example/#{code}"
    assert run("check", link).exit_code == 0
    assert run("export", link, "--to", "code").stdout == f"{code}\n"
    assert run("diff", "-", link, input=code).exit_code == 0


@pytest.mark.parametrize("path", sorted(FORMATS_1_1.glob("codes/*.code")), ids=lambda x: x.stem)
def test_a_code_of_version_1_reads_as_it_did(path):
    expected = json.loads(path.with_suffix(".json").read_bytes())
    assert code_data(path.read_text("ascii").strip(), path.name) == expected


def test_the_words_that_version_1_starts_from_never_change():
    assert zlib.crc32(codes._dictionary()) == 2381392394
