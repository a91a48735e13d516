"""Users' text within Markdown."""

import html
import re

from fleetforge.files.text import printable

# Besides markup: what chat programs turn into a mention or a link.
_SPECIAL = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&(?:amp|lt|gt);")


def escaped(text: str) -> str:
    """Users' text on one line, which no renderer takes for markup."""
    return html.escape(_SPECIAL.sub(r"\\\g<0>", printable(text)), quote=False)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or html.unescape(found[0]), text)
