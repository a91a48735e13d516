"""How the 2nd edition's squadrons, Wings, allies and cards are shown to its players."""

from collections.abc import Sequence
from dataclasses import replace

from fleetforge.core.catalogue import Points
from fleetforge.core.outline import CardSheet, SheetTable
from fleetforge.files.words import counted
from fleetforge.rosters.layout import ForceKind, Layout
from fleetforge.rosters.nodes import Node
from fleetforge.rosters.offerings import FactionView, Offering
from fleetforge.rosters.tree import ShownInfo, Tree
from fleetforge.systems.firestorm2.alliances import alliance_of, are_enemies, are_natural_allies

_BANDS = ("1", "2", "3", "4")
_EACH_WING = "Each Wing"


class SecondEditionLayout(Layout):
    MENUS = {"wings": "wings", "accompaniment": "escorts", "replacement": "mix"}
    TITLES = {
        "options": "Options",
        "wings": "Wings",
        "escorts": "Accompaniment",
        "mix": "Replacements",
    }
    REFUSALS = {
        "points.limit": "over MFV",
        "allies.share": "over share",
        "allies.faction": "not an ally",
        "designation.maximum": "at its maximum",
        "squadron.size": "squadron size",
        "option.requires": "needs another",
        "wings.capacity": "no room",
        "wings.flights": "no token left",
    }
    BOXES = ("HP", "CP", "AP")
    UNSHOWN = ("Designation",)
    LIMIT = "800"
    LIMIT_HINT = "Patrol to 800, Battle to 1200, Grand to 2000"

    def has_row(self, offering: Offering) -> bool:
        is_counted_above = offering.holder is not None and offering.holder.role == "ships"
        return "is_model" in offering.traits and not (offering.role == "ship" and is_counted_above)

    def is_wrapper(self, offering: Offering) -> bool:
        is_top = offering.holder is not None and offering.holder.is_force
        return offering.role in ("designation", "class") or (is_top and offering.role == "note")

    def prefers_parent(self, route: Sequence[Offering]) -> bool:
        return route[0].name.endswith(("Escort", "Escorts"))

    def is_foreign(self, tree: Tree, offering: Offering) -> bool:
        return self.remoteness(tree, offering.view) > 0

    def remoteness(self, tree: Tree, view: FactionView) -> int:
        own = tree.main.faction
        if are_natural_allies(own, view.id):
            return 0
        return 1 if alliance_of(own) == alliance_of(view.id) else 2 + are_enemies(own, view.id)

    def label(self, offering: Offering) -> str:
        is_plural = offering.role == "wing" and not offering.name.isupper()
        return self.name(offering) + "s" * (is_plural and not offering.name.endswith("SRS"))

    def noun(self, menu: str) -> str:
        return "Wings" if menu == "wings" else super().noun(menu)

    def amount(self, offering: Offering, number: int) -> str:
        if offering.role == "wing":
            return counted(number, self.name(offering), self.label(offering))
        return super().amount(offering, number)

    def kind(self, route: Sequence[Offering]) -> str:
        designation = str(route[-1].traits.get("kind", ""))
        if self.prefers_parent(route) or not (tier := route[0].view.name_of(route[0].primary)):
            return designation
        return ", ".join(filter(None, (designation, tier)))

    def squadron(self, route: Sequence[Offering]) -> str:
        return f"{route[-1].traits.get('kind') or route[0].name} squadron"

    def shelf_order(self, route: Sequence[Offering], cost: Points) -> tuple[str | Points, ...]:
        tier = route[0].view.name_of(route[0].primary)
        return self.prefers_parent(route), tier[-1:], -cost, self.name(route[-1])

    def heading(self, tree: Tree, holder: Node, offering: Offering) -> str:
        roles = {each.role: each for each in offering.groups}
        if group := roles.get("wings"):
            aboard, capacity = _wings(tree, holder, group)
            tokens, _, most = tree.allowance(holder, group)
            of_most = f"{tokens} of {most} tokens" if most else counted(int(tokens), "token")
            return f"{aboard} of {counted(capacity, 'Wing')} aboard, in {of_most}"
        if group := roles.get("accompaniment"):
            most = tree.allowance(holder, group).most
            return "Accompaniment" + (", of one class" if most == 1 else "")
        if "replacement" in roles:
            return "In place of one of the squadron's ships"
        return super().heading(tree, holder, offering)

    def hint(self, tree: Tree, holders: Sequence[Node]) -> str:
        room = 0
        for holder in holders:
            for group in _hangars(holder.offering):
                if not tree.is_hidden(holder, group):
                    aboard, capacity = _wings(tree, holder, group)
                    room += capacity - aboard
        return f"room for {counted(room, 'Wing')}" if room > 0 else ""

    def main_force(self, view: FactionView) -> str | None:
        marauders = (each.key for each in view.main_forces if "Marauder" in each.name)
        return next(marauders, None) if view.id and not alliance_of(view.id) else None

    def forces_for(self, tree: Tree, view: FactionView) -> list[ForceKind]:
        """Mercenaries start as unaligned: that costs more, so it is never a cheat."""
        markers = [each for each in view.main_forces[0].offers if self.is_marker(each)]
        markers.sort(key=lambda each: "Unaligned" not in each.name)
        is_invasion = "invasion" in view.id
        kinds: list[tuple[int, ForceKind]] = []
        for each in tree.main.offering.child_forces:
            name, plain = each.name, ForceKind(each.key, each.name)
            if "Mercenary" in name:
                kinds += ((0, ForceKind(each.key, e.name, e.key)) for e in markers)
            elif "Invasion" in name:
                kinds += [(0, plain)] * is_invasion
            elif "Natural" in name:
                kinds.append((1 if are_natural_allies(tree.main.faction, view.id) else 3, plain))
            else:
                label = "Allies" if name == "Allied" else name.replace("Fleet", "Allies")
                kinds.append((2, plain._replace(label=label)))
        ranked = [kind for _, kind in sorted(kinds, key=lambda each: each[0])]
        return ranked or super().forces_for(tree, view)

    def stats_rank(self, profile: ShownInfo, beside: Sequence[ShownInfo]) -> tuple[int, ...]:
        return ("Designation" in profile.values,)

    def row_order(self, profile: ShownInfo) -> tuple[str, ...]:
        category = profile.values.get("Category", "")
        return str("Torpedo" in category), profile.printed.name

    def summary(self, profile: ShownInfo) -> str:
        values = profile.values
        if "Arc" in values:
            dice = "/".join(values.get(each) or "-" for each in _BANDS)
            return f"{values.get('Category', '')} {values['Arc']} {dice}".strip()
        figures = ("Mv", "AD", "PD", "AP")
        return ", ".join(f"{e} {values[e]}" for e in figures if values.get(e, "0") != "0")

    def change(self, profile: ShownInfo, name: str, was: str, now: str) -> str:
        if name == "Incr.":
            return f"range bands {was} → {now}"
        if name == "MARs":
            return now.removeprefix(was).strip(", ") or f"loses {was}"
        return super().change(profile, "" if name in ("Category", "Arc") else name, was, now)

    def dress_sheet(self, tree: Tree, node: Node, sheet: CardSheet) -> CardSheet:
        """Each kind of Wing has one row, however many tokens are of it."""
        tables = (
            SheetTable(each.heading, tuple(dict.fromkeys(each.rows)))
            if each.heading[0] == _EACH_WING
            else each
            for each in sheet.tables
        )
        return replace(sheet, tables=tuple(tables))

    def table(self, profiles: Sequence[ShownInfo]) -> SheetTable:
        if "Arc" not in profiles[0].values:
            table = super().table(profiles)
            rows = tuple((row[0].removeprefix("(SRS) "), *row[1:]) for row in table.rows)
            return SheetTable((_EACH_WING, *table.heading[1:]), rows)
        columns = ("Category", "Arc", "Incr.", *_BANDS, "MARs")
        return SheetTable(
            ("Weapon", "Arc", "Band", *_BANDS, "Rules"),
            tuple(tuple(each.values.get(name, "") for name in columns) for each in profiles),
        )


def _hangars(offering: Offering) -> list[Offering]:
    if (found := offering.memo.get("hangars")) is None:
        found = offering.memo["hangars"] = [e for e in offering.everything if e.role == "wings"]
    return list(found)


def _wings(tree: Tree, holder: Node, group: Offering) -> tuple[int, int]:
    """The Wings aboard and the capacity. The data states both as points."""
    cost = min((wing.cost for token in group.offers for wing in token.offers), default=0) or 1
    for each in tree.measures(holder, group):
        if each.is_cost and each.constraint.kind == "max":
            return int(each.count // cost), int(each.limit // cost)
    aboard = sum(wing.number for e in holder.tagged(group.place_tag) for wing in e.children)
    return aboard, aboard
