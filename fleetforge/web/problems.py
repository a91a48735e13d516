"""The page for whatever goes wrong, in words for a player who may have only a phone."""

import logging
import re

from flask import render_template, request
from werkzeug.exceptions import HTTPException

from fleetforge.errors import FleetforgeError
from fleetforge.files import limits
from fleetforge.files.text import problems_of
from fleetforge.web.visit import visit

_REFUSALS = {
    404: "There is no such page.",
    409: "This was changed elsewhere, so nothing was done. Here it is as it stands now.",
    413: (
        f"That is too large. The limit is {limits.in_megabytes(limits.DOWNLOAD_BYTES)} for a "
        f"file, and {limits.in_megabytes(limits.FLEET_BYTES)} for a link or a pasted list."
    ),
}
_CLAUSE_BREAK = re.compile(r"(?<=[.;]) ")
_COMMAND_OR_FLAG = re.compile(r"`fleetforge |[ `]--[a-z]")


def for_a_player(problem: str) -> str:
    """A problem as a sentence, without the advice for a command line that may follow it."""
    first, *rest = _CLAUSE_BREAK.split(problem)
    words = " ".join([first, *(each for each in rest if not _COMMAND_OR_FLAG.search(each))])
    # Only our own places, such as `the link`, get a capital: a file's name is left as it is.
    return re.sub("^the ", "The ", re.sub(";$", ".", words))


def problem_page(error: Exception) -> tuple[str, int]:
    problems: tuple[str, ...]
    if isinstance(error, FleetforgeError | OSError):
        status, problems = 422, problems_of(error)
    elif isinstance(error, HTTPException):
        status = error.code or 400
        problems = (_REFUSALS.get(status, "The request was incomplete. Reload the page."),)
    elif isinstance(error, ModuleNotFoundError) and visit().is_published and request.files:
        status = 422
        problems = ("This kind of file needs the installed fleetforge. Paste the list as text.",)
    else:
        logging.getLogger(__name__).error("%s failed", request.path, exc_info=error)
        status = 500
        problems = (f"fleetforge has a fault ({type(error).__name__}). Your lists are safe.",)
    return render_template("problem.html.j2", problems=problems), status
