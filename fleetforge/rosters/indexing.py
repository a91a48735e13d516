"""Making a catalogue's index: which entries are cards, their ids, and where each is offered."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from fleetforge.files.text import slug
from fleetforge.rosters.data import DataEntry
from fleetforge.rosters.offerings import FactionView, Offering
from fleetforge.rosters.shapes import has_profile, is_fixed, is_model, wraps_a_model


@dataclass(frozen=True, slots=True)
class CardPlace:
    """A card of the index, and the way to one place where it is offered."""

    id: str
    name: str
    kind: str = ""
    faction: str = ""  # Its id; empty for a card that several have.
    cost: int | float = 0
    aliases: tuple[str, ...] = ()
    is_model: bool = True
    route: tuple[str, ...] = ()  # A faction's id, and then the key of each offering on the way.


def offered(view: FactionView) -> Iterator[Offering]:
    """Every entry that a faction can reach, once, at the shallowest place where it is offered."""
    seen: set[DataEntry] = set()
    waiting = deque(view.main_forces[:1])
    while waiting:
        for each in waiting.popleft().offers:
            if each.entry not in seen:
                seen.add(each.entry)
                waiting.append(each)
                yield each


def is_usual_card(offering: Offering) -> bool:
    """Whether a player picks it by name: a force offers it, or it has a price or a profile.

    The wrapper around a model is no card, nor is a part that every such model has.
    """
    if wraps_a_model(offering):
        return False
    is_top = offering.holder is not None and offering.holder.is_force
    if not is_top and is_fixed(offering) and not is_model(offering):
        return False
    return is_top or has_profile(offering) or any(offering.costs.values())


def name_cards(views: Sequence[FactionView], is_card: Callable[[Offering], bool]) -> None:
    """Gives each card its id. Namesakes in one faction are one card, since a ban means them all."""
    owners: dict[DataEntry, set[str]] = {}
    for view in views:
        for each in filter(is_card, offered(view)):
            owners.setdefault(each.entry, set()).add(view.id)
    names = {
        entry: (
            slug(str(entry.traits.get("name", entry.name))),
            min(factions) if len(factions) == 1 else "",
        )
        for entry, factions in owners.items()
    }
    uses = Counter(name for name, _ in set(names.values()))
    for entry, (name, faction) in names.items():
        entry.card = entry.card or (f"{faction}-{name}" if faction and uses[name] > 1 else name)


def placed_cards(views: Sequence[FactionView]) -> list[CardPlace]:
    """The index of the entries with a card's id. A place with `is_aside` is the last resort."""
    cards: dict[str, CardPlace] = {}
    for view in views:
        for each in sorted(offered(view), key=lambda each: bool(each.traits.get("is_aside"))):
            if not each.card:
                continue
            if (card := cards.get(each.card)) is None:
                cards[each.card] = _place(each)
            elif card.faction != view.id and "faction" not in each.traits:
                cards[each.card] = replace(card, faction="")
    return list(cards.values())


def _place(offering: Offering) -> CardPlace:
    """A game can state `name`, `kind`, `faction`, `cost` and `is_model` in an entry's traits."""
    view, traits = offering.view, offering.traits
    *way, _force = offering.lineage()
    around = offering.groups[-1].name if offering.groups else ""
    cost = traits.get("cost")
    return CardPlace(
        offering.card,
        str(traits.get("name", offering.name)),
        str(
            traits.get("kind") or view.name_of(offering.primary) or around or offering.kind.title()
        ),
        str(traits.get("faction", view.id)),
        cost if isinstance(cost, int | float) else offering.cost,
        offering.aliases,
        bool(traits.get("is_model", offering.kind != "upgrade")),
        (view.id, *(each.key for each in reversed(way))),
    )
