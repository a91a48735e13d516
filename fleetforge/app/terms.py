"""The form for a list's name, player and terms, and starting a new list from it."""

from collections.abc import Mapping

from fleetforge.app.editor import ListEditor
from fleetforge.app.workspace import Workspace
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.menus import Term
from fleetforge.core.stored_list import StoredList
from fleetforge.core.system import system_of
from fleetforge.files.documents import validated

_NAME = Term("name", "Name", hint="Unnamed fleet")
_PLAYER = Term("player", "Player", hint="optional")


def form_for(
    workspace: Workspace, catalogue: Catalogue, fleet: StoredList | None = None
) -> list[Term]:
    """The fields of the form, each with its present value as its default.

    Raises InputError if the event does not suit the catalogue.
    """
    context = workspace.context
    own = system_of(catalogue.info.system).terms(catalogue, context.event_for(catalogue))
    fields = [_NAME, *own, _PLAYER]
    if fleet:
        return [_holding(each, getattr(fleet, each.key, None), catalogue) for each in fields]
    flags = {"game": context.game, "mfv": context.mfv}
    return with_values(fields, {key: str(value) for key, value in flags.items() if value})


def with_values(fields: list[Term], values: Mapping[str, str]) -> list[Term]:
    """The fields, with those of the values that they can take as their defaults."""
    return [
        each._replace(default=values[each.key])
        if each.key in values and (not each.choices or values[each.key] in dict(each.choices))
        else each
        for each in fields
    ]


def _holding(term: Term, present: object, catalogue: Catalogue) -> Term:
    """The field with the list's own value, which stays on offer even if it is no usual choice."""
    value = str(present or "")
    if not term.choices or value in dict(term.choices):
        return term._replace(default=value)
    label = catalogue.faction_names.get(value) or f"{value} (not in this catalogue)"
    return term._replace(
        default=value, choices=(*term.choices, (value, label if value else "None"))
    )


def with_form(
    workspace: Workspace, catalogue: Catalogue, fleet: StoredList | None, values: Mapping[str, str]
) -> StoredList:
    """The list, or an empty one, as the form's values make it. Raises InputError."""
    fields = form_for(workspace, catalogue, fleet)
    stated = {each.key: values.get(each.key, each.default).strip() for each in fields}
    names = {"name": stated.pop("name"), "player": stated.pop("player") or None}
    validated(StoredList, names, "the form")
    if (event := workspace.context.event) and fleet is None:
        settled = {"game": event.game, "mfv": event.mfv}
        stated |= {key: str(value) for key, value in settled.items() if value}
    return system_of(catalogue.info.system).with_terms(fleet, catalogue, stated).but(**names)


def new_list(workspace: Workspace, catalogue: Catalogue, values: Mapping[str, str]) -> ListEditor:
    """An editor on an empty list. A field that is left out has its default."""
    fleet = with_form(workspace, catalogue, None, values)
    return ListEditor(workspace.context.check(fleet, catalogue), workspace)


def change_terms(editor: ListEditor, values: Mapping[str, str]) -> None:
    fleet = with_form(editor.workspace, editor.catalogue, editor.fleet, values)
    editor.apply(fleet, "Changed the fleet's terms")
