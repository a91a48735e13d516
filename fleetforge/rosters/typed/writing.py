"""A roster of any game as text or Markdown, which reads back as the same list."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fleetforge.core.document import DocumentLine
from fleetforge.core.outline import OutlineRow, is_vacant
from fleetforge.core.system import Export
from fleetforge.errors import InputError
from fleetforge.files.markdown import escaped
from fleetforge.files.text import printable
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.roster import RosterPick
from fleetforge.rosters.seal import seal
from fleetforge.rosters.tree import Tree
from fleetforge.rosters.typed.exact import exact_lines, nickname_text
from fleetforge.rosters.typed.forces import RosterAssembler
from fleetforge.rosters.typed.header import Header
from fleetforge.rosters.typed.reader import read_lines

_MAIL_WIDTH = 72

Block = list[tuple[int, str]]
"""One squadron's lines, or a force's heading, each with its depth."""


class Field(NamedTuple):
    label: str
    value: str


EXPORTS = (
    Export("text", "Plain text", ".txt", lambda each: roster_text(each, _blocks(each))),
    Export("markdown", "Markdown", ".md", lambda each: roster_markdown(each, _blocks(each))),
)


def roster_text(report: RosterReport, blocks: Sequence[Block]) -> str:
    def lines(fields: Sequence[Field]) -> list[str]:
        return [f"{label}: {printable(value)}".rstrip() for label, value in fields]

    findings = [
        textwrap.fill(each, _MAIL_WIDTH, initial_indent="  - ", subsequent_indent="    ")
        for each in _findings(report)
    ]
    closing = lines(_closing(report))
    paragraphs = [
        lines([Field("Name", report.fleet.name), *_opening(report)]),
        *(["  " * depth + text for depth, text in each] for each in blocks),
        [*closing[:-2], *findings, *closing[-2:]],
    ]
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"


def roster_markdown(report: RosterReport, blocks: Sequence[Block]) -> str:
    def items(fields: Sequence[Field]) -> list[str]:
        return [f"- **{label}:** {escaped(value)}" for label, value in fields]

    closing = items(_closing(report))
    paragraphs = [
        [f"# {escaped(report.fleet.title)}"],
        items(_opening(report)),
        ["---"],
        [f"{'  ' * depth}- {escaped(text)}" for each in blocks for depth, text in each],
        ["---"],
        [*closing[:-2], *(f"  - {escaped(each)}" for each in _findings(report)), *closing[-2:]],
    ]
    return "\n\n".join(map("\n".join, filter(None, paragraphs))) + "\n"


def _opening(report: RosterReport) -> list[Field]:
    fleet, tree, info = report.stamped, report.tree, report.catalogue.info
    force = tree.main.offering.name if fleet.force and not tree.main.is_unknown else fleet.force
    fields = {
        "Player": fleet.player,
        "Game": report.catalogue.game.name,
        "Faction": report.faction.name if report.faction else fleet.faction,
        "Force": force,
        "Game type": tree.mode and tree.mode.name,
        "Limit": report.mfv and f"{report.mfv} pts",
        "Other limits": ", ".join(f"{name} {most}" for name, most in fleet.limits.items()),
        "Event": report.event and report.event.name,
        "Catalogue": f"{info.name}, version {info.version}",
    }
    return [Field(label, str(value)) for label, value in fields.items() if value]


def _closing(report: RosterReport) -> list[Field]:
    return [
        *[Field("Total", f"{report.points} pts")] * report.has_points,
        Field("Verdict", report.status.upper()),
        Field("Figures", report.provenance.summary),
        Field("Seal", report.seal),
    ]


def _findings(report: RosterReport) -> list[str]:
    return [printable(f"{each.severity.title()}: {each.message}") for each in report.findings]


def _blocks(report: RosterReport) -> list[Block]:
    """Each top pick by its names; or entry by entry, if its names would give back another."""
    picks = report.stamped.picks
    named = {row.path[:1]: list(_named(row, report)) for row in report.outline}
    order = sorted(range(len(picks)), key=lambda at: picks[at].is_force)
    blocks = {at: named.get((at,), []) for at in order}
    if _reads_back(report, list(blocks.values()), picks):
        return list(blocks.values())
    return [
        block if _reads_back(report, [block], [picks[at]]) else list(exact_lines(picks[at]))
        for at, block in blocks.items()
    ]


def _named(row: OutlineRow, report: RosterReport, depth: int = 0) -> Iterator[tuple[int, str]]:
    node = report.tree.at(row.path)
    nickname = f" {nickname_text(row.nickname)}" if row.nickname else ""
    rows = [each for each in row.rows if not is_vacant(each)]
    if node and node.is_force:
        yield depth, f"{printable(row.label)}{nickname} - {row.points} pts"
    else:
        head = row
        if (
            rows
            and row.card is None
            and rows[0].path[: len(row.path)] == row.path
            and not row.is_unknown
        ):
            head, *rows = rows  # A squadron goes by its first ship.
            rows = [*head.rows, *rows]
        count = f"{head.count} x " * (head.count > 1)
        kind, label = f" ({head.kind})" if head.kind else "", head.label
        if node and node.offering.entry.is_open and node.pick and node.pick.name:
            label, nickname = node.offering.name, f" {nickname_text(node.pick.name)}"
        price = f"{kind} - {row.points} pts" * report.has_points
        yield depth, printable(f"{count}{label}{nickname}{price}")
        yield from ((depth + 1, printable(each)) for each in head.details)
    for each in rows:
        yield from _named(each, report, depth + 1)


def _reads_back(report: RosterReport, blocks: list[Block], picks: Sequence[RosterPick]) -> bool:
    fleet, rows = report.stamped, [each for block in blocks for each in block]
    lines = [
        DocumentLine(n, text, text, text, text, 2 * depth) for n, (depth, text) in enumerate(rows)
    ]
    header = Header(
        faction=fleet.faction, force=fleet.force, game=report.game, limit=report.tree.mfv
    )
    taker = RosterAssembler(report.catalogue, header, is_own=True)
    try:
        read_lines(lines, taker)
        again = taker.picks(report.event)
    except InputError:
        return False
    if taker.doubts or len(taker.uses) < len(lines) or any(each.doubt for each in taker.uses):
        return False
    trees = [
        Tree(fleet.but(picks=tuple(e)), report.catalogue, report.event) for e in (picks, again)
    ]
    names = [
        sorted(e.pick.name or "" for e in (*t.nodes, *t.forces) if e.pick and e.pick.name)
        for t in trees
    ]
    return seal(trees[0]) == seal(trees[1]) and names[0] == names[1]
