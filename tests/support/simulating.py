"""Small fleets, whose games are quick."""

from fleetforge.core.stored_list import list_toml
from support.fleets import fleet, ship


def skirmishers(name="Pickets", count=3):
    return fleet(ship("dart", count), ship("warden", 2), game="open", name=name)


def written(folder, name, listed=None):
    path = folder / f"{name}.toml"
    path.write_text(list_toml(listed or skirmishers(name)), encoding="utf-8")
    return path
