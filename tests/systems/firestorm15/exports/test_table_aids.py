from fleetforge.systems.firestorm15.engine.core.criticals import CRITICALS
from fleetforge.systems.firestorm15.event import FleetEvent, PlaySettings
from fleetforge.systems.firestorm15.exports.table_aids import aids_html
from fleetforge.systems.firestorm15.rules.report import check
from support.tracker import examples


def test_the_reference_has_every_critical_and_needs_nothing_from_outside():
    page = aids_html()
    assert all(each.name in page for each in CRITICALS.values())
    assert "http" not in page and "<script" not in page


def test_the_score_sheet_follows_the_event():
    play = PlaySettings(length="fixed", turns=4, orders="open", game_cards=False)
    page = aids_html(FleetEvent(name="<Cup>", game="open", mfv=800, play=play))
    assert "&lt;Cup&gt;: score sheet" in page
    assert "4 turns, open Orders, no Game Cards." in page
    assert '<th class="n">4</th><th class="n">Final</th>' in page


def test_names_on_a_filled_sheet_stay_text(house):
    reports = [check(each.report.fleet.but(player="<b>Sam"), house) for each in examples()]
    page = aids_html(None, reports)
    assert "&lt;b&gt;Sam" in page and "Pilgrim 8" in page
