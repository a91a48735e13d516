"""A whole session without a screen, as any front would drive it, in a home of its own."""

import pytest

from fleetforge.app import start
from fleetforge.app.autosave import Autosave, recover
from fleetforge.app.count_trial import CountTrial
from fleetforge.app.exporting import export_to, suggested_path
from fleetforge.app.finding_leads import Lead, lead_of
from fleetforge.app.offers import Search, addition, offered
from fleetforge.app.opening import (
    Answers,
    CatalogueQuestion,
    LineQuestion,
    ListSource,
    Opened,
    TermsQuestion,
    open_list,
    paste_into,
    pasting_workspace,
    retyped,
)
from fleetforge.app.recent import remember
from fleetforge.app.terms import change_terms, form_for, new_list
from fleetforge.app.workspace import Workspace
from fleetforge.core.menus import Choice, Edit
from fleetforge.core.stored_list import list_toml
from fleetforge.errors import InputError, SaveError
from fleetforge.systems.firestorm15.event import FleetEvent
from support.builder import bench_of, line_of_battle
from support.fleets import fleet, ship
from support.small_games import bundled, judge, pick


@pytest.fixture
def workspace(tmp_path):
    return Workspace.at(tmp_path / "own")


def add(editor, typed):
    search = Search.of(typed)
    found = offered(editor, editor.menus(())["add"].choices, search)
    editor.make(addition(editor, search.best(found, editor.catalogue), search))


def test_a_list_is_built_recovered_and_saved_within_its_workspace(workspace, cards, home, tmp_path):
    editor = new_list(workspace, workspace.library.install(cards), {"name": "Line", "mfv": "500"})
    autosave = Autosave(editor)
    add(editor, "3 ward")
    assert autosave.update() == []
    assert start.unsaved_work(workspace) == []  # Its builder is still running.
    autosave.end(discard=False)
    (work,) = start.unsaved_work(workspace)
    editor = recover(work.found, workspace)
    autosave = Autosave(editor)
    assert (editor.size, editor.is_unsaved) == ("1 squadron, 3 models", True)
    editor.save_as(tmp_path / suggested_path(editor, ".toml"))
    autosave.update()
    autosave.end(discard=False)
    (recent,) = start.recent_files(workspace)
    assert (recent.path.name, recent.report.points, recent.report.mfv) == ("line.toml", 180, 500)
    with pytest.raises(SaveError, match="opened from this file"):
        export_to(editor, "text", recent.path)
    assert (start.unsaved_work(workspace), list(home.iterdir())) == ([], [])


def test_each_question_about_a_typed_list_is_data_and_so_is_its_answer(workspace, cards):
    workspace, source = workspace.but(catalogue=cards), ListSource("Bastion\n3 x Wardn\n4 Darts")
    answers, asked = Answers(), set()
    while not isinstance(step := open_list(source, workspace, answers), Opened):
        assert type(step) not in asked
        asked.add(type(step))
        if isinstance(step, TermsQuestion):
            assert [each.key for each in step.terms] == ["game", "mfv"]
            with pytest.raises(InputError, match="whole number"):
                answers.with_terms({"mfv": "lots"})
            answers = answers.with_terms({"game": "open", "mfv": "1,000"})
        else:
            answers = answers.with_meaning(2, step.doubts[0].candidates[0].meaning)
        answers = Answers.model_validate_json(answers.model_dump_json())
    assert asked == {TermsQuestion, LineQuestion}
    assert (step.editor.report.points, step.editor.report.mfv) == (460, 1000)
    assert step.editor.is_unsaved


def test_a_list_whose_catalogue_is_not_installed_asks_for_one(workspace, cards):
    source = ListSource(list_toml(line_of_battle(catalogue=cards.ref)).encode(), "line.toml")
    workspace.library.install(cards.renamed("club"))
    question = open_list(source, workspace)
    assert isinstance(question, CatalogueQuestion)
    (club,) = (each for each in question.offers if each.spec == "club@1")
    assert open_list(source, workspace, Answers().with_cards(club.spec)).editor.report.points == 490


def test_a_retyped_line_keeps_its_indent_and_an_empty_one_is_skipped():
    assert [retyped("Bastion\n\t Shild", 2, x) for x in (" Shield ", " ")] == ["\t Shield", ""]


