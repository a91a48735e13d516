"""What BattleScribe's constructs mean, on small invented data."""

import io
import random
import zipfile

import pytest

from fleetforge.app.importing import fetch, import_cards
from fleetforge.core.context import Context
from fleetforge.core.library import Library, open_folder, open_texts, save_catalogue
from fleetforge.core.pack import pack, read_pack
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.exports.formats import export, formats_of
from fleetforge.reading.loading import load, load_bytes
from fleetforge.rosters.battlescribe.sources import in_file, in_folder
from fleetforge.rosters.roster import Roster, RosterPick
from support.contract import SAMPLES, Player
from support.paths import FORMATS_1_1

SYSTEM = system_of("battlescribe")
_PLURALS = {"selectionEntry": "selectionEntries", "forceEntry": "forceEntries"}
_PLURALS |= {"categoryEntry": "categoryEntries", "shared": "sharedSelectionEntries"}


def xml(tag, *inner, **attributes):
    """An element inside the list that holds its kind."""
    stated = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    own, plural = "selectionEntry" if tag == "shared" else tag, _PLURALS.get(tag, f"{tag}s")
    return f"<{plural}><{own} {stated}>{''.join(inner)}</{own}></{plural}>"


def entry(name, *inner, cost=0, tag="selectionEntry", **more):
    price = xml("cost", typeId="p", value=cost)
    return xml(tag, price, *inner, **{"id": name, "name": name.title(), "type": "unit"} | more)


def link(key, target, *inner):
    return xml("entryLink", *inner, id=key, targetId=target, type="selectionEntry")


def limit(kind, value, scope="parent", field="selections", **more):
    return xml("constraint", id=kind, type=kind, value=value, scope=scope, field=field, **more)


def when(test, child, scope="force", value=1, field="selections", **more):
    return xml("condition", type=test, childId=child, scope=scope, value=value, field=field, **more)


def every(child, scope="force", value=1, field="selections", **more):
    return xml("repeat", childId=child, scope=scope, value=value, field=field, **more)


def change(kind, field, value, *inner, **more):
    return xml("modifier", *inner, type=kind, field=field, value=value, **more)


def dearer(*inner):
    return change("increment", "p", 1, *inner)


def in_category(key):
    return xml("categoryLink", id=f"in-{key}", targetId=key, primary="true")


def files_of(*own, force="", library=""):
    head = 'battleScribeVersion="2.03" revision="1" gameSystemId="g"'
    game = (
        xml("costType", id="c", name="Crew", defaultCostLimit="9")
        + xml("costType", id="p", name="pts", defaultCostLimit="0.0")
        + "".join(xml("categoryEntry", id=each, name=each.title()) for each in ("big", "small"))
        + xml("forceEntry", force, xml("forceEntry", id="ally", name="Ally"), id="f", name="Main")
    )
    red = xml("catalogueLink", id="l", targetId="lib", importRootEntries="true") + "".join(own)
    return {
        "g.gst": f'<gameSystem id="g" name="Game" {head}>{game}</gameSystem>'.encode(),
        "red.cat": f'<catalogue id="r" name="Red" {head}>{red}</catalogue>'.encode(),
        "lib.cat": f'<catalogue id="lib" library="true" {head}>{library}</catalogue>'.encode(),
    }


def judge(data, *picks, mfv=None, **parts):
    catalogue = SYSTEM.convert(files_of(*data, **parts), "data").catalogue
    return SYSTEM.check(Roster(system="battlescribe", picks=picks, mfv=mfv), catalogue, None)


def of(card, *picks, count=1):
    return {"card": card, "picks": picks, "count": count}


def messages(report):
    return [each.message for each in report.findings]


def test_a_reason_says_whose_entry_it_means_where_only_some_count():
    absent = when("equalTo", "tug-flag", value=0, includeChildSelections="true")
    data = (
        entry("flag", tag="shared"),
        entry("tug", link("tug-flag", "flag")),
        entry("barge", link("barge-flag", "flag")),
        entry("horn", change("set", "hidden", "true", absent)),
    )
    assert messages(judge(data, "horn")) == ["Horn needs Flag."]
    assert messages(judge(data, "horn", of("barge", "flag"))) == ["Horn needs Flag of Tug."]


TUG = entry("tug", in_category("small"), entry("rope", type="upgrade"))


