"""Declaring attacks from a list of targets, each with its dice and its odds."""

from collections.abc import Sequence

from rich.text import Text

from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.engine.core.decisions import Answer
from fleetforge.systems.firestorm15.engine.decisions.answers import Volley
from fleetforge.systems.firestorm15.engine.decisions.attacking import Declare, DeclareFire
from fleetforge.systems.firestorm15.engine.space.geometry import Located, Point
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.fire_plan import FirePlan, Option, prospect
from fleetforge.tui.common.look import BAD, WARN, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.tools.attacks import (
    COLUMNS,
    explained,
    lie_of,
    lines_of_fire,
    odds_of,
)
from fleetforge.tui.firestorm15.game.tools.tool import Key, Outcome, Reply, ToolRow, key
from fleetforge.tui.firestorm15.game.tools.weapons import PlanningTool, Weapons


class Firing(PlanningTool):
    """The first row fires. The others are targets: a ticked one shows the attack as it is
    declared, and any other what it would be with every weapon that bears."""

    def __init__(self, state: State, decision: Declare, advice: Answer) -> None:
        super().__init__(state, decision, FirePlan(decision, decision.read(advice)))
        self.title = "Fire" if isinstance(decision, DeclareFire) else "Point Defence"
        self.best = {each: self.plan.all_at(each) for each in self.plan.options()}
        self.options = sorted(self.best, key=self._rank)

    def _rank(self, option: Option) -> tuple[bool, float]:
        return not self._declared(option), -prospect(self.decision, self.best[option][0]).damage

    def _declared(self, option: Option) -> list[Volley]:
        return [each for each in self.volleys if self.plan.option_of(each) == option]

    def _shown(self, option: Option) -> list[Volley]:
        return self._declared(option) or self.best[option]

    @property
    def option(self) -> Option | None:
        return self.options[self.cursor - 1] if self.cursor else None

    def controls(self) -> list[Key]:
        verb = "fire at this" if self.cursor else "fire" if self.volleys else "hold fire"
        if self.option and self._is_full(self.option):
            verb = "not at this"
        return [
            key("enter", verb, self._enter),
            *self.list_keys(),
            key("space", "tick", self._toggle),
            key("w", "weapons: link, split", lambda: Weapons(self)),
            key("n", "none", self._hold),
        ]

    def _is_full(self, option: Option) -> bool:
        declared = {weapon for each in self._declared(option) for weapon in each.weapons}
        return declared >= {weapon for each in self.best[option] for weapon in each.weapons}

    def _enter(self) -> Outcome:
        if not self.cursor:
            return None if self.problem else Reply(self.volleys)
        self._toggle()
        self.cursor = 0
        return None

    def _toggle(self) -> None:
        if self.option:
            self.plan.toggle(self.option)
            self.update()

    def _hold(self) -> None:
        self.plan, self.cursor = FirePlan(self.decision, []), 0
        self.update()

    def click(self, at: Point, piece: int | None) -> Outcome:
        rows = [row for row, each in enumerate(self.options, 1) if each.target == piece]
        return self.click_row(rows[0]) if rows else None

    def columns(self) -> str:
        return COLUMNS

    def rows(self) -> list[ToolRow]:
        count = len(self.volleys)
        go = f"Fire {counted(count, 'attack')}" if count else "Hold fire"
        return [ToolRow(line(go, "bold")), *map(self._row, self.options)]

    def _row(self, option: Option) -> ToolRow:
        declared, shown = self._declared(option), self._shown(option)
        tick = "·" if not declared else "■" if len(declared) == 1 else str(len(declared))[-1]
        label = Text.assemble((tick, WARN), " ", line(self.state.name(option.target)))
        return ToolRow(label, odds_of(self.decision, shown[0]), lie_of(self.decision, shown[0]))

    def foot(self) -> list[Text]:
        if self.problem:
            return [line(self.problem, BAD)]
        if self.option:
            return explained(self.decision, self._shown(self.option)[0])
        firing = {weapon for each in self.volleys for weapon in each.weapons}
        idle = len(self.plan.tasks) - len(firing)
        return [line(f"{counted(idle, 'weapon')} could fire, and will not.", WARN)] if idle else []

    def marks(self) -> Marks:
        shown = self._shown(self.option) if self.option else self.volleys
        firers = list(dict.fromkeys(ship for each in shown for ship, _ in each.weapons))
        marks = Marks(firers, list(dict.fromkeys(each.target for each in shown)))
        marks.lines = lines_of_fire(self.state, self.volleys, inks.OLD_BEAM)
        marks.lines += lines_of_fire(self.state, shown, inks.BEAM)
        if firers and isinstance(self.decision, DeclareFire):
            marks.arcs = self.state.ship[firers[0]]
        return marks

    def subject(self) -> int | None:
        return next(iter(self.marks().targets), self.decision.aims[0].ship)

    def interest(self) -> Sequence[Located]:
        ids = [self.subject() or 0, *(e for aim in self.decision.aims for e in aim[:3:2])]
        return self.pieces_of(list(dict.fromkeys(ids)))
