"""What an event adds to the rulebook. Its names are ids by now: see `event.bound`."""

from collections.abc import Iterator

from fleetforge.catalogue.cards import Figures
from fleetforge.files.words import listed
from fleetforge.legality.findings import Case, Problem, rule
from fleetforge.legality.provenance import percentages_used
from fleetforge.legality.rules.models import about, admirals


@rule("event.faction")
def uninvited_factions(case: Case) -> Iterator[Problem]:
    if not (case.event and (invited := case.event.factions)):
        return
    known, own = case.priced.catalogue.factions, case.priced.faction
    names = listed(known[each].name if each in known else each for each in invited)
    only = f"{case.event.name} admits only {names}"
    if own and own.id not in invited:
        yield Problem(None, f"The fleet is {own.name}; {only}.", faction=own.name)
    for entry in case.priced.known:
        if (faction := entry.listing.faction).id not in invited and faction is not own:
            yield about(
                case, entry, f"{entry.name} is {faction.name}; {only}.", faction=faction.name
            )


@rule("event.banned")
def banned_cards(case: Case) -> Iterator[Problem]:
    if case.event:
        for entry in case.priced.known:
            if entry.listing.id in case.event.banned:
                yield about(case, entry, f"{entry.name} is banned at {case.event.name}.")


@rule("event.admiral")
def required_admiral(case: Case) -> Iterator[Problem]:
    if case.event and case.event.require_admiral and not admirals(case.priced):
        yield Problem(None, f"{case.event.name} requires a Star Admiral; no model carries one.")


@rule("event.printed")
def unconfirmed_figures(case: Case) -> Iterator[Problem]:
    if not (case.event and case.event.require_printed):
        return
    catalogue, known = case.priced.catalogue, case.priced.known
    todo = [each.name for each in known if catalogue.figures_of(each.card) is not Figures.PRINTED]
    if percentages_used(case) not in (None, Figures.PRINTED) and case.priced.faction:
        todo.append(f"the {case.priced.faction.name} percentages")
    if todo:
        still = listed(dict.fromkeys(todo))
        yield Problem(
            None,
            f"{case.event.name} requires printed figures. Still to confirm: {still}.",
            unconfirmed=still,
        )


RULES = (uninvited_factions, banned_cards, required_admiral, unconfirmed_figures)
