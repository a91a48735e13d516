"""The lines of Word files, spreadsheets and PDFs, within limits of time and size."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module

from fleetforge.core.doubts import UnreadableKindError
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.archives import members
from fleetforge.files.text import cause_of
from fleetforge.reading.containers.numbering import Block, numbered
from fleetforge.reading.containers.time_limit import OutOfTime, at_most
from fleetforge.reading.lines import RawLine

_MOST_SECONDS = 3
_MOST_XML_BYTES = 10 * limits.MB
_PRINTED_ROSTER = re.compile(r"Seal\s+[-0-9a-f]{19}\s.{0,2000}?\bDR\s+CR\s+Mv\b", re.DOTALL)
_KINDS = {
    "word": ("Word file", "fleetforge.reading.containers.word"),
    "sheet": ("spreadsheet", "fleetforge.reading.containers.sheets"),
    "pdf": ("PDF", "fleetforge.reading.containers.pdfs"),
}


def document_lines(data: bytes, kind: str, place: str, settled: Collection[int]) -> list[RawLine]:
    with _opening(data, kind, place):
        lines = numbered(_bounded(_blocks(data, kind, place), place), settled)
    text = "\n".join(each.text for each in lines)
    if not text.strip():
        raise UnreadableKindError(
            place, f"a {_KINDS[kind][0]} with no text in it (a scan, perhaps)"
        )
    if _PRINTED_ROSTER.search(text):
        advice = "Send the roster's HTML file, the fleet file or the text export."
        raise UnreadableKindError(place, "a printed roster", advice)
    return [each._replace(text=_plain(each.text)) for each in lines]


def sheet_rows(data: bytes, place: str) -> list[list[str]]:
    """The cells of a workbook's first sheet."""
    with _opening(data, "sheet", place):
        from fleetforge.reading.containers.sheets import first_rows

        return first_rows(data, place)


@contextmanager
def _opening(data: bytes, kind: str, place: str) -> Iterator[None]:
    """Turns whatever a library does with a damaged or vast file into a plain refusal."""
    name, library = _KINDS[kind]
    import_module(library)  # Before the clock starts.
    # The libraries parse each part in one call, which no clock can interrupt.
    parts = () if kind == "pdf" else members(data, place)
    if sum(e.info.file_size for e in parts if e.path.suffix in (".xml", ".rels")) > _MOST_XML_BYTES:
        raise InputError(f"{place}: this {name} is far too long for a list; send its text.")
    try:
        with at_most(_MOST_SECONDS):
            yield
    except OutOfTime:
        raise InputError(f"{place}: this {name} takes too long to read; send its text.") from None
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{place}: not a readable {name}: {cause_of(error)[:200]}.") from None


def _blocks(data: bytes, kind: str, place: str) -> Iterable[Block]:
    if kind == "word":
        from fleetforge.reading.containers.word import word_blocks

        return word_blocks(data)
    if kind == "sheet":
        from fleetforge.reading.containers.sheets import sheet_blocks

        return sheet_blocks(data, place)
    from fleetforge.reading.containers.pdfs import pdf_blocks

    return pdf_blocks(data, place)


def _bounded(blocks: Iterable[Block], place: str) -> Iterator[Block]:
    size = 0
    for block in blocks:
        size += len(block.text or "".join(block.parts)) + 1
        if size > limits.FLEET_BYTES:
            most = limits.in_megabytes(limits.FLEET_BYTES)
            raise InputError(f"{place}: its text is over the limit of {most}.")
        yield block


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\0", " ").encode(errors="replace").decode())
