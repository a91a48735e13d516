"""What a form asks of a roster, and how its squadrons follow when the answers change."""

from collections.abc import Iterator, Mapping

from fleetforge.core.menus import Edited, Term
from fleetforge.core.stored_list import STARTER, typed_mfv
from fleetforge.errors import InputError
from fleetforge.files.words import capitalised, counted, did_you_mean, listed
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.edits import again, kind_of, shown_twin, with_squadrons
from fleetforge.rosters.filling import changed, fill, pick_of
from fleetforge.rosters.layout import evaluated, layout_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import FactionView, Offering, named
from fleetforge.rosters.roster import Roster, RosterEvent, RosterPick
from fleetforge.rosters.rows import Route, member_of
from fleetforge.rosters.tree import Tree


def terms(catalogue: RosterCatalogue, event: RosterEvent | None) -> Iterator[Term]:
    """The terms to ask. An event settles the game type and limit, and may narrow the factions."""
    game, layout = catalogue.game, layout_of(catalogue)
    invited = event.factions if event else ()
    factions = [each for each in catalogue.faction_names.items() if each[0] in (invited or each)]
    if factions:
        none = () if game.needs_faction else (("", "None"),)
        yield Term("faction", "Faction", factions[0][0], (*factions, *none))
    kinds = [each for each in game.common.forces if not each.hidden]
    if kinds[1:]:
        keyed = catalogue.view(None).main_forces
        choices = ((each.key, each.name) for each in keyed if each.entry in kinds)
        yield Term("force", "Kind", "", (("", "As suits the faction"), *choices))
    if event is None:
        if game.modes[1:]:
            modes = tuple((each.id, each.name) for each in game.modes)
            yield Term("game", "Game", game.modes[0].id, modes)
        is_usual = any(each.mfv for each in game.modes)
        hint = "points; empty for the game's usual" if is_usual else layout.LIMIT_HINT
        label = capitalised(game.limit)
        if game.needs_limit:
            yield Term("mfv", label, "" if is_usual else layout.LIMIT, hint=hint)


def with_terms(
    fleet: Roster | None, catalogue: RosterCatalogue, given: Mapping[str, str]
) -> Roster:
    """The roster, or an empty one, under the terms given. Those left out stay as they are."""
    if fleet is None:
        given = {each.key: each.default for each in terms(catalogue, None)} | dict(given)
    old = evaluated(fleet or Roster(system=catalogue.info.system), catalogue)
    roster = old.roster.but(**_stated(old, given))
    view = catalogue.view(roster.faction)
    suited = layout_of(catalogue).main_force
    if view is not old.main.offering.view:
        usual = again(old, old.roster.but(force=suited(old.main.offering.view), picks=()))
        if fleet and given.get("force", fleet.force) == usual.main.offering.key:
            roster = roster.but(force=None)
    roster = roster.but(force=roster.force or suited(view))
    tree = again(old, roster)
    if tree.main.offering is not old.main.offering:
        tree = _with_squadrons_of(old, again(old, roster.but(picks=())))
    if (tree.mfv, tree.mode) != (old.mfv, old.mode):
        tree = on_offer(tree)
    if tree.units:
        return tree.roster
    required = fill(tree, Node(tree.main.offering, tree.top), choose=False)
    return tree.roster.but(picks=(*map(pick_of, required), *tree.roster.picks))


def _stated(tree: Tree, given: Mapping[str, str]) -> dict[str, object]:
    catalogue, roster = tree.catalogue, tree.roster
    stated: dict[str, object] = {}
    if "mfv" in given:
        typed, noun = given["mfv"].strip(), catalogue.game.limit
        stated["mfv"] = typed_mfv(typed, noun) if typed else None
        if stated["mfv"] == STARTER:
            raise InputError(f"The {noun} must be a number: this game has no starter fleets.")
    if "game" in given:
        mode = catalogue.mode(given["game"]) if given["game"] else None
        stated["game"] = mode and mode.id
    if "faction" in given:
        name = given["faction"]
        faction = catalogue.faction_id(name) if name else None
        if name and faction is None and name != roster.faction:
            names = catalogue.faction_names.values()
            hint = did_you_mean(name, names) or f" It has {listed(names) or 'none'}."
            raise InputError(f'{catalogue.label} has no faction "{name}".{hint}')
        stated["faction"] = faction or name or None
    if "force" in given:
        name = given["force"]
        kinds = catalogue.view(given.get("faction", roster.faction)).main_forces
        kind = named(kinds, name) if name else None
        if name and kind is None and name != roster.force:
            raise InputError(f'{catalogue.label} has no kind of force "{name}".')
        stated["force"] = kind.key if kind else name or None
    return stated


def joined(tree: Tree, other: Tree) -> Edited[Roster]:
    """The list with another's squadrons added, each to the force that suits its faction."""
    after = on_offer(_with_squadrons_of(other, tree))
    words = f"Added {counted(len(after.units) - len(tree.units), tree.catalogue.game.unit)}"
    return Edited(after.roster, words, (len(tree.main.children),))


def _with_squadrons_of(source: Tree, tree: Tree) -> Tree:
    """A list with all the squadrons of another. Allies keep their kind of force where they can."""
    layout = layout_of(tree.catalogue)
    own = tree.main.offering
    for force in source.forces:
        view: FactionView = force.offering.view
        kind = kind_of(source, force) if force.path else None
        units = [e for e in force.children if not (kind and e.offering.key == kind.marker)]
        at_home = [each for each in units if _is_offered(own, each)]
        others = [each for each in units if each not in at_home]
        if view is own.view or (force is source.main and not view.id):
            at_home, others = units, []
        tree = again(tree, with_squadrons(tree, own.view, map(pick_of, at_home))[0])
        if others and force.pick and not view.id:  # Of a faction that the catalogue lacks.
            tree = again(tree, tree.roster.but(picks=(*tree.roster.picks, force.pick)))
        elif others:
            kind = kind if kind in layout.forces_for(tree, view) else None
            tree = again(tree, with_squadrons(tree, view, map(pick_of, others), kind)[0])
    return tree


def _is_offered(force: Offering, unit: Node) -> bool:
    same = next((each for each in force.offers if each.key == unit.offering.key), None)
    return same is not None and same.entry is unit.offering.entry


def on_offer(tree: Tree) -> Tree:
    """The list with each squadron that is now withheld moved to its twin, if it has one."""
    layout, picks = layout_of(tree.catalogue), tree.roster.picks
    for unit in tree.units:
        if tree.is_hidden(unit.force, unit.offering):
            member = member_of(layout, unit)
            twin = shown_twin(tree, unit.force, member.route)
            if len(twin) == len(member.chain):
                moved = _rekeyed(unit, twin[0], dict(zip(member.chain, twin, strict=True)))
                picks = changed(picks, unit.path, lambda _, moved=moved: (moved,))  # type: ignore[misc]
    return again(tree, tree.roster.but(picks=picks))


def _rekeyed(node: Node, offering: Offering | None, known: Mapping[Node, Offering]) -> RosterPick:
    """A node's pick as one of another offering. What that does not offer is kept as it is."""
    if offering is None:
        return pick_of(node)
    picks = tuple(
        _rekeyed(e, known.get(e) or _like(e, offering.offers), known) for e in node.children
    )
    return pick_of(node).but(card=offering.key, picks=picks)


def _like(node: Node, offers: Route) -> Offering | None:
    key, card = node.offering.key, node.offering.card
    alike = [e for e in offers if e.key == key] or [e for e in offers if card and e.card == card]
    return next(iter(alike), None)
