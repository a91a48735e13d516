"""One squadron from what its lines name, made by the same edits as the builder makes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from fleetforge.core.catalogue import Points
from fleetforge.core.document import LARGEST_COUNT, DocumentLine
from fleetforge.core.findings import ListPath
from fleetforge.files.words import closest, fold
from fleetforge.rosters import edits
from fleetforge.rosters.data import tidy
from fleetforge.rosters.filling import changed, pick_of
from fleetforge.rosters.layout import ForceKind, layout_of
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.roster import Roster, RosterPick
from fleetforge.rosters.rows import Route, RowOffer, member_at, name_of, offers_at
from fleetforge.rosters.shapes import stated_limit
from fleetforge.rosters.tree import Tree
from fleetforge.rosters.typed.assembler import Statement
from fleetforge.rosters.typed.names import names_of, parts_of
from fleetforge.rosters.typed.phrases import Mention, Span, values_of
from fleetforge.rosters.typed.vocabulary import name_key, singulars

Ask = Callable[["Item", str, Sequence[tuple[str, str]]], None]
"""Asks about an item, with labels and the words that would stand in its place."""

Style = Literal["own", "battlescribe", "typed"]
"""Who wrote a list, which says how its options are counted."""


_LEAST_PRICE = 5


@dataclass(slots=True, eq=False)
class Item:
    """A mention in its place, and then what was made of it."""

    said: Statement
    mention: Mention
    card: str = ""
    path: ListPath | None = None  # Of its row, if it is a model.
    fair: list[Points] = field(default_factory=list)
    units: list[tuple[int, Points]] = field(default_factory=list)

    @property
    def line(self) -> DocumentLine:
        return self.said.line

    @property
    def cards(self) -> list[str]:
        return [each.value for each in self.mention.meanings if each.kind == "card"]

    @property
    def keys(self) -> set[str]:
        own = {each.value for each in self.mention.meanings if each.kind == "option"}
        return own | {name_key(self.mention.text)}

    def holds(self, other: "Item") -> bool:
        return other.line is self.line or other.line.is_under(self.line)


class SquadronDraft:
    """A list that holds this squadron alone, so that each edit costs the same in any list."""

    def __init__(
        self, empty: Tree, first: Item, route: Route, kind: ForceKind | None, ask: Ask, style: Style
    ) -> None:
        self._ask, self._style = ask, style
        added = edits.add(empty, route, first.mention.count or 0, kind=kind, choose=False)
        self.tree, self.path = edits.again(empty, added.fleet), added.path
        self.first, self.items = first, [first]
        self._open = [first]  # The models that what comes next may belong to, outermost first.
        self._typed: set[tuple[ListPath, str]] = set()
        self._counted: dict[ListPath, list[Item]] = {}
        self._tokens = 1
        self._unfilled: Item | None = None  # A token whose Wings have not come.
        first.card, first.path = route[-1].card, member_at(self.tree, self.path).path
        self._name(first)

    @property
    def pick(self) -> RosterPick:
        return pick_of(member_at(self.tree, self.path).top)

    def leave(self, line: DocumentLine) -> None:
        """A heading ends the models that it does not stand under."""
        self._open = [each for each in self._open if line.is_under(each.line)]

    def holds(self, item: Item) -> bool:
        return any(each.holds(item) for each in self._open)

    def gap_before(self, item: Item) -> Span:
        """What stands between an item and the one before it, if it is on the first line."""
        last = self.items[-1]
        is_first = item.line is last.line is self.first.line
        return (last.mention.span[1], item.mention.span[0]) if is_first else (0, 0)

    def restates(self, item: Item) -> bool:
        """Takes a model named again within itself: `Teuton Cruiser: 3x Teuton`."""
        outer = next((each for each in reversed(self._open) if each.holds(item)), None)
        is_titled = self.items == [self.first] and self.first.mention.count is None
        if (
            is_titled
            and item.mention.count
            and "unit" in values_of(self.first.mention.tags, "keyword")
        ):
            outer = outer or self.first  # `Teuton Squadron`, over `3 Teutons`.
        if outer is None or outer.path is None:
            return False
        body = member_at(self.tree, outer.path).body.offering
        is_its_body = self._style == "battlescribe" and self._names(item, body)
        if outer.card not in item.cards and not is_its_body:
            return False
        is_listed = item.line is outer.line and item.mention.follows not in (":", "")
        if self._style == "own" or (is_listed and self._style == "typed"):
            return False
        count, stated = item.mention.count, outer.mention.count
        parts = self._counted.setdefault(outer.path, [])
        is_repeated = (count and stated) or (count == stated and item.keys == outer.keys)
        is_nested = item.mention.follows == ":" or item.line.bullet.startswith(".")
        if is_repeated and self._is_open_to_doubt(item) and not is_nested:
            self._ask(item, "it is named twice; give each squadron one line of its own", ())
        elif stated and (count or stated) != stated:
            self._ask(item, f"it gives {count} of what is {stated} above", ())
        elif not stated and (count or self._style == "battlescribe"):
            siblings = [each for each in parts if not each.holds(item)]
            if siblings and any(path[: len(outer.path)] == outer.path for path, _ in self._typed):
                self._ask(item, "models of one class with different options need one line", ())
            number = sum(each.mention.count or 1 for each in (*siblings, item))
            self._edit(edits.resize(self.tree, outer.path, number).fleet)
            parts[:] = [*siblings, item]
        item.card, item.path = outer.card, outer.path
        self._note(item)
        return True

    def offers(self, item: Item) -> list[tuple[Item, RowOffer]]:
        """Where an item could go: with each model that offers it, the likeliest first."""
        around = [each for each in reversed(self._open) if each.holds(item)]
        if item.cards:  # Ships join the leader, unless they are indented under another.
            around = [*(each for each in around if each.line is not item.line), self.first]
        found: dict[ListPath, tuple[Item, RowOffer]] = {}
        for model in (*around, *reversed(self.items)):
            if model.path is None or model.path in found:
                continue
            offers = offers_at(self.tree, model.path)
            like = [each for each in offers if self._is_named(item, each)]
            if like := like or [each for each in offers if self._is_named_in_part(item, each)]:
                found[model.path] = model, self._best(item, like)
        return list(found.values())

    def take(self, item: Item) -> bool:
        """Gives an option, a token or more models to the model that offers them, if one does."""
        found = self.offers(item)
        if not found:
            return self._has_already(item)
        model, offer = found[0]
        if len(found) > 1 and not (model.holds(item) or item.cards or item.line.is_settled):
            self._ask(item, "more than one ship above could take it; indent it under its own", ())
        is_followed = re.match(r"(?: \[[^\]]*\])?: ", item.line.text[item.mention.span[1] :])
        if offer.is_container and (is_followed or not self._names(item, offer.route[-1])):
            self._tokens = item.mention.count or 1  # `2x Bomber Token`, whose Wings come next.
            self._unfilled = item
        elif offer.is_container:
            self._take_tokens(item, model, offer)
        else:
            self._take(item, offer)
        item.card = offer.card
        self._note(item)
        return True

    def refuse(self, item: Item) -> None:
        models = [each.path for each in self.items if each.path is not None]
        labels = [each.label for path in models for each in offers_at(self.tree, path)]
        name = name_of(self.tree, member_at(self.tree, self.path))
        near = [(each, each) for each in closest(item.mention.text, labels)]
        self._ask(item, f'{name} cannot take "{item.mention.text}"', near)

    def close(self) -> None:
        """Asks for counts that are missing, and works out what each item could rightly cost."""
        for item in reversed(self.items) if self._style == "own" else ():
            self._without_options(item)
        if self._unfilled and self._is_open_to_doubt(self._unfilled):
            self._ask(self._unfilled, "it does not say how many are in the token", ())
        whole = member_at(self.tree, self.path).top.points
        for item in self.items:
            if item.path is None:
                self._check_wording(item, None)
                continue
            member = member_at(self.tree, item.path)
            count, total = member.body.number, member.top.points
            own = tidy(total - sum(each.top.points for each in member.under))
            bare = tidy(
                own
                - sum(each.total() for each in member.options if each.parent not in member.options)
            )
            item.fair = [total, own, bare, *([whole] if item.card == self.first.card else [])]
            item.units = [(count, tidy(each / count)) for each in {own, bare}]
            if item.mention.cost and item.mention.cost.is_each and len(item.mention.costs) == 1:
                item.fair, item.units = [each for _, each in item.units], []
            least, most = edits.size_range(self.tree, member)
            if item is self.first and most == 1 < count and not member.under:
                self._ask_if_apart(item, count)
            self._check_wording(item, most)
            self._check_count(item, least, tidy(own / count))

    def _without_options(self, item: Item) -> None:
        """Our export gives a row's whole cost, of which the player's own price is a part."""
        node = self.tree.at(item.path) if item.path else None
        if node and node.pick and node.pick.cost is not None and node.children:
            cost = tidy(node.pick.cost - (node.points - node.cost) / node.number)
            picks = changed(self.tree.roster.picks, node.path, lambda e: (e.but(cost=cost),))
            self._edit(self.tree.roster.but(picks=picks))

    def _ask_if_apart(self, item: Item, count: int) -> None:
        if self._is_open_to_doubt(item) and not item.mention.copies:
            name = item.mention.text
            readings = [
                (f"{count} squadrons of one", f"{count}x1 {name}"),
                (f"one squadron of {count}", f"{count} x {name}"),
            ]
            self._ask(item, "a squadron has only one of these", readings)

    def _is_open_to_doubt(self, item: Item) -> bool:
        return self._style == "typed" and not item.line.is_settled

    def _check_wording(self, item: Item, most: int | None) -> None:
        """Asks where a count may be of squadrons, or of ships that are counted already."""
        mention, text, first = item.mention, item.line.text, self.first
        if not self._is_open_to_doubt(item) or mention.copies:
            return
        after = [e for e in mention.tags if not text[mention.span[1] : e.span[0]].strip()]
        after = [each for each in after if each.span > mention.span]
        is_ahead = mention.count and text[: mention.span[0]].strip()
        is_confirmed = most == 1 or (mention.cost and mention.cost.value in item.fair)
        if is_ahead and "unit" in values_of(after, "keyword") and not is_confirmed:
            reading = f"{mention.count} together", f"{mention.count} x {mention.text}"
            self._ask(
                item,
                f"{mention.count} may count the {after[0].text.lower().rstrip('s')}s",
                [reading],
            )
        elif most and (mention.count or 0) > max(most, LARGEST_COUNT):
            self._ask(item, f"{mention.count} may be its cost", ())
        elif item.path not in (None, first.path) and (first.mention.count or 1) > 1:
            is_bracketed = "(" in text[first.mention.span[1] : mention.span[0]].rpartition(")")[2]
            if is_bracketed and item.line is first.line:
                reason = f"it may be one of the {first.mention.count}, or come on top of them"
                self._ask(item, reason, ())

    def _check_count(self, item: Item, least: int, each: Points) -> None:
        mention, cost = item.mention, item.mention.cost
        is_counted = any(e.mention.count for e in self.items if e.path == item.path)
        if not self._is_open_to_doubt(item) or (cost and cost.value in item.fair):
            return
        is_a_count = cost is not None and cost.is_bare and cost.value < each / 2
        if is_a_count or (not is_counted and (mention.is_plural or least > 1)):
            counts = [int(cost.value)] if cost and is_a_count else range(least, least + 3)
            readings = [(f"{n} x {mention.text}", f"{n} x {mention.text}") for n in counts]
            self._ask(item, "it does not plainly say how many", readings)

    def _take(self, item: Item, offer: RowOffer) -> None:
        is_model = layout_of(self.tree.catalogue).has_row(offer.route[-1])
        number = item.mention.count or 1
        models = offer.holder.number
        if not is_model:
            number = self._for_each(item, offer, number)
        elif number % models:
            self._ask(item, f"{number} cannot be shared evenly among {models} models", ())
        else:
            number //= models
        key = (offer.holder.path, offer.id)
        had = offer.number if key in self._typed else 0
        self._typed.add(key)
        is_apart = is_model and had > 0  # It may get options of its own.
        into = offer._replace(taken=(), number=0) if is_apart else offer
        self._edit(edits.take(self.tree, into, number + had * (not is_apart), choose=False).fleet)
        holder = self.tree.at(offer.holder.path) or offer.holder
        node = [each for each in holder.children if each.offering is offer.route[0]][-1]
        if is_model:
            item.path = node.path
            self._name(item)
        else:
            price = tidy(node.total() / node.number)
            item.fair = [price * number * holder.number, price * number, price]
            if offer.route[-1].entry.is_open:
                self._name(item, node.path)

    def _for_each(self, item: Item, offer: RowOffer, number: int) -> int:
        """How many each model has. BattleScribe gives the number in all, and players may."""
        models, most = offer.holder.number, stated_limit(offer.route[-1], "max") or number
        if number >= _LEAST_PRICE and number > most * models and self._is_open_to_doubt(item):
            self._ask(item, f"{number} may be a cost", ())
        if models == 1 or self._style == "own" or item.mention.count is None:
            return number
        if self._style == "battlescribe":
            if number % models:
                self._ask(item, f"{number} cannot be shared evenly among {models} models", ())
            return max(1, number // models)
        if number < models and not item.line.is_settled:
            reason = f"all {models} models take it, or none"
            self._ask(item, reason, [("1 on each", f"1 x {item.mention.text}")])
        if number % models or item.line.is_settled:
            return number
        if most < number:
            return number // models
        name = item.mention.text
        readings = [(f"{n} on each", f"{n} x {name}") for n in (number // models, number)]
        self._ask(item, f"{number} could be for each of the {models}, or in all", readings)
        return number

    def _take_tokens(self, item: Item, model: Item, offer: RowOffer) -> None:
        mention, copies = item.mention, (item.mention.copies or 1) * self._tokens
        number = mention.count or 1
        if self._style == "battlescribe":
            number = max(1, self._for_each(item, offer, number) // self._tokens)
        most = stated_limit(offer.route[-1], "max") or number
        if self._is_open_to_doubt(item):
            if mention.count is None:
                self._ask(item, "it does not say how many", ())
            elif number > most:
                parts = f"{most} x {offer.label}, {number - most} x {offer.label}"
                readings = [(parts, parts), (f"{number} together", f"{number} x {offer.label}")]
                self._ask(item, f"one token holds at most {most}", readings)
        self._tokens, self._unfilled = 1, None
        for _ in range(min(copies, 100)):
            like = (e for e in offers_at(self.tree, model.path or ()) if e.route == offer.route)
            fresh = [each for each in like if not each.taken][-1]
            self._edit(edits.take(self.tree, fresh, number).fleet)
        self._typed.add((offer.holder.path, offer.id))
        price, models = offer.route[-1].cost, offer.holder.number
        item.fair = [price * number * copies * models, price * number * copies, price * number]
        item.units = [(number, price * copies * models)]

    def _has_already(self, item: Item) -> bool:
        """Whether it names a part that every such model has, as BattleScribe's text does."""
        nodes = member_at(self.tree, self.path).top.walk()
        is_there = not item.cards and any(self._names(item, each.offering) for each in nodes)
        if is_there:
            self._note(item)
        return is_there

    def _is_named(self, item: Item, offer: RowOffer) -> bool:
        if {item.mention.text[0], offer.label[:1]} == {"+", "-"}:  # A name's key has no sign.
            return False
        ends = (offer.route[-1], offer.route[0]) if offer.is_container else offer.route[-1:]
        return offer.card in item.cards or any(self._names(item, each) for each in ends)

    def _is_named_in_part(self, item: Item, offer: RowOffer) -> bool:
        if self._style != "typed" or offer.card or re.search(r"\d", item.mention.text):
            return False
        key = name_key(item.mention.text)
        return not item.cards and not parts_of(offer.label).isdisjoint((key, *singulars(key)))

    def _names(self, item: Item, offering: Offering) -> bool:
        return not item.keys.isdisjoint(map(name_key, names_of(self.tree.catalogue, offering)))

    def _best(self, item: Item, like: list[RowOffer]) -> RowOffer:
        """Among one model's offers of one name: that so spelt and priced, on offer and unused."""
        cost = item.mention.cost

        def rank(offer: RowOffer) -> tuple[bool, ...]:
            price, models = offer.route[-1].cost, offer.holder.number
            return (
                fold(offer.label) not in fold(item.mention.text),
                self.tree.is_hidden(offer.holder, offer.route[0]),
                cost is not None and cost.value not in (price, price * models),
                (offer.holder.path, offer.id) in self._typed and not offer.is_container,
            )

        best = min(like, key=rank)
        labels = sorted({each.label for each in like})
        if len(labels) > 1 and not self._is_named(item, best):
            self._ask(item, "it could be more than one option", [(e, e) for e in labels])
        prices = sorted({each.route[-1].cost for each in like if rank(each) == rank(best)})
        if len(prices) > 1 and not (best.card or item.line.is_settled):
            named = [f"{item.mention.text} ({each} pts)" for each in prices]
            self._ask(item, "it is offered at more than one price", [(e, e) for e in named])
        return best

    def _name(self, item: Item, path: ListPath | None = None) -> None:
        """Gives a pick its nickname; and one that the player prices, its cost."""
        node = edits.named_node(self.tree, path or item.path or ())
        name, cost = item.mention.nickname, item.mention.cost
        name = name or (
            item.said.nickname if item.mention is item.said.phrase.mentions[0] else None
        )
        changes: dict[str, object] = {"name": name[:200]} if name and node.pick else {}
        if node.offering.entry.is_open:
            if cost is None and self.tree.catalogue.game.needs_limit:
                self._ask(item, "the player gives the cost of this, and none is typed", ())
            elif cost:
                changes["cost"] = tidy(cost.value / (1 if cost.is_each else node.number))
                item.fair = [cost.value]
        elif item is not self.first:
            return
        if changes:
            picks = changed(self.tree.roster.picks, node.path, lambda e: (e.but(**changes),))
            self._edit(self.tree.roster.but(picks=picks))

    def _note(self, item: Item) -> None:
        self.items.append(item)
        if item.path is not None:
            self._open = [*(each for each in self._open if each.holds(item)), item]

    def _edit(self, roster: Roster) -> None:
        self.tree = edits.again(self.tree, roster)
