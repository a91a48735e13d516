"""The form for a list's name, player and its game's terms; for a new one, its catalogue too."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from fleetforge.app import terms
from fleetforge.app.editor import ListEditor
from fleetforge.app.workspace import Workspace
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.menus import Term
from fleetforge.core.stored_list import StoredList
from fleetforge.errors import FleetforgeError
from fleetforge.tui.builder.catalogues import usual_catalogue
from fleetforge.tui.common.dialogs import Dialog, buttons
from fleetforge.tui.common.fields import Picker
from fleetforge.tui.common.look import BAD, QUIET, plain


class FilledForm(NamedTuple):
    catalogue: Catalogue
    values: dict[str, str]


class TermsDialog(Dialog[FilledForm]):
    """Without a `fleet` it is the form of a new list, whose fields follow the catalogue's game."""

    HINT = "↑↓ field · ←→ change · enter accept · esc cancel"
    DEFAULT_CSS = """
    TermsDialog #frame { width: 74; }
    TermsDialog Grid {
        grid-size: 2; grid-columns: 14 1fr; grid-rows: 1; grid-gutter: 1 0;
        height: auto; margin-top: 1;
    }
    TermsDialog #frame Input:focus { background: $block-cursor-background; }
    TermsDialog #remark { height: 3; margin-top: 1; }
    TermsDialog #frame .buttons { margin-top: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("enter", "accept", "accept"),
    ]

    def __init__(
        self,
        workspace: Workspace,
        catalogue: Catalogue,
        fleet: StoredList | None = None,
        values: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__("The fleet's terms" if fleet else "New fleet")
        self.workspace, self.catalogue, self.fleet = workspace, catalogue, fleet
        self.terms = terms.with_values(terms.form_for(workspace, catalogue, fleet), values or {})
        self.fields = {each.key: _field(each) for each in self.terms}
        event = workspace.context.event
        is_asked = not fleet and not (event and event.catalogue)
        offers = [(x.label, x.folder) for x in workspace.catalogues(catalogue)] if is_asked else []
        self.cards = Picker("Catalogue", offers, catalogue.folder) if offers else None

    def body(self) -> Iterator[Widget]:
        *first, player = self.terms
        yield Grid(*self._labelled(first), id="terms")
        rest: list[Widget] = []
        if event := self.workspace.context.event:
            limits = ", ".join(filter(None, ((event.game or "").title(), f"{event.mfv} points")))
            rest += Static("Event"), Static(plain(f"{event.name}: {limits}"))
        if self.cards:
            rest += Static("Catalogue"), self.cards
        yield Grid(*rest, *self._labelled([player]))
        yield Static(plain(self._remark(), QUIET), id="remark")
        yield buttons("OK", "Cancel")

    def _labelled(self, fields: list[Term]) -> Iterator[Widget]:
        for each in fields:
            yield from (Static(plain(each.label)), self.fields[each.key])

    @property
    def values(self) -> dict[str, str]:
        return {key: field.value for key, field in self.fields.items()}

    def _remark(self) -> str:
        notes = (dict(each.notes).get(self.values[each.key]) for each in self.terms)
        figures = f"Catalogue {self.catalogue.label} holds {self.catalogue.figures}."
        return "\n".join([figures, *filter(None, notes)])

    def _tell(self, text: str, style: str) -> None:
        self.query_one("#remark", Static).update(plain(text, style))

    async def on_picker_changed(self, event: Picker.Changed) -> None:
        try:
            if event.picker is self.cards and self.cards.value:
                await self._use(self.workspace.library.load(self.cards.value))
        except FleetforgeError as error:
            self._tell(str(error), BAD)
        else:
            self._tell(self._remark(), QUIET)

    async def _use(self, catalogue: Catalogue) -> None:
        """Asks this catalogue's terms. What was entered is kept within one game."""
        is_same_game = catalogue.info.system == self.catalogue.info.system
        kept = {key: x for key, x in self.values.items() if is_same_game or key == "name"}
        self.terms = terms.with_values(terms.form_for(self.workspace, catalogue), kept)
        self.catalogue, first, grid = catalogue, self.terms[:-1], self.query_one("#terms")
        self.fields = {each.key: _field(each) for each in first} | {"player": self.fields["player"]}
        async with grid.batch():
            await grid.remove_children()
            await grid.mount_all(self._labelled(first))

    def action_accept(self) -> None:
        try:
            if self.cards and self.cards.value and self.cards.value != self.catalogue.folder:
                terms.form_for(self.workspace, self.workspace.library.load(self.cards.value))
                return  # Its fields are on their way.
            terms.with_form(self.workspace, self.catalogue, self.fleet, self.values)
        except FleetforgeError as error:
            self._tell(str(error), BAD)
            typed = (self.fields[each.key] for each in self.terms[1:-1] if not each.choices)
            self.set_focus(next(typed, self.focused))
        else:
            self.answer(FilledForm(self.catalogue, self.values))

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.name == "OK":
            self.action_accept()
        else:
            self.action_cancel()


def _field(term: Term) -> Input | Picker[str]:
    if term.choices:
        return Picker(term.label, [(label, value) for value, label in term.choices], term.default)
    return Input(term.default, term.hint, compact=True, max_length=200)


async def change_terms(editor: ListEditor) -> None:
    if form := await TermsDialog(editor.workspace, editor.catalogue, editor.fleet).ask():
        terms.change_terms(editor, form.values)


async def new_fleet(
    workspace: Workspace, player: str = "", catalogue: Catalogue | None = None
) -> ListEditor | None:
    catalogue = catalogue or await usual_catalogue(workspace)
    form = await TermsDialog(workspace, catalogue, values={"player": player[:200]}).ask()
    return terms.new_list(workspace, *form) if form else None
