"""A pack: a catalogue's files in one zip, with a label that states its fingerprint."""

import io
import zipfile

from fleetforge.core.catalogue import INFO_FILE, Catalogue
from fleetforge.core.library import is_data_file, open_texts
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.archives import ZipMember, is_zip, members
from fleetforge.files.documents import parse, validated
from fleetforge.files.record import Name, Version, Versioned
from fleetforge.files.text import decode, file_stem
from fleetforge.files.writing import to_data, to_json

LABEL_FILE = "pack.json"


class PackLabel(Versioned):
    """`pack.json`."""

    name: Name
    version: Version
    fingerprint: Name


def label_text(catalogue: Catalogue) -> str:
    info = catalogue.info
    label = PackLabel(name=info.name, version=info.version, fingerprint=catalogue.fingerprint)
    return to_json(to_data(label))


def pack_name(catalogue: Catalogue) -> str:
    return f"{file_stem(catalogue.info.name)}-{file_stem(catalogue.info.version)}.zip"


def pack(catalogue: Catalogue) -> bytes:
    """The same bytes on any machine and day. So nothing is compressed: zlib's versions differ."""
    file = io.BytesIO()
    texts = catalogue.texts() | {LABEL_FILE: label_text(catalogue)}
    with zipfile.ZipFile(file, "w") as archive:
        for name in sorted(texts):
            member = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, texts[name].encode())
    return file.getvalue()


def is_pack(data: bytes, place: str) -> bool:
    return is_zip(data) and any(e.path.name.lower() == INFO_FILE for e in members(data, place))


def read_pack(data: bytes, place: str) -> Catalogue:
    """A zipped catalogue folder will do too, but has no fingerprint to be checked against."""
    files = _catalogue_files(data, place)
    texts = {
        name: _text(each)
        for name, each in files.items()
        if is_data_file(name) and name.lower() != LABEL_FILE
    }
    label = next((_label(each) for name, each in files.items() if name.lower() == LABEL_FILE), None)
    catalogue = open_texts(texts, place)
    if label and label.fingerprint.lower() != catalogue.fingerprint:
        raise InputError(
            f"{place}: its figures were changed after it was packed: the fingerprint is "
            f"{catalogue.fingerprint}, not {label.fingerprint}. Get it again from whoever made it."
        )
    return catalogue


def _catalogue_files(data: bytes, place: str) -> dict[str, ZipMember]:
    everything = list(members(data, place))
    folders = [each.path.parent for each in everything if each.path.name.lower() == INFO_FILE]
    if len(folders) != 1:
        raise InputError(f"{place}: a pack holds one {INFO_FILE}; this zip has {len(folders)}.")
    files = [each for each in everything if each.path.parent == folders[0]]
    if len({each.path.name for each in files}) < len(files):
        raise InputError(f"{place}: the zip holds two files of one name.")
    size = sum(each.info.file_size for each in files if is_data_file(each.path.name))
    if size > limits.DOCUMENT_BYTES:
        raise InputError(
            f"{place}: its cards are over {limits.in_megabytes(limits.DOCUMENT_BYTES)}."
        )
    return {each.path.name: each for each in files}


def _text(member: ZipMember) -> str:
    return decode(member.read(), member.place)


def _label(member: ZipMember) -> PackLabel:
    return validated(PackLabel, parse(_text(member), "json", member.place), member.place)
