"""Whole lists, with what people write around them."""

import json

import pytest

from fleetforge.core.context import Context
from fleetforge.core.doubts import DoubtfulLinesError, MissingTermsError
from fleetforge.reading.loading import load, load_text
from support.paths import CONFORMANCE
from support.typed import brief, read

EXPECTED = json.loads((CONFORMANCE / "typed-expected.json").read_text(encoding="utf-8"))
SHIPS = "Bastion, admiral\n3 Wardens\n4 Darts"
FLEET = "bastion*; 3 warden; 4 dart"


@pytest.mark.parametrize("name", EXPECTED)
def test_conformance(name):
    context = Context.of(CONFORMANCE / "cards", CONFORMANCE / "event.toml")
    expected = EXPECTED[name]
    if expected["status"] == "unreadable":
        with pytest.raises(DoubtfulLinesError) as caught:
            load(CONFORMANCE / "typed" / name, context)
        assert all(word in str(caught.value) for word in expected["mentions"])
        return
    report = load(CONFORMANCE / "typed" / name, context).report
    assert (report.status, report.points) == (expected["status"], expected["points"])
    assert sorted({each.rule for each in report.errors}) == expected["errors"]


@pytest.mark.parametrize(
    "before",
    [
        *(
            "Hi Alex,\n\nHere's my 800 point list for Saturday the 14th.\n",
            "Third Line",
            "Third Line\n=====",
        ),
        *(
            "Hello!\nSorry this is late, I had 2 exams this week.\n",
            "Dart Storm - 800pts",
            "Bastion of Hope\n",
        ),
        *(
            "# Admiral Kane's Fleet",
            "Winter Open 2026\n12 March\nSam Jones\n",
            "My list:",
            "Anvil of Doom\n",
        ),
        *(
            "From: Sam <sam@example.org>\nSent: 12 March 2026 09:15\n"
            "Subject: 2 lists, Bastion first\n",
        ),
        *(
            "On Mon, 3 Mar 2026 at 10:15, Sam <sam@example.org> wrote:",
            "Azure Union\nTournament, 800 MFV\n",
        ),
        *(
            "[size=150][b]Azure Union[/b][/size] (460/800)",
            "Hey all, first post here. C&C welcome!\n",
        ),
        *(
            "Player:\nFleet:\nFaction:\n// One squadron a line, as in: 3 x Warden",
            "800pts",
            "Round 1 list\n",
        ),
        *(
            "Hi, I finally painted the Bastion so here it is.\n",
            "Admiral: Jane Kane\n",
            "Version 2\n",
        ),
        *(
            "Hi Warren,\n",
            "Crimson Tide (800)",
            "7th Expeditionary Fleet [460 points]",
            "Task Force 12\n",
        ),
        *(
            "Bonjour,\n\nvoici ma liste pour samedi.\n",
            "Hope this is OK for the 800pt tournament\n",
        ),
    ],
)
def test_what_comes_before_a_list_is_passed_over(cards, before):
    report = read(f"{before}\n{SHIPS}", cards).report
    assert (brief(report.fleet), report.fleet.faction) == (FLEET, "azure")


@pytest.mark.parametrize(
    "after",
    [
        *(
            "Thanks",
            "\nSam",
            "\nCheers,\nWarren",
            "Total: 460",
            "460/800",
            "-----\n460 pts",
            "\nThoughts?",
        ),
        *(
            "\nThat's 460 points, 340 to spare.",
            "\nSee you at 9:30 on the 14th!",
            "Sent from my iPhone",
        ),
        *("\nRegards\nSam Marshal\n12 High Street\n07700 900123\nsam@example.org", "\n-- \nSam"),
        *(
            "\nI hope the Bastion survives longer this time.",
            "\nCreated with BattleScribe (https://example.org)",
        ),
        *(
            "\nPS: can I borrow 2 dice and a tape?",
            "TOTAL\t\t460",
            "\nPage 1 of 1",
            "340 points left",
        ),
        *(
            "\nLet me know if anything is wrong with it.\n\nAdmiral Sam",
            "\nSam (table 4)",
            "Total = 460pts (8 ships)",
        ),
        *(
            "\nCan't wait!",
            "\nMany thanks,\nAlex",
            "\nMerci,\nZoë",
            "3 squadrons, 8 models",
            "Points: 460",
        ),
    ],
)
def test_what_comes_after_a_list_is_passed_over(cards, after):
    assert brief(read(f"{SHIPS}\n{after}", cards).report.fleet) == FLEET


