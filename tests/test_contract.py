"""What every game of the registry must do. tests/contract/README.md says how one joins."""

import copy
import io
import json
import random
import re

import pytest
from rich.console import Console

from fleetforge.core import codes
from fleetforge.core.advice import Repairing
from fleetforge.core.context import Context
from fleetforge.core.outline import is_vacant, walk
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.core.stored_list import list_data
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.exports.formats import export, formats_of
from fleetforge.reading.loading import load_bytes
from fleetforge.tui.common.card_sheet import SheetView
from support.contract import SAMPLES, Player, catalogue_in, sample_cards, sample_files, sample_lists
from support.paths import outside

REAL_DATA = [
    pytest.param((each.parent.name, name), id=name, marks=pytest.mark.slow)
    for each in sorted(SAMPLES.glob("*/outside.txt"))
    for name in each.read_text().split("\n")
    if name
]
NOT_READ_BACK = {"html"}
MOST_OF_A_MENU = 25  # Of real data, where the `add` menu has hundreds.


@pytest.fixture(params=[*(pytest.param((each, ""), id=each) for each in REGISTRY), *REAL_DATA])
def game(request):
    """A system and lists of it: its samples, or one that is built at random from real data."""
    system_id, real = request.param
    if real:
        return system_of(system_id), [at_random(catalogue_in(system_id, outside(real)))], True
    return system_of(system_id), sample_lists(system_id), False


def at_random(catalogue):
    chance, player = random.Random(1), Player(catalogue, mfv="1200")
    for _ in range(5):
        offered = [each for each in player.menu("add").choices if not each.is_foreign]
        path = player.add(chance.choice(offered).label)
        for menu in list(player.system.menus(player.report, path)):
            if menu.kind == "count" and menu.id != "size" and menu.choices:
                choice = chance.choice(menu.choices)
                player.make(menu.id, choice.label, path, choice.first)
    return player.report


def judged(system, report, fleet):
    return system.check(fleet, report.catalogue, report.event)


def edits_of(menu, choice):
    if menu.kind == "count":
        return [choice.edit.but(number=n) for n in {1, max(choice.first, choice.number + 1)}] + (
            [choice.edit.but(number=0)] if choice.number and menu.id != "size" else []
        )
    return [choice.edit.but(text="7") if menu.kind == "text" else choice.edit]


@pytest.mark.parametrize("system_id", REGISTRY)
def test_every_game_has_legal_samples(system_id):
    assert sample_files(system_id), f"tests/contract has no {system_id}"
    for report in sample_lists(system_id):
        assert (report.system, report.errors) == (system_id, [])
        assert report.outline
    assert sample_cards(system_id).index


def test_a_form_s_defaults_make_a_list_that_can_be_added_to(game):
    system, (report, *_), _ = game
    catalogue = report.catalogue
    defaults = {each.key: each.default for each in system.terms(catalogue, None)}
    empty = judged(system, report, system.with_terms(None, catalogue, defaults))
    assert empty.points == 0
    assert next(each for each in system.menus(empty, ()) if each.id == "add").choices
    assert (
        judged(system, report, system.with_terms(report.fleet, catalogue, {})).seal == report.seal
    )


@pytest.mark.slow
def test_each_offered_choice_applies(game):
    system, reports, is_real = game
    chance, kinds = random.Random(2), set()
    for report in reports:
        before = list_data(report.fleet)
        for at in [(), *(row.path for row in walk(report.outline))]:
            for menu in system.menus(report, at):
                assert menu.choices or menu.remark, f"{menu.id} is empty and does not say why"
                choices = list(menu.choices)
                if len(choices) > MOST_OF_A_MENU and (is_real or menu.id == "replace"):
                    choices = chance.sample(choices, MOST_OF_A_MENU if menu.id == "add" else 5)
                for choice in choices:
                    assert choice.card is None or choice.card in report.catalogue.index
                    for edit in edits_of(menu, choice):
                        check_edit(system, report, menu, choice, edit)
                        kinds.add(menu.id)
        assert list_data(report.fleet) == before
    assert kinds >= {"add", "delete"}


def check_edit(system, report, menu, choice, edit):
    edited = system.apply(report, edit)
    after = judged(system, report, edited.fleet)
    about = f"{menu.id}: {choice.label}, {edit.number}"
    assert edited.words, about
    assert system.list_type.model_validate(list_data(after.fleet)) == after.fleet, about
    assert not any(row.is_unknown for row in walk(after.outline)), about
    assert sum(row.points for row in after.outline) == pytest.approx(after.points), about
    if menu.kind == "search" or (menu.kind == "count" and edit.number != choice.number):
        assert after.seal != report.seal, about
    if menu.kind == "search":
        assert choice.card in {None, *(row.card for row in walk(after.outline))}, about
    if after.legal:
        assert system.refusal(report, edit) is None, about


def backwards(data):
    if isinstance(data, dict):
        return {key: backwards(each) for key, each in data.items()}
    return [backwards(each) for each in reversed(data)] if isinstance(data, list | tuple) else data


