"""Whose list a submission is, among the players that an event expects."""

import re
from collections import defaultdict
from collections.abc import Iterable

from fleetforge.files.words import fold
from fleetforge.organiser.results import Result

_WORD = re.compile(r"[^\W\d_]+|\d+")
_VERSION_MARK = (
    r"([-_ .]*\(\d+\)|[-_ .]+(v(ersion)? ?\d+|final|fixed|new|revised|updated|corrected|copy))+$"
)
_NO_NAMES = frozenset(
    [
        "list",
        "lists",
        "fleet",
        "fleets",
        "army",
        "roster",
        "entry",
        "s",
        "my",
        "for",
        "the",
        "from",
        "re",
        "fw",
        "fwd",
        "photo",
        "scan",
        "session",
        "pts",
        "points",
        "tournament",
        "firestorm",
        "armada",
        "mail",
        "row",
    ]
)
# Each is one letter however it is spelt: Müller, Mueller, Muller.
_SPELLINGS = {"ae": "a", "oe": "o", "ue": "u", "ø": "o", "æ": "a", "ł": "l", "đ": "d", "'": ""}


def words_of(name: str) -> list[str]:
    bare = re.sub(r"'s\b", "", fold(name))
    plain = re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], bare)
    return _WORD.findall(plain)


def unversioned(file_name: str) -> str:
    """`Sam v2 (1).txt` and `sam.toml` are both `sam`."""
    return re.sub(_VERSION_MARK, "", fold(file_name.rpartition(".")[0] or file_name)[-200:])


class ExpectedPlayers:
    """The expected players. A name is taken for one of them only if it could be no other."""

    def __init__(self, players: Iterable[str], event_name: str = "") -> None:
        self._idle = {*words_of(" ".join(_NO_NAMES)), *words_of(event_name)}
        self.players: dict[str, str] = {}  # By their folded names.
        for player in players:
            self.players.setdefault(fold(player), player)
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for player in self.players.values():
            words = words_of(player)
            for word in {*words, "".join(words)}:
                self._by_word[word].append(player)

    def owner_of(self, result: Result) -> str | None:
        """The organiser's word, then the list's, then what its file, subject or sender names.

        None where a mail points to two players, so that the organiser is asked.
        """
        if result.decision and (decided := result.decision.player):
            return self.players.get(fold(decided), decided)
        source, stated = result.source, (result.player or "").strip()
        if stated and (known := self._called(stated)):
            return known
        if not self.players:
            return stated or source.sender or None
        steps = [unversioned(each) for each in reversed(source.name.split("/"))]
        idle = self._idle | set(words_of(result.faction))
        if not source.sender:
            named = (self._only(self._matches(each, idle)) for each in steps)
            return stated or next(filter(None, named), None)
        sender = self._called(source.sender) or self._called(source.address or "")
        is_attached = len(steps) > 1 and not source.base_name.endswith(".eml")
        by_file = self._matches(steps[0], idle) if is_attached else []
        named_ones = by_file or self._matches(source.subject, idle)
        if stated and fold(stated) != fold(source.sender) and (sender or not named_ones):
            return stated
        if not named_ones or sender in named_ones:
            return sender or self._only(self._matches(steps[0], idle)) or source.sender
        return self._only(named_ones) if by_file or not sender else None

    def _called(self, name: str) -> str | None:
        return self.players.get(fold(name)) or self._only(self._matches(name.split("@")[0], set()))

    def _only(self, found: list[str]) -> str | None:
        return found[0] if len(found) == 1 else None

    def _matches(self, text: str, idle: set[str]) -> list[str]:
        """The players whom a text names in full, or else those of whose names it is a part."""
        written = words_of(text[:300])
        runs = {"".join(written[at : at + n]) for at in range(len(written)) for n in (1, 2, 3)}
        near = {each: words_of(each) for run in runs for each in self._by_word.get(run, ())}
        words = {each for each in written if each not in idle and not each.isdigit()}
        in_full = {
            player: set(own)
            for player, own in near.items()
            if set(own) <= set(written) or "".join(own) in runs
        }
        fullest = [p for p, own in in_full.items() if not any(own < e for e in in_full.values())]
        return sorted(fullest or (p for p, own in near.items() if words and words < set(own)))