@pytest.mark.parametrize(
    "text",
    [
        "LARGE\nBastion, admiral\nMEDIUM\n3 Wardens\nSMALL\n4 Darts",
        "Battleships:\n- Bastion, admiral\nCarriers: none\nCruisers (180):\n- 3 Wardens\n"
        "Frigates\n- 4 Darts",
        "Tier 1\n  Bastion, admiral\nTier 2\n  3 Wardens\nTier 3\n  4 Darts",
        "The big one\nBastion, admiral\n\nThe middle\n3 Wardens\n\nThe screen\n4 Darts",
        "I. Bastion, admiral\nII. 3 Wardens\nIII. 4 Darts",
        "1. Bastion\n1.1 1x Admiral\n2. 3 Wardens\n3. 4 Darts",
        "**Big**\nBastion, admiral\n**Middling**\n3 Wardens\nScreen One\n4 Darts",
        "Battle Group Alpha\n  Bastion, admiral\n  3 Wardens\n  4 Darts\nNotes: all painted",
        "Bastion, admiral\nSecond Wind (3 Wardens)\n4x Dart Frigate: 4x Dart\nRemaining: 340",
        "1 - Bastion, admiral\n2 - Warden x3\n3 - Dart x4",
        "1\tBastion\t1\tadmiral\n2\tWarden\t3\n3\tDart\t4",
        "Bastion, admiral\n- 3 Wardens\n* 4 Darts",
        "My ships:\n  - Bastion, admiral\n  - 3 Wardens\n  - 4 Darts",
        "> Bastion, admiral\n>\n> 3 Wardens\n>> 4 Darts",
        "Bastion\n3 Wardens\n4 Darts\n\nAdmiral on the Bastion",
        "Flagship: Bastion\n\nBastion (180)\n3 Wardens\n4 Darts",
        "Bastion\n3 Wardens\n4 Darts\nThe Bastion is my flagship.",
        "Bastion, admiral\nSubtotal: 180\n3 Wardens\nSubtotal: 180\n4 Darts\nSubtotal: 100\n"
        "Total: 460",
        "Bastion, admiral\n180 pts\n3 Wardens\n180 pts\n4 Darts\n100 pts",
        "Ship\tQty\tAdmiral\tPoints\nBastion\t1\tyes\t180\nParagon\t0\t\t0\n"
        "Warden\t3\t\t180\nDart\t4\t\t100\nTotal\t\t\t460",
        "Name,Class,Count,Cost\nAnvil,Bastion (admiral),1,180\nThe Wall,Warden,3,180\n,Dart,4,100",
        "| # | Unit | Qty | Pts |\n|---|---|---|---|\n| 1 | Bastion (Admiral) | 1 | 180 |\n"
        "| 2 | Warden | 3 | 180 |\n| 3 | Dart | 4 | 100 |",
        "[table][tr][td]Bastion, admiral[/td][td]180[/td][/tr]"
        "[tr][td]3 Wardens[/td][td]180[/td][/tr][tr][td]4 Darts[/td][/tr][/table]",
        "Battleship [180pts]\n. Bastion (Uses Bastion Profile Below)\n"
        ". . Bastion: Star Admiral\nWarden Squadron [180pts]\n. 3x Warden\n"
        "Frigate Squadron (Tier 3) [100pts]: 4x Dart",
        "Squadron 1 - 180 pts\nBastion, admiral\n\nSquadron 2 - 180 pts\n3 Wardens\n\n"
        "Squadron 3\n4 Darts",
        "== Large ==\nBastion, admiral\n== Carriers ==\n== Medium ==\n3 Wardens\n"
        "== Small ==\n4 Darts",
    ],
)
def test_layouts(cards, text):
    assert brief(read(text, cards).report.fleet) == FLEET


