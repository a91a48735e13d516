"""The formats that a fleet can be exported in. The command line and the builder share them."""

from fleetforge.core.stored_list import list_toml
from fleetforge.core.system import Export
from fleetforge.errors import InputError
from fleetforge.files.text import printable
from fleetforge.systems.firestorm15.exports.markdown import fleet_markdown
from fleetforge.systems.firestorm15.exports.session import session_json
from fleetforge.systems.firestorm15.exports.text import fleet_text
from fleetforge.systems.firestorm15.fleet.pricing import stamped
from fleetforge.systems.firestorm15.rules.report import FleetReport

GENERATED_COMMENT = "# fleetforge: "
"""Starts each comment of ours in a TOML file, so that it is not taken for a person's."""


class IllegalSessionError(InputError):
    def __init__(self, report: FleetReport) -> None:
        super().__init__(
            *(each.message for each in report.errors),
            "The list is illegal, so no session was written. --allow-illegal writes one that is "
            "marked as illegal.",
        )


def _toml(report: FleetReport) -> str:
    comments = (
        f"{report.status.upper()} when exported, {report.points} points, seal {report.seal}",
        report.terms,
        report.provenance.summary,
    )
    head = "".join(f"{GENERATED_COMMENT}{printable(each)}\n" for each in comments)
    return head + list_toml(stamped(report.priced))


def _html(report: FleetReport) -> str:
    from fleetforge.systems.firestorm15.exports.roster import (
        rosters_html,  # It brings in jinja2 and the engine.
    )

    return rosters_html([report], report.fleet.title)


EXPORTS = {
    each.name: each
    for each in (
        Export("session", "Session, to play a game", ".session.json", session_json),
        Export("toml", "Fleet file", ".toml", _toml),
        Export("text", "Text, for forums and mail", ".txt", fleet_text),
        Export("markdown", "Markdown, for chat and forums", ".md", fleet_markdown),
        Export("html", "Roster, to print", ".html", _html),
    )
}


def export(report: FleetReport, name: str, allow_illegal: bool = False) -> str:
    if name == "session" and not (report.legal or allow_illegal):
        raise IllegalSessionError(report)
    return str(EXPORTS[name].render(report))
