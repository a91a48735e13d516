"""Declaring an attack on a ship, with its dice and odds in view."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.advice.odds.attacks import Odds, attack_odds, outcomes, run_odds
from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.core.attacks import (
    Shot,
    attack_dice,
    best_focus,
    gun_dice,
)
from fleetforge.systems.firestorm15.engine.core.declaring import (
    link_problem,
    scatters,
    shot_problem,
    volley,
)
from fleetforge.systems.firestorm15.engine.core.defences import can_defend, pd_pool
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import BANDS, SECTORS, Gun
from fleetforge.systems.firestorm15.play.tracker.action import first
from fleetforge.systems.firestorm15.play.tracker.fighting import Aim, Declared, Fire, Run
from fleetforge.systems.firestorm15.play.tracker.forms.form import (
    NEXT,
    Form,
    FormRow,
    Preview,
    explained,
    ticks,
)
from fleetforge.systems.firestorm15.play.tracker.tally import Tally

_USUAL_BAND = 2
_LINES = (None, *((band, halved) for halved in (False, True) for band in BANDS))
_DIRECTIONAL = frozenset({"reinforced-fore", "reinforced-port-starboard", "sector-shielding"})
_AIMING = ("band", "arc", "torpedo", "halved", "firing")
BAND_ROW = FormRow("band", "Range Band", BANDS, shortcuts={str(band): band for band in BANDS})


class FireForm(Form[Declared]):
    """The first rows aim the whole squadron; a weapon's own row then says where it differs."""

    repeatable = True

    def __init__(self, tally: Tally, ship: Ship, target: Ship, earlier: Sequence[Declared]) -> None:
        super().__init__(f"{tally.unit_name(ship)} at {target.name}")
        self.tally, self.target, self.earlier = tally, target, earlier
        self.ships = [each for each in tally.members(ship.squadron) if each.in_play]
        line = [each for each in self.ships if each.profile.escort == ship.profile.escort]
        self.firers: dict[str, Sequence[Ship]] = (
            {"squadron": line, ship.name: [ship]} if len(line) > 1 else {}
        )
        self.firers |= {each.name: [each] for each in (ship, *self.ships)}
        self.defenders = [each for each in tally.of_side(target.side) if can_defend(each, target)]
        self.tick("defends", (each for each in self.defenders if isinstance(each, Ship)))
        self.values |= {"halved": False, "firing": next(iter(self.firers))}
        self._aim_at_best()
        self._finish_split()

    def _aim_at_best(self) -> None:
        ways = [(t, b, a) for t in (False, True) for b in (_USUAL_BAND, *BANDS) for a in SECTORS]
        able = [way for way in ways if self._volley(*way)] or ways[:1]
        alike = [way for way in able if way[:2] == able[0][:2]]
        best = max(
            alike, key=lambda way: attack_dice(shots) if (shots := self._volley(*way)) else 0
        )
        self.values["torpedo"], self.values["band"] = best[:2]
        self.set("arc", best[2])

    def _volley(self, torpedo: bool, band: int, arc: Arc) -> tuple[Shot, ...]:
        fired = {(aim.ship, aim.gun) for each in self.earlier for aim in each.weapons}
        return volley(self.firers[self.values["firing"]], self.target, arc, band, torpedo, fired)

    def _finish_split(self) -> None:
        """After a split, offer the same weapon's remaining dice."""
        if not self.earlier or (aim := self.earlier[-1].weapons[0]).share is None:
            return
        aims = [each.weapons[0] for each in self.earlier]
        spent = sum(
            each.share or 0 for each in aims if (each.ship, each.gun) == (aim.ship, aim.gun)
        )
        ship = self.tally.ship(aim.ship)
        gun = ship.profile.guns[aim.gun]
        if (left := gun_dice(ship, gun, aim.band) - spent) > 0:
            self.values |= {"torpedo": gun.torpedo, "band": aim.band, "share": left}
            self._fire_only([Shot(ship, gun, aim.band)])

    def set(self, key: Hashable, value: Any) -> None:
        values = self.values
        values[key] = value
        if key in _AIMING:
            if key in ("torpedo", "firing") and not self._volley(*self._way()):
                bearing = (a for a in SECTORS if self._volley(values["torpedo"], values["band"], a))
                values["arc"] = next(bearing, values["arc"])
            self._fire_only(self._volley(*self._way()))

    def _way(self) -> tuple[bool, int, Arc]:
        return self.values["torpedo"], self.values["band"], self.values["arc"]

    def _fire_only(self, shots: Sequence[Shot]) -> None:
        self.values |= dict.fromkeys(self._guns())
        self.values |= {(each.ship, each.gun): (each.band, self.values["halved"]) for each in shots}

    def _guns(self) -> list[tuple[Ship, Gun]]:
        torpedo = self.values["torpedo"]
        return [(s, gun) for s in self.ships for gun in s.profile.guns if gun.torpedo == torpedo]

    def _shots(self) -> tuple[Shot, ...]:
        lines = [(ship, gun, self.values.get((ship, gun))) for ship, gun in self._guns()]
        return best_focus(Shot(ship, gun, *line) for ship, gun, line in lines if line)

    def rows(self) -> Iterator[FormRow]:
        kinds = ("primaries", "torpedoes")
        yield BAND_ROW
        yield FormRow("arc", "Target is to", SECTORS, shortcuts={arc[0]: arc for arc in SECTORS})
        yield FormRow("torpedo", "Weapons", word=kinds.__getitem__, shortcuts={"t": NEXT})
        yield FormRow("firing", "Who fires", list(self.firers), str, {"w": NEXT})
        yield FormRow("halved", "Half dice (arc or sight)", shortcuts={"h": NEXT})
        yield FormRow("impeded", "Impeded sight", shortcuts={"i": NEXT})
        yield from shield_rows(self.tally, self.target)
        if any("target-resolution" in ship.profile.mars for ship in self.ships):
            yield FormRow("spotted", 'Escort within 8" of it')
        yield from self._lone_weapon_rows()
        for ship, gun in self._guns():
            usual = self.values["band"], self.values["halved"]
            yield FormRow(
                (ship, gun), f"{ship.name}: {gun.name}", _LINES, _line_in_words, usual=usual
            )
        if self.values["torpedo"]:
            yield from ticks("defends", self.defenders, "Defensive Fire")
        yield from ticks("scattered", self._in_the_way(), "hit as well")

    def _lone_weapon_rows(self) -> Iterator[FormRow]:
        shots = self._shots()
        most = gun_dice(*shots[0][:3]) if len(shots) == 1 else 0
        yield FormRow(
            "share", "Split Fire: dice here", (None, *range(1, most)), _share, {"/": NEXT}
        )

    def _in_the_way(self) -> list[Ship]:
        enemies = [s for s in self.tally.ships if s.side == self.target.side and s.in_play]
        scattering = any(map(scatters, self._shots()))
        return [ship for ship in enemies if scattering and ship is not self.target]

    def _declared(self) -> Declared:
        shots, get = self._shots(), self.values.get
        if not shots:
            raise InputError("No weapon is firing. Try another band or arc.")
        share = get("share") if len(shots) == 1 else None
        spotted = bool(get("spotted")) and not any(shot.ship.profile.escort for shot in shots)
        return Declared(
            target=self.target.id,
            weapons=tuple(
                Aim(ship=s.ship.id, gun=s.gun.index, band=s.band, halved=s.halved, share=share)
                for s in shots
            ),
            impeded=get("impeded", False),
            spotted=spotted,
            facing=get("facing"),
            projected=get("projected", 0),
            defenders=self.ticked("defends", self.defenders) if get("torpedo") else (),
            scattered=self.ticked("scattered", self._in_the_way()),
        )

    def result(self, more_follow: bool = False) -> Declared:
        declared = self._declared()
        shots = declared.attack(self.tally).shots
        problem = first(shot_problem(shot, self.target) for shot in shots) or link_problem(shots)
        if not (problem or more_follow):
            problem = Fire(attacks=(*self.earlier, declared)).problem(self.tally)
        if problem:
            hint = " Press + for its next target." if shots[0].share and not self.earlier else ""
            raise InputError(problem + hint)
        return declared

    def preview(self) -> Preview:
        declared = self.result(more_follow=True)
        salvos = [e for e in self.earlier if e.target == declared.target and e.defenders]
        fire = pd_pool([*map(self.tally.piece, declared.defenders)]) // (1 + len(salvos))
        return _explained(attack_odds(declared.attack(self.tally), fire))


