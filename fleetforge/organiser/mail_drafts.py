"""Replies as mail drafts, which a mail program opens ready to send."""

from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP

from fleetforge.files.text import printable
from fleetforge.files.words import fold
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.replies import Reply
from fleetforge.organiser.rounds.sign_up import ADDRESS


def mail_draft(batch: Batch, reply: Reply) -> bytes | None:
    """Addressed as the register says, or else to who mailed the list; None with no address."""
    registered = (
        address for name, address in batch.register.items() if fold(name) == fold(reply.to)
    )
    known = (*registered, *(each.source.address for each in reply.results))
    if not (found := next(filter(None, (ADDRESS.search(each or "") for each in known)), None)):
        return None
    user, _, domain = found[0].partition("@")
    event = batch.context.event
    # An address with accents can only be written as UTF-8.
    draft = EmailMessage(SMTP.clone(utf8=not found[0].isascii()))
    draft["To"] = Address(printable(reply.to), user, domain)
    draft["Subject"] = f"Your list for {printable(event.name)}" if event else "Your list"
    draft["X-Unsent"] = "1"  # Outlook and Thunderbird then open it for sending, not for reading.
    draft.set_content(reply.text.encode(errors="replace").decode(), cte="quoted-printable")
    return draft.as_bytes()
