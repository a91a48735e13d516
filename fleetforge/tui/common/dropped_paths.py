"""The path of a file that was dropped on a terminal, which pastes it as a shell would need it."""

import os
import shlex
import sys
from pathlib import Path


def unquoted_path(text: str) -> str:
    r"""`My\ List.toml`, `'My List.toml'` or a `file://` address, as a plain path."""
    text = text.strip()
    if text.startswith("file://"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        return url2pathname(urlsplit(text).path)
    if sys.platform == "win32":  # There a backslash parts folders.
        return text.strip("'\"")
    is_quoted = "\\" in text or text.startswith(("'", '"'))
    try:
        words = shlex.split(text) if is_quoted else []
    except ValueError:
        words = []
    return words[0] if len(words) == 1 else text


def dropped_file(text: str) -> Path | None:
    """The file that a paste names, if it is nothing but one file's whole path."""
    if len(text) > 4096 or len(text.strip().splitlines()) != 1:
        return None
    path = Path(unquoted_path(text))
    return path if path.is_absolute() and os.path.isfile(path) else None  # noqa: PTH113 (never raises)