def test_a_category_that_allows_none_has_a_gauge_only_once_it_holds_something():
    force = xml("categoryLink", limit("max", 0), id="few", targetId="small")
    reports = (judge([TUG, entry("barge")], each, force=force) for each in ("barge", "tug"))
    assert ["Small" in [each.label for each in e.gauges] for e in reports] == [False, True]


FLEET = (of("tug", "rope", count=3), {"force": "ally", "picks": ["tug"]})


@pytest.mark.parametrize(
    ("repeat", "found"),
    [
        (every("tug"), 3),
        (every("small"), 3),
        (every("tug", includeChildForces="true"), 4),
        (every("tug", "roster"), 3),
        (every("rope"), 0),
        (every("rope", includeChildSelections="true"), 3),
        (every("upgrade", "roster", includeChildSelections="true"), 3),
        (every("any", "parent"), 4),
        (every("any", "self"), 0),
        (every("any", "primary-category"), 1),
        (every("tug", "small"), 3),
        (every("tug", "big"), 0),
        (every("tug", "f"), 3),
        (every("tug", value=2), 1),
        (every("tug", value=2, roundUp="true", repeats=5), 10),
        (every("tug", value=0), 0),
        (every("tug") + every("barge"), 4),
        (every("any", "roster", field="forces", includeChildForces="true"), 2),
        (every("f", "roster"), 1),
        (every("any", "roster", 100, "limit::p"), 2),
    ],
)
def test_a_query_counts_within_its_scope(repeat, found):
    barge = entry("barge", in_category("big"), dearer(repeat))
    assert judge([TUG, barge], "barge", *FLEET, mfv=250).points == found


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (when("instanceOf", "big", "ancestor"), True),
        (when("instanceOf", "small", "ancestor"), False),
        (when("instanceOf", "barge", "parent"), True),
        (when("notInstanceOf", "r", "primary-catalogue"), False),
        (when("lessThan", "any", "roster", 0, "limit::p"), True),
        (when("atLeast", "", value=0), False),
        (when("atLeast", "small", value=75, percentValue="true"), True),
        (when("greaterThan", "small", value=75, percentValue="true"), False),
        (when("atLeast", "tug") + when("equalTo", "barge", value=0), False),
        (xml("conditionGroup", when("atMost", "tug"), when("notEqualTo", "tug"), type="or"), True),
    ],
)
def test_a_condition(condition, holds):
    barge = entry("barge", in_category("big"), entry("flag", dearer(condition)))
    assert judge([TUG, barge], of("barge", "flag"), *FLEET).points == holds


def test_modifiers_apply_in_order_under_their_group_s_conditions():
    group = xml(
        "modifierGroup", when("atLeast", "tug"), change("set", "p", 7), dearer(every("tug"))
    )
    data = [TUG, entry("barge", group, change("decrement", "p", 0.5), cost=2)]
    assert (judge(data, "barge").points, judge(data, "barge", *FLEET).points) == (1.5, 9.5)


def test_a_link_adds_to_its_target_and_only_a_shared_limit_counts_every_link():
    def data(shared):
        gun = entry(
            "gun",
            limit("max", 1, "force", shared=shared, includeChildSelections="true"),
            tag="shared",
            cost=2,
        )
        return [gun, entry("tug", link("a", "gun", dearer())), entry("barge", link("b", "gun"))]

    apart, together = (
        judge(data(e), of("tug", "gun"), of("barge", "gun")) for e in ("false", "true")
    )
    assert (apart.points, apart.findings, apart.tree.nodes[1].offering.id) == (5, (), "a::gun")
    assert messages(together) == ["The fleet may have at most 1 Gun; it has 2."]


def test_a_minimum_fails_for_what_is_not_taken_unless_it_is_withheld():
    needs_tug = change("set", "hidden", "true", when("equalTo", "tug", value=0))
    data = [TUG, entry("barge", entry("hawser", limit("min", 1), needs_tug))]
    assert messages(judge(data, "barge")) == []
    assert messages(judge(data, "barge", "tug")) == ["Barge needs at least 1 Hawser; it has none."]
    assert messages(judge(data, of("barge", "hawser"))) == ["Hawser needs Tug."]


def test_what_is_hidden_until_a_condition_holds_says_so():
    shown = change("set", "hidden", "false", when("greaterThan", "any", "roster", 500, "limit::p"))
    report = judge([entry("liner", shown, hidden="true")], "liner", mfv=500)
    assert messages(report) == ["Liner can be taken only when the points limit is over 500."]


