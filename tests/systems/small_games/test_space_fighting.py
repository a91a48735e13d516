import pytest

import fleetforge
from fleetforge.app.editor import ListEditor
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.exports.formats import export
from support.contract import Player
from support.paths import ROOT
from support.small_games import bundled, errors, judge, pick, typed

GAME = "space-fighting"
LEAST = {"hq": 1, "troops": 2, "heavy-support": 1, "cruiser": 2}
MOST = {"hq": 1, "troops": 6, "heavy-support": 6, "elites": 3, "fast-attack": 4, "cruiser": 8}
STRATAGEMS = ["combat-lock", "bombarders", "boarding-plank", "demolition", "force-fields"]
FLAG = pick("cruiser", "command-ship")
CARRIER = pick("heavy-craft", "command-ship")


def fleet(*more, flag=FLAG, counts=(), faction="orks", **terms):
    """The smallest legal list, of 500 points, with changes."""
    numbers = LEAST | dict(counts)
    numbers["cruiser"] -= flag["card"] == "cruiser"
    units = [
        pick(card, count=count, **({} if card == "cruiser" else {"cost": 100}))
        for card, count in numbers.items()
        if count
    ]
    return judge(GAME, [*units, flag, *more], faction=faction, **terms)


def test_the_smallest_list_is_legal():
    assert (fleet().points, fleet().findings) == (500, ())


@pytest.mark.parametrize("slot", LEAST)
def test_a_slot_has_its_least(slot):
    assert errors(fleet(counts={slot: LEAST[slot] - 1})) == ["slots.minimum"]


@pytest.mark.parametrize("slot", MOST)
def test_a_slot_has_its_most(slot):
    assert fleet(counts={slot: MOST[slot]}).legal
    assert errors(fleet(counts={slot: MOST[slot] + 1})) == ["slots.maximum"]


def test_battle_fleet_allows_a_second_hq_and_asteroid_squad_two_more_heavy_support():
    assert [fleet(counts={"hq": n}, game="blockade-battle-fleet").legal for n in (1, 2, 3)] == [
        1,
        1,
        0,
    ]
    assert [fleet("asteroid-squad", counts={"heavy-support": n}).legal for n in (8, 9)] == [1, 0]


@pytest.mark.parametrize(
    ("craft", "fighters", "broken"),
    [
        (1, 3, []),
        (1, 4, ["hangar.capacity"]),
        (3, 9, []),
        (3, 10, ["hangar.capacity", "slots.maximum"]),
        (4, 9, ["slots.maximum"]),
        (0, 1, ["hangar.capacity"]),
    ],
)
def test_hangars(craft, fighters, broken):
    more = [pick("heavy-craft")] * (craft - 1) + [pick("fighter", count=fighters)]
    assert errors(fleet(*more, flag=CARRIER if craft else FLAG)) == broken


def test_there_is_one_command_ship_and_a_heavy_craft_comes_first():
    assert fleet(flag=CARRIER).legal
    for report in (
        fleet(flag=pick("cruiser")),
        fleet(FLAG),
        fleet(flag=FLAG | {"count": 2}),
        fleet("heavy-craft"),
        fleet(pick("fighter", "command-ship"), flag=CARRIER),
    ):
        assert errors(report) == ["command.ship"]


@pytest.mark.parametrize(
    ("ship", "option", "most", "rule"),
    [
        ("heavy-craft", "kannon", 15, "ship.guns"),
        ("cruiser", "zzap-gun", 8, "ship.guns"),
        ("fighter", "slugga", 2, "ship.guns"),
        ("fighter", "burna", 1, "ship.guns"),
        ("heavy-craft", "crew", 55, "ship.crew"),
        ("cruiser", "crew", 30, "ship.crew"),
        ("fighter", "crew", 2, "ship.crew"),
    ],
)
def test_each_ship_has_room_for_so_many(ship, option, most, rule):
    assert fleet(pick(ship, pick(option, count=most), count=2), flag=CARRIER).legal
    assert errors(fleet(pick(ship, pick(option, count=most + 1)), flag=CARRIER)) == [rule]


