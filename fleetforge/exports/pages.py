"""Self-contained HTML pages from a package's templates and those that all share."""

from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from fleetforge.files.text import printable


def render(package: str, template: str, /, **values: Any) -> str:
    """Fills a template of `package`'s `templates` folder. It may use those of `exports`."""
    return _environment(package).get_template(template).render(**values)


@cache
def _environment(package: str) -> Environment:
    return Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("fleetforge.exports")]),
        keep_trailing_newline=True,
        **template_options(),
    )


def template_options() -> dict[str, Any]:
    """How Jinja fills every page: users' text stays text, and a misspelt name is an error."""
    return {
        "autoescape": True,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "finalize": without_control_codes,
    }


def without_control_codes(value: Any) -> Any:
    # Markup, a subclass of str, is what macros and includes have already rendered.
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value
