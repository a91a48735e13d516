"""Cards as the sheets that every front draws."""

from collections.abc import Iterator
from dataclasses import replace

from fleetforge.core.findings import ListPath
from fleetforge.core.outline import CardSheet, SheetTable, Stat
from fleetforge.errors import InputError
from fleetforge.files.words import listed
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import tidy
from fleetforge.rosters.tree import Tree
from fleetforge.systems.star_wars.cards import (
    COLOURS,
    StarWarsCard,
    cards_of,
    dice_in,
    tokens_words,
)

_DICE_HEADINGS = tuple(each.title() for each in COLOURS)


def card_sheet(catalogue: RosterCatalogue, card_id: str) -> CardSheet:
    if (card := cards_of(catalogue).get(card_id)) is None:
        raise InputError(f'{catalogue.label} has no card "{card_id}".')
    names = catalogue.faction_names
    marks = (card.type, "objective" * (card.kind == "objective"))
    traits = ("unique" * card.is_unique, "Modification" * card.is_modification)
    kind = ", ".join(filter(None, (" ".join(filter(None, marks)), *traits)))
    factions = listed((names.get(each, each) for each in card.factions), "or")
    shields = zip(card.zones, card.shields, strict=False)
    keywords = card.keywords if card.kind == "squadron" else ()
    ability = card.name if card.hull else ""  # An upgrade's text is all that there is to it.
    return CardSheet(
        name=catalogue.index[card_id].name,
        kind=f"{factions}: {kind}" if factions else kind,
        short_kind=kind,
        cost=card.cost,
        stats=tuple(_stats(card)),
        tables=tuple(_tables(card)),
        rules=(*((each, "") for each in keywords), *[(ability, card.text)] * bool(card.text)),
        remarks=tuple((key, text) for key, text in _remarks(card, catalogue) if text),
        boxes=(("Hull", card.hull), *((zone.title(), n) for zone, n in shields))
        if card.hull
        else (),
    )


def fitted_sheet(tree: Tree, at: ListPath) -> CardSheet | None:
    """A row's card, at its cost with its upgrades. What those do in play changes no figure."""
    node = tree.at(at)
    if node is None or node.offering.card not in cards_of(tree.catalogue):
        return None
    sheet = card_sheet(tree.catalogue, node.offering.card)
    return replace(sheet, cost=tidy(node.points / node.number))


def _stats(card: StarWarsCard) -> Iterator[Stat]:
    if not card.hull:
        return
    yield Stat("Hull", str(card.hull))
    yield Stat("Speed", str(card.speed))
    if card.kind == "ship":
        yield Stat("Command", str(card.command), short_label="Cmd")
        yield Stat("Squadron", str(card.squadron_value), short_label="Sqn")
        yield Stat("Engineering", str(card.engineering), short_label="Eng")
    if card.tokens:
        yield Stat("Defense tokens", tokens_words(card.tokens))


def _tables(card: StarWarsCard) -> Iterator[SheetTable]:
    if card.kind == "squadron":
        rows = (("Anti-squadron", *_dice(card.anti_squadron)), ("Battery", *_dice(card.battery)))
        yield SheetTable(("Armament", *_DICE_HEADINGS), rows)
    if card.kind != "ship":
        return
    zones = zip(card.zones, card.shields, card.batteries, strict=False)
    yield SheetTable(
        ("Hull zone", "Shields", *_DICE_HEADINGS),
        (
            *((zone.title(), str(shields), *_dice(dice)) for zone, shields, dice in zones),
            *[("Special", "", *_dice(card.battery))] * bool(card.battery),
            ("Anti-sqn", "", *_dice(card.anti_squadron)),
        ),
    )
    joints = range(1, len(card.yaws) + 1)
    yield SheetTable(
        ("Yaw at joint", *map(str, joints)),
        tuple(
            (f"Speed {speed}", *clicks.replace("0", "-").split(), *[""] * (len(joints) - speed))
            for speed, clicks in enumerate(card.yaws, 1)
        ),
    )


def _dice(words: str) -> tuple[str, ...]:
    return tuple(str(dice_in(words).count(each) or "-") for each in COLOURS)


def _remarks(card: StarWarsCard, catalogue: RosterCatalogue) -> Iterator[tuple[str, str]]:
    yield "Upgrade bar", ", ".join(card.bar)
    yield "Traits", ", ".join(card.keywords) if card.kind == "ship" else ""
    yield "Craft", card.craft if card.is_unique else ""
    yield "Takes", listed(card.icons) if len(card.icons) > 1 else ""
    yield "Title of", listed(catalogue.index[each].name for each in card.title_of)
    yield "Earlier cost", listed(map(str, card.earlier_costs), "or")
