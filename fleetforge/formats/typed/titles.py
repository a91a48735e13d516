"""Titles and totals: the lines that tell of the list as a whole."""

import re

from fleetforge.files.words import fold
from fleetforge.formats.typed.header import Header, figures_in, out_of, points_in
from fleetforge.formats.typed.quantities import LARGEST_BARE_COUNT
from fleetforge.formats.typed.remarks import Remark, Role
from fleetforge.formats.typed.statements import Statement
from fleetforge.formats.typed.words import Kind

_SUMMING = re.compile(r"\b(?:spent|used|comes? to|came to|that'?s|makes|overall)\b", re.I)
_LEFT_OVER = re.compile(r"\b(?:left|spare|remaining|unspent|unused|under|over|short)\b", re.I)
_TERMS = frozenset(
    {
        "mfv",
        "game",
        "type",
        "limit",
        "max",
        "maximum",
        "fleet",
        "list",
        "value",
        "starter",
        "size",
        "play",
    }
)


class Titles:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.costed: tuple[Statement, int] | None = None  # To be held against the true total.
        self.stated_total = 0
        self._figure_seen = 0

    def as_total(self, remark: Remark) -> Role | None:
        text, figures = remark.text, figures_in(remark.text)
        share, is_named = out_of(text), Kind.TOTAL in remark.shape
        if remark.has("[CWO]|nx?T") or not (figures or share) or remark.has_slip:
            return None
        is_summing = is_named or (remark.is_after and bool(_SUMMING.search(text) or share))
        if _LEFT_OVER.search(text) and not is_summing and not remark.is_before:
            return (
                Role.CHAT
                if remark.is_after and (remark.has("p") or remark.has("^n_?y$|^y:?n$"))
                else None
            )
        is_bare = not remark.has("[^np<>:,_]") and not remark.is_before
        if not (is_summing or is_bare):
            return None
        figure = share[0] if share else (points_in(text) or figures)[0]
        if (
            is_bare
            and figure <= LARGEST_BARE_COUNT
            and not remark.has("p")
            and remark.at <= remark.body.last + 1
        ):
            return None  # A count that has strayed from its ship.
        is_part = remark.has("^[^n]*[TZs]") or fold(text).startswith("sub")
        if not share and (
            is_part or figure * 2 < remark.body.points or (is_bare and not remark.is_after)
        ):
            return Role.CHAT
        self.header.total = self.stated_total = figure
        self.header.note_terms(text, is_outright=False)
        return Role.TOTAL

    def as_title(self, remark: Remark) -> Role | None:
        if _is_terms(remark):
            if remark.is_before or remark.is_after:
                self._note(remark, is_outright=True)
            return Role.SECTION
        if not remark.is_before or remark.has(r"^nx?[CW]|[Ch]x?n?[WO]|C.*[,h]A"):
            return None
        if remark.has_slip and not remark.is_polite:
            return None
        if remark.costs:
            if not self._may_state_cost(remark):
                return None
        elif (remark.has_count and not remark.is_polite) or _may_be_a_ship(remark):
            return None
        self._note(remark, is_outright=False)
        return Role.CHAT if remark.is_conversation or remark.is_polite else Role.TITLE

    def _may_state_cost(self, remark: Remark) -> bool:
        """The first unknown line with a cost, if that is at least half of the list's total."""
        cost, points = max(remark.costs), remark.body.points
        if remark.is_about_the_list and not remark.cards:
            return cost * 2 >= points
        # `Colossus w/ lasers - 415`, as against `Bastion of Hope - 800 pts`.
        is_a_ship = any(cost < 1.5 * each.card.cost for each in remark.cards)
        is_second = self.costed is not None or cost < 0.75 * self._figure_seen
        if (
            is_a_ship
            or is_second
            or remark.heads_fittings
            or cost * 2 < points
            or remark.has("^nx?y.*n|xn|nx")
        ):
            return False
        self.costed = remark.said, cost
        return True

    def _note(self, remark: Remark, is_outright: bool) -> None:
        header, costs = self.header, remark.costs
        factions = [each.value for each in remark.tokens(Kind.FACTION)]
        is_stated = is_outright or (remark.line.is_framed and remark.has("<F"))
        if is_stated and factions and remark.is_before and Kind.SIZE not in remark.shape:
            header.faction = header.faction or factions[0]
        header.hinted_factions += factions
        if is_outright or costs or not remark.is_conversation or "list" in remark.words:
            header.note_terms(remark.text, is_outright)
        if not costs or out_of(remark.text):
            return
        self._figure_seen = max(self._figure_seen, *costs)
        if remark.line.unquoted.startswith("++"):  # BattleScribe gives what is spent.
            header.total = header.total or max(costs)
        else:
            header.note_figure(max(costs), is_outright and Kind.GAME in remark.shape)


def _is_terms(remark: Remark) -> bool:
    """`Azure Union, Tournament, MFV 800`: it holds no word of the player's own."""
    is_plain = all(fold(each.text) in _TERMS for each in remark.tokens(Kind.WORD))
    return is_plain and not remark.has("[CWOATQ]") and (remark.has("[FGy]") or remark.is_before)


def _may_be_a_ship(remark: Remark) -> bool:
    body, below = remark.body, remark.below
    if remark.heads_fittings or remark.has(r"[,h<:]A>?$|n[WO]"):
        return True
    if not remark.cards:
        is_an_item = (
            body.last >= 0 and remark.line.bullet == body.said[body.first].line.bullet != ""
        )
        return is_an_item or remark.has("^_?y{0,2}(?:kT?|T)$")
    if remark.is_conversation:
        return not remark.only_mentions_cards
    is_set_off = remark.line.is_framed or bool(below and (below.line.follows_gap or below.fault))
    is_a_name = remark.has(r"^[_yFGCsm:]*$") and remark.has("[yFG]") and not remark.speaks_of_change
    return not (
        is_a_name and (is_set_off or remark.only_mentions_cards or remark.is_about_the_list)
    )
