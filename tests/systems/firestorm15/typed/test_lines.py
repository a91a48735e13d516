"""Single squadrons, typed in every way that we know of."""

import pytest

from support.typed import brief, read

WAYS = {
    "3 warden": [
        *("3 Wardens", "3x Warden", "3 x Warden", "3xWarden", "Warden x3", "Wardenx3", "3X WARDEN"),
        *("Warden × 3", "x3 Warden", "Warden 3x", "Warden (3)", "Warden [x3]", "Wardens: 3"),
        *("three Wardens", "Three warden cruisers", "3 Warden-class cruisers", "3 Warden's"),
        *("Warden, 3 models", "Warden (3 ships) - 180pts", "3 * Warden", "Warden *3", "Warden - 3"),
        *(
            "180 - 3 Wardens",
            "180pts 3 Wardens",
            "(180) Warden x3",
            "Warden [60] x3",
            "Warden 60 x3",
        ),
        *(
            "3 Wardens @ 60 = 180",
            "3 Wardens (60 each)",
            "Warden 3x60",
            "3 x 60 Warden",
            "3 Wardens 180",
        ),
        *(
            "Warden\t3\t180",
            "3\tWarden\t60\t180",
            "Warden,3,180",
            "Warden;3;180",
            "| Warden | 3 | 180 |",
        ),
        *('"Warden","3","180"', "Warden\t3.0\t180.0", "Warden      3      180", "Warden, qty 3"),
        *("a squadron of 3 Wardens", "1 squadron of three Wardens", "Warden squadron (3)"),
        *(
            "3 cruisers (Warden)",
            "Cruisers: 3 Wardens",
            "3x Cruiser - Warden class",
            "Warden (3 cruisers)",
        ),
        *("Squadron 2: 3 Wardens", "Medium: Warden x3", "Cruiser Squadron [180pts]: 3x Warden"),
        *(
            "2. 3 Wardens",
            "2) Warden x3",
            "#2 Warden x3",
            "b) 3 Wardens",
            "- 3 Wardens",
            "-3 Wardens",
        ),
        *(
            "• 3 Wardens",
            "* 3 Wardens",
            "> > 3 Wardens",
            "**3 Wardens**",
            "*3 Wardens*",
            "_Warden_ x3",
        ),
        *(
            "[color=#ff0000][b]3 Wardens[/b][/color]",
            "<b>3&nbsp;Wardens</b>",
            "\x1b[1;32m3 Wardens\x1b[0m",
            "３ Wardens",
            "3\u00a0Wardens",
        ),
        *(
            '3 "Warden" class cruisers',
            "3 Azure Wardens",
            "3 Wardens, no upgrades",
            "3 Wardens // proxies",
        ),
        *(
            "Warden ............ x3 ..... 180",
            "### 3 Wardens",
            "Warden: 3x Warden",
            "a trio of Wardens",
        ),
        *("Anvil Squadron: 3 Wardens", "Bastion (3 Warden Class Cruisers)", "Warden cruisers x 3"),
        *(
            "3 Musketeers (3 Warden Class Cruisers)",
            "Task Force 77 - 3 Wardens",
            "1st Squadron: 3 Wardens",
        ),
        *(
            "3 Wardens - Alpha Squadron",
            "Warden Cruiser, 3 models, 180 points",
            "3 Wardens (180 pts.)",
        ),
    ],
    "bastion*": [
        *("Bastion, admiral", "Bastion (Star Admiral)", "Flagship: Bastion", "Bastion w/ Admiral"),
        *(
            "Admiral on a Bastion",
            "Bastion + admiral",
            "1 Bastion [180] - flagship",
            "Bastion (Admiral Kane)",
        ),
        *(
            "Bastion with the Admiral aboard",
            "Bastion as flagship",
            "180 Bastion, ADMIRAL",
            "Bastion\nAdmiral",
        ),
        *(
            'Bastion "Long Patience" (flagship)',
            "Long Patience: Bastion, admiral",
            "Flagship (Bastion Class, admiral)",
        ),
        *(
            "Long Patience (Bastion) - Admiral",
            "Bastion - FSS Long Patience - Admiral",
            "Bastion\n  Admiral: yes",
        ),
        *(
            "Long Patience, Bastion class battleship, flagship",
            "Long Patience Bastion Class, Admiral",
        ),
        *(
            "Bastion named Long Patience, admiral",
            "Bastion 'Dart' - admiral",
            "180 - Long Patience (Bastion), flag",
        ),
        *(
            "Bastion\t1\tAdmiral\t180",
            "Bastion | Admiral | 1 | 180",
            "Bastion\n  Star Admiral (0 pts)",
        ),
    ],
    "bastion": ["Admiral Kuznetsov (Bastion Class Battleship)", "a Bastion", "Bastion, no admiral"],
    "bastion shield engines engines": [
        *("Bastion w/ Extra Shield, Tuned Engines x2", "Bastion (extra shield, 2x tuned engines)"),
        *(
            "Bastion + shield + engines + engines",
            "Bastion with extra shields and two Tuned Engines",
        ),
        *("Bastion 180, Extra Shield +15, Tuned Engines +5, Tuned Engines (5) = 205",),
        *(
            "Bastion\n  Hardpoints: Extra Shield (15), Tuned Engines (2)",
            "Bastion\n+ Extra Shield\n+ 2 Tuned Engines",
        ),
        *("Bastion\n  Upgrades:\n    - Extra Shield\n    - Tuned Engines x2 (10 pts)",),
        *('Bastion,1,"Extra Shield, Tuned Engines x2",205',),
    ],
    "bastion* shield / 2 picket": [
        *(
            "Bastion (Admiral) w/ extra shield, 2 pickets - 235pts",
            "Bastion, 2 Pickets, Extra Shield, Admiral",
        ),
        *(
            "2 Pickets + Bastion (admiral, extra shield)",
            "Admiral, Extra Shield, Bastion, Picket x2",
        ),
        *(
            "Bastion, admiral, extra shield, escorted by a pair of Pickets",
            "Bastion\n 2 Pickets\n Admiral\n Shield",
        ),
        *(
            "Bastion\n\t2 Pickets\n\tExtra Shield\n\tAdmiral",
            "Bastion, flagship, Extra Shield\n\n2 Pickets",
        ),
        *(
            "Bastion, admiral, shield\n  Escorts: Picket x2",
            "Bastion, admiral, shield\nEscorts:\n- 2 Pickets",
        ),
        *("[b]Bastion[/b][list][*]Admiral[*]Extra Shield[*]2 Pickets[/list]",),
        *("Bastion, admiral, shield\n  Shield Bearers (2 Picket Class Escorts)",),
        *("Bastion Class Battleship, admiral, shield (2 Picket Class Escorts)",),
        *("Bastion, admiral, shield\nEscort Squadron [40pts]\n. 2x Picket",),
    ],
    "aerie b5 i3": [
        *(
            "Aerie w/ 5 bombers, 3 interceptors",
            "Aerie (Bombers x5, Interceptors x3)",
            "Aerie 5 Bombers 3 Interceptors",
        ),
        *(
            "Aerie: five bomber wings and three interceptor wings",
            "Aerie, 8 wings (5 Bombers, 3 Interceptors)",
        ),
        *(
            "Aerie with 5 wings of bombers + 3 wings of interceptors",
            "Aerie\n  Bombers: 5\n  Interceptors: 3",
        ),
        *(
            "Aerie\n  Flight 1: 5 Bombers\n  Flight 2: 3 Interceptors",
            "Aerie\n Wings:\n  5x Bomber (25)\n  3x Interceptor (15)",
        ),
        *(
            "Aerie (115) + 5 Bombers (25) + 3 Interceptors (15) = 155",
            "Aerie, Bombers (5), Interceptors (3 wings)",
        ),
        *("Aerie\n. Bomber Token [25pts]: 5x Bomber\n. Interceptor Token: 3x Interceptor",),
        *(
            "Dart Thrower - Aerie, 5 bombers/3 interceptors",
            "Aerie, a flight of 5 bombers, 1 flight of 3 interceptors",
        ),
        *("Aerie\n-5 Bombers\n-3 Interceptors", "Aerie w/ 5 bombers,\n3 interceptors - 155pts"),
    ],
    "aerie f3 f3": [
        "Aerie, 2x3 Fighters",
        "Aerie with 2 flights of 3 fighters",
        "Aerie (3 fighters x2)",
    ],
    "aerie f9": ["Aerie with 9 fighters"],
    "2 aerie b4": ["2 Aeries w/ 4 bombers", "Aerie x2, 4 bombers each", "Aerie (4 bombers) x2"],
    "aerie* + aerie": ["2 Aeries, admiral"],
    "2 warden + marshal": [
        *(
            "2 Wardens + 1 Marshal",
            "Warden x2 +1 Marshal",
            "2 Wardens and a Marshal",
            "2x Warden, Marshal",
        ),
        *("2 Wardens (120) & Marshal (85)", "2 Wardens led by a Marshal", "Warden x2 Marshal x1"),
        *(
            "2 Wardens\n  1 Marshal",
            "2 Wardens\n+ Marshal",
            "3 cruisers: 2 Wardens, 1 Marshal heavy cruiser",
        ),
        *(
            "Cruiser Squadron [205pts]\n. 2x Warden\n. Marshal",
            "Anvil Squadron\n  2 Wardens\n  1 Marshal",
        ),
        *("Squadron 1:\n2 Wardens\n1 Marshal", "The Hammers:\n  - 2 Wardens\n  - Marshal x1"),
    ],
    "3 dart; 3 dart": [
        "2x3 Darts",
        "2 x 3 Dart frigates",
        "2 squadrons of 3 Darts",
        "Darts 2x3",
        "2x (3 Darts)",
    ],
    "15 dart": ["15 Darts", "Dart x15"],
    "2 warden + 2 dart": ["2 Wardens + 2 Darts"],
    "bastion / 2 dart": ["Bastion, escorts: 2 Darts", "Bastion\n  2 Darts as escorts"],
    "2 picket": ["2 Pickets"],
    "paragon Extra Shield": ["Paragon w/ Extra Shield"],
    "2 colossus": ["2 Colossi"],
}


