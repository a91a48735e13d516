"""What every page of one open list needs: its editor, its frame, and saving after a change."""

import time
from typing import Any

from flask import abort, render_template, request

from fleetforge.app.editor import ListEditor
from fleetforge.core.advice import Filling, Repairing
from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Edit, Refusal
from fleetforge.web.visit import Page, address, go, row_key, visit

_SECONDS_AT_FIRST, _SECONDS_AGAIN = 0.005, 0.05


class Refusals:
    """The rules that a page's choices would break, as far as there is time to find them.

    Each costs a verdict, and a tap must not wait for a hundred. The script asks again for a page
    that is unfinished, and the editor remembers those found so far.
    """

    def __init__(self, editor: ListEditor) -> None:
        self._editor = editor
        self._seconds = _SECONDS_AGAIN if "X-Again" in request.headers else _SECONDS_AT_FIRST
        self.is_unfinished = False

    def of(self, edit: Edit) -> Refusal | None:
        if self._seconds <= 0:
            self.is_unfinished = True
            return None
        began = time.perf_counter()
        refusal = self._editor.refusal(edit)
        self._seconds -= time.perf_counter() - began
        return refusal


def list_page(template: str, key: str, editor: ListEditor, **values: Any) -> str:
    return render_template(
        f"builder/{template}.html.j2",
        key=key,
        editor=editor,
        report=editor.report,
        revision=revision(editor),
        refusals=Refusals(editor),
        can_fix=isinstance(editor.system, Repairing),
        can_fill=isinstance(editor.system, Filling),
        **{"at": ()} | values,
    )


def revision(editor: ListEditor) -> str:
    """Names what the list holds now. A form sends it back, since it names rows by position."""
    return editor.file.digest[:12] if editor.file else ""


def editor_to_change(key: str) -> ListEditor:
    """The list's editor. Refuses the request if the page that sent it shows an older list."""
    editor = visit().lists.editor(key)
    if request.values.get("revision") != revision(editor):
        abort(409)
    editor.said = ""
    return editor


def saved(key: str, editor: ListEditor, to: str, *, offer_undo: bool = False) -> Page:
    """Saves a change, and goes on to an address."""
    words = editor.said
    visit().lists.save(key)
    undo = address("builder.undo", key=key, revision=revision(editor)) if offer_undo else ""
    return go(to, words, undo)


def row_at(editor: ListEditor, name: str = "at") -> ListPath:
    """The row that the request names; else `()`, the list as a whole."""
    return next((path for path in editor.rows if row_key(path) == request.values.get(name)), ())
