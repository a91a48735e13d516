"""What is always in view: the total, the caps, the minimums and the findings."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual.widgets.option_list import Option

from fleetforge.files.words import counted
from fleetforge.legality.findings import Finding
from fleetforge.legality.limits import Cap, pool_of
from fleetforge.legality.report import Report
from fleetforge.tui.builder.bench import Bench
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import Rows, clickable


def total(report: Report) -> Text:
    """`815 / 800  ILLEGAL`."""
    colour = GOOD if report.legal else BAD
    return Text.assemble(
        (f"{report.points} / {report.mfv} ", "bold"),
        (f" {report.status.upper()} ", f"bold reverse {colour}"),
    )


def banner(bench: Bench, width: int) -> Text:
    report = bench.report
    name = line(f" {bench.fleet.title}", "bold")
    name.truncate(max(12, width // 3), overflow="ellipsis")
    faction = report.priced.faction.name if report.priced.faction else bench.fleet.faction
    terms = line(f"  {faction or 'Any faction'} · {report.game.title()}", ACCENT)
    first = clickable("screen.do('t')", name, (" *" if bench.is_unsaved else "", WARN), terms)
    event = f"{report.event.name} · " if report.event else ""
    cards = f"{report.catalogue.label}: {report.provenance.summary}"
    if len(f" {event}Catalogue {cards}") <= width:
        cards = f"Catalogue {cards}"
    second = clickable("screen.do('L')", line(f" {event}", WARN), line(cards, QUIET))
    room = bench.file and width > second.cell_len + len(bench.file.path.name) + 4
    file = line(f"{bench.file.path.name} ", QUIET) if bench.file and room else ""
    return Text("\n").join([fitted(first, width, total(report)), fitted(second, width, file)])


def limits(report: Report, width: int) -> Text:
    lines = _box_lines(report, width) if report.is_starter else _cap_lines(report.caps, width)
    return Text("\n").join(lines)


def minimums(report: Report) -> Text:
    return Text("  ").join(
        line(f"{'✓' if each.met else '✗'} {each.label}", GOOD if each.met else BAD)
        for each in report.minimums
    )


def _cap_lines(caps: Sequence[Cap], width: int) -> list[Text]:
    figures = [f"{abs(cap.left)} {'over' if cap.left < 0 else 'left'}" for cap in caps]
    right = max(map(len, figures), default=0)
    left = max(1, min(max((len(cap.label) for cap in caps), default=0), width - right - 8))
    return [
        Text(" ").join(
            [
                fitted(line(cap.label, _tone(cap)), left),
                _bar(cap, max(1, width - left - right - 2)),
                Text(figure.rjust(right), _tone(cap)),
            ]
        )
        for cap, figure in zip(caps, figures, strict=True)
    ]


def _tone(cap: Cap) -> str:
    return f"bold {BAD}" if cap.left < 0 else "" if cap.spent else QUIET


def _bar(cap: Cap, width: int) -> Text:
    if cap.left < 0:
        return Text("■" * width, BAD)
    # Anything spent shows, and only a cap that is used up looks full.
    filled = max(1, cap.spent * width // cap.allowed) if cap.spent > 0 else 0
    return Text.assemble(("■" * filled, GOOD), ("·" * (width - filled), QUIET))


def _box_lines(report: Report, width: int) -> list[Text]:
    lines = [Text("The starter box:", QUIET)]
    box = report.priced.faction.starter if report.priced.faction else {}
    for card_id, boxed in box.items():
        taken = sum(each.count for each in report.priced.known if each.listing.id == card_id)
        listing = report.catalogue.cards.get(card_id)
        count = Text(f"{taken} of {boxed}", BAD if taken > boxed else "")
        lines.append(fitted(line(listing.card.name if listing else card_id), width, count))
    return lines


def squadron_behind(finding: Finding, report: Report) -> int | None:
    """Its own squadron; for a broken cap, the one that spends most of that cap."""
    if finding.squadron:
        return finding.squadron - 1
    broken = [cap for cap in report.caps if cap.rule == finding.rule and cap.left < 0]
    cap = next((each for each in broken if finding.message.startswith(f"{each.label} cost")), None)
    inside = [
        each
        for each in report.priced.known
        if cap and cap.pool in (pool_of(each.card)[1], each.card.model_size.bracket)
    ]
    return max(inside, key=lambda each: each.points).place.squadron if inside else None


def finding_row(finding: Finding) -> Table:
    row = Table.grid(padding=(0, 1))
    mark = Text("✗", f"bold {BAD}") if finding.is_error else Text("!", f"bold {WARN}")
    row.add_row(mark, line(finding.message))
    return row


class FindingsPane(Rows):
    DEFAULT_CSS = """
    FindingsPane:blur > .option-list--option-highlighted { background: transparent; }
    """
    ONE_CLICK = True

    def __init__(self) -> None:
        super().__init__(id="findings", classes="pane")
        self._shown: tuple[Finding, ...] | None = None

    def show(self, report: Report) -> None:
        if report.findings == self._shown:
            return
        self._shown = report.findings
        options = [Option(finding_row(each)) for each in report.findings]
        clean = [Option(line("✓ No rule is broken.", GOOD), disabled=True)]
        self.scroll_y = 0
        self.refill(options or clean, None)
        kinds = ((report.errors, "error"), (report.warnings, "warning"))
        counts = ", ".join(counted(len(found), noun) for found, noun in kinds if found)
        self.border_title = counts or "Findings"

    def on_focus(self) -> None:
        if self.highlighted is None and self._shown:
            self.highlighted = 0
