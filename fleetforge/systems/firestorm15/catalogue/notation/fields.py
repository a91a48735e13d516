"""A record as named texts, and back, with each fault tied to its field."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from pydantic import ValidationError

from fleetforge.files.documents import field_problems
from fleetforge.files.record import Record
from fleetforge.files.writing import to_data
from fleetforge.systems.firestorm15.catalogue.notation import items
from fleetforge.systems.firestorm15.catalogue.notation.items import Data, Item
from fleetforge.systems.firestorm15.catalogue.notation.values import is_nothing

Texts = dict[str, str]
"""By the label of each field."""

EXTRA = "Extra"
MISSING = "is missing."


class FieldError(ValueError):
    def __init__(self, faults: Sequence[tuple[str, str]]) -> None:
        super().__init__("\n".join(f"{label}: {cause}" for label, cause in faults))
        self.faults = list(faults)  # Each field's label, and the cause.


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    path: str  # `cost`, or `stats.dr`.
    read: Callable[[str], Any] = items.read_text
    write: Callable[[Any], str] = items.write_text
    also: tuple[str, ...] = ()  # Other headings that mean this field.
    nothing: Any = None  # What `-` stands for, where that is not the default.
    needed: bool = False  # It cannot be nothing.

    def value_in(self, record: Record) -> Any:
        value: Any = record
        for step in self.path.split("."):
            value = getattr(value, step, None)
        return value

    def text_of(self, record: Record) -> str:
        value = self.value_in(record)
        return "" if value is None else self.write(value)

    def put(self, text: str, data: Data) -> None:
        value = self.nothing if is_nothing(text) else self.read(text.strip())
        table, _, key = self.path.rpartition(".")
        within = data.setdefault(table, {}) if table else data
        if value is None:
            within.pop(key, None)
        elif self.path == "squadron":
            within[key] = within.get(key, {}) | value  # Its remarks stay.
        else:
            within[key] = value


class Form(Generic[Item]):
    """The fields of one kind of record. What they do not hold is written under `Extra`."""

    def __init__(self, model: type[Item], *fields: Field, blank: Data | None = None) -> None:
        self.model = model
        self.fields = {each.label: each for each in fields}
        self._blank = blank or {}

    def __contains__(self, label: str) -> bool:
        return label in self.fields

    def texts(self, record: Item) -> Texts:
        texts = {label: field.text_of(record) for label, field in self.fields.items()}
        extra = self._extra(record)
        return texts | {EXTRA: items.write_table(extra) if extra else ""}

    def _extra(self, record: Item) -> Data:
        extra = dict(record.model_extra or {})
        for name, value in record:
            if isinstance(value, Record):
                remarks = {"notes": value.notes} if value.notes is not None else {}
                if remarks := remarks | (value.model_extra or {}):
                    extra[name] = remarks
        return extra

    def read(self, texts: Mapping[str, str], over: Item | None = None, **given: Any) -> Item:
        """A new record, or `over` with these fields replaced. Raises FieldError."""
        start = self._blank if over is None else to_data(over)
        data = {key: dict(v) if isinstance(v, dict) else v for key, v in start.items()} | given
        faults = list(self._put(texts, data))
        unread = {label for label, _ in faults}
        if data.get("allies") is not None and not data["allies"]:
            del data["allies"]
        try:
            record = self.model.model_validate(data)
        except ValidationError as error:
            faults += [each for each in self._placed(error) if each[0] not in unread]
        if faults:
            order = [*self.fields, EXTRA]
            raise FieldError(sorted(dict.fromkeys(faults), key=lambda e: order.index(e[0])))
        return record

    def _put(self, texts: Mapping[str, str], data: Data) -> Iterator[tuple[str, str]]:
        for label in (*self.fields, EXTRA):
            try:
                if label in texts and label != EXTRA:
                    self.fields[label].put(texts[label], data)
                elif label in texts and not is_nothing(texts[label]):
                    _put_extra(items.read_table(texts[label].strip()), data)
            except ValueError as error:
                yield from ((label, cause) for cause in error.args)

    def _placed(self, error: ValidationError) -> Iterator[tuple[str, str]]:
        for at, cause in field_problems(error):
            if not at:  # A fault of the whole record names its field first.
                name, _, rest = cause.partition(": ")
                at, cause = ((name,), rest) if rest else (("format",) * ("format" in cause), cause)
            path = ".".join(map(str, at)) + "."
            fields = [each for each in self.fields.values() if path.startswith(f"{each.path}.")]
            inner = [each for each in self.fields.values() if each.path.startswith(path)]
            for label in [each.label for each in fields or inner] or [EXTRA]:
                yield label, cause


def _put_extra(extra: Data, data: Data) -> None:
    for key, value in extra.items():
        is_own_table = isinstance(data.get(key), dict) and not key.startswith("x-")
        data[key] = data[key] | value if is_own_table and isinstance(value, dict) else value
