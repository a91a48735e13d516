"""What is always in view: the total, the catalogue, the caps and the minimums."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from fleetforge.app.editor import ListEditor
from fleetforge.core.figures import WORDS, Provenance
from fleetforge.systems.firestorm15.rules.limits import Cap
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import clickable


def total(report: FleetReport) -> Text:
    """`815 / 800  ILLEGAL`."""
    colour = GOOD if report.legal else BAD
    return Text.assemble(
        (f"{report.points} / {report.mfv} ", "bold"),
        (f" {report.status.upper()} ", f"bold reverse {colour}"),
    )


def banner(editor: ListEditor, width: int) -> Text:
    report = editor.report
    name = line(f" {editor.fleet.title}", "bold")
    name.truncate(max(12, width // 3), overflow="ellipsis")
    faction = report.priced.faction.name if report.priced.faction else editor.fleet.faction
    terms = line(f"  {faction or 'Any faction'} · {report.game.title()}", ACCENT)
    first = clickable("screen.do('t')", name, (" *" if editor.is_unsaved else "", WARN), terms)
    event = f"{report.event.name} · " if report.event else ""
    cards = figures_line(report.catalogue.label, report.provenance, width - cell_len(event) - 1)
    second = clickable("screen.do('L')", line(f" {event}", WARN), line(cards, QUIET))
    room = editor.file and width > second.cell_len + len(editor.file.path.name) + 4
    file = line(f"{editor.file.path.name} ", QUIET) if editor.file and room else ""
    return Text("\n").join([fitted(first, width, total(report)), fitted(second, width, file)])


def figures_line(label: str, provenance: Provenance, width: int) -> str:
    """The fullest wording that fits, so that no kind of figures is cut off."""
    full, brief = f"{label}: {provenance.summary}", _in_brief(provenance)
    wordings = (f"Catalogue {full}", full, f"{label}: {brief}")
    return next((each for each in wordings if cell_len(each) <= width), f"{brief} ({label})")


def _in_brief(provenance: Provenance) -> str:
    kinds = (*provenance.cards, provenance.percentages)
    present = [words for figures, words in WORDS.items() if figures in kinds]
    return " + ".join(present) or provenance.summary


def limits(report: FleetReport, rows: int, width: int) -> Text:
    """Where the caps outnumber the rows, the last of those with nothing spent go two to a row."""
    if report.is_starter:
        return Text("\n").join(_box_lines(report, width))
    unspent = [cap for cap in reversed(report.caps[1:]) if not cap.spent]
    paired = unspent[: 2 * max(0, min(len(report.caps) - rows, len(unspent) // 2))][::-1]
    lines = _cap_lines([cap for cap in report.caps if cap not in paired], width)
    pairs = zip(paired[::2], paired[1::2], strict=True)
    return Text("\n").join([*lines, *(_pair_line(pair, width) for pair in pairs)])


def _pair_line(caps: tuple[Cap, Cap], width: int) -> Text:
    halves = (fitted(line(x.label, QUIET), width // 2 - 1, line(str(x.left), QUIET)) for x in caps)
    return Text(" " * (2 + width % 2)).join(halves)


def minimums(report: FleetReport) -> Text:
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


def _box_lines(report: FleetReport, width: int) -> list[Text]:
    lines = [Text("The starter box:", QUIET)]
    box = report.priced.faction.starter if report.priced.faction else {}
    for card_id, boxed in box.items():
        taken = sum(each.count for each in report.priced.known if each.listing.id == card_id)
        listing = report.catalogue.cards.get(card_id)
        count = Text(f"{taken} of {boxed}", BAD if taken > boxed else "")
        lines.append(fitted(line(listing.card.name if listing else card_id), width, count))
    return lines
