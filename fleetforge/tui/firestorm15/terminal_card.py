"""A full stat card for the terminal, from 34 columns up."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.padding import Padding
from rich.text import Text

from fleetforge.files.text import printable
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Card, OptionGroup, Weapon
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS, Mar
from fleetforge.systems.firestorm15.catalogue.wording import group_heading, option_effects

_HEADING = "dim"
_CHANGED = "bold green"
_BANDS_WIDTH = 12
_WIDEST = 60


@dataclass(frozen=True)
class TerminalCard:
    """A Rich renderable."""

    card: Card
    faction: str = ""
    figures: str = ""  # Where the figures come from, in words.
    printed: Card | None = None  # The card before its options, so that changes stand out.
    reminders: bool = False  # A line on what each MAR does.
    heading: bool = True  # Its name, cost and squadron size.

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = min(options.max_width, _WIDEST)
        if self.heading:
            yield _spread(_safe(self.card.name, "bold"), Text(f"{self.card.cost} points"), width)
        yield _safe(self._kind(), _HEADING)
        yield from self._stats(width)
        yield from self._weapons(width)
        yield from self._rules()
        for group in self.card.option_groups:
            yield from _option_lines(group, self.printed or self.card, width)
        yield from self._remarks()

    def _kind(self) -> str:
        card = self.card
        marks = (("Capital", card.is_capital), ("Installation", card.is_installation))
        size = " ".join([titled(card.model_size), *(mark for mark, held in marks if held)])
        kind = f"{self.faction} {card.type_label}".strip()
        return f"{kind}, {size}" + (f", squadron {card.squadron.label}" if self.heading else "")

    def _stats(self, width: int) -> Iterator[Text]:
        before = (self.printed or self.card).stats
        labels, figures = Text(style=_HEADING), Text()
        for name, label in STAT_LABELS.items():
            figure = getattr(self.card.stats, name)
            label = "Wg" if name == "wings" and width < 46 else label
            room = max(len(label), len(str(figure))) + (2 if width >= 46 else 1) * bool(labels)
            labels.append(label.rjust(room))
            changed = figure != getattr(before, name)
            figures.append(str(figure).rjust(room), _CHANGED if changed else "bold")
        yield from (labels, figures)

    def _weapons(self, width: int) -> Iterator[Text]:
        if self.card.weapons:
            yield _spread(
                Text("Weapon, by range band", _HEADING), Text("  1  2  3  4", _HEADING), width
            )
        for weapon in self.card.weapons:
            new = self.printed is not None and weapon not in self.printed.weapons
            dice = Text("".join(f"{each or '-':>3}" for each in weapon.dice), "bold")
            name = _safe(weapon.label, _CHANGED if new else "")
            yield _spread(Text.assemble(name, (f" {_arc(weapon, width)}", _HEADING)), dice, width)
            if rules := [*(mar.label for mar in weapon.mars), *weapon.other_rules]:
                yield _safe(f"  {', '.join(rules)}", "cyan")
            if weapon.notes:
                yield _safe(f"  {weapon.notes}", _HEADING)

    def _rules(self) -> Iterator[Text]:
        card = self.card
        cloak = ["Cloaking Field"] if card.cloak else []
        if self.reminders:
            yield from (Text(each, "cyan") for each in cloak)
            on_weapons = (mar for weapon in card.weapons for mar in weapon.mars)
            yield from map(_reminder, {mar.id: mar for mar in (*card.mars, *on_weapons)}.values())
        elif labels := [*cloak, *(mar.label for mar in card.mars)]:
            yield Text(", ".join(labels), "cyan")
        if card.other_rules:
            yield _safe(f"Ignored in play: {', '.join(card.other_rules)}", _HEADING)

    def _remarks(self) -> Iterator[Text]:
        card = self.card
        remarks = {
            "Also": ", ".join(card.aliases),
            "Notes": card.notes,
            "Source": card.source,
            "Figures": self.figures,
        }
        yield from (_safe(f"{key}: {text}", _HEADING) for key, text in remarks.items() if text)


def stat_line(card: Card, printed: Card) -> Text:
    """`DR 6  CR 10 ...`, with what options changed standing out."""
    figures = (
        (label, getattr(card.stats, name), getattr(printed.stats, name))
        for name, label in STAT_LABELS.items()
    )
    return Text("  ").join(
        Text.assemble((f"{label} ", _HEADING), (str(now), _CHANGED if now != was else "bold"))
        for label, now, was in figures
    )


def _option_lines(group: OptionGroup, printed: Card, width: int) -> RenderResult:
    yield _safe(group_heading(group), _HEADING)
    for option in group.options:
        times = f" (x{option.max})" if option.max > 1 else ""
        name, cost = _safe(f"  {option.name}{times} "), Text(f"{option.cost:+}")
        effects = _safe(option_effects(option, printed), _HEADING)
        if name.cell_len + effects.cell_len + cost.cell_len < width or not effects:
            yield _spread(name + effects, cost, width)
        else:
            yield from (_spread(name, cost, width), Padding(effects, (0, 0, 0, 4), expand=False))


def _arc(weapon: Weapon, width: int) -> str:
    fits = len(weapon.label) + len(weapon.arc_label) + _BANDS_WIDTH + 1 < width
    return weapon.arc_label if fits else weapon.arc_label.replace("Port/Starboard", "P/S")


def _reminder(mar: Mar) -> Text:
    return Text.assemble((mar.label, "cyan"), f": {MARS[mar.id].reminder}")


def _safe(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _spread(left: Text, right: Text, width: int) -> Text:
    """`right` at the end of the line; of the next, where both do not fit."""
    left.rstrip()
    gap = width - left.cell_len - right.cell_len
    between = " " * gap if gap > 0 else "\n" + " " * (width - right.cell_len)
    return Text.assemble(left, between, right)
