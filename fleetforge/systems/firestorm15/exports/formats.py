"""The formats of this game's own, beside those that every game has."""

from fleetforge.core.system import Export
from fleetforge.systems.firestorm15.exports.markdown import fleet_markdown
from fleetforge.systems.firestorm15.exports.session import session_json
from fleetforge.systems.firestorm15.exports.text import fleet_text
from fleetforge.systems.firestorm15.rules.report import FleetReport


def _html(report: FleetReport) -> str:
    from fleetforge.systems.firestorm15.exports.roster import (
        rosters_html,  # It brings in jinja2 and the engine.
    )

    return rosters_html([report], report.fleet.title)


EXPORTS = (
    Export("session", "Session, to play a game", ".session.json", session_json),
    Export("text", "Text, for forums and mail", ".txt", fleet_text),
    Export("markdown", "Markdown, for chat and forums", ".md", fleet_markdown),
    Export("html", "Roster, to print", ".html", _html),
)
