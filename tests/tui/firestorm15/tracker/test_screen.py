from contextlib import asynccontextmanager

from fleetforge.systems.firestorm15.event import FleetEvent, PlaySettings
from fleetforge.systems.firestorm15.play.loading import admit
from fleetforge.systems.firestorm15.play.tracker import saving
from fleetforge.systems.firestorm15.play.tracker.upkeep import SetByHand
from fleetforge.systems.firestorm15.rules.report import check
from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.firestorm15.tracker.screen import TrackerScreen
from support.tracker import enter, examples, fire, named


@asynccontextmanager
async def on_screen(store):
    """Gives a function that presses keys and returns what an 80x24 terminal then shows."""
    app = ScreenApp(TrackerScreen(store))
    async with app.run_test(size=(80, 24)) as pilot:

        async def press(keys=""):
            await pilot.press(*keys.split())
            await pilot.pause()
            return "\n".join(line.text for line in app.screen._compositor.render_strips())

        press.pilot = pilot
        yield press


async def test_a_game_by_keys_from_the_first_attack_to_the_result():
    store = saving.start(examples())
    tracker = store.tracker
    enter(tracker, SetByHand(values={"game": {"turns": 2}}))
    fury, pilgrim = named(tracker, "Fury 1"), named(tracker, "Pilgrim 1")
    async with on_screen(store) as press:
        shown = await press()
        assert all(piece.name[:8] in shown for piece in tracker.tally.pieces.values())
        form = await press("3 a f 1")  # The cruisers link on Fury 1, in band 1.
        assert "dice at 4+" in form and "linked" in form and "%" in form
        shown = await press("enter 9 enter 4 enter")  # With its critical, nine keys in all.
        assert (fury.hp, fury.effects) == (2, {"raging-fire": 1})
        assert "Raging Fire" in shown
        await press("right 3 a h enter 8 enter 0 enter")  # The reply kills a frigate.
        assert pilgrim.lost == "destroyed"
        assert "Repair Fury 1: Raging Fire" in await press("n enter")
        while "roll D6" not in (shown := await press("enter")):
            assert "End Phase" in shown
        assert "Turn 2 of 2" in await press("2 enter enter")
        await press("left 3 a f enter 5 enter a f enter 5 enter")
        assert fury.lost == "destroyed"
        slip = await press("n enter")
    assert "Major Triumph for Third Line" in slip
    written = store.slip_path.read_text("utf-8")
    assert f"{fury.profile.cost} VP to {pilgrim.profile.cost}" in written
    assert all(report.seal in written for report in tracker.tally.reports)


async def test_a_shielded_target_takes_nine_keys_and_the_admiral_costs_none():
    store = saving.start(examples("terran", "aquan"))
    storm, flagship = (named(store.tracker, name) for name in ("Storm 1", "Razorthorn"))
    async with on_screen(store) as press:
        assert "How many cancelled" in await press("3 a f 1 enter 6 enter")
        assert "Storm 1 loses 1 HP" in await press("1 enter")
        assert "no damage" in await press("a f enter 3 enter")  # Too few to be worth shields.
        assert "Press a instead of enter" in await press("a f enter 8 enter 0 enter")
        shown = await press("7 a 6 enter")
    assert (storm.effects, flagship.reroll_spent) == ({"weapon-damage": 1}, True)
    assert "Critical 6 on Storm 1" in shown and "half dice" in " ".join(shown.split())


async def test_a_flight_deploys_before_the_first_activation_and_launches_after():
    store = saving.start(examples())
    bombers, interceptors = (each for each in store.tracker.tally.flights if each.side == 0)
    async with on_screen(store) as press:
        assert "start on the board" in await press("6 l")
        await press("enter 1 space 7 l")
    assert (bombers.in_play, bombers.activated) == (True, False)
    assert interceptors.in_play and interceptors.activated
    assert named(store.tracker, "Zenith").activated


async def test_it_resumes_at_the_question_that_a_crash_cut_short():
    tracker = saving.start(examples()).tracker
    tracker.begin(fire(named(tracker, "Fury 1"), named(tracker, "Templar")))
    tracker.enter(7)
    store = saving.start(examples())
    async with on_screen(store) as press:
        assert "Critical on Fury 1" in await press()
        assert "Critical on Fury 1" in await press("1 3 enter")  # No such roll.
        assert "How many hits" in await press("backspace backspace backspace")
        await press("5 enter")
        assert named(store.tracker, "Fury 1").hp == 3
        await press("u")
        assert named(store.tracker, "Fury 1").hp == 4


async def test_split_fire_setting_by_hand_and_the_mouse():
    store = saving.start(examples())
    tracker = store.tracker
    async with on_screen(store) as press:
        assert "Press + for" in await press("2 a i slash slash enter")
        await press("plus j enter 0 enter 0 enter")
        assert sum(line.startswith("Attack, ") for line in tracker.lines) == 2
        await press("e 2")
        await press.pilot.click("Button")
        await press()
        assert named(tracker, "Zenith").hp == 2


async def test_an_events_terms_are_taken_up_and_names_stay_text(house):
    play = PlaySettings(length="variable", turns=4, orders="secret", game_cards=True)
    event = FleetEvent(name="Cup", game="open", mfv=800, play=play)
    fleets = [each.report.fleet.but(name="[/red]\x1b[2J") for each in examples()]
    store = saving.start([admit(check(each, house, event), "x") for each in fleets])
    async with on_screen(store) as press:
        assert "looks away" in await press()
        shown = await press("2 enter enter 1 enter")
    assert "Turn 1 of 4 or more" in shown and "Order: secret" in shown
    assert "[/red]" in shown and "\x1b" not in shown and "Large" not in shown
    assert store.tracker.tally.progress.game_cards
