"""The Flask application. It answers with a page's HTML, which `static/app.js` puts in the shell."""

import logging
from importlib import import_module

from flask import Flask, render_template, request
from werkzeug.exceptions import HTTPException

from fleetforge.app.workspace import Workspace
from fleetforge.core.outline import is_vacant
from fleetforge.errors import FleetforgeError
from fleetforge.exports.pages import template_options
from fleetforge.files import limits
from fleetforge.files.text import problems_of
from fleetforge.files.words import counted, percent
from fleetforge.web.visit import Visit, address, row_key, visit

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "worker-src 'self'; manifest-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'"
)
"""The content security policy of the shell."""

_PAGES = ("lists", "opening", "builder", "sharing", "table", "cards")
_REFUSALS = {
    404: "There is no such page.",
    409: "This was changed elsewhere, so nothing was done. Here it is as it stands now.",
    413: (
        f"That is too large. The limit is {limits.in_megabytes(limits.DOWNLOAD_BYTES)} for a "
        f"file, and {limits.in_megabytes(limits.FLEET_BYTES)} for a link or a pasted list."
    ),
}


def create_app(workspace: Workspace, *, is_published: bool = False, site: str = "") -> Flask:
    """The application for one player. It takes one request at a time."""
    app = Flask("fleetforge.web", static_url_path="/static")
    app.config.update(
        MAX_CONTENT_LENGTH=limits.DOWNLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.FLEET_BYTES,
        MAX_FORM_PARTS=limits.WEB_FIELDS,
    )
    app.jinja_options = template_options()
    app.extensions["visit"] = state = Visit(workspace, is_published, site)
    app.jinja_env.globals.update(
        visit=state,
        address=address,
        row_key=row_key,
        counted=counted,
        percent=percent,
        is_vacant=is_vacant,
    )
    app.add_url_rule(
        "/", "shell", lambda: render_template("shell.html.j2", policy=POLICY, ready={})
    )
    for name in _PAGES:
        app.register_blueprint(import_module(f"fleetforge.web.pages.{name}").pages)
    app.register_error_handler(Exception, _problem_page)
    return app


def _problem_page(error: Exception) -> tuple[str, int]:
    problems: tuple[str, ...]
    if isinstance(error, FleetforgeError | OSError):
        status, problems = 422, problems_of(error)
    elif isinstance(error, HTTPException):
        status = error.code or 400
        problems = (_REFUSALS.get(status, "The request was incomplete. Reload the page."),)
    elif isinstance(error, ModuleNotFoundError) and visit().is_published:
        status = 422
        problems = ("This kind of file needs the installed fleetforge. Paste the list as text.",)
    else:
        logging.getLogger(__name__).error("%s failed", request.path, exc_info=error)
        status = 500
        problems = (f"fleetforge has a fault ({type(error).__name__}). Your lists are safe.",)
    return render_template("problem.html.j2", problems=problems), status
