"""Every command of the builder, with its keys."""

from functools import partial

from fleetforge.tui.builder import editing
from fleetforge.tui.builder.command import Command, later
from fleetforge.tui.builder.features import FEATURES


def _menu(keys: str, word: str, help: str, menu: str = "") -> Command:
    """A command that opens the selected row's menu of this id, which is `word` unless given."""
    menu = menu or word
    run, suits = partial(editing.open_menu, menu), partial(editing.is_listed, menu)
    return Command(keys, word, help, run, suits, menu=menu)


_HAS_SIZE = partial(editing.is_listed, "size")

ON_THE_SELECTION = (
    Command("+,equals_sign", "more", "One more model", partial(editing.recount, 1), _HAS_SIZE),
    Command("-", "fewer", "One model fewer", partial(editing.recount, -1), _HAS_SIZE),
    _menu("o", "options", "Options and upgrades, for all its models or one"),
    _menu("w", "wings", "Wings and Flights"),
    _menu("e", "escorts", "Escorts: attach, or change them"),
    _menu("m", "mix", "Mix other classes in"),
    _menu("*", "admiral", "Place or remove the Admiral or commander", "flagship"),
    _menu("d,delete", "delete", "Delete the row"),
    _menu("c", "copy", "Duplicate the squadron"),
    _menu("r", "rename", "Rename the squadron"),
    _menu("v", "move", "Move to another squadron or force, or detach"),
    _menu("s", "split", "Split one model off to a row of its own, or rejoin"),
    _menu("R", "replace", "Replace with another class"),
    _menu("[,shift+up", "up", "Move the squadron up"),
    _menu("],shift+down", "down", "Move the squadron down"),
    Command(
        "i,ctrl+k",
        "card",
        "The whole stat card, with what each rule does",
        "card",
        lambda editor: editor.card_id is not None,
    ),
)
ON_THE_FLEET = (
    Command("a,slash", "add", "Add a ship: type to search, enter adds", "ships"),
    Command(
        "l",
        "list",
        "Other choices for the list as a whole",
        "list_menu",
        exists_for=lambda editor: bool(editing.list_menus(editor)),
    ),
    Command("n", "next", "Go to the row of the next finding", "next_finding"),
    Command("u,ctrl+z", "undo", "Undo", "undo"),
    Command("U,ctrl+y", "redo", "Redo", "redo"),
    Command(
        "t",
        "terms",
        "Terms: name, player, faction, game type, points limit",
        later("builder.terms", "change_terms"),
    ),
    Command(
        "L",
        "catalogue",
        "Switch catalogue, after a preview",
        later("builder.catalogues", "switch_catalogue"),
    ),
)
ON_FILES = (
    Command("ctrl+s", "save", "Save", "save"),
    Command("A", "save as", "Save as", later("builder.save_export", "save_as")),
    Command(
        "x",
        "export",
        "Export: text, Markdown, a roster to print and more",
        later("builder.save_export", "export_fleet"),
    ),
    Command("y", "copy", "Copy as text", later("builder.save_export", "copy_as_text")),
    Command("ctrl+n", "new", "New fleet", "new"),
    Command("ctrl+o", "open", "Open a fleet, a typed list or a session", "open"),
    Command("V,ctrl+v", "paste", "Paste or type a list", "paste"),
    Command("q", "close", "Close the fleet", "close"),
)
GROUPS = {
    "The fleet": ON_THE_FLEET,
    "The selected row (enter lists these)": ON_THE_SELECTION,
    "Files": ON_FILES,
    "Advice and play": FEATURES,
}
COMMANDS = {command.key: command for group in GROUPS.values() for command in group}