def test_a_pasted_list_joins_or_replaces_as_one_step(cards):
    editor = bench_of(line_of_battle(), cards)
    pasted = open_list(ListSource("3 Gnats"), pasting_workspace(editor)).editor.report
    for join, squadrons in ((True, 4), (False, 1)):
        paste_into(editor, pasted, join=join)
        assert (len(editor.report.outline), editor.fleet.name) == (squadrons, "Third Line")
        editor.undo()
    assert not editor.is_unsaved


def test_a_trial_is_kept_as_one_step_for_all_models_or_one(cards):
    editor = bench_of(fleet(ship("aerie", 3)), cards)
    trial = CountTrial(editor, editor.menus()["wings"])
    for label, number in (("Bombers", 4), ("Fighters", 1), ("Bombers", 2)):
        trial.set(next(each for each in trial.choices if each.label == label), number)
    assert (trial.report.points, editor.report.points) == (390, 345)
    trial.toggle_scope()
    trial.keep()
    assert [(x.count, x.wings) for x in editor.report.priced.known] == [(1, 3), (2, 0)]
    editor.undo()
    assert not editor.can_undo


def test_a_trial_outlasts_the_row_that_it_was_opened_at(cards):
    editor = bench_of(line_of_battle(), cards)
    editor.cursor = (0, "escorts", 0)
    trial = CountTrial(editor, editor.menus()["escorts"])
    for number in (0, 3):
        trial.set(next(each for each in trial.choices if each.card == "picket"), number)
    trial.keep()
    assert editor.model_row.words == "3 x Picket"


def test_a_finding_leads_to_its_row_to_the_greatest_spender_or_to_a_search(cards):
    ships = ship("warden", 9), ship("bastion"), ship("paragon")
    editor = bench_of(fleet(*ships, game="tournament", faction="azure", mfv=900), cards)
    leads = {
        (each.rule, each.facts.get("gauge")): lead_of(editor, each)
        for each in editor.report.findings
    }
    assert leads["squadron.size", None] == leads["points.limit", None] == Lead((0,))
    assert leads["tournament.designation-cap", "battleship"] == Lead((2,))
    assert leads["minimum.small", None] == Lead(search="small")
    assert leads["admiral.missing", None] == Lead()


def test_the_form_keeps_a_faction_that_the_catalogue_lacks(cards):
    editor = bench_of(line_of_battle(faction="mauve"), cards)
    faction = form_for(editor.workspace, cards, editor.fleet)[1]
    assert (faction.default, faction.choices[-1][1]) == ("mauve", "mauve (not in this catalogue)")
    change_terms(editor, {"player": " Sam "})
    assert editor.fleet == line_of_battle(faction="mauve", player="Sam")
    with pytest.raises(InputError, match="name"):
        change_terms(editor, {"name": "n" * 201})


def test_a_new_list_under_an_event_has_its_terms(workspace, cards):
    event = FleetEvent(name="Open", game="friendly", mfv=500, factions=("Jade Clans",))
    made = new_list(workspace.but(event=event), cards, {}).fleet
    assert (made.game, made.mfv, made.faction) == ("friendly", 500, "jade")


def test_one_of_a_roster_row_s_models_can_be_fitted_alone():
    report = judge("space-fighting", [pick("cruiser", count=3)], faction="orks")
    editor = bench_of(report.fleet, report.catalogue)
    trial = CountTrial(editor, editor.menus()["options"])
    trial.set(next(each for each in trial.choices if each.label == "Command Ship"), 1)
    trial.toggle_scope()
    trial.keep()
    assert [(x.count, x.details) for x in editor.report.outline] == [
        (1, ("Command Ship",)),
        (2, ()),
    ]


def test_a_recent_list_of_another_game_keeps_its_own_cards(workspace, tmp_path):
    report = judge("sailing-armada", [pick("bomb-ketch")])
    (path := tmp_path / "wind.toml").write_text(list_toml(report.stamped), "utf-8")
    remember(workspace, path, report.catalogue.folder)
    (recent,) = start.recent_files(workspace.but(catalogue=bundled("space-fighting")))
    assert recent.report.seal == report.seal


def test_a_search_for_a_kind_prefers_that_kind_to_a_longer_one(cards):
    kinds = ("Battlecruiser, Tier 1", "Heavy Cruiser, Tier 2", "Cruiser, Tier 2")
    found = [Choice("Ship", Edit(action="add"), each) for each in kinds]
    assert Search.of("3 cruisers").best(found, cards) is found[2]
