import codecs
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetforge.core.stored_list import list_toml
from fleetforge.errors import InputError
from fleetforge.files.text import decode
from fleetforge.systems.firestorm15.fleet.pricing import price, stamped
from support.fleets import fleet, parse_fleet, ship, squadron

HEAD = 'name = "Flotte de Zoë"\ngame = "open"\nmfv = 800\n'


def parsed(text, syntax="toml"):
    return parse_fleet(text, syntax, "list")


def ships(entry):
    return f"{HEAD}[[squadrons]]\nships = [{entry}]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            ships('{ card = "aerie", fligths = [] }'),
            r'ships\[1\]: unknown key "fligths".*"flights"',
        ),
        (ships('{ card = "dart", count = 0 }'), r"squadrons\[1\].ships\[1\].count: .*at least 1"),
        (ships('{ card = "dart", count = 101 }'), "at most 100, not 101"),
        (ships('{ card = "dart", count = true }'), "whole number"),
        (ships('{ card = "dart", count = 2.0 }'), "whole number"),
        (ships('{ card = "dart", admiral = "no" }'), "true or false"),
        (ships('{ card = "dart", options = "shield" }'), "must be a list"),
        (ships('{ card = "a", flights = [{ type = "bomer", wings = 1 }] }'), '"bomber".*"bomer"'),
        (ships('{ card = "dart", count = 2, Count = 3 }'), '"count" is repeated'),
        (ships('"dart"'), "must be a table"),
        (ships(""), "ships: must hold at least 1"),
        (ships('{ card = "dart", count = 100 }, ' * 101), "over 10,000 models"),
        (HEAD + "mfv = 900\n", "repeated.*line 4"),
        (HEAD + "format = 2\nhulls = 3\n", "^list: format 2 was written by a newer fleetforge"),
        (HEAD + 'system = "dystopian-wars"\n', "system: must be"),
        (HEAD.replace("800", "0"), "mfv: must be a whole number from 1"),
        (HEAD.replace("800", "1_000_001"), "mfv: must be a whole number from 1"),
        ('game = "open"', "mfv: is missing"),
        (HEAD + "x-a = " + "[" * 5000 + "]" * 5000, "nested more than"),
        (HEAD + "x-a" + ".a" * 100_000 + " = 1", "nested more than"),
        (HEAD + "points = " + "9" * 5000, "not valid TOML"),
    ],
    ids=lambda each: each[-30:],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message) as refusal:
        parsed(text)
    assert len(refusal.value.problems) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"game": "open", "mfv": 1, "mfv": 2}', '"mfv" is repeated'),
        ('{"game": "open", "mfv": NaN}', "NaN"),
        ('{"game": "open", "mfv": 1, "name": "\\ud800"}', "not valid JSON"),
        ("[]", "one {object}"),
        ("{", "line 1"),
    ],
)
def test_bad_json_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parsed(text, "json")


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + HEAD.encode(),
        HEAD.encode("utf-16"),
        HEAD.encode("utf-16-le"),
        HEAD.encode("utf-16-be"),
        HEAD.encode("cp1252"),
        HEAD.replace("\n", "\r\n").encode(),
        HEAD.replace("ë", "e\u0308").encode(),
        HEAD.replace("game", "Game").replace("open", "OPEN").replace("mfv", "MFV").encode(),
    ],
)
def test_any_way_of_saving_reads_the_same(saved):
    assert parsed(decode(saved, "list")) == parsed(HEAD)


def test_json_holds_the_same_structure():
    data = {"name": "Flotte de Zoë", "game": "open", "mfv": 800}
    data["squadrons"] = [{"ships": [{"card": "dart", "count": 2}]}]
    assert parsed(json.dumps(data), "json") == parsed(ships('{ card = "dart", count = 2 }'))


def test_saving_writes_ids_and_keeps_remarks_and_unknown_cards(cards):
    wing = {"type": "bomber", "wings": 1, "x-paint": "red"}
    flag = ship("Bastion", options=["Extra Shield", "jacuzzi"], flights=[wing], notes="chipped")
    original = fleet(
        squadron(flag, ship("Retired Class"), **{"x-tray": {"row": [1, 2]}}),
        faction="Azure Union",
        notes="line one\nline two",
        points=555,
        catalogue={"name": "old", "x-from": "the club"},
    )
    saved = parsed(list_toml(stamped(price(original, cards))))
    assert saved == fleet(
        squadron(
            flag | {"card": "bastion", "options": ["shield", "jacuzzi"]},
            ship("Retired Class"),
            **{"x-tray": {"row": [1, 2]}},
        ),
        faction="azure",
        notes="line one\nline two",
        points=555,
        catalogue={"name": "conformance", "version": "1", "x-from": "the club"},
    )


@given(st.text(max_size=50), st.text(max_size=20))
def test_any_text_survives_a_save(text, key):
    original = fleet(squadron(ship("dart", notes=text), name=text), name=text, **{f"x-{key}": text})
    assert parsed(list_toml(original)) == original


def test_nesting_is_allowed_up_to_its_limit():
    def nested(levels):
        return parsed(HEAD + "x-a = " + "[" * levels + "]" * levels)

    assert nested(31).model_extra["x-a"]
    with pytest.raises(InputError, match="nested more than 32"):
        nested(32)
