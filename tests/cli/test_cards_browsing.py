"""`cards list`, `show`, `lint` and `default`."""

import json
import shutil

import pytest

from fleetforge.core.library import Library
from support.paths import CONFORMANCE

CARDS = CONFORMANCE / "cards"


@pytest.fixture
def edited(tmp_path):
    def edited(old, new):
        file = shutil.copytree(CARDS, tmp_path / "cards") / "azure.toml"
        file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")
        return file.parent

    return edited


def test_list_names_every_card_and_says_whose_figures_they_are(run, house):
    output = run("cards", "list").stdout
    assert all(each.card.name in output for each in house.cards.values())
    assert output.endswith(f"{len(house.cards)} cards in house 1: house values.\n")


def test_list_narrows_by_words(run):
    listed = json.loads(
        run("cards", "list", "Terrans", "heavy", "cruisers", "--format", "json").stdout
    )
    assert listed["catalogue"] == {"name": "house", "version": "1"}
    assert [(each["id"], each["figures"]) for each in listed["cards"]] == [("templar", "house")]
    assert run("cards", "list", "unicorn").stdout.startswith("0 of ")


def test_show_prints_the_card_and_its_origin(run):
    output = run("cards", "show", "morning", "STAR").stdout
    for part in ("Morning Star", "Repair Shuttles (1)", "Hardpoints", "house values"):
        assert part in output


def test_show_as_json(run):
    shown = json.loads(run("cards", "show", "Bastion", "--cards", CARDS, "--format", "json").stdout)
    assert (shown["id"], shown["faction"], shown["card"]["cost"]) == ("bastion", "azure", 180)


def test_show_suggests_the_closest_name(run):
    result = run("cards", "show", "Razerthorn")
    assert (result.exit_code, "Did you mean Razorthorn?" in result.stderr) == (2, True)


def test_a_cards_name_stays_text(run, edited):
    folder = edited('name = "Bastion"', r'name = "[/red]\u001b[2J"')
    for args in (("list",), ("show", "bastion")):
        assert "[/red]\ufffd[2J" in run("cards", *args, "--cards", folder).stdout


def test_lint_warns_without_failing(run, edited):
    result = run("cards", "lint", edited("carrier = 30\n", ""))
    assert result.exit_code == 0
    assert "Warning: azure: max_percent.carrier: Carrier has 0%" in result.stdout
    assert run("cards", "lint").stdout.endswith("no errors, no warnings.\n")


def test_lint_names_the_file_card_and_field_of_an_error(run, edited):
    result = run("cards", "lint", "--cards", edited("dr = 6", 'dr = "six"'), "--format", "json")
    assert result.exit_code == 2
    (finding,) = json.loads(result.stdout)["findings"]
    assert "azure.toml: cards.bastion.stats.dr: must be a whole number" in finding["message"]


def test_the_default_is_shown_chosen_and_used(run):
    assert run("cards", "default").stdout == "* house@1  house values (the default)\n"
    assert "* conformance@1" in run("cards", "default", CARDS).stdout
    assert run("cards", "show", "Bastion").exit_code == 0
    assert run("cards", "default", "absent").exit_code == 2
    assert Library().default().label == "conformance 1"


def test_a_default_that_has_gone_can_be_seen_and_changed(run, edited):
    folder = edited("", "")
    run("cards", "default", folder)
    shutil.rmtree(folder)
    assert "house@1" in run("cards", "default").stdout
    rows = json.loads(run("cards", "default", "house", "--format", "json").stdout)["catalogues"]
    assert [(each["name"], each["default"]) for each in rows] == [("house", True)]
