"""Which parts of a mail are submissions."""

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import within_limit
from fleetforge.files.words import listed
from fleetforge.formats.containers.mail import read_mail
from fleetforge.formats.loading import Context, Loaded, Submission, load_submission, load_text
from fleetforge.formats.reading import (
    DoubtfulLinesError,
    Meanings,
    NoListError,
    UnreadableKindError,
)

_DEEPEST_FORWARD = 5


def mailed_submissions(
    data: bytes, place: str, context: Context, depth: int = 0
) -> list[Submission]:
    if depth > _DEEPEST_FORWARD:
        raise InputError(f"{place}: the mail is forwarded more than {_DEEPEST_FORWARD} deep.")
    mail = read_mail(within_limit(data, place, limits.DOCUMENT_BYTES), place)
    text = mail.body.encode(errors="replace")
    body = Submission(place, text, mail.sender, mail.address, mail.sent, is_body=True)
    has_list = _holds_a_list(mail.body, place, context, bool(mail.attachments))
    found = [body] if has_list else []
    for name, content in mail.attachments or (() if has_list else mail.pictures):
        inner = f"{place}/{name}"
        if any(each.place == inner for each in found):
            inner = f"{place}/{len(found) + 1}-{name}"
        if name.lower().endswith(".eml"):
            found += mailed_submissions(content, inner, context, depth + 1)
        else:
            found.append(body._replace(place=inner, data=content, is_body=False))
    return found or [body]


def _holds_a_list(body: str, place: str, context: Context, has_attachments: bool) -> bool:
    """Beside an attachment, a covering note may name a ship without being a list."""
    try:
        load_text(body, place, context)
    except NoListError:
        return False
    except DoubtfulLinesError as error:
        is_counted = any(each.counts_ships for each in error.doubts)
        return error.has_ships or is_counted or (not has_attachments and len(error.doubts) > 1)
    except InputError:
        return True
    return True


def only_list(data: bytes, place: str, context: Context, meanings: Meanings | None) -> Loaded:
    """The list that a mail holds, for commands that take one fleet."""
    lists: dict[str, Loaded] = {}
    passed_over: list[InputError] = []
    for each in mailed_submissions(data, place, context):
        try:
            lists[each.place] = load_submission(each, context, meanings)
        except (NoListError, UnreadableKindError) as error:
            passed_over.append(error)
    if not lists:
        raise passed_over[0]
    if len({each.report.seal for each in lists.values()}) > 1:
        raise InputError(
            f"{place}: the mail holds different lists, in {listed(lists)}. "
            "Save the one that counts as a file of its own."
        )
    loaded = list(lists.values())[-1]
    loaded.is_from_mail = True
    return loaded
