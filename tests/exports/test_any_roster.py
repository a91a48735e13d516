import html
import re

import pytest

from fleetforge.core.codes import code_data, codes_in
from fleetforge.core.context import Context
from fleetforge.core.library import Library, open_texts
from fleetforge.exports.roster import rosters_html
from fleetforge.reading.loading import load_text
from support.contract import Player, sample_cards, sample_lists

GAME = "battlescribe"


def words_of(page):
    shown = re.sub(r"<(style|template).*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", shown)).split())


@pytest.fixture
def report():
    return sample_lists(GAME)[0]


def rechecked(report, **changes):
    return Context(report.catalogue).check(report.fleet.but(**changes))


def test_cards_show_their_options_applied(report):
    page = rosters_html([report], "Roster")
    words = words_of(page)
    assert '<td class="changed">8&#34;</td>' in page
    assert 'Mortar 24" 2' in words and "Cannon" not in words
    for each in ("Old Faithful: Kettle", "3 × Ladle", "LEGAL", "315 of 400", "Line: 2 (1 to 3)"):
        assert each in words
    assert report.seal in words and report.provenance.summary in words


def test_each_model_has_its_boxes(report):
    hulls = 8 + 3 * 2 + 5 + 2 * 3
    assert rosters_html([report], "Roster").count('<i class="box') == hulls


def test_a_rules_text_stands_once():
    player = Player(sample_cards(GAME), faction="copper-league", mfv="400")
    for _ in range(2):
        player.make("options", "Steam Whistle", player.add("Kettle"), 1)
    words = words_of(rosters_html([player.report], "Roster"))
    assert (words.count("Steam Whistle Rules Shrill"), words.count("hear it first")) == (2, 1)


def test_an_unknown_card_is_printed_and_names_stay_text(report):
    bad = "<img src=x>"
    ghost = type(report.fleet.picks[0])(card=bad, name=bad)
    page = rosters_html([rechecked(report, name=bad, picks=(ghost,))], bad)
    assert "<img" not in page
    assert "ILLEGAL" in page and f"{bad}: {bad}" in words_of(page)


def test_the_page_reads_back_but_hides_no_notes(report):
    Library().install(report.catalogue)
    page = rosters_html([rechecked(report, notes="Feint on the left")], "Roster")
    assert load_text(page, "roster.html", Context()).report.stamped == report.stamped
    assert "notes" not in code_data(codes_in(page)[0], "roster.html")


def test_a_pack_of_several_games_is_one_page_that_needs_nothing_else(report):
    others = [sample_lists(each)[0] for each in ("firestorm-armada-1.5", "star-wars-armada")]
    page = rosters_html([report, *others], "Pack")
    assert (page.count("<html"), page.count("<article")) == (1, 3)
    assert all(each.seal in page for each in others)
    assert not re.search(r"src=|href=|url\(|<script", page)


def test_a_text_that_differs_from_card_to_card_is_printed_on_each():
    ships = "".join(
        f'[cards.{name}]\ncost = 1\nstats = {{ Hull = 70, Loadout = "{text}" }}\n'
        for name, text in (("tug", "Ropes and winches"), ("barge", "Planks and barrels"))
    )
    texts = {
        "catalogue.toml": 'system = "custom"\nname = "boats"\nversion = "1"',
        "game.toml": f"needs_faction = false\n{ships}",
    }
    page = rosters_html(
        [load_text("Limit: 9\nTug\nBarge", "a", Context(open_texts(texts, "a"))).report], ""
    )
    assert re.search("Tug .*Loadout Ropes .* Barge .*Loadout Planks", words_of(page))
    assert (page.count("Ropes and"), page.count('<i class="box')) == (1, 140)
