"""Where a finding leads: to the row at fault, or to a search for what the list lacks."""

from typing import NamedTuple

from fleetforge.app.editor import ListEditor
from fleetforge.app.offers import Search, offered
from fleetforge.core.catalogue import Points
from fleetforge.core.findings import Finding, ListPath
from fleetforge.core.outline import Gauge
from fleetforge.errors import InputError

_MOST_TRIED = 60  # Rows, dearest first. Each costs a verdict.


class Lead(NamedTuple):
    """Both are empty for a finding about the list as a whole."""

    path: ListPath = ()  # One of the editor's rows.
    search: str = ""  # What to look for in the `add` menu.


def lead_of(editor: ListEditor, finding: Finding) -> Lead:
    if finding.path:
        return Lead(editor.row_holding(finding.path))
    gauges = {each.id: each for each in editor.report.gauges}
    unnamed = "points" if finding.rule == "points.limit" else finding.rule
    gauge = gauges.get(str(finding.facts.get("gauge", unnamed)))
    if gauge and gauge.most is not None and gauge.used > gauge.most:
        return Lead(_greatest_user(editor, gauge))
    if "short" in finding.facts or (gauge and gauge.is_broken):
        # Without a gauge the rule's id names what is lacking, as `commander.missing` does.
        wanted = gauge.label.lower() if gauge else finding.rule.partition(".")[0]
        if offered(editor, editor.menus(())["add"].choices, Search.of(wanted)):
            return Lead(search=wanted)
    return Lead()


def _greatest_user(editor: ListEditor, gauge: Gauge) -> ListPath:
    """The row whose removal would free most of a gauge."""
    dearest = sorted(editor.rows, key=lambda path: -editor.rows[path].row.points)[:_MOST_TRIED]
    freed = {path: gauge.used - _used_without(editor, path, gauge) for path in dearest}
    return max((path for path in freed if freed[path] > 0), key=freed.__getitem__, default=())


def _used_without(editor: ListEditor, path: ListPath, gauge: Gauge) -> Points:
    menu = editor.menus(path).get("delete")
    if not (menu and menu.choices):
        return gauge.used
    try:
        after = editor.judged(editor.system.apply(editor.report, menu.choices[0].edit).fleet)
    except InputError:
        return gauge.used
    return next((each.used for each in after.gauges if each.id == gauge.id), 0)
