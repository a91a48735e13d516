"""A saved mail taken apart: who sent it, what it says and what is attached."""

import email
import email.policy
import email.utils
import html
import io
import re
import struct
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.message import EmailMessage
from typing import Any

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import cause_of, decode, plain_text, printable
from fleetforge.reading.containers.kinds import is_outlook_mail
from fleetforge.reading.containers.webpages import page_lines, page_text
from fleetforge.reading.lines import RawLine, document_of, raw_lines
from fleetforge.reading.quoting import FORWARDED, first_sender

_MOST_PARTS = 200
_TRAPPINGS = ("signature", "text/vcard", "text/x-vcard", "text/calendar")
_WINMAIL = b"x\x9f>\x22"
_WINMAIL_NAME, _WINMAIL_DATA = 0x8010, 0x800F


@dataclass(frozen=True, slots=True)
class Mail:
    sender: str | None
    address: str | None
    sent: datetime | None
    subject: str
    body: str  # Its plainest part, by which decisions know the mail and its lines.
    page: str | None  # Its HTML part, which shows what the sender saw.
    attachments: tuple[tuple[str, bytes], ...]
    pictures: tuple[tuple[str, bytes], ...]  # Shown in the body: a logo, or a photo of the list.

    def as_first_sent(self) -> "Mail":
        """A mail that only forwards another is that one's sender's, and its date is unknown."""
        text = f"Subject: {self.subject}\n{self.body}"
        if not (sender := first_sender(document_of(text[: limits.FREE_CHARACTERS], "").page)):
            return self
        found = re.search(r"[^\s<>\[\]:]{1,100}@[^\s<>\[\]]{1,100}", sender)
        address = found[0] if found else None
        name = _clean(re.sub(r"[<\[].*", "", sender)).strip('"') or address
        return replace(self, sender=name, address=address, sent=None)

    def lines(self, settled: Collection[int] = ()) -> list[RawLine]:
        lines = self._body_lines(settled)
        if FORWARDED.match(f"Subject: {self.subject}"):  # Outlook's body looks like a reply's.
            number = max(each.number for each in lines) + 1
            lines.append(RawLine(number, "Forwarded message", mark="note"))
        return lines

    def _body_lines(self, settled: Collection[int]) -> list[RawLine]:
        body = plain_text(self.body.replace("\0", " "))
        if self.page is None:
            return raw_lines(body)
        lines = page_lines(plain_text(self.page.replace("\0", " ")), body, settled)
        # Some programs put only a notice in the HTML part.
        is_whole = 2 * _words(" ".join(e.text for e in lines)) > _words(re.sub("<.*?>", "", body))
        return lines if is_whole else raw_lines(body)


def _words(text: str) -> int:
    return len(re.findall(r"(?<!\S)\w+", text))


def read_mail(data: bytes, place: str) -> Mail:
    try:
        if is_outlook_mail(data):
            return _mail(_from_outlook(data), place)
        if not data[:2].isascii() or b"\0" in data[:2]:  # Saved again, with a byte order mark.
            data = decode(data, place).encode()
        return _mail(email.message_from_bytes(data, policy=email.policy.default), place)
    except InputError:
        raise
    except Exception as error:  # Malformed headers fail in many ways.
        raise InputError(f"{place}: not a readable mail: {cause_of(error)[:200]}.") from None


def _from_outlook(data: bytes) -> EmailMessage:
    from oxmsg import Message

    saved, message = Message.load(io.BytesIO(data)), EmailMessage()
    message["From"], message["Subject"] = _clean(saved.sender or ""), _clean(saved.subject)
    if saved.sent_date:
        message["Date"] = saved.sent_date
    message.set_content(saved.body or "")
    if page := saved.html_body:
        message.add_alternative(page, subtype="html")
    for each in saved.attachments:
        name, is_picture = _clean(each.file_name or ""), (each.mime_type or "").startswith("image/")
        kind = ("image", "png") if is_picture else ("application", "octet-stream")
        shown = "inline" if is_picture else "attachment"
        message.add_attachment(each.file_bytes or b"", *kind, filename=name, disposition=shown)
    return message


