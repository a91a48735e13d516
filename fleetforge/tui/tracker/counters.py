"""The selected model's counters, each under a key that changes it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from rich.text import Text

from fleetforge.core.tracking.view import CounterView, tone_of
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, WARN, line
from fleetforge.tui.common.rows import clickable

STYLES = {"plain": "", "quiet": QUIET, "warn": WARN, "bad": BAD}
_SCREENS_OWN = "gnquv"
_GAP = "  "


def keys_for(counters: Sequence[CounterView]) -> dict[str, int]:
    """Each key with its counter's position. States take digits; the rest, a letter of their own."""
    free = [*(each for each in ascii_lowercase if each not in _SCREENS_OWN), *"123456789"]
    wishes = [
        (each.key or "123456789" * bool(each.states), each.label[:1], each.label, "".join(free))
        for each in counters
    ]
    keys: dict[str, int] = {}
    for rank in range(4):
        for at, wish in enumerate(wishes):
            key = next((e for e in wish[rank].lower() if e in free and e not in keys), None)
            if key and at not in keys.values():
                keys[key] = at
    return keys


def stepped(counter: CounterView, is_back: bool) -> int | None:
    """Its next value in the way that play usually takes it, or the other. None at its end."""
    if counter.states or counter.is_marker:
        return (counter.value + (-1 if is_back else 1)) % ((counter.most or 0) + 1)
    value = counter.value + (-1 if counter.is_used_up != is_back else 1)
    is_over = counter.most is not None and value > counter.most
    return None if value < counter.least or is_over else value


def drawn_counters(counters: Sequence[CounterView], width: int) -> Text:
    """A line for each heading, folded between counters."""
    keys = {at: key for key, at in keys_for(counters).items()}
    margin = min(max((line(each.heading).cell_len for each in counters), default=0), width // 4)
    lines: list[Text] = []
    for heading, group in groupby(enumerate(counters), key=lambda each: each[1].heading):
        cells = [_cell(each, keys.get(at, " "), at) for at, each in group]
        for number, text in enumerate(_folded(cells, width - margin - len(_GAP))):
            label = line("" if number else heading, QUIET)
            label.truncate(margin, overflow="ellipsis", pad=True)
            lines.append(Text.assemble(label, _GAP * bool(margin), text))
    return Text("\n").join(lines)


def _folded(cells: Sequence[Text], width: int) -> Iterator[Text]:
    text = cells[0]
    for cell in cells[1:]:
        if text.cell_len + len(_GAP) + cell.cell_len > width:
            yield text
            text = cell
        else:
            text = Text.assemble(text, _GAP, cell)
    yield text


def _cell(counter: CounterView, key: str, at: int) -> Text:
    style = f"bold {ACCENT}" if counter.value != counter.start else "bold"
    if counter.is_used_up:
        style = f"bold {STYLES[tone_of(counter.value, counter.start)]}"
    if counter.is_marker:
        words = line(f"{'□■'[counter.value]} {counter.label}", style if counter.value else "")
    else:
        words = Text.assemble(line(f"{counter.label} "), line(counter.text, style))
    return clickable(f"screen.step({at})", (f"{key} ", f"bold {WARN}"), words)
