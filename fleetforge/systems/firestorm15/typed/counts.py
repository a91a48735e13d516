"""Giving each number on a line to the ship, option or Wing that it counts."""

import re

from fleetforge.systems.firestorm15.catalogue.wings import WING_COST
from fleetforge.systems.firestorm15.fleet.model import MAX_COUNT
from fleetforge.systems.firestorm15.typed.quantities import LARGEST_BARE_COUNT, Quantity, Style
from fleetforge.systems.firestorm15.typed.statements import Fitting, Ship, Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token, shape
from fleetforge.systems.firestorm15.typed.vocabulary import Vocabulary
from fleetforge.systems.firestorm15.typed.words import Kind

Noun = Ship | Fitting

_NEXT_NOUN = re.compile(r"O(?=C$|C[^xn])C|[_FZcTsk]*[CWO]")  # Also `5 scout Darts`.
_NOUN_BEYOND_BREAKS = re.compile(r"[_FZcnTs:<>]*[CWO]|^,[CWO]")
_LARGEST_OPTION_COUNT = 4


class Counting:
    """One line's numbers. `nouns` holds its ships and fittings by their tokens' positions."""

    def __init__(
        self, said: Statement, tokens: list[Token], nouns: dict[int, Noun], words: Vocabulary
    ) -> None:
        self.said, self.tokens, self.nouns, self.words = said, tokens, nouns, words
        self.shape = shape(tokens)
        self.counted_types: dict[int, int] = {}  # "3 cruisers": by the type's position.
        self.total_wings: int | None = None

    def count(self) -> None:
        self.said.costs += [each.value for each in self.tokens if each.kind is Kind.COST]
        numbers = [at for at, each in enumerate(self.tokens) if each.kind is Kind.NUMBER]
        quantities = [self.tokens[at].value for at in numbers]
        # Those that stand right before their nouns are sure, and narrow the choice for the rest.
        for at in [at for at in numbers if not self._placed_before(at)]:
            self._place_elsewhere(at)
        self.said.counts += [each.groups for each in quantities if each.groups > 1]
        self.said.counts += [e.number for e in quantities if e.number not in self.said.costs]

    def _placed_before(self, at: int) -> bool:
        token, quantity = self.tokens[at], self.tokens[at].value
        if quantity.style is Style.SQUADRONS or self._counts_squadrons(at):
            is_restated = self.tokens[self.shape.index(Kind.NUMBER)].value.groups == quantity.number
            self.said.repeat *= 1 if is_restated else _checked(quantity.number, token)
            return True
        if quantity.style is Style.FLIGHTS:
            return False
        if (
            quantity.number == 1
            and re.search("(?:^|[,&h<:])nA$", self.shape[: at + 2])
            and at + 1 < len(self.shape)
        ):
            return True
        if self._is_cost(at):
            self.said.costs.append(quantity.number)
            return True
        if quantity.style is Style.MODELS and quantity.number == self._models_before(at):
            return True
        if quantity.style is Style.MODELS and not at and self.shape.count(Kind.CARD) > 1:
            return False
        if quantity.style in (Style.AFTER, Style.MODELS) and re.search(
            r"[CWO][^&,h]*$|[CWO]T?,$", self.shape[:at]
        ):
            return False
        if found := _NEXT_NOUN.match(self.shape, at + 1):
            self._give(self.nouns[found.end() - 1], quantity, token)
            return True
        if found := re.match(r"[_FZ]*T", self.shape[at + 1 :]):
            self.counted_types[at + found.end()] = quantity.number
        return bool(found)

    def _models_before(self, at: int) -> int:
        """What `Marshal + 3 Wardens` comes to, which a table may then give as 4; else 0."""
        ships = [e for p, e in self.nouns.items() if p < at and isinstance(e, Ship)]
        is_counted = len(ships) > 1 and (ships[-1].models > 1 or all(e.count for e in ships))
        is_summed = is_counted and not any(each.is_escort for each in ships)
        return sum(each.models for each in ships) if is_summed else 0

    def _counts_squadrons(self, at: int) -> bool:
        """`2 Dart squadrons of 3`."""
        found = re.match("[CT]+s", self.shape[at + 1 :])
        if found is None:
            return False
        has_own_count = bool(re.match("[<_]n", self.shape[at + found.end() + 1 :]))
        is_one = self.tokens[at].value.number == 1 and self.shape.count(Kind.NUMBER) == 2
        return self.tokens[at + found.end()].is_plural or (
            is_one and has_own_count and self._is_small(at + found.end() + 2)
        )

    def _is_small(self, at: int) -> bool:
        return bool(self.tokens[at].value.number <= LARGEST_BARE_COUNT)

    def _is_cost(self, at: int) -> bool:
        quantity: Quantity = self.tokens[at].value
        number, style = quantity.number, quantity.style
        if style is not Style.BARE or not self.tokens[at].text[0].isdigit():
            return False
        if number > _LARGEST_OPTION_COUNT and re.match("&nO|On>", self.shape[max(at - 1, 0) :]):
            return True  # `60 + 5 Flak`
        found = re.match(r"[_F]*[CW]", self.shape[at + 1 :])
        following = self.nouns[at + found.end()] if found else None
        if number > LARGEST_BARE_COUNT:
            return not self._is_large_count(at, following)
        if following:
            return False
        before = self._noun_before(at)
        if isinstance(before, Ship) and before.listing:
            return number == before.listing.card.cost or (number == 0 and before.count is not None)
        if isinstance(before, Fitting) and before.token.kind is Kind.WING:
            return before.count is not None and number in (
                WING_COST,
                WING_COST * before.count * before.flights,
            )
        is_dear = number == 0 or number > _LARGEST_OPTION_COUNT
        return isinstance(before, Fitting) and is_dear and not self._wants_a_count(before, at)

    def _wants_a_count(self, fitting: Fitting, at: int) -> bool:
        """In `Dart | Scout | 5 | 150`, 5 is no cost: the ship has no count, and needs one."""
        ship = fitting.after
        if self.shape[at - 1] in "<&" or ship is None or ship.listing is None:
            return False
        return ship.count is None and ship.listing.card.squadron.min > 1

    def _is_large_count(self, at: int, following: Noun | None) -> bool:
        """`15 Darts`, as against `180 Bastion` and `100 Darts x4`."""
        if not (following and following.token) or self.tokens[at].value.number > MAX_COUNT:
            return False
        if re.match(r"[_F]*[CW][kT<,]*n", self.shape[at + 1 :]):
            return False
        if isinstance(following, Fitting) or following.listing is None:
            return True
        return bool(self.tokens[at].value.number < following.listing.card.cost)

    def _noun_before(self, at: int, skip_brackets: bool = False) -> Noun | None:
        depth = 0
        for position in range(at - 1, -1, -1):
            depth = max(0, depth + {">": 1, "<": -1}.get(self.shape[position], 0))
            if position not in self.nouns:
                continue
            is_pointed_at = re.search("C.*r_*C$", self.shape[: position + 1])  # `for the Bastion`
            if not ((depth or is_pointed_at) and skip_brackets):
                return self.nouns[position]
        return None

    def _place_elsewhere(self, at: int) -> None:
        token, quantity = self.tokens[at], self.tokens[at].value
        if self._is_cost(at):  # As is plain only now: `Bombers x2  10`.
            self.said.costs.append(quantity.number)
            return
        if quantity.style is Style.MODELS and quantity.number == self._models_before(
            len(self.shape)
        ):
            return
        if quantity.style in (Style.FLIGHTS, Style.WINGS):
            self._place_with_wings(at)
            return
        if quantity.style is Style.BARE and self.shape.startswith("n&nW", at):
            raise UnclearError(f"{token.text} could count ships or Wings", token)
        before = self._noun_before(at, skip_brackets=True) or self._noun_before(at)
        beyond = _NOUN_BEYOND_BREAKS.match(self.shape[at + 1 :])
        following = self.nouns[at + beyond.end()] if beyond else None
        if following and (
            before is None
            or (re.search(r"[&,h]$", self.shape[:at]) and quantity.style is not Style.MODELS)
        ):
            self._give(following, quantity, token)
        elif before is None:
            raise UnclearError(f"nothing says what {token.text} counts", token)
        else:
            self._give(self._owner(before, at), quantity, token)

    def _place_with_wings(self, at: int) -> None:
        token, quantity = self.tokens[at], self.tokens[at].value
        wings = {p: each for p, each in self.nouns.items() if self.shape[p] == Kind.WING}
        later = [each for position, each in wings.items() if position > at]
        before = self._noun_before(at)
        if quantity.style is Style.FLIGHTS:
            if len(later) == 1 and isinstance(later[0], Fitting):
                later[0].flights *= _checked(quantity.number, token)
            elif len(later) != quantity.number:
                raise UnclearError("it does not say which Wings each Flight holds", token)
        elif any(each is before for each in wings.values()) and before and before.count is None:
            self._give(before, quantity, token)
        elif len(later) == 1 and later[0].count is None:
            self._give(later[0], quantity, token)
        else:
            self.total_wings = quantity.number

    def _owner(self, before: Noun, at: int) -> Noun:
        """A count that follows several things may belong to the last, or to their ship."""
        ships = [n for p, n in self.nouns.items() if p < at and isinstance(n, Ship)]
        uncounted = next((each for each in reversed(ships) if each.count is None), None)
        is_apart = self.shape[at - 1] in ":,>" or self.tokens[at].value.style is Style.MODELS
        if isinstance(before, Ship):
            return uncounted if uncounted and before.count and is_apart else before
        if before.token.kind is Kind.WING and before.count is None:
            return before
        if before.token.kind is Kind.ADMIRAL or is_apart:
            return uncounted or (ships[-1] if ships else before)
        ship = before.after
        if (
            ship is None
            or ship.count is not None
            or re.search(r"<[^>]*[OW][^>]*$", self.shape[:at])
        ):
            return before
        return self._either(ship, before, at)

    def _either(self, ship: Ship, fitting: Fitting, at: int) -> Noun:
        assert ship.listing and ship.token
        token, number = self.tokens[at], self.tokens[at].value.number
        options = self.words.options[ship.listing.id].get(fitting.token.value, [])
        suits_fitting = fitting.token.kind is Kind.WING or any(o.max >= number for o in options)
        limits = ship.listing.card.squadron
        if ship.token.is_plural or limits.min > 1 or (limits.max >= number and not suits_fitting):
            return ship
        if limits.max >= number > 1 and token.text != "twice":
            reason = f"{token.text} could count the ships or what they carry"
            readings = [(f"{number} x {ship.name}", f", {number} models")]
            self.said.guess(UnclearError(reason, token, readings))
        return fitting if fitting.count is None or number > 1 else ship

    def _give(self, noun: Noun, quantity: Quantity, token: Token) -> None:
        number, groups = _checked(quantity.number, token), _checked(quantity.groups, token)
        is_wing = isinstance(noun, Fitting) and noun.token.kind is Kind.WING
        if isinstance(noun, Fitting) and is_wing and noun.count and quantity.style is Style.AFTER:
            noun.flights *= number
            return
        if (
            isinstance(noun, Ship)
            and self.said.repeat > 1
            and noun.count == number * self.said.repeat
        ):
            noun.count = None  # `8 Darts in two squadrons of 4`
        may_repeat = number == 1 or quantity.style is Style.MODELS or quantity.is_in_a_sum
        is_restated = noun.count == number and may_repeat
        is_misplaced = quantity.style is Style.WINGS and not is_wing
        if (
            isinstance(noun, Fitting)
            and noun.count
            and 1 in (noun.count, number)
            and Kind.EACH in self.shape
        ):
            noun.count, noun.is_each = 1, True  # `Flak x2 (one each)`
            self.said.guess(UnclearError("it gives two counts for one thing", token))
            return
        if (noun.count is not None and not is_restated) or is_misplaced:
            raise UnclearError("it gives two counts for one thing", token)
        noun.count = number
        if isinstance(noun, Fitting):
            noun.span = min(token.start, noun.token.start), max(token.end, noun.token.end)
        if isinstance(noun, Ship):
            self.said.repeat *= groups
        elif is_wing:
            noun.flights *= groups
        elif groups > 1:
            raise UnclearError("it gives two counts for one thing", token)


def _checked(number: int, token: Token) -> int:
    if not 1 <= number <= MAX_COUNT:
        raise UnclearError(f"a count runs from 1 to {MAX_COUNT}, not {number}", token)
    return number