def _mail(message: EmailMessage, place: str) -> Mail:
    parts = list(_leaves(message))
    if len(parts) > _MOST_PARTS:
        raise InputError(f"{place}: the mail has over {_MOST_PARTS} parts.")
    body = "\n".join(_text(each, place) for each in parts if _is_body(each))
    seen = [each for each in _leaves(message, richest=True) if _is_body(each)]
    has_page = any(each.get_content_subtype() == "html" for each in seen)
    page = "".join(_as_html(each, place) for each in seen) if has_page else None
    files = [each for each in parts if not (_is_body(each) or _is_trapping(each))]
    named = [(each, (_name(each, n), _content(each))) for n, each in enumerate(files, 1)]
    packed = [file for each, file in named if not _is_picture(each)]
    attachments = tuple(file for each in packed for file in _unwrapped(each, bool(body.strip())))
    pictures = tuple(file for each, file in named if _is_picture(each))
    name, address = (_clean(each) for each in email.utils.parseaddr(str(message["From"] or "")))
    sender, subject = name or address or None, _clean(str(message["Subject"] or ""))
    return Mail(sender, address or None, _sent(message), subject, body, page, attachments, pictures)


def _unwrapped(file: tuple[str, bytes], has_body: bool) -> list[tuple[str, bytes]]:
    """A file, or those inside it if it is Outlook's winmail.dat, which may hold only fonts."""
    data, at, name, found = file[1], 6, "attachment", list[tuple[str, bytes]]()
    if not data.startswith(_WINMAIL):
        return [file]
    while at + 9 <= len(data) and len(found) < _MOST_PARTS:
        attribute, size = struct.unpack_from("<xH2xI", data, at)
        value, at = data[at + 9 : at + 9 + size], at + 11 + size
        if attribute == _WINMAIL_NAME:
            name = _file_name(value.rstrip(b"\0").decode("cp1252", "replace")) or name
        elif attribute == _WINMAIL_DATA:
            found.append((name, value))
    return found or ([] if has_body else [file])


def _leaves(part: Any, richest: bool = False) -> Iterator[Any]:
    """Every part that holds content; of alternatives, the plainest or richest that has words."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    choices = [list(_leaves(each, richest)) for each in part.get_payload()]
    leaves = [leaf for each in choices for leaf in each]
    if part.get_content_subtype() == "alternative":
        said = [each for each in choices if any(_is_body(p) and _content(p).strip() for p in each)]
        chosen = said[-1 if richest else 0] if said else []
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
    text = _decoded(part, place)
    return page_text(text) if part.get_content_subtype() == "html" else text


def _as_html(part: Any, place: str) -> str:
    text = _decoded(part, place)
    return text if part.get_content_subtype() == "html" else f"<pre>{html.escape(text)}</pre>"


def _decoded(part: Any, place: str) -> str:
    try:
        text = _content(part).decode(_charset(part))
    except (LookupError, UnicodeError):
        text = decode(_content(part), place)
    text = text.replace("\r\n", "\n")
    if str(part.get_param("format", "")).lower() == "flowed":
        gap = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
        text = re.sub(r"(?m)^ ", "", re.sub(r"(?<=[^\n]{50}) \n(?:>+ ?)?(?=\S)", gap, text))
    return text


def _charset(part: Any) -> str:
    stated = part.get_content_charset() or "utf-8"
    return "cp1252" if stated == "iso-8859-1" else stated  # As mail programs read it.


def _name(part: Any, number: int) -> str:
    ending = ".eml" if part.get_content_maintype() == "message" else ""
    return _file_name(part.get_filename() or "") or f"attachment-{number}{ending}"


def _file_name(given: str) -> str:
    return re.split(r"[/\\]", _clean(given))[-1].strip(". ")


def _clean(text: str) -> str:
    return printable(text).strip()[:200]


def _sent(message: EmailMessage) -> datetime | None:
    try:
        sent = email.utils.parsedate_to_datetime(str(message["Date"]))
    except (ValueError, OverflowError):
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
