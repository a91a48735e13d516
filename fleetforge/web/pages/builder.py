"""The builder: the list, its rows and their menus, the ships on offer, findings and advice."""

from collections.abc import Sequence

from flask import Blueprint, request

from fleetforge.app import card_stats, offers, terms
from fleetforge.app.count_trial import CountTrial
from fleetforge.app.editor import ListEditor
from fleetforge.app.finding_leads import lead_of
from fleetforge.app.offers import Search, ShipFilter
from fleetforge.app.switching import switched
from fleetforge.core import advice
from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Choice, Edit, Menu
from fleetforge.core.report import Report
from fleetforge.errors import InputError
from fleetforge.files.documents import validated
from fleetforge.web.pages.lists import offered_catalogue
from fleetforge.web.pages.open_list import editor_to_change, list_page, row_at, saved
from fleetforge.web.visit import Page, address, chosen, go, row_key, visit, whole_number

pages = Blueprint("builder", __name__, url_prefix="/lists/<key>")

_MOST_OFFERED = 80
_MOST_COMPARED = 4
_LONGEST_SEARCH = 200
_RARE_MENUS = ("move", "replace")


@pages.get("")
def fleet(key: str) -> Page:
    return list_page("check", key, visit().lists.editor(key), tab="fleet")


@pages.get("/check")
def check(key: str) -> Page:
    return list_page("check", key, visit().lists.editor(key), tab="check")


@pages.get("/findings/<number>")
def finding(key: str, number: str) -> Page:
    """Goes to the place of a finding."""
    editor = visit().lists.editor(key)
    found = chosen(editor.report.findings, number)
    lead = lead_of(editor, found)
    if lead.path:
        editor.cursor = lead.path
        to = _awaiting(key, editor) or address(".row", key=key, at=row_key(lead.path))
    else:
        to = address(".add" if lead.search else ".settings", key=key, q=lead.search)
    return go(to, found.message)


@pages.get("/add")
def add(key: str) -> Page:
    editor = visit().lists.editor(key)
    menu, catalogue = editor.menus(())["add"], editor.catalogue
    owned = offers.owned_and_used(editor)
    filters = [each for each in ShipFilter if owned or each is not ShipFilter.OWNED]
    shown = next((x for x in filters if x == request.args.get("show")), ShipFilter.FACTION)
    found = offers.offered(editor, menu.choices, _search(), shown, owned)
    labels = card_stats.stat_labels(catalogue, found[:_MOST_OFFERED])
    if (order := request.args.get("sort", "")) in labels:
        found = card_stats.sorted_by(catalogue, found, order)
    rows = [
        (at, each, offers.addition(editor, each, _search()))
        for at, each in _numbered(menu, found[:_MOST_OFFERED])
    ]
    return list_page(
        "add",
        key,
        editor,
        tab="add",
        rows=rows,
        more=len(found) - len(rows),
        filters=filters,
        shown=shown,
        labels=labels,
        order=order if order in labels else "",
        search=_search(),
        stats_of=card_stats.stats_of,
    )


@pages.get("/cards")
def cards(key: str) -> Page:
    """One card, or several side by side."""
    editor = visit().lists.editor(key)
    catalogue, menu = editor.catalogue, editor.menus(())["add"]
    wanted = dict.fromkeys(request.args.getlist("card"))
    ids = [each for each in wanted if each in catalogue.index][-_MOST_COMPARED:]
    if not ids:
        return go(address(".add", key=key))
    sheets = [editor.system.card(catalogue, each) for each in ids]
    at_home_first = sorted(enumerate(menu.choices), key=lambda each: each[1].is_foreign)
    return list_page(
        "cards",
        key,
        editor,
        tab="add",
        ids=ids,
        sheets=sheets,
        compared=card_stats.side_by_side(sheets),
        on_offer=at_home_first,
        addition=offers.addition,
    )


@pages.get("/row")
def row(key: str) -> Page:
    """A row with one of its menus open; without `at`, a menu of the list itself."""
    editor = visit().lists.editor(key)
    at = row_at(editor)
    menus = [x for x in editor.menus(at).values() if x.is_listed and x.choices and x.id != "add"]
    tabs = [x for x in menus if x.kind in ("count", "pick", "search") and x.id != "size"]
    wanted = request.args.get("menu")
    rare = [x for x in tabs if x.id in _RARE_MENUS and tabs[1:]]
    usual = (x for x in tabs if x not in rare)
    menu = next((x for x in tabs if x.id == wanted), None if wanted else next(usual, None))
    if not at and not (menu and wanted):
        return go(address(".fleet", key=key))
    choices = menu.choices if menu else ()
    asked = next((x for x in menus if x.id == wanted and x.kind == "text"), None)
    found = offers.offered(editor, choices, _search(), ShipFilter.ALL)
    if menu and menu.kind != "count":
        found = offers.offered(editor, choices, _search()) or found
    return list_page(
        "row",
        key,
        editor,
        tab="row",
        at=at,
        row=editor.rows[at].row if at else None,
        sheet=editor.system.fitted_card(editor.report, at) if at else None,
        findings=[x for x in editor.report.findings if at and x.path[:1] == at[:1]],
        size=next((x for x in menus if x.id == "size"), None),
        tabs=tabs,
        rare=rare,
        actions=[asked] if asked else [x for x in menus if x.kind in ("do", "text")],
        asked=asked,
        menu=menu,
        rows=_numbered(menu, found) if menu else (),
    )


def _search() -> Search:
    return Search.of(request.values.get("q", "")[:_LONGEST_SEARCH])


