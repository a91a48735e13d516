"""Opening what holds submissions, zips and mails, down to the single lists."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.organiser.skip_rules import HIDDEN, sifted
from fleetforge.organiser.sources import Skipped, Source, contained, content_key
from fleetforge.reading.submissions import Submission, is_archive, submissions_in

_DEEPEST = 4  # A zip of mails that carry zips is three deep.

Part = tuple[Source, Submission | InputError]


@dataclass(eq=False, repr=False)
class Unpacker:
    """Unpacks one file. Zips within it share one allowance, so nesting multiplies nothing."""

    context: Context
    skipped: list[Skipped]
    decided: Container[str] = ()  # The contents that the organiser has settled something about.
    files_left: int = limits.ZIP_MEMBERS
    bytes_left: int = limits.ZIP_UNPACKED_BYTES

    def parts(self, source: Source, depth: int = 0) -> Iterator[Part]:
        try:
            with contained(source.file):
                data = source.read()
                if is_archive(data, source.file):
                    found, inner = [], self._members(source, data, depth)
                else:
                    found, inner = submissions_in(data, source.file, self.context), []
        except InputError as error:
            yield source, error
            return
        for each in self._with_decided_notes(found):
            if each.data is data:
                yield source, each
            elif is_archive(each.data, each.place):
                yield from self.parts(_enclosed(source, each), depth + 1)
            else:
                yield _enclosed(source, each), each
        for member in inner:
            yield from self.parts(member, depth + 1)

    def _with_decided_notes(self, found: list[Submission]) -> list[Submission]:
        """A mail's body that has a decision of its own is a submission, and no longer a note."""
        if not self.decided:
            return found
        notes = {note.place: note for each in found for note in each.notes if note.lines}
        apart = {at: note for at, note in notes.items() if content_key(note.data) in self.decided}
        kept = [e._replace(notes=tuple(n for n in e.notes if n.place not in apart)) for e in found]
        return list((apart | {each.place: each for each in kept}).values())

    def _members(self, source: Source, data: bytes, depth: int) -> list[Source]:
        from fleetforge.files.archives import members

        found = list(members(data, source.file))
        self.files_left -= len(found)
        self.bytes_left -= sum(each.info.file_size for each in found)
        if depth >= _DEEPEST or self.files_left < 0 or self.bytes_left < 0:
            raise InputError(f"{source.file}: too much is zipped inside zips; unpack it first.")
        if not found:
            raise InputError(f"{source.file}: the zip holds no files.")
        sources = [
            replace(source, file=each.place, name=f"{source.name}/{each.path}", read=each.read)
            for each in found
        ]
        kept = []
        for (member, reason), each in zip(sifted(sources), found, strict=True):
            in_hiding = any(part.startswith(".") and part != ".." for part in each.path.parts)
            if reason or in_hiding:
                self.skipped.append(Skipped(member.file, reason or HIDDEN))
            else:
                kept.append(member)
        return kept


def _enclosed(mail: Source, part: Submission) -> Source:
    return replace(
        mail,
        file=part.place,
        name=mail.name + part.place.removeprefix(mail.file),
        read=lambda: part.data,
        sender=part.sender or mail.sender,
        address=part.address or mail.address,
        sent=part.sent or mail.sent,
        subject=part.subject or mail.subject,
    )
