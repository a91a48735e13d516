"""What a card's options do, in players' words."""

from collections.abc import Collection, Iterator

from fleetforge.files.words import closest
from fleetforge.systems.firestorm15.catalogue.cards import (
    STAT_LABELS,
    Card,
    Option,
    OptionGroup,
    Weapon,
    WeaponChange,
    WeaponKind,
)
from fleetforge.systems.firestorm15.catalogue.designations import titled

NO_EFFECT = "no effect in 1.5"


def group_heading(group: OptionGroup) -> str:
    pick = f", up to {group.pick}" if group.pick is not None else ""
    within = f", within {group.within}" if group.within else ""
    return f"{group.name}{pick}{within}" + (f". {group.notes}" if group.notes else "")


def option_effects(option: Option, printed: Card) -> str:
    """What an option of a card does, in short: `+1 Sh, Agile, Torpedo: Nuclear`."""
    changes = ((label, getattr(option.stats, name, 0)) for name, label in STAT_LABELS.items())
    cloak = {None: [], True: ["Cloaking Field"], False: ["no Cloaking Field"]}[option.cloak]
    on_weapons = {mar.id for each in option.changes_weapons for mar in each.mars}
    on_weapons |= {rule for each in option.changes_weapons for rule in each.other_rules}
    effects = [
        *(f"{change:+} {label}" for label, change in changes if change),
        *cloak,
        *(mar.label for mar in option.mars if mar.id not in on_weapons),
        *(f"no {mar.label}" for mar in option.removes_mars),
        *(f"{each.label} {'/'.join(map(str, each.dice))}" for each in option.weapons),
        *(_weapon_change(each, printed) for each in option.changes_weapons),
        *(f"loses {name}" for name in _named(_in_rows(printed, option.removes_weapons), printed)),
        *(rule for rule in option.other_rules if rule not in on_weapons),
        *(f"no {rule}" for rule in option.removes_other_rules),
        *([option.notes] if option.notes else []),
    ]
    said = option.name.replace('"', "")
    # The data spells one rule in two ways: `Ops Centre` grants `Ops Center`.
    news = [
        e for e in dict.fromkeys(effects) if e not in said and not closest(e, [said], cutoff=0.85)
    ]
    return ", ".join(news if option.has_effect else [NO_EFFECT, *news])


def _weapon_change(change: WeaponChange, printed: Card) -> str:
    weapons = _in_rows(printed, change.rows)
    added = (each for group in printed.option_groups for each in group.options)
    weapons += [weapon for each in added if each.id in change.of_options for weapon in each.weapons]
    effects = dict.fromkeys(x for weapon in weapons for x in _weapon_effects(change, weapon))
    return f"{' and '.join(_named(weapons, printed))}: {' + '.join(effects)}" if effects else ""


def _weapon_effects(change: WeaponChange, before: Weapon) -> Iterator[str]:
    after = change.applied_to(before)
    rules = [*(mar.label for mar in change.mars), *change.other_rules]
    if after.kind != before.kind:
        yield "not fired in play" if after.kind is WeaponKind.OTHER else f"to {titled(after.kind)}"
    elif after.label != before.label and not rules:
        yield f"to {after.label}"
    if after.arc_label != before.arc_label:
        yield f"to {after.arc_label}"
    yield from rules


def _in_rows(card: Card, rows: Collection[int]) -> list[Weapon]:
    return [each for row, each in enumerate(card.weapons, 1) if row in rows]


def _named(weapons: list[Weapon], card: Card) -> list[str]:
    """With its arc, where the card has another weapon of that name which is not meant."""
    spared = {each.label for each in card.weapons if each not in weapons}
    names = (f"{x.label} {x.arc_label}" if x.label in spared else x.label for x in weapons)
    return list(dict.fromkeys(names))
