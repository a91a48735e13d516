"""A game that a person wrote in TOML, as roster data. Each mistake is reported with its place."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from fleetforge.core.catalogue import digest, fingerprint_data
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.documents import parse, validated
from fleetforge.files.text import slug
from fleetforge.files.words import did_you_mean
from fleetforge.rosters import written_forms as forms
from fleetforge.rosters.data import (
    POINTS,
    Condition,
    Constraint,
    CostType,
    DataEntry,
    DataInfo,
    DataModifier,
    FactionData,
    GameData,
    GameMode,
    Query,
    Repeat,
    joined,
)

WRITTEN_GAME_FILE = "game.toml"

_SCOPES = {"self": "self", "holder": "parent", "unit": "root", "force": "force", "fleet": "roster"}
_MFV = Query(f"limit:{POINTS}", "roster")
_TABLES = ("categories", "cards", "options", "groups")


class Written(NamedTuple):
    game: GameData
    factions: dict[str, FactionData]
    digest: str


def read_written(texts: Mapping[str, str], game: GameData, *, is_compiled: bool) -> Written:
    """The game with what the files add to it. They are keyed by the place that errors name."""
    files, problems = dict[str, forms.WrittenFaction](), list[str]()
    for place in sorted(texts, key=lambda each: (not _is_game_file(each), each)):
        form = forms.WrittenGame if _is_game_file(place) else forms.WrittenFaction
        try:
            files[place] = validated(form, parse(texts[place], "toml", place), place)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    if sum(len(e.cards) + len(e.options) for e in files.values()) > limits.CARDS_IN_CATALOGUE:
        raise InputError(f"{game.name}: holds over {limits.CARDS_IN_CATALOGUE:,} cards.")
    stated = next((each for each in files.values() if isinstance(each, forms.WrittenGame)), None)
    game = _with_settings(game, stated) if stated and not is_compiled else replace(game)
    translator = _Translator(files, game)
    factions: dict[str, FactionData] = {}
    for place, file in files.items():
        data = translator.faction(place, file)
        if file is stated:
            game.common = joined(game.common, data)
        else:
            factions[data.id] = joined(factions[data.id], data) if data.id in factions else data
    if translator.problems:
        raise InputError(*dict.fromkeys(translator.problems))
    if not is_compiled:
        links = (DataEntry(f"fleet/{e}", kind="category", link=e) for e in translator.categories)
        game.common.forces = (DataEntry("fleet", "Fleet", "force", entries=tuple(links)),)
    figures = sorted(digest([_faction_id(k, e), fingerprint_data(e)]) for k, e in files.items())
    return Written(game, factions, digest(figures))


def _is_game_file(place: str) -> bool:
    return PurePosixPath(place).name.lower() == WRITTEN_GAME_FILE


def _faction_id(place: str, file: forms.WrittenFaction) -> str:
    return "" if _is_game_file(place) else file.id or slug(PurePosixPath(place).stem)


def _titled(key: str) -> str:
    return key.replace("-", " ").title()


def _with_settings(game: GameData, file: forms.WrittenGame) -> GameData:
    modes = (
        GameMode(key, e.name or _titled(key), e.mfv if isinstance(e.mfv, int) else None, e.numbers)
        for key, e in file.games.items()
    )
    costs = (CostType(key, e.name, e.limit) for key, e in file.costs.items() if key != POINTS)
    return GameData(
        file.name or game.name,
        file.words.unit,
        file.words.model,
        file.words.limit,
        file.basis,
        file.unchecked,
        (*game.costs, *costs),
        tuple(modes),
        file.numbers,
        needs_faction=file.needs_faction,
    )


class _Translator:
    def __init__(self, files: Mapping[str, forms.WrittenFaction], game: GameData) -> None:
        self.problems: list[str] = []
        self._game, self._place = game, ""
        self._factions = {_faction_id(place, each) for place, each in files.items()} - {""}
        self._texts = {name: text for e in files.values() for name, text in e.rules.items()}
        self._templates = {key: card for e in files.values() for key, card in e.templates.items()}
        self._compiled = {slug(each.name): each.id for each in game.common.categories}
        self.categories = [key for each in files.values() for key in each.categories]
        self._tables: dict[str, tuple[str, str]] = {}  # Where each id is stated.
        self._options: dict[str, forms.WrittenCard] = {}
        for place, file in files.items():
            for table, key in [(name, key) for name in _TABLES for key in getattr(file, name)]:
                self._place = f"{place}: {table}.{key}"
                if (first := self._tables.setdefault(key, (place, table))) != (place, table):
                    self._fault(f"this id is already used under {first[1]} in {first[0]}.")
                if table == "options":
                    self._options[key] = self._filled(file.options[key])

    def faction(self, place: str, file: forms.WrittenFaction) -> FactionData:
        def entries(table: str, make: Any) -> Iterator[DataEntry]:
            for key, each in getattr(file, table).items():
                self._place = f"{place}: {table}.{key}"
                yield make(key, each)

        key = _faction_id(place, file)
        return FactionData(
            key,
            (file.name or _titled(key)) if key else "",
            file.aliases,
            entries=tuple(entries("cards", self._card)),
            shared=(*entries("options", self._card), *entries("groups", self._group)),
            categories=tuple(entries("categories", self._category)),
        )

    def _fault(self, cause: str) -> None:
        self.problems.append(f"{self._place}: {cause}")

    def _known(self, name: str, known: Collection[str], what: str) -> str:
        key = name.lower() if name.lower() in known else slug(name)
        if key not in known:
            self._fault(f'there is no {what} "{name}".{did_you_mean(name, known)}')
        return key

    def _category_id(self, name: str) -> str:
        key = self._known(name, [*self.categories, *self._compiled], "category")
        return key if key in self.categories else self._compiled.get(key, key)

    def _any_id(self, name: str) -> str:
        return self._known(name, self._tables, "card, option, group or category")

    def _filled(self, card: forms.WrittenCard) -> forms.WrittenCard:
        """The card over its templates. Lists are joined, and tables merged."""
        used: list[str] = []
        while card.like and (key := self._known(card.like, self._templates, "template")):
            if key in used:
                self._fault(f'the template "{key}" is like itself.')
            if key in used or (template := self._templates.get(key)) is None:
                break
            used.append(key)
            merged: dict[str, Any] = {}
            for name in card.model_fields_set & type(card).model_fields.keys() - {"like"}:
                old, new = getattr(template, name), getattr(card, name)
                is_table, is_list = isinstance(new, dict), isinstance(new, tuple)
                merged[name] = old | new if is_table else old + new if is_list else new
            card = template.but(**merged)
        return card

    def _card(self, key: str, written: forms.WrittenCard) -> DataEntry:
        card, is_option = self._filled(written), key in self._options
        is_model = not is_option if card.model is None else card.model
        name, categories = (
            written.name or _titled(key),
            tuple(map(self._category_id, card.category)),
        )
        costs = [each.id for each in self._game.costs]
        entry = DataEntry(
            key,
            name,
            "model" if is_model else "upgrade",
            key=key,
            card=key,
            aliases=card.aliases,
            collective=is_option,
            is_open=card.open,
            costs={POINTS: card.cost}
            | {self._known(k, costs, "cost"): v for k, v in card.costs.items()},
            categories=categories,
            primary=categories[0] if categories else "",
            entries=self._taken(key, card.takes, card.stats),
            infos=tuple(self._infos(key, name, card)),
            traits={"kind": card.kind} if card.kind else {},
        )
        entry.modifiers = tuple(e for e in self._changes(card) if e.field.startswith("cost:"))
        return self._limited(self._withheld(entry, card.needs), card, "holder", card.stats)

    def _infos(self, key: str, name: str, card: forms.WrittenCard) -> Iterator[DataInfo]:
        if card.stats:
            changes = tuple(e for e in self._changes(card) if e.field.startswith("value:"))
            kind = self._game.model.title()
            yield DataInfo(f"{key}/stats", name, type=kind, values=card.stats, modifiers=changes)
        for position, each in enumerate(card.profiles):
            yield DataInfo(f"{key}/{position}", each.name, type=each.type, values=each.stats)
        for rule in card.rules:
            yield DataInfo(f"rule/{rule}", rule, "rule", text=self._texts.get(rule, ""))
        if card.text:
            yield DataInfo(f"{key}/text", name, "rule", text=card.text)

    def _changes(self, card: forms.WrittenCard) -> Iterator[DataModifier]:
        fields = {each.id: f"cost:{each.id}" for each in self._game.costs}
        fields |= {"cost": f"cost:{POINTS}"} | {slug(e): f"value:{e}" for e in card.stats}
        for change in card.changes:
            needs = self._applying(change, "self")
            for name, amount in change.add.items():
                field = fields.get(self._known(name, fields, "cost or stat"), "")
                yield DataModifier("increment", field, amount, *needs)
            for name, text in change.set.items():
                field = fields.get(self._known(name, fields, "cost or stat"), "")
                value = self._figure(text, name) if field.startswith("cost:") else text
                yield DataModifier("set", field, value, *needs)

    def _taken(
        self, holder: str, takes: Iterable[forms.WrittenGroup], stats: Mapping[str, str]
    ) -> tuple[DataEntry, ...]:
        takable = [key for key, (_, table) in self._tables.items() if table != "categories"]
        entries = []
        for position, each in enumerate(takes):
            if each.id is None:
                entries.append(self._group(f"{holder}/{position}", each, stats))
                continue
            link = DataEntry(f"{holder}/{position}", link=self._known(each.id, takable, "option"))
            entries.append(self._limited(self._withheld(link, each.needs), each, "holder", stats))
        return tuple(entries)

    def _group(
        self, key: str, group: forms.WrittenGroup, stats: Mapping[str, str] | None = None
    ) -> DataEntry:
        wanted = set(map(self._category_id, group.category))
        alike = [
            forms.WrittenGroup(id=option)
            for option, card in self._options.items()
            if any(slug(each) in wanted for each in card.category)
        ]
        name = group.name or _titled(next(iter(group.category), "options") if "/" in key else key)
        entries = self._taken(key, (*group.takes, *alike), stats or {})
        default = group.default and self._known(group.default, [e.link for e in entries], "member")
        entry = DataEntry(key, name, "group", entries=entries, default=default or "")
        return self._limited(self._withheld(entry, group.needs), group, "holder", stats or {})

    def _category(self, key: str, category: forms.WrittenCategory) -> DataEntry:
        entry = DataEntry(key, category.name or _titled(key), "category")
        return self._limited(entry, category, "force", {})

    def _withheld(self, entry: DataEntry, needs: Iterable[forms.WrittenCondition]) -> DataEntry:
        if when := self._conditions(needs, "holder"):
            entry.modifiers += (
                DataModifier("set", "hidden", True, (Condition("not", parts=when),)),
            )
        return entry

    def _limited(
        self, entry: DataEntry, table: forms.WrittenCategory, within: str, stats: Mapping[str, str]
    ) -> DataEntry:
        """Adds the table's own `min` and `max`, and its further `limits`."""
        own = {name: getattr(table, name) for name in forms.Limited.model_fields}
        entry.rule = table.rule or ""
        if table.min is None and table.max is None:
            entry.message = table.message
        for position, limit in enumerate(
            (forms.WrittenLimit.model_construct(**own), *table.limits)
        ):
            if position and limit.min is None and limit.max is None:
                self._fault("one of its limits has neither a min nor a max.")
            for constraint in self._constraints(f"{entry.id}/{position}", limit, within, stats):
                entry.constraints += (constraint,)
                entry.modifiers += tuple(self._raises(constraint, limit, within))
        return entry

    def _constraints(
        self, key: str, limit: forms.WrittenLimit, within: str, stats: Mapping[str, str]
    ) -> Iterator[Constraint]:
        scope, field = _SCOPES[limit.within or within], "selections"
        if limit.of or limit.percent:
            cost = self._known(limit.of or POINTS, [each.id for each in self._game.costs], "cost")
            field = f"{'limit' if limit.percent else 'cost'}:{cost}"
        is_deep = scope != "parent" or field != "selections"
        query = Query(field, scope, deep=is_deep, forces=scope == "roster", percent=limit.percent)
        bounds: dict[Any, Any] = {"min": limit.min, "max": limit.max}
        for kind, bound in bounds.items():
            if bound is not None:
                value, figure = self._bound(bound, stats) if isinstance(bound, str) else (bound, "")
                wording = (limit.rule or "", limit.message, figure, limit.gauge, limit.warning)
                yield Constraint(f"{key}/{kind}", kind, value, query, *wording)

    def _bound(self, name: str, stats: Mapping[str, str]) -> tuple[int | float, str]:
        """A stat's figure; or no limit, with the name of the number that sets one."""
        by_key = {slug(key): value for key, value in stats.items()}
        numbers = [*self._game.figures, *(key for e in self._game.modes for key in e.figures)]
        key = self._known(name, [*by_key, *numbers], "stat or number")
        return (self._figure(by_key[key], name), "") if key in by_key else (-1, key)

    def _figure(self, text: str, name: str) -> int:
        if text.isascii() and text.isdecimal():
            return int(text)
        self._fault(f'{name} must be a whole number here, not "{text}".')
        return 0

    def _raises(
        self, constraint: Constraint, limit: forms.WrittenLimit, within: str
    ) -> Iterator[DataModifier]:
        field, within = f"constraint:{constraint.id}", limit.within or within
        if constraint.kind == "max" or limit.max is None:
            for each in limit.plus:
                yield DataModifier("increment", field, each.add, *self._applying(each, within))
        if when := self._conditions(limit.when, within):
            yield DataModifier("set", field, -1, (Condition("not", parts=when),))

    def _applying(
        self, table: forms.Conditional, within: str
    ) -> tuple[tuple[Condition, ...], tuple[tuple[Repeat, ...], ...]]:
        within = table.within or within
        if table.each is None:
            return self._conditions(table.when, within), ()
        query = _MFV if table.each.lower() == "mfv" else self._count(table.each, within)
        return self._conditions(table.when, within), ((Repeat(query, table.per),),)

    def _count(self, name: str, within: str) -> Query:
        return Query(
            scope=_SCOPES[within], of=self._any_id(name), deep=True, forces=within == "fleet"
        )

    def _conditions(
        self, written: Iterable[forms.WrittenCondition], within: str
    ) -> tuple[Condition, ...]:
        return tuple(each for table in written for each in self._comparisons(table, within))

    def _comparisons(self, table: forms.WrittenCondition, within: str) -> Iterator[Condition]:
        within = table.within or within
        if table.has and table.at_most is not None:
            yield Condition("<=", self._count(table.has, within), table.at_most)
        if table.has and (table.at_least is not None or table.at_most is None):
            yield Condition(">=", self._count(table.has, within), table.at_least or 1)
        if table.lacks:
            yield Condition("=", self._count(table.lacks, within), 0)
        if table.mfv_over is not None:
            yield Condition(">", _MFV, table.mfv_over)
        if table.mfv_up_to is not None:
            yield Condition("<=", _MFV, table.mfv_up_to)
        modes = [each.id for each in self._game.modes]
        games = (Query("game", of=self._known(each, modes, "game type")) for each in table.game)
        factions = (self._known(each, self._factions, "faction") for each in table.faction)
        choices = (
            [Condition(">", each, 0) for each in games],
            [Condition("is", Query(scope="force", of=each)) for each in factions],
            [Condition("is", Query(of=self._any_id(each))) for each in table.on],
            [Condition("and", parts=self._conditions([each], within)) for each in table.any],
        )
        yield from (Condition("or", parts=tuple(each)) for each in choices if each)
