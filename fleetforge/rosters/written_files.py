"""The TOML files of a written game as records, with what sheets have changed laid over them."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, TypeVar

from fleetforge.errors import InputError
from fleetforge.files.documents import parse, salvaged
from fleetforge.files.record import Versioned
from fleetforge.files.text import slug
from fleetforge.rosters import written_forms as forms
from fleetforge.rosters.data import SHEETS_FILE

WRITTEN_GAME_FILE = "game.toml"

Card = TypeVar("Card", bound=forms.WrittenCard)
Files = dict[str, forms.WrittenFaction]

_FORMS: dict[str, type[Versioned]] = {
    WRITTEN_GAME_FILE: forms.WrittenGame,
    SHEETS_FILE: forms.WrittenFromSheets,
}
_OWN_FIRST = ("category", "takes")


def read_files(texts: Mapping[str, str]) -> tuple[Files, list[str]]:
    """The files by place, `game.toml` first, without their faulty keys; and those faults.

    Raises InputError if a file cannot be read at all, since all that it defines would seem absent.
    """
    records, problems = dict[str, Any](), list[str]()
    for place in sorted(texts, key=lambda each: (_name(each) != WRITTEN_GAME_FILE, each)):
        try:
            data = parse(texts[place], "toml", place)
            form = _FORMS.get(_name(place), forms.WrittenFaction)
            records[place], found = salvaged(form, data, place)
        except InputError as error:
            records[place], found = None, list(error.problems)
        problems += found
    if None in records.values():
        raise InputError(*problems)
    files = {k: each for k, each in records.items() if isinstance(each, forms.WrittenFaction)}
    for place, each in records.items():
        if isinstance(each, forms.WrittenGame):
            for key, named in each.factions.items():
                file = forms.WrittenFaction(id=key, name=named.name, aliases=named.aliases)
                files[f"{place}: factions.{key}"] = file
        elif isinstance(each, forms.WrittenFromSheets):
            _add_from_sheets(files, each, place)
    return files, problems


def faction_of(place: str, file: forms.WrittenFaction) -> str:
    """The id of a file's faction; empty for what every faction has."""
    if isinstance(file, forms.WrittenGame) or (_name(place) in _FORMS and not file.id):
        return ""
    return file.id or slug(PurePath(place).stem)


def laid_over(base: Card, card: forms.WrittenCard, *kept: str) -> Card:
    """A card with all that another states. Lists are joined, and tables merged."""
    changes: dict[str, Any] = {}
    for name in card.model_fields_set & type(base).model_fields.keys() - {*kept}:
        old, new = getattr(base, name), getattr(card, name)
        if name == "profiles":
            changes[name] = tuple({each.name: each for each in old + new}.values())
        elif isinstance(new, tuple):
            changes[name] = new + old if name in _OWN_FIRST else old + new
        else:
            changes[name] = old | new if isinstance(new, dict) else new
    return base.but(**changes)


def _add_from_sheets(files: Files, sheets: forms.WrittenFromSheets, place: str) -> None:
    """A card with a known id is amended where it stands. A new one joins its faction."""
    for table in ("cards", "options"):
        for key, card in getattr(sheets, table).items():
            at = next((k for k, each in files.items() if key in getattr(each, table)), None)
            if at is None:
                faction = slug(card.faction) if card.faction else None
                at = f"{place}: {faction}" if faction else place
                files.setdefault(at, forms.WrittenFaction(id=faction, name=card.faction))
            cards = getattr(files[at], table)
            changed = laid_over(cards[key], card) if key in cards else card
            files[at] = files[at].but(**{table: cards | {key: changed}})


def _name(place: str) -> str:
    return PurePath(place).name.lower()
