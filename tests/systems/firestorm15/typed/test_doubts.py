"""Lines that must stop a verdict, and settling them."""

import pytest

from fleetforge.core.doubts import SKIP, NoListError
from support.typed import brief, doubts_in, read

DOUBTFUL = [
    "Aerie, 3 + 3 fighters",
    *("Marshal heavy cruisers", "Paragon + upgrades", "Upgrades (15)", 'Bastion "Extra Shield"'),
    *("Bastion, Admiral Extra Sheild", "Paragon, Admiral Death Ray", "3 Wardens // and a Marshal"),
    *(
        "2 Lanzzers",
        "Lanzzer",
        "Lanzzer x2",
        "two Behemoths",
        "Behemoth (300)",
        "Behemoth - 300pts",
    ),
    *(
        "300 Behemoth",
        "Behemoth",
        "Behemoth, admiral",
        "Behemoth w/ 4 bombers",
        "Behemoth: 2 Pickets",
    ),
    *(
        "Behemoth\t1\t300",
        "Behemoth battleship",
        "Behemoth Class",
        "Old Glory (Behemoth Class Battleship)",
    ),
    *(
        "3 cruisers",
        "Cruisers x3",
        "Carrier (115)",
        "a carrier",
        "Cruiser Squadron [180pts]",
        "Carrier",
    ),
    *("Wardens", "Wardens (180)", "Warden (180)", "Warden squadron", "some Wardens", "2-3 Wardens"),
    *("2 or 3 Wardens", "2.5 Wardens", "0 Wardens", "Warden x500", "3 Wardens x2", "100 Darts"),
    *(
        "2 Wardens + 1 Marshl",
        "Marshl + 2 Wardens",
        "Marshl, 2 Wardens",
        "2 Wardens + heavy cruiser",
    ),
    *(
        "Paragon with cloaking device",
        "Paragon (Death Ray)",
        "Paragon + 2 escorts",
        "Paragon with escorts",
    ),
    *("Aerie with bombers", "Aerie with 8 wings", "Aerie, full wings", "Aerie w/ 4 bombers x2"),
    *(
        "Aerie, 8 wings (4 bombers)",
        "Aerie with 2 flights of bombers",
        "Aerie w/ 4 bommers",
        "Aerie or Talon",
    ),
    *("3 Warden frigates", "~~3~~ Warden", "3 Wardens, four with veterans"),
    *("Reserves: 2 Kites", "Not taking: Paragon", "Oh, and please add a Paragon to that as well."),
    *("Paragon, 3 Wardens, 4 Gnats", "Paragon (2 Picket Class Escorts)", "2 Dart squadrons", "3"),
    *(
        "I would like to take two Lancers as my last squadron.",
        "Lanzzer Squadron (240)",
        "Paragon ★",
    ),
    *("jade thing x2", "same again", "Kites: several", "one Behemoth", "and 2 more frigates"),
]


