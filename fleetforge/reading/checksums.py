"""Typed costs as a check on a reading. One that fits another reading shows a slip in either."""

from collections.abc import Iterator

from fleetforge.core.catalogue import Points
from fleetforge.core.document import LARGEST_COUNT, Purpose, Use
from fleetforge.core.doubts import AS_IT_STANDS, CostDifference, Doubt
from fleetforge.reading.read_page import ReadPage


def is_borne_out(page: ReadPage) -> bool:
    """Whether the total is right, or else the cost of every ship and of every guess."""
    guessed = [page.use(each) for each in page.lines if each.may_be_guessed]
    guessed = [each for each in guessed if each.purpose is Purpose.ENTRY]
    is_priced = all(each.fair and each.fair[0] in each.costs for each in page.ships)
    is_priced &= not page.reading.gap or all(each.costs for each in guessed)
    return bool(page.ships) and (page.is_summed or is_priced)


def differences(page: ReadPage) -> Iterator[CostDifference]:
    """Typed costs that are merely wrong, or out of date."""
    for use in page.reading.uses:
        for cost in sorted(_wrong_costs(use))[-1:]:
            line = use.line
            yield CostDifference(
                line.number, line.source.strip(), cost, use.fair[0], cost in use.earlier
            )


def objection_to_costs(use: Use) -> str | None:
    for cost in (each for each in _wrong_costs(use) if each not in use.earlier):
        if cost in use.rivals:
            return f"the cards make it {use.fair[0]}, and {cost} fits another reading of the line"
        for count, other in _other_counts(use, cost - use.fair[0]):
            if other:
                fits = f"{cost} is the cost of {other:g}, not {count}"
                return f"the cards make it {use.fair[0]}; {fits}"
    return None


def doubts_of_the_total(page: ReadPage) -> Iterator[Doubt]:
    """The lines that would explain a wrong total: one that was left out, or another count."""
    gap = page.reading.gap
    if not gap or any(each.is_settled for each in page.lines):
        return
    stated = f"the list states {abs(gap):g} points {'more' if gap > 0 else 'fewer'} than were read"
    for at, line in enumerate(page.lines[: page.last + 2] if gap > 0 else ()):
        is_unread = page.use(line).purpose is Purpose.UNREAD and line.mark in (None, "unticked")
        is_a_ship = (at >= page.first or line.mark) and page.models_named(line)
        if is_unread and (is_a_ship or f"{gap:g}" in (e.text for e in page.talk.words(line.text))):
            yield line.doubt(f"it was not counted, and {stated}", [(AS_IT_STANDS, line.text)])
    headings = [
        e for e in page.reading.uses if e.purpose is Purpose.HEADING and page.models_named(e.line)
    ]
    if headings and gap == sum(max(each.costs, default=0) for each in headings):
        yield headings[0].line.doubt(f"it was taken for a heading, and {stated}")
    for use in reversed(page.ships):
        is_open = use.fair and use.fair[0] not in use.costs and not _wrong_costs(use)
        for count, other in _other_counts(use, gap) if is_open else ():
            if other <= 2 * count:
                reason = f"{stated}, which fits {other:g} of these, not {count}"
                yield use.line.doubt(reason, [(AS_IT_STANDS, use.line.text)])


def _wrong_costs(use: Use) -> list[Points]:
    return [each for each in use.costs if each not in use.fair] if use.fair else []


def _other_counts(use: Use, gap: Points) -> Iterator[tuple[int, Points]]:
    """Each count on a line, with the count that would add just so many points."""
    for count, price in (each for each in use.units if each[1] > 0):
        more, rest = divmod(gap, price)
        if not rest and 0 <= count + more <= LARGEST_COUNT:
            yield count, count + more
