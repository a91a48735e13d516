"""An event of this game: its percentages, its demands on lists and its terms of play."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from fleetforge.core.catalogue import AmbiguousNameError
from fleetforge.core.event import Event
from fleetforge.core.figures import Figures
from fleetforge.core.stored_list import STARTER
from fleetforge.errors import InputError
from fleetforge.files.record import ANY_CASE, Flag, Record, by_keyword
from fleetforge.files.words import did_you_mean, listed, suggestion
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.designations import Designation
from fleetforge.systems.firestorm15.catalogue.factions import Faction, Percentages
from fleetforge.systems.firestorm15.fleet.model import GameType
from fleetforge.systems.firestorm15.ids import FIRESTORM_15, Firestorm15Id


class PlaySettings(Record):
    """How the event's games are played. What it leaves out is up to the players."""

    length: Annotated[Literal["fixed", "variable", "timed"], ANY_CASE] | None = None
    turns: Annotated[int, Field(strict=True, ge=1, le=100)] | None = None
    minutes: Annotated[int, Field(strict=True, ge=1, le=10_000)] | None = None
    orders: Annotated[Literal["none", "open", "secret"], ANY_CASE] | None = None
    game_cards: Flag | None = None

    @model_validator(mode="after")
    def _timed_in_minutes(self) -> Self:
        if (self.length == "timed") != (self.minutes is not None):
            raise ValueError('length = "timed" and minutes go together')
        return self


class FleetEvent(Event):
    KEYED_TABLES = ("max_percent",)

    system: Firestorm15Id = FIRESTORM_15
    game: Annotated[GameType, ANY_CASE]
    require_admiral: Flag = False
    require_printed: Flag = False
    max_percent: Percentages = {}
    play: PlaySettings | None = None

    @field_validator("max_percent", mode="before")
    @classmethod
    def _by_designation(cls, table: Any) -> Any:
        for key in by_keyword(table) if isinstance(table, dict) else ():
            if key not in list(Designation):
                raise ValueError(
                    f'"{key}" is not a designation; a sub-designation always has its parent\'s '
                    f"percentage.{did_you_mean(key, Designation, 1)}"
                )
        return table

    @model_validator(mode="after")
    def _percentages_apply(self) -> Self:
        if self.max_percent and self.game is not GameType.TOURNAMENT:
            raise ValueError("max_percent: only a Tournament has percentages by designation")
        if self.max_percent and self.mfv == STARTER:
            raise ValueError("max_percent: a starter MFV has no number to take percentages of")
        return self

    @property
    def _has_percentages(self) -> bool:
        return self.game is GameType.TOURNAMENT and self.mfv != STARTER

    def example_settings(self) -> dict[str, Any]:
        return {
            "require_admiral": True,
            "require_printed": True,
            "max_percent": {"carrier": 25} if self._has_percentages else None,
            "play": {"length": "fixed", "turns": 6, "orders": "secret", "game_cards": True},
        }

    def cautions(self, catalogue: FleetCatalogue) -> list[str]:
        """For an event that requires printed figures: a line for each faction that lacks some."""
        lines = []
        for faction in admitted(self, catalogue) if self.require_printed else ():
            names = [
                card.name
                for key, card in faction.cards.items()
                if key not in self.banned and catalogue.figures_of(card) is not Figures.PRINTED
            ]
            if self._has_percentages and catalogue.percentages_of(faction) is not Figures.PRINTED:
                names.append("its percentages")
            if names:
                lines.append(f"Still to confirm from print, for {faction.name}: {listed(names)}.")
        return lines


def admitted(event: FleetEvent, catalogue: FleetCatalogue) -> list[Faction]:
    return [catalogue.factions[key] for key in dict.fromkeys(event.factions or catalogue.factions)]


def resolve_event(event: FleetEvent, catalogue: FleetCatalogue, place: str) -> FleetEvent:
    """The event with ids for names. One that could not do what it says is refused."""
    try:
        factions = [(name, catalogue.find_faction(name)) for name in event.factions]
        banned = [(name, catalogue.find_card(name)) for name in event.banned]
    except AmbiguousNameError as error:
        raise InputError(f"{place}: {error}") from None
    problems = event.pin_problems(catalogue)
    for name in (name for name, found in factions if found is None):
        hint = did_you_mean(name, catalogue.factions)
        problems.append(f'factions: "{name}" is not a faction of {catalogue.label}.{hint}')
    for name in (name for name, found in banned if found is None):
        near = catalogue.closest_cards(name)
        hint = suggestion(near)
        problems.append(f'banned: "{name}" is not a card of {catalogue.label}.{hint}')
    if problems:
        raise InputError(*(f"{place}: {each}" for each in problems))
    return event.but(
        factions=tuple(found.id for _, found in factions if found),
        banned=tuple(found.id for _, found in banned if found),
    )
