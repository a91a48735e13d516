"""A roster from its lines: which squadron each thing belongs to, and which force each squadron."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, ClassVar

from fleetforge.core.document import DocumentLine, Purpose, Use
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.documents import validated
from fleetforge.rosters.edits import again, force_for
from fleetforge.rosters.filling import pick_of
from fleetforge.rosters.layout import ForceKind, layout_of
from fleetforge.rosters.offerings import FactionView
from fleetforge.rosters.roster import Roster, RosterEvent, RosterPick
from fleetforge.rosters.rows import Route, routes_of, twin_key
from fleetforge.rosters.tree import Tree
from fleetforge.rosters.typed.assembler import Assembler, Statement, distinct
from fleetforge.rosters.typed.battlescribe import REMARK, Unit, whole_units, with_shown_twins
from fleetforge.rosters.typed.exact import exact_data
from fleetforge.rosters.typed.names import FURTHER, add_cards, add_offers, names_of
from fleetforge.rosters.typed.open_cards import OpenCards
from fleetforge.rosters.typed.phrases import LONGEST_LINE, Phrase, scan, values_of
from fleetforge.rosters.typed.squadrons import Item, SquadronDraft, Style
from fleetforge.rosters.typed.vocabulary import Vocabulary, name_key, singulars

_BATTLESCRIBE_HEADING = re.compile(r"\+\+ .+ \+\+")
_ANY_ALLIES = re.compile(r"all(?:y|ies|ied)", re.I)
_ATTACHING = ("with", "w", "by", "escorted", "accompanied", "including", "incl", "carrying")
_ATTACHING_LAST = re.compile(rf"\b(?:{'|'.join(_ATTACHING)})\W*$", re.I)
_PARTING = re.compile(r"\s*(?:[,;|/\t]|  )\s*(?![\s+])")
_AND = re.compile(r" (?:and|&) ", re.I)
_LISTING = re.compile(r"[,;+&|\t]|  |\b(?:and|plus)\b", re.I)
_ONE_SQUADRON = re.compile(r"[^:,]*\b(?:squadron|sqn)(?: ?\d+)?:", re.I)


@dataclass(slots=True, eq=False)
class _Section:
    """The main force, or what stands under one heading for allies."""

    faction: str | None = None
    kinds: Sequence[str] = ()  # The labels that its heading could mean.
    is_further: bool = False
    nickname: str | None = None
    forces: dict[tuple[str | None, str | None], RosterPick] = field(default_factory=dict)


class RosterAssembler(Assembler):
    KEYWORDS: ClassVar[dict[str, str]] = Assembler.KEYWORDS | {
        "escort": "escort|accompaniment",
        "word": "wing|srs|hp|selections|patrol|battle|grand|main|core|large|medium|small"
        "|t1|t2|t3|station|platform",
    }

    def begin(self, lines: Sequence[DocumentLine]) -> None:
        """Only the factions that a list touches are opened for their options' names."""
        self._said: list[Statement | Unit | tuple[DocumentLine, dict[str, Any]]] = []
        self._is_battlescribe = any(_BATTLESCRIBE_HEADING.fullmatch(e.unquoted) for e in lines)
        catalogue, factions = self.catalogue, set[str]()
        units = whole_units(lines, catalogue) if self._is_battlescribe else ()
        self._units = {line: unit for unit in units for line in unit.lines}
        for line in lines:
            phrase = scan(line.text[:LONGEST_LINE], self.vocabulary)
            factions.update(phrase.values("faction"))
            cards = (e.value for each in phrase.mentions for e in each.meanings)
            factions.update(catalogue.cards[each].route[0] for each in cards)
        key = (type(self), tuple(sorted(factions)))
        if key not in catalogue.memo:
            catalogue.memo[key] = words = self.new_vocabulary()
            add_offers(words, catalogue, key[1] or [""])
        self.vocabulary = catalogue.memo[key]
        self._open_cards = OpenCards(catalogue, self.vocabulary)

    def add_names(self, vocabulary: Vocabulary) -> None:
        add_cards(vocabulary, self.catalogue)

    def is_further(self, force: str) -> bool:
        return force.startswith(FURTHER)

    def takes_whole(self, line: DocumentLine) -> bool:
        if self._is_battlescribe and REMARK.match(line.text):
            self.uses.append(Use(line, Purpose.ABOUT))
            return True
        if unit := self._units.get(line):
            if line is unit.lines[0]:
                self._said.append(unit)
            self.has_begun = True
            return True
        if (data := exact_data(line.text)) is not None:
            self._said.append((line, data))
            self.uses.append(Use(line, Purpose.ENTRY, names=(line.text,)))
            self.has_begun = True
        return data is not None or (not self.is_own and self._takes_open_card(line))

    def _takes_open_card(self, line: DocumentLine) -> bool:
        if self._open_cards.is_heading(line):
            self.heading(Statement(line, Phrase(), (line.text,)))
            return True
        if said := self._open_cards.statement(line):
            self.entry(said)
        return said is not None

    def entry(self, said: Statement) -> None:
        self._said.append(said)
        self.has_begun = True

    def heading(self, said: Statement) -> None:
        self._said.append(said)

    def picks(self, event: RosterEvent | None) -> tuple[RosterPick, ...]:
        self._settle_faction()
        header, layout = self.header, layout_of(self.catalogue)
        if header.force is None and not self.is_own:
            header.force = layout.main_force(self.catalogue.view(header.faction))
        empty = validated(Roster, header.terms(self.catalogue), "the list")
        self._empty = Tree(empty, self.catalogue, event)
        self._sections = [_Section(header.faction)]
        self._main: list[RosterPick] = []
        self._draft: SquadronDraft | None = None
        self._kinds: list[str] = []  # What the last heading calls the squadrons under it.
        self._is_grouped = False  # BattleScribe's text is still within the draft's entry.
        self._items: dict[DocumentLine, list[Item]] = {}
        exact: list[tuple[DocumentLine, dict[str, Any]]] = []
        for each in self._said:
            if isinstance(each, Unit):
                self._keep_exact(exact)
                self._keep_unit(each)
                continue
            if not isinstance(each, Statement):
                self._nest(exact, *each)
                continue
            self._keep_exact(exact)
            self._is_grouped &= each.line.depth > 0
            if not each.phrase.mentions or self._opens_allies(each):
                self._heading(each)
            for mention in each.phrase.mentions:
                self._items.setdefault(each.line, []).append(item := Item(each, mention))
                self._place(item)
        self._keep_exact(exact)
        self._close()
        for items in self._items.values():
            self._account_for(items)
        if not (self.is_own or self._is_battlescribe):
            self._ask_about_bare_kinds()
        further = [force for each in self._sections for force in each.forces.values()]
        return (*self._main, *further)

    def _ask_about_bare_kinds(self) -> None:
        """`Battleship - 170 pts` is a ship that lacks its class, unless one stands under it."""
        cards = self.catalogue.cards
        kinds = {name_key(each.kind) for each in cards.values() if each.is_model}
        lines = [each for each in self._said if isinstance(each, Statement)]
        for said, below in zip_longest(lines, lines[1:]):
            named = kinds.intersection(said.phrase.values("keyword"))
            if said.phrase.mentions or not named or said.line.is_settled:
                continue
            held = (cards.get(e.card) for e in self._items.get(below.line, ())) if below else ()
            has_ship = any(e and key in name_key(e.kind) for e in held for key in named)
            is_a_label = said.line.text.endswith((":", "s")) or said.line.is_framed
            if not has_ship and (any(each.value for each in said.phrase.costs) or not is_a_label):
                self.ask(said.line, "it gives a kind of ship, but no class of that kind follows")

    def _settle_faction(self) -> None:
        """Without one stated, the list is of the faction that most of its first ships have."""
        if self.header.faction or self.is_own:
            return
        votes, first = Counter[str](), None
        for said in (each for each in self._said if isinstance(each, Statement)):
            if self._opens_allies(said) and votes:
                break
            for mention in said.phrase.mentions:
                cards = (
                    self.catalogue.cards[e.value] for e in mention.meanings if e.kind == "card"
                )
                factions = {each.faction for each in cards if each.is_model} - {""}
                votes.update(factions)
                first = first or (said if factions else None)
        best = [each for each in votes if each in self.hints]
        best = best[:1] if len(best) == 1 else [e for e in votes if votes[e] == max(votes.values())]
        if len(best) > 1 and first:
            names = [self.catalogue.faction_names[each] for each in best]
            readings = [(each, f"Faction: {each}\n{first.line.text}") for each in names]
            self.ask(first.line, "the list does not say which faction leads it", readings)
        self.header.faction = best[0] if best else next(iter(self.hints), None)

    def _opens_allies(self, said: Statement) -> bool:
        phrase = said.phrase
        start = phrase.mentions[0].span[0] if phrase.mentions else len(said.line.text)
        tags = [each for each in phrase.tags if each.span[0] < start]
        is_named = not phrase.mentions and bool(values_of(tags, "faction"))
        forces = values_of(tags, "force")
        return (
            is_named or "allies" in values_of(tags, "keyword") or any(map(self.is_further, forces))
        )

    def _heading(self, said: Statement) -> None:
        phrase = said.phrase
        if not phrase.mentions:
            costs = [each for cost in phrase.costs for each in cost.numbers]
            self.uses.append(said.use(Purpose.HEADING, costs=costs))
            if "total" in phrase.values("keyword") and said.line.is_framed and costs:
                self.header.total = costs[0]
        if self._opens_allies(said):
            self._close()
            kinds = [e.removeprefix(FURTHER) for e in phrase.values("force") if self.is_further(e)]
            faction = next(iter(phrase.values("faction")), None)
            is_further = bool(kinds) or faction != self.header.faction
            is_any = any(_ANY_ALLIES.fullmatch(each.text) for each in phrase.tags)
            if is_any and not (self.is_own or self._is_battlescribe):
                kinds = []  # A player means whichever kind suits them, though one has this name.
            self._sections.append(_Section(faction, kinds, is_further, phrase.nickname))
        elif self._draft:
            self._draft.leave(said.line)
        self._kinds = phrase.values("keyword")

    def _place(self, item: Item) -> None:
        draft = self._draft
        if draft and draft.restates(item):
            return
        routes = self._routes(item)
        if draft and self._belongs_to(draft, item, routes):
            if draft.take(item) or self._takes_in_parts(draft, item):
                return
            is_apart = item.line is draft.first.line and item.mention.follows not in _ATTACHING
            if not routes or not (is_apart or item.line.is_settled or self._is_an_escort(routes)):
                draft.refuse(item)
                return
            is_run_on = is_apart and not _LISTING.search(item.line.text, *draft.gap_before(item))
            if is_run_on and not (item.mention.count or item.line.is_settled):
                self._ask_about(item, "it runs two ships together; part them by a comma", ())
        if not routes:
            self._ask_about(item, f'no ship above can take "{item.mention.text}"', ())
        elif (
            self._is_an_escort(routes) and self._main and not (self.is_own or item.line.is_settled)
        ):
            reason = "the squadron above cannot take these; write them under the one that they join"
            self._ask_about(item, reason, [("a squadron of their own", item.mention.text)])
        elif len(cards := distinct(each[-1].card for each in routes)) > 1:
            self.ask_which(item.line, item.mention, list(cards))
        else:
            self._open(item, routes[0])

    def _takes_in_parts(self, draft: SquadronDraft, item: Item) -> bool:
        """`+1 Sh, +1 Mv` is one option of some ships, and two of others."""
        phrases = [scan(each, self.vocabulary) for each in item.mention.text.split(",")]
        if len(phrases) == 1 or any(e.strays or len(e.mentions) != 1 for e in phrases):
            return False
        parts = [Item(item.said, each.mentions[0]) for each in phrases]
        return (
            not item.mention.count and all(map(draft.offers, parts)) and all(map(draft.take, parts))
        )

    def _belongs_to(self, draft: SquadronDraft, item: Item, routes: Sequence[Route]) -> bool:
        if self.is_own or self._is_battlescribe:
            return draft.holds(item) or (self._is_grouped and item.line.depth > 0)
        gap = item.line.text, *draft.gap_before(item)
        parting = _PARTING.search(*gap) or ((item.mention.count or 1) > 1 and _AND.search(*gap))
        is_listed = parting and not (
            item.mention.follows in _ATTACHING or _ONE_SQUADRON.match(item.line.text)
        )
        is_either = is_listed and routes and not self._is_an_escort(routes) and draft.offers(item)
        if parting and is_either and not item.line.is_settled:
            readings = [("in the same squadron", " with "), ("a squadron of its own", "\n")]
            reason = f"{item.mention.text} could join the squadron before it"
            self.ask(item.line, reason, readings, parting.span())
        keywords = values_of(item.mention.tags, "keyword")
        is_joined = "escort" in keywords or item.mention.follows in _ATTACHING
        is_joined = (
            is_joined
            or _ATTACHING_LAST.search(draft.items[-1].line.text) is not None
            or item.line.text.startswith("+ ")
            or item.line.bullet == "+" != draft.first.line.bullet
        )
        return draft.holds(item) or is_joined or not routes or self._is_an_escort(routes)

    def _is_an_escort(self, routes: Sequence[Route]) -> bool:
        return bool(routes) and all(map(layout_of(self.catalogue).prefers_parent, routes))

    def _routes(self, item: Item) -> list[Route]:
        """The ways to make it a squadron, in the likeliest faction and of the kind given."""
        catalogue, layout = self.catalogue, layout_of(self.catalogue)
        stated = values_of(item.mention.tags, "faction")
        near = [*stated, self._sections[-1].faction, self.header.faction]
        others = [catalogue.cards[each].route[0] for each in item.cards]
        for factions in (*([each] for each in near if each is not None), others or [""]):
            routes = [
                route
                for view in dict.fromkeys(map(catalogue.view, factions))
                for route in routes_of(layout, view.main_forces[0])
                if route[-1].card in item.cards
                or not item.keys.isdisjoint(map(name_key, names_of(catalogue, route[-1])))
            ]
            if routes:
                break
        written = name_key(item.mention.text)
        for names in ([written], list(singulars(written))):
            routes = [each for each in routes if name_key(layout.name(each[-1])) in names] or routes
        routes = [each for each in routes if layout.kind(each) in item.said.read] or routes
        for words in (values_of(item.mention.tags, "keyword"), self._kinds):
            routes = [
                each
                for each in routes
                if name_key(twin_key(each)[1].removesuffix(" Squadron")) in words
            ] or routes
        return [each for each in routes if not layout.prefers_parent(each)] or routes

    def _open(self, item: Item, route: Route) -> None:
        self._close()
        style: Style = (
            "own" if self.is_own else "battlescribe" if self._is_battlescribe else "typed"
        )
        kind = self._kind_for(route[0].view)
        self._draft = SquadronDraft(self._empty, item, route, kind, self._ask_about, style)
        self._is_grouped = self._is_battlescribe

    def _kind_for(self, view: FactionView) -> ForceKind | None:
        section = self._sections[-1]
        is_main = view is self._empty.main.offering.view
        if not section.is_further or (is_main and section.faction != view.id):
            return None
        kinds = layout_of(self.catalogue).forces_for(self._empty, view)
        return next((each for each in kinds if each.label in section.kinds), kinds[0])

    def _close(self) -> None:
        if draft := self._draft:
            draft.close()
            copies = draft.first.mention.copies or 1
            if copies > 1:
                draft.first.fair += [each * copies for each in draft.first.fair]
            force = draft.tree.at(draft.path[:-1])
            around = pick_of(force) if force and force.path else None
            self._keep([draft.pick] * min(copies, limits.PICKS_IN_ROSTER), around)
        self._draft = None

    def _keep_unit(self, unit: Unit) -> None:
        self._close()
        empty, view = self._empty, unit.readings[0].offering.view
        force = force_for(empty, view, self._kind_for(view))
        offered = [(each, force.offering.find(each.offering.key)) for each in unit.readings]
        shown = (
            each for each, offering in offered if offering and not empty.is_hidden(force, offering)
        )
        selection = next(shown, unit.readings[0])
        pick, around = selection.pick(), force.pick if force.path else None
        alone = around.but(picks=(*around.picks, pick)) if around else pick
        root = with_shown_twins(again(empty, empty.roster.but(picks=(alone,)))).units[-1]
        pick = pick_of(root)
        if around and layout_of(self.catalogue).is_marker(selection.offering):
            had = self._sections[-1].forces.get(key := (around.force, around.faction), around)
            others = (each for each in had.picks if each not in around.picks)
            self._sections[-1].forces[key] = had.but(picks=(pick, *others))
        else:
            self._keep([pick], around and around.but(picks=(*around.picks, pick)))
        cards = [each.offering.card for each in root.walk() if each.offering.card]
        costs = [] if unit.cost is None else [unit.cost]
        first, *rest = unit.lines
        self.uses.append(
            Use(first, Purpose.ENTRY, cards, (first.text,), "", (), costs, [root.points])
        )
        self.uses += [Use(each, Purpose.ENTRY, names=(each.text,)) for each in rest]

    def _keep(self, picks: list[RosterPick], force: RosterPick | None) -> None:
        """`force` holds the first of the picks, after whatever marks it."""
        section = self._sections[-1]
        if force is None:
            self._main += picks
        elif had := section.forces.get(key := (force.force, force.faction)):
            section.forces[key] = had.but(picks=(*had.picks, *picks))
        else:
            section.forces[key] = force.but(
                picks=(*force.picks[:-1], *picks), name=section.nickname
            )
        if len(self._main) > limits.PICKS_IN_ROSTER:
            raise InputError(f"the list holds over {limits.PICKS_IN_ROSTER:,} picks.")

    def _nest(
        self,
        above: list[tuple[DocumentLine, dict[str, Any]]],
        line: DocumentLine,
        data: dict[str, Any],
    ) -> None:
        """Puts an exact line under the nearest one that it is indented from."""
        if not above or not line.is_indented_under(above[0][0]):
            self._keep_exact(above)
        while above and not line.is_indented_under(above[-1][0]):
            above.pop()
        if len(above) > limits.NESTING:
            raise InputError(f"line {line.number} is indented more than {limits.NESTING} deep.")
        if above:
            above[-1][1]["picks"].append(data)
        above.append((line, data))

    def _keep_exact(self, above: list[tuple[DocumentLine, dict[str, Any]]]) -> None:
        if above:
            self._close()
            pick = validated(RosterPick, above[0][1], f"line {above[0][0].number}")
            if pick.is_force:
                self._sections.append(_Section(forces={(None, None): pick}))
            else:
                self._main.append(pick)
            above.clear()

    def _ask_about(self, item: Item, reason: str, readings: Iterable[tuple[str, str]]) -> None:
        start, end = item.mention.span
        readings, text = list(readings), item.line.text
        if any(words[:1].isdecimal() for _, words in readings):  # They replace its count too.
            start = len(re.sub(r"\d+ ?[x×]? ?$", "", text[:start]))
            bare = item.mention.cost if item.mention.count is None else None
            if bare and bare.is_bare and bare.text.strip("()[] ") == readings[0][1].split()[0]:
                end = text.index(bare.text, end) + len(bare.text)
        self.ask(item.line, reason, readings, (start, end))

    def _account_for(self, items: Sequence[Item]) -> None:
        said = items[0].said
        typed = [*said.phrase.costs, *(cost for each in items for cost in each.mention.costs)]
        priced = [each for each in items if each.mention.costs]
        is_whole = len(items) > 1 and len(priced) == 1 and priced[0] is items[-1]
        order = items if is_whole else [*priced, *items]
        fair = [cost for each in order for cost in each.fair]
        options = [each.fair[0] for each in items if each.fair and each.path is None]
        fair += [sum(options)] * bool(options)
        units = [unit for each in (items if is_whole else order[:1]) for unit in each.units]
        if any(len(e.mention.costs) > 1 or e.mention.costs[0].is_each for e in priced):
            fair += [price for _, price in units]  # That of one model, beside that of all.
        self.uses.append(
            said.use(
                Purpose.ENTRY,
                cards=[each.card for each in items if each.card],
                costs=[each.value for each in typed],
                fair=distinct(fair),
                units=units,
            )
        )
