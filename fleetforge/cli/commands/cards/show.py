"""`fleetforge cards show`."""

from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options
from fleetforge.cli.streams import print_json, show

if TYPE_CHECKING:
    from fleetforge.core.catalogue import Catalogue, IndexEntry
    from fleetforge.core.outline import CardSheet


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
    from fleetforge.core.system import system_of

    catalogue = Library().open(cards)
    card = _found(" ".join(name), catalogue)
    sheet = system_of(catalogue.info.system).card(catalogue, card.id)
    if output_format == "json":
        print_json(_data(card, sheet, catalogue))
    else:
        _print_card(card, sheet, catalogue)


def _found(name: str, catalogue: "Catalogue") -> "IndexEntry":
    from fleetforge.core.catalogue import AmbiguousNameError
    from fleetforge.errors import InputError
    from fleetforge.files.words import listed

    found = catalogue.indexed_as(name)
    if len(found) > 1:
        raise AmbiguousNameError(name, [each.label for each in found])
    if found:
        return found[0]
    near = listed(catalogue.closest_cards(name), "or")
    hint = f"Did you mean {near}?" if near else "`fleetforge cards list` lists them."
    raise InputError(f'there is no card "{name}" in {catalogue.label}. {hint}')


def _data(card: "IndexEntry", sheet: "CardSheet", catalogue: "Catalogue") -> dict[str, Any]:
    """A 1.5 card as its file states it; any other as its sheet shows it."""
    from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue

    head = {
        "catalogue": catalogue.ref.model_dump(exclude_none=True),
        "id": card.id,
        "faction": catalogue.faction_of(card) or None,
    }
    if isinstance(catalogue, FleetCatalogue):
        _, faction, own = catalogue.cards[card.id]
        stated = own.model_dump(mode="json", exclude_none=True)
        return head | {"faction": faction.id, "figures": catalogue.figures_of(own), "card": stated}
    shown = {
        "name": sheet.name,
        "kind": sheet.kind,
        "cost": sheet.cost,
        "aliases": card.aliases,
        "stats": {each.label: each.value for each in sheet.stats},
        "tables": [{"heading": each.heading, "rows": each.rows} for each in sheet.tables],
        "options": [{"heading": each.heading, "rows": each.rows} for each in sheet.options],
        "rules": [{"name": name, "text": text} for name, text in sheet.rules],
    }
    return head | {"figures": catalogue.info.figures, "card": shown}


def _print_card(card: "IndexEntry", sheet: "CardSheet", catalogue: "Catalogue") -> None:
    from dataclasses import replace

    from fleetforge.tui.common.card_sheet import SheetView

    remarks = dict(sheet.remarks)
    figures = remarks.get("Figures") or catalogue.figures
    remarks["Figures"] = f"{figures} ({catalogue.label}, id {card.id})"
    show(SheetView(replace(sheet, remarks=tuple(remarks.items()))))
