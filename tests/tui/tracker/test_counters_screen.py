from fleetforge.core.finished_game import result_code
from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.start.tracking import screen_for
from support.at_table import Seat
from support.star_wars import FLAGSHIP, judge, many


async def test_a_game_by_keys_from_the_first_hit_to_the_result():
    lists = (judge(FLAGSHIP, many(2, "gnat-squadron"), name=name) for name in ("[b]Ada", "Ben"))
    table = Seat.at(*lists)
    app = ScreenApp(screen_for(table.game))
    async with app.run_test(size=(80, 24)) as pilot:

        async def press(keys):
            await pilot.press(*keys.split())
            await pilot.pause()
            return "\n".join(line.text for line in app.screen._compositor.render_strips())

        shown = await press("f f f F d c 2 s space")
        assert all(e in shown for e in ("[b]Ada", "Hull 7/9 Sh 1 2 2 1", "Brace exhausted", "✓"))
        assert "Speed can go no further" in await press("s")
        assert "Engineering points 3" in await press("enter enter")
        assert "Undone" in await press("u")
        assert "0 : 0" in await press("right down h h")
        assert "10 : 0" in await press("h")
        assert "Round 6 of 6" in await press("n n n n n")
        assert result_code(table.game.file.result) in await press("n")
    assert table.view.verdict == "[b]Ada wins by 10"
