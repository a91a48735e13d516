"""The names of a roster game's cards, options, kinds and forces, from its catalogue."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.indexing import offered
from fleetforge.rosters.layout import layout_of
from fleetforge.rosters.offerings import FactionView, Offering
from fleetforge.rosters.roster import Roster
from fleetforge.rosters.rows import routes_of, routes_through
from fleetforge.rosters.shapes import is_fixed
from fleetforge.rosters.tree import Tree
from fleetforge.rosters.typed.vocabulary import Meaning, Vocabulary, name_key

FURTHER = "+"
"""Stands before the label of a force that joins the main one, such as allies."""

_BRACKETED = re.compile(r"\s*\(.*")
_UNDOING = re.compile(r"remove|replace|lose|no|without", re.I)
_SAYS_LITTLE = re.compile(
    r".{1,3}|take|gain|with|upgrade|change|weapons?|fore|port|second|third|high|self", re.I
)
_MOST_WORDS = 7


def add_cards(words: Vocabulary, catalogue: RosterCatalogue) -> None:
    """Adds what the index holds, which needs no faction's file."""
    for card in catalogue.cards.values():
        words.add((card.name, *card.aliases), "card", card.id)
        words.add((_BRACKETED.sub("", card.name),), "card", card.id, loosely=True)
        words.add((re.sub("men$", "man", card.name),), "card", card.id, loosely=True)
        words.add((f"{card.name} {card.kind}",) * card.is_model, "card", card.id)
        words.ids[card.id] = Meaning("card", card.id)
        _add_kinds(words, (card.kind, *card.kind.split(", ")))
    for key, name in catalogue.faction_names.items():
        words.add(name.split()[:1], "faction", key, loosely=True)


def add_offers(words: Vocabulary, catalogue: RosterCatalogue, factions: Iterable[str]) -> None:
    """Adds all else that the given factions' lists can name."""
    layout, views = layout_of(catalogue), [catalogue.view(each) for each in factions]
    for view in views:
        for route in routes_of(layout, view.main_forces[0]):
            kinds = (layout.kind(route), view.name_of(route[0].primary))
            _add_kinds(words, (*kinds, *kinds[0].split(", ")))
            if len(route) > 1:
                _add_kinds(words, (route[0].name, layout.squadron(route)))
        for each in offered(view):
            _add_kinds(words, (group.name for group in each.groups))
            if not layout.is_marker(each):  # Its name is that of its force's heading.
                _add_offering(words, catalogue, each)
        _add_forces(words, catalogue, view, views)


def names_of(catalogue: RosterCatalogue, offering: Offering) -> tuple[str, ...]:
    return layout_of(catalogue).name(offering), offering.name, *offering.aliases


@lru_cache(maxsize=4096)
def parts_of(name: str) -> frozenset[str]:
    """The keys of an option's name with words left out. `Remove Plating` must keep its verb."""
    words = re.findall(r"[^\W\d_]+", _BRACKETED.sub("", name))[:_MOST_WORDS]
    verbs = set(filter(_UNDOING.fullmatch, words))
    return frozenset(
        name_key(" ".join(part)).removesuffix("s")
        for size in range(1, len(words) + 1)
        for part in combinations(words, size)
        if verbs < set(part) and not all(map(_SAYS_LITTLE.fullmatch, set(part) - verbs))
    )


def _add_offering(words: Vocabulary, catalogue: RosterCatalogue, offering: Offering) -> None:
    layout, names = layout_of(catalogue), list(names_of(catalogue, offering))
    routes = routes_through(layout, offering)
    is_top = offering.holder is not None and offering.holder.is_force
    if layout.is_wrapper(offering) and routes:
        cards = {route[-1].card for route in routes}
        if len(cards) == 1 and not is_top and (card := cards.pop()):
            words.add(names, "card", card)  # A class: `Teuton Cruiser`.
            words.add((_BRACKETED.sub("", each) for each in names), "card", card)
        else:
            _add_kinds(words, names)
        return
    holder = offering.holder
    if holder and holder.card and offering.name.startswith(holder.name) and is_fixed(offering):
        words.add(names, "card", holder.card)  # Its body: the `Outlaw Frigate` of an Outlaw.
    if offering.card and layout.has_row(offering):
        # An accompaniment's name, such as `Hammer Frigates`, must not hide the squadron's.
        words.add(names, "card", offering.card)
        words.add((_BRACKETED.sub("", e) for e in names), "card", offering.card, loosely=True)
    for name in names:
        words.add((name,), "option", name_key(name))
        words.add((_BRACKETED.sub("", name),), "option", name_key(name), loosely=True)
    if not (offering.card or offering.offers):
        words.add_parts(parts_of(offering.name), "option", "")


def _add_forces(
    words: Vocabulary, catalogue: RosterCatalogue, view: FactionView, others: list[FactionView]
) -> None:
    for main in view.main_forces:
        words.add((main.name, main.key), "force", main.key)
        empty = Roster(system=catalogue.info.system, faction=view.id or None, force=main.key)
        tree = Tree(empty, catalogue)
        for other in others if main.child_forces or len(others) > 1 else ():
            names = {each.key: each.name for each in main.child_forces}
            for kind in layout_of(catalogue).forces_for(tree, other):
                turned = " ".join(reversed(kind.label.split()))  # `Mercenaries (Unaligned)`.
                labels = (kind.label, turned, names.get(kind.key, ""))
                words.add(labels, "force", FURTHER + kind.label)


def _add_kinds(words: Vocabulary, names: Iterable[str]) -> None:
    for name in names:
        plain = _BRACKETED.sub("", name)
        forms = (name, plain, plain.removesuffix(" Squadron"))
        words.kinds.add(name_key(name))
        words.add(forms, "keyword", name_key(forms[-1]), loosely=True)
