"""A saved mail taken apart: who sent it, what it says and what is attached."""

import email
import email.policy
import email.utils
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import EmailMessage
from typing import Any

from fleetforge.errors import InputError
from fleetforge.files.text import cause_of, decode, printable
from fleetforge.reading.containers.webpages import page_text

_MOST_PARTS = 200
_TRAPPINGS = ("signature", "text/vcard", "text/x-vcard", "text/calendar")


@dataclass(frozen=True, slots=True)
class Mail:
    sender: str | None
    address: str | None
    sent: datetime | None
    body: str
    attachments: tuple[tuple[str, bytes], ...]
    pictures: tuple[tuple[str, bytes], ...]  # Shown in the body: a logo, or a photo of the list.


def read_mail(data: bytes, place: str) -> Mail:
    if not data[:2].isascii() or b"\0" in data[:2]:  # Saved again, with a byte order mark.
        data = decode(data, place).encode()
    try:
        return _mail(email.message_from_bytes(data, policy=email.policy.default), place)
    except InputError:
        raise
    except Exception as error:  # Malformed headers fail in many ways.
        raise InputError(f"{place}: not a readable mail: {cause_of(error)[:200]}.") from None


def _mail(message: EmailMessage, place: str) -> Mail:
    parts = list(_leaves(message))
    if len(parts) > _MOST_PARTS:
        raise InputError(f"{place}: the mail has over {_MOST_PARTS} parts.")
    body = "\n".join(_text(each, place) for each in parts if _is_body(each))
    files = [each for each in parts if not (_is_body(each) or _is_trapping(each))]
    named = [(each, (_name(each, n), _content(each))) for n, each in enumerate(files, 1)]
    attachments = tuple(file for each, file in named if not _is_picture(each))
    pictures = tuple(file for each, file in named if _is_picture(each))
    name, address = (_clean(each) for each in email.utils.parseaddr(str(message["From"] or "")))
    return Mail(
        name or address or None, address or None, _sent(message), body, attachments, pictures
    )


def _leaves(part: Any) -> Iterator[Any]:
    """Every part that holds content; of alternatives, only the plainest that is not blank."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    choices = [list(_leaves(each)) for each in part.get_payload()]
    leaves = [leaf for each in choices for leaf in each]
    if part.get_content_subtype() == "alternative":
        said = (each for each in choices if any(_is_body(p) and _content(p).strip() for p in each))
        chosen = next(said, [])
        leaves = [leaf for leaf in leaves if not _is_body(leaf) or leaf in chosen]
    yield from leaves


def _is_body(part: Any) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.is_attachment() and not part.get_filename()


def _is_trapping(part: Any) -> bool:
    return bool(part.get_content_type().endswith(_TRAPPINGS))


def _is_picture(part: Any) -> bool:
    return part.get_content_maintype() == "image" and not part.is_attachment()


def _content(part: Any) -> bytes:
    if part.is_multipart():  # A forwarded mail.
        return bytes(part.get_payload(0).as_bytes())
    return part.get_payload(decode=True) or b""


def _text(part: Any, place: str) -> str:
    try:
        text = _content(part).decode(_charset(part))
    except (LookupError, UnicodeError):
        text = decode(_content(part), place)
    text = text.replace("\r\n", "\n")
    if str(part.get_param("format", "")).lower() == "flowed":
        gap = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
        text = re.sub(r"(?m)^ ", "", re.sub(r"(?<=[^\n]{50}) \n(?:>+ ?)?(?=\S)", gap, text))
    return page_text(text) if part.get_content_subtype() == "html" else text


def _charset(part: Any) -> str:
    stated = part.get_content_charset() or "utf-8"
    return "cp1252" if stated == "iso-8859-1" else stated  # As mail programs read it.


def _name(part: Any, number: int) -> str:
    ending = ".eml" if part.get_content_maintype() == "message" else ""
    name = re.split(r"[/\\]", _clean(part.get_filename() or ""))[-1].strip(". ")
    return name or f"attachment-{number}{ending}"


def _clean(text: str) -> str:
    return printable(text).strip()[:200]


def _sent(message: EmailMessage) -> datetime | None:
    try:
        sent = email.utils.parsedate_to_datetime(str(message["Date"]))
    except (ValueError, OverflowError):
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
