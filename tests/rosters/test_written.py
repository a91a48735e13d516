"""A game written in TOML, judged by the one evaluator."""

import random
import re
import tomllib
from contextlib import suppress

import pytest

from fleetforge.core.context import Context
from fleetforge.core.library import open_folder, open_texts, save_catalogue
from fleetforge.core.pack import pack, read_pack
from fleetforge.core.stored_list import list_toml
from fleetforge.errors import InputError
from fleetforge.reading.loading import load, load_text
from fleetforge.rosters.roster import Roster
from support.paths import FORMATS_1_1

FOLDER = FORMATS_1_1 / "paper-boats"
TEXTS = {each.name: each.read_text() for each in (FOLDER / "cards").iterdir()}
BOATS = open_texts(TEXTS, "boats")
SAMPLE = FOLDER / "morning-post.toml"


def check(*picks, **terms):
    return Context(BOATS).check(Roster(system="custom", picks=picks, **terms))


def boat(card, *picks, count=1):
    return {"card": card, "picks": picks, "count": count}


def told(report):
    return [(each.rule, each.message) for each in report.findings]


def altered(file, old, new):
    assert old in TEXTS[file]
    return open_texts(TEXTS | {file: TEXTS[file].replace(old, new)}, "boats")


def test_the_sample_roster_is_legal_and_is_saved_as_it_was_written():
    report = load(SAMPLE, Context(BOATS)).report
    assert (report.points, report.findings) == (93, ())
    assert tomllib.loads(list_toml(report.stamped)) == tomllib.loads(SAMPLE.read_text())
    assert [each[:5] for each in report.gauges] == [
        ("points", "Points", 93, 100, None),
        ("glue", "glue", 3, 6, None),
        ("barges", "Barges", 1, 2, 1),
        ("skiffs", "Skiffs", 2, 3, None),
        ("tricks", "Tricks", 0, 1, None),
    ]


def test_an_event_replaces_figures_and_bans_by_name():
    report = load(SAMPLE, Context.of(BOATS, FORMATS_1_1 / "roster-event.toml")).report
    assert (report.points, report.game, report.mfv) == (103, "pond", 120)
    assert [(e.rule, e.path) for e in report.errors] == [
        ("data.limit", ()),
        ("event.banned", (0, 2)),
    ]
    assert report.gauges[-1].most == 0


def test_an_event_that_could_not_do_what_it_says_is_refused(tmp_path):
    file = tmp_path / "event.toml"
    file.write_text('name = "E"\nmfv = 9\ngame = "lake"\nbanned = ["sial"]\nlimits = { trick = 1 }')
    with pytest.raises(InputError) as refusal:
        Context.of(BOATS, file)
    banned, limits, game = refusal.value.problems
    assert ("Sail?" in banned, "tricks?" in limits, "puddle and pond" in game) == (True,) * 3


@pytest.mark.parametrize(
    ("picks", "terms", "rule", "message"),
    [
        (["splash"], {}, "slots.barges", "The fleet needs at least 1 Barges; it has none."),
        (
            ["broadsheet", boat("leaflet", count=4)],
            {},
            "data.limit",
            "The barges can tow 3 skiffs; the fleet has 4.",
        ),
        (
            [boat("broadsheet", boat("pea-shooter", count=3), count=2)],
            {"mfv": 200},
            "boat.guns",
            "Each Broadsheet may have at most 2 choices of Guns; it has 3.",
        ),
        ([boat("broadsheet", "pennant")], {}, "data.limit", "Pennant needs Sail."),
        (
            ["broadsheet", "splash", "gust"],
            {},
            "data.limit",
            "The fleet may have at most 1 Tricks; it has 2.",
        ),
        (
            [boat("broadsheet", count=2), boat("leaflet", count=6)],
            {"game": "pond"},
            "data.limit",
            "The fleet may spend at most 75 points on Skiffs; it spends 90.",
        ),
        (
            [boat("broadsheet", "sale")],
            {},
            "card.unknown",
            '"sale" is not something that Broadsheet can take in paper-boats 1. Did you mean Sail?',
        ),
        (
            [boat("broadsheet", count=2), {"card": "passenger", "cost": 20.5}],
            {},
            "points.limit",
            "The fleet costs 100.5; the budget is 100. Cut 0.5.",
        ),
    ],
)
def test_each_limit_is_told_with_its_numbers(picks, terms, rule, message):
    assert told(check(*picks, **terms)) == [(rule, message)]


def test_a_game_type_replaces_a_number_and_a_price():
    report = check("broadsheet", "leaflet", "splash", "gust", game="Pond Battle")
    assert (report.points, report.mfv, report.findings) == (55, 300, ())


def test_options_change_the_stats_of_each_model_alike():
    tree = check(boat("broadsheet", boat("sail", count=2), count=2)).tree
    profile, rule = tree.infos(tree.units[0])
    assert (profile.values, rule.text) == ({"Guns": "2", "Speed": '8"'}, "It does not soak.")


