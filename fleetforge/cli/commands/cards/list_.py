"""`fleetforge cards list`."""

from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options
from fleetforge.cli.streams import print_json, say

if TYPE_CHECKING:
    from fleetforge.core.catalogue import Catalogue, IndexEntry
    from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing

_WIDEST_NAME, _WIDEST_KIND = 44, 26  # Longer ones push their own row out, and no other.


@click.command("list")
@click.argument("words", type=options.TEXT, nargs=-1)
@options.cards
@options.output_format
def command(words: tuple[str, ...], cards: str | None, output_format: str) -> None:
    """List a catalogue's cards, or those that match all the WORDS.

    A word may be part of a faction, a class name, an alias, a type, or in 1.5 a size or a MAR.

    \b
    Examples:
      fleetforge cards list
      fleetforge cards list terran cruiser --cards bsdata
    """
    from fleetforge.core.library import Library
    from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
    from fleetforge.systems.firestorm15.catalogue.search import matching

    catalogue = Library().open(cards)
    query, rows = " ".join(words), []
    if isinstance(catalogue, FleetCatalogue):
        listings = matching(catalogue, query)
        if output_format == "text":
            return _print_table(listings, catalogue)
        rows = [_row(each, catalogue) for each in listings]
    elif output_format == "text":
        return _print_index(_indexed(catalogue, query), catalogue)
    else:
        rows = [_index_row(each, catalogue) for each in _indexed(catalogue, query)]
    return print_json({"catalogue": catalogue.ref.model_dump(exclude_none=True), "cards": rows})


def _indexed(catalogue: "Catalogue", query: str) -> list["IndexEntry"]:
    """The cards that every word fits: by faction, models first, then by kind and cost."""
    from fleetforge.files.words import fold

    words = [each.removesuffix("s") for each in fold(query).split()]
    cards = sorted(
        catalogue.index.values(),
        key=lambda x: (not x.faction, x.faction, not x.is_model, x.kind, -x.cost, x.name),
    )
    texts = (
        " ".join((x.id, x.name, *x.aliases, x.kind, x.faction, catalogue.faction_of(x)))
        for x in cards
    )
    return [
        x for x, text in zip(cards, map(fold, texts), strict=True) if all(w in text for w in words)
    ]


def _index_row(card: "IndexEntry", catalogue: "Catalogue") -> dict[str, Any]:
    faction = catalogue.faction_of(card) or None
    return card._asdict() | {"faction": faction, "figures": catalogue.info.figures}


def _print_index(found: list["IndexEntry"], catalogue: "Catalogue") -> None:
    from itertools import groupby

    names = min(_WIDEST_NAME, max((len(each.name) for each in found), default=0))
    kinds = min(_WIDEST_KIND, max((len(each.kind) for each in found), default=0))
    for faction, cards in groupby(found, lambda each: each.faction):
        say(f"{faction or 'Any faction':<{names + kinds + 4}} {'Cost':>4}", bold=True)
        for card in cards:
            row = f"{card.name:<{names}}  {card.kind}"
            say(f"  {row:<{names + kinds + 2}} {card.cost:>4}")
        say()
    _say_total(len(found), catalogue, catalogue.figures)


def _say_total(count: int, catalogue: "Catalogue", figures: str) -> None:
    from fleetforge.files.words import counted

    share = "" if count == len(catalogue.index) else f"{count} of "
    say(f"{share}{counted(len(catalogue.index), 'card')} in {catalogue.label}: {figures}.")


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
    _say_total(len(found), catalogue, catalogue.mixture(found))
