"""Small invented BattleScribe files."""

import io
import zipfile
from xml.sax.saxutils import quoteattr

from fleetforge.systems.firestorm15.catalogue.battlescribe.convert import convert

STATS = {
    **{"DR": 4, "CR": 6, "Mv": 8, "HP": 4, "CP": 4, "AP": 2},
    **{"PD": 3, "MN": 0, "Sh": 1, "WC": 0, "TL": 1},
}
_LISTS = {"selectionEntry": "selectionEntries"}


def tag(kind, *children, **attributes):
    """An element inside its own list element, so that elements can be given in any order."""
    written = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    holder = _LISTS.get(kind, f"{kind}s")
    return f"<{holder}><{kind}{written}>{''.join(children)}</{kind}></{holder}>"


def limits(least=None, most=None):
    return "".join(
        tag("constraint", id=f"{k}Selections", type=k, value=n, scope="parent", field="selections")
        for k, n in (("min", least), ("max", most))
        if n is not None
    )


def entry(name, *children, cost=0):
    return tag("selectionEntry", *children, tag("cost", value=f"{cost}.0"), id=name, name=name)


def group(name, *children):
    return tag("selectionEntryGroup", *children, id=f"group {name}", name=name)


def link(target, *modifiers):
    return tag("infoLink", *modifiers, targetId=target)


def modifier(kind, field, value, *when):
    return tag("modifier", *when, type=kind, field=field, value=value)


def per(option):
    return tag("repeat", childId=option, field="selections", value="1.0", repeats=1)


def when(option, comparison, value, field="selections"):
    return tag("condition", childId=option, field=field, type=comparison, value=value)


def profile(name, **values):
    cells = [
        tag("characteristic", name=k, characteristicTypeId=k, value=v) for k, v in values.items()
    ]
    return tag("profile", *cells, id=f"{name.strip()} profile", name=name)


def hull(name, designation="Cruiser", **stats):
    return profile(name, Designation=designation, **STATS | stats)


def gun(name, arc="Fore", dice="5 6 3 -", category="Primary", increment='8"', mars=""):
    bands = dict(zip("1234", dice.split(), strict=True))
    return profile(name, Arc=arc, **bands, Category=category, MARs=mars, **{"Incr.": increment})


def rule(name, text=""):
    return tag("rule", f"<description>{text}</description>", id=name, name=name)


def ship(name, *children, cost=50, modifiers=(), hull=None):
    shared = entry(name, link(f"{hull or name} profile", *modifiers), *children, cost=cost)
    return (
        shared.replace("selectionEntries>", "sharedSelectionEntries>", 1).removesuffix(
            "</selectionEntries>"
        )
        + "</sharedSelectionEntries>"
    )


def wrapper(label, target, *children, cost=0, modifiers=()):
    offered = tag("entryLink", *modifiers, targetId=target)
    return tag("selectionEntry", offered, *children, tag("cost", value=cost), name=label)


def squadron(heading, *wrappers):
    return entry(heading, group("Ship Class", *wrappers))


def cat(*parts, name="Umber Fleet", revision=3):
    statistics = rule("Fleet Statistics", 'Fleet Tactics Bonus: +2\nCommand Distance: 7"')
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<catalogue name={quoteattr(name)} revision="{revision}" '
        'xmlns="http://www.battlescribe.net/schema/catalogueSchema">\n'
        + "\n".join((statistics, *parts))
        + "\n</catalogue>\n"
    ).encode()


def small_fleet(**keywords):
    return cat(
        *(hull("Élan", "Battleship"), hull("Otter"), hull("Gnat", "Frigate"), gun("Gun")),
        ship("Élan", link("Gun profile"), cost=170),
        ship(
            "Otter",
            link("Gun profile"),
            group("Hardpoints", limits(most=1), entry("+1 Sh", cost=10)),
            modifiers=[modifier("increment", "Sh", 1, per("+1 Sh"))],
        ),
        ship("Gnat", cost=20),
        squadron("Battleship", wrapper("Élan Battleship", "Élan")),
        squadron("Cruiser Squadron", wrapper("Sea Dog Cruisers", "Otter", limits(2, 4))),
        squadron("Frigate Squadron", wrapper("Gnat Frigates", "Gnat", limits(2, 6))),
        **keywords,
    )


def converted(*parts):
    """The invented fleet's cards by name, and the report's details."""
    catalogue, report = convert({"Umber.cat": cat(*parts)}, "data")
    return {each.card.name: each.card for each in catalogue.cards.values()}, report.details(
        catalogue
    )


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
