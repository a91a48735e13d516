import pytest
from rich.console import Console

from fleetforge.systems.firestorm15.building.card_sheets import card_sheet
from fleetforge.systems.firestorm15.catalogue.cards import Option, Weapon
from fleetforge.systems.firestorm15.catalogue.wording import option_effects
from fleetforge.tui.common.card_sheet import SheetView


def drawn(card, width=60, **details):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(SheetView(card_sheet(card), **details))
    return [" ".join(each.split()) for each in capture.get().splitlines()]


@pytest.mark.parametrize("width", [34, 60])
def test_a_card_shows_its_figures_weapons_and_options(cards, width):
    lines = drawn(cards.cards["bastion"].card, width)
    assert lines[0] == "Bastion 180 points"
    assert {"6 10 6 8 7 4 5 0 2 0 2", "Turret 360 6 7 4 -", "Extra Shield +1 Sh +15"} <= {*lines}


def test_reminders_explain_each_mar(cards):
    lines = drawn(cards.cards["citadel"].card, in_full=True)
    assert "No FSD: Cannot shunt, in or out." in lines


def gun(kind, arc, **more):
    return Weapon(kind=kind, arc=arc, dice=(4, 3, 2, 1), **more)


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"removes_weapons": [3]}, "loses Torpedo"),
        ({"removes_weapons": [2]}, "loses Broadside Fore"),
        (
            {"changes_weapons": [{"rows": [1, 2], "other_rules": ["Acid"]}]},
            "no effect in 1.5, Broadside: Acid",
        ),
        ({"changes_weapons": [{"rows": [2], "fixed": True}]}, "Broadside Fore: to Fore Fixed"),
        (
            {"changes_weapons": [{"rows": [3], "name": "Lance"}]},
            "no effect in 1.5, Torpedo: to Lance",
        ),
        ({"changes_weapons": [{"rows": [3], "kind": "other"}]}, "Torpedo: not fired in play"),
        (
            {"removes_other_rules": ["Acid"], "notes": "Once only."},
            "no effect in 1.5, no Acid, Once only.",
        ),
    ],
)
def test_an_option_names_the_weapons_that_it_changes(cards, effect, words):
    weapons = (gun("broadside", "aft"), gun("broadside", "fore"), gun("torpedo", "all"))
    card = cards.cards["dart"].card.but(weapons=weapons)
    assert option_effects(Option(id="x", name="Refit", cost=5, **effect), card) == words


def test_the_notes_of_a_weapon_are_shown(cards):
    card = cards.cards["dart"].card.but(weapons=(gun("turret", "all", notes="12 inch bands."),))
    assert "12 inch bands." in drawn(card)


def test_a_name_stays_text(cards):
    card = cards.cards["dart"].card.but(name="[/red]\x1b[2J")
    assert drawn(card)[0] == "[/red]\ufffd[2J 25 points"
