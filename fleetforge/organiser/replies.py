"""What to send back to each player, as plain text that is ready to paste."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fleetforge.core.advice import Repairing, repair
from fleetforge.core.report import Report
from fleetforge.core.system import system_of
from fleetforge.files.text import printable
from fleetforge.files.words import fold
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.results import Result

_OPENINGS = {
    "legal": "{your_list} is legal{at_score}.",
    "illegal": "{your_list} is not legal yet.{comes_to}",
    "unreadable": "We could not read {your_list_lower}.",
}
_CLOSINGS = {
    "legal": "Its seal is {seal}. Please bring this very list to the table.",
    "illegal": "Please send a corrected list. The seal of this one is {seal}.",
    "unreadable": "Please send it again as plain text: a squadron a line, each ship by its class.",
}


class Reply(NamedTuple):
    to: str  # The player, or else the file's name.
    text: str
    results: list[Result]


def replies(batch: Batch, repairs: bool = False) -> list[Reply]:
    """One for each player, those with no list included, and one for each list without a player."""
    event = batch.context.event.name if batch.context.event else None
    groups = defaultdict(list)
    for each in batch.in_order:
        if each.player or each.counts:
            groups[fold(each.player) if each.player else id(each)].append(each)
    absent = [name for key, name in batch.expected.players.items() if key not in groups]
    return [reply_to(group, event, repairs) for group in groups.values()] + [
        Reply(name, _letter(name, [_reminder(event)]), []) for name in absent
    ]


def reply_to(results: list[Result], event: str | None, repairs: bool = False) -> Reply:
    """`results` are one player's."""
    counting = [each for each in results if each.counts]
    lines = [line for each in counting for line in (*_about(each, event, repairs), "")]
    if len({each.seal or each.content for each in counting}) > 1:
        lines.append(f"We have {len(counting)} lists from you. Please tell us which one counts.")
    lines += [f"{r.source.base_name} has been set aside." for r in results if not r.counts]
    if not counting:
        lines.append(_reminder(event))
    first = results[0]
    return Reply(first.player or first.source.stem, _letter(first.player, lines), results)


def _letter(player: str | None, lines: list[str]) -> str:
    greeting = f"Hello {player}," if player else "Hello,"
    return "\n".join(map(printable, [greeting, "", *lines])).rstrip() + "\n"


def _reminder(event: str | None) -> str:
    return f"We have no list from you{f' for {event}' if event else ''} yet. Please send one."


def _about(result: Result, event: str | None, repairs: bool) -> Iterator[str]:
    named = f' "{result.name}"' if result.name else ""
    which = f"list{named} ({result.source.base_name}){f' for {event}' if event else ''}"
    yield _OPENINGS[result.status].format(
        your_list=f"Your {which}",
        your_list_lower=f"your {which}",
        at_score=result.score and f", at {result.score} points",
        comes_to=result.score and f" It comes to {result.score} points.",
    )
    yield from _section("What is wrong:", [result.wording(each) for each in result.errors])
    if repairs and result.report and result.status == "illegal":
        yield from _repair(result.report)
    warnings = [each.message for each in result.findings if not each.is_error]
    yield from _section("Please note:", warnings + result.remarks)
    rows = result.report.outline if result.report else ()
    read = [f"{each.words}: {each.points}" for each in rows]
    yield from _section("This is the list as we have it:", read)
    yield from _section("We did not count this text:", result.skipped)
    yield from ("", _CLOSINGS[result.status].format(seal=result.seal))
    if result.verdict:
        yield f"Checked as: {result.terms}. Priced with {result.figures}."


def _repair(report: Report) -> Iterator[str]:
    if not isinstance(system_of(report.system), Repairing):
        return
    advice = repair(report, most=1)
    if advice.offered:
        yield from _section("One way to mend it:", [advice.offered[0].summary])
    else:
        yield from _section("We found no way to mend it:", list(advice.remarks))


def _section(heading: str, items: list[str]) -> list[str]:
    return ["", heading, *(f"- {each}" for each in items)] if items else []
