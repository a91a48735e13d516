"""What an event adds to the rulebook. Its names are ids by now: see `event.bound`."""

from collections.abc import Iterator

from fleetforge.core.figures import Figures
from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.rules.models import about, admirals
from fleetforge.systems.firestorm15.rules.provenance import percentages_used
from fleetforge.systems.firestorm15.rules.rule import Problem, RuleContext, rule


@rule("event.faction")
def uninvited_factions(context: RuleContext) -> Iterator[Problem]:
    if not (context.event and (invited := context.event.factions)):
        return
    known, own = context.priced.catalogue.factions, context.priced.faction
    names = listed(known[each].name if each in known else each for each in invited)
    only = f"{context.event.name} admits only {names}"
    if own and own.id not in invited:
        yield Problem(None, f"The fleet is {own.name}; {only}.", faction=own.name)
    for entry in context.priced.known:
        if (faction := entry.listing.faction).id not in invited and faction is not own:
            yield about(
                context, entry, f"{entry.name} is {faction.name}; {only}.", faction=faction.name
            )


@rule("event.banned")
def banned_cards(context: RuleContext) -> Iterator[Problem]:
    if context.event:
        for entry in context.priced.known:
            if entry.listing.id in context.event.banned:
                yield about(context, entry, f"{entry.name} is banned at {context.event.name}.")


@rule("event.admiral")
def required_admiral(context: RuleContext) -> Iterator[Problem]:
    if context.event and context.event.require_admiral and not admirals(context.priced):
        yield Problem(None, f"{context.event.name} requires a Star Admiral; no model carries one.")


@rule("event.printed")
def unconfirmed_figures(context: RuleContext) -> Iterator[Problem]:
    if not (context.event and context.event.require_printed):
        return
    catalogue, known = context.priced.catalogue, context.priced.known
    todo = [each for each in known if catalogue.figures_of(each.card) is not Figures.PRINTED]
    shares = []
    if percentages_used(context) not in (None, Figures.PRINTED) and context.priced.faction:
        shares.append(f"the {context.priced.faction.name} percentages")
    if todo or shares:
        still = listed(dict.fromkeys([*(each.name for each in todo), *shares]))
        yield Problem(
            None,
            f"{context.event.name} requires printed figures. Still to confirm: {still}.",
            unconfirmed=listed(dict.fromkeys([*(each.card_name for each in todo), *shares])),
        )


RULES = (uninvited_factions, banned_cards, required_admiral, unconfirmed_figures)
