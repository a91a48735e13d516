import shutil

import pytest

from fleetforge.catalogue import edits, own
from fleetforge.catalogue.draft import Draft
from fleetforge.catalogue.library import Library
from support.paths import CONFORMANCE


def opened(spec=None):
    library = Library()
    return Draft.of(library.open(spec), library)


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
    draft.change("version", edits.renamed(draft.catalogue, None, "2"))
    draft.save()
    assert Library().open("conformance@1") == cards
    assert "dart" not in Library().open("conformance@2").cards


def test_two_editors_do_not_overwrite_each_other(cards):
    Library().install(cards)
    first, second = opened("conformance"), opened("conformance")
    delete(first, "dart").save()
    with pytest.raises(own.ChangedOnDiskError):
        delete(second, "reed").save()
    second.branch("other")
    assert "reed" not in second.save().cards
    assert Library().open("conformance") == first.catalogue


def test_comments_are_kept_in_a_backup(tmp_path):
    folder = shutil.copytree(CONFORMANCE / "cards", tmp_path / "cards")
    text = "# Checked in May\n" + (folder / "jade.toml").read_text(encoding="utf-8")
    (folder / "jade.toml").write_text(text, encoding="utf-8")
    delete(opened(folder), "dart").save()
    assert (folder / "jade.toml.bak").read_text(encoding="utf-8") == text


def test_unsaved_work_can_be_rescued_until_it_is_saved(cards):
    Library().install(cards)
    draft = delete(opened("conformance"), "dart")
    draft.keep_rescue()
    assert opened("conformance").rescued() == draft.catalogue
    delete(draft, "reed").save()
    assert opened("conformance").rescued() is None
