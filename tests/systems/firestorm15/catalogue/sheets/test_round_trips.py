from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.files.writing import to_data
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from support.catalogues import FORMS, comes_back

AWKWARD = [
    *("-", "None", "Total", "=1+1", "'=1", "#1", "007", "2-3", " padded ", "a\nb", "a\tb\x1b[31m"),
    *("a, b; c", '6" (long', "x) [y", "{z}", '{ text = "q" }', "Turret:", "5 pts", "Faction", "é"),
    *("_x000D_", "(pick 2): a", "a (within b)", "[]", "sep=;"),
]


@pytest.mark.parametrize("form", FORMS)
def test_the_bundled_and_conformance_catalogues(house, cards, form):
    assert comes_back(house, form)
    assert comes_back(cards, form)


def with_text_everywhere(cards, text):
    remarks = {"notes": text, "x-own": {"text": [text, 1.5, date(2026, 1, 2)]}}
    mar = {"id": "agile", **remarks}
    weapon = {"name": text, "kind": "turret", "arc": "all", "dice": [1, 0, 0, 0], "mars": [mar]}
    weapon |= {"other_rules": [text], **remarks}
    plain = {"id": "a", "name": text, "cost": -5, "aliases": [text], "other_rules": [text]}
    rich = {"id": "b", "name": "B", "cost": 0, "stats": {"mv": 1, **remarks}, "weapons": [weapon]}
    rich |= {"changes_weapons": [{"rows": [1], "name": text}], "mars": [mar], **remarks}
    card = to_data(cards.cards["warden"].card) | remarks
    card |= {"name": text, "aliases": [text, "b"], "source": text, "other_rules": [text]}
    card |= {"stats": card["stats"] | remarks, "squadron": card["squadron"] | remarks}
    card |= {"mars": [mar], "weapons": [weapon], "capital": False, "figures": "printed"}
    card["option_groups"] = [
        {"name": text, "pick": 0, "options": [plain, rich], **remarks},
        {"name": "Inner", "within": text},
    ]
    faction = {
        "name": text,
        "tactics_bonus": -1,
        "command_distance": 0,
        "aliases": [text],
    } | remarks
    first = faction | {"id": "none", "cards": {"x-1": card, "7": card, "notes": text}}
    first |= {"allies": {"factions": ["b"], "percent": 0, **remarks}, "starter": {"7": 2, "x-1": 1}}
    first |= {"max_percent": {"cruiser": 0, **remarks}, "percentages": "house"}
    second = faction | {
        "id": "b",
        "cards": {"none": card},
        "allies": {"factions": [], "percent": 5},
    }
    info = CatalogueInfo.model_validate({"name": text, "version": text, "source": text} | remarks)
    return FleetCatalogue(info, map(Faction.model_validate, (first, second)))


@pytest.mark.parametrize("text", AWKWARD)
def test_notes_own_keys_and_awkward_text(cards, text):
    catalogue = with_text_everywhere(cards, text)
    assert [form for form in FORMS if not comes_back(catalogue, form)] == []


@settings(max_examples=40)
@given(st.text(" a1-=:,;()[]{}\"'\\\n\r\u0301\x00", min_size=1, max_size=8).filter(str.strip))
def test_any_text(cards, text):
    assert comes_back(with_text_everywhere(cards, text), "csv")
