"""Every command of the builder, with its keys."""

from functools import partial

from fleetforge.tui.builder import catalogues, editing, save_export, terms
from fleetforge.tui.builder.command import Command
from fleetforge.tui.builder.features import FEATURES

ON_THE_SELECTION = (
    Command("+,equals_sign", "more", "One more model", partial(editing.recount, 1)),
    Command("-", "fewer", "One model fewer", partial(editing.recount, -1)),
    Command(
        "o", "options", "Options, for all its models or one", editing.options, editing.has_options
    ),
    Command("w", "wings", "Wings and Flights", editing.wings, editing.has_wings),
    Command(
        "e", "escorts", "Escorts: attach, or change them", editing.escorts, editing.has_escorts
    ),
    Command("m", "mix", "Mix other cruisers in", editing.mix, editing.can_mix),
    Command(
        "*", "admiral", "Place or remove the Star Admiral", editing.admiral, editing.is_a_flagship
    ),
    Command("d,delete", "delete", "Delete the row (escorts stay, unattached)", editing.remove),
    Command("c", "copy", "Duplicate the squadron", editing.duplicate),
    Command("r", "rename", "Rename the squadron", editing.rename),
    Command("v", "move", "Move to another squadron, or detach", editing.move),
    Command("s", "split", "Split one model off to a row of its own, or rejoin", editing.split),
    Command("R", "replace", "Replace with another class", editing.swap),
    Command("[,shift+up", "up", "Move the squadron up", partial(editing.reorder, -1)),
    Command("],shift+down", "down", "Move the squadron down", partial(editing.reorder, 1)),
    Command("i,ctrl+k", "card", "The whole stat card, with what each MAR does", "card"),
)
ON_THE_FLEET = (
    Command("a,slash", "add", "Add a ship: type to search, enter adds", "ships"),
    Command("n", "next", "Go to the squadron of the next finding", "next_finding"),
    Command("u,ctrl+z", "undo", "Undo", "undo"),
    Command("U,ctrl+y", "redo", "Redo", "redo"),
    Command("t", "terms", "Terms: name, player, faction, game type, MFV", terms.change_terms),
    Command("L", "catalogue", "Switch catalogue, after a preview", catalogues.switch_catalogue),
)
ON_FILES = (
    Command("ctrl+s", "save", "Save", "save"),
    Command("A", "save as", "Save as", save_export.save_as),
    Command(
        "x",
        "export",
        "Export: session, text, Markdown, HTML roster, TOML",
        save_export.export_fleet,
    ),
    Command("y", "copy", "Copy as text", save_export.copy_as_text),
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
