import pytest
from rich.console import Console

from fleetforge.formats.terminal_card import TerminalCard


def drawn(card, width=60, **details):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(TerminalCard(card, **details))
    return [" ".join(each.split()) for each in capture.get().splitlines()]


@pytest.mark.parametrize("width", [34, 60])
def test_a_card_shows_its_figures_weapons_and_options(cards, width):
    lines = drawn(cards.cards["bastion"].card, width)
    assert lines[0] == "Bastion 180 points"
    assert {"6 10 6 8 7 4 5 0 2 0 2", "Turret 360 6 7 4 -", "Extra Shield +1 Sh +15"} <= {*lines}


def test_reminders_explain_each_mar(cards):
    lines = drawn(cards.cards["citadel"].card, reminders=True)
    assert "No FSD: Cannot shunt, in or out." in lines


def test_a_name_stays_text(cards):
    card = cards.cards["dart"].card.but(name="[/red]\x1b[2J")
    assert drawn(card)[0] == "[/red]\ufffd[2J 25 points"
