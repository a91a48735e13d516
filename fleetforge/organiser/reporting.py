"""`check --report DIR`: what to read, what to send back, what to print and what to play from."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from fleetforge.core.system import system_of
from fleetforge.exports.formats import export_text, formats_of
from fleetforge.exports.roster import rosters_html
from fleetforge.files.text import slug
from fleetforge.files.words import counted
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.mail_drafts import mail_draft
from fleetforge.organiser.overview import overview_html, sign_in_html, title_of
from fleetforge.organiser.replies import replies
from fleetforge.organiser.report_folder import replace_report
from fleetforge.organiser.results import under_its_player
from fleetforge.organiser.spreadsheet import batch_csv

OVERVIEW = "overview.html"


@runtime_checkable
class PrintingTableAids(Protocol):
    """A game with a score sheet and a reference to lay on each table."""

    def table_aids(self, event: Any) -> str:
        """An HTML page, for an event of this game or for None."""


def write_report(batch: Batch, folder: Path, repairs: bool = False) -> list[str]:
    """The batch must have kept its reports. Gives the lines that tell the user what was done."""
    files = report_files(batch, repairs)
    backups = replace_report(folder, files)
    letters = counted(sum(name.startswith("replies/") for name in files), "reply", "replies")
    if mails := sum(name.startswith("drafts/") for name in files):
        letters += f" ({mails} also as mail drafts)"
    legal = counted(len(batch.accepted), "legal list")
    kept = "fleet files" if any(name.startswith("fleets/") for name in files) else ""
    if not kept or any(name.startswith("sessions/") for name in files):
        kept = f"sessions or {kept}" if kept else "sessions"
    return [
        f"Wrote {folder / OVERVIEW}, a CSV, {letters}, and a print pack and {kept} for {legal}.",
        *(f"A file of the old report had been edited; it is kept as {each}." for each in backups),
    ]


def report_files(batch: Batch, repairs: bool = False) -> dict[str, bytes]:
    letters, accepted = replies(batch, repairs), batch.accepted
    reports = [under_its_player(each) for each in accepted]
    owners = (each.player or each.source.stem for each in accepted)
    texts = {
        OVERVIEW: overview_html(batch),
        "print/sign-in.html": sign_in_html(batch),
        "print/rosters.html": rosters_html(reports, title_of(batch)),
    }
    drafts: dict[str, bytes] = {}
    if aids := _table_aids(batch):
        texts["print/table-aids.html"] = aids
    for name, reply in zip(_file_names(each.to for each in letters), letters, strict=True):
        texts[f"replies/{name}.txt"] = reply.text
        if draft := mail_draft(batch, reply):
            drafts[f"drafts/{name}.eml"] = draft
    for name, report in zip(_file_names(owners), reports, strict=True):
        if "session" in formats_of(report.catalogue):
            texts[f"sessions/{name}.json"] = export_text(report, "session")
        else:
            texts[f"fleets/{name}.toml"] = export_text(report, "toml")
    encoded = {name: text.encode(errors="replace") for name, text in texts.items()}
    return encoded | drafts | {"lists.csv": batch_csv(batch)}


def _table_aids(batch: Batch) -> str | None:
    """Those of the batch's first game that has any."""
    context = batch.context
    games = [each.report.system for each in batch.results if each.report]
    for game in dict.fromkeys(games or [context.system or context.library.default_system()]):
        if isinstance(system := system_of(game), PrintingTableAids):
            return system.table_aids(context.event)
    return None


def _file_names(names: Iterable[str]) -> Iterator[str]:
    """Safe on any system, and different even where two players' names differ only in accents."""
    numbers: dict[str, Iterator[int]] = {}
    for name in names:
        stem = unicodedata.normalize("NFC", slug(name))[:48]
        # No slug holds an underscore, so a numbered name cannot be another player's.
        number = next(numbers.setdefault(stem, count(1)))
        yield stem if number == 1 else f"{stem}_{number}"
