"""From a roster's TOML or JSON file to its verdict."""

from typing import Any

from fleetforge.core.report import Report
from fleetforge.core.system import Form, Judging, Loaded
from fleetforge.errors import InputError, placed
from fleetforge.files import wrong_kind
from fleetforge.files.documents import validated
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.roster import Roster


def read_data(
    system: str, data: dict[str, Any], form: Form, place: str, context: Judging
) -> Loaded:
    if not data:
        raise InputError(f"{place}: the file is empty.")
    with wrong_kind.expecting(wrong_kind.LIST, data, place):
        roster = validated(Roster, data, place).but(system=system)
    try:
        report = context.check(under_terms(roster, context))
        if isinstance(report, RosterReport) and any(e.is_unknown for e in report.tree.units):
            from fleetforge.rosters.short_picks import spelt_out

            report = context.check(spelt_out(report.tree), report.catalogue)
        if isinstance(report, RosterReport) and report.mfv != roster.mfv and report.tree.hidden:
            report = _at_its_new_limit(report, context)
        return Loaded(report, form)
    except InputError as error:
        raise placed(error, place) from None


def _at_its_new_limit(report: RosterReport, context: Judging) -> Report:
    """The verdict with each squadron where this points limit offers it, as in the builder.

    A Heavy Cruiser changes tier so. BattleScribe's rosters name their entries, and keep them.
    """
    from fleetforge.rosters.terms import on_offer

    moved = on_offer(report.tree).roster
    if moved == report.fleet:
        return report
    return context.check(moved.but(mfv=report.mfv), report.catalogue)


def under_terms(roster: Roster, context: Judging) -> Roster:
    """The roster under --mfv and --game. Its own terms serve without them."""
    mfv = context.mfv if isinstance(context.mfv, int) else roster.mfv
    return roster.but(mfv=mfv, game=context.game or roster.game)