def test_a_modifier_moves_a_selection_into_a_limited_category():
    force = xml("categoryLink", limit("max", 1), id="k", targetId="big")
    grown = change("set-primary", "category", "big", when("atLeast", "rope", "self"))
    data = [entry("tug", entry("rope"), grown)]
    assert judge(data, of("tug", "rope"), "tug", force=force).legal
    (finding,) = judge(data, of("tug", "rope", count=2), force=force).findings
    assert finding.facts == {"card": "Big", "count": 2, "limit": 1, "over": 1, "gauge": "big"}


def test_a_limit_that_is_overdrawn_by_one_is_not_lifted():
    data = [TUG, entry("barge", limit("max", 2), change("decrement", "max", 1, every("tug")))]
    assert not judge(data, "barge", of("tug", count=3)).legal


def test_another_cost_has_its_own_limit_and_a_library_lends_its_entries():
    library = entry("raft", xml("cost", typeId="c", value=5), cost=1) + entry(
        "own", **{"import": "false"}
    )
    report = judge([], of("raft", count=2), "own", library=library)
    assert list(report.catalogue.faction_names) == ["red"]
    assert [each.rule for each in report.findings] == ["card.unknown", "data.limit"]
    assert report.findings[1].message == "The fleet comes to 10 Crew; its limit is 9. Cut 1."


def test_profiles_come_through_info_groups_with_their_modifiers():
    value = '<characteristics><characteristic typeId="mv">7"</characteristic></characteristics>'
    faster = change("increment", "mv", 1, every("tug"))
    types = xml("profileType", xml("characteristicType", id="mv", name="Mv"), id="t", name="Hull")
    group = xml("infoGroup", xml("profile", value, faster, id="h", typeId="t"), id="ig")
    group = group.replace("infoGroups", "sharedInfoGroups")
    barge = entry("barge", xml("infoLink", id="il", targetId="ig", type="infoGroup"))
    tree = judge([types, group, TUG, barge], "barge", "tug").tree
    assert [(e.type, e.values) for e in tree.infos(tree.units[0])] == [("Hull", {"Mv": '8"'})]


@pytest.mark.parametrize(
    ("inner", "named"),
    [
        (change("multiply", "p", 2), 'a modifier of the type "multiply"'),
        (dearer(when("before", "tug")), 'a condition of the type "before"'),
        (dearer(every("tug", "model-or-unit")), 'a repeat with the scope "model-or-unit"'),
        (dearer(when("atLeast", "mount")), 'a condition on the kind "mount"'),
        (change("increment", "p", 1, affects="all"), 'a modifier with "affects"'),
        (change("set", "mood", 2), 'a modifier of the field "mood"'),
        (dearer(when("atLeast", "tug", value="lots")), 'a condition whose value is "lots"'),
        (
            xml("categoryLink", limit("max", 0), targetId="big"),
            "a rule on an entry's link to a category",
        ),
        (limit("exactly", 9), 'a constraint of the type "exactly"'),
        (limit("min", 9, field="wishes"), 'a constraint on the field "wishes"'),
        (xml("association", id="a"), 'an element "associations"'),
        (link("x", "nothing"), 'a link to the missing entry "nothing"'),
    ],
)
def test_what_is_not_understood_is_reported_and_changes_no_verdict(inner, named):
    data = [TUG, entry("barge", inner, cost=3)]
    assert f"  {named}: Barge (Red)" in SYSTEM.convert(files_of(*data), "data").summary
    report = judge(data, "barge", "tug")
    assert (report.points, report.legal, [e.rule for e in report.findings]) == (
        3,
        True,
        ["data.unknown"],
    )
    assert judge(data, "tug").findings == ()


def test_entries_and_groups_that_hold_themselves_do_no_harm():
    ring = xml("selectionEntryGroup", link("a", "ring"), link("b", "box"), id="ring")
    ring = ring.replace("selectionEntryGroups", "sharedSelectionEntryGroups")
    data = [
        ring,
        entry("box", link("c", "ring"), tag="shared", cost=1),
        link("d", "box"),
        link("e", "e"),
    ]
    assert judge(data, of("box", of("box", "box"))).points == 3


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_zipped_files_give_the_same_catalogue():
    plain = files_of(TUG)
    packed = zipped({f"{name}z": zipped({name: data}) for name, data in plain.items()})
    assert (
        SYSTEM.convert(in_file(packed, "a.zip"), "a").catalogue
        == SYSTEM.convert(plain, "b").catalogue
    )


