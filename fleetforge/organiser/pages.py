"""The organiser's HTML pages, from the templates beside this module."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader

from fleetforge.exports.pages import environment


def render(template: str, **values: Any) -> str:
    return _own_environment().get_template(template).render(**values)


@cache
def _own_environment() -> Environment:
    return environment().overlay(loader=PackageLoader("fleetforge.organiser"))
