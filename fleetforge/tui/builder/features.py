"""The other parts of fleetforge, as commands of the builder. Each is imported when first used."""

from fleetforge.errors import InputError
from fleetforge.tui.builder.bench import Bench
from fleetforge.tui.builder.catalogues import refuse_under_an_event
from fleetforge.tui.builder.command import Command
from fleetforge.tui.builder.offers import Owned
from fleetforge.tui.common.flows import current_app


def owned(bench: Bench) -> Owned:
    """Nothing without a collection; the collection's own screen reports a damaged one."""
    from fleetforge.advice.collection import holdings, own_collection

    try:
        collection = own_collection()
        held = holdings(collection, bench.report.priced) if collection.models else {}
    except InputError:
        return {}
    return {card_id: (each.owned, each.used) for card_id, each in held.items()}


async def _odds(bench: Bench) -> None:
    from fleetforge.tui.odds.screen import OddsScreen

    await current_app().push_screen_wait(OddsScreen(bench.report, bench.cursor.squadron))


async def _fix(bench: Bench) -> None:
    from fleetforge.tui.advice.proposals import FixScreen

    if fleet := await current_app().push_screen_wait(FixScreen(bench.report)):
        bench.apply(fleet, "Repaired the fleet")


async def _fill(bench: Bench) -> None:
    from fleetforge.tui.advice.proposals import FillScreen

    if fleet := await current_app().push_screen_wait(FillScreen(bench.report)):
        bench.apply(fleet, "Filled the fleet")


async def _collection(bench: Bench) -> None:
    from fleetforge.tui.advice.collection import CollectionScreen

    await current_app().push_screen_wait(CollectionScreen(bench.report))
    bench.say("")  # What is owned may have changed.


async def _profile(bench: Bench) -> None:
    from fleetforge.tui.advice.profile import ProfileScreen

    folder = bench.file.path.parent if bench.file else None
    await current_app().push_screen_wait(ProfileScreen(bench.report, folder=folder))


async def _correct_card(bench: Bench) -> None:
    from fleetforge.tui.editor.entry import correct_card

    refuse_under_an_event(bench)
    if (listing := bench.listing) is None:
        bench.say("Select a ship first")
    elif corrected := await correct_card(current_app(), bench.catalogue, listing.id):
        bench.reprice(corrected, f"Corrected the card of {listing.card.name}")


async def _play(bench: Bench) -> None:
    from fleetforge.tui.game.starting import play_from_builder

    await play_from_builder(bench.report)


async def _simulate(bench: Bench) -> None:
    from fleetforge.tui.simulation.starting import simulate_from_builder

    await simulate_from_builder(bench.report, bench.file.path.parent if bench.file else None)


def _is_illegal(bench: Bench) -> bool:
    return not bench.report.legal


def _has_points_left(bench: Bench) -> bool:
    return all(cap.left > 0 for cap in bench.report.caps if cap.pool == "points")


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