def test_a_changed_figure_is_refused_in_a_folder_and_in_a_pack(tmp_path):
    catalogue = SYSTEM.convert(files_of(entry("tug", cost=77)), "data").catalogue
    assert read_pack(pack(catalogue), "pack") == catalogue
    texts = catalogue.texts()
    texts["faction-red.json"] = texts["faction-red.json"].replace("77", "17")
    with pytest.raises(InputError, match=r"faction-red\.json: its figures were changed"):
        open_texts(texts, "pack")
    save_catalogue(catalogue, tmp_path)
    (tmp_path / "faction-red.json").write_text(texts["faction-red.json"])
    assert open_folder(tmp_path).fingerprint == catalogue.fingerprint  # It reads no faction.
    with pytest.raises(InputError, match="its figures were changed"):
        Context(open_folder(tmp_path)).check(Roster(system="battlescribe"))


def test_a_catalogue_that_release_1_1_compiled_keeps_its_fingerprint_and_seals():
    folder = FORMATS_1_1 / "compiled"
    report = load(folder / "copper.toml", Context(open_folder(folder / "cards"))).report
    assert (report.legal, report.catalogue.fingerprint, report.seal) == (
        True,
        "6bf5d7b215d8cb22",
        "6fb7-33ba-f652-8947",
    )


@pytest.mark.slow
def test_mutated_data_gives_a_catalogue_or_a_clear_refusal():
    files, chance = in_folder(SAMPLES / "battlescribe" / "cards"), random.Random(1)
    roster = load(
        SAMPLES / "battlescribe" / "copper.toml", Context(SYSTEM.convert(files, "d").catalogue)
    )
    judged = 0
    for _ in range(120):
        parts = files[name := chance.choice(sorted(files))].split(b'"')
        for _ in range(3):
            odd = [b"", b"-1", b"1e999", b"nan", b"0", b"<", chance.choice(parts[1::2])]
            parts[chance.randrange(1, len(parts), 2)] = chance.choice(odd)
        try:
            catalogue = SYSTEM.convert({**files, name: b'"'.join(parts)}, "data").catalogue
            report = SYSTEM.check(roster.report.fleet, read_pack(pack(catalogue), "p"), None)
            judged += bool(report.seal and report.gauges)
        except InputError as error:
            assert error.problems
    assert judged > 60


def test_a_unit_that_was_sound_is_judged_anew_when_what_it_depends_on_changes():
    small = change("set", "max", 0, when("lessThan", "any", "roster", 100, "limit::p"))
    hawser = entry("hawser", change("set", "hidden", "true", when("atLeast", "tug")))
    costly = entry("tar", limit("max", 0, field="p"), dearer(every("tug")))
    report = judge(
        [TUG, entry("barge", hawser, costly, entry("flag", limit("max", 1), small))],
        of("barge", "hawser"),
        of("barge", "tar"),
        of("barge", "flag"),
        mfv=100,
    )
    fleet, tug = report.fleet, RosterPick(card="tug")
    changed = (fleet, fleet.but(picks=(*fleet.picks, tug)), fleet.but(mfv=99))
    faults = [
        [e.squadron for e in SYSTEM.check(each, report.catalogue, None).errors] for each in changed
    ]
    assert faults == [[], [1, 2], [3]]


def test_what_is_not_understood_in_a_group_is_told_although_none_of_it_is_taken():
    group = xml("selectionEntryGroup", limit("exactly", 1), entry("rope"), id="gear", name="Gear")
    assert [e.rule for e in judge([entry("tug", group)], "tug").findings] == ["data.unknown"]


def test_a_group_s_change_of_category_passes_to_its_members():
    group = xml("selectionEntryGroup", change("add", "category", "big"), entry("rope"), id="gear")
    none = limit("max", 0, "force", includeChildSelections="true")
    force = xml("categoryLink", none, id="few", targetId="big")
    reports = [judge([entry("tug", group)], e, force=force) for e in ("tug", of("tug", "rope"))]
    assert [each.legal for each in reports] == [True, False]


