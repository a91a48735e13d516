"""`fleetforge cards edit`."""

import click

from fleetforge.cli import options


@click.command("edit")
@click.argument("card", type=options.TEXT, required=False)
@options.cards
@click.option(
    "--new", type=options.TEXT, metavar="NAME", help="Start an empty catalogue of this name."
)
def command(card: str | None, cards: str | None, new: str | None) -> None:
    """Enter or correct stat cards on screen.

    It starts at CARD if one is named. Changes to the bundled catalogue or to an installed
    pack go to your own copy of it.

    \b
    Examples:
      fleetforge cards edit
      fleetforge cards edit Razorthorn
      fleetforge cards edit --new leeds
    """
    from fleetforge.cli.streams import say
    from fleetforge.core.library import Library
    from fleetforge.errors import InputError
    from fleetforge.systems.firestorm15.catalogue.draft import CatalogueDraft
    from fleetforge.systems.firestorm15.catalogue.notation.references import no_such_card
    from fleetforge.tui.common.app import run_screen
    from fleetforge.tui.firestorm15.editor.screen import EditorScreen

    if new is not None and (cards or card):
        raise click.UsageError("--new starts with no cards, so it takes neither --cards nor CARD.")
    library = Library()
    draft = (
        CatalogueDraft.of(library.open(cards), library)
        if new is None
        else CatalogueDraft.new(new, library)
    )
    listing = draft.catalogue.find_card(card) if card else None
    if card and listing is None:
        raise InputError(f"{draft.catalogue.label}: {no_such_card(draft.catalogue, card)}")
    if saved := run_screen(EditorScreen(draft, listing.id if listing else None)):
        say(f"Saved {saved.label}: {saved.folder}")
        if new is not None:
            say(f'To build new fleets with it: fleetforge cards default "{saved.info.name}"')
