"""A faction's file: its Fleet List of cards, its percentages, allies and starter box."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from fleetforge.core.figures import Figures
from fleetforge.files.record import (
    ANY_CASE,
    Name,
    Percent,
    Record,
    Versioned,
    by_id,
    by_keyword,
)
from fleetforge.systems.firestorm15.catalogue.cards import Card, Figure, Id, Rating
from fleetforge.systems.firestorm15.catalogue.designations import Designation

Percentages = Annotated[dict[Designation, Percent], BeforeValidator(by_keyword)]


class Allies(Record):
    factions: tuple[Id, ...]
    percent: Percent


class Faction(Versioned):
    KEYED_TABLES = ("starter", "max_percent", "cards")

    id: Id
    name: Name
    aliases: tuple[Name, ...] = ()
    tactics_bonus: Annotated[int, Field(strict=True, ge=-100, le=100)]
    command_distance: Figure
    allies: Allies | None = None
    starter: Annotated[dict[Id, Rating], BeforeValidator(by_id)] = {}
    percentages: Annotated[
        Annotated[Figures, ANY_CASE] | None,
        Field(description="Where `max_percent` comes from, if not from the catalogue's source."),
    ] = None
    max_percent: Percentages = {}
    cards: Annotated[dict[Id, Card], BeforeValidator(by_id)] = {}
