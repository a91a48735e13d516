"""What can be chosen for a fleet, a ship or a slot. The rules, not the menus, say what is legal."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Choice, DeferredChoices, Edit, Menu
from fleetforge.files.words import closest
from fleetforge.rosters import menus as shared
from fleetforge.rosters.filling import ANY_NUMBER
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.tree import Tree
from fleetforge.systems.star_wars.cards import (
    COMMANDER,
    OBJECTIVE_TYPES,
    TITLE,
    StarWarsCard,
    cards_of,
)
from fleetforge.systems.star_wars.fleet import ArmadaFleet, FittedShip
from fleetforge.systems.star_wars.layout import BarRow, bar_rows

_KINDS = ("ship", "squadron", "objective", "upgrade")
_SHARED = ("size", "delete", "copy", "rename", "split", "up", "down")


def menus(tree: Tree, at: ListPath) -> Iterator[Menu]:
    fleet = ArmadaFleet(tree)
    if not at:
        yield Menu("add", "Cards", "search", DeferredChoices(lambda: _additions(fleet)))
        return
    ship, node = fleet.ship_at(at), tree.at(at[:1])
    if ship and (row := next((e for e in bar_rows(fleet, ship) if e.path == at), None)):
        yield from _of_slot(fleet, ship, row)
    elif node:
        yield from _of_unit(fleet, node, ship)


def _of_unit(fleet: ArmadaFleet, node: Node, ship: FittedShip | None) -> Iterator[Menu]:
    name, role = node.offering.name, node.offering.role
    if ship:
        equip = Edit(action="equip", path=node.path)
        yield _pick("options", f"Upgrades for {name}", fleet, equip, ship, _is_upgrade)
        yield _flagship(fleet, ship)
    for each in shared.menus(fleet.tree, node.path):
        if each.id in _SHARED and not (role == "objective" and each.id in ("size", "copy")):
            yield replace(each, title=each.title.replace("the unit", f"the {role or 'unit'}"))
    own = cards_of(fleet.tree.catalogue).get(node.offering.card)

    def is_like(card: StarWarsCard) -> bool:
        if own is None:
            return card.kind != "upgrade"
        return card.type == own.type if role == "objective" else card.kind == role

    edit = Edit(action="replace", path=node.path)
    yield _pick("replace", f"Another card in place of {name}", fleet, edit, None, is_like)


def _flagship(fleet: ArmadaFleet, ship: FittedShip) -> Menu:
    if elsewhere := [e for e in fleet.commanders if not ship.of_type(COMMANDER)]:
        title = f"Move {elsewhere[0].name} to this ship"
        edit = Edit(action="transfer", path=elsewhere[0].node.path, target=str(ship.node.path[0]))
        return Menu("flagship", title, "do", (Choice(title, edit),))
    edit = Edit(action="equip", path=ship.node.path)
    if aboard := ship.of_type(COMMANDER):
        edit = Edit(action="replace", path=aboard[0].node.path)
    return _pick("flagship", "Commander", fleet, edit, ship, lambda card: card.type == COMMANDER)


def _of_slot(fleet: ArmadaFleet, ship: FittedShip, row: BarRow) -> Iterator[Menu]:
    node = row.node or row.shared_with
    edit = Edit(action="replace" if node else "equip", path=(node or ship.node).path)

    def fits(card: StarWarsCard) -> bool:
        return _is_upgrade(card) and (not row.icon or row.icon in (card.type, *card.icons))

    menu = _pick(
        "options", f"{row.icon or 'Upgrade'} for {ship.card.name}", fleet, edit, ship, fits
    )
    yield menu
    if node is None:
        return
    name, remove = node.offering.name, Edit(action="unequip", path=node.path)
    yield replace(menu, id="replace", is_listed=False)
    yield Menu("delete", f"Remove {name}", "do", (Choice(name, remove),))
    others = [
        Choice(
            f"{each.node.squadron}. {each.card.name}",
            Edit(action="transfer", path=node.path, target=str(each.node.path[0])),
        )
        for each in fleet.ships
        if each is not ship
    ]
    yield Menu("move", f"Move {name} to another ship", "pick", others, "" if others else _ALONE)


_ALONE = "The fleet has no other ship"


def _is_upgrade(card: StarWarsCard) -> bool:
    return card.kind == "upgrade"


def _pick(
    menu_id: str,
    title: str,
    fleet: ArmadaFleet,
    edit: Edit,
    ship: FittedShip | None,
    is_listed: Callable[[StarWarsCard], bool],
) -> Menu:
    """Cards of the faction come first: those for a ship's own slots, in the order of its bar."""
    node = fleet.tree.at(edit.path)
    present = node.offering.card if node and edit.action == "replace" else ""
    cards = [each for each in cards_of(fleet.tree.catalogue).values() if each.id != present]
    if not any(map(is_listed, cards)):
        return Menu(menu_id, title, "pick", (), "The catalogue has no other such card")

    def choices() -> Iterator[Choice]:
        listed = [*filter(is_listed, cards)]
        near = (
            closest(node.offering.name, (e.name for e in listed))
            if node and node.is_unknown
            else []
        )
        bar = [COMMANDER, TITLE, *ship.icons] if ship else []

        def rank(card: StarWarsCard) -> tuple[object, ...]:
            slot = card.icons[0] if card.icons else card.type
            place = bar.index(slot) if slot in bar else len(bar)
            is_misfit = bool(ship and not card.is_made_for(ship.card))
            return card.name not in near, not card.suits(fleet.faction), is_misfit, place

        return _choices(fleet, sorted(sorted(listed, key=_order), key=rank), lambda _: edit)

    return Menu(menu_id, title, "pick", DeferredChoices(choices))


