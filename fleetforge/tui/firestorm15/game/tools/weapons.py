"""A declaration weapon by weapon: each one's target, what it links with, and Split Fire."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from fleetforge.systems.firestorm15.engine.decisions.answers import Volley
from fleetforge.systems.firestorm15.engine.decisions.attacking import Declare
from fleetforge.systems.firestorm15.engine.space.geometry import Located
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.fire_plan import ALONE, FirePlan, Split, Weapon, prospect
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.short_names import label_of, tag_of, weapon_within
from fleetforge.tui.firestorm15.game.tools.attacks import (
    COLUMNS,
    chances_in_words,
    explained,
    lines_of_fire,
    odds_of,
)
from fleetforge.tui.firestorm15.game.tools.tool import Key, Outcome, Tool, ToolRow, key, pair

_WEAPON_WIDTH = 12


class PlanningTool(Tool):
    """A tool that holds a fire plan, with the volleys that it makes and what is wrong with them."""

    def __init__(self, state: State, decision: Declare, plan: FirePlan) -> None:
        super().__init__(state)
        self.decision, self.plan = decision, plan
        self.update()

    def update(self) -> None:
        self.volleys = self.plan.volleys
        self.problem = self.decision.problem(self.volleys)


class Weapons(Tool):
    title = "Weapon by weapon"

    def __init__(self, back: PlanningTool) -> None:
        super().__init__(back.state)
        self.back, self.plan, self.decision = back, back.plan, back.decision
        self.weapons = list(self.plan.aims)
        self.remark = ""

    @property
    def weapon(self) -> Weapon:
        return self.weapons[self.cursor]

    def controls(self) -> list[Key]:
        groups = {str(number): partial(self._link, number) for number in range(1, 10)}
        alone = self.plan.tasks[self.weapon].link == ALONE
        return [
            Key("enter", "done", dict.fromkeys(("enter", "escape", "w"), self._done)),
            pair("←→", "target", "left", "right", self._retarget),
            key("k", "link" if alone else "unlink", partial(self._link, 1 if alone else ALONE)),
            key("s", "split", self._split),
            key("f", "focus", self._focus),
            Key("1-9", "link group", dict(groups)),
            *self.list_keys(),
        ]

    def _done(self) -> Outcome:
        self.back.cursor = 0
        return self.back

    def step(self, by: int) -> Outcome:
        self.remark = ""
        return super().step(by)

    def click_row(self, row: int) -> Outcome:
        return self.press("right") if row == self.cursor else self.step(row - self.cursor)

    def _retarget(self, by: int) -> None:
        self.plan.retarget(self.weapon, by)
        self.back.update()

    def _link(self, group: int) -> None:
        self.plan.tasks[self.weapon].link = group
        self.back.update()

    def _focus(self) -> None:
        self.plan.make_focus(self.weapon)
        self.back.update()

    def _split(self) -> Outcome:
        if split := self.plan.splitting(self.weapon):
            return Splitting(self, split)
        self.remark = "To split, it needs two dice, and two targets in one Range Band."
        return None

    def _volleys(self, weapon: Weapon) -> list[Volley]:
        return [each for each in self.back.volleys if weapon in each.weapons]

    def rows(self) -> list[ToolRow]:
        return [self._row(each) for each in self.weapons]

    def _row(self, weapon: Weapon) -> ToolRow:
        volleys, gun = self._volleys(weapon), self.decision.weapon_name(*weapon)
        ship = line(tag_of(self.state.name(weapon[0])), QUIET)
        label = Text.assemble(ship, " ", line(weapon_within(gun, _WEAPON_WIDTH)))
        if len(volleys) != 1:
            return ToolRow(label, line("split", ACCENT) if volleys else line("holds", QUIET))
        link = f" {self.plan.tasks[weapon].link}" if len(volleys[0].weapons) > 1 else "  "
        return ToolRow(
            label, line(label_of(self.state.name(volleys[0].target))[:11] + link, ACCENT)
        )

    def foot(self) -> list[Text]:
        if problem := self.remark or self.back.problem:
            return [line(problem, BAD)]
        if not (volleys := self._volleys(self.weapon)):
            ship, gun = self.state.name(self.weapon[0]), self.decision.weapon_name(*self.weapon)
            return [line(f"{ship}'s {gun} holds its fire.", QUIET)]
        _, damage, critical, _ = prospect(self.decision, volleys[0])
        odds = line(chances_in_words(damage, critical), "bold")
        return [odds, *explained(self.decision, volleys[0])]

    def marks(self) -> Marks:
        volleys = self._volleys(self.weapon)
        lines = lines_of_fire(self.state, volleys, inks.BEAM)
        ship = self.state.ship[self.weapon[0]]
        return Marks([ship.id], [each.target for each in volleys], lines, arcs=ship)

    def subject(self) -> int | None:
        return next(iter(self.marks().targets), self.weapon[0])

    def interest(self) -> Sequence[Located]:
        return self.back.interest()


class Splitting(Tool):
    title = "Split Fire"

    def __init__(self, back: Weapons, split: Split) -> None:
        super().__init__(back.state)
        self.back, self.decision = back, back.decision
        self.weapons, dice, self.targets = split
        shares = back.plan.tasks[back.weapon].shares
        if not (shares and shares.keys() <= set(self.targets)):
            shares = {self.targets[0]: dice - dice // 2, self.targets[1]: dice // 2}
        self.shares = dict.fromkeys(self.targets, 0) | shares

    def controls(self) -> list[Key]:
        return [
            key("enter", "done", self._done),
            pair("←→", "fewer, more dice", "left", "right", self._shift),
            *self.list_keys(),
            key("escape", "cancel", lambda: self.back),
        ]

    def _shift(self, by: int) -> None:
        here, shares = self.targets[self.cursor], self.shares
        other = max((each for each in self.targets if each != here), key=lambda e: shares[e])
        if min(shares[here] + by, shares[other] - by) >= 0:
            shares[here], shares[other] = shares[here] + by, shares[other] - by

    def _done(self) -> Outcome:
        self.back.plan.split(self.weapons, self.shares)
        self.back.back.update()
        return self.back

    def _volley(self, target: int) -> Volley:
        return Volley(target, self.weapons, self.shares[target])

    def head(self) -> list[Text]:
        (ship, gun), *more = self.weapons
        weapon = f"{self.state.name(ship)}'s {self.decision.weapon_name(ship, gun)}"
        return [line(f"{weapon}{', combined,' * bool(more)} has {sum(self.shares.values())} dice.")]

    def columns(self) -> str:
        return COLUMNS

    def rows(self) -> list[ToolRow]:
        return [
            ToolRow(
                line(self.state.name(each)), odds_of(self.decision, self._volley(each)) if n else ""
            )
            for each, n in self.shares.items()
        ]

    def marks(self) -> Marks:
        volleys = [self._volley(target) for target, dice in self.shares.items() if dice]
        lines = lines_of_fire(self.state, volleys, inks.BEAM)
        return Marks([ship for ship, _ in self.weapons], [self.targets[self.cursor]], lines)

    def interest(self) -> Sequence[Located]:
        return self.back.interest()
