"""Random lists, and a brute force that shares nothing with the adviser but the validator."""

from collections import Counter
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.fleet.model import Entry, Flight, Squadron
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import fleet, ship, squadron

SKELETON = (ship("bastion"), ship("warden", 2), ship("dart", 2))


def random_case(random, cards, squadrons=3):
    """A list that is often wrong in several ways; sometimes an event, sometimes a collection."""
    game = random.choice(["open", "open", "friendly", "tournament"])
    usual = [each for each in SKELETON if game != "open" and random.random() < 0.8]
    drawn = [_random_squadron(random, cards) for _ in range(random.randint(1, squadrons))]
    drawn = [*usual, *drawn[: max(1, squadrons - len(usual))]]
    points = check(fleet(*drawn), cards).points
    mfv = max(1, points + random.choice([-130, -45, -10, -5, 0, 20, 100, 400, 400]))
    mfv = "starter" if random.random() < 0.04 else mfv
    event = owned = None
    if random.random() < 0.25:
        banned = random.sample(sorted(cards.factions["azure"].cards), 2)
        admiral = random.random() < 0.6
        event = FleetEvent(name="Cup", game=game, mfv=mfv, banned=banned, require_admiral=admiral)
    if random.random() < 0.2:
        owned = {each: random.choice([0, 1, 2, 3, 6, 6]) for each in cards.cards}
    return check(fleet(*drawn, game=game, mfv=mfv, faction="azure"), cards, event), owned


def _random_squadron(random, cards):
    ships = [_random_entry(random, cards) for _ in range(random.choice([1, 1, 1, 1, 2]))]
    escort = random.choice(["picket", "picket", "augur", "dart"])
    escorts = [ship(escort, random.randint(1, 2))] if random.random() < 0.2 else []
    return squadron(*ships, escorts=escorts)


def _random_entry(random, cards):
    pool = cards.factions["azure"].cards if random.random() < 0.9 else [*cards.cards, "nonesuch"]
    card_id = random.choice(sorted(pool))
    if card_id not in cards.cards:
        return ship(card_id)
    card = cards.cards[card_id].card
    count = max(1, card.squadron.min + random.choice([-1, 0, 0, 0, 1]))
    names = [each.id for each in card.options] or ["shield"]
    options = random.choices(names, k=random.randint(1, 3) if card.options else 1)
    flights = [
        {"type": random.choice(["bomber", "fighter"]), "wings": random.choice([1, 1, 2, 3, 7])}
        for _ in range(random.choice([1, 1, 2, 3]))
    ]
    return ship(
        card_id,
        count,
        admiral=random.random() < (0.3 if card.is_large else 0.04),
        options=options if random.random() < (0.7 if card.options else 0.04) else [],
        flights=flights
        if random.random() < (0.6 if card.stats.wings or card.options else 0.02)
        else [],
    )


def cards_in(report):
    return Counter(e.listing.id for e in report.priced.known for _ in range(e.count))


def within(report, owned):
    return owned is None or cards_in(report) <= Counter(owned)


class Model(NamedTuple):
    squadron: int
    role: str
    card: str
    options: tuple
    flights: tuple
    admiral: bool


def models_of(a_fleet):
    return _tidy(
        Model(at, role, e.card, e.options, tuple((f.type, f.wings) for f in e.flights), e.admiral)
        for at, each in enumerate(a_fleet.squadrons)
        for role in ("ships", "escorts")
        for e in each.members(role)
        for _ in range(e.count)
    )


def brute_force(report, owned, most):
    """The fewest edits that make it legal and the fewest points that those drop, or None."""
    level = {models_of(report.fleet): 0}
    seen = set(level)
    for edits in range(most + 1):
        if losses := [lost for models, lost in level.items() if _is_legal(models, report, owned)]:
            return edits, min(losses)
        if edits == most:
            break
        following = {}
        for models, lost in level.items():
            points = _points(models, report.catalogue)
            for each in neighbours(models, report.catalogue):
                if each not in seen:
                    total = lost + max(0, points - _points(each, report.catalogue))
                    following[each] = min(total, following.get(each, total))
        level = following
        seen.update(level)
    return None


def neighbours(models, catalogue):
    """Every list that is one edit away."""
    for card in catalogue.cards:
        yield from _placed(models, Model(0, "", card, (), (), False))
    things = [("admiral", None), *(("wing", each) for each in WingType)]
    for at, model in enumerate(models):
        rest = models[:at] + models[at + 1 :]
        yield _tidy(rest)
        yield from _placed(rest, model)
        for thing in [*things, *(("option", each) for each in _options(model, catalogue))]:
            yield from (_tidy((*rest, each)) for each in _given(model, thing, catalogue))
        for thing, lighter in _taken(model):
            after = (*rest, lighter)
            yield _tidy(after)
            for to, taker in enumerate(after):
                others = after[:to] + after[to + 1 :]
                yield from (_tidy((*others, each)) for each in _given(taker, thing, catalogue))


