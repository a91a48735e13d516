"""What `check --format json` prints. The models make its schema; the data is built by hand."""

from typing import Annotated, Any

from pydantic import Field

from fleetforge.core.catalogue import CatalogueRef, Points
from fleetforge.core.context import Context
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.stored_list import Mfv
from fleetforge.core.verdict import findings_data
from fleetforge.core.verdict_records import FiguresRecord, FindingRecord
from fleetforge.files.record import Record, Versioned
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.notices import Kind
from fleetforge.organiser.results import Result, Status


class LineRecord(Record):
    line: int
    text: str


class CostRecord(LineRecord):
    typed: int
    actual: int


class DoubtRecord(LineRecord):
    candidates: tuple[str, ...]


class TypedRecord(Record):
    skipped: tuple[LineRecord, ...]
    costs: Annotated[tuple[CostRecord, ...], Field(description="Typed costs that are wrong.")]
    doubts: tuple[DoubtRecord, ...]


class ListRecord(Record):
    """A verdict. What an unreadable file leaves unknown is null."""

    file: str
    status: Status
    points: Points | None
    system: str | None = DEFAULT_SYSTEM
    game: str | None
    mfv: Mfv | None
    event: str | None
    catalogue: CatalogueRef | None
    figures: FiguresRecord | None
    seal: str | None
    findings: tuple[FindingRecord, ...]
    name: str | None
    player: str | None
    faction: str | None
    counts: Annotated[bool, Field(description="False once the organiser has set it aside.")]
    remarks: tuple[str, ...]
    typed: TypedRecord | None


class NoticeRecord(Record):
    kind: Kind
    player: str | None
    files: tuple[str, ...]
    message: str


class SkippedRecord(Record):
    file: str
    reason: str


class CheckReport(Versioned):
    lists: tuple[ListRecord, ...]
    notices: tuple[NoticeRecord, ...]
    skipped: tuple[SkippedRecord, ...]


def batch_data(batch: Batch) -> dict[str, Any]:
    unknown = _unknown_verdict(batch.context)
    return {
        "format": CheckReport.FORMAT,
        "lists": [_list_data(each, unknown) for each in batch.results],
        "notices": [
            {
                "kind": notice.kind,
                "player": notice.player,
                "files": [each.source.file for each in notice.results],
                "message": notice.message,
            }
            for notice in batch.notices()
        ],
        "skipped": [each._asdict() for each in batch.skipped],
    }


def _list_data(result: Result, unknown: dict[str, Any]) -> dict[str, Any]:
    return {
        "file": result.source.file,
        **(result.verdict or unknown | {"findings": findings_data(result.findings)}),
        "name": result.name or None,
        "player": result.player,
        "faction": result.faction_id,
        "counts": result.counts,
        "remarks": result.remarks,
        "typed": _typed_data(result),
    }


def _unknown_verdict(context: Context) -> dict[str, Any]:
    event, info = context.event, context.catalogue.info if context.catalogue else None
    return {
        "status": "unreadable",
        "points": None,
        "system": context.system,
        "game": event.game if event else context.game,
        "mfv": event.mfv if event else context.mfv,
        "event": event.name if event else None,
        "catalogue": {"name": info.name, "version": info.version} if info else None,
        "figures": None,
        "seal": None,
    }


def _typed_data(result: Result) -> dict[str, Any] | None:
    if result.typed is None:
        return None
    return {
        "skipped": [{"line": each.number, "text": each.text} for each in result.typed.skipped],
        "costs": [
            {"line": each.number, "text": each.text, "typed": each.typed, "actual": each.actual}
            for each in result.typed.differences
        ],
        "doubts": [
            {"line": d.number, "text": d.text, "candidates": [each.label for each in d.candidates]}
            for d in result.doubts
        ],
    }
