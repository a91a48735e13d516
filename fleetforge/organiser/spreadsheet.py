"""A batch as a sheet: a row for each list, and for each player who has none."""

from fleetforge.files.tables import to_csv
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.results import Result

COLUMNS = (
    *("player", "status", "counts", "fleet", "faction", "points", "seal"),
    *("errors", "warnings", "waivers", "remarks"),
    *("game", "mfv", "event", "catalogue", "figures", "file", "email"),
)


def batch_csv(batch: Batch) -> bytes:
    missing = [each.player for each in batch.notices() if each.kind == "missing"]
    rows = [
        *map(_row, batch.in_order),
        *({"player": each or "", "status": "missing"} for each in missing),
    ]
    return to_csv([list(COLUMNS), *([row.get(key, "") for key in COLUMNS] for row in rows)])


def _row(result: Result) -> dict[str, str]:
    warnings = [each for each in result.findings if not (each.is_error or each.waived)]
    row = {
        "player": result.player or "",
        "status": result.status,
        "counts": "yes" if result.counts else "no",
        "fleet": result.name,
        "faction": result.faction,
        "seal": result.seal,
        "errors": " ".join(map(result.wording, result.errors)),
        "warnings": " ".join(each.message for each in warnings),
        "waivers": " ".join(each.message for each in result.waived),
        "remarks": " ".join(result.remarks),
        "figures": result.figures,
        "file": result.label,
        "email": result.source.address or "",
    }
    if report := result.report:
        row |= {
            "points": str(report.points),
            "game": report.game or "",
            "mfv": str(report.mfv or ""),
        }
        row |= {"event": report.event.name if report.event else ""}
        row |= {"catalogue": report.catalogue.label}
    return row
