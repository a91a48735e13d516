"""`fleetforge collection`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from fleetforge.cli import advising, options, streams

if TYPE_CHECKING:
    from fleetforge.app.collection import Collection
    from fleetforge.systems.firestorm15.fleet.model import GameType
    from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet


def _counts(
    _ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]
) -> list[tuple[str, int]]:
    from fleetforge.app.collection import valid_count

    try:
        pairs = [each.rpartition("=") for each in given]
        if not all(card.strip() for card, _, _ in pairs):
            raise ValueError("write a card and a number, as in Pilgrim=6")
        return [(card.strip(), valid_count(count)) for card, _, count in pairs]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("fleet", type=options.PATH, required=False)
@click.option(
    "--set",
    "counts",
    type=options.TEXT,
    multiple=True,
    metavar="CARD=N",
    callback=_counts,
    help="Record that you own N of a card. May be repeated.",
)
@click.option("--edit", is_flag=True, help="Open the collection on screen.")
@advising.collection_file
@options.list_context
@options.output_format
def command(
    fleet: Path | None,
    counts: list[tuple[str, int]],
    edit: bool,
    collection: Path | None,
    cards: str | None,
    event: Path | None,
    game: "GameType | None",
    mfv: int | Literal["starter"] | None,
    output_format: str,
) -> None:
    """Record your miniatures, and see what FLEET needs you to buy.

    \b
    Examples:
      fleetforge collection --set Razorthorn=1 --set Pilgrim=6
      fleetforge collection --edit
      fleetforge collection third-line.toml
    """
    from fleetforge.app import collection as shelf
    from fleetforge.core.context import Context
    from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType

    if str(collection) == "-":
        raise click.UsageError("--collection needs a file.")
    if edit and output_format == "json":
        raise click.UsageError("--edit opens a screen, so it cannot go with --format json.")
    context = Context.of(cards, event, game, mfv)
    blank = Fleet(game=GameType.OPEN, mfv=1)
    report = streams.load_to_advise(fleet, context).report if fleet else context.check(blank)
    must_exist = collection and not (counts or edit)
    owned = (
        shelf.read_collection(collection)
        if collection and must_exist
        else shelf.own_collection(collection)
    )
    for name, count in counts:
        owned = owned.with_count(shelf.card_named(name, report.catalogue), count, report.catalogue)
    if counts:
        streams.say_kept(shelf.save_collection(owned, collection))
    if edit:
        from fleetforge.tui.builder.collection import CollectionScreen
        from fleetforge.tui.common.app import run_screen

        run_screen(CollectionScreen(report, collection))
    elif output_format == "json":
        streams.print_json(_data(owned, report.priced))
    else:
        _show(owned, report.priced, with_list=fleet is not None)


def _show(collection: "Collection", priced: "PricedFleet", with_list: bool) -> None:
    from fleetforge.app.collection import holdings, shopping_summary

    rows = holdings(collection, priced).values()
    if rows:
        streams.say("Owned  Used  To buy  Card" if with_list else "Owned  Card", bold=True)
    for each in rows:
        card, faction = each.listing.card, each.listing.faction
        use = f"{each.used or '':>4}  {each.missing or '':>6}  " if with_list else ""
        line = f"{each.owned:>5}  {use}{card.name} ({faction.name} {card.type_label})"
        streams.say(line, fg="yellow" if each.missing else None)
    for line_ in collection.strangers(priced.catalogue):
        streams.say(
            f"Kept, but unknown or ambiguous in {priced.catalogue.label}: "
            f"{line_.count} x {line_.card}"
        )
    if with_list:
        streams.say(shopping_summary(collection, priced))
    elif not collection.models:
        streams.say("The collection is empty. Record it with --edit, or with --set CARD=N.")


def _data(collection: "Collection", priced: "PricedFleet") -> dict[str, Any]:
    from fleetforge.app.collection import holdings

    return {
        "catalogue": priced.catalogue.ref.model_dump(exclude_none=True),
        "models": [
            {
                "card": card_id,
                "name": each.listing.card.name,
                "owned": each.owned,
                "used": each.used,
                "missing": each.missing,
            }
            for card_id, each in holdings(collection, priced).items()
        ],
        "unknown": [each.card for each in collection.strangers(priced.catalogue)],
    }
