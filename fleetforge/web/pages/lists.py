"""My lists: the first page, a new list, copying, deleting and the backup."""

import time

from flask import Blueprint, render_template, request

from fleetforge.app import start, terms
from fleetforge.app.workspace import Workspace
from fleetforge.core.catalogue import Catalogue
from fleetforge.errors import InputError
from fleetforge.files.words import counted
from fleetforge.web.visit import Page, address, chosen, download, go, upload, visit

pages = Blueprint("lists", __name__)


@pages.get("/lists")
def home() -> Page:
    return render_template("home.html.j2", entries=visit().lists.entries())


@pages.get("/new")
def new() -> Page:
    workspace, catalogue = _chosen_cards()
    fields = terms.with_values(terms.form_for(workspace, catalogue), request.args)
    offers = visit().workspace.catalogues_for_new_lists()
    return render_template("new.html.j2", fields=fields, offers=offers, catalogue=catalogue)


@pages.post("/new")
def create() -> Page:
    editor = terms.new_list(*_chosen_cards(), request.form)
    return go(address("builder.add", key=visit().lists.add(editor.stamped)))


def _chosen_cards() -> tuple[Workspace, Catalogue]:
    workspace = visit().workspace
    catalogue = offered_catalogue() or workspace.context.catalogue_for(None)
    return workspace.for_system(catalogue.info.system), catalogue


def offered_catalogue() -> Catalogue | None:
    """The catalogue that a form chose, if it chose one. A request can never name a folder."""
    workspace = visit().workspace
    if not (spec := request.values.get("cards")):
        return None
    for each in workspace.catalogues_for_new_lists():
        if each.spec == spec:
            return workspace.library.load(each.folder)
    raise InputError(f'The cards "{spec[:200]}" are not on offer.')


@pages.get("/examples")
def examples() -> Page:
    return render_template("examples.html.j2", examples=list(start.examples(visit().workspace)))


@pages.post("/examples")
def copy_example() -> Page:
    example = chosen(list(start.examples(visit().workspace)), request.form["example"])
    return go(address("builder.fleet", key=visit().lists.add(example.report.stamped)))


@pages.post("/lists/<key>/copy")
def copy(key: str) -> Page:
    return go(address("builder.fleet", key=visit().lists.copy(key)), "This is the copy")


@pages.post("/lists/<key>/delete")
def delete(key: str) -> Page:
    lists = visit().lists
    is_ours = lists.path_of(key).parent == lists.folder
    lists.delete(key)
    words = "Deleted the list" if is_ours else "Taken off this page. Its file is untouched"
    return go(address(".home"), words, address(".undelete", key=key))


@pages.post("/lists/<key>/undelete")
def undelete(key: str) -> Page:
    visit().lists.undelete(key)
    return go(address(".home"), "The list is back")


@pages.post("/backup")
def backup() -> Page:
    return download(visit().lists.backup(), f"fleetforge-lists-{time.strftime('%Y-%m-%d')}.zip")


@pages.post("/restore")
def restore() -> Page:
    added = visit().lists.restore(*upload())
    words = f"Restored {counted(added, 'list')}" if added else "All its lists are here already"
    return go(address(".home"), words)
