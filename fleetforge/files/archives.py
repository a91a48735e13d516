"""Reading a zip in memory, within limits. Members' names are never used as paths."""

import io
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import cause_of, within_limit

_IS_UTF_8 = 0x800


class ZipMember(NamedTuple):
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo
    place: str

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(_name_of(self.info).replace("\\", "/"))

    def read(self, limit: int = limits.DOCUMENT_BYTES) -> bytes:
        if self.info.flag_bits & 1:
            raise InputError(f"{self.place}: it is protected by a password.")
        try:
            with self.archive.open(self.info) as file:
                data = file.read(limit + 1)
        except Exception as error:  # Each compression method has errors of its own.
            raise InputError(f"{self.place}: cannot be unpacked: {cause_of(error)}.") from None
        return within_limit(data, self.place, limit)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(data: bytes, place: str) -> Iterator[ZipMember]:
    """The files of a zip, without folders and the droppings of macOS."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
        raise InputError(f"{place}: not a readable zip: {cause_of(error)}.") from None
    _check_size(archive.infolist(), place)
    for info in archive.infolist():
        member = ZipMember(archive, info, f"{place}/{_name_of(info)}")
        junk = "__MACOSX" in member.path.parts or member.path.name == ".DS_Store"
        if not (info.filename.endswith(("/", "\\")) or junk):
            yield member


def _name_of(info: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and with their accents apart."""
    name = info.filename
    if not (info.flag_bits & _IS_UTF_8 or name.isascii()):
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def _check_size(infos: list[zipfile.ZipInfo], place: str) -> None:
    if len(infos) > limits.ZIP_MEMBERS:
        raise InputError(f"{place}: the zip holds over {limits.ZIP_MEMBERS:,} files.")
    if sum(info.file_size for info in infos) > limits.ZIP_UNPACKED_BYTES:
        most = limits.in_megabytes(limits.ZIP_UNPACKED_BYTES)
        raise InputError(f"{place}: the zip unpacks to over {most}.")
