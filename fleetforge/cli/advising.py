"""What `fix` and `fill` share: their options, and showing and writing their proposals."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from fleetforge.cli import options, streams
from fleetforge.errors import InputError

if TYPE_CHECKING:
    from fleetforge.core.advice import Advice, Proposal
    from fleetforge.core.report import Report
    from fleetforge.core.stored_list import StoredList
    from fleetforge.core.system import Loaded


EXIT_NO_PROPOSAL = 1

collection_file = click.option(
    "--collection",
    type=options.PATH,
    metavar="FILE",
    help="Use this collection file, not your own.",
)
shared_options = options.stacked(
    click.argument("fleet", type=options.PATH),
    click.option(
        "-o", "--output", type=options.PATH, metavar="FILE", help="Write the best result as TOML."
    ),
    click.option(
        "--pick",
        type=click.IntRange(min=1),
        default=1,
        metavar="N",
        help="With -o: write proposal N, not the first.",
    ),
    click.option("--owned", is_flag=True, help="Keep within your collection."),
    click.option(
        "--collection", type=options.PATH, metavar="FILE", help="Keep within this collection."
    ),
    options.list_context,
    options.output_format,
)


@dataclass(slots=True)
class Request:
    """The shared options, by their names."""

    fleet: Path
    output: Path | None
    pick: int
    owned: bool
    collection: Path | None
    cards: str | None
    event: Path | None
    game: str | None
    mfv: int | Literal["starter"] | None
    output_format: str

    def load(self, may_be_empty: bool = False) -> "Loaded":
        from fleetforge.core.context import Context

        if self._is_piped and self.output_format == "json":
            raise click.UsageError("-o - and --format json cannot share standard output.")
        context = Context.of(self.cards, self.event, self.game, self.mfv)
        return streams.load_to_advise(self.fleet, context, may_be_empty)

    def models_owned(self, report: "Report") -> dict[str, int] | None:
        from fleetforge.app.collection import own_collection, read_collection

        if not (self.owned or self.collection):
            return None
        collection = read_collection(self.collection) if self.collection else own_collection()
        if not collection.models:
            raise InputError("The collection is empty; record it with `fleetforge collection`.")
        if not collection.lines_of(report.catalogue):
            raise InputError(
                "The collection has nothing of this list's game; record it with `fleetforge "
                f"collection --cards {streams.quoted(report.catalogue.info.name)}`."
            )
        for line in collection.strangers(report.catalogue):
            label = report.catalogue.label
            note = f'"{line.card}" in the collection is unknown or ambiguous in {label}.'
            streams.say(note, err=True)
        return collection.owned(report.catalogue)

    @property
    def _is_piped(self) -> bool:
        return str(self.output) == "-"

    def say(self, line: str = "", lead: str = "", **style: Any) -> None:
        if self.output_format == "text":
            streams.say_wrapped(lead, line, err=self._is_piped, **style)

    def introduce(self, report: "Report") -> None:
        colour = "green" if report.legal else "red"
        self.say(f"{report.fleet.title}: {report.points} points, {report.status}", fg=colour)
        if self.output_format == "text":
            streams.say_terms(report, err=self._is_piped)

    def conclude(
        self, loaded: "Loaded", advice: "Advice[Report]", needs_nothing: bool = False
    ) -> None:
        """The remarks, the file, the JSON and the exit code."""
        for remark in advice.remarks:
            if remark not in advice.faults:
                self.say(remark, fg="yellow")
        if self.output and needs_nothing:
            self._copy(loaded)
        elif self.output and advice.offered:
            self._write(self._text(self._picked(advice)), loaded, f"proposal {self.pick}")
        elif self.output and not self._is_piped:
            streams.say(f"Nothing was written to {self.output}.", err=True)
        if self.output_format == "json":
            streams.print_json(_advice_data(str(self.fleet), loaded.report, advice))
        if not (advice.offered or needs_nothing):
            raise click.exceptions.Exit(EXIT_NO_PROPOSAL)

    def _picked(self, advice: "Advice[Report]") -> "StoredList":
        if self.pick > len(advice.offered):
            raise InputError(f"--pick {self.pick}: the last proposal is {len(advice.offered)}.")
        return advice.offered[self.pick - 1].report.fleet

    @property
    def _form(self) -> str:
        """A file named .json is read as JSON, so it must be written so."""
        return "json" if self.output and self.output.suffix.lower() == ".json" else "toml"

    def _text(self, fleet: "StoredList") -> str:
        from fleetforge.core.stored_list import list_data, list_toml
        from fleetforge.files.writing import to_json

        return to_json(list_data(fleet)) if self._form == "json" else list_toml(fleet)

    def _copy(self, loaded: "Loaded") -> None:
        """A list that needs nothing keeps its comments and layout."""
        from fleetforge.files.text import read_text

        is_plain_file = self.fleet.suffix.lower() == f".{self._form}" and self.fleet.is_file()
        if not (is_plain_file and loaded.form == self._form and loaded.can_be_saved_over):
            self._write(self._text(loaded.report.fleet), loaded, "the list")
        elif not streams.is_same_file(self.fleet, self.output):
            self._write(read_text(self.fleet), loaded, "the list")

    def _write(self, text: str, loaded: "Loaded", what: str) -> None:
        streams.protect_source(self.fleet, loaded, self.output, self._form)
        streams.write_document(text, self.output)
        if not self._is_piped:
            streams.say(f"Wrote {what} to {self.output}.", err=True)


def _advice_data(file: str, report: "Report", advice: "Advice[Report]") -> dict[str, Any]:
    from fleetforge.core.verdict import verdict_data

    return {
        "list": {"file": file, **verdict_data(report)},
        "proposals": [_proposal_data(each) for each in advice.proposals],
        "respelt": advice.respelt and _proposal_data(advice.respelt),
        "gentler": advice.gentler and _proposal_data(advice.gentler),
        "proven": advice.proven,
        "remarks": list(advice.remarks),
    }


def _proposal_data(proposal: "Proposal[Report]") -> dict[str, Any]:
    import json

    from fleetforge.core.stored_list import list_data
    from fleetforge.files.writing import to_json

    return {
        "summary": proposal.summary,
        "steps": list(proposal.steps),
        "edits": proposal.edits,
        "points": proposal.report.points,
        "fleet": json.loads(to_json(list_data(proposal.fleet))),
    }
