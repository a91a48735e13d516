"""The gauges of a roster: its points, its other costs, and its main force's limits."""

from collections.abc import Iterable

from fleetforge.core.outline import Gauge
from fleetforge.files.text import slug
from fleetforge.rosters.data import POINTS, tidy
from fleetforge.rosters.findings import gauge_label
from fleetforge.rosters.tree import Measure, Tree


def cost_gauges(tree: Tree) -> list[Gauge]:
    """The points, and each other cost that is limited or spent."""
    gauges = [Gauge(POINTS, "Points", tree.points, tree.most_of(POINTS), is_points=True)]
    for cost in tree.catalogue.game.costs[1:]:
        spent, limit = tidy(tree.top.total(cost.id, forces=True)), tree.limits.get(cost.id)
        if limit is not None or (spent and not cost.hidden):
            gauges.append(Gauge(cost.id, cost.name, spent, limit))
    return gauges


def limit_gauges(tree: Tree) -> list[Gauge]:
    """One for each limited category of the main force, and each constraint that names a gauge."""
    main, force = tree.main, tree.main.offering
    if (owners := force.memo.get("gauged")) is None:
        others = (*force.everything, *force.child_forces)
        named = [each for each in others if any(limit.gauge for limit in each.constraints)]
        owners = force.memo["gauged"] = [*force.limited_categories, *named]
    by_label: dict[str, list[Measure]] = {}
    for owner in owners:
        if not tree.is_hidden(main, owner):
            for measure in tree.measures(main, owner):
                by_label.setdefault(gauge_label(measure), []).append(measure)
    shown = ((label, each) for label, each in by_label.items() if label and not _is_idle(each))
    gauges = (gauge_of(label, measures) for label, measures in shown)
    return [each for each in gauges if each.least or each.most is not None]


def _is_idle(measures: Iterable[Measure]) -> bool:
    """Whether it would read `0 of 0`, for a category that neither game nor event singles out."""
    return not any(
        e.count or e.limit or e.constraint.gauge or e.constraint.figure for e in measures
    )


def gauge_of(label: str, measures: Iterable[Measure]) -> Gauge:
    """The tightest least and most. Where they count differently, it shows the one at fault."""
    first, *others = sorted(measures, key=lambda e: (not e.is_broken, e.constraint.kind == "min"))
    alike = [first, *(each for each in others if each.is_cost == first.is_cost)]
    most = min((each.limit for each in alike if each.constraint.kind == "max"), default=None)
    least = max((each.limit for each in alike if each.constraint.kind == "min"), default=None)
    is_points = first.constraint.query.field.endswith(f":{POINTS}")
    return Gauge(slug(label), label, first.count, most, least or None, is_points)
