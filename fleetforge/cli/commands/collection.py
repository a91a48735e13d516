"""`fleetforge collection`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from fleetforge.cli import advising, options, streams

if TYPE_CHECKING:
    from fleetforge.app.collection import Collection
    from fleetforge.core.catalogue import Catalogue
    from fleetforge.core.report import Report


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
    game: str | None,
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
    from fleetforge.app.collection import card_named, own_collection, read_collection, record_counts
    from fleetforge.core.context import Context

    if str(collection) == "-":
        raise click.UsageError("--collection needs a file.")
    if edit and output_format == "json":
        raise click.UsageError("--edit opens a screen, so it cannot go with --format json.")
    context = Context.of(cards, event, game, mfv)
    report = streams.load_to_advise(fleet, context).report if fleet else None
    catalogue = report.catalogue if report else context.catalogue_for(None)
    if counts:
        by_id = [(card_named(name, catalogue).id, count) for name, count in counts]
        owned, backup = record_counts(by_id, catalogue, collection)
        streams.say_kept(backup)
    else:
        owned = (
            read_collection(collection) if collection and not edit else own_collection(collection)
        )
    if edit:
        _edit(report, catalogue, collection)
    elif output_format == "json":
        streams.print_json(_data(owned, catalogue, report))
    else:
        _show(owned, catalogue, report)


def _edit(report: "Report | None", catalogue: "Catalogue", path: Path | None) -> None:
    from fleetforge.core.empty_list import empty_report
    from fleetforge.tui.builder.collection import CollectionScreen
    from fleetforge.tui.common.app import run_screen

    run_screen(CollectionScreen(report or empty_report(catalogue), path))


def _show(collection: "Collection", catalogue: "Catalogue", report: "Report | None") -> None:
    from fleetforge.app.collection import holdings, shopping_summary
    from fleetforge.files.words import counted

    rows = holdings(collection, catalogue, report).values()
    if rows:
        streams.say("Owned  Used  To buy  Card" if report else "Owned  Card", bold=True)
    for each in rows:
        use = f"{each.used or '':>4}  {each.missing or '':>6}  " if report else ""
        kind = f"{each.card.faction} {each.card.kind}".strip()
        line = f"{each.owned:>5}  {use}{each.card.name}" + (f" ({kind})" if kind else "")
        streams.say(line, fg="yellow" if each.missing else None)
    for kept in collection.strangers(catalogue):
        streams.say(
            f"Kept, but unknown or ambiguous in {catalogue.label}: {kept.count} x {kept.card}"
        )
    if others := len(collection.models) - len(collection.lines_of(catalogue)):
        lines = counted(others, "line")
        streams.say(f"The collection has {lines} of other games; --cards chooses the game.")
    if report:
        streams.say(shopping_summary(collection, report))
    elif not collection.models:
        streams.say("The collection is empty. Record it with --edit, or with --set CARD=N.")


def _data(
    collection: "Collection", catalogue: "Catalogue", report: "Report | None"
) -> dict[str, Any]:
    from fleetforge.app.collection import holdings

    return {
        "catalogue": catalogue.ref.model_dump(exclude_none=True),
        "models": [
            {
                "card": card_id,
                "name": each.card.name,
                "owned": each.owned,
                "used": each.used,
                "missing": each.missing,
            }
            for card_id, each in holdings(collection, catalogue, report).items()
        ],
        "unknown": [each.card for each in collection.strangers(catalogue)],
    }
