import threading

from fleetforge.app.collection import own_collection, own_path
from fleetforge.systems.firestorm15.rules.report import check
from fleetforge.tui.builder.collection import CollectionScreen
from fleetforge.tui.builder.proposals import FillScreen, FixScreen
from fleetforge.tui.common import pickers
from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.firestorm15.profile import ProfileScreen
from support.fleets import conformance_list, fleet, ship, squadron
from support.paths import CONFORMANCE

SIZE = (80, 24)


def seen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def settle(pilot):
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


async def test_a_repair_is_previewed_and_is_the_answer(cards):
    given = fleet(squadron(ship("dart", 3), name="[/red]"), ship("warden", 3), mfv=250)
    app = ScreenApp(FixScreen(check(given, cards)))
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        assert "+   50 [/red]: 2 x Dart" in seen(app)
        await pilot.press("down")
        assert "+  120 2 x Warden" in seen(app)
        await pilot.press("enter")
    assert app.return_value.points == 195


async def test_the_screen_answers_while_the_search_runs(cards):
    release = threading.Event()

    class Slow(FixScreen):
        def advise(self, owned):
            release.wait(10)
            return super().advise(owned)

    app = ScreenApp(Slow(check(conformance_list("squadron-over"), cards)))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press("enter")
        assert "Searching" in seen(app)
        await pilot.press("escape")
        assert app.return_code == 0
        release.set()
    assert app.return_value is None


async def test_the_preview_warns_when_a_repair_loses_the_admiral(cards):
    given = fleet(ship("aerie", admiral=True), ship("bastion"), mfv=200)
    app = ScreenApp(FixScreen(check(given, cards)))
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        assert "No Star Admiral yet; Bastion could carry one." in seen(app)


async def test_no_legal_list_gives_its_reasons(cards):
    app = ScreenApp(FixScreen(check(fleet(ship("dart", 2), mfv=20), cards)))
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        assert "No legal list exists." in seen(app)
        assert "the MFV is 20" in seen(app)


async def test_fill_offers_others_and_keeps_within_the_collection(cards):
    own_path().write_text('models = [{ card = "dart", count = 4 }]', encoding="utf-8")
    app = ScreenApp(FillScreen(check(fleet(faction="azure", mfv=100), cards)))
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        await pilot.press("n", "c")
        await pilot.pause()
        while not app.screen.advice:
            await pilot.pause(0.02)
        assert "(seed 1)" in seen(app)
        assert "my collection only: yes" in seen(app)
        await pilot.press("enter")
    assert {each.card for each in app.return_value.entries()} == {"dart"}


async def test_the_collection_is_saved_as_it_is_edited(cards):
    app = ScreenApp(CollectionScreen(check(fleet(ship("dart", 4), ship("bastion")), cards)))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press("slash", *"dar", "enter", "plus", "plus", "plus", "minus")
        assert own_collection().owned(cards) == {"dart": 2}
        assert "To buy, 3 models: 1 x Bastion, 2 x Dart." in seen(app)
        await pilot.press("enter", "9", "enter", "a", "enter")
        await settle(pilot)
        assert own_collection().owned(cards) == {"dart": 9, "bastion": 1}


async def test_an_unreadable_collection_is_never_written_over(cards):
    own_path().write_text("models = [", encoding="utf-8")
    app = ScreenApp(CollectionScreen(check(fleet(), cards)))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press("plus")
        assert "TOML" in seen(app)
    assert own_path().read_text(encoding="utf-8") == "models = ["


async def test_two_profiles_fit_the_smallest_screen(cards, monkeypatch):
    async def picked(*_):
        return CONFORMANCE / "lists" / "tournament-800-crimson.toml"

    monkeypatch.setattr(pickers, "pick_file", picked)
    app = ScreenApp(ProfileScreen(check(conformance_list("tournament-800"), cards)))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press("c")
        await settle(pilot)
        for words in ("Right:", "785 points", "Firepower, aft", "Crew Points", "Flights"):
            assert words in seen(app)
