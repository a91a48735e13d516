"""Between our flat lists and BattleScribe's, which have the shape and ids of the community's data.

There a squadron stands under its craft, an objective under its kind, and an upgrade only where
the data offers it. A card with no place there is written by its id and name, and read back.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from fleetforge.core.system import Export, Judging, Loaded
from fleetforge.errors import InputError, placed
from fleetforge.rosters.battlescribe.ros_reader import RosFile, RosReader
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.loading import under_terms
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.roster import RosterPick
from fleetforge.rosters.tree import Tree
from fleetforge.systems.star_wars.cards import SOURCE, cards_of

_TOURNAMENT = "tournament"  # A game type of ours, and a kind of force in the data.


def in_the_datas_shape(exports: Iterable[Export]) -> list[Export]:
    """The exports, with those that write a BattleScribe roster given the list in its shape."""
    return [
        each._replace(render=partial(_render, each.render))
        if each.name in ("ros", "rosz")
        else each
        for each in exports
    ]


def _render(render: Callable[[RosterReport], str | bytes], report: RosterReport) -> str | bytes:
    catalogue, faction = report.catalogue, SOURCE + report.tree.main.faction
    if faction not in catalogue.heads:
        raise InputError("A BattleScribe roster needs the fleet's faction.")
    kinds = catalogue.view(faction).main_forces
    force = next((each for each in kinds if each.key == report.game == _TOURNAMENT), kinds[0])
    picks = tuple(_placed(each, force) for each in report.tree.units)
    roster = report.fleet.but(faction=faction, force=force.key, picks=picks)
    tree = Tree(roster.but(game=report.game, mfv=report.mfv), catalogue)
    for node in tree.nodes:
        if node.is_unknown and (card := cards_of(catalogue).get(_card_id(node))):
            node.costs = {catalogue.game.costs[0].id: card.cost}
    return render(RosterReport(tree, (), lambda _: ()))


def _placed(node: Node, holder: Offering | None) -> RosterPick:
    """The node's pick as the data's holder offers it, under a heading if it stands under one."""
    assert node.pick is not None
    card, offers = node.offering.card, holder.offers if holder and node.offering.card else ()
    offering = next((each for each in offers if each.card == card), None)
    if offering is None:
        for heading in (each for each in offers if not each.card):
            if any(each.card == card for each in heading.offers):
                return RosterPick(card=heading.key, picks=(_placed(node, heading),))
    held = [_placed(each, offering) for each in node.children]
    if offering:
        markers = (e for e in offering.with_minimums if not (e.card or e.is_group))
        held += [RosterPick(card=each.key) for each in markers]
        return node.pick.but(card=offering.key, picks=tuple(held))
    # The mark keeps a namesake that the holder does offer from being taken for it.
    name = f"{node.offering.name} *" if card else node.offering.name
    return node.pick.but(card=name, source_id=card or node.pick.source_id, picks=tuple(held))


def read_ros(file: RosFile, catalogue: RosterCatalogue, context: Judging) -> Loaded:
    """The verdict, with a warning wherever a stored cost is not the catalogue's."""
    reader = RosReader(file, catalogue)
    tree = Tree(reader.roster(), catalogue)
    roster = tree.roster.but(
        faction=tree.main.faction.removeprefix(SOURCE) or tree.roster.faction,
        game=_TOURNAMENT if tree.main.offering.key == _TOURNAMENT else tree.roster.game,
        force=None,
        picks=tuple(_flat(tree.units, catalogue)),
    )
    try:
        report = context.check(under_terms(roster, context), catalogue)
    except InputError as error:
        raise placed(error, file.place) from None
    notes = (replace(each, squadron=None, path=()) for each in reader.differences(tree))
    return Loaded(report.with_findings((*report.findings, *notes)), "roster")


def _flat(nodes: Sequence[Node], catalogue: RosterCatalogue, each: int = 1) -> Iterator[RosterPick]:
    """Headings and markers are dropped. `each` is how many there are of the nodes' ship."""
    for node in nodes:
        assert node.pick is not None
        card = _card_id(node)
        if not (node.is_unknown or card):
            yield from _flat(node.children, catalogue, each)
            continue
        held = tuple(_flat(node.children, catalogue, node.number))
        amount = {"total": node.number} if node.number % each else {"count": node.number // each}
        pick = node.pick.but(picks=held, **({"count": 1, "total": None} | amount))
        yield pick.but(card=card, source_id=None) if card in cards_of(catalogue) else pick


def _card_id(node: Node) -> str:
    if not (node.is_unknown and node.pick and node.pick.source_id):
        return node.offering.card
    last = node.pick.source_id.rpartition("::")[2]
    entry = node.offering.view.entries.get(last)
    return entry.card if entry else last