def _additions(fleet: ArmadaFleet) -> Iterable[Choice]:
    """Every card. Upgrades are listed once there is a ship, and go to the selected one."""
    memo, key = fleet.tree.catalogue.memo, ("additions", fleet.faction, bool(fleet.ships))
    if key not in memo:
        cards = sorted(cards_of(fleet.tree.catalogue).values(), key=_order)
        cards = [each for each in cards if fleet.ships or not _is_upgrade(each)]
        cards.sort(key=lambda each: not each.suits(fleet.faction))
        add, equip = Edit(action="add", number=0), Edit(action="equip", number=0)
        memo[key] = [*_choices(fleet, cards, lambda card: equip if _is_upgrade(card) else add)]
    found: list[Choice] = memo[key]
    return found


def _order(card: StarWarsCard) -> tuple[object, ...]:
    """Ships by their cost, squadrons by their craft, and the others by their type and name."""
    if card.kind == "ship":
        return 0, -card.cost, card.name
    if card.kind == "squadron":
        return 1, card.is_unique, card.name.lstrip('"')
    is_usual = card.type in (*OBJECTIVE_TYPES, COMMANDER)
    return _KINDS.index(card.kind), not is_usual, card.type, card.name


def _choices(
    fleet: ArmadaFleet, cards: Iterable[StarWarsCard], edit_of: Callable[[StarWarsCard], Edit]
) -> Iterator[Choice]:
    index = fleet.tree.catalogue.index
    for card in cards:
        entry, is_own = index[card.id], card.suits(fleet.faction)
        is_odd = card.kind == "objective" and card.type not in OBJECTIVE_TYPES
        heading = {"upgrade": card.type, "objective": f"{card.type} objectives"}.get(card.kind)
        heading = heading or f"{card.kind.capitalize()}s"
        yield Choice(
            entry.name,
            edit_of(card).but(target=card.id),
            _remark(card),
            card.cost,
            heading if is_own else f"{heading}, {entry.faction or 'other factions'}",
            card.id,
            most=ANY_NUMBER if card.kind in ("ship", "squadron") else 1,
            is_foreign=is_odd or not is_own,
            keywords=" ".join((card.kind, card.type, card.craft, *card.keywords, *card.icons)),
        )


def _remark(card: StarWarsCard) -> str:
    if card.kind == "ship":
        return card.type
    if card.kind == "squadron":
        return "ace" if card.is_ace else "unique" * card.is_unique
    is_worth_saying = card.is_unique and card.type not in (COMMANDER, TITLE)
    return "Modification" if card.is_modification else "unique" * is_worth_saying
