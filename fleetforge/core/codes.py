"""List codes: a whole list in one line of letters and digits, to send or to put in a link.

A code is `FFlist`, the version, `x`, three digits that count its blocks, and the blocks. Digits
are in base 62, because chat programs read `_` and `-` as markup or break lines there. A block is
eight bytes in eleven digits. The bytes are a CRC-32, the deflated JSON of the list, and zeros.

Cards are stated by id, so a code needs no catalogue to be read. It is short because deflating
starts from `code_words_1.txt`. That file and `_ABBREVIATIONS` are part of version 1: any change to
them makes old codes unreadable.
"""

import json
import os
import re
import string
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from fleetforge.core.report import Report
from fleetforge.core.stored_list import list_data
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.documents import parse

_VERSION = "1"
_START = re.compile(r"FFlist([0-9]{1,3})x")
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_COUNT_DIGITS, _BLOCK_DIGITS, _BLOCK_BYTES, _CHECK_BYTES = 3, 11, 8, 4
_RAW_DEFLATE = -15
# What mail and chat programs put into a long line when they wrap or quote it.
_WRAPPING = r"<(?:w?br|/?(?:p|div|span))\b[^<>]{0,200}>|[\s>=\\\xad\u200b-\u200d\u2060-]"
# `https://club.example/#FFlist1x00R3k…`, and each next line that is one run of digits.
_CODE_AND_ITS_LINES = r"(?m)(?<!\S)\S*?FFlist\S*(?: *\n[> ]*[0-9A-Za-z]+ *$)*"
_NO_DIGIT = re.compile("[^0-9A-Za-z]")
# Each stands for a control code, from 1 up, which JSON itself never holds.
_ABBREVIATIONS = (
    '"}]}]},{"card":"',
    '"}]},{"card":"',
    '"},{"card":"',
    '","picks":[{"card":"',
    '}]},{"ships":[{"card":"',
    '","count":',
    ',"picks":[{"card":"',
    '},{"card":"',
    '","options":["',
)


def list_code(report: Report, with_notes: bool = True) -> str:
    """The code of a list as it would be saved. Raises InputError if it is too long for one."""
    data = {key: value for key, value in list_data(report.stamped).items() if value != ""}
    # The only values that JSON lacks are TOML's dates, in users' own `x-` keys.
    text = json.dumps(
        data if with_notes else _without_notes(data),
        separators=(",", ":"),
        ensure_ascii=False,
        default=str,
    )
    content = text.encode()
    deflater = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_dictionary())
    packed = _checksum(content) + deflater.compress(_abbreviated(content)) + deflater.flush()
    packed += bytes(-len(packed) % _BLOCK_BYTES)
    if max(len(content), len(packed) * _BLOCK_DIGITS // _BLOCK_BYTES) >= limits.FLEET_BYTES:
        raise InputError(f"The list is too long for a code, whose limit is {_limit()}.")
    blocks = [
        _in_digits(int.from_bytes(packed[at : at + _BLOCK_BYTES]), _BLOCK_DIGITS)
        for at in range(0, len(packed), _BLOCK_BYTES)
    ]
    return f"FFlist{_VERSION}x{_in_digits(len(blocks), _COUNT_DIGITS)}{''.join(blocks)}"


def codes_in(text: str) -> list[str]:
    """The different codes in a text, each made one line again. They may yet be damaged."""
    if "FF" not in text and "Flist" not in text:
        return []
    found = dict.fromkeys(_codes(re.sub(_WRAPPING, "", text)))
    # A program may show the start of a long link beside the whole of it.
    starts = {one for one, following in pairwise(sorted(found)) if following.startswith(one)}
    return [each for each in found if each not in starts]


def is_a_code(given: str | os.PathLike[str]) -> bool:
    """Whether what stands in place of a file's name is a code or a link, and names no file."""
    return _START.search(os.fspath(given)) is not None and not os.path.lexists(given)


def without_codes(text: str) -> str:
    """The text without the words that begin a code, and the lines that go on with one."""
    return re.sub(_CODE_AND_ITS_LINES, "", text)


def code_data(code: str, place: str) -> dict[str, Any]:
    """The list that a code holds, as its JSON file would give it. Raises InputError."""
    start = _START.match(code)
    if start and int(start[1]) > int(_VERSION):
        raise InputError(
            f"{place}: the list's code was made by a newer fleetforge. Upgrade to open it."
        )
    again = "Copy the whole of it again, or ask for it to be sent as a file."
    digits = code[start.end() :] if start else ""
    if len(digits) < _length_of(digits):
        raise InputError(f"{place}: the list's code is cut short or damaged. {again}")
    try:
        content = _content(digits[_COUNT_DIGITS:], place)
    except (ValueError, OverflowError, zlib.error):
        content = None
    if content is None or (start and start[1] != _VERSION):
        raise InputError(f"{place}: the list's code is damaged or cut short. {again}")
    return parse(content, "json", place)


def _codes(text: str) -> Iterator[str]:
    parts = _START.split(text)
    for version, rest in zip(parts[1::2], parts[2::2], strict=True):
        digits = _NO_DIGIT.split(rest, maxsplit=1)[0]
        yield f"FFlist{version}x{digits[: _length_of(digits)]}"


def _length_of(digits: str) -> int:
    return _COUNT_DIGITS + _BLOCK_DIGITS * _number(digits[:_COUNT_DIGITS])


def _content(digits: str, place: str) -> str | None:
    """The JSON in a code's blocks; None if it is not what was put there."""
    packed = b"".join(
        _number(digits[at : at + _BLOCK_DIGITS]).to_bytes(_BLOCK_BYTES)
        for at in range(0, len(digits), _BLOCK_DIGITS)
    )
    inflater = zlib.decompressobj(_RAW_DEFLATE, _dictionary())
    content = inflater.decompress(packed[_CHECK_BYTES:], limits.FLEET_BYTES + 1)
    for code, words in enumerate(_ABBREVIATIONS, 1):
        content = content.replace(bytes([code]), words.encode())
    if len(content) > limits.FLEET_BYTES:
        raise InputError(f"{place}: the list in this code is over the limit of {_limit()}.")
    is_whole = inflater.eof and not any(inflater.unused_data)
    return content.decode() if is_whole and packed.startswith(_checksum(content)) else None


def _abbreviated(content: bytes) -> bytes:
    for code, words in enumerate(_ABBREVIATIONS, 1):
        content = content.replace(words.encode(), bytes([code]))
    return content


@cache
def _dictionary() -> bytes:
    """The words as a list's JSON would hold them, where `a>b` is a pick `b` under a pick `a`."""
    words = Path(__file__).with_name("code_words_1.txt").read_bytes().split()
    return _abbreviated(b'"},{"card":"'.join(words).replace(b">", b'","picks":[{"card":"'))


def _without_notes(data: Any) -> Any:
    if isinstance(data, dict):
        kept = (key for key in data if key != "notes" and not key.startswith("x-"))
        return {key: _without_notes(data[key]) for key in kept}
    return list(map(_without_notes, data)) if isinstance(data, list | tuple) else data


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECK_BYTES)


def _in_digits(number: int, length: int) -> str:
    base = len(_DIGITS)
    return "".join(_DIGITS[number // base**place % base] for place in reversed(range(length)))


def _number(digits: str) -> int:
    number = 0
    for each in digits:
        number = number * len(_DIGITS) + _DIGITS.index(each)
    return number


def _limit() -> str:
    return limits.in_megabytes(limits.FLEET_BYTES)