def test_names_serve_for_ids_and_ids_are_saved():
    report = check(boat("sunday edition", "Pea Shooter"), faction="Newsprint Navy")
    saved = tomllib.loads(list_toml(report.stamped))
    assert saved["picks"] == [{"card": "broadsheet", "picks": ["pea-shooter"]}]
    assert saved["faction"] == "newsprint"


def test_the_seal_ignores_order_names_and_splitting_but_not_contents():
    rigged = boat("leaflet", "sail", "pennant")
    seal = check("broadsheet", rigged | {"count": 2}).seal
    assert (
        check(rigged, boat("leaflet", "pennant", "sail") | {"name": "A"}, "broadsheet").seal == seal
    )
    assert check("broadsheet", rigged, boat("leaflet", "sail")).seal != seal


def test_the_fingerprint_follows_figures_and_not_remarks(tmp_path):
    assert (
        altered("newsprint.toml", "cost = 40", 'cost = 40\nnotes = "n"').fingerprint
        == BOATS.fingerprint
    )
    assert altered("newsprint.toml", "cost = 40", "cost = 41").fingerprint != BOATS.fingerprint
    assert altered("game.toml", "tricks = 1", "tricks = 3").fingerprint != BOATS.fingerprint
    save_catalogue(BOATS, tmp_path / "boats")
    assert open_folder(tmp_path / "boats") == BOATS == read_pack(pack(BOATS), "pack")
    assert BOATS.index["broadsheet"][:5] == (
        "broadsheet",
        "Broadsheet",
        "Barges",
        "Newsprint Navy",
        40,
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "problem"),
    [
        (
            "newsprint.toml",
            '"barge"',
            '"barges"',
            'cards.broadsheet.category: there is no category "barges"',
        ),
        ("newsprint.toml", "cost = 40", 'cost = "40"', "cards.broadsheet.cost: must be a number"),
        (
            "newsprint.toml",
            "Guns = 2",
            'Guns = "2d6"',
            "cards.broadsheet.max: Guns must be a whole",
        ),
        ("newsprint.toml", "cards.leaflet", "cards.sail", "cards.sail: this id is already used"),
        ("game.toml", 'needs = "sail"', 'needs = "sale"', "options.pennant.has: there is no card"),
        ("game.toml", 'max = "tricks"', 'mxa = "tricks"', 'categories.trick: unknown key "mxa"'),
        ("game.toml", "[templates.hull]", '[templates.hull]\nlike = "hull"', "is like itself"),
        ("game.toml", "[games", 'boxes = "Gnus"\n[games', 'boxes: no card has a stat "Gnus"'),
        ("game.toml", 'max = "tricks"', 'max = 1\nmessage = "{cuont}"', "Did you mean count"),
    ],
)
def test_a_mistake_is_named_with_its_place(file, old, new, problem):
    with pytest.raises(InputError, match=problem):
        altered(file, old, new)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("picks = [{ count = 2 }]", r"picks\[1\]: needs a card"),
        ('picks = [{ card = "gust", picks = [{ faction = "x" }] }]', "a force cannot stand under"),
        ('mfv = "starter"', "no starter fleets"),
        ('game = "lake"', '"lake" is no game type of Paper Boats'),
    ],
)
def test_a_bad_roster_is_refused(line, problem):
    with pytest.raises(InputError, match=problem):
        load_text(f'system = "custom"\n{line}', "a.toml", Context(BOATS))


def test_an_empty_file_is_no_list():
    with pytest.raises(InputError, match="empty"):
        load_text("# Nothing yet.", "a.toml", Context(BOATS))


def test_a_mutated_game_gives_a_verdict_or_a_clear_refusal():
    chance, roster, judged = random.Random(3), load(SAMPLE, Context(BOATS)).report.fleet, 0
    for _ in range(150):
        name = chance.choice(["game.toml", "newsprint.toml"])
        parts = re.split(r"""("[^"\n]*"|\b\d+\b)""", TEXTS[name])
        odd = ["0", "-1", "2.5", "[]", "{}", chance.choice(parts[1::2])]
        parts[chance.randrange(1, len(parts), 2)] = chance.choice(odd)
        with suppress(InputError):
            report = Context(open_texts(TEXTS | {name: "".join(parts)}, "boats")).check(roster)
            judged += bool(report.seal and report.gauges and report.catalogue.index)
    assert judged > 20


def test_a_number_that_one_game_type_lacks_is_a_mistake_and_no_lifted_limit():
    game = '[games]\na.numbers.n = 1\nb.numbers.m = 1\n[cards.tug]\nmax = "n"\n'
    texts = {"catalogue.toml": TEXTS["catalogue.toml"], "game.toml": game}
    with pytest.raises(InputError, match=r'cards.tug.max: games.b.numbers lacks "n"'):
        open_texts(texts, "boats")
    assert "tug" in open_texts(texts | {"game.toml": game.replace(".m = 1", ".n = -1")}, "b").index


def test_a_game_that_does_not_name_its_system_is_told_so():
    with pytest.raises(InputError, match=r'^boats/catalogue.toml: system: is missing.*"custom"'):
        altered("catalogue.toml", 'system = "custom"', "")