@pytest.mark.parametrize(
    ("faction", "ship", "gun", "is_legal"),
    [
        ("space-wolves", "cruiser", "Lascannon", True),
        ("imperial-guard", "fighter", "Lascannon", True),
        ("imperial-guard", "cruiser", "Lascannon", False),
        ("space-marines", "fighter", "Lascannon", False),
        ("orks", "cruiser", "Burna", False),
        ("chaos-daemons", "fighter", "Bolter", False),
    ],
)
def test_guns_go_by_army_and_by_ship(faction, ship, gun, is_legal):
    report = fleet(pick(ship, gun), flag=CARRIER, faction=faction)
    assert errors(report) == ["ship.guns"] * (not is_legal)


def test_the_text_s_own_prices():
    squad = pick("elites", "respirator", "jump-pack", "detonation-charge", cost=1)
    ship = pick("cruiser", "flamer", "inferno-pistol")
    assert fleet(squad, ship, faction="witch-hunters").points == 500 + 156 + 67
    assert fleet("fighter", flag=CARRIER).points == 500 + 75 + 30


@pytest.mark.parametrize(
    ("mission", "faction", "numbers"),
    [
        ("", "orks", (2, 3, 4)),
        ("star-pirates-", "orks", (0, 3, 4)),
        ("hive-fleet-", "orks", (2, 3, 4)),
        ("hive-fleet-", "tyranids", (2, 2, 2)),
        ("orbital-attack-", "tyranids", (2, 3, 4)),
        ("blockade-", "orks", (2, 3, 4)),
        ("traders-", "orks", (3, 4, 4)),
    ],
)
def test_missions_and_levels_give_the_stratagems(mission, faction, numbers):
    for level, most in zip(("skirmish", "star-fight", "battle-fleet"), numbers, strict=True):
        terms = {"game": mission + level, "faction": faction}
        assert fleet(*STRATAGEMS[:most], **terms).legal
        assert errors(fleet(*STRATAGEMS[: most + 1], **terms)) == ["stratagems.limit"]


@pytest.mark.parametrize(
    ("picks", "is_legal"),
    [
        (["demolition", "demolition"], False),
        ([pick("cruiser", "fuel-ship"), "demolition"], True),
        ([pick("cruiser", "fuel-ship", "veteran-craft"), "demolition"], False),
        ([pick("cruiser", "fuel-ship", count=2)], False),
        (["fuel-ship"], False),
        ([pick("cruiser", "airlocks", "warp-shield", count=2)], True),
        ([pick("cruiser", "airlocks"), pick("cruiser", "airlocks"), "demolition"], True),
        ([pick("cruiser", "airlocks")], False),
        ([pick("cruiser", "airlocks", "airlocks")], False),
        ([pick("cruiser", "airlocks", count=3)], False),
    ],
)
def test_stratagems_are_taken_once_and_on_the_right_ships(picks, is_legal):
    assert errors(fleet(*picks)) == ["stratagems.limit"] * (not is_legal)


@pytest.mark.parametrize(
    ("game", "faction", "most"),
    [
        ("hive-fleet-skirmish", "tyranids", 1000),
        ("hive-fleet-star-fight", "tyranids", 1250),
        ("hive-fleet-battle-fleet", "tyranids", 1500),
        ("hive-fleet-battle-fleet", "orks", 1000),
        ("battle-fleet", "tyranids", 1000),
    ],
)
def test_the_points_limit(game, faction, most):
    terms = {"game": game, "faction": faction, "mfv": 1000}
    full = fleet(pick("elites", cost=most - 500), **terms)
    assert (full.legal, full.gauges[0].most) == (True, most)
    assert errors(fleet(pick("elites", cost=most - 499), **terms)) == ["points.limit"]
    assert typed(GAME, export(full, "text")).gauges[0].most == most