def _placed(models, model):
    numbers = {each.squadron for each in models}
    for number in [*numbers, max(numbers, default=0) + 1]:
        for role in ("ships", "escorts"):
            yield _tidy((*models, model._replace(squadron=number, role=role)))


def _options(model, catalogue):
    listing = catalogue.cards.get(model.card)
    return {each.id: each.cost for each in listing.card.options} if listing else {}


def _given(model, thing, catalogue):
    kind, name = thing
    if kind == "admiral" and not model.admiral:
        yield model._replace(admiral=True)
    if kind == "option" and name in _options(model, catalogue):
        yield model._replace(options=(*model.options, name))
    if kind == "wing":
        yield model._replace(flights=(*model.flights, (name, 1)))
        for at, (other, wings) in enumerate(model.flights):
            if other == name:
                yield model._replace(flights=(*_but(model.flights, at), (name, wings + 1)))


def _taken(model):
    if model.admiral:
        yield ("admiral", None), model._replace(admiral=False)
    for at, name in enumerate(model.options):
        yield ("option", name), model._replace(options=_but(model.options, at))
    for at, (name, wings) in enumerate(model.flights):
        left = [(name, wings - 1)] if wings > 1 else []
        yield ("wing", name), model._replace(flights=(*_but(model.flights, at), *left))


def _but(items, at):
    return items[:at] + items[at + 1 :]


def _tidy(models):
    """The same for any order of squadrons, models, options and Flights."""
    squadrons = {}
    for number, role, card, options, flights, admiral in models:
        tidy = (role, card, tuple(sorted(options)), tuple(sorted(flights)), admiral)
        squadrons.setdefault(number, []).append(tidy)
    ordered = sorted(sorted(each) for each in squadrons.values())
    return tuple(Model(at, *model) for at, each in enumerate(ordered) for model in each)


def _points(models, catalogue):
    return sum(
        catalogue.cards[each.card].card.cost
        + ((each.options and sum(_options(each, catalogue).get(o, 0) for o in each.options)) or 0)
        + 5 * sum(wings for _, wings in each.flights)
        for each in models
        if each.card in catalogue.cards
    )


def fleet_of(models, like):
    """None while escorts stand alone, which no file can say."""
    squadrons = {}
    for each in models:
        flights = [Flight(type=kind, wings=n) for kind, n in each.flights]
        entry = Entry(card=each.card, options=each.options, flights=flights, admiral=each.admiral)
        squadrons.setdefault(each.squadron, {"ships": []}).setdefault(each.role, []).append(entry)
    if not all(each["ships"] for each in squadrons.values()):
        return None
    return like.but(squadrons=tuple(Squadron(**each) for each in squadrons.values()))


def _is_legal(models, report, owned):
    built = fleet_of(models, report.fleet)
    verdict = built and check(built, report.catalogue, report.event)
    return bool(verdict and verdict.legal and within(verdict, owned))


def spoilt(report, edits, random):
    """A legal list after so many random edits, each of which one edit would undo."""
    models, catalogue = models_of(report.fleet), report.catalogue
    for _ in range(edits):
        at = random.randrange(len(models))
        model, rest = models[at], _but(models, at)
        is_bare = not (model.options or model.flights or model.admiral)
        things = [("admiral", None), ("wing", WingType.BOMBER), ("wing", WingType.FIGHTER)]
        things += [("option", each) for each in _options(model, catalogue)]
        handed = [
            (*_but(after, to), each)
            for thing, lighter in _taken(model)
            for after in [(*rest, lighter)]
            for to, taker in enumerate(after)
            for each in _given(taker, thing, catalogue)
        ]
        card = random.choice([model.card, random.choice(list(catalogue.cards))])
        newcomer = Model(0, "", card, (), (), False)
        kinds = [
            [rest] if is_bare and rest else [],
            list(_placed(rest, model)),
            list(_placed(models, newcomer)),
            [(*rest, each) for thing in things for each in _given(model, thing, catalogue)],
            [(*rest, each) for _, each in _taken(model)],
            handed,
        ]
        choices = [[each for each in kind if _has_parents(each)] for kind in kinds]
        models = _tidy(random.choice(random.choice([each for each in choices if each])))
    return check(fleet_of(models, report.fleet), catalogue, report.event)


def _has_parents(models):
    return {m.squadron for m in models} == {m.squadron for m in models if m.role == "ships"}
