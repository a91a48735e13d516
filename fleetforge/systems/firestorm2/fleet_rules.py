"""The 2nd edition's rules about a whole fleet: its size, tiers, designations and allies."""

from collections.abc import Iterator
from typing import NamedTuple

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import Finding
from fleetforge.core.outline import Gauge
from fleetforge.files.text import slug
from fleetforge.files.words import counted
from fleetforge.rosters.data import tidy
from fleetforge.rosters.findings import DATA_LIMIT, about_limit, error, gap, warning, why_none
from fleetforge.rosters.gauges import gauge_of
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import Offering
from fleetforge.rosters.tree import Measure, Tree
from fleetforge.systems.firestorm2.alliances import alliance_of, are_enemies, are_natural_allies
from fleetforge.systems.firestorm2.sizes import HIGHEST_MFV, size_at

_SAME_DESIGNATIONS = {"escortcruiser": "escortcarrier"}  # The Dindrenzi's holds an Escort Carrier.
_ALLIES = "Allied"


class _Maximum(NamedTuple):
    """How many squadrons of a designation a faction's table allows at this size of fleet."""

    most: Points | None
    name: str
    reason: str = ""


def fleet_size(tree: Tree) -> Iterator[Finding]:
    if tree.mfv is None:
        message = "The list has no MFV, so its tiers cannot be judged. State one, or give --mfv."
        yield error("fleet.size", None, message)
    elif tree.mfv > HIGHEST_MFV:
        message = f"The largest fleet is a Grand Fleet of {HIGHEST_MFV}; this MFV is {tree.mfv}."
        yield error("fleet.size", None, message, **gap(tree.mfv, HIGHEST_MFV))


def one_main_force(tree: Tree) -> Iterator[Finding]:
    for force in tree.top.forces[1:]:
        message = f"A list has one main force; {_force_name(force)} must join it as allies."
        yield error(DATA_LIMIT, force, message, faction=force.faction)


def about_force_limit(tree: Tree, measure: Measure) -> Iterator[Finding]:
    """The finding, if any, of a broken limit of a category or of a kind of force."""
    offering, size = measure.offering, size_at(tree.mfv)
    if not (size and tree.units) or _may_be_met_by_unknown(measure):
        return
    if offering.is_force and measure.is_cost:
        yield _about_share(tree, measure)
    elif "Tier" in offering.name:
        is_least = measure.constraint.kind == "min"
        squadrons = counted(int(measure.limit), f"{offering.name} squadron")
        bound = f"needs at least {squadrons}" if is_least else f"has at most {squadrons}"
        if measure.holder is not tree.main:
            message = f"In a {size}, {_force_name(measure.holder)} {bound}; it has"
        else:
            message = f"A {size} {bound}{_tier_remark(tree, measure)}; this has"
        rule = "tier.minimum" if is_least else "tier.maximum"
        yield about_limit(tree, measure, rule, f"{message} {measure.count or 'none'}")
    elif offering.name == "Faction":
        has = f"it has {measure.count or 'neither'}"
        message = f"{_force_name(measure.holder)} is either Aligned or Unaligned Mercenaries; {has}"
        yield about_limit(tree, measure, DATA_LIMIT, message)
    else:
        yield about_limit(tree, measure)


def _may_be_met_by_unknown(measure: Measure) -> bool:
    """Whether squadrons that are reported as unknown could be what a minimum lacks."""
    unknown = sum(each.number for each in measure.holder.children if each.is_unknown)
    is_least = measure.constraint.kind == "min" and not measure.is_cost
    return is_least and measure.count + unknown >= measure.limit


def _tier_remark(tree: Tree, measure: Measure) -> str:
    tier = measure.offering.name
    twin = tier.removeprefix("Captured ") if "Captured" in tier else f"Captured {tier}"
    tiers = [(each.offering.view.name_of(each.primary), each.force) for each in tree.units]
    is_allied = any(name == tier and force is not tree.main for name, force in tiers)
    if measure.constraint.kind == "min":
        return " of its own, not counting allies" if is_allied else ""
    if twins := sum(name == twin for name, _ in tiers):
        return f" beside its {twins} of {twin}"
    return ", allies included" if is_allied else ""


def _about_share(tree: Tree, measure: Measure) -> Finding:
    count, limit, name = measure.count, measure.limit, measure.offering.name
    share = f"{tidy(limit * 100 / (tree.mfv or 1))}% of the MFV ({limit} points)"
    if measure.constraint.kind == "max":
        message = f"{_share_label(name)} may cost at most {share}; they cost {count}"
        return about_limit(tree, measure, "allies.share", message, gauge=slug(_share_label(name)))
    if any(each.children for each in tree.main.forces):
        message = f"With allies, the main force must cost at least {share}; it costs {count}"
        return about_limit(tree, measure, "allies.share", message)
    message = f"The community's data expects a {name} to cost at least {share}; this costs {count}."
    return warning("points.minimum", None, message, **gap(count, limit))


def designations(tree: Tree) -> Iterator[Finding]:
    """The main force's table counts allied squadrons too, and each ally keeps to its own."""
    if not (size := size_at(tree.mfv)):
        return
    withheld, taken = set(tree.hidden), dict[str, list[Node]]()
    for unit in (each for each in tree.units if each.offering.role == "designation"):
        if unit in withheld:
            yield _about_withheld(tree, unit, size)
        else:
            for key in _keys(unit.offering):
                taken.setdefault(key, []).append(unit)
    told: set[Node] = set()
    for force in {each.faction: each for each in reversed(tree.forces)}.values():
        for keys, maximum in _maxima(tree, force, taken.keys() & _table(force.offering).keys()):
            units = list(dict.fromkeys(each for key in keys for each in taken.get(key, ())))
            if force is not tree.main and any(key in _table(tree.main.offering) for key in keys):
                units = [each for each in units if each.faction == force.faction]
            count = sum(each.number for each in units)
            if maximum.most is not None and count > maximum.most and units[-1] not in told:
                told.add(units[-1])
                yield _about_maximum(tree, force, units, maximum, count)