def test_a_second_army_is_refused():
    assert "faction.mixed" in errors(fleet({"faction": "eldar", "picks": ["cruiser"]}))


def test_a_cost_that_is_missing_or_unheeded_is_told():
    assert [each.rule for each in fleet("elites").findings] == ["cost.missing"]
    assert fleet("elites").legal
    assert errors(fleet("elites", mfv=500)) == ["cost.missing"]
    assert errors(fleet(pick("cruiser", "kannon"), mfv=900)) == ["cost.missing"]
    assert fleet(pick("elites", cost=0), mfv=500).findings == ()
    assert [each.rule for each in fleet(pick("cruiser", cost=5)).findings] == ["points.declared"]


@pytest.mark.parametrize(
    "line",
    [
        "Elites: Nob Mob 80",
        "elite - Nob Mob - 80 pts",
        "Nob Mob (Elites) 80 pts",
        "Nob Mob, Elites, 80",
        "Nob Mob [Elites] (80)",
        'Elites "Nob Mob" 80 pts',
        "Elites:\n- Nob Mob (80 pts)",
        "ELITES\nNob Mob, 80",
    ],
)
def test_a_typed_unit_has_a_name_a_slot_and_a_cost(line):
    report = typed(GAME, f"Faction: Orks\nLimit: 500\nCruiser\n{line}\n  Respirator\nCruiser\n")
    unit = report.stamped.picks[1]
    assert (unit.card, unit.name, unit.cost, report.points) == ("elites", "Nob Mob", 80, 210)
    assert "{/" not in export(report, "text")


@pytest.mark.parametrize(
    "line",
    ["Elites: Nob Mob", "Elites:\nCruser 50", "Elites: 10x Nob 80", "Elites:\nCruiser\nNob 80"],
)
def test_a_doubtful_unit_is_asked_about(line):
    with pytest.raises(InputError):
        typed(GAME, f"Faction: Orks\nLimit: 500\nCruiser\n{line}\n")


def test_the_manual_s_typed_list_is_legal():
    text = (ROOT / "docs" / "small-games.md").read_text("utf-8").split("```text\n")[1]
    report = typed(GAME, text.partition("```")[0])
    assert (report.points, report.game, report.findings) == (545, "traders-skirmish", ())


def test_the_builder_asks_for_a_name_and_a_cost_and_offers_the_army_s_guns():
    player = Player(bundled(GAME), faction="orks", mfv="500")
    editor = ListEditor(player.report, Workspace(Context()))
    assert player.refusal("add", "Troops") is None
    editor.make(player.edit("add", "Troops"))
    for menu, answer in (("rename", "Boyz"), ("price", "120")):
        assert editor.awaited().id == menu
        editor.make(editor.awaited().choices[0].edit.but(text=answer))
    assert (editor.awaited(), editor.row.label, editor.report.points) == (None, "Boyz", 120)
    ship = player.add("Cruiser")
    guns = [e.label for e in player.menu("options", ship).choices if e.heading.startswith("Guns")]
    assert guns == ["Kannon", "Zzap Gun"]
    assert player.refusal("options", "Airlocks", ship, 1) is None


def test_the_handout_gives_each_army_its_own_limits(run, tmp_path):
    terms = ("--mfv", 1000, "--game", "hive-fleet-star-fight", "--cards", GAME)
    run("event", "new", "Cup", *terms, "-o", tmp_path / "event.toml")
    page = run("event", "handout", tmp_path / "event.toml").stdout
    assert "1250 points; Stratagems: at most 2 (for Tyranids)" in page
    assert "Fighters: at most 9" in page


def test_a_loosely_spelt_card_keeps_the_costs_that_were_typed_for_it():
    picks = [pick("heavy_support", cost=70), pick("cruiser.", pick("zzap_gun", cost=30))]
    report = fleetforge.check({"system": "space-fighting", "faction": "orks", "picks": picks})
    assert (report.points, "cost.missing" in errors(report)) == (150, False)
