"""The other parts of fleetforge, as commands of the builder. Each is imported when first used."""

from fleetforge.advice.collection import holdings, own_collection
from fleetforge.errors import InputError
from fleetforge.tui.builder.bench import Bench
from fleetforge.tui.builder.command import Command
from fleetforge.tui.builder.offers import Owned
from fleetforge.tui.common.flows import current_app


def owned(bench: Bench) -> Owned:
    """Nothing without a collection; the collection's own screen reports a damaged one."""
    try:
        collection = own_collection()
        held = holdings(collection, bench.report.priced) if collection.models else {}
    except InputError:
        return {}
    return {card_id: (each.owned, each.used) for card_id, each in held.items()}


async def _odds(bench: Bench) -> None:
    from fleetforge.tui.odds.screen import OddsScreen

    await current_app().push_screen_wait(OddsScreen(bench.report, bench.cursor.squadron))


FEATURES = (Command("O", "odds", "Odds: the squadron's attacks against any card", _odds),)
