"""A game that is written in TOML, behind the System protocol."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import Finding
from fleetforge.rosters.findings import COST_MISSING, error, name_of, warning
from fleetforge.rosters.layout import Layout
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.rules import SHARED_RULES, data_limits, unknown_cards
from fleetforge.rosters.system import RosterSystem
from fleetforge.rosters.tree import ShownInfo, Tree


class WrittenLayout(Layout):
    """Each card is what its writer says, so nothing is guessed from the data's shape."""

    TITLES: ClassVar[dict[str, str]] = {"options": "Options", "mix": "Models"}

    def has_row(self, offering: Offering) -> bool:
        """What the player names or prices needs a row to do that on."""
        return offering.kind == "model" or offering.entry.is_open

    def is_wrapper(self, offering: Offering) -> bool:
        return False

    def menu_of(self, offering: Offering) -> str:
        return "options" if offering.kind == "upgrade" else ""

    def shelf_order(self, route: Sequence[Offering], cost: Points) -> tuple[str | Points, ...]:
        """By category, and then as they are written."""
        return super().shelf_order(route, 0)

    def stats_rank(self, profile: ShownInfo, beside: Sequence[ShownInfo]) -> tuple[int, ...]:
        return (profile.printed.id.endswith("/stats"),)


def misplaced_cards(tree: Tree) -> Iterator[Finding]:
    """Unknown cards. One that the game has, but not for this holder, breaks its own rule."""
    catalogue = tree.catalogue
    for finding in unknown_cards(tree):
        node, known = tree.at(finding.path), catalogue.indexed_as(str(finding.facts["card"]))
        rule = catalogue.offering_of(known[0].id).rule if known else ""
        if node and node.parent and rule:
            holder, name = name_of(tree, node.parent), known[0].name
            yield error(rule, node, f"{name} is not for {holder} to take.", card=name)
        else:
            yield finding


def typed_costs(tree: Tree) -> Iterator[Finding]:
    """A cost that the player should have given, or gave for a card that has its own."""
    for node in tree.nodes:
        typed, offering = node.pick.cost if node.pick else None, node.offering
        if offering.entry.is_open:
            if typed is None and tree.catalogue.game.needs_limit:
                message = f"{name_of(tree, node)} has no cost yet, and counts as {offering.cost}."
                # Without the cost, nobody can say that the list is within its limit.
                yield (error if tree.mfv else warning)(
                    COST_MISSING, node, message, card=offering.name
                )
        elif typed not in (None, own := node.cost / node.number) and not node.is_unknown:
            message = f"{offering.name} is given a cost of {typed}; its card makes it {own:g}."
            yield warning("points.declared", node, message, card=offering.name)


class WrittenSystem(RosterSystem):
    layout = WrittenLayout()
    rules = (
        *(misplaced_cards if each is unknown_cards else each for each in SHARED_RULES),
        data_limits,
        typed_costs,
    )
