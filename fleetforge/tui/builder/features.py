"""The other parts of fleetforge, as commands of the builder. Each is imported when first used."""

from fleetforge.app.editor import ListEditor
from fleetforge.app.offers import Owned
from fleetforge.errors import InputError
from fleetforge.tui.builder.catalogues import refuse_under_an_event
from fleetforge.tui.builder.command import Command
from fleetforge.tui.common.flows import current_app


def owned(editor: ListEditor) -> Owned:
    """Nothing without a collection; the collection's own screen reports a damaged one."""
    from fleetforge.app.collection import holdings, own_collection

    try:
        collection = own_collection()
        held = (
            holdings(collection, editor.report.catalogue, editor.report)
            if collection.models
            else {}
        )
    except InputError:
        return {}
    return {card_id: (each.owned, each.used) for card_id, each in held.items()}


async def _odds(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.odds.screen import OddsScreen

    await current_app().push_screen_wait(OddsScreen(editor.report, editor.cursor.squadron))


async def _fix(editor: ListEditor) -> None:
    from fleetforge.tui.builder.proposals import FixScreen

    if fleet := await current_app().push_screen_wait(FixScreen(editor.report)):
        editor.apply(fleet, "Repaired the fleet")


async def _fill(editor: ListEditor) -> None:
    from fleetforge.tui.builder.proposals import FillScreen

    if fleet := await current_app().push_screen_wait(FillScreen(editor.report)):
        editor.apply(fleet, "Filled the fleet")


async def _collection(editor: ListEditor) -> None:
    from fleetforge.tui.builder.collection import CollectionScreen

    await current_app().push_screen_wait(CollectionScreen(editor.report))
    editor.say("")  # What is owned may have changed.


async def _profile(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.profile import ProfileScreen

    folder = editor.file.path.parent if editor.file else None
    await current_app().push_screen_wait(ProfileScreen(editor.report, folder=folder))


async def _correct_card(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.editor.entry import correct_card

    refuse_under_an_event(editor)
    if (listing := editor.listing) is None:
        editor.say("Select a ship first")
    elif corrected := await correct_card(current_app(), editor.catalogue, listing.id):
        editor.reprice(corrected, f"Corrected the card of {listing.card.name}")


async def _play(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.game.starting import play_from_builder

    await play_from_builder(editor.report)


async def _simulate(editor: ListEditor) -> None:
    from fleetforge.tui.firestorm15.simulation.starting import simulate_from_builder

    await simulate_from_builder(editor.report, editor.file.path.parent if editor.file else None)


def _is_illegal(editor: ListEditor) -> bool:
    return not editor.report.legal


def _has_points_left(editor: ListEditor) -> bool:
    return all(cap.left > 0 for cap in editor.report.caps if cap.pool == "points")


FEATURES = (
    Command("f", "fix", "Fix: the smallest repairs that make it legal", _fix, _is_illegal),
    Command("F", "fill", "Fill the points that are left", _fill, _has_points_left),
    Command("C", "collection", "Collection: the miniatures that you own", _collection),
    Command("p", "profile", "Profile: firepower, alone or beside another fleet's", _profile),
    Command("O", "odds", "Odds: the squadron's attacks against any card", _odds),
    Command("g", "play", "Play a game with this fleet", _play),
    Command("S", "simulate", "Simulate: test games between bots, while you edit", _simulate),
    Command("k,ctrl+e", "correct", "Correct the selected card, in your own copy", _correct_card),
)
