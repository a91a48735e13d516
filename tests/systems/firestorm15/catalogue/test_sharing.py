"""Packs, merging and differences."""

import io
import zipfile

import pytest

from fleetforge.core.card_changes import summary
from fleetforge.core.pack import label_text, pack, read_pack
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.diff import changes
from fleetforge.systems.firestorm15.catalogue.folder import assembled
from fleetforge.systems.firestorm15.catalogue.merge import merge_faction
from support.battlescribe import zipped


def repriced(catalogue, card_id, cost):
    _, faction, card = catalogue.cards[card_id]
    return edits.with_card(catalogue, faction.id, card_id, card.but(cost=cost))


def test_a_pack_holds_nothing_of_its_day_or_machine(cards):
    members = zipfile.ZipFile(io.BytesIO(pack(cards))).infolist()
    assert {(e.date_time[0], e.compress_type, e.create_system) for e in members} == {(1980, 0, 3)}
    assert pack(read_pack(pack(cards), "p")) == pack(cards)


def test_a_pack_that_was_changed_is_refused(cards):
    texts = repriced(cards, "dart", 1).texts() | {"pack.json": label_text(cards)}
    with pytest.raises(InputError, match=f"changed after it was packed.*not {cards.fingerprint}"):
        read_pack(zipped(texts), "p")


def test_a_zipped_folder_is_a_pack(cards):
    texts = {f"club/{name}": text for name, text in cards.texts().items()}
    assert read_pack(zipped(texts), "p") == cards


def test_merging_adds_a_faction_with_its_provenance_and_names_what_is_left_out(cards, house):
    merged, notes = merge_faction(cards, house, house.factions["terran"])
    assert assembled(merged.info, merged.factions) == merged
    terran = merged.factions["terran"]
    assert merged.figures_of(terran.cards["zenith"]) == merged.percentages_of(terran) == "house"
    assert terran.allies is None
    assert "Aquan Prime" in notes[0]


def test_merging_keeps_our_ids_other_cards_and_printed_figures(cards):
    ours = edits.confirmed(cards, "jade", "lotus", printed=True)
    jade = cards.factions["jade"]
    their_cards = {"j1": jade.cards["lotus"].but(cost=1), "j2": jade.cards["reed"].but(cost=2)}
    their_cards["dart"] = jade.cards["moth"].but(name="Gnat")
    theirs = edits.with_faction(
        edits.empty_catalogue("sam"), jade.but(id="j", cards=their_cards, starter={"j2": 3})
    )
    merged, notes = merge_faction(ours, theirs, theirs.factions["j"])
    costs = {key: card.cost for key, card in merged.factions["jade"].cards.items()}
    assert costs == {"lotus": 170, "reed": 2, "moth": 20, "j-dart": 20}
    assert merged.factions["jade"].starter == {"reed": 3}
    assert merged.cards["dart"] == cards.cards["dart"]
    assert notes[0] == "Your printed figures were kept for Lotus."


def test_differences(cards):
    bastion = cards.cards["bastion"].card
    new = edits.with_card(
        cards, "azure", "bastion", bastion.but(cost=185, weapons=bastion.weapons[:2])
    )
    new = edits.without_faction(new, "jade")
    found = changes(cards, new)
    assert [line for each in found[:2] for line in each.lines()] == [
        "~ Azure Union",
        "    Allies: jade -> none",
        "    Allies %: 25% -> none",
        "~ Bastion (Azure Union)",
        "    Cost: 180 -> 185",
        "    Weapons: - Torpedo Fore 5/5/6/6",
    ]
    assert (
        summary(found) == "1 card changed, 3 cards removed, 1 faction changed and 1 faction removed"
    )
    assert changes(cards, cards) == []


def test_deleting_a_card_empties_its_place_in_the_starter_box(cards):
    assert edits.without_card(cards, "dart").factions["azure"].starter == {
        "bastion": 1,
        "warden": 3,
    }


def test_a_cloned_faction_has_ids_of_its_own(cards):
    both = edits.with_faction(cards, edits.cloned_faction(cards, cards.factions["azure"], "Teal"))
    assert assembled(both.info, both.factions).factions["teal"].starter["teal-dart"] == 6
