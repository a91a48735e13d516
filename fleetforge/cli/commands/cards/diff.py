"""`fleetforge cards diff`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options

if TYPE_CHECKING:
    from fleetforge.core.card_changes import CardChange, ChangedVerdict
    from fleetforge.core.catalogue import Catalogue
    from fleetforge.core.context import Context
    from fleetforge.errors import InputError

    Outcome = tuple[str, ChangedVerdict | InputError]


@click.command("diff")
@click.argument("old")
@click.argument("new")
@click.argument("fleets", nargs=-1, type=options.PATH, metavar="[FLEET]...")
@options.game
@options.mfv
@options.output_format
def command(
    old: str, new: str, fleets: tuple[Path, ...], game: Any, mfv: Any, output_format: str
) -> None:
    """List what changes from OLD to NEW, and for each FLEET.

    OLD and NEW are installed catalogues, or anything that `cards import` takes. A FLEET is a
    file, a folder or a zip, and is never rewritten. Exits 1 if a fleet becomes illegal, 2 if one
    cannot be read.

    \b
    Example:
      fleetforge cards diff leeds@1 leeds-2.zip lists/
    """
    from fleetforge.app.importing import open_source
    from fleetforge.cli.streams import print_json
    from fleetforge.core.card_changes import card_changes
    from fleetforge.core.context import Context
    from fleetforge.errors import InputError

    context = Context(game=game, mfv=mfv)
    before = context.catalogue = open_source(old, context.library)
    after = open_source(new, context.library, over=before)
    found, outcomes = card_changes(before, after), list(_outcomes(fleets, context, after))
    if output_format == "json":
        print_json(_as_json(before, after, found, outcomes))
    else:
        _print(before, after, found, outcomes)
    codes = (2 if isinstance(e, InputError) else int(e.becomes_illegal) for _, e in outcomes)
    click.get_current_context().exit(max(codes, default=0))


def _outcomes(paths: tuple[Path, ...], context: "Context", new: "Catalogue") -> "Iterator[Outcome]":
    from fleetforge.cli.streams import piped_among
    from fleetforge.core.card_changes import effect_on
    from fleetforge.errors import InputError
    from fleetforge.organiser.intake import take_in
    from fleetforge.reading.loading import load_bytes

    sources = take_in(paths, piped=piped_among(paths)).sources
    if paths and not sources:
        raise InputError(f"{paths[0]}: no lists were found.")
    for source in sources:
        try:
            report = load_bytes(source.read(), source.file, context).report
            yield source.file, effect_on(report, new)
        except InputError as error:
            yield source.file, error


def _print(
    old: "Catalogue", new: "Catalogue", found: "list[CardChange]", outcomes: "list[Outcome]"
) -> None:
    from fleetforge.cli.importing import show_changes
    from fleetforge.cli.streams import say
    from fleetforge.core.card_changes import summary
    from fleetforge.errors import InputError

    show_changes([line for each in found for line in each.lines()])
    is_unseen = not found and old.fingerprint != new.fingerprint
    outcome = "the cards read the same, but their data differs" if is_unseen else summary(found)
    say(f"{old.label} ({old.fingerprint}) -> {new.label} ({new.fingerprint}): {outcome}.")
    if outcomes:
        say()
    for file, effect in outcomes:
        if isinstance(effect, InputError):
            for problem in effect.problems:
                say(f"Unreadable: {problem}", fg="red")
            continue
        say(f"{file}: {effect.summary}", fg="red" if effect.becomes_illegal else None)
        if effect.matters:
            say(f"    {effect.after.terms}; {effect.after.provenance.summary}", dim=True)
        for finding in effect.new_errors:
            say(f"    {finding.message} [{finding.rule}]")


def _as_json(
    old: "Catalogue", new: "Catalogue", found: "list[CardChange]", outcomes: "list[Outcome]"
) -> dict[str, Any]:
    from fleetforge.core.verdict import verdict_data
    from fleetforge.errors import InputError

    def named(catalogue: "Catalogue") -> dict[str, str]:
        info = catalogue.info
        return {"name": info.name, "version": info.version, "fingerprint": catalogue.fingerprint}

    def judged(effect: "ChangedVerdict | InputError") -> dict[str, Any]:
        if isinstance(effect, InputError):
            return {"old": None, "new": None, "errors": effect.problems}
        return {
            "old": verdict_data(effect.before),
            "new": verdict_data(effect.after),
            "errors": [],
        }

    return {
        "old": named(old),
        "new": named(new),
        "changes": [
            {"kind": e.kind, "faction": e.faction, "card": e.card}
            | {"fields": [field._asdict() for field in e.fields]}
            for e in found
        ],
        "lists": [{"file": file} | judged(effect) for file, effect in outcomes],
    }
