"""`fleetforge event`."""

from fleetforge.cli.groups import package_group

command = package_group(
    __name__,
    """Set up an event, settle its lists and run its rounds.

    \b
    Examples:
      fleetforge event new "Winter Open" --mfv 800 -o event.toml
      fleetforge event run event.toml
    """,
)
