"""A batch as lines for a terminal: one list's verdict in full, or a table of many."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal

from fleetforge.core.figures import WORDS
from fleetforge.core.findings import Finding
from fleetforge.core.system import system_of
from fleetforge.files.text import printable
from fleetforge.files.words import counted, listed
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.results import Result
from fleetforge.organiser.skip_rules import REPORT

Tone = Literal["plain", "good", "bad", "doubt", "quiet", "strong"]
StyledLine = list[tuple[str, Tone]]
"""Runs of text, each with the tone that a terminal or a screen gives it."""

TONES: dict[str, Tone] = {
    "legal": "good",
    "illegal": "bad",
    "unreadable": "doubt",
    "set aside": "quiet",
    "error": "bad",
    "waived": "doubt",
    "warning": "doubt",
}
_WIDEST_CELL = 22


def batch_lines(batch: Batch, verbose: bool = False) -> Iterator[StyledLine]:
    if len(batch.results) == 1:
        yield from _lone_list(batch.results[0], verbose)
    elif batch.results:
        yield from _many_lists(batch, verbose)
    yield from _section("To settle", [each.message for each in batch.notices()], "plain")
    yield from _section("Not submissions", _skipped(batch), "quiet")
    if len(batch.results) > 1:
        yield []
        yield [(f"{batch.summary}.", "strong")]


def _section(heading: str, items: list[str], tone: Tone) -> Iterator[StyledLine]:
    if items:
        yield []
        yield [(heading, "strong")]
    for each in items:
        yield [(f"  {each}", tone)]


def label_of(finding: Finding) -> str:
    return "waived" if finding.waived else finding.severity.value


def _lone_list(result: Result, verbose: bool) -> Iterator[StyledLine]:
    yield _headline(result)
    yield from _findings(result, result.findings)
    if verbose or result.typed:
        yield from _as_read(result, verbose)
    if result.verdict:
        yield [(f"  {result.source.file}, seal {result.seal}", "quiet")]
        yield [(f"  {result.terms}", "quiet")]
        yield [(f"  Priced with {result.figures}", "quiet")]
    if report := result.report:
        for each in system_of(report.system).words(report.catalogue).unchecked:
            yield [(f"  {each}", "quiet")]


def _headline(result: Result) -> StyledLine:
    who = ", ".join(filter(None, (result.name, result.player, result.faction)))
    rest = f"{result.score}  {who}" if result.verdict else result.source.file
    aside = "" if result.counts else " (set aside)"
    return [(result.status.upper() + aside, TONES[result.status]), (f"  {rest}".rstrip(), "strong")]


def _findings(result: Result, findings: Sequence[Finding]) -> Iterator[StyledLine]:
    for each in findings:
        label = label_of(each)
        yield [(f"  {label:<9}", TONES[label]), (result.wording(each), "plain")]
    for remark in result.remarks:
        yield [(f"  {'note':<9}", "quiet"), (remark, "plain")]


def _as_read(result: Result, verbose: bool) -> Iterator[StyledLine]:
    for each in result.report.outline if result.report else ():
        yield [(f"  {each.points:>7}  ", "quiet"), (each.words, "plain")]
    skipped = result.typed.skipped if result.typed else ()
    if verbose:
        for number, text in skipped:
            yield [(f"  {'skipped':<9}line {number}: {text.strip()}", "quiet")]
    elif skipped:
        yield [(f"  {'skipped':<9}{', '.join(result.skipped)}", "quiet")]


def _many_lists(batch: Batch, verbose: bool) -> Iterator[StyledLine]:
    results = batch.in_order
    terms = {each: n for n, each in enumerate(terms_used(results))}
    marks = {each: f"[{n + 1}]" if len(terms) > 1 else "" for each, n in terms.items()}
    yield from _table(results, marks)
    for each in results:
        if verbose or (each.counts and (each.findings or each.remarks)):
            whose = f" ({each.player})" if each.player else ""
            yield []
            yield [
                (each.standing.upper(), TONES[each.standing]),
                (f"  {each.source.file}{whose}", "strong"),
            ]
            yield from _findings(each, each.findings if verbose else each.in_brief)
            yield from _as_read(each, verbose) if verbose else ()
    if marks:
        yield []
        for words, mark in marks.items():
            yield [(f"{mark} {words}".strip(), "quiet")]
        yield [(f"Priced with {figures_used(results)}", "quiet")]


def terms_used(results: list[Result]) -> list[str]:
    return list(dict.fromkeys(each.terms for each in results if each.terms))


def figures_used(results: list[Result]) -> str:
    """The kinds of figures behind all these verdicts: `house values and printed figures`."""
    kinds = dict.fromkeys(kind for each in results for kind in each.kinds_of_figures)
    return listed(
        [*(each for each in WORDS.values() if each in kinds), *(kinds.keys() - WORDS.values())]
    )


def _table(results: list[Result], marks: dict[str, str]) -> Iterator[StyledLine]:
    rows = [("Verdict", "Points", "Terms", "Player", "Faction", "Seal", "File")] + [
        (
            each.standing.upper() + ("*" if each.waived else ""),
            each.score,
            marks.get(each.terms, ""),
            each.player or "",
            each.faction,
            each.seal,
            each.label,
        )
        for each in results
    ]
    columns = [_padded(cells) for cells in zip(*rows, strict=True)]
    shown = [cells for cells in columns[1:-1] if any(each.strip() for each in cells[1:])]
    tones: list[Tone] = ["strong", *(TONES[each.standing] for each in results)]
    for n, tone in enumerate(tones):
        rest = "".join(cells[n] for cells in shown) + rows[n][-1]
        yield [(columns[0][n], tone), (rest, "plain" if n else "strong")]
    if any(each.waived for each in results):
        yield [("* with a waiver", "quiet")]


def _padded(cells: tuple[str, ...]) -> list[str]:
    cut = [
        each if len(each) <= _WIDEST_CELL else f"{each[: _WIDEST_CELL - 3]}..." for each in cells
    ]
    safe = [printable(each) for each in cut]
    widest = max(map(_width, safe))
    return [each + " " * (widest - _width(each) + 2) for each in safe]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def _skipped(batch: Batch) -> list[str]:
    named = [f"{file}: {reason}" for file, reason in batch.skipped if reason != REPORT]
    reported = len(batch.skipped) - len(named)
    return [*named, f"{counted(reported, 'file')} of an earlier report"] if reported else named
