"""Telling what kind of file some bytes are, without loading a library to read it."""

import re
from pathlib import PurePath
from typing import Literal

from fleetforge.core.doubts import UnreadableKindError
from fleetforge.files.archives import is_zip, members
from fleetforge.files.documents import Syntax

Kind = Literal["text", "mail", "mailbox", "word", "sheet", "pdf", "archive", "roster"]

_SAVE_AS = "Save it as .docx, .xlsx or plain text."
_UNREADABLE = (
    (rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}", "a photo", ""),
    (rb"\0...ftyp(?:hei|mif|avif)", "a photo", ""),
    (rb"\0...ftyp|RIFF....(?:WAVE|AVI )|ID3[\x02-\x04]|OggS\0", "a recording", ""),
    (rb"\xd0\xcf\x11\xe0", "an older or protected Office file", _SAVE_AS),
    (
        rb"x\x9f>\x22",
        "Outlook's winmail.dat",
        "Save the mail that it came with, or ask for plain text.",
    ),
    (rb"\{\\rtf", "a Rich Text file", _SAVE_AS),
    (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis", "an OpenDocument file", _SAVE_AS),
    (rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b", "an archive other than a zip", "Unpack it first."),
)
_ROSTER = rb"\W*(?:<[?!][^>]*>\s*)*<(?:\w+:)?roster\b"  # `<?xml ...?><roster`.
APPLE_ENDINGS = (".pages", ".numbers")
APPLE_FILE = ("an Apple Pages or Numbers file", "Export it as Word, Excel or plain text.")
NEXT_MAIL = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[!-9;-~]+:)", re.M)
"""The line that opens each mail of a mailbox."""

_OUTLOOK_MARK = "__substg1.0_".encode("utf-16-le")
_PHOTO_ENDINGS = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".heic", ".bmp", ".tif", ".tiff")
_MAIL_HEADERS = rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+\r?\n"
_MAIL_MARK = rb"(?im)^(?:mime-version|content-type|message-id|received):"
_FENCED = re.compile(r"```\w*[ \t]*(\n.*\n)[ \t]*```", re.DOTALL)
_JSON_START = r'\s*(?:(?://|#).*\n\s*)?(?:\{\s*(?:"[^"\n]*"\s*:|\}|\Z)|\[\s*\{)'
_TOML_START = re.compile(rb"#|[a-z]+ *=")
_TOML_LINE = (
    r"""(?im)^[ \t]*(?:\[\[squadrons|(?:ships|squadrons)[ \t]*=[ \t]*\[|"""
    r"""(?:game|system)[ \t]*=[ \t]*["'])"""
)


def kind_of(data: bytes, place: str) -> Kind:
    """Raises UnreadableKindError for a file that holds nothing to read."""
    if is_plain_toml(data, place):
        return "text"  # The usual case, which a long batch should not try every signature on.
    suffix = PurePath(place).suffix.lower()
    if is_outlook_mail(data):
        return "mail"
    for signature, kind, advice in _UNREADABLE:
        if re.match(signature, data, re.DOTALL):
            raise UnreadableKindError(place, kind, advice)
    if is_zip(data):
        return _zip_kind(data, place)
    if re.match(_ROSTER, data[:1024].replace(b"\0", b"")):
        return "roster"
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    if suffix in _PHOTO_ENDINGS:
        raise UnreadableKindError(place, "a photo")
    if NEXT_MAIL.match(data):
        return "mailbox" if NEXT_MAIL.search(data, 1) else "mail"
    return "mail" if suffix == ".eml" or _starts_as_mail(data) else "text"


def is_plain_toml(data: bytes, place: str) -> bool:
    return place.lower().endswith(".toml") and _TOML_START.match(data) is not None


def is_outlook_mail(data: bytes) -> bool:
    return data.startswith(b"\xd0\xcf\x11\xe0") and _OUTLOOK_MARK in data


def syntax_of(text: str, place: str) -> Syntax | None:
    """None for a typed list. A broken fleet file must still be known for what it is."""
    if place.lower().endswith(".toml"):
        return "toml"
    if place.lower().endswith(".json") or re.match(_JSON_START, text):
        return "json"
    return "toml" if re.search(_TOML_LINE, text) else None


def unfenced(text: str) -> str:
    """A fleet file or a session, without the code fence in which it was pasted into a chat."""
    fenced = _FENCED.fullmatch(text.strip())
    return fenced[1] if fenced and syntax_of(fenced[1], "") else text


def _zip_kind(data: bytes, place: str) -> Kind:
    names = {str(each.path) for each in members(data, place)}
    if len(names) == 1 and min(names).lower().endswith(".ros"):
        return "roster"
    if place.lower().endswith(APPLE_ENDINGS) or "Index/Document.iwa" in names:
        raise UnreadableKindError(place, *APPLE_FILE)
    if "[Content_Types].xml" not in names:
        return "archive"
    if any(name.startswith("word/") for name in names):
        return "word"
    if any(name.startswith("xl/") for name in names):
        return "sheet"
    raise UnreadableKindError(place, "an Office file other than Word or Excel", _SAVE_AS)


def _starts_as_mail(data: bytes) -> bool:
    headers = re.match(_MAIL_HEADERS, data[:100_000])
    return bool(headers and re.search(_MAIL_MARK, headers[0]))
