"""Self-contained HTML pages from the templates beside this module."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from fleetforge.files.text import printable


def render(template: str, **values: Any) -> str:
    return environment().get_template(template).render(**values)


@cache
def environment() -> Environment:
    return Environment(
        loader=PackageLoader("fleetforge.systems.firestorm15.exports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_without_control_codes,
    )


def _without_control_codes(value: Any) -> Any:
    # Markup, a subclass of str, is what macros and includes have already rendered.
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value
