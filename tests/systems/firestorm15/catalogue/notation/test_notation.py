import pytest

from fleetforge.systems.firestorm15.catalogue.cards import Option, Weapon
from fleetforge.systems.firestorm15.catalogue.notation.fields import FieldError
from fleetforge.systems.firestorm15.catalogue.notation.options import (
    read_option,
    read_options,
    write_option,
)
from fleetforge.systems.firestorm15.catalogue.notation.references import read_card
from fleetforge.systems.firestorm15.catalogue.notation.squadrons import read_squadron
from fleetforge.systems.firestorm15.catalogue.notation.values import read_number
from fleetforge.systems.firestorm15.catalogue.notation.weapons import (
    read_mars,
    read_weapon,
    write_weapon,
)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((each, 6) for each in ("6", '6"', "6”", "6''", "6 in", "+6", "6.0", "6,00", "06", "６")),
        ("30 %", 30),
        ("180 pts", 180),
        ("1,200", 1200),
        ("−5", -5),
    ],
)
def test_numbers(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    "text", ["6.5", "0.3", "0,300", "1.200", "6 7", "six", "=A1", "1e3", "9" * 5000]
)
def test_what_is_no_whole_number_is_refused(text):
    with pytest.raises(ValueError, match=r"whole number|fraction"):
        read_number(text)


@pytest.mark.parametrize(
    "text",
    [
        *("2-3", "2 – 3", "2 to 3", "2/3", "2-3 models", "03-Feb", "2-Mar", "Feb 3", "02. Mrz"),
        *("2/3/2026", "03.02.2026", "3/2/26", "2026-02-03", "2026-03-02 00:00:00", "3-Feb-26"),
        *("2 or 3", "3-févr.", "02-mrt", "3 lut", "02.мар", "2.maalis", "3.2."),
        *("2月3日", "2026年3月2日", "02월 03일", "3 de febrero", "márc. 02"),
    ],
)
def test_squadron_sizes_even_as_dates(text):
    assert read_squadron(text) == {"min": 2, "max": 3}


@pytest.mark.parametrize("text", ["46056", "1940-02-01", "2015-02-01", "26-02-03"])
def test_a_date_that_cannot_be_undone_is_named(text):
    with pytest.raises(ValueError, match=f"turned this size into the date {text}"):
        read_squadron(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("b ps 8 10 6 2", "Broadside Port/Starboard 8/10/6/2"),
        ("Starboard / Port 8-10-6-2", "Broadside Port/Starboard 8/10/6/2"),
        ("tu 6 7 4", "Turret 360 6/7/4/-"),
        ("Turrets 360° 6/7/4/–", "Turret 360 6/7/4/-"),
        ("gun rack - 9 - 2", "Gun Rack Port/Starboard -/9/-/2"),
        ("Fore (Fixed): 5, 6, 3, -", "Broadside Fore Fixed 5/6/3/-"),
        ("Fore Torpedoes 5 5 6 6 (pack)", "Torpedo Fore 5/5/6/6 (Pack Hunters)"),
        ("Railgun: f fixed 9 9 [Kinetic]", "Railgun: Broadside Fore Fixed 9/9/-/- [Kinetic]"),
    ],
)
def test_weapons(typed, meant):
    assert write_weapon(read_weapon(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("broadside 8 10 6 2", "needs an arc"), ("fore 1 2 3 4 5", "four"), ("laser f 1", '"laser"')],
)
def test_a_weapon_is_never_guessed(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_weapon(typed)


def test_mars():
    mars = read_mars("elite; Repair Shuttles 2, maneuverable\nNO FSD")
    labels = ["Elite Crew", "Repair Shuttles (2)", "Manoeuverable", "No FSD"]
    assert [each.label for each in mars] == labels
    with pytest.raises(ValueError, match=r"could be Reinforced Fore or.*Did you mean Agile"):
        read_mars("reinforced, agilee")


def test_options():
    first, second = read_options(
        'Mk 2 Drive 5, +1" Mv, max 2; Hardpoints (pick 2):\nCheap: -5, no fsd'
    )
    drive = Option(id="mk-2-drive", name="Mk 2 Drive", cost=5, max=2, stats={"mv": 1})
    assert (first.name, first.pick, first.options) == ("Options", None, (drive,))
    assert second.pick == 2
    assert second.options == (Option(id="cheap", name="Cheap", cost=-5, mars=["no-fsd"]),)


def test_every_effect_of_an_option_has_words():
    text = (
        "Refit: 5 pts, max 2, Sh +1, cloak, Agile, no Scout, weapon Turret 360 1/2/-/-, "
        "no weapon 2, change weapon 1+guns to Beam: as before (Biohazard Ammo), rule Durable, "
        "no rule Brittle, alias Rebuild, id r"
    )
    assert write_option(read_option(text)) == text


def test_what_words_cannot_say_goes_in_a_tail():
    weapon = Weapon(kind="turret", arc="all", dice=(1, 2, 3, 4), notes="a; b")
    assert write_weapon(weapon) == 'Turret 360 1/2/3/4 { notes = "a; b" }'


@pytest.mark.parametrize(
    "title", ["Heavy Cruiser", "R&D Cruiser", "Battle Carrier", "Space Station"]
)
def test_a_printed_title_is_a_designation(cards, title):
    assert read_card({"Designation": title}, cards.cards["warden"].card).type_label == title


def test_a_retyped_option_keeps_its_id(cards):
    card = read_card({"Options": "extra shield: 20, Sh +1"}, cards.cards["bastion"].card)
    assert [(each.id, each.cost) for each in card.options] == [("shield", 20)]


def test_each_fault_names_its_field(cards):
    with pytest.raises(FieldError) as caught:
        read_card({"MARs": "x, y", "DR": "0", "Cost": "lots"}, cards.cards["bastion"].card)
    assert [label for label, _ in caught.value.faults] == ["Cost", "DR", "MARs", "MARs"]
