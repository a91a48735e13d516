"""Copying text. Some terminals ignore the request to, so the system's own tool is asked as well."""

import asyncio
import contextlib
import shutil
import subprocess
from typing import Any

from textual.app import App

_TOOLS = (
    (("pbcopy",), "utf-8"),
    (("wl-copy",), "utf-8"),
    (("xclip", "-selection", "clipboard"), "utf-8"),
    (("clip",), "utf-16"),
)
_SECONDS = 2


async def copy(app: App[Any], text: str) -> None:
    app.copy_to_clipboard(text)
    if not app.is_headless:
        await asyncio.to_thread(_through_a_tool, text)


def _through_a_tool(text: str) -> None:
    quiet = subprocess.DEVNULL
    for command, encoding in _TOOLS:
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            if shutil.which(command[0]):
                data = text.encode(encoding)
                subprocess.run(
                    command, input=data, stdout=quiet, stderr=quiet, timeout=_SECONDS, check=True
                )
                return
