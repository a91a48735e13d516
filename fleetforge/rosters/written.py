"""A game that a person wrote in TOML, as roster data. Each mistake is reported with its place."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from fleetforge.core.catalogue import digest, fingerprint_data
from fleetforge.errors import InputError
from fleetforge.files import limits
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
from fleetforge.rosters.tracking_table import TrackingTable
from fleetforge.rosters.written_files import faction_of, laid_over, read_files

_SCOPES = {"self": "self", "holder": "parent", "unit": "root", "force": "force", "fleet": "roster"}
_MFV = Query(f"limit:{POINTS}", "roster")
_TABLES = ("categories", "cards", "options", "groups")
_PLACEHOLDERS = ("name", "holder", "count", "limit", "over", "short", "card")

_NO_ALLIES = Constraint(
    "fleet/alone",
    "max",
    1,
    Query("forces", "roster", forces=True),
    "faction.mixed",
    "A fleet of this game is one force of one faction.",
)


class FiledCard(NamedTuple):
    table: str  # `cards` or `options`.
    faction: str
    card: forms.WrittenCard  # With what its templates give it.
    stated: forms.WrittenCard


class Written(NamedTuple):
    game: GameData
    factions: dict[str, FactionData]
    digest: str
    cards: dict[str, FiledCard]
    tracking: TrackingTable | None


def read_written(texts: Mapping[str, str], game: GameData, *, is_compiled: bool) -> Written:
    """The game with what the files add to it. They are keyed by the place that errors name."""
    files, problems = read_files(texts)
    if sum(len(e.cards) + len(e.options) for e in files.values()) > limits.CARDS_IN_CATALOGUE:
        raise InputError(f"{game.name}: holds over {limits.CARDS_IN_CATALOGUE:,} cards.")
    stated = next((each for each in files.values() if isinstance(each, forms.WrittenGame)), None)
    game = _with_settings(game, stated) if stated and not is_compiled else replace(game)
    translator = _Translator(files, game)
    factions: dict[str, FactionData] = {}
    for place, file in files.items():
        data = translator.faction(place, file)
        if not data.id:
            game.common = joined(game.common, data)
        else:
            factions[data.id] = joined(factions[data.id], data) if data.id in factions else data
        if file is stated:
            game.extra_percent = translator.extra_percent(place, stated)
            translator.check_boxes(place, () if is_compiled else stated.boxes)
    if problems := problems + translator.problems:
        raise InputError(*dict.fromkeys(problems))
    if not is_compiled:
        links = (DataEntry(f"fleet/{e}", kind="category", link=e) for e in translator.categories)
        alone = () if stated is None or stated.allies else (_NO_ALLIES,)
        fleet = DataEntry("fleet", "Fleet", "force", entries=tuple(links), constraints=alone)
        game.common.forces = (fleet,)
    figures = sorted(digest([faction_of(k, e), fingerprint_data(e)]) for k, e in files.items())
    tracking = stated.tracking if stated else None
    return Written(game, factions, digest(figures), translator.cards, tracking)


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
        needs_limit=file.needs_limit,
        boxes=file.boxes,
    )


class _Translator:
    def __init__(self, files: Mapping[str, forms.WrittenFaction], game: GameData) -> None:
        self.problems: list[str] = []
        self.cards: dict[str, FiledCard] = {}
        self._game, self._place, self._faction = game, "", ""
        self._factions = {faction_of(place, each) for place, each in files.items()} - {""}
        self._texts = {name: text for e in files.values() for name, text in e.rules.items()}
        self._templates = {key: card for e in files.values() for key, card in e.templates.items()}
        self._compiled = {slug(each.name): each.id for each in game.common.categories}
        self.categories = [key for each in files.values() for key in each.categories]
        self._tables: dict[str, tuple[str, str, str]] = {}  # Each id's file, table and faction.
        self._inherited: set[tuple[str, str]] = set()  # The faults of templates, said there alone.
        self._stats_asked: dict[
            tuple[str, str], str
        ] = {}  # The place of a template that names one.
        self._is_template = self._is_like = False
        for place, file in files.items():
            faction = faction_of(place, file)
            for table, key in [(name, key) for name in _TABLES for key in getattr(file, name)]:
                self._place, here = f"{place}: {table}.{key}", (place, table, faction)
                if (first := self._tables.setdefault(key, here)) != here:
                    self._fault("", f"this id is already used under {first[1]} in {first[0]}.")
                elif table in ("cards", "options"):
                    card = getattr(file, table)[key]
                    self.cards[key] = FiledCard(table, faction, self._filled(card), card)
        self._check_templates(files)

    def faction(self, place: str, file: forms.WrittenFaction) -> FactionData:
        def entries(table: str, make: Any) -> Iterator[DataEntry]:
            for key, each in getattr(file, table).items():
                self._place = f"{place}: {table}.{key}"
                self._is_like = bool(getattr(each, "like", None))
                yield make(key, each)

        key = self._faction = faction_of(place, file)
        return FactionData(
            key,
            (file.name or _titled(key)) if key else "",
            file.aliases,
            entries=tuple(entries("cards", self._card)),
            shared=(*entries("options", self._card), *entries("groups", self._group)),
            categories=tuple(entries("categories", self._category)),
        )

    def extra_percent(self, place: str, file: forms.WrittenGame) -> tuple[DataModifier, ...]:
        self._place = f"{place}: extra_percent"
        return tuple(
            DataModifier("increment", "", each.add, *self._applying(each, "fleet"))
            for each in file.extra_percent
        )

    def check_boxes(self, place: str, boxes: Iterable[str]) -> None:
        self._place = place
        stats = {name for each in self.cards.values() for name in each.card.stats}
        for name in boxes:
            if stats and name not in stats:
                self._fault("", f'boxes: no card has a stat "{name}".{did_you_mean(name, stats)}')

    def _check_templates(self, files: Mapping[str, forms.WrittenFaction]) -> None:
        self._is_template = True
        for place, file in files.items():
            for key, template in file.templates.items():
                self._place = f"{place}: templates.{key}"
                self._faction = faction_of(place, file)
                self._filled(template)
                self._card(key, template.but(like=None))
        self._is_template = False

    def _fault(self, key: str, cause: str) -> None:
        if self._is_template:
            self._inherited.add((key, cause))
        elif self._is_like and (key, cause) in self._inherited:
            return
        self.problems.append(f"{self._place}{'.' * bool(key)}{key}: {cause}")

    def _known(self, at: str, name: str, known: Collection[str], what: str) -> str:
        """The id of what a name stands for. `at` is the key that holds the name."""
        key = name.lower() if name.lower() in known else slug(name)
        if key in known:
            return key
        cause = f'there is no {what} "{name}"'
        if self._is_template and "stat" in what:  # Only its cards may have the stat.
            self._stats_asked[at, name] = f"{self._place}.{at}"
        elif self._is_like and (place := self._stats_asked.get((at, name))):
            self._fault("", f"{cause}, which {place} names.{did_you_mean(name, known)}")
        else:
            self._fault(at, f"{cause}.{did_you_mean(name, known)}")
        return key

    def _category_id(self, name: str) -> str:
        key = self._known("category", name, [*self.categories, *self._compiled], "category")
        return key if key in self.categories else self._compiled.get(key, key)

    def _any_id(self, at: str, name: str) -> str:
        return self._known(at, name, self._tables, "card, option, group or category")

    def _filled(self, card: forms.WrittenCard) -> forms.WrittenCard:
        """The card over its templates. Lists are joined, and tables merged."""
        used: list[str] = []
        while card.like:
            key = card.like if used else self._known("like", card.like, self._templates, "template")
            if key in used and self._is_template:
                self._fault("like", f'the template "{key}" is like itself.')
            if key in used or (template := self._templates.get(key)) is None:
                break
            used.append(key)
            card = laid_over(template, card, "like")
        return card

    def _card(self, key: str, written: forms.WrittenCard) -> DataEntry:
        card, is_option = self._filled(written), key in self._options
        is_model = not is_option if card.model is None else card.model
        name, categories = written.name or _titled(key), (*map(self._category_id, card.category),)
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
            | {self._known("costs", k, costs, "cost"): v for k, v in card.costs.items()},
            categories=categories,
            primary=categories[0] if categories else "",
            entries=self._taken(key, card.takes, card.stats),
            infos=tuple(self._infos(key, name, card)),
            traits={"kind": card.kind} if card.kind else {},
        )
        if only := next((each.faction for each in card.needs if each.faction), ()):
            entry.traits["only_for"] = tuple(map(slug, only))
        entry.traits["can_differ"] = True
        entry.modifiers = tuple(e for e in self._changes(card) if e.field.startswith("cost:"))
        return self._limited(self._withheld(entry, card.needs), card, "holder", card.stats)

    @cached_property
    def _options(self) -> dict[str, forms.WrittenCard]:
        return {key: each.card for key, each in self.cards.items() if each.table == "options"}

    def _infos(self, key: str, name: str, card: forms.WrittenCard) -> Iterator[DataInfo]:
        if card.stats:
            changes = tuple(e for e in self._changes(card) if e.field.startswith("value:"))
            kind = self._game.model.title()
            yield DataInfo(f"{key}/stats", name, type=kind, values=card.stats, modifiers=changes)
        for position, each in enumerate(card.profiles):
            yield DataInfo(f"{key}/{position}", each.name, type=each.type, values=each.stats)
        for rule in card.rules:
            if rule not in self._texts:
                hint = did_you_mean(rule, self._texts)
                self._fault("rules", f'there is no text for "{rule}" under [rules].{hint}')
            yield DataInfo(f"rule/{rule}", rule, "rule", text=self._texts.get(rule, ""))
        if card.text:
            yield DataInfo(f"{key}/text", name, "rule", text=card.text)

    def _changes(self, card: forms.WrittenCard) -> Iterator[DataModifier]:
        fields = {each.id: f"cost:{each.id}" for each in self._game.costs}
        fields |= {"cost": f"cost:{POINTS}"} | {slug(e): f"value:{e}" for e in card.stats}
        for change in card.changes:
            needs = self._applying(change, "self")
            for name, amount in change.add.items():
                field = fields.get(self._known("changes.add", name, fields, "cost or stat"), "")
                yield DataModifier("increment", field, amount, *needs)
            for name, text in change.set.items():
                field = fields.get(self._known("changes.set", name, fields, "cost or stat"), "")
                value = (
                    self._figure("changes.set", text, name) if field.startswith("cost:") else text
                )
                yield DataModifier("set", field, value, *needs)

    def _taken(
        self, holder: str, takes: Iterable[forms.WrittenGroup], stats: Mapping[str, str]
    ) -> tuple[DataEntry, ...]:
        entries = []
        for position, each in enumerate(takes):
            if each.id is None:
                entries.append(self._group(f"{holder}/{position}", each, stats))
                continue
            link = DataEntry(f"{holder}/{position}", link=self._takable(each.id))
            entries.append(self._limited(self._withheld(link, each.needs), each, "holder", stats))
        return tuple(entries)

    def _takable(self, name: str) -> str:
        _, table, faction = self._tables.get(name, ("", "", ""))
        if table == "categories":
            self._fault("takes", f'"{name}" is a category; write {{ category = "{name}" }}.')
        elif self._faction and faction not in ("", self._faction):
            self._fault("takes", f'"{name}" is of {faction} alone; move it to game.toml.')
        return self._known("takes", name, self._tables, "option")

    def _group(
        self, key: str, group: forms.WrittenGroup, stats: Mapping[str, str] | None = None
    ) -> DataEntry:
        wanted = set(map(self._category_id, group.category))
        alike = [
            DataEntry(f"{key}/{option}", link=option)
            for option, card in self._options.items()
            if any(slug(each) in wanted for each in card.category)
        ]
        name = group.name or _titled(next(iter(group.category), "options") if "/" in key else key)
        entries = self._taken(key, group.takes, stats or {})
        entries += tuple(each for each in alike if all(each.link != e.link for e in entries))
        members = [each.link for each in entries]
        default = group.default and self._known("default", group.default, members, "member")
        entry = DataEntry(key, name, "group", entries=entries, default=default or "")
        return self._limited(self._withheld(entry, group.needs), group, "holder", stats or {})

    def _category(self, key: str, category: forms.WrittenCategory) -> DataEntry:
        entry = DataEntry(key, category.name or _titled(key), "category")
        return self._limited(entry, category, "fleet", {})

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
                self._fault(f"limits[{position}]", "it has neither a min nor a max.")
            for word in re.findall(r"\{(\w+)\}", limit.message):
                if word not in _PLACEHOLDERS:
                    hint = did_you_mean(word, _PLACEHOLDERS)
                    self._fault("message", f"nothing fills in {{{word}}}.{hint}")
            least, most = limit.min, limit.max
            are_numbers = isinstance(least, int | float) and isinstance(most, int | float)
            if are_numbers and not limit.plus and least > most:  # type: ignore[operator]
                self._fault("min", f"{least} is more than its max, {most}.")
            if limit.if_taken:
                taken = forms.WrittenCondition(has=entry.link or entry.id)
                limit = limit.but(when=(*limit.when, taken))
            for constraint in self._constraints(f"{entry.id}/{position}", limit, within, stats):
                entry.constraints += (constraint,)
                entry.modifiers += tuple(self._raises(constraint, limit, within))
        return entry

    def _constraints(
        self, key: str, limit: forms.WrittenLimit, within: str, stats: Mapping[str, str]
    ) -> Iterator[Constraint]:
        scope, field = _SCOPES[limit.within or within], "selections"
        if limit.of == "kinds":
            field = limit.of
        elif limit.of or limit.percent:
            costs = [each.id for each in self._game.costs]
            cost = self._known("of", limit.of or POINTS, costs, "cost")
            field = f"{'limit' if limit.percent else 'cost'}:{cost}"
        is_deep = scope != "parent" or field != "selections"
        query = Query(field, scope, deep=is_deep, forces=scope == "roster", percent=limit.percent)
        bounds: dict[Any, Any] = {"min": limit.min, "max": limit.max}
        for kind, bound in bounds.items():
            if bound is not None:
                is_named = isinstance(bound, str)
                value, figure = self._bound(kind, bound, stats) if is_named else (bound, "")
                wording = (limit.rule or "", limit.message, figure, limit.gauge, limit.warning)
                yield Constraint(f"{key}/{kind}", kind, value, query, *wording)

    def _bound(self, at: str, name: str, stats: Mapping[str, str]) -> tuple[int | float, str]:
        """A stat's figure; or no limit, with the name of the number that sets one."""
        by_key = {slug(key): value for key, value in stats.items()}
        numbers = [*self._game.figures, *(key for e in self._game.modes for key in e.figures)]
        key = self._known(at, name, [*by_key, *numbers], "stat or number")
        if key in numbers and key not in (*by_key, *self._game.figures):
            for mode in self._game.modes:
                if key not in mode.figures:
                    self._fault(at, f'games.{mode.id}.numbers lacks "{key}"; -1 means no limit.')
        return (self._figure(at, by_key[key], name), "") if key in by_key else (-1, key)

    def _figure(self, at: str, text: str, name: str) -> int:
        if text.isascii() and text.isdecimal() and len(text) < 8:
            return int(text)
        self._fault(at, f'{name} must be a whole number here, not "{text}".')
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
        query = _MFV if table.each.lower() == "mfv" else self._count("each", table.each, within)
        return self._conditions(table.when, within), ((Repeat(query, table.per),),)

    def _count(self, at: str, name: str, within: str) -> Query:
        return Query(
            scope=_SCOPES[within], of=self._any_id(at, name), deep=True, forces=within == "fleet"
        )

    def _conditions(
        self, written: Iterable[forms.WrittenCondition], within: str
    ) -> tuple[Condition, ...]:
        return tuple(each for table in written for each in self._comparisons(table, within))

    def _comparisons(self, table: forms.WrittenCondition, within: str) -> Iterator[Condition]:
        within = table.within or within
        if table.has and table.at_most is not None:
            yield Condition("<=", self._count("has", table.has, within), table.at_most)
        if table.has and (table.at_least is not None or table.at_most is None):
            yield Condition(">=", self._count("has", table.has, within), table.at_least or 1)
        if table.lacks:
            yield Condition("=", self._count("lacks", table.lacks, within), 0)
        if table.mfv_over is not None:
            yield Condition(">", _MFV, table.mfv_over)
        if table.mfv_up_to is not None:
            yield Condition("<=", _MFV, table.mfv_up_to)
        modes = [each.id for each in self._game.modes]
        games = (
            Query("game", of=self._known("game", each, modes, "game type")) for each in table.game
        )
        factions = (
            self._known("faction", each, self._factions, "faction") for each in table.faction
        )
        choices = (
            [Condition(">", each, 0) for each in games],
            [Condition("is", Query(scope="force", of=each)) for each in factions],
            [Condition("is", Query(of=self._any_id("on", each))) for each in table.on],
            [Condition("and", parts=self._conditions([each], within)) for each in table.any],
        )
        yield from (Condition("or", parts=tuple(each)) for each in choices if each)
