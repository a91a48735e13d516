import pytest

from fleetforge.app import importing
from fleetforge.core.library import Library
from fleetforge.core.own_copies import is_editable
from fleetforge.core.pack import pack
from fleetforge.errors import InputError, SaveError
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from support.battlescribe import small_fleet, zipped
from support.loopback import serving
from support.paths import CONFORMANCE, ROOT

ARCHIVE = zipped({"data-master/Umber_Fleet.cat": small_fleet(), "data-master/README.md": "Hello"})


def installed():
    return [each.spec for each in Library().installed() if not each.is_bundled]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


@pytest.mark.parametrize(
    ("file", "content", "source"),
    [
        ("data/Umber.cat", small_fleet(), "data"),
        ("data/unpacked/UMBER.CAT", small_fleet(), "data"),
        ("data/Umber.catz", zipped({"Umber.cat": small_fleet()}), "data"),
        ("Umber.cat", small_fleet(), "Umber.cat"),
        ("data.zip", ARCHIVE, "data.zip"),
        ("data.bsr", zipped({"Umber.catz": zipped({"Umber.cat": small_fleet()})}), "data.bsr"),
    ],
    ids=["folder", "nested", "catz", "file", "zip", "bsr"],
)
def test_battlescribe_data_is_installed_with_a_report(run, tmp_path, file, content, source):
    write(tmp_path / file, content)
    result = run("cards", "import", tmp_path / source)
    assert result.exit_code == 0
    assert "3 ships of 1 faction" in result.stdout
    assert "2nd edition figures, with house percentages" in result.stdout
    catalogue = Library().open("bsdata")
    assert catalogue.find_card("sea dog").card.name == "Otter"
    details = catalogue.folder / importing.DETAILS_FILE
    assert str(details) in result.stdout
    assert "Otter (Umber): Sea Dog" in details.read_text("utf-8")


def test_bsdata_is_short_for_the_repositorys_archive(run, monkeypatch):
    asked = []
    monkeypatch.setattr(importing, "download", lambda url: asked.append(url) or ARCHIVE)
    assert run("cards", "import", "bsdata").exit_code == 0
    assert asked == ["https://github.com/BSData/Firestorm-Armada-v2/archive/HEAD.zip"]
    assert installed() == ["bsdata@3"]


def test_a_failed_download_or_import_leaves_nothing(run, home):
    broken = zipped({"A.cat": b"", "B.cat": small_fleet()[:500]})
    pages = {"/ok.zip": ARCHIVE, "/cut.zip": ARCHIVE[:200], "/bad.zip": broken, "/page": b"<html>"}
    causes = {
        "/no.zip": "404",
        "/cut.zip": "not a readable zip",
        "/bad.zip": "B.cat: not valid XML",
    }
    with serving(pages) as site:
        for path, cause in (causes | {"/page": "this is a web page"}).items():
            result = run("cards", "import", site + path)
            assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
            assert list(home.iterdir()) == []
        assert run("cards", "import", f"{site}/ok.zip").exit_code == 0
    assert installed() == ["bsdata@3"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("B.cat", small_fleet()[:500], "not valid XML"),
        ("B.cat", b"<roster/>", "this XML is not"),
        ("B.catz", ARCHIVE[:200], "not a readable zip"),
    ],
    ids=["cut", "roster", "catz"],
)
def test_one_odd_file_is_named_and_left_out(run, tmp_path, name, content, cause):
    file = write(tmp_path / "data.zip", zipped({"A.cat": small_fleet(), name: content}))
    result = run("cards", "import", file)
    assert (result.exit_code, installed()) == (0, ["bsdata@3"])
    assert f"1 file could not be read:\n  {file}/{name}: {cause}" in result.stdout


def test_newer_data_goes_beside_the_old_and_changed_data_needs_replace(run, tmp_path):
    file = write(tmp_path / "Umber.cat", small_fleet())
    assert [run("cards", "import", file).exit_code for _ in range(2)] == [0, 0]
    write(file, small_fleet(revision=12))
    run("cards", "import", file)
    assert installed() == ["bsdata@12", "bsdata@3"]
    write(file, small_fleet(revision=12).replace(b"170.0", b"175.0"))
    assert "already installed" in run("cards", "import", file).stderr
    assert run("cards", "import", file, "--yes").exit_code == 0
    assert Library().open("bsdata").find_card("Elan").card.cost == 175


def test_a_folder_is_written_instead_and_never_over_another_catalogue(run, tmp_path):
    file, out = write(tmp_path / "data.zip", ARCHIVE), tmp_path / "out"
    assert (
        run("cards", "import", file, "-o", out, "--name", "club", "--version", "2").exit_code == 0
    )
    assert "holds another catalogue" in run("cards", "import", file, "-o", out).stderr
    assert load_catalogue(out).label == "club 2"
    assert installed() == []


def test_a_dry_run_saves_nothing(run, tmp_path, home):
    result = run("cards", "import", write(tmp_path / "data.zip", ARCHIVE), "--dry-run")
    assert "Nothing was saved; this would be bsdata 3." in result.stdout
    assert list(home.iterdir()) == []


def test_a_catalogues_folder_is_installed_as_it_is(run, cards):
    assert run("cards", "import", CONFORMANCE / "cards").exit_code == 0
    assert Library().open("conformance") == cards
    assert run("cards", "import", ROOT / "stat_cards").exit_code == 0
    assert installed() == ["conformance@1"]


def test_a_pack_is_installed_from_a_url(run, cards):
    with serving({"/club.zip": pack(cards)}) as site:
        assert run("cards", "import", f"{site}/club.zip").exit_code == 0
    assert Library().open("conformance") == cards


def test_a_pack_that_the_builder_opens_keeps_its_fingerprint(tmp_path, cards):
    source = importing.fetch(write(tmp_path / "club.zip", pack(cards)))
    done = importing.import_cards(source, Library())
    assert done.catalogue == cards
    assert not is_editable(done.catalogue)


def test_a_partial_sheet_changes_nothing_until_it_is_agreed(run, tmp_path, monkeypatch):
    monkeypatch.setattr("fleetforge.cli.importing.has_terminal", lambda: True)
    sheet = write(tmp_path / "costs.csv", b"Class,Cost\nRazorthorn,999\n")
    with pytest.raises(SaveError, match="999"):
        importing.import_cards(importing.fetch(sheet), Library())
    assert "999" in run("cards", "import", sheet, input="n\n").stdout
    assert installed() == []
    assert run("cards", "import", sheet, "--yes").exit_code == 0
    assert Library().open("my-house").find_card("Razorthorn").card.cost == 999


def test_a_zip_of_other_things_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds neither"):
        importing.fetch(write(tmp_path / "photos.zip", zipped({"ship.jpg": "a"})))


@pytest.mark.parametrize(("name", "cause"), [("", "holds neither"), ("x" * 300, "no such file")])
def test_a_source_without_cards_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        importing.fetch(tmp_path / name)
