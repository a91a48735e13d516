"""A stat card as the sheet that every front draws."""

from fleetforge.core.figures import WORDS
from fleetforge.core.findings import ListPath
from fleetforge.core.outline import CardSheet, SheetTable, Stat
from fleetforge.systems.firestorm15.building.editing import entry_at, listing_of
from fleetforge.systems.firestorm15.catalogue.cards import (
    STAT_LABELS,
    Card,
    Option,
    OptionGroup,
    Weapon,
)
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.catalogue.wording import group_heading, option_effects
from fleetforge.systems.firestorm15.fleet.pricing import PricedEntry
from fleetforge.systems.firestorm15.rules.report import FleetReport


def printed_sheet(catalogue: FleetCatalogue, card_id: str) -> CardSheet:
    _, faction, card = listing_of(catalogue, card_id)
    return card_sheet(card, faction.name, WORDS[catalogue.figures_of(card)])


def fitted_sheet(report: FleetReport, at: ListPath) -> CardSheet | None:
    """The card of an entry, or of a squadron's first, with its options applied."""
    entry = entry_at(report, at) if at else None
    if not isinstance(entry, PricedEntry):
        return None
    _, faction, printed = entry.listing
    figures = WORDS[report.catalogue.figures_of(printed)]
    return card_sheet(entry.card, faction.name, figures, printed)


def card_sheet(
    card: Card, faction: str = "", figures: str = "", printed: Card | None = None
) -> CardSheet:
    """The sheet of any card. What differs from `printed` is marked as changed."""
    printed = printed or card
    marks = (("Capital", card.is_capital), ("Installation", card.is_installation))
    size = " ".join([titled(card.model_size), *(mark for mark, held in marks if held)])
    kind = f"{card.type_label}, {size}"
    mars = {x.id: x for x in (*card.mars, *(mar for each in card.weapons for mar in each.mars))}
    remarks = {
        "Ignored in play": ", ".join(card.other_rules),
        "Also": ", ".join(card.aliases),
        "Notes": card.notes,
        "Source": card.source,
        "Figures": figures,
    }
    boxes = {"HP": card.stats.hp, "CP": card.stats.cp, "AP": card.stats.ap}
    return CardSheet(
        name=card.name,
        kind=f"{faction} {kind}, squadron {card.squadron.label}".strip(),
        short_kind=kind,
        size=f"squadrons of {card.squadron.label}",
        cost=card.cost,
        stats=tuple(_stat(name, card, printed) for name in STAT_LABELS),
        tables=(_weapons(card, printed),) if card.weapons else (),
        rules=(
            *([("Cloaking Field", "")] if card.cloak else []),
            *((mar.label, MARS[mar.id].reminder) for mar in mars.values()),
        ),
        options=tuple(_options(group, printed) for group in card.option_groups),
        remarks=tuple((key, text) for key, text in remarks.items() if text),
        boxes=tuple((label, count) for label, count in boxes.items() if count),
    )


def most_takes(card: Card, option: Option) -> int:
    """How often one model can take an option, within the picks of each group that it uses up."""
    groups = (each for each in card.option_groups if option in card.options_toward(each))
    return min([option.max, *(each.pick for each in groups if each.pick is not None)])


def _stat(name: str, card: Card, printed: Card) -> Stat:
    figure = getattr(card.stats, name)
    is_changed = figure != getattr(printed.stats, name)
    return Stat(STAT_LABELS[name], str(figure), is_changed, "Wg" if name == "wings" else "")


def _weapons(card: Card, printed: Card) -> SheetTable:
    def row(weapon: Weapon) -> tuple[str, ...]:
        rules = [*(mar.label for mar in weapon.mars), *weapon.other_rules, weapon.notes]
        dice = (str(each or "-") for each in weapon.dice)
        return weapon.label, weapon.arc_label, *dice, ", ".join(filter(None, rules))

    return SheetTable(
        ("Weapon, by range band", "Arc", "1", "2", "3", "4", "Rules"),
        tuple(map(row, card.weapons)),
        frozenset(n for n, each in enumerate(card.weapons) if each not in printed.weapons),
    )


def _options(group: OptionGroup, printed: Card) -> SheetTable:
    def row(option: Option) -> tuple[str, ...]:
        times = f" (x{most})" if (most := most_takes(printed, option)) > 1 else ""
        return f"{option.name}{times}", option_effects(option, printed), f"{option.cost:+}"

    return SheetTable((group_heading(group), "", ""), tuple(map(row, group.options)))
