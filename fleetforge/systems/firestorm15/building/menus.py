"""What can be chosen in a fleet: ships to add, and at each row its options, Wings and the rest."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Final

from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Choice, DeferredChoices, Edit, Menu
from fleetforge.systems.firestorm15.building.card_sheets import most_takes
from fleetforge.systems.firestorm15.building.editing import entry_at, models_title, squadron_at
from fleetforge.systems.firestorm15.catalogue.cards import Card, Option
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.catalogue.search import searched_text, shelf_order
from fleetforge.systems.firestorm15.catalogue.wings import (
    MAX_FLIGHTS,
    MAX_WINGS_IN_FLIGHT,
    WING_COST,
    WingType,
)
from fleetforge.systems.firestorm15.catalogue.wording import group_heading, option_effects
from fleetforge.systems.firestorm15.fleet.model import MAX_COUNT, Role
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, PricedEntry, PricedSquadron
from fleetforge.systems.firestorm15.rules.limits import allied_ids
from fleetforge.systems.firestorm15.rules.models import admirals, can_carry_admiral
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.systems.firestorm15.rules.squadrons import (
    can_share_squadron,
    can_take_escorts,
    is_mixable,
)

_WING_USES: Final = {
    WingType.FIGHTER: "hunt Flights, with a light attack on ships",
    WingType.BOMBER: "attack ships",
    WingType.INTERCEPTOR: "defend against torpedoes and Flights",
    WingType.ASSAULTER: "board ships",
}


def menus(report: FleetReport, at: ListPath) -> Iterator[Menu]:
    if not at:
        yield Menu("add", "Ships", "search", DeferredChoices(partial(_ships_on_offer, report)))
        return
    squadron, entry = squadron_at(report, at), entry_at(report, at)
    yield _size(entry, at)
    yield _options(entry, at)
    yield _wings(entry, at)
    yield _escorts(report, squadron, entry, at)
    yield _mix(report, squadron, at)
    yield _flagship(report, entry, at)
    stay = " (escorts stay, unattached)" if squadron.escorts and "escorts" not in at else ""
    yield _at_once("delete", f"Delete the row{stay}", at)
    yield _at_once("copy", "Duplicate the squadron", at)
    name = Choice(squadron.contents, Edit(action="rename", path=at), squadron.squadron.name or "")
    yield Menu("rename", "Name the squadron", "text", (name,))
    yield _move(report, entry, at)
    yield _split(report, entry, at)
    others = DeferredChoices(partial(_replacements, report, entry, at))
    yield Menu("replace", f"Another class in place of {entry.name}", "pick", others)
    for way, end, last in (("up", "first", 0), ("down", "last", len(report.fleet.squadrons) - 1)):
        if squadron.index == last:
            yield _absent(way, f"This squadron is the {end}")
        else:
            yield _at_once(way, f"Move the squadron {way}", at)


def _at_once(menu_id: str, title: str, at: ListPath, action: str = "") -> Menu:
    return Menu(menu_id, title, "do", (Choice(title, Edit(action=action or menu_id, path=at)),))


def _absent(menu_id: str, reason: str) -> Menu:
    return Menu(menu_id, "", "do", (), reason, is_listed=False)


def _welcome(report: FleetReport) -> Iterable[str]:
    """The ids of the fleet's faction and its allies; of all factions if it has none."""
    own = report.priced.faction
    return (own.id, *allied_ids(own)) if own else report.catalogue.factions


def _in_order(report: FleetReport, listings: Iterable[Listing]) -> list[Listing]:
    """The fleet's own faction first; within a faction by designation, dearest first."""
    own = report.priced.faction
    return sorted(listings, key=lambda each: (each.faction is not own, shelf_order(each)))


def _ships_on_offer(report: FleetReport) -> tuple[Choice, ...]:
    own, memo, welcome = report.priced.faction, report.catalogue.memo, _welcome(report)
    if (key := ("ships on offer", own and own.id)) not in memo:
        memo[key] = tuple(
            Choice(
                each.card.name,
                Edit(action="add", target=each.id, number=0),
                each.card.type_label,
                each.card.cost,
                heading=each.faction.name,
                card=each.id,
                first=each.card.squadron.min,
                most=each.card.squadron.max,
                is_foreign=each.faction.id not in welcome,
                keywords=searched_text(each),
            )
            for each in _in_order(report, report.catalogue.cards.values())
        )
    return tuple(memo[key])


def _size(entry: AnyEntry, at: ListPath) -> Menu:
    known = entry if isinstance(entry, PricedEntry) else None
    models = Choice(
        entry.name,
        Edit(action="size", path=at, number=entry.count),
        cost=known.each if known else None,
        number=entry.count,
        most=known.card.squadron.max if known else MAX_COUNT,
    )
    return Menu("size", f"Models of {entry.name}", "count", (models,))


