"""`fleetforge event`."""

from fleetforge.cli.groups import package_group

command = package_group(
    __name__,
    """Set up an event, and settle its lists.

    \b
    Example:
      fleetforge event new "Winter Open" --mfv 800 -o event.toml
    """,
)
