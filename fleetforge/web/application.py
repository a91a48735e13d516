"""The Flask application. It answers with a page's HTML, which `static/app.js` puts in the shell."""

from importlib import import_module

from flask import Flask, render_template, request

from fleetforge.app.workspace import Workspace
from fleetforge.core.outline import is_vacant
from fleetforge.core.registry import REGISTRY
from fleetforge.exports.pages import template_options
from fleetforge.files import limits
from fleetforge.files.words import counted, percent
from fleetforge.web.narrow_tables import columns_of
from fleetforge.web.problems import for_a_player, problem_page
from fleetforge.web.visit import Visit, address, row_key

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "worker-src 'self'; manifest-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'"
)
"""The content security policy of the shell."""

_PAGES = ("lists", "opening", "builder", "sharing", "table", "cards")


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
        columns_of=columns_of,
        for_a_player=for_a_player,
        registry=REGISTRY,
    )
    app.add_url_rule(
        "/", "shell", lambda: render_template("shell.html.j2", policy=POLICY, ready={})
    )
    for name in _PAGES:
        app.register_blueprint(import_module(f"fleetforge.web.pages.{name}").pages)
    app.register_error_handler(Exception, problem_page)

    @app.before_request
    def take_up_new_cards() -> None:
        if not request.view_args:  # Not at every tap within a list or a game.
            state.lists.refresh()

    return app
