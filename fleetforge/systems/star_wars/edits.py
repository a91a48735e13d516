"""The edits that are this game's own. Each gives the new list, legal or not."""

from collections.abc import Callable

from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Edit, Edited
from fleetforge.errors import InputError
from fleetforge.files.words import times
from fleetforge.rosters.edits import Action, resize
from fleetforge.rosters.filling import changed, pick_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.roster import Roster, RosterPick
from fleetforge.rosters.tree import Tree
from fleetforge.systems.star_wars.cards import COMMANDER, OBJECTIVE_TYPES, StarWarsCard, cards_of
from fleetforge.systems.star_wars.fleet import ArmadaFleet, FittedShip

_ORDER = {"ship": 0, "squadron": 1, "objective": 2}


def _add(tree: Tree, edit: Edit) -> Edited[Roster]:
    """A squadron joins its like, an objective replaces its kind's, and each kind keeps together."""
    card, number, fleet = _card(tree, edit), edit.number or 1, ArmadaFleet(tree)
    if card.kind not in _ORDER:
        raise InputError(f"{card.name} needs a ship.")
    for node, other in fleet.squadrons:
        if other is card and node.pick and not node.pick.name:
            return resize(tree, node.path, node.number + number)
    for node, other in fleet.objectives:
        if other is not card and other.type == card.type in OBJECTIVE_TYPES:
            return _replace(tree, edit.but(path=node.path))
    before = [e for e in tree.main.children if _ORDER.get(e.offering.role, 0) <= _ORDER[card.kind]]
    at, picks = int(before[-1].path[0]) + 1 if before else 0, tree.roster.picks
    roster = tree.roster.but(
        picks=(*picks[:at], RosterPick(card=card.id, count=number), *picks[at:])
    )
    return Edited(roster, f"Added {times(number, _name(tree, card))}", (at,))


def _equip(tree: Tree, edit: Edit) -> Edited[Roster]:
    """Puts an upgrade on the edit's ship, or the selected one, or else the likeliest."""
    card, fleet = _card(tree, edit), ArmadaFleet(tree)
    ship = fleet.ship_at(edit.path or edit.near) or max(
        fleet.ships, key=lambda each: _has_room(each, card), default=None
    )
    if ship is None:
        raise InputError(f"{card.name} needs a ship. Add one first.")
    roster, path = _aboard(tree.roster, ship.node, RosterPick(card=card.id))
    return Edited(roster, f"Added {card.name} to {ship.card.name}", path)


def _has_room(ship: FittedShip, card: StarWarsCard) -> bool:
    if card.type == COMMANDER:
        return not ship.card.is_flotilla
    free = {each.icon for each in ship.slots() if not each.holds}
    return card.is_made_for(ship.card) and free.issuperset(card.icons)


def _unequip(tree: Tree, edit: Edit) -> Edited[Roster]:
    node, ship = _upgrade_at(tree, edit.path)
    words = f"Removed {node.offering.name} from {ship.offering.name}"
    return Edited(_with(tree.roster, node, lambda _: ()), words, ship.path)


def _transfer(tree: Tree, edit: Edit) -> Edited[Roster]:
    node, _ = _upgrade_at(tree, edit.path)
    ships = (each for each in ArmadaFleet(tree).ships if str(each.node.path[0]) == edit.target)
    if (ship := next(ships, None)) is None or ship.node is node.parent:
        raise InputError("The list has no such other ship.")
    roster = _with(tree.roster, node, lambda _: ())
    roster, path = _aboard(roster, ship.node, pick_of(node).but(count=1, total=None))
    return Edited(roster, f"Moved {node.offering.name} to {ship.card.name}", path)


def _replace(tree: Tree, edit: Edit) -> Edited[Roster]:
    """Another card in a row's place. A ship keeps its upgrades, and findings show any misfit."""
    card, node = _card(tree, edit), tree.at(edit.path)
    if node is None or node.is_force:
        raise InputError("The list has no such row.")
    roster = _with(tree.roster, node, lambda old: (old.but(card=card.id, source_id=None),))
    return Edited(roster, f"{_name(tree, card)} in place of {node.offering.name}", node.path)


def _aboard(roster: Roster, ship: Node, pick: RosterPick) -> tuple[Roster, ListPath]:
    roster = _with(roster, ship, lambda old: (old.but(picks=(*old.picks, pick)),))
    return roster, (*ship.path, len(ship.children))


def _with(
    roster: Roster, node: Node, change: Callable[[RosterPick], tuple[RosterPick, ...]]
) -> Roster:
    return roster.but(picks=changed(roster.picks, node.path, change))


def _upgrade_at(tree: Tree, path: ListPath) -> tuple[Node, Node]:
    node = tree.at(path)
    if node is None or node.parent is None or node.is_force or node.parent.is_force:
        raise InputError("The list has no such upgrade.")
    return node, node.parent


def _card(tree: Tree, edit: Edit) -> StarWarsCard:
    if (card := cards_of(tree.catalogue).get(edit.target)) is None:
        raise InputError(f'The catalogue offers no "{edit.target}".')
    return card


def _name(tree: Tree, card: StarWarsCard) -> str:
    return tree.catalogue.index[card.id].name


ACTIONS: dict[str, Action] = {
    "add": _add,
    "equip": _equip,
    "unequip": _unequip,
    "transfer": _transfer,
    "replace": _replace,
}
