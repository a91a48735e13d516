"""The functions of the public API. They take paths or objects, and only ever gain keywords."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast, overload

from fleetforge.core import advice
from fleetforge.core.advice import Advice
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.codes import is_a_code
from fleetforge.core.context import Context, head_of
from fleetforge.core.library import Library
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList
from fleetforge.core.system import system_of
from fleetforge.exports import formats
from fleetforge.files.documents import validated
from fleetforge.reading.loading import load, load_text

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
    from fleetforge.systems.firestorm15.engine.game import Game
    from fleetforge.systems.firestorm15.play.bots.protocol import Bot
    from fleetforge.systems.firestorm15.play.loading import Entrant
    from fleetforge.systems.firestorm15.play.simulation.tally import Tally
    from fleetforge.systems.firestorm15.rules.report import FleetReport

    # What is returned is annotated as 1.5's, so that programs written for 1.0 still type-check.
    PublicCatalogue = FleetCatalogue
    PublicReport = FleetReport
else:
    PublicCatalogue, PublicReport = Catalogue, Report

AnyPath = str | os.PathLike[str]
AnyFleet = StoredList | Report | AnyPath
Cards = Catalogue | AnyPath | None


def load_catalogue(cards: AnyPath | None = None) -> PublicCatalogue:
    """A folder, an installed `NAME` or `NAME@VERSION`, or else the user's default."""
    return cast(PublicCatalogue, Library().open(None if cards is None else os.fspath(cards)))


def check(
    fleet: StoredList | Mapping[str, object] | AnyPath,
    *,
    cards: Cards = None,
    event: AnyPath | None = None,
) -> PublicReport:
    """Judge a list of any game: a file that `fleetforge check` reads, its data, or its code."""
    return cast(PublicReport, _checked(fleet, _context(cards, event)))


def _checked(fleet: StoredList | Mapping[str, object] | AnyPath, context: Context) -> Report:
    if isinstance(fleet, Mapping):
        data, place = dict(fleet), "the fleet"
        system = head_of(data, place).system or context.system or DEFAULT_SYSTEM
        if system != DEFAULT_SYSTEM:
            return system_of(system).read_data(data, "json", place, context).report
        fleet = validated(system_of(system).list_type, data, place).but(system=system)
    if isinstance(fleet, StoredList):
        return context.check(fleet)
    if is_a_code(fleet):
        return load_text(str(fleet), "the code", context).report
    return load(Path(fleet), context).report


@overload
def export(report: Report, to: Literal["rosz"], *, allow_illegal: bool = False) -> bytes: ...  # type: ignore[overload-overlap]
@overload
def export(report: Report, to: str, *, allow_illegal: bool = False) -> str: ...
def export(report: Report, to: str, *, allow_illegal: bool = False) -> str | bytes:
    """A checked list in a format of `fleetforge export`. Only `rosz` gives bytes."""
    return formats.export(report, to, allow_illegal)


def fix(report: Report, *, owned: Mapping[str, int] | None = None) -> Advice[PublicReport]:
    """Up to three short repairs. `owned` limits the models, by card id."""
    return cast(Advice[PublicReport], advice.repair(report, owned))


def fill(
    report: Report, *, owned: Mapping[str, int] | None = None, seed: int = 0
) -> Advice[PublicReport]:
    """Up to three legal fleets near the MFV that keep what a 1.5 list holds."""
    return cast(Advice[PublicReport], advice.fill(report, owned, seed))


def start_game(
    first: AnyFleet,
    second: AnyFleet,
    *,
    seed: int = 0,
    cards: Cards = None,
    event: AnyPath | None = None,
    allow_illegal: bool = False,
    turns: int | None = None,
    orders: Literal["none", "open", "secret"] | None = None,
    game_cards: bool | None = None,
) -> "Game":
    """A game at its first decision. What is left as None is up to the event, or the default."""
    from fleetforge.systems.firestorm15.engine.game import Game
    from fleetforge.systems.firestorm15.event import PlaySettings
    from fleetforge.systems.firestorm15.play.terms import Wishes, settings_for

    entrants = _entrants((first, second), _context(cards, event), allow_illegal)
    asked = {"turns": turns, "orders": orders, "game_cards": game_cards}
    play = validated(PlaySettings, asked, "start_game")
    wishes = Wishes(turns=play.turns, orders=play.orders, game_cards=play.game_cards)
    return Game.start([each.force for each in entrants], settings_for(entrants, wishes), seed)


def describe(event: Mapping[str, object], game: "Game") -> str:
    """One of a game's events, in words."""
    from fleetforge.systems.firestorm15.engine.wording import word

    return word(dict(event), game.state)


def bot(level: Literal["easy", "good"] = "good") -> "Bot":
    """A player whose `answer(decision, view)` is always legal."""
    from fleetforge.systems.firestorm15.play.bots.levels import make_bot

    return make_bot(level)


def simulate(
    first: AnyFleet,
    second: AnyFleet,
    *,
    games: int = 200,
    seed: int = 0,
    executor: "Executor | None" = None,
    workers: int | None = None,
    cards: Cards = None,
    event: AnyPath | None = None,
    allow_illegal: bool = False,
) -> "Tally":
    """Games between two good bots. The result is the same with any executor, or none."""
    from fleetforge.systems.firestorm15.play.simulation.running import Simulation, pairing
    from fleetforge.systems.firestorm15.play.terms import settings_for

    one, other = _entrants((first, second), _context(cards, event), allow_illegal)
    terms = pairing(one.force, other.force, settings_for([one, other]))
    simulation = Simulation([terms], games, seed)
    for _ in simulation.run(executor, workers):
        pass
    return simulation.total


def _entrants(
    fleets: tuple[AnyFleet, ...], context: Context, allow_illegal: bool
) -> list["Entrant"]:
    from fleetforge.systems.firestorm15.play.loading import admit, load_entrant
    from fleetforge.systems.firestorm15.rules.report import as_fleet_report

    def entrant(fleet: AnyFleet) -> "Entrant":
        if not isinstance(fleet, StoredList | Report):
            return load_entrant(Path(fleet), context, allow_illegal)
        if isinstance(fleet, StoredList):
            fleet = context.check(fleet)
        elif context.catalogue or context.event:
            fleet = context.check(fleet.fleet, context.catalogue or fleet.catalogue)
        return admit(as_fleet_report(fleet, "Play"), fleet.fleet.title, allow_illegal)

    return [entrant(each) for each in fleets]


def _context(cards: Cards, event: AnyPath | None) -> Context:
    chosen = cards if cards is None or isinstance(cards, Catalogue) else os.fspath(cards)
    return Context.of(chosen, None if event is None else Path(event))
