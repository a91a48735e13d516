"""Reading typed text in tests, and a short way to write what it should come to."""

import pytest

from fleetforge.core.context import Context
from fleetforge.core.doubts import DoubtfulLinesError
from fleetforge.reading.loading import load_text
from fleetforge.systems.firestorm15.fleet.model import GameType


def read(text, catalogue, meanings=None):
    return load_text(text, "list.txt", Context(catalogue, None, GameType.TOURNAMENT, 800), meanings)


def doubts_in(text, catalogue):
    with pytest.raises(DoubtfulLinesError) as caught:
        read(text, catalogue)
    return caught.value.doubts


def brief(fleet):
    """`bastion* shield b4 / 2 picket; 3 warden`: * is the Admiral, b4 a Flight, / leads escorts."""

    def entry(each):
        head = f"{each.count} " * (each.count > 1) + each.card + "*" * each.admiral
        return " ".join([head, *each.options, *(f"{f.type[0]}{f.wings}" for f in each.flights)])

    return "; ".join(
        " / ".join(" + ".join(map(entry, group)) for group in (each.ships, each.escorts) if group)
        for each in fleet.squadrons
    )
