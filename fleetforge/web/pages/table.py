"""At the table: starting a game, its damage and score, its questions, the odds and the result."""

from flask import Blueprint, abort, render_template, request

from fleetforge.app import odds, tracking
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.system import system_of
from fleetforge.core.tracking.protocol import GameAtTable, KeepsScore
from fleetforge.core.tracking.view import CounterView, ModelView, TableMove
from fleetforge.errors import InputError
from fleetforge.files.documents import parse, validated
from fleetforge.web.pages.open_list import list_page
from fleetforge.web.pages.opening import report_of_code
from fleetforge.web.pages.sharing import qr_code
from fleetforge.web.visit import Page, address, go, visit

pages = Blueprint("table", __name__)

_GAMES_LISTED = 8
_SHOWN = ("0", "1", "game")  # A side, or the game as a whole.


@pages.get("/lists/<key>/play")
def play(key: str) -> Page:
    editor = visit().lists.editor(key)
    others = visit().lists.of_game(editor.words.game)
    visit().playing = key
    return list_page(
        "play",
        key,
        editor,
        tab="play",
        others=sorted(others, key=lambda each: each.key == key),
        keeps_score=isinstance(editor.system, KeepsScore),
        gives_odds=isinstance(editor.system, odds.GivesOdds),
    )


@pages.get("/lists/<key>/odds")
def list_odds(key: str) -> Page:
    report = visit().lists.editor(key).report
    attacker = next(iter(odds.cards_in(report)), "")
    return _odds_page(report.catalogue, address(".play", key=key), attacker=attacker)


@pages.get("/games")
def games() -> Page:
    return render_template("table/games.html.j2", games=list(visit().games.latest(_GAMES_LISTED)))


@pages.post("/games")
def start() -> Page:
    lists, code = visit().lists, request.form.get("code")
    mine = lists.editor(request.form["mine"]).report
    theirs = (
        report_of_code(code) if code is not None else lists.editor(request.form["theirs"]).report
    )
    return go(address(".game", key=visit().games.start([mine, theirs])))


@pages.get("/games/<key>")
def game(key: str) -> Page:
    found = visit().games.game(key)
    view, code = found.view(), tracking.code_of(found)
    shown = request.args.get("show")
    return render_template(
        "table/game.html.j2",
        key=key,
        revision=visit().games.revision(found),
        view=view,
        shown=shown if shown in _SHOWN else "game" if view.is_over else "0",
        opened=request.args.get("model", ""),
        quick_counter=_quick_counter,
        code=code,
        qr=code and qr_code(code),
        gives_odds=isinstance(system_of(found.fleets[0].system), odds.GivesOdds),
    )


def _quick_counter(model: ModelView) -> CounterView | None:
    """The one beside its name: of the whole model rather than of a part, or else a marker."""
    numbers = (x for x in model.counters if x.is_main and not (x.states or x.is_marker))
    marker = next((each for each in model.counters if each.is_marker), None)
    return min(numbers, key=lambda each: bool(each.heading), default=marker)


@pages.post("/games/<key>")
def move(key: str) -> Page:
    found, words = visit().games.game(key), ""
    if request.args.get("revision") != visit().games.revision(found):
        abort(409)
    was_over = found.file.summary.is_over
    if "undo" in request.form:
        words = f"Undone: {undone}" if (undone := found.undo()) else ""
    elif "redo" in request.form:
        words = f"Redone: {redone}" if (redone := found.redo()) else ""
    else:
        words = _make(found)
    if found.file.problem:
        raise InputError(found.file.problem)
    kept = {name: request.args.get(name, "")[:200] for name in ("show", "model")}
    has_ended = found.file.summary.is_over and not was_over
    return go(address(".game", key=key, **({} if has_ended else kept)), words)


def _make(found: GameAtTable) -> str:
    """Makes the form's move, with a typed number if there is one. Says what an answer led to."""
    stated = parse(request.form["move"], "json", "the form")
    if "number" in request.form:
        stated["number"] = request.form["number"]
    before = found.view() if "answering" in request.form else None
    found.make(validated(TableMove, stated, "the form"))
    if not before or (after := found.view()).question or after.log == before.log:
        return ""
    return "".join(after.log[-1:])


@pages.get("/games/<key>/odds")
def game_odds(key: str) -> Page:
    found = visit().games.game(key)
    fleet = found.fleets[0]
    context = visit().workspace.for_system(fleet.system).context
    catalogue = context.catalogue_for(fleet.catalogue, fleet.system)
    cards = (next((x.card for x in side.models if x.card), "") for side in found.view().sides)
    shown = "1" if request.args.get("show") == "1" else ""
    roles = ("target", "attacker") if shown else ("attacker", "target")
    usual = dict(zip(roles, cards, strict=False))
    return _odds_page(catalogue, address(".game", key=key, show=shown), **usual)


def _odds_page(catalogue: Catalogue, back: str, **usual: str) -> Page:
    answered = odds.odds_for_form(catalogue, usual | request.args.to_dict())
    return render_template("table/odds.html.j2", answered=answered, back=back)