def _of_models(
    menu_id: str, title: str, entry: AnyEntry, at: ListPath, choices: DeferredChoices
) -> Menu:
    """A menu that changes all the models of an entry, or one of them."""
    apart = Edit(action="split", path=at) if entry.count > 1 else None
    return Menu(menu_id, title, "count", choices, apart=apart, closing=_rejoining(at))


def _rejoining(at: ListPath) -> Edit:
    return Edit(action="join", path=at[:1])


def _options(entry: AnyEntry, at: ListPath) -> Menu:
    if not (entry.entry.options or (isinstance(entry, PricedEntry) and entry.card.options)):
        return _absent("options", f"{entry.name} has no options")
    choices = DeferredChoices(partial(_option_choices, entry, at))
    return _of_models("options", f"Options for {entry.name}", entry, at, choices)


def _option_choices(entry: AnyEntry, at: ListPath) -> Iterator[Choice]:
    taken = unknown = entry.entry.options
    if isinstance(entry, PricedEntry):
        card, unknown = entry.listing.card, entry.unknown_options
        for group in card.option_groups:
            for each in group.options:
                remark, detail = _what_it_does(each, card)
                yield Choice(
                    each.name,
                    Edit(action="option", path=at, target=each.id),
                    remark,
                    each.cost,
                    heading=group_heading(group),
                    number=taken.count(each.id),
                    most=most_takes(card, each),
                    detail=detail,
                )
    for name in dict.fromkeys(unknown):
        edit = Edit(action="option", path=at, target=name)
        yield Choice(name, edit, "", 0, "Not on this card", number=taken.count(name), most=0)


def _what_it_does(option: Option, card: Card) -> tuple[str, str]:
    """An option's effects in short, and in full with a reminder of each MAR that it gives."""
    effects = option_effects(option, card)
    on_weapons = [mar for each in option.weapons for mar in each.mars]
    on_weapons += (mar for each in option.changes_weapons for mar in each.mars)
    reminders = {mar.label: MARS[mar.id].reminder for mar in (*option.mars, *on_weapons)}
    in_full = [f"{effects.rstrip('.')}."] if effects and effects not in reminders else []
    in_full += (f"{name}: {text}" for name, text in reminders.items())
    return effects or " ".join(reminders.values()), " ".join(in_full) if reminders else ""


def _wings(entry: AnyEntry, at: ListPath) -> Menu:
    room = entry.card.stats.wings if isinstance(entry, PricedEntry) else 0
    if not (room or entry.entry.flights):
        return _absent("wings", f"{entry.name} has no room for Wings")
    choices = DeferredChoices(partial(_wing_choices, entry, room, at))
    return _of_models("wings", f"Wings for {entry.name}", entry, at, choices)


def _wing_choices(entry: AnyEntry, room: int, at: ListPath) -> Iterator[Choice]:
    from fleetforge.systems.firestorm15.engine.core.profiles import WINGS

    flights = entry.entry.flights
    aboard = sum(each.wings for each in flights)
    heading = f"{aboard} of {room} Wings aboard, in {len(flights)} of {MAX_FLIGHTS} Flights"
    for kind in WingType:
        wing = WINGS[kind]
        dice = (("torpedo dice", wing.torpedo), ("PD", wing.pd), ("AP", wing.ap))
        figures = ", ".join([f'move {wing.move}"', *(f"{x} {n}" for x, n in dice if n)])
        held = [(n, each.wings) for n, each in enumerate(flights) if each.type is kind]
        spare = [(len(flights), 0)] if not held or len(flights) < MAX_FLIGHTS else []
        for nth, (position, wings) in enumerate(held + spare):
            yield Choice(
                f"{titled(kind)}s",
                Edit(action="wings", path=at, target=f"{kind} {position}"),
                "another Flight" if nth else _WING_USES[kind],
                WING_COST,
                heading,
                number=wings,
                most=max(0, min(MAX_WINGS_IN_FLIGHT, room - aboard + wings)),
                detail=f"{titled(kind)}s {_WING_USES[kind]}. Each Wing: {figures}.",
            )


def _escorts(report: FleetReport, squadron: PricedSquadron, entry: AnyEntry, at: ListPath) -> Menu:
    if not (can_take_escorts(squadron) or squadron.escorts):
        if isinstance(entry, PricedEntry) and entry.card.is_escort:
            parents = _move(report, entry, at)
            return Menu("escorts", parents.title, "pick", parents.choices, parents.remark, False)
        return _absent("escorts", "Escorts attach to one Large model")
    escorts = [each for each in report.catalogue.cards.values() if each.card.is_escort]
    welcome = _welcome(report)
    cards = [each for each in escorts if each.faction.id in welcome] or escorts
    if not (cards or any(each.place.role == "escorts" for each in squadron.known)):
        return _absent("escorts", "This catalogue has no Escorts")
    return _models("escorts", report, squadron, "escorts", cards, at)


