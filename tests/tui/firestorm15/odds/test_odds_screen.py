import pytest
from textual.widgets import DataTable

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.rules.report import check
from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.firestorm15.odds.screen import OddsScreen
from support.fleets import fleet
from support.tracker import example


async def test_the_rows_follow_the_target_the_conditions_and_the_attacker():
    screen = OddsScreen(example("terran").report, 2)
    async with ScreenApp(screen).run_test(size=(80, 24)) as pilot:

        async def first_row(*keys):
            await pilot.press(*keys)
            await pilot.pause()
            return [cell.plain for cell in screen.query_one(DataTable).get_row_at(0)]

        assert (await first_row("t", *"conq", "enter"))[2].endswith("at 4+")
        assert screen.matchup().target == "Conqueror"
        assert (await first_row("c"))[2].endswith("at 5+")
        assert (await first_row("left"))[:3] == ["Torpedoes", "any", "15 at 4+"]


def test_an_empty_fleet_has_no_odds(house):
    with pytest.raises(InputError, match="Add a squadron"):
        OddsScreen(check(fleet(), house))
