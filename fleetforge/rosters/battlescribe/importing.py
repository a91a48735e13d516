"""From BattleScribe's files to a roster catalogue, with a report of what was not understood."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.core.figures import Figures
from fleetforge.core.importing import Converted, SourceFiles
from fleetforge.errors import InputError
from fleetforge.files.words import counted, listed
from fleetforge.rosters.battlescribe.compiler import Compiled, compile_data
from fleetforge.rosters.battlescribe.xml import number_in, read_xml
from fleetforge.rosters.catalogue import RosterCatalogue, view_of
from fleetforge.rosters.indexing import name_cards, placed_cards
from fleetforge.rosters.offerings import FactionView

BASIS = "the community's BattleScribe data; the verdict is the data's own, with no rule of ours"
UNREAD = "Files left out"
NOT_UNDERSTOOD = "Not understood, and left out (a list that uses one gets the warning data.unknown)"

_FORMATS = ("2.00", "2.01", "2.02", "2.03")
_LINES_IN_SUMMARY = 20


def convert(
    system: str, files: SourceFiles, place: str, adapt: Callable[[Compiled], None]
) -> Converted:
    """A file that cannot be read is reported and left out, unless the game cannot do without it."""
    unread: list[str] = []
    game, catalogues = _documents(files, place, unread)
    data = compile_data(game, catalogues)
    data.game.basis = BASIS
    for root in (game, *catalogues):
        if (stated := root.get("battleScribeVersion", "2.03")) not in _FORMATS:
            data.remark("Other formats", f"{root.get('name')}: {stated[:20]}, read as 2.03")
    for view in views_of(data):
        _mark_dangling_links(view)
    adapt(data)
    for line in _not_understood(data):
        data.remark(NOT_UNDERSTOOD, line)
    name_cards(_playable(data), data.is_card)
    revisions = (number_in(each.get("revision")) or 0 for each in (game, *catalogues))
    info = CatalogueInfo(
        system=system,
        name=data.name,
        # Each edit of the data raises a revision, so newer data gets a higher version.
        version=str(int(sum(revisions))),
        source=f"The community's BattleScribe data for {data.game.name}.",
        figures=Figures.COMMUNITY,
    )
    catalogue = RosterCatalogue.of(info, data.game, data.factions, placed_cards(_playable(data)))
    remarks = ({UNREAD: unread} if unread else {}) | data.remarks
    summary = _report(catalogue, remarks, _LINES_IN_SUMMARY)
    return Converted(catalogue, summary, "\n".join(_report(catalogue, remarks, None)) + "\n")


def views_of(data: Compiled) -> list[FactionView]:
    """What each faction sees of the data as it now stands."""
    factions = {each.id: each for each in data.factions}
    return [view_of(key, data.game, factions) for key in list(factions) or [""]]


def _playable(data: Compiled) -> list[FactionView]:
    return [each for each in views_of(data) if not each.faction.is_library]


def _documents(files: SourceFiles, place: str, unread: list[str]) -> tuple[Element, list[Element]]:
    """The game system and its catalogues, each in its newest revision."""
    roots: dict[str, Element] = {}
    for name in sorted(files):
        try:
            if isinstance(content := files[name], InputError):
                raise content
            roots[name] = _root_of(content, name)
        except InputError as error:
            unread += error.problems
    by_age = sorted(roots.values(), key=lambda each: number_in(each.get("revision")) or 0)
    newest = {(each.tag, each.get("id")): each for each in by_age}
    games = [each for each in newest.values() if each.tag == "gameSystem"]
    if not games:
        lack = f"{place}: the game's .gst file is needed beside its .cat files, and none was read."
        raise InputError(*unread[-3:], lack)
    if len(games) > 1:
        names = listed(sorted(each.get("name", "") for each in games))
        raise InputError(
            f"{place}: holds the data of {names}. Import one game at a time: give its .gst file, "
            "in a folder with its .cat files."
        )
    catalogues = []
    for name, root in roots.items():
        if root is not newest[root.tag, root.get("id")]:
            unread.append(f"{name}: another file is the same or a newer revision of it.")
        elif root.tag == "catalogue" and root.get("gameSystemId") != games[0].get("id"):
            unread.append(f"{name}: it belongs to another game.")
        elif root.tag == "catalogue":
            catalogues.append(root)
    return games[0], sorted(catalogues, key=lambda each: (each.get("name", ""), each.get("id", "")))


def _root_of(data: bytes, place: str) -> Element:
    root = read_xml(data, place)
    if root.tag not in ("catalogue", "gameSystem"):
        raise InputError(f"{place}: this XML is not BattleScribe's data.")
    if (stated := root.get("battleScribeVersion", "")).startswith("1."):
        raise InputError(
            f"{place}: it is in BattleScribe's format {stated[:20]}; 2.00 and later are read."
        )
    return root


def _mark_dangling_links(view: FactionView) -> None:
    for holder in (None, *view.faction.every_entry()):
        owner = holder or view.faction
        for each in owner.entries:
            if each.link and each.link not in view.entries and each.kind != "category":
                owner.unknown += (f'a link to the missing entry "{each.name or each.link}"',)


def _not_understood(data: Compiled) -> Iterator[str]:
    owners: dict[str, list[str]] = {}
    for file in (data.game.common, *data.factions):
        where = file.name or data.game.name
        for each in file.unknown:
            owners.setdefault(each, []).append(where)
        for entry in file.every_entry():
            for each in entry.unknown:
                owners.setdefault(each, []).append(f"{entry.name or entry.id} ({where})")
    return (f"{what}: {', '.join(dict.fromkeys(names))}" for what, names in sorted(owners.items()))


def _report(
    catalogue: RosterCatalogue, remarks: dict[str, list[str]], most: int | None
) -> list[str]:
    """Its totals and remarks; with `most`, only so many lines under a heading, each cut short."""
    cards, factions = len(catalogue.cards), len(catalogue.faction_names)
    lines = [
        f"{catalogue.game.name}: {counted(cards, 'card')} of {counted(factions, 'faction')}.",
        f"Verdicts rest on {catalogue.figures}.",
    ]
    for heading, found in remarks.items():
        shown = [each if most is None or len(each) < 200 else f"{each[:180]}..." for each in found]
        lines += ["", f"{heading}:", *(f"  {each}" for each in shown[:most])]
        if most and len(found) > most:
            lines.append(f"  and {len(found) - most} more")
    return lines
