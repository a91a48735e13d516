"""The icon of `static/icon.svg` as a PNG, which is what a phone's home screen takes."""

import struct
import zlib
from itertools import pairwise

_GROUND, _BRASS, _PALE = range(3)
_PALETTE = bytes.fromhex("12203a f2b544 dfe7f5")
_SHIPS = (
    (_BRASS, ((32, 11), (43, 38), (32, 32), (21, 38))),
    (_PALE, ((19, 39), (25, 53), (19, 50), (13, 53))),
    (_PALE, ((45, 39), (51, 53), (45, 50), (39, 53))),
)
_MARGIN, _SIDE = 8, 80  # A phone may cut the icon to a circle.


def icon_png(size: int) -> bytes:
    header = struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0)
    rows = b"".join(b"\0" + _row(y, size) for y in range(size))
    chunks = (b"IHDR" + header, b"PLTE" + _PALETTE, b"IDAT" + zlib.compress(rows), b"IEND")
    framed = (struct.pack(f">I{len(x)}sI", len(x) - 4, x, zlib.crc32(x)) for x in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _row(number: int, size: int) -> bytes:
    row, y = bytearray([_GROUND] * size), (number + 0.5) * _SIDE / size - _MARGIN
    for colour, corners in _SHIPS:
        crossings = sorted(
            round((x1 + (x2 - x1) * (y - y1) / (y2 - y1) + _MARGIN) * size / _SIDE)
            for (x1, y1), (x2, y2) in pairwise((*corners, corners[0]))
            if (y1 <= y) != (y2 <= y)
        )
        for start, end in zip(crossings[::2], crossings[1::2], strict=True):
            row[start:end] = [colour] * (end - start)
    return bytes(row)
