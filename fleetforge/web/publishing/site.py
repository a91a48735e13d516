"""The files of a published site: the shell, the program, its runtime, the cards and the event."""

import base64
import hashlib
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from flask import Flask, render_template

import fleetforge
from fleetforge.app.workspace import Workspace
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.context import Context
from fleetforge.core.event import Event
from fleetforge.core.figures import Figures
from fleetforge.core.library import Library, is_bundled_folder
from fleetforge.errors import SaveError
from fleetforge.files import places
from fleetforge.files.atomic import write_atomic
from fleetforge.files.text import file_stem
from fleetforge.files.words import listed
from fleetforge.files.writing import to_data, to_toml
from fleetforge.web import in_browser
from fleetforge.web.application import POLICY, create_app
from fleetforge.web.publishing.icon import icon_png
from fleetforge.web.publishing.runtime import Announce, files_in, runtime_files, zipped

_PACKAGE = Path(fleetforge.__file__).parent
_LEFT_OUT = (
    "cli/",
    "tui/",
    "organiser/",
    "_data/",
    "web/publishing/",
    "web/static/",
    "web/templates/",
)
_FIRST_PAGES = ("/lists", "/new", "/open")
_MARK = b'content="fleetforge site"'
_ICON_SIZES = (192, 512)


def publish_site(folder: Path, cards: Sequence[str], event: Path | None, announce: Announce) -> str:
    """Writes a site into a folder, or updates the one there, and says what it holds."""
    _refuse_another_site(folder)
    context = Context.of(cards[0] if cards else None, event)
    catalogues = [context.catalogue_for(None), *map(context.library.open, cards[1:])]
    for each in catalogues:
        if not _is_bundled(each) and set(each.figure_counts) != {Figures.HOUSE}:
            announce(
                f"Warning: {each.label} may be other people's data ({each.figures}). Whoever can "
                "open the site can copy it. Upload it only if you may; or publish without it, "
                "and let each player load their own under Settings."
            )
    files = site_files(catalogues, context.event_for(catalogues[0]), announce)
    # In place, so that a repository or a host's own files stay. The service worker comes last.
    for name, content in files.items():
        write_atomic(folder / name, content)
    held = [*dict.fromkeys(x.label for x in catalogues), *(["the event"] if event else [])]
    return f"Wrote {folder / 'index.html'} with {listed(held)}. Put the folder on any https host."


def _refuse_another_site(folder: Path) -> None:
    index = folder / "index.html"
    if index.is_file() and _MARK not in index.read_bytes():
        raise SaveError(f"{folder}: not published: it holds another site's index.html.")


def _is_bundled(catalogue: Catalogue) -> bool:
    return bool(catalogue.folder and is_bundled_folder(catalogue.folder))


def site_files(
    catalogues: Sequence[Catalogue], event: Event | None, announce: Announce
) -> dict[str, bytes]:
    """Every file of a site by its path. The first catalogue is the default, and the event's."""
    with tempfile.TemporaryDirectory() as scratch:
        cards = Path(scratch, "cards.zip")
        cards.write_bytes(zipped(_card_files(catalogues, event, Path(scratch, "library"))))
        context = in_browser.site_context(cards, Path(scratch, "home"))
        app = create_app(Workspace(context), is_published=True)
        runtime = runtime_files(_program(app, Path(scratch, "templates")), announce)
        files = {f"runtime/{name}": content for name, content in runtime.items()}
        files |= {"runtime/cards.zip": cards.read_bytes(), "index.html": _shell(app)}
    files |= files_in(_PACKAGE / "web" / "static", "static/")
    files |= {f"icon-{size}.png": icon_png(size) for size in _ICON_SIZES}
    files["manifest.json"] = _manifest(event)
    return files | {"offline.js": _service_worker(files)}


def _card_files(
    catalogues: Sequence[Catalogue], event: Event | None, home: Path
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    folders = {}
    for each in catalogues:
        if not _is_bundled(each):
            Library(home).install(each)  # It refuses two of one name, as a player's would.
            folder = f"catalogues/{file_stem(f'{each.info.name}-{each.info.version}')}"
            files |= {f"{folder}/{name}": text.encode() for name, text in each.texts().items()}
            folders[folder] = each.fingerprint
    if event:
        # Who takes part is the organiser's to tell.
        files[in_browser.EVENT_FILE] = to_toml(to_data(event.but(players=()))).encode()
    first = catalogues[0].info
    site = {"catalogues": folders, "default": f"{first.name}@{first.version}", "event": bool(event)}
    version = hashlib.sha256(zipped(files)).hexdigest()
    return files | {in_browser.SITE_FILE: json.dumps(site | {"version": version}).encode()}


def _program(app: Flask, scratch: Path) -> dict[str, bytes]:
    own = {name: x for name, x in files_in(_PACKAGE).items() if not name.startswith(_LEFT_OUT)}
    own |= files_in(places.bundled("stat_cards"), "_data/stat_cards/")
    own |= files_in(places.bundled("examples"), "_data/examples/")
    app.jinja_env.compile_templates(scratch, zip=None, ignore_errors=False)
    own |= files_in(scratch, f"web/{in_browser.COMPILED_TEMPLATES}/")
    return {f"fleetforge/{name}": content for name, content in own.items()}


def _shell(app: Flask) -> bytes:
    """The first pages are in it, so that they show before Python has started."""
    ready = {address: app.test_client().get(address).text for address in _FIRST_PAGES}
    policy = POLICY.replace("script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'")
    with app.test_request_context():
        return render_template("shell.html.j2", policy=policy, ready=ready).encode()


def _manifest(event: Event | None) -> bytes:
    icons = [
        {"src": f"icon-{x}.png", "sizes": f"{x}x{x}", "type": "image/png", "purpose": purpose}
        for x in _ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": f"fleetforge: {event.name}" if event else "fleetforge",
        "short_name": "fleetforge",
        "start_url": ".",
        "display": "standalone",
        "background_color": "#12203a",
        "theme_color": "#12203a",
        "icons": icons,
    }
    return json.dumps(manifest, indent=1).encode()


def _service_worker(files: dict[str, bytes]) -> bytes:
    def integrity(content: bytes) -> str:
        return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"

    # Hosts rewrite pages and pictures, and git the ends of lines; an archive stays as it is.
    checked = {
        x: integrity(files[x]) if x.endswith((".zip", ".xz", ".wasm")) else "" for x in files
    }
    site = {"version": integrity(b"".join(files[x] for x in sorted(files))), "files": checked}
    script = Path(__file__).with_name("offline.js").read_bytes()
    return f"const SITE = {json.dumps(site, indent=1, sort_keys=True)};\n\n".encode() + script