def test_the_seal_ignores_order_and_names(game):
    system, reports, _ = game
    for report in reports:
        data = backwards(list_data(report.stamped)) | {"name": "Another name"}
        other = judged(system, report, system.list_type.model_validate(data))
        assert list_data(other.stamped) | {"name": report.fleet.name} != list_data(report.stamped)
        assert (other.seal, other.points, other.legal) == (report.seal, report.points, report.legal)


def test_every_export_reads_back_to_the_same_seal(game):
    _, reports, _ = game
    for report in reports:
        formats = formats_of(report.catalogue)
        assert formats.keys() >= {"toml", "text", "markdown", "html", "code"}
        for name, each in formats.items():
            content = export(report, name, allow_illegal=True)
            data = content.encode() if isinstance(content, str) else content
            assert data
            if name not in NOT_READ_BACK:
                read = load_bytes(data, f"list{each.suffix}", Context(report.catalogue)).report
                assert (read.seal, read.points) == (report.seal, report.points), name


def drawn(sheet):
    console = Console(file=io.StringIO(), width=80)
    console.print(SheetView(sheet))
    return console.file.getvalue()


@pytest.mark.slow
def test_every_card_draws(game):
    system, reports, _ = game
    catalogue = reports[0].catalogue
    for entry in catalogue.index.values():
        sheet = system.card(catalogue, entry.id)
        assert sheet.name == entry.name
        assert all(
            len(row) == len(e.heading) for e in sheet.tables + sheet.options for row in e.rows
        )
        assert entry.name.split()[0] in drawn(sheet)
    for report in reports:
        for row in walk(report.outline):
            if row.card and not is_vacant(row):
                assert system.fitted_card(report, row.path).name == row.label


def test_a_repair_is_legal(game):
    system, (report, *_), is_real = game
    if is_real or not isinstance(system, Repairing):
        pytest.skip("no legal list to spoil, or no repairs")
    if report.points:
        spoilt = judged(system, report, report.fleet.but(mfv=int(report.points) - 1))
    else:  # A game without points.
        first, *others = report.fleet.picks
        overloaded = first.but(picks=first.picks * 2)
        spoilt = judged(system, report, report.fleet.but(picks=(overloaded, *others)))
    proposals = system.repair(spoilt, None, 2).proposals
    assert not spoilt.legal
    assert proposals
    assert all(judged(system, report, each.fleet).legal for each in proposals)


@pytest.mark.slow
def test_a_long_run_of_choices_leaves_a_list_that_can_be_saved(game):
    system, (report, *_), _ = game
    chance = random.Random(3)
    for _ in range(30):
        at = chance.choice([(), *(row.path for row in walk(report.outline))])
        menus = [each for each in system.menus(report, at) if each.choices]
        menu = chance.choice(menus or list(system.menus(report, ())))
        choice = chance.choice(menu.choices)
        edit = chance.choice(edits_of(menu, choice))
        check_edit(system, report, menu, choice, edit)
        report = judged(system, report, system.apply(report, edit).fleet)
        paths = [row.path for row in walk(report.outline)]
        assert len(set(paths)) == len(paths)
    saved = load_bytes(export(report, "toml").encode(), "list.toml", Context(report.catalogue))
    assert saved.report.seal == report.seal


ODD_VALUES = [0, -1, 2.5, 10_000, 10**30, True, "", "::", "x" * 300, [], {}, [{}], [[]], None]


def values_in(data):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from values_in(data[key])


@pytest.mark.parametrize("system_id", REGISTRY)
def test_a_mutated_list_or_code_gives_a_verdict_or_a_clear_refusal(system_id, monkeypatch):
    report, chance, outcomes = sample_lists(system_id)[0], random.Random(system_id), set()
    for _ in range(60):
        data = json.loads(json.dumps(list_data(report.stamped)))
        holder, key = chance.choice(places := list(values_in(data)))
        other, its_key = chance.choice(places)
        holder[key] = copy.deepcopy(chance.choice([other[its_key], chance.choice(ODD_VALUES)]))
        monkeypatch.setattr(codes, "list_data", lambda _, data=data: data)  # With a right checksum.
        for name, text in (("a.json", json.dumps(data)), ("a.code", codes.list_code(report))):
            try:
                read = load_bytes(text.encode(), name, Context(report.catalogue)).report
                outcomes.add((name, bool(read.seal and export(read, "html", allow_illegal=True))))
            except InputError as error:
                assert error.problems[0].startswith(name), error.problems
                outcomes.add((name, False))
    assert len(outcomes) == 4


@pytest.mark.parametrize("total", ["inf", "nan", "1" + "0" * 400], ids=["inf", "nan", "huge"])
@pytest.mark.parametrize("system_id", [each for each in REGISTRY if each != DEFAULT_SYSTEM])
def test_a_stated_total_that_is_no_real_number_is_refused(system_id, total):
    report = sample_lists(system_id)[0]
    text = re.sub(r"(?m)^points = .*", f"points = {total}", export(report, "toml"))
    with pytest.raises(InputError, match=r"a\.toml: points"):
        load_bytes(text.encode(), "a.toml", Context(report.catalogue))
