"""Small fleets, whose games are quick."""

from fleetforge.core.list_file import fleet_toml
from support.fleets import fleet, ship


def skirmishers(name="Pickets", count=3):
    return fleet(ship("dart", count), ship("warden", 2), game="open", name=name)


def written(folder, name, listed=None):
    path = folder / f"{name}.toml"
    path.write_text(fleet_toml(listed or skirmishers(name)), encoding="utf-8")
    return path
