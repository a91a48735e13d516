"""Titles and totals: the lines that tell of the list as a whole."""

import re

from fleetforge.files.words import fold
from fleetforge.reading.english import GREETING, without_dates
from fleetforge.systems.firestorm15.typed.header import Header, figures_in, out_of, points_in
from fleetforge.systems.firestorm15.typed.non_ship_lines import Remark, Role
from fleetforge.systems.firestorm15.typed.quantities import LARGEST_BARE_COUNT
from fleetforge.systems.firestorm15.typed.statements import UnclearError
from fleetforge.systems.firestorm15.typed.words import WORDS, Kind

_LEFT_OVER = re.compile(r"\d (?:points? |pts )?(?:under|over|short|left|spare)\b", re.I)
_SUMMING = re.compile(r"\b(?:spent|used|comes? to|came to|that'?s|makes|overall)\b", re.I)


class Titles:
    def __init__(self, header: Header) -> None:
        self.header = header
        self._figure_seen = 0

    def as_total(self, remark: Remark) -> Role | None:
        text = remark.text if remark.has("[tp]") else without_dates(remark.text)
        text = re.sub(r"\bnot \d+", "", text)
        figures = out_of(text) or points_in(text) or figures_in(text)
        if not figures or remark.has("[CWO]|nx?T") or remark.has_slip:
            return None
        if not _gives_a_sum(remark) or (remark.has("n.*[h&]_*y") and remark.has_a_name):
            return None
        if _is_a_subtotal(remark, figures[0]):
            return None if remark.has_a_name else Role.LABEL
        self.header.total = figures[0]
        self.header.note_terms(text, is_outright=False)
        return Role.TOTAL

    def as_title(self, remark: Remark) -> Role | None:
        if _is_terms(remark):
            if not (remark.is_before or remark.is_after):
                self._refuse_a_second_title(remark)
                return Role.SECTION
            self._note(remark, is_outright=True)
            return Role.TERMS
        if not remark.is_before or remark.has(r"^nx?[CW]|[Ch]x?n?[WO]|C.*[,h]A"):
            return None
        if remark.costs and not (remark.is_conversation or self._may_state_cost(remark)):
            if remark.line.may_be_guessed and remark.has("^yyn$"):
                return None  # `Task Force 38`
            raise remark.said.fault or UnclearError("it cannot be read as part of the list")
        self._note(remark, is_outright=False)
        is_talk = remark.is_conversation or GREETING.match(remark.text)
        return Role.CHAT if is_talk else Role.TITLE

    def _refuse_a_second_title(self, remark: Remark) -> None:
        is_own = any(each.value == self.header.faction for each in remark.tokens(Kind.FACTION))
        if is_own and self._figure_seen in remark.costs:
            raise UnclearError("it repeats the title, so the text may hold two lists")

    def _may_state_cost(self, remark: Remark) -> bool:
        """Whether its figure is large enough for the whole list's, and it is worded as no ship."""
        cost, points = max(remark.costs), remark.body.points
        if remark.is_about_the_list and not remark.cards:
            return cost * 2 >= points
        # `Colossus w/ lasers - 415`, as against `Bastion of Hope - 800 pts`.
        is_a_ship = any(cost < 1.5 * each.card.cost for each in remark.cards)
        is_a_ship = is_a_ship or remark.heads_fittings or remark.has("^nx?y.*n|xn|nx")
        return not is_a_ship and cost >= max(0.5 * points, 0.75 * self._figure_seen)

    def _note(self, remark: Remark, is_outright: bool) -> None:
        header, costs = self.header, remark.costs
        factions = [each.value for each in remark.tokens(Kind.FACTION)]
        stands_alone = remark.has("(?:^|[:<,])_?F(?:$|[:<>,n])") and not remark.is_conversation
        is_stated = is_outright or (len(factions) == 1 and stands_alone) or remark.has("<Fy?>")
        if is_stated and factions and remark.is_before and Kind.SIZE not in remark.shape:
            header.faction = header.faction or factions[0]
        header.hinted_factions += factions
        if is_outright or costs or not remark.is_conversation or "list" in remark.words:
            header.note_terms(remark.text, is_outright)
        if not costs or out_of(remark.text) or _LEFT_OVER.search(remark.text):
            return
        self._figure_seen = max(self._figure_seen, *costs)
        if remark.line.unquoted.startswith("++"):  # BattleScribe gives what is spent.
            header.total = header.total or max(costs)
        else:
            header.note_figure(max(costs), is_outright and Kind.GAME in remark.shape)


def _is_bare(remark: Remark) -> bool:
    return not remark.has("[^np<>:,&]") and not remark.is_before


def _gives_a_sum(remark: Remark) -> bool:
    if Kind.TOTAL in remark.shape:
        return True
    if remark.is_after and (_SUMMING.search(remark.text) or out_of(remark.text)):
        return True
    # A small number among the ships is more likely a count that has strayed from its line.
    is_small = not remark.has("p") and max(figures_in(remark.text), default=0) <= LARGEST_BARE_COUNT
    return _is_bare(remark) and not (is_small and remark.at <= remark.body.last + 1)


def _is_a_subtotal(remark: Remark, figure: int) -> bool:
    if out_of(remark.text):
        return False
    is_of_a_part = remark.has("^[^n]*[TZs]|t[sm]") or fold(remark.text).startswith("sub")
    is_among_ships = _is_bare(remark) and not remark.is_after
    return is_of_a_part or is_among_ships or figure * 2 < remark.body.points


def _is_terms(remark: Remark) -> bool:
    """`Azure Union, Tournament, MFV 800`: it holds no word of the player's own."""
    is_plain = all(fold(each.text) in WORDS["terms"] for each in remark.tokens(Kind.WORD))
    return is_plain and not remark.has("[CWOATQ]") and (remark.has("[FGy]") or remark.is_before)
