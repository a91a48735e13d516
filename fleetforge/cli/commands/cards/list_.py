"""`fleetforge cards list`."""

from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options
from fleetforge.cli.streams import print_json, say

if TYPE_CHECKING:
    from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing


@click.command("list")
@click.argument("words", type=options.TEXT, nargs=-1)
@options.cards
@options.output_format
def command(words: tuple[str, ...], cards: str | None, output_format: str) -> None:
    """List a catalogue's cards, or those that match all the WORDS.

    A word may be part of a faction, a class name, an alias, a type, a size or a MAR.

    \b
    Examples:
      fleetforge cards list
      fleetforge cards list terran cruiser --cards bsdata
    """
    from fleetforge.core.library import Library
    from fleetforge.systems.firestorm15.catalogue.search import matching

    catalogue = Library().open(cards)
    found = matching(catalogue, " ".join(words))
    if output_format == "json":
        rows = [_row(each, catalogue) for each in found]
        print_json({"catalogue": catalogue.ref.model_dump(exclude_none=True), "cards": rows})
    else:
        _print_table(found, catalogue)


def _row(listing: "Listing", catalogue: "FleetCatalogue") -> dict[str, Any]:
    card = listing.card
    return {
        "id": listing.id,
        "name": card.name,
        "aliases": card.aliases,
        "faction": listing.faction.id,
        "designation": card.designation,
        "size": card.model_size,
        "cost": card.cost,
        "squadron": {"min": card.squadron.min, "max": card.squadron.max},
        "figures": catalogue.figures_of(card),
    }


def _print_table(found: list["Listing"], catalogue: "FleetCatalogue") -> None:
    from itertools import groupby

    from fleetforge.files.words import counted

    name_width = max((len(each.card.name) for each in found), default=0)
    for _, members in groupby(found, lambda each: each.faction.id):
        listings = list(members)
        faction = listings[0].faction.name
        say(f"{faction:<{name_width + 20}} {'Cost':>4}  Squadron", bold=True)
        for card in (each.card for each in listings):
            also = f"also {', '.join(card.aliases)}" if card.aliases else ""
            row = f"{card.name:<{name_width}}  {card.type_label:<16} {card.cost:>4}"
            say(f"  {row}  {card.squadron.label:<8}  {also}".rstrip())
        say()
    figures = catalogue.mixture(found)
    share = "" if len(found) == len(catalogue.cards) else f"{len(found)} of "
    say(f"{share}{counted(len(catalogue.cards), 'card')} in {catalogue.label}: {figures}.")
