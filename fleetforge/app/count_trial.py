"""Several choices from one `count` menu, tried on a copy and then kept as one step of undo."""

from collections.abc import Sequence

from fleetforge.app.editor import ListEditor
from fleetforge.core.findings import Finding, ListPath
from fleetforge.core.menus import Choice, Edit, Menu
from fleetforge.core.outline import CardSheet, walk
from fleetforge.core.report import Report


class CountTrial:
    """The list as it would be after the numbers set so far. Only `keep` changes the editor."""

    def __init__(self, editor: ListEditor, menu: Menu, at: ListPath | None = None) -> None:
        self.editor, self.opened = editor, menu
        self.at = editor.cursor if at is None else at
        self.report, self.choices = editor.report, menu.choices
        self.only_one = False  # Of the row's models, as against all of them.
        self._edits: list[Edit] = []

    def set(self, choice: Choice, number: int) -> None:
        """Raises InputError, and changes nothing, if the edit cannot be made."""
        edit = choice.edit.but(number=max(0, number))
        self._show(self._after(self.report, [edit]))
        self._edits.append(edit)

    def toggle_scope(self) -> None:
        """Makes the same choices for one of the row's models, or again for all of them."""
        if apart := self.opened.apart:
            first = [] if self.only_one else [apart]
            self._show(self._after(self.editor.report, [*first, *self._edits]))
            self.only_one = not self.only_one

    @property
    def card(self) -> CardSheet | None:
        return self.editor.system.fitted_card(self.report, self.at)

    @property
    def errors(self) -> list[Finding]:
        """The errors of the row's squadron or ship, and any new ones elsewhere."""
        known = {each.key for each in self.editor.report.errors}
        return [
            each
            for each in self.report.errors
            if (self.at and each.path[:1] == self.at[:1]) or each.key not in known
        ]

    def keep(self) -> None:
        if self._edits:
            closing = [self.opened.closing] if self.opened.closing else []
            self.editor.apply(self._after(self.report, closing).fleet, self.opened.title)

    def _after(self, report: Report, edits: Sequence[Edit]) -> Report:
        for edit in edits:
            report = self.editor.judged(self.editor.system.apply(report, edit).fleet)
        return report

    def _show(self, report: Report) -> None:
        """Finds the menu again: at its row or, if a choice removed that, at one above it."""
        self.report, paths = report, {(), *(row.path for row in walk(report.outline))}
        for at in (self.at[:length] for length in range(len(self.at), -1, -1)):
            menus = self.editor.system.menus(report, at) if at in paths else ()
            if found := next((x for x in menus if x.id == self.opened.id and x.choices), None):
                self.at, self.choices = at, found.choices
                return
        self.choices = ()
