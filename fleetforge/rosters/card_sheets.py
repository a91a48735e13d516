"""A roster game's cards as a spreadsheet, and the cards that a spreadsheet adds or changes."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, cast

from fleetforge.core.importing import Destination, ImportPlan
from fleetforge.core.library import Library
from fleetforge.core.pack import is_pack, read_pack
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.documents import parse, validated
from fleetforge.files.tables import Cell, to_csv, to_xlsx
from fleetforge.files.text import slug
from fleetforge.files.words import did_you_mean, listed
from fleetforge.files.writing import to_toml
from fleetforge.rosters.card_rows import COLUMNS, CardRow, card_rows
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import SHEETS_FILE, tidy
from fleetforge.rosters.written import FiledCard
from fleetforge.rosters.written_forms import SheetCard

_COST = re.compile(r"(-?\d{1,7}(?:[.,]\d{1,2})?)(?: ?(?:pts?|points?)\.?)?", re.I)  # `12,5 pts`.
_SHAPE = ("like", "category", "takes", "changes", "limits", "min", "max", "within", "model", "rule")
"""What a new card shares with the first card of its category."""
_MOST_PROBLEMS = 20


def write_sheet(catalogue: RosterCatalogue, as_workbook: bool) -> bytes:
    cards = [_cells(catalogue, key) for key in catalogue.index]
    figures = dict.fromkeys(name for each in cards for name in each if name not in COLUMNS)
    stats = sorted(figures, key=lambda each: each.partition(":")[0] * (":" in each))
    is_imported = catalogue.is_from_battlescribe
    columns = [*COLUMNS[:5], *(["Like", *stats] if is_imported else [*stats, "Text"])]
    rows: list[list[Cell]] = [[*columns], *([each.get(e, "") for e in columns] for each in cards)]
    return to_xlsx({"Cards": rows}, 2) if as_workbook else to_csv(rows)


def plan_import(
    system: str, data: bytes, place: str, library: Library, to: Destination, over: str | None
) -> ImportPlan[RosterCatalogue]:
    if is_pack(data, place):
        return ImportPlan.of_pack(cast(RosterCatalogue, read_pack(data, place)), library, to)
    origin = to.chosen(over, library, system)
    if not isinstance(origin, RosterCatalogue) or origin.info.system != system:
        raise InputError(f"{origin.label} is of another game; leave out --system.")
    changed, notes = with_sheet(to.to_change(origin, library), data, place)
    plan = ImportPlan.of_change(changed, origin, library, to)
    plan.notes += notes
    return plan


def with_sheet(base: RosterCatalogue, data: bytes, place: str) -> tuple[RosterCatalogue, list[str]]:
    """The catalogue with a sheet's cards, not yet saved; and what to tell the user."""
    rows, notes = card_rows(data, place)
    if len(rows) > limits.CARDS_IN_CATALOGUE:
        raise InputError(f"{place}: holds over {limits.CARDS_IN_CATALOGUE:,} cards.")
    before = base.texts().get(SHEETS_FILE, "format = 1")
    stored = parse(before, "toml", SHEETS_FILE)
    reader = _RowReader(base, [*stored.get("copies", ())])
    problems, places = list[str](), dict[str, str]()
    for row in rows:
        try:
            key, table, card = reader.read(row)
            if places.setdefault(key, row.place) != row.place:
                raise InputError(f"{row.place}: {key} has a row already; give each card one Id.")
        except InputError as error:
            problems += error.problems
        else:
            if card:
                _amend(stored.setdefault(table, {}).setdefault(key, {}), card)
    changed = base
    try:
        if stored != parse(before, "toml", SHEETS_FILE):
            new = base.with_texts({SHEETS_FILE: to_toml(stored, ("cards", "options", "copies"))})
            changed = new.with_info(base.info, base.folder)
            problems += _unheeded(changed, stored.get("copies", {}), places)
    except InputError as error:
        problems += (_in_sheet(each, places) for each in error.problems)
    if problems:
        more = len(problems) - _MOST_PROBLEMS
        raise InputError(*problems[:_MOST_PROBLEMS], *[f"{place}: and {more} more."] * (more > 0))
    return changed, notes + reader.notes()


def _unheeded(
    catalogue: RosterCatalogue, copies: Mapping[str, Any], places: Mapping[str, str]
) -> Iterator[str]:
    """The figures that a copy does not show as its row gives them, as the data builds it."""
    for key in (each for each in copies if each in places):
        cells = _cells(catalogue, key) if key in catalogue.index else {}
        shown, card = {slug(k): str(v) for k, v in cells.items()}, copies[key]
        wanted = {"Cost": str(card["cost"]), **card.get("stats", {})}
        if lost := [k for k, v in wanted.items() if not _is_same(k, v, shown.get(slug(k), ""))]:
            yield f"{places[key]}: a copy of {card['like']} cannot have another {listed(lost)}."


def _amend(stored: dict[str, Any], card: Mapping[str, Any]) -> None:
    for key, value in card.items():
        if key == "profiles":
            value = list({e["name"]: e for e in (*stored.get(key, ()), *value)}.values())
        stored[key] = stored.get(key, {}) | value if isinstance(value, dict) else value


