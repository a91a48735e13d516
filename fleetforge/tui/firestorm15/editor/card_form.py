"""One card, with its fields in the order of a printed one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

from rich.console import RenderableType
from textual.binding import Binding, BindingType
from textual.widget import Widget

from fleetforge.core.figures import WORDS, Figures
from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.building.card_sheets import card_sheet
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.designations import Designation, Size, titled
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.notation.fields import FieldError, Texts
from fleetforge.systems.firestorm15.catalogue.notation.forms import CARD
from fleetforge.systems.firestorm15.catalogue.notation.options import OPTION_EXAMPLE, STAT_NAMES
from fleetforge.systems.firestorm15.catalogue.notation.references import read_card
from fleetforge.systems.firestorm15.catalogue.notation.weapons import WEAPON_EXAMPLE
from fleetforge.tui.common.card_sheet import SheetView
from fleetforge.tui.firestorm15.editor import picks
from fleetforge.tui.firestorm15.editor.boxes import Box, Lines, headed, labelled, row
from fleetforge.tui.firestorm15.editor.form import FormScreen

_TITLES = [
    *map(titled, Designation),
    *(f"{each} Cruiser" for each in ("Heavy", "Light", "Battle", "R&D")),
    "Battle Carrier",
]
_WORDS = {"Designation": _TITLES, "Size": list(map(titled, Size))} | {
    label: ["yes", "no"] for label in ("Cloak", "Capital", "Installation")
}
_NOT_FIGURES = {"Class", "Aliases", "Notes", "Source"}
_STAND_IN = (
    {"Class": "New card", "Designation": "Cruiser", "Cost": "0", "Squadron": "1"}
    | dict.fromkeys(STAT_LABELS.values(), "0")
    | dict.fromkeys(("DR", "CR", "HP"), "1")
)


class CardForm(FormScreen[Card]):
    HELP = (
        "Type the card as it is printed. Enter goes to the next box, and so does the space bar "
        "after a number. Short forms will do: `b ps 8 10 6 2` is a Port/Starboard Broadside, "
        "`tu 6 7 4` a Turret, `to f 5 5 6 6` a Fore Torpedo, and `elite` is Elite Crew."
    )
    PRINTED = "the figures are"
    HINTS: ClassVar[dict[str, str]] = {
        "Class": "The class, as it is printed, such as Razorthorn.",
        "Designation": "Battleship, Heavy Cruiser, Battle Carrier... Its first letters will do.",
        "Cost": "Points for one model. After a number, the space bar goes on.",
        "Squadron": "The least and the most models: 2-4, or 1.",
        **{label: f"{STAT_NAMES[key][0]}." for key, label in STAT_LABELS.items()},
        "Cloak": "y if it has a Cloaking Field; else leave it empty.",
        "Weapons": "One a line: kind, arc, dice, (MARs). Short: b ps 8 10 6 2, tu 6 7 4, "
        "to f fixed 5 5 6 6. Enter on an empty line goes on; F2 picks from a list.",
        "MARs": "With commas between. Their first letters will do; F2 picks from all 53.",
        "Options": f"One a line: {OPTION_EXAMPLE}. A line such as `Hardpoints (pick 2):` "
        "starts a group. F2 asks step by step.",
        "From print": "Space ticks it. A ticked card no longer counts as house values. "
        "Enter finishes; Tab goes on to the rarer fields.",
        "Size": "Only where the designation does not settle it, as for a Transport.",
        "Capital": "Only if it differs from others of its designation.",
        "Installation": "Only if it differs from others of its designation.",
        "Aliases": "Other class names that use this very card.",
        "Other rules": "Rules that are no MAR of this edition: shown, but ignored in play.",
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+n", "finish(True)", "Finish, and go on to the next card", priority=True)
    ]

    def __init__(
        self,
        catalogue: FleetCatalogue,
        faction: Faction,
        card: Card | None,
        card_id: str | None = None,
        *,
        is_alone: bool = False,
    ) -> None:
        """With a card but no id, it is a clone that still needs a name."""
        self.catalogue, self.faction, self.card, self.card_id = catalogue, faction, card, card_id
        texts = CARD.texts(card) | {"Designation": card.type_label} if card else {}
        if card:
            texts |= {"Squadron": card.squadron.label, "Class": texts["Class"] if card_id else ""}
        title = f"{faction.name}: {card.name if card and card_id else 'new card'}"
        is_printed = card is None or catalogue.figures_of(card) is Figures.PRINTED
        super().__init__(title, texts, is_printed=is_printed)
        self._shown, self._is_alone = card or read_card(_STAND_IN), is_alone

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._is_alone and action == "finish" and parameters)

    def keys(self) -> list[tuple[str, str, str]]:
        *others, cancel = super().keys()
        again = [] if self._is_alone else [("^n", "done, next card", "finish(True)")]
        return [*others, *again, cancel]

    def rows(self) -> Iterator[Widget]:
        yield labelled(self.line("Class"), self.line("Designation", _TITLES))
        yield labelled(self.figure("Cost"), self.figure("Squadron"))
        yield headed([*map(self.figure, STAT_LABELS.values()), self.figure("Cloak")])
        yield labelled(self.lines("Weapons", WEAPON_EXAMPLE))
        yield labelled(self.line("MARs"))
        yield labelled(self.lines("Options"))
        yield row("From print", self.tick)
        yield labelled(*(self.line(e, _WORDS[e]) for e in ("Size", "Capital", "Installation")))
        yield labelled(self.line("Aliases"), self.line("Other rules"))
        yield labelled(self.lines("Notes"), self.lines("Source"))

    def changes_figures(self) -> bool:
        return bool(self.changed().keys() - _NOT_FIGURES)

    def _texts(self) -> Texts:
        texts = self.changed() if self.card_id else {"Class": ""} | self.changed()
        return texts | {"Sub-class": "", "Sub-designation": ""} if "Designation" in texts else texts

    def read(self) -> Card:
        card = read_card(self._texts(), self.card)
        others = (each for key, each in self.faction.cards.items() if key != self.card_id)
        if "Class" in self.changed() and any(fold(e.name) == fold(card.name) for e in others):
            raise FieldError([("Class", f"{self.faction.name} has a card of this name already.")])
        return self._with_origin(card)

    def _with_origin(self, card: Card) -> Card:
        if self.card is None and not self.tick.value:
            return edits.with_figures(self.catalogue, card, Figures.UNSTATED)
        return edits.marked_card(self.catalogue, card, printed=self.tick.value)

    def preview(self) -> RenderableType:
        """Of whatever can be read so far."""
        wrong = {label for label, _ in self.faults}
        wrong |= {"Designation"} if "Size" in wrong else set()
        texts = {label: text for label, text in self._texts().items() if label not in wrong}
        with suppress(FieldError):
            self._shown = read_card(texts if self.card else _STAND_IN | texts, self.card)
        card = self._with_origin(self._shown)
        return SheetView(
            card_sheet(card, figures=WORDS[self.catalogue.figures_of(card)]), in_full=False
        )

    async def pick(self, box: Box) -> bool:
        if box.name == "Weapons" and isinstance(box, Lines):
            await picks.pick_weapon(box)
        elif box.name == "Options":
            await picks.pick_option(box)
        elif box.name in _WORDS:
            await picks.pick_word(box, _WORDS[box.name])
        else:
            self.set_focus(self.boxes["MARs"])
            await picks.pick_mar(self.boxes["MARs"])
        return True
