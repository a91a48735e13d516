"""What leaves the desk: a reply, the report, and a photo for the system's viewer."""

import asyncio
import os
import tempfile
from pathlib import Path, PurePosixPath
from typing import Any

from textual.app import App

from fleetforge.errors import InputError
from fleetforge.files.atomic import saving, write_atomic
from fleetforge.organiser.desk import Desk
from fleetforge.organiser.replies import reply_to
from fleetforge.organiser.results import Result
from fleetforge.reading.submissions import Submission
from fleetforge.tui.common.dialogs import Ask, Message, Prompt

# Only these go to the system's viewer: a submission must never be run.
_VIEWABLE = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".heic", ".tif", ".tiff", ".bmp", ".pdf")


async def show_reply(app: App[Any], desk: Desk, at: int) -> None:
    event = desk.batch.context.event
    own = [desk[n] for n in desk.versions(at)] if desk[at].player else [desk[at]]
    reply = reply_to(own, event.name if event else None)
    if await Ask(f"Reply to {reply.to}", reply.text, "Copy", "Back", wide=True).ask() == "Copy":
        app.copy_to_clipboard(reply.text)
        app.notify("Copied, if this terminal allows it. The report holds every reply as a file.")


async def write(app: App[Any], desk: Desk, folder: Path) -> Path:
    """Gives the folder to suggest next time."""
    from fleetforge.organiser.reporting import write_report

    typed = await Prompt(
        "Write the report", str(folder), text="To the folder:", max_length=1000
    ).ask()
    if not typed:
        return folder
    repairs: str | None = "No"
    if desk.batch.tally["illegal"]:
        question = "Suggest the smallest repair to each player whose list is illegal?"
        repairs = await Ask("The replies", question, "No", "Yes").ask()
    if repairs is not None:
        folder = Path(os.path.expanduser(typed))  # noqa: PTH111  (Path's raises on `~nobody`.)
        app.notify("Writing the report...", timeout=2)
        lines = await asyncio.to_thread(write_report, desk.batch, folder, repairs == "Yes")
        await Message("The report", "\n".join(lines)).ask()
    return folder


async def open_in_viewer(app: App[Any], result: Result) -> None:
    import click

    copy = viewable_copy(result)
    await asyncio.to_thread(click.launch, str(copy))
    app.notify(f"If no viewer opens, the file is at {copy}", timeout=15)


def viewable_copy(result: Result) -> Path:
    """A photo or a scan as a file that a viewer can open, even if it came in a zip or a mail."""
    suffix = PurePosixPath(result.source.name).suffix.lower()
    if suffix not in _VIEWABLE or not isinstance(result.part, Submission):
        raise InputError(
            f"Only photos and PDFs are opened from here. This is {result.source.file}."
        )
    with saving(Path(result.source.base_name)):
        copy = Path(tempfile.mkdtemp(prefix="fleetforge-")) / f"submission{suffix}"
    write_atomic(copy, result.part.data)
    return copy
