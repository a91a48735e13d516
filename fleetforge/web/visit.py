"""What the pages share: the player's state between requests, addresses, and reading a request."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import quote

from flask import Response, current_app, request, url_for
from werkzeug.test import create_environ

from fleetforge.app.my_games import MyGames
from fleetforge.app.my_lists import MyLists
from fleetforge.app.opening import Answers, ListSource
from fleetforge.app.workspace import Workspace
from fleetforge.core.advice import Advice
from fleetforge.core.findings import ListPath
from fleetforge.core.report import Report
from fleetforge.errors import InputError

T = TypeVar("T")
Page = str | Response


class Remark(NamedTuple):
    """What the next page says of the last action."""

    words: str
    undo: str = ""  # The address that takes it back.


class Visit:
    def __init__(self, workspace: Workspace, is_published: bool, site: str) -> None:
        self.lists = MyLists(workspace)
        self.games = MyGames(workspace)
        self.is_published = is_published
        self.site = site  # Where shared links lead, if not to this very page.
        self.unsettled: dict[str, tuple[ListSource, Answers]] = {}  # Lists with open questions.
        self.advice: dict[object, Advice[Report]] = {}  # The last search, by what was asked.
        self.playing = ""  # The key of the list whose Play page was shown last.
        self.remark: Remark | None = None

    @property
    def workspace(self) -> Workspace:
        return self.lists.workspace

    def take_remark(self) -> Remark | None:
        remark, self.remark = self.remark, None
        return remark


def visit() -> Visit:
    return cast(Visit, current_app.extensions["visit"])


def address(endpoint: str, **values: Any) -> str:
    """A page's address as it stands after the `#`. Empty values are left out."""
    given = {key: value for key, value in values.items() if value != ""}
    return url_for(endpoint, **given).removeprefix(request.script_root)


def go(to: str, words: str = "", undo: str = "") -> Response:
    """Ends an action with the page at an address. A redirect would cost a tap a second trip."""
    visit().remark = Remark(words, undo) if words else None
    with current_app.request_context(create_environ(to, request.url_root)):
        return current_app.full_dispatch_request()


def row_key(path: ListPath) -> str:
    return ".".join(map(str, path))


def chosen(among: Sequence[T], index: str) -> T:
    """The item whose position a form sent. Raises InputError if there is none."""
    if found := [each for at, each in enumerate(among) if str(at) == index]:
        return found[0]
    raise InputError("That is no longer on offer.")


def whole_number(name: str, most: int = 10_000) -> int:
    """A field of the request, 0 if it is left out. Raises InputError if it is no such number."""
    text = request.values.get(name, "").strip() or "0"
    if not (text.isdecimal() and len(text) < 10 and int(text) <= most):
        raise InputError(f'"{text[:20]}" is no whole number from 0 to {most:,}.')
    return int(text)


def upload() -> tuple[bytes, str]:
    """The content and the name of the file that was sent. Raises InputError if none was."""
    file = request.files.get("file")
    if not file or not file.filename:
        raise InputError("Choose a file first.")
    return file.read(), file.filename[-200:]


def download(content: str | bytes, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=headers, mimetype="application/octet-stream")
