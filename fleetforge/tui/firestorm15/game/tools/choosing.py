"""Decisions that are a list: one option, or one for each of several pieces."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from fleetforge.errors import InputError
from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.advice.odds.boarding import boarding_odds
from fleetforge.systems.firestorm15.engine.core.attacks import run_pool
from fleetforge.systems.firestorm15.engine.core.boarding import Assault
from fleetforge.systems.firestorm15.engine.core.chances import run_chances
from fleetforge.systems.firestorm15.engine.core.decisions import Allotment, Answer, Choice, Decision
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    AttackRun,
    Boarders,
    Launch,
    Pick,
    PlayCard,
    TerrainType,
)
from fleetforge.systems.firestorm15.engine.decisions.placing import LaunchFlight
from fleetforge.systems.firestorm15.engine.queries.targeting import (
    aspect_of,
    guards_of,
    projected_shield,
)
from fleetforge.systems.firestorm15.engine.rules.deployment import ZONE_DEPTH
from fleetforge.systems.firestorm15.engine.space.geometry import Point
from fleetforge.systems.firestorm15.engine.state import Edge, Model, State
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import LineMark, Marks
from fleetforge.tui.firestorm15.game.tools.attacks import chances_in_words
from fleetforge.tui.firestorm15.game.tools.tool import (
    Key,
    Outcome,
    Reply,
    Tool,
    ToolRow,
    key,
    pair,
    percent,
)
from fleetforge.tui.firestorm15.game.words import TERRAIN, hull_pips, roll_call, title_of


def _concerned(decision: Decision) -> list[int]:
    about = (getattr(decision, name, None) for name in ("piece", "ship", "flight"))
    return [each for each in about if type(each) is int]


def _marks(tool: Tool, side: int, ids: Sequence[int]) -> Marks:
    pieces = tool.pieces_of(ids)
    return Marks(
        chosen=[each.id for each in pieces if each.side == side],
        targets=[each.id for each in pieces if each.side != side][:1],
    )


class Choosing(Tool):
    """The cursor starts on the computer's advice."""

    def __init__(self, state: State, decision: Choice, advice: Answer) -> None:
        super().__init__(state)
        self.decision, self.title = decision, title_of(decision)
        self.options = list(decision.options)
        self.cursor = self.options.index(advice) if advice in self.options else 0

    @property
    def option(self) -> Answer:
        return self.options[self.cursor]

    def _ids(self, option: Answer) -> list[int]:
        """Other choices' numbers are weapons, Orders or places in a list."""
        decision = self.decision
        if not isinstance(decision, Pick | PlayCard) or decision.kind in ("order", "vectoring"):
            return []
        parts = option if isinstance(option, list | tuple) else [option]
        return [each for each in parts if type(each) is int]

    def controls(self) -> list[Key]:
        return [key("enter", "confirm", self._confirm), *self.list_keys()]

    def _confirm(self) -> Reply:
        """Whoever launches a Flight by hand also says where."""
        return Reply(self.option, also_ask=[LaunchFlight.kind] * isinstance(self.decision, Launch))

    def head(self) -> list[Text]:
        return [line(self.decision.question(self.state.name))]

    def _label(self, option: Answer) -> Text:
        return line(self.decision.label(option, self.state.name))

    def rows(self) -> list[ToolRow]:
        pips = [hull_pips(self.pieces_of(self._ids(each)[:1])) for each in self.options]
        return [
            ToolRow(self._label(each), pip) for each, pip in zip(self.options, pips, strict=True)
        ]

    def foot(self) -> list[Text]:
        return [line(each, QUIET) for each in self._details()]

    def _details(self) -> Iterator[str]:
        state, decision, ids = self.state, self.decision, self._ids(self.option)
        for each in (*ids, *_concerned(decision)):
            if each < 0:
                yield f"{state.name(each)}. {state.card(each).text}."
        if ids and ids[0] in state.squadron:
            yield roll_call(state, ids[0])
        if isinstance(decision, TerrainType) and self.option in TERRAIN:
            yield TERRAIN[self.option]
        if isinstance(decision, AttackRun) and decision.piece and ids:
            flight, target = state.flight[decision.piece], state.ship[ids[0]]
            shield = projected_shield(state, [flight], target)
            odds = run_chances(flight, target, aspect_of(target, flight), shield)
            yield run_pool(flight, target).label
            yield chances_in_words(1 - odds.none, odds.critical)

    def marks(self) -> Marks:
        decision = self.decision
        marks = _marks(self, decision.player, [*self._ids(self.option), *_concerned(decision)])
        if isinstance(decision, TerrainType):
            marks.zone = decision.area
        elif decision.kind == "edge":
            marks.zone = Edge(self.option).zone(self.state.board, ZONE_DEPTH)
        return marks

    def subject(self) -> int | None:
        for each in (*self._ids(self.option), *_concerned(self.decision)):
            if each > 0:
                squadron = self.state.squadron.get(each)
                standing = [ship.id for ship in self.pieces_of([each])]
                return next(iter(standing), squadron.members[0] if squadron else each)
        return None

    def click(self, at: Point, piece: int | None) -> Outcome:
        for row, option in enumerate(self.options):
            if piece in [each.id for each in self.pieces_of(self._ids(option))]:
                return self.click_row(row)
        return None


