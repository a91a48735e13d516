"""A tracked roster game in words: for a front to draw, and for the result slip."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from fleetforge.core.tracking.store import slip_lines
from fleetforge.core.tracking.view import CounterView, ModelMark, TableMove, tone_of
from fleetforge.rosters.tracking.counters import (
    ACTIVATED,
    DESTROYED,
    OVER,
    ROUND,
    GameCounters,
    LiveCounter,
    Subject,
)

SET = "set"
_MOST_APART = 4  # A summary adds up more counters of one id than this.


def counter_view(subject: Subject, counter: LiveCounter) -> CounterView:
    rule = counter.rule
    return CounterView(
        label=counter.label,
        value=counter.value,
        move=TableMove(do=SET, subject=subject.id, key=counter.key),
        least=rule.least,
        most=counter.most,
        start=counter.start,
        states=rule.states,
        is_marker=rule.marker,
        heading=counter.heading,
        key=rule.key,
        is_main=bool(rule.short),
    )


def summary_of(model: Subject) -> Iterator[ModelMark]:
    """`Hull 6/8`, `Sh 3 2 2 1`."""
    now, at_start = model.numbers(), model.numbers(at_start=True)
    for label, amount in model.rule.shows.items():
        if (left := now.total(amount)) is not None and (full := at_start.total(amount)) is not None:
            yield ModelMark(f"{label} {max(0, left)}/{full}", tone_of(left, full))
    for _, group in groupby(model.counters.values(), key=lambda each: each.id):
        counters = list(group)
        if short := (first := counters[0]).rule.short:
            left, full = sum(e.value for e in counters), sum(e.start for e in counters)
            words = [each.word(each.value) for each in counters]
            text = " ".join(words) if len(words) <= _MOST_APART else f"{left}/{full}"
            is_used_up = counter_view(model, first).is_used_up
            yield ModelMark(f"{short} {text}", tone_of(left, full) if is_used_up else "plain")


def marks_of(model: Subject) -> Iterator[ModelMark]:
    """Its statuses, and each counter outside its summary that is not as it started."""
    statuses = model.statuses
    yield from (ModelMark(each.name, "quiet" if each.out else "bad") for each in statuses)
    for each in () if model.is_out else model.counters.values():
        if (
            each.value != each.start
            and not each.rule.short
            and each.id not in (ACTIVATED, DESTROYED)
        ):
            is_on = each.rule.marker and each.value
            yield ModelMark(each.label if is_on else f"{each.label} {each.word(each.value)}")


def round_words(counters: GameCounters) -> str:
    table, number = counters.saved.tracking, counters.game[ROUND]
    of = f" of {table.rounds}" if table.rounds and number <= table.rounds else ""
    return f"{counters.game.counters[ROUND].label} {number}{of}"


def verdict(counters: GameCounters) -> str:
    winner, scores, how = counters.standing
    is_over = counters.game[OVER]
    if winner is None:
        if not is_over:
            return "Level"
        return "A draw" if counters.saved.tracking.tie == "draw" else "Level: who was first player?"
    how = how or f"by {abs(scores[0] - scores[1])}"
    return f"{counters.sides[winner].name} {'wins' if is_over else 'leads'} {how}"


def result_slip(counters: GameCounters) -> str:
    saved, (winner, scores, _) = counters.saved, counters.standing
    ordered = scores[::-1] if winner else scores  # The winner's first.
    when = f"{datetime.fromtimestamp(saved.started):%Y-%m-%d %H:%M}"
    ended = f"{saved.tracking.round} {counters.game[ROUND]}"
    lines = [
        f"{saved.game}: result slip",
        ", ".join(filter(None, (saved.event, when))),
        "",
        f"{verdict(counters)}, {ordered[0]} to {ordered[1]}, in {ended}.",
    ]
    for at, side in enumerate(saved.sides):
        fleet = side.fleet.name
        lines += [
            "",
            side.name + (f" ({fleet})" if fleet and fleet not in side.name else ""),
            f"  Seal     {side.seal}",
            f"  List     {side.about}",
            f"  Scored   {scores[at]}",
            *(f"    {points:>5}  {what}" for points, what in counters.scored_by(at)),
            "  Signed   ______________________________",
        ]
    return slip_lines(lines)
