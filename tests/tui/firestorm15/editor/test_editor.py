import re
import threading

from textual.screen import Screen
from textual.widgets import Static

from fleetforge.core.library import Library
from fleetforge.core.pack import pack
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.draft import CatalogueDraft
from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.firestorm15.editor import entry
from fleetforge.tui.firestorm15.editor.card_form import CardForm
from fleetforge.tui.firestorm15.editor.screen import EditorScreen
from support.builder import playing
from support.catalogues import read_sheet
from support.loopback import serving


async def keys(player, *typed):
    """As `press`, with Enter written as a new line."""
    await player.press(
        *(
            each
            for text in typed
            for each in re.split(
                "(<\\w[\\w+]*>)", text.replace("\n", "<enter>").replace("\t", "<tab>")
            )
        )
    )


def editor(draft, card_id=None):
    return playing(app=ScreenApp(EditorScreen(draft, card_id)))


def installed(cards):
    return CatalogueDraft.of(Library().install(cards), Library())


async def test_a_faction_of_three_ships_is_entered_and_a_legal_fleet_built_by_keys():
    async with playing() as player:
        await keys(player, "e", "empty\n", "club\n")
        await keys(player, "f", "Teal League\n2 6   40   45    35 ", "<ctrl+s>", "a")
        anvil = "Anvil\nbatt\n180 1 6 10 6 8 7 4 5 0 2 0 2 \nb ps 8 10 6 2\ntu 6 7 4\n\n"
        await keys(player, anvil + "elite\nShield: 15, Sh +1", "<ctrl+n>")
        await keys(player, "Tong\nheavy cr\n60 2-4 4 6 8 4 4 3 3 0 1 0 1 \nf 5 7 4", "<ctrl+n>")
        await keys(player, "Nail\nfri\n25 2-6 3 4 11 2 2 1 1 0 0 0 0 \nf 3 4 1\n\n\n\n\n")
        await keys(player, "<escape>", "s", "y", "n")
        await player.sees("club 1: printed figures")
        await keys(player, "\n", "anvil\n", "*", "a", "tong\n", "+", "a", "nail\n")
        report = player.editor.report
        assert (report.findings, report.points, report.fleet.game) == ((), 410, "tournament")
        assert report.provenance.summary == "printed figures for all 3 cards and the percentages"
        await keys(player, "k", "\n\n30", "<ctrl+s>")
        await player.sees("420 / 800  LEGAL")
    club = Library().open("club")
    assert club.cards["nail"].card.cost == 30
    card = club.cards["anvil"].card
    assert list(card.stats.model_dump().values())[1:] == [6, 10, 6, 8, 7, 4, 5, 0, 2, 0, 2]
    assert [each.dice for each in card.weapons] == [(8, 10, 6, 2), (6, 7, 4, 0)]
    assert card.has_mar("elite-crew")
    assert club.cards["tong"].card.type_label == "Heavy Cruiser"


async def test_a_fault_shows_as_it_is_typed_and_stops_the_form(cards):
    async with editor(installed(cards), "warden") as player:
        await keys(player, "\n\n[/red]")
        message = player.app.screen.query_one("#message", Static)
        assert str(message.content) == 'Cost: "[/red]" is not a whole number.'
        await keys(player, "<shift+tab><tab>77")
        await player.sees("77 points")
        await keys(player, "x\n", "<ctrl+s>")
        assert isinstance(player.app.screen, CardForm)
        assert player.app.focused.name == "Cost"


async def test_picking_cloning_deleting_and_undoing(cards):
    draft = installed(cards)
    async with editor(draft, "reed") as player:
        await keys(player, "<f2>", "scout", "\n", "<ctrl+s>", "c", "Rush", "<ctrl+s>")
        assert draft.catalogue.cards["rush"].card.has_mar("scout")
        await keys(player, "d")
        assert "rush" not in draft.catalogue.cards
        await keys(player, "uuu")
        assert draft.catalogue == cards
        await keys(player, "U", "<escape>", "s")
        assert player.app.return_value == Library().open("conformance") != cards


async def test_a_weapon_and_an_option_are_picked_step_by_step(cards):
    draft = installed(cards)
    async with editor(draft, "reed") as player:
        await keys(player, "\n" * 16, "<f2>", "turret", "\n", "3 2\n", "\t\t", "<f2>", "\n")
        await keys(player, "Plating\n", "10\n", "(dr", "\n", "1\n", "\n", "<ctrl+s>")
    reed = draft.catalogue.cards["reed"].card
    assert (reed.weapons[1].kind, reed.weapons[1].dice) == ("turret", (3, 2, 0, 0))
    assert [(each.name, each.cost, each.stats.dr) for each in reed.options] == [("Plating", 10, 1)]


async def test_the_mouse_will_do(cards):
    draft = installed(cards)
    async with editor(draft, "reed") as player:
        await player.sees("Jade Clans: Reed")
        await player.click("no   ")
        await player.click("^s done")
        await player.sees("1 of 26 cards from print")


async def test_exporting_and_saving_over_somebody_elses_change(cards, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draft = installed(cards)
    async with editor(draft) as player:
        await keys(player, "p", "x", "csv\n")
        await player.sees("conformance-1.csv")
        await keys(player, "\n")
        assert read_sheet((tmp_path / "conformance-1.csv").read_bytes(), "") == draft.catalogue
        theirs = Library().install(edits.without_card(cards, "reed"), replace=True)
        await keys(player, "<ctrl+s>")
        await player.sees("Not saved")
        await keys(player, "s", "mine\n")
        assert (Library().open("conformance"), Library().open("mine")) == (theirs, draft.catalogue)


async def entered(way, *typed):
    async with playing(app=ScreenApp(Screen())) as player:
        worker = player.app.run_worker(way(player.app))
        await player.pilot.pause()
        for each in typed:
            await (each(player) if callable(each) else keys(player, each))
        assert worker.is_finished
        return worker.result


async def test_correcting_a_bundled_card_saves_the_own_copy(house):
    saved = await entered(lambda app: entry.correct_card(app, house, "zenith"), "\n\n7", "<ctrl+s>")
    zenith = saved.cards["zenith"].card
    assert zenith == house.cards["zenith"].card.but(cost=7, figures="printed")
    assert (Library().open("my-house"), Library().open("house")) == (saved, house)


async def test_entering_my_cards():
    saved = await entered(entry.enter_my_cards, "\n", "<down>", "p", "<escape>", "s")
    assert sum(saved.figures_of(each.card) == "printed" for each in saved.cards.values()) == 1


async def test_opening_a_clubs_pack_by_its_address(cards):
    async def read(player):
        await player.sees("26 cards")

    with serving({"/club.zip": pack(cards)}) as site:
        saved = await entered(entry.open_club_pack, f"{site}/club.zip\n", read, "i", "y")
    assert saved == cards == Library().default()


async def test_a_stalled_download_can_be_cancelled():
    async def waiting(player):
        await player.sees("Reading")

    over = threading.Event()
    with serving({"/club.zip": lambda _: over.wait(60)}) as site:
        saved = await entered(entry.open_club_pack, f"{site}/club.zip\n", waiting, "<escape>")
        over.set()
    assert saved is None
