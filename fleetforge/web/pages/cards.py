"""Settings: deleted lists, the catalogues, and loading a pack or BattleScribe's data."""

from dataclasses import replace

from flask import Blueprint, render_template, request

from fleetforge.core.registry import REGISTRY
from fleetforge.web.visit import Page, address, go, upload, visit

pages = Blueprint("cards", __name__)

_DELETED_LISTED = 20


@pages.get("/cards")
def installed() -> Page:
    deleted = list(visit().lists.deleted(_DELETED_LISTED))
    offers = visit().workspace.catalogues_for_new_lists()
    return render_template("cards.html.j2", offers=offers, deleted=deleted)


@pages.post("/cards")
def load() -> Page:
    from fleetforge.app.importing import import_cards, source_of_file

    game = request.form.get("system")
    source = replace(source_of_file(*upload()), system=game if game in REGISTRY else None)
    imported = import_cards(source, visit().workspace.library, replace="replace" in request.form)
    visit().lists.refresh()
    token = request.form.get("token")  # Of a list that waits for these cards.
    to = address("opening.question", token=token) if token in visit().unsettled else None
    return go(to or address(".installed"), f"Installed {imported.catalogue.label}")
