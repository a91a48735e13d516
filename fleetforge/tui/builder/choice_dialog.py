"""One choice from a `pick` or `search` menu, with its card and the rule that it would break."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import Group, RenderableType
from textual import on
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import OptionList, Static

from fleetforge.app.editor import ListEditor
from fleetforge.core.menus import Edit, Menu
from fleetforge.tui.builder.choice_rows import ChoiceRows
from fleetforge.tui.common.card_sheet import SheetView
from fleetforge.tui.common.dialogs import PREVIEW_HINT, PREVIEW_KEYS, Dialog
from fleetforge.tui.common.look import BAD, plain


class ChoiceDialog(Dialog[Edit]):
    HINT = PREVIEW_HINT
    DEFAULT_CSS = """
    ChoiceDialog #frame { width: 78; }
    ChoiceDialog #frame #choices { max-height: 42vh; }
    ChoiceDialog #preview { border-top: solid $secondary; max-height: 42vh; }
    ChoiceDialog.cards #preview { height: 42vh; max-height: 18; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [*PREVIEW_KEYS]

    def __init__(self, editor: ListEditor, menu: Menu) -> None:
        super().__init__(menu.title)
        self.editor, self.rows = editor, ChoiceRows(editor, "choices")
        self.rows.menu = menu
        self.set_class(any(each.card for each in menu.choices), "cards")

    def body(self) -> Iterator[Widget]:
        if self.rows.menu.remark:
            yield Static(plain(self.rows.menu.remark))
        yield self.rows
        yield VerticalScroll(Static(), id="preview", classes="scroll", can_focus=False)

    def on_mount(self) -> None:
        self.rows.show()
        self._show_preview()

    @on(ChoiceRows.Browsed)
    @on(OptionList.OptionHighlighted)
    def _show_preview(self) -> None:
        self.query_one("#frame").border_subtitle = plain(self.rows.typed or self.HINT)
        parts, preview = list(self._about()), self.query_one("#preview")
        preview.display, preview.scroll_y = bool(parts) or self.has_class("cards"), 0
        preview.query_one(Static).update(Group(*parts))

    def _about(self) -> Iterator[RenderableType]:
        if choice := self.rows.choice:
            if against := self.editor.refusal(self.rows.edit_of(choice)):
                yield plain(against.message, BAD)
            if choice.card:
                yield SheetView(self.editor.system.card(self.editor.catalogue, choice.card))
            elif choice.detail:
                yield plain(choice.detail)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if choice := self.rows.choice:
            self.answer(self.rows.edit_of(choice))
