"""Chances drawn as bars."""

from collections.abc import Mapping

from rich.text import Text

from fleetforge.files.words import percent
from fleetforge.tui.common.look import BAD, QUIET, WARN

_WIDTH = 14
_STYLES = (QUIET, WARN, BAD, BAD)


def chance_bars(chances: Mapping[str, float]) -> Text:
    """A line for each outcome, from the mildest to the worst."""
    width = max(map(len, chances), default=0)
    return Text("\n").join(
        Text.assemble(
            f"{label:<{width}} {percent(chance):>6} ", ("█" * round(chance * _WIDTH), style)
        )
        for (label, chance), style in zip(chances.items(), _STYLES, strict=False)
    )