@pytest.mark.parametrize(
    ("text", "fleet"), [(t, fleet) for fleet, texts in WAYS.items() for t in texts]
)
def test_a_squadron_is_read(cards, text, fleet):
    assert brief(read(text, cards).report.fleet) == fleet


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Long Patience (Bastion Class Battleship)", "Long Patience"),
        ("Anvil (Bastion Class Battleship)", "Anvil"),
        ("Bastion “Long Patience”", "Long Patience"),
        ("Bastion (Long Patience), admiral", "Long Patience"),
        ("3 Wardens - Iron Wall - 180", "Iron Wall"),
        ("Anvil: 3 Wardens", "Anvil"),
        ("Veni, Vidi, Vici (Bastion Class Battleship)", "Veni, Vidi, Vici"),
        ("Screen One: 4 Darts", "Screen One"),
        ("Anvil Squadron\n  3 Wardens", "Anvil Squadron"),
        ("Frigate Squadron: 4 Darts", None),
    ],
)
def test_a_nickname_names_the_squadron(cards, text, name):
    assert read(text, cards).report.fleet.squadrons[0].name == name


@pytest.mark.parametrize(
    ("text", "fleet"),
    [
        ("Morning Star w/ 4 bombers", "morning-star b4"),
        ("morningstar\n2 gai shars", "morning-star; 2 gai-shar"),
        ("3 Furies\n2 Gladii\n3 Hermes", "3 fury; 2 gladius; 3 hermes"),
        ("Judgment, Star Admiral", "judgement*"),
        ("2 Overseers", "2 overseer"),
        ("4 Drones", "4 drone"),
        ("Hammer of Dawn (Conqueror)\n4 Hammers", "conqueror; 4 hammer"),
        ("Razorthorn w/ flak batteries, 2 Guardians", "razorthorn point-defence / 2 guardian"),
        ("Sentinel w/ flak batteries x3", "3 sentinel point-defence"),
        ("2 Sentinels + Templar w/ extra shield", "2 sentinel + templar shield"),
        ("Marshal battlecruiser\n2 Stalker assault cruisers", "marshal; 2 stalker"),
    ],
)
def test_the_house_catalogue(house, text, fleet):
    assert brief(read(text, house).report.fleet) == fleet
