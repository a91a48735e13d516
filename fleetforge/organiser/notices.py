"""What shows only when the lists lie side by side. It is pointed out; the organiser decides."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from fleetforge.core.context import TERMS_SERVE, Context
from fleetforge.files.words import counted, did_you_mean, fold, listed
from fleetforge.organiser.players import ExpectedPlayers, unversioned
from fleetforge.organiser.results import Result

if TYPE_CHECKING:
    from fleetforge.organiser.decisions import Decision

Kind = Literal[
    "duplicate",
    "resubmission",
    "two-lists",
    "same-list",
    "missing",
    "unexpected",
    "unclaimed",
    "lapsed",
    "late",
    "catalogues",
    "terms",
]
VERSION_KINDS = ("duplicate", "resubmission", "two-lists")
PLAYER_KINDS = ("unexpected", "unclaimed")

_MOST_NAMED = 6


class Notice(NamedTuple):
    kind: Kind
    message: str
    player: str | None = None
    results: Sequence[Result] = ()


def roll_call(
    results: Sequence[Result], expected: ExpectedPlayers, decisions: Iterable[Decision]
) -> list[Notice]:
    counting = [each for each in results if each.counts]
    return [
        *(_versions(group) for group in _groups(counting, owner_key) if len(group) > 1),
        *_attendance(counting, expected),
        *_same_lists(counting),
        *_lapsed(results, decisions),
        *_catalogues(counting),
    ]


def other_catalogue(context: Context) -> Iterator[Notice]:
    """--cards overrides the event's catalogue, which is allowed but may be an oversight."""
    named = context.event.catalogue if context.event else None
    if named is None or context.catalogue is None:
        return
    used = context.catalogue
    if fold(named.name) != fold(used.info.name) or named.version not in (None, used.info.version):
        message = f"The event names the catalogue {named.label}, but --cards chose {used.label}."
        yield Notice("catalogues", message)


def other_terms(context: Context, results: Sequence[Result]) -> Iterator[Notice]:
    """`check list.toml --mfv 500` must not seem to have passed the list at 500."""
    found = [
        each
        for each in results
        if each.verdict and context.is_unheeded_by(each.verdict["game"], each.verdict["mfv"])
    ]
    if found:
        message = f"Judged by other terms than you gave: {_named(found)}. {TERMS_SERVE}"
        yield Notice("terms", message, None, found)


def late_lists(context: Context, results: Sequence[Result]) -> Iterator[Notice]:
    """Only a list that is dated, as a mail is, can be known to have missed the deadline."""
    for each in results:
        if context.event and (sent := each.source.sent) and context.event.is_late(sent):
            message = (
                f"{each.label} is late: it was sent {sent:%Y-%m-%d %H:%M}, after the deadline."
            )
            yield Notice("late", message, each.player, [each])


def owner_key(result: Result) -> tuple[str, str]:
    """Equal for versions of one player's list. With no player, the files' names must serve."""
    if result.player:
        return fold(result.player), ""
    source = result.source
    return unversioned(source.base_name), os.path.dirname(source.file)  # noqa: PTH120 (faster)


def _versions(group: list[Result]) -> Notice:
    player, files = group[0].player, _named(group)
    who = f"{player} sent" if player else "By their names, these may be"
    if len({each.seal or each.content for each in group}) == 1:
        return Notice("duplicate", f"{who} one list {len(group)} times: {files}.", player, group)
    if len({each.faction for each in group if each.faction}) > 1:
        message = f"{who} {len(group)} lists of different factions: {files}."
        return Notice("two-lists", message, player, group)
    message = f"{who} {len(group)} versions of a list: {files}.{_latest(group)}"
    return Notice("resubmission", message, player, group)


def _latest(group: list[Result]) -> str:
    """Only mails are dated: a file's own date says when it was saved, not when it was sent."""
    dated = {each.source.sent.timestamp(): each for each in group if each.source.sent}
    return f" The latest is {dated[max(dated)].label}." if len(dated) == len(group) else ""


def _same_lists(results: list[Result]) -> Iterator[Notice]:
    for group in _groups([r for r in results if r.player and r.seal], lambda r: r.seal):
        players = list({owner_key(each): each.player or "" for each in group}.values())
        if len(players) > 1:
            yield Notice("same-list", f"{_some(players)} sent the same list.", None, group)


def _attendance(results: list[Result], expected: ExpectedPlayers) -> Iterator[Notice]:
    if not expected.players:
        return
    present = {fold(each.player) for each in results if each.player}
    missing = [player for key, player in expected.players.items() if key not in present]
    for player in missing:
        yield Notice("missing", f"{player} has no list.", player)
    for each in results:
        if each.player is None:
            yield Notice("unclaimed", f"{each.label} names no player.", None, [each])
        elif fold(each.player) not in expected.players:
            hint = did_you_mean(each.player, missing[:200], 1)
            message = f"{each.player} ({each.label}) is not an expected player.{hint}"
            yield Notice("unexpected", message, each.player, [each])


def _lapsed(results: Sequence[Result], decisions: Iterable[Decision]) -> Iterator[Notice]:
    holding = {each.decision.key for each in results if each.decision}
    settled = {each.file for each in decisions if each.key not in holding}
    for each in results:
        if each.decision is None and each.source.name in settled:
            message = f"{each.label} has changed, so the decisions on it no longer hold."
            yield Notice("lapsed", message, each.player, [each])
        for waiver in each.lapsed_waivers if each.counts else ():
            message = (
                f"A waiver for {each.label} has lapsed, as the list no longer has this finding: "
                f"{waiver.message} (Waived because: {waiver.reason})"
            )
            yield Notice("lapsed", message, each.player, [each])


def _catalogues(results: list[Result]) -> Iterator[Notice]:
    used = [each.verdict["catalogue"] for each in results if each.verdict and each.verdict["event"]]
    labels = list(dict.fromkeys(f"{each['name']} {each['version']}" for each in used))
    if len(labels) > 1:
        which = f"{counted(len(labels), 'catalogue')}, {_some(labels)}"
        yield Notice("catalogues", f"The lists were priced with {which}. Name one in the event.")


def _groups(results: list[Result], key: Callable[[Result], Hashable]) -> Iterable[list[Result]]:
    groups = defaultdict(list)
    for each in results:
        groups[key(each)].append(each)
    return groups.values()


def _named(results: list[Result]) -> str:
    return _some([each.label for each in results])


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 1 else names)
