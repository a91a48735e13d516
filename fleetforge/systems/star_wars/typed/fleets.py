"""A fleet from its lines: ships with their upgrades, squadrons and objectives.

Namesakes are told apart by what their line says, their place, any era's price, the faction, the
commander that the header names, and the ship's bar. What is still open after that is asked.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import ClassVar

from fleetforge.core.catalogue import Points
from fleetforge.core.document import DocumentLine, Purpose
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import GameMode
from fleetforge.rosters.roster import RosterEvent, RosterPick
from fleetforge.rosters.typed.assembler import Assembler, Statement, distinct
from fleetforge.rosters.typed.header import Header
from fleetforge.rosters.typed.phrases import Cost, Mention, scan, values_of
from fleetforge.rosters.typed.vocabulary import Vocabulary
from fleetforge.systems.star_wars.cards import COMMANDER, StarWarsCard
from fleetforge.systems.star_wars.typed.names import add_card_names, known_cards

_MOST_READINGS = 5_000
_TIMES = re.compile(r"\d ?[x×]|[x×] ?\d")


@dataclass(slots=True, eq=False)
class _Entry:
    said: Statement
    mention: Mention
    cards: list[StarWarsCard]  # What it could still be. None, for an id that the catalogue lacks.
    cost: Cost | None  # As typed for this card alone.
    line: DocumentLine
    count: int
    ship: "_Entry | None" = None  # The one that it stands under.
    upgrades: list["_Entry"] = field(default_factory=list)
    total: Points | None = None  # Of a ship with its upgrades, as typed on its own line.
    is_each: bool = False  # A sum shows that its typed cost is that of one.

    @property
    def points(self) -> int:
        """At today's prices, with its upgrades."""
        own = self.cards[0].cost if self.cards else 0
        return self.count * (own + sum([each.points for each in self.upgrades]))

    @property
    def typed(self) -> Points:
        """At the prices that were typed, with its upgrades."""
        if self.total is not None:
            return self.total
        upgrades = self.count * sum(each.typed for each in self.upgrades)
        if self.cost is None:
            return upgrades + self.count * (self.cards[0].cost if self.cards else 0)
        return upgrades + self.cost.value * (self.count if self.is_each else 1)

    def keep(self, test: Callable[[StarWarsCard], bool]) -> None:
        """Keeps the cards that pass a test, unless none does."""
        if len(self.cards) > 1:
            self.cards = [each for each in self.cards if test(each)] or self.cards

    def is_priced_as(self, card: StarWarsCard) -> bool:
        """Whether its typed cost is, in any era, that of one such card or of its count."""
        cost = self.cost
        return cost is not None and any(cost.value in (e, e * self.count) for e in _prices(card))


def _prices(card: StarWarsCard) -> tuple[int, ...]:
    return card.cost, *card.earlier_costs


def _has_cost_in(costs: set[Points], card: StarWarsCard) -> bool:
    return not costs.isdisjoint(_prices(card))


