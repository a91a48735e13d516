"""Several things in one text, and the `{ key = value }` tail that holds what words cannot."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from pydantic import ValidationError

from fleetforge.errors import InputError
from fleetforge.files.documents import field_problems, parse
from fleetforge.files.record import Record
from fleetforge.files.text import printable
from fleetforge.files.writing import to_toml
from fleetforge.systems.firestorm15.catalogue.notation.values import is_nothing, quoted

Data = dict[str, Any]
Item = TypeVar("Item", bound=Record)
Value = TypeVar("Value")

LINES = ";\n"
COMMAS = ",;\n"

# Control codes, and what Excel would take for an escape of its own.
_FRAGILE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]|x(?=[0-9A-F]{4}_)")
_FRAGILE_OR_ACCENTED = re.compile(f"{_FRAGILE.pattern}|[^ -~]")
_MOST_CAUSES = 20


class ManyError(ValueError):
    """One argument for each faulty item of a list."""


def split(text: str, separators: str) -> list[str]:
    """The items of a list. Inside brackets only a new line separates."""
    letters = _outermost(text) if re.search(r"[(\[{]", text) else enumerate(text)
    cuts = [at for at, letter in letters if letter in separators]
    items = (text[a + 1 : b].strip() for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    return [each for each in items if each]


def _outermost(text: str) -> Iterator[tuple[int, str]]:
    """The characters that are in no bracket. Quotes count in braces only: `6"` is six inches."""
    brackets, braces, in_string, escaped = 0, 0, False, False
    for at, letter in enumerate(text):
        if letter == "\n":
            brackets, braces, in_string = 0, 0, False
        if in_string:
            in_string, escaped = escaped or letter != '"', letter == "\\" and not escaped
            continue
        if not (brackets or braces):
            yield at, letter
        in_string = letter == '"' and braces > 0
        brackets = max(0, brackets + (letter in "([") - (letter in ")]"))
        braces = max(0, braces + (letter == "{") - (letter == "}"))


def read_each(items: Iterable[str], read: Callable[[str], Value]) -> list[Value]:
    """Reads every item, so that all the faults of a list are reported at once."""
    values, causes = [], list[str]()
    for item in items:
        try:
            values.append(read(item))
        except ValueError as error:
            causes += error.args
        if len(causes) >= _MOST_CAUSES:
            break
    if causes:
        raise ManyError(*causes)
    return values


def read_table(text: str) -> Data:
    try:
        table = parse(f"v = {text}", "toml", "")
    except InputError:
        table = {}
    if list(table) != ["v"] or not isinstance(table["v"], dict):
        raise ValueError(f'{quoted(text)} is not of the form {{ key = "value" }}.')
    return table["v"]


def write_table(table: Data) -> str:
    text = to_toml({"v": table}).removeprefix("v = ").removesuffix("\n")
    if _survives(text):
        return text
    is_composed = unicodedata.is_normalized("NFC", text)
    return (_FRAGILE if is_composed else _FRAGILE_OR_ACCENTED).sub(_escaped, text)


def _survives(line: str) -> bool:
    """Whether a cell would give this line back as it is."""
    return not _FRAGILE.search(line) and unicodedata.is_normalized("NFC", line)


def _escaped(letter: re.Match[str]) -> str:
    return f"\\U{ord(letter[0]):08x}"


def read_item(text: str, model: type[Item], read_words: Callable[[str], Data]) -> Item:
    """Words, a tail, or words and then a tail that overrides them."""
    braces = (at for at, letter in _outermost(text) if letter == "{") if "{" in text else ()
    start = next(iter(braces), len(text))
    words, tail = text[:start].strip(), text[start:]
    data = (read_words(words) if words else {}) | (read_table(tail) if tail else {})
    try:
        return model.model_validate(data)
    except ValidationError as error:
        causes = (
            ": ".join([quoted(text), *(step for step in at if isinstance(step, str)), cause])
            for at, cause in field_problems(error)
        )
        raise ManyError(*causes) from None


def write_item(item: Record, words: str, read: Callable[[str], Record]) -> str:
    """The words, with whatever tail it takes for `read` to give exactly this item back."""
    data = _data(item)
    try:
        said = _data(read(words))
        unsaid = {key: value for key, value in data.items() if said.get(key) != value}
        text = f"{words} {write_table(unsaid)}" if unsaid else words
        if _survives(text) and _stays_whole(text) and (said == data or read(text) == item):
            return text
    except ValueError:
        pass  # A name with brackets or a semicolon in it, say.
    return write_table(data)


def _data(item: Record) -> Data:
    data: Data | str = item.model_dump(exclude_defaults=True)
    return {"id": data} if isinstance(data, str) else data  # A plain MAR is saved as its id.


def _stays_whole(text: str) -> bool:
    return split(f"{text};x", LINES) == [text, "x"]


def read_text(text: str) -> str:
    if re.match(r"\{ ?text ?=", text):
        exact = read_table(text).get("text")
        return exact if isinstance(exact, str) else text
    return text


def write_text(text: str) -> str:
    """Text as it is, unless a sheet would trim it or take it for nothing."""
    is_plain = text == text.strip() and not is_nothing(text) and not text.startswith("{")
    if is_plain and all(map(_survives, text.split("\n"))):
        return text
    return write_table({"text": text})


def read_names(text: str) -> list[str]:
    return [read_text(each) for each in split(text, COMMAS)]


def write_names(names: Iterable[str]) -> str:
    return ", ".join(
        write_text(each)
        if split(f"{each},x", COMMAS) == [each, "x"]
        else write_table({"text": each})
        for each in names
    )


def one_line(text: str) -> str:
    return printable(text.replace(":\n", ": ").replace("\n", "; "))
