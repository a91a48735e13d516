"""The record, in a report's folder, of the files that the report wrote there."""

from typing import Final

from fleetforge.files.documents import parse, validated
from fleetforge.files.record import Versioned
from fleetforge.files.text import decode

MANIFEST: Final = ".fleetforge-report.json"


class Manifest(Versioned):
    # Each file's content keys: two while a report is being replaced, else one.
    files: dict[str, tuple[str, ...]] = {}


def parse_manifest(data: bytes, place: str) -> Manifest:
    return validated(Manifest, parse(decode(data, place), "json", place), place)
