import pytest

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.archives import members
from fleetforge.files.text import decode, printable, read_bytes, slug
from support.battlescribe import zipped


def test_a_file_past_its_limit_is_refused(tmp_path):
    path = tmp_path / "list.toml"
    path.write_bytes(b"#" * limits.FLEET_BYTES)
    assert len(read_bytes(path, limits.FLEET_BYTES)) == 1_000_000
    path.write_bytes(b"#" * (limits.FLEET_BYTES + 1))
    with pytest.raises(InputError, match="over the limit of 1 MB"):
        read_bytes(path, limits.FLEET_BYTES)


def test_a_picture_is_not_text():
    with pytest.raises(InputError, match=r"photo: this is not"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "photo")


@pytest.mark.parametrize(
    "text", ["Fleet: Ω\n3 x Pilgrim\n", "Dart™", "\u200e3 Darts", "£15", "• é\n"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_short_text_is_decoded_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding), "a") == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_a_list_without_a_byte_order_mark_is_decoded(encoding):
    text = "Müller’s list\n• 3 × Dart\n"
    assert decode(text.encode(encoding), "a") == text


def test_printable_text_cannot_steer_a_terminal():
    assert printable("a\x1b[2Jb\x9b\u202e\nc\t[/red] é") == "a\ufffd[2Jb\ufffd\ufffd c [/red] é"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Zoë's Third Line", "zoes-third-line"),
        ("../../etc/passwd", "etc-passwd"),
        ("C:\\lists\\NUL", "c-lists-nul"),
        ("NUL", "nul-1"),
        ("Флот", "флот"),
        ("???", "unnamed"),
    ],
)
def test_a_slug_is_a_safe_file_name(name, expected):
    assert slug(name) == expected


def test_a_zip_gives_its_files_without_droppings():
    data = zipped({"lists/": "", "lists/a.txt": "A", "__MACOSX/lists/._a.txt": "junk"})
    assert [(each.place, each.read()) for each in members(data, "z")] == [("z/lists/a.txt", b"A")]


@pytest.mark.parametrize(
    ("limit", "words"), [("ZIP_MEMBERS", "files"), ("ZIP_UNPACKED_BYTES", "MB")]
)
def test_a_zip_past_a_limit_is_refused(limit, words, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=f"z: the zip .* over .*{words}"):
        list(members(zipped({"a": "A", "b": "B"}), "z"))


def test_a_damaged_zip_is_refused():
    with pytest.raises(InputError, match="not a readable zip"):
        list(members(zipped({"a": "A"})[:-9], "z"))
