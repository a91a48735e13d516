"""An event with its register and its rounds, as they are read, changed and stored again."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from fleetforge.core.event import Event
from fleetforge.errors import InputError
from fleetforge.files.words import did_you_mean, fold, listed
from fleetforge.organiser.rounds.points import Awarded, awarded, scoring_of
from fleetforge.organiser.rounds.stored import (
    PairedGame,
    PairedRound,
    RegisteredPlayer,
    Rounds,
    Stage,
    UnpairedGame,
)

_KNOCKOUT_TITLES = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}


class Tournament:
    """Rounds are numbered from 1. Nothing is stored but through `RoundsStore.change`."""

    def __init__(self, event: Event, stored: Rounds) -> None:
        self.event, self.scoring, self._read = event, scoring_of(event), stored
        self.rounds, self.penalties = list(stored.rounds), list(stored.penalties)
        self.unpaired = list(stored.unpaired)
        self.lists_revealed, self.pages = stored.lists_revealed, stored.pages
        self.players: dict[str, RegisteredPlayer] = {}
        self._struck_out: list[RegisteredPlayer] = []
        self._merge_with_event()

    def _merge_with_event(self) -> None:
        """The event's file may have gained or lost names since the register was stored."""
        listed_names: dict[str, str] = {}
        for name in self.event.players:
            name = free_name(name, listed_names)
            listed_names[fold(name)] = name
        involved = self.ever_seated | {each.player for each in self.penalties}
        for each in self._read.players:
            is_listed = listed_names.pop(fold(each.listed_as or each.name), None)
            if is_listed or each.listed_as is None or each.name in involved:
                self.players[each.name] = each
            else:
                self._struck_out.append(each)  # Kept, in case the name is put back.
        taken = {fold(name): name for name in self.players}
        for name in listed_names.values():
            own = free_name(name, taken)
            taken[fold(own)] = own
            self.players[own] = RegisteredPlayer(name=own, listed_as=name)

    @property
    def stored(self) -> Rounds:
        taken = set(map(fold, self.players))
        struck_out = [each for each in self._struck_out if fold(each.name) not in taken]
        return self._read.but(
            lists_revealed=self.lists_revealed,
            pages=self.pages,
            penalties=tuple(self.penalties),
            players=(*self.players.values(), *struck_out),
            rounds=tuple(self.rounds),
            unpaired=tuple(self.unpaired),
        )

    def copy(self) -> "Tournament":
        """One on which a change can be tried."""
        return Tournament(self.event, self.stored)

    def matching(self, name: str) -> list[str]:
        """The player of this very name, or else those who share it: `Sam (1)` and `Sam (2)`."""
        if name in self.players:
            return [name]
        key, players = fold(name), self.players.values()
        return (
            [each.name for each in players if fold(each.name) == key]
            or [each.name for each in players if fold(each.listed_as or "") == key]
            or [each.name for each in players if fold(bare_name(each.name)) == key]
        )

    def find(self, name: str, in_part: bool = True) -> str:
        """The one player that a name means; with `in_part`, the starts of its words will do."""
        found = self.matching(name)
        if in_part and not found:
            found = [each for each in self.players if is_short_for(name, each)]
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f'"{name}" could be {listed(found[:8], "or")}.')
        raise InputError(f'"{name}" is not in the register.{did_you_mean(name, self.players)}')

    def update(self, name: str, /, **changes: Any) -> None:
        self.players[name] = self.players[name].but(**changes)

    def keep_history(self, games: Iterable[PairedGame]) -> None:
        """Keeps the cleared results of games that are about to leave the latest round."""
        number = len(self.rounds)
        self.unpaired += [UnpairedGame(round=number, game=each) for each in games if each.earlier]

    @property
    def ever_seated(self) -> set[str]:
        return {name for each in self.rounds for name in each.seated}

    @property
    def left_out(self) -> dict[str, str]:
        """Who would not be paired, and why. Whoever has played needs no check-in and no list."""
        players, seated = self.players.values(), self.ever_seated
        checks_in = any(each.checked_in for each in players)
        takes_lists = any(each.accepted for each in players)
        reasons = {}
        for each in players:
            if each.dropped:
                reasons[each.name] = "dropped"
            elif each.name in seated:
                continue
            elif checks_in and not each.checked_in:
                reasons[each.name] = "not checked in"
            elif takes_lists and not (each.accepted or each.needs_no_list):
                reasons[each.name] = "no accepted list"
        return reasons

    @property
    def field(self) -> list[str]:
        """The players whom the next round would pair."""
        left_out = self.left_out
        return [name for name in self.players if name not in left_out]

    def round(self, number: int | None = None) -> PairedRound:
        """A round that has been paired; by default the latest."""
        if not self.rounds:
            raise InputError("No round has been paired yet.")
        if number is not None and not 1 <= number <= len(self.rounds):
            raise InputError(f"There is no round {number}; the latest is {len(self.rounds)}.")
        return self.rounds[(number or 0) - 1]

    def game_at(self, number: int, table: int) -> PairedGame:
        for game in self.round(number).games:
            if game.table == table:
                return game
        raise InputError(f"Round {number} has no table {table}.")

    def games(self) -> Iterator[tuple[int, PairedGame]]:
        """Every game, with the number of its round."""
        return ((n, game) for n, each in enumerate(self.rounds, 1) for game in each.games)

    def meetings(self) -> Counter[frozenset[str]]:
        return Counter(frozenset(game.players) for _, game in self.games())

    def byes(self) -> Counter[str]:
        return Counter(name for each in self.rounds for name in each.byes)

    def awarded(self, game: PairedGame) -> Awarded | None:
        return awarded(self.scoring, game.players, game.result) if game.result else None

    def winner(self, game: PairedGame) -> str | None:
        worth = self.awarded(game)
        return None if worth is None or worth.winner is None else game.players[worth.winner]

    def title(self, number: int) -> str:
        """`Round 2 of 4`, or `Semi-finals`."""
        if size := len(self.round(number).bracket):
            return _KNOCKOUT_TITLES.get(size, f"Last {size}")
        is_within = self.event.rounds and number <= self.event.rounds
        return f"Round {number}" + (f" of {self.event.rounds}" if is_within else "")

    @property
    def next_stage(self) -> Stage | None:
        """How the next round is paired, or None if the event has had its last."""
        if self.rounds and (last := self.rounds[-1]).stage == "knockout":
            return "knockout" if len(last.bracket) > 2 else None
        is_done = self.event.rounds is not None and len(self.rounds) >= self.event.rounds
        if self.event.pairing == "round-robin" and self.rounds and not is_done:
            field = set(self.field)
            played = sum(pair <= field for pair in self.meetings())
            is_done = played == len(field) * (len(field) - 1) // 2
        if not is_done:
            return self.event.pairing
        return "knockout" if self.event.cut else None

    @property
    def has_cut(self) -> bool:
        """Whether the knockout has begun."""
        return any(each.stage == "knockout" for each in self.rounds)

    @property
    def is_over(self) -> bool:
        return self.next_stage is None and not any(each.unfinished for each in self.rounds)


def bare_name(name: str) -> str:
    """`Sam Lee (Void)` without what tells it from another Sam Lee."""
    return re.sub(r" \([^()]*\)$", "", name)


def free_name(name: str, taken: dict[str, str]) -> str:
    """The name, numbered if it is among the folded names that are `taken`."""
    free, number = name, 1
    while fold(free) in taken:
        number += 1
        free = f"{name[:190]} ({number})"
    return free


def is_short_for(typed: str, name: str) -> bool:
    """Whether each typed word starts a word of the name: `b oka` for Ben Okafor."""
    given, own = (re.findall(r"\w+", fold(each)) for each in (typed, name))
    return bool(given) and all(any(word.startswith(each) for word in own) for each in given)
