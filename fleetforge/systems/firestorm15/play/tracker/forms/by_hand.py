"""The forms that set values by hand, and the one that answers for several pieces at once."""

from collections.abc import Iterator
from typing import Any

from fleetforge.core.tracking.view import Explanation
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.engine.core.decisions import Allotment, Answer
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice, ratings, shield_dice
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship
from fleetforge.systems.firestorm15.engine.core.wording import REMINDERS
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.play.tracker.forms.form import Form, FormRow, Preview
from fleetforge.systems.firestorm15.play.tracker.tracker import Tracker
from fleetforge.systems.firestorm15.play.tracker.upkeep import SetByHand
from fleetforge.systems.firestorm15.play.tracker.values import GAME, Snapshot, side_key


class _ByHand(Form[SetByHand]):
    accept = "Set"

    def __init__(self, title: str, tracker: Tracker, subjects: dict[str, str]) -> None:
        """`subjects` gives what goes before the labels of each."""
        super().__init__(title)
        self.tracker, self.tally, self.subjects = tracker, tracker.tally, subjects
        read = tracker.values.read
        self.values = {(s, key): read(s, key) for s in subjects for key in tracker.values.of(s)}
        self.before = dict(self.values)

    def rows(self) -> Iterator[FormRow]:
        for subject, prefix in self.subjects.items():
            for key, label, options, word in self.tracker.values.of(subject).values():
                if label and self._is_shown(key):
                    yield FormRow((subject, key), prefix + label, options, word)

    def _is_shown(self, key: str) -> bool:
        return self.tally.progress.game_cards or not key.startswith("boosts.")

    def result(self, more_follow: bool = False) -> SetByHand:
        changes: Snapshot = {}
        for subject in self.subjects:
            for key in self.tracker.values.of(subject):
                if self.values[subject, key] != self.before[subject, key]:
                    changes.setdefault(subject, {})[key] = self.values[subject, key]
        return SetByHand(values=changes)


class PieceForm(_ByHand):
    def __init__(self, tracker: Tracker, piece: Piece) -> None:
        super().__init__(piece.name, tracker, {str(piece.id): ""})
        self.piece = piece

    def preview(self) -> Preview:
        piece = self.piece
        return _flight_card(piece) if isinstance(piece, Flight) else _ship_card(piece)


class GameForm(_ByHand):
    def __init__(self, tracker: Tracker) -> None:
        sides = {side_key(side): f"{tracker.tally.sides[side].name}: " for side in SIDES}
        super().__init__("The game", tracker, {GAME: "", **sides})

    def _is_shown(self, key: str) -> bool:
        """A secret Order stays out of sight until Orders are made open."""
        return key != "order" or self.values[GAME, "orders"] == "open"

    def preview(self) -> Preview:
        return tuple(
            Explanation(
                side.name,
                f"{report.points} points, {report.status}. Seal {report.seal}",
                notes=(f"{report.terms}; {report.provenance.summary}",),
            )
            for side, report in zip(self.tally.sides, self.tally.reports, strict=True)
        )


class AllotmentForm(Form[Answer]):
    accept = "OK"

    def __init__(self, tracker: Tracker, decision: Allotment) -> None:
        super().__init__("Who takes part")
        self.decision, self.name = decision, tracker.tally.name

    def rows(self) -> Iterator[FormRow]:
        for piece, options in zip(self.decision.pieces, self.decision.options, strict=True):
            yield FormRow(piece, self.name(piece), options, self._word)

    def _word(self, option: Any) -> str:
        return "-" if option in (None, False) else self.decision.label(option, self.name)

    def result(self, more_follow: bool = False) -> Answer:
        answer = [self.value(row) for row in self.rows()]
        self.decision.check(answer)
        return answer

    def preview(self) -> Preview:
        return (Explanation(self.decision.question(self.name)),)


def _ship_card(ship: Ship) -> Preview:
    """Its figures as they stand, damage and all."""
    profile, (dr, cr) = ship.profile, ratings(ship)
    figures = f"DR {dr}  CR {cr}  Mv {ship.move}  PD {pd_dice(ship)}  Sh {shield_dice(ship)}"
    guns = [f"{'/'.join(map(str, gun.dice))}  {gun.name}" for gun in profile.guns]
    mars = sorted(profile.mars.union(*(gun.mars for gun in profile.guns)))
    notes = [f"{titled(effect)}: {REMINDERS[effect]}." for effect in ship.effects]
    notes += [f"{MARS[mar].name}: {MARS[mar].reminder}" for mar in mars]
    ignored = [f"Ignored in this edition: {', '.join(profile.ignored)}"] * bool(profile.ignored)
    heading = f"{profile.type_label}, {profile.cost} points"
    return (Explanation(heading, "\n".join([figures, "", *guns, ""]), notes=(*notes, *ignored)),)


def _flight_card(flight: Flight) -> Preview:
    torpedoes = flight.wings * flight.wing.torpedo
    figures = f"Mv {flight.move}  Torpedoes {torpedoes}  PD {pd_dice(flight)}  AP {flight.ap}"
    return (Explanation(text=figures),)
