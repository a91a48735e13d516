"""A faction's own figures: its bonus, percentages, allies and starter box."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.widget import Widget

from fleetforge.core.figures import WORDS, Figures
from fleetforge.files.words import counted, fold
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.designations import Designation, titled
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.notation.fields import FieldError
from fleetforge.systems.firestorm15.catalogue.notation.forms import FACTION, write_percentages
from fleetforge.systems.firestorm15.catalogue.notation.references import read_faction
from fleetforge.systems.firestorm15.catalogue.notation.values import (
    is_nothing,
    read_number,
    read_percent,
)
from fleetforge.tui.common.dialogs import Choose, Prompt
from fleetforge.tui.common.look import QUIET, plain
from fleetforge.tui.firestorm15.editor import picks
from fleetforge.tui.firestorm15.editor.boxes import Box, headed, labelled, row
from fleetforge.tui.firestorm15.editor.form import FormScreen

_PERCENTS = {titled(each): each for each in Designation}
_IN_A_ROW = 5


class FactionForm(FormScreen[Faction]):
    PRINTED = "the percentages are"
    HINTS: ClassVar[dict[str, str]] = {
        "Faction": "Its name, such as Terran Alliance.",
        "Tactics bonus": "The Fleet Tactics Bonus. After a number, the space bar goes on.",
        "Command distance": "In inches.",
        **dict.fromkeys(
            _PERCENTS, "The most of a Tournament fleet's points, in percent. Empty: not allowed."
        ),
        "Allies": "Factions, with commas between. F2 picks one.",
        "Allies %": "The most of a Tournament fleet's points that allies may take.",
        "Starter box": "Once its cards are entered: 1 x Razorthorn, 3 x Sentinel. F2 picks one.",
        "From print": "Space ticks it. Ticked percentages no longer count as house values. "
        "Enter finishes.",
    }

    def __init__(self, catalogue: FleetCatalogue, faction: Faction | None) -> None:
        self.catalogue, self.faction, self._shown = catalogue, faction, faction
        texts = FACTION.texts(faction) if faction else {}
        if faction:
            texts |= {titled(key): f"{each}%" for key, each in faction.max_percent.items()}
        is_printed = faction is None or catalogue.percentages_of(faction) is Figures.PRINTED
        super().__init__(faction.name if faction else "New faction", texts, is_printed=is_printed)

    def rows(self) -> Iterator[Widget]:
        yield labelled(self.line("Faction"))
        yield row(
            "Tactics",
            self.figure("Tactics bonus"),
            "Command distance",
            self.figure("Command distance"),
        )
        for start in range(0, len(_PERCENTS), _IN_A_ROW):
            labels = list(_PERCENTS)[start : start + _IN_A_ROW]
            yield headed([self.figure(each, "max %") for each in labels])
        yield labelled(self.line("Allies"), self.figure("Allies %"))
        yield labelled(self.line("Starter box"))
        yield row("From print", self.tick)
        yield labelled(self.line("Aliases"))
        yield labelled(self.lines("Notes"))

    def changes_figures(self) -> bool:
        return bool(self.changed().keys() & _PERCENTS.keys())

    def read(self) -> Faction:
        texts = {label: text for label, text in self.changed().items() if label not in _PERCENTS}
        name = texts.get("Faction", "")
        faction_id = (
            self.faction.id if self.faction else edits.free_id(name, self.catalogue.factions)
        )
        percents, faults = self._percents()
        if any(
            fold(e.name) == fold(name) and e.id != faction_id
            for e in self.catalogue.factions.values()
        ):
            faults.insert(0, ("Faction", "there is a faction of this name already."))
        try:
            faction = read_faction(texts, self.catalogue, faction_id, self.faction)
        except FieldError as error:
            faults += error.faults
        if faults:
            raise FieldError(faults)
        self._shown = self._with_origin(faction.but(max_percent=percents))
        return self._shown

    def _percents(self) -> tuple[dict[Designation, int], list[tuple[str, str]]]:
        percents, faults = {}, []
        for label, designation in _PERCENTS.items():
            try:
                if not is_nothing(text := self.boxes[label].text):
                    percents[designation] = read_percent(text)
            except ValueError as error:
                faults.append((label, str(error)))
        return percents, faults

    def _with_origin(self, faction: Faction) -> Faction:
        if self.faction is None and not self.tick.value:
            return edits.with_percentages(self.catalogue, faction, Figures.UNSTATED)
        return edits.marked_percentages(self.catalogue, faction, printed=self.tick.value)

    def preview(self) -> RenderableType:
        return faction_text(self.catalogue, self._shown) if self._shown else ""

    async def pick(self, box: Box) -> bool:
        if box.name == "Allies":
            others = [e for e in self.catalogue.factions.values() if e is not self.faction]
            if others and (ally := await Choose("Ally", [(e.name, e.id) for e in others]).ask()):
                picks.append(box, ally)
            return bool(others)
        if box.name != "Starter box" or not (self.faction and self.faction.cards):
            return False
        cards = [(f"{e.name}, {e.type_label}", key) for key, e in self.faction.cards.items()]
        card_id = await Choose("Starter box", cards).ask()
        if card_id and (count := await Prompt("How many?", "1", check=read_number).ask()):
            picks.append(box, f"{read_number(count)} x {card_id}")
        return True


def faction_text(catalogue: FleetCatalogue, faction: Faction) -> Text:
    allies = faction.allies
    ally_names = ", ".join(catalogue.factions[e].name for e in allies.factions) if allies else ""
    box = [(catalogue.cards[key].card, count) for key, count in faction.starter.items()]
    points = sum(card.cost * count for card, count in box)
    facts = {
        "Tactics bonus": f'{faction.tactics_bonus}, command distance {faction.command_distance}"',
        "Tournament": write_percentages(faction.max_percent),
        "Percentages": WORDS[catalogue.percentages_of(faction)],
        "Allies": f"{ally_names}, up to {allies.percent}%" if allies else "",
        "Starter box": ", ".join(f"{n} x {card.name}" for card, n in box)
        + f" ({points} points)" * bool(box),
        "Also": ", ".join(faction.aliases),
        "Notes": faction.notes,
    }
    lines = [Text.assemble(plain(faction.name, "bold"), f", {counted(len(faction.cards), 'card')}")]
    lines += [
        Text.assemble((f"{key}: ", QUIET), plain(text)) for key, text in facts.items() if text
    ]
    return Text("\n").join(lines)
