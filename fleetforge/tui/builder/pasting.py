"""The questions about a typed list: its text, its terms, and the lines that are in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Button

from fleetforge.core.context import Context
from fleetforge.core.doubts import SKIP, Doubt, MissingTermsError, quoted
from fleetforge.core.system import Loaded
from fleetforge.tui.builder.terms import GAMES, USUAL_MFV, typed_mfv
from fleetforge.tui.common.dialogs import Choose, Dialog, Message, Prompt, buttons

_RETYPE = "\0"


class PasteDialog(Dialog[str]):
    HINT = "^s read the list · esc cancel"
    DEFAULT_CSS = "PasteDialog TextArea { height: 70vh; background: $panel; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "read", "read the list")]

    def __init__(self) -> None:
        from textual.widgets import TextArea

        super().__init__("Paste or type a list", wide=True)
        hint = "One squadron a line, such as: 3 x Sentinel"
        self.area = TextArea(compact=True, placeholder=hint)

    def body(self) -> Iterator[Widget]:
        yield self.area
        yield buttons("Read", "Cancel")

    def action_read(self) -> None:
        self.answer(self.area.text)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(self.area.text if event.button.name == "Read" else None)


async def ask_terms(missing: MissingTermsError, context: Context) -> Context | None:
    games = [(label, game) for game, label in GAMES.items()]
    game = missing.game or await Choose("Which game is the list for?", games).ask()
    if game is None:
        return None
    text = 'The list does not state its Maximum Fleet Value: points, or "starter".'
    mfv = missing.mfv or await Prompt("MFV", str(USUAL_MFV), text=text, check=typed_mfv).ask()
    return replace(context, game=game, mfv=typed_mfv(str(mfv))) if mfv else None


async def ask_meaning(doubts: Sequence[Doubt]) -> str | None:
    """For the first of them."""
    doubt = doubts[0]
    choices = [
        *((each.label, each.meaning) for each in doubt.candidates),
        ("Retype the line...", _RETYPE),
        ("Leave it out of the fleet", SKIP),
    ]
    title = f"Line {doubt.number} is in doubt" + (
        f" (and {len(doubts) - 1} more)" if doubts[1:] else ""
    )
    while True:
        meaning = await Choose(
            title, choices, text=f"{quoted(doubt.text)}: {doubt.reason}.\n"
        ).ask()
        if meaning != _RETYPE:
            return meaning
        typed = await Prompt(f"Line {doubt.number}", doubt.text.strip(), max_length=1000).ask()
        if typed is not None:
            return typed


async def tell_account(loaded: Loaded) -> None:
    """Typed costs that the cards do not bear out, nicknames, and lines that were taken for chat."""
    if not (typed := loaded.typed):
        return
    parts = {
        "Please confirm:": typed.notes,
        "Skipped, as no part of the fleet:": [
            f"line {each.number}, {quoted(each.text)}" for each in typed.skipped
        ],
    }
    if text := "\n\n".join("\n  ".join([head, *lines]) for head, lines in parts.items() if lines):
        await Message("How the list was read", text, wide=True).ask()
