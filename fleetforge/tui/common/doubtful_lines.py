"""Asking what a line of a typed list means. The builder and the organiser's desk both do."""

from fleetforge.app.opening import catalogue_of_text, line_as_sent, retyped
from fleetforge.core.context import Context
from fleetforge.core.doubts import SKIP, Doubt, quoted
from fleetforge.tui.common.dialogs import Choose, Prompt

_ANOTHER, _RETYPE = "\0another", "\0retype"


async def ask_meaning(
    title: str, doubt: Doubt, text: str, context: Context, now: str | None = None
) -> str | None:
    """What a doubtful line of `text` should read, or None if the player gave up."""
    choices = [
        *((each.label, each.meaning) for each in doubt.candidates),
        ("Another ship...", _ANOTHER),
        ("Retype the line...", _RETYPE),
        ("Leave the line out: it is no part of the list", SKIP),
    ]
    about = f"{quoted(doubt.text)}: {doubt.reason}.\n"
    while True:
        chosen = await Choose(title, choices, text=about).ask()
        if chosen == _ANOTHER:
            cards = catalogue_of_text(text, context).index.values()
            ships = [(f"{x.name}, {f'{x.faction} {x.kind}'.strip()}", x.id) for x in cards]
            card = await Choose("Which ship?", ships, text=about).ask()
            meaning = doubt.as_card(card) if card else None
        elif chosen == _RETYPE:
            meaning = await ask_retyped(text, doubt.number, now)
        else:
            return chosen
        if meaning is not None:
            return meaning


async def ask_retyped(text: str, number: int, now: str | None = None) -> str | None:
    """A line typed anew, or None if it was left as it is. `now` is its meaning so far."""
    sent = line_as_sent(text, number)
    shown = (sent if now is None else now).strip()
    about = f"It was sent as {quoted(sent)}. Leave it empty to skip the line.\n"
    typed = await Prompt(f"Line {number}", shown, text=about, max_length=1000).ask()
    return None if typed in (None, shown) else retyped(text, number, typed or "")