@pytest.mark.parametrize(
    ("text", "fleet"),
    [
        ("Frigates:\n  4 Darts\n  4 Darts", "4 dart; 4 dart"),
        ("Frigate squadron\n4 Darts\n4 Darts", "4 dart; 4 dart"),
        ("Flagship:\n  Bastion\n4 Darts", "bastion*; 4 dart"),
        ("4 Darts\nFlagship:\nAerie", "4 dart; aerie*"),
        ("Flagship Squadron\n  Bastion\nAerie, admiral", "bastion; aerie*"),
        ("Bastion\nAdmiral\nAerie\n  Wings: none\n  Admiral: no", "bastion*; aerie"),
        ("Bastion\nBastion as flagship", "bastion; bastion*"),
        ("Fleet: Bastion, admiral\nTeam: 3 Wardens", "bastion*; 3 warden"),
        ("Bastion\nAnvil Squadron: Prism", "bastion; prism"),
        ("1 x Warden Squadron (3)\n1 Bastion squadron (180)\n\n- Sam", "3 warden; bastion"),
        ("BASTION - ADMIRAL KANE\nAny comments welcome", "bastion*"),
        ("2 Dart squadrons of 3", "3 dart; 3 dart"),
        ("2 Wardens\n1 Marshal", "2 warden; marshal"),
        ("Cruiser Squadron\n. Warden\n. Warden\n. Marshal", "warden + warden + marshal"),
        ("2 Aeries\n  Aerie: 4 bombers\n  Aerie: 3 fighters", "aerie b4 + aerie f3"),
        ("Bastion\n4 Darts\n  2 Pickets", "bastion; 4 dart / 2 picket"),
        ("Bastion\n4 Darts\n2 Pickets attached to the Bastion", "bastion / 2 picket; 4 dart"),
        (
            "Squadron\tShip\tQty\nA\tWarden\t2\nA\tMarshal\t1\nB\tDart\t4",
            "2 warden + marshal; 4 dart",
        ),
        ("Ship;Bombers;Fighters;Pts\nAerie;4;0;135", "aerie b4"),
    ],
)
def test_what_makes_a_squadron(cards, text, fleet):
    assert brief(read(text, cards).report.fleet) == fleet


@pytest.mark.parametrize(
    ("header", "game", "mfv"),
    [
        ("Tournament, MFV 800", "tournament", 800),
        ("Game: Open\nMFV: 1,200", "open", 1200),
        ("Azure Union - 750 pts friendly", "friendly", 750),
        ("Winter Open\nTournament list (460/650)", "tournament", 650),
        ("Open game, 1000 points", "open", 1000),
        ("Game type: friendly\nMFV: starter", "friendly", "starter"),
        ("Hi, here is my 800 point list for the tournament.", "tournament", 800),
        ("Third Line - 450 pts\nFormat: Tournament\nPoints limit: 725", "tournament", 725),
    ],
)
def test_the_header_gives_the_terms(cards, header, game, mfv):
    report = load_text(f"{header}\n\n{SHIPS}", "-", Context(cards)).report
    assert (report.game, report.mfv) == (game, mfv)


@pytest.mark.parametrize(
    ("header", "known"),
    [
        ("", (None, None)),
        ("Winter Open - 800 pts", (None, 800)),
        ("Tournament\nThird Line - 460 pts", ("tournament", None)),
        ("++ Standard Fleet (Azure Union) [500pts] ++", (None, None)),
    ],
)
def test_missing_terms_are_asked_for(cards, header, known):
    with pytest.raises(MissingTermsError) as caught:
        load_text(f"{header}\n{SHIPS}", "-", Context(cards))
    assert (caught.value.game, caught.value.mfv) == known


def test_flags_outrank_the_header(cards):
    assert read(f"Friendly, MFV 2000\n{SHIPS}", cards).report.terms.startswith(
        "Tournament, MFV 800"
    )


def test_the_header_names_fleet_and_player(cards):
    loaded = read(f"Player: Zoë\nThird Line - Tournament, 800 pts\n{SHIPS}", cards)
    assert (loaded.player, loaded.report.fleet.name) == ("Zoë", "Third Line")


@pytest.mark.parametrize(
    "header",
    ["Faction: Crimson Pact", "Crimson Pact - 800 pts", "Fleet: Crimson", "Sam - Crimson - 800"],
)
def test_a_stated_faction_is_not_replaced_by_the_ships(cards, header):
    report = read(f"{header}\n{SHIPS}", cards).report
    assert report.fleet.faction == "crimson"
    assert "tournament.faction" in {each.rule for each in report.errors}


def test_skipped_lines_and_wrong_costs_are_listed(cards):
    text = (
        "Hi,\nBastion (180)\n  Extra Shield (10)\n4 Wardens (200)\n4 Darts (25 each)\n"
        "Total 500\nThanks"
    )
    loaded = read(text, cards)
    assert loaded.typed.skipped == ((1, "Hi,"), (7, "Thanks"))
    assert [(d.number, d.typed, d.actual) for d in loaded.typed.differences] == [
        (3, 10, 15),
        (4, 200, 240),
    ]
    assert loaded.report.points == 535
    assert "points.declared" in {each.rule for each in loaded.report.warnings}


def test_a_nickname_that_could_be_an_invented_option_is_noted(cards):
    typed = read('Bastion (Long Patience)\n3 Wardens "Iron Wall"', cards).typed
    assert typed.notes == ['Line 1: "Long Patience" was read as a nickname.']
