"""Opening a link, a pasted text or a file. It is shown first, and kept only as a new list."""

import secrets

from flask import Blueprint, render_template, request

from fleetforge.app import opening
from fleetforge.app.opening import Answers, LineQuestion, ListSource, Opened, TermsQuestion
from fleetforge.core.codes import codes_in, list_code
from fleetforge.core.doubts import SKIP
from fleetforge.core.report import Report
from fleetforge.core.tracking.protocol import KeepsScore
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import within_limit
from fleetforge.web.pages.lists import offered_catalogue
from fleetforge.web.visit import Page, address, chosen, go, upload, visit

pages = Blueprint("opening", __name__)

_MOST_UNSETTLED = 5
_DOUBTS_AT_ONCE = 20


@pages.get("/open")
def form() -> Page:
    return render_template("open.html.j2")


@pages.post("/open")
def read() -> Page:
    if "text" in request.form:
        source = ListSource(request.form["text"].replace("\r\n", "\n"))
    else:
        data, name = upload()
        source = ListSource(within_limit(data, name, limits.DOCUMENT_BYTES), name)
    return _step(secrets.token_hex(6), source, Answers())


@pages.post("/link")
def link() -> Page:
    if not codes_in(code := request.form["code"]):
        raise InputError("This link is cut short or damaged. Copy the whole of it again.")
    return _step(secrets.token_hex(6), ListSource(code, "the link"), Answers())


@pages.get("/open/<token>")
def question(token: str) -> Page:
    return _step(token, *_unsettled(token))


@pages.post("/open/<token>")
def answer(token: str) -> Page:
    source, answers = _unsettled(token)
    step = visit().lists.opened(source, answers)
    if isinstance(step, TermsQuestion):
        answers = answers.with_terms({each.key: request.form[each.key] for each in step.terms})
    elif isinstance(step, LineQuestion):
        answers = _with_meanings(answers, step)
    elif (cards := offered_catalogue()) and cards.folder:
        answers = answers.with_cards(cards.folder)
    return _step(token, source, answers)


@pages.post("/keep")
def keep() -> Page:
    key = visit().lists.add(report_of_code(request.form["code"]).stamped)
    return go(address("builder.fleet", key=key), "Saved to my lists")


def report_of_code(code: str) -> Report:
    step = visit().lists.opened(ListSource(code, "the link"), Answers())
    if not isinstance(step, Opened):
        raise InputError("This list has open questions. Open it again.")
    return step.loaded.report


def _unsettled(token: str) -> tuple[ListSource, Answers]:
    if token not in visit().unsettled:
        raise InputError("This list was not kept while it had open questions. Open it again.")
    return visit().unsettled[token]


def _with_meanings(answers: Answers, step: LineQuestion) -> Answers:
    for at, doubt in enumerate(step.doubts[:_DOUBTS_AT_ONCE]):
        picked = request.form.get(f"meaning-{at}")
        if picked == "retyped":
            meaning = opening.retyped(step.text, doubt.number, request.form[f"line-{at}"])
        elif picked == "skip":
            meaning = SKIP
        elif picked:
            meaning = chosen(doubt.candidates, picked).meaning
        else:
            continue
        answers = answers.with_meaning(doubt.number, meaning)
    return answers


def _step(token: str, source: ListSource, answers: Answers) -> Page:
    """The list, or the next question about it."""
    step = visit().lists.opened(source, answers)
    if isinstance(step, Opened):
        report = step.loaded.report
        mine = visit().lists.of_game(step.editor.words.game)
        return render_template(
            "opened.html.j2",
            report=report,
            code=list_code(step.editor.report),
            account=step.account,
            keeps_score=isinstance(step.editor.system, KeepsScore),
            words=step.editor.words,
            mine=sorted(mine, key=lambda each: each.key != visit().playing),
        )
    unsettled = visit().unsettled
    unsettled[token] = source, answers
    for old in list(unsettled)[:-_MOST_UNSETTLED]:
        del unsettled[old]
    return render_template(
        "question.html.j2",
        token=token,
        fields=step.terms if isinstance(step, TermsQuestion) else (),
        doubts=step.doubts[:_DOUBTS_AT_ONCE] if isinstance(step, LineQuestion) else (),
        step=step,
        round=len(answers.meanings),
    )
