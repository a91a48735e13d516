"""The End Phase, as the things to do in the book's order."""

from collections.abc import Iterator
from typing import NamedTuple

from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.play.tracker.action import Action
from fleetforge.systems.firestorm15.play.tracker.tally import Tally
from fleetforge.systems.firestorm15.play.tracker.turns import Arrive, EndPhase
from fleetforge.systems.firestorm15.play.tracker.upkeep import RollFor

_MINE_MARS = ("minefields", "drone-mines")


class Item(NamedTuple):
    label: str
    action: Action
    done: bool = False


def checklist(tally: Tally) -> list[Item]:
    progress = tally.progress
    end = Item("Check for the end of the game", EndPhase(what="end-check"), progress.end_checked)
    turn = Item(f"Clear markers and begin turn {progress.turn + 1}", EndPhase(what="next-turn"))
    return [end, *_reserves(tally), *_mines(tally), *_repairs(tally), *_cards(tally), turn]


def _reserves(tally: Tally) -> Iterator[Item]:
    for squadron in tally.squadrons:
        for ship in tally.members(squadron.id):
            if ship.reserve and not (ship.lost or ship.never_arrives):
                label = f"Reserves, if you wish: {squadron.name}"
                yield Item(label, Arrive(ship=ship.id), ship.checked)
                break


def _mines(tally: Tally) -> Iterator[Item]:
    profiles = [ship.profile for ship in tally.ships]
    if any(each.mn or not each.mars.isdisjoint(_MINE_MARS) for each in profiles):
        drones = any("drone-mines" in ship.profile.mars for ship in tally.ships if ship.in_play)
        label = "Pull mines in gravity wells" + (", and move Drone Mines" if drones else "")
        yield Item(label, EndPhase(what="mines"), tally.progress.mines_checked)


def _repairs(tally: Tally) -> Iterator[Item]:
    for ship in tally.ships:
        if ship.in_play and ship.effects:
            markers = [titled(x) + (f" x{n}" if n > 1 else "") for x, n in ship.effects.items()]
            label = f"Repair {ship.name}: {listed(sorted(markers))}"
            yield Item(label, RollFor(piece=ship.id, what="repairs"), ship.checked)


def _cards(tally: Tally) -> Iterator[Item]:
    if tally.progress.game_cards:
        done = tally.progress.cards_checked
        yield Item("Discard and draw Game Cards", EndPhase(what="cards"), done)
