"""The catalogues, and loading a pack or BattleScribe's data of one's own."""

from dataclasses import replace

from flask import Blueprint, render_template, request

from fleetforge.core.registry import REGISTRY
from fleetforge.web.pages.lists import every_catalogue
from fleetforge.web.visit import Page, address, go, upload, visit

pages = Blueprint("cards", __name__)


@pages.get("/cards")
def installed() -> Page:
    return render_template("cards.html.j2", offers=every_catalogue(), games=REGISTRY)


@pages.post("/cards")
def load() -> Page:
    from fleetforge.app.importing import import_cards, source_of_file

    game = request.form.get("system")
    source = replace(source_of_file(*upload()), system=game if game in REGISTRY else None)
    imported = import_cards(source, visit().workspace.library, replace="replace" in request.form)
    visit().lists.refresh()
    return go(address(".installed"), f"Installed {imported.catalogue.label}")
