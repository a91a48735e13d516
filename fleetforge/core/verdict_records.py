"""A verdict as a stored record, in a session or a saved game, and as a schema."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from fleetforge.core.catalogue import CatalogueRef, Points
from fleetforge.core.figures import Figures
from fleetforge.core.findings import Severity
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.stored_list import Mfv
from fleetforge.files.record import ANY_CASE, Name, Record, by_keyword


class FindingRecord(Record):
    rule: str
    severity: Annotated[Severity, ANY_CASE]
    squadron: int | None
    message: str
    waived: str | None = None
    path: tuple[int | str, ...] = ()
    facts: dict[str, int | float | str] = {}


class FiguresRecord(Record):
    summary: str
    cards: Annotated[dict[Figures, int], BeforeValidator(by_keyword)]
    percentages: Annotated[Figures, ANY_CASE] | None


class Verdict(Record):
    status: Annotated[Literal["legal", "illegal"], ANY_CASE]
    points: Points
    system: str = DEFAULT_SYSTEM
    game: Annotated[Name | None, ANY_CASE]
    mfv: Mfv | None
    event: str | None
    catalogue: CatalogueRef
    figures: FiguresRecord
    seal: str
    findings: tuple[FindingRecord, ...]
