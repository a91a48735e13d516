import html
import re

from fleetforge.exports.roster import rosters_html
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import fleet, ship, squadron


def page_of(cards, *squadrons):
    return rosters_html([check(fleet(*squadrons), cards)], "Roster")


def words_of(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.partition("<body>")[2])).split())


def test_options_are_applied_and_their_mars_explained(cards):
    page = page_of(cards, ship("bastion", options=["shield", "veterans"]))
    shield = cards.cards["bastion"].card.stats.shield
    assert re.findall(r'class="changed">(.*?)<', page) == [str(shield + 1)]
    assert MARS["elite-crew"].reminder in words_of(page)
    assert MARS["agile"].reminder not in words_of(page)


def test_every_model_and_wing_has_its_boxes(cards):
    page = page_of(cards, ship("aerie", 2, flights=[{"type": "bomber", "wings": 4}]))
    stats = cards.cards["aerie"].card.stats
    assert page.count('<i class="box') == 2 * (stats.hp + stats.cp + stats.ap + 4)


def test_victory_points_count_options_but_not_wings(cards):
    flights = [{"type": "fighter", "wings": 2}]
    words = words_of(
        page_of(cards, ship("bastion", options=["hangar"], flights=flights), ship("dart"))
    )
    half = cards.cards["bastion"].card.stats.hp // 2
    assert f"VP 185 destroyed, 92 shunted out, 92 at {half} HP or less" in words
    assert re.search("VP 25 destroyed, 12 shunted out(?!,)", words)


def test_weapons_are_tabled(cards):
    words = words_of(page_of(cards, ship("warden")))
    for weapon in cards.cards["warden"].card.weapons:
        dice = " ".join(str(each or "–") for each in weapon.dice)
        assert f"{weapon.label} {weapon.arc_label} {dice}" in words


def test_an_illegal_list_shows_why_and_keeps_unknown_cards(cards):
    words = words_of(page_of(cards, squadron(ship("behemoth", 2, options=["lasers"]))))
    assert all(each in words for each in ("ILLEGAL", "Error:", "2 × behemoth", "lasers"))


def test_a_pack_is_one_page_that_needs_nothing_else(cards):
    page = rosters_html([check(fleet(), cards), check(fleet(ship("dart")), cards)], "Pack")
    assert (page.count("<html"), page.count('class="roster"')) == (1, 2)
    assert not re.search(r"src=|href=|url\(|<script", page)
