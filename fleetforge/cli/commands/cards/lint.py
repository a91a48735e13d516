"""`fleetforge cards lint`."""

from typing import TYPE_CHECKING

import click

from fleetforge.cli import options
from fleetforge.cli.streams import print_json, say
from fleetforge.errors import InputError

if TYPE_CHECKING:
    from fleetforge.core.catalogue import Catalogue
    from fleetforge.systems.firestorm15.catalogue.lint import Slip


@click.command("lint")
@click.argument("catalogue", required=False)
@options.cards
@options.output_format
def command(catalogue: str | None, cards: str | None, output_format: str) -> None:
    """Look for faults and likely slips in a catalogue.

    CATALOGUE is a folder or an installed name. Exits 2 if it cannot be read, and otherwise 0,
    even with warnings.

    \b
    Example:
      fleetforge cards lint club-cards
    """
    from fleetforge.core.library import Library
    from fleetforge.files.words import counted

    try:
        opened = Library().open(catalogue or cards)
        doubts = _slips(opened)
    except InputError as error:
        if output_format == "json":
            blank = dict.fromkeys(("faction", "card", "field"))
            head = {"rule": "file.unreadable", "severity": "error", **blank}
            errors = [head | {"message": each} for each in error.problems]
            print_json({"catalogue": None, "findings": errors})
        raise
    if output_format == "json":
        findings = [{"severity": "warning", **each._asdict()} for each in doubts]
        print_json({"catalogue": opened.ref.model_dump(exclude_none=True), "findings": findings})
        return
    for each in doubts:
        say(
            ": ".join(filter(None, ("Warning", each.faction, each.place, each.message))),
            fg="yellow",
        )
    warnings = counted(len(doubts), "warning") if doubts else "no warnings"
    say(f"{opened.label}: {counted(len(opened.index), 'card')}, no errors, {warnings}.")


def _slips(catalogue: "Catalogue") -> list["Slip"]:
    """For other games than 1.5: reads every card in full, and names those that look alike."""
    from fleetforge.core.system import system_of
    from fleetforge.rosters.catalogue import RosterCatalogue
    from fleetforge.rosters.tracking.unknown_names import unknown_names
    from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
    from fleetforge.systems.firestorm15.catalogue.lint import Slip, lint

    if isinstance(catalogue, FleetCatalogue):
        return lint(catalogue)
    written = catalogue.written_cards if isinstance(catalogue, RosterCatalogue) else {}
    slips, firsts = [], dict[object, str]()
    for card in catalogue.index.values():
        system_of(catalogue.info.system).card(catalogue, card.id)  # Raises if its data is damaged.
        faction = catalogue.faction_of(card)
        first = firsts.setdefault((card.name, card.faction, card.kind, card.cost), card.id)
        if first != card.id:
            message = f"a typed list cannot tell it from {first}, which has its name and cost."
            slips.append(Slip("card.namesake", faction, card.id, "name", message))
    needs_costs = isinstance(catalogue, RosterCatalogue) and catalogue.game.needs_limit
    for key, (table, faction, filled, _) in written.items():
        is_priced = filled.open or filled.model is False or "cost" in filled.model_fields_set
        if needs_costs and table == "cards" and not is_priced:
            message = "it has none, and so is free. If that is meant, write cost = 0."
            slips.append(Slip("card.unpriced", faction, key, "cost", message))
        if key not in catalogue.index:
            message = f"no card takes it; name it under `takes`, or move it from {table} to cards."
            slips.append(Slip("card.unreachable", faction, None, f"{table}.{key}", message))
    if isinstance(catalogue, RosterCatalogue) and catalogue.tracking:
        for place, message in dict.fromkeys(unknown_names(catalogue.tracking, catalogue)):
            slips.append(Slip("tracking.name", "", None, place, message))
    return slips
