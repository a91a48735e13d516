"""A catalogue's name, version and source."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import RenderableType
from textual.widget import Widget

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.notation.forms import CATALOGUE
from fleetforge.tui.common.look import plain
from fleetforge.tui.firestorm15.editor.boxes import labelled
from fleetforge.tui.firestorm15.editor.form import FormScreen


class CatalogueForm(FormScreen[CatalogueInfo]):
    HINTS: ClassVar[dict[str, str]] = {
        "Catalogue": "Fleets and events name their catalogue, so the old one stays installed.",
        "Version": "A new version is saved beside the old one, which stays usable.",
        "Source": "Where the figures come from, in a sentence.",
    }

    def __init__(self, catalogue: FleetCatalogue) -> None:
        self.catalogue = catalogue
        super().__init__("Catalogue", CATALOGUE.texts(catalogue.info))

    def rows(self) -> Iterator[Widget]:
        yield from map(labelled, (self.line("Catalogue"), self.line("Version")))
        yield from map(labelled, (self.lines("Source"), self.lines("Notes")))

    def read(self) -> CatalogueInfo:
        return CATALOGUE.read(self.changed(), self.catalogue.info)

    def preview(self) -> RenderableType:
        folder = self.catalogue.folder or "not saved yet"
        return plain(f"Fingerprint: {self.catalogue.fingerprint}\nFolder: {folder}")