@pytest.mark.parametrize(
    ("own_cost", "hulls", "findings"), [(0, 2, []), (0, 3, ["warning"]), (1, 3, ["error"])]
)
def test_a_limit_on_free_holders_warns_of_their_whole_cost(own_cost, hulls, findings):
    raised = change("increment", "max", 1, every("small", field="p"))
    data = (
        xml("categoryEntry", limit("max", 0, "force", "p"), raised, id="heavy", name="Heavy"),
        entry("line", in_category("heavy"), entry("hull", cost=10), cost=own_cost),
        entry("screen", in_category("small"), entry("boat", cost=20)),
    )
    report = judge(data, of("line", of("hull", count=hulls)), of("screen", "boat"))
    assert [each.severity for each in report.findings] == findings


@pytest.mark.parametrize(
    ("bound", "tugs", "findings"),
    [("max", 1, []), ("max", 2, ["warning"]), ("min", 1, []), ("min", 0, ["error"])],
)
def test_a_limit_in_the_roster_on_an_option_counts_it_although_it_does_not_say_so(
    bound, tugs, findings
):
    data = [entry("tug", entry("flag", limit(bound, 1, "roster"), type="upgrade"))]
    report = judge(data, "tug", *[of("tug", "flag")] * tugs)
    assert [each.severity for each in report.findings] == findings


def test_a_unit_of_a_category_that_its_force_does_not_list_gets_a_warning():
    data = [TUG, entry("barge", in_category("big")), entry("buoy")]
    force = xml("categoryLink", id="few", targetId="small")
    assert messages(judge(data, "tug", "buoy", force=force)) == []
    report = judge(data, "barge", force=force)
    assert messages(report) == ["The data lists no Big in Main, so Barge has no place there."]
    assert report.legal


def test_what_is_not_understood_about_a_minimum_is_told_once_taken_or_not():
    rope = entry("rope", limit("min", 0), change("set", "min", 1, when("before", "tug")))
    for pick in ("tug", of("tug", "rope")):
        report = judge([entry("tug", rope)], pick)
        assert [(e.rule, e.facts["card"]) for e in report.findings] == [("data.unknown", "Rope")]


def test_a_unit_that_is_named_after_its_model_is_not_said_to_have_itself():
    data = [entry("tug", entry("tug", limit("max", 1), type="model"), id="line")]
    assert messages(judge(data, of("tug", of("tug", count=2)))) == [
        "One unit may have at most 1 Tug; it has 2."
    ]


def test_a_folder_of_two_games_gives_the_one_whose_file_is_named(tmp_path):
    for name, data in files_of(TUG).items():
        (tmp_path / name).write_bytes(data)
        other = data.replace(b'"g"', b'"h"').replace(b"Game", b"Other").replace(b"Red", b"Blue")
        (tmp_path / f"other-{name}").write_bytes(other.replace(b'id="r"', b'id="b"'))
    with pytest.raises(InputError, match=r"Game and Other\. .* give its \.gst file"):
        import_cards(fetch(tmp_path), Library(), dry_run=True)
    catalogue = import_cards(fetch(tmp_path / "other-g.gst"), Library(), dry_run=True).catalogue
    assert (catalogue.info.name, [*catalogue.faction_names]) == ("other", ["blue"])


def test_one_faction_s_units_can_be_shared_out_among_forces():
    player = Player(SYSTEM.convert(files_of(TUG, entry("barge")), "data").catalogue)

    def forces():
        held = player.report.tree.forces
        return [(e.offering.name, *(unit.offering.name for unit in e.children)) for e in held]

    for name in ("Tug", "Barge", "Tug"):
        player.add(name)
    player.make("move", "A new Ally", (1,))
    last = player.make("move", "A new Ally", (1,))
    player.make("add", "Barge", near=last)
    assert forces() == [("Main", "Tug"), ("Ally", "Barge"), ("Ally", "Tug", "Barge")]
    for name, each in formats_of(player.catalogue).items():
        content = export(player.report, name)
        data = content.encode() if isinstance(content, str) else content
        back = load_bytes(data, f"a{each.suffix}", Context(player.catalogue)).report
        assert (name, back.seal) == (name, player.report.seal)
    assert player.make("move", "Main", (1, 0)) == (1,)
    assert forces() == [("Main", "Tug", "Barge"), ("Ally", "Tug", "Barge")]


def test_another_game_s_catalogues_without_its_own_file_say_what_is_missing(tmp_path):
    (tmp_path / "red.cat").write_bytes(files_of(TUG)["red.cat"])
    with pytest.raises(InputError, match=r"needs a readable \.gst file"):
        import_cards(fetch(tmp_path), Library(), dry_run=True)