def _in_sheet(problem: str, places: Mapping[str, str]) -> str:
    """A fault of a card, at the row that it came from."""
    found = re.search(r": (?:cards|options|copies)\.([\w-]+)[\w.\[\]]*: ", problem)
    is_ours = found and found[1] in places
    return f"{places[found[1]]}: {problem[found.end() :]}" if found and is_ours else problem


def _cells(catalogue: RosterCatalogue, key: str) -> dict[str, Cell]:
    entry, offering = catalogue.index[key], catalogue.offering_of(key)
    cells: dict[str, Cell] = {"Id": key, "Name": entry.name, "Cost": entry.cost}
    if (filed := catalogue.written_cards.get(key)) is None:
        sheet = system_of(catalogue.info.system).card(catalogue, key)
        stats = {each.label: each.value for each in sheet.stats}
        return {
            **stats,
            **cells,
            "Cost": sheet.cost,
            "Faction": entry.faction,
            "Category": entry.kind,
        }
    card, names = filed.card, {each.id: each.name for each in catalogue.game.costs}
    cells |= {"Faction": catalogue.faction_names.get(filed.faction, ""), "Text": card.text}
    cells |= {"Category": offering.view.name_of(offering.primary)}
    profiles = {f"{e.name}: {k}": v for e in card.profiles for k, v in e.stats.items()}
    return {**card.stats, **{names[k]: v for k, v in card.costs.items()}, **profiles, **cells}


