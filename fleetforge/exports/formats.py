"""The formats that a list can be exported in: those of every game, and its own game's."""

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.codes import list_code
from fleetforge.core.report import Report
from fleetforge.core.stored_list import list_toml
from fleetforge.core.system import Export, system_of
from fleetforge.errors import InputError
from fleetforge.files.text import printable
from fleetforge.files.words import listed

GENERATED_COMMENT = "# fleetforge: "
"""Starts each comment of ours in a TOML file, so that it is not taken for a person's."""

NAMES = ("session", "toml", "text", "markdown", "html", "code", "ros", "rosz")
"""The formats that some game has, in the order in which they are offered."""


class IllegalSessionError(InputError):
    def __init__(self, report: Report) -> None:
        super().__init__(
            *(each.message for each in report.errors),
            "The list is illegal, so no session was written. --allow-illegal writes one that is "
            "marked as illegal.",
        )


def _toml(report: Report) -> str:
    comments = (
        f"{report.status.upper()} when exported, {report.points} points, seal {report.seal}",
        report.terms,
        report.provenance.summary,
    )
    head = "".join(f"{GENERATED_COMMENT}{printable(each)}\n" for each in comments)
    return head + list_toml(report.stamped)


def _html(report: Report) -> str:
    from fleetforge.exports.roster import rosters_html  # It brings in jinja2.

    return rosters_html([report], report.fleet.title)


_SHARED = (
    Export("toml", "Fleet file", ".toml", _toml),
    Export("html", "Roster, to print", ".html", _html),
    Export("code", "Code, the whole list in one line", ".code", lambda x: f"{list_code(x)}\n"),
)


def formats_of(catalogue: Catalogue) -> dict[str, Export]:
    """The formats of a list priced with this catalogue, by name."""
    own = system_of(catalogue.info.system).exports(catalogue)
    found = {each.name: each for each in (*_SHARED, *own)}
    return {name: found[name] for name in NAMES if name in found} | found


def export(report: Report, name: str, allow_illegal: bool = False) -> str | bytes:
    """The list in one format. Only a zipped format gives bytes."""
    formats = formats_of(report.catalogue)
    if name not in formats:
        game = system_of(report.system).words(report.catalogue).game
        whose = f" for lists of {game}" if name in NAMES else ""
        raise InputError(f'"{name}" is no format{whose}; choose {listed(formats, "or")}.')
    if name == "session" and not (report.legal or allow_illegal):
        raise IllegalSessionError(report)
    return formats[name].render(report)


def export_text(report: Report, name: str = "text") -> str:
    """The list in a format that is text, as for the clipboard."""
    content = export(report, name, allow_illegal=True)
    return content if isinstance(content, str) else content.decode()
