"""Offering a game's menus, each in the way of its kind. One that does not apply says why."""

from fleetforge.app.editor import ListEditor
from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Menu


def is_listed(menu_id: str, editor: ListEditor) -> bool:
    """Whether the selected row has this menu, with something to choose."""
    menu = editor.menus().get(menu_id) if editor.row else None
    return bool(menu and menu.is_listed and menu.choices)


def list_menus(editor: ListEditor) -> list[Menu]:
    """The menus of the list as a whole, but for `add`, which has a pane."""
    return [x for x in editor.menus(()).values() if x.id != "add" and x.is_listed and x.choices]


async def open_menu(menu_id: str, editor: ListEditor) -> None:
    if menu := _menu_or_reason(menu_id, editor):
        await offer(editor, menu, editor.cursor)


async def recount(by: int, editor: ListEditor) -> None:
    if menu := _menu_or_reason("size", editor):
        models = menu.choices[0]
        editor.make(models.edit.but(number=max(0, models.number + by)))


async def ask_awaited(editor: ListEditor) -> None:
    """Asks for the names and costs that new rows lack, until one is left unanswered."""
    cursor, before = editor.cursor, None
    while editor.report is not before and (menu := editor.awaited()):
        before = editor.report
        await offer(editor, menu, cursor)
        editor.cursor = cursor
        if editor.report is not before:
            editor.join_last_steps()


def _menu_or_reason(menu_id: str, editor: ListEditor) -> Menu | None:
    menu = editor.menus().get(menu_id)
    if menu and menu.choices:
        return menu
    editor.say((menu and menu.remark) or "Not for this row: enter lists what is")
    return None


async def offer(editor: ListEditor, menu: Menu, at: ListPath) -> None:
    if menu.kind == "do":
        editor.make(menu.choices[0].edit)
    elif menu.kind == "text":
        from fleetforge.tui.common.dialogs import Prompt

        choice = menu.choices[0]
        if (text := await Prompt(menu.title, choice.remark, text=choice.label).ask()) is not None:
            editor.make(choice.edit.but(text=text))
    elif menu.kind == "count":
        from fleetforge.app.count_trial import CountTrial
        from fleetforge.tui.builder.quantity_dialog import QuantityDialog

        trial = CountTrial(editor, menu, at)
        if await QuantityDialog(trial).ask():
            trial.keep()
            await ask_awaited(editor)
    else:
        from fleetforge.tui.builder.choice_dialog import ChoiceDialog

        if edit := await ChoiceDialog(editor, menu).ask():
            editor.make(edit)
