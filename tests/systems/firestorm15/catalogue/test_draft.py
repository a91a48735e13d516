import shutil
from pathlib import Path

import pytest

from fleetforge.core import own_copies as own
from fleetforge.core.library import Library
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.draft import CatalogueDraft
from support.paths import CONFORMANCE


def opened(spec=None):
    library = Library()
    return CatalogueDraft.of(library.open(spec), library)


def delete(draft, card_id):
    draft.change(card_id, edits.without_card(draft.catalogue, card_id))
    return draft


def test_the_bundled_cards_are_edited_in_a_copy_that_becomes_the_default(house):
    saved = delete(opened(), "zenith").save()
    assert (saved.label, Library().default()) == ("my-house 1", saved)
    assert Library().open("house") == house
    assert opened("house").catalogue == saved


def test_an_installed_pack_keeps_its_fingerprint(cards):
    own.install_pack(cards, Library())
    assert delete(opened("conformance"), "dart").save().label == "my-conformance 1"
    assert Library().open("conformance").fingerprint == cards.fingerprint


def test_a_new_version_is_saved_beside_the_old(cards):
    Library().install(cards)
    draft = delete(opened("conformance"), "dart")
    draft.change("version", draft.catalogue.renamed(None, "2"))
    draft.save()
    assert Library().open("conformance@1") == cards
    assert "dart" not in Library().open("conformance@2").cards


def test_two_editors_do_not_overwrite_each_other(cards):
    Library().install(cards)
    first, second = opened("conformance"), opened("conformance")
    delete(first, "dart").save()
    with pytest.raises(own.CatalogueChangedError):
        delete(second, "reed").save()
    second.branch("other")
    assert "reed" not in second.save().cards
    assert Library().open("conformance") == first.catalogue


def test_comments_are_kept_in_a_backup(tmp_path):
    folder = shutil.copytree(CONFORMANCE / "cards", tmp_path / "cards")
    text = "# Checked in May\n" + (folder / "jade.toml").read_text(encoding="utf-8")
    (folder / "jade.toml").write_text(text, encoding="utf-8")
    delete(opened(folder), "dart").save()
    assert (folder / "jade.toml").read_text(encoding="utf-8") == text
    delete(opened(folder), "reed").save()
    assert (folder / "jade.toml.bak").read_text(encoding="utf-8") == text


@pytest.mark.parametrize("is_working_directory", [False, True])
def test_saving_leaves_the_rest_of_the_folder_alone(tmp_path, monkeypatch, is_working_directory):
    folder = shutil.copytree(CONFORMANCE / "cards", tmp_path / "cards")
    (folder / "azure.toml").rename(folder / "Union.toml")
    (folder / "lists").mkdir()
    (folder / "lists" / "sam.toml").write_bytes(b"mine")
    monkeypatch.chdir(folder if is_working_directory else tmp_path)
    draft = opened(Path() if is_working_directory else folder)
    draft.change("jade", edits.without_faction(draft.catalogue, "jade"))
    assert draft.save() == Library().open(folder)
    names = {each.name for each in folder.glob("*.toml")}
    assert names == {"catalogue.toml", "crimson.toml", "Union.toml"}
    assert (folder / "lists" / "sam.toml").read_bytes() == b"mine"
    assert Path.cwd().exists()


@pytest.mark.parametrize("by_name", [True, False])
def test_a_kill_between_the_two_renames_of_a_save_loses_nothing(cards, by_name):
    folder = Library().install(cards).folder
    folder.rename(folder.with_name(f".{folder.name}.replaced"))
    assert Library().open("conformance" if by_name else str(folder)) == cards


def test_unsaved_work_can_be_rescued_until_it_is_saved(cards):
    Library().install(cards)
    draft = delete(opened("conformance"), "dart")
    draft.keep_rescue()
    draft.let_go()
    later = opened("conformance")
    assert later.rescued() == draft.catalogue
    delete(later, "reed").save()
    assert opened("conformance").rescued() is None


def test_a_second_editor_is_told_of_the_first_and_cannot_drop_its_unsaved_work(cards):
    Library().install(cards)
    first, second = delete(opened("conformance"), "dart"), opened("conformance")
    first.keep_rescue()
    assert (second.rescued(), second.is_open_elsewhere, first.is_open_elsewhere) == (
        None,
        True,
        False,
    )
    delete(second, "reed").keep_rescue()
    second.drop_rescue()
    first.let_go()
    assert opened("conformance").rescued() == first.catalogue
