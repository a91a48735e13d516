"""Star Wars lists of the invented cards in tests/contract."""

from fleetforge.core.system import system_of
from fleetforge.rosters.roster import Roster, RosterEvent
from support.contract import sample_cards

ID = "star-wars-armada"
OBJECTIVES = ("raid", "picket", "shoals")


def cards():
    return sample_cards(ID)


def ship(card, *upgrades, count=1):
    return {"card": card, "picks": list(upgrades), "count": count}


def many(count, card):
    return ship(card, count=count)


FLAGSHIP = ship("anvil-star-destroyer", "admiral-oak")


def judge(*picks, objectives=OBJECTIVES, event=None, catalogue=None, **terms):
    """The report on an Imperial Tournament list, unless the terms say otherwise."""
    system, catalogue = system_of(ID), catalogue or cards()
    data = {"system": ID, "faction": "empire", "game": "tournament", **terms}
    roster = Roster.model_validate(data | {"picks": [*picks, *objectives]})
    if event is not None:
        event = RosterEvent.model_validate({"system": ID, "name": "Open", "mfv": 400, **event})
        event = system.resolve_event(event, catalogue, "the event")
    return system.check(roster, catalogue, event)


def errors(*picks, **terms):
    return sorted(each.rule for each in judge(*picks, **terms).errors)
