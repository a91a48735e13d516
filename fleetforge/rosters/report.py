"""The verdict on a roster."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Self, cast

from fleetforge.core.catalogue import Points
from fleetforge.core.figures import Provenance
from fleetforge.core.findings import Finding, ListPath
from fleetforge.core.outline import Gauge, OutlineRow
from fleetforge.core.report import FactionRef, Report, errors_first
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import POINTS
from fleetforge.rosters.roster import Roster, RosterEvent, RosterPick
from fleetforge.rosters.seal import seal
from fleetforge.rosters.tree import Tree


class StatedProvenance(Provenance):
    """Where the whole verdict rests on one thing, which its catalogue names."""

    @property
    def summary(self) -> str:
        return self.words[self.catalogue]


class RosterReport(Report):
    __slots__ = ("_fleet", "_gauges", "event", "findings", "game", "memo", "mfv", "tree")

    event: RosterEvent | None

    def __init__(
        self, tree: Tree, findings: Iterable[Finding], gauges: Callable[[Tree], Sequence[Gauge]]
    ) -> None:
        self.tree, self.event, self.mfv = tree, tree.event, tree.mfv
        self.game = tree.mode.id if tree.mode else None
        self.findings = errors_first({each.key: each for each in findings}.values())
        self.memo: dict[object, object] = {}  # What has been worked out from the tree.
        self._fleet, self._gauges = tree.roster, gauges

    @property
    def fleet(self) -> Roster:
        return self._fleet

    @property
    def stamped(self) -> Roster:
        fleet, main = self._fleet, self.tree.main
        has_kinds = len(main.offering.view.main_forces) > 1
        return fleet.but(
            system=self.system,
            catalogue=self.catalogue.ref,
            faction=main.faction or fleet.faction,
            force=main.offering.key if has_kinds or main.is_unknown else None,
            points=self.points,
            picks=self._with_ids(fleet.picks, ()),
        )

    @property
    def catalogue(self) -> RosterCatalogue:
        return self.tree.catalogue

    @property
    def points(self) -> Points:
        return self.tree.points

    @property
    def has_points(self) -> bool:
        return bool(self.catalogue.game.needs_limit or self.points)

    @property
    def seal(self) -> str:
        if "seal" not in self.memo:
            self.memo["seal"] = seal(self.tree)
        return str(self.memo["seal"])

    @property
    def provenance(self) -> Provenance:
        catalogue = self.catalogue
        figures, cards = catalogue.info.figures, {e.offering.card for e in self.tree.nodes} - {""}
        kind = StatedProvenance if catalogue.game.basis else Provenance
        used = {figures: len(cards)} if cards else {}
        return kind(used, None, figures, {figures: catalogue.figures})

    @property
    def faction(self) -> FactionRef | None:
        view = self.tree.main.offering.view
        return FactionRef(view.id, view.name) if view.id else None

    @property
    def terms(self) -> str:
        tree, limit = self.tree, self.catalogue.game.limit
        kind = tree.mode.name if tree.mode else tree.name_of(tree.main)
        mfv = f"{limit} {self.mfv}" if self.mfv else f"no {limit}"
        if (most := tree.most_of(POINTS)) != self.mfv:
            mfv += f" ({most} for this fleet)"
        event = f"event {self.event.name}" if self.event else "no event"
        limits = f"{mfv}, " * self.has_points
        return f"{kind}, {limits}{event}, catalogue {self.catalogue.label}"

    @property
    def outline(self) -> Sequence[OutlineRow]:
        from fleetforge.rosters.outline import outline

        if "outline" not in self.memo:
            self.memo["outline"] = outline(self.tree)
        return cast(Sequence[OutlineRow], self.memo["outline"])

    @property
    def gauges(self) -> Sequence[Gauge]:
        return self._gauges(self.tree)

    def with_findings(self, findings: Iterable[Finding]) -> Self:
        other = copy(self)
        other.findings = errors_first(findings)
        return other

    def with_player(self, player: str | None) -> Self:
        other = copy(self)
        other._fleet = self._fleet.but(player=player)
        return other

    def _with_ids(self, picks: Sequence[RosterPick], path: ListPath) -> tuple[RosterPick, ...]:
        stamped = []
        for position, pick in enumerate(picks):
            node = self.tree.at((*path, position))
            assert node is not None
            ids: dict[str, str | None] = {"card": node.offering.key, "source_id": None}
            if node.is_force:
                ids = {"force": node.offering.key, "faction": node.faction or pick.faction}
            held = self._with_ids(pick.picks, node.path)
            stamped.append(pick.but(picks=held, **({} if node.is_unknown else ids)))
        return tuple(stamped)
