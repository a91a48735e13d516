"""The published schemas are current, and tell the truth."""

import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from fleetforge.schemas import schema_files
from support.paths import CONFORMANCE, ROOT


def validator(name):
    schema = json.loads((ROOT / "schemas" / f"{name}.schema.json").read_bytes())
    return Draft202012Validator(schema)


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_the_schemas_are_current():
    """If this fails, run `make schemas`."""
    published = {each.name: json.loads(each.read_bytes()) for each in (ROOT / "schemas").iterdir()}
    assert published == {name: json.loads(text) for name, text in schema_files().items()}
    for schema in published.values():
        Draft202012Validator.check_schema(schema)


def test_good_files_are_valid():
    fleets = [*(CONFORMANCE / "lists").iterdir(), *(ROOT / "examples" / "fleets").glob("*.toml")]
    card_files = [*(CONFORMANCE / "cards").iterdir(), *(ROOT / "stat_cards").glob("*.toml")]
    files = {
        "fleet": fleets,
        "event": [CONFORMANCE / "event.toml"],
        "catalogue": [each for each in card_files if each.stem == "catalogue"],
        "faction": [each for each in card_files if each.stem != "catalogue"],
    }
    for name, paths in files.items():
        schema = validator(name)
        assert [each.name for each in paths if not schema.is_valid(read(each))] == []


@pytest.mark.parametrize(
    ("entry", "top", "valid"),
    [
        ({"x-paint": 1, "notes": "n"}, {"x-club": {}}, True),
        ({"fligths": []}, {}, False),
        ({"count": 0}, {}, False),
        ({"count": 101}, {}, False),
        ({"flights": [{"type": "zeppelin", "wings": 1}]}, {}, False),
        ({}, {"mfv": "starter"}, True),
        ({}, {"mfv": "big"}, False),
        ({}, {"mfv": 0}, False),
        ({}, {"format": 2}, False),
        ({}, {"squadrons": [{"ships": []}]}, False),
    ],
)
def test_the_fleet_schema_refuses_what_the_reader_refuses(entry, top, valid):
    data = {"game": "open", "mfv": 800, "squadrons": [{"ships": [{"card": "dart"} | entry]}]} | top
    assert validator("fleet").is_valid(data) is valid