def _keys(designation: Offering) -> tuple[str, ...]:
    """`Assault/Torpedo Cruiser` is two designations that share one maximum."""
    if "designations" not in designation.memo:
        name = str(designation.traits["designation"]).lower()
        *first, last = name.split("/")
        names = [f"{each} {last.partition(' ')[2]}" for each in first] + [last]
        keys = (each.replace(" ", "") for each in names)
        designation.memo["designations"] = [_SAME_DESIGNATIONS.get(each, each) for each in keys]
    return tuple(designation.memo["designations"])


def _table(force: Offering) -> dict[str, list[Offering]]:
    """A faction's entries by designation. One that changes tier has an entry for each tier."""
    table: dict[str, list[Offering]] = force.memo.setdefault("table", {})
    for each in () if table else force.offers:
        for key in _keys(each) if each.role == "designation" else ():
            table.setdefault(key, []).append(each)
    return table


def _maxima(tree: Tree, force: Node, keys: set[str]) -> Iterator[tuple[tuple[str, ...], _Maximum]]:
    for key in sorted(keys):
        entries = _table(force.offering)[key]
        name = str(entries[0].traits["designation"])
        shown = [each for each in entries if not tree.is_hidden(force, each)]
        stated = [most for each in shown if (most := tree.most(force, each)) is not None]
        most, reason = min(stated, default=None if shown else 0), ""
        if shown and most == 0:
            measures = (m for e in shown for m in tree.measures(force, e))
            maxima = (each for each in measures if each.constraint.kind == "max")
            reason = why_none(tree, min(maxima, key=lambda each: each.limit), of_limit=False)
        yield _keys(entries[0]), _Maximum(most, name, reason)


def _about_maximum(
    tree: Tree, force: Node, units: list[Node], maximum: _Maximum, count: int
) -> Finding:
    most, noun = int(maximum.most or 0), f"{maximum.name} squadron"
    allowed = f"at most {counted(most, noun)}" if most else f"no {noun}s{maximum.reason}"
    allies = ", allies included" if any(each.force is not force for each in units) else ""
    fleet = f"{force.offering.view.name} {size_at(tree.mfv)}"
    message = f"{with_article(fleet)} has {allowed}{allies}"
    facts = gap(count, most) | {"designation": maximum.name}
    return error("designation.maximum", units[-1], f"{message}; this has {count}.", **facts)


def _about_withheld(tree: Tree, unit: Node, size: str) -> Finding:
    name = str(unit.offering.traits["designation"])
    twins = _table(unit.force.offering)[_keys(unit.offering)[0]]
    if twin := next((each for each in twins if not tree.is_hidden(unit.force, each)), None):
        right, stated = (twin.view.name_of(each.primary) for each in (twin, unit.offering))
        message = f"In a {size} a {name} squadron is {right}; this one is entered as {stated}."
    else:
        message = f"A {size} has no {name} squadrons; this has {unit.number}."
    return error("designation.maximum", unit, message, designation=name, **gap(unit.number, 0))


def alliances(tree: Tree) -> Iterator[Finding]:
    own = tree.main.offering.view
    for force in (each for each in tree.forces[1:] if each.faction and own.id):
        ally = force.offering.view
        if are_enemies(own.id, ally.id):
            message = (
                f"{ally.name} ships are of the {alliance_of(ally.id)}; "
                f"they cannot join a fleet of the {alliance_of(own.id)}."
            )
            yield error("allies.faction", force, message, faction=ally.name)
        elif "Natural" in force.offering.name and not are_natural_allies(own.id, ally.id):
            message = (
                f"As far as we know, {ally.name} and {own.name} are not natural allies. "
                "Other allies have a smaller share of the MFV."
            )
            yield warning("allies.faction", force, message, faction=ally.name)


def unlisted_squadrons(tree: Tree) -> Iterator[Finding]:
    """No limit of its force counts such a squadron, and no source says that it is forbidden."""
    for unit in (each for each in tree.units if each.offering.role == "designation"):
        listed = {each.entry.id for each in unit.force.offering.category_links}
        if unit.primary and unit.primary not in listed:
            name, force = unit.offering.name, unit.force.offering.name
            message = f"The data does not offer {name} to this force ({force}); no tier counts it."
            yield warning(DATA_LIMIT, unit, message, card=name)


def share_gauges(tree: Tree) -> Iterator[Gauge]:
    """The share of ordinary allies, and of each other kind that the fleet has."""
    taken = {each.offering.entry for each in tree.main.forces}
    kinds = tree.main.offering.child_forces
    for kind in (each for each in kinds if each.entry in taken or each.name == _ALLIES):
        label = _share_label(kind.name)
        if measures := [each for each in tree.measures(tree.main, kind) if each.is_cost]:
            yield gauge_of(label, measures)
        else:
            used = sum(e.points for e in tree.main.forces if e.offering.entry is kind.entry)
            yield Gauge(slug(label), label, used, is_points=True)


def _share_label(kind: str) -> str:
    labels = {_ALLIES: "Allies", "Mercenary": "Mercenaries"}
    labels |= {f"{each} Fleet": f"{each} Allies" for each in ("Support", "Marauder")}
    return labels.get(kind, kind)


def with_article(name: str) -> str:
    return f"{'An' if name[:1] in 'AEIOU' else 'A'} {name}"


def _force_name(force: Node) -> str:
    return f"the {force.offering.view.name} force ({force.offering.name})"
