"""What the report says about a ship once its card is made."""

from collections.abc import Iterator, Sequence

from fleetforge.systems.firestorm15.catalogue.battlescribe.document import cells, cost_of, name_of
from fleetforge.systems.firestorm15.catalogue.battlescribe.loadouts import COLUMNS
from fleetforge.systems.firestorm15.catalogue.battlescribe.options import Outfitter
from fleetforge.systems.firestorm15.catalogue.battlescribe.report import ImportReport, Topic
from fleetforge.systems.firestorm15.catalogue.battlescribe.squadrons import Offer
from fleetforge.systems.firestorm15.catalogue.battlescribe.vocabulary import (
    mar_named,
    squashed,
    without_brackets,
)
from fleetforge.systems.firestorm15.catalogue.cards import (
    STAT_LABELS,
    Card,
    Option,
    OptionGroup,
    WeaponKind,
)
from fleetforge.systems.firestorm15.catalogue.mars import MARS

Remarks = Iterator[tuple[Topic, str]]


def on_ship(
    report: ImportReport, subject: str, card: Card, outfitter: Outfitter, offers: Sequence[Offer]
) -> None:
    for topic, detail in (
        *_on_card(card),
        *_on_stats(card, outfitter),
        *_on_costs(outfitter, offers),
        *_on_weapons(outfitter),
    ):
        report.add(topic, subject, detail)
    for rule in _rules(outfitter):
        if mar_id := mar_named(rule):
            report.add(Topic.MAR, MARS[mar_id].name, rule)
        elif squashed(rule) != "gunrack":
            report.add(Topic.OTHER_RULE, without_brackets(rule), card.name)


def _rules(outfitter: Outfitter) -> Iterator[str]:
    for each in (outfitter.base, *outfitter.loadouts.values()):
        yield from each.rules
        for weapon in each.weapons.values():
            yield from weapon.rules


def _on_card(card: Card) -> Remarks:
    for alias in card.aliases:
        yield Topic.ALIAS, alias
    choices: list[OptionGroup | Option] = [*card.option_groups, *card.options]
    for each in choices:
        if each.notes:
            yield Topic.OPTION_RULE, f"{each.name} ({each.notes})"


def _on_stats(card: Card, outfitter: Outfitter) -> Remarks:
    for entry in outfitter.choices.compulsory:
        if entry.find("infoLinks/infoLink") is None or cost_of(entry):
            yield Topic.REFIT, f"{without_brackets(name_of(entry))} ({cost_of(entry)} points)"
    profile = outfitter.document.ship_profile(outfitter.fitted[0])
    printed = {} if profile is None else cells(profile)
    for name, column in COLUMNS.items():
        cell, figure = printed.get(column, ""), str(getattr(card.stats, name))
        value = "Cloak" if name == "shield" and card.cloak else figure
        if cell != value:
            topic = Topic.REFIT if cell.isdecimal() else Topic.ODDITY
            yield topic, f'{STAT_LABELS[name]} "{cell}" is now {value}'


def _on_costs(outfitter: Outfitter, offers: Sequence[Offer]) -> Remarks:
    for modifier in outfitter.fitted[0].iterfind("modifiers/modifier[@field='points']"):
        yield Topic.SURCHARGE, f"{modifier.get('value', '').removesuffix('.0')} points"
    for wrapper in (each for offer in offers for each in offer.wrappers):
        if cost := cost_of(wrapper):
            yield Topic.ODDITY, f"its squadron's entry costs a further {cost}, which is ignored"


def _on_weapons(outfitter: Outfitter) -> Remarks:
    for each in (outfitter.base, *outfitter.loadouts.values()):
        for weapon in each.weapons.values():
            if weapon.kind is WeaponKind.OTHER:
                yield Topic.OTHER_WEAPON, weapon.category
            elif weapon.is_shortened:
                yield Topic.RANGE, f"{weapon.category} {weapon.increment}"
            if weapon.kind is WeaponKind.TORPEDO and weapon.fires_to_one_side:
                yield Topic.ODDITY, "torpedoes that fire to one side can now fire to both"
