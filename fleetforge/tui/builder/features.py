"""The other parts of fleetforge, as commands of the builder. Each is imported when first used."""

from fleetforge.tui.builder.bench import Bench
from fleetforge.tui.builder.command import Command
from fleetforge.tui.builder.offers import Owned


def owned(bench: Bench) -> Owned:
    return {}


FEATURES: tuple[Command, ...] = ()