class Allotting(Tool):
    def __init__(self, state: State, decision: Allotment, advice: Answer) -> None:
        super().__init__(state)
        self.decision, self.title, self.answer = decision, title_of(decision), list(advice)

    def controls(self) -> list[Key]:
        return [
            key("enter", "confirm all", self._confirm),
            pair("←→", "change", "left", "right", self._turn),
            key("space", "", lambda: self._turn(1)),
            *self.list_keys(),
        ]

    def _confirm(self) -> Outcome:
        return None if self.decision.conflict(self.answer) else Reply(self.answer)

    def _turn(self, by: int) -> None:
        options = list(self.decision.options[self.cursor])
        at = options.index(self.answer[self.cursor])
        self.answer[self.cursor] = options[(at + by) % len(options)]

    def click_row(self, row: int) -> Outcome:
        self.cursor = row
        self._turn(1)
        return None

    def head(self) -> list[Text]:
        return [line(self.decision.question(self.state.name))]

    def _said(self, row: int) -> str:
        return self.decision.label(self.answer[row], self.state.name)

    def rows(self) -> list[ToolRow]:
        return [
            ToolRow(line(self.state.name(piece)), line(self._said(row)[:18], ACCENT))
            for row, piece in enumerate(self.decision.pieces)
        ]

    def foot(self) -> list[Text]:
        piece, chosen = self.decision.pieces[self.cursor], self.answer[self.cursor]
        if problem := self.decision.conflict(self.answer):
            return [line(problem, BAD)]
        if piece < 0:
            return [line(self.state.card(piece).text, QUIET)]
        if isinstance(self.decision, Boarders) and chosen:
            return [line(each, QUIET) for each in self._assault(self.state.ship[chosen])]
        if isinstance(self.decision, Boarders):
            targets = [self.state.name(e) for e in self.decision.options[self.cursor] if e]
            return [line(f"Within its reach: {listed(targets)}.", QUIET)]
        return [line(f"{self.state.name(piece)}: {self._said(self.cursor)}", QUIET)]

    def _assault(self, target: Model) -> list[str]:
        state, pairs = self.state, zip(self.decision.pieces, self.answer, strict=True)
        boarders = [state.piece[piece] for piece, chosen in pairs if chosen == target.id]
        try:
            odds = boarding_odds(Assault(target, boarders, guards_of(state, target)))
        except InputError:  # More dice than can be reckoned with.
            return []
        outcomes = f"{percent(odds.captured)} to take it, {percent(odds.sabotage)} sabotage"
        return [outcomes, f"{odds.attackers} AP against {odds.defenders} AP and CP"]

    def marks(self) -> Marks:
        chosen = self.answer[self.cursor]
        ids = [self.decision.pieces[self.cursor], *([chosen] if type(chosen) is int else [])]
        marks = _marks(self, self.decision.player, ids)
        marks.lines.append(LineMark(self.pieces_of(ids), inks.BEAM, 2))
        return marks
