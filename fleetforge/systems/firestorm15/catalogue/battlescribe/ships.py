"""The cards of one `.cat` file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from pydantic import ValidationError

from fleetforge.errors import InputError
from fleetforge.files.documents import field_problems
from fleetforge.files.words import fold, listed
from fleetforge.systems.firestorm15.catalogue.battlescribe import document as xml
from fleetforge.systems.firestorm15.catalogue.battlescribe import remarks
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import IndexedXml, name_of
from fleetforge.systems.firestorm15.catalogue.battlescribe.modifiers import surcharge
from fleetforge.systems.firestorm15.catalogue.battlescribe.options import (
    Outfitter,
    difference,
    option_id,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.report import ImportReport, Topic
from fleetforge.systems.firestorm15.catalogue.battlescribe.squadrons import (
    Offer,
    class_names,
    offers_in,
    squadron_limits,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.vocabulary import (
    ShipType,
    class_name,
    ship_type,
    squashed,
)
from fleetforge.systems.firestorm15.catalogue.cards import Card, Option, OptionGroup, Stats
from fleetforge.systems.firestorm15.catalogue.designations import MODEL_TYPES
from fleetforge.systems.firestorm15.catalogue.mars import Mar


class ShipConverter:
    def __init__(self, document: IndexedXml, faction: str, report: ImportReport) -> None:
        self.document, self.faction, self.report = document, faction, report
        self.offers = offers_in(document)
        self.classes: dict[str, list[Element]] = defaultdict(list)
        for entry in document.root.iterfind(f"sharedSelectionEntries/{xml.ENTRY}"):
            if (profile := document.ship_profile(entry)) is not None:
                self.classes[name_of(profile)].append(entry)
        self._names = set(map(fold, self.classes))

    def cards(self, name: str) -> list[Card]:
        """A class's card; two, if it serves under two designations; none, if it is no ship."""
        subject = self._subject(name)
        try:
            return list(self._cards(name))
        except InputError as error:
            self.report.add(Topic.UNREADABLE, subject, str(error))
        except ValidationError as error:
            for location, cause in field_problems(error):
                detail = f"{'.'.join(map(str, location))} {cause.rstrip('.')}"
                self.report.add(Topic.UNREADABLE, subject, detail.strip())
        return []

    def _subject(self, name: str) -> str:
        return f"{name} ({self.faction})"

    def _cards(self, name: str) -> Iterator[Card]:
        plain, *variants = sorted(self.classes[name], key=lambda each: "(" in name_of(each))
        outfitter = Outfitter(self.document, plain)
        designation = xml.tidied(outfitter.base.cells["designation"])
        listed_as = _listed_type(self.offers[plain])
        if (stated := ship_type(designation) or listed_as) is None:
            detail = f'1.5 has nothing like a "{designation}"'
            self.report.add(Topic.NOT_A_SHIP, self._subject(name), detail)
            return
        card = self._card(name, outfitter, self._type_of(name, stated, self.offers[plain]))
        for entry in variants:
            label = "".join(re.findall(r"\(([^()]*)\)", name_of(entry))) or name_of(entry)
            variant = Outfitter(self.document, entry)
            if (other_type := ship_type(label)) and other_type != stated:
                yield self._card(f"{name} {label}", variant, other_type)
            else:
                card = self._with_variant(card, outfitter, variant, label)
        yield card

    def _type_of(self, name: str, stated: ShipType, offers: Sequence[Offer]) -> ShipType:
        """Some assault cruisers' profiles say Carrier, which would make them Large."""
        if (listed_as := _listed_type(offers)) and listed_as.size is not stated.size:
            headings = sorted({each.heading for each in offers if each.is_squadron})
            detail = f"its profile's designation is not of its size; listed as {listed(headings)}"
            self.report.add(Topic.ODDITY, self._subject(name), detail)
            return listed_as
        return stated

    def _card(self, name: str, outfitter: Outfitter, kind: ShipType) -> Card:
        entry, base, subject = outfitter.fitted[0], outfitter.base, self._subject(name)
        squadron, choice = squadron_limits(self.offers[entry])
        card = Card(
            name=name,
            aliases=tuple(self._aliases(name, entry)),
            designation=kind.designation,
            sub_class=kind.sub_class,
            sub_designation=kind.sub_designation,
            size=None if MODEL_TYPES[kind.designation].size else kind.size,
            cost=outfitter.cost,
            squadron=squadron,
            stats=Stats.model_validate(base.stats),
            cloak=base.cloak,
            mars=tuple(Mar(id=each) for each in base.mar_ids),
            other_rules=tuple(base.other_rules),
            weapons=tuple(each.weapon() for each in base.weapons.values()),
            option_groups=tuple(outfitter.groups()),
        )
        for group in (each for each in outfitter.choices.groups if each.has_default):
            self.report.add(Topic.NO_SLOT, subject, group.name)
        if choice:
            self.report.add(Topic.SQUADRON, subject, choice)
        remarks.on_ship(self.report, subject, card, outfitter, self.offers[entry])
        designation = xml.tidied(base.cells["designation"])
        if squashed(designation) == squashed(card.type_label):
            return card
        self.report.add(Topic.DESIGNATION, subject, f"{designation} is now {card.type_label}")
        return card.but(notes=f"2nd edition designation: {designation}.")

    def _aliases(self, name: str, entry: Element) -> list[str]:
        found: dict[str, str] = {}
        for alias in (*class_names(self.offers[entry]), class_name(name_of(entry))):
            if alias and fold(alias) not in self._names:
                found.setdefault(fold(alias), alias)
            elif alias and fold(alias) != fold(class_name(name)):
                detail = f"a link that says {alias} leads here; it is not an alias"
                self.report.add(Topic.ODDITY, self._subject(name), detail)
        return list(found.values())

    def _with_variant(self, card: Card, plain: Outfitter, variant: Outfitter, label: str) -> Card:
        """A second entry for one profile, such as `(Wing Capable)`, becomes an option."""
        links = [each.link for each in self.offers[variant.fitted[0]]]
        cost = variant.cost - plain.cost + max((surcharge(each, {}) for each in links), default=0)
        effects = difference(plain.base, variant.base)
        if [each.weapon() for each in variant.base.weapons.values()] == list(card.weapons):
            effects |= {"weapons": (), "removes_weapons": ()}
        if not cost and not any(effects.values()):
            return card
        option = Option(id=option_id(label), name=label, cost=cost, **effects)
        detail = f'its second entry is now the option "{label}"'
        self.report.add(Topic.ODDITY, self._subject(card.name), detail)
        groups = _with_option(card.option_groups, option, variant.groups())
        return Card.model_validate(dict(card) | {"option_groups": groups})


def _listed_type(offers: Sequence[Offer]) -> ShipType | None:
    """What the headings of a ship's squadrons call it, if they agree."""
    types = {ship_type(each.heading) for each in offers if each.is_squadron}
    return types.pop() if len(types) == 1 else None


def _with_option(
    groups: Sequence[OptionGroup], option: Option, variants_groups: Sequence[OptionGroup]
) -> list[OptionGroup]:
    """A variant that lacks a group has spent its pick there, so that is the option's place."""
    kept = {each.name for each in variants_groups}
    spent = next((each for each in groups if each.name not in kept and each.pick == 1), None)
    if spent is None:
        return [*groups, OptionGroup(name=option.name, options=(option,))]
    return [each.but(options=(*each.options, option)) if each is spent else each for each in groups]