def _numbered(menu: Menu, found: Sequence[Choice]) -> list[tuple[int, Choice]]:
    """Some of a menu's choices, each with the position by which a form names it."""
    positions = {id(each): at for at, each in enumerate(menu.choices)}
    return [(positions[id(each)], each) for each in found]


@pages.post("/edit")
def edit(key: str) -> Page:
    """Makes a choice of a menu, which the form gives as `POSITION` or `POSITION:NUMBER`."""
    editor = editor_to_change(key)
    at = row_at(editor)
    if not (menu := editor.menus(at).get(request.values["menu"])):
        raise InputError("That is no longer on offer.")
    position, _, number = request.values["choice"].partition(":")
    choice = chosen(menu.choices, position)
    editor.cursor = at or editor.cursor
    if menu.kind == "count" and menu.id != "size":
        trial = CountTrial(editor, menu, at)
        if request.values.get("scope") == "one":
            trial.toggle_scope()
        trial.set(choice, _stated(number=number).number)
        trial.keep()
        editor.said = ""  # The page shows it, and a remark would cover the next choice.
        to = _awaiting(key, editor) or _same_page(key, editor.row_holding(trial.at))
        return saved(key, editor, to)
    rows_before, before = len(editor.rows), editor.report
    editor.make(_edit_of(editor, menu, choice, number))
    is_news = menu.kind in ("search", "pick", "text") and editor.report is not before
    if is_news and (asking := _awaiting(key, editor)):
        return saved(key, editor, asking)
    if menu.kind == "search" and not at:
        return saved(key, editor, _same_page(key, ()), offer_undo=True)
    if menu.id == "size" and len(editor.rows) >= rows_before:
        editor.said = ""
        return saved(key, editor, _same_page(key, at))
    return saved(key, editor, address(".fleet", key=key), offer_undo=True)


def _awaiting(key: str, editor: ListEditor) -> str | None:
    """The page that asks for the name or the cost that the selected row lacks, if it lacks one."""
    if not (menu := editor.awaited()):
        return None
    at = next(path for path in editor.rows if editor.menus(path).get(menu.id) is menu)
    return address(".row", key=key, at=row_key(at), menu=menu.id)


def _edit_of(editor: ListEditor, menu: Menu, choice: Choice, number: str) -> Edit:
    if menu.kind == "search":
        return offers.addition(editor, choice, _search())
    if menu.kind == "text":
        return choice.edit.but(text=_stated(text=request.values["text"]).text)
    return choice.edit.but(number=_stated(number=number).number) if number else choice.edit


def _stated(**fields: str) -> Edit:
    """Checks what a form puts into an edit."""
    return validated(Edit, {"action": "", **fields}, "the form")


def _same_page(key: str, at: ListPath) -> str:
    """The page that sent the form, with its search and its open menu."""
    kept = {name: request.values.get(name, "")[:_LONGEST_SEARCH] for name in ("q", "show", "sort")}
    if request.values["menu"] == "add":
        return address(".add", key=key, **kept)
    return address(".row", key=key, at=row_key(at), menu=request.values.get("open", ""), **kept)


@pages.post("/undo")
def undo(key: str) -> Page:
    editor = editor_to_change(key)
    (editor.redo if "redo" in request.values else editor.undo)()
    stays = request.values.get("tab") in ("add", "check")
    return saved(key, editor, address(f".{request.values['tab']}" if stays else ".fleet", key=key))


@pages.get("/settings")
def settings(key: str) -> Page:
    editor = visit().lists.editor(key)
    workspace = editor.workspace
    others = workspace.catalogues(editor.catalogue, system=editor.report.system)
    return list_page(
        "settings",
        key,
        editor,
        tab="settings",
        fields=terms.form_for(workspace, editor.catalogue, editor.fleet),
        offers=[] if workspace.context.catalogue else others,
    )


@pages.post("/settings")
def change_settings(key: str) -> Page:
    editor = editor_to_change(key)
    if catalogue := offered_catalogue():
        words = f"Priced with {catalogue.label}"
        editor.apply(switched(editor.report, catalogue), words, catalogue=catalogue)
    else:
        terms.change_terms(editor, request.form)
    return saved(key, editor, address(".fleet", key=key), offer_undo=True)


@pages.get("/<any(fix, fill):kind>")
def proposals(key: str, kind: str) -> Page:
    editor, seed = visit().lists.editor(key), whole_number("seed")
    found = _advice(key, editor, kind, seed)
    return list_page(
        "advice",
        key,
        editor,
        tab="check",
        kind=kind,
        seed=seed,
        advice=found,
        preview=advice.preview,
    )


@pages.post("/<any(fix, fill):kind>")
def accept(key: str, kind: str) -> Page:
    editor = editor_to_change(key)
    found = _advice(key, editor, kind, whole_number("seed"))
    proposal = chosen(found.offered, request.form["choice"])
    editor.apply(proposal.fleet, "Fixed the list" if kind == "fix" else "Filled the list")
    return saved(key, editor, address(".fleet", key=key), offer_undo=True)


def _advice(key: str, editor: ListEditor, kind: str, seed: int) -> advice.Advice[Report]:
    """The last search is kept, so that what is applied is what was shown."""
    state, asked = visit(), (key, editor.file, kind, seed)
    if asked not in state.advice:
        report = editor.report
        found = advice.repair(report) if kind == "fix" else advice.fill(report, seed=seed)
        state.advice = {asked: found}
    return state.advice[asked]
