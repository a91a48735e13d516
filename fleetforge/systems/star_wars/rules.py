"""The list rules. The community data's own limits pass illegal lists, so these decide."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from fleetforge.core.findings import Facts, Finding, Severity, excess
from fleetforge.core.outline import Gauge
from fleetforge.files.words import counted, listed, times
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.rules import SHARED_RULES
from fleetforge.rosters.tree import Tree
from fleetforge.systems.star_wars.cards import (
    COMMANDER,
    OBJECTIVE_TYPES,
    TITLE,
    WITHDRAWN,
    StarWarsCard,
)
from fleetforge.systems.star_wars.fleet import ArmadaFleet, FittedShip, Taken, number_of

Findings = Iterator[Finding]


def findings(tree: Tree) -> Findings:
    for shared_rule in SHARED_RULES:
        yield from map(_naming_withdrawals, shared_rule(tree))
    fleet = ArmadaFleet(tree)
    for rule in _FLEET_RULES:
        yield from rule(fleet)
    for ship in fleet.ships:
        for ship_rule in _SHIP_RULES if ship.upgrades else ():
            yield from ship_rule(ship)


def _naming_withdrawals(finding: Finding) -> Finding:
    if finding.rule != "card.unknown" or (name := finding.facts.get("card")) not in WITHDRAWN:
        return finding
    message = f"{name} has been withdrawn from the game. Remove it; it is not in the total."
    return replace(finding, message=message)


def _finding(
    rule: str, message: str, facts: Facts, at: Node | None = None, *, is_error: bool = True
) -> Finding:
    severity = Severity.ERROR if is_error else Severity.WARNING
    squadron, path = (at.squadron, at.path) if at else (None, ())
    return Finding(rule, severity, squadron, message, path=path, facts=facts)


def _names(cards: list[Taken], *, on_one_ship: bool = False) -> str:
    counts: Counter[str] = Counter()
    for each in cards:
        counts[each.name] += each.copies if on_one_ship else each.node.number
    return listed(times(count, name) for name, count in counts.items())


def _usual_limit(fleet: ArmadaFleet) -> Findings:
    """Only a warning, and none under an event: players may agree on any limit."""
    least, most, tree = fleet.figure("least_limit"), fleet.figure("most_limit"), fleet.tree
    if (
        tree.mode
        and tree.mfv
        and least
        and most
        and not tree.event
        and not least <= tree.mfv <= most
    ):
        usual = f"{least}" if least == most else f"{least} to {most:,}"
        message = f"A {tree.mode.name} game is usually of {usual} points; this is of {tree.mfv:,}."
        yield _finding("game.limit", message, {"count": tree.mfv}, is_error=False)


def _factions(fleet: ArmadaFleet) -> Findings:
    names = fleet.tree.catalogue.faction_names
    for each in fleet.cards if fleet.faction in names else ():
        if not each.card.suits(fleet.faction):
            owners = listed((names.get(key, key) for key in each.card.factions), "or the")
            message = f"{each.name} serves the {owners}, not the {names[fleet.faction]}."
            yield _finding("faction.card", message, {"card": each.name}, each.node)


def _commanders(fleet: ArmadaFleet) -> Findings:
    count = number_of(fleet.commanders)
    if len(fleet.objectives) == len(fleet.tree.units) > 0:
        yield _finding("fleet.empty", "The fleet has objectives, but no ships yet.", {})
    elif count == 0 and fleet.tree.units:
        message = "The fleet has no commander. Put one on a ship that is not a flotilla."
        yield _finding("commander.missing", message, {"count": 0, "limit": 1, "short": 1})
    if count > 1:
        message = f"A fleet has one commander, and this has {count}: {_names(fleet.commanders)}."
        yield _finding("commander.duplicate", message, excess(count, 1), fleet.commanders[-1].node)


def _caps(fleet: ArmadaFleet) -> Findings:
    squadrons, aces, flotillas = fleet.caps()
    wordings: tuple[tuple[str, Gauge, list[Taken], str], ...] = (
        (
            "squadrons.points",
            squadrons,
            [],
            "Squadrons cost {count} points, {over} over their {limit}.",
        ),
        (
            "squadrons.aces",
            aces,
            fleet.aces,
            "Too many aces (unique squadrons with defense tokens): {count}, and {limit} allowed.",
        ),
        (
            "flotillas.limit",
            flotillas,
            fleet.flotillas,
            "Too many flotillas: {count}, and {limit} allowed.",
        ),
    )
    for rule, gauge, counted_cards, wording in wordings:
        if gauge.most is not None and gauge.is_broken:
            facts = excess(int(gauge.used), int(gauge.most))
            which = f" It has {_names(counted_cards)}." if counted_cards else ""
            yield _finding(rule, wording.format(**facts) + which, {**facts, "gauge": gauge.id})


def _unique_names(fleet: ArmadaFleet) -> Findings:
    """A name is unique across all types of card, and so is a named craft."""
    bearers: dict[str, list[Taken]] = defaultdict(list)
    for each in fleet.cards:
        if each.card.is_unique:
            bearers[each.card.name].append(each)
        if each.card.is_craft_unique:
            bearers[each.card.craft].append(each)
    for name, cards in bearers.items():
        if (count := number_of(cards)) < 2:
            continue
        is_one_card = len({each.card.id for each in cards}) == 1
        if is_one_card and name != cards[0].card.name:
            continue  # Its pilot's name is reported.
        which = "" if is_one_card else f": {listed(_role(each, name) for each in cards)}"
        message = f"{name} is unique, but the fleet has {count}{which}."
        yield _finding("unique.name", message, {"card": name, **excess(count, 1)}, cards[-1].node)


def _role(taken: Taken, name: str) -> str:
    card = taken.card
    if card.name != name:
        return f"{card.name}'s"
    return f"the {card.craft} squadron" if card.craft else f"the {card.type.lower()}"


def _objectives(fleet: ArmadaFleet) -> Findings:
    if not fleet.tree.units:
        return
    is_error = fleet.figure("require_objectives") != 0
    chosen: dict[str, list[Taken]] = {each: [] for each in OBJECTIVE_TYPES}
    for each in fleet.objectives:
        chosen.setdefault(each.card.type, []).append(each)
    if missing := [kind for kind, cards in chosen.items() if not cards]:
        message = f"Choose {counted(len(missing), 'more objective')}: {listed(missing)}."
        facts: Facts = {"gauge": "objectives", "short": len(missing)}
        yield _finding("objectives.choice", message, facts, is_error=is_error)
    for kind, cards in chosen.items():
        count, most = number_of(cards), int(kind in OBJECTIVE_TYPES)
        if count > most:
            message = f"A fleet brings {'one' if most else 'no'} {kind} objective, "
            message += f"and this has {_names(cards)}."
            fault = "already chosen" if most else "not a standard one"
            facts = {"type": kind, "fault": fault, **excess(count, most)}
            yield _finding("objectives.choice", message, facts, cards[-1].node, is_error=is_error)


def _flotilla_commanders(ship: FittedShip) -> Findings:
    for each in ship.of_type(COMMANDER) if ship.card.is_flotilla else ():
        message = f"{each.name} cannot command from {ship.card.name}, which is a flotilla."
        yield _finding("commander.flotilla", message, {"card": each.name}, each.node)


def _slots(ship: FittedShip) -> Findings:
    users: dict[str, list[Taken]] = defaultdict(list)
    for each in ship.upgrades:
        for icon in each.card.icons:
            users[icon].append(each)
    icons = ship.icons
    for icon, cards in users.items():
        count, room = sum(each.copies for each in cards), icons.count(icon)
        if count > room:
            has = counted(room, f"{icon} slot") if room else f"no {icon} slot"
            message = f"{ship.card.name} has {has} for {_names(cards, on_one_ship=True)}."
            if dual := next((each for each in cards if len(each.card.icons) > 1), None):
                message += f" {dual.name} takes both {listed(dual.card.icons)}."
            facts: Facts = {"card": cards[-1].name, "slot": icon, **excess(count, room)}
            yield _finding("upgrade.slot", message, facts, cards[-1].node)


def _duplicates(ship: FittedShip) -> Findings:
    copies: dict[str, list[Taken]] = defaultdict(list)
    for each in ship.upgrades:
        copies[each.card.id].append(each)
    for *others, last in copies.values():
        if (count := last.copies + sum(each.copies for each in others)) > 1:
            message = f"{ship.card.name} has {count} copies of {last.name}; a ship may have one."
            facts: Facts = {"card": last.name, **excess(count, 1)}
            yield _finding("upgrade.duplicate", message, facts, last.node)


def _only_one(ship: FittedShip, rule: str, noun: str, cards: list[Taken]) -> Findings:
    """Copies of one card are left to `upgrade.duplicate`."""
    if (count := len({each.card.id for each in cards})) > 1:
        names = _names(cards, on_one_ship=True)
        message = f"A ship may have one {noun}, and {ship.card.name} has {names}."
        facts: Facts = {"card": cards[-1].name, "fault": f"second {noun}", **excess(count, 1)}
        yield _finding(rule, message, facts, cards[-1].node)


def _modifications(ship: FittedShip) -> Findings:
    cards = [each for each in ship.upgrades if each.card.is_modification]
    return _only_one(ship, "upgrade.modification", "Modification", cards)


def _titles(ship: FittedShip) -> Findings:
    titles = ship.of_type(TITLE)
    yield from _only_one(ship, "upgrade.title", "title", titles)
    for each in titles:
        if not each.card.is_title_for(ship.card):
            message = f"{each.name} is another ship's title; {ship.card.name} cannot bear it."
            facts = {"card": each.name, "fault": "another ship's"}
            yield _finding("upgrade.title", message, facts, each.node)


def _restrictions(ship: FittedShip) -> Findings:
    for each in ship.upgrades:
        for demand, words in _unmet(each.card, ship):
            facts = {"card": each.name, "demand": demand}
            yield _finding("upgrade.restriction", f"{each.name} {words}.", facts, each.node)


def _unmet(card: StarWarsCard, ship: FittedShip) -> Iterator[tuple[str, str]]:
    """Each demand of a card that its ship does not meet: a few words, and a sentence's rest."""
    hull, name = ship.card, ship.card.name
    if card.needs_size and hull.size not in card.needs_size:
        sizes = listed(card.needs_size, "or")
        yield f"{sizes} ships only", f"needs a {sizes} ship, and {name} is {hull.size}"
    if card.needs_trait and card.needs_trait not in hull.keywords:
        yield (
            f"{card.needs_trait} ships only",
            f"needs the {card.needs_trait} trait, which {name} lacks",
        )
    if not card.is_named_for(hull):
        yield (
            f"{card.needs_name} only",
            f'needs "{card.needs_name}" in the name of its ship, {name}',
        )
    if card.needs_flagship and not ship.of_type(COMMANDER):
        yield "flagship only", f"belongs on the flagship, and {name} has no commander"
    if card.needs_no_icon in hull.bar and hull.size not in card.unless_size:
        has = f"has {card.needs_no_icon}"
        yield has, f"cannot go on {name}, which {has} in its upgrade bar already"
    if card.grants and hull.size == "huge":
        yield "not on a huge ship", f"adds an upgrade icon, which a huge ship like {name} may not"
    for other in ship.upgrades:
        if other.card.forbids and (barred := [e for e in card.icons if e in other.card.forbids]):
            yield f"not with {other.name}", f"cannot go with {other.name}, which bars {barred[0]}"


_FLEET_RULES: tuple[Callable[[ArmadaFleet], Findings], ...] = (
    _usual_limit,
    _factions,
    _commanders,
    _caps,
    _unique_names,
    _objectives,
)
_SHIP_RULES: tuple[Callable[[FittedShip], Findings], ...] = (
    _flotilla_commanders,
    _slots,
    _duplicates,
    _modifications,
    _titles,
    _restrictions,
)
