"""`fleetforge cards show`."""

from typing import TYPE_CHECKING

import click

from fleetforge.cli import options
from fleetforge.cli.streams import print_json, show

if TYPE_CHECKING:
    from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing


@click.command("show")
@click.argument("name", type=options.TEXT, nargs=-1, required=True)
@options.cards
@options.output_format
def command(name: tuple[str, ...], cards: str | None, output_format: str) -> None:
    """Show one stat card, by its class name, an alias or its id.

    \b
    Examples:
      fleetforge cards show Razorthorn
      fleetforge cards show morning star --cards bsdata
    """
    from fleetforge.core.library import Library

    catalogue = Library().open(cards)
    listing = _found(" ".join(name), catalogue)
    if output_format == "json":
        print_json(
            {
                "catalogue": catalogue.ref.model_dump(exclude_none=True),
                "id": listing.id,
                "faction": listing.faction.id,
                "figures": catalogue.figures_of(listing.card),
                "card": listing.card.model_dump(mode="json", exclude_none=True),
            }
        )
    else:
        _print_card(listing, catalogue)


def _found(name: str, catalogue: "FleetCatalogue") -> "Listing":
    from fleetforge.errors import InputError
    from fleetforge.files.words import listed

    if listing := catalogue.find_card(name):
        return listing
    near = listed(catalogue.closest_cards(name), "or")
    hint = f"Did you mean {near}?" if near else "`fleetforge cards list` lists them."
    raise InputError(f'there is no card "{name}" in {catalogue.label}. {hint}')


def _print_card(listing: "Listing", catalogue: "FleetCatalogue") -> None:
    from fleetforge.core.figures import WORDS
    from fleetforge.systems.firestorm15.building.card_sheets import card_sheet
    from fleetforge.tui.common.card_sheet import SheetView

    figures = f"{WORDS[catalogue.figures_of(listing.card)]} ({catalogue.label}, id {listing.id})"
    show(SheetView(card_sheet(listing.card, listing.faction.name, figures)))