@pytest.mark.parametrize("line", DOUBTFUL)
@pytest.mark.parametrize("after", ["\n4 Darts", ""])
def test_a_doubtful_line_is_quoted(cards, line, after):
    [doubt] = doubts_in(f"Bastion, admiral\n4 Darts\n{line}{after}", cards)
    assert (doubt.number, doubt.text) == (3, line)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Bastion\n  Cloaking Device\n3 Wardens", 2),
        ("3 Wardens\nBastion\n  - Big Red Laser Of Doom And Gloom", 3),
        ("Bastoin\n3 Wardens\n4 Darts", 1),
        ("Behemoth\n  Admiral\n3 Wardens", 1),
        ("Behemoth (100)\nBastion (180)\n3 Wardens (180)", 1),
        ("- Behemoth\n- Bastion\n- 3 Wardens", 1),
        ("2 Behemoths\nBastion", 1),
        ("My Fleet - 800 pts\nBehemoth - 400 pts\nBastion", 2),
        ("Bastion\n3 Wardens\n\nBehemoth (400)\n\nThanks", 4),
        ("Bastion\n3 Wardens\n\nThanks\nPS 2 Lanzzers too", 5),
        ("Bastion\n3 Wardens\n\nPS swap the Wardens for something faster.", 4),
        ("Bastion\n3 Wardens\n4 Darts\n\nAdmiral", 5),
        ("Bastion\n    3 Wardens", 2),
        ("Bastion\n4 Darts\n\nAlternatively:\nParagon", 4),
        ("Bastion\n3 Wardens\n4 Darts\nTotal 460\n\nParagon\n4 Gnats", 4),
        ("Bastion\n4 Darts\n\nOn Monday, Sam wrote:\n> Paragon", 5),
        ("Bastion\nBastion\n\nAdmiral on the Bastion", 4),
        ("Faction: Klingon Empire\nBastion", 1),
        ("4 bombers\nAerie", 1),
        ("Flagship: Bastion\nBastion\n3 Wardens", 1),
        ("Bastion\nanvil of the long dawn: aeqrie x1", 2),
        ("Bastion\nAnvil Squadron\n3 Wardens", 2),
        ("Bastion\nParagon\t3 Wardens", 2),
        ("Bastion\n3 Darts (4 Dart Class Frigates)", 2),
        ("Bastion*\n3 Wardens\n* = borrowed", 1),
        ("Bastion\n3 Wardens\n  1 Warden", 3),
        ("Bastion\nThanks\n2 Behemoths", 3),
        ("Behemoth (400)\nBastion\n3 Wardens\nTotal 760", 1),
        ("Behemoth (190)\nBastion, extra shield, veterans\n3 Wardens", 1),
        ("Colossus w/ lasers - 415\n4 Darts", 1),
    ],
)
def test_a_line_is_doubted_for_its_place(cards, text, number):
    assert doubts_in(text, cards)[0].number == number


@pytest.mark.parametrize(
    ("text", "label", "fleet"),
    [
        ("Bastion\n2 Lanzzers (240)", "Lancer", "bastion; 2 lancer"),
        ("Bastion\n3 cruisers", "Warden", "bastion; 3 warden"),
        ("Bastion\n  - 2 escorts", "Picket", "bastion / 2 picket"),
        ("Bastion w/ extra sheild", "Extra Shield", "bastion shield"),
        ("Bastion (Iron Ram)", "a nickname", "bastion"),
        ("Bastion\nWardens", "3 x Warden", "bastion; 3 warden"),
        ("Bastion\n    3 Wardens", "a squadron of its own", "bastion; 3 warden"),
        ("Aerie w/ 4 bommers", "Bombers", "aerie b4"),
        ("[list][*]Bastion[*]2 Lanzzers[*]4 Darts[/list]", "Lancer", "bastion; 2 lancer; 4 dart"),
        ("Ship\tQty\nBastion\t1\nLanzzer\t2", "Lancer", "bastion; 2 lancer"),
        (
            "Bastion 180 / 3 Wardens / 4 Darts",
            "a squadron of each class",
            "bastion; 3 warden; 4 dart",
        ),
    ],
)
def test_a_candidate_settles_its_line(cards, text, label, fleet):
    [doubt] = doubts_in(text, cards)
    meaning = {each.label: each.meaning for each in doubt.candidates}[label]
    assert brief(read(text, cards, {doubt.number: meaning}).report.fleet) == fleet


def test_any_card_can_be_chosen_and_any_line_skipped(cards):
    text = "Bastion\n2 Behemoths\nZzz x2"
    first, second = doubts_in(text, cards)
    loaded = read(text, cards, {first.number: first.as_card("kite"), second.number: SKIP})
    assert brief(loaded.report.fleet) == "bastion; 2 kite"
    assert loaded.typed.skipped == ((3, "Zzz x2"),)


def test_candidates_are_of_the_lists_own_faction(cards):
    [doubt] = doubts_in("Anvil\n3 cruisers", cards)
    assert [each.label for each in doubt.candidates] == ["Saber"]


@pytest.mark.parametrize("text", ["", "Hi,\n\nI will send my list tomorrow.\n\nSam"])
def test_a_text_without_ships_is_no_list(cards, text):
    with pytest.raises(NoListError):
        read(text, cards)
