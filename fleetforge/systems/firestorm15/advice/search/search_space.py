"""Models and squadrons as a search sees them: each built once, and judged once by the rules.

A search meets the same few squadrons thousands of times, so it asks the validator about a model
or a squadron alone and remembers the answer. What joins them is a `Limit` that they use up.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from fleetforge.files.words import capitalised
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet.model import Entry, Flight, Role, Squadron
from fleetforge.systems.firestorm15.fleet.pricing import (
    AnyEntry,
    PricedEntry,
    PricedFleet,
    PricedSquadron,
    price,
)
from fleetforge.systems.firestorm15.rules.limits import Cap, caps_of, minimums_of, pool_of
from fleetforge.systems.firestorm15.rules.report import RULES, FleetReport
from fleetforge.systems.firestorm15.rules.rule import Rule, RuleContext
from fleetforge.systems.firestorm15.rules.squadrons import can_share_squadron

OVER_MFV = "points.limit"
BARRING = frozenset(
    {"card.unknown", "tournament.faction", "event.faction", "event.banned", "event.printed"}
)
OF_OPTIONS = frozenset({"option.unknown", "option.limit"})
OF_WINGS = frozenset({"wings.capacity", "wings.flights", "wings.flight-size"})
MODEL_RULES = BARRING | OF_OPTIONS | OF_WINGS | {"admiral.vessel"}
SQUADRON_RULES = frozenset(
    {"squadron.size", "squadron.mixed", "squadron.uncommon", "wings.split-berth"}
    | {"escort.unattached", "escort.class", "escort.parent"}
)
_MODEL_JUDGES = [each for each in RULES if each.id in MODEL_RULES]
_SQUADRON_JUDGES = [each for each in RULES if each.id in SQUADRON_RULES]
_BLANK = Squadron(ships=(Entry(card="?"),))

Flights = tuple[tuple[WingType, int], ...]


@dataclass(frozen=True, slots=True, eq=False)
class Limit:
    """So many points or models. No model uses two limits of one `rule`."""

    rule: str
    allowed: int
    label: str
    in_points: bool = False


ONE_ADMIRAL = Limit("admiral.duplicate", 1, "a fleet has one Star Admiral")


class Fit(NamedTuple):
    """All that tells one model from another."""

    card: str
    options: tuple[str, ...] = ()
    flights: Flights = ()
    admiral: bool = False


@dataclass(slots=True, eq=False)
class Model:
    number: int
    fit: Fit
    priced: AnyEntry
    listing: Listing | None = None
    faults: frozenset[str] = frozenset({"card.unknown"})
    uses: dict[Limit, int] = field(default_factory=dict)
    meets: Size | None = None  # The minimum that it meets when it is among `ships`.
    cost: int = 0
    is_large: bool = False
    role: Role = "ships"  # Where it belongs.

    @property
    def is_barred(self) -> bool:
        return not self.faults.isdisjoint(BARRING)


@dataclass(slots=True, eq=False)
class Formation:
    """A squadron without its name or order. Midway through a repair it may lack ships."""

    number: int
    ships: tuple[Model, ...]
    escorts: tuple[Model, ...]
    models: tuple[Model, ...]
    faults: frozenset[str]  # Its own, not its models'.
    is_sound: bool
    cost: int
    uses: dict[Limit, int]
    meets: frozenset[Size | None]

    def members(self, role: Role) -> tuple[Model, ...]:
        return self.ships if role == "ships" else self.escorts


Layout = tuple[Formation, ...]
"""A fleet. A squadron that empties keeps its place, so that places stay true."""


class _CardTerms(NamedTuple):
    caps: tuple[Cap, ...]
    limits: tuple[Limit, ...]
    meets: Size | None


class SearchSpace:
    """Builds models and formations under one list's terms, and counts the work done."""

    def __init__(self, report: FleetReport, owned: Mapping[str, int] | None = None) -> None:
        self.report, self.owned, self.core = report, owned, report.core_fleet
        self.work = 0  # In units of about a microsecond, but the same on every machine.
        self._models: dict[Fit, Model] = {}
        self._formations: dict[tuple[tuple[Model, ...], ...], Formation] = {}
        self._terms: dict[str, _CardTerms] = {}
        self._limits: dict[tuple[object, ...], Limit] = {}
        self._sharing: dict[tuple[str, str], bool] = {}
        self.empty = self.formation((), ())

    @cached_property
    def start(self) -> Layout:
        def models(entries: Sequence[AnyEntry]) -> list[Model]:
            return [m for each in entries for m in [self.model(fit_of(each))] * each.count]

        squadrons = self.report.priced.squadrons
        return tuple(self.formation(models(each.ships), models(each.escorts)) for each in squadrons)

    @cached_property
    def recruits(self) -> list[Model]:
        """A bare model of every card that this list may hold, its own faction's first."""
        cards = sorted(
            self.report.catalogue.cards.values(), key=lambda c: c.faction is not self.core
        )
        models = (self.model(Fit(each.id)) for each in cards)
        return [each for each in models if not each.faults]

    def faults(self) -> tuple[str, ...]:
        """The list's errors, and what it asks of the collection in vain."""
        over = excesses(self.start)
        short = [
            f"{capitalised(k.label)}; the list has {k.allowed + n}."
            for k, n in over.items()
            if k.rule == "collection"
        ]
        return (*(each.message for each in self.report.errors), *short)

    def model(self, fit: Fit) -> Model:
        if fit not in self._models:
            self._models[fit] = self._built(fit)
        return self._models[fit]

    def formation(self, ships: Iterable[Model], escorts: Iterable[Model] = ()) -> Formation:
        key = (tuple(sorted(ships, key=_number)), tuple(sorted(escorts, key=_number)))
        self.work += 3 + len(key[0]) // 4
        if key not in self._formations:
            self._formations[key] = self._formed(*key)
        return self._formations[key]

    def shares(self, one: Model, other: Model) -> bool:
        key = (one.fit.card, other.fit.card)
        if key not in self._sharing:
            pair = [each.listing for each in (one, other) if each.listing]
            self._sharing[key] = len(pair) == 2 and can_share_squadron(pair)
        return self._sharing[key]

    def _built(self, fit: Fit) -> Model:
        self.work += 90 + 40 * bool(fit.options) + 15 * len(fit.options) + 10 * len(fit.flights)
        flights = tuple(Flight(type=kind, wings=1).but(wings=n) for kind, n in fit.flights)
        entry = Entry(card=fit.card, options=fit.options, flights=flights, admiral=fit.admiral)
        alone = self.report.fleet.but(squadrons=(_BLANK.but(ships=(entry,)),))
        priced = price(alone, self.report.catalogue)
        model = Model(len(self._models), fit, priced.entries[0])
        for each in priced.known:
            caps, limits, model.meets = self._terms_of(each)
            model.listing, model.cost, model.is_large = each.listing, each.each, each.card.is_large
            model.role = "escorts" if each.card.is_escort else "ships"
            model.faults = self._broken(_MODEL_JUDGES, priced, caps)
            model.uses = {limit: each.each if limit.in_points else 1 for limit in limits}
        if fit.admiral:
            model.uses[ONE_ADMIRAL] = 1
        return model

    def _formed(self, ships: tuple[Model, ...], escorts: tuple[Model, ...]) -> Formation:
        models = ships + escorts
        self.work += 45 + 5 * len(models)
        priced = self._alone([each.priced for each in ships], [each.priced for each in escorts])
        faults = self._broken(_SQUADRON_JUDGES, priced)
        sound = not faults and not any(each.faults for each in models)
        meets = frozenset(each.meets for each in ships)
        number, uses = len(self._formations), spent_by(models)
        return Formation(number, ships, escorts, models, faults, sound, priced.points, uses, meets)

    def _alone(self, ships: Sequence[AnyEntry], escorts: Sequence[AnyEntry] = ()) -> PricedFleet:
        whole, entries = self.report.priced, (*ships, *escorts)
        known = tuple(each for each in entries if isinstance(each, PricedEntry))
        points = sum(each.points for each in known)
        only = PricedSquadron(0, _BLANK, tuple(ships), tuple(escorts), known, points)
        return PricedFleet(
            whole.fleet, whole.catalogue, whole.faction, (only,), entries, known, points
        )

    def _broken(
        self, rules: Sequence[Rule], priced: PricedFleet, caps: tuple[Cap, ...] = ()
    ) -> frozenset[str]:
        case = RuleContext(priced, self.report.game, self.report.mfv, self.report.event, caps, ())
        return frozenset(each.id for each in rules if next(each.judge(case), None))

    def _terms_of(self, entry: PricedEntry) -> _CardTerms:
        """Spends one point on the card, to see which caps and which minimum take notice."""
        if entry.listing.id not in self._terms:
            report, probe = self.report, self._alone([replace(entry, points=1)])
            caps = tuple(
                c for c in caps_of(probe, report.game, report.mfv, report.event) if c.spent
            )
            met = [each.size for each in minimums_of(probe, report.game) if each.met]
            limits = (*(self._limit(cap, entry) for cap in caps), *self._stocks(entry.listing))
            self._terms[entry.listing.id] = _CardTerms(caps, limits, met[0] if met else None)
        return self._terms[entry.listing.id]

    def _limit(self, cap: Cap, entry: PricedEntry) -> Limit:
        pool = pool_of(entry.card) if cap.rule == "tournament.designation-cap" else cap.pool
        label = f"{cap.label} may cost {cap.allowed} ({cap.percent}% of {cap.mfv})"
        if cap.rule == OVER_MFV:
            label = f"the MFV is {cap.allowed}"
        return self._limits.setdefault((cap.rule, pool), Limit(cap.rule, cap.allowed, label, True))

    def _stocks(self, listing: Listing) -> Iterable[Limit]:
        name, faction = listing.card.name, self.report.priced.faction
        if self.report.is_starter and faction:
            boxed = faction.starter.get(listing.id, 0)
            yield Limit("starter.contents", boxed, f"the starter box has {boxed or 'no'} {name}")
        if self.owned is not None:
            count = self.owned.get(listing.id, 0)
            yield Limit("collection", count, f"the collection has {count or 'no'} {name}")


def _number(model: Model) -> int:
    return model.number


def fit_of(priced: AnyEntry) -> Fit:
    entry = priced.entry
    flights = tuple((each.type, each.wings) for each in entry.flights)
    if not isinstance(priced, PricedEntry):
        return Fit(entry.card, entry.options, flights, entry.admiral)
    options = (*(each.id for each in priced.options), *priced.unknown_options)
    return Fit(priced.listing.id, options, flights, entry.admiral)


def spent_by(parts: Iterable[Model | Formation]) -> dict[Limit, int]:
    spent: dict[Limit, int] = {}
    for part in parts:
        for limit, amount in part.uses.items():
            spent[limit] = spent.get(limit, 0) + amount
    return spent


def excesses(parts: Iterable[Model | Formation]) -> dict[Limit, int]:
    return {limit: n - limit.allowed for limit, n in spent_by(parts).items() if n > limit.allowed}


def identity(layout: Layout) -> tuple[int, ...]:
    """Equal for fleets that differ only in the order of their squadrons."""
    return tuple(sorted([each.number for each in layout if each.models]))