class RunForm(Form[Run]):
    def __init__(self, tally: Tally, flight: Flight, target: Ship) -> None:
        super().__init__(f"{flight.name} at {target.name}")
        self.tally, self.flight, self.target = tally, flight, target

    def rows(self) -> Iterator[FormRow]:
        return shield_rows(self.tally, self.target)

    def result(self, more_follow: bool = False) -> Run:
        facing, projected = self.values.get("facing"), self.values.get("projected", 0)
        run = Run(flight=self.flight.id, target=self.target.id, facing=facing, projected=projected)
        return run.checked(self.tally)

    def preview(self) -> Preview:
        run = self.result()
        return _explained(run_odds(self.flight, self.target, run.facing, run.projected))


def shield_rows(tally: Tally, target: Ship | None) -> Iterator[FormRow]:
    """Asked only if some ship in the game makes them matter."""
    if target and _DIRECTIONAL & target.profile.mars:
        yield FormRow("facing", "All firers are to its", (None, *SECTORS), shortcuts={"r": NEXT})
    projectors = [s.profile.shield for s in tally.ships if "shield-projector" in s.profile.mars]
    if projectors:
        yield FormRow("projected", "Shield Projector's dice", range(max(projectors) + 2))


def _explained(odds: Odds) -> Preview:
    return explained(odds.pool.label, odds.defences, outcomes(odds.chances), odds.reasons)


def _line_in_words(line: tuple[int, bool] | None) -> str:
    return "-" if line is None else f"band {line[0]}" + ", half" * line[1]


def _share(dice: int | None) -> str:
    return "all" if dice is None else str(dice)
