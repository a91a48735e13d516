"""Which game a text is of, where neither --cards nor an event says."""

import re
from dataclasses import replace

from fleetforge.core.context import Context
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.files.words import fold

# The header of our own export of a roster, in text or Markdown.
_ROSTER_EXPORT = re.compile(r"Catalogue:(?:\*\*)? (.+), version ")
_GAME = re.compile(r"^\W*Game:(?:\*\*)? (.+?)\s*$", re.M)
_FLEET_EXPORT = re.compile(r"^\W*Terms:(?:\*\*)? .*, catalogue ", re.M)
# `++ Standard Fleet (Terran Fleet) [490pts] ++`
_BATTLESCRIBE_FORCE = re.compile(r"\+\+ [^\n(]{1,200}\(([^\n]{1,200}?)\)(?: \[[^\n\]]*\])? \+\+")


def game_of(text: str, context: Context) -> tuple[str, Context]:
    """The game, and the context to read it in. A text that tells nothing is of the default's."""
    if context.system:
        return context.system, context
    library = context.library
    if ", version " in text and (found := _ROSTER_EXPORT.search(text)):
        name = fold(found[1].replace("\\", ""))
        known = [each.info.system for each in library.of_name(name)]
        stated = _GAME.search(text)
        known += [key for key, game in REGISTRY.items() if stated and game.name == stated[1]]
        if known and known[0] != DEFAULT_SYSTEM:
            return known[0], context
    for key, game in REGISTRY.items():
        if game.marks and all(re.search(each, text) for each in game.marks):
            return key, context
    if "++ " in text and (found := _BATTLESCRIBE_FORCE.search(text)):
        return _with_faction(found[1], context)
    system = library.default_system()
    is_of_a_fleet = system != DEFAULT_SYSTEM and _FLEET_EXPORT.search(text)
    return DEFAULT_SYSTEM if is_of_a_fleet else system, context


def _with_faction(name: str, context: Context) -> tuple[str, Context]:
    """The catalogue that has a faction under BattleScribe's name for it; the user's own first."""
    library = context.library
    default = library.default()
    if default.folder != next(e.folder for e in library.installed() if e.is_bundled):
        words = {fold(each).split()[0] for each in default.faction_names.values()}
        if words.intersection(fold(name).split()):
            return default.info.system, context
    for each in library.installed():
        if each.info.system != DEFAULT_SYSTEM:
            from fleetforge.rosters.catalogue import RosterCatalogue

            catalogue = library.load(each.folder)
            if isinstance(catalogue, RosterCatalogue) and catalogue.faction_id(name):
                return each.info.system, replace(context, catalogue=catalogue)
    return default.info.system, context
