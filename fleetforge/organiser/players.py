"""Whose list a submission is, among the players that an event expects."""

import re
from collections import defaultdict
from collections.abc import Iterable

from fleetforge.files.words import fold
from fleetforge.organiser.results import Result

_WORD = re.compile(r"[^\W\d_]+|\d+")
_VERSION_MARK = re.compile(
    r"([-_ .]*\(\d+\)|[-_ .]+(v(ersion)? ?\d+|final|fixed|new|revised|updated|corrected|copy))+$"
)
_NO_NAMES = frozenset({"list", "lists", "fleet", "s", "my", "photo", "scan", "session"})


def words_of(name: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(name)))


def unversioned(file_name: str) -> str:
    """`Sam v2 (1).txt` and `sam.toml` are both `sam`."""
    return _VERSION_MARK.sub("", fold(file_name.rpartition(".")[0] or file_name)[-200:])


class ExpectedPlayers:
    """The expected players. A name is taken for one of them only if it could be no other."""

    def __init__(self, players: Iterable[str]) -> None:
        self.players: dict[str, str] = {}  # By their folded names.
        for player in players:
            self.players.setdefault(fold(player), player)
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for player in self.players.values():
            for word in words_of(player):
                self._by_word[word].append(player)

    def owner_of(self, result: Result) -> str | None:
        """The organiser's word, then the list's, then a mail's sender, then the file's name."""
        if result.decision and (decided := result.decision.player):
            return self.players.get(fold(decided), decided)
        if stated := (result.player or "").strip() or result.source.sender:
            return self.players.get(fold(stated)) or self._match(stated.split("@")[0]) or stated
        steps = reversed(result.source.name.split("/")) if self.players else ()
        return next((found for step in steps if (found := self._match(unversioned(step)))), None)

    def _match(self, name: str) -> str | None:
        words = words_of(name) - _NO_NAMES
        near = {player: words_of(player) for w in words for player in self._by_word.get(w, ())}
        found = (
            [player for player, own in near.items() if own == words]
            or [player for player, own in near.items() if own < words]
            or [player for player, own in near.items() if own > words]
        )
        return found[0] if len(found) == 1 else None
