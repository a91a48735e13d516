"""The organiser's HTML pages, from the templates beside this module."""

from functools import partial

from fleetforge.exports import pages

render = partial(pages.render, "fleetforge.organiser")