class FleetAssembler(Assembler):
    KEYWORDS: ClassVar[dict[str, str]] = {
        "flagship": "flagship|flag",
        "limit": "limit|max",
        "total": "total|subtotal|cost",
        "none": "none|no upgrade|no squadron|no squad|naked",
        "filler": "fleet|list|points|pts|game|vassal|star wars|armada",
    }

    def __init__(self, catalogue: RosterCatalogue, header: Header, *, is_own: bool) -> None:
        self._cards = known_cards(catalogue)
        super().__init__(catalogue, header, is_own=is_own)
        self._entries: list[_Entry] = []
        self._tops: list[_Entry] = []  # Those that stand under no ship.
        self._ship: _Entry | None = None  # The one that can still take upgrades.
        self._in_squadrons = False
        self._commander: _Entry | None = None  # As the header names it.
        self._unsummed: list[_Entry] = []
        self._sums: list[tuple[Statement, list[_Entry]]] = []

    def add_names(self, vocabulary: Vocabulary) -> None:
        add_card_names(vocabulary, self._cards)

    def is_usual(self, limit: int, mode: GameMode) -> bool:
        least, most = (mode.figures.get(each, limit) for each in ("least_limit", "most_limit"))
        return least <= limit <= most

    def heading(self, said: Statement) -> None:
        keywords = said.phrase.values("keyword")
        if said.phrase.costs and set(keywords) <= {"total", "filler"}:
            self._sums.append((said, self._unsummed))
            self._unsummed, self._ship = [], None
            return
        self._check_slots(said, ())
        self.uses.append(said.use(Purpose.HEADING, costs=_numbers(said.phrase.costs)))
        if {"squadron", "ship", "objective"}.intersection(keywords):
            self._in_squadrons = "squadron" in keywords
            self._unsummed, self._ship = [], None

    def entry(self, said: Statement) -> None:
        mentions = said.phrase.mentions
        made = [self._entry(said, each) for each in mentions]
        if self._names_the_commander(made):
            self.uses.append(said.use(Purpose.HEADING))
            if self._commander:
                self.ask(said.line, "the commander is given twice")
            self._commander = made[0]
            return
        last = made[-1]
        if len(made) > 1 and last.cost and not any(each.cost for each in made[:-1]):
            is_a_ship = any(each.kind == "ship" for each in made[0].cards)
            if is_a_ship and not any(map(last.is_priced_as, last.cards)):
                made[0].total, last.cost = last.cost.value, None  # `Ship - Upgrade (total)`
            elif all(card.kind == "objective" for each in made for card in each.cards):
                last.cost = None
        if len(last.mention.costs) > 1 and any(e.kind != "upgrade" for e in made[0].cards):
            made[0].total = last.mention.costs[-1].value  # `2 x Gnat (10) = 20`
            last.is_each |= last.count > 1 and len(made) == 1
        for each in made:
            self._place(each)
        if said.phrase.tags:
            self._check_slots(said, made)
        tops = [each for each in made if each.ship is None and each.cards]
        for each in tops[1:]:
            is_apart = each.mention.follows or each.mention.count or tops[0].cost
            if not is_apart and each.cards[0].kind in ("ship", "squadron"):
                self.ask(said.line, "it runs two ships or squadrons together; part them by a comma")

    def respelt(self, said: Statement) -> Statement | None:
        """A name with a slip in it is read if its price is right, or if it is an objective."""
        text, phrase = said.line.text, said.phrase
        known = [each.span for each in phrase.mentions]
        start = min(each[0] for each in (phrase.strays[0].span, *known))
        end = max(each[1] for each in (phrase.strays[-1].span, *known))
        costs = [*phrase.costs, *(cost for each in phrase.mentions for cost in each.costs)]
        if len(costs) > 1 or (not costs and ":" not in text[:start]):
            return None
        words = text[text.find(":") + 1 if ":" in text[:start] else 0 : end].strip()
        words = text[start:end] if costs and not words else words
        count = words[: len(words) - len(words.lstrip("0123456789x× "))] if " " in words else ""
        words = words.removeprefix(count)
        if costs:
            words = text[text.find(words) : text.rfind(costs[0].text)].strip() or words
        found = []
        for name in self.vocabulary.closest(words, 0.84):
            again = scan(text.replace(words, name, 1), self.vocabulary)
            if len(again.mentions) == 1 and not again.strays:
                if any(each.meanings == again.mentions[0].meanings for each in phrase.mentions):
                    return None  # The name is whole, so the other words say something more.
                entry = self._entry(said, again.mentions[0])
                cards = [e for e in entry.cards if entry.is_priced_as(e) or e.kind == "objective"]
                if cards or (not costs and COMMANDER in again.values("keyword")):
                    found.append(Statement(said.line, again, (words, *said.read)))
        return found[0] if len(found) == 1 else None

    def picks(self, event: RosterEvent | None) -> tuple[RosterPick, ...]:
        self._settle_faction()
        self._tell_apart()
        self._find_unit_prices()
        self._seat_commander()
        by_line: dict[DocumentLine, list[_Entry]] = {}
        for each in self._entries:
            by_line.setdefault(each.line, []).append(each)
            self._question(each)
        for entries in by_line.values():
            self._account_for(entries)
        for said, entries in self._sums:
            self._account_for_sum(said, entries)
        return tuple(self._picks(self._tops))

    def _check_slots(self, said: Statement, made: Sequence[_Entry]) -> None:
        """A slot's name is a label. Alone it stands for a card that is not named."""
        phrase = said.phrase
        if self._ship and not any(each.ship for each in made):
            is_a_slot = {"option", COMMANDER}.intersection(phrase.values("keyword"))
            if is_a_slot and ":" not in said.line.text and not said.line.is_settled:
                self.ask(said.line, "it gives a kind of upgrade, but no card")

    def _entry(self, said: Statement, mention: Mention) -> _Entry:
        cards = [self._cards[each.value] for each in mention.meanings]
        count = (mention.count or 1) * (mention.copies or 1)
        entry = _Entry(said, mention, cards, mention.cost, said.line, count)
        entry.is_each = bool(mention.cost and mention.cost.is_each)
        if len(cards) > 1 and mention.tags:
            keywords, factions = (set(values_of(mention.tags, e)) for e in ("keyword", "faction"))
            entry.keep(lambda card: card.kind in keywords)
            entry.keep(lambda card: card.type in keywords)
            entry.keep(lambda card: not factions.isdisjoint(card.factions))
        return entry

    def _names_the_commander(self, made: list[_Entry]) -> bool:
        """Whether it is the header's `Commander:`, as against a line of the ship above."""
        mention, line = made[0].mention, made[0].line
        is_labelled = mention.follows == ":" and COMMANDER in values_of(mention.tags, "keyword")
        is_aboard = self._ship is not None and (
            line.is_under(self._ship.line) or not line.follows_gap
        )
        return len(made) == 1 and is_labelled and not is_aboard

    def _place(self, entry: _Entry) -> None:
        """Puts an entry under the ship above it, or among the ships and squadrons."""
        ship, line = self._ship, entry.line
        is_under = ship is not None and (line is ship.line or line.is_under(ship.line))
        if len(entry.cards) > 1:
            is_outdented = ship and any(
                not line.is_under(ship.line) and e.line.is_under(ship.line) for e in ship.upgrades
            )
            if ship is None or is_outdented:
                entry.keep(lambda card: card.kind != "upgrade")
            elif is_under and not any(
                e.kind == "squadron" and entry.is_priced_as(e) for e in entry.cards
            ):
                entry.keep(lambda card: card.kind == "upgrade")
            else:
                entry.keep(entry.is_priced_as)
        if is_under and [each.kind for each in entry.cards] == ["squadron"]:
            self._place_pilot(entry)
        kinds = {each.kind for each in entry.cards}
        if ship and ("upgrade" in kinds or (not kinds and is_under)):
            entry.ship = ship
            if entry.count == ship.count > 1:  # One for each, since no ship may have two.
                entry.count, entry.cost = 1, None
            ship.upgrades.append(entry)
        elif "objective" not in kinds:
            is_a_ship = "ship" in kinds or not (kinds or self._in_squadrons)
            if ship and "ship" in kinds and is_under and line is not ship.line and ship.upgrades:
                self._doubt_depth(entry, ship)
            self._ship = entry if is_a_ship else None
            self._unsummed.append(entry)
            self.has_begun = True
        self._entries.append(entry)
        if entry.ship is None:
            self._tops.append(entry)

    def _doubt_depth(self, entry: _Entry, ship: _Entry) -> None:
        if not entry.line.is_settled:
            reason = f"it names a ship, but stands among the upgrades of {ship.mention.text}"
            self.ask(entry.line, reason, [("a ship of its own", entry.line.text)])

    def _place_pilot(self, entry: _Entry) -> None:
        """A squadron among a ship's upgrades may stand for the upgrade of the same name."""
        pilot, named = entry.cards[0], self._commander
        others = [e for e in self._cards.values() if e.name == pilot.name and e.kind == "upgrade"]
        if named and pilot in named.cards:
            named.cards = entry.cards = [e for e in others if e.type == COMMANDER] or entry.cards
            entry.mention = replace(entry.mention, meanings=())
        elif others and not (entry.mention.id or entry.line.is_settled):
            self.ask_which(entry.line, entry.mention, [each.id for each in (pilot, *others)])
            entry.cards = others[:1]

    def _settle_faction(self) -> None:
        if self.header.faction is None and not self.is_own:
            votes = Counter(
                faction
                for entry in self._entries
                for faction in {each for card in entry.cards for each in card.factions}
                if all(card.factions for card in entry.cards)
            )
            best = [each for each, n in votes.items() if n == max(votes.values())]
            best = [each for each in best if each in self.hints] or best
            self.header.faction = best[0] if len(best) == 1 else None

    def _tell_apart(self) -> None:
        open_ = [each for each in self._entries if len(each.cards) > 1]
        faction, named = self.header.faction, self._commander
        for entry in open_:
            if faction:
                entry.keep(lambda card: card.suits(faction))
            entry.keep(entry.is_priced_as)
        open_ = [each for each in open_ if len(each.cards) > 1]
        for ship in {each.ship: None for each in open_ if each.ship}:
            self._fit_total(ship)
        able = [e for e in self._entries if any(card.type == COMMANDER for card in e.cards)]
        able = [e for e in able if named is None or set(e.cards) & set(named.cards)] or able
        is_led = any(len(each.cards) == 1 for each in able)
        for entry in open_:
            is_flagged = entry.ship and "flagship" in values_of(entry.ship.mention.tags, "keyword")
            if entry.cost is not None and named is None:
                continue  # A price that fits none of them is a question.
            if is_led or (named and not set(entry.cards) & set(named.cards)):
                entry.keep(lambda card: card.type != COMMANDER)
            elif able == [entry] or (is_flagged and entry in able):
                entry.keep(lambda card: card.type == COMMANDER)
            if entry.ship and entry.cost is None and all(e.icons for e in entry.cards):
                entry.keep(partial(_has_slots, entry.ship, entry))

    def _fit_total(self, ship: _Entry) -> None:
        """Keeps the namesakes with which a ship comes to its typed total, in any era."""
        sums = (said.phrase.costs[0].value for said, each in self._sums if each == [ship])
        total = ship.total if ship.total is not None else next(sums, None)
        parts = [each for each in (ship, *ship.upgrades) if each.cards]
        if total is None:
            return
        for entry in parts:
            others = {0}
            for part in (each for each in parts if each is not entry):
                prices = {e * part.count for card in part.cards for e in _prices(card)}
                prices = {int(part.cost.value)} if part.cost else prices
                others = {a + b for a, b in product(others, prices)}
                if len(others) > _MOST_READINGS:
                    return
            entry.keep(partial(_has_cost_in, {total - each for each in others}))

    def _find_unit_prices(self) -> None:
        """One builder gives the price of one on a counted line. Its sums show that."""
        tops = self._tops
        sums = [(said.phrase.costs[0].value, entries) for said, entries in self._sums]
        for total, entries in (*sums, (self.header.total, tops)):
            counted = [e for e in entries if e.count > 1 and e.cost and not e.is_each]
            more = sum((e.count - 1) * e.cost.value for e in counted if e.cost)
            if more and total == sum(each.typed for each in entries) + more:
                for each in counted:
                    each.is_each = True

    def _seat_commander(self) -> None:
        """The header's commander should be aboard a ship. If it is plain which, put it there."""
        named = self._commander
        if named is None or not named.cards:
            return
        if any(set(each.cards) & set(named.cards) for each in self._entries):
            return
        tops = self._tops
        if self.header.total == sum(each.typed for each in tops):
            return  # The builder's own total is without it.
        ships = [each for each in tops if each.cards and each.cards[0].kind == "ship"]
        marked = [e for e in ships if "flagship" in values_of(e.mention.tags, "keyword")] or ships
        is_led = any(e.cards[0].type == COMMANDER for e in self._entries if e.cards)
        if len(marked) != 1 or is_led or marked[0].count > 1:
            reason = "no ship carries this commander; write it under its flagship"
            if not named.line.is_settled:
                self.ask(named.line, reason)
            return
        named.ship = marked[0]
        marked[0].upgrades.append(named)
        self._entries.append(named)
        self.uses = [each for each in self.uses if each.line is not named.line]

    def _question(self, entry: _Entry) -> None:
        mention, line = entry.mention, entry.line
        if len(entry.cards) > 1:
            self.ask_which(line, mention, [each.id for each in entry.cards])
        if len(entry.cards) != 1:
            return
        card, keywords = entry.cards[0], mention.tags and values_of(mention.tags, "keyword")
        is_unpriced = entry.cost is not None and not entry.is_priced_as(card)
        rivals = [self._cards[each.value] for each in mention.meanings] if is_unpriced else []
        rivals = [each for each in rivals if each is not card and entry.is_priced_as(each)]
        if card.kind == "upgrade" and entry.ship is None:
            self.ask(line, f"{card.name} is an upgrade, and stands under no ship")
        elif line.is_settled or mention.id:
            return
        elif rivals and entry.cost and not entry.cost.is_old:
            self.ask_which(line, mention, [each.id for each in (card, *rivals)])
        elif "unofficial" in keywords and not entry.is_priced_as(card):
            reason = f"it is from an unofficial set, so it may not be the official {card.name}"
            self.ask(line, reason, [(f"the official {card.name}", f"{{{card.id}}}")])
        elif mention.count or entry.cost is None or is_unpriced or (entry.ship or entry).count > 1:
            self._question_count(entry, card)

    def _question_count(self, entry: _Entry, card: StarWarsCard) -> None:
        mention, line, cost = entry.mention, entry.line, entry.cost
        ships = entry.ship.count if entry.ship else 1
        is_one_only = card.is_unique and not self.is_own
        may_be_a_price = card.kind == "upgrade" or (
            entry.count in _prices(card) and (card.kind == "ship" or card.is_unique)
        )
        if ships > 1 and (is_one_only or mention.count not in (None, ships)):
            self.ask(line, f"it stands under {ships} ships; give each its own line")
        elif entry.count > 1 and may_be_a_price and not _TIMES.search(line.text):
            self.ask(line, f"{entry.count} may be a cost")
        elif card.kind in ("ship", "squadron") and not entry.is_priced_as(card):
            counts = [1, 2, 3] * (mention.is_plural and not (mention.count or card.is_unique))
            if cost and cost.is_bare and 1 < cost.value < card.cost * entry.count / 2:
                counts = [int(cost.value)]
            if counts:
                readings = [(f"{n} x {card.name}", f"{n} x {{{card.id}}}") for n in counts]
                span = None if cost else mention.span
                self.ask(line, "it does not plainly say how many", readings, span)

    def _account_for(self, entries: Sequence[_Entry]) -> None:
        """Gives the audit one line's cards, and the first of its costs that is not today's."""
        cards = [each.cards[0].id for each in entries if each.cards]
        figures: dict[str, Sequence[object]] = {}
        for entry in (e for e in entries if e.cards and e.cards[0].id in self.catalogue.cards):
            card, cost = entry.cards[0], entry.cost
            times = 1 if entry.is_each else entry.count
            if entry.total is not None and entry.total != entry.points:
                units = [(entry.count, entry.points / entry.count)]
                figures = {"costs": (entry.total,), "fair": (entry.points,), "units": units}
            elif cost and cost.value not in (card.cost * times, entry.points):
                earlier = [each * times for each in card.earlier_costs]
                is_counted = card.kind in ("ship", "squadron") and not entry.is_each
                figures = {
                    "costs": (cost.value,),
                    "fair": (card.cost * times,),
                    "earlier": (*earlier, cost.value) if cost.is_old else earlier,
                    "units": [(entry.count, card.cost)] * is_counted,
                }
            if figures:
                break
        said = entries[0].said
        if bare := [e.text for each in entries for e in each.mention.costs if e.text.isdecimal()]:
            said = said._replace(read=(*said.read, *bare))
        self.uses.append(said.use(Purpose.ENTRY, cards=cards, **figures))

    def _account_for_sum(self, said: Statement, entries: Sequence[_Entry]) -> None:
        """A sum of the prices as they were typed needs no note: each old one has its own."""
        typed, fair = said.phrase.costs[0].value, list[Points]()
        for summed in (entries, entries[-1:], self._tops):
            fair += [sum(each.points for each in summed), sum(each.typed for each in summed)]
            if typed in fair:
                break
        self.uses.append(said.use(Purpose.HEADING, costs=(typed,), fair=distinct(fair)))

    def _picks(self, entries: Sequence[_Entry]) -> Iterator[RosterPick]:
        """Squadrons that stand one to a line become one pick."""
        counts: dict[object, list[_Entry]] = {}
        for each in entries:
            card = each.cards[0] if each.cards else None
            is_plain = card and card.kind == "squadron" and not each.mention.nickname
            counts.setdefault(card.id if card and is_plain else each, []).append(each)
        for first, *others in counts.values():
            yield self.pick(
                first.cards[0].id if first.cards else first.mention.id or "",
                first.count + sum(each.count for each in others),
                first.mention.nickname or first.said.nickname,
                tuple(self._picks(first.upgrades)) if first.upgrades else (),
            )


def _numbers(costs: Sequence[Cost]) -> list[Points]:
    return [each for cost in costs for each in cost.numbers]


def _has_slots(ship: _Entry, without: _Entry, card: StarWarsCard) -> bool:
    """Whether a ship's other cards leave the slots that a card needs."""
    others = [
        each.cards[0] for each in ship.upgrades if each is not without and len(each.cards) == 1
    ]
    bar = Counter(ship.cards[0].bar if ship.cards else ())
    bar.update(icon for each in others for icon in each.grants)
    bar.subtract(icon for each in (*others, card) for icon in each.icons)
    return all(bar[icon] >= 0 for icon in card.icons)
