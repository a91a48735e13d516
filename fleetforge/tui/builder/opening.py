"""From a file, a paste or a draft to an editor, putting each question that it raises."""

from pathlib import Path

from fleetforge.app.autosave import recover
from fleetforge.app.drafts import Abandoned
from fleetforge.app.editor import ListEditor
from fleetforge.app.opening import (
    Answers,
    CatalogueQuestion,
    LineQuestion,
    ListSource,
    Opened,
    Question,
    TermsQuestion,
    can_join,
    open_list,
    paste_into,
    pasting_workspace,
)
from fleetforge.app.workspace import Workspace
from fleetforge.core.stored_list import typed_mfv
from fleetforge.tui.builder.catalogues import choose_catalogue
from fleetforge.tui.common.dialogs import Ask, Choose, Message, Prompt
from fleetforge.tui.common.doubtful_lines import ask_meaning
from fleetforge.tui.common.dropped_paths import dropped_file
from fleetforge.tui.common.flows import current_app


async def open_source(source: ListSource, workspace: Workspace) -> ListEditor | None:
    answers: Answers | None = Answers()
    while answers is not None:
        step = open_list(source, workspace, answers)
        if isinstance(step, Opened):
            parts = ("\n  ".join([head, *lines]) for head, lines in step.account.items())
            if text := "\n\n".join(parts):
                await Message("How the list was read", text, wide=True).ask()
            return step.editor
        answers = await _ask(step, answers, workspace)
    return None


async def pick_and_open(workspace: Workspace, folder: Path | None = None) -> ListEditor | None:
    from fleetforge.tui.common.pickers import pick_file

    path = await pick_file(current_app(), "Open a fleet, a typed list or a session", folder)
    return await open_source(ListSource.of_file(path), workspace) if path else None


async def open_pasted(text: str | None, workspace: Workspace) -> ListEditor | None:
    from fleetforge.tui.builder.pasting import PasteDialog

    text = text or await PasteDialog().ask()
    if not text:
        return None
    path = dropped_file(text)
    return await open_source(ListSource.of_file(path) if path else ListSource(text), workspace)


async def paste(editor: ListEditor, text: str | None) -> None:
    """Adds a list to the open one, or puts it in its place."""
    if (pasted := await open_pasted(text, pasting_workspace(editor))) is None:
        return
    ways = (*(["Add to this fleet"] if can_join(editor) else []), "Replace", "Cancel")
    question = Ask("The pasted list", f"It costs {pasted.report.points} points.", *ways)
    answer = await question.ask() if editor.rows else "Replace"
    if answer and answer != "Cancel":
        paste_into(editor, pasted.report, join=answer != "Replace")


async def recovered(found: Abandoned, workspace: Workspace) -> ListEditor | None:
    answers: Answers | None = Answers()
    while answers is not None:
        step = recover(found, workspace, answers)
        if isinstance(step, ListEditor):
            return step
        answers = await _ask(step, answers, workspace)
    return None


async def _ask(question: Question, answers: Answers, workspace: Workspace) -> Answers | None:
    """The answers with one more, or None if the player gave up."""
    match question:
        case CatalogueQuestion(reason, offers):
            folder = await choose_catalogue(offers, "Which catalogue?", reason)
            return answers.with_cards(folder) if folder else None
        case LineQuestion((doubt, *more), text):
            context = answers.over(workspace).context
            others = f" (and {len(more)} more)" if more else ""
            title, now = (
                f"Line {doubt.number} is in doubt{others}",
                answers.meanings.get(doubt.number),
            )
            meaning = await ask_meaning(title, doubt, text, context, now)
            return None if meaning is None else answers.with_meaning(doubt.number, meaning)
        case TermsQuestion(terms):
            values: dict[str, str] = {}
            for term in terms:
                text = f"The list does not state its {term.label}: {term.hint or 'a number'}."
                choices = [(label, value) for value, label in term.choices]
                value = await (
                    Choose("Which game is the list for?", choices, current=term.default).ask()
                    if choices
                    else Prompt(term.label, term.default, text=text, check=typed_mfv).ask()
                )
                if not value:
                    return None
                values[term.key] = value
            return answers.with_terms(values)
    return None