def _mix(report: FleetReport, squadron: PricedSquadron, at: ListPath) -> Menu:
    first = next((each.listing for each in squadron.ships if isinstance(each, PricedEntry)), None)
    kin = first.faction.cards if first and is_mixable(first.card) else ()
    listings = (report.catalogue.cards[each] for each in kin)
    cards = [each for each in listings if first and can_share_squadron([first, each])]
    if len(cards) < 2:
        return _absent("mix", "No other class may join this squadron")
    return _models("mix", report, squadron, "ships", cards, at)


def _models(
    menu_id: str,
    report: FleetReport,
    squadron: PricedSquadron,
    role: Role,
    cards: list[Listing],
    at: ListPath,
) -> Menu:
    def choices() -> Iterator[Choice]:
        members = squadron.squadron.members(role)
        held = (each.listing for each in squadron.known if each.place.role == role)
        names = {each.listing.id: each.name for each in squadron.known if each.place.role == role}
        for listing in _in_order(report, {each.id: each for each in (*held, *cards)}.values()):
            card = listing.card
            side = "" if listing.faction is report.priced.faction else f"{listing.faction.name} "
            yield Choice(
                names.get(listing.id, card.name),
                Edit(action=role, path=at[:1], target=listing.id),
                f"{side}{card.type_label}, squadron {card.squadron.label}",
                card.cost,
                card=listing.id,
                number=sum(each.count for each in members if each.card == listing.id),
                first=1 if members else card.squadron.min,
                most=card.squadron.max,
            )

    title = models_title(squadron, role)
    return Menu(menu_id, title, "count", DeferredChoices(choices), closing=_rejoining(at))


def _flagship(report: FleetReport, entry: AnyEntry, at: ListPath) -> Menu:
    """On a ship that cannot carry the Admiral, the first that can takes the post if it is free."""
    vessels = admirals(report.priced)
    if entry.entry.admiral and sum(each.count for each in vessels) == 1:
        return _at_once("flagship", "Remove the Star Admiral", at, "no-admiral")
    title = "Place the Star Admiral"
    if entry.entry.admiral or (isinstance(entry, PricedEntry) and can_carry_admiral(entry.card)):
        return _at_once("flagship", title, at, "admiral")
    able = next((each for each in report.priced.known if can_carry_admiral(each.card)), None)
    if vessels or able is None:
        return _absent("flagship", "The Admiral needs a Large Capital model")
    elsewhere = Choice(title, Edit(action="admiral", path=tuple(able.place), near=at))
    return Menu("flagship", title, "do", (elsewhere,), is_listed=False)


def _move(report: FleetReport, entry: AnyEntry, at: ListPath) -> Menu:
    known = entry if isinstance(entry, PricedEntry) else None
    is_escort = known.card.is_escort if known else entry.place.role == "escorts"
    role: Role = "escorts" if is_escort else "ships"
    choices = []
    for each in report.priced.squadrons:
        ships = (x.listing for x in each.known if x.place.role == "ships")
        fits = (
            can_take_escorts(each)
            if is_escort
            else known and can_share_squadron([*ships, known.listing])
        )
        if fits and (each.index, role) != entry.place[:2]:
            label = f"{'Attach to' if is_escort else 'Join'} {each.number}: {each.label}"
            edit = Edit(action="move", path=at, target=role, number=each.index)
            choices.append(Choice(label, edit))
    if entry.place.role == "escorts" or len(squadron_at(report, at).ships) > 1:
        choices.append(Choice("Detach, as a squadron of its own", Edit(action="detach", path=at)))
    if not choices:
        return _absent("move", f"No other squadron can take {entry.name}")
    return Menu("move", f"Move {entry.count} × {entry.name}", "pick", choices)


def _split(report: FleetReport, entry: AnyEntry, at: ListPath) -> Menu:
    if entry.count > 1:
        return _at_once("split", "Split one model off to a row of its own", at)
    alike = squadron_at(report, at).members(entry.place.role)
    if len({each.entry.card for each in alike}) < len(alike):
        return _at_once("split", "Join the models that are alike", at, "join")
    return _absent("split", f"This {entry.name} has a row of its own already")


def _replacements(report: FleetReport, entry: AnyEntry, at: ListPath) -> Iterator[Choice]:
    """Every class: first those of the same kind or, for an unknown card, of a near name."""
    cards = _in_order(report, report.catalogue.cards.values())
    if isinstance(entry, PricedEntry):
        kind = (entry.listing.faction.id, entry.card.designation)
        cards.sort(key=lambda each: (each.faction.id, each.card.designation) != kind)
    else:
        near = {*report.catalogue.closest_cards(entry.name)}
        cards.sort(key=lambda each: not {each.id, each.card.name, *each.card.aliases} & near)
    for card_id, faction, card in cards:
        for alias in ("", *card.aliases):
            edit = Edit(action="replace", path=at, target=card_id, text=alias)
            remark = f"{faction.name} {card.type_label}"
            yield Choice(alias or card.name, edit, remark, card.cost, card=card_id)
