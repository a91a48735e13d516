"""What holds for every reader of cards: folders, packs, sheets and BattleScribe's files."""

import re
from random import Random

import pytest

from fleetforge.app.importing import open_source
from fleetforge.core.library import Library
from fleetforge.core.pack import label_text
from fleetforge.errors import InputError
from fleetforge.files.archives import members
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.folder import catalogue_from_texts
from fleetforge.systems.firestorm15.catalogue.sheets.writing import catalogue_csv, catalogue_xlsx
from support.battlescribe import small_fleet, zipped

READERS = ("folder", "pack", "sheet", "battlescribe")
ROUNDS = 40
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "accents apart": lambda text: text.replace("É", "E\u0301").encode(),
}
# Keys and fixed words, which unlike names may be in any case.
KEYWORDS = {
    ".toml": r'\b\w+(?= = )|"(?:cruiser|broadside|fore|jade)"|(?<=\[)[\w.]+(?=\])',
    ".json": r'"(?:fingerprint|name|\w{16})"',
    ".csv": r"^.*|Cruiser|Broadside|Fore",
    ".cat": r'(?<=name=")(?:Designation|Mv|Arc|Category)"|(?<=value=")(?:Cruiser|Fore|Primary)"',
}
SCRAPS = [b"", b"-1", b"9" * 30, b'"', b"\n", b"\0", b"\xff", b"[", b"{", b"=", b",", b"<", b"true"]


@pytest.fixture(scope="module")
def jade(cards):
    small = FleetCatalogue(cards.info, [cards.factions["jade"]])
    return edits.with_card(small, "jade", "reed", cards.cards["reed"].card.but(name="Élan d’Œuf"))


@pytest.fixture(scope="module")
def samples(jade):
    """Each reader's files as text, by name."""
    sheet = catalogue_csv(jade).decode("utf-8-sig").replace("\r\n", "\n")
    return {
        "folder": jade.texts(),
        "pack": jade.texts() | {"pack.json": label_text(jade)},
        "sheet": {"cartes-d’été.csv": sheet},
        "battlescribe": {"Flotte d’été.cat": small_fleet().decode()},
    }


def read(reader, files, folder):
    folder.mkdir(exist_ok=True)
    if reader in ("pack", "workbook"):
        files = {"cards.zip": zipped(files)}
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return open_source(str(folder if reader == "folder" else folder / name), Library())


def encoded(texts, encode=str.encode):
    return {name: encode(text) for name, text in texts.items()}


@pytest.fixture
def clean(reader, samples, tmp_path):
    catalogue = read(reader, encoded(samples[reader]), tmp_path / "clean")
    assert any(each.card.name.startswith("Élan") for each in catalogue.cards.values())
    return catalogue


@pytest.mark.parametrize("reader", READERS)
def test_any_encoding_and_line_end_reads_as_the_clean_file(reader, samples, clean, tmp_path):
    for habit, encode in SAVED_AS.items():
        assert read(reader, encoded(samples[reader], encode), tmp_path / "odd") == clean, habit


@pytest.mark.parametrize("reader", READERS)
def test_any_letter_case_reads_as_the_clean_file(reader, samples, clean, tmp_path):
    shouted = {}
    for name, text in samples[reader].items():
        loud = re.sub(KEYWORDS[name[name.rindex(".") :]], lambda found: found[0].upper(), text)
        assert loud != text
        shouted[name.upper()] = loud
    assert read(reader, encoded(shouted), tmp_path / "odd") == clean


def test_a_label_in_another_letter_case_still_guards_its_pack(samples, jade, tmp_path):
    texts = samples["folder"] | {"PACK.JSON": label_text(jade).replace(jade.fingerprint, "0" * 16)}
    with pytest.raises(InputError, match="changed after it was packed"):
        read("pack", encoded(texts), tmp_path)


def damaged(data, random):
    """With a few words, or bytes, cut out, repeated or replaced."""
    for _ in range(random.randint(1, 3)):
        start, end = random.choice([e.span() for e in re.finditer(rb"\w+|\W", data)] or [(0, 0)])
        piece = random.choice([*SCRAPS, data[start:end] * 2, data[end : end + 40]])
        data = data[:start] + piece + data[end:]
    return data


def outcome(reader, files, folder):
    try:
        catalogue = read(reader, files, folder)
    except InputError as error:
        assert all(str(folder) in each for each in error.problems[:1]), error
        return "refused"
    assert catalogue_from_texts(catalogue.texts(), "saved") == catalogue
    return "read"


@pytest.mark.parametrize("reader", [*READERS, "workbook"])
def test_a_damaged_file_gives_a_catalogue_or_a_refusal(reader, samples, jade, tmp_path):
    if reader == "workbook":
        files = {str(each.path): each.read() for each in members(catalogue_xlsx(jade), "")}
    else:
        files = encoded(samples[reader])
    random, outcomes = Random(reader), set()
    for _ in range(ROUNDS):
        name = random.choice(sorted(files))
        outcomes.add(outcome(reader, files | {name: damaged(files[name], random)}, tmp_path))
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("reader", ["pack", "battlescribe"])
def test_a_damaged_zip_gives_a_catalogue_or_a_refusal(reader, samples, tmp_path):
    random, whole = Random(reader), zipped(encoded(samples[reader]))
    files = ({"cards.zip": damaged(whole, random)} for _ in range(ROUNDS))
    assert "refused" in {outcome("zip", each, tmp_path) for each in files}
