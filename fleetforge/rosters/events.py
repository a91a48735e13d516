"""Checking an event of a roster game against its catalogue."""

from typing import TypeVar

from fleetforge.errors import InputError
from fleetforge.files.text import slug
from fleetforge.files.words import did_you_mean, listed, suggestion
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.roster import RosterEvent

E = TypeVar("E", bound=RosterEvent)


def resolve_event(event: E, catalogue: RosterCatalogue, place: str) -> E:
    """The event with ids for names. A name that several cards bear bans them all."""
    problems, label = event.pin_problems(catalogue), catalogue.label
    factions = {name: catalogue.faction_id(name) for name in event.factions}
    for name in (name for name, found in factions.items() if found is None):
        hint = did_you_mean(name, catalogue.faction_names)
        problems.append(f'factions: "{name}" is not a faction of {label}.{hint}')
    banned = {name: catalogue.indexed_as(name) for name in event.banned}
    for name in (name for name, found in banned.items() if not found):
        hint = suggestion(catalogue.closest_cards(name))
        problems.append(f'banned: "{name}" is not a card of {label}.{hint}')
    known = replaceable(catalogue)
    for name in (name for name in event.limits if slug(name) not in known):
        hint = did_you_mean(name, known) or f" It has {listed(known) or 'none'}."
        problems.append(f'limits: "{name}" is not a figure of this game.{hint}')
    try:
        mode = catalogue.mode(event.game) if event.game else None
    except InputError as error:
        problems.append(f"game: {error}")
    if problems:
        raise InputError(*(f"{place}: {each}" for each in problems))
    return event.but(
        game=mode and mode.id,
        factions=tuple(factions.values()),
        banned=tuple(card.id for cards in banned.values() for card in cards),
        limits={known[slug(name)]: value for name, value in event.limits.items()},
    )


def replaceable(catalogue: RosterCatalogue) -> dict[str, str]:
    """What an event's `limits` may name, by its name as a slug."""
    game = catalogue.game
    names = [*game.figures, *(name for mode in game.modes for name in mode.figures)]
    return {slug(each): each for each in (*names, *(cost.id for cost in game.costs[1:]))}
