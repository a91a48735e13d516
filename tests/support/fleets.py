"""Short ways to write fleets in tests."""

from fleetforge.files.documents import parse, validated
from fleetforge.systems.firestorm15.fleet.model import Fleet
from support.paths import CONFORMANCE


def ship(card, count=1, **rest):
    return {"card": card, "count": count, **rest}


def squadron(*ships, escorts=(), **rest):
    return {"ships": ships, "escorts": escorts, **rest}


def fleet(*squadrons, game="open", mfv=800, **rest):
    """Each argument is a squadron, or one entry standing for a squadron."""
    squadrons = [each if "ships" in each else squadron(each) for each in squadrons]
    return Fleet.model_validate({"game": game, "mfv": mfv, "squadrons": squadrons, **rest})


def parse_fleet(text, syntax, place):
    return validated(Fleet, parse(text, syntax, place), place)


def conformance_list(name):
    path = CONFORMANCE / "lists" / f"{name}.toml"
    return parse_fleet(path.read_text(encoding="utf-8"), "toml", path.name)
