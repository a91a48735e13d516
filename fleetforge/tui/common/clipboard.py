"""Copying text. Some terminals ignore the request to, so the system's clipboard is set as well."""

import asyncio
import contextlib
from typing import Any

import pyperclip
from textual.app import App


async def copy(app: App[Any], text: str) -> None:
    app.copy_to_clipboard(text)
    if not app.is_headless:
        with contextlib.suppress(pyperclip.PyperclipException, OSError):  # There is none.
            await asyncio.to_thread(pyperclip.copy, text)