class _RowReader:
    """Makes a row into a new card's table, or into the keys that it changes in a known card."""

    def __init__(self, catalogue: RosterCatalogue, copies: Collection[str]) -> None:
        self._copies = copies
        self._catalogue, cards = catalogue, catalogue.written_cards.values()
        self._costs = {
            slug(e): each.id for each in catalogue.game.costs[1:] for e in (each.id, each.name)
        }
        self._types = {e.name: e.type for each in cards for e in each.card.profiles}
        known = (
            e
            for key in catalogue.written_cards.keys() & catalogue.index
            for e in _cells(catalogue, key)
        )
        self._spellings = {slug(each): each for each in known}
        self._new_columns: dict[str, None] = {}
        self._new_factions: dict[str, None] = {}

    def read(self, row: CardRow) -> tuple[str, str, dict[str, Any]]:
        """The card's id, its table, and what is to be stored."""
        catalogue = self._catalogue
        cells = {self._spellings.get(slug(k), k): v for k, v in row.cells.items()}
        if key := self._known(row):
            old = {slug(k): str(v) for k, v in _cells(catalogue, key).items()}
            if "Cost" in cells:
                cells["Cost"] = str(_cost(cells["Cost"], row, "Cost"))
            differing = {k: v for k, v in cells.items() if not _is_same(k, v, old.get(slug(k), ""))}
            return key, *self._changed(key, row, differing, cells)
        if "Name" not in cells:
            raise InputError(f"{row.place}: a new card needs a Name.")
        if "Cost" not in cells and catalogue.game.needs_limit:
            raise InputError(f"{row.place}: {cells['Name']} needs a Cost; write 0 if it is free.")
        faction, key = self._faction(row), slug(cells.get("Id") or cells["Name"])
        if key in catalogue.index:
            key = f"{faction}-{key}"
        if catalogue.is_from_battlescribe:
            return key, "copies", self._copy(row, cells)
        table, shape = self._shape(row)
        name = faction and catalogue.faction_names.get(faction, cells["Faction"])
        own = {"faction": faction if faction in catalogue.faction_names else name or None}
        card = shape | own | {"open": False} | self._figures(row, cells)
        validated(SheetCard, card, row.place)
        return key, table, card

    def _copy(self, row: CardRow, cells: Mapping[str, str]) -> dict[str, Any]:
        catalogue, name = self._catalogue, cells.get("Like", "")
        faction, found = self._faction(row), catalogue.indexed_as(name)
        found = [e for e in found if not faction or catalogue.faction_of(e) in ("", faction)]
        if len(found) != 1:
            known = listed((each.id for each in found), "or") or "the id of one of its faction"
            raise InputError(
                f"{row.place}: a new card of this game takes its rules from one that it has. "
                f"Under Like, write {known}."
            )
        card = self._figures(row, cells)
        return {"like": found[0].id} | {k: card[k] for k in ("name", "cost", "stats") if k in card}

    def notes(self) -> list[str]:
        found = (("New figures", self._new_columns), ("New factions", self._new_factions))
        return [f"{what}: {listed(names)}." for what, names in found if names]

    def _known(self, row: CardRow) -> str | None:
        catalogue = self._catalogue
        if key := row.cells.get("Id", "").lower():
            return next((each for each in (key, slug(key)) if each in catalogue.index), None)
        faction, name = self._faction(row), slug(row.cells.get("Name", ""))
        found = [each for each in catalogue.index.values() if slug(each.name) == name]
        found = [e for e in found if not faction or catalogue.faction_of(e) in ("", faction)]
        if len(found) > 1:
            ids = listed((each.id for each in found), "or")
            raise InputError(f"{row.place}: {found[0].name} could be {ids}; give its Id.")
        return found[0].id if found else None

    def _changed(
        self, key: str, row: CardRow, differing: dict[str, str], cells: dict[str, str]
    ) -> tuple[str, dict[str, Any]]:
        catalogue, filed = self._catalogue, self._catalogue.written_cards.get(key)
        entry = catalogue.index[key]
        if "Faction" in differing and self._faction(row) == catalogue.faction_of(entry):
            del differing["Faction"]
        if (
            filed
            and "Category" in differing
            and self._category(row) in map(slug, filed.card.category)
        ):
            del differing["Category"]
        differing.pop("Like", None)
        is_fixed = filed is None and key not in self._copies
        fixed = [each for each in differing if is_fixed or each in ("Faction", "Category")]
        if fixed:
            raise InputError(
                f"{row.place}: a sheet cannot change the {listed(fixed)} of {entry.name}. "
                "For another card, give the row a new Name and no Id."
            )
        if filed is None:
            return "copies", self._figures(row, differing)
        # A profile is replaced whole, so it needs its other figures too.
        touched = {each.partition(":")[0] for each in differing if ":" in each}
        whole = {k: str(v) for k, v in _cells(catalogue, key).items()} | cells
        rest = {k: v for k, v in whole.items() if ":" in k and k.partition(":")[0] in touched}
        return filed.table, self._figures(row, differing | rest)

    def _figures(self, row: CardRow, cells: Mapping[str, str]) -> dict[str, Any]:
        card: dict[str, Any] = {}
        for column, text in cells.items():
            profile, _, stat = (each.strip() for each in column.rpartition(":"))
            if column in ("Name", "Text"):
                card[column.lower()] = text
            elif column == "Cost":
                card["cost"] = _cost(text, row, column)
            elif cost := self._costs.get(slug(column)):
                card.setdefault("costs", {})[cost] = _cost(text, row, column)
            elif column not in COLUMNS:
                if self._spellings and slug(column) not in self._spellings:
                    self._new_columns[column] = None
                kind = self._types.get(profile) or next(iter(self._types.values()), "Weapon")
                new = {"name": profile, "type": kind}
                _amend_stat(card, new if profile else None, stat, text)
        return card

    def _faction(self, row: CardRow) -> str:
        name, catalogue = row.cells.get("Faction", ""), self._catalogue
        if not name or (known := catalogue.faction_id(name)):
            return known if name and known else ""
        names = catalogue.faction_names.values()
        hint = did_you_mean(name, names, 1)
        if names and catalogue.game.needs_faction:
            hint = hint or f" It has {listed(names)}."
            raise InputError(f'{row.place}: the game has no faction "{name}".{hint}')
        self._new_factions[name] = None
        return slug(name)

    def _category(self, row: CardRow) -> str:
        """What a card's `category` calls the row's. A game's only one goes without saying."""
        common, stated = self._catalogue.game.common, row.cells.get("Category", "")
        own = self._catalogue.view(self._faction(row) or None).categories.values()
        names = {each.id: each.name for each in (*common.categories, *own)}
        if not stated and len(names) < 2:
            return next(iter(names), "")
        for key, name in names.items():
            if slug(stated).removesuffix("s") in (e.removesuffix("s") for e in (key, slug(name))):
                return key
        hint = did_you_mean(stated, names.values(), 1) or f" It has {listed(names.values())}."
        cause = f'the game has no category "{stated}"' if stated else "a new card needs a Category"
        raise InputError(f"{row.place}: {cause}.{hint}")

    def _shape(self, row: CardRow) -> tuple[str, dict[str, Any]]:
        """Whether a new card is an option, and what it can take: as others of its category."""
        category = self._category(row)
        if (first := min(self._alike(category), key=lambda e: e.card.open, default=None)) is None:
            return "cards", {"category": category} if category else {}
        return first.table, first.stated.model_dump(include={*_SHAPE}, exclude_unset=True)

    def _alike(self, category: str) -> Iterator[FiledCard]:
        cards = self._catalogue.written_cards.values()
        return (each for each in cards if category in map(slug, each.card.category[:1]))


def _amend_stat(card: dict[str, Any], profile: dict[str, Any] | None, stat: str, text: str) -> None:
    holder = card
    if profile:
        profiles = card.setdefault("profiles", [])
        holder = next((each for each in profiles if each["name"] == profile["name"]), profile)
        profiles += [profile] * (holder is profile)
    holder.setdefault("stats", {})[stat] = text


def _is_same(column: str, text: str, old: str) -> bool:
    return column == "Id" or text.casefold().split() == old.casefold().split()


def _cost(text: str, row: CardRow, column: str) -> int | float:
    if (found := _COST.fullmatch(text)) is None:
        raise InputError(f'{row.place}: {column} must be a plain number, not "{text[:40]}".')
    return tidy(float(found[1].replace(",", ".")))
