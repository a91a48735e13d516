"""The application as `static/worker.js` runs it, under Pyodide."""

import gc
import json
import shutil
import zipfile
from pathlib import Path
from typing import Any

from jinja2 import ModuleLoader
from werkzeug.test import Client

from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.files import places
from fleetforge.web.application import create_app

COMPILED_TEMPLATES = "compiled_templates"
SITE_FILE, EVENT_FILE = "site.json", "event.toml"


class BrowserApp:
    def __init__(self, cards: str) -> None:
        gc.set_threshold(50_000)
        app = create_app(Workspace(site_context(Path(cards), places.home())), is_published=True)
        app.jinja_env.loader = ModuleLoader(Path(__file__).with_name(COMPILED_TEMPLATES))
        self._client = Client(app, use_cookies=False)

    def answer(self, method: str, address: str, headers: str, body: Any) -> list[Any]:
        """The status, headers and content for a request. `body` is JavaScript's ArrayBuffer."""
        response = self._client.open(
            address, method=method, headers=json.loads(headers), data=body.to_bytes()
        )
        return [response.status_code, list(response.headers), response.data]


def site_context(cards: Path, home: Path) -> Context:
    """Installs the site's catalogues if they are new, and reads its event.

    One that an update has dropped stays, so that the lists which it prices still open.
    """
    with zipfile.ZipFile(cards) as archive:
        stated, known = archive.read(SITE_FILE), home / SITE_FILE
        site = json.loads(stated)
        if not known.is_file() or known.read_bytes() != stated:
            for folder in site["catalogues"]:
                shutil.rmtree(home / folder, ignore_errors=True)
            archive.extractall(home)
            Library(home).set_default(site["default"])
    if not site["event"]:
        return Context(library=Library(home))
    return Context.of(site["default"], home / EVENT_FILE, library=Library(home))
