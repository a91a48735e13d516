"""`fleetforge cards`."""

from fleetforge.cli.groups import package_group

command = package_group(
    __name__,
    """List, show, import, edit and share stat cards.

    \b
    Example:
      fleetforge cards show Razorthorn
    """,
)
